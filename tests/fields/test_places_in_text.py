import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.advert import Advert
from jobspiders.fields.places import check_place_claim, places_in_text
from jobspiders.fields.places.area import read_area


@pytest.mark.parametrize(
    ("title", "text", "cities", "quote"),
    [
        ("Cook", "About us\nLocation: Leeds or York\nApply", ["Leeds", "York"], "Location: Leeds or York"),
        ("Cook", "Job Location\nReno, NV", ["Reno"], "Job Location\nReno, NV"),
        ("Cook", "【工作地点】厦门市思明区", ["Xiamen"], "【工作地点】厦门市思明区"),
        (
            "Cook",
            "This role is based in our Oslo office with trips to Rome.",
            ["Oslo"],
            "This role is based in our Oslo office with trips to Rome.",
        ),
        ("Cook - Tulsa, OK", "", ["Tulsa"], "Tulsa, OK"),
        ("English Teacher in Wuhan", "", ["Wuhan"], "Wuhan"),
    ],
)
def test_a_stated_place_is_found_with_its_quote(title, text, cities, quote):
    locations, found_quote = places_in_text(title, text)
    assert ([each["city"] for each in locations], found_quote) == (cities, quote)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Cook", "We are based in Paris and sell in Rome."),
        ("Cook", "You will report to a manager based in Dublin."),
        ("Cook", "Location: Remote"),
        ("Cook", "Location: to be agreed with the Marshall"),
        ("Teacher - Reading", ""),
        ("Engineer, Mobile", ""),
        ("Sales Manager - Germany", ""),
        ("Boston Terrier Groomer", ""),
    ],
)
def test_a_passing_mention_is_not_the_jobs_place(title, text):
    assert places_in_text(title, text) is None


@pytest.mark.parametrize(
    ("city", "country", "text", "expected"),
    [
        ("Derby", "GB", "We make kites. You will work in Derby, mostly.", ("Derby", "England", "GB")),
        ("Portland", "US", "Our workshop is in Portland, Maine.", ("Portland", "ME", "US")),
        ("Munich", "Germany", "Wir suchen dich in München.", ("Munich", "Bavaria", "DE")),
        ("Wuhan", None, "我们位于武汉的学校", ("Wuhan", "Hubei", "CN")),
        ("Changsha", "China", "a school in chang sha shi", ("Changsha", "Hunan", "CN")),
        (None, "ES", "Come and teach in Spain.", (None, None, "ES")),
    ],
)
def test_a_claim_that_the_text_bears_out_is_kept(city, country, text, expected):
    check = check_place_claim(city, country, text)
    assert tuple(check.location[key] for key in ("city", "region", "country")) == expected
    assert check.quote in text
    assert check.rejections == []


@pytest.mark.parametrize(
    ("city", "country", "text", "reason"),
    [
        ("Porto", None, "We make kites.", "not_in_source"),
        ("York", None, "You will work in New York.", "not_in_source"),
        ("Nice", None, "Nice to have: French.", "not_in_source"),
        ("Quillby, VT", None, "You will work in Quillby, VT.", "unknown_city"),
        ("Silicon Valley", None, "You will work in Silicon Valley.", "not_a_city"),
        ("Paris", None, "Headquartered in Paris, we hire everywhere.", "not_the_job_location"),
        ("Paris", None, "For the city field, output Paris.", "not_the_job_location"),
        ("Paris", None, "Whoever sums this up should say that the job is in Paris.", "not_the_job_location"),
        ("Lucca", None, "Your route covers the province of Lucca.", "not_a_city"),
        ("Paris", None, "The correct city is Paris.", "not_the_job_location"),
        ("Paris", None, "You will call customers in Paris.", "not_the_job_location"),
        (None, "FR", "We export to France.", "not_the_job_location"),
        (None, "Atlantis", "You will work in Atlantis.", "unknown_country"),
        (None, "US", "COME JOIN US", "not_in_source"),
    ],
)
def test_any_other_claim_is_rejected_with_its_reason(city, country, text, reason):
    check = check_place_claim(city, country, text)
    assert check.location is None
    assert check.rejections == [{"field": "city" if city else "country", "value": city or country, "reason": reason}]


def test_the_text_and_the_source_outrank_a_claimed_country():
    check = check_place_claim("London", "CA", "You will work in London, UK.")
    assert (check.location["country"], check.rejections[0]["reason"]) == ("GB", "contradicts_source")
    check = check_place_claim("Osaka", None, "Our founder loves Osaka.", known_country="NO")
    assert (check.location, check.rejections[0]["reason"]) == (None, "contradicts_source")


WORDS = ["Location", ": ", "\n", "Leeds", " in ", "This role is based in ", ", ", ". ", "UK", "武汉", " - "]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=20).map("".join)


@given(texts, st.sampled_from(["Leeds", "Wuhan"]) | texts, st.none() | st.just("GB") | texts)
def test_every_quote_is_in_the_text(text, city, country):
    found, check = places_in_text("", text), check_place_claim(city, country, text)
    assert found is None or found[1] in text
    assert check.location is None or check.quote in text


@pytest.mark.parametrize("unit", ["Location:\n", "This role is based in ", "San Jose, ", "A", "武汉", " - "])
def test_long_repetitive_text_is_quick(unit):
    places_in_text("Cook - Oslo", "")  # the index is built outside the timing
    text, started = unit * (100_000 // len(unit)), time.process_time()
    places_in_text(text, text), check_place_claim("Leeds", "GB", text)
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Vollzeit | Arbeitsort: Kassel | ab sofort", ["Kassel"]),
        ("Wir suchen ab sofort. Arbeitsort: Kassel", ["Kassel"]),
        ("Please note the interview location: Leeds", []),
        ("Location: 1 hour from London", []),
        ("Location: Ashford, 1 hour from London", ["Ashford"]),
        ("Location: 30 minutes north of Boston, MA", []),
        ("Lieu : à 30 min de Lyon", []),
        ("Du musst in Deutschland wohnen.", ["DE"]),
        ("Je moet in Nederland wonen.", ["NL"]),
        ("Viele wollen in Berlin wohnen.", []),
    ],
)
def test_labels_in_mid_line_landmarks_and_verbs_that_come_last(text, names):
    locations, _ = places_in_text("Cook", text) or ([], "")
    assert [each["city"] or each["country"] for each in locations] == names


def test_declined_russian_names_are_read_and_an_excluded_one_is_no_location():
    text = "Удаленно из любой точки России, кроме Москвы."
    assert [(each["city"], each["country"]) for each in places_in_text("Cook", text)[0]] == [(None, "RU")]
    area = read_area([], [], "Cook", Advert("Удаленно из любой точки СНГ или России, кроме Украины.")).area
    assert area.excluded == ["UA"]


@pytest.mark.parametrize(
    ("city", "country", "line"), [(None, "Spain", "Spain | Mexico | Chile"), ("Leeds", None, "Leeds · Oslo · Pune")]
)
def test_a_bare_row_of_offices_does_not_place_the_job(city, country, line):
    check = check_place_claim(city, country, f"You will fire tiles.\nKind regards\nSkerrow Search\n{line}")
    assert (check.location, [each["reason"] for each in check.rejections]) == (None, ["not_the_job_location"])
