"""Reads an invented advert with the plain fields' rules alone."""

from jobspiders.fields.plain import FIELDS
from jobspiders.fields.rules import read_fields, read_text
from jobspiders.items import Posting


def job_from(description="", title="Team Member", **values):
    job = read_text(Posting(posting_id=1, url="https://jobs.example/1", title=title, description=description, **values))
    read_fields(job)
    return job


def misread(name, table, *, part="description"):
    """Of {value: [text, ...]}, the texts that give another value, or a quote that they do not hold."""
    wrong = {}
    for value, texts in table.items():
        for text in texts:
            job = job_from(**{part: text})
            found, quote = getattr(job, name), job.provenance.get(name, {}).get("quote") or ""
            if found != value or not all(line in f"{text}\n{job.description_text}" for line in quote.split("\n")):
                wrong[text] = (found, quote)
    return wrong


def support(name, claim, description, title="Team Member"):
    """The words by which the field's gate would accept a model's claim."""
    field = next(field for field in FIELDS if field.name == name)
    return field.support(claim, job_from(description, title))
