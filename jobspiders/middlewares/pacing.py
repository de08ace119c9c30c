"""The scheduler's queue: it holds each host to its limit and its Crawl-delay, and rests what asked for a pause."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from scrapy import Request, signals
from scrapy.pqueues import DownloaderAwarePriorityQueue
from scrapy.robotstxt import RobotParser
from scrapy.settings import BaseSettings
from scrapy.utils.asyncio import call_later
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.middlewares.abandon import is_abandoned

BOARD = "board"
"""The meta key that names the board for which a request is made."""
MAX_PAUSE = "max_pause"
"""The meta key that overrides JOBSPIDERS_MAX_PAUSE."""
_PAUSE_BOARD, _PAUSE_HOST = "pause_board", "pause_host"

GateKey = tuple[str, str | None]  # a host, and a board on it or None for its Crawl-delay


def longest_pause(request: Request, settings: BaseSettings) -> float:
    return float(request.meta.get(MAX_PAUSE, settings["JOBSPIDERS_MAX_PAUSE"]))


def back_off(retry: Request, settings: BaseSettings, asked: float | None = None) -> Request:
    """Make `retry` rest its board: for as long as the host `asked`, or else twice as long with each try."""
    doubled = settings.getfloat("JOBSPIDERS_BACKOFF") * 2 ** (retry.meta["retry_times"] - 1)
    retry.meta[_PAUSE_BOARD] = min(max(asked or 0, doubled), longest_pause(retry, settings))
    return retry


def rest_host(retry: Request, settings: BaseSettings, asked: float | None = None) -> Request:
    """The same, for every board on its host."""
    retry.meta[_PAUSE_HOST] = back_off(retry, settings, asked).meta.pop(_PAUSE_BOARD)
    return retry


@dataclass
class _Gate:
    """Holds back some of a host's requests, while the others pass."""

    opens_at: float = 0
    interval: float = 0  # with one, it lets one request through at a time
    waiting: deque[Request] = field(default_factory=deque)
    is_timed: bool = False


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
        self._gates: dict[GateKey, _Gate] = {}
        self._waiting = 0
        self.crawler.signals.connect(self._note_crawl_delay, signals.robots_parsed)

    def __len__(self) -> int:
        return super().__len__() + self._waiting

    def push(self, request: Request) -> None:
        if pause := request.meta.pop(_PAUSE_HOST, None):
            slot = self._downloader.get_slot_key(request)
            self._resumes_at[slot] = max(self._resumes_at.get(slot, 0), monotonic() + pause)
            call_later(pause + 0.01, self._resume, slot)
        if pause := request.meta.pop(_PAUSE_BOARD, None):
            gate = self._gates.setdefault(_board_key(request), _Gate())
            gate.opens_at = max(gate.opens_at, monotonic() + pause)
        super().push(request)

    def pop(self) -> Request | None:
        now = monotonic()
        for slot, released in list(self._released.items()):
            released &= self._downloader.active
            if not released:
                del self._released[slot]
        ready = [slot for slot in self.pqueues if self._resumes_at.get(slot, 0) <= now and self._has_room(slot)]
        while ready:
            # By priority, so that boards under way finish before new ones start and memory stays level.
            slot = min(ready, key=lambda slot: (self.pqueues[slot].curprio or 0, len(self._released.get(slot, ()))))
            request = self.pqueues[slot].pop()
            if not self.pqueues[slot]:
                self.pqueues.pop(slot).close()
                ready.remove(slot)
            if request and (not self._gates or self._passes(request, now)):
                self._released[slot].add(request)
                return request
        return None

    def _has_room(self, slot: str) -> bool:
        if slot not in self._released:
            return True
        own = self._downloader.per_slot_settings.get(slot, {})
        return len(self._released[slot]) < int(own.get("concurrency", self._downloader.domain_concurrency))

    def _passes(self, request: Request, now: float) -> bool:
        """Or else it waits at the first gate that is shut."""
        host, _ = board = _board_key(request)
        keys = [board] if request.meta.get("dont_obey_robotstxt") else [board, (host, None)]
        gates = {key: self._gates[key] for key in keys if key in self._gates}
        if not gates or is_abandoned(request):  # which will never reach the host
            return True
        for key, gate in gates.items():
            if gate.opens_at > now:
                gate.waiting.append(request)
                self._waiting += 1
                self._time(key, gate.opens_at - now)
                return False
        for key, gate in gates.items():
            gate.opens_at = now + gate.interval
            if not (gate.interval or gate.is_timed):
                del self._gates[key]
        return True

    def _time(self, key: GateKey, seconds: float) -> None:
        if not self._gates[key].is_timed:
            self._gates[key].is_timed = True
            call_later(seconds + 0.01, self._open, key)

    def _open(self, key: GateKey) -> None:
        gate = self._gates[key]
        gate.is_timed = False
        while gate.waiting:
            request = gate.waiting.popleft()
            self._waiting -= 1
            super().push(request)
            if gate.interval and not is_abandoned(request):
                break
        if gate.waiting:
            self._time(key, gate.interval)
        self._wake_engine()

    def _resume(self, slot: str) -> None:
        if self._resumes_at.get(slot, 0) <= monotonic():
            self._resumes_at.pop(slot, None)
        self._wake_engine()

    def _note_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        settings = self.crawler.settings
        if (delay := robotparser.crawl_delay(settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"]) or 0) > 0:
            gate = self._gates.setdefault((urlparse_cached(request).netloc, None), _Gate())
            gate.interval = min(delay, settings.getfloat("JOBSPIDERS_MAX_PAUSE"))
            gate.opens_at = monotonic() + gate.interval  # the request that waited for robots.txt goes out now

    def _wake_engine(self) -> None:
        # Left alone, the engine looks at the queue again only on its five-second heartbeat.
        if slot := self.crawler.engine._slot:
            slot.nextcall.schedule()


def _board_key(request: Request) -> GateKey:
    return urlparse_cached(request).netloc, request.meta.get(BOARD, "")
