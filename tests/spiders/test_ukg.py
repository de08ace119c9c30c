import json

import pytest

from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn, pages

BOARD = "5e1c7a90-3b2d-4f68-a1c4-7d9e0b2f6a35"
ROBOTS = """User-agent: *
Disallow: /
Allow: */JobBoard/
Disallow: */JobBoardView
Disallow: */JobBoard/*/AnonymousSessionCheck
"""
NOT_FOUND = '<h3 data-i18n="Opportunity.OpportunityError.NotFoundErrorMessage"></h3>'


def board_url(company):
    return f"https://recruiting.ultipro.com/{company}/JobBoard/{BOARD}"


def job_id(number):
    return f"a41f0c77-52de-4b19-8e63-{number:012}"


def posting_url(company, number=1):
    return f"{board_url(company)}/OpportunityDetail?opportunityId={job_id(number)}"


def ukg(asked):
    """Shows a posting only to its own company's session. All companies use one cookie name, for the whole host."""
    company = asked.path.split("/")[1]
    if asked.path.endswith("/AnonymousSessionCheck"):
        return Answer(headers={"Set-Cookie": f"session={company}; Path=/"})
    if asked.path.endswith("/LoadSearchResults"):
        rows = [{"Id": job_id(number), "Title": "Miller"} for number in range(3)]
        return Answer.json({"opportunities": rows, "totalCount": len(rows)})
    if not asked.path.endswith("/OpportunityDetail"):
        return None
    if asked.headers.get("Cookie") != f"session={company}":
        return Answer(NOT_FOUND)
    job = {"Id": asked.query["opportunityId"], "Title": "Miller", "Description": f"<p>Grind for {company}.</p>"}
    return Answer(f"<script>var job = new US.Opportunity.CandidateOpportunityDetail({json.dumps(job)});</script>")


def robots(asked):
    return Answer(ROBOTS, headers={"Content-Type": "text/plain"}) if asked.path == "/robots.txt" else None


def endpoints(web):
    return [asked.path.rpartition("/")[2] for asked in web.log]


def test_a_pasted_posting_is_read_once_the_session_check_has_set_its_cookie():
    with StandIn(robots, ukg) as web:
        record = warm_parse(web, posting_url("WEX")).record
    assert record["description_text"] == "Grind for WEX."
    assert endpoints(web) == ["OpportunityDetail", "AnonymousSessionCheck", "OpportunityDetail"]


def test_two_boards_in_one_crawl_do_not_share_a_cookie_jar():
    with StandIn(ukg) as web:
        ran = warm_crawl(
            web, "ukg", f"board={board_url('WEX')},{board_url('TARN')}", "CONCURRENT_REQUESTS_PER_DOMAIN=1"
        )
    assert [each["outcome"] for each in ran.verdicts] == ["complete"] * 2, ran.stderr
    texts = sorted(each["description_text"] for each in ran.records)
    assert texts == ["Grind for TARN."] * 3 + ["Grind for WEX."] * 3
    sent = {(asked.path.split("/")[1], asked.headers["Cookie"]) for asked in web.log if "Cookie" in asked.headers}
    assert sent == {("WEX", "session=WEX"), ("TARN", "session=TARN")}
    assert (endpoints(web).count("AnonymousSessionCheck"), endpoints(web).count("OpportunityDetail")) == (2, 6)


@pytest.mark.parametrize(("featured", "outcome"), [(0, "blocked"), (2, "partial")])
def test_a_list_that_robots_txt_closes_gives_way_to_the_featured_postings_and_names_the_setting(featured, outcome):
    def without_sessions(asked):
        asked.headers["Cookie"] = "session=WEX"
        return ukg(asked)

    rows = json.dumps([{"Id": job_id(number), "Title": "Miller"} for number in range(featured)])
    board = pages({board_url("WEX"): f"<script>show({{initialFeaturedOpportunities: {rows}}})</script>"})
    with StandIn(robots, board, without_sessions) as web:
        ran = warm_crawl(web, "ukg", f"board={board_url('WEX')}")
    assert ran.verdict["outcome"] == outcome
    assert [each["description_text"] for each in ran.records] == ["Grind for WEX."] * featured
    assert all(each in ran.verdict["cause"] for each in ("robots.txt disallows", "LoadSearchResults", "ROBOTSTXT_OBEY"))
    assert endpoints(web) == ["robots.txt", BOARD, *["OpportunityDetail"] * featured]


def test_the_user_may_choose_to_read_that_list():
    with StandIn(robots, ukg) as web:
        ran = warm_crawl(web, "ukg", f"board={board_url('WEX')}", "ROBOTSTXT_OBEY=False")
    assert (ran.code, ran.verdict["outcome"], len(ran.records)) == (0, "complete", 3)


def test_a_posting_is_not_closed_when_robots_txt_forbids_its_session_check():
    with StandIn(robots, ukg) as web:
        ran = warm_crawl(web, "boards", f"urls={posting_url('WEX')}")
    assert ran.verdict["outcome"] == "blocked"
    assert "AnonymousSessionCheck" not in endpoints(web)


@pytest.mark.parametrize(
    ("endpoint", "answer"),
    [("AnonymousSessionCheck", Answer(status=503)), ("OpportunityDetail", Answer("<h1>Back soon</h1>"))],
)
def test_an_outage_is_a_failure_and_not_a_closed_posting(endpoint, answer):
    with StandIn(lambda asked: answer if asked.path.endswith(endpoint) else None, ukg) as web:
        ran = warm_parse(web, posting_url("WEX"))
    assert (ran.code, ran.records) == (1, []), ran.stderr


def test_a_posting_that_says_it_is_closed_is_refused_though_it_keeps_its_text():
    job = json.dumps({"Id": job_id(1), "Title": "Miller", "Description": "Grind.", "OpportunityIsClosed": True})
    with StandIn(lambda asked: Answer(f"<script>new US.Opportunity.CandidateOpportunityDetail({job})</script>")) as web:
        ran = warm_parse(web, posting_url("WEX"))
    assert ran.code == 3 and "closed" in ran.last_line
