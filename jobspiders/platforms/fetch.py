"""Requests that read as calls: `page = yield from fetch(url)` gives the answer, or raises the Problem."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypedDict, Unpack, overload
from urllib.parse import urlencode

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import bad_status
from jobspiders.harvest.steps import Fetch, Fetching, Steps, T, Unread
from jobspiders.platforms.answer import Answer
from jobspiders.platforms.data import Data
from jobspiders.problems import Blocked, Gone, Problem, Unlisted

Meanings = Mapping[int | tuple[int, str], Problem]
"""What a status means on this platform, perhaps only with certain words in its body."""


class Expired(Blocked):
    """What a 401 means where the token comes from a public page, which may be asked for another."""

    def __init__(self) -> None:
        super().__init__("the site answered HTTP 401 to its own page's token; try again later")


class Options(TypedDict, total=False):
    json: object  # the body of a POST
    form: Mapping[str, str]  # the same, as a form
    headers: Mapping[str, str]
    means: Meanings
    statuses: tuple[int, ...]  # error or redirect statuses that `check` or `read` judges for itself
    check: Callable[[Answer], object]  # sees the answer before `read`, and may raise
    public_api: bool  # documented by its vendor for public use, and so exempt from robots.txt


@overload
def fetch(url: str, **options: Unpack[Options]) -> Fetching[Answer]: ...
@overload
def fetch(url: str, read: Callable[[Answer], T], **options: Unpack[Options]) -> Fetching[T]: ...
def fetch(url: str, read: Callable[[Answer], Any] = lambda page: page, **options: Unpack[Options]) -> Fetching[Any]:
    """What `read` makes of the answer.

    The request is sent again if `read` raises `Unreadable` or meets an unexpected shape, so that is where a spider
    tells its page from a maintenance page.
    """
    return _fetch(url, lambda response: read(response.replace(cls=Answer)), options)


def fetch_json(
    url: str, path: str = "", *, rows: str | None = None, having: str = "", **options: Unpack[Options]
) -> Fetching[Data]:
    """The answer at `path`, which is asked for again unless it has a list at `rows` and a value at `having`."""

    def read(response: TextResponse) -> Data:
        found = Data(Data(response.json())[path])
        if found(having) is None:
            raise KeyError(having)
        return found if rows is None else found.with_rows(rows)

    options["headers"] = {"Accept": "application/json", **options.get("headers", {})}
    return _fetch(url, read, options)


def optional(fetching: Fetching[T], *, gives: tuple[str, ...] = ()) -> Fetching[T | None]:
    """None in place of a Problem. `gives` names the fields of `Posting` that then keep their stored values."""
    try:
        return (yield from fetching)
    except Problem:
        if gives:
            yield Unread(gives)
        return None


def either(usual: Steps, spare: Steps) -> Steps:
    """The spare source, a generator, is begun only if the usual one fails without saying that the posting is closed.

    If the spare fails too, the first problem stands.
    """
    try:
        yield from usual
    except (Gone, Unlisted):
        raise
    except Problem as problem:
        try:
            yield from spare
        except Problem as second:
            raise second if isinstance(second, Gone | Unlisted) else problem from None


def _fetch(url: str, read: Callable[[TextResponse], T], options: Options) -> Fetching[T]:
    means = {key if isinstance(key, tuple) else (key, ""): each for key, each in options.get("means", {}).items()}

    def checked(response: TextResponse) -> T:
        meanings = [(words, each) for (status, words), each in means.items() if status == response.status]
        if meanings:
            raise next((each for words, each in meanings if words.encode() in response.body), bad_status(response))
        if check := options.get("check"):
            check(response.replace(cls=Answer))
        return read(response)

    statuses = (*options.get("statuses", ()), *(status for status, _ in means))
    found: T = yield Fetch(_request(url, options, statuses), checked)
    return found


def _request(url: str, options: Options, statuses: tuple[int, ...]) -> Request:
    headers, meta, body = {}, dict[str, object](), None
    if "json" in options:
        headers["Content-Type"], body = "application/json", json.dumps(options["json"])
    if "form" in options:
        headers["Content-Type"], body = "application/x-www-form-urlencoded", urlencode(options["form"])
    if statuses:
        meta["handle_httpstatus_list"] = statuses
    if options.get("public_api"):
        meta["dont_obey_robotstxt"] = True
    method = "GET" if body is None else "POST"
    return Request(url, method=method, headers={**headers, **options.get("headers", {})}, body=body, meta=meta)
