"""Stage 7: checks the claims that no other gate owns, and throws out every claim that is left."""

from collections import Counter
from typing import Self

from scrapy.crawler import Crawler
from scrapy.statscollectors import StatsCollector

from jobspiders.fields import pointers, rules
from jobspiders.fields.choices import accept_choices
from jobspiders.fields.phrases import accept_phrases
from jobspiders.items import Job
from jobspiders.problems import Unfit

NO_ADVERT = "no job advert was found on the page"


class FinalGate:
    """A gate accepts a claim by moving it into the record, so switching one off can never let a claim through."""

    def __init__(self, stats: StatsCollector, max_monthly_cny: float = rules.DEFAULT_MAX_MONTHLY_CNY) -> None:
        self.stats, self.max_monthly_cny = stats, max_monthly_cny
        self.filled: Counter[tuple[str, str]] = Counter()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        assert crawler.stats
        return cls(crawler.stats, rules.max_monthly_cny(crawler.settings))

    def process_item(self, item: Job) -> Job:
        denied = item.claims.pop("is_job_advert", True) is False
        if item.claims and not denied:
            self._settle_claims(item)
        for rejection in item.rejected:
            self.stats.inc_value(f"jobs/field/{rejection['field']}/rejected/{rejection['reason']}")
        if denied or (item.posting.page_text is not None and not _is_advert(item)):
            raise Unfit(NO_ADVERT)
        if not item.title:
            raise Unfit("no title")
        self.filled.update([(name, evidence["source"]) for name, evidence in item.provenance.items()])
        return item

    def close_spider(self) -> None:
        for (name, source), count in self.filled.items():
            self.stats.inc_value(f"jobs/field/{name}/{source}", count)

    def _settle_claims(self, job: Job) -> None:
        claims, text = job.claims, pointers.advert_text(job)
        if job.posting.page_text:
            if "title" in claims and not job.title:
                pointers.accept_title(job)
            if claims.keys() & {"description_start", "description_end"} and not job.description_text:
                pointers.accept_description(job)
            rules.apply_rules(job, self.max_monthly_cny)
        accept_choices(job, f"{job.title or ''}\n{text}")
        for name in ("requirements", "benefits"):
            if name in claims:
                accept_phrases(job, name, text)
        for key, claim in claims.items():
            if claim not in ([], getattr(job, key, None)):
                job.reject(key, claim, "already_stated" if getattr(job, key, None) else "not_checked")
        claims.clear()


def _is_advert(job: Job) -> bool:
    """Any page has a heading, so a title with no description counts only when it was published as a job's."""
    return bool(job.title and (job.description_text or job.provenance["title"]["source"] in ("api", "markup")))
