"""Pay fields, with figures or as free text."""

import pytest

from jobspiders.fields.salary import read_pay
from jobspiders.items import Pay
from tests.fields.test_salary_prose import figures, place


def read(*stated, text="", country="US"):
    return read_pay(stated, "", text, locations=[place(country)] if country else [])


def reasons(reading):
    return [(each["field"], each["reason"]) for each in reading.rejections]


@pytest.mark.parametrize(
    ("spelling", "amount", "period"),
    [
        ("per-year-salary", 60_000, "year"),
        ("1 YEAR", 60_000, "year"),
        ("Annually", 60_000, "year"),
        ("PerAnnum", 60_000, "year"),
        ("PER_MONTH", 5000, "month"),
        ("monatlich", 5000, "month"),
        ("WEEK", 900, "week"),
        ("per-day-wage", 300, "day"),
        ("HOURLY", 25, "hour"),
        ("per-hour-wage", 25, "hour"),
        ("two_weeks", 2000, None),
        ("2 WEEK", 2000, None),
        ("bi-week-salary", 2000, None),
        ("semi-month-salary", 2500, None),
        ("one-time", 20_000, None),
    ],
)
def test_periods_in_any_spelling(spelling, amount, period):
    reading = read(Pay(amount, amount, "USD", spelling))
    assert (figures(reading.salaries[0]), reading.inferred) == ((amount, amount, "USD", period), ())
    assert (reading.origin, reading.rejections) == ("field", [])


@pytest.mark.parametrize(
    ("spelling", "country", "code"),
    [("RMB", None, "CNY"), ("try", None, "TRY"), ("$", "NZ", "NZD"), ("Euro", None, "EUR"), ("MVR", None, "MVR")],
)
def test_currencies_in_any_spelling(spelling, country, code):
    assert read(Pay(20_000, 30_000, spelling, "month"), country=country).salaries[0]["currency"] == code


@pytest.mark.parametrize(
    ("pay", "expected", "rejected"),
    [
        (Pay("52000.00", "61,000", "USD", "year"), (52_000, 61_000, "USD", "year"), []),
        (Pay("$52k", "$61k"), (52_000, 61_000, "USD", "year"), []),
        (Pay(61_000, 52_000, "USD", "year"), (52_000, 61_000, "USD", "year"), []),
        (Pay(0, 61_000, "USD", "year"), (None, 61_000, "USD", "year"), []),
        (Pay(52_000, None, "USD", "year"), (52_000, None, "USD", "year"), []),
        (Pay(-1, 61_000, "USD", "year"), (None, 61_000, "USD", "year"), [("salary_min", "not_positive")]),
        (Pay(1, 61_000, "USD", "year"), (None, 61_000, "USD", "year"), [("salary_min", "implausible_amount")]),
        (Pay(21, 26, "USD", "Annually"), (21, 26, "USD", "hour"), [("salary_period", "implausible_period")]),
        (Pay(90, 110, "USD", "year"), (90, 110, "USD", None), [("salary_period", "implausible_period")]),
        (
            Pay(52_000, 61_000, "USD", "hour"),
            (52_000, 61_000, "USD", "year"),
            [("salary_period", "implausible_period")],
        ),
        (
            Pay(52_000, 61_000, "ZZZ", "year"),
            (52_000, 61_000, "USD", "year"),
            [("salary_currency", "unknown_currency")],
        ),
        (Pay(240_000, 300_000, "CNY", "month"), (240_000, 300_000, "CNY", "year"), []),
        (Pay("52,000 - 61,000", None, "CAD", "YEAR"), (52_000, 61_000, "CAD", "year"), []),
        (Pay(currency="USD $52,000.00 - USD $61,000.00 /Yr."), (52_000, 61_000, "USD", "year"), []),
    ],
)
def test_figures_are_repaired(pay, expected, rejected):
    reading = read(pay)
    assert ([figures(each) for each in reading.salaries], reasons(reading)) == ([expected], rejected)


@pytest.mark.parametrize(
    ("pay", "rejected"),
    [
        (Pay(), []),
        (Pay(0, 0, "USD", "year"), []),
        (Pay(float("nan"), float("inf"), "USD"), []),
        (Pay(1, 1, "USD", "year"), [("salary", "implausible_amount")]),
        (Pay(1, 999_999_999, "USD", "year"), [("salary_min", "implausible_amount"), ("salary", "implausible_amount")]),
        (Pay(30_000, 40_000, "USD", "year", "Target Bonus"), [("salary", "not_base_pay")]),
        (Pay(text="$3,000 signing bonus"), [("salary", "not_base_pay")]),
        (Pay(text="To be discussed"), []),
        (Pay(text="Grade 7 - 9"), []),
        (Pay(text="M1-M6, 37 hours, 0.6 FTE"), []),
    ],
)
def test_fields_without_pay(pay, rejected):
    reading = read(pay)
    assert (reading.salaries, reading.origin, reasons(reading)) == ([], None, rejected)


@pytest.mark.parametrize(
    ("text", "country", "expected"),
    [
        ("£44,000+ per year", "GB", (44_000, None, "GBP", "year")),
        ("31,200 - 35,900", "GB", (31_200, 35_900, "GBP", "year")),
        ("SCP 12-17 £27,711 - £30,060 FTE", "GB", (27_711, 30_060, "GBP", "year")),
        ("18 - 22", "US", (18, 22, "USD", "hour")),
        ("$310 - $420/Day ($22.14 - $30.00 per hour)", "US", (310, 420, "USD", "day")),
        ("$118K – $160K • Offers Equity • $20K Commission", "US", (118_000, 160_000, "USD", "year")),
        ("1.6-2.1万·14薪", "CN", (16_000, 21_000, "CNY", "month")),
        ("180-250/天", "CN", (180, 250, "CNY", "day")),
        ("9 000 — 40 000 ₽", "RU", (9000, 40_000, "RUB", "month")),
        ("3-5 Lacs PA", "IN", (300_000, 500_000, "INR", "year")),
        ("800-900 Omani Riyal", "OM", (800, 900, "OMR", "month")),
        ("2.4 million local money", "KR", None),
        ("Discussed at interview", "GB", None),
    ],
)
def test_free_text(text, country, expected):
    assert [figures(each) for each in read(Pay(text=text), country=country).salaries] == (
        [expected] if expected else []
    )


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("50.50 hourly / 30 to 35 hours per week", 50.5, 50.5),
        ("27.25 hourly / 37.5 hours per week", 27.25, 27.25),
        ("22.00 to 26.00 hourly / 30 hours per week", 22, 26),
        ("24,50 $ de l'heure / 32 à 40 heures par semaine", 24.5, 24.5),
        ("$25/hr - 36-40 hrs/wk", 25, 25),
        ("$17 - 40 hours per week", 17, 17),
        ("$17 - 30 to 40 hrs", 17, 17),
        ("$19.50 - 20 Std./Woche", 19.5, 19.5),
        ("$24 per hour - 12 week placement", 24, 24),
        ("$24 - 12 openings", 24, 24),
        ("$24/hr - 28", 24, 28),
        ("$24 - 28 hr", 24, 28),
        ("$24 - 28 plus tips", 24, 28),
    ],
)
def test_a_count_beside_pay_is_not_its_other_bound(text, low, high):
    assert [figures(each) for each in read(Pay(text=text), country="CA").salaries] == [(low, high, "CAD", "hour")]


def test_a_missing_period_comes_from_the_label_or_from_prose_that_repeats_the_figures():
    for reading in (
        read(Pay(4000, 5000, "USD", text="Monthly pay range")),
        read(Pay(4000, 5000, "USD"), text="Lunch is $15 a day.\nInterns get $4,000-$5,000 per month."),
        read(Pay(text="$4,000 - $5,000"), text="Interns get $4,000-$5,000 per month."),
    ):
        assert (reading.salaries[0]["period"], reading.inferred) == ("month", ())
    assert read(Pay(4000, 5000, "USD"), text="Others get $4,000-$6,000 per month.").salaries[0]["period"] is None


def test_a_field_beats_the_text_and_an_empty_one_does_not():
    text = "Salary: $70,000"
    assert read(Pay(52_000, 61_000, "USD", "year"), text=text).salaries[0]["min"] == 52_000
    assert read(Pay(text="Competitive"), text=text).origin == "text"


def test_the_tier_for_the_jobs_place_comes_first():
    tiers = Pay(150_000, 180_000, "USD", "year", "US"), Pay(80_000, 95_000, "GBP", "year", "London")
    reading = read(*tiers, country="GB")
    assert [each["text"] for each in reading.salaries] == [
        "London: 80000 - 95000 GBP year",
        "US: 150000 - 180000 USD year",
    ]
