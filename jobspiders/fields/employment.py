"""The type of employment, from a platform's field, a title or the description."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import get_args

from jobspiders.data import vocabulary
from jobspiders.items import EmploymentType
from jobspiders.text.words import Phrases, words_of

Finding = tuple[EmploymentType, str]

# The kind of engagement says more than its hours: a full-time internship is an internship.
_KINDS: tuple[EmploymentType, ...] = ("internship", "volunteer", "temporary", "contract")
_LONGEST_LABEL = 30
_LONGEST_VALUE = 100

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TITLE_PARTS = re.compile(r"[()\[\]（）【】,|:;/]|\s[-–—]|[-–—]\s")
_DURATION = re.compile(
    r"\b(?:\d++\+?(?:[- ]\d++)?[- ]?(?:months?|mos?|years?|weeks?|mois)|flexible|remote|hourly|w2)\b"
)
_SENTENCE = re.compile(r"[^.!?;\n]+")
# Only words about this very job count: "full-time employees also get..." says nothing about it.
_THIS_JOB = re.compile(
    r"his (?:(?:role|position|job|opportunity) )?(?:is|will be) (?:an? )?"
    r"((?:(?!(?:not|no|for|to|of|with|in|at|on|from|that|who|by|as|the|our|your) )[\w/,()-]{1,20} ){0,5}?"
    r"(?:(?:contract )?(?:role|position)|job|opportunity|post|contract|internship|engagement|assignment)\b"
    r"|(?:full|part)[- ]time(?=[.,]))"
)
_ABOUT_OTHERS = re.compile(
    r"\b(?:not|no|experience|previous|prior|eligible|employees|benefits|convert\w*|conversion|mentor\w*|manag\w+"
    r"|supervis\w+|time off|leave)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=256)
def stated_employment_type(words: str | None) -> EmploymentType | None:
    """Read a field or a label's value, such as "FullTime", "CDD" or "FULL_TIME, INTERN"."""
    if not words:
        return None
    return _choose(_phrases("plain", "alone", "field").meanings(_CAMEL_CASE.sub(" ", words[: 2 * _LONGEST_VALUE])))


def employment_type_in_title(title: str) -> Finding | None:
    meanings = _phrases("plain").meanings(title)
    parts = _TITLE_PARTS.split(_DURATION.sub("", title.lower()))
    for part in () if "none" in meanings else parts:  # "PT" after "Physical Therapist" is the trade
        if len(part) <= _LONGEST_LABEL and (meaning := _whole_parts().get(" ".join(words_of(part)))):
            meanings.append(meaning)
    value = _choose(meanings)
    return (value, title) if value else None


def employment_type_in_text(text: str) -> Finding | None:
    """From a labelled line ("Job type: Part-time") or a statement ("This is a part-time role"), if they agree."""
    findings = list(_findings(text))
    value = _choose(value for value, _ in findings)
    return next((finding for finding in findings if finding[0] == value), None)


def employment_type_support(value: str, text: str) -> str | None:
    """The words that support a model's claim: a statement, or else any plain mention that is about this job."""
    if value not in get_args(EmploymentType):
        return None
    if stated := employment_type_in_text(text):
        return stated[1] if stated[0] == value else None
    for sentence in _SENTENCE.findall(text):
        if _choose(_phrases("plain").meanings(sentence)) == value and not _ABOUT_OTHERS.search(sentence):
            return str(sentence.strip(" •"))
    return None


def _findings(text: str) -> Iterator[Finding]:
    lines = text.replace("：", ":").replace("\t", ":").split("\n")
    for index, line in enumerate(lines):
        end = line.find(":", 0, _LONGEST_LABEL)
        if end > 0 and _is_label(line[:end]):
            words = line[end:].strip(": ")
            span = 1 if words else 2  # the value may stand on the next line
            words = words or "".join(lines[index + 1 : index + 2])
            if len(words) <= _LONGEST_VALUE and (value := _value_of(words)):
                yield value, "\n".join(text.split("\n", index + span)[index : index + span])
                break
    for statement in _THIS_JOB.finditer(text):
        if value := _value_of(statement[1]):
            yield value, text[max(statement.start() - 1, 0) : statement.end()]


def _value_of(words: str) -> EmploymentType | None:
    """Prose is read more warily than a field: "regular hours" and "a one-year contract" name no type."""
    if _ABOUT_OTHERS.search(words):
        return None
    whole = " ".join(words_of(words))
    if whole in _whole_parts() or whole in vocabulary("employment")["field"]["permanent"]:
        return stated_employment_type(words)
    return _choose(_phrases("plain").meanings(words))


def _choose(found: Iterable[str]) -> EmploymentType | None:
    meanings = set(found)
    for kind in _KINDS:
        if kind in meanings and not (kind == "contract" and "permanent" in meanings):
            return kind
    if "either" in meanings or {"full_time", "part_time"} <= meanings:
        return None
    if "part_time" in meanings:
        return "part_time"
    return "full_time" if meanings & {"full_time", "permanent"} else None


@lru_cache(maxsize=1024)
def _is_label(words: str) -> bool:
    """Also one that joins two, as "Job type & duration" does."""
    labels = vocabulary("employment")["text"]["labels"]
    return any(" ".join(words_of(part)) in labels for part in (words, re.split(r"&|/| and ", words)[0]))


@cache
def _phrases(*tables: str) -> Phrases[str]:
    groups: dict[str, list[str]] = {}
    for table in tables:
        for meaning, words in vocabulary("employment")[table].items():
            groups.setdefault(meaning, []).extend(words)
    return Phrases(groups)


@cache
def _whole_parts() -> dict[str, str]:
    return {word: meaning for meaning, words in vocabulary("employment")["alone"].items() for word in words}
