"""Careers sites in the shapes that mislead a walk: each job once, and a verdict that is true."""

import pytest

from tests.page.webpages import ADVERT, json_ld, page, schema
from tests.sites.careers import CAREERS, ROLES, SITE, address, advert, adverts, harvest, listing, outcome, titles
from tools.standin import Answer, StandIn, pages

FIRST = ROLES[0]
OTHER_WAY = f"{CAREERS}/featured/kiln-technician"
TABS = "".join(f"<a href='?tab={tab}'>{tab.upper()}</a>" for tab in "abc")


def links(urls, roles=ROLES):
    return "".join(f'<p><a href="{url}">{role}</a></p>' for url, role in zip(urls, roles, strict=False))


def plain(heading, body=""):
    return page(f"<main><h1>{heading}</h1><p>We make tiles, and we like it.</p>{body}</main>", title=heading)


def onward(number):
    return f"<a href='?page={number}'>Next</a>"


def in_folder(folder):
    urls = [address(role).replace(CAREERS, SITE + folder) for role in ROLES]
    return {CAREERS: plain("Careers", links(urls))} | dict(zip(urls, map(advert, ROLES), strict=True))


WHOLE = {
    "a second link that redirects": {
        CAREERS: listing(ROLES, links([OTHER_WAY])),
        OTHER_WAY: Answer.redirect(address(FIRST)),
    },
    "a second address with a canonical link": {
        CAREERS: listing(ROLES, links([OTHER_WAY])),
        OTHER_WAY: advert(FIRST).replace("</head>", f'<link rel="canonical" href="{address(FIRST)}"></head>'),
    },
    "one canonical link on every job": {CAREERS: listing(ROLES)}
    | {
        url: body.replace("</head>", f'<link rel="canonical" href="{address(FIRST)}"></head>')
        for url, body in adverts().items()
    },
    "a translation": {
        CAREERS: listing(ROLES, links(["/de/careers/kiln-technician"])),
        f"{SITE}/de/careers/kiln-technician": advert(FIRST),
    },
    "markup without addresses": {CAREERS: listing(ROLES, json_ld([schema(title=role) for role in ROLES]))},
    "a last page that keeps its Next": {
        CAREERS: listing(ROLES[:3], onward(2)),
        f"{CAREERS}?page=2": listing(ROLES[3:], onward(2)),
    },
    "a page served twice": {
        CAREERS: listing(ROLES[:2], onward(2)),
        f"{CAREERS}?page=2": listing(ROLES[2:4], onward(3)),
        f"{CAREERS}?page=3": listing(ROLES[2:4], onward(4)),
        f"{CAREERS}?page=4": listing(ROLES[4:]),
    },
    "a last page served without end": {CAREERS: listing(ROLES[:3], onward(2))}
    | {f"{CAREERS}?page={number}": listing(ROLES[3:], onward(number + 1)) for number in (2, 3, 4)},
    "a team's page with two jobs": {
        CAREERS: listing(ROLES[:4], "<a href='/careers/office'>Office</a>"),
        f"{CAREERS}/office": plain("Office", links(map(address, ROLES[4:]), ROLES[4:])),
    },
    "pages about the work": {
        CAREERS: listing(ROLES, links(["/careers/sales", "/careers/life-at-skerrow"], ["Sales", "Life here"])),
        f"{CAREERS}/sales": plain("Sales"),
        f"{CAREERS}/life-at-skerrow": plain("Life here"),
    },
    "tabs": {CAREERS: listing(ROLES[:2], TABS)}
    | {f"{CAREERS}?tab={tab}": listing(ROLES[2 * n : 2 * n + 2], TABS) for n, tab in enumerate("abc")},
    "a bare link to the second page": {
        CAREERS: listing(ROLES[:3], "<a href='?q=2'></a>"),
        f"{CAREERS}?q=2": listing(ROLES[3:]),
    },
    "filters that mark the jobs' addresses": {CAREERS: listing(ROLES, TABS)}
    | {f"{CAREERS}?tab={tab}": plain("Careers", links([f"{address(FIRST)}?tab={tab}"])) for tab in "abc"}
    | {f"{address(FIRST)}?tab={tab}": advert(FIRST) for tab in "abc"},
    "a view of past jobs": {
        CAREERS: listing(ROLES, "<a href='?show=old'>Past vacancies</a>"),
        f"{CAREERS}?show=old": listing(["Forklift Driver"]),
        address("Forklift Driver"): advert("Forklift Driver"),
    },
    "jobs at the root": in_folder(""),
    "jobs under apply": in_folder("/careers/apply"),
}


@pytest.mark.parametrize("shape", WHOLE)
def test_every_job_is_found_once(shape):
    with StandIn(pages(adverts() | WHOLE[shape])) as web:
        assert outcome(harvest(web)) == ("complete", sorted(ROLES))


def test_a_list_of_closed_jobs_says_so():
    site = {CAREERS: listing([FIRST]), address(FIRST): advert(FIRST, "<p>This position has been filled.</p>")}
    with StandIn(pages(site)) as web:
        assert "every job that it links to is closed" in harvest(web).verdict["cause"]


def test_filters_that_show_nothing_new_cost_two_requests():
    filters = "".join(f"<a href='?team={team}'>{team}</a>" for team in "abcdefgh")
    site = {f"{CAREERS}?team={team}": listing(ROLES[:1], filters) for team in "abcdefgh"}
    with StandIn(pages(site | {CAREERS: listing(ROLES, filters)} | adverts())) as web:
        assert outcome(harvest(web)) == ("complete", sorted(ROLES))
    assert sum("team=" in asked.url for asked in web.log) == 2


def test_tabs_that_fail_leave_the_site_partial():
    site = {CAREERS: listing(ROLES[:2], TABS)} | {f"{CAREERS}?tab={tab}": Answer("Down", 500) for tab in "abc"}
    with StandIn(pages(site | adverts())) as web:
        assert outcome(harvest(web)) == ("partial", sorted(ROLES[:2]))


def test_a_job_keeps_its_id_as_it_moves_down_the_list():
    site = {CAREERS: plain("Careers", links(f"{address(role)}?page=1&pos={n}" for n, role in enumerate(ROLES[:3])))}
    with StandIn(pages(site | adverts())) as web:
        ids = [record["id"] for record in harvest(web).records]
    assert "generic:skerrow.example:/careers/kiln-technician" in ids


@pytest.mark.parametrize(
    ("site", "cause"),
    [
        ({CAREERS: listing(ROLES[:3], onward(2)), f"{CAREERS}?page=2": plain("Session over")}, "page 2 shows no jobs"),
        ({CAREERS: listing(ROLES[:3], f"<details><summary>Cook</summary>{ADVERT}</details>")}, '"Cook" is set out'),
        (
            {
                CAREERS: listing(ROLES[:3], "<a href='/careers/north'>North</a>"),
                f"{CAREERS}/north": listing(ROLES[:3], "<a href='/careers/coast'>Coast</a>"),
                f"{CAREERS}/coast": listing(ROLES[:3], "<a href='/careers/quay'>Quay</a>"),
                f"{CAREERS}/quay": listing(ROLES),
            },
            "too many links from the first page",
        ),
    ],
)
def test_jobs_left_unread_are_reported(site, cause):
    with StandIn(pages(site | adverts())) as web:
        verdict = harvest(web).verdict
    assert verdict["outcome"] == "partial" and cause in verdict["cause"]


@pytest.mark.parametrize(
    "site",
    [
        {CAREERS: plain("Careers", "<div id='job-list'></div><p>No open positions.</p><script src='/w.js'></script>")},
        {
            CAREERS: plain("Careers", "<a href='/careers/search/interns'>For students</a>"),
            f"{CAREERS}/search/interns": plain("Students", "<p>No open positions.</p>" + links(["/a"] * 40, "x" * 40)),
        },
    ],
)
def test_a_notice_that_may_not_speak_for_the_site_does_not_empty_it(site):
    with StandIn(pages(site)) as web:
        assert harvest(web).verdict["outcome"] in ("failed", "blocked")


@pytest.mark.parametrize(
    "night",
    [
        {CAREERS: listing(ROLES[:3], "<p>2 open positions</p><button>Load more</button>")},
        {CAREERS: listing(ROLES[:3], "<p>Showing 3 jobs</p><button>Load more</button>")},
        {CAREERS: listing(ROLES[1:]), address(FIRST): page("<main><p>Something went wrong.</p></main>")},
        {CAREERS: listing(ROLES[1:]), address(FIRST): "<html><body></body></html>"},
    ],
)
def test_a_live_job_is_not_closed(night):
    site = {CAREERS: listing(ROLES)} | adverts()
    with StandIn(pages(site)) as web:
        harvest(web)
        site |= night
        ran = harvest(web)
    outcome = "complete" if address(FIRST) in night else "partial"
    assert (ran.verdict["outcome"], titles(ran, "closed")) == (outcome, [])


@pytest.mark.parametrize("is_framed", [True, False])
def test_a_vendors_other_customers_are_left_alone(is_framed):
    own = "https://skerrow.vendor.example/jobs"
    urls = [f"{own}/{100 + n}" for n in range(3)]
    site = {
        CAREERS: plain("Careers", f"<iframe src='{own}'></iframe>"),
        own: plain("Careers", links(urls) + "<a href='https://www.vendor.example/jobs'>All jobs</a>"),
    } | dict(zip(urls, map(advert, ROLES), strict=False))
    with StandIn(pages(site)) as web:
        assert outcome(harvest(web, url=CAREERS if is_framed else own)) == ("complete", sorted(ROLES[:3]))
        assert "www.vendor.example" not in {asked.host for asked in web.log}
