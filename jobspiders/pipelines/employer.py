"""Stage 5: is the employer a school, a recruiter or a company? The name decides, not the key it was claimed under."""

from jobspiders.fields.employer import clean_name, employer_type
from jobspiders.items import Job, Source
from jobspiders.pipelines.grounding import find_name
from jobspiders.pipelines.page import advert_text


class ClassifyEmployer:
    def process_item(self, item: Job) -> Job:
        if item.company:
            evidence = item.provenance["company"]
            _classify(item, item.company, evidence["source"], evidence["quote"])
        # A recruiter comes before a school: where an advert names both, the recruiter is the one who posted it.
        for key in ("company", "recruiter", "school"):
            if key in item.claims:
                claim = item.claims.pop(key)
                if reason := _check(item, key, claim):
                    item.reject(key, claim, reason)
        return item


def _classify(job: Job, name: str, source: Source, quote: str | None) -> None:
    kind = employer_type(name, strict=job.posting.profile.strict_school_names)
    if not job.employer_type:
        job.fill("employer_type", kind, "inferred", name)
    if kind in ("school", "recruiter") and not getattr(job, kind):
        job.fill(kind, name, source, quote)


def _check(job: Job, key: str, claim: str) -> str | None:
    """Accept a claimed name, or give the reason not to."""
    name = clean_name(claim)
    if not name:
        return "not_a_name"
    found = find_name(name, f"{job.title or ''}\n{advert_text(job)}")
    if isinstance(found, str):
        return found
    kind = employer_type(found.words, strict=job.posting.profile.strict_school_names)
    if kind is None:
        return "vague_name"
    if kind == "company" and key != "company":
        return f"not_a_{key}"
    if not job.company:
        job.fill("company", found.words, "model", found.quote)
    _classify(job, found.words, "model", found.quote)
    if found.words.casefold() not in (known.casefold() for known in (job.company, job.school, job.recruiter) if known):
        return "already_stated"
    return None if key in ("company", kind) else f"not_a_{key}"
