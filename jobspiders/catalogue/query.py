"""Which jobs a reader asks for, checked once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Self, get_args

from jobspiders.harvest.arguments import suggestion
from jobspiders.items import Seniority, Workplace
from jobspiders.store.records import Record
from jobspiders.text.words import UNSPACED_SCRIPT, fold

Test = Callable[[Record], bool]  # of a record's summary

FILTERS = {
    "title": "The title holds these whole words",
    "not_title": "The title does not hold these whole words",
    "country": "A name or an ISO 3166 code: of any of the job's places, or where a remote job's holder may live",
    "category": "A field of work",
    "workplace": "onsite, hybrid or remote",
    "seniority": ", ".join(get_args(Seniority)),
    "skill": "A skill that the job asks for",
    "board": "A board's name, as `status` gives it",
    "posted_since": "A date such as 2026-03-31, or a number of days such as 7d",
    "min_yearly_pay": 'A sum and its currency, such as "90000 USD", which the top of a range reaches',
}
_WORD = re.compile(r"[^\W_]+[+#]*")
_PAY = re.compile(r"(?P<before>[a-z]{3})? ?(?P<sum>\d{1,3}(?:[, ]\d{3})+|\d{1,12})(?P<k>k\b)? ?(?P<behind>[a-z]{3})?")


class BadQuery(ValueError):
    """Its message is for the reader who asked."""


@dataclass(frozen=True)
class Query:
    tests: Sequence[Test] = ()
    boards: Sequence[str] = ()
    after: int | None = None
    distinct: bool = False
    include_closed: bool = False
    unlisted_skills: Sequence[str] = ()  # a source or a model may have given them, or they are mistyped

    @classmethod
    def of(
        cls, filters: Mapping[str, Sequence[str]], after: str | None, *, distinct: bool, include_closed: bool
    ) -> Self:
        """`filters` has the values given for each of FILTERS. Raises BadQuery."""
        given = {name: [each.strip().lower() for each in values] for name, values in filters.items() if values}
        for name, values in given.items():
            if not all(values) or "\0" in "".join(values):
                raise BadQuery(f"{name.replace('_', '-')} needs a value")
        boards = given.pop("board", [])
        tests = [_TESTS[name](values) for name, values in given.items()]
        unlisted = [each for each in given.get("skill", ()) if not _known_skills(each)]
        return cls(tests, boards, None if after is None else number("after", after), distinct, include_closed, unlisted)


def number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        raise BadQuery(f"{name} must be a whole number, not {text[:40]!r}")
    return int(text)


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(fold(text)))} "


def _title(values: list[str]) -> Test:
    phrases = [_spaced(each).strip() if UNSPACED_SCRIPT.search(each) else _spaced(each) for each in values]
    if not all(map(str.strip, phrases)):
        raise BadQuery("a title to look for needs a letter or a digit")
    return lambda summary: any(map(_spaced(summary.get("title", "")).__contains__, phrases))


def _not_title(values: list[str]) -> Test:
    holds = _title(values)
    return lambda summary: not holds(summary)


def _any_of(key: str, wanted: Iterable[str]) -> Test:
    lowered = {each.lower() for each in wanted}

    def test(summary: Record) -> bool:
        value = summary.get(key, ())
        return not lowered.isdisjoint(map(str.lower, [value] if isinstance(value, str) else value))

    return test


def _choice(name: str, key: str, choices: Sequence[str], values: list[str]) -> Test:
    known = {_spaced(each).replace(" ", ""): each for each in choices}
    chosen = []
    for value in values:
        if not (choice := known.get(_spaced(value).replace(" ", ""))):
            raise BadQuery(f"there is no {name} {value!r}{suggestion(value, [each.lower() for each in choices])}")
        chosen.append(choice)
    return _any_of(key, chosen)


def _category(values: list[str]) -> Test:
    from jobspiders.fields.categories import category_names

    return _choice("category", "categories", category_names(), values)


def _skill(values: list[str]) -> Test:
    return _any_of("skills", [skill for value in values for skill in _known_skills(value) or [value]])


def _known_skills(value: str) -> list[str]:
    """The usual spelling of a skill in the vocabulary, where "golang" is Go."""
    from jobspiders.fields.skills import usual_spellings

    return usual_spellings(value)


def _country(values: list[str]) -> Test:
    from jobspiders.fields.places import country_code

    codes = {value: country_code(value.upper()) for value in values}
    for value, code in codes.items():
        if not code:
            raise BadQuery(f"{value!r} is not a country; use a name or an ISO 3166 code")
    return _any_of("countries", filter(None, codes.values()))


def _posted_since(values: list[str]) -> Test:
    def day(text: str) -> date:
        if days := re.fullmatch(r"([0-9]{1,5}) ?d", text):
            return datetime.now(UTC).date() - timedelta(days=int(days[1]))
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise BadQuery(f"posted-since must be a date such as 2026-03-31, or 7d, not {text!r}") from None

    since = min(map(day, values)).isoformat()
    return lambda summary: summary.get("posted_at", "") >= since


def _min_yearly_pay(values: list[str]) -> Test:
    import pycountry

    least: list[tuple[str, int]] = []
    for value in values:
        found = _PAY.fullmatch(value)
        currency = ((found["before"] or "") + (found["behind"] or "")).upper() if found else ""
        if not (found and pycountry.currencies.get(alpha_3=currency)):
            raise BadQuery(f'min-yearly-pay must be a sum and an ISO 4217 code, such as "90000 USD", not {value!r}')
        least.append((currency, int(re.sub("[, ]", "", found["sum"])) * (1000 if found["k"] else 1)))
    return lambda summary: any(
        currency == wanted and top >= floor
        for currency, top in summary.get("yearly_pay", ())
        for wanted, floor in least
    )


_TESTS: dict[str, Callable[[list[str]], Test]] = {
    "title": _title,
    "not_title": _not_title,
    "country": _country,
    "category": _category,
    "workplace": partial(_choice, "workplace", "workplace", get_args(Workplace)),
    "seniority": partial(_choice, "seniority", "seniority", get_args(Seniority)),
    "skill": _skill,
    "posted_since": _posted_since,
    "min_yearly_pay": _min_yearly_pay,
}
