"""Whether the employer offers or refuses to sponsor a work visa. A demand for the right to work is neither."""

import re

from jobspiders.fields.advert import Advert, Around, Mention, Scope, advert_of
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job

_LONGEST_ANSWER = 20
_TURN = re.compile(r";|\b(?:but|aber|mais|pero|we (?:will|can|do)\b(?! not|['’]t|not))")
_NEW_CLAUSE = re.compile(r";|, $|\b(?:if|even|who|whether|but|and we|wenn|falls|si)\b")


def read_visa_sponsorship(job: Job) -> Finding | None:
    found = {each.value: each for each in reversed(firmest(_statements(advert_of(job))))}
    return next((Finding(value, "text", each.quote) for value, each in found.items() if len(found) == 1), None)


def _support(value: bool, job: Job) -> str | None:
    return quote_for(value, _statements(advert_of(job)))


VISA_SPONSORSHIP = Field(
    "visa_sponsorship",
    read_visa_sponsorship,
    hint="true if the employer offers to sponsor a work visa, false if it says that it will not",
    support=_support,
    kind="flag",
)


def _statements(advert: Advert) -> list[Statement]:
    return list(filter(None, map(_statement, advert.mentions("visa")[:MOST_MENTIONS])))


def _statement(mention: Mention) -> Statement | None:
    meaning, around = mention.meaning, mention.around
    if meaning == "refused":
        return Statement(False, Weight.PLAIN, mention.quote)
    if meaning == "other" or mention.section.kind == "duties":
        return None
    if meaning == "sponsor" and not (around.has("immigration") or _is_negated(around, 25, 25)):
        return None
    if (answer := _answer(mention)) is not None:
        return Statement(answer, Weight.FIRM, mention.quote)
    if around.earlier("experience", 60) or around.text.endswith("?"):
        return None
    if meaning == "visa":
        is_given = around.near("offered", 40) or mention.section.kind == "benefits"
        if not is_given or around.earlier("held", 35) or around.leads_to("held") or around.near("served", 20):
            return None
        if _is_negated(around, 45, 20):
            return Statement(False, Weight.WEAK, mention.quote) if around.near("offered", 30) else None
        return Statement(True, Weight.HINT if Scope.CONDITIONAL in mention.scope else Weight.WEAK, mention.quote)
    if _is_negated(around, 110, 90):
        # "We cannot sponsor for every role" refuses nothing.
        return None if around.has("every") else Statement(False, Weight.PLAIN, mention.quote)
    if around.earlier("held", 40) and not around.earlier("job_is"):
        return None
    is_unsure = around.near("perhaps", 25) or (Scope.CONDITIONAL in mention.scope and not around.earlier("offered"))
    is_offered = meaning == "sponsorship" or around.has("offered")
    return Statement(True, Weight.PLAIN if is_offered and not is_unsure else Weight.HINT, mention.quote)


def _is_negated(around: Around, before: int, after: int) -> bool:
    """Not by the prefix of another word, as in "non-immigrant", nor from another clause."""
    text = around.text
    return any(
        (0 <= around.start - end <= before and not _TURN.search(text, end, around.start))
        or (0 <= start - around.end <= after and not _NEW_CLAUSE.search(text, around.end, start))
        for start, end in around.spans.get("not", ())
        if text[end : end + 1] != "-"
    )


def _answer(mention: Mention) -> bool | None:
    """Of a form's row: "Visa sponsorship available: No"."""
    text, line = mention.advert.text, mention.sentence.line
    rest = text[mention.end : line.end + _LONGEST_ANSWER] if line.end - mention.end < 3 * _LONGEST_ANSWER else ""
    for mark in ":?\n":
        head, found, tail = rest.partition(mark)
        answer = tail.strip(": \n").partition("\n")[0].strip(". ").lower()
        if found and "." not in head and answer in ("yes", "no", "available", "not available", "none"):
            return answer in ("yes", "available")
    return None
