"""Spares the host a queued request that its harvest no longer wants, or a redirect that its spider would not follow."""

from scrapy import Request

from jobspiders.problems import Problem
from jobspiders.urls import Url

CHECK_STILL_WANTED = "check_still_wanted"
"""The meta key of a function that raises to stop the request."""
CHECK_REDIRECT = "check_redirect"
"""The meta key of a function that is given each URL to which the request is redirected, and raises to stop it."""


class AbandonMiddleware:
    def process_request(self, request: Request) -> None:
        if check := request.meta.get(CHECK_STILL_WANTED):
            check()
        if "redirect_urls" in request.meta and (check := request.meta.get(CHECK_REDIRECT)):
            check(Url.of(request.url))


def is_abandoned(request: Request) -> bool:
    try:
        request.meta.get(CHECK_STILL_WANTED, bool)()
    except Problem:
        return True
    return False
