import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.exceptions import DropItem

from jobspiders.fields.categories import categories_of
from jobspiders.llm.prompt import HINTS
from jobspiders.pipelines.fields import CheckFields
from tests.pipelines.stages import GATES, after, final_gate, read, reasons


def test_a_job_without_a_title_is_dropped_quietly():
    with pytest.raises(DropItem, match="no title") as dropped:
        after({}, title=" ")
    assert dropped.value.log_level == "DEBUG"


def test_a_claim_whose_gate_is_off_is_rejected():
    job = after({"company": "Quillon", "city": "Ghent", "salary_min": 9}, "Quillon is hiring near Ghent.", gates=())
    assert (job.company, job.locations, job.salary) == (None, [], None)
    assert reasons(job) == [("company", "not_checked"), ("city", "not_checked"), ("salary_min", "not_checked")]


@pytest.mark.parametrize(
    ("name", "claim", "text", "value"),
    [
        ("workplace", "Remote", "You will work remotely.", "remote"),
        ("employment_type", "part-time", "This is a part-time job.", "part_time"),
    ],
)
def test_a_choice_is_kept_with_the_adverts_words(name, claim, text, value):
    job = read()
    job.description_text, job.claims = text, {name: claim}
    CheckFields().process_item(job)
    assert (getattr(job, name), job.provenance[name]["source"]) == (value, "model")
    assert job.provenance[name]["quote"] in text


@pytest.mark.parametrize(
    ("name", "claim", "reason"),
    [
        ("workplace", "remote", "not_in_source"),
        ("workplace", "underwater", "not_in_list"),
        ("workplace", "one of onsite, hybrid, remote", "not_in_list"),
        ("employment_type", "full_time", "not_in_source"),
        ("categories", ["Alchemy"], "not_in_list"),
    ],
)
def test_an_unsupported_choice_is_rejected(name, claim, reason):
    job = after({name: claim})
    assert (job.provenance.get(name), reasons(job)) == (None, [(name, reason)])


def test_a_category_needs_words_of_that_field():
    (care,), (law,) = categories_of("Nurse", None)[0], categories_of("Lawyer", None)[0]
    job = after({"categories": [care.upper(), law]}, "<p>Hello.</p><p>You will assist our nurses on the ward.</p>")
    assert (job.categories, reasons(job)) == ([care], [("categories", "not_in_source")])
    assert job.provenance["categories"]["quote"] == "You will assist our nurses on the ward."


def test_sources_and_rejections_are_counted():
    gate = final_gate()
    for _ in range(2):
        after({"workplace": "remote"}, final=gate)
    gate.close_spider()
    assert gate.stats.get_value("jobs/field/title/api") == 2
    assert gate.stats.get_value("jobs/field/workplace/rejected/not_in_source") == 2


VALUES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()


@given(st.dictionaries(st.sampled_from(list(HINTS)), VALUES | st.lists(VALUES)), st.sets(st.sampled_from(GATES)))
def test_no_answer_changes_an_advert_that_supports_none(answer, switched_on):
    job = after(answer, gates=[gate for gate in GATES if gate in switched_on])
    assert json.loads(json.dumps(job.as_record())) | {"rejected": []} == after({}).as_record()
    assert job.claims == {}
