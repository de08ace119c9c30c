import pytest

from jobspiders.spiders.rippling import RipplingSpider
from jobspiders.spiders.workday import WorkdaySpider
from jobspiders.urls import Url
from tests.spiders.addresses import ROUTER

ABOUT = Url.of("https://acme.example/about")
BOARD = "ats.rippling.com/embed/acme/jobs"


@pytest.mark.parametrize(
    "html",
    [
        f'<iframe src="https://video.example/1"></iframe><iframe title="Jobs" src="https://{BOARD}?a=1&amp;b=2">',
        f"<IFRAME data-src = '//{BOARD}'>",
        f'<iframe src="https://[">  <iframe src="https://{BOARD}">',
    ],
)
def test_a_framed_board_is_a_guess(html):
    handover = RipplingSpider.embedded(ABOUT, html)
    assert (handover.target.key, handover.guessed) == ("rippling:acme", True)


@pytest.mark.parametrize("html", [f'<a href="https://{BOARD}">Jobs</a>', f'<iframe></iframe><img src="//{BOARD}">'])
def test_a_mere_link_is_not_a_frame(html):
    assert RipplingSpider.embedded(ABOUT, html) is None


def test_another_frame_does_not_hide_a_workday_board():
    frames = ("https://tags.example.com/ns.html", "https://acme.wd5.myworkdayjobs.com/External")
    html = "".join(f'<iframe src="{each}"></iframe>' for each in frames)
    assert WorkdaySpider.embedded(Url.of("https://acme.example/jobs"), html).target.key == "workday:acme/external"


@pytest.mark.parametrize("platform", [name for name, spider in ROUTER.platforms.items() if spider.examples])
def test_no_platform_claims_a_page_that_only_links_to_it(platform):
    for link in ROUTER.platforms[platform].examples:
        assert ROUTER.behind(ABOUT, f'<a class="jobs" href="{link}">Jobs</a>') is None, link
