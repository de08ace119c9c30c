import json

import pytest

from tests.support import job_page, warm_crawl
from tools.standin import Answer, StandIn

BOARD = "board=https://brindle.csod.com/ux/ats/careersite/4/home?c=brindle"
CLOUD, TENANT = "us.api.csod.com", "brindle.csod.com"


class Cornerstone:
    """Five postings, two a page. Each token serves `uses` pages of the list, and then expires."""

    def __init__(self, uses, cloud=f"https://{CLOUD}/"):
        self.uses, self.cloud, self.tokens = uses, cloud, {}

    def __call__(self, asked):
        if "/requisition/" in asked.path:
            return Answer(job_page())
        if asked.path.endswith("/home"):
            token = f"secret{len(self.tokens)}"
            self.tokens[f"Bearer {token}"] = self.uses
            context = json.dumps({"token": token, "cultureID": 1, "endpoints": {"cloud": self.cloud}})
            return Answer(f"<script>csod.context={context};</script>", headers={"Set-Cookie": "session=1; Path=/"})
        if asked.method != "POST":
            return None
        token = asked.headers.get("Authorization")
        if not self.tokens.get(token) or (asked.host == TENANT and asked.headers.get("Cookie") != "session=1"):
            return Answer("Unauthorized", 401)
        self.tokens[token] -= 1
        numbers = range(1, 6)[(asked.json()["pageNumber"] - 1) * 2 :][:2]
        rows = [{"requisitionId": number, "displayJobTitle": "Lamp Keeper"} for number in numbers]
        return Answer.json({"data": {"totalCount": 5, "requisitions": rows}})


@pytest.mark.parametrize(("uses", "pages_asked"), [(2, [1, 2, 3, 3]), (1, [1, 2, 2, 3, 3])])
def test_an_expired_token_is_renewed_and_the_list_goes_on_where_it_stopped(uses, pages_asked):
    with StandIn(Cornerstone(uses)) as web:
        ran = warm_crawl(web, "cornerstone", BOARD, "LOG_LEVEL=DEBUG")
    assert (ran.verdict["outcome"], len(ran.records)) == ("complete", 5), ran.stderr
    assert [asked.json()["pageNumber"] for asked in web.log if asked.method == "POST"] == pages_asked
    assert "secret" not in ran.stderr


def test_a_fresh_token_that_is_refused_is_not_renewed_again():
    with StandIn(Cornerstone(uses=0)) as web:
        ran = warm_crawl(web, "cornerstone", BOARD)
    assert ran.verdict["outcome"] == "blocked"
    assert sum(asked.method == "POST" for asked in web.log) == 2


@pytest.mark.parametrize("cloud", ["https://us.api.csod.com.elsewhere.example/", "https://csod.com@elsewhere.example/"])
def test_the_token_goes_to_no_host_but_the_vendors(cloud):
    with StandIn(Cornerstone(uses=9, cloud=cloud)) as web:
        ran = warm_crawl(web, "cornerstone", BOARD)
    assert (ran.verdict["outcome"], len(ran.records)) == ("complete", 5), ran.stderr
    assert {asked.host for asked in web.log} == {TENANT}
