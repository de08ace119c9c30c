import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.categories import categories_of, category_names
from tests.adverts import job_from


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Senior Backend Engineer", ["Software Engineering"]),
        ("Mechanical Engineer", ["Engineering"]),
        ("Sales Associate", ["Retail"]),
        ("Sales and Marketing Lead", ["Sales", "Marketing"]),
        ("Marketing Lecturer", ["Education"]),
        ("Technical Recruiter, Software", ["Human Resources"]),
        ("Software Sales Executive", ["Sales"]),
        ("Software Engineer, Payroll", ["Software Engineering"]),
        ("Data Entry Clerk", ["Administration"]),
        ("Chef de projet", ["Project Management"]),
        ("Finanzbuchhalter (m/w/d)", ["Finance and Accounting"]),
        ("高中物理老师", ["Education"]),
        ("IT Lead", ["IT"]),
        ("Make it happen", []),
    ],
)
def test_from_the_title(title, expected):
    assert categories_of(title, None) == (expected, title if expected else None)


def test_the_department_settles_a_title_that_only_hints():
    assert categories_of("Staff Engineer", "Software") == (["Software Engineering"], "Software")
    assert categories_of("Nurse", "Finance") == (["Healthcare"], "Nurse")


def test_the_description_settles_a_title_that_names_nothing():
    job = job_from("You will help each nurse and physician, and chart every patient.", "Team Member")
    assert (job.categories, [doubt["field"] for doubt in job.doubts]) == (["Healthcare"], ["categories"])
    assert job_from("You will help a nurse, an accountant and a driver.").categories == []


@given(st.text(max_size=40), st.text(max_size=20))
def test_categories_come_from_the_fixed_list(title, department):
    found, _ = categories_of(f"{title} nurse", department)
    assert 1 <= len(found) <= 2 and set(found) <= set(category_names())
