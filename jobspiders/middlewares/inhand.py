"""Answers the request that stands for content in hand, which so takes the same road as a page with nothing fetched."""

from scrapy import Request
from scrapy.http import Response

_IN_HAND = "in_hand"


def request_for_nothing() -> Request:
    return Request("about:blank", meta={_IN_HAND: True, "dont_cache": True, "download_slot": _IN_HAND})


class InHandMiddleware:
    def process_request(self, request: Request) -> Response | None:
        return Response(request.url) if request.meta.get(_IN_HAND) else None
