"""What a night's harvest tells, and what it must never close."""

import sqlite3
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.support import crawl, job_page, parse, scrapy, start_crawl
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard, openings
from tools.standin import Answer, StandIn, pages


def told(web, *boards, arguments=()):
    ran = crawl(web, "boards", "urls=" + ",".join(board.url for board in boards), "only=changes", *arguments)
    return ran.code, dict(Counter(record["status"] for record in ran.records))


def advert(record):
    """The record without what the store adds anew each night."""
    return record | dict.fromkeys(("last_seen_at", "closed_at", "revision", "duplicate_of"))


def details_fetched(web):
    fetched = sum("/job/" in asked.path for asked in web.log)
    web.log.clear()
    return fetched


def change_store(web, sql):
    with closing(sqlite3.connect(web.folder / "store.db")) as store, store:
        store.execute(sql)


@pytest.mark.parametrize("platform", [GreenhouseBoard, WorkdayBoard])
def test_each_change_is_told_once(platform):
    board = platform("quay", openings(5))
    with StandIn(board) as web:
        assert told(web, board) == (0, {"new": 5})
        board.jobs = [*board.jobs[2:], Opening(6)]
        board.jobs[0].title = "Head Keeper"
        assert told(web, board) == (0, {"new": 1, "updated": 1, "closed": 2})
        assert told(web, board) == (0, {})


def test_a_closed_record_is_whole_and_one_that_comes_back_is_new_with_its_first_date():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web:
        first = crawl(web, "greenhouse", "board=quay").records
        change_store(web, "UPDATE postings SET first_seen_at = 1767225600")
        gone = board.jobs.pop()
        closed = crawl(web, "greenhouse", "board=quay", "only=changes").record
        board.jobs.append(gone)
        back = crawl(web, "greenhouse", "board=quay", "only=changes").record
    (original,) = (record for record in first if record["id"] == closed["id"])
    assert advert(closed) == advert(original) | {"status": "closed", "first_seen_at": "2026-01-01T00:00:00+00:00"}
    assert advert(back) == advert(closed) | {"status": "new"}


def test_a_detail_is_fetched_only_for_a_changed_row_or_after_a_week():
    board = WorkdayBoard("quay", openings(4))
    with StandIn(board) as web:
        first = crawl(web, "workday", f"board={board.url}")
        assert details_fetched(web) == 4
        board.posted = "Posted Yesterday"
        second = crawl(web, "workday", f"board={board.url}")
        assert details_fetched(web) == 0
        board.jobs[0].location = "York, United Kingdom"
        board.jobs[1].description = "<p>Edited where the list cannot show it.</p>"
        assert (told(web, board), details_fetched(web)) == ((0, {"updated": 1}), 1)
        change_store(web, "UPDATE sources SET detail_read_at = detail_read_at - 8 * 86400")
        assert (told(web, board), details_fetched(web)) == ((0, {"updated": 1}), 4)
        assert (told(web, board), details_fetched(web)) == ((0, {}), 0)
    by_id = {record["id"]: advert(record) | {"status": "unchanged"} for record in first.records}
    assert {record["id"]: advert(record) for record in second.records} == by_id


def test_a_listed_posting_whose_detail_fails_keeps_its_stored_detail():
    board = WorkdayBoard("quay", openings(2))
    with StandIn(board) as web:
        told(web, board)
        board.jobs[0].location = "York, United Kingdom"
        board.jobs.append(Opening(3))
        web.sites.insert(0, lambda asked: Answer("Down", 500) if "/job/" in asked.path else None)
        ran = crawl(web, "workday", f"board={board.url}")
        assert (ran.code, ran.verdict["outcome"]) == (4, "partial")
        assert "details of 2" in ran.last_line
        descriptions = {record["id"][-2:]: bool(record["description_text"]) for record in ran.records}
        assert descriptions == {"R1": True, "R2": True, "R3": False}
        del web.sites[0]
        assert told(web, board) == (0, {"updated": 2})


def test_a_posting_without_a_title_is_counted_and_not_closed():
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        board.jobs[0].title = None
        ran = crawl(web, "greenhouse", "board=quay")
    assert (ran.code, ran.verdict["skipped"], ran.verdict["found"]) == (4, 1, 2)
    assert [record["status"] for record in ran.records] == ["unchanged"] * 2


def test_the_hosted_page_stands_in_for_a_failing_api_without_inventing_changes():
    board = GreenhouseBoard("quay", openings(2))
    hosted = pages({board.url: '<a href="/quay/jobs/1">Lamp Keeper</a>'})
    with StandIn(board) as web:
        told(web, board)
        web.sites = [hosted, lambda asked: Answer("", 500) if "api" in asked.host else None]
        ran = crawl(web, "greenhouse", "board=quay")
    assert (ran.code, [record["status"] for record in ran.records]) == (4, ["unchanged"])


def test_a_limit_closes_nothing_and_spares_the_host():
    board = WorkdayBoard("quay", openings(30))
    with StandIn(board) as web:
        told(web, board)
        board.jobs = openings(400, first=100)
        web.log.clear()
        assert told(web, board, arguments=["limit=3"]) == (0, {"new": 3})
    assert len(web.log) == 5  # robots.txt, one page and three details


def test_a_posting_named_beside_its_board_is_told_once_and_still_closes():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web:
        ran = crawl(web, "boards", f"urls={board.url}/jobs/1,{board.url}")
        assert (ran.code, len(ran.records)) == (0, 2)
        del board.jobs[0]
        assert told(web, board) == (0, {"closed": 1})


def test_a_lone_page_closes_no_other_page_of_its_site():
    urls = ["https://quay.example/jobs/1", "https://quay.example/jobs/2"]
    with StandIn(pages(dict.fromkeys(urls, job_page()))) as web:
        crawl(web, "boards", f"urls={urls[0]}")
        assert crawl(web, "boards", f"urls={urls[1]}").record["status"] == "new"


def test_parse_and_a_crawl_without_a_feed_tell_nothing():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web:
        assert parse(web, f"{board.url}/jobs/1").record["status"] is None
        assert not (web.folder / "store.db").exists()
        assert "No feed was named" in scrapy(web, "crawl", "greenhouse", "-a", "board=quay").stderr
        assert told(web, board) == (0, {"new": 2})


@pytest.mark.parametrize("feed", ["/dev/full:jsonl", "/dev/full:xlsx", "{folder}/ca.pem/jobs.jsonl"])
def test_a_feed_that_cannot_be_written_loses_no_change(feed):
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        board.jobs = [*board.jobs[1:], Opening(4)]
        board.jobs[0].title = "Head Keeper"
        ran = scrapy(web, "crawl", "greenhouse", "-a", "board=quay", "-O", feed.format(folder=web.folder))
        assert ran.code == 1 and "feed could not be written" in ran.last_line and "Traceback" not in ran.stderr
        assert told(web, board) == (0, {"new": 1, "updated": 1, "closed": 1})


def test_a_killed_harvest_loses_no_change_and_keeps_its_details():
    board = WorkdayBoard("quay", openings(40))

    def stall(asked):
        return Answer(delay=30) if asked.path.endswith("_R40") else None

    with StandIn(stall, board) as web:
        running = start_crawl(web, "workday", f"board={board.url}")
        deadline = time.monotonic() + 60
        while stored_postings(web) < 39 and time.monotonic() < deadline:
            time.sleep(0.05)
        running.process.kill()
        assert running.wait().code < 0
        del web.sites[0]
        web.log.clear()
        assert (told(web, board), details_fetched(web)) == ((0, {"new": 40}), 1)


def stored_postings(web):
    try:
        with closing(sqlite3.connect(f"file:{web.folder / 'store.db'}?mode=ro", uri=True)) as store:
            return store.execute("SELECT COUNT(*) FROM postings").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def test_a_store_that_fails_in_mid_run_costs_no_record_and_no_change():
    board = GreenhouseBoard("quay", openings(1))
    with StandIn(board) as web:
        told(web, board)
        board.jobs += openings(2, first=2)
        change_store(web, "CREATE TRIGGER full BEFORE INSERT ON sources BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
        ran = crawl(web, "greenhouse", "board=quay")
        assert (ran.code, len(ran.records)) == (1, 3) and "disk is full" in ran.last_line
        change_store(web, "DROP TRIGGER full")
        assert told(web, board) == (0, {"new": 2})


def test_two_first_crawls_at_once_share_one_store():
    boards = [GreenhouseBoard(slug, openings(150)) for slug in ("east", "west")]
    with StandIn(*boards) as web:
        running = [start_crawl(web, "greenhouse", f"board={board.slug}") for board in boards]
        assert [(ran.code, len(ran.records)) for ran in (each.wait() for each in running)] == [(0, 150)] * 2
        assert told(web, *boards) == (0, {})


@pytest.mark.parametrize("failure", [Answer("", 503), Answer("<h1>Back soon</h1>")])
def test_a_failed_request_for_the_employer_updates_nothing(failure):
    job = {"id": "6f1c2d3e-0a1b-4c2d-8e3f-5a6b7c8d9e0f", "text": "Keeper", "hostedUrl": "https://jobs.lever.co/quay/1"}
    page = '<html><head><title>Quay Lights</title></head><body><div class="main-header"></div></body></html>'
    answers = {"https://jobs.lever.co/quay": Answer(page)}
    with StandIn(lambda asked: Answer.json([job]) if "/v0/" in asked.path else answers.get(asked.url)) as web:
        first = crawl(web, "lever", "board=quay").record
        answers["https://jobs.lever.co/quay"] = failure
        second = crawl(web, "lever", "board=quay").record
        (web.folder / "boards.csv").write_text("url,company\nhttps://jobs.lever.co/quay,Harbour Lights\n")
        assert crawl(web, "boards", f"file={web.folder}/boards.csv").record["company"] == "Harbour Lights"
    assert first["company"] == "Quay Lights" and advert(second) == advert(first) | {"status": "unchanged"}


def test_a_page_that_stops_naming_its_employer_is_believed():
    url = "https://board.example/jobs/1-keeper"
    with StandIn(pages({url: Answer(job_page(hiringOrganization={"name": "Quay Lights"}))})) as web:
        assert crawl(web, "boards", f"urls={url}").record["company"] == "Quay Lights"
        web.sites[:] = [pages({url: Answer(job_page())})]
        record = crawl(web, "boards", f"urls={url}").record
    assert (record["status"], record["company"]) == ("updated", None)
