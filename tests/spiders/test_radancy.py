import pytest

from jobspiders.spiders.radancy import RadancySpider
from jobspiders.urls import Url
from tests.support import crawl, job_page, warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

SITE = "https://emplois.halverton.example"
JOBS = [f"/fr/emploi/lille/meunier/318/9041200770{n}" for n in range(5)]
ROBOTS = {f"{SITE}/robots.txt": "User-agent: *\nDisallow: /fr/search-jobs/\n"}
SIGN = '<meta name="site-tenant-id" content="318">'


def results(paths, row="<h2>Meunier</h2>", total=5):
    items = "".join(f'<li><a href="{path}" data-job-id="{path[-11:]}">{row}</a></li>' for path in paths)
    return f'<section data-total-job-results="{total}"><ul id="search-results-list">{items}</ul></section>'


def site(asked):
    if asked.path == "/fr/search-jobs":
        return Answer(results(JOBS[(int(asked.query.get("p", 1)) - 1) * 2 :][:2]))
    if asked.path == "/fr/search-jobs/results":
        return Answer.json({"results": results(JOBS[(int(asked.query["CurrentPage"]) - 1) * 3 :][:3])})
    return Answer(SIGN + job_page(title="Meunier")) if asked.path in JOBS else None


def sitemap(paths):
    entries = "".join(f"<url><loc>{SITE}{path}</loc></url>" for path in [*paths, "/fr/lieu/lille/318/3017382/2"])
    return pages({f"{SITE}/fr/sitemap.xml": f"<urlset>{entries}</urlset>"})


@pytest.mark.parametrize(("named", "pages_read"), [(JOBS, 0), (JOBS[:3], 2)])
def test_a_board_is_whole_and_unchanged_when_robots_txt_closes_its_service(named, pages_read):
    with StandIn(site) as web:
        assert len(crawl(web, "radancy", f"board={SITE}/fr/search-jobs").records) == 5
        web.sites, web.log = [pages(ROBOTS), sitemap(named), site], []
        ran = crawl(web, "radancy", f"board={SITE}/fr/search-jobs")
    assert (ran.verdict["outcome"], [each["status"] for each in ran.records]) == ("complete", ["unchanged"] * 5)
    assert sum("p" in asked.query for asked in web.log) == pages_read
    assert not any(asked.path.endswith("/results") for asked in web.log)


def test_a_row_stands_in_for_its_page_without_its_captions():
    row = (
        '<span class="list--jobtitle">Meunier</span><span class="job-type"><b>Contrat</b> | Part-Time</span>'
        '<span class="job-location"><span class="sr-only">Lieu</span>Lille, France / Gent, Belgium</span>'
    )
    answer = Answer.json({"results": results(JOBS[:1], row, total=1)})
    with StandIn(lambda asked: answer if asked.path.endswith("/results") else None) as web:
        [record] = warm_crawl(web, "boards", f"urls={SITE}/fr/search-jobs").records
    assert (record["title"], record["employment_type"]) == ("Meunier", "part_time")
    assert [each["country"] for each in record["locations"]] == ["FR", "BE"]


def test_a_redirect_to_any_other_page_than_the_list_does_not_close_a_posting():
    def list_without_the_first(asked):
        return Answer.json({"results": results(JOBS[1:], total=4)}) if asked.path.endswith("/results") else None

    down = {SITE + JOBS[0]: Answer.redirect("/fr/panne"), f"{SITE}/fr/panne": SIGN + "<p>Un instant.</p>"}
    with StandIn(site) as web:
        warm_crawl(web, "radancy", f"board={SITE}/fr/search-jobs")
        web.sites[:0] = [pages(down), list_without_the_first]
        assert warm_crawl(web, "radancy", f"board={SITE}/fr/search-jobs").verdict["closed"] == 0


@pytest.mark.parametrize(
    ("title", "company"),
    [
        ("Meunier at Halverton", "Halverton SAS"),
        ("Meunier at Tarn Mills Careers", "Tarn Mills"),
        ("Meunier at our new mill on the banks of the Lys", "Halverton SAS"),
    ],
)
def test_the_pages_title_names_the_employer_only_where_the_markup_names_something_else(title, company):
    page = job_page(title="Meunier", hiringOrganization="Halverton SAS")
    with StandIn(lambda asked: Answer(page.replace("<head>", f"<head><title>{title}</title>{SIGN}"))) as web:
        assert warm_parse(web, SITE + JOBS[0]).record["company"] == company


@pytest.mark.parametrize(
    ("path", "html"),
    [("/search-jobs", "<h1>Our jobs</h1>"), ("/about", '<img src="//tbcdn.talentbrew.com/logo.png">'), (JOBS[0], "")],
)
def test_a_page_that_only_looks_like_one_of_its_own_is_not_claimed(path, html):
    assert RadancySpider.embedded(Url.of(SITE + path), html) is None
