"""Whose money an amount is, and where a range ends."""

from pathlib import Path

import pytest

from jobspiders.fields.salary import read_pay
from tests.fields.test_salary_prose import main


@pytest.mark.parametrize(
    ("country", "text"),
    [
        ("US", "You advise surgeons whose compensation is $400,000 to $600,000."),
        ("GB", "You'll recruit accountants with salaries of £45,000 - £70,000."),
        ("US", "Our courses put veterans into jobs paying $30 an hour."),
        ("IN", "Do not apply if your current CTC is over 20 LPA."),
        ("US", "We lend to families making $40,000 - $70,000 a year."),
        ("US", "The firm quotes clients $300 per hour."),
        ("US", "You have sold licences at $40,000 - $90,000 per year."),
        ("US", "Once promoted, you can earn $60,000 - $70,000 a year."),
        ("US", "We pay well above the minimum wage of $15.00 per hour."),
        ("US", "Guests pay $3,000 - $5,000 per month."),
        ("GB", "The studio can be booked at £30 per hour."),
        ("US", "Run a route that brings $200,000 - $300,000 annually."),
        ("US", "Hazard pay: $200 per week"),
        ("US", "Long-term disability: up to $8,000 per month"),
        ("IT", "L'affitto in città è di 800-1.100 € al mese."),
    ],
)
def test_the_money_of_others_and_extras_called_pay_are_not_taken(country, text):
    assert main(text, country) is None


@pytest.mark.parametrize(
    "text",
    [
        "We want a cook whose bread is famous, and the wage is $24 per hour.",
        "For a cook whose bread is famous this job pays $24 per hour.",
        "Greet customers and earn $24 per hour.",
        "Care for clients at a wage of $24 per hour.",
        "We are looking for a cleaner at $24 per hour.",
        "Mentor to Young People $24 per hour",
    ],
)
def test_other_people_in_the_sentence_do_not_hide_the_pay(text):
    assert main(text, "US") == (24, 24, "USD", "hour")


@pytest.mark.parametrize(
    ("country", "text", "bounds"),
    [
        ("US", "Salary: $52,000 thru $61,000", (52_000, 61_000)),
        ("GB", "Salary £26,500 rising to £29,000", (26_500, 29_000)),
        ("RO", "Salariu între 6.000 și 7.200 lei", (6000, 7200)),
        ("LV", "Alga no 1400 līdz 1750 EUR", (1400, 1750)),
        ("HU", "Fizetés 450 000 és 620 000 Ft között", (450_000, 620_000)),
        ("HR", "Plaća 1.300 i 1.600 eura mjesečno", (1300, 1600)),
        ("ES", "Sueldo entre los 21.000 y los 25.000 euros", (21_000, 25_000)),
        ("IT", "RAL tra i 27.000 e i 33.000 euro", (27_000, 33_000)),
        ("DE", "Seit 2000 und 3.400 € Gehalt im Monat", (3400, 3400)),
        ("DE", "Jahresgehalt 51.000 € sowie Bonus", (51_000, 51_000)),
        ("US", "Wages begin at $19 an hour.", (19, None)),
        ("US", "The salary will not exceed $84,000.", (None, 84_000)),
    ],
)
def test_one_bound_is_not_passed_off_as_the_whole_pay(country, text, bounds):
    assert main(text, country)[:2] == bounds


def test_a_market_average_is_not_the_pay_but_pay_above_it_is():
    def minimums(text):
        return [each["min"] for each in read_pay([], "Cook", text, locations=[]).salaries]

    assert minimums("Average salary for this role: £29,500") == []
    assert minimums("We offer an above-average salary of £29,500 per year") == [29500]


def test_a_sum_is_pay_only_with_evidence_that_it_is_this_jobs():
    wrong = {}
    for line in Path(__file__).with_name("sums.txt").read_text(encoding="utf-8").splitlines()[1:]:
        country, title, text, bound = line.replace("\\n", "\n").replace("\\t", "\t").split("|")
        places = [{"country": country, "city": None, "region": None, "text": country}] if country else []
        found = [each["min"] or each["max"] for each in read_pay([], title, text, locations=places).salaries[:1]]
        if found != ([float(bound)] if bound else []):
            wrong[text] = found
    assert wrong == {}
