"""Cuts out the advert that the model points to on a page, and reads it by the rules before any gate."""

from jobspiders.fields import pointers
from jobspiders.fields.doubts import clear, is_gap, reconsidering
from jobspiders.fields.rules import read_advert
from jobspiders.items import Job
from jobspiders.pipelines import Stage

_DESCRIPTION_KEYS = ("description_text", "description_html", "description_markdown")


class ReadPointedPage(Stage):
    def refine(self, job: Job) -> None:
        if not job.claims or job.claims.get("is_job_advert") is False:
            return
        before, span = (job.title, job.description_text), None
        if job.posting.page_text:
            span = pointers.description_span(job)
        if "title" in job.claims and is_gap(job, "title"):
            with reconsidering(job, "title"):
                pointers.accept_title(job, span)
        if job.claims.keys() & {"description_start", "description_end"} and is_gap(job, "description_text"):
            with reconsidering(job, *_DESCRIPTION_KEYS):
                pointers.accept_description(job)
        if job.posting.page_text:
            job.pointed_text = pointers.whole_advert(job, span)
        if before != (job.title, job.description_text):
            _forget_readings(job)
            read_advert(job)


def _forget_readings(job: Job) -> None:
    """What the rules found in the words that were replaced."""
    for name, evidence in list(job.provenance.items()):
        is_read = evidence["source"] in ("text", "inferred") and name not in ("title", *_DESCRIPTION_KEYS)
        if is_read and "." not in name and job.posting.source_of(name) != "text":
            clear(job, name)
