"""Orders several ranges so that the one for the job's own place comes first."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.fields.salary.lexicon import tokenize
from jobspiders.fields.salary.market import Market
from jobspiders.fields.salary.settle import Settled
from jobspiders.items import Location
from jobspiders.text.words import fold

_REGION_CODE = re.compile(r", ?([A-Z]{2,3})\b")


def _short_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = vocabulary("salary_levels")["place_names"]
    return names


def country_named(label: str) -> str | None:
    """The one country that a range's label names, among those whose sign is ambiguous."""
    named = [
        key
        for key, names in _short_names().items()
        if len(key) == 2 and any(name in label and _says(label, name) for name in names)
    ]
    return named[0] if len(named) == 1 else None


def closeness(found: Settled, market: Market) -> tuple[bool, int]:
    """Whether a range is in the job's currency, and how exactly its label names the job's place."""
    label = found.label
    exclusion = next((token for token in tokenize(label) if "elsewhere" in token.roles), None)
    named = label[: exclusion.start] if exclusion else label
    best = max((_match(place, named) for place in market.locations), default=0)
    if exclusion and any(_match(place, label[exclusion.end :]) > best for place in market.locations):
        best = -1
    return best > 0 or found.salary["currency"] in market.currencies, best


def _match(place: Location, label: str) -> int:
    city, country = place["city"] or "", place["country"] or ""
    codes = [code for code in _REGION_CODE.findall(place["text"] or "") if code not in _short_names()["US"]]
    for score, names in (
        (3, (city, *_short_names().get(city, ()))),
        (2, (place["region"] or "", *codes)),
        (1, _short_names().get(country) or (_country_name(country),)),
    ):
        if any(_says(label, name) for name in names if name):
            return score
    return 0


def _says(label: str, name: str) -> bool:
    if not name.isupper():  # "US" and "IN" count only in capitals
        label, name = fold(label), fold(name)
    return name in label and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", label) is not None


@cache
def _country_name(country: str) -> str:
    if not country:
        return ""
    from babel import Locale

    return str(Locale("en").territories.get(country, ""))
