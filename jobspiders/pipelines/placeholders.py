"""Stage 3: a claim that says "not specified" is no claim."""

from jobspiders.fields.placeholders import is_placeholder, tidy_phrase
from jobspiders.items import Job
from jobspiders.llm.prompt import TRANSLATION_MARK


class DropPlaceholders:
    def process_item(self, item: Job) -> Job:
        for key, claim in list(item.claims.items()):
            if isinstance(claim, list):
                item.claims[key] = _tidy_items(item, key, claim)
            elif isinstance(claim, str) and is_placeholder(claim):
                item.reject(key, item.claims.pop(key), "placeholder")
        return item


def _tidy_items(job: Job, key: str, items: list[str]) -> list[str]:
    kept = []
    for item in dict.fromkeys(items):
        halves = [tidy_phrase(half) or "" for half in item.split(TRANSLATION_MARK, 1)]
        if halves[0]:
            kept.append(TRANSLATION_MARK.join(filter(None, halves)))
        else:
            job.reject(key, item, "placeholder")
    return kept
