"""With a model set, a doubted value is a gap."""

import pytest
from scrapy.exceptions import DropItem

from jobspiders.items import Pay, Place
from tests.pipelines.stages import GivenAnswer, after, fill_gaps, pay, places, read, reasons

DESCRIPTION = "You will mend clocks and barometers for museums, in a team of four.\nThe salary is £31,000 per year."
PAGE = (
    f"Home\nCareers at Quillon\nClock Restorer\nEmployer: Tickwell Ltd\nOur workshop in Norwich\n{DESCRIPTION}\nCookies"
)
GUESSED = {"title": "Careers at Quillon", "company": "Quillon", "places": [Place("London, UK")], "source": "selector"}
ANSWER = {"title": "Clock Restorer", "company": "Tickwell Ltd", "city": "Norwich"}


def page(answer, *doubted, description=DESCRIPTION, **values):
    return after(answer, description, page_text=PAGE, doubts=dict.fromkeys(doubted, "a guess"), **GUESSED | values)


def test_the_model_settles_doubts_with_the_pages_own_words():
    job = page(ANSWER, "title", "company", "locations")
    assert (job.title, job.display_title, job.company) == ("Clock Restorer", "Clock Restorer", "Tickwell Ltd")
    assert (places(job), job.doubts, job.provenance["title"]["source"]) == ([("Norwich", "GB")], [], "model")


def test_what_is_not_in_doubt_still_wins():
    job = page(ANSWER, "company")
    assert (job.title, places(job)) == ("Careers at Quillon", [("London", "GB")])
    assert reasons(job) == [("title", "not_asked"), ("city", "not_asked")]


@pytest.mark.parametrize(
    "answer", [None, {}, {"title": "Chief", "company": "Acme Ltd", "city": "York", "country": "GB"}]
)
def test_without_a_good_answer_the_value_and_its_doubt_stay(answer):
    job = page(answer, "title", "company", "locations")
    assert (job.title, job.company, job.employer_type) == ("Careers at Quillon", "Quillon", "company")
    assert (places(job), len(job.doubts), job.provenance["title"]["source"]) == ([("London", "GB")], 3, "selector")
    assert job.is_provisional == (answer is None)


def test_a_new_description_is_read_afresh():
    answer = {"description_start": "You will mend clocks", "description_end": "31,000 per year"}
    job = page(answer, "description_text", description="Other jobs: a porter, paid a salary of £19,000 per year.")
    assert (job.description_text, pay(job)[0], job.doubts) == (DESCRIPTION, 31_000, [])


def test_doubted_pay_yields_only_to_the_adverts_own():
    def low(claim):
        return pay(page({"salary_min": claim}, "salary", pay=[Pay(20_000, 20_000, "GBP", "year")]))[0]

    assert (low(31_000), low(45_000)) == (31_000, 20_000)


def test_only_a_page_in_doubt_can_be_called_no_advert():
    with pytest.raises(DropItem):
        page({"is_job_advert": False}, "id")
    assert page({"is_job_advert": False}, "title").title == "Careers at Quillon"


def test_an_empty_key_carries_no_doubt_and_a_finished_record_is_not_provisional():
    assert after({}, doubts={"salary": "a guess"}).doubts == []
    assert not fill_gaps(read(), GivenAnswer({})).is_provisional


def test_a_bare_town_with_a_likely_namesake_abroad_is_in_doubt():
    assert [len(read(places=[Place(name)]).doubts) for name in ("San José", "San José, Costa Rica", "Paris")] == [
        1,
        0,
        0,
    ]
