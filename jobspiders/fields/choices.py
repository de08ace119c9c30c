"""Checks the claims for a plain field. Being a possible value is not enough: the advert must agree."""

from typing import Any

from jobspiders.fields.field import Field
from jobspiders.fields.grounding import orders_in
from jobspiders.items import Job
from jobspiders.text.words import words_of


def accept_claim(job: Job, field: Field) -> None:
    claim = job.claims.pop(field.name)
    if field.kind != "list":
        for value, quote in _supported(job, field, [claim]).items():
            job.fill(field.name, value, "model", quote)
    elif field.values and len(claim) > 2 * field.most:  # the list was copied out, not chosen from
        job.reject(field.name, claim, "too_many")
    else:
        kept = dict(list(_supported(job, field, claim).items())[: field.most])
        job.fill(field.name, list(kept), "model", "\n".join(dict.fromkeys(kept.values())))


def _supported(job: Job, field: Field, claims: list[Any]) -> dict[Any, str]:
    """Each claim that holds, spelt as the field's values are, with its quote. The others are rejected."""
    spellings = {_letters(value): value for value in field.values()} if field.values else None
    orders = orders_in(job.description_text or "")
    quotes = {}
    for claim in claims:
        value = claim if spellings is None else spellings.get(_letters(claim))
        if value is None:
            job.reject(field.name, claim, "not_in_list")
            continue
        quote = field.support(value, job) if field.support else None
        if quote and not any(quote.rstrip(".!? ") in order or order in quote for order in orders):
            quotes[value] = quote
        else:
            job.reject(field.name, claim, "not_in_source")
    return quotes


def _letters(value: str) -> str:
    return "".join(word for word in words_of(value) if word != "and")
