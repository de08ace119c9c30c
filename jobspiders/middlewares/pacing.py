"""The scheduler's queue: it holds each host to its limit, and rests a host that asked for a pause."""

from collections import defaultdict
from time import monotonic
from typing import Any

from scrapy import Request
from scrapy.pqueues import DownloaderAwarePriorityQueue
from scrapy.settings import BaseSettings
from scrapy.utils.asyncio import call_later

BOARD = "board"
"""The meta key that names the board for which a request is made."""
_PAUSE = "pause_host"


def back_off(retry: Request, settings: BaseSettings, asked: float | None = None) -> Request:
    """Make `retry` pause its whole host: for as long as the host `asked`, or else twice as long with each try."""
    doubled = settings.getfloat("JOBSPIDERS_BACKOFF") * 2 ** (retry.meta["retry_times"] - 1)
    retry.meta[_PAUSE] = min(max(asked or 0, doubled), settings.getfloat("JOBSPIDERS_MAX_PAUSE"))
    return retry


class PacedQueue(DownloaderAwarePriorityQueue):
    """Releases a request only when its host can take it at once.

    Stock Scrapy parks the rest inside the downloader, where they overshoot the host's limit, go out during a pause,
    and use up the CONCURRENT_REQUESTS that other hosts need.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._downloader = self.crawler.engine.downloader
        self._released: defaultdict[str, set[Request]] = defaultdict(set)
        self._resumes_at: dict[str, float] = {}

    def push(self, request: Request) -> None:
        if pause := request.meta.pop(_PAUSE, None):
            slot = self._downloader.get_slot_key(request)
            self._resumes_at[slot] = max(self._resumes_at.get(slot, 0), monotonic() + pause)
            call_later(pause + 0.01, self._wake_engine)
        super().push(request)

    def pop(self) -> Request | None:
        now = monotonic()
        for slot, released in list(self._released.items()):
            released &= self._downloader.active
            if not released:
                del self._released[slot]
        ready = [slot for slot in self.pqueues if self._resumes_at.get(slot, 0) <= now and self._has_room(slot)]
        if not ready:
            return None
        # By priority, so that boards under way finish before new ones start and memory stays level.
        slot = min(ready, key=lambda slot: (self.pqueues[slot].curprio or 0, len(self._released.get(slot, ()))))
        request = self.pqueues[slot].pop()
        if not self.pqueues[slot]:
            self.pqueues.pop(slot).close()
        if request:
            self._released[slot].add(request)
        return request

    def _has_room(self, slot: str) -> bool:
        if slot not in self._released:
            return True
        own = self._downloader.per_slot_settings.get(slot, {})
        return len(self._released[slot]) < int(own.get("concurrency", self._downloader.domain_concurrency))

    def _wake_engine(self) -> None:
        # Left alone, the engine looks at the queue again only on its five-second heartbeat.
        if slot := self.crawler.engine._slot:
            slot.nextcall.schedule()
