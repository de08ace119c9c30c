"""What holds for any input."""

import json
import re
import timeit
from time import process_time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.salary import check_pay_claim, read_pay
from jobspiders.items import Pay
from tests.fields.test_salary_prose import figures, place

PIECES = [
    *("Salary", "Pay:", "bonus", "from", "up to", "between", "and", "to", "per", "hour", "a year", "gross", "Minimum"),
    *(
        "$",
        "€",
        "£",
        "USD",
        "kr",
        "円",
        "k",
        "m",
        "万",
        "千",
        "LPA",
        "月給",
        "-",
        "~",
        "+",
        "/",
        "(",
        ")",
        ".",
        ",",
        "\n",
    ),
    *("0", "7", "18", "25.50", "120", "000", "2,500", "45.000", "61,000", "90000", "1 200", "４５", "²"),
]
adverts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " "])), max_size=16).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)
places = st.lists(st.sampled_from(["US", "CA", "DE", "CN", "JP", "IN", "AQ", None]).map(place), max_size=2)
values = st.none() | st.floats() | st.integers() | st.text(max_size=12) | adverts
words = st.none() | st.text(max_size=12) | adverts


def assert_sound(reading):
    json.dumps([reading.salaries, reading.rejections], allow_nan=False)
    assert bool(reading.salaries) == bool(reading.origin)
    for salary in reading.salaries:
        bounds = [each for each in (salary["min"], salary["max"]) if each is not None]
        assert bounds and bounds == sorted(bounds) and bounds[0] > 0


def assert_grounded(salary, source):
    """Each bound starts with digits that the salary's own words show, and those words are the source's."""
    assert salary["text"] in source
    written = "".join(str(int(digit)) for digit in re.findall(r"\d", salary["text"]))
    for bound in filter(None, (salary["min"], salary["max"])):
        digits = f"{bound:f}".replace(".", "").strip("0")
        is_compound = re.search(r"[万千€]\s?\d", salary["text"])
        assert digits in written or is_compound, (bound, salary["text"])


@given(adverts | st.text(), places)
def test_no_salary_has_figures_absent_from_its_text(text, locations):
    for stated, title, body in (([], "", text), ([], text, ""), ([Pay(text=text)], "", "")):
        reading = read_pay(stated, title, body, locations=locations)
        assert_sound(reading)
        for salary in reading.salaries:
            assert_grounded(salary, text)


@given(st.builds(Pay, values, values, words, words, words), adverts, places)
def test_any_field_or_claim_is_survived(pay, text, locations):
    assert_sound(read_pay([pay], "", text, locations=locations))
    checked = check_pay_claim(pay, "", text, locations=locations)
    assert_sound(checked)
    for salary in checked.salaries:
        assert_grounded(salary, text)


@given(
    st.integers(20_000, 300_000),
    st.integers(0, 40_000),
    st.sampled_from([",", ".", " ", "\u202f", "'", ""]),
    st.sampled_from(["€{} - €{}", "{} to {} EUR", "{} € – {} €", "between EUR {} and {}"]),
)
def test_a_range_reads_the_same_in_every_notation(low, spread, separator, shape):
    written = shape.format(*(f"{each:,}".replace(",", separator) for each in (low, low + spread)))
    reading = read_pay([], "", f"Salary: {written} per year")
    assert [figures(each) for each in reading.salaries] == [(low, low + spread, "EUR", "year")]


@pytest.mark.parametrize(
    "unit",
    [
        "1",
        "1,",
        "111 ",
        "$",
        "$1 - ",
        "Salary: $50,000 ",
        "Pay\n$20\n",
        "(",
        "\n",
        "a",
        "-",
        "5万",
        "up to $9 (",
        "$9 - 8 h ",
    ],
)
def test_time_is_linear(unit):
    def seconds(size):
        text = f"Salary: $100 {unit * (size // len(unit))} $200"
        locations = [place("US", "Denver")]
        # The better of two, with timeit's pause of the garbage collector, leaves out one-off costs.
        timer = timeit.Timer(lambda: read_pay([Pay(text=text)], text, text, locations=locations), timer=process_time)
        return min(timer.repeat(2, 1))

    # 8,000 characters is a usual advert, and 5,500 just fits in one passage. Quadratic time would be 100 times.
    assert seconds(5500) < 30 * seconds(550) + 0.02
    assert seconds(80_000) < 30 * seconds(8000) + 0.02


def test_the_whole_of_an_advert_ten_times_the_usual_size_is_read_in_linear_time():
    def seconds(paragraphs):
        paragraph = "We raised $31M in 2021. " + "You will spend 40 hours a week on our 120 sites. " * 8
        text = f"{paragraph}\n" * paragraphs + "Pay: $25/hr"
        assert figures(read_pay([], "", text).salaries[0])[:2] == (25, 25)
        return min(timeit.Timer(lambda: read_pay([], "", text), timer=process_time).repeat(3, 1))

    assert seconds(200) < 30 * seconds(20) + 0.02
