"""Gives each record its status and revision, and remembers it. The only writer of postings and verdicts."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any, Self
from uuid import uuid4

from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.signals import spider_closed

from jobspiders import signals
from jobspiders.items import Job
from jobspiders.pipelines.updates import is_update
from jobspiders.store import StoreError, history, postings, store_of
from jobspiders.store.records import timestamp
from jobspiders.verdicts import Verdict


class TrackChanges:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._run = uuid4().hex
        self._waiting: list[Job] = []
        self._next_batch: asyncio.Task[None] | None = None
        self._writes: set[asyncio.Task[Any]] = set()
        self._tracked = False
        crawler.signals.connect(self._save_verdict, signals.board_finished)
        crawler.signals.connect(self._mark_told, signals.feeds_written)
        crawler.signals.connect(self._finish, spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Job) -> Job:
        posting = item.posting
        emitted = set[str]() if posting.tracking.emitted is None else posting.tracking.emitted
        if item.id in emitted:
            if posting.tracking.mode != "off" and posting.tracking.listed_by:
                await self._write(postings.adopt, item.id, posting.tracking.listed_by)
            raise DropItem("already in this run's feed", log_level="DEBUG")
        emitted.add(item.id)
        if posting.tracking.mode == "off":
            return item
        self._waiting.append(item)
        self._next_batch = self._next_batch or asyncio.create_task(self._observe_waiting())
        await self._next_batch
        self._crawler.stats.inc_value(f"jobs/status/{item.status or 'unknown'}")
        if item.status == "unchanged" and posting.tracking.mode == "changes":
            raise DropItem("unchanged", log_level="DEBUG")
        return item

    async def _observe_waiting(self) -> None:
        """One transaction for all the items that reached this stage in the same turn of the event loop."""
        jobs, self._waiting, self._next_batch = self._waiting, [], None
        seen = await self._judged([postings.Seen.of(job) for job in jobs])
        for job, sighting in zip(jobs, await self._write(postings.observe, self._run, seen) or (), strict=False):
            job.status, job.revision, job.duplicate_of = sighting.status, sighting.revision, sighting.duplicate_of
            job.first_seen_at, job.last_seen_at = timestamp(sighting.first_seen_at), timestamp(sighting.last_seen_at)
            job.closed_at = timestamp(sighting.closed_at)
        for job in jobs:
            # Without this, a closing that the store failed to note would go out looking like an open job.
            job.status = "closed" if job.posting.tracking.closed else job.status

    async def _judged(self, seen: list[postings.Seen]) -> list[postings.Seen]:
        changed = [
            each.job.id for each in seen if (kept := each.job.posting.tracking.kept) and kept.digest != each.digest
        ]
        before = (await self._write(postings.stored, changed) if changed else None) or {}
        return [
            each._replace(is_news=is_update(each.job, before[each.job.id])) if each.job.id in before else each
            for each in seen
        ]

    def _save_verdict(self, verdict: Verdict, tracked: bool) -> None:
        if tracked:
            self._tracked = True
            task = asyncio.create_task(self._write(history.save_verdict, verdict))
            self._writes.add(task)
            task.add_done_callback(self._writes.discard)

    async def _mark_told(self, unheld: Collection[str] = ()) -> None:
        if self._tracked:
            await self._write(postings.mark_told, self._run, unheld)

    async def _finish(self) -> None:
        if self._tracked:
            await asyncio.gather(*self._writes, self._write(history.forget))

    async def _write(self, query: Callable[..., Any], *args: object) -> Any:
        """A store that fails costs the status, never the record, and makes the run fail."""
        store = store_of(self._crawler)
        try:
            return await store.run(query, *args) if store else None
        except StoreError as error:
            self._crawler.signals.send_catch_log(signals.run_failed, cause=str(error))
            return None
