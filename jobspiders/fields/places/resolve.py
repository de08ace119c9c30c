"""Turns the places that a source states into the record's locations."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from jobspiders.fields.places.gazetteer import Entry, lookup
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import mentions_in, tidy
from jobspiders.fields.places.reading import MAJOR, Hint, Reading, read_places
from jobspiders.items import Location, Place

LONGEST_TEXT = 4000  # characters; room for about two hundred places
STATED_BONUS = 4.5
DEFAULT_BONUS = 2.0
_BRACKETED = re.compile(r"\([^()]*\)")

Found = tuple[Entry, str]  # a place, and the words that it was read from


def resolve_places(places: Sequence[Place], *, default_country: str | None = None) -> list[Location]:
    """Every place named, once each. A vague area ("EMEA") keeps only its text; words that name nowhere give nothing.

    `default_country` settles which town a bare name means, and only when the posting names no country itself.
    """
    default = country_code(default_country)
    found = [each for place in places for each in _resolve(place, None)]
    if default and not any(_names_country(place, default) for place in places):
        found = [each for place in places for each in _resolve(place, default)]
    return locations_of(found)


def rests_on_default(places: Sequence[Place], default_country: str | None) -> bool:
    """Did `default_country` decide any of these places?"""
    return bool(default_country) and resolve_places(places) != resolve_places(places, default_country=default_country)


def country_code(text: str | None) -> str | None:
    """The ISO 3166 alpha-2 code for a country's code or its name in any common language."""
    return _country_code(tidy(text)) if isinstance(text, str) and len(text) < 100 else None


@lru_cache(maxsize=1024)
def _country_code(text: str) -> str | None:
    if text.strip().casefold() in ("n/a", "n.a."):  # not Namibia
        return None
    for name in (text, _BRACKETED.sub("", text)):
        entries = lookup(name_key(name))
        for entry in entries:
            if entry.kind == "country":
                return entry.country
    named = {reading.place.country for reading in read_places(text, Hint()) if reading.place.kind != "town"}
    return named.pop() if len(named) == 1 else None


def locations_of(found: Iterable[Found]) -> list[Location]:
    """Without repeats, or areas that only restate where another of the places is."""
    unique: dict[tuple[str | None, ...], Found] = {}
    for place, text in found:
        label = text.casefold() if place.kind == "vague" else place.name and name_key(place.name)
        unique.setdefault((place.country, place.region, label), (place, text))
    wider = {(country, None, label) for country, region, label in unique if region}
    wider |= {(country, region, None) for country, region, label in unique if label}
    wider |= {(country, None, None) for country, region, label in unique if label or region}
    return [
        Location(
            city=place.name,
            region=place.region,
            country=place.country,
            latitude=place.latitude,
            longitude=place.longitude,
            text=text,
        )
        for key, (place, text) in unique.items()
        if key not in wider
    ]


def found_in(text: str, readings: Sequence[Reading]) -> list[Found]:
    """A lone place keeps the whole string as its text; each of several keeps its own words."""
    if len(readings) == 1:
        return [(readings[0].place, " ".join(text.split()).strip(" ,;-")[:200])]
    return [(place, _closed(" ".join(text[start:end].split()))) for place, start, end, _ in readings]


def _closed(text: str) -> str:
    return text + ")" * (text.count("(") > text.count(")"))


def _names_country(place: Place, default: str) -> bool:
    """Does the place itself name a country other than `default`?"""
    if stated := country_code(place.country):
        return stated != default
    readings = read_places(_joined(place.text, place.city, place.region), Hint(default, 0.5))
    return any(each.place.country != default and (each.qualified or each.place.kind != "town") for each in readings)


def _joined(*parts: str | None) -> str:
    return tidy(", ".join(part.strip() for part in parts if isinstance(part, str) and part.strip())[:LONGEST_TEXT])


@lru_cache(maxsize=4096)
def _resolve(place: Place, default: str | None) -> tuple[Found, ...]:
    country = country_code(place.country)
    label = _joined(place.text)
    in_label = _read(label, country, default) if label else ()
    if not (place.city or place.region or country):
        return tuple(found_in(label, in_label))
    from_parts = _from_parts(place, country, default)
    from_label = found_in(label, in_label)
    if any(entry.name for entry, _ in from_parts):
        # Beside a stated town, a label that reads as one place is only that office's name.
        countries = {entry.country for entry, _ in from_parts}
        if len(in_label) == 1 and (in_label[0].place.kind != "country" or in_label[0].place.country in countries):
            from_label = []
        towns = {entry.name for entry, _ in from_parts}
        return (*from_parts, *(each for each in from_label if each[0].name not in towns))
    if in_label and place.region and len(in_label) == 1 and not in_label[0].qualified:
        within = _read(_joined(place.text, place.region), country, default)
        if len(within) == 1 and within[0].place.latitude is not None:
            return tuple(found_in(label, within))
    return (*from_label, *from_parts)


def _read(text: str, country: str | None, default: str | None) -> tuple[Reading, ...]:
    """A stated country may cover only the first of several places, so it is pressed only if none is in it."""
    if not country:
        return read_places(text, Hint(default, DEFAULT_BONUS) if default else Hint())
    readings = read_places(text, Hint(country, 0.5))
    if any(reading.place.country == country for reading in readings):
        return readings
    return tuple(
        reading
        for reading in read_places(text, Hint(country, STATED_BONUS))
        if reading.place.country == country
        or reading.place.kind in ("country", "vague")
        or (reading.qualified and reading.place.latitude is not None)
        or reading.place.weight >= MAJOR
    )


def _from_parts(place: Place, country: str | None, default: str | None) -> list[Found]:
    city, text = _joined(place.city), _joined(place.city, place.region)
    readings = list(_read(text, country, default))
    in_city = [reading for reading in readings if reading.start < len(city)]
    if any(reading.place.name for reading in in_city):
        readings = in_city  # a region that disagrees with its town is a slip, not a second place
    elif not city:
        readings = [_as_region(reading, text) for reading in readings]
    if country and not any(reading.place.country for reading in readings):
        readings = [Reading(Entry("country", None, country), 0, len(text), False)]
    if not readings and default and _is_town_name(city):
        readings = [Reading(Entry("country", None, default), 0, len(text), False)]
    if len(readings) == 1 and readings[0].place.country and not readings[0].place.name and _is_town_name(city):
        readings = [readings[0]._replace(place=readings[0].place._replace(kind="town", name=city))]
    if len(readings) != 1:
        return found_in(text, readings)
    entry = readings[0].place
    if entry.name and entry.latitude is None:
        entry = _with_coordinates(entry, place)
    parts = dict.fromkeys(part for part in (place.city, place.region) if _says_something(part))
    return [
        (
            entry,
            _joined(place.text if entry.name and _says_something(place.text) else None)
            or _joined(*parts, place.country if country else None),
        )
    ]


def _as_region(reading: Reading, text: str) -> Reading:
    """In a region field, "New York" is the state. "Berlin" is still the city, which is all there is to that state."""
    if reading.place.kind == "town" and reading.place.country == "US":
        for entry in lookup(name_key(text)):
            if entry.kind == "region" and entry.country == "US":
                return reading._replace(place=entry)
    return reading


def _says_something(part: str | None) -> bool:
    return any(mention.entries or mention.town_like for mention in mentions_in(_joined(part)))


def _is_town_name(city: str) -> bool:
    mentions = mentions_in(city)
    return len(mentions) == 1 and mentions[0].town_like and mentions[0].text == city


def _with_coordinates(entry: Entry, place: Place) -> Entry:
    """The source's coordinates are often wrong, so they serve only where the gazetteer has none."""
    try:
        latitude, longitude = float(place.latitude or 0), float(place.longitude or 0)
    except (TypeError, ValueError):
        return entry
    if 0 < abs(latitude) <= 90 and 0 < abs(longitude) <= 180:
        return entry._replace(latitude=latitude, longitude=longitude)
    return entry
