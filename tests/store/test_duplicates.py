"""Which postings repeat an earlier one."""

import pytest

from jobspiders.items import Pay, Place
from jobspiders.store import duplicates
from tests.store.stores import DUTIES, observe, posting, read, told

ABOUT_US = "".join(
    f"<p>We have kept light number {number} burning since the harbour was built.</p>" for number in range(9)
)


def originals(url):
    return {job.id[-1]: job.duplicate_of and job.duplicate_of[-1] for job in read(url)[0]}


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("one", "other", "is_duplicate"),
    [
        ({}, {"company": "TARNWICK LIGHTS, Inc.", "places": [Place("Leeds, England, United Kingdom")]}, True),
        ({}, {"description": DUTIES.replace(". ", ".</li><li>").replace("p>", "li>") + "<p>Apply today!</p>"}, True),
        ({"places": [Place("Remote, UK")]}, {"places": [Place("United Kingdom - Remote")]}, True),
        ({}, {"pay": [Pay(30_000, 30_000, "GBP", "year")]}, True),
        ({}, {"title": "Senior Lamp Keeper"}, False),
        ({"title": "C Developer"}, {"title": "C++ Developer"}, False),
        ({}, {"places": [Place("York, UK")]}, False),
        ({"places": [Place("Quillmoor, UK")]}, {"places": [Place("Oxbeltide, UK")]}, False),
        ({"places": [Place("Quillmoor")]}, {"places": [Place("Oxbeltide")]}, False),
        ({}, {"company": "Greyhaven Lights"}, False),
        ({"company": None}, {"company": None}, False),
        ({"description": None}, {"description": None}, False),
        ({"employment_type": "Part time"}, {"employment_type": "Full time"}, False),
        ({"pay": [Pay(30_000, None, "GBP", "year")]}, {"pay": [Pay(40_000, None, "GBP", "year")]}, False),
        (
            {"description": ABOUT_US + DUTIES},
            {"description": ABOUT_US + "<p>You will paint the tower each spring.</p>"},
            False,
        ),
    ],
)
def test_what_makes_a_duplicate(url, db, one, other, is_duplicate):
    observe(db, "a", [posting(1, **one), posting(2, "dock", **other)])
    assert originals(url) == {"1": None, "2": "1" if is_duplicate else None}


def test_the_earliest_open_posting_is_always_the_original(url, db):
    for number in (1, 2, 3):
        observe(db, "a", [posting(number, "dock" if number > 1 else "quay")])
    assert originals(url) == {"1": None, "2": "1", "3": "1"}
    assert 2 in told(url, distinct=True, board="greenhouse:dock")
    revision = read(url)[1]
    observe(db, "b", [posting(1, closed=True)])
    assert originals(url) == {"2": None, "3": "2"}
    assert told(url, revision, distinct=True)[2] != "closed"
    observe(db, "c", [posting(1)])
    assert originals(url) == {"1": None, "2": "1", "3": "1"}
    observe(db, "d", [posting(1, title="Cook")])
    assert originals(url) == {"1": None, "2": None, "3": "2"}


def test_comparisons_grow_in_step_with_the_postings(url, db, monkeypatch):
    compared, repeats = [], duplicates._Member.repeats
    monkeypatch.setattr(duplicates._Member, "repeats", lambda *pair: compared.append(1) or repeats(*pair))
    for start in range(0, 100, 10):
        observe(db, "a", [posting(n, description=f"<p>Tend lamp {n}.</p>") for n in range(start, start + 10)])
    assert 0 < len(compared) <= duplicates.MOST_ORIGINALS * 100
    (copy,) = observe(db, "a", [posting(100, description="<p>Tend lamp 77.</p>")])
    assert copy.duplicate_of == posting(77).id
