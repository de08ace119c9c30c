"""Finds the job's place in an advert's own words, for sources that state none."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from jobspiders.data import vocabulary
from jobspiders.fields.labelled import LONGEST_VALUE, labelled_values
from jobspiders.fields.places.gazetteer import WELL_KNOWN
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import mentions_in, tidy, word_list
from jobspiders.fields.places.reading import Reading, read_places
from jobspiders.fields.places.resolve import DEFAULT_BONUS, country_code, found_in, locations_of
from jobspiders.items import Location

MOST_TRIES = 20
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\. ")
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
    for value, quote, labelled in islice(chain(_labelled(text), _sentences(text)), MOST_TRIES):
        value = tidy(value)
        readings = [each for each in read_places(value, hint) if labelled or _is_certain(each)]
        if any(reading.place.country for reading in readings):
            return locations_of(found_in(value, readings)), quote
    return _in_title(title, hint)


@cache
def _labels() -> frozenset[str]:
    return frozenset(vocabulary("places")["prose"]["labels"])


def _labelled(text: str) -> Iterator[tuple[str, str, bool]]:
    for value, quote in labelled_values(text, _labels()):
        is_prose = sum(word.islower() for word in value.split()) > 3
        yield (_FULL_STOP.split(value)[0] if is_prose else value), quote, not is_prose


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
    return (reading.qualified and place.form != "unlisted") or place.weight >= WELL_KNOWN


def _in_title(title: str, hint: Hint) -> tuple[list[Location], str] | None:
    """Only a tail that is nothing but towns: a country or state in a title is as often a market or a subject."""
    title = tidy(title[:300])
    for gap in _TITLE_BREAK.finditer(title):
        tail = title[gap.end() :].strip(" )]")
        mentions = mentions_in(tail)
        if not mentions or not all(mention.clear and not mention.everyday for mention in mentions):
            continue
        if len(mentions) == 1 and gap[0] != " in " and name_key(tail) in word_list("wordlike"):
            continue
        readings = read_places(tail, hint)
        if readings and readings[0].start == 0 and all(each.place.name and _is_certain(each) for each in readings):
            return locations_of(found_in(tail, readings)), tail
    return None
