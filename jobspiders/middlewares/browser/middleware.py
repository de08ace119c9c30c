"""Renders the requests that ask for it in Chromium, which starts with the first of them.

This is a middleware, not a download handler, since it fetches through the engine and so must hold no download slot.
"""

import asyncio
import os
import shutil
import sys
from typing import TYPE_CHECKING, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings

from jobspiders.problems import NeedsBrowser

if TYPE_CHECKING:
    from jobspiders.middlewares.browser.chromium import Chromium

RENDER = "render"
"""The meta key that asks for the page as a browser shows it. Without a browser the request fails with NeedsBrowser."""
UNLOADED = "unloaded"
"""The meta key under which a rendered page names the addresses that its scripts asked for in vain."""

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def browser_choice(settings: BaseSettings) -> str:
    """The word "off" or "auto", or else the path of a program."""
    choice = str(settings.get("JOBSPIDERS_BROWSER") or "auto").strip()
    return choice.lower() if choice.lower() in ("off", "auto") else choice


class BrowserMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._chromium: asyncio.Future[Chromium] | None = None
        crawler.signals.connect(self._close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> Response | None:
        if not request.meta.get(RENDER):
            return None
        request.meta["dont_cache"] = True  # or the HTTP cache would keep the rendered page in place of its shell
        self._chromium = self._chromium or asyncio.ensure_future(self._start())
        response, request.meta[UNLOADED] = await (await self._chromium).render(request)
        return response

    async def _start(self) -> "Chromium":
        program = _program(browser_choice(self._crawler.settings))
        from jobspiders.middlewares.browser.chromium import Chromium

        return await Chromium.start(self._crawler, program)

    async def _close(self) -> None:
        if self._chromium:
            await asyncio.wait([self._chromium])
            if not self._chromium.exception():
                await self._chromium.result().close()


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
