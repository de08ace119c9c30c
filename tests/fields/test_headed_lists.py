import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.lists import MOST_ITEMS, requirements_and_benefits

HEADINGS = {
    "requirements": ["What you’ll bring", "Dein Profil", "Requisitos:", "任职要求", "Required and preferred skills"],
    "benefits": ["Perks & Benefits", "Wir bieten", "Ce que nous offrons", "福利待遇", "What's in it for you?"],
    None: ["", "Responsibilities", "Preferred qualifications", "Essential functions", "Required documents"],
}


@pytest.mark.parametrize(("heading", "name"), [(h, name) for name, headings in HEADINGS.items() for h in headings])
def test_headings(heading, name):
    assert requirements_and_benefits([(heading, ["A van"])]) == ({name: (["A van"], heading)} if name else {})


def test_the_nearest_heading_that_says_anything_decides():
    lists = [("Benefits\nNorway", ["Skis"]), ("Qualifications\nNice to have", ["Latin"])]
    assert requirements_and_benefits(lists) == {"benefits": (["Skis"], "Benefits")}


def test_lists_of_one_kind_are_joined_and_tidied():
    lists = [("Skills", ["Either of:", "Welding;", "n/a"]), ("Education", ["Welding", "A diploma"])]
    assert requirements_and_benefits(lists) == {"requirements": (["Welding", "A diploma"], "Skills")}


@given(st.lists(st.text(max_size=12), max_size=50))
def test_items_are_few_and_distinct(items):
    found, _ = requirements_and_benefits([("Perks", ["Lunch", *items])])["benefits"]
    assert found[0] == "Lunch" and len(set(found)) == len(found) <= MOST_ITEMS
