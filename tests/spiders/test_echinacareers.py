import pytest

from tests.support import crawl
from tools.cases import all_cases
from tools.standin import Answer, StandIn

BOARD = next(case for case in all_cases() if case.name == "echinacareers/board")


@pytest.mark.parametrize(("profile", "status"), [(None, "unchanged"), (Answer(status=500), "closed")])
def test_the_jobs_of_an_employer_that_leaves_the_site_map_close_only_with_its_profile(profile, status):
    def later(asked):
        if asked.path == "/Home/SiteMap":
            return Answer('<a href="/Home/CompanyProfile?empID=78">Tarnwick Academy</a>')
        return profile if asked.query.get("empID") == "77" else None

    arguments = "echinacareers", f"board={BOARD.spec['crawl']}", "DOWNLOAD_DELAY=0"
    with StandIn(BOARD) as web:
        crawl(web, *arguments)
        web.sites.insert(0, later)
        ran = crawl(web, *arguments)
    assert [record["status"] for record in ran.records] == [status] * 2
