"""Cuts out the advert that the model points to on a page, and reads it by the rules before any gate."""

from jobspiders.fields import pointers
from jobspiders.fields.rules import read_advert
from jobspiders.items import Job
from jobspiders.pipelines import Stage


class ReadPointedPage(Stage):
    def refine(self, job: Job) -> None:
        if not (job.claims and job.posting.page_text) or job.claims.get("is_job_advert") is False:
            return
        job.pointed_text = pointers.whole_advert(job)
        if "title" in job.claims and not job.title:
            pointers.accept_title(job)
        if job.claims.keys() & {"description_start", "description_end"} and not job.description_text:
            pointers.accept_description(job)
        read_advert(job)
