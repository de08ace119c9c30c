"""Spares the host a queued request that its harvest no longer wants."""

from scrapy import Request

CHECK_STILL_WANTED = "check_still_wanted"
"""The meta key of a function that raises to stop the request."""


class AbandonMiddleware:
    def process_request(self, request: Request) -> None:
        if check := request.meta.get(CHECK_STILL_WANTED):
            check()
