import pytest

from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn

PORTAL = "https://tarnwick.avature.net/careers"


def page(name, body, title="Packer"):
    tags = {"avature.portal.id": 4, "avature.portal.page": name, "og:title": title}
    return Answer("".join(f'<meta name="{key}" content="{value}"/>' for key, value in tags.items()) + body)


def portal(size, legend="", links=True, stops_at=None, past_the_stop=None, kind="job"):
    """`size` postings, three to a page. From `stops_at` on it answers `past_the_stop`, or its first page."""

    def site(asked):
        if "Detail" in asked.path:
            return page("JobDetail", '<article class="article--details"><div class="article__content"><p>Pack tiles.')
        if "SearchJobs" not in asked.path:
            return None
        offset = int(asked.query.get(f"{kind}Offset", 0))
        if stops_at and offset >= stops_at:
            if past_the_stop:
                return past_the_stop
            offset = 0
        rows = [f'<li><a href="/careers/{kind.title()}Detail/Packer/{n}">Packer</a>' for n in range(size)][offset:][:3]
        more = f'<a href="?{kind}Offset={offset + 3}">Weiter</a>' if links and offset + 3 < size else ""
        return page("SearchJobs", f'<div class="list-controls__text__legend">{legend}</div>{"".join(rows)}{more}')

    return site


def harvest(site):
    with StandIn(site) as web:
        ran = warm_crawl(web, "avature", "board=tarnwick")
    return ran.verdict["outcome"], len(ran.records)


@pytest.mark.parametrize(
    "layout",
    [
        {"legend": "1 - 3 von 8 Ergebnissen"},
        {"legend": "8件中 1-3", "links": False},
        {"legend": "1-3 of 5+ results", "kind": "folder", "stops_at": 9},
        {"kind": "pipeline"},
        {"links": False},
    ],
)
def test_every_page_is_read_with_or_without_a_total_or_links(layout):
    assert harvest(portal(8, **layout)) == ("complete", 8)


@pytest.mark.parametrize("legend", ["", "1-3 of 5+ results", "1-3 of 8 results"])
@pytest.mark.parametrize("answer", [None, Answer(status=503), Answer("<p>Back soon</p>"), page("SearchJobs", "")])
def test_a_page_that_fails_or_repeats_is_not_the_last_page(legend, answer):
    assert harvest(portal(8, legend, stops_at=6, past_the_stop=answer)) == ("partial", 6)


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (page("SearchJobs", "<div id='results-app'></div>"), "failed"),
        (page("Error", "An error has occurred"), "failed"),
        (page("Login", "Sign in"), "blocked"),
        (Answer(status=406), "blocked"),
    ],
)
def test_a_page_without_rows_is_not_an_empty_board(answer, outcome):
    assert harvest(lambda asked: answer if "SearchJobs" in asked.path else None) == (outcome, 0)


@pytest.mark.parametrize("answer", [Answer("<h1>Down for maintenance</h1>"), page("Error", "An error has occurred")])
def test_an_outage_does_not_close_a_posting(answer):
    with StandIn(lambda asked: answer) as web:
        assert warm_parse(web, f"{PORTAL}/JobDetail/Packer/7").code == 1


@pytest.mark.parametrize("legend", ["Showing 1 to 3", "Page 1 of 4"])
def test_a_legend_that_counts_something_else_does_not_cut_the_list(legend):
    assert harvest(portal(11, legend)) == ("complete", 11)


def test_a_posting_in_an_unknown_theme_is_not_called_closed():
    with StandIn(
        lambda asked: page("JobDetail", "<h1>Tarnwick</h1><p>" + "We have made tiles for years. " * 20)
    ) as web:
        ran = warm_parse(web, f"{PORTAL}/JobDetail/Packer/7")
    assert ran.code != 3, ran.stderr


@pytest.mark.parametrize(
    ("site_name", "company"),
    [("Tarnwick", "Tarnwick"), ("Tarnwick Jobs", "Tarnwick"), ("External Careers", None), ("Job Portal", None)],
)
def test_the_name_of_a_portal_is_not_passed_off_as_the_employer(site_name, company):
    advert = '<article class="article--details"><div class="article__content"><p>At Tarnwick, you pack tiles.'
    answer = page("JobDetail", f'<meta property="og:site_name" content="{site_name}"/>{advert}')
    with StandIn(lambda asked: answer) as web:
        assert warm_parse(web, f"{PORTAL}/JobDetail/Packer/7").record["company"] == company
