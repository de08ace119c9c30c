"""Where Taleo Enterprise hides its values: arrays in scripts, a hidden input, and columns without headings."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from urllib.parse import unquote

from jobspiders.page.scripts import js_string
from jobspiders.platforms import Answer, Data, Place, employer_of_site, inline_object, iso_date

PAGE_SIZE = 25
HTML_MARK = "!*!"
_USUAL_NUMBER_AT = 10
_STRING = re.compile(r"'((?:[^'\\]|\\.)*+)'", re.DOTALL)
_ARRAY = r"\s*+\[((?:\s*+'(?:[^'\\]|\\.)*+'\s*+,?)*+)\s*+\]"


def posted_column(jobs: list[Data]) -> int | None:
    """Where no heading says so: the search is sorted by posting date, and an open job's closing date is not past."""
    today = datetime.now(UTC).date()
    yesterday, tomorrow = (str(today + timedelta(days)) for days in (-1, 1))  # the employer's zone is not known
    for at, column in enumerate(zip(*(job("column") or () for job in jobs), strict=False)):
        days = [(iso_date(each) or "")[:10] for each in column if isinstance(each, str) and not each.isdecimal()]
        is_sorted = len(days) == len(column) and all(days) and days == sorted(days, reverse=True)
        if is_sorted and days[0] <= tomorrow and (days[-1] < yesterday or len(days) == PAGE_SIZE):
            return at
    return None


def company_on(response: Answer) -> str | None:
    """An employer's own title follows Taleo's "Job Search"."""
    titles = response.css("title").xpath("normalize-space()").getall()
    return next(filter(None, (employer_of_site(re.split(r" [|–-] ", title)[0]) for title in reversed(titles))), None)


def list_named(name: str, html: str) -> tuple[list[str], list[str]]:
    """The names and the values of one of the lists that a page's script fills in."""
    start = re.search(rf"\b{name}\s{{0,9}}:\s{{0,9}}\{{", html)
    names = start and re.compile(rf"_hlid\s{{0,9}}:{_ARRAY}").search(html, start.end())
    values = re.search(rf"'{name}'\s{{0,9}},{_ARRAY}", html)
    return (
        [each.removeprefix("reqlistitem.") for each in _STRING.findall(names[1] if names else "")],
        [_decoded(js_string(each)) for each in _STRING.findall(values[1] if values else "")],
    )


def from_history(page: Answer) -> list[str]:
    """A posting's values as a hidden input repeats them, in the part after the one that names its lists."""
    parts = re.split(r"!(?:%24|\$)!", page.css("input[name='initialHistory']::attr(value)").get(""))
    values = next((values for lists, values in pairwise(parts) if "descRequisition" in lists), "")
    return [_decoded(each) for each in values.split("!|!")] if HTML_MARK in values else []


def _decoded(value: str) -> str:
    return unquote(value).replace("\\:", ":").strip()


def guessed_names(values: list[str], number: str | None) -> list[str]:
    """For a page that does not name its values. The title precedes the number; the first value is the internal `no`."""
    at = next((at for at, value in enumerate(values) if value.upper() == number), 0) or _USUAL_NUMBER_AT
    return [{at - 1: "title", at: "contestnumber"}.get(position, "") for position in range(len(values))]


def places_in(column: str | None) -> list[Place]:
    """A column of places is usually a JSON array in a string."""
    listed = inline_object(column or "", re.compile("^"))
    return [Place(each) for each in (listed if isinstance(listed, list) else [column]) if each]


def old_rows(html: str) -> Iterator[list[tuple[str, str]]]:
    names, values = list_named("listRequisition", html)
    for start in range(0, len(values), len(names)) if names else ():
        yield list(zip(names, values[start:], strict=False))
