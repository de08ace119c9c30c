"""A posting that its list lacks closes only on the word of its own address, or of a later run."""

import pytest

from tests.harvest.test_changes import change_store, told
from tests.support import crawl, job_page, scrapy
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard, openings
from tools.standin import Answer, StandIn, pages


def listing(jobs):
    """Answers for the list alone, so that each job's own address still tells the truth."""
    board = GreenhouseBoard("quay", jobs)
    return lambda asked: board(asked) if asked.path.endswith("/jobs") else None


def addresses_down(asked):
    return Answer("Down", 500) if "/jobs/" in asked.path else None


def asked_alone(web):
    count = sum("/jobs/" in asked.path and "api" in asked.host for asked in web.log)
    web.log.clear()
    return count


def test_a_blank_list_closes_nothing_that_is_open_and_a_quiet_night_costs_no_request():
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        web.sites.insert(0, listing([]))
        assert told(web, board) == (4, {})
        ran = crawl(web, "greenhouse", "board=quay")
        assert [record["status"] for record in ran.records] == ["unchanged"] * 3
        assert "lacks 3 postings" in ran.verdict["cause"] and asked_alone(web) == 6
        del web.sites[0]
        assert (told(web, board), asked_alone(web)) == ((0, {}), 0)


@pytest.mark.parametrize("edit", [{"title": "Head Keeper"}, {"description": "<p>Pay: £31,000 a year.</p>"}])
def test_a_stale_list_undoes_no_edit_but_the_employer_can(edit):
    board = GreenhouseBoard("quay", openings(1))
    with StandIn(board) as web:
        told(web, board)
        board.jobs = [Opening(1, **edit)]
        assert (told(web, board), asked_alone(web)) == ((0, {"updated": 1}), 0)
        web.sites.insert(0, listing(openings(1)))
        assert (told(web, board), asked_alone(web)) == ((0, {}), 1)
        board.jobs = openings(1)
        assert (told(web, board), asked_alone(web)) == ((0, {"updated": 1}), 1)
        assert (told(web, board), asked_alone(web)) == ((0, {}), 0)


def test_a_board_that_really_empties_closes_at_once():
    board = GreenhouseBoard("quay", openings(25))
    with StandIn(board) as web:
        told(web, board)
        board.jobs = []
        assert told(web, board) == (0, {"closed": 25})


def test_an_unlisted_posting_closes_after_a_week_unless_it_was_listed_in_between():
    board = GreenhouseBoard("quay", openings(4))
    week_passes = "UPDATE absences SET unlisted_since = unlisted_since - 7 * 86400"
    with StandIn(board) as web:
        told(web, board)
        web.sites.insert(0, listing(board.jobs[2:]))
        assert told(web, board) == (0, {})
        web.sites[0] = listing(board.jobs[1:])
        assert told(web, board) == (0, {})
        change_store(web, week_passes)
        web.sites[0] = listing(board.jobs[2:])
        closed = crawl(web, "greenhouse", "board=quay", "only=changes").record
    assert (closed["id"], closed["status"]) == ("greenhouse:quay:1", "closed")


def test_an_unclear_address_needs_a_later_run_and_two_harvests_in_one_run_are_one():
    board = GreenhouseBoard("quay", openings(3))
    embed = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=quay"></script>'
    with StandIn(board, pages({"https://quay.example/careers": embed})) as web:
        both = f"urls={board.url},https://quay.example/careers"
        assert crawl(web, "boards", both).last_line.startswith("Postings: 3.")
        del board.jobs[0]
        web.sites.insert(0, addresses_down)
        assert crawl(web, "boards", both, "only=changes").records == []
        assert told(web, board) == (0, {"closed": 1})


def test_a_stale_list_does_not_reopen_a_closed_posting():
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        stale = listing(list(board.jobs))
        del board.jobs[0]
        assert told(web, board) == (0, {"closed": 1})
        web.sites.insert(0, stale)
        assert told(web, board) == (0, {})


def test_a_lost_page_closes_only_what_its_address_calls_closed():
    board = WorkdayBoard("quay", openings(45))
    with StandIn(board) as web:
        told(web, board)
        del board.jobs[0]
        web.sites.insert(0, lambda asked: Answer("", 503) if asked.body and asked.json()["offset"] == 20 else None)
        assert told(web, board) == (4, {"closed": 1})
        del web.sites[0]
        assert told(web, board) == (0, {})


def test_a_listed_job_whose_detail_says_closed_is_closed_and_a_failed_detail_holds_back_no_other():
    board = WorkdayBoard("quay", openings(4))
    details = {"_R2": Answer.json({"errorCode": "S22"}, 403), "_R5": Answer("", 500)}
    with StandIn(board) as web:
        told(web, board)
        board.jobs = [Opening(2, title="Head Keeper"), *board.jobs[2:], Opening(5)]
        web.sites.insert(0, lambda asked: details.get(asked.path[-3:]))
        assert told(web, board) == (4, {"new": 1, "closed": 2})


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_board_that_is_gone_closes_when_a_later_run_agrees(comes_back):
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        web.sites.clear()
        assert told(web, board) == (1, {})
        if comes_back:
            web.sites.append(board)
            assert told(web, board) == (0, {})
            web.sites.clear()
        assert told(web, board) == (1, {} if comes_back else {"closed": 3})


def test_a_sample_that_is_open_stands_for_hundreds_but_every_closing_is_asked_for():
    board = GreenhouseBoard("quay", openings(210))
    with StandIn(board) as web:
        told(web, board)
        web.sites.insert(0, listing([]))
        assert (told(web, board), asked_alone(web)) == ((4, {}), 30)
        board.jobs = board.jobs[:1]
        assert told(web, board) == (4, {"closed": 209})


def test_a_careers_page_that_changes_platform_closes_the_old_board():
    old, new = GreenhouseBoard("quay", openings(2)), WorkdayBoard("quay", openings(3))
    careers = {"https://quay.example/careers": f'<script src="//boards.greenhouse.io/embed/job_board?for={old.slug}">'}
    with StandIn(old, pages(careers)) as web:
        crawl(web, "boards", "urls=quay.example/careers")
        careers["https://quay.example/careers"] = f'<iframe src="{new.url}"></iframe>'
        web.sites[0] = new
        ran = crawl(web, "boards", "urls=quay.example/careers", "only=changes")
    found = sorted((record["platform"], record["status"]) for record in ran.records)
    assert found == [("greenhouse", "closed")] * 2 + [("workday", "new")] * 3


def test_a_site_that_lists_only_its_newest_jobs_keeps_the_others_open_and_current():
    def links(*numbers):
        rows = "".join(f'<li><a href="/jobs/{number}">Lamp Keeper {number}</a></li>' for number in numbers)
        return f"<html><body><h1>Open jobs</h1><ul>{rows}</ul></body></html>"

    home = "https://quay.example/jobs"
    site = {home: links(1, 2, 3, 4), **{f"{home}/{n}": job_page(title=f"Lamp Keeper {n}") for n in range(1, 5)}}
    with StandIn(pages(site)) as web:
        crawl(web, "generic", f"board={home}")
        site |= {home: links(3, 4), f"{home}/2": job_page(title="Head Keeper")}
        del site[f"{home}/1"]
        ran = crawl(web, "generic", f"board={home}", "only=changes")
        assert {each["id"][-1]: each["status"] for each in ran.records} == {"1": "closed", "2": "updated"}
        change_store(web, "UPDATE absences SET unlisted_since = 0.1")
        assert crawl(web, "generic", f"board={home}", "only=changes").records == []


def test_a_posting_that_is_listed_by_its_own_url_closes_too():
    board = GreenhouseBoard("quay", openings(1))
    with StandIn(board) as web:
        arguments = ("boards", f"urls={board.url}/jobs/1", "only=changes")
        crawl(web, *arguments)
        board.jobs = []
        assert [[each["status"] for each in crawl(web, *arguments).records] for _ in range(3)] == [[], ["closed"], []]


def test_a_preview_tells_nothing_and_leaves_the_last_verdict_standing():
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        crawl(web, "greenhouse", "board=quay", "limit=2")
        assert told(web, board) == (0, {"new": 3})
        crawl(web, "greenhouse", "board=quay", "limit=2")
        assert scrapy(web, "status", "--json").records[0]["found"] == 3
