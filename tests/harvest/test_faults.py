"""Throttling, outages and odd answers."""

import time
from email.utils import formatdate
from itertools import count

import pytest

from jobspiders.middlewares.retry import retry_after
from tests.support import crawl, job_page, parse
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard, openings
from tools.standin import Answer, StandIn, pages


def first_times(times, answer, when=lambda asked: asked.path != "/robots.txt"):
    turns = count()
    return lambda asked: answer if when(asked) and next(turns) < times else None


def test_retry_after_pauses_the_whole_host_and_no_other():
    slow, other = WorkdayBoard("slow", openings(60)), WorkdayBoard("other", openings(60))
    limited = []

    def limiter(asked):
        if asked.host.startswith("slow") and "/job/" in asked.path and not limited:
            limited.append(asked.at)
            return Answer("", 429, {"Retry-After": "4"})
        return None

    with StandIn(limiter, slow, other, latency=0.1) as web:
        ran = crawl(web, "workday", f"board={slow.url},{other.url}", "CONCURRENT_REQUESTS=9")
    assert (ran.code, len(ran.records)) == (0, 120)
    during = [asked.host[:4] for asked in web.log if limited[0] < asked.at < limited[0] + 4]
    assert during.count("slow") <= 16 and during.count("othe") >= 30  # those of `slow` were already on their way
    assert max(web.most_in_flight.values()) <= 8


def test_backoff_doubles():
    board = GreenhouseBoard("quay", openings(1))
    with StandIn(first_times(3, Answer("", 503)), board) as web:
        assert crawl(web, "greenhouse", "board=quay", BACKOFF=0.2).code == 0
    times = [asked.at for asked in web.log]
    assert [
        later - earlier >= pause for earlier, later, pause in zip(times, times[1:], (0.2, 0.4, 0.8), strict=False)
    ] == [True] * 3


def test_a_host_that_asks_for_too_long_a_pause_is_not_asked_again():
    with StandIn(lambda asked: Answer("", 429, {"Retry-After": "86400"}) if "api" in asked.host else None) as web:
        ran = crawl(web, "greenhouse", "board=a,b,c", "CONCURRENT_REQUESTS_PER_DOMAIN=1")
    assert [verdict["outcome"] for verdict in ran.verdicts] == ["blocked"] * 3
    assert sum("api" in asked.host for asked in web.log) == 1


def test_one_boards_outage_holds_up_no_neighbour():
    boards = [GreenhouseBoard(f"good{number}", openings(1)) for number in range(3)]
    down = first_times(1, Answer("", 503, {"Retry-After": "3"}))
    with StandIn(down, GreenhouseBoard("bad", openings(1)), *boards) as web:
        ran = crawl(web, "greenhouse", "board=bad,good0,good1,good2", "CONCURRENT_REQUESTS_PER_DOMAIN=1")
    assert ran.code == 0 and [asked.path.split("/")[3] for asked in web.log] == [
        "bad",
        "good0",
        "good1",
        "good2",
        "bad",
    ]
    assert web.log[-1].at - web.log[0].at >= 3


def test_a_host_rests_once_its_neighbours_fail_too():
    boards = [GreenhouseBoard(slug, openings(1)) for slug in "abcde"]
    with StandIn(first_times(3, Answer("", 503)), *boards) as web:
        assert crawl(web, "greenhouse", "board=a,b,c,d,e", "CONCURRENT_REQUESTS_PER_DOMAIN=1", BACKOFF=1.5).code == 0
    assert web.log[4].at - web.log[2].at >= 1.5  # the fourth may have been on its way


def test_crawl_delay_is_kept_and_only_the_start_of_a_huge_robots_txt_is_read():
    board = WorkdayBoard("quay", openings(3))
    rules = "User-agent: *\nCrawl-delay: 0.5\n" + "# filler\n" * 60_000 + "Disallow: /\n"
    with StandIn(lambda asked: Answer(rules) if asked.path == "/robots.txt" else None, board) as web:
        assert len(crawl(web, "workday", f"board={board.url}").records) == 3
    details = [asked.at for asked in web.log if "/job/" in asked.path]
    assert details[-1] - details[0] >= 0.8


def test_retry_after_is_seconds_or_a_date():
    assert [retry_after(text) for text in (b"7", b" 1.5 ", b"soon", b"-3", b"\xb2", None)] == [7, 1.5] + [None] * 4
    assert 55 < retry_after(formatdate(time.time() + 60, usegmt=True).encode()) <= 60


FAULTS = {
    "maintenance page": (Answer("<h1>Back soon</h1>"), "unexpected answer"),
    "error as JSON": (Answer.json({"error": "busy"}), "unexpected answer"),
    "cut-off body": (Answer('{"jobs": []}' + " " * 99, cut_short=True), "cut its answer short"),
    "hung connection": (Answer(delay=5), "did not answer"),
    "server error": (Answer("", 500), "HTTP 500"),
}


@pytest.mark.parametrize(("answer", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_retried_and_then_reported(answer, cause):
    board = GreenhouseBoard("quay", openings(2))
    settings = (f"DOWNLOAD_TIMEOUT={2 if answer.delay else 30}", "RETRY_TIMES=1")
    with StandIn(first_times(1, answer), board) as web:
        assert len(crawl(web, "greenhouse", "board=quay", *settings).records) == 2
        web.sites = [lambda asked: answer if "api" in asked.host else None]
        ran = crawl(web, "greenhouse", "board=quay", *settings)
    assert (ran.code, ran.verdict["outcome"], ran.records) == (1, "failed", [])
    assert cause in ran.last_line and "Traceback" not in ran.stderr


def test_a_list_that_redirects_in_an_outage_is_asked_for_again():
    board = WorkdayBoard("quay", openings(2))
    with StandIn(first_times(1, Answer.redirect("/maintenance", 303)), board) as web:
        assert crawl(web, "workday", f"board={board.url}").verdict["outcome"] == "complete"


def test_one_bad_board_or_posting_costs_only_itself():
    good, mixed = GreenhouseBoard("good", openings(2)), GreenhouseBoard("mixed", openings(2))
    mixed.jobs += [Opening(None), Opening(9, description="<div>" * 5000 + "deep")]
    with StandIn(good, mixed, GreenhouseBoard("bare", [])) as web:
        ran = crawl(web, "greenhouse", "board=good,mistyped,mixed,bare")
    outcomes = {verdict["board"].split(":")[1]: (verdict["outcome"], verdict["found"]) for verdict in ran.verdicts}
    assert outcomes == {"good": ("complete", 2), "mistyped": ("gone", 0), "mixed": ("partial", 3), "bare": ("empty", 0)}
    assert ran.code == 4 and "Traceback" not in ran.stderr


def test_a_board_is_not_gone_while_its_page_answers():
    with StandIn(pages({"https://job-boards.greenhouse.io/quay": "<h1>Jobs at the quay</h1>"})) as web:
        assert crawl(web, "greenhouse", "board=quay").verdict["outcome"] == "failed"


def test_a_posting_is_not_closed_because_its_api_is_down():
    with StandIn(lambda asked: Answer("", 500) if "api" in asked.host else None) as web:
        assert parse(web, "https://job-boards.greenhouse.io/quay/jobs/1").code == 1


def test_a_host_whose_details_all_fail_is_soon_left_alone():
    board = WorkdayBoard("quay", openings(200))
    with StandIn(lambda asked: Answer("", 500) if "/job/" in asked.path else None, board) as web:
        ran = crawl(web, "workday", f"board={board.url}", "RETRY_TIMES=0")
    assert (ran.verdict["outcome"], len(ran.records)) == ("partial", 200)
    assert len(web.log) < 100


def test_robots_txt_binds_a_harvest_but_not_a_public_api_or_one_pasted_posting():
    workday, greenhouse = WorkdayBoard("quay", openings(1)), GreenhouseBoard("quay", openings(1))

    def robots(asked):
        return Answer("User-agent: *\nDisallow: /") if asked.path == "/robots.txt" else None

    with StandIn(robots, workday, greenhouse) as web:
        ran = crawl(web, "workday", f"board={workday.url}")
        assert (ran.code, ran.verdict["outcome"]) == (1, "blocked") and "ROBOTSTXT_OBEY" in ran.last_line
        assert [asked.path for asked in web.log] == ["/robots.txt"]
        assert crawl(web, "workday", f"board={workday.url}", "ROBOTSTXT_OBEY=0").code == 0
        assert crawl(web, "greenhouse", "board=quay").code == 0
        assert parse(web, f"{workday.url}/job/Quay/Keeper_R1").code == 0


@pytest.mark.parametrize(("limit", "cause"), [("MAX_PAGES=2", "JOBSPIDERS_MAX_PAGES"), ("BOARD_TIMEOUT=1", "seconds")])
def test_a_board_past_a_bound_is_partial(limit, cause):
    board = WorkdayBoard("quay", openings(120))
    with StandIn(board, latency=0.1) as web:
        ran = crawl(web, "workday", f"board={board.url}", f"JOBSPIDERS_{limit}", "ROBOTSTXT_OBEY=0")
    assert ran.verdict["outcome"] == "partial" and cause in ran.last_line


def test_a_run_that_is_stopped_early_says_so():
    board = WorkdayBoard("quay", openings(100))
    with StandIn(board, latency=0.05) as web:
        ran = crawl(web, "workday", f"board={board.url}", "CLOSESPIDER_ITEMCOUNT=1")
    assert ran.code == 4 and "stopped early" in ran.last_line


def test_postings_that_differ_only_in_their_fragment_are_both_read():
    urls = ["https://quay.example/app#/details/a+/=*@!~", "https://quay.example/app#/details/b"]
    with StandIn(pages({"https://quay.example/app": job_page()})) as web:
        ran = crawl(web, "boards", "urls=" + ",".join(urls))
    assert sorted(record["url"] for record in ran.records) == urls
