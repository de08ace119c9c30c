"""Dates as boards spell them, turned into ISO 8601."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from jobspiders.data import vocabulary

# Platforms write 0001-01-01, 1970-01-01 and 9999-12-31 for "no date".
_YEARS = range(1990, 2099)
_LONGEST = 120

_EPOCH = re.compile(r"(\d{9,13})(?:\.\d+)?|\\?/?Date\((\d{9,13})(?:[+-]\d{4})?\)\\?/?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<![\d:+]))(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\b\.?)? ?"
    r"(?:(?:gmt|utc)? ?([+-])(\d{1,2}):?(\d\d)?(?![\d:])|([a-z]{1,4})\b)?"
)
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d{1,2}) ?[-/.月월] ?(\d{1,2})(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_FILLERS = frozenset(("st", "nd", "rd", "th", "er", "o", "of", "de", "del"))


def iso_date(
    value: object, *, day_first: bool | None = None, zone: str | None = None, today: date | None = None
) -> str | None:
    """A timestamp where the offset is given or `zone` names it, else a bare date. None when in doubt.

    `day_first` settles dates such as 01/02/2026, and relative ones count back from `today`.
    """
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        return None
    try:
        text = str(value).strip()
        moment = _read(text, day_first, today) if len(text) <= _LONGEST else None
    except (ValueError, OverflowError):
        return None
    if moment is None or moment.year not in _YEARS:
        return None
    if not isinstance(moment, datetime):
        return moment.isoformat()
    offset = moment.tzinfo or _zone(zone)
    return moment.replace(tzinfo=offset, microsecond=0).isoformat() if offset else moment.date().isoformat()


def is_relative(value: object) -> bool:
    """Such as "3 days ago", which says something else each day and means the same."""
    return iso_date(value, today=date(2020, 1, 1)) != iso_date(value, today=date(2021, 1, 1))


def without_ages(text: str) -> str:
    """A line of a list without its "3 days ago" or "today", so that it reads the same tomorrow."""
    ages = _ages().sub(" ", unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).lower())
    return " ".join(_any_of("ago").sub(" ", ages).split())


@cache
def _ages() -> re.Pattern[str]:
    units = "|".join(start for starts in vocabulary("dates")["units"].values() for start in starts)
    counted = rf"(?:\d{{1,3}}\+? ?|(?:{_any_of('one').pattern}) )(?:(?:{units})[^\W\d]{{0,4}}|[hdw]\b)"
    return re.compile(f"{counted}|{_any_of('today').pattern}|{_any_of('yesterday').pattern}")


def _read(text: str, day_first: bool | None, today: date | None) -> date | None:
    if epoch := _EPOCH.fullmatch(text):
        number = int(epoch[1] or epoch[2])
        return datetime.fromtimestamp(number // 1000 if number >= 10**11 else number, UTC)
    try:
        # Python takes any character for the "T", which would make the offset in 2026-03-10+02:00 a time.
        return datetime.fromisoformat(text) if text[10:11] in ("T", " ") else date.fromisoformat(text)
    except ValueError:
        pass
    text = " ".join(unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).split())
    text = text.lower().replace("’", "'").replace("ı", "i")
    clock = _CLOCK.search(text)
    rest = text
    if clock:
        month = clock[8] if clock[8] in _months() else ""  # the word after a time need not be a zone
        rest = f"{text[: clock.start()]} {month} {text[clock.end() :]}"
    if day := _numeric(rest, day_first) or _named(rest):
        return datetime.combine(day, _time(clock)) if clock else day
    return _relative(rest, today or datetime.now(UTC).date())


def _numeric(text: str, day_first: bool | None) -> date | None:
    if found := _YEAR_FIRST.search(text):
        return date(*map(int, found.groups()))
    if not (found := _YEAR_LAST.search(text)):
        return None
    first, second, year = int(found[1]), int(found[3]), _year(found[4])
    if first > 12 or second > 12 or first == second:
        day_first = first > 12
    elif day_first is None:
        if found[2] != ".":  # no country puts the month first with dots
            return None
        day_first = True
    return date(year, second, first) if day_first else date(year, first, second)


def _named(text: str) -> date | None:
    """5 November 2026, Nov 5th, 2026, 05-Nov-26 or 2026 Nov 5, among any other words."""
    tokens = [token for token in _TOKEN.findall(text) if token not in _FILLERS]
    shape = "".join(
        {1: "d", 2: "d", 4: "y"}.get(len(token), " ") if token.isdecimal() else "m" if token in _months() else " "
        for token in tokens
    )
    for order in ("dmy", "mdy", "ymd", "dmd", "mdd"):
        if (index := shape.find(order)) >= 0:
            parts = dict(zip(order if "y" in order else order[:2] + "y", tokens[index:], strict=False))
            return date(_year(parts["y"]), _months()[parts["m"]], int(parts["d"]))
    return None


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, half, sign, offset_hours, offset_minutes, zone_name = clock.groups()
    offset = None
    if sign:
        offset = timedelta(hours=int(offset_hours), minutes=int(offset_minutes or 0)) * int(f"{sign}1")
    elif zone_name in vocabulary("dates")["zones"]:
        offset = timedelta(hours=vocabulary("dates")["zones"][zone_name])
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    if hours == 24:  # a closing date's "24:00" is the end of that same day
        hours, minute, second = 23, 59, 59
    return time(hours, int(minute), int(second or 0), tzinfo=None if offset is None else timezone(offset))


def _relative(text: str, today: date) -> date | None:
    if _any_of("more_than").search(text):
        return None
    if _any_of("ago").search(text):
        for count, unit in re.findall(r"(?<![\d.,])(\d+) ?([^\W\d]+)", _any_of("one").sub("1", text)):
            for days, starts in vocabulary("dates")["units"].items():
                if unit.startswith(tuple(starts)) or unit == {"0": "h", "1": "d", "7": "w"}.get(days):
                    return today - timedelta(days=int(count) * int(days))
    elif len(text.split()) <= 4:
        for days_ago, name in enumerate(("today", "yesterday")):
            if _any_of(name).search(text):
                return today - timedelta(days=days_ago)
    return None


@cache
def _any_of(name: str) -> re.Pattern[str]:
    words = vocabulary("dates")[name]
    return re.compile("|".join(rf"\b{w}\b" if w[0].islower() else re.escape(w) for w in words))


@cache
def _months() -> dict[str, int]:
    names = {name: n for n, line in enumerate(vocabulary("dates")["months"], 1) for name in line.split()}
    starts: dict[str, set[int]] = {}
    for name, number in names.items():
        for length in range(3, min(len(name), 6)):
            starts.setdefault(name[:length], set()).add(number)
    return {start: min(numbers) for start, numbers in starts.items() if len(numbers) == 1} | {"mar": 3} | names


def _zone(name: str | None) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError):  # the name comes from the board
        return None
