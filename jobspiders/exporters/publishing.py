"""What the formats that other sites read have in common: open jobs only, each at its address on the user's site."""

import re
from datetime import UTC, datetime, timedelta
from html import escape
from typing import IO, Any, Self
from urllib.parse import quote, urlsplit

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from jobspiders.exporters.base import Record, RecordExporter, well_formed
from jobspiders.text.words import words_of


class PublishingExporter(RecordExporter):
    tells_changes = False

    def __init__(self, file: IO[bytes], *, job_url: str | None = None, site_name: str | None = None, **kwargs: Any):
        super().__init__(file, **kwargs)
        self.job_url, self.site_name = job_url, site_name

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **kwargs: Any) -> Self:
        settings = crawler.settings
        return cls(
            file, **{"job_url": settings["JOBSPIDERS_JOB_URL"], "site_name": settings["JOBSPIDERS_SITE_NAME"]} | kwargs
        )

    @classmethod
    def check(cls, settings: BaseSettings) -> None:
        template = settings["JOBSPIDERS_JOB_URL"]
        plain = re.sub(r"{id}|{slug}", "x", template or "")
        if template and not ("{id}" in template and re.fullmatch(r"https?://[^\s{}/\[\]]+[^\s{}]*", plain)):
            raise ValueError("JOBSPIDERS_JOB_URL must be a URL with {id}, such as https://example.com/jobs/{id}/{slug}")

    def export_item(self, item: Any) -> None:
        if self.whole_record(item).get("status") != "closed":
            self.publish(self.record_under_own_names(item))

    def publish(self, record: Record) -> None:
        raise NotImplementedError

    def url_of(self, record: Record) -> str | None:
        if not (self.job_url and record.get("id")):
            return record.get("url")
        title = slug(record.get("display_title") or record.get("title") or "job")
        return self.job_url.replace("{id}", quote(well_formed(record["id"]), safe="")).replace("{slug}", quote(title))


def slug(text: str) -> str:
    return "-".join(words_of(text))


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/"


def employer_of(record: Record) -> str | None:
    return record.get("company") or record.get("school") or record.get("recruiter")


def description_of(record: Record) -> str:
    """As HTML."""
    if html := record.get("description_html"):
        return str(html)
    return "".join(f"<p>{escape(line)}</p>" for line in (record.get("description_text") or "").splitlines() if line)


def unless_past(expires_at: str | None) -> str | None:
    """A past date would withdraw a posting that its board still lists."""
    # A day is over everywhere only twelve hours after it ends in UTC.
    earliest = (datetime.now(UTC) - timedelta(hours=12)).date().isoformat()
    return expires_at if expires_at and expires_at[:10] >= earliest else None
