"""Retries that wait."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response

from jobspiders.middlewares.pacing import back_off


class BackoffMiddleware(RetryMiddleware):
    def process_response(  # type: ignore[override]
        self, request: Request, response: Response
    ) -> Request | Response:
        result = super().process_response(request, response)
        if isinstance(result, Request):
            return back_off(result, self.crawler.settings, retry_after(response.headers.get("Retry-After")))
        return result

    def process_exception(  # type: ignore[override]
        self, request: Request, exception: Exception
    ) -> Request | Response | None:
        if "certificate" in repr(exception).lower():
            return None
        result = super().process_exception(request, exception)
        return back_off(result, self.crawler.settings) if isinstance(result, Request) else result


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
