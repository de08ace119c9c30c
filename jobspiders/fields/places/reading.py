"""Reads one location string: groups its names, then keeps the places that there is reason to believe in."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from jobspiders.fields.places.asides import parts_of
from jobspiders.fields.places.gazetteer import MAJOR, NOTABLE, SIZEABLE, SMALL, WELL_KNOWN, Entry
from jobspiders.fields.places.grouping import FAMILIAR_CODE, Group, Hint, best_groups
from jobspiders.fields.places.mentions import Gap, mentions_in

SAME_COUNTRY_BONUS = 0.9  # for a bare name that shares a country with another place in the string
SAME_REGION_BONUS = 0.3
SAME_KIND_BONUS = 1.5
SUBURBS = 20  # kilometres
_FRENCH_DEPARTMENT = re.compile(r"^\d\d - |\(\d\d\)$")


class Reading(NamedTuple):
    place: Entry
    start: int
    end: int
    qualified: bool  # its region or country is written beside it


@lru_cache(maxsize=4096)
def read_places(text: str, hint: Hint) -> tuple[Reading, ...]:
    """The places in `text`, which `mentions.tidy` has been over. Time zones and excluded places are none."""
    if not hint.country and _FRENCH_DEPARTMENT.search(text):
        hint = Hint("FR", 1.0)
    groups = best_groups(mentions_in(parts_of(text).named), hint)
    for group in groups:
        if len(groups) > 1 and not group.qualified:
            group.place = _among_neighbours(group, _around(group, groups), hint)
    kept = [group for group in groups if _stands(group, _around(group, groups), hint)]
    return tuple(
        Reading(_without_guesses(group), group.mentions[0].start, group.mentions[-1].end, group.qualified)
        for group in kept
        if not _is_suburb(group, _around(group, kept))
    )


def _around(group: Group, groups: list[Group]) -> list[Group]:
    """The others within reading distance, which keeps a very long list linear."""
    return [other for other in groups if other is not group and abs(other.head.start - group.head.start) < 200]


def _among_neighbours(group: Group, others: list[Group], hint: Hint) -> Entry:
    """Cambridge beside Boston is in Massachusetts; "NY" among states is a state, and among cities a city."""
    head = group.head
    if len(group.mentions) > 1:
        return group.place
    if head.is_code:
        kinds = Counter(other.place.kind for other in others if not other.qualified)
        familiar = (entry for entry in head.entries if entry.form == "code" and entry.weight > FAMILIAR_CODE)
        return max(familiar, key=lambda e: hint.weigh(e) + SAME_KIND_BONUS * kinds[e.kind], default=group.place)
    countries = {other.place.country for other in others if other.qualified or other.place.weight >= SIZEABLE}
    regions = {(other.place.country, other.place.region) for other in others if other.qualified}
    return max(
        head.entries,
        key=lambda entry: (
            hint.weigh(entry)
            + SAME_COUNTRY_BONUS * (entry.country in countries)
            + SAME_REGION_BONUS * ((entry.country, entry.region) in regions)
        ),
    )


def _stands(group: Group, others: list[Group], hint: Hint) -> bool:
    """Is there enough to believe that this is a place, rather than a building, a street or a word?"""
    place, head = group.place, group.head
    if group.qualified:
        return True
    if head.everyday:
        return not others and head.clear and place.country == hint.country and place.weight >= SIZEABLE
    beside = [other for other in others if other.clause == group.clause]
    beside_a_town = any(other.place.name and (other.qualified or other.place.weight >= NOTABLE) for other in beside)
    if place.kind != "town":
        if head.is_code and place.weight < MAJOR:
            return head.clear and not beside_a_town and (not beside or head.gap != Gap.SPACE)
        if beside_a_town:
            return head.clear and place.weight >= NOTABLE
        return head.clear or place.weight >= WELL_KNOWN
    if _is_part_of_a_city(group, others):
        return False
    at_home = place.country == hint.country or any(other.place.country == place.country for other in others)
    if not head.clear:
        settled = any(other.qualified and other.place.name and other.head.clear for other in beside)
        return not settled and place.weight >= WELL_KNOWN - 0.5 * at_home
    if beside_a_town:
        is_address = len(beside) < 3 and any(other.qualified for other in beside)
        return place.weight >= (SIZEABLE - 0.2 if at_home else WELL_KNOWN) + 0.7 * is_address
    if any(other.place.kind == "region" or (other.place.kind == "country" and not at_home) for other in beside):
        return place.weight >= (SIZEABLE if at_home else NOTABLE)  # an area is written, and the town is not in it
    distinctive = (place.form != "variant" or len(head.text) > 8) and len({e.country for e in head.entries}) == 1
    return place.weight >= SMALL or at_home or distinctive


def _is_part_of_a_city(group: Group, others: list[Group]) -> bool:
    """Districts share their names with towns elsewhere, and with the districts of other cities."""
    place, head = group.place, group.head
    if not any(
        other.place.name and other.place.form != "district" and other.place.weight >= WELL_KNOWN for other in others
    ):
        return False
    if place.form == "district":
        return place.weight < MAJOR
    # "Stuttgart-Vaihingen"; and a Chinese or Japanese address goes on after the same marks that divide a list.
    return place.weight < NOTABLE and (head.gap == Gap.HYPHEN or max(head.text) > "\u3000")


def _is_suburb(group: Group, others: list[Group]) -> bool:
    """In "Shoreditch, London" or "Pune (Kothrud)" the smaller of two neighbours only says where in the larger."""
    towns = [other.place for other in others if other.clause == group.clause and other.place.name]
    if len(towns) != 1 or not group.place.name or group.qualified:
        return False
    return any(
        entry.kilometres_to(towns[0]) < SUBURBS and entry.population * 4 < towns[0].population
        for entry in group.head.entries
        if entry.kind == "town"
    )


def _region_is_written(group: Group) -> bool:
    return group.place.region is not None and any(
        entry.kind == "region" and entry.region == group.place.region
        for mention in group.mentions
        if mention is not group.head
        for entry in mention.entries
    )


def _without_guesses(group: Group) -> Entry:
    """A bare "Springfield" is in the US, but nothing says in which state."""
    place = group.place
    if not place.is_listed_town or len(group.mentions) > 1 + group.qualified:
        return place
    has_rival = any(
        (rival.kind, rival.country) == ("town", place.country)
        and rival.region != place.region
        and abs(rival.weight - place.weight) < 0.3
        for rival in group.head.entries
    )
    return (
        place._replace(region=None, latitude=None, longitude=None)
        if has_rival and not _region_is_written(group)
        else place
    )
