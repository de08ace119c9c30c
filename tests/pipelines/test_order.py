from scrapy.utils.misc import load_object

from jobspiders.fields.rules import finished_record
from jobspiders.items import Job, Place
from jobspiders.settings import ITEM_PIPELINES
from tests.pipelines.stages import GATES, RULES, GivenAnswer, after, fill_gaps, final_gate, posting, read

ADVERT = "<p>A part-time job.</p><p>Salary: $40 an hour</p><h2>Benefits</h2><ul><li>Lunch</li></ul>"
STATED = {"title": "Math Teacher", "company": "Quillon Academy", "places": [Place("Toronto")]}


def test_these_tests_run_the_stages_in_the_settings_order():
    ordered = [load_object(path) for path in sorted(ITEM_PIPELINES, key=ITEM_PIPELINES.get)]
    assert [stage for stage in ordered if stage in RULES + GATES] == [*RULES, *GATES]


def test_the_plain_function_gives_the_stages_record():
    record = finished_record(posting(ADVERT, **STATED)).as_record()
    assert record == after({}, ADVERT, **STATED).as_record()
    assert (record["school"], record["salary"]["currency"], record["benefits"]) == ("Quillon Academy", "CAD", ["Lunch"])


def test_a_recalled_record_passes_untouched():
    job, answers = Job.of(posting(ADVERT, **STATED)), GivenAnswer({})
    job.fill("title", "Math Teacher", "api")
    job.fill("description_text", "A part-time job.", "api")
    job.is_recalled, before = True, repr(job)
    for stage in RULES + GATES:
        job = stage().process_item(job)
    assert (repr(final_gate().process_item(fill_gaps(job, answers))), answers.asked) == (before, [])


def test_a_record_is_provisional_when_the_model_fails():
    assert [fill_gaps(read(), GivenAnswer(answer)).is_provisional for answer in (None, {})] == [True, False]
