"""Which of a job's pay ranges is for which of its places."""

from functools import cache

from jobspiders.exporters.base import Record
from jobspiders.text.words import key


def ranges_of(record: Record) -> list[Record]:
    return list(filter(None, [record.get("salary"), *(record.get("other_salaries") or ())]))


def paid_in(pay: Record, places: list[Record], countries: list[str]) -> list[str]:
    """Of a job's countries, those that a range is for: by the places that its words name, and by its currency."""
    if len(countries) < 2:
        return countries
    from jobspiders.fields.salary.market import home_currency

    named = [place["country"] for place in places if place.get("country") and any(_named_parts(pay, place))]
    local = [country for country in named or countries if home_currency(country) == pay.get("currency")]
    return local or named or countries


def range_at(place: Record, places: list[Record], ranges: list[Record]) -> Record:
    """The range that names the place most closely, and none that names another of the job's places more closely."""
    if len(places) < 2:
        return ranges[0] if ranges else {}
    countries = list(dict.fromkeys(filter(None, (each.get("country") for each in places))))
    fitting = [
        pay
        for pay in ranges
        if _named_parts(pay, place) == max(_named_parts(pay, each) for each in places)
        and place.get("country") in (None, *paid_in(pay, places, countries))
    ]
    return max(fitting, key=lambda pay: _named_parts(pay, place), default={})


@cache
def region_name(code: str) -> str | None:
    """In some countries a record gives a region's postal code, where people write its name."""
    if not code.isupper():
        return None
    from pycountry import subdivisions

    return getattr(subdivisions.get(code=code), "name", None)  # type: ignore[no-untyped-call]


def _named_parts(pay: Record, place: Record) -> tuple[bool, ...]:
    """Whether the range's words hold the place's city, its region and its country."""
    from babel import Locale

    region, country = place.get("region"), place.get("country")
    parts = [place.get("city")], [region, region_name(f"{country}-{region}")], [Locale("en").territories.get(country)]
    text = pay.get("text") or ""
    words = f" {key(text)} "
    # "OR" and "IN" are states only in capitals.
    return tuple(any(n and f" {key(n)} " in words and (n in text or not n.isupper()) for n in part) for part in parts)
