import pytest

from tests.support import crawl, warm_parse
from tools.cases import all_cases
from tools.standin import Answer, StandIn

CASES = {case.name: case for case in all_cases()}
JOB = "https://www.governmentjobs.com/careers/marrowby/jobs/5104412"


def feed_down(asked):
    return Answer("<h1>Back soon</h1>") if "JobsFeed" in asked.path else None


def test_the_list_stands_in_for_the_feed_and_changes_nothing():
    rows = "".join(
        f'<li class="list-item" data-job-id="{job}"><a class="item-details-link">Inspector</a></li>'
        for job in (5104412, 5104470)
    )
    listed = Answer(f'<span id="job-postings-number">2</span><ul>{rows}</ul>')
    with StandIn(CASES["neogov/board"]) as web:
        crawl(web, "neogov", "board=marrowby")
        web.sites = [feed_down, lambda asked: listed if asked.path == "/careers/home/index" else None]
        ran = crawl(web, "neogov", "board=marrowby")
    assert (ran.verdict["outcome"], [each["status"] for each in ran.records]) == ("complete", ["unchanged"] * 2)


@pytest.mark.parametrize("feed", [CASES["neogov/board"], feed_down], ids=["listed", "feed down"])
def test_a_deadline_that_has_passed_closes_nothing_by_itself(feed):
    page = Answer((CASES["neogov/closed"].folder / "job.html").read_bytes())
    with StandIn(feed, lambda asked: page if asked.url == JOB else None) as web:
        assert warm_parse(web, JOB).record["title"] == "Bridge Inspector"
