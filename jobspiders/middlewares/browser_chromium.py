"""A Chromium with no network of its own, driven by scrapy-playwright."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import Self
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod

from jobspiders.middlewares.browser_relay import Relay, ScriptCache
from jobspiders.problems import NeedsBrowser, Problem, Refused

logger = logging.getLogger(__name__)

PAGES_AT_ONCE = 4
# No name or address resolves, so whatever is not relayed (sockets, workers, prefetches) reaches nothing.
_NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
# Scrolling brings in the rest of an endless list.
_SHOWN = "() => { scrollTo(0, 1e7); return document.body ? document.body.innerText.length : 0 }"
_POLL = 0.15
_GRACE = 10  # seconds past the time limit, for a page whose script never returns


class Chromium:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        self._timeout = crawler.settings.getfloat("JOBSPIDERS_BROWSER_TIMEOUT")
        self._pages = asyncio.Semaphore(PAGES_AT_ONCE)
        self._scripts = ScriptCache()

    @classmethod
    async def start(cls, crawler: Crawler, program: str | None) -> Self:
        """`program` None means Playwright's own Chromium. Raises NeedsBrowser."""
        # It logs a traceback for each failure, which a verdict reports in one line.
        logging.getLogger("scrapy-playwright").setLevel(logging.ERROR)
        chromium = cls(crawler)
        try:
            await chromium._launch(program)
        except (PlaywrightError, OSError) as error:
            await chromium.close()
            cause = f"{program} did not start ({_first_line(error)})" if program else "no Chromium was found"
            raise NeedsBrowser(
                f"the page is empty without its scripts, and {cause}; install Chromium "
                "(or run `playwright install chromium`), or set JOBSPIDERS_BROWSER to its path"
            ) from None
        return chromium

    async def _launch(self, program: str | None) -> None:
        options = self._handler.config.launch_options
        options.update(executable_path=program, args=[*options.get("args", ()), *_NO_NETWORK], timeout=60_000)
        await self._handler._maybe_launch_in_thread()
        if "chromium_sandbox" not in options:
            options["chromium_sandbox"] = True
            with suppress(PlaywrightError):
                await self._handler._maybe_launch_browser()
                return
            options["chromium_sandbox"] = False
            await self._handler._maybe_launch_browser()
            logger.warning("Chromium's sandbox is not available here (as for root), so it runs without one")
        await self._handler._maybe_launch_browser()

    async def render(self, request: Request) -> tuple[Response, list[str]]:
        """The page once it has settled, and the addresses that it asked for in vain."""
        host = urlsplit(request.url).hostname
        async with self._pages:
            relay = Relay(self._crawler, request, self._scripts)
            visit = Request(request.url, meta=self._meta(relay))
            try:
                async with asyncio.timeout(self._timeout + _GRACE):
                    shown = await self._handler.download_request(visit)
            except (PlaywrightError, TimeoutError) as error:
                cause = _first_line(error) or "it took over JOBSPIDERS_BROWSER_TIMEOUT"
                raise relay.page_problem or Problem(f"{host} could not be rendered ({cause})") from None
            finally:
                await relay.close()
        self._crawler.stats.inc_value("jobs/browser/pages")
        if relay.page_problem:
            raise relay.page_problem
        if not shown.url.startswith("http"):
            raise Problem(f"{host} could not be rendered (its scripts left the page)")
        if 0 < self._crawler.settings.getint("DOWNLOAD_MAXSIZE") < len(shown.body):
            raise Refused(f"the rendered page of {host} is over the size limit; raise DOWNLOAD_MAXSIZE if you trust it")
        html = getattr(shown, "text", "")
        return HtmlResponse(shown.url, status=relay.page_status, body=html, encoding="utf-8"), relay.unloaded

    async def close(self) -> None:
        with suppress(PlaywrightError):
            await self._handler.close()

    def _meta(self, relay: Relay) -> dict[str, object]:
        deadline = monotonic() + self._timeout

        async def settle(page: Page) -> None:
            await _settle(page, relay, deadline)

        return {
            "playwright": True,
            "playwright_include_page": True,  # the relay closes it, whatever happens
            "playwright_context_kwargs": {
                "service_workers": "block",
                "accept_downloads": False,
                "user_agent": self._crawler.settings["USER_AGENT"],
            },
            "playwright_page_init_callback": relay.attach,
            "playwright_page_goto_kwargs": {"wait_until": "commit", "timeout": self._timeout * 1000},
            "playwright_page_methods": [PageMethod(settle)],
        }


async def _settle(page: Page, relay: Relay, deadline: float) -> None:
    """Wait until the text has stopped changing: briefly for a full page, longer for a bare or a busy one."""
    shown, changed_at = -1, monotonic()
    while not relay.page_problem:
        await asyncio.sleep(_POLL)
        try:
            now_shown = await page.evaluate(_SHOWN)
        except PlaywrightError:  # it is moving to another address
            if page.is_closed():
                raise
            now_shown = -1
        now = monotonic()
        if now_shown != shown:
            shown, changed_at = now_shown, now
        still, quiet = now - changed_at, relay.quiet_for()
        if min(still, quiet) > (0.7 if shown > 300 else 3):
            return
        if now > deadline or (still > 8 and shown > 1000):
            relay.unloaded += relay.waiting_for or ([] if still > 8 else [page.url])
            await page.evaluate("stop()")  # or scrapy-playwright would wait for the load event
            return


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0][:100]
