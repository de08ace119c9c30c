"""What the shared parts make of redirects, statuses and second sources."""

import json

import pytest

from jobspiders.harvest.plan import Order
from jobspiders.urls import Url
from tests.spiders.addresses import ROUTER
from tests.spiders.replay import order_of, replay
from tests.support import warm_parse
from tools.cases import all_cases
from tools.standin import Answer, StandIn, pages

CASES = {case.name: case for case in all_cases()}


def read(url, site):
    return replay(Order(ROUTER.known(Url.of(url))), site)


@pytest.mark.parametrize(
    ("onward", "outcome"),
    [
        ("https://www.bamboohr.com/", "gone"),
        ("https://status.bamboohr.com/", "failed"),
        ("https://www.bamboohr.com/maintenance.html", "failed"),
        ("https://app.bamboohr.com/login/", "failed"),
    ],
)
def test_only_the_vendors_own_site_shows_an_employer_to_be_unknown(onward, outcome):
    assert read("https://quay.bamboohr.com/careers/4", lambda _: Answer.redirect(onward)).verdict.outcome == outcome


@pytest.mark.parametrize(("body", "outcome"), [('{"errorCode": "S22"}', "gone"), ("Forbidden", "blocked")])
def test_a_status_has_its_meaning_only_with_its_words(body, outcome):
    url = "https://quay.wd5.myworkdayjobs.com/External/job/Oslo/Welder_R17"
    assert read(url, lambda _: Answer(body, 403)).verdict.outcome == outcome


def test_a_posting_is_not_unlisted_before_a_list_without_a_total_has_ended():
    def site(asked):
        job = {"id": int(asked.query.get("page", 0)), "name": "Welder", "job_description": "You will weld."}
        return Answer.json({"data": [job]})

    assert list(read("https://careers.hireology.com/quay/3/description", site).postings) == ["hireology:quay:3"]


def test_a_list_that_grows_past_its_last_page_is_partial():
    def site(asked):
        number = int(asked.query.get("page", 1))
        return Answer.json({"totalCount": 1 + number, "jobs": [{"data": {"slug": str(number), "title": "Welder"}}]})

    verdict = read("https://quay.jibeapply.com/jobs", site).verdict
    assert (verdict.outcome, verdict.found, verdict.stated_total) == ("partial", 2, 3)


def test_dayforce_is_not_empty_in_a_language_that_was_only_guessed():
    def site(asked):
        if asked.path.startswith("/api/"):
            return Answer.json({"csrfToken": "t", "jobPostings": [], "maxCount": 0})
        return Answer(status=503)

    assert read("https://jobs.dayforcehcm.com/quay", site).verdict.outcome == "failed"


@pytest.mark.parametrize(
    "name", ["careerplug/board", "coveto/feed-switched-off", "loxo/board", "seriousteachers/online", "jazzhr/board"]
)
def test_a_list_without_a_total_is_not_whole_if_its_page_is_cut_short(name):
    def site(asked):
        if (answer := CASES[name](asked)) and isinstance(answer.body, bytes):
            answer.body = answer.body.partition(b"</body")[0]
        return answer

    assert replay(order_of(CASES[name]), site).verdict.outcome not in ("complete", "empty")


def test_phenom_is_not_empty_on_its_services_word_if_its_page_is_unreadable():
    def site(asked):
        nothing = {"refineSearch": {"totalHits": 0, "data": {"jobs": []}}}
        return Answer(json.dumps(nothing) if asked.method == "POST" else '<script>phApp.ddo = {"eager')

    assert read("https://quay.phenompeople.com/us/en/search-results", site).verdict.outcome == "failed"


def test_hrmos_does_not_take_a_pages_title_for_its_employer():
    url = "https://hrmos.co/pages/quay/jobs/7"
    page = '<title>溶接工</title><h1 class="sg-corporate-name">溶接工</h1><div class="pg-markdown">船を造ります。</div>'
    [posting] = read(url, pages({url: page})).postings.values()
    assert (posting.title, posting.company) == ("溶接工", None)


@pytest.mark.parametrize(
    ("name", "down", "field"),
    [
        ("eightfold/posting", "/api/", "description"),
        ("jobvite/posting", "nl=1", "posted_at"),
        ("pinpoint/posting", "/postings/", "posted_at"),
    ],
)
def test_a_lone_posting_keeps_what_its_poorer_source_lacks(name, down, field):
    case = CASES[name]
    ran = replay(order_of(case), lambda asked: Answer("<p>One moment</p>") if down in asked.url else case(asked))
    assert ran.postings and field in ran.unread


def test_a_platforms_own_level_and_education_reach_the_record():
    offer = {"slug": "buyer", "title": "Buyer", "description": "You will buy rope.", "company_name": "Quay"}
    offer |= {"experience_code": "senior_manager", "education_code": "master_degree"}
    with StandIn(lambda asked: Answer.json({"offers": [offer]})) as web:
        record = warm_parse(web, "https://quay.recruitee.com/o/buyer").record
    assert (record["seniority"], record["education"]) == ("manager", "master")
