"""Where the job is, by what the page shows around its advert."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from jobspiders.fields.dates import iso_date
from jobspiders.fields.places import country_code, is_qualified, resolve_places
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Place
from jobspiders.page.facts import Facts
from jobspiders.page.labels import Fact
from jobspiders.page.layout import Page
from jobspiders.page.tags import is_money
from jobspiders.page.title import names_a_role, title_segments
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_NOT_PLACES = ("sections.advert.apply", "sections.headings.controls", "facts.not_places.words")
_VANITY_ENDINGS = frozenset({"ai", "cc", "co", "fm", "gg", "io", "ly", "me", "sh", "so", "to", "tv"})
_TOWN_AND_CODE = re.compile(r"\d{4,5} [^\d,]{3,40}|[^\d,]{3,40}(?:,| -) [A-Z]{2}")
_IN_PLACE = re.compile(r"\s(?:in|à|en|em|i|w|v|в|за)\s(?=[^\W\d_a-zа-я])")
_ADDRESS_END = re.compile(
    r", [^\d,]{3,30}, [A-Z]{2} \d{5}$|, \d{4,5} [^\d,]{3,30}(?:, [^\d,]{3,30})?$|[, ] ?[A-Z]{1,2}\d\w? \d[A-Z]{2}$"
)
_PLACE_PARTS = re.compile(r"[,/(&;]|\s[-–—]\s")
_LONGEST_NAME = 7  # words
_MOST_PLACES = 8
_NEAR = 25  # lines under the title


class Shown(NamedTuple):
    places: list[Place]
    doubt: str | None = None


def find_places(facts: Facts, others: list[str | None]) -> Shown:
    """Labelled places; else one beside the title, under an unknown label or in the page's name, that is known.

    `others` are the job's other names (employer, department), which are no places however they are spelt.
    """
    home = sites_country(facts.page)
    places, doubt = _labelled(facts, others, home)
    if not _is_somewhere(places):
        country = next(iter(facts.values("country")), None)
        places = places or [Place(text=tag) for tag in facts.tags if word_key(tag) in phrases("facts.places.anywhere")]
        if found := _unlabelled(facts, others, home):
            places, doubt = (
                [*places, *(Place(text=each, country=country) for each in found)],
                _why_unsure(found[0], facts),
            )
        elif country:
            places = [*places, Place(region=next(iter(facts.values("region")), None), country=country)]
    return Shown([_in_country(place, home) for place in places], doubt)


def is_just_a_place(text: str) -> bool:
    """Stricter than for a labelled place, as some village is called "Sales" and another "Enterprise"."""
    if _TOWN_AND_CODE.fullmatch(text):  # sure enough for "State College, PA"
        town = word_key(re.split(r",|\s-\s", text.lstrip("0123456789 "))[0])
        if any(
            place["latitude"] and word_key(place["city"] or "") == town for place in resolve_places([Place(text=text)])
        ):
            return not names_a_role(text) and town not in phrases("facts.not_places.words")
    parts = [part for part in re.split(r"[,/(]|\s[-–]\s", text) if part.strip()]
    if not 1 < len(text) <= 60 or not text[0].isalpha() or is_money(text):
        return False
    if any(len(part.split()) > 3 and not country_code(part.strip()) and _other_words(part) for part in parts):
        return False
    if any(map(str.isdigit, text)) and (text.isupper() or (len(parts) == 1 and not re.search(r"\d{4}", text))):
        return False  # a reference number
    if any(map(str.isdigit, text)) and iso_date(text, day_first=True):
        return False  # May and March are towns too
    key = word_key(text).replace("new ", "")  # a flag on its own, but not in "New York"
    if names_a_role(text) or any(phrases(path).occur_in(key) for path in _NOT_PLACES):
        return False
    found = resolve_places([Place(text=text)])
    is_no_code = len(text) > 3 or not text.isascii() or text in ("UK", "USA", "UAE", "NYC")
    return any(place["country"] and (is_no_code or place["city"] == text) for place in found)


def _labelled(facts: Facts, others: list[str | None], home: str | None) -> Shown:
    city, region, country = (next(iter(facts.values(name)), None) for name in ("city", "region", "country"))
    if city:
        return Shown([Place(city=city, region=region, country=country)])
    stated = [fact for fact in facts.labelled + facts.named if fact.name == "place" and fact.value not in others]
    stated = [fact for fact in stated if not _is_about_the_employer(facts, fact)]
    stated.sort(key=lambda fact: fact.line > facts.start + _NEAR)
    remote: list[Place] = []
    for line in list(dict.fromkeys(fact.line for fact in stated))[:5]:
        texts = dict.fromkeys(fact.value for fact in stated if fact.line == line)
        places = [Place(text=_without_employer(text, others), country=country) for text in texts]
        if _is_somewhere(places):
            is_worded = any(fact.label for fact in stated if fact.line == line)
            is_far = line > facts.end and not is_worded
            if line > facts.body_start and (nearer := _other_town_by_the_title(facts, places, others)):
                if line > facts.end or not any(place["city"] for place in resolve_places(places)):
                    return Shown([*remote, Place(text=nearer)], "a label further down gives another place")
                return Shown(remote + places, f"the page also gives {nearer}")
            return Shown(remote + places, "it stands below the advert, with no label" if is_far else None)
        remote = remote or [place for place in places if stated_workplace(place.text)][:1]
    for text in facts.values("whereabouts")[:6]:
        if text not in others and (_is_an_address(text) or is_a_place_alone(text)):
            is_far = all(fact.line > facts.end for fact in facts.named if fact.value == text)
            return Shown(
                [*remote, Place(text=text)], "it stands below the advert, under a vague label" if is_far else None
            )
    for text in facts.values("address")[:6]:
        known = resolve_places([Place(text=text)], default_country=home)
        if any(each["latitude"] and each["city"] and home in (None, each["country"]) for each in known):
            return Shown([*remote, Place(text=text)])
    return Shown(remote)


def _other_town_by_the_title(facts: Facts, places: list[Place], others: list[str | None]) -> str | None:
    """A label below the advert may be in a box about the employer, or about another job."""
    towns = [tag for tag in facts.tags if tag not in others and is_a_place_alone(tag)]
    cities = {None, *(place["city"] for place in resolve_places(places))}
    return towns[0] if towns and _city(towns[0]) not in cities else None


def _unlabelled(facts: Facts, others: list[str | None], home: str | None) -> list[str]:
    def is_plain(text: str) -> bool:
        """Under an unknown label a bare word may be anything: "Male" is a capital too."""
        if "," in text:
            return _is_town_and_area(text) or _is_an_address(text)
        return any(home and each["country"] == home for each in resolve_places([Place(text=text)]))

    taken = {word_key(each) for each in others if each}
    paired = filter(is_plain, facts.values("unknown")[:20])
    beside = (*facts.values("workplace")[:1], *facts.tags, *_in_page_name(facts), *facts.boxed, *paired)
    texts = [_without_employer(text, others) for text in dict.fromkeys(beside) if word_key(text) not in taken]
    found = list(islice((text for text in texts if is_just_a_place(text) or _is_an_address(text)), _MOST_PLACES))
    # An employer's name may hold a town's, so a tag that is a place and nothing more is the surer.
    best = min(found[:3], key=lambda text: (says_more_than_a_place(text), not _city(text)), default=None)
    if best is None or best not in facts.tags or not _city(best):
        return [best] if best else []
    # The tags that directly follow it may be further towns.
    following = facts.tags[facts.tags.index(best) :]
    towns = takewhile(lambda tag: tag in found and _city(tag) and not says_more_than_a_place(tag), following)
    return list({_city(tag): tag for tag in towns}.values()) or [best]


def _is_town_and_area(text: str) -> bool:
    """ "Leeds, West Yorkshire", but not "Phoenix, Elixir", whose second word says nothing of where the first is."""
    town, area = text.split(",")[:2]
    return _is_somewhere([Place(text=town)]) and bool(is_qualified(text) or stated_workplace(area))


def is_a_place_alone(text: str) -> bool:
    return is_just_a_place(text) and not says_more_than_a_place(text)


def says_more_than_a_place(text: str) -> bool:
    """Whether a town's name is only one word of another name: "Bristol Castings"."""
    if not text.isascii() or _PLACE_PARTS.search(text) or " " not in text:
        return False
    others = _other_words(text)
    is_respelt = len(others) == len(word_key(text).split())
    return not is_respelt and any(not _is_somewhere([Place(text=word)]) for word in others)


def _other_words(text: str) -> list[str]:
    """The words that are neither in the name of a place that it gives, nor such as go with one."""
    words = word_key(text).split()
    if len(words) > _LONGEST_NAME:
        return words
    found = resolve_places([Place(text=text)])
    named = word_key(" ".join(place[part] or "" for place in found for part in ("city", "region", "country"))).split()
    codes = word_key(" ".join(word for word in text.split() if len(word) == 2 and word.isupper())).split()
    return [
        word
        for word in words
        if word not in (*named, *codes, *phrases("facts.places.fillers").entries) and word.isalpha()
    ]


def _city(text: str) -> str | None:
    return next((place["city"] for place in resolve_places([Place(text=text)]) if place["latitude"]), None)


def _is_an_address(text: str) -> bool:
    return _ADDRESS_END.search(text) is not None and _city(text) is not None


def _why_unsure(text: str, facts: Facts) -> str | None:
    """A bare word may be a town's name by chance, unless the page says it twice."""
    if "," in text or text[0].isdigit():
        return None
    if says_more_than_a_place(text):
        return "the town's name may be part of another name"
    page, key = facts.page, word_key(text)
    keys = [*map(word_key, page.titles), page.address, *(line.key for line in page.lines[facts.start : facts.end + 1])]
    return None if sum(key in each for each in keys) > 1 else "no label says that it is the job's place"


def _in_page_name(facts: Facts) -> Iterator[str]:
    title = facts.title.text if facts.title else None
    near = facts.page.lines[max(facts.start - 2, 0) : facts.start]  # the last of a trail of links
    for name in (*facts.page.titles, *(line.text for line in near if line.width < 150)):
        if title and title in name:
            before, _, after = name.partition(title)
            yield from re.findall(r"\(([^()]{2,40})\)", before)
            for segment in title_segments(after.split(" at ")[0] + " "):
                if not facts.page.is_site_name(segment):
                    yield _IN_PLACE.split(f" {segment}")[-1].strip(" (),")
    # "Acme is hiring a Cook in Leeds."
    after = facts.page.meta.get("description", "").partition(title)[2] if title else ""
    if joint := _IN_PLACE.match(after.removeprefix(" job")):
        yield re.split(r"[.!|]| (?=[a-z])", joint.string[joint.end() :])[0].strip(" ,")


def _is_about_the_employer(facts: Facts, fact: Fact) -> bool:
    """Below the advert, a box about the employer gives the place of its head office."""
    above = facts.page.lines[max(fact.line - 4, facts.end + 1) : fact.line]
    heading = next((line for line in reversed(above) if line.heading), None)
    return heading is not None and phrases("facts.not_places.headings").occur_in(heading.key)


def sites_country(page: Page) -> str | None:
    ending = page.host.rpartition(".")[2].replace("uk", "gb")
    return country_code(ending.upper()) if len(ending) == 2 and ending not in _VANITY_ENDINGS else None


def _in_country(place: Place, country: str | None) -> Place:
    """On a .ca site, a bare "London" is in Ontario."""
    if not country or place.country:
        return place
    anywhere, there = resolve_places([place]), resolve_places([place], default_country=country)
    is_known_there = all(found["country"] == country and found["latitude"] for found in there)
    # A district may bear a foreign town's name, and then the gazetteer answers with the district's city.
    is_a_namesake = all(
        not one["latitude"] or (one["city"] or "") in (other["city"] or "")
        for one, other in zip(anywhere, there, strict=False)
    )
    return replace(place, country=country) if there != anywhere and is_known_there and is_a_namesake else place


def _is_somewhere(places: list[Place]) -> bool:
    return any(found["city"] or found["region"] or found["country"] for found in resolve_places(places))


def _without_employer(place: str, others: list[str | None]) -> str:
    """ "Acme – Leeds" is "Leeds"."""
    first, *rest = title_segments(place) or [place]
    return ", ".join(rest) if rest and first in others else place
