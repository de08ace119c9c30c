import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.placeholders import LONGEST_PHRASE, is_placeholder, tidy_phrase


@pytest.mark.parametrize(
    "text",
    [
        *(None, " ", "--", "N/A", "[Unknown]", "t.b.d.", "Not specified.", "none listed", "No benefits mentioned"),
        *("Salary is not stated in the advert", "Non précisé", "暂无", "{{company}}", "UNAVAILABLE"),
    ],
)
def test_placeholders(text):
    assert is_placeholder(text)


@pytest.mark.parametrize("text", ["No experience required", "Unknown Pleasures Ltd", "Nancy", "无锡", "0", "C"])
def test_real_values(text):
    assert not is_placeholder(text)


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("• - Paid leave;", "Paid leave"),
        ("2) Paid leave, paid leave, Paid leave", "Paid leave"),
        ("✅ Gym, gym", "Gym"),
        ("包住，包住", "包住"),
        ("3.5 years of C++", "3.5 years of C++"),
        ("-20% on meals", "-20% on meals"),
        ("day to day", "day to day"),
        ("- n/a", None),
    ],
)
def test_tidy_phrase(text, tidied):
    assert tidy_phrase(text) == tidied


@given(st.lists(st.sampled_from([*"•-, .1)", "pay", "leave ", "x" * 90])).map("".join))
def test_a_tidied_phrase_is_a_short_part_of_its_source(text):
    tidied = tidy_phrase(text) or ""
    assert tidied in " ".join(text.split()) and len(tidied) <= LONGEST_PHRASE
