"""Places: from a source's own words to cities, regions and countries. See docs/places.md."""

from jobspiders.fields.places.area import read_area
from jobspiders.fields.places.claims import PlaceCheck, check_area_claim, check_place_claim
from jobspiders.fields.places.gazetteer import GazetteerError
from jobspiders.fields.places.prose import places_in_text
from jobspiders.fields.places.resolve import (
    country_code,
    has_namesake_abroad,
    is_qualified,
    resolve_places,
    rests_on_default,
)

__all__ = [
    "GazetteerError",
    "PlaceCheck",
    "check_area_claim",
    "check_place_claim",
    "country_code",
    "has_namesake_abroad",
    "is_qualified",
    "places_in_text",
    "read_area",
    "resolve_places",
    "rests_on_default",
]
