"""A claim that says "not specified" is no claim."""

from jobspiders.fields.phrases import TRANSLATION_MARK
from jobspiders.fields.placeholders import is_placeholder, tidy_phrase
from jobspiders.items import Job
from jobspiders.pipelines import Stage


class DropPlaceholders(Stage):
    def refine(self, job: Job) -> None:
        for key, claim in list(job.claims.items()):
            if isinstance(claim, list):
                job.claims[key] = _tidy_items(job, key, claim)
            elif isinstance(claim, str) and is_placeholder(claim):
                job.reject(key, job.claims.pop(key), "placeholder")


def _tidy_items(job: Job, key: str, items: list[str]) -> list[str]:
    kept = []
    for item in dict.fromkeys(items):
        halves = [tidy_phrase(half) or "" for half in item.split(TRANSLATION_MARK, 1)]
        if halves[0]:
            kept.append(TRANSLATION_MARK.join(filter(None, halves)))
        else:
            job.reject(key, item, "placeholder")
    return kept
