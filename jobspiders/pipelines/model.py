"""Asks the model for what is still empty or in doubt. Its answer is only a set of claims, for the gates to check."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from jobspiders.fields.doubts import is_doubted, is_gap
from jobspiders.fields.poster import is_teaching
from jobspiders.fields.rules import has_only_default_country
from jobspiders.items import Job
from jobspiders.llm.answer import typed_claim
from jobspiders.llm.answers import Answers
from jobspiders.llm.config import ModelConfig
from jobspiders.llm.prompt import HINTS, PLAIN, SALARY_KEYS, build_prompt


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
        if item.is_recalled:
            return item
        posting = item.posting
        is_whole = bool(item.title and item.description_text)
        is_page = bool(posting.page_text and (item.doubts or not is_whole))
        text = posting.page_text if is_page else item.description_text if is_whole else None
        keys = _page_gaps(item, is_page=is_page) + _gaps(item) if text else []
        if text and keys:
            prompt = build_prompt(posting.profile, keys, None if "title" in keys else item.title, text, is_page=is_page)
            answer = await self.answers.get(prompt, may_call=not posting.tracking.closed)
            item.is_provisional = answer is None
            _take_claims(item, answer or {}, keys)
        return item

    async def close_spider(self) -> None:
        await self.answers.close()


def _page_gaps(job: Job, *, is_page: bool) -> list[str]:
    is_open = {
        "is_job_advert": is_page and (is_doubted(job, "id") or not (job.title and job.description_text)),
        "title": is_gap(job, "title"),
        **dict.fromkeys(("description_start", "description_end"), is_page and is_gap(job, "description_text")),
    }
    return [key for key, asked in is_open.items() if asked]


def _gaps(job: Job) -> list[str]:
    profile = job.posting.profile
    kind = None if is_doubted(job, "company") else job.employer_type
    places = [] if has_only_default_country(job) or is_doubted(job, "locations") else job.locations
    is_empty = {
        "company": is_gap(job, "company"),
        # A company's advert names schools and agencies too, but as customers, partners or alma maters.
        "school": is_gap(job, "school") and (kind != "company" or is_teaching(job)),
        "recruiter": kind is None,
        # The city in a remote job's advert is the head office.
        "city": job.workplace != "remote" and len(places) < 2 and not any(place["city"] for place in places),
        "country": len(places) < 2 and not any(place["country"] or place["city"] for place in places),
        "remote_area": job.workplace in (None, "remote") and job.lacks("remote_area"),
        **dict.fromkeys(SALARY_KEYS, is_gap(job, "salary")),
        **{name: is_gap(job, name) or _wants_translation(job, name) for name in PLAIN},
    }
    allowed = set(profile.fields or is_empty)
    if allowed & {"salary", *SALARY_KEYS}:
        allowed.update(SALARY_KEYS)
    if "locations" in allowed:
        allowed.update(("city", "country"))
    return [key for key, empty in is_empty.items() if empty and key in allowed]


def _wants_translation(job: Job, name: str) -> bool:
    if PLAIN[name].kind != "phrases" or not job.posting.profile.english_lists:
        return False
    letters = "".join(getattr(job, name))
    return job.language not in (None, "en") or any(letter.isalpha() and not letter.isascii() for letter in letters)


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
