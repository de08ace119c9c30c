"""Orders several ranges so that the one for the job's own place comes first."""

import re
from functools import cache

from jobspiders.fields.salary.lexicon import fold, tokenize
from jobspiders.fields.salary.market import Market
from jobspiders.fields.salary.settle import Settled
from jobspiders.items import Location

_SHORT_NAMES = {
    "US": ("US", "USA", "U.S.", "United States"),
    "GB": ("UK", "U.K.", "United Kingdom"),
    "New York City": ("NYC", "New York"),
    "New York": ("NYC",),
    "San Francisco": ("SF", "Bay Area"),
    "Los Angeles": ("LA",),
    "Washington": ("DC",),
}
_REGION_CODE = re.compile(r", ?([A-Z]{2,3})\b")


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
    codes = [code for code in _REGION_CODE.findall(place["text"] or "") if code not in _SHORT_NAMES["US"]]
    for score, names in (
        (3, (city, *_SHORT_NAMES.get(city, ()))),
        (2, (place["region"] or "", *codes)),
        (1, _SHORT_NAMES.get(country) or (_country_name(country),)),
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
