import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.workplace import (
    stated_workplace,
    workplace_in_places,
    workplace_in_text,
    workplace_in_title,
    workplace_support,
)
from jobspiders.items import Place


def value(finding):
    return finding and finding[0]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("remote", ["Remote", "TELECOMMUTE", "ORA_REMOTE", "fully", "remote-location", "Télétravail", "FullyRemote"]),
        ("hybrid", ["Hybrid", "Flex", "ORA_HYBRID", "Hybrid Remote", "Partially remote", "Híbrido", "40% remote"]),
        ("onsite", ["OnSite", "on_site", "ORA_ON_SITE", "In-Office", "Office", "Presencial", "Vor Ort"]),
        (None, [None, "", "unspecified", "none", "No remote", "Non-Remote", "Full time", "Flexible hours"]),
    ],
)
def test_a_platforms_field(expected, spellings):
    assert {words: stated_workplace(words) for words in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Tulsa, OK or Remote"], "remote"),
        (["Ghent (Hybrid)", "Remote - Belgium"], "remote"),
        (["Hybrid"], "hybrid"),
        (["Hybrid Remote, Reno, Nevada"], "hybrid"),
        (["Leeds (2 days in office)"], "hybrid"),
        (["Derby - Onsite"], "onsite"),
        (["Worldwide"], "remote"),
        (["Anywhere in Portugal"], "remote"),
        (["Homeoffice"], "remote"),
        (["Удалённо"], "remote"),
        (["フルリモート"], "remote"),
        (["Omaha Home Office"], None),
        (["Mountain Home, ID"], None),
        (["Remote site, Pilbara"], None),
        (["Oslo"], None),
    ],
)
def test_wording_in_places(texts, expected):
    assert value(workplace_in_places([Place(text=text) for text in texts])) == expected


def test_remote_given_as_a_city_is_quoted():
    assert workplace_in_places([Place(city="Remote", country="US")]) == ("remote", "Remote")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Bookkeeper (Remote)", "remote"),
        ("Bookkeeper - US Remote", "remote"),
        ("Remote Bookkeeper", "remote"),
        ("Buchhalter (m/w/d) 100% remote", "remote"),
        ("Bookkeeper | Hybrid", "hybrid"),
        ("Bookkeeper (On-site)", "onsite"),
        ("Hybrid Cloud Architect", None),
        ("Engineer - Hybrid Powertrain", None),
        ("Remote Sensing Scientist", None),
        ("Technician, Remote Monitoring", None),
        ("Virtual Reality Developer", None),
        ("Bookkeeper (Not Remote)", None),
    ],
)
def test_titles(title, expected):
    assert value(workplace_in_title(title)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This is a fully remote position.", "remote"),
        ("The role is remote within Spain.", "remote"),
        ("You’ll work remotely, with a yearly meet-up.", "remote"),
        ("Location: Remote (UK)", "remote"),
        ("Remote: Yes", "remote"),
        ("Work model\nHybrid (remote on Fridays)", "hybrid"),
        ("We follow a hybrid work model.", "hybrid"),
        ("You are in our Leeds office three days a week.", "hybrid"),
        ("This role is on-site 3 days per week.", "hybrid"),
        ("Bis zu 2 Tage Homeoffice pro Woche.", "hybrid"),
        ("Télétravail possible deux jours par semaine.", "hybrid"),
        ("週2日の出社が必要です", "hybrid"),
        ("#LI-Hybrid", "hybrid"),
        ("This position is based on site in Hull.", "onsite"),
        ("We work on-site five days a week.", "onsite"),
        ("You can work from our office in Reno, 5 days a week.", "onsite"),
        ("Work in the office or at home, 5 days a week.", None),
        ("Modalidad: Presencial", "onsite"),
        ("This is not a remote position.", None),
        ("This role is not remote.", None),
        ("Remote: No", None),
        ("If this is a remote role, pay depends on where you live.", None),
        ("Some roles allow a hybrid schedule.", None),
        ("This is a remote-first company.", None),
        ("This is a hybrid role combining sales and support.", None),
        ("You will run our hybrid cloud and support remote teams.", None),
        ("Perks: an on-site gym.", None),
        ("Part-time, two days a week in the office.", None),
        ("This is a remote role.\n#LI-Onsite", None),
    ],
)
def test_text_counts_only_when_it_is_about_this_job(text, expected):
    found = workplace_in_text(f"We make kites in İzmir.\n{text}\nApply today.")
    assert value(found) == expected
    assert found is None or found[1] in text


@pytest.mark.parametrize(
    ("claim", "text", "quote"),
    [
        ("remote", "We make kites. Our whole team works remotely.", "Our whole team works remotely."),
        ("hybrid", "Wir arbeiten hybrid.", "Wir arbeiten hybrid."),
        ("remote", "We make kites.", None),
        ("remote", "Remote work is not offered.", None),
        ("remote", "You will work on remote sensing.", None),
        ("remote", "This is a hybrid role. Remote work on Fridays.", None),
        ("sometimes", "This is a remote role.", None),
    ],
)
def test_support_for_a_claim(claim, text, quote):
    assert workplace_support(claim, text) == quote


WORDS = [
    "this ",
    "role ",
    "is ",
    "a ",
    "remote",
    "hybrid ",
    "on-site ",
    "Location",
    ":",
    "\n",
    ". ",
    "3 days ",
    "İ",
    "ß",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=30).map("".join))
def test_every_quote_is_in_the_text(text):
    findings = [workplace_in_text(text), workplace_in_title(text), workplace_in_places([Place(text=text)])]
    assert all(found[1] in text for found in findings if found)
    assert (workplace_support("remote", text) or "") in text


@pytest.mark.parametrize("unit", ["remote ", "this role is ", "Location:\n", "3 days ", " ", "home office "])
def test_long_repetitive_text_is_quick(unit):
    text, started = unit * (100_000 // len(unit)), time.process_time()
    workplace_in_text(text), workplace_in_title(text), workplace_in_places([Place(text=text)])
    workplace_support("remote", text)
    assert time.process_time() - started < 2
