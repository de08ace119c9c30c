"""Turns the places that a source states into the record's locations."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from jobspiders.fields.places.gazetteer import MAJOR, SIZEABLE, WELL_KNOWN, Entry, Kind, lookup
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import mentions_in, tidy
from jobspiders.fields.places.reading import Reading, read_places
from jobspiders.items import Location, Place

LONGEST_TEXT = 4000  # characters; room for about two hundred places
LONGEST_QUOTE = 200
SAME_TOWN = 25  # kilometres
# How far a country outweighs a larger namesake abroad, in powers of ten of population.
STATED_BONUS = 4.5  # stated beside a city field
LABEL_BONUS = 2.5  # stated beside free text
DEFAULT_BONUS = 2.0  # the board's default
GENTLE_BONUS = 0.5  # only to break a tie
RIVALRY = 0.8  # a namesake that is outweighed by less leaves a doubt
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


def is_qualified(text: str) -> bool:
    """Whether `text` names a place together with its region or country."""
    return any(each.qualified for each in read_places(tidy(text), Hint()))


def has_namesake_abroad(place: Location) -> bool:
    """Whether a town was named alone, and another country has one of that name that is nearly as likely."""
    towns = [each for each in lookup(name_key(place["text"] or "")) if each.kind == "town" and each.form == "name"]
    own = next((each for each in towns if each.country == place["country"]), None)
    return own is not None and any(each.country != own.country and each.weight > own.weight - RIVALRY for each in towns)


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
    areas = (reading.place for reading in read_places(text, Hint()) if reading.place.kind != "town")
    named = {area.country for area in areas if area.weight >= WELL_KNOWN}  # "England", "USA - Remote"
    return named.pop() if len(named) == 1 else None


def locations_of(found: Iterable[Found]) -> list[Location]:
    """Without repeats, or areas that only restate where another of the places is."""
    unique: dict[tuple[str | None, ...], Found] = {}
    for place, text in found:
        label = text.casefold() if place.kind == "vague" else place.name and name_key(place.name)
        unique.setdefault((place.country, place.region, label), (place, text))
    wider: set[tuple[str | None, ...]] = {(country, None, label) for country, region, label in unique if region}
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
        return [(readings[0].place, " ".join(text.split()).strip(" ,;-")[:LONGEST_QUOTE])]
    return [(place, _closed(" ".join(text[start:end].split()))) for place, start, end, _ in readings]


def _closed(text: str) -> str:
    return text + ")" * (text.count("(") > text.count(")"))


def _names_country(place: Place, default: str) -> bool:
    """Does the place itself name a country other than `default`?"""
    if stated := country_code(place.country):
        return stated != default
    readings = read_places(_joined(place.text, place.city, place.region), Hint(default, GENTLE_BONUS))
    return any(each.place.country != default and (each.qualified or each.place.kind != "town") for each in readings)


def _joined(*parts: str | None) -> str:
    return tidy(", ".join(part.strip() for part in parts if isinstance(part, str) and part.strip())[:LONGEST_TEXT])


@lru_cache(maxsize=4096)
def _resolve(place: Place, default: str | None) -> tuple[Found, ...]:
    country, label = country_code(place.country), _joined(place.text)
    in_label = _read(label, country, default, LABEL_BONUS) if label else []
    from_label = found_in(label, in_label)
    if not (place.city or place.region or country):
        return tuple(from_label)
    from_parts = _from_parts(place, country, default)
    if towns := {entry.name for entry, _ in from_parts if entry.name}:
        # Beside a stated town, a label that reads as one place is only the name of that office.
        others = [each for each in from_label if each[0].name not in towns and len(from_label) > 1]
        return (*from_parts, *others)
    if place.region and len(in_label) == 1 and not in_label[0].qualified:
        within = _read(_joined(place.text, place.region), country, default, LABEL_BONUS)
        if len(within) == 1 and within[0].place.is_listed_town:
            return tuple(found_in(label, within))
    countries = {entry.country for entry, _ in from_label} - {None}
    return (*from_label, *(each for each in from_parts if not countries or each[0].country in countries))


def _read(text: str, country: str | None, default: str | None, bonus: float) -> list[Reading]:
    """A stated country may cover only the first of several places, so it is pressed only if none is in it."""
    if not country:
        return list(read_places(text, Hint(default, DEFAULT_BONUS) if default else Hint()))
    readings = read_places(text, Hint(country, GENTLE_BONUS))
    if any(reading.place.country == country for reading in readings):
        return list(readings)
    return [
        reading
        for reading in read_places(text, Hint(country, bonus))
        if reading.place.country == country
        or reading.place.kind in ("country", "vague")
        or (reading.qualified and reading.place.is_listed_town)
        or reading.place.weight >= MAJOR
    ]


def _from_parts(place: Place, country: str | None, default: str | None) -> list[Found]:
    city, text = _joined(place.city), _joined(place.city, place.region)
    if not city and (coded := _region_with_code(text, country or default)):
        return [(coded, _joined(text, place.country if country else None))]
    readings = _read(text, country, default, STATED_BONUS)
    in_city = [reading for reading in readings if reading.start < len(city)]
    if len(in_city) > 1:
        return found_in(text, in_city)
    in_region = readings[len(in_city) :]
    if not in_city and in_region and in_region[0].place.name:  # a town of its own, though next to its region's seat
        seat = in_region[0].place
        alone = _read(city, seat.country, None, STATED_BONUS)
        in_city = [reading for reading in alone if reading.place.kilometres_to(seat) < SAME_TOWN]
    entry = _one_place(city, in_city, in_region, country)
    if entry is None and (home := country or (default if _is_town_name(city) else None)):
        entry = Entry("country", None, home)
    if entry is None:
        return found_in(text, readings)
    if not city and entry.country == "US":
        entry = _meaning(text, "region", entry) or entry  # in a region field, "New York" is the state
    elif entry.country and not entry.name:
        entry = _as_town(city, entry, bool(place.region))
    if entry.name:
        entry = _placed(entry, place)
    if entry.name and _says_something(place.text):
        return [(entry, _joined(place.text)[:LONGEST_QUOTE])]
    parts = dict.fromkeys(part for part in (place.city, place.region) if _says_something(part))
    return [(entry, (_joined(*parts, place.country if country else None) or text)[:LONGEST_QUOTE])]


def _region_with_code(code: str, country: str | None) -> Entry | None:
    """In a region field "LA" is no city, and "DE" no country."""
    regions = [each for each in lookup(name_key(code)) if (each.kind, each.form) == ("region", "code") and each.region]
    return next((each for each in regions if each.country == (country or "US")), None)


def _one_place(city: str, in_city: list[Reading], in_region: list[Reading], country: str | None) -> Entry | None:
    """The city and region fields describe one place, even when they were read as two."""
    areas = [reading.place for reading in in_region if reading.place.country]
    if not in_city or not in_city[0].place.country:
        return areas[0] if areas else None
    named = in_city[0].place
    if areas and areas[0].country != named.country and not in_city[0].qualified and _is_town_name(city):
        is_trusted = areas[0].country == country or (not country and areas[0].kind == "region")
        if is_trusted:
            return Entry("town", city, areas[0].country, areas[0].region)
    return named


def _meaning(name: str, kind: Kind, within: Entry) -> Entry | None:
    meanings = lookup(name_key(name))
    return next((e for e in meanings if (e.kind, e.country, e.form) == (kind, within.country, "name")), None)


def _as_town(city: str, area: Entry, has_region: bool) -> Entry:
    """In a city field "Luxembourg" is the city, and so is a name that the gazetteer lacks."""
    town = _meaning(city, "town", area)
    if town and town.weight >= SIZEABLE and not (has_region and town.region != area.region):
        return town
    return area._replace(kind="town", name=city) if _is_town_name(city) else area


def _says_something(part: str | None) -> bool:
    return any(mention.entries or mention.town_like for mention in mentions_in(_joined(part)))


def _is_town_name(city: str) -> bool:
    mentions = mentions_in(city)
    if len(mentions) != 1 or not mentions[0].town_like or mentions[0].text != city:
        return False
    return not mentions[0].entries or mentions[0].entries[0].kind == "town"


def _placed(town: Entry, place: Place) -> Entry:
    """A source's coordinates are often wrong, so they only choose among namesakes, or serve where none is listed."""
    try:
        latitude, longitude = float(place.latitude or 0), float(place.longitude or 0)
    except (TypeError, ValueError, OverflowError):
        return town
    if not (0 < abs(latitude) <= 90 and 0 < abs(longitude) <= 180):
        return town
    stated = town._replace(latitude=latitude, longitude=longitude)
    if not place.region:
        for namesake in lookup(name_key(_joined(place.city))):
            if namesake.name and namesake.country == town.country and namesake.kilometres_to(stated) < SAME_TOWN:
                return namesake
    return stated if town.latitude is None else town
