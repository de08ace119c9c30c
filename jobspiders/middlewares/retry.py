"""Retries that wait. A 429 rests its whole host, and another fault one board, until its neighbours fail too."""

from collections import defaultdict
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.middlewares.pacing import BOARD, back_off, longest_pause, rest_host
from jobspiders.problems import Blocked, Problem

NEIGHBOURS = 3  # boards that fail with no success between them, before the fault is taken for their host's
LONGEST_REFUSAL = 900  # seconds, after which a long-lived crawler asks again whatever it was told


class BackoffMiddleware(RetryMiddleware):
    def __init__(self, settings: BaseSettings) -> None:
        super().__init__(settings)
        self._failing: defaultdict[str, set[str]] = defaultdict(set)  # boards, by host
        self._shut_until: dict[tuple[str, str | None], float] = {}  # by host and board, or None for all its boards

    def process_request(self, request: Request) -> None:
        """A host that asked for a longer pause than we wait is not asked again meanwhile."""
        if not self._shut_until:
            return
        host, now = urlparse_cached(request).netloc, monotonic()
        self._shut_until = {key: until for key, until in self._shut_until.items() if until > now}
        advice = "asked for a longer pause than JOBSPIDERS_MAX_PAUSE; try again later"
        if (host, None) in self._shut_until:
            raise Blocked(f"{host} answered HTTP 429 (too many requests), and {advice}")
        if (host, request.meta.get(BOARD, "")) in self._shut_until:
            raise Problem(f"{host} is down, and {advice}")

    def process_response(  # type: ignore[override]
        self, request: Request, response: Response
    ) -> Request | Response:
        host, settings = urlparse_cached(request).netloc, self.crawler.settings
        if response.status not in self.retry_http_codes:
            self._failing.pop(host, None)
            return response
        asked = retry_after(response.headers.get("Retry-After"))
        if asked and asked > longest_pause(request, settings):
            board = None if response.status == 429 else request.meta.get(BOARD, "")
            self._shut_until[host, board] = monotonic() + min(asked, LONGEST_REFUSAL)
            return response
        result = super().process_response(request, response)
        if not isinstance(result, Request):
            return result
        return rest_host(result, settings, asked) if response.status == 429 else self._rested(result, asked)

    def process_exception(  # type: ignore[override]
        self, request: Request, exception: Exception
    ) -> Request | Response | None:
        if "certificate" in repr(exception).lower():
            return None
        result = super().process_exception(request, exception)
        if isinstance(result, Request):
            return self._rested(result)
        self._failing.pop(urlparse_cached(request).netloc, None)
        return result

    def _rested(self, retry: Request, asked: float | None = None) -> Request:
        failing = self._failing[urlparse_cached(retry).netloc]
        failing.add(retry.meta.get(BOARD, ""))
        if len(failing) >= NEIGHBOURS:
            rest_host(retry, self.crawler.settings)  # not for as long as was `asked`, which may be one board's wish
        return back_off(retry, self.crawler.settings, asked)


def retry_after(header: bytes | None) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    text = (header or b"").decode("latin-1").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
