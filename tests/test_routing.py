import pytest
from scrapy.settings import Settings

from jobspiders.harvest.routing import platforms
from jobspiders.urls import Url
from tools.cases import all_cases

PLATFORMS = platforms(Settings({"SPIDER_MODULES": ["jobspiders.spiders"]}))
EXAMPLES = [(name, url, names) for name, spider in PLATFORMS.items() for url, names in spider.examples.items()]


def targets(url):
    return list(filter(None, (spider.route(Url.of(url)) for spider in PLATFORMS.values())))


@pytest.mark.parametrize(("platform", "url", "names"), EXAMPLES)
def test_each_example_has_exactly_one_owner(platform, url, names):
    assert [target.key for target in targets(url)] == [f"{platform}:{names}"]


@pytest.mark.parametrize(("platform", "url", "names"), EXAMPLES)
def test_a_url_routes_the_same_however_it_is_pasted(platform, url, names):
    address, mark, fragment = url.partition("#")
    tracked = f"{address}{'&' if '?' in address else '?'}utm_source=feed&gclid=1{mark}{fragment}"
    for pasted in (f"  {url}\n", url.removeprefix("https://"), tracked, targets(url)[0].url):
        assert [target.key for target in targets(pasted)] == [f"{platform}:{names}"], pasted


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/",
        "https://example.com/jobs/123",
        "https://example.com/careers?next=https://jobs.lever.co/acme",
        "https://jobs.lever.co.example.com/acme",
        "https://notgreenhouse.io/acme/jobs/1",
        "https://www.greenhouse.io/careers",
        "https://job-boards.greenhouse.io/embed/job_board",
        "https://acme.wd5.myworkdayjobs.com.example.com/External",
    ],
)
def test_a_near_miss_has_no_owner(url):
    assert targets(url) == []


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_platform_has_fixtures_for_a_board_a_posting_and_a_closed_posting(platform):
    specs = [case.spec for case in all_cases() if case.folder.parent.name == platform]
    kinds = {("parse" if "parse" in spec else "crawl", spec.get("exit", 0)) for spec in specs}
    assert kinds >= {("crawl", 0), ("parse", 0), ("parse", 3)}
