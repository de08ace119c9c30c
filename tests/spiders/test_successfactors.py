import pytest

from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

SITE = "https://jobs.brennholt.example"
PORTAL = "https://career5.successfactors.eu/career?company=Brennholt"
LOCALES = {"de_DE": range(1, 13), "en_US": range(12, 15)}
SWITCHER = "".join(f'<a href="/search/?q=&amp;locale={locale}">{locale}</a>' for locale in LOCALES)
ROBOTS = {f"{SITE}/robots.txt": "User-agent: *\nDisallow: /services/\n"}
APPLY = '<a class="dialogApplyBtn" href="/talentcommunity/apply/1/">Apply</a>'


def page(body):
    return Answer(f'<html><head><script src="/platform/js/j2w/j2w.js"></script></head><body>{body}</body></html>')


def postings(asked):
    advert = f'{APPLY}<h1 itemprop="title">Glazer</h1><div itemprop="description">Glaze tiles.</div>'
    return page(advert) if "/job/" in asked.path else None


def scripted(served=LOCALES):
    def site(asked):
        if asked.path == "/search/":
            return page(SWITCHER)
        if asked.path != "/services/recruiting/v1/jobs":
            return None
        locale, start = asked.json()["locale"], asked.json()["pageNumber"] * 10
        job = {"unifiedStandardTitle": "Glazer", "unifiedUrlTitle": "Glazer-%28m%29", "unifiedStandardStart": "3/11/26"}
        rows = [{"response": {**job, "id": str(n)}} for n in served[locale][start : start + 10]]
        return Answer.json({"totalJobs": len(LOCALES[locale]), "jobSearchResult": rows})

    return site


def table(numbers, caption=""):
    rows = "".join(f'<tr class="data-row"><td><a href="/job/Glazer/{n}/">Glazer</a></td></tr>' for n in numbers)
    return f'<span class="paginationLabel">{caption}</span><table id="searchresults">{rows}</table>'


def test_a_scripted_list_is_read_in_every_locale():
    with StandIn(scripted(), postings) as web:
        ran = warm_crawl(web, "successfactors", f"board={SITE}/search/")
    assert (ran.verdict["outcome"], len(ran.records)) == ("complete", 14), ran.stderr
    dates = {each["url"]: each["posted_at"] for each in ran.records}
    assert dates[f"{SITE}/job/Glazer-%28m%29/1-de_DE"] == "2026-11-03"
    assert dates[f"{SITE}/job/Glazer-%28m%29/14-en_US"] == "2026-03-11"


def test_one_locale_cut_short_is_not_hidden_by_the_postings_of_another():
    with StandIn(scripted(LOCALES | {"en_US": range(12, 14)}), postings) as web:
        ran = warm_crawl(web, "successfactors", f"board={SITE}/search/")
    assert ran.verdict["outcome"] == "partial" and "2 of the 3" in ran.verdict["cause"]


@pytest.mark.parametrize(
    ("sitemap", "outcome", "found"),
    [
        (f"<urlset><url><loc>{SITE}/job/Glazer/5/</loc></url><url><loc>{SITE}/</loc></url></urlset>", "partial", 1),
        (f"<rss><channel><item><link>{SITE}/job/Glazer/5/</link></item></channel></rss>", "partial", 1),
        (None, "blocked", 0),
    ],
)
def test_the_sitemap_stands_in_for_a_service_that_robots_txt_closes(sitemap, outcome, found):
    with StandIn(pages(ROBOTS | {f"{SITE}/sitemap.xml": sitemap}), scripted(), postings) as web:
        ran = warm_crawl(web, "successfactors", f"board={SITE}/search/")
    assert (ran.verdict["outcome"], len(ran.records)) == (outcome, found), ran.stderr
    assert "ROBOTSTXT_OBEY" in ran.verdict["cause"]
    assert not any(asked.path.startswith("/services/") for asked in web.log)


@pytest.mark.parametrize(
    ("caption", "last", "outcome", "total"),
    [
        ("Ergebnisse 1 – 2 von 3", page(table([3])), "complete", 3),
        ("3 件中 1 – 2 件", page(table([3])), "complete", 3),
        ("Results 1 – 2 of 3", page(table([1, 2])), "partial", 3),
        ("", page(table([])), "complete", None),
        ("", Answer("<h1>Back soon</h1>"), "partial", None),
    ],
)
def test_a_table_is_checked_against_its_total_or_read_to_its_end(caption, last, outcome, total):
    def search(asked):
        if asked.path == "/search/":
            return last if asked.query.get("startrow") == "2" else page(table([1, 2], caption))
        return None

    with StandIn(search, postings) as web:
        verdict = warm_crawl(web, "successfactors", f"board={SITE}/search/").verdict
    assert (verdict["outcome"], verdict["stated_total"]) == (outcome, total)


def test_a_category_is_a_board_of_its_own_whose_postings_keep_the_ids_of_the_site():
    category = f"{SITE}/go/Kilns/880/"
    bodies = {category: page(table([1], "1 – 1 of 2")), f"{category}1/": page(table([2], "2 – 2 of 2"))}
    with StandIn(pages(bodies), postings) as web:
        ran = warm_crawl(web, "successfactors", f"board={category}")
    assert (ran.verdict["board"], ran.verdict["outcome"]) == (
        "successfactors:jobs.brennholt.example:go/880",
        "complete",
    )
    assert sorted(each["id"] for each in ran.records) == [f"successfactors:jobs.brennholt.example:{n}" for n in (1, 2)]


def test_a_closed_posting_in_a_list_of_urls_does_not_set_off_a_harvest_of_its_site():
    closed = {f"{SITE}/job/Glazer/9/": Answer.redirect("/errorpage/"), f"{SITE}/errorpage/": page("Sorry")}
    with StandIn(pages(closed), scripted(), postings) as web:
        ran = warm_crawl(web, "boards", f"urls={SITE}/job/Glazer/9/")
    assert (ran.verdict["outcome"], ran.records) == ("gone", [])


def test_a_filled_position_that_keeps_its_page_is_closed():
    notice = '<h1 itemprop="title">Glazer</h1><div class="job"><p>Sorry, this position has been filled.</p></div>'
    with StandIn(lambda asked: page(notice)) as web:
        ran = warm_parse(web, f"{SITE}/job/Glazer/9/")
    assert ran.code == 3 and "closed" in ran.last_line


@pytest.mark.parametrize(
    ("search", "tiles"), [('<span id="tile-search-results-label">14 Jobs</span>', None), ("", Answer(status=503))]
)
def test_a_site_whose_tiles_fail_is_not_emptied_by_a_service_that_it_does_not_use(search, tiles):
    def site(asked):
        answers = {"/search/": page(search), "/tile-search-results/": tiles}
        return Answer.json({"totalJobs": 0}) if asked.method == "POST" else answers.get(asked.path)

    with StandIn(site) as web:
        assert warm_crawl(web, "successfactors", f"board={SITE}/search/").verdict["outcome"] == "failed"


def feed(*dates, end="</Job-Listing>"):
    jobs = "".join(
        f"<Job><JobTitle>Glazer</JobTitle><Job-Description><![CDATA[<p>Set tiles.</p>]]></Job-Description>"
        f"<ReqId>{number}</ReqId><>577</><Posted-Date>{date}</Posted-Date>"
        "<filter1><label>Country of Search</label><value>Austria</value></filter1></Job>"
        for number, date in enumerate(dates, 1)
    )
    return lambda asked: Answer(f"<Job-Listing>{jobs}{end}") if "resultType" in asked.query else None


@pytest.mark.parametrize(("other", "posted"), [("11/24/2026", "2026-03-04"), ("24/11/2026", "2026-04-03")])
def test_a_portals_feed_may_have_nameless_elements_and_is_month_first_unless_it_shows_otherwise(other, posted):
    with StandIn(feed("03/04/2026", other)) as web:
        ran = warm_crawl(web, "successfactors", f"board={PORTAL}")
    first = min(ran.records, key=lambda each: each["id"])
    assert (ran.verdict["outcome"], first["posted_at"], first["locations"][0]["country"]) == ("complete", posted, "AT")


def test_a_portals_feed_that_is_cut_short_is_not_a_short_board():
    with StandIn(feed("03/04/2026", end="<Job><JobTi")) as web:
        assert warm_crawl(web, "successfactors", f"board={PORTAL}").verdict["outcome"] == "failed"


def test_a_portal_that_robots_txt_closes_is_blocked():
    robots = {"https://career5.successfactors.eu/robots.txt": "User-agent: *\nDisallow: /\nAllow: /login\n"}
    with StandIn(pages(robots), feed("03/04/2026")) as web:
        verdict = warm_crawl(web, "successfactors", f"board={PORTAL}").verdict
    assert verdict["outcome"] == "blocked" and "ROBOTSTXT_OBEY" in verdict["cause"]
