import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.items import Place
from tests.pipelines.stages import after, places, read, reasons


def remote(place="Remote", text="Join us.", **values):
    return read(text, places=[Place(place)] if isinstance(place, str) else place, workplace="remote", **values)


def area(job):
    return job.remote_area and tuple(" ".join(job.remote_area[key]) for key in ("countries", "regions", "excluded"))


@pytest.mark.parametrize(
    ("place", "located", "expected"),
    [
        ("Remote - US (excluding Colorado and Boston)", [(None, "US")], ("US", "", "US-CO")),
        ("Remote, USA except New York, Washington, Oregon", [(None, "US")], ("US", "", "US-NY US-WA US-OR")),
        ("US Remote (not CA or NY)", [(None, "US")], ("US", "", "US-CA US-NY")),
        ("Canada (Quebec excluded)", [(None, "CA")], ("CA", "", "CA-QC")),
        ("Remote, Europe excl. UK", [(None, None)], ("", "", "GB")),
        ("Remote (non-US)", [], ("", "", "US")),
        ("Anywhere but Texas", [], ("", "", "US-TX")),
        ("Deutschland außer Bayern", [(None, "DE")], ("DE", "", "DE-BY")),
        ("Remote - US (except the Bay Area)", [(None, "US")], ("US", "", "")),
        ("Remote, PT hours", [], None),
        ("Remote (ET or PT)", [], None),
        ("Remote - UK time zone", [], None),
        ("Remote US (PT preferred)", [(None, "US")], ("US", "", "")),
        ("Canada, Eastern Time", [(None, "CA")], ("CA", "", "")),
        ("Lisbon, PT", [("Lisbon", "PT")], None),
        ("Remote, PT", [(None, "PT")], ("PT", "", "")),
        ("Remote, California", [(None, "US")], ("US", "US-CA", "")),
        ("Austin, TX; Remote - US", [("Austin", "US")], ("US", "", "")),
        ("Leeds or Remote", [("Leeds", "GB")], None),
        ("Remote - DACH", [(None, None)], ("DE AT CH", "", "")),
        ("Remote - EMEA", [(None, None)], ("", "", "")),
    ],
)
def test_a_place_string(place, located, expected):
    job = remote(place)
    assert (places(job), area(job)) == (located, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This is a remote role based in Portugal.", ("PT", "", "")),
        ("You must live in Spain or Italy.", ("ES IT", "", "")),
        ("Candidates must reside in one of these states: Ohio, Nevada, Missouri.", ("US", "US-OH US-NV US-MO", "")),
        ("<p>You must live in one of the following:</p><ul><li>Chile</li><li>Peru</li></ul>", ("CL PE", "", "")),
        ("Work from anywhere in the US, except Hawaii.", ("US", "", "US-HI")),
        ("We cannot consider applicants residing outside Canada.", ("CA", "", "")),
        ("Du kannst remote innerhalb von Deutschland arbeiten.", ("DE", "", "")),
        ("Vous devez résider en France.", ("FR", "", "")),
        ("Puedes trabajar desde cualquier lugar de México.", ("MX", "", "")),
        ("Our team is based in Norway and Kenya.", None),
        ("We are based in France.", None),
        ("The salary range for residents of Colorado is on our site.", None),
        ("If you live in Texas, we have a desk for you.", None),
        ("Work from anywhere in Spain for 30 days a year.", None),
    ],
)
def test_the_advert(text, expected):
    assert area(remote(text=text)) == expected


def test_the_advert_narrows_a_stated_country_and_bars_parts_of_it():
    assert area(remote("Remote - US", "Applicants must reside in Oregon.")) == ("US", "US-OR", "")
    assert area(remote("Remote - US", "We are unable to hire in CA, NY or WA.")) == ("US", "", "US-CA US-NY US-WA")
    assert area(remote("Remote - US", "You must live in Canada.")) == ("US", "", "")


def test_the_sources_own_field_comes_first_and_an_office_job_has_no_area():
    job = remote("Remote - US", remote_places=[Place(country="CA"), Place(region="Texas", country="US")])
    assert (area(job), job.provenance["remote_area"]["source"]) == (("CA US", "US-TX", ""), "api")
    assert read(places=[Place("France")], workplace="onsite").remote_area is None


def test_a_remote_job_that_names_no_place_takes_its_areas():
    assert places(remote(title="Clerk [Remote-US]")) == [(None, "US")]
    assert places(remote(text="You must be based in Ireland.")) == [(None, "IE")]
    assert places(remote(title="Clerk (Remote, HR)")) == []


def test_a_models_area_must_be_where_the_advert_lets_one_live():
    text = "We sell in Japan. Remote staff are paid through our firm in Malta. This remote job suits Kenya and Ghana."
    job = after({"remote_area": ["Kenya", "Japan", "Peru"]}, text, workplace="remote")
    assert (area(job), job.provenance["remote_area"]["source"]) == (("KE", "", ""), "model")
    assert reasons(job) == [("remote_area", "not_the_job_location"), ("remote_area", "not_in_source")]
    assert reasons(after({"remote_area": ["Kenya"]}, "We sell in Kenya.")) == [("remote_area", "not_remote")]


WORDS = [
    "Remote",
    "US",
    " except ",
    "(",
    ")",
    ", ",
    " excluded",
    "PT",
    " hours",
    "You must live in ",
    ":",
    "\n",
    "Ohio",
]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=15).map("".join)


@given(texts, texts)
def test_an_excluded_place_is_never_a_location(place, text):
    job = remote(place, text)
    named = {code for each in job.locations for code in (each["country"], f"{each['country']}-{each['region']}")}
    assert named.isdisjoint(job.remote_area["excluded"] if job.remote_area else ())


@pytest.mark.parametrize("unit", ["US except ", "Ohio excluded ", "You must live in Ohio, ", "ET/", "Aa or "])
def test_long_repetitive_text_is_quick(unit):
    remote("Oslo")
    text, started = unit * (40_000 // len(unit)), time.process_time()
    remote(text, text)
    assert time.process_time() - started < 3
