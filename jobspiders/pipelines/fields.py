"""The plain fields, which `fields.plain` declares: read by their rules, and checked where a model claims them."""

from jobspiders.fields.choices import accept_claim
from jobspiders.fields.doubts import reconsidering
from jobspiders.fields.phrases import accept_phrases
from jobspiders.fields.plain import FIELDS
from jobspiders.fields.pointers import advert_text
from jobspiders.fields.rules import read_fields
from jobspiders.items import Job
from jobspiders.pipelines import Stage


class ReadFields(Stage):
    def refine(self, job: Job) -> None:
        read_fields(job)


class CheckFields(Stage):
    def refine(self, job: Job) -> None:
        for field in FIELDS:
            if field.name not in job.claims:
                continue
            with reconsidering(job, field.name):
                if field.kind == "phrases":
                    accept_phrases(job, field.name, advert_text(job))
                elif job.lacks(field.name):
                    accept_claim(job, field)
