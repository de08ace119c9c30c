import pytest

from jobspiders.items import Pay
from jobspiders.pipelines.salary import VerifySalary
from tests.pipelines.stages import after, pay, read, reasons


def claim(low, high, currency="EUR", period="year"):
    return {"salary_min": low, "salary_max": high, "salary_currency": currency, "salary_period": period}


def test_a_true_claim_is_kept_with_the_adverts_words():
    job = read()
    job.description_text, job.claims = "The salary is EUR 48,000 to 55,000 a year.", claim(48000, 55000)
    VerifySalary().process_item(job)
    assert (pay(job), job.claims) == ((48000, 55000, "EUR", "year"), {})
    assert job.provenance["salary"]["source"] == "model"
    assert "48,000 to 55,000" in job.provenance["salary"]["quote"]


@pytest.mark.parametrize(
    "text",
    [
        "We pay well.",
        "We ship 148000 parcels a year.",
        "You will manage a budget of EUR 48,000 a year.",
        "There is a signing bonus of EUR 48,000.",
    ],
)
def test_money_that_is_not_this_jobs_pay_is_rejected(text):
    job = after(claim(48000, 48000), text)
    assert job.salary is None
    assert any(name.startswith("salary") for name, _ in reasons(job))


def test_a_dropped_decimal_point_changes_nothing():
    assert pay(after(claim(1640, 1890, period="month"), "Pay: EUR 16.40 - 18.90 per hour")) == (
        16.4,
        18.9,
        "EUR",
        "hour",
    )


def test_stated_pay_wins():
    job = after(claim(90000, 90000), "Salary: EUR 90,000 a year", pay=[Pay(40000, 45000, "EUR", "year")])
    assert pay(job) == (40000, 45000, "EUR", "year")


def test_a_currency_alone_is_no_salary():
    assert reasons(after(claim(None, None))) == [("salary", "no_amount")]
