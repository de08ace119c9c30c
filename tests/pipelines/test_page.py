import pytest
from scrapy.exceptions import DropItem

from tests.pipelines.stages import after, pay, places, reasons

DESCRIPTION = """We restore clocks & barometers for museums, and need another pair of hands.
Write <b> on a ticket if a part is broken.
Salary: £31,000 per year
Send us a photograph of something that you have mended."""
PAGE = f"""Home
Clock Restorer
Our workshop in Norwich
{DESCRIPTION}
Other jobs
Porter in Dundee, paid £19,000 per year"""
ANSWER = {
    "is_job_advert": True,
    "title": "clock restorer",
    "description_start": "We restore clocks & barometers",
    "description_end": "something that you have mended",
}


def read_page(changes, **values):
    return after(ANSWER | changes, **{"description": None, "title": None, "page_text": PAGE} | values)


def test_the_description_is_cut_from_the_page_and_read_by_the_rules():
    job = read_page({"description": "Words of the model's own."})
    assert (job.title, job.description_text) == ("Clock Restorer", DESCRIPTION)
    assert "&lt;b&gt;" in job.description_html
    assert (pay(job), job.rejected) == ((31000, 31000, "GBP", "year"), [])


def test_other_jobs_on_the_page_support_no_claim():
    assert places(read_page({"city": "Norwich"})) == [("Norwich", "GB")]
    job = read_page({"city": "Dundee", "salary_min": 19000, "salary_max": 19000})
    assert (places(job), pay(job)[0]) == ([], 31000)


def test_the_pages_own_title_wins():
    job = read_page({}, title="Horologist", source="selector")
    assert (job.title, reasons(job)) == ("Horologist", [("title", "not_asked")])


@pytest.mark.parametrize(
    "changes",
    [
        {"is_job_advert": False},
        {"title": "Head of Clocks"},
        {"title": "museums"},
        {"title": "Porter"},
        {"title": "Home"},
        {"title": None},
        {"description_start": "We are a leading firm"},
        {"description_end": None},
        {"description_end": "Home"},
        {"description_start": "Other jobs", "description_end": "Other jobs"},
    ],
)
def test_a_page_with_no_advert_that_can_be_shown_is_dropped(changes):
    with pytest.raises(DropItem, match="no job advert was found on the page"):
        read_page(changes)


def test_without_an_answer_a_heading_is_not_an_advert_but_markup_is():
    values = {"title": "Work with us", "page_text": PAGE}
    with pytest.raises(DropItem, match="no job advert"):
        after(None, None, source="selector", **values)
    assert after(None, None, source="markup", **values).title == "Work with us"
