import json

import pytest
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.spiders import Spider

from jobspiders.items import Pay, Place, Profile, Tracking
from jobspiders.pipelines.model import FillGaps
from tests.pipelines.stages import GivenAnswer, after, fill_gaps, read, reasons


def asked(*args, **values):
    answers = GivenAnswer({})
    fill_gaps(read(*args, **values), answers)
    return [key for prompt, _ in answers.asked for key in json.loads(prompt.example_answer)]


def test_the_stage_is_off_without_a_model():
    with pytest.raises(NotConfigured):
        FillGaps.from_crawler(Crawler(Spider))


def test_only_empty_fields_are_asked_for():
    stated = {"company": "Quillon", "places": [Place("Oslo, Norway")], "pay": [Pay(50, 60, "EUR", "hour")]}
    keys = set(asked(title="Nurse", employment_type="Part time", **stated))
    assert keys >= {"workplace", "requirements", "benefits"}
    assert keys.isdisjoint({"company", "city", "country", "salary_min", "employment_type", "categories"})


def test_a_profile_narrows_the_question():
    assert asked(profile=Profile(fields=("city", "salary"))) == [
        "city",
        "salary_min",
        "salary_max",
        "salary_currency",
        "salary_period",
    ]


def test_a_remote_job_is_not_given_its_head_office():
    assert "city" not in asked(workplace="remote")


def test_no_gap_or_no_text_costs_no_call():
    assert asked(company="Quillon", profile=Profile(fields=("company",))) == []
    assert asked(None) == asked(title=None) == []


def test_a_closed_posting_may_not_call():
    answers = GivenAnswer({})
    fill_gaps(read(tracking=Tracking(closed=True)), answers)
    fill_gaps(read(), answers)
    assert [may_call for _, may_call in answers.asked] == [False, True]


def test_an_answer_is_only_claims():
    answer = {"title": "Chief", "city": "Oslo", "country": ["NO"], "benefits": "Lunch", "school": None, "mood": "good"}
    job = fill_gaps(read(), GivenAnswer(answer))
    assert job.claims == {"city": "Oslo", "benefits": ["Lunch"]}
    assert reasons(job) == [("title", "not_asked"), ("country", "wrong_type")]
    assert job.as_record() | {"rejected": []} == read().as_record()


def test_an_answer_copied_from_the_prompts_example_fills_nothing():
    answers = GivenAnswer({})
    fill_gaps(read(), answers)
    job = after(json.loads(answers.asked[0][0].example_answer))
    assert job.rejected
    assert job.as_record() | {"rejected": []} == after({}).as_record()
