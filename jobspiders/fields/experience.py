"""The least experience that a job requires overall, in years."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jobspiders.fields import stated
from jobspiders.fields.advert import Advert, Around, Mention, Scope, advert_of, short_text, words_aside
from jobspiders.fields.advert.numbers import Count, count_before
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job
from jobspiders.text.words import key

MOST_YEARS = 20  # more is a company's history, or an age
_MOST_UNASKED_YEARS = 10
_AGES = (16, 17, 18, 19)
_OVERALL = ("prior", "previous", "work", "but", "and")
_PER_YEAR = {"years": 1, "months": 12}
_COUNTED = {"one_year": 1, "two_years": 2}  # cues that hold their own number
_WISH_AT_END = re.compile(r"(?i)experience (?:is )?(?:\w+ly )?(?:preferred|desired|desirable)\.?$")
_BARE_YEARS = re.compile(r"\d{1,2}(?: ?[-–] ?\d{1,2})?\+?")
_ELSEWHERE = ("benefits", "legal", "application", "pay", "preferred")


def read_experience(job: Job) -> Finding | None:
    if (years := stated_years(job.posting.experience)) is not None:
        return Finding(years, job.posting.source_of("experience"))
    found = _overall(firmest(_statements(short_text(job.title or "")))) or _overall(
        firmest(_statements(advert_of(job)))
    )
    return found and Finding(found.value, "text", found.quote)


def _support(years: float, job: Job) -> str | None:
    return next((each.quote for each in _statements(advert_of(job)) if each.value == years), None)


EXPERIENCE_YEARS = Field(
    "experience_years",
    read_experience,
    hint="number. The least years of experience that are required, not preferred; 0 if it says that none is needed",
    support=_support,
    kind="number",
)


def stated_years(value: object) -> float | None:
    """Read a platform's field: a number of years, "3-5 years", "12 Mois", "Débutant accepté"."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _rounded(value) if 0 <= value <= MOST_YEARS else None
    words = stated.label(value) or ""
    if key(words) in words_aside("experience", "none"):
        return 0
    reading = short_text(words if any(map(str.isalpha, words)) else f"{words} years")
    for mention in reading.mentions("experience"):
        if mention.meaning == "none":
            return 0
        if (count := _count(mention)) and (years := _years(mention, count)) <= MOST_YEARS:
            return years
    return None


def _overall(statements: list[Statement]) -> Statement | None:
    """Separate demands must all be met, so the greatest counts: "7 years in sales", "3 of them in software"."""
    return max(statements, key=lambda each: each.value, default=None)


def _statements(advert: Advert) -> list[Statement]:
    sentences: dict[int, list[tuple[Statement, Around]]] = defaultdict(list)
    if not (mentions := advert.mentions("experience")[:MOST_MENTIONS]):
        return []
    for mention in mentions:
        for statement in _statement(mention):
            sentences[mention.sentence.start].append((statement, mention.around))
    demands = [
        Statement(years, Weight.PLAIN, each.quote)
        for each in advert.labelled(words_aside("experience", "year_labels"))[:MOST_MENTIONS]
        if _BARE_YEARS.fullmatch(each.value) and (years := stated_years(each.value)) is not None
    ]
    by_degree: list[Statement] = []
    for found in sentences.values():
        statement, around = found[0]  # what follows the first figure is a part of it, or another way to qualify
        if around.later("or") and not around.has("including"):
            statement = min((each for each, _ in found), key=lambda each: each.value)
        (by_degree if around.has("schooling") else demands).append(statement)
    # "A bachelor's and five years" and "a master's and three" are two ways in.
    return demands + sorted(by_degree, key=lambda each: (-each.weight, each.value))[:1]


def _statement(mention: Mention) -> Iterator[Statement]:
    if mention.meaning == "none":
        if mention.section.kind != "legal" and not mention.scope & Scope.DENIED and not _is_of_one_subject(mention):
            yield Statement(0, Weight.WEAK, mention.quote)
        return
    if not (count := _count(mention)):
        return
    if mention.section.kind in _ELSEWHERE and not _is_out_of_place(mention):
        return
    if (years := _years(mention, count)) > MOST_YEARS:
        return
    around = mention.advert.around(count.start, mention.end)
    if around.near("age", 6) or around.follows("period") or around.leads_to("term"):
        return
    if not around.has("experience") and (years in _AGES or around.earlier("studying")):
        return
    if mention.advert.text[mention.start - 1] == "/" or _is_wished(around):  # "$52,000.00/yr"
        return
    if _is_ceiling(around) and years > 1:  # a ceiling, or the reason that some will be turned down
        return
    scope = mention.advert.scope(count.start, mention.end)
    is_anothers = Scope.OTHERS in scope and mention.section.kind != "requirements" and not around.has("demand")
    if Scope.PREFERRED in scope or is_anothers or around.earlier("in_place_of"):
        return
    if (weight := _weight(mention, around, count)) is not None:
        yield Statement(years, weight if years else min(weight, Weight.PLAIN), mention.quote)


def _is_wished(around: Around) -> bool:
    """The commas of "2 years of paid, full-time experience preferred" do not end the wish."""
    spans = around.spans.get("experience", ())
    return len(spans) == 1 and around.folded.startswith(" of ", around.end) and bool(_WISH_AT_END.search(around.text))


def _is_out_of_place(mention: Mention) -> bool:
    """A demand under a heading that is not its own: "If you have two years of experience, apply"."""
    if mention.label in words_aside("experience", "labels"):
        return True
    around = mention.around
    return mention.section.kind == "benefits" and around.earlier("you_have", 20) and around.later("experience", 30)


def _is_of_one_subject(mention: Mention) -> bool:
    """ "No experience with SAP is needed" and "biotech experience not required" leave the rest open."""
    before = mention.before(20).split()
    is_qualified = mention.words.lower().startswith("experience") and before and before[-1] not in _OVERALL
    return bool(is_qualified) or mention.around.leads_to("in_subject")


def _weight(mention: Mention, around: Around, count: Count) -> Weight | None:
    kind, years = mention.section.kind, count.least / _PER_YEAR.get(mention.meaning, 1)
    if mention.label in words_aside("experience", "labels"):
        return Weight.PLAIN
    is_experience = around.later("experience", 70) or around.earlier("experience", 80)
    has_plus = "+" in around.text[around.start : around.end + 1]
    is_floor = has_plus or around.near("at_least", 4)
    if mention.meaning == "months" and not is_experience:  # a term, or notice
        return None
    if kind == "requirements":
        return (
            Weight.PLAIN if is_experience or is_floor or around.leads_to("doing") or around.leads_to("demand") else None
        )
    is_asked = around.has("demand") or mention.sentence.line.kind == "item" or around.start < 3
    is_applicants = around.earlier("seeking") or around.earlier("you") or count.least < count.most
    if around.earlier("we") and not is_applicants:
        return None
    if is_experience and (is_applicants or (is_asked and (years <= _MOST_UNASKED_YEARS or around.start < 3))):
        return Weight.WEAK if kind == "company" else Weight.PLAIN
    if is_floor and is_asked and around.leads_to("doing"):
        return Weight.PLAIN
    if (
        is_experience
        and (years < _MOST_UNASKED_YEARS or (has_plus and years == _MOST_UNASKED_YEARS))
        and kind != "company"
    ):
        return Weight.WEAK if around.near("experience", 20) else Weight.HINT
    return None


def _count(mention: Mention) -> Count | None:
    advert = mention.advert
    if years := _COUNTED.get(mention.meaning):
        return Count(years, years, mention.start)
    if mention.meaning not in _PER_YEAR:
        return None
    return count_before(advert.text, advert.folded, mention.start)


def _years(mention: Mention, count: Count) -> float:
    around = mention.advert.around(count.start, mention.end)
    if count.least == count.most and (around.follows("up_to") or (_is_ceiling(around) and count.most == 1)):
        return 0
    return _rounded(count.least / _PER_YEAR.get(mention.meaning, 1))


def _is_ceiling(around: Around) -> bool:
    return around.follows("less_than") and not around.follows("at_least")


def _rounded(years: float) -> float:
    return int(years) if years == int(years) else round(years, 2)
