"""A whole careers site, through the real engine."""

import gzip
import json
import shutil

import pytest

from tests.harvest.test_changes import change_store
from tests.page.webpages import ADVERT, json_ld, page, schema
from tests.sites.careers import (
    CAREERS,
    ROLES,
    SITE,
    address,
    advert,
    adverts,
    harvest,
    listing,
    outcome,
    sitemap,
    titles,
)
from tests.support import crawl, parse
from tools.boards import GreenhouseBoard, openings
from tools.standin import Answer, StandIn, pages

ALL = ("complete", sorted(ROLES))
LOAD_MORE = "<button>Load more</button>"
SHELL = "<html><body><div id='app'></div><script src='/app.js'></script></body></html>"


def test_links_and_pages_are_followed_and_ids_match_parse():
    site = {
        CAREERS: listing(ROLES[:3], '<a href="/careers/benefits">Benefits</a><a href="?page=2" rel="next">Next</a>'),
        f"{CAREERS}?page=2": listing(ROLES[3:], '<a href="https://video.example/watch/12345">Our film</a>'),
        f"{CAREERS}/benefits": page("<main><h1>Benefits</h1><p>We give lunch to everyone.</p></main>"),
    }
    with StandIn(pages(site | adverts())) as web:
        ran = harvest(web)
        assert outcome(ran) == ALL
        assert {asked.host for asked in web.log} == {"www.skerrow.example"}
        assert parse(web, address(ROLES[0])).record["id"] in [record["id"] for record in ran.records]


def test_a_landing_page_leads_to_its_list():
    landing = page("<main><h1>Life at Skerrow</h1><a href='/careers/openings'>See all jobs</a></main>")
    with StandIn(pages({CAREERS: landing, f"{CAREERS}/openings": listing(ROLES)} | adverts())) as web:
        assert outcome(harvest(web)) == ALL


def test_a_section_does_not_take_in_the_rest_of_the_site():
    section = f"{CAREERS}?team=works"
    site = {section: listing(ROLES[:3], "<a href='/careers'>All jobs</a>"), CAREERS: listing(ROLES)}
    with StandIn(pages(site | adverts())) as web:
        assert outcome(harvest(web, url=section)) == ("complete", sorted(ROLES[:3]))


@pytest.mark.parametrize(
    ("sign", "cause"),
    [
        (LOAD_MORE, "Load more"),
        ("<p>Showing 1-3 of 6</p>", "only 3 of the 6"),
        ("<a href='?page=2' rel='next'>Next</a>", "repeats the first"),
        ("<a href='/files/site-engineer.pdf'>Site Engineer</a>", "site-engineer.pdf"),
        ("<a href='https://jobs.lever.co/skerrow'>Jobs in Spain</a>", "jobs.lever.co/skerrow"),
        ("<a href='/careers/night-supervisor'>Night Supervisor</a>", "night-supervisor"),
    ],
)
def test_a_list_that_shows_only_some_jobs_is_partial(sign, cause):
    body = listing(ROLES[:3], sign)
    site = {CAREERS: body, f"{CAREERS}?page=2": body, address("Night Supervisor"): page("<p>Ask at the gate.</p>")}
    with StandIn(pages(site | adverts())) as web:
        ran = harvest(web)
    assert outcome(ran) == ("partial", sorted(ROLES[:3]))
    assert cause in ran.verdict["cause"]


def test_sitemaps_supply_what_a_script_would_load():
    others = [f"{SITE}/tiles/blue-harbour-100", "https://elsewhere.example/careers/cook-1", CAREERS]
    site = {
        CAREERS: listing(ROLES[:2], LOAD_MORE),
        f"{SITE}/robots.txt": f"User-agent: *\nAllow: /\nSitemap: {SITE}/index.xml",
        f"{SITE}/index.xml": sitemap([f"{SITE}/job-sitemap.xml.gz", f"{SITE}/tiles.xml"], "sitemapindex"),
        f"{SITE}/job-sitemap.xml.gz": Answer(
            gzip.compress(sitemap([*adverts(), *others]).body.encode()), headers={"Content-Type": "application/gzip"}
        ),
    }
    with StandIn(pages(site | adverts())) as web:
        assert outcome(harvest(web)) == ALL
        assert web.unanswered == []


def test_a_sitemap_may_be_given_as_the_board():
    with StandIn(pages({f"{SITE}/sitemap.xml": sitemap(adverts())} | adverts())) as web:
        assert outcome(harvest(web, url=f"{SITE}/sitemap.xml")) == ALL


def test_a_sitemap_that_is_cut_short_is_reported():
    site = {CAREERS: SHELL, f"{SITE}/robots.txt": f"Sitemap: {SITE}/jobs.xml"}
    site[f"{SITE}/jobs.xml"] = sitemap(adverts()).body[:-40]
    with StandIn(pages(site | adverts())) as web:
        assert harvest(web).code == 1


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (page("<main><h1>Careers</h1><p>We have no open positions at the moment.</p></main>"), "empty"),
        (page("<main><h1>Careers</h1><p>We love tiles, and the people who make them.</p></main>"), "failed"),
        (page("<main><h1>Careers</h1><p>If there are no open positions that suit, write to us.</p></main>"), "failed"),
        ("<h1>Down for maintenance</h1>", "failed"),
        ("", "failed"),
        (SHELL, "blocked"),
        ("<html><title>Just a moment...</title><script>window._cf_chl_opt = {}</script></html>", "blocked"),
        (Answer("", 404), "gone"),
    ],
)
def test_a_site_is_empty_only_when_it_says_so(body, verdict):
    with StandIn(pages({CAREERS: body})) as web:
        assert outcome(harvest(web)) == (verdict, [])


@pytest.mark.parametrize(
    "way",
    [
        "<script src='https://boards.greenhouse.io/embed/job_board/js?for=skerrow'></script>",
        "<a href='https://job-boards.greenhouse.io/skerrow/jobs/1'>Lamp Keeper</a>",
        "<a href='/careers/openings'>See all jobs</a>",
    ],
)
def test_a_platform_behind_the_site_takes_over(way):
    embed = "<iframe src='https://boards.greenhouse.io/embed/job_board?for=skerrow'></iframe>"
    site = pages({CAREERS: page(f"<main><h1>Careers</h1>{way}</main>"), f"{CAREERS}/openings": page(embed)})
    with StandIn(site, GreenhouseBoard("skerrow", openings(3))) as web:
        ran = harvest(web)
    assert (ran.verdict["board"], ran.verdict["outcome"], len(ran.records)) == ("greenhouse:skerrow", "complete", 3)


def test_jobs_marked_up_on_one_page_each_get_an_id():
    body = page("<h1>Careers</h1>", head=json_ld([schema(title=role) for role in ROLES]))
    with StandIn(pages({CAREERS: body})) as web:
        ran = harvest(web)
    assert outcome(ran) == ALL
    assert "generic:skerrow.example:/careers#lamp-keeper" in [record["id"] for record in ran.records]


def test_a_careers_page_that_is_its_only_advert():
    with StandIn(pages({CAREERS: advert(ROLES[0])})) as web:
        assert outcome(harvest(web)) == ("complete", [ROLES[0]])


def test_the_next_night_reads_only_the_list_and_what_left_it():
    site = {CAREERS: listing(ROLES)} | adverts()
    with StandIn(pages(site)) as web:
        harvest(web)
        dead, noticed, rolled_off = ROLES[:3]
        site[CAREERS] = listing(ROLES[3:])
        del site[address(dead)]
        site[address(noticed)] = advert(noticed, "<p>This position has been filled.</p>")
        web.log.clear()
        ran = harvest(web)
        assert (ran.verdict["outcome"], titles(ran, "closed")) == ("complete", sorted([dead, noticed]))
        assert titles(ran, "unchanged") == sorted([rolled_off, *ROLES[3:]])
        assert {asked.url for asked in web.log} == {f"{SITE}/robots.txt", CAREERS, *map(address, ROLES[:3])}


def test_a_stated_total_closes_a_job_whose_page_lingers_for_a_week():
    site = {CAREERS: listing(ROLES, "<p>6 open positions</p>")} | adverts()
    with StandIn(pages(site)) as web:
        harvest(web)
        site[CAREERS] = listing(ROLES[1:], "<p>5 open positions</p>")
        assert titles(harvest(web), "closed") == []
        change_store(web, "UPDATE absences SET unlisted_since = unlisted_since - 7 * 86400")
        assert titles(harvest(web), "closed") == [ROLES[0]]


@pytest.mark.parametrize("fault", [Answer("", 500), Answer("<h1>Down for maintenance</h1>")])
@pytest.mark.parametrize("url", [CAREERS, f"{CAREERS}?page=2", address(ROLES[0])])
def test_no_failed_page_closes_a_job(url, fault):
    more = "<a href='?page=2' rel='next'>Next</a>"
    site = {CAREERS: listing(ROLES[:3], more), f"{CAREERS}?page=2": listing(ROLES[3:])} | adverts()
    with StandIn(pages(site)) as web:
        harvest(web)
        site |= {CAREERS: listing(ROLES[1:3], more), url: fault}
        ran = harvest(web)
    assert ran.verdict["outcome"] in (("complete",) if url == address(ROLES[0]) else ("partial", "failed"))
    assert titles(ran, "closed") == []


def test_limits_are_kept_and_named():
    with StandIn(pages({CAREERS: listing(ROLES)} | adverts())) as web:
        assert len(harvest(web, "limit=2", STORE="off").records) == 2
        ran = harvest(web, MAX_PAGES=4, STORE="off")
    assert (ran.verdict["outcome"], len(ran.records)) == ("partial", 3)
    assert "JOBSPIDERS_MAX_PAGES" in ran.verdict["cause"]


def test_boards_tells_a_site_from_a_posting_and_from_a_closed_one():
    closed = f"{CAREERS}/night-supervisor-4417"
    site = {CAREERS: listing(ROLES[1:]), closed: Answer.redirect(CAREERS)} | adverts()
    with StandIn(pages(site)) as web:
        ran = crawl(web, "boards", f"urls={CAREERS},{address(ROLES[0])},{closed}")
    assert sorted((each["outcome"], each["found"]) for each in ran.verdicts) == [
        ("complete", 1),
        ("complete", 5),
        ("gone", 0),
    ]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_script_application_is_walked_by_its_routes():
    code = f"""
    const roles = {json.dumps(ROLES[:3])}, number = location.hash.split("/")[2];
    document.getElementById("app").innerHTML = number
        ? `<h1>${{roles[number - 101]}}</h1><div>` + {json.dumps(ADVERT)} + "</div><a href='/apply'>Apply now</a>"
        : roles.map((role, n) => `<p><a href="#/job/${{n + 101}}">${{role}}</a></p>`).join("");
    """
    site = {CAREERS: SHELL, f"{SITE}/app.js": Answer(code, headers={"Content-Type": "text/javascript"})}
    with StandIn(pages(site)) as web:
        ran = harvest(web, BROWSER="auto")
    assert outcome(ran) == ("complete", sorted(ROLES[:3]))
    assert "generic:skerrow.example:/careers#/job/101" in [record["id"] for record in ran.records]
