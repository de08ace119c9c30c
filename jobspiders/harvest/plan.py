"""Checks a spider's arguments once, before the first request, and turns them into boards to read."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from scrapy.exceptions import UsageError
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobspiders.harvest.arguments import (
    checked_url,
    limit_in,
    shard_in,
    slugs_and_urls_in,
    suggestion,
    urls_in,
    wants_only_changes,
)
from jobspiders.harvest.orders import Order, order_for_board, order_for_url, orders_in_file
from jobspiders.harvest.routing import GENERIC, Router, generic_page
from jobspiders.middlewares.pacing import MAX_PAUSE

BOARDS = "boards"
_COMMON = ("only", "limit", "shard")
# Someone is waiting for a paste. Each setting has the meta key that stands in for it, and its value there.
_PATIENCE = {
    "DOWNLOAD_TIMEOUT": ("download_timeout", 30),
    "RETRY_TIMES": ("max_retry_times", 2),
    "JOBSPIDERS_MAX_PAUSE": (MAX_PAUSE, 10),
}


@dataclass(frozen=True)
class Plan:
    orders: list[Order]
    pasted: bool = False  # one posting for `parse`
    only_changes: bool = False
    limit: int | None = None
    bad_rows: list[str] = field(default_factory=list)
    is_tracked: bool = True  # whether the store, if there is one, follows its changes
    meta: dict[str, Any] = field(default_factory=dict)  # for each of its requests


def paste_plan(pasted: str, settings: BaseSettings, spider: str | None = None, router: Router | None = None) -> Plan:
    """For one posting. `spider` overrides the routing."""
    url, router = checked_url(pasted), router or Router(settings)
    target = generic_page(url) if spider == GENERIC else router.page(url)
    if spider not in (None, BOARDS, *router.platforms):
        raise UsageError(f"there is no spider {spider!r}{suggestion(str(spider), list(router.platforms))}")
    if spider not in (None, BOARDS) and target.platform not in (spider, GENERIC):
        raise UsageError(f"that URL belongs to the {target.platform} spider, not to {spider}; leave out --spider")
    patience = {key: value for name, (key, value) in _PATIENCE.items() if not _is_users_own(name, settings)}
    return Plan([Order(target)], pasted=True, is_tracked=False, meta={"dont_obey_robotstxt": True, **patience})


def urls_plan(urls: Iterable[str], router: Router, limit: int | None = None) -> Plan:
    """For a call from Python. One string is parted as `-a urls=` is."""
    orders = [order_for_url(url, router) for url in (urls_in(urls) if isinstance(urls, str) else urls)]
    return Plan(list(_distinct(orders).values()), limit=limit, is_tracked=False)


def crawl_plan(spider: str, arguments: Mapping[str, object], settings: BaseSettings) -> Plan:
    """Raises UsageError, naming the argument at fault."""
    # Scrapyd adds `_job` and `_version`.
    given = {name: str(value).strip() for name, value in arguments.items() if not name.startswith("_")}
    own = ("file", "urls") if spider == BOARDS else ("board",)
    for name in given.keys() - {*own, *_COMMON}:
        raise UsageError(f"{spider} has no argument {name!r}{suggestion(name, [*own, *_COMMON])}")
    only_changes, limit = wants_only_changes(given.get("only"), settings), limit_in(given.get("limit"))
    shard, shards = shard_in(given.get("shard"))
    if not any(given.get(name, "").strip(", ") for name in own):
        wanted = "-a file=PATH or -a urls=A,B" if spider == BOARDS else "-a board=SLUG_OR_URL"
        raise UsageError(f"{spider} needs {wanted}")

    router, bad_rows = Router(settings), list[str]()
    if spider == BOARDS:
        orders = [order_for_url(url, router) for url in urls_in(given.get("urls", ""))]
        orders += orders_in_file(given["file"], router, bad_rows) if given.get("file") else []
    else:
        split = slugs_and_urls_in if router.platforms[spider].slug_url else urls_in
        orders = [order_for_board(spider, each, router) for each in split(given["board"])]
    mine = [order for key, order in _distinct(orders).items() if crc32(key.encode()) % shards == shard - 1]
    return Plan(mine, only_changes=only_changes, limit=limit, bad_rows=bad_rows)


def _is_users_own(name: str, settings: BaseSettings) -> bool:
    is_in_environment = name.startswith("JOBSPIDERS_") and bool(os.environ.get(name))
    return is_in_environment or (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["project"]


def _distinct(orders: list[Order]) -> dict[str, Order]:
    distinct: dict[str, Order] = {}
    for order in orders:
        distinct.setdefault(order.target.key, order)
    return distinct
