"""The type of employment, from a platform's field, a title or the description."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import get_args

from jobspiders.fields import hours, stated
from jobspiders.fields.advert import Advert, Mention, Scope, advert_of, phrases_of, short_text, words_aside
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import EmploymentType, Job
from jobspiders.text.words import apart, words_of

# The kind of engagement says more than its hours: a full-time internship is an internship.
_KINDS: tuple[EmploymentType, ...] = ("internship", "volunteer", "temporary", "contract")
_HOURS = ("full_time", "part_time", "either")
_MEASURES = ("weekly", "hours", "share", "fraction")  # cues that say nothing without a figure
_FIGURE_READERS = {
    "hours": hours.by_bare_hours,
    "share": hours.by_share,
    "fraction": hours.by_fraction,
    "permanent": hours.by_contract_hours,
}
_PLURALS = ("internships", "interns")
_LONGEST_VALUE = 100

_DIGIT = re.compile("[0-9]")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


def read_employment_type(job: Job) -> Finding | None:
    meanings = _in_field(stated.label(job.posting.employment_type) or "")
    value, titled = _choose(meanings), employment_type_in_title(job.title or "")
    if not titled and job.language == "es" and "temporal" in words_of(job.title or ""):  # elsewhere, a product
        titled = ("temporary", job.title or "")
    # "Full time" gives only the hours, and is many a form's default: a title that says "Intern" knows better.
    if titled and titled[0] != "full_time" and value in (None, "full_time") and not _is_contradicted(job):
        return Finding(titled[0], "text", titled[1])
    if value and (value != "full_time" or "full_time" in meanings):
        return Finding(value, job.posting.source_of("employment_type"))
    found = _settle(_statements(job))
    if value and not (found and found.value == "part_time"):  # "Permanent" names no hours, but the advert may
        return Finding(value, job.posting.source_of("employment_type"))
    if titled and titled[0] == "full_time" and not (found and found.value in _KINDS and found.weight == Weight.FIRM):
        return Finding(titled[0], "text", titled[1])
    if found and found.weight == Weight.WEAK:
        job.doubt("employment_type", "the advert only implies it")
    return found and Finding(found.value, "text", found.quote)


def _is_contradicted(job: Job) -> bool:
    """A "Seasonal Hiring Lead" whose advert calls the job permanent and full time has only a seasonal subject."""
    mentions = short_text(job.title or "").mentions("employment")
    if not mentions or any(each.around.is_tag or not each.after().strip() for each in mentions):
        return False
    if not any(each.meaning == "permanent" for each in advert_of(job).mentions("employment")):
        return False
    firm = [each for each in _statements(job) if each.weight == Weight.FIRM]
    return {each.value for each in firm} == {"permanent", "full_time"}


def _support(value: str, job: Job) -> str | None:
    return quote_for(value, _statements(job))


EMPLOYMENT_TYPE = Field(
    "employment_type", read_employment_type, hint="one of", support=_support, values=lambda: get_args(EmploymentType)
)


def stated_employment_type(words: str | None) -> EmploymentType | None:
    """Read a field or a label's value, such as "FullTime", "CDD" or "FULL_TIME, INTERN"."""
    return _choose(_in_field(words or ""))


@lru_cache(maxsize=256)
def _in_field(words: str) -> frozenset[str]:
    reading = short_text(_CAMEL_CASE.sub(" ", words[: 2 * _LONGEST_VALUE]))
    cues = [(each.start, each.end, _kind(each)) for each in reading.mentions("employment") if not _is_denied(each)]
    own = [phrases_of("cues_employment", "aside", table).spans(reading.folded) for table in ("tag", "field")]
    spans = [*cues, *own[0], *own[1]]
    meanings = {meaning for _, _, meaning in apart(sorted(spans, key=lambda span: (span[0], -span[1])))}
    if meanings.isdisjoint(_HOURS) and _DIGIT.search(words):  # "Permanent, 20 hours"
        is_weekly = not meanings.isdisjoint(("weekly", "permanent"))
        meanings.update(filter(None, [hours.in_title(reading.text, is_weekly=is_weekly, is_whole_week=True)]))
    return frozenset(meanings)


def employment_type_in_title(title: str) -> tuple[EmploymentType, str] | None:
    reading = short_text(title)
    meanings = [_kind(each) for each in reading.mentions("employment") if _is_type_in_title(each)]
    if "other" not in meanings:  # "PT" after "Physical Therapist" is the trade
        for start, end, meaning in phrases_of("cues_employment", "aside", "tag").spans(reading.folded):
            meanings += [meaning] * reading.around(start, end).is_tag
    value = _choose(meaning for meaning in meanings if meaning != "permanent")
    if not value and _DIGIT.search(title) and set(_HOURS).isdisjoint(meanings):
        is_whole_week = not reading.around(0, 0).has("lessons", "up_to", "at_least")
        value = hours.in_title(
            title, is_weekly="weekly" in meanings or "permanent" in meanings, is_whole_week=is_whole_week
        )
    return (value, title) if value else None


def _is_type_in_title(mention: Mention) -> bool:
    """Not where it is the job's subject: "Director of Internships", "Volunteer Coordinator", "Contract Manager"."""
    around = mention.around
    if mention.meaning.startswith("loose."):
        return around.is_tag or around.leads_to("job")
    return not _is_denied(mention) and not is_subject(mention)


def is_subject(mention: Mention) -> bool:
    """Whether the holder of a title looks after interns or volunteers, and is not one."""
    if _kind(mention) not in ("internship", "volunteer"):
        return False
    around, words = mention.around, mention.words.lower()
    if around.follows("head_of") or around.leads_to("organiser") or words == _PLURALS[0]:
        return True
    is_scheme = around.leads_to("scheme") and around.leads_to("officer", across="scheme")
    return is_scheme or (words in _PLURALS and around.earlier("organiser"))


def _kind(mention: Mention) -> str:
    return mention.meaning.rpartition(".")[2]


def _is_denied(mention: Mention) -> bool:
    around = mention.around
    return (around.earlier("not", 14) or around.later("not", 20)) and Scope.DENIED in mention.scope


def _settle(statements: list[Statement]) -> Statement | None:
    kinds = firmest(each for each in statements if each.value in _KINDS and each.weight >= Weight.PLAIN)
    weeks = firmest(each for each in statements if each.value in _HOURS)
    weeks += [each for each in statements if each.value in _HOURS and weeks and each.quote == weeks[0].quote]
    # An agency lists what it recruits for: "CDI, CDD, intérim".
    lists = {each.quote for each in statements if each.value == "permanent"}
    kinds = [
        each for each in kinds if each.quote not in lists or (each.weight == Weight.FIRM and each.value != "temporary")
    ]
    # So does a form with every box ticked: "Full-time, Part-time, Contract".
    quotes = [{each.quote for each in statements if each.value == value} for value in _HOURS[:2]]
    kinds = [each for each in kinds if not ("," in each.quote and each.quote in quotes[0] & quotes[1])]
    permanent = [each for each in statements if each.value == "permanent" and each.weight >= Weight.PLAIN]
    if permanent:  # beside it, a term or a contract is another job's, or a choice
        kinds = [each for each in kinds if each.value != "contract" and each.weight > firmest(permanent)[0].weight]
    if kinds and weeks and weeks[0].weight > kinds[0].weight and kinds[0].value != "contract":
        kinds = []
    value = _choose(each.value for each in kinds + weeks)
    return next((each for each in kinds + weeks if each.value == value), None)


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


def _statements(job: Job) -> list[Statement]:
    advert = advert_of(job)
    mentions = [mention for mention in advert.mentions("employment") if mention.meaning != "other"][:MOST_MENTIONS]
    answers = {one.start: answer for one, answer in pairwise(mentions) if _is_answered(one, answer)}
    found = [
        *(_statement(each) for each in mentions if each.start not in answers),
        *(Statement(each.meaning, Weight.FIRM, each.quote) for each in answers.values()),
        *(_by_figures(each, job.title or "") for each in mentions),
        *(
            hours.by_label(each, is_teaching=_is_teaching(job.title or ""))
            for each in advert.labelled(words_aside("employment", "week_labels"))[:MOST_MENTIONS]
        ),
    ]
    return [*_labelled(advert), *filter(None, found)]


def _is_answered(choice: Mention, answer: Mention) -> bool:
    """A form's row: "Full time or part time: Part time"."""
    if choice.meaning != "either" or answer.meaning not in _HOURS[:2]:
        return False
    return choice.advert.text[choice.end : answer.start].strip(" ") in (":", "?", "\n", ":\n", "?\n")


def _is_teaching(title: str) -> bool:
    return short_text(title).around(0, 0).has("lessons")


def _by_figures(mention: Mention, title: str) -> Statement | None:
    if mention.meaning == "weekly":
        return hours.by_weekly_hours(mention, is_teaching=_is_teaching(title))
    reader = _FIGURE_READERS.get(mention.meaning)
    return reader(mention) if reader else None


def _labelled(advert: Advert) -> Iterator[Statement]:
    """The value of a label such as "Job type" is read as a platform's field is."""
    for each in advert.labelled(words_aside("employment", "labels"))[:MOST_MENTIONS]:
        meanings = _in_field(each.value.partition("(")[0]) if len(each.value) < _LONGEST_VALUE // 2 else frozenset()
        if value := _choose(meanings):
            is_assumed = value == "full_time" and value not in meanings
            yield Statement(value, Weight.WEAK if is_assumed else Weight.FIRM, each.quote)


def _statement(mention: Mention) -> Statement | None:
    around, kind = mention.around, _kind(mention)
    if kind in _MEASURES:
        return None
    is_of_people = around.leads_to("people", across="qualifier") and not around.text.startswith(" (", around.end)
    if is_of_people or around.leads_to("experience") or around.leads_to("jobs"):
        return None
    if (
        (weight := _weight(mention)) is None
        or _is_denied(mention)
        or around.leads_to("possible")
        or around.earlier("possible", 14)
    ):
        return None
    if around.earlier("becomes", 45) or around.text.endswith(("?", "？")) or mention.words.lower() in _PLURALS:
        return None
    is_past = around.earlier("experience", 25 if kind in _HOURS else 90)
    is_of_others = around.has("eligible") or (is_past and not around.follows("job_first", across="qualifier"))
    is_of_others |= around.earlier("lessons", 2)  # "going to school part-time"
    if weight < Weight.FIRM and (is_of_others or mention.scope & ~(Scope.PERK | Scope.DENIED)):
        return None
    return Statement(kind, weight, mention.quote)


def _weight(mention: Mention) -> Weight | None:
    around, section = mention.around, mention.section.kind
    is_loose, names_hours = mention.meaning.startswith("loose."), _kind(mention) in _HOURS
    names_job = around.leads_to("job", across="qualifier") or around.follows("job_first", across="qualifier")
    is_sure = mention.meaning.startswith("sure.")
    is_predicate = around.follows("job_is", across="qualifier")
    is_labelled = mention.label in words_aside("employment", "hours_labels") or (
        mention.label in words_aside("employment", "labels") and around.opens_clause
    )
    if not is_loose and (is_predicate or is_labelled):
        return Weight.FIRM
    if around.follows("this", across="qualifier") and (names_job or is_sure or mention.words.lower() == "internship"):
        return Weight.FIRM
    is_label = is_loose and around.text.startswith(":", around.end)
    is_opening_tag = names_hours and not around.start  # under any heading, as its own may have been lost
    is_in_passing = section in ("duties", "application", "legal", "preferred") and not is_opening_tag
    if around.is_tag and not is_label and not is_in_passing:
        return Weight.FIRM if section != "benefits" or names_hours else Weight.WEAK
    names_job &= section != "duties" or names_hours  # "runs seasonal job fairs"
    if names_job or is_predicate or around.follows("for_months", across="qualifier"):
        return Weight.PLAIN
    if is_loose:
        return None
    is_the_holder = around.follows("you_work") or around.earlier("seeking", 22) or around.earlier("job_is", 20)
    if is_the_holder or around.follows("this") or is_sure:
        return Weight.PLAIN
    return (
        Weight.WEAK
        if names_hours and section not in ("company", "duties") and not around.has("experience")
        else Weight.HINT
    )
