"""What an advert says of a field, and how firmly. The rules and the gate for a model's claim weigh the same words."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

MOST_MENTIONS = 60  # of one topic, that are weighed in one advert


class Weight(IntEnum):
    HINT = 0  # too little for a rule, but enough to support a model's claim
    WEAK = 1  # gives a value with a doubt
    PLAIN = 2
    FIRM = 3  # a labelled value, a tag, or a sentence about this very job


class Statement(NamedTuple):
    value: Any
    weight: Weight
    quote: str


def firmest(statements: Iterable[Statement]) -> list[Statement]:
    """Those of the greatest weight, unless they are mere hints."""
    counted = [each for each in statements if each.weight > Weight.HINT]
    greatest = max((each.weight for each in counted), default=None)
    return [each for each in counted if each.weight == greatest]


def quote_for(value: Any, statements: Iterable[Statement]) -> str | None:
    """The words for a claimed value, unless the advert says another more firmly."""
    ranked = sorted(statements, key=lambda each: -each.weight)
    agreed = next((each for each in ranked if each.value == value), None)
    return agreed.quote if agreed and agreed.weight == ranked[0].weight else None
