"""Whether the employer offers or refuses to sponsor a work visa. A demand for the right to work is neither."""

import re

from jobspiders.fields.advert import Advert, Around, Mention, Scope, advert_of
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job

_LONGEST_ITEM = {"visa": 400, "bare": 60}  # of the benefits, that offers a visa only by naming it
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
    if meaning == "sponsor" and around.near("sponsored", 30) and not around.has("permit"):
        return None
    if meaning == "bare" and not _is_document(mention):
        return None
    if (answer := mention.answer) is not None:
        return Statement(answer, Weight.FIRM, mention.quote)
    if around.earlier("experience", 60) or around.text.endswith("?"):
        return None
    if meaning in ("visa", "bare"):
        return _of_visa(mention)
    if _is_negated(around, 110, 90):
        # "We cannot sponsor for every role" refuses nothing.
        return None if around.has("every") else Statement(False, Weight.PLAIN, mention.quote)
    if around.earlier("held", 40) and not around.earlier("job_is"):
        return None
    if _is_subject_matter(around):
        return None
    is_unsure = around.near("perhaps", 25) or (Scope.CONDITIONAL in mention.scope and not around.earlier("offered"))
    is_offered = meaning == "sponsorship" or around.has("offered") or around.follows("ready")
    return Statement(True, Weight.PLAIN if is_offered and not is_unsure else Weight.HINT, mention.quote)


def _of_visa(mention: Mention) -> Statement | None:
    """With no word for sponsoring, the sentence must give the visa, or refuse it."""
    around = mention.around
    reach = 40 if mention.meaning == "visa" else 16
    is_offered = around.near("offered", reach) or any(at == around.start for at, _ in around.spans.get("offered", ()))
    if _is_negated(around, 45, 20):
        is_refused = around.near("offered", 30) or around.earlier("admitted", 40)
        is_demand = around.earlier("held", 35) or around.leads_to("held") or around.near("served", 20)
        return Statement(False, Weight.WEAK, mention.quote) if is_refused and not is_demand else None
    if not is_offered and (mention.section.kind != "benefits" or len(around.text) > _LONGEST_ITEM[mention.meaning]):
        return None
    if around.earlier("held", 35) or around.leads_to("held") or around.near("served", 20) or _is_subject_matter(around):
        return None
    return Statement(True, Weight.HINT if Scope.CONDITIONAL in mention.scope else Weight.WEAK, mention.quote)


def _is_document(mention: Mention) -> bool:
    """Not the card company, nor the Portuguese verb."""
    is_name = mention.words == "Visa" and mention.around.start and not mention.after(12).strip().startswith("support")
    return not is_name and mention.advert.language not in ("pt", "sv")


def _is_subject_matter(around: Around) -> bool:
    """What the job or the employer's product deals with: "advise managers on visa sponsorship"."""
    return around.earlier("deals_with", 30) or around.near("wares", 30)


def _is_negated(around: Around, before: int, after: int) -> bool:
    """Not by the prefix of another word, as in "non-immigrant", nor from another clause."""
    text = around.text
    return any(
        (0 <= around.start - end <= before and not _TURN.search(text, end, around.start))
        or (0 <= start - around.end <= after and not _NEW_CLAUSE.search(text, around.end, start))
        for start, end in around.spans.get("not", ())
        if text[end : end + 1] != "-"
    )
