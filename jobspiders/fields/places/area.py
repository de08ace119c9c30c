"""Where the holder of a remote job may live, as ISO 3166 codes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert
from jobspiders.fields.places.asides import parts_of
from jobspiders.fields.places.gazetteer import NOTABLE, subdivision_code
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import mentions_in, tidy
from jobspiders.fields.places.prose import remote_tag
from jobspiders.fields.places.reading import read_places
from jobspiders.fields.places.resolve import LABEL_BONUS, LONGEST_QUOTE, LONGEST_TEXT, country_code
from jobspiders.fields.places.statements import statements
from jobspiders.items import Location, Place, RemoteArea

_STATE_LISTS = ("US", "CA", "AU")
_SEPARATE = re.compile(r"[;|\n•]")
_EVERYWHERE = re.compile(r"(?i)\b(?:worldwide|anywhere in the world|global(?:ly)?|weltweit)\b|^\W*anywhere\W*$")


@dataclass
class Area:
    """`codes` are of countries and of their subdivisions."""

    codes: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    is_named: bool = False  # even if only as "EMEA", which has no codes

    @property
    def countries(self) -> list[str]:
        return list(dict.fromkeys(code[:2] for code in self.codes))

    def add(self, text: str, words: str, *, is_list: bool = False) -> None:
        """Take in a string such as "US (except Texas)". In a list of areas, "New York" is the state."""
        named, excluded = parts_of(tidy(text[:LONGEST_TEXT]))
        found = [code for part in _SEPARATE.split(named) for code in _codes(part, self._home, is_list)]
        if found or _EVERYWHERE.search(named):
            # Beside "Europe", a list of the other places would pass for the whole area.
            self.codes += [] if is_list and None in found else filter(None, found)
            self.words.append(words)
            self.is_named = True
        self.bar(excluded, words)

    def bar(self, text: str, words: str) -> None:
        found = [code for part in _SEPARATE.split(tidy(text)) for code in _codes(part, self._home, True, exact=True)]
        if found:
            self.excluded += filter(None, found)
            self.words.append(words)

    @property
    def _home(self) -> str | None:
        return self.countries[0] if len(self.countries) == 1 else None

    def record(self, locations: Sequence[Location]) -> RemoteArea | None:
        """A place that the source itself puts the job in is never excluded."""
        if not (self.is_named or self.excluded):
            return None
        stated = {code for place in locations for code in (place["country"], f"{place['country']}-{place['region']}")}
        excluded = [code for code in dict.fromkeys(self.excluded) if code not in stated]
        return RemoteArea(
            countries=[code for code in self.countries if code not in excluded],
            regions=[code for code in dict.fromkeys(self.codes) if "-" in code and code not in excluded],
            excluded=excluded,
            text="; ".join(dict.fromkeys(self.words))[: 3 * LONGEST_QUOTE],
        )


class AreaReading(NamedTuple):
    area: Area
    field: str | None  # of the posting, or None for the advert's own words
    quote: str | None


def read_area(allowed: Sequence[Place], places: Sequence[Place], title: str, advert: Advert) -> AreaReading:
    """From the first source that names an area. The advert may still narrow it to regions, or leave some out."""
    area, origin, quote = Area(), None, None
    for name, stated in (("remote_places", allowed), ("places", places)):
        for place in () if area.is_named else stated:
            _add_place(area, place, is_list=name == "remote_places")
            origin = name if area.words else origin
    if not area.is_named and (tag := remote_tag(title)):
        area.add(tag, tag)
        quote = tag if area.is_named else None
    for statement in statements(advert):
        if statement.says == "barred":
            area.bar(statement.names, statement.quote)
            quote = quote or (None if origin or not area.words else statement.quote)
            continue
        told = Area(codes=area.countries[:1] if len(area.countries) == 1 else [])
        known = len(told.codes)
        told.add(statement.names, statement.quote, is_list=statement.says == "home")
        if _take(area, told, told.codes[known:], may_narrow=statement.says == "home") and not origin:
            quote = quote or statement.quote
    return AreaReading(area, origin, quote)


def _take(area: Area, told: Area, codes: list[str], *, may_narrow: bool) -> bool:
    is_open = not area.codes and (codes or not area.is_named)
    regions = [code for code in codes if "-" in code and code[:2] in area.countries]
    narrows = may_narrow and regions and not any("-" in code for code in area.codes)
    is_taken = bool((told.is_named and is_open) or narrows)
    if is_taken:
        area.codes += codes if is_open else regions
        area.is_named = True
    if is_taken or told.excluded:
        area.excluded += told.excluded
        area.words += told.words
    return is_taken or bool(told.excluded)


def _add_place(area: Area, place: Place, *, is_list: bool) -> None:
    words = place.text or ", ".join(filter(None, (place.city, place.region, place.country)))
    country = country_code(place.country)
    if place.text and not (place.city or place.region or country):
        area.add(place.text, words, is_list=is_list)
    elif place.city and any(each.place.name for each in read_places(tidy(place.city), Hint(country, LABEL_BONUS))):
        return  # an office
    else:
        told = Area(codes=[country] if country else [])
        for part in filter(None, (place.region, place.city, place.text)):
            told.add(part, words, is_list=part is place.region or is_list)
        has_town = place.text and any(each.place.name for each in read_places(tidy(place.text), Hint(country, 1)))
        if told.is_named or (told.codes and not has_town):
            area.codes += told.codes
            area.excluded += told.excluded
            area.words.append(words)
            area.is_named = True


def _codes(text: str, home: str | None, is_list: bool, *, exact: bool = False) -> Iterator[str | None]:
    """None stands for a place with no code. Unless `exact`, a part of a country that has none gives the country."""
    if states := _states(text):
        yield from states
        return
    for reading in read_places(text, Hint(home, LABEL_BONUS) if home else Hint()):
        place, words = reading.place, text[reading.start : reading.end]
        if place.kind == "vague":
            yield from vocabulary("places")["unions"].get(name_key(words), "").split() or [None]
        elif place.kind == "country":
            yield place.country
        elif place.kind == "region" or (is_list and not reading.qualified):
            keys = (name_key(each.text) for each in mentions_in(words))
            code = next(filter(None, (subdivision_code(each, place.country) for each in keys)), None)
            if code and (place.kind == "region" or place.country in _STATE_LISTS):
                yield code
            elif exact:
                yield None
            elif place.kind == "region" and place.weight > NOTABLE:
                yield place.country


def _states(text: str) -> list[str]:
    """Three or more states in a row are a list, although Delaware, Ohio and Nevada, Missouri are towns."""
    names = [name_key(each.text) for each in mentions_in(text) if each.entries] if text.count(",") > 1 else []
    for country in _STATE_LISTS if len(names) > 2 else ():
        codes = [subdivision_code(name, country) for name in names]
        others = [name for name, code in zip(names, codes, strict=True) if not code]
        found = list(dict.fromkeys(filter(None, codes)))
        if len(found) > 2 and len(others) <= 1 + len(found) // 10:
            return found
    return []
