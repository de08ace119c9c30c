"""A Chromium with no network of its own, driven by scrapy-playwright."""

import asyncio
import logging
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, async_playwright
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod

from jobspiders.middlewares.browser.confinement import bare_environment, unprivileged
from jobspiders.middlewares.browser.fetch import Fetcher
from jobspiders.middlewares.browser.page import html_of, settle
from jobspiders.middlewares.browser.relay import Relay
from jobspiders.problems import NeedsBrowser, Problem

logger = logging.getLogger(__name__)

PAGES_AT_ONCE = 4
# No name or address resolves, so whatever is not relayed (sockets, prefetches, Chromium's own calls) reaches nothing.
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # the headless shell's name for it
]
_STARTING = 60  # seconds for Chromium, or one of its pages, to open
_GRACE = 10  # seconds past the time limit, for a page whose script never returns


@dataclass
class _Read(Exception):
    """Ends a visit. scrapy-playwright would go on to wait for the load event, which one stalled script withholds."""

    url: str
    html: str


class Chromium:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        self._fetcher = Fetcher(crawler)
        self._timeout = crawler.settings.getfloat("JOBSPIDERS_BROWSER_TIMEOUT")
        self._max_size = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        self._pages = asyncio.Semaphore(PAGES_AT_ONCE)
        self._is_lost = False
        self._scratch = TemporaryDirectory(prefix="jobspiders-")

    @classmethod
    async def start(cls, crawler: Crawler, program: str | None) -> Self:
        """`program` None means Playwright's own Chromium. Raises NeedsBrowser."""
        # It logs a traceback for each failure, which a verdict reports in one line.
        logging.getLogger("scrapy-playwright").setLevel(logging.ERROR)
        chromium = cls(crawler)
        try:
            await chromium._launch(program)
        except (PlaywrightError, OSError) as error:
            logger.debug("Chromium did not start: %s", error)
            await chromium.close()
            raise NeedsBrowser(
                f"the page is empty without its scripts, and {_why_not_started(error, program)}"
            ) from None
        return chromium

    async def render(self, request: Request) -> tuple[Response, list[str]]:
        """The page once it has settled, and the addresses that it asked for in vain."""
        host, name = urlsplit(request.url).hostname, uuid4().hex
        # A context and a cookie jar of its own: a script must see each cookie that the server believes it has set.
        meta = {"cookiejar": name, "dont_obey_robotstxt": request.meta.get("dont_obey_robotstxt")}
        relay = Relay(self._fetcher, meta, self._timeout, self._max_size)
        async with self._pages:
            try:
                url, html = await self._visit(request.url, name, relay)
            except TimeoutError:
                cause = f"it took over {self._timeout:g} seconds; raise JOBSPIDERS_BROWSER_TIMEOUT"
                raise relay.fatal or Problem(f"{host} could not be rendered: {cause}") from None
            except PlaywrightError as error:
                # Once Playwright's driver has died, nothing else tells of it.
                self._is_lost |= not relay.requests and "closed" in str(error)
                cause = str(error).partition("\n")[0][:100]
                raise relay.fatal or Problem(f"{host} could not be rendered ({cause}); try again") from None
            finally:
                relay.close()
                if cookies := self._crawler.get_downloader_middleware(CookiesMiddleware):
                    cookies.jars.pop(name, None)
                if wrapper := self._handler.context_wrappers.get(name):
                    with suppress(PlaywrightError):
                        await wrapper.context.close()
        self._crawler.stats.inc_value("jobs/browser/pages")
        if not (relay.document and url.startswith(("http://", "https://"))):
            raise Problem(f"{host} could not be rendered: its scripts left the page")
        headers = {"Retry-After": relay.document.headers.getlist("Retry-After")}
        return HtmlResponse(url, relay.document.status, headers, html, encoding="utf-8"), list(relay.unloaded)

    async def close(self) -> None:
        with suppress(PlaywrightError):
            await self._handler.close()
        self._scratch.cleanup()

    @property
    def is_running(self) -> bool:
        return not self._is_lost and hasattr(self._handler, "browser") and self._handler.browser.is_connected()

    async def _launch(self, program: str | None) -> None:
        await self._handler._maybe_launch_in_thread()
        options = self._handler.config.launch_options
        options.setdefault("chromium_sandbox", self._crawler.settings.getbool("JOBSPIDERS_BROWSER_SANDBOX"))
        if options["chromium_sandbox"] and not os.geteuid():
            program = unprivileged(program or await _playwrights_own(), Path(self._scratch.name))
        options.update(
            executable_path=program,
            args=[*options.get("args", ()), *_NO_NETWORK],
            env=bare_environment() | options.get("env", {}),
            timeout=_STARTING * 1000,
            handle_sigint=False,  # Scrapy shuts down in its own order
        )
        await self._handler._maybe_launch_browser()

    async def _visit(self, url: str, context: str, relay: Relay) -> tuple[str, str]:
        """The address that the page ends on, and its HTML."""
        limit = asyncio.timeout(_STARTING)

        async def begin(page: Page, _: Request) -> None:
            limit.reschedule(asyncio.get_running_loop().time() + self._timeout + _GRACE)
            await relay.attach(page)

        async def read(page: Page) -> None:
            await settle(page, relay)
            raise _Read(page.url, await html_of(page, self._max_size))

        meta = {
            "playwright": True,
            "playwright_include_page": True,  # it closes with its context, whatever happens
            "playwright_context": context,
            "playwright_context_kwargs": {
                "service_workers": "block",
                "accept_downloads": False,
                "user_agent": self._crawler.settings["USER_AGENT"],
            },
            "playwright_page_init_callback": begin,
            "playwright_page_goto_kwargs": {"wait_until": "commit", "timeout": 0},
            "playwright_page_methods": [PageMethod(read)],
        }
        try:
            async with limit:
                await self._handler.download_request(Request(url, meta=meta))
        except _Read as done:
            return done.url, done.html
        raise Problem(f"{url} is a download, not a page")


async def _playwrights_own() -> str:
    async with async_playwright() as playwright:
        return playwright.chromium.executable_path


def _why_not_started(error: Exception, program: str | None) -> str:
    if "sandbox" in str(error).lower().replace("--no-sandbox", ""):
        return (
            "Chromium's sandbox is not available here; allow user namespaces, "
            "or set JOBSPIDERS_BROWSER_SANDBOX=0 to run strangers' scripts without it"
        )
    cause = f"{program} did not start (-L DEBUG shows why)" if program else "no Chromium was found"
    return f"{cause}; install Chromium (or run `playwright install chromium`), or set JOBSPIDERS_BROWSER to its path"
