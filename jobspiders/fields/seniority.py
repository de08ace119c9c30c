"""A job's level, from stated words and never from years of experience."""

import re
from functools import lru_cache
from typing import cast, get_args

from jobspiders.fields import stated
from jobspiders.fields.advert import Advert, Scope, advert_of, phrases_of, short_text, words_aside
from jobspiders.fields.employment import is_subject
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job, Seniority
from jobspiders.text.words import aligned, apart, key, without_gender

_LEADERS = ("executive", "director", "manager", "lead")
_GRADES = ("senior", "mid", "entry")
_LONGEST_TITLE = 300
# "(Senior) Analyst" may be senior, or may not.
_OPTIONAL = re.compile(r"^\W*\((?:senior|junior|sr|jr|lead)\W*\)", re.IGNORECASE)
_PLENO = re.compile(r"\bpl\b(?!\W?sql)", re.IGNORECASE)  # elsewhere, a lorry or Poland
_GRADUATE = re.compile(
    r"^graduate (?!school|student|admission|assistant|program|recruit|teaching|research)|\(graduate\)", re.IGNORECASE
)
_MANAGER_OF = re.compile(r"(?:senior |sr\.? )?manager\b", re.IGNORECASE)
_TEAM = re.compile(r"[,(|]| [-–—] ")


def read_seniority(job: Job) -> Finding | None:
    title = job.title or ""
    given = stated_seniority(stated.label(job.posting.seniority))
    titled = _level_in(_PLENO.sub("pleno", title) if job.language == "pt" else title)
    if titled == "intern" and (subjects := list(filter(is_subject, short_text(title).mentions("employment")))):
        titled = _level_in(title[: subjects[0].start] + title[subjects[0].end :])
    if given:
        if titled not in (None, given) and not {given, titled} <= {"senior", "lead"}:
            job.doubt("seniority", f"the title says {titled}")
        return Finding(given, job.posting.source_of("seniority"))
    if job.employment_type == "internship" and titled != "intern":
        return Finding("intern", "inferred", job.provenance["employment_type"]["quote"])
    if titled:
        return Finding(titled, "text", title)
    found = {each.value: each for each in firmest(_statements(title, advert_of(job)))}
    return next((Finding(value, "text", each.quote) for value, each in found.items() if len(found) == 1), None)


def _support(value: str, job: Job) -> str | None:
    return quote_for(value, _statements(job.title or "", advert_of(job)))


SENIORITY = Field(
    "seniority",
    read_seniority,
    hint="the level that the advert names, never one guessed from years of experience; one of",
    support=_support,
    values=lambda: get_args(Seniority),
)


def stated_seniority(words: str | None) -> Seniority | None:
    """Read a platform's field. "Mid-Senior level" and "Associate" name no one level."""
    name = key(words or "").removesuffix(" level")
    own = next((level for level in get_args(Seniority) if name in words_aside("seniority", level)), None)
    return own or _level_in((words or "").replace("_", " "))


@lru_cache(maxsize=2048)
def _words_in(title: str) -> tuple[str, ...]:
    title = _GRADUATE.sub("junior ", _OPTIONAL.sub("", without_gender(title[:_LONGEST_TITLE])))
    spans = phrases_of("cues_seniority", "aside", "title").spans(aligned(title))
    return tuple(meaning for _, _, meaning in apart(spans))


def _level_in(title: str) -> Seniority | None:
    """After a comma comes the team, whose words count only for a grade: "Analyst, Lead Generation - Senior"."""
    everywhere = _words_in(title)
    words = _words_in(_TEAM.split(title)[0]) or everywhere
    if "helper" in words:  # "Assistant to the Director"
        words = words[: words.index("helper")]
    if "intern" in everywhere and not {"executive", "director"} & set(words):
        return "intern"
    if "trainee" in words:  # "Trainee Store Manager"
        return "entry"
    if words[-1:] == ("may_manage",) and _MANAGER_OF.match(title):  # "Manager, Billing" heads a team
        return "manager"
    grades = {word for word in everywhere if word in _GRADES}
    leader = next((level for level in _LEADERS if level in words), None)
    if leader and not (leader == "manager" and "entry" in grades):
        return cast(Seniority, leader)
    return cast(Seniority, grades.pop()) if len(grades) == 1 else None


def _statements(title: str, advert: Advert) -> list[Statement]:
    statements = [
        Statement(level, Weight.FIRM, each.quote)
        for each in advert.labelled(words_aside("seniority", "labels"))[:MOST_MENTIONS]
        if len(each.value) < 30 and (level := stated_seniority(each.value))
    ]
    for mention in advert.mentions("seniority")[:MOST_MENTIONS]:
        if mention.meaning == "leads_people":
            # A "Marketing Manager" may manage only the marketing.
            if "may_manage" in _words_in(title) and not mention.scope & (Scope.DENIED | Scope.CONDITIONAL):
                statements.append(Statement("manager", Weight.PLAIN, mention.quote))
        elif not mention.scope & ~Scope.PERK and not (around := mention.around).leads_to("jobs"):
            is_of_job = around.leads_to("job", across="qualifier") or around.follows("job_is", across="qualifier")
            if is_of_job or around.is_tag:
                statements.append(Statement(mention.meaning, Weight.PLAIN, mention.quote))
            elif around.has("seeking", "this_job"):
                statements.append(Statement(mention.meaning, Weight.HINT, mention.quote))
    return statements
