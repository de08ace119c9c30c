"""Checks claimed requirements and benefits, and their translations."""

import re

from jobspiders.items import Job
from jobspiders.llm.prompt import TRANSLATION_MARK
from jobspiders.pipelines.grounding import occurrences


def accept_phrases(job: Job, name: str, text: str) -> None:
    kept: dict[str, str] = {}
    for claim in job.claims.pop(name):
        original, _, english = claim.partition(TRANSLATION_MARK)
        found = next(occurrences(original, text), None)
        if found is None or re.findall(r"\d+", english or original) != re.findall(r"\d+", original):
            job.reject(name, claim, "not_in_source")
        else:
            kept[english or original] = found.quote
    if not getattr(job, name):
        job.fill(name, list(kept), "model", "\n".join(dict.fromkeys(kept.values())))
