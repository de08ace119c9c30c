"""Renders the requests that ask for it in Chromium, which starts with the first of them.

This is a middleware, not a download handler, since it fetches through the engine and so must hold no download slot.
"""

import asyncio
import os
import shutil
import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.asyncio import call_later

from jobspiders.problems import NeedsBrowser, Problem

if TYPE_CHECKING:
    from jobspiders.middlewares.browser.chromium import Chromium

RENDER = "render"
"""The meta key that asks for the page as a browser shows it. Without a browser the request fails with NeedsBrowser."""
UNLOADED = "unloaded"
"""The meta key under which a rendered page names the addresses that its scripts asked for in vain."""

IDLE_SECONDS = 120  # after which Chromium ends, and gives back its memory and what it had cached
RETRY_SECONDS = 30
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def browser_choice(settings: BaseSettings) -> str:
    """The word "off" or "auto", or else the path of a program."""
    choice = str(settings.get("JOBSPIDERS_BROWSER") or "auto").strip()
    return choice.lower() if choice.lower() in ("off", "auto") else choice


class BrowserMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._chromium: asyncio.Future[Chromium] | None = None
        self._closing: set[asyncio.Future[None]] = set()
        self._rendering, self._started_at, self._used_at = 0, 0.0, 0.0
        crawler.signals.connect(self._close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        if not request.meta.get(RENDER):
            return None
        request.meta["dont_cache"] = True  # or the HTTP cache would keep the rendered page in place of its shell
        self._rendering += 1
        try:
            response, request.meta[UNLOADED] = await self._render(request)
        finally:
            self._rendering -= 1
            self._used_at = monotonic()
            call_later(IDLE_SECONDS + 1, self._retire_if_idle)
        return response

    async def _render(self, request: Request) -> tuple[Response, list[str]]:
        chromium = await asyncio.shield(self._running())
        try:
            return await chromium.render(request)
        except Problem:
            if chromium.is_running:
                raise
        return await (await asyncio.shield(self._running())).render(request)

    def _running(self) -> "asyncio.Future[Chromium]":
        """One that has crashed is replaced at once, and one that could not start is tried again after a while."""
        if (started := self._chromium) and started.done():
            is_due = monotonic() - self._started_at > RETRY_SECONDS
            if is_due if started.exception() else not started.result().is_running:
                self._retire()
        if not self._chromium:
            self._chromium, self._started_at = asyncio.ensure_future(self._start()), monotonic()
        return self._chromium

    async def _start(self) -> "Chromium":
        program = _program(browser_choice(self._crawler.settings))
        from jobspiders.middlewares.browser.chromium import Chromium

        return await Chromium.start(self._crawler, program)

    def _retire_if_idle(self) -> None:
        if not self._rendering and monotonic() - self._used_at > IDLE_SECONDS:
            self._retire()

    def _retire(self) -> None:
        if self._chromium:
            self._closing.add(task := asyncio.ensure_future(_closed(self._chromium)))
            task.add_done_callback(self._closing.discard)
            self._chromium = None

    async def _close(self) -> None:
        self._retire()
        await asyncio.gather(*self._closing)


async def _closed(chromium: "asyncio.Future[Chromium]") -> None:
    await asyncio.wait([chromium])
    if not chromium.exception():
        await chromium.result().close()


def _program(choice: str) -> str | None:
    """None stands for Playwright's own Chromium. Raises NeedsBrowser."""
    if sys.platform == "win32":  # there scrapy-playwright runs in a thread, which may not call the engine
        raise NeedsBrowser("the page is empty without its scripts, and rendering needs Linux, WSL or macOS")
    if choice == "off":
        raise NeedsBrowser("the page is empty without its scripts; set JOBSPIDERS_BROWSER=auto to render it")
    if choice == "auto":
        return next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program := shutil.which(os.path.expanduser(choice)):  # noqa: PTH111 (Path's raises for an unknown user)
        return program
    raise NeedsBrowser(
        f"the page is empty without its scripts, and JOBSPIDERS_BROWSER={choice} is no program; "
        "set it to auto or to the path of Chromium"
    )
