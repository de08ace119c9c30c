from itertools import pairwise

import pytest

from tests.support import job_page, warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

PORTAL = "https://careers-quillon.icims.com"
NO_JOBS = '<div class="iCIMS_Message">Sorry, no jobs were found that match your search criteria.</div>'
TABLE = '<table><tr><th>Title</th></tr><tr><td><a class="iCIMS_Anchor" href="/jobs/1/driver/job">Driver</a></table>'


def results(number, caption="", fields=""):
    link = f'<div class="title"><a href="/jobs/{number}/driver/job?in_iframe=1"><h3>Driver</h3></a></div>'
    header = f'<div class="iCIMS_SearchResultsHeader"><h2>{caption}</h2></div>'
    return f'<div class="iCIMS_ListingsPage">{header}<li class="iCIMS_JobCardItem">{link}{fields}</li></div>'


def portal(*lists):
    def site(asked):
        if asked.path == "/jobs/search":
            return Answer(lists[int(asked.query["pr"])])
        return Answer(job_page(title="Driver")) if asked.path.endswith("/job") else None

    return site


@pytest.mark.parametrize(
    ("lists", "outcome", "found"),
    [
        pytest.param([results(1, "Seite 1 von 2"), results(2, "Seite 2 von 2")], "complete", 2, id="in German"),
        pytest.param([results(1), results(2), NO_JOBS], "complete", 2, id="uncounted"),
        pytest.param(
            [results(1, "Page 1 of 2"), results(2, "Page 2 of 3"), results(3, "Page 3 of 3")], "complete", 3, id="grown"
        ),
        pytest.param([results(1, "Page 1 of 2")] * 2, "partial", 1, id="a page repeats"),
        pytest.param([results(1, "Page 1 of 2"), results(1, "Page 2 of 2")], "partial", 1, id="rows shift"),
        pytest.param(
            [results("none", "Page 1 of 2"), results(2, "Page 2 of 2")], "partial", 1, id="no card of page 1 is read"
        ),
        pytest.param([TABLE, NO_JOBS], "complete", 1, id="a theme without cards"),
        pytest.param([results(1, "Page 1 of 2"), NO_JOBS], "partial", 1, id="a page is blank"),
        pytest.param([results(1), "<h1>Back soon</h1>"], "partial", 1, id="a page is down"),
        pytest.param(['<div class="iCIMS_ListingsPage"></div>'], "failed", 0, id="no cards and no word"),
    ],
)
def test_a_board_without_a_total_is_complete_only_if_every_page_was_read(lists, outcome, found):
    with StandIn(portal(*lists)) as web:
        ran = warm_crawl(web, "icims", "board=careers-quillon")
    assert (ran.verdict["outcome"], len(ran.records)) == (outcome, found), ran.stderr


def test_a_card_gives_the_day_itself_and_not_how_long_ago_it_was():
    date = '<span class="field-label">Posted Date</span><span title="11/24/2026 9:05 AM">2 weeks ago</span>'
    with StandIn(portal(results(1, "Page 1 of 1", f'<div class="header">{date}</div>'))) as web:
        assert warm_crawl(web, "icims", "board=careers-quillon").record["posted_at"] == "2026-11-24"


@pytest.mark.parametrize(("page", "code"), [(results(7), 3), ("<h1>Back soon</h1>", 1)])
def test_a_200_without_a_posting_is_closed_only_if_it_is_the_list(page, code):
    with StandIn(lambda asked: Answer(page)) as web:
        assert warm_parse(web, f"{PORTAL}/jobs/1/driver/job").code == code


def test_pages_are_asked_for_in_turn_since_the_portal_keeps_its_place_in_the_session():
    def slow_list(asked):
        if asked.path == "/jobs/search":
            number = int(asked.query["pr"]) + 1
            return Answer(results(number, f"Page {number} of 4"), delay=0.05)
        return None

    with StandIn(slow_list, portal()) as web:
        assert len(warm_crawl(web, "icims", "board=careers-quillon").records) == 4
    times = [asked.at for asked in web.log if asked.path == "/jobs/search"]
    assert all(later - earlier >= 0.05 for earlier, later in pairwise(times))


def test_a_portal_that_robots_txt_closes_is_blocked():
    with StandIn(pages({f"{PORTAL}/robots.txt": "User-agent: *\nDisallow: /\n"}), portal(results(1))) as web:
        verdict = warm_crawl(web, "icims", "board=careers-quillon").verdict
    assert verdict["outcome"] == "blocked" and "robots.txt" in verdict["cause"]
    assert [asked.path for asked in web.log] == ["/robots.txt"]


def test_a_career_site_that_repeats_a_page_is_asked_for_no_more():
    page = {"jobs": [{"data": {"slug": f"41{n}", "title": "Groom"}} for n in range(3)], "totalCount": 9000}
    with StandIn(lambda asked: Answer.json(page) if asked.path == "/api/jobs" else None) as web:
        ran = warm_crawl(web, "icims", "board=https://quillon.jibeapply.com/jobs")
    assert (ran.verdict["outcome"], len(ran.records)) == ("partial", 3)
    assert [asked.query["page"] for asked in web.log if asked.query] == ["1", "2"]
