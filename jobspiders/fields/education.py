"""The lowest level of education that suffices for a job."""

import re
from typing import cast, get_args

from jobspiders.fields import stated
from jobspiders.fields.advert import Advert, Mention, Scope, advert_of, phrases_of, short_text, words_aside
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Education, Job
from jobspiders.text.words import apart

_LEVELS = get_args(Education)
_ELSEWHERE = ("benefits", "legal", "application", "pay", "duties")
_SHORTEST_SUBJECT = 15  # characters, as of " in accounting, "
# Folded, before a level that is only what the applicant has worked with: "experience in vocational training".
_OBJECT_OF_SKILL = re.compile(r"\b(?:experience|knowledge|familiarity) (?:in|with|of|as|teaching)(?: an?| the)? $")
_PLURAL_INITIALS = re.compile("[A-Z]{2}s")  # "BTs" are not the diploma BTS
_END_OF_NAME = re.compile(r"[A-Za-z] [A-Z][a-z]+ $")  # "Certified Cloud Associate"


def read_education(job: Job) -> Finding | None:
    if level := stated_education(stated.label(job.posting.education)):
        return Finding(level, job.posting.source_of("education"))
    found = min(firmest(_statements(advert_of(job))), key=lambda each: _LEVELS.index(each.value), default=None)
    return found and Finding(found.value, "text", found.quote)


def _support(value: str, job: Job) -> str | None:
    return quote_for(value, _statements(advert_of(job)))


EDUCATION = Field(
    "education",
    read_education,
    hint="the lowest level that is required, not preferred; one of",
    support=_support,
    values=lambda: _LEVELS,
)


def stated_education(words: str | None) -> Education | None:
    """Read a platform's field: "Bachelor's Degree", "HIGH_SCHOOL", "Bac+5", "大專"."""
    if not words:
        return None
    reading = short_text(words)
    cues = [(mention.start, mention.end, mention.meaning) for mention in reading.mentions("education")]
    spans = [*cues, *phrases_of("cues_education", "aside", "field").spans(reading.folded)]
    meanings = [meaning for _, _, meaning in apart(sorted(spans, key=lambda span: (span[0], -span[1])))]
    levels = {_level(meaning) for meaning in _named(meanings)}
    return next((cast(Education, level) for level in _LEVELS if level in levels), None)


def _named(meanings: list[str]) -> list[str]:
    """A bare "degree" is a bachelor's, unless the same words name which: "a degree at master's level"."""
    is_named = any(_level(each) in _LEVELS[2:] and not each.startswith("any.") for each in meanings)
    return [each for each in meanings if not (is_named and each.startswith("any."))]


def _level(meaning: str) -> str:
    return meaning.rpartition(".")[2]


def _statements(advert: Advert) -> list[Statement]:
    by_sentence: dict[int, list[Mention]] = {}
    named = [mention for mention in advert.mentions("education") if mention.meaning != "other"][:MOST_MENTIONS]
    for mention in named:
        if _is_level(mention, named):
            by_sentence.setdefault(mention.sentence.start, []).append(mention)
    statements = []
    for mentions in by_sentence.values():
        weights = [(mention, weight) for mention in mentions if (weight := _weight(mention, mentions)) is not None]
        counted = _named([mention.meaning for mention, _ in weights])
        is_cut = len(weights) < len(mentions)  # in "a master's degree is a plus", "degree" is no demand of its own
        weight = max((weight for _, weight in weights), default=Weight.HINT)  # "MS or PhD" is one demand
        for mention, _ in weights:
            if mention.meaning in counted and not (is_cut and _qualifies_another(mention, mentions)):
                statements.append(Statement(_level(mention.meaning), weight, mention.quote))
    return statements


def _qualifies_another(mention: Mention, mentions: list[Mention]) -> bool:
    return mention.meaning.startswith("any.") and any(0 < mention.start - other.end < 4 for other in mentions)


def _is_level(mention: Mention, named: list[Mention]) -> bool:
    """ "MS" and "Master" are degrees only beside "degree", "in" a subject, or another degree."""
    if _OBJECT_OF_SKILL.search(mention.before(40)) or _PLURAL_INITIALS.fullmatch(mention.words):
        return False
    if not mention.meaning.startswith("loose."):
        return True
    words = mention.words
    if len(words) <= 4 and words.isascii() and words.islower():
        return False
    around = mention.around
    if mention.label in words_aside("education", "labels") or around.near("schooling", 22):
        return True
    is_listed = any(0 < max(each.start - mention.end, mention.start - each.end) <= 5 for each in named)
    is_asked = mention.section.kind == "requirements" or (not around.start and words.isupper())
    is_asked &= not _END_OF_NAME.search(around.text, 0, around.start)
    is_listed |= "s" in mention.advert.folded[mention.start : mention.end].split() and around.leads_to("or")
    return is_listed or (around.leads_to("of_subject") and not words.islower() and is_asked)


def _is_wished(mention: Mention, mentions: list[Mention]) -> bool:
    """In "a BS in law or finance, MBA or CPA preferred", the wish starts at the higher level."""
    if Scope.PREFERRED not in mention.scope:
        return False
    if mention.section.kind == "preferred" or mention.before(30).strip():
        return True
    text, rank = mention.advert.text, _LEVELS.index(_level(mention.meaning))
    return not any(
        each.start - mention.end > _SHORTEST_SUBJECT
        and text.endswith(", ", 0, each.start)
        and _LEVELS.index(_level(each.meaning)) > rank
        for each in mentions
    )


def _weight(mention: Mention, mentions: list[Mention]) -> Weight | None:
    around, kind = mention.around, mention.section.kind
    is_labelled = mention.label in words_aside("education", "labels")
    if _is_wished(mention, mentions) or Scope.DENIED in mention.scope or around.near("studying", 45):
        return None
    if kind == "requirements" or is_labelled:
        return Weight.PLAIN
    # A line that starts "A degree in" is a requirement under any heading: its own may have been lost.
    is_loose = mention.meaning.startswith("loose.")
    opens_line = around.opens_clause and (not is_loose or around.near("schooling", 12) or around.leads_to("of_subject"))
    if kind == "duties":
        is_demand = around.near("demand", 25) or (opens_line and around.text[around.start].isupper())
        return Weight.WEAK if is_demand or (opens_line and around.later("of_subject", 10)) else None
    if kind in _ELSEWHERE:
        return Weight.WEAK if opens_line and around.later("of_subject", 10) and kind != "application" else None
    if around.has("demand") and not around.earlier("we") and not mention.scope & Scope.OTHERS:
        return Weight.PLAIN
    if opens_line:
        return Weight.WEAK
    if kind == "company" or around.earlier("we"):
        return None
    # A capital in the middle of a sentence is where a list lost its line break.
    is_item = not is_loose and " " in mention.words and mention.words[0].isupper() and not mention.scope
    return Weight.WEAK if is_item else Weight.HINT
