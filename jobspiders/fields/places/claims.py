"""The gates for a model's places: each must be a real one, and the advert must say that the job is there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from jobspiders.fields.advert import Advert
from jobspiders.fields.places.area import Area
from jobspiders.fields.places.gazetteer import NOTABLE, Entry, known_keys
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import UNSPACED, Mention, mentions_in, tidy, word_list
from jobspiders.fields.places.reading import read_places
from jobspiders.fields.places.resolve import STATED_BONUS, country_code, locations_of
from jobspiders.fields.places.statements import MOST_TRIES, puts_job_at, says_home_is
from jobspiders.items import Location, Rejection

LONGEST_TEXT = 30_000
_VAGUE = Entry("vague", None, None).identity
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
    check, advert = PlaceCheck(), Advert(text[:LONGEST_TEXT])
    known, claimed = country_code(known_country), country_code(country)
    if country and not claimed:
        check.reject("country", country, "unknown_country")
    elif country and known and claimed != known:
        check.reject("country", country, "contradicts_source")
        claimed = None
    if city and (reason := _check_city(check, city, advert, known, claimed)):
        check.reject("city", city, reason)
    if not (country and claimed):
        return check
    if check.location:
        if check.location["country"] != claimed:
            check.reject("country", country, "contradicts_source")
        return check
    reason = "not_in_source"
    for mention, _, start in _names(advert.text):
        for named in mention.entries:
            if named.kind == "country" and named.country == claimed and named.weight > NOTABLE:
                span = start + mention.start, start + mention.end
                if puts_job_at(advert, *span):
                    check.accept(named, mention.text, advert.quote(*span))
                    return check
                reason = "not_the_job_location"
    if claimed != known:
        check.reject("country", country, reason)
    return check


def check_area_claim(names: list[str], text: str) -> tuple[Area, list[Rejection]]:
    """The countries and regions among `names` in which the advert lets a remote job's holder live."""
    advert, area, rejections = Advert(text[:LONGEST_TEXT]), Area(), []
    named: dict[tuple[object, ...], list[tuple[int, int]]] = {}
    for mention, _, start in _names(advert.text):
        for entry in mention.entries:
            if entry.kind != "town" and entry.weight > NOTABLE:
                named.setdefault(entry.identity, []).append((start + mention.start, start + mention.end))
    for name in names:
        entries = [entry for each in mentions_in(tidy(name[:200]))[:1] for entry in each.entries]
        spans = [span for entry in entries if entry.kind != "vague" for span in named.get(entry.identity, ())]
        spans += [span for span in named.get(_VAGUE, ()) if name_key(advert.text[slice(*span)]) == name_key(name)]
        if span := next((span for span in spans[:MOST_TRIES] if says_home_is(advert, *span)), None):
            area.add(advert.text[slice(*span)], advert.quote(*span), is_list=True)
        else:
            reason = "not_the_job_location" if spans else "not_in_source"
            rejections.append(Rejection(field="remote_area", value=name, reason=reason))
    return area, rejections


def _check_city(check: PlaceCheck, city: str, advert: Advert, known: str | None, claimed: str | None) -> str | None:
    """Accept the city, or give the reason not to."""
    hint = Hint(known, STATED_BONUS) if known else Hint(claimed, 1.0)
    mentions = mentions_in(tidy(city[:200]))
    towns = {e.identity for each in mentions[:1] if each.clear for e in each.entries if e.kind == "town"}
    if not towns or not any(each.place.is_listed_town for each in read_places(tidy(city[:200]), hint)):
        return "not_a_city" if mentions and mentions[0].entries else "unknown_city"
    reason = "not_in_source"
    text = advert.text
    for mention, phrase, start in _names(text):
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
        place, first, last, _ = readings[0]
        if word_list("region_of").intersection(map(name_key, lead.split()[-2:-1])):  # "the province of Lucca"
            reason = "not_a_city"
        elif known and place.country != known:
            reason = "contradicts_source"
        elif not puts_job_at(advert, start + first, start + last):
            reason = "not_the_job_location"
        else:
            check.accept(place, phrase[first:last], advert.quote(start + first, start + last))
            return None
    return reason


def _names(text: str) -> Iterator[tuple[Mention, str, int]]:
    """Each possible place name, with the run of capitalised words around it and where that run starts."""
    spans = (match.span() for pattern in (_PROPER_NAMES, _PINYIN_CITY) for match in re.finditer(pattern, text))
    for start, end in chain(spans, _unspaced_spans(text)):
        phrase = tidy(text[start:end])[: end - start]
        for mention in mentions_in(phrase):
            if mention.entries and (mention.clear or not mention.is_code):  # not "JOIN US"
                yield mention, phrase, start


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
