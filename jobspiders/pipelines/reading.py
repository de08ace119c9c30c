"""Stage 1: everything that can be read without a model."""

from typing import Self

from scrapy.crawler import Crawler

from jobspiders.fields import rules, stated
from jobspiders.fields.dates import iso_date
from jobspiders.fields.employer import clean_name
from jobspiders.fields.placeholders import is_placeholder
from jobspiders.fields.title import clean_title
from jobspiders.items import Job, Posting
from jobspiders.store import readings
from jobspiders.store.fingerprint import code_fingerprint
from jobspiders.text.richtext import rich_text
from jobspiders.urls import without_tracking

_DATES = ("posted_at", "updated_at", "expires_at")


class ReadText:
    """Turns a `Posting` into a `Job`, so that the model is asked only for what is still empty."""

    def __init__(self, max_monthly_cny: float = rules.DEFAULT_MAX_MONTHLY_CNY) -> None:
        self.max_monthly_cny = max_monthly_cny

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        code_fingerprint()  # now, while the files on disk are still those that were imported
        return cls(rules.max_monthly_cny(crawler.settings))

    def process_item(self, item: Posting) -> Job:
        if isinstance(item.url, str):
            item.url = without_tracking(item.url)  # on the posting, so that a new campaign tag is not an update
        dates = {name: iso_date(getattr(item, name), zone=item.profile.time_zone) for name in _DATES}
        # Many a board is harvested only once, so a reading is kept from the second sighting, unless it comes with a
        # request, beside which it costs next to nothing.
        if item.tracking.mode == "off" or not (item.tracking.reading or item.tracking.detail_is_fresh):
            return self._read(item, dates)
        # The dates, since "3 days ago" means another day tomorrow.
        key = readings.key_of(item, (code_fingerprint(), self.max_monthly_cny, dates))
        if item.tracking.reading and item.tracking.reading.key == key:
            return readings.unpack(item.tracking.reading, item)
        job = self._read(item, dates)
        item.track(reading=readings.pack(key, job))
        return job

    def _read(self, item: Posting, dates: dict[str, str | None]) -> Job:
        job = Job.of(item)
        title = clean_title(item.title) if isinstance(item.title, str) else None
        values = {
            "title": None if is_placeholder(title) else title,
            "company": clean_name(stated.words(item.company)),
            "company_logo": stated.web_url(item.company_logo, item.url),
            "apply_url": stated.web_url(item.apply_url, item.url),
            "department": stated.label(item.department),
            "language": stated.language_code(item.language),
            **dates,
        }
        for name, value in values.items():
            job.fill(name, value, item.source_of(name))
        if not job.company:
            job.fill("company", stated.words(item.default_company), "default")
        if isinstance(item.description, str):
            _read_description(job, item.description)
        rules.apply_rules(job, self.max_monthly_cny)
        return job


def _read_description(job: Job, source: str) -> None:
    try:
        description = rich_text(source, job.posting.url)
    except ValueError as error:
        job.reject("description", str(error), "unreadable")
        return
    if not is_placeholder(description.text):
        rules.fill_description(job, description, job.posting.source_of("description"))
