import json

import pytest

from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn

SITE = "https://careers.vantorre.example"
HOME = f"{SITE}/global/en"
JOBS = [{"jobId": f"R{n}", "title": "Welder", "description": "<p>Weld frames.</p>"} for n in range(5)]


def page(settings="", **data):
    notice = '<p class="hide">The job you are trying to apply for has been filled.</p>'
    return Answer(f"<script>var phApp = phApp || {{}}; {settings} phApp.ddo = {json.dumps(data)};</script>{notice}")


def result(start, size, reach=5):
    return {"totalHits": len(JOBS), "data": {"jobs": JOBS[:reach][start:][:size]}}


def pages(reach=5):
    def site(asked):
        if asked.path.endswith("/search-results"):
            return page(eagerLoadRefineSearch=result(int(asked.query.get("from", 0)), 2, reach))
        job = next((each for each in JOBS if asked.path.endswith(f"/job/{each['jobId']}")), None)
        return page(jobDetail={"data": {"job": job}}) if job else None

    return site


def widgets(failing_from=None):
    def site(asked):
        if asked.path != "/widgets":
            return None
        start = asked.json()["from"]
        return Answer(status=503) if start == failing_from else Answer.json({"refineSearch": result(start, 3)})

    return site


@pytest.mark.parametrize(
    ("sites", "ending"),
    [
        ((widgets(), pages(reach=2)), ("complete", 5)),
        ((widgets(failing_from=0), pages()), ("complete", 5)),
        ((widgets(failing_from=3), pages()), ("partial", 3)),
        ((pages(reach=4),), ("partial", 4)),
    ],
)
def test_the_list_is_checked_against_its_total_from_either_source(sites, ending):
    with StandIn(*sites) as web:
        ran = warm_crawl(web, "boards", f"urls={HOME}/search-results")
    assert (ran.verdict["outcome"], len(ran.records)) == ending


def test_a_home_page_leads_to_its_board_even_if_the_search_page_has_another_name():
    home = page(f'phApp.baseUrl = "{HOME}/"; phApp.locale = "en_global"; phApp.country = "global";')

    def site(asked):
        return home if asked.path == "/" else None if "search-results" in asked.path else pages()(asked)

    with StandIn(widgets(), site) as web:
        ran = warm_crawl(web, "phenom", f"board={SITE}")
    assert sorted(each["id"] for each in ran.records) == [
        f"phenom:careers.vantorre.example/global/en:{job['jobId']}" for job in JOBS
    ]


def test_a_page_whose_data_failed_does_not_close_its_posting():
    with StandIn(lambda asked: page(jobDetail={"status": 500})) as web:
        assert warm_parse(web, f"{HOME}/job/R1").code == 1
