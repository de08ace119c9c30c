"""Feeds that say whether they were written. Stock Scrapy logs a failure and carries on as if all were well."""

import asyncio
import glob
import logging
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import IO, Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot, FileFeedStorage, ItemFilter
from scrapy.signals import feed_slot_closed
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.url import strip_url

from jobspiders import signals
from jobspiders.verdicts import Verdict

logger = logging.getLogger(__name__)

_LINE_FORMATS = ("jsonl", "jsonlines", "jl", "csv")


class WholeFileStorage(FileFeedStorage):
    """A file is replaced only by a whole one, and what a failed run has appended is taken back."""

    _draft: Path | None = None
    _size_before: int | None = None

    def __init__(self, uri: str, *, feed_options: dict[str, Any] | None = None) -> None:
        super().__init__(uri, feed_options=feed_options)
        options = feed_options or {}
        self._is_lines = options.get("format") in _LINE_FORMATS and not options.get("postprocessing")

    @property
    def exists(self) -> bool:
        return Path(self.path).is_file()

    def open(self, spider: Spider) -> IO[bytes]:
        path = Path(self.path)
        if (path.exists() and not path.is_file()) or path.is_relative_to("/dev"):  # a device or a pipe
            return super().open(spider)
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.write_mode == "wb":
            # Those of killed runs, or of one that overlaps: that one then fails, and the file is never a mix of both.
            for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.part"):
                draft.unlink(missing_ok=True)
            self._draft = path.with_name(f".{path.name}.{token_hex(4)}.part")
            return self._draft.open("wb")
        file = path.open("ab")
        self._size_before = file.tell()
        if self._size_before and self._is_lines and _last_byte(path) != b"\n":
            file.write(b"\n")  # a killed run may have left half a line, which would swallow the first new one
        return file

    def store(self, file: IO[bytes]) -> None:
        file.close()
        if self._draft:
            path = Path(self.path).resolve()
            if path.exists():
                shutil.copymode(path, self._draft)
            shutil.move(self._draft, path)
        self._draft = self._size_before = None

    def abandon(self, file: IO[bytes]) -> None:
        with suppress(OSError):
            file.close()
        if self._draft:
            self._draft.unlink(missing_ok=True)
        elif self._size_before is not None:
            os.truncate(self.path, self._size_before)


class _OpenJobsOnly(ItemFilter):
    """For a feed in which a closed job would pass for an open one."""

    def __init__(self, own: ItemFilter) -> None:
        self._own = own

    def accepts(self, item: Any) -> bool:
        return getattr(item, "status", None) != "closed" and self._own.accepts(item)


class CheckedFeedExporter(FeedExporter):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        for uri, options in self.feeds.items():
            shows_status = not options["fields"] or not {"status", "closed_at"}.isdisjoint(options["fields"])
            if not (shows_status and getattr(self.exporters[options["format"]], "tells_changes", True)):
                self.filters[uri] = _OpenJobsOnly(self.filters[uri])
        self._is_unfinished = False
        self.has_failed = False
        self._stopping: asyncio.Task[None] | None = None
        self._unheld: set[str] = set()
        self._was_read: set[bool] = set()  # of the run's boards
        crawler.signals.connect(self._board_finished, signals.board_finished)

    def item_scraped(self, item: Any, spider: Spider) -> None:
        if self.has_failed:
            return
        status = getattr(item, "status", None)
        if status in ("new", "updated", "closed") and not any(slot.filter.accepts(item) for slot in self.slots):
            self._unheld.add(item.id)
        try:
            super().item_scraped(item, spider)
        except Exception as error:
            self._fail(error)
            self._stopping = asyncio.create_task(self.crawler.engine.close_spider_async(reason="feed_failed"))

    @contextmanager
    def whole_or_not_at_all(self) -> Iterator[None]:
        """For items that are no harvest's: the feeds are stored if the block ends well, even with none."""
        self._is_unfinished = True
        yield
        self._is_unfinished, self._was_read = False, {True}

    async def close_spider(self, spider: Spider, reason: str = "finished") -> None:
        if self._is_unfinished:
            self._fail("it was stopped before its end")
        if reason != "finished":
            self._was_read.add(False)
        await super().close_spider(spider)
        if not self.has_failed:
            await self.crawler.signals.send_catch_log_async(signals.feeds_written, unheld=self._unheld)

    def _board_finished(self, verdict: Verdict) -> None:
        self._was_read.add(verdict.is_good or verdict.outcome == "partial")

    async def _close_slot(self, slot: FeedSlot, spider: Spider) -> None:
        is_spared = self._was_read == {False} and getattr(slot.storage, "exists", False)
        if not self.has_failed and (slot.itemcount or (slot.store_empty and slot.batch_id == 1 and not is_spared)):
            try:
                await self._store(slot)
            except Exception as error:
                self._fail(error)
        if self.has_failed and slot.file and isinstance(slot.storage, WholeFileStorage):
            slot.storage.abandon(getattr(slot.file, "file", slot.file))  # beneath any post-processing

    async def _store(self, slot: FeedSlot) -> None:
        slot.start_exporting()
        slot.finish_exporting()
        file = self._get_file(slot)
        _push_to_disk(file)
        await ensure_awaitable(slot.storage.store(file))
        logger.info("Stored %s feed (%d items) in: %s", slot.format, slot.itemcount, strip_url(slot.uri))
        self.crawler.stats.inc_value(f"feedexport/success_count/{type(slot.storage).__name__}")
        await self.crawler.signals.send_catch_log_async(feed_slot_closed, slot=slot)

    def _fail(self, error: Exception | str) -> None:
        if not self.has_failed:
            self.has_failed = True
            cause = f"the feed could not be written ({error}); fix that and run again, and no change is lost"
            self.crawler.signals.send_catch_log(signals.run_failed, cause=cause)


def _push_to_disk(file: IO[bytes]) -> None:
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


def _last_byte(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read()
