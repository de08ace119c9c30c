"""Downloads for all of the browser's pages. They skip the scheduler, so its pacing and back-off are repeated here."""

import asyncio
from collections import defaultdict
from time import monotonic

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.middlewares.retry import retry_after

MAX_CACHED = 32 * 1024 * 1024
_RETRIES = 2


class Fetcher:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        settings = crawler.settings
        per_host = settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        self._room: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(per_host))
        self._resumes_at: defaultdict[str, float] = defaultdict(float)
        self._retries = min(_RETRIES, settings.getint("RETRY_TIMES")) if settings.getbool("RETRY_ENABLED") else 0
        self._retried_statuses = {int(status) for status in settings.getlist("RETRY_HTTP_CODES")}
        self._scripts: dict[str, Response] = {}

    async def fetch(self, request: Request, deadline: float) -> Response:
        """The answer, asked for again while it is a passing fault and there is time."""
        host, settings = urlparse_cached(request).hostname or "", self._crawler.settings
        for tries in range(self._retries + 1):
            response = await self._download(request.copy(), host, deadline)
            if response.status not in self._retried_statuses:
                break
            asked = retry_after(response.headers.get("Retry-After")) or 0
            pause = max(asked, settings.getfloat("JOBSPIDERS_BACKOFF") * 2**tries)
            self._resumes_at[host] = monotonic() + min(pause, settings.getfloat("JOBSPIDERS_MAX_PAUSE"))
            if self._resumes_at[host] > deadline:
                break
        return response

    async def fetch_script(self, request: Request, deadline: float) -> Response:
        """Chromium caches nothing that is relayed, and a site's scripts are the same for each of its jobs."""
        if request.url in self._scripts:
            return self._scripts[request.url]
        response = await self.fetch(request, deadline)
        caching = response.headers.get("Cache-Control") or b""
        is_personal = b"no-store" in caching or b"private" in caching or b"Set-Cookie" in response.headers
        if response.status == 200 and not is_personal:
            if sum(len(each.body) for each in self._scripts.values()) + len(response.body) > MAX_CACHED:
                self._scripts.clear()
            self._scripts[request.url] = response
        return response

    async def _download(self, request: Request, host: str, deadline: float) -> Response:
        async with self._room[host]:
            await asyncio.sleep(min(self._resumes_at[host], deadline) - monotonic())
            left = deadline - monotonic()
            if left <= 0:
                raise TimeoutError
            # Scrapy's own retry would go out at once.
            request.meta.update(dont_retry=True, download_timeout=left + 1)
            return await self._crawler.engine.download_async(request)
