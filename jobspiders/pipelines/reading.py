"""The record's first values: its title, description, links and dates, cleaned."""

from typing import Self

from scrapy.crawler import Crawler

from jobspiders.fields.rules import read_text
from jobspiders.items import MAX_MONTHLY_CNY, Job, Posting
from jobspiders.llm.config import positive_number


class ReadText:
    """Turns a `Posting` into a `Job`, which carries the run's one setting for the rules to the later stages."""

    def __init__(self, max_monthly_cny: float | None = None) -> None:
        self.max_monthly_cny = max_monthly_cny or MAX_MONTHLY_CNY

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(positive_number(crawler.settings, "JOBSPIDERS_MAX_MONTHLY_CNY"))

    def process_item(self, item: Posting | Job) -> Job:
        return item if isinstance(item, Job) else read_text(item, self.max_monthly_cny)
