"""One self-contained HTML page for looking over a harvest.

The page is written as items arrive, a batch at a time: a short row a job for the list and the charts, and the
full records gzipped, which the browser unpacks only when a job is opened. report.js draws everything.
"""

import gzip
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import IO, Any, Self
from weakref import WeakKeyDictionary

from pydispatch import dispatcher
from scrapy.crawler import Crawler

from jobspiders.exporters.base import Record, RecordExporter, to_json, to_script_json, well_formed
from jobspiders.exporters.columns import place_label
from jobspiders.signals import board_finished
from jobspiders.verdicts import Verdict

BATCH_SIZE = 100
# The fields whose coverage is charted, under the names that the page gives them.
CHARTED_FIELDS = {
    "title": "Title",
    "description_html": "Description",
    "company": "Company",
    "employer_type": "Employer type",
    "locations": "Locations",
    "workplace": "Workplace",
    "employment_type": "Employment type",
    "salary": "Salary",
    "categories": "Categories",
    "department": "Department",
    "requirements": "Requirements",
    "benefits": "Benefits",
    "posted_at": "Posted",
    "expires_at": "Expires",
}

_verdicts: WeakKeyDictionary[Crawler, list[Verdict]] = WeakKeyDictionary()


def _keep_verdict(sender: Any, verdict: Verdict) -> None:
    if isinstance(sender, Crawler):
        _verdicts.setdefault(sender, []).append(verdict)


# Scrapy builds an exporter only at the first item, or at the close if there is none: too late to hear of the boards
# that failed before. It imports the class before the crawl starts, though, so the listening begins here.
dispatcher.connect(_keep_verdict, signal=board_finished)


class ReportExporter(RecordExporter):
    def __init__(self, file: IO[bytes], *, verdicts: Sequence[Verdict] = (), **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._verdicts = verdicts
        self._batch: list[Record] = []

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **kwargs: Any) -> Self:
        return cls(file, verdicts=_verdicts.setdefault(crawler, []), **kwargs)

    def start_exporting(self) -> None:
        self.file.write(_page()[0])

    def export_item(self, item: Any) -> None:
        self._batch.append(self.record_under_own_names(item))
        if len(self._batch) == BATCH_SIZE:
            self._write_batch()

    def finish_exporting(self) -> None:
        if self._batch:
            self._write_batch()
        harvest = {
            "written_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "fields": list(CHARTED_FIELDS.values()),
            "verdicts": [asdict(verdict) for verdict in self._verdicts],
        }
        self._write_data("harvest", to_script_json(harvest))
        self.file.write(_page()[1])

    def _write_batch(self) -> None:
        batch, self._batch = self._batch, []
        details = gzip.compress(to_json([_detail(record) for record in batch]), compresslevel=3, mtime=0)
        self._write_data("rows", to_script_json([_row(record) for record in batch]))
        self._write_data("details", b64encode(details))

    def _write_data(self, kind: str, data: bytes) -> None:
        self.file.write(b'<script type="text/plain" data-kind="%s">%s</script>\n' % (kind.encode(), data))


def _row(record: Record) -> Record:
    places = record.get("locations") or []
    salary = record.get("salary")
    provenance = record.get("provenance") or {}
    return {
        **{name: record.get(name) for name in ("id", "title", "workplace", "employment_type", "status", "posted_at")},
        "company": record.get("company") or record.get("school") or record.get("recruiter"),
        "board": ":".join(filter(None, (record.get("platform"), record.get("board")))),
        "places": [label for place in places if (label := place_label(place))],
        "countries": list(dict.fromkeys(place["country"] for place in places if place.get("country"))),
        "salary": salary and {part: salary.get(part) for part in ("min", "max", "currency", "period")},
        "topics": [*(record.get("categories") or []), record.get("department") or ""],
        "rejected": len(record.get("rejected") or []),
        "sources": [
            provenance.get(name, {}).get("source", "unrecorded") if record.get(name) else None
            for name in CHARTED_FIELDS
        ],
    }


def _detail(record: Record) -> Record:
    detail = {name: value for name, value in record.items() if not name.startswith("description_")}
    lines = (record.get("description_text") or record.get("description_markdown") or "").splitlines()
    html = record.get("description_html") or "".join(f"<p>{escape(line)}</p>" for line in lines)
    # The one value that the page shows as markup, so it is cleaned here whatever pipelines the item went through.
    return detail | {"description_html": _cleaner()(well_formed(html))}


@cache
def _cleaner() -> Callable[[str], str]:
    import nh3

    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS - {"img", "area", "map", "header", "footer", "nav", "aside"},
        attributes={"a": {"href"}, "ol": {"start"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
        set_tag_attribute_values={"a": {"target": "_blank"}},
        url_schemes={"http", "https", "mailto", "tel"},
        url_relative="deny",
    ).clean


@cache
def _page() -> tuple[bytes, bytes]:
    """The page before and after its data. Its policy admits this one style and this one script, by their hashes."""
    template, style, script = (
        files(__name__).joinpath(f"report.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    parts = {"style": style, "script": script}
    hashes = {f"{name}_hash": b64encode(sha256(text.encode()).digest()).decode() for name, text in parts.items()}
    before, after = (Template(half).substitute(parts | hashes).encode() for half in template.split("<!-- data -->\n"))
    return before, after
