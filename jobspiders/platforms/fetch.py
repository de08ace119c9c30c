"""Requests that read as calls: `page = yield from fetch(url)` gives the answer, or raises the Problem."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypedDict, Unpack, overload
from urllib.parse import urlencode

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.steps import Fetch, Fetching, T, Unread
from jobspiders.platforms.data import Data
from jobspiders.problems import Problem


class Options(TypedDict, total=False):
    json: object  # the body of a POST
    form: Mapping[str, str]  # the same, as a form
    headers: Mapping[str, str]
    statuses: tuple[int, ...]  # error or redirect statuses that `check` or `read` judges for itself
    check: Callable[[TextResponse], object]  # sees the answer before `read`, and may raise
    public_api: bool  # documented by its vendor for public use, and so exempt from robots.txt
    meta: Mapping[str, Any]


@overload
def fetch(url: str, **options: Unpack[Options]) -> Fetching[TextResponse]: ...
@overload
def fetch(url: str, read: Callable[[TextResponse], T], **options: Unpack[Options]) -> Fetching[T]: ...
def fetch(url: str, read: Callable[[TextResponse], Any] | None = None, **options: Unpack[Options]) -> Fetching[Any]:
    """What `read` makes of the answer.

    The request is sent again if `read` raises `Unreadable` or meets an unexpected shape, so that is where a spider
    tells its page from a maintenance page.
    """

    def checked(response: TextResponse) -> Any:
        if check := options.get("check"):
            check(response)
        return read(response) if read else response

    return (yield Fetch(_request(url, options), checked))


def fetch_json(
    url: str, path: str = "", *, rows: str | None = None, having: str = "", **options: Unpack[Options]
) -> Fetching[Data]:
    """The answer at `path`, which is asked for again unless it has a list at `rows` and a value at `having`."""

    def read(response: TextResponse) -> Data:
        found = Data(Data(response.json())[path])
        if found(having) is None:
            raise KeyError(having)
        if rows is not None:
            found.rows(rows)
        return found

    options["headers"] = {"Accept": "application/json", **options.get("headers", {})}
    return fetch(url, read, **options)


def optional(fetching: Fetching[T], *, gives: tuple[str, ...] = ()) -> Fetching[T | None]:
    """None in place of a Problem. `gives` names the fields of `Posting` that then keep their stored values."""
    try:
        return (yield from fetching)
    except Problem:
        if gives:
            yield Unread(gives)
        return None


def _request(url: str, options: Options) -> Request:
    headers, meta, body = {}, dict(options.get("meta", {})), None
    if "json" in options:
        headers["Content-Type"], body = "application/json", json.dumps(options["json"])
    if "form" in options:
        headers["Content-Type"], body = "application/x-www-form-urlencoded", urlencode(options["form"])
    if "statuses" in options:
        meta["handle_httpstatus_list"] = options["statuses"]
    if options.get("public_api"):
        meta["dont_obey_robotstxt"] = True
    method = "GET" if body is None else "POST"
    return Request(url, method=method, headers={**headers, **options.get("headers", {})}, body=body, meta=meta)
