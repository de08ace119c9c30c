"""The advert's language: as its source states it, or else as detected. No model is asked."""

from jobspiders.fields import stated
from jobspiders.fields.advert import advert_of
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job


def read_language(job: Job) -> Finding:
    if code := stated.language_code(job.posting.language):
        return Finding(code, job.posting.source_of("language"))
    return Finding(advert_of(job).language, "inferred")


LANGUAGE = Field("language", read_language)
