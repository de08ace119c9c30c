"""The fields of work that a title, a department or else the description point to."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert, advert_of
from jobspiders.fields.evidence import MOST_MENTIONS
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job
from jobspiders.text.words import Phrases, aligned, apart, listed, without_gender

_MOST_CATEGORIES = 2
_LONGEST_NAME = 80
_LONGEST_READ = 20_000
_ABOUT_THE_WORK = (None, "role", "duties", "requirements")
_LEAST_SCORE, _LEAST_LEAD = 5, 2
_SIGNS = re.compile(r"[\W_]+")
_TEAM = re.compile(r"[,(|]| [-–—] ")
# In these trades the rest of a title is the subject matter: a "Marketing Lecturer" does no marketing.
_OVERRIDING = ("Education", "Human Resources")
_ENGINEERING = "Engineering"


def category_names() -> tuple[str, ...]:
    return tuple(vocabulary("categories")["fields"])


def read_categories(job: Job) -> Finding | None:
    title = job.title or ""
    categories, quote = categories_of(title, job.department)
    if not categories:
        return _from_description(job, _by_role(title) or _by_role(job.department or ""))
    if len(categories) == 1 and not _is_settled_by(quote or ""):
        return _with_description(job, Finding(categories, "text", quote))
    return Finding(categories, "text", quote)


def _is_settled_by(text: str) -> bool:
    """Not by a hint alone, nor by a name that several fields use, such as "Systems Engineer"."""
    return any(strength == "words" and words not in _listed("shared") for _, strength, words in _matches(text))


def _by_role(text: str) -> Finding | None:
    """ "Technician" and "Consultant" are found in every field, so the description speaks before them."""
    return next((Finding([name], "text", text) for name, strength, _ in _matches(text) if strength == "roles"), None)


def _with_description(job: Job, titled: Finding) -> Finding:
    """The description may add a neighbouring field. Any other that it dwells on is the employer's business."""
    own = titled.value[0]
    spoken = _spoken_of(advert_of(job)) if _neighbours(own) else []
    if not _prevails(spoken) or spoken[0].name not in _neighbours(own):
        return titled
    job.doubt("categories", "the title fits several fields of work, so the description's words added one")
    return Finding([*titled.value, spoken[0].name], "text", titled.quote)


def _from_description(job: Job, role: Finding | None) -> Finding | None:
    advert = advert_of(job)
    for each in advert.labelled(_listed("labels"))[:MOST_MENTIONS]:
        if len(each.value) < _LONGEST_NAME and (categories := categories_of(each.value, None)[0]):
            return Finding(categories, "text", each.quote)
    spoken = _spoken_of(advert)
    names = [spoken[0].name] if _prevails(spoken) else []
    if role and (not names or role.value == [_ENGINEERING]):  # an engineer at a bank is no banker
        spoken = [each for each in spoken if each.name in (*role.value, *_neighbours(*role.value))]
        names = [each.name for each in spoken[: 1 if _prevails(spoken) else 2] if each.score >= _LEAST_SCORE]
    if not names:
        return role
    job.doubt("categories", "the title names no field of work, so the description's words decided")
    return Finding(names, "text", advert.quote(*spoken[0].first))


def _neighbours(name: str) -> list[str]:
    return list(vocabulary("categories")["neighbours"].get(name, ()))


class _Spoken(NamedTuple):
    name: str
    score: int  # one for each mention, and one more for each different word
    first: tuple[int, int]


def _spoken_of(advert: Advert) -> list[_Spoken]:
    """The fields that the work and its requirements speak of, the foremost first."""
    spans = defaultdict(list)
    for section in advert.sections:
        if section.kind in _ABOUT_THE_WORK and section.lines and (at := section.lines[0].start) < _LONGEST_READ:
            folded = advert.folded[at : min(section.lines[-1].end, _LONGEST_READ)]
            for start, end, (name, strength) in apart(_phrases().spans(folded)):
                if strength == "words" and end - start > 2:
                    spans[name].append((at + start, at + end))
    spoken = [
        _Spoken(name, len(own) + len({advert.folded[a:b] for a, b in own}), own[0]) for name, own in spans.items()
    ]
    return sorted(spoken, key=lambda each: -each.score)


def _prevails(spoken: list[_Spoken]) -> bool:
    best, second, *_ = [*(each.score for each in spoken), 0, 0]
    return best >= max(_LEAST_SCORE, _LEAST_LEAD * second)


def _support(category: str, job: Job) -> str | None:
    advert = advert_of(job)
    about_the_job = (each for each in advert.sentences if each.line.section.kind not in ("benefits", "legal"))
    quotes = (advert.quote(each.start, each.start + 1) for each in about_the_job)
    return next((quote for quote in quotes if category in categories_of(quote, None)[0]), None)


CATEGORIES = Field(
    "categories",
    read_categories,
    hint=f"list of at most {_MOST_CATEGORIES} fields of work, from",
    support=_support,
    kind="list",
    values=category_names,
    most=_MOST_CATEGORIES,
)


def categories_of(title: str, department: str | None) -> tuple[list[str], str | None]:
    """At most two categories, and the title or department that gave them. The title speaks first."""
    # What follows a comma or a dash is usually the team: "Software Engineer, Payroll".
    head = _TEAM.split(title)[0]
    sources = ((head, title), (title, title), (department or "", department))
    is_engineer = any(match[:2] == (_ENGINEERING, "roles") for match in _matches(head))
    for strength in ("words", "hints"):
        for text, quote in sources:
            names = list(dict.fromkeys(name for name, found_as, _ in _matches(text) if found_as == strength))
            if is_engineer and text != head:  # "Engineering Manager, Growth" does no marketing
                names = [name for name in names if name in (_ENGINEERING, *_neighbours(_ENGINEERING))]
            if names and strength == "hints":
                return names[:1], quote
            if names:
                return [name for name in _OVERRIDING if name in names][:1] or names[:_MOST_CATEGORIES], quote
    return [], None


@lru_cache(maxsize=256)
def _matches(text: str) -> list[tuple[str, str, str]]:
    # The pronoun in "Make it happen" is not the department.
    return [
        (*meaning, words)
        for meaning, words in _phrases().find(_SIGNS.sub(" ", without_gender(text).replace("ß", "ss")))
        if words != "it" or "IT" in text
    ]


@cache
def _phrases() -> Phrases[tuple[str, str]]:
    fields = vocabulary("categories")["fields"].items()
    groups = {(name, strength): listed(words) for name, lists in fields for strength, words in lists.items()}
    return Phrases(groups | {("", "other"): listed(vocabulary("categories")["other"])}, aligned)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(listed(vocabulary("categories")[name]))
