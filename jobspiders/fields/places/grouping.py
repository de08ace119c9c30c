"""Decides which names in a location string belong together, and which meaning each has.

Position proves nothing ("Savannah, GA", "CA, AB, Calgary"), so every way of cutting the names into places is scored.
A place scores the weight of its most exact name, less `PLACE_COST`; names that agree with it are free or nearly so.
The best reading therefore has few places, well-known ones, and no name left over.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from jobspiders.fields.places.gazetteer import MAJOR, NOTABLE, SIZEABLE, SMALL, WELL_KNOWN, Entry
from jobspiders.fields.places.mentions import Gap, Mention

PLACE_COST = 10.0
LEFT_OVER_COST = 8.6  # of a name that is part of no place
UNKNOWN_WORD_COST = 6.0
LIST_GAP_COST = 1.5  # of reading across a mark that usually divides places
ODD_REGION_COST = 2.0
FULL_ADDRESS_BONUS = 1.5  # "Perth, New York, United States" is one place, however small
UNLISTED_WEIGHT = 2.6  # of a town that the gazetteer lacks: less than any that it has
FAMILIAR_CODE = 3.0  # lighter codes are those of regions that few people write so
MOST_NAMES = 5  # in one place
INNER_CITY = 7  # kilometres
PROVINCE = 70
LARGEST_SUBURB = 300_000

# What a name could say of its neighbour, and at what cost. A key is (country,), (country, region) or a town's identity.
_Scopes = dict[tuple[object, ...], float]


class Hint(NamedTuple):
    """A country to favour, and by how much."""

    country: str | None = None
    bonus: float = 0.0

    def weigh(self, entry: Entry) -> float:
        return entry.weight + self.bonus * (entry.country == self.country)


@dataclass(slots=True)
class Group:
    """The mentions that describe one place, of which `head` is the most exact."""

    place: Entry
    head: Mention
    mentions: list[Mention]
    score: float
    qualified: bool  # its region or country is written beside it
    clause: int = 0  # groups in one clause have nothing stronger than commas between them


def best_groups(mentions: list[Mention], hint: Hint) -> list[Group]:
    scopes = [_scopes(mention) for mention in mentions] if len(mentions) > 1 else [{}]
    best: list[tuple[float, list[Group]]] = [(0.0, [])]  # for the first 0, 1, 2... mentions
    clause = 0
    for end, mention in enumerate(mentions, 1):
        clause += mention.gap >= Gap.LIST
        score, groups = best[-1]
        score -= LEFT_OVER_COST if mention.entries else UNKNOWN_WORD_COST
        for start in reversed(range(max(end - MOST_NAMES, 0), end)):
            group = _best_place(mentions[start:end], scopes[start:end], hint)
            if group and best[start][0] + group.score > score:
                group.clause = clause
                score, groups = best[start][0] + group.score, [*best[start][1], group]
            if mentions[start].gap == Gap.BREAK:
                break
        best.append((score, groups))
    return best[-1][1]


def _scopes(mention: Mention) -> _Scopes:
    scopes: _Scopes = {}
    for entry in mention.entries:
        scope: tuple[object, ...] = (entry.country, entry.region) if entry.region else (entry.country,)
        if entry.kind == "vague" or entry.form == "seat":
            continue
        if entry.kind == "town":  # GeoNames has "New Delhi" as a variant of Delhi, but it is a town of its own
            scope, cost = entry.identity, 3.0 if entry.form == "variant" and entry is not mention.entries[0] else 0.1
        elif entry.form == "code" and entry.weight < FAMILIAR_CODE:
            cost = FAMILIAR_CODE + 0.5 - entry.weight
        elif entry.kind == "country":
            cost = 0.5 if entry.form == "code" and entry.weight < NOTABLE else 0
        else:
            cost = 0 if entry.region else 0.4
        scopes[scope] = min(cost, scopes.get(scope, cost))
    return scopes


def _best_place(mentions: list[Mention], scopes: list[_Scopes], hint: Hint) -> Group | None:
    """The likeliest single place that all these mentions could describe."""
    best = None
    across_list = any(mention.gap == Gap.LIST for mention in mentions[1:])
    base = -PLACE_COST - LIST_GAP_COST * across_list
    for position, head in enumerate(mentions):
        others = [(mention, scopes[number]) for number, mention in enumerate(mentions) if number != position]
        for place in _meanings(mentions, position):
            if across_list and place.form == "code" and not place.name:
                continue  # "US / CA" is two countries
            score = base + hint.weigh(place) - 0.05 * position  # other things equal, the town comes first
            if best and score + FULL_ADDRESS_BONUS <= best.score:
                continue
            agreement = _agreement(place, head, others)
            if agreement and (not best or score - agreement[0] > best.score):
                best = Group(place, head, mentions, score - agreement[0], agreement[1])
    return best


def _meanings(mentions: list[Mention], position: int) -> Iterator[Entry]:
    head, alone = mentions[position], len(mentions) == 1
    following = mentions[position + 1 : position + 2]
    if head.everyday and following and following[0].gap == Gap.SPACE and not following[0].is_code:
        return  # "West Texas"
    for entry in head.entries:
        if entry.form != "code" or entry.weight >= FAMILIAR_CODE - (not alone):
            yield entry
    if head.town_like and not alone:
        yield from _unlisted(mentions, position)


def _unlisted(mentions: list[Mention], position: int) -> Iterator[Entry]:
    """A clear "Town, Region" or "US-TX-Town" stands without the gazetteer."""
    head, region = mentions[position], mentions[1]
    town_first = position == 0 and region.gap == Gap.COMMA
    town_last = position == 2 and Gap.HYPHEN <= head.gap <= Gap.COMMA
    famous_elsewhere = head.clear and head.entries[0].weight >= MAJOR and not (region.is_code and len(mentions) == 2)
    if (town_first or town_last) and not famous_elsewhere:
        for entry in region.entries:
            if entry.kind == "region" and (entry.weight > FAMILIAR_CODE or (region.is_code and len(mentions) > 2)):
                weight = UNLISTED_WEIGHT + entry.weight / 100  # the likelier region wins a tie
                yield Entry("town", head.text, entry.country, entry.region, form="unlisted", weight=weight)


def _agreement(place: Entry, head: Mention, others: list[tuple[Mention, _Scopes]]) -> tuple[float, bool] | None:
    """What it costs to read the other mentions as parts of `place`, and whether any confirms it. None: they are not."""
    is_fragment = not head.clear and place.is_listed_town and place.weight < SIZEABLE
    if is_fragment and others and not (place.region and any((place.country, place.region) in s for _, s in others)):
        return None  # one word of a longer name, which matches some village in a whole country
    cost, qualified, odd = 0.0, False, None
    for mention, scopes in others:
        found = scopes.get((place.country, place.region))
        if (whole := scopes.get((place.country,))) is not None and (found is None or whole < found):
            found = whole
        if found is not None and (place.name or found < 1):
            cost += found + (_rival_cost(place, head, mention) if len(others) == 1 or not place.name else 0)
            qualified = True
        elif _lies_around(place, head, mention, len(others)):
            cost, qualified = cost + 0.5, True
        elif place.identity in scopes:
            cost += scopes[place.identity]
        elif odd is None and len(others) > 1:
            odd = mention
        else:
            return None
    if odd is None:
        in_full = len(others) == 2 and place.form == "name" and (place.country, place.region) in others[0][1]
        return cost - FULL_ADDRESS_BONUS * (in_full and head.start < others[0][0].start and cost == 0), qualified
    is_inside = min(head.start, others[0][0].start) < odd.start < max(head.start, others[-1][0].start)
    return (cost + ODD_REGION_COST, True) if qualified and is_inside and _may_be_region(odd, place) else None


def _may_be_region(odd: Mention, place: Entry) -> bool:
    """Between a town and its country, a region may be misspelt, outdated or coded in the employer's own way."""
    if not place.is_listed_town:
        return False
    if any(entry.kind == "region" and entry.country == place.country for entry in odd.entries):
        return place.country not in ("US", "CA", "AU") and (odd.is_code or odd.entries[0].kind == "region")
    return odd.is_code or not odd.entries


def _rival_cost(place: Entry, head: Mention, other: Mention) -> float:
    """The two agree on `place`, but might people mean something else by them?"""
    if not head.entries:
        return 0
    likeliest, beside = head.entries[0], other.entries[0]
    if place.kind != "town":
        if any(entry.identity == place.identity for entry in other.entries):
            return 3  # "Québec, QC" does not name the province twice
        return 1.2 if other.is_code and beside.country != place.country else 0  # "Ontario, CA" is a city
    if head.is_code:
        return 1.5 if beside.kind == "country" and len(head.text) == 2 else 0  # "US-LA" is the state
    if other.is_code and place.country != "US" and head.start < other.start:
        state = other.text.upper()  # "Salem, IN" is written the American way, although India's Salem is the larger
        return 1.4 * any((entry.country, entry.region, entry.form) == ("US", state, "name") for entry in head.entries)
    is_list = min(likeliest.weight, beside.weight) >= MAJOR and beside.kind == "town" and place.weight < WELL_KNOWN
    return 2.5 if is_list else 0  # "Boston, New York", although that state has a Boston


def _lies_around(place: Entry, head: Mention, other: Mention, others: int) -> bool:
    """In "Getafe, Madrid" the second name is the province; in "Madrid, Getafe" or "Bilbao, Madrid" it is a city."""
    if place.kind != "town" or not head.clear or (place.form == "variant" and place.weight < SMALL):
        return False
    if (other if other.start > head.start else head).gap > Gap.COMMA or (other.start < head.start and others < 2):
        return False
    for seat in other.entries:
        if seat.form == "seat" and seat.country == place.country:
            distance = seat.kilometres_to(place)
            if seat.region and (distance > INNER_CITY or place.population > LARGEST_SUBURB):
                return seat.region == place.region
            return INNER_CITY < distance < PROVINCE and place.population * 2 < seat.population
    return False
