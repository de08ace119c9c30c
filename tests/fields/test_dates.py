from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.fields.dates import iso_date

TODAY = date(2026, 5, 20)


@pytest.mark.parametrize(
    "value",
    [
        *("2026-04-17", "20260417", "2026/4/17", "2026-04-17T08:28:35.187", "2026-04-17+02:00", "2026-4-17 9:00"),
        *("04/17/2026", "17/04/2026", "17.04.26", "4/17/2026 1:05:00 PM", "17-Apr-2026", "17-APR-26", "Apr 17, 2026"),
        *("Posted: Friday, April 17th, 2026", "17. April 2026", "17 avr. 2026", "17 de abril de 2026"),
        *("17 kwietnia 2026", "17 апреля 2026 г.", "2026年4月17日", "２０２６年４月１７日", "2026. 4. 17."),
        *("2026년 4월 17일", "10:00 Apr 17, 2026", date(2026, 4, 17)),
    ],
)
def test_a_date_without_an_offset_is_bare(value):
    assert iso_date(value) == "2026-04-17"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2026-04-17T09:30:00.123Z", "2026-04-17T09:30:00+00:00"),
        ("2026-04-17T09:30:00-0400", "2026-04-17T09:30:00-04:00"),
        ("2026-04-17 09:30:00 UTC", "2026-04-17T09:30:00+00:00"),
        ("2026-04-17 09:30:00 +0530", "2026-04-17T09:30:00+05:30"),
        ("Fri, 17 Apr 2026 09:30:00 -0700", "2026-04-17T09:30:00-07:00"),
        ("Fri Apr 17 09:30:00 UTC 2026", "2026-04-17T09:30:00+00:00"),
        ("Apr 17, 2026 12:30 a.m. EDT", "2026-04-17T00:30:00-04:00"),
        (1776418200, "2026-04-17T09:30:00+00:00"),
        (1776418200123.0, "2026-04-17T09:30:00+00:00"),
        ("/Date(1776418200000+0200)/", "2026-04-17T09:30:00+00:00"),
    ],
)
def test_an_offset_is_kept(value, expected):
    assert iso_date(value, zone="Asia/Tokyo") == expected


def test_a_known_zone_gives_a_local_time_its_offset():
    assert iso_date("2026-07-01T00:15:00", zone="Europe/Oslo") == "2026-07-01T00:15:00+02:00"
    assert iso_date("2026-07-01", zone="Europe/Oslo") == "2026-07-01"
    assert iso_date("2026-07-01T00:15:00", zone="No/Where") == "2026-07-01"


def test_an_ambiguous_date_needs_its_order():
    readings = [iso_date("01/02/2026", day_first=order) for order in (None, True, False)]
    assert readings == [None, "2026-02-01", "2026-01-02"]
    assert iso_date("01.02.2026") == "2026-02-01"


@pytest.mark.parametrize(
    ("value", "day"),
    [
        *(("Posted Today", 20), ("Posted Yesterday", 19), ("Posted 3 Days Ago", 17), ("a week ago", 13)),
        *(("2d ago", 18), ("vor 2 Tagen", 18), ("il y a 2 semaines", 6), ("hace 4 días", 16), ("3天前", 17)),
        *(("5 hours ago", 20), ("il y a un jour", 19)),
    ],
)
def test_relative_dates(value, day):
    assert iso_date(value, today=TODAY) == f"2026-05-{day:02}"


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, 0, -5, float("nan"), {}, "", "soon", "May 2026", "Apr 17", "2026-02-30", "12345"),
        *("0001-01-01T00:00:00", "1970-01-01", "9999-12-31", "Posted 30+ Days Ago", "9" * 5000, "in 3 days"),
    ],
)
def test_no_date_is_made_up(value):
    assert iso_date(value, today=TODAY) is None


@given(st.datetimes(datetime(1991, 1, 1), datetime(2098, 1, 1), timezones=st.just(UTC)))
def test_every_spelling_of_a_moment_agrees(moment):
    expected = moment.replace(microsecond=0).isoformat()
    for spelling in (expected, int(moment.timestamp()), f"{moment:%a, %d %b %Y %H:%M:%S %z}"):
        assert iso_date(spelling) == expected


@given(st.lists(st.sampled_from([*"0123-/.:+TZ ", "2026", "12", "Mar", "pm", "days ago", "2026-04-17"])).map("".join))
def test_reading_twice_changes_nothing(text):
    once = iso_date(text, today=TODAY)
    assert iso_date(once) == once
