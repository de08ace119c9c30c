"""The gate for a model's city and country: each must be a real place, and the advert must name it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from jobspiders.data import vocabulary
from jobspiders.fields.places.gazetteer import Entry
from jobspiders.fields.places.mentions import Mention, mentions_in, tidy
from jobspiders.fields.places.reading import Hint, read_places
from jobspiders.fields.places.resolve import STATED_BONUS, country_code, locations_of
from jobspiders.items import Location, Rejection

LONGEST_TEXT = 30_000
QUOTE_MARGIN = 60
# A run of words that are not in lower case, with the small words that names have inside them.
_PROPER_NAMES = re.compile(
    r"\b[^\W\d_a-zß-ÿа-я][\w'’-]{0,60}"
    r"(?:(?:[,.]? | \(|\.|/| (?:de|del|da|do|dos|la|am|upon|on|of|and) )[^\W\d_a-zß-ÿа-я][\w'’-]{0,60}){0,12}"
)


@dataclass
class PlaceCheck:
    location: Location | None = None
    quote: str | None = None
    rejections: list[Rejection] = field(default_factory=list)

    def accept(self, place: Entry, words: str, quote: str) -> None:
        self.location, self.quote = locations_of([(place, words)])[0], quote

    def reject(self, name: str, value: str, reason: str) -> None:
        self.rejections.append({"field": name, "value": value, "reason": reason})


def check_place_claim(
    city: str | None, country: str | None, text: str, *, known_country: str | None = None
) -> PlaceCheck:
    """What can be kept of the claim. `known_country` is what the source itself stated, and always wins."""
    check, text = PlaceCheck(), text[:LONGEST_TEXT]
    known, claimed = country_code(known_country), country_code(country)
    if country and not claimed:
        check.reject("country", country, "unknown_country")
    elif country and known and claimed != known:
        check.reject("country", country, "contradicts_source")
        claimed = None
    if city and (reason := _check_city(check, city, text, known, claimed)):
        check.reject("city", city, reason)
    if not (country and claimed):
        return check
    if check.location:
        if check.location["country"] != claimed:
            check.reject("country", country, "contradicts_source")
        return check
    for mention, _, start, end in _names(text):
        named = mention.entries[0]
        if named.kind == "country" and named.country == claimed and named.weight > 5:
            check.accept(named, mention.text, _quote(text, start, end))
            return check
    if claimed != known:
        check.reject("country", country, "not_in_source")
    return check


def _check_city(check: PlaceCheck, city: str, text: str, known: str | None, claimed: str | None) -> str | None:
    """Accept the city, or give the reason not to."""
    hint = Hint(known, STATED_BONUS) if known else Hint(claimed, 1.0)
    mentions = mentions_in(tidy(city[:200]))
    towns = {e.identity for each in mentions[:1] if each.clear for e in each.entries if e.kind == "town"}
    if not towns or not any(each.place.name for each in read_places(tidy(city[:200]), hint)):
        return "not_a_city" if mentions and mentions[0].entries else "unknown_city"
    reason = "not_in_source"
    elsewhere = tuple(vocabulary("places")["prose"]["elsewhere"])
    for mention, phrase, start, end in _names(text):
        if towns.isdisjoint(entry.identity for entry in mention.entries):
            continue
        # The advert's own words say which town of that name it is: "Portland, Maine".
        readings = [each for each in read_places(phrase, hint) if each.start <= mention.start < each.end]
        if not readings or not readings[0].place.population and readings[0].place.latitude is None:
            continue
        lead = text[max(start - 40, 0) : start] + phrase[: mention.start]
        if lead.lower().rstrip().endswith(elsewhere):
            reason = "not_the_job_location"
        elif known and readings[0].place.country != known:
            reason = "contradicts_source"
        else:
            check.accept(readings[0].place, phrase[readings[0].start : readings[0].end], _quote(text, start, end))
            return None
    return reason


def _names(text: str) -> Iterator[tuple[Mention, str, int, int]]:
    """Each possible place name, with the run of capitalised words around it and where that run is."""
    for match in _PROPER_NAMES.finditer(text):
        phrase = tidy(match[0])
        for mention in mentions_in(phrase):
            if mention.entries:
                yield mention, phrase, match.start(), match.end()


def _quote(text: str, start: int, end: int) -> str:
    before = re.split(r"\n|[.!?] ", text[max(start - QUOTE_MARGIN, 0) : start])
    after = re.split(r"\n|[.!?](?: |$)", text[end : end + QUOTE_MARGIN])
    # Where the margin cut the sentence, it may have cut a word too.
    lead = before[-1] if len(before) > 1 or start <= QUOTE_MARGIN else before[0].partition(" ")[2]
    rest = after[0] if len(after) > 1 or end + QUOTE_MARGIN >= len(text) else after[0].rpartition(" ")[0]
    return (lead + text[start:end] + rest).strip()
