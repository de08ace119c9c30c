"""One self-contained HTML page for looking over a harvest or an export.

The page is written as items arrive, a batch at a time: a short row a job for the list and the charts, and the
full records gzipped, which the browser unpacks only when they are wanted. report.js draws everything.
"""

import gzip
import io
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import IO, Any, Self
from weakref import WeakKeyDictionary

from pydispatch import dispatcher
from scrapy.crawler import Crawler
from scrapy.signals import item_dropped

from jobspiders.exporters.base import Record, RecordExporter, to_json, to_script_json
from jobspiders.exporters.columns import COLUMNS
from jobspiders.exporters.report.frame import frame
from jobspiders.exporters.report.rows import CHARTED_FIELDS, row_of, shown_record
from jobspiders.exporters.tables import CsvExporter
from jobspiders.items import Posting, Tracking
from jobspiders.signals import board_finished
from jobspiders.unfit import Unfit
from jobspiders.verdicts import Verdict

BATCH_SIZE = 100
_DOWNLOADED_COLUMNS = [name for name in COLUMNS if not name.startswith("description_")]

_verdicts: WeakKeyDictionary[Crawler, list[Verdict]] = WeakKeyDictionary()


def _keep_verdict(sender: Any, verdict: Verdict) -> None:
    if isinstance(sender, Crawler):
        _verdicts.setdefault(sender, []).append(verdict)


# Scrapy builds an exporter only at the first item, or at the close if there is none: too late to hear of the boards
# that failed before. It imports the class before the crawl starts, though, so the listening begins here.
dispatcher.connect(_keep_verdict, signal=board_finished)


class ReportExporter(RecordExporter):
    def __init__(
        self, file: IO[bytes], *, verdicts: Sequence[Verdict] = (), holds_changes: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(file, **kwargs)
        self._verdicts, self._holds_changes = verdicts, holds_changes
        self._also_listed_by: defaultdict[str, list[str]] = defaultdict(list)
        self._rows: list[Record] = []
        self._details: list[Record] = []
        self._csv_file = io.BytesIO()
        self._csv = CsvExporter(self._csv_file, fields_to_export=self.fields_to_export or _DOWNLOADED_COLUMNS)
        self._csv.start_exporting()
        self._csv_header = self._take_csv()

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **kwargs: Any) -> Self:
        holds_changes = getattr(crawler.spider, "only_changes", False)
        exporter = cls(file, verdicts=_verdicts.setdefault(crawler, []), holds_changes=holds_changes, **kwargs)
        if not holds_changes:
            crawler.signals.connect(exporter._item_dropped, item_dropped)
        return exporter

    def start_exporting(self) -> None:
        self.file.write(frame().start)

    def export_item(self, item: Any) -> None:
        record = self.record_under_own_names(item)
        tracking = item.posting.tracking if hasattr(item, "posting") else Tracking()
        self._csv.export_item(item)
        self._rows.append(row_of(record) | {"listed_by": tracking.listed_by, "former_id": tracking.former_id})
        self._details.append({"record": shown_record(record), "csv": self._take_csv()})
        if len(self._rows) == BATCH_SIZE:
            self._write_batch()

    def finish_exporting(self) -> None:
        if self._rows:
            self._write_batch()
        harvest = {
            "written_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "holds_changes": self._holds_changes,
            "fields": list(CHARTED_FIELDS.values()),
            "csv_header": self._csv_header,
            "verdicts": [asdict(verdict) for verdict in self._verdicts],
            "also_listed_by": self._also_listed_by,
        }
        self._write_data("harvest", to_script_json(harvest))
        self.file.write(frame().end)

    def _item_dropped(self, item: Any, exception: Exception) -> None:
        """A job that two boards list goes out once, and counts for both."""
        if isinstance(item, Posting) and not isinstance(exception, Unfit):
            self._also_listed_by[item.id].append(item.tracking.listed_by or item.id)

    def _take_csv(self) -> str:
        written = self._csv_file.getvalue().decode()
        self._csv_file.seek(0)
        self._csv_file.truncate()
        return written

    def _write_batch(self) -> None:
        self._write_data("rows", to_script_json(self._rows))
        self._write_data("details", b64encode(gzip.compress(to_json(self._details), compresslevel=3, mtime=0)))
        self._rows, self._details = [], []

    def _write_data(self, kind: str, data: bytes) -> None:
        self.file.write(b'<script type="text/plain" data-kind="%s">%s</script>\n' % (kind.encode(), data))
