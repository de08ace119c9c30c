"""The requests that spiders make.

A callback is called as `callback(response, target, **kwargs)`. `on_problem(problem, target, **kwargs)` is called
instead when the request fails or the callback raises; it yields other steps, or raises a Problem to give up.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypedDict, Unpack

from scrapy import Request

from jobspiders.harvest.steps import Steps

Callback = Callable[..., Steps]
ON_PROBLEM = "on_problem"


class Options(TypedDict, total=False):
    kwargs: dict[str, Any]
    headers: Mapping[str, str]
    on_problem: Callback | None
    statuses: tuple[int, ...]  # error or redirect statuses that the callback reads for itself
    public_api: bool  # documented by its vendor for public use, and so exempt from robots.txt
    again: bool  # a deliberate repeat; otherwise a harvest sends each list request once
    meta: dict[str, Any]


def get(url: str, callback: Callback, **options: Unpack[Options]) -> Request:
    return _request("GET", url, callback, None, {}, options)


def get_json(url: str, callback: Callback, **options: Unpack[Options]) -> Request:
    return _request("GET", url, callback, None, {"Accept": "application/json"}, options)


def post_json(url: str, body: object, callback: Callback, **options: Unpack[Options]) -> Request:
    headers = {"Accept": "application/json", "Content-Type": "application/json"}
    return _request("POST", url, callback, json.dumps(body), headers, options)


def _request(
    method: str, url: str, callback: Callback, body: str | None, headers: dict[str, str], options: Options
) -> Request:
    meta = dict(options.get("meta", {}))
    if "on_problem" in options:
        meta[ON_PROBLEM] = options["on_problem"]
    if "statuses" in options:
        meta["handle_httpstatus_list"] = options["statuses"]
    if options.get("public_api"):
        meta["dont_obey_robotstxt"] = True
    return Request(
        url,
        callback,
        method,
        headers={**headers, **options.get("headers", {})},
        body=body,
        meta=meta,
        cb_kwargs=options.get("kwargs"),
        dont_filter=options.get("again", False),
    )
