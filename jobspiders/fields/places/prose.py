"""Finds the job's place in an advert's own words, for sources that state none."""

import re
from collections.abc import Iterator
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.fields.places.mentions import mentions_in, tidy
from jobspiders.fields.places.reading import WELL_KNOWN, Hint, Reading, read_places
from jobspiders.fields.places.resolve import DEFAULT_BONUS, country_code, found_in, locations_of
from jobspiders.items import Location

LONGEST_LABEL = 30
LONGEST_VALUE = 200
_TITLE_BREAK = re.compile(r" [-–—|@] |[(\[,:]| in (?=[A-Z])")
_THIS_JOB = re.compile(
    r"\b(?:(?:[Tt]his|[Tt]he) (?:[\w-]+ ){0,3}(?:role|position|job|post|vacancy|internship) (?:is|will be)"
    r"|You(?: will|['’]ll) be) (?:\w+ly )?$"
)
_SENTENCE_END = re.compile(
    r"(?<!\bSt)(?<!\bFt)(?<!\b[A-Z])[.!?](?: |$)|,? (?:with|where|but|reporting|working|as|for|to|on|which|however)\b"
    r"| and (?![A-Z])"
)
_OPENING = re.compile(r"^(?:(?:our|the|either) )+")


def places_in_text(title: str, text: str, *, default_country: str | None = None) -> tuple[list[Location], str] | None:
    """The places of a "Location:" line, of "this role is based in ...", or at the end of the title, with the quote."""
    default = country_code(default_country)
    hint = Hint(default, DEFAULT_BONUS) if default else Hint()
    for value, quote, labelled in (*_labelled(text), *_sentences(text)):
        value = tidy(value)
        readings = [each for each in read_places(value, hint) if labelled or _is_certain(each)]
        if any(reading.place.country for reading in readings):
            return locations_of(found_in(value, readings)), quote
    return _in_title(title, hint)


@cache
def _labels() -> frozenset[str]:
    return frozenset(vocabulary("places")["prose"]["labels"])


def _labelled(text: str) -> Iterator[tuple[str, str, bool]]:
    """A label and its value share a line, or the value has the next one."""
    lines, labels = text.split("\n"), _labels()
    for number, line in enumerate(lines):
        head = line[:LONGEST_LABEL].replace("：", ":").replace("】", ":")
        label, colon, _ = head.partition(":")
        if not colon and len(line) >= LONGEST_LABEL:
            continue
        name = label.lower().strip(" \xa0-*•·■●◆【📍🌍🌎")
        if name not in labels or (not colon and name in ("where", "city", "workplace")):
            continue
        value, quote = line[len(label) + 1 :].strip(), line
        if not value and number + 1 < len(lines):
            value = lines[number + 1].strip()
            quote = f"{line}\n{lines[number + 1]}"
        value = value[:LONGEST_VALUE]
        is_sentence = sum(word.islower() for word in value.split()) > 3
        if is_sentence:
            value = re.split(r"(?<=[a-z]{3})\. ", value)[0]
        yield value, quote[: LONGEST_LABEL + LONGEST_VALUE].strip(), not is_sentence


def _sentences(text: str) -> Iterator[tuple[str, str, bool]]:
    for cue in ("based ", "located "):
        at = text.find(cue)
        while at >= 0:
            end = at + len(cue)
            link = next((link for link in ("in ", "at ", "out of ") if text.startswith(link, end)), None)
            if link and (subject := _THIS_JOB.search(text, max(at - 70, 0), at)):
                end += len(link)
                value = _SENTENCE_END.split(text[end : end + LONGEST_VALUE].partition("\n")[0], maxsplit=1)[0]
                yield _OPENING.sub("", value), text[subject.start() : end + len(value)], False
            at = text.find(cue, end)


def _is_certain(reading: Reading) -> bool:
    place = reading.place
    return (reading.qualified and place.weight > 3) or place.weight >= WELL_KNOWN


def _in_title(title: str, hint: Hint) -> tuple[list[Location], str] | None:
    """Only a tail that is nothing but towns: a country or state in a title is as often a market or a subject."""
    title = tidy(title[:300])
    for gap in _TITLE_BREAK.finditer(title):
        tail = title[gap.end() :].strip(" )]")
        mentions = mentions_in(tail)
        if not mentions or not all(mention.clear and not mention.everyday for mention in mentions):
            continue
        readings = read_places(tail, hint)
        if readings and readings[0].start == 0 and all(each.place.name and _is_certain(each) for each in readings):
            return locations_of(found_in(tail, readings)), tail
    return None
