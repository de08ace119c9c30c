"""The gate for a model's city and country: each must be a real place, and the advert must name it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from jobspiders.data import vocabulary
from jobspiders.fields.places.gazetteer import NOTABLE, Entry, known_keys
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import UNSPACED, Mention, mentions_in, tidy, word_list
from jobspiders.fields.places.reading import read_places
from jobspiders.fields.places.resolve import STATED_BONUS, country_code, locations_of
from jobspiders.items import Location, Rejection

LONGEST_TEXT = 30_000
QUOTE_MARGIN = 60
# A run of words that are not in lower case, with the small words that names have inside them.
_CAPITALISED = r"[^\W\d_a-zß-ÿа-я\u3040-\ud7af][^\s,.;:!?()/\u3000-\ud7af]{0,60}"
_LINK = r",? |(?<=\b[SFM]t)\. |\.| \(|/| (?:de|del|da|do|dos|la|am|upon|of|and) "
_PROPER_NAMES = rf"(?<![^\W\u3040-\ud7af]){_CAPITALISED}(?:(?:{_LINK}){_CAPITALISED}){{0,12}}"
_PINYIN_CITY = r"\b(?:[a-z]{1,6} ){2}shi\b"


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
        for named in mention.entries:
            if named.kind == "country" and named.country == claimed and named.weight > NOTABLE:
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
    if not towns or not any(each.place.is_listed_town for each in read_places(tidy(city[:200]), hint)):
        return "not_a_city" if mentions and mentions[0].entries else "unknown_city"
    reason = "not_in_source"
    elsewhere = tuple(vocabulary("places")["prose"]["elsewhere"])
    for mention, phrase, start, end in _names(text):
        if towns.isdisjoint(entry.identity for entry in mention.entries):
            continue
        # The advert's own words say which town of that name it is: "Portland, Maine".
        readings = [each for each in read_places(phrase, hint) if each.start <= mention.start < each.end]
        if not readings or not readings[0].place.is_listed_town:
            continue
        lead = (text[max(start - 40, 0) : start] + phrase[: mention.start]).lower().rstrip()
        is_a_word = name_key(mention.text) in word_list("wordlike") and not readings[0].qualified
        if is_a_word and not lead.endswith((" in", " at", " near", " our", " of", ":")):
            continue
        if lead.endswith(elsewhere):
            reason = "not_the_job_location"
        elif known and readings[0].place.country != known:
            reason = "contradicts_source"
        else:
            check.accept(readings[0].place, phrase[readings[0].start : readings[0].end], _quote(text, start, end))
            return None
    return reason


def _names(text: str) -> Iterator[tuple[Mention, str, int, int]]:
    """Each possible place name, with the run of capitalised words around it and where that run is."""
    spans = (match.span() for pattern in (_PROPER_NAMES, _PINYIN_CITY) for match in re.finditer(pattern, text))
    for start, end in chain(spans, _unspaced_spans(text)):
        phrase = tidy(text[start:end])
        for mention in mentions_in(phrase):
            if mention.entries and (mention.clear or not mention.is_code):  # not "JOIN US"
                yield mention, phrase, start, end


def _unspaced_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where nothing marks the start of a name, try every start."""
    spans = [
        (start, end)
        for run in re.finditer(f"[{UNSPACED}]{{2,}}", text)
        for start in range(run.start(), run.end() - 1)
        for end in range(start + 2, min(start + 5, run.end()) + 1)
    ]
    known = known_keys({text[start:end] for start, end in spans})
    yield from ((start, end) for start, end in spans if text[start:end] in known)


def _quote(text: str, start: int, end: int) -> str:
    before = re.split(r"\n|[.!?] ", text[max(start - QUOTE_MARGIN, 0) : start])
    after = re.split(r"\n|[.!?](?: |$)", text[end : end + QUOTE_MARGIN])
    # Where the margin cut the sentence, it may have cut a word too.
    lead = before[-1] if len(before) > 1 or start <= QUOTE_MARGIN else before[0].partition(" ")[2]
    rest = after[0] if len(after) > 1 or end + QUOTE_MARGIN >= len(text) else after[0].rpartition(" ")[0]
    return (lead + text[start:end] + rest).strip()
