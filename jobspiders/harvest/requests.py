"""Requests with callbacks, for the walk of a site, which branches where a platform's spider goes in a line.

A callback is called as `callback(response, target, **kwargs)`. `on_problem(problem, target, **kwargs)` is called
instead when the request fails or the callback raises; it yields other steps, or raises a Problem to give up.
"""

from collections.abc import Callable
from typing import Any

from scrapy import Request

from jobspiders.harvest.steps import Steps

Callback = Callable[..., Steps]
ON_PROBLEM = "on_problem"


def get(
    url: str,
    callback: Callback,
    *,
    on_problem: Callback | None = None,
    kwargs: dict[str, Any] | None = None,
    again: bool = False,
    meta: dict[str, Any] | None = None,
) -> Request:
    """A harvest sends each list request once, unless it is asked for `again`."""
    return Request(url, callback, meta={**(meta or {}), ON_PROBLEM: on_problem}, cb_kwargs=kwargs, dont_filter=again)
