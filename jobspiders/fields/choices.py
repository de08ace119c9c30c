"""Checks the claims whose values come from a fixed list. Being on the list is not enough: the advert must agree."""

import re
from collections.abc import Callable, Iterable
from typing import get_args

from jobspiders.fields.categories import categories_of, category_names
from jobspiders.fields.employment import employment_type_support
from jobspiders.fields.grounding import QUOTE_REACH, SENTENCE_END
from jobspiders.fields.workplace import workplace_support
from jobspiders.items import EmploymentType, Job, Workplace
from jobspiders.text.words import words_of

MAX_CATEGORIES = 2

Support = Callable[[str, str], str | None]


def accept_choices(job: Job, text: str) -> None:
    for name, values, support in (
        ("workplace", get_args(Workplace), workplace_support),
        ("employment_type", get_args(EmploymentType), employment_type_support),
    ):
        if name in job.claims and not getattr(job, name):
            for value, quote in _supported(job, name, [job.claims.pop(name)], values, support, text).items():
                job.fill(name, value, "model", quote)
    if "categories" in job.claims and not job.categories:
        claims = job.claims.pop("categories")
        if len(claims) > 2 * MAX_CATEGORIES:  # the list was copied out, not chosen from
            job.reject("categories", claims, "too_many")
            return
        quotes = _supported(job, "categories", claims, category_names(), _category_support, text)
        kept = list(quotes)[:MAX_CATEGORIES]
        job.fill("categories", kept, "model", "\n".join(dict.fromkeys(quotes[name] for name in kept)))


def _supported(
    job: Job, name: str, claims: list[str], values: Iterable[str], support: Support, text: str
) -> dict[str, str]:
    """Each claim that holds, spelt as the list spells it, with its quote. The others are rejected."""
    spellings = {_letters(value): value for value in values}
    quotes = {}
    for claim in claims:
        if (value := spellings.get(_letters(claim))) is None:
            job.reject(name, claim, "not_in_list")
        elif quote := support(value, text):
            quotes[value] = quote
        else:
            job.reject(name, claim, "not_in_source")
    return quotes


def _letters(value: str) -> str:
    return "".join(word for word in words_of(value) if word != "and")


def _category_support(category: str, text: str) -> str | None:
    sentences = (sentence.strip()[: 2 * QUOTE_REACH] for sentence in re.split(SENTENCE_END, text))
    return next((sentence for sentence in sentences if category in categories_of(sentence, None)[0]), None)
