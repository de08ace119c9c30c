"""Nights on which a site, a careers page or a listed posting is not what it was."""

from collections import Counter

import pytest

from tests.harvest.test_changes import change_store
from tests.page.webpages import page
from tests.sites.careers import CAREERS, ROLES, SITE, address, advert, adverts, listing
from tests.support import job_page, warm_crawl
from tools.boards import GreenhouseBoard, WorkdayBoard, openings
from tools.standin import Answer, StandIn, pages

EMBED = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=quay"></script>'
NO_JOBS = page("<main><h1>Careers</h1><p>We love tiles, and the people who make them.</p></main>")
A_WEEK_PASSES = "UPDATE absences SET unlisted_since = unlisted_since - 7 * 86400"
PORTAL = "https://portal.example/jobs"


def night(web, urls=CAREERS, spider="boards", **settings):
    """The verdicts and the changes, which then count as told."""
    ran = warm_crawl(web, spider, f"{'urls' if spider == 'boards' else 'board'}={urls}", **settings)
    change_store(web, "UPDATE postings SET untold = NULL")
    changes = Counter(record["status"] for record in ran.records if record["status"] != "unchanged")
    return " ".join(sorted(verdict["outcome"] for verdict in ran.verdicts)), dict(changes)


def rows(links, more=""):
    items = "".join(f'<li><a href="{url}">{text}</a></li>' for url, text in links.items())
    return page(f"<main><h1>Open jobs</h1><ul>{items}</ul>{more}</main>")


@pytest.mark.parametrize("closed", [Answer("", 410), Answer.redirect(CAREERS)])
def test_a_sites_last_job_closes_though_its_page_does_not_say_that_none_is_open(closed):
    site = {CAREERS: listing(ROLES[:2]), **adverts()}
    with StandIn(pages(site)) as web:
        night(web)
        site |= {CAREERS: NO_JOBS, address(ROLES[0]): closed}
        assert night(web) == ("partial", {})
        change_store(web, A_WEEK_PASSES)
        assert night(web) == ("partial", {"closed": 1})


@pytest.mark.parametrize("spider", ["boards", "generic"])
def test_a_list_that_is_gone_closes_no_job_that_is_still_advertised(spider):
    site = {CAREERS: listing(ROLES[:2]), **adverts()}
    with StandIn(pages(site)) as web:
        night(web, spider=spider)
        del site[CAREERS], site[address(ROLES[0])]
        assert [night(web, spider=spider) for _ in range(2)] == [("gone", {}), ("gone", {"closed": 1})]


@pytest.mark.parametrize("landing", [listing(ROLES), NO_JOBS], ids=["a list", "no job"])
def test_a_listed_posting_whose_address_leads_elsewhere_closes_when_a_later_run_agrees(landing):
    url = f"{SITE}/jobs/4107-glazer"
    site = {url: advert("Glazer"), CAREERS: landing}
    with StandIn(pages(site)) as web:
        night(web, url)
        site[url] = Answer.redirect(CAREERS)
        assert [night(web, url)[1] for _ in range(3)] == [{}, {"closed": 1}, {}]


@pytest.mark.parametrize("before", [listing(ROLES[:2]), EMBED], ids=["own jobs", "a platform"])
def test_another_domains_own_jobs_do_not_replace_a_boards(before):
    site = {CAREERS: before, **adverts(), f"{PORTAL}/7001": job_page(title="Porter")}
    site[PORTAL] = rows({f"{PORTAL}/7001": "Night Porter", f"{PORTAL}/7002": "Day Porter"})
    site[f"{PORTAL}/"] = page("<main><h1>Careers</h1><p>We have no open positions at the moment.</p></main>")
    ways = [Answer.redirect(PORTAL + path) for path in ("", "/", "/7001")]
    with StandIn(pages(site), GreenhouseBoard("quay", openings(2))) as web:
        night(web)
        for site[CAREERS] in ways:
            assert night(web) == ("failed", {})
        site[CAREERS] = before
        assert night(web) == ("complete", {})


def test_a_page_that_always_leads_to_its_platform_through_another_domain_is_followed():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(pages({CAREERS: Answer.redirect(PORTAL), PORTAL: rows({board.url: "Our jobs"})}), board) as web:
        assert [night(web) for _ in range(2)] == [("complete", {"new": 2}), ("complete", {})]


def test_a_page_does_not_stand_in_for_the_platform_that_it_frames():
    board = WorkdayBoard("quay", openings(2))
    with StandIn(pages({CAREERS: listing(ROLES[:2], f'<iframe src="{board.url}"></iframe>'), **adverts()})) as web:
        web.sites.append(board)
        assert night(web) == ("complete", {"new": 2})
        web.sites[1] = lambda asked: Answer("Down", 503) if "workday" in asked.host else None
        assert night(web) == ("failed", {})
        del web.sites[1]
        assert [night(web) for _ in range(3)] == [("gone", {}), ("gone", {"closed": 2}), ("complete", {"new": 2})]


def test_a_board_that_was_left_for_the_employers_own_site_closes_after_a_week_of_any_number_of_runs(monkeypatch):
    monkeypatch.setattr("jobspiders.store.history.KEEP_VERDICTS", 1)
    site = {CAREERS: EMBED, **adverts()}
    with StandIn(pages(site), GreenhouseBoard("quay", openings(2))) as web:
        night(web)
        site[CAREERS] = listing(ROLES[:2])
        assert night(web) == ("complete", {"new": 2})
        change_store(web, A_WEEK_PASSES)
        assert night(web) == ("complete", {"closed": 2})


def test_a_job_whose_title_is_in_its_address_is_not_doubled_by_a_new_title():
    titles = {"4101": "Glazer", "4102": "Kiln Technician"}

    def site(asked):
        if asked.url == CAREERS:
            return Answer(rows({f"{SITE}/jobs/{key}-{name.split()[0]}": name for key, name in titles.items()}))
        return Answer(advert(titles[asked.path[6:10]])) if asked.path.startswith("/jobs/") else None

    with StandIn(site) as web:
        night(web)
        titles["4101"] = "Senior Glazer"
        assert night(web) == ("complete", {"new": 1, "closed": 1})


def test_a_job_that_moves_from_one_list_to_another_stays_open():
    east, west = f"{CAREERS}?team=east", f"{CAREERS}?team=west"
    site = {east: listing(ROLES[:3], "<p>3 jobs</p>"), west: listing(ROLES[3:], "<p>3 jobs</p>"), **adverts()}
    with StandIn(pages(site)) as web:
        night(web, f"{east},{west}")
        site |= {
            east: listing(ROLES[:2], "<p>2 jobs</p>"),
            west: Answer(listing(ROLES[2:], "<p>4 jobs</p>"), delay=0.5),
        }
        night(web, f"{east},{west}")
        change_store(web, A_WEEK_PASSES)
        assert night(web, f"{east},{west}") == ("complete complete", {})


def test_a_profiles_list_closes_a_job_whose_page_lingers(tmp_path):
    (profile := tmp_path / "skerrow.toml").write_text('site = "skerrow.example"\n[list]\nrows = "main li"\n')
    site = {CAREERS: listing(ROLES[:3]), **adverts()}
    with StandIn(pages(site)) as web:
        night(web, spider="generic", PROFILES=profile)
        site[CAREERS] = listing(ROLES[:2])
        assert night(web, spider="generic", PROFILES=profile) == ("complete", {})
        change_store(web, A_WEEK_PASSES)
        assert night(web, spider="generic", PROFILES=profile) == ("complete", {"closed": 1})


def test_a_link_that_holds_no_advert_makes_the_site_partial_on_every_night():
    site = {CAREERS: listing(ROLES[:3]), **adverts(), address(ROLES[2]): page("<p>Ask at the gate.</p>")}
    with StandIn(pages(site)) as web:
        assert [night(web) for _ in range(2)] == [("partial", {"new": 2}), ("partial", {})]


def test_the_ages_on_a_list_cost_no_request():
    def aged(*ages):
        return rows({address(role): f"{role} Bristol Posted {age}" for role, age in zip(ROLES, ages, strict=False)})

    site = {CAREERS: aged("today", "yesterday", "6 days ago"), **adverts()}
    with StandIn(pages(site)) as web:
        night(web)
        site[CAREERS] = aged("yesterday", "2 days ago", "a week ago")
        web.log.clear()
        assert night(web) == ("complete", {})
    assert {asked.path for asked in web.log} == {"/robots.txt", "/careers"}


@pytest.mark.parametrize("tags", [("ul", "li"), ("div", "div")])
def test_a_change_beside_a_link_is_read_and_costs_one_request(tags):
    def cards(*titles):
        card = f'<{tags[1]}><h3>{{}}</h3><a href="/jobs/410{{}}">View job</a></{tags[1]}>'
        site = {f"{SITE}/jobs/410{number}": advert(title) for number, title in enumerate(titles)}
        shown = "".join(card.format(title, number) for number, title in enumerate(titles))
        return pages(site | {CAREERS: page(f"<main><h1>Open jobs</h1><{tags[0]}>{shown}</{tags[0]}></main>")})

    with StandIn(cards(*ROLES[:3])) as web:
        night(web)
        web.sites[0] = cards("Head Glazer", *ROLES[1:3])
        web.log.clear()
        assert night(web) == ("complete", {"updated": 1})
    assert {asked.path for asked in web.log} == {"/robots.txt", "/careers", "/jobs/4100"}


def test_a_page_that_breaks_off_is_no_change():
    url = f"{SITE}/jobs/4107-glazer"
    site = {url: advert("Glazer")}
    with StandIn(pages(site)) as web:
        night(web, url)
        site[url] = site[url][: site[url].rindex("</li>") - 5]
        assert night(web, url) == ("failed", {})
