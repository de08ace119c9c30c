"""Answers a page's requests through Scrapy's downloader, so that every guard and limit holds for them too."""

import asyncio
import json
from contextlib import suppress
from time import monotonic
from typing import Any
from urllib.parse import urldefrag, urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from playwright.async_api import Request as PageRequest
from scrapy import Request
from scrapy.exceptions import DownloadCancelledError, DownloadTimeoutError
from scrapy.http import Response, TextResponse
from scrapy.http.request import VerboseCookie
from scrapy.spidermiddlewares.httperror import HttpError

from jobspiders.middlewares.abandon import CHECK_STILL_WANTED
from jobspiders.middlewares.browser.fetch import Fetcher
from jobspiders.problems import NotFound, Problem, Refused

MAX_REQUESTS = 300  # for one page

_RELAYED = ("document", "script", "xhr", "fetch")
_NOT_SENT = ("host", "connection", "content-length", "accept-encoding", "cookie", "user-agent", "proxy-authorization")
_NOT_RETURNED = (
    *("content-length", "content-encoding", "transfer-encoding", "connection"),
    *("content-disposition", "location"),
)


class Relay:
    """Serves one page."""

    def __init__(self, fetcher: Fetcher, meta: dict[str, Any], timeout: float, max_size: int) -> None:
        self.document: Response | None = None
        self.fatal: Exception | None = None  # why the page itself could not be fetched
        self.unloaded: list[str] = []
        self.requests = 0
        self.deadline = 0.0
        self._fetcher, self._timeout, self._max_size = fetcher, timeout, max_size
        self._meta = {**meta, CHECK_STILL_WANTED: self._check_open}
        self._closed = False
        self._downloads: dict[asyncio.Task[Response], str] = {}
        self._received = 0
        self._first_failure: Exception | None = None
        self._data_is_gone = False
        self._redirected_to: Response | None = None
        self._server_cookies: set[str] = set()

    @property
    def waiting_for(self) -> list[str]:
        return list(self._downloads.values())

    @property
    def likely_cause(self) -> Exception | None:
        """What kept the page empty, unless its own API said that there is nothing to show."""
        return None if self._data_is_gone else self._first_failure

    async def attach(self, page: Page) -> None:
        self.deadline = monotonic() + self._timeout
        self._context = page.context
        page.on("popup", _close)
        await page.route("**", self._answer)  # the last route to be added is the one that is asked

    def close(self) -> None:
        self._closed = True
        # Under robots.txt they must run out by themselves: one may be fetching the rules that other requests wait for.
        if self._meta["dont_obey_robotstxt"]:
            for download in self._downloads:
                download.cancel()

    def _check_open(self) -> None:
        if self._closed:
            raise Refused("the page has closed")

    async def _answer(self, route: Route, asked: PageRequest) -> None:
        with suppress(PlaywrightError):  # the page may have closed in the meantime
            if asked.resource_type == "stylesheet":
                await route.fulfill(content_type="text/css")  # some applications stop if one fails
            elif not _is_wanted(asked):
                await route.abort()
            elif asked.is_navigation_request():
                await self._answer_navigation(route, asked)
            elif response := await self._fetch_resource(asked):
                await route.fulfill(status=response.status, headers=_headers_of(response), body=response.body)
            else:
                await route.abort()

    async def _answer_navigation(self, route: Route, asked: PageRequest) -> None:
        landed, self._redirected_to = self._redirected_to, None
        try:
            response = landed or await self._download(asked)
            if not isinstance(response, TextResponse):
                raise NotFound("that is not a web page; give the URL of a job advert")
        except Exception as error:
            self.fatal = TimeoutError() if isinstance(error, DownloadTimeoutError) else error
            await route.abort()
            return
        assert response.request
        address = response.request.url
        if not landed and urldefrag(address).url != urldefrag(Request(asked.url).url).url:
            # Chromium would follow a real redirect without asking, and so find no network.
            self._redirected_to = response
            goal = json.dumps(address).replace("<", "\\u003c") + ("" if "#" in address else " + location.hash")
            await route.fulfill(content_type="text/html", body=f"<script>location.replace({goal})</script>")
        else:
            self.document = response
            # Always a 200 and HTML, or Chromium might take it for a download.
            headers = _headers_of(response)
            if "html" not in headers.get("content-type", ""):
                headers["content-type"] = "text/html"
            await route.fulfill(headers=headers, body=response.body)

    async def _fetch_resource(self, asked: PageRequest) -> Response | None:
        try:
            response = await self._download(asked)
        except Exception as error:
            self._note_failure(asked, _problem_of(error, asked.url))
            return None
        if response.status in (404, 410) and asked.resource_type == "script":
            self._note_failure(asked, Problem(f"the page's script {asked.url} is missing; try again later"))
        elif response.status >= 400:
            self._data_is_gone |= response.status in (404, 410)
            self._note_failure(asked, HttpError(response))
        return response

    def _note_failure(self, asked: PageRequest, error: Exception) -> None:
        self.unloaded.append(asked.url)
        self._first_failure = self._first_failure or error

    async def _download(self, asked: PageRequest) -> Response:
        self.requests += 1
        if self.requests > MAX_REQUESTS:
            raise Refused(f"the page made over {MAX_REQUESTS} requests, which is too many to render")
        if 0 < self._max_size < self._received:
            raise Refused("the page's files are over the size limit; raise DOWNLOAD_MAXSIZE if you trust it")
        download = asyncio.create_task(self._send(asked))
        self._downloads[download] = asked.url
        try:
            response = await download
        finally:
            del self._downloads[download]
        self._received += len(response.body)
        set_cookies = response.headers.getlist("Set-Cookie")
        self._server_cookies |= {each.partition(b"=")[0].strip().decode("latin-1") for each in set_cookies}
        return response

    async def _send(self, asked: PageRequest) -> Response:
        # Scrapy's jar has the server's cookies already, and fresher ones if a redirect set them.
        cookies = [
            VerboseCookie(name=each["name"], value=each["value"], path=each["path"])
            for each in await self._context.cookies(asked.url)
            if each["name"] not in self._server_cookies
        ]
        headers = {name: value for name, value in asked.headers.items() if name not in _NOT_SENT}
        request = Request(asked.url, None, asked.method, headers, asked.post_data_buffer, cookies, self._meta)
        fetch = self._fetcher.fetch_script if asked.resource_type == "script" else self._fetcher.fetch
        return await fetch(request, self.deadline)


def _is_wanted(asked: PageRequest) -> bool:
    """A frame is not: the generic spider follows the one that matters."""
    if asked.is_navigation_request() and asked.frame.parent_frame:
        return False
    return asked.resource_type in _RELAYED and asked.url.startswith(("http://", "https://"))


def _problem_of(error: Exception, url: str) -> Problem:
    """It names the host that failed, which is often not the page's own."""
    host = urlsplit(url).hostname
    if isinstance(error, Problem):
        return error
    if isinstance(error, DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
        return Refused(f"the answer from {host} is over the size limit; raise DOWNLOAD_MAXSIZE if you trust it")
    if "certificate" in repr(error).lower():
        return Refused(f"the certificate of {host} could not be verified; set SSL_CERT_FILE if you trust its issuer")
    return Problem(f"the page needs {host}, which could not be read ({type(error).__name__}); try again later")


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
