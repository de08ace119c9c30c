"""The fields of work that a title, a department or else the description point to."""

import re
from collections import Counter, defaultdict
from functools import cache, lru_cache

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
_LEAST_SCORE, _LEAST_LEAD = 5, 2  # a field scores one for each mention, and one more for each different word
_SIGNS = re.compile(r"[\W_]+")
_TEAM = re.compile(r"[,(|]| [-–—] ")
# In these trades the rest of a title is the subject matter: a "Marketing Lecturer" does no marketing.
_OVERRIDING = ("Education", "Human Resources")


def category_names() -> tuple[str, ...]:
    return tuple(vocabulary("categories")["fields"])


def read_categories(job: Job) -> Finding | None:
    categories, quote = categories_of(job.title or "", job.department)
    if categories:
        return Finding(categories, "text", quote)
    return _from_description(job) or _by_role(job.title or "") or _by_role(job.department or "")


def _by_role(text: str) -> Finding | None:
    """ "Technician" and "Consultant" are found in every field, so they count only when nothing else does."""
    return next((Finding([name], "text", text) for name, strength in _matches(text) if strength == "roles"), None)


def _from_description(job: Job) -> Finding | None:
    advert = advert_of(job)
    for each in advert.labelled(_labels())[:MOST_MENTIONS]:
        if len(each.value) < _LONGEST_NAME and (categories := categories_of(each.value, None)[0]):
            return Finding(categories, "text", each.quote)
    if found := _prevailing(advert):
        job.doubt("categories", "the title names no field of work, so the description's words decided")
    return found


def _prevailing(advert: Advert) -> Finding | None:
    """The field that the work and its requirements speak of far more than of any other."""
    spans = defaultdict(list)
    for section in advert.sections:
        if section.kind in _ABOUT_THE_WORK and section.lines and (at := section.lines[0].start) < _LONGEST_READ:
            folded = advert.folded[at : min(section.lines[-1].end, _LONGEST_READ)]
            for start, end, (name, strength) in apart(_phrases().spans(folded)):
                if strength == "words" and end - start > 2:
                    spans[name].append((at + start, at + end))
    scores = Counter({name: len(own) + len({advert.folded[a:b] for a, b in own}) for name, own in spans.items()})
    (name, best), (_, second), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
    if best < max(_LEAST_SCORE, _LEAST_LEAD * second):
        return None
    return Finding([name], "text", advert.quote(*spans[name][0]))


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
    sources = ((_TEAM.split(title)[0], title), (title, title), (department or "", department))
    for strength in ("words", "hints"):
        for text, quote in sources:
            names = list(dict.fromkeys(name for name, found_as in _matches(text) if found_as == strength))
            if names and strength == "hints":
                return names[:1], quote
            if names:
                return [name for name in _OVERRIDING if name in names][:1] or names[:_MOST_CATEGORIES], quote
    return [], None


@lru_cache(maxsize=256)
def _matches(text: str) -> list[tuple[str, str]]:
    # The pronoun in "Make it happen" is not the department.
    return [
        meaning
        for meaning, words in _phrases().find(_SIGNS.sub(" ", without_gender(text)))
        if words != "it" or "IT" in text
    ]


@cache
def _phrases() -> Phrases[tuple[str, str]]:
    fields = vocabulary("categories")["fields"].items()
    groups = {(name, strength): listed(words) for name, lists in fields for strength, words in lists.items()}
    return Phrases(groups | {("", "other"): listed(vocabulary("categories")["other"])}, aligned)


@cache
def _labels() -> frozenset[str]:
    return frozenset(listed(vocabulary("categories")["labels"]))
