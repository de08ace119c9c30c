"""Who an advert says its employer is. On teaching boards, the name beside an advert is only whoever posted it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert
from jobspiders.fields.employer import clean_name, employer_type
from jobspiders.fields.grounding import cue
from jobspiders.items import Job
from jobspiders.text.words import Phrases, key, words_of

_MOST_SENTENCES = 40
_LONGEST_NAME = 10  # words
_NAME_END = re.compile(r" [-–—|] |[;,，。；]|(?<=[a-z]{4})\. ")
_OPENING_NAME = re.compile(
    r"(?:[A-Z][\w'’.&-]*+ (?:(?:of|the|for|and|&) ){0,2}){1,9}[A-Z][\w'’]*+(?: \([^()]{1,20}\))?(?= )"
)


def is_teaching(job: Job) -> bool:
    return job.posting.profile.is_teaching or bool(_phrases("teaching_titles").meanings(job.title or ""))


@lru_cache(maxsize=1024)  # a board repeats one name
def is_person(name: str) -> bool:
    """As in "Amy", "Ms Zhang" and "Kevin Li"."""
    words = words_of(name)
    names = vocabulary("employers")["posters"]
    if not 0 < len(words) <= 3 or not (words[0] in names["honorifics"] or words[0] in names["given_names"].split()):
        return False
    return words[0] in names["honorifics"] or all(word in names["family_names"].split() for word in words[1:])


def says_it_recruits(advert: Advert) -> bool:
    """In so many words, or by offering several kinds of school."""
    kinds = {words for _, words in _phrases("kinds_of_school").find(advert.source)}
    return len(kinds) > 2 or bool(_phrases("agency_statements").meanings(advert.source))


def labelled_name(advert: Advert, labels: str) -> Iterator[tuple[str, str]]:
    """Each name under one of the `labels` in employers.toml, with its quote."""
    for each in advert.labelled(_labels(labels)):
        name = clean_name(_NAME_END.split(each.value)[0].rstrip("."))
        is_stated = each.quote != each.value and (":" in each.quote or "：" in each.quote or "\n" not in each.quote)
        if name and is_stated and _is_written_as_name(name):
            yield name, each.quote


def introduced_school(advert: Advert, *, strict: bool) -> tuple[str, str] | None:
    """The one school that opens a sentence as its subject: "Elm Bridge Academy is a school in ..."."""
    found = {}
    for sentence in advert.sentences[:_MOST_SENTENCES]:
        opening = _OPENING_NAME.match(sentence.text)
        name = opening and clean_name(opening[0])
        if opening and name and cue("names", "employer_after").match(sentence.text, opening.end() + 1):
            is_pronoun = words_of(name)[0] in ("our", "this", "each", "every", "a", "an")
            if not is_pronoun and employer_type(name, strict=strict) == "school":
                found[key(name).removeprefix("the ")] = name, advert.quote(sentence.start, sentence.start + 1)
    return next(iter(found.values())) if len(found) == 1 else None


def _is_written_as_name(name: str) -> bool:
    words = name.split()
    is_prose = sum(word.islower() and len(word) > 3 for word in words) > 1 or words[0].islower()
    is_described = "in" in words or "leading" in words_of(name)
    return len(words) <= _LONGEST_NAME and not (is_prose or is_described) and employer_type(name) is not None


@cache
def _labels(name: str) -> frozenset[str]:
    return frozenset(map(key, vocabulary("employers")["posters"][name]))


@cache
def _phrases(name: str) -> Phrases[str]:
    return Phrases(vocabulary("employers")["posters"][name])
