"""Answers a page's requests through Scrapy's downloader, so that every guard and limit holds for them too."""

import json
from contextlib import suppress
from time import monotonic
from urllib.parse import urldefrag

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from playwright.async_api import Request as PageRequest
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from jobspiders.problems import Problem, Refused

MAX_REQUESTS = 300  # for one page
MAX_CACHED = 32 * 1024 * 1024

_RELAYED = ("document", "script", "xhr", "fetch")
_INHERITED = ("cookiejar", "dont_obey_robotstxt")
_NOT_SENT = ("host", "connection", "content-length", "accept-encoding", "cookie", "user-agent", "proxy-authorization")
_NOT_RETURNED = ("content-length", "content-encoding", "transfer-encoding", "connection", "content-disposition")


class ScriptCache(dict[str, Response]):
    """Chromium caches nothing that is relayed, and a site's scripts are the same for each of its jobs."""

    def keep(self, url: str, response: Response) -> None:
        if sum(len(each.body) for each in self.values()) + len(response.body) > MAX_CACHED:
            self.clear()
        self[url] = response


class Relay:
    def __init__(self, crawler: Crawler, request: Request, scripts: ScriptCache) -> None:
        self.page_status = 200
        self.page_problem: Exception | None = None  # why the page itself could not be fetched
        self.unloaded: list[str] = []
        self.waiting_for: list[str] = []
        self._crawler, self._scripts = crawler, scripts
        self._meta = {key: request.meta[key] for key in _INHERITED if key in request.meta}
        self._page: Page | None = None
        self._count = 0
        self._answered_at = monotonic()

    async def attach(self, page: Page, request: Request) -> None:
        self._page = page
        page.on("popup", _close)
        await page.route("**", self._answer)  # the last route to be added is the one that is asked

    async def close(self) -> None:
        if self._page:
            await _close(self._page)

    def quiet_for(self) -> float:
        return 0 if self.waiting_for else monotonic() - self._answered_at

    async def _answer(self, route: Route, asked: PageRequest) -> None:
        with suppress(PlaywrightError):  # the page may have closed in the meantime
            if asked.resource_type == "stylesheet":
                await route.fulfill(content_type="text/css")  # some applications stop if one fails
            elif not self._is_wanted(asked) or not (response := await self._fetch(asked)):
                await route.abort("aborted" if asked.is_navigation_request() and self._count > 1 else "failed")
            elif asked.is_navigation_request() and urldefrag(response.url).url != Request(asked.url).url:
                # Chromium would follow a real redirect without asking, and so find no network.
                address = json.dumps(response.url).replace("<", "\\u003c")
                script = f"location.replace({address}{'' if '#' in response.url else ' + location.hash'})"
                await route.fulfill(content_type="text/html", body=f"<script>{script}</script>")
            else:
                await route.fulfill(status=response.status, headers=_headers_of(response), body=response.body)

    def _is_wanted(self, asked: PageRequest) -> bool:
        """A frame is not: the generic spider follows the one that matters."""
        if asked.is_navigation_request() and asked.frame.parent_frame:
            return False
        return asked.resource_type in _RELAYED and asked.url.startswith(("http://", "https://"))

    async def _fetch(self, asked: PageRequest) -> Response | None:
        if asked.resource_type == "script" and asked.url in self._scripts:
            return self._scripts[asked.url]
        self._count += 1
        self.waiting_for.append(asked.url)
        try:
            response = await self._download(asked)
        except Exception as error:
            self.unloaded.append(asked.url)
            if asked.is_navigation_request():
                self.page_problem = error if isinstance(error, Problem) else Problem(f"{asked.url} could not be read")
            return None
        finally:
            self.waiting_for.remove(asked.url)
            self._answered_at = monotonic()
        if asked.is_navigation_request():
            self.page_status = response.status
        elif response.status >= 400:
            self.unloaded.append(asked.url)
        elif asked.resource_type == "script":
            self._scripts.keep(asked.url, response)
        return response

    async def _download(self, asked: PageRequest) -> Response:
        if self._count > MAX_REQUESTS:
            raise Refused(f"the page made over {MAX_REQUESTS} requests")
        headers = {name: value for name, value in asked.headers.items() if name not in _NOT_SENT}
        # A retry would go out at once, since only the scheduler backs off.
        meta = {**self._meta, "dont_retry": True}
        request = Request(asked.url, method=asked.method, headers=headers, body=asked.post_data_buffer, meta=meta)
        return await self._crawler.engine.download_async(request)


def _headers_of(response: Response) -> dict[str, str]:
    headers = {name.decode("latin-1").lower(): values for name, values in response.headers.items()}
    return {
        name: (b"\n" if name == "set-cookie" else b", ").join(values).decode("latin-1")
        for name, values in headers.items()
        if name not in _NOT_RETURNED
    }


async def _close(page: Page) -> None:
    with suppress(PlaywrightError):
        await page.close()
