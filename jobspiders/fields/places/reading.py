"""Decides what a location string means: which names belong together, and which meaning each has.

Position proves nothing ("Savannah, GA", "CA, AB, Calgary"), so every way of cutting the names into places is scored.
A place scores the weight of its most exact name, less `PLACE_COST`; names that agree with it are free. The best
reading therefore has few places, well-known ones, and no name left over.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from jobspiders.fields.places.gazetteer import Entry
from jobspiders.fields.places.mentions import Gap, Mention, mentions_in

PLACE_COST = 10.0
LEFT_OVER_COST = 8.6
UNLISTED_WEIGHT = 2.6
NEIGHBOUR_BONUS = 0.9  # for sharing a country with another place in the same string
WELL_KNOWN = 5.3
MAJOR = 6.0
MOST_NAMES = 5  # in one place
_RANK = {"town": 0, "region": 1, "country": 2, "vague": 3}


class Hint(NamedTuple):
    """A country to favour, and by how much."""

    country: str | None = None
    bonus: float = 0.0


class Reading(NamedTuple):
    place: Entry
    start: int
    end: int
    qualified: bool  # its region or country is written beside it


@dataclass(slots=True)
class _Group:
    place: Entry
    head: Mention
    mentions: list[Mention]
    score: float
    qualified: bool = False
    clause: int = 0


@lru_cache(maxsize=4096)
def read_places(text: str, hint: Hint) -> tuple[Reading, ...]:
    """The places in `text`, which `mentions.tidy` has been over."""
    groups = _best_groups(mentions_in(text), hint)
    if len(groups) > 1:
        _favour_neighbours(groups, hint)
    kept = [group for group in groups if _stands(group, [other for other in groups if other is not group], hint)]
    kept = [group for group in kept if not _is_suburb(group, kept)]
    return tuple(
        Reading(_without_guesses(group), group.mentions[0].start, group.mentions[-1].end, group.qualified)
        for group in kept
    )


def _best_groups(mentions: list[Mention], hint: Hint) -> list[_Group]:
    scopes = [_scopes(mention) for mention in mentions] if len(mentions) > 1 else [{}]
    best: list[tuple[float, list[_Group]]] = [(0.0, [])]
    clause = 0
    for end, mention in enumerate(mentions, 1):
        clause += mention.gap >= Gap.LIST
        score, groups = best[-1][0] - (LEFT_OVER_COST if mention.entries else PLACE_COST - 4), best[-1][1]
        for start in range(end - 1, max(end - MOST_NAMES, 0) - 1, -1):
            group = _best_place(mentions[start:end], scopes[start:end], hint)
            if group and best[start][0] + group.score > score:
                group.clause = clause
                score, groups = best[start][0] + group.score, [*best[start][1], group]
            if mentions[start].gap == Gap.BREAK:
                break
        best.append((score, groups))
    return best[-1][1]


_Scopes = dict[tuple[object, ...], float]


def _scopes(mention: Mention) -> _Scopes:
    """What the mention could say about a neighbour, and at what cost: (country,), (country, region) or a town."""
    scopes: _Scopes = {}
    for entry in reversed(mention.entries):
        if entry.kind == "town":
            scopes[entry.identity] = 0.1
        elif entry.kind == "country":
            scopes[(entry.country,)] = 0.5 if entry.form == "code" and entry.weight < 5 else 0
        elif entry.kind == "region":
            rare_code = entry.form == "code" and entry.weight < 3
            cost = 3.5 - entry.weight if rare_code else 0 if entry.region else 0.4
            scope = (entry.country, entry.region) if entry.region else (entry.country,)
            scopes[scope] = min(cost, scopes.get(scope, cost))
    return scopes


def _best_place(mentions: list[Mention], scopes: list[_Scopes], hint: Hint) -> _Group | None:
    """The likeliest single place that all these mentions could describe."""
    best = None
    base = -PLACE_COST - 1.5 * any(mention.gap == Gap.LIST for mention in mentions[1:])
    for position, head in enumerate(mentions):
        others = [(mention, scopes[number]) for number, mention in enumerate(mentions) if number != position]
        for place in _meanings(mentions, position):
            score = base + place.weight + (hint.bonus if place.country == hint.country else 0) - 0.05 * position
            if best and score <= best.score:
                continue
            agreement = _agreement(place, head, others)
            if agreement and (not best or score - agreement[0] > best.score):
                best = _Group(place, head, mentions, score - agreement[0], agreement[1])
    return best


def _meanings(mentions: list[Mention], position: int) -> Iterator[Entry]:
    head = mentions[position]
    for entry in head.entries:
        if entry.form != "code" or entry.weight >= 3 or len(mentions) > 1:
            yield entry
    if not head.town_like or len(mentions) == 1:
        return
    # "Town, Region" or "US-TX-Town" stands without the gazetteer, unless the town is a famous one somewhere else.
    if position == 0 and mentions[1].gap <= Gap.COMMA:
        region = mentions[1]
    elif position == 2 and mentions[1].is_code and Gap.HYPHEN <= head.gap <= Gap.COMMA:
        region = mentions[1]
    else:
        return
    if head.clear and head.entries[0].weight >= MAJOR and not (region.is_code and len(mentions) == 2):
        return
    for entry in region.entries:
        if entry.kind == "region" and (entry.weight > 3 or (len(mentions) > 2 and entry.form == "code")):
            yield Entry("town", head.text, entry.country, entry.region, weight=UNLISTED_WEIGHT + entry.weight / 100)


def _agreement(place: Entry, head: Mention, others: list[tuple[Mention, _Scopes]]) -> tuple[float, bool] | None:
    """What it costs to read the other mentions as parts of `place`, and whether any confirms it. None: they cannot be."""
    if not others:
        return 0.0, False
    cost, qualified, doubtful = 0.0, False, []
    for mention, scopes in others:
        found = scopes.get((place.country, place.region))
        if (whole := scopes.get((place.country,))) is not None and (found is None or whole < found):
            found = whole
        if found is not None:
            qualified = True
            cost += found + 2.5 * (len(others) == 1 and _reads_as_a_list(place, head, mention))
        elif place.identity in scopes:
            cost += scopes[place.identity]
        else:
            doubtful.append(mention)
    if not doubtful:
        return cost, qualified
    # Between a town and its country, a region may be misspelt, outdated or coded in a way of the employer's own.
    if len(doubtful) > 1 or not qualified or place.latitude is None:
        return None
    odd = doubtful[0]
    rivals = [e for e in odd.entries if e.kind == "region" and e.country == place.country]
    if rivals and place.country in ("US", "CA", "AU"):
        return None
    inside = odd.start > min(head.start, others[0][0].start) and odd.start < max(head.start, others[-1][0].start)
    if inside and (odd.is_code or rivals or not odd.entries):
        return cost + 2, True
    return None


def _reads_as_a_list(place: Entry, head: Mention, other: Mention) -> bool:
    """ "Boston, New York" is two cities, although New York State has a Boston."""
    if other.is_code or not head.entries or place.weight >= WELL_KNOWN:
        return False
    return head.entries[0].weight >= MAJOR and other.entries[0].kind == "town" and other.entries[0].weight >= MAJOR


def _favour_neighbours(groups: list[_Group], hint: Hint) -> None:
    for group in groups:
        if group.qualified:
            continue
        others = [other for other in groups if other is not group and (other.qualified or other.place.weight >= 4.5)]
        countries = {other.place.country for other in others}
        regions = {other.place.region for other in others if other.qualified} - {None}

        def score(entry: Entry, countries: set[str | None] = countries, regions: set[str | None] = regions) -> float:
            nearness = (entry.country in countries) * (NEIGHBOUR_BONUS + 0.3 * (entry.region in regions))
            return entry.weight + nearness + hint.bonus * (entry.country == hint.country)

        if not group.head.is_code:
            group.place = max(group.head.entries, key=score)


def _stands(group: _Group, others: list[_Group], hint: Hint) -> bool:
    """Is there enough to believe that this is a place, rather than a building, a street or a word?"""
    place, head = group.place, group.head
    beside = [other for other in others if other.clause == group.clause]
    if group.qualified:
        return head.clear or place.form != "variant" or place.weight >= 3.5
    if head.everyday:
        return not others and head.clear and place.country == hint.country and place.population >= 20_000
    anchored = any(other.place.kind == "town" and (other.qualified or other.place.weight >= 5) for other in beside)
    if place.kind != "town":
        if head.is_code and place.weight < MAJOR:
            return head.clear and not anchored and (not beside or head.gap != Gap.SPACE)
        return (head.clear and (place.weight >= 5 or not anchored)) or (place.weight >= WELL_KNOWN and not anchored)
    at_home = place.country == hint.country or any(other.place.country == place.country for other in others)
    if not head.clear:
        settled = any(other.qualified and other.place.kind == "town" for other in beside)
        return not settled and place.weight >= WELL_KNOWN - 0.5 * at_home
    if anchored:
        settled = any(other.qualified for other in beside)
        return place.weight >= (4.5 if at_home else WELL_KNOWN) + 0.6 * settled
    if any(other.qualified or other.place.kind == "country" for other in beside) and not at_home:
        return place.weight >= 5
    return place.weight >= 3.7 or at_home or (place.form != "variant" and len({e.country for e in head.entries}) == 1)


def _is_suburb(group: _Group, groups: list[_Group]) -> bool:
    """In "Shoreditch, London" or "Pune (Kothrud)" the smaller of two neighbours only says where in the larger."""
    towns = [other for other in groups if other.clause == group.clause and other.place.kind == "town"]
    if len(towns) != 2 or group.place.kind != "town" or group.qualified:
        return False
    city = towns[towns[0] is group].place
    return any(
        entry.kilometres_to(city) < 20 and entry.population * 4 < city.population for entry in group.head.entries
    )


def _without_guesses(group: _Group) -> Entry:
    """A bare "Springfield" is in the US, but nothing says in which state."""
    place = group.place
    if place.kind != "town" or place.latitude is None:
        return place
    if any(
        entry.region == place.region
        for mention in group.mentions
        for entry in mention.entries
        if entry.kind == "region"
    ):
        return place
    for rival in group.head.entries:
        if rival.kind == "town" and rival.country == place.country and abs(rival.weight - place.weight) < 0.3:
            if rival.region != place.region:
                return place._replace(region=None, latitude=None, longitude=None)
    return place
