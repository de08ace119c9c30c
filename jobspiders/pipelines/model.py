"""Stage 2: ask the model for what is still empty. Its answer is only a set of claims, for the gates to check."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobspiders.fields.employer import employer_type
from jobspiders.fields.rules import has_only_default_country
from jobspiders.items import Job
from jobspiders.llm.answer import typed_claim
from jobspiders.llm.answers import Answers
from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import HINTS, SALARY_KEYS, build_prompt


class FillGaps:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        config = ModelConfig.from_settings(crawler.settings)
        if config is None:
            raise NotConfigured
        return cls(Answers(config, crawler))

    async def process_item(self, item: Job) -> Job:
        posting = item.posting
        if posting.page_text and not (item.title and item.description_text):
            text, keys = posting.page_text, _page_gaps(item) + _gaps(item)
        elif item.title and item.description_text:
            text, keys = item.description_text, _gaps(item)
        else:
            return item
        if keys:
            prompt = build_prompt(posting.profile, keys, item.title, text)
            answer = await self.answers.get(prompt, may_call=not posting.tracking.closed)
            _take_claims(item, answer or {}, keys)
        return item

    async def close_spider(self) -> None:
        await self.answers.close()


def _page_gaps(job: Job) -> list[str]:
    title = [] if job.title else ["title"]
    description = [] if job.description_text else ["description_start", "description_end"]
    return ["is_job_advert", *title, *description]


def _gaps(job: Job) -> list[str]:
    profile = job.posting.profile
    kind = employer_type(job.company, strict=profile.strict_school_names) if job.company else None
    places = [] if has_only_default_country(job) else job.locations
    is_empty = {
        "company": not job.company,
        # A company's advert names schools and agencies too, but as customers, partners or alma maters.
        "school": kind in (None, "recruiter"),
        "recruiter": kind is None,
        # The city in a remote job's advert is the head office.
        "city": job.workplace != "remote" and len(places) < 2 and not any(place["city"] for place in places),
        "country": len(places) < 2 and not any(place["country"] or place["city"] for place in places),
        "workplace": not job.workplace,
        "employment_type": not job.employment_type,
        **dict.fromkeys(SALARY_KEYS, not job.salary),
        "categories": not job.categories,
        "requirements": not job.requirements or _wants_translation(job, job.requirements),
        "benefits": not job.benefits or _wants_translation(job, job.benefits),
    }
    allowed = set(profile.fields or is_empty)
    if allowed & {"salary", *SALARY_KEYS}:
        allowed.update(SALARY_KEYS)
    if "locations" in allowed:
        allowed.update(("city", "country"))
    return [key for key, empty in is_empty.items() if empty and key in allowed]


def _wants_translation(job: Job, items: list[str]) -> bool:
    return job.posting.profile.english_lists and (
        job.language not in (None, "en") or any(letter.isalpha() and not letter.isascii() for letter in "".join(items))
    )


def _take_claims(job: Job, answer: dict[str, Any], asked: list[str]) -> None:
    for key in HINTS:
        if (value := answer.get(key)) in (None, "", []):
            continue
        claim = typed_claim(key, value)
        if claim is None:
            job.reject(key, str(value)[:200], "wrong_type")
        elif key in asked:
            job.claims[key] = claim
        else:
            job.reject(key, claim, "not_asked")
