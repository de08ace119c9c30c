"""Orders several ranges so that the one for the job's own place comes first."""

import re
from functools import lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.places.gazetteer import NOTABLE, WELL_KNOWN
from jobspiders.fields.places.mentions import mentions_in, tidy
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


def names_place(label: str) -> bool:
    named = (each for each in mentions_in(tidy(label[:300])) if not each.everyday and not each.text.islower())
    return any(entry.weight >= NOTABLE for each in named for entry in each.entries)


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
    city, region, country = place["city"] or "", place["region"], place["country"] or ""
    codes = [code for code in _REGION_CODE.findall(place["text"] or "") if code not in _short_names()["US"]]
    for score, names, area in (
        (3, (city, *_short_names().get(city, ())), None),
        (2, (region or "", *codes), region and (country, region)),
        (1, _short_names().get(country, ()), (country, None)),
    ):
        if any(_says(label, name) for name in names if name) or area in _areas_in(label):
            return score
    return 0


def _says(label: str, name: str) -> bool:
    if not name.isupper():  # "US" and "IN" count only in capitals
        label, name = fold(label), fold(name)
    return name in label and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", label) is not None


@lru_cache(maxsize=256)
def _areas_in(label: str) -> frozenset[tuple[str | None, str | None]]:
    """The countries and regions that a label names in full, in any language."""
    entries = (entry for each in mentions_in(tidy(label[:300])) if each.text[:1].isupper() for entry in each.entries)
    return frozenset(
        (each.country, each.region) for each in entries if each.kind != "town" and each.weight >= WELL_KNOWN
    )
