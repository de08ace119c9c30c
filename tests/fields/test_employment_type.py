import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.employment import (
    employment_type_in_text,
    employment_type_in_title,
    employment_type_support,
    stated_employment_type,
)


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts]


STATED = {
    "full_time": ["FullTime", "FULL_TIME", "SALARIED_FT", "Permanent", "CDI", "Regular", "Vollzeit", "全职"],
    "part_time": ["Permanent - Part Time", "CDI temps partiel", "Teilzeit", "parttime_permanent"],
    "internship": ["FULL_TIME, INTERN", "Part-time Co-op", "Stage", "Praktikum"],
    "temporary": ["fixed_term_full_time", "Fixed-term contract", "CDD", "PER_DIEM", "Seasonal"],
    "contract": ["CONTRACTOR", "Freelance", "Full-time contract"],
    "volunteer": ["VOLUNTEER"],
    None: [None, "OTHER", "Flexible", "Full or part-time", "FULL_TIME, PART_TIME", "International"],
}
TITLES = {
    "internship": ["Kiln Intern (Full-time)", "Stage - Juriste", "Pflichtpraktikum Einkauf", "数据实习生"],
    "contract": ["Tester (6-month contract)", "Tester - Contractor", "Freelance Editor"],
    "temporary": ["Clerk, 12 Month FTC", "Clerk (Maternity Cover)"],
    "part_time": ["Part-Time Cook", "Cook (PT)"],
    None: [
        *("Internal Auditor", "Contract Manager", "Stage Manager", "Volunteer Coordinator", "Temporary Works Lead"),
        *("Cook, full or part time", "Medewerker intern transport", "Physical Therapist (PT)", "Engineer, Temporal"),
    ],
}
TEXTS = {
    "part_time": ["Intro\n• Job Type: Part-time", "This is a remote, part-time position.", "Arbeitszeit\tTeilzeit"],
    "full_time": ["Employment type:\nFull time", "This role is full-time.", "Status: Full-time, non-exempt"],
    "contract": ["This is a 6-month contract role.", "Job Type & Duration: Contract"],
    "internship": ["Hours: full-time\nThis is a paid internship."],
    None: [
        *("Full-time employees get a pension.", "This is not a part-time role.", "Hours: regular office hours"),
        *("Contract: one-year contract", "Internship experience helps."),
    ],
}


@pytest.mark.parametrize(("words", "value"), cases(STATED))
def test_stated(words, value):
    assert stated_employment_type(words) == value


@pytest.mark.parametrize(("title", "value"), cases(TITLES))
def test_in_title(title, value):
    assert employment_type_in_title(title) == (value and (value, title))


@pytest.mark.parametrize(("text", "value"), cases(TEXTS))
def test_in_text(text, value):
    found, quote = employment_type_in_text(text) or (None, "")
    assert found == value and quote in text


def test_a_claim_needs_words_about_this_job():
    assert employment_type_support("part_time", "Cook\nJoin us. You will work part-time.") == "You will work part-time"
    assert employment_type_support("internship", "Cook\nYou will mentor interns.") is None
    assert employment_type_support("full_time", "Full-time employees get a pension.") is None
    assert employment_type_support("full_time", "Job type: Part-time\nIt may grow to full-time.") is None
    assert employment_type_support("none", "Volunteer coordinator") is None


@given(st.lists(st.sampled_from(["This is a ", "Job type", ":", "\t", "\n", "part-time", " role", "."])).map("".join))
def test_a_quote_is_always_in_the_text(text):
    value, quote = employment_type_in_text(text) or ("part_time", "")
    assert value == "part_time" and quote in text
