"""Runs a real harvest on a site's answers with no engine and no socket, for sweeps of thousands of harvests.

Redirects, cookies and error statuses are treated as Scrapy treats them. Nothing is retried, and robots.txt is not read.
"""

from collections import deque
from dataclasses import dataclass
from functools import cache
from unittest import mock

from scrapy import Request
from scrapy.http import Headers
from scrapy.responsetypes import responsetypes
from scrapy.settings import Settings
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from jobspiders.harvest.context import Context
from jobspiders.harvest.harvest import Harvest
from jobspiders.harvest.plan import Order, Plan, crawl_plan, paste_plan
from jobspiders.harvest.terms import Terms
from jobspiders.items import Posting
from jobspiders.middlewares.abandon import CHECK_REDIRECT
from jobspiders.problems import Problem, Stopped
from jobspiders.urls import Url
from jobspiders.verdicts import Verdict
from tools.standin import Answer, Asked, Site

MAX_REDIRECTS = 10


@dataclass
class Replayed:
    verdict: Verdict
    postings: dict[str, Posting]
    asked: list[Asked]
    closed: set[str]  # on the list, but closed by their own word
    unread: set[str]  # fields that would keep their stored values


@cache
def _context() -> Context:
    settings = Settings()
    settings.setmodule("jobspiders.settings")
    settings.setdict({"JOBSPIDERS_BROWSER": "off", "RETRY_ENABLED": False}, "cmdline")
    crawler = mock.Mock(settings=settings, get_downloader_middleware=lambda _: None)
    crawler.spider.crawler = crawler
    return Context(crawler)


def order_of(case) -> Order:
    settings, spec = _context().crawler.settings, case.spec
    if "parse" in spec:
        return paste_plan(spec["parse"], settings, router=_context().router).orders[0]
    spider = spec.get("spider", case.platform)
    return crawl_plan(spider, {"urls" if spider == "boards" else "board": spec["crawl"]}, settings).orders[0]


def replay(order: Order, site: Site) -> Replayed:
    harvest = Harvest(_context(), Terms(Plan([order]), None, print), order, lambda _: None)
    waiting, postings, log, cookies = deque(_result(harvest.start())), {}, [], set()
    while waiting:
        if isinstance(step := waiting.popleft(), Posting):
            postings[step.id] = step
        else:
            waiting += _result(_download(step, site, log, cookies))
    ledger = harvest.ledger
    verdict = ledger.verdict(harvest.target, order.target)
    return Replayed(verdict, postings, log, ledger.closed_rows, ledger.unread_fields)


def _download(request: Request, site: Site, log: list[Asked], cookies: set[str]):
    for _ in range(MAX_REDIRECTS):
        request.headers["Cookie"] = "; ".join(cookies)
        log.append(Asked(request.method, request.url, request.headers.to_unicode_dict(), request.body))
        answer = site(log[-1]) or Answer("Not found", 404)
        cookies.add(answer.headers.get("Set-Cookie", "").partition(";")[0])
        headers = Headers({"Content-Type": "text/html; charset=utf-8", **answer.headers})
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        kind = responsetypes.from_args(headers, request.url, body=body)
        response = kind(request.url, status=answer.status, headers=headers, body=body, request=request)
        if answer.status < 300 or answer.status in request.meta.get("handle_httpstatus_list", ()):
            return request.callback(response)
        if "Location" not in answer.headers:
            return _failed(request, HttpError(response))
        meta = request.meta | {"redirect_urls": [*request.meta.get("redirect_urls", ()), request.url]}
        request = request.replace(url=response.urljoin(answer.headers["Location"]), method="GET", body=b"", meta=meta)
        try:
            request.meta[CHECK_REDIRECT](Url.of(request.url))
        except Problem as problem:
            return _failed(request, problem)
    return _failed(request, Stopped("too many redirects"))


def _failed(request: Request, error: Exception):
    failure = Failure(error)
    failure.request = request
    return request.errback(failure)


def _result(coroutine):
    """Without a store, a harvest never waits."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("the harvest waited for something")
