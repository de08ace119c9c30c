import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.items import Pay, Place
from jobspiders.page.schemaorg import job_postings, posting_from_schema
from tests.page.webpages import ADVERT, ADVERT_LINES, NEEDS, PERKS, URL, json_ld, lines_of, schema


def read(html):
    (found,) = job_postings(html, URL)
    return posting_from_schema(found, URL)


@pytest.mark.parametrize(
    "data",
    [
        schema(),
        [{"@type": "WebSite"}, schema()],
        {"@graph": [{"@type": "BreadcrumbList"}, schema()]},
        {"@type": "WebPage", "mainEntity": schema()},
        [schema(), schema()],
        schema() | {"@type": ["Thing", "http://schema.org/JobPosting"]},
        {"@Type": "jobPosting", "Title": "Kiln Technician", "Description": ADVERT},
        {"@type": "schema:JobPosting", "schema:title": {"@value": "Kiln Technician"}, "schema:description": ADVERT},
        json.dumps(schema())[:-1] + ",}",
        schema(description=ADVERT.replace("<", "&lt;").replace(">", "&gt;")),
    ],
)
def test_finds_a_posting_however_it_is_wrapped(data):
    posting = read(json_ld("{broken") + json_ld(data))
    assert (posting.title, posting.source, posting.posting_id) == ("Kiln Technician", "markup", None)
    assert lines_of(posting) == ADVERT_LINES


def test_follows_references_within_a_graph():
    employer = {"@id": "#org", "@type": "Organization", "name": "Skerrow", "logo": {"url": "/logo.png"}}
    posting = read(json_ld({"@graph": [employer, schema(hiringOrganization={"@id": "#org"})]}))
    assert (posting.company, posting.company_logo) == ("Skerrow", "https://www.skerrow.example/logo.png")


@pytest.mark.parametrize(
    ("scope", "name"), [('itemscope itemtype="https://schema.org/', "itemprop"), ('typeof="', "property")]
)
def test_reads_microdata_and_rdfa_with_their_formatting(scope, name):
    posting = read(
        f'<div {scope}JobPosting"><h1 {name}="title">Kiln Technician</h1>'
        f'<p {name}="hiringOrganization" {scope}Organization"><a {name}="name" href="/about">Skerrow</a></p>'
        f'<p {name}="jobLocation" {scope}Place"><span {name}="address">Leeds</span></p>'
        f'<time {name}="datePosted" datetime="2026-03-02">Monday</time><div {name}="description">{ADVERT}</div></div>'
    )
    assert (posting.title, posting.company, posting.posted_at) == ("Kiln Technician", "Skerrow", "2026-03-02")
    assert (posting.places, posting.description) == ([Place(text="Leeds")], ADVERT)


def test_plain_json_ld_does_not_import_extruct():
    code = (
        "import sys; from jobspiders.page.reading import read_page;"
        f"print(read_page({json_ld(schema())!r}, {URL!r}).kind, 'extruct' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["posting", "False"]


def test_a_description_goes_on_in_other_properties_without_repeats_or_tags():
    data = schema(qualifications=" ".join(NEEDS), jobBenefits=PERKS, educationRequirements="bachelor degree")
    assert lines_of(posting_from_schema(data, URL)) == [*ADVERT_LINES, "Benefits", *PERKS]


@pytest.mark.parametrize(
    ("salary", "expected"),
    [
        (
            {"currency": "GBP", "value": {"minValue": 30000, "maxValue": "35000", "unitText": "YEAR"}},
            [Pay(30000, "35000", "GBP", "YEAR")],
        ),
        ({"currency": "GBP", "value": 14.5, "unitText": "HOUR"}, [Pay(14.5, 14.5, "GBP", "HOUR")]),
        ({"minValue": 30000, "maxValue": 0}, [Pay(30000)]),
        ({"currency": "GBP", "value": {"value": "£30k - £35k"}}, [Pay(currency="GBP", text="£30k - £35k")]),
        ("£14 an hour", [Pay(text="£14 an hour")]),
        ({"currency": "GBP", "value": {"value": "0.00", "unitText": "YEAR"}}, []),
        ({"value": "Competitive"}, []),
        ({"value": True}, []),
    ],
)
def test_pay(salary, expected):
    assert posting_from_schema(schema(baseSalary=salary), URL).pay == expected


def test_a_sites_estimate_is_not_the_employers_pay():
    assert posting_from_schema(schema(estimatedSalary={"value": 30000}), URL).pay == []


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("Leeds", [Place(text="Leeds")]),
        ({"address": "Leeds, UK"}, [Place(text="Leeds, UK")]),
        (
            {"address": {"addressLocality": "Leeds", "addressRegion": "-", "addressCountry": {"name": "GB"}}},
            [Place(city="Leeds", country="GB")],
        ),
        ({"address": {"addressLocality": ["Leeds", "York"]}}, [Place(city="Leeds"), Place(city="York")]),
        (
            [{"name": "Leeds"}, {"name": "Leeds"}, {"address": {"addressLocality": "UNAVAILABLE"}}],
            [Place(text="Leeds")],
        ),
    ],
)
def test_places(location, expected):
    assert posting_from_schema(schema(jobLocation=location), URL).places == expected


def test_a_remote_job_falls_back_on_where_applicants_may_live():
    data = schema(jobLocationType="TELECOMMUTE", applicantLocationRequirements=[{"name": "Canada"}])
    posting = posting_from_schema(data, URL)
    assert (posting.workplace, posting.fallback_places) == ("TELECOMMUTE", [Place(text="Canada")])


def test_a_logo_is_a_web_address_or_nothing():
    data = schema(hiringOrganization={"name": "Skerrow", "logo": "javascript:run()"})
    assert posting_from_schema(data, URL).company_logo is None


KEYS = st.sampled_from(
    "title description hiringOrganization name logo jobLocation address geo baseSalary value minValue currency"  # noqa: SIM905
    " employmentType skills datePosted @id @type @value".split()
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@given(st.dictionaries(KEYS, VALUES))
def test_values_of_any_shape_give_text_or_nothing(data):
    for found in [data, *job_postings(json_ld(data | {"@type": "JobPosting"}), URL)]:
        posting = posting_from_schema(found, URL)
        assert all(isinstance(each, str | None) for each in (posting.title, posting.description, posting.company))
