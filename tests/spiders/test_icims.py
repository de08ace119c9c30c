import pytest

from tests.support import crawl, job_page, parse
from tools.standin import Answer, StandIn

PORTAL = "https://careers-quillon.icims.com"
NO_JOBS = '<div class="iCIMS_Message">Sorry, no jobs were found that match your search criteria.</div>'
TABLE = '<table><tr><th>Title</th></tr><tr><td><a class="iCIMS_Anchor" href="/jobs/1/driver/job">Driver</a></table>'


def results(number, caption="", fields=""):
    link = f'<div class="title"><a href="/jobs/{number}/driver/job?in_iframe=1"><h3>Driver</h3></a></div>'
    header = f'<div class="iCIMS_SearchResultsHeader"><h2>{caption}</h2></div>'
    return f'<div class="iCIMS_ListingsPage">{header}<li class="iCIMS_JobCardItem">{link}{fields}</li></div>'


def portal(*pages):
    def site(asked):
        if asked.path == "/jobs/search":
            return Answer(pages[int(asked.query["pr"])])
        return Answer(job_page(title="Driver")) if asked.path.endswith("/job") else None

    return site


@pytest.mark.parametrize(
    ("pages", "outcome", "found"),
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
def test_a_board_without_a_total_is_complete_only_if_every_page_was_read(pages, outcome, found):
    with StandIn(portal(*pages)) as web:
        ran = crawl(web, "icims", "board=careers-quillon")
    assert (ran.verdict["outcome"], len(ran.records)) == (outcome, found), ran.stderr


def test_a_card_gives_the_day_itself_and_not_how_long_ago_it_was():
    date = '<span class="field-label">Posted Date</span><span title="11/24/2026 9:05 AM">2 weeks ago</span>'
    with StandIn(portal(results(1, "Page 1 of 1", f'<div class="header">{date}</div>'))) as web:
        assert crawl(web, "icims", "board=careers-quillon").record["posted_at"] == "2026-11-24"


@pytest.mark.parametrize(("page", "code"), [(results(7), 3), ("<h1>Back soon</h1>", 1)])
def test_a_200_without_a_posting_is_closed_only_if_it_is_the_list(page, code):
    with StandIn(lambda asked: Answer(page)) as web:
        assert parse(web, f"{PORTAL}/jobs/1/driver/job").code == code
