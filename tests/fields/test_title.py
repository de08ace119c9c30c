import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.title import clean_title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("☆☆ Kiln Operator ☆☆", "Kiln Operator"),
        ("👩🏽‍🍳Cook🇮🇹Naples ✔️", "Cook Naples"),
        ("Porter ***nights***, *new* site", "Porter nights, new site"),
        (">>> Welder (🔥) - 🔥", "Welder"),
        ("+++ Fahrer (🚚 Klasse C) +++", "Fahrer (Klasse C)"),
        ("Q&amp;amp;A\xa0 Lead &#8211; <b>Oslo</b>\u200b", "Q&A Lead – Oslo"),
        ("F♯ Programmer", "F# Programmer"),
        ("★★★", None),
        ("N/A", None),
        (None, None),
    ],
)
def test_decoration_goes(text, title):
    assert clean_title(text) == title


@pytest.mark.parametrize(
    "title",
    [
        *("Lead, C# and C++", ".NET Lead", "Koch*in / Bäcker*in (m/w/*)", "Porter, 5* Hotel", "=1+1 Clerk"),
        *("Tutor for ages 5~9, $20+", "Brixo® Fitter <Remote>", "【急募】㈱山田 事務（週３日）", "#1 Closer!"),
    ],
)
def test_words_are_untouched(title):
    assert clean_title(title) == title


def test_a_long_title_is_cut_at_a_word():
    assert clean_title("Teacher, " * 40) == ("Teacher, " * 22).rstrip(", ")
    assert clean_title("师" * 300) == "师" * 199


@given(st.lists(st.sampled_from([*"★🔥* -()!~", "Cook", "été", "老师"]), max_size=25).map("".join))
def test_no_letter_is_lost_or_added(text):
    assert list(filter(str.isalpha, clean_title(text) or "")) == list(filter(str.isalpha, text))
