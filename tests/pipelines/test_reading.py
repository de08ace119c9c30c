import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.items import RECORD_KEYS, Pay, Place, Profile
from tests.pipelines.stages import after, pay, places, read, reasons

ADVERT = """<p>This is a hybrid role.</p><p>Salary: £41,000 - £46,000 per year</p>
<h3>Requirements</h3><ul><li>Three years of Rust</li></ul><h3>Benefits</h3><ul><li>A pension</li></ul>"""


def test_every_filled_field_says_where_it_came_from():
    job = after(
        {},
        ADVERT,
        title="Software Engineer",
        company="Quillon",
        department="Platform",
        places=[Place("Bristol, UK")],
        employment_type="FULL_TIME",
        language="en-GB",
        posted_at="2026-03-02",
        apply_url="/jobs/7/apply",
        sources={"company": "markup"},
    )
    assert (places(job), pay(job)) == ([("Bristol", "GB")], (41000, 46000, "GBP", "year"))
    assert (job.workplace, job.requirements, job.benefits) == ("hybrid", ["Three years of Rust"], ["A pension"])
    unsourced = {"id", "opening_id", "platform", "board", "url", "provenance"}
    assert {key for key in RECORD_KEYS if getattr(job, key)} - unsourced == job.provenance.keys()
    sources = {name: job.provenance[name]["source"] for name in ("title", "company", "salary", "employer_type")}
    assert sources == {"title": "api", "company": "markup", "salary": "text", "employer_type": "inferred"}
    assert all(evidence["quote"] for evidence in job.provenance.values() if evidence["source"] == "text")


def test_stated_values_beat_the_title_which_beats_prose():
    prose = "<p>This is a fully remote position.</p>"
    assert read(prose, title="Analyst (Hybrid)", workplace="OnSite").workplace == "onsite"
    assert read(prose, title="Analyst (Hybrid)").workplace == "hybrid"
    assert read(prose, title="Analyst").workplace == "remote"


@pytest.mark.parametrize(
    ("title", "stated", "value", "source"),
    [
        ("Design Intern", "Full time", "internship", "text"),
        ("Designer (Contract)", "FULL_TIME", "contract", "text"),
        ("Design Intern", "Part time", "part_time", "api"),
        ("Designer (Full-time)", ["FULL_TIME"], "full_time", "api"),
    ],
)
def test_a_title_beats_only_a_bare_full_time(title, stated, value, source):
    job = read(title=title, employment_type=stated)
    assert (job.employment_type, job.provenance["employment_type"]["source"]) == (value, source)


@pytest.mark.parametrize(
    ("values", "found", "source"),
    [
        ({"places": [Place("Lyon, France")], "fallback_places": [Place("Paris")]}, ("Lyon", "FR"), "api"),
        ({"places": [Place("N/A")], "fallback_places": [Place("Paris, France")]}, ("Paris", "FR"), "api"),
        ({"description": "<p>Location: Porto, Portugal</p>", "default_country": "ES"}, ("Porto", "PT"), "text"),
        ({"places": [Place("Tokyo")], "profile": Profile(default_country="CN")}, ("Tokyo", "JP"), "api"),
        ({"places": [Place(country="NA")]}, (None, "NA"), "api"),
        ({"profile": Profile(default_country="CN")}, (None, "CN"), "default"),
        ({"places": [Place("London")], "default_country": "CA"}, ("London", "CA"), "default"),
        ({"places": [Place("London, ON")], "default_country": "CA"}, ("London", "CA"), "api"),
        ({"places": [Place("Toronto")], "default_country": "CA"}, ("Toronto", "CA"), "api"),
        ({"description": "<p>Location: London</p>", "default_country": "CA"}, ("London", "CA"), "default"),
        ({"places": [Place("Remote")], "default_country": "ES"}, (None, "ES"), "default"),
        ({"default_country": "Spain", "profile": Profile(default_country="CN")}, (None, "ES"), "default"),
    ],
)
def test_places_come_from_the_best_source_that_names_one(values, found, source):
    job = read(**values)
    assert (places(job), job.provenance["locations"]["source"]) == ([found], source)


@pytest.mark.parametrize("place", [Place("London"), Place(city="London")])
def test_a_town_that_the_default_country_settled_is_still_the_sources_own(place):
    values = {"places": [place], "fallback_places": [Place("Paris")], "default_country": "CA"}
    assert places(after({"city": "Ghent"}, "<p>You will work in Ghent.</p>", **values)) == [("London", "CA")]


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("/7?utm_source=feed&gh_jid=7&gh_src=a1", "/7?gh_jid=7"),
        ("/7?source=LinkedIn#apply", "/7#apply"),
        ("/view;jsessionid=A1?ref=7&fbclid=x", "/view?ref=7"),
        ("/#/job/7?utm_medium=mail", "/#/job/7"),
        ("/Köln/7?lang=de&q=a%20b", "/Köln/7?lang=de&q=a%20b"),
    ],
)
def test_the_url_loses_its_tracking_and_nothing_else(given, url):
    assert read(url=f"https://jobs.example.com{given}").url == f"https://jobs.example.com{url}"


def test_a_default_company_fills_only_a_gap():
    assert read(company="Quillon", default_company="Other").company == "Quillon"
    job = read(company="N/A", default_company="Other")
    assert (job.company, job.provenance["company"]["source"]) == ("Other", "default")


def test_an_inferred_period_or_currency_is_visible():
    job = read(pay=[Pay(95000, 120000)], places=[Place("Denver, CO")])
    assert pay(job) == (95000, 120000, "USD", "year")
    sources = [job.provenance[name]["source"] for name in ("salary", "salary.period", "salary.currency")]
    assert sources == ["api", "inferred", "inferred"]


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("apply", "https://jobs.example.com/jobs/apply"),
        ("//cdn.example.com/our logo.png", "https://cdn.example.com/our%20logo.png"),
        ("www.example.org/apply", "https://www.example.org/apply"),
        (" http://example.org/a\n", "http://example.org/a"),
        *[(link, None) for link in ("javascript:go()", "mailto:a@example.org", "data:image/png,x", "#", "N/A", "")],
        *[(link, None) for link in ("null", "Apply by post", "http://[broken", {"href": "/apply"})],
    ],
)
def test_links_are_absolute_web_addresses(link, url):
    job = read(apply_url=link, company_logo=link)
    assert (job.apply_url, job.company_logo) == (url, url)


@pytest.mark.parametrize(
    ("stated", "code"),
    [("en-US", "en"), ("pt_BR", "pt"), ("DE", "de"), ("zh-Hans", "zh"), ("fra", "fr"), ("ger", "de"), ("Dutch", "nl")]
    + [(stated, None) for stated in ("xx", "und", "", "n/a", 1033)],
)
def test_language_is_iso_639_1(stated, code):
    assert read(language=stated).language == code


def test_a_placeholder_is_an_empty_field():
    job = read("<p>N/A</p>", title="-", company="Not specified", department="n/a")
    assert job.provenance == {}


def test_a_description_that_cannot_be_read_costs_only_itself():
    job = read("<ul><li>a" * 5000)
    assert (job.title, job.description_text, reasons(job)) == ("Team Member", None, [("description", "unreadable")])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(st.just("name"), values),
    max_leaves=3,
)
SCALAR_FIELDS = "description apply_url company company_logo department workplace employment_type language posted_at"


@given(
    st.dictionaries(st.sampled_from(SCALAR_FIELDS.split()), JSON),
    st.builds(Place, *[JSON] * 6),
    st.builds(Pay, *[JSON] * 5),
)
def test_a_value_of_any_type_costs_at_most_its_field(values, place, stated_pay):
    job = after({}, places=[place], pay=[stated_pay], **values)
    assert json.loads(json.dumps(job.as_record(), allow_nan=False))["title"] == "Team Member"
