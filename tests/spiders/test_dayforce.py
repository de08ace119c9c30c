import json

import pytest

from tests.support import warm_crawl
from tools.standin import Answer, StandIn


class Dayforce:
    """Lists only for a token that comes back with the cookie that it was issued with."""

    def __init__(self, size, sender="Marlowe Paper"):
        self.size, self.sender, self.issued = size, sender, 0

    def __call__(self, asked):
        if asked.path.endswith("/CANDIDATEPORTAL"):
            info = {"queryKey": ["site-info"], "state": {"data": {"candidateCorrespondenceClientName": self.sender}}}
            data = json.dumps({"props": {"pageProps": {"dehydratedState": {"queries": [info]}}}})
            return Answer(f'<script id="__NEXT_DATA__" type="application/json">{data}</script>')
        if asked.path == "/api/auth/csrf":
            self.issued += 1
            return Answer.json({"csrfToken": f"t{self.issued}"}, **{"Set-Cookie": f"csrf=t{self.issued}; Path=/"})
        if asked.path.endswith("/search"):
            if asked.headers.get("Cookie") != f"csrf={asked.headers.get('X-CSRF-TOKEN')}":
                return Answer("Forbidden", 403)
            start = asked.json()["paginationStart"]
            rows = [job(number) for number in range(start + 1, min(start + 25, self.size) + 1)]
            return Answer.json({"jobPostings": rows, "maxCount": self.size})
        if "/jobposting/" in asked.path:
            number = int(asked.path.rpartition("/")[2])
            return Answer.json(job(number) | {"jobPostingContent": {"jobDescription": "<p>Run the winder.</p>"}})
        return None


def job(number):
    return {"jobBoardId": 1, "jobPostingId": number, "jobTitle": f"Operator {number}"}


def test_one_token_and_its_cookie_serve_every_page_of_each_board():
    site = Dayforce(size=27)
    with StandIn(site) as web:
        ran = warm_crawl(web, "dayforce", "board=marlowe,tarn")
    assert [(each["outcome"], each["found"]) for each in ran.verdicts] == [("complete", 27)] * 2, ran.stderr
    assert site.issued == 2


def test_a_token_without_its_cookie_is_blocked_rather_than_empty():
    with StandIn(Dayforce(size=3)) as web:
        ran = warm_crawl(web, "dayforce", "board=marlowe", "COOKIES_ENABLED=0")
    assert (ran.verdict["outcome"], ran.records) == ("blocked", [])


@pytest.mark.parametrize(
    ("sender", "company"),
    [("Human Resources", None), ("Tarn Foods Talent Acquisition", "Tarn Foods"), ("Tarn Recruitment",) * 2],
)
def test_a_department_is_not_passed_off_as_the_employer(sender, company):
    with StandIn(Dayforce(1, sender)) as web:
        assert warm_crawl(web, "dayforce", "board=marlowe").record["company"] == company
