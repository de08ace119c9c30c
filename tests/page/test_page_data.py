"""Structured and bootstrapped data, and how the page completes it."""

import json
from html import escape

import pytest

from jobspiders.items import Pay, Place
from jobspiders.page.reading import read_page
from tests.page.webpages import ADVERT, ADVERT_LINES, INTRO, URL, job, json_ld, lines_of, page, posting_of, schema

JOB = {"id": 77123, "title": "Kiln Technician", "description": ADVERT, "location": "Leeds", "jobType": "Part-time"}
OTHER = JOB | {"id": 77124, "title": "Glaze Chemist"}
JOB_URL = "https://skerrow.example/jobs/77123"
REST = f"description: {json.dumps(ADVERT)}, jobType: 'Part-time'"
NUXT_INDEXES = {key: 3 + index for index, key in enumerate(JOB)}


def json_script(name, data):
    return f'<script id="{name}" type="application/json">{json.dumps(data)}</script>'


def shell(script):
    return f'<html><head><title>Careers</title></head><body><div id="app"></div>{script}</body></html>'


def flight(data):
    text = ADVERT + "<!-- é -->"
    stream = f"1a:T{len(text.encode()):x},{text}5:{json.dumps(['$', 'div', None, data])}\n"
    return "".join(
        f"<script>self.__next_f.push([1,{json.dumps(part)}])</script>" for part in (stream[:90], stream[90:])
    )


def test_a_page_of_json_ld_alone_is_a_posting_even_past_its_date():
    posting = posting_of(json_ld(schema(description="Run our kilns.", validThrough="2001-01-01")))
    assert (posting.description, posting.expires_at, posting.source) == ("Run our kilns.", "2001-01-01", "markup")


def test_the_page_fills_holes_and_never_overrules():
    html = job("<p>Location: York</p><p>Salary: £30,000</p>", head=json_ld(schema(jobLocation="Leeds")))
    posting = posting_of(html)
    assert (posting.places, posting.source_of("places")) == ([Place(text="Leeds")], "markup")
    assert (posting.pay, posting.source_of("pay")) == ([Pay(text="Salary: £30,000")], "selector")


@pytest.mark.parametrize(
    "stated",
    [INTRO[:70] + "...", INTRO, "A fine job at the kilns.", " ".join(ADVERT_LINES), None],
    ids=["cut short", "opening only", "teaser", "flattened", "absent"],
)
def test_a_poorer_stated_description_yields_to_the_pages(stated):
    posting = posting_of(job(head=json_ld(schema(description=stated))))
    assert (lines_of(posting), posting.source_of("description")) == (ADVERT_LINES, "selector")


def test_a_whole_stated_description_is_kept():
    assert posting_of(job(head=json_ld(schema()))).source_of("description") == "markup"


def test_the_pages_own_job_is_picked_from_several():
    assert posting_of(job(head=json_ld([schema(title="Glaze Chemist"), schema()]))).title == "Kiln Technician"
    several = [schema(title="Glaze Chemist", url="/careers/glaze"), schema(url=URL)]
    assert posting_of(json_ld(several)).title == "Kiln Technician"


def test_one_job_marked_up_for_each_place_has_them_all():
    places = posting_of(json_ld([schema(jobLocation="Leeds"), schema(jobLocation="York")])).places
    assert places == [Place(text="Leeds"), Place(text="York")]


@pytest.mark.parametrize(
    "script",
    [
        json_script("__NEXT_DATA__", {"props": {"related": [OTHER], "job": JOB}}),
        f"<script>window.__STATE__ = {json.dumps({'jobs': [OTHER, JOB]})};</script>",
        f"<script>var s = JSON.parse({json.dumps(json.dumps(JOB))});</script>",
        f"<script>start({{id: 77123, title: 'Kiln Technician', location: 'Leeds', {REST}}})</script>",
        f'<div data-page="{escape(json.dumps({"props": {"job": JOB}}))}"></div>',
        json_script("__NUXT_DATA__", [["Reactive", 1], {"job": 2, "self": 0}, NUXT_INDEXES, *JOB.values()]),
        f"<script>window.__NUXT__=(function(a,b,c){{return {{job:{{id:77123,title:a,location:b,team:c,{REST}}}}}}}"
        '("Kiln Technician","Leeds",void 0));</script>',
        flight({"job": JOB | {"description": "$1a"}}),
    ],
    ids=["next", "assignment", "parse", "call", "attribute", "nuxt 3", "nuxt 2", "next stream"],
)
def test_reads_bootstrapped_data(script):
    posting = posting_of(shell(script), JOB_URL)
    assert (posting.title, posting.source, lines_of(posting)) == ("Kiln Technician", "markup", ADVERT_LINES)
    assert (posting.places, posting.employment_type, posting.department) == ([Place(text="Leeds")], "Part-time", None)


def test_reads_nested_and_translated_values():
    data = JOB | {
        "title": {"de": "Ofentechniker", "en": "Kiln Technician"},
        "company": {"name": "Skerrow"},
        "location": {"city": "Leeds", "country": "GB"},
        "salary": {"min": 14, "max": 16, "currency": "GBP", "period": "hour"},
    }
    posting = posting_of(page(f"<script>job = {json.dumps(data)}</script>"), JOB_URL)
    assert (posting.title, posting.company) == ("Kiln Technician", "Skerrow")
    assert (posting.places, posting.pay) == ([Place(city="Leeds", country="GB")], [Pay(14, 16, "GBP", "hour")])


def test_pay_that_the_employer_hides_stays_hidden():
    data = JOB | {"salaryMin": 30000, "showSalary": False}
    assert posting_of(shell(f"<script>job = {json.dumps(data)}</script>"), JOB_URL).pay == []


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        ({"product": {"name": "Blue tile", "description": ADVERT}}, "shell"),
        ({"jobs": [OTHER, OTHER | {"id": 5, "title": "Yard Manager"}]}, "shell"),
        ({"job": JOB | {"status": "CLOSED"}}, "closed"),
    ],
)
def test_data_that_is_not_this_open_job(data, kind):
    assert read_page(shell(f"<script>s = {json.dumps(data)}</script>"), JOB_URL).kind == kind


def test_a_stated_country_takes_a_city_in_it_from_the_page():
    def places(shown):
        data = schema(jobLocation={"address": {"addressCountry": "GB"}})
        return posting_of(job(f"<p>Location: {shown}</p>", head=json_ld(data))).places

    assert places("Leeds") == [Place(text="Leeds", country="GB")]
    assert places("Lyon, France") == [Place(country="GB")]
