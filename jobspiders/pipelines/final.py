"""Throws out every claim that no gate accepted, and every posting that is no advert."""

from collections import Counter
from typing import Self

from scrapy.crawler import Crawler
from scrapy.statscollectors import StatsCollector

from jobspiders.fields.display_title import fill_display_title
from jobspiders.fields.doubts import drop_needless
from jobspiders.items import Job
from jobspiders.unfit import Unfit

NO_ADVERT = "no job advert was found on the page"


class FinalGate:
    """A gate accepts a claim by moving it into the record, so switching one off can never let a claim through."""

    def __init__(self, stats: StatsCollector) -> None:
        self.stats = stats
        self.filled: Counter[tuple[str, str]] = Counter()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        assert crawler.stats
        return cls(crawler.stats)

    def process_item(self, item: Job) -> Job:
        denied = item.claims.pop("is_job_advert", True) is False
        _reject_claims(item)
        drop_needless(item)
        for rejection in item.rejected:
            self.stats.inc_value(f"jobs/field/{rejection['field']}/rejected/{rejection['reason']}")
        if denied or (item.posting.page_text is not None and not _is_advert(item)):
            raise Unfit(NO_ADVERT)
        if not item.title:
            raise Unfit("no title")
        if not item.is_recalled:
            fill_display_title(item)  # only now are the title and the employer settled
        self.filled.update([(name, evidence["source"]) for name, evidence in item.provenance.items()])
        return item

    def close_spider(self) -> None:
        for (name, source), count in self.filled.items():
            self.stats.inc_value(f"jobs/field/{name}/{source}", count)


def _reject_claims(job: Job) -> None:
    for key, claim in job.claims.items():
        known = getattr(job, key, None)
        if claim not in ([], known):
            job.reject(key, claim, "not_checked" if known in (None, []) else "already_stated")
    job.claims.clear()


def _is_advert(job: Job) -> bool:
    """Any page has a heading, so a title with no description counts only when it was published as a job's."""
    return bool(job.title and (job.description_text or job.provenance["title"]["source"] in ("api", "markup")))
