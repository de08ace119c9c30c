"""The plain fields, in the order in which they are read."""

import re
from functools import partial
from typing import get_args

from jobspiders.fields import employment, stated, workplace
from jobspiders.fields.categories import categories_of, category_names
from jobspiders.fields.field import Field, Finding
from jobspiders.fields.grounding import QUOTE_REACH, SENTENCE_END
from jobspiders.fields.lists import requirements_and_benefits
from jobspiders.items import EmploymentType, Job, Workplace


def _whole_text(job: Job) -> str:
    return f"{job.title or ''}\n{job.description_text or ''}"


def _read_language(job: Job) -> Finding:
    return Finding(stated.language_code(job.posting.language), job.posting.source_of("language"))


def _read_workplace(job: Job) -> Finding | None:
    posting = job.posting
    if value := workplace.stated_workplace(stated.label(posting.workplace)):
        return Finding(value, posting.source_of("workplace"))
    if found := workplace.workplace_in_places(stated.places(posting.places)):
        return Finding(found[0], posting.source_of("places"), found[1])
    found = workplace.workplace_in_title(job.title or "") or workplace.workplace_in_text(job.description_text or "")
    return found and Finding(found[0], "text", found[1])


def _read_employment_type(job: Job) -> Finding | None:
    value = employment.stated_employment_type(stated.label(job.posting.employment_type))
    in_title = employment.employment_type_in_title(job.title or "")
    # "Full time" gives only the hours, and is many a form's default: a title that says "Intern" knows better.
    if value and not (value == "full_time" and in_title and in_title[0] != value):
        return Finding(value, job.posting.source_of("employment_type"))
    found = in_title or employment.employment_type_in_text(job.description_text or "")
    return found and Finding(found[0], "text", found[1])


def _read_categories(job: Job) -> Finding:
    categories, quote = categories_of(job.title or "", job.department)
    return Finding(categories, "text", quote)


def _category_support(category: str, job: Job) -> str | None:
    sentences = (sentence.strip()[: 2 * QUOTE_REACH] for sentence in re.split(SENTENCE_END, _whole_text(job)))
    return next((sentence for sentence in sentences if category in categories_of(sentence, None)[0]), None)


def _read_list(name: str, job: Job) -> Finding | None:
    found = requirements_and_benefits(job.description.lists).get(name) if job.description else None
    return found and Finding(found[0], "text", found[1])


FIELDS = (
    Field("language", _read_language),
    Field(
        "workplace",
        _read_workplace,
        hint="one of",
        support=lambda value, job: workplace.workplace_support(value, _whole_text(job)),
        values=lambda: get_args(Workplace),
    ),
    Field(
        "employment_type",
        _read_employment_type,
        hint="one of",
        support=lambda value, job: employment.employment_type_support(value, _whole_text(job)),
        values=lambda: get_args(EmploymentType),
    ),
    Field(
        "categories",
        _read_categories,
        hint="list of at most 2 fields of work, from",
        support=_category_support,
        kind="list",
        values=category_names,
        most=2,
    ),
    Field(
        "requirements",
        partial(_read_list, "requirements"),
        hint="list of short strings. What the applicant must have or be",
        kind="phrases",
    ),
    Field(
        "benefits",
        partial(_read_list, "benefits"),
        hint="list of short strings. What the employer gives besides base pay",
        kind="phrases",
    ),
)
