import pytest

from tests.support import crawl, job_page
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
