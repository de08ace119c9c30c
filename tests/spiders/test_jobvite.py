import pytest

from tests.support import crawl, job_page
from tools.cases import all_cases
from tools.standin import Answer, StandIn

ROW = '<a href="/pellam/job/oEe5Ffw6">Driver</a>'
NEXT = '<a class="jv-pagination-next" href="?p=1">Next</a>'
OUTAGE = "<h1>Back soon</h1>"


@pytest.mark.parametrize(
    ("search", "outcome"), [([ROW], "complete"), ([OUTAGE], "partial"), ([ROW + NEXT, OUTAGE], "partial")]
)
def test_a_search_without_a_counter_is_whole_only_if_each_page_has_rows(search, outcome):
    def site(asked):
        if asked.path == "/pellam/search":
            return Answer(search[int(asked.query["p"])])
        return Answer(ROW if asked.path == "/pellam/jobs" else job_page())

    with StandIn(site) as web:
        ran = crawl(web, "jobvite", "board=pellam")
    assert (ran.verdict["outcome"], len(ran.records)) == (outcome, 1)


def test_a_night_without_the_date_feed_changes_nothing():
    board = next(case for case in all_cases() if case.name == "jobvite/board")
    with StandIn(board) as web:
        crawl(web, "jobvite", "board=pellam")
        web.sites.insert(0, lambda asked: Answer(status=503) if asked.host == "app.jobvite.com" else None)
        records = {record["id"]: record for record in crawl(web, "jobvite", "board=pellam").records}
    assert {record["status"] for record in records.values()} == {"unchanged"}
    assert records["jobvite:pellam:oAa1Bfw2"]["posted_at"] == "2026-11-02"
