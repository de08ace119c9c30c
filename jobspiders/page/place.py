"""Where the job is, by what the page shows around its advert."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from jobspiders.fields.places import country_code, resolve_places
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Place
from jobspiders.page.facts import Facts
from jobspiders.page.labels import Fact
from jobspiders.page.layout import Page
from jobspiders.page.title import names_a_role, title_segments
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_NOT_PLACES = ("sections.advert.apply", "sections.headings.controls", "facts.not_places.words")
_VANITY_ENDINGS = frozenset({"ai", "cc", "co", "fm", "gg", "io", "ly", "me", "sh", "so", "to", "tv"})
_TOWN_AND_CODE = re.compile(r"\d{4,5} [^\d,]{3,40}|[^\d,]{3,40}(?:,| -) [A-Z]{2}")
_IN_PLACE = re.compile(r"\s(?:in|à|en|em|i|w|v|в|за)\s(?=[^\W\d_a-zа-я])")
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
        if found := _unlabelled(facts, others, home):
            places, doubt = [*places, Place(text=found, country=country)], _why_unsure(found, facts)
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
    if not 1 < len(text) <= 60 or not text[0].isalpha() or any(len(part.split()) > 3 for part in parts):
        return False
    if any(map(str.isdigit, text)) and (text.isupper() or (len(parts) == 1 and not re.search(r"\d{4}", text))):
        return False  # a reference number
    key = word_key(text).replace("new ", "")  # a flag on its own, but not in "New York"
    if names_a_role(text) or any(phrases(path).occur_in(key) for path in _NOT_PLACES):
        return False
    found = resolve_places([Place(text=text)])
    return any(place["country"] for place in found) and (len(text) > 3 or not text.isascii() or text in ("UK", "USA"))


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
            return Shown(remote + places, "it stands below the advert, with no label" if is_far else None)
        remote = remote or [place for place in places if stated_workplace(place.text)][:1]
    for text in facts.values("address")[:6]:
        known = resolve_places([Place(text=text)], default_country=home)
        if any(each["latitude"] and each["city"] and home in (None, each["country"]) for each in known):
            return Shown([*remote, Place(text=text)])
    return Shown(remote)


def _unlabelled(facts: Facts, others: list[str | None], home: str | None) -> str | None:
    def is_plain(text: str) -> bool:
        """Under an unknown label a bare word may be anything: "Male" is a capital too."""
        return "," in text or any(home and each["country"] == home for each in resolve_places([Place(text=text)]))

    taken = {word_key(each) for each in others if each}
    beside = (*facts.tags, *_in_page_name(facts), *facts.boxed, *filter(is_plain, facts.values("unknown")[:20]))
    found = islice(filter(is_just_a_place, (text for text in beside if word_key(text) not in taken)), 2)
    # An employer's name may end in a town's, so a tag that starts with its place is the surer.
    return min(found, key=_ends_in_its_city, default=None)


def _why_unsure(text: str, facts: Facts) -> str | None:
    """A bare word may be a town's name by chance, unless the page says it twice."""
    if "," in text or text[0].isdigit():
        return None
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
                    yield _IN_PLACE.split(f" {segment}")[-1].strip(" ()")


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
    return replace(place, country=country) if there != anywhere and is_known_there else place


def _ends_in_its_city(text: str) -> bool:
    cities = (word_key(found["city"] or "") for found in resolve_places([Place(text=text)]))
    return (
        "," not in text and text.count(" ") > 1 and any(city and word_key(text).endswith(f" {city}") for city in cities)
    )


def _is_somewhere(places: list[Place]) -> bool:
    return any(found["city"] or found["region"] or found["country"] for found in resolve_places(places))


def _without_employer(place: str, others: list[str | None]) -> str:
    """ "Acme – Leeds" is "Leeds"."""
    first, *rest = title_segments(place) or [place]
    return ", ".join(rest) if rest and first in others else place
