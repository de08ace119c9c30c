"""Feeds that say whether they were written. Stock Scrapy logs a failure and carries on as if all were well."""

import asyncio
import logging
import os
import stat
from typing import IO, Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.signals import feed_slot_closed
from scrapy.utils.defer import ensure_awaitable
from scrapy.utils.url import strip_url

from jobspiders import signals

logger = logging.getLogger(__name__)


class CheckedFeedExporter(FeedExporter):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._failed = False
        self._stopping: asyncio.Task[None] | None = None

    def item_scraped(self, item: Any, spider: Spider) -> None:
        if self._failed:
            return
        try:
            super().item_scraped(item, spider)
        except Exception as error:
            self._fail(error)
            self._stopping = asyncio.create_task(self.crawler.engine.close_spider_async(reason="feed_failed"))

    async def close_spider(self, spider: Spider) -> None:
        await super().close_spider(spider)
        if not self._failed:
            await self.crawler.signals.send_catch_log_async(signals.feeds_written)

    async def _close_slot(self, slot: FeedSlot, spider: Spider) -> None:
        if self._failed or not (slot.itemcount or (slot.store_empty and slot.batch_id == 1)):
            return
        try:
            slot.start_exporting()
            slot.finish_exporting()
            file = self._get_file(slot)
            _push_to_disk(file)
            await ensure_awaitable(slot.storage.store(file))
        except Exception as error:
            self._fail(error)
            return
        logger.info("Stored %s feed (%d items) in: %s", slot.format, slot.itemcount, strip_url(slot.uri))
        self.crawler.stats.inc_value(f"feedexport/success_count/{type(slot.storage).__name__}")
        await self.crawler.signals.send_catch_log_async(feed_slot_closed, slot=slot)

    def _fail(self, error: Exception) -> None:
        if not self._failed:
            self._failed = True
            cause = f"the feed could not be written ({error}); fix that and run again, and no change is lost"
            self.crawler.signals.send_catch_log(signals.run_failed, cause=cause)


def _push_to_disk(file: IO[bytes]) -> None:
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())
