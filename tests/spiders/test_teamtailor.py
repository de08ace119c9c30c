import pytest

from tests.support import warm_crawl
from tools.standin import Answer, StandIn

SITE = "https://quillon.teamtailor.com"


@pytest.mark.parametrize(("second", "ending"), [(2, ("complete", 2)), (1, ("partial", 1))])
def test_a_page_that_repeats_the_one_before_is_not_the_end_of_the_list(second, ending):
    def site(asked):
        job = second if "page" in asked.query else 1
        item = {"url": f"{SITE}/jobs/{job}-welder", "title": "Welder", "content_html": "<p>Weld frames.</p>"}
        onward = {"next_url": f"{SITE}/jobs.json?page=2"} if job == 1 else {}
        return Answer.json({"items": [item], **onward}) if asked.path == "/jobs.json" else None

    with StandIn(site) as web:
        ran = warm_crawl(web, "teamtailor", "board=quillon")
    assert (ran.verdict["outcome"], len(ran.records)) == ending
