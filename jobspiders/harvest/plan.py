"""Checks a spider's arguments once, before the first request, and turns them into boards to read."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zlib import crc32

from scrapy.exceptions import UsageError
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from jobspiders.harvest.context import Context
from jobspiders.harvest.routing import GENERIC, Router, generic_board, generic_page
from jobspiders.harvest.steps import Steps, Target
from jobspiders.middlewares.pacing import MAX_PAUSE
from jobspiders.pasted import pasted_url
from jobspiders.store import store_url
from jobspiders.urls import NotAUrl, Url

BOARDS = "boards"
_COMMON = ("only", "limit", "shard")
# Someone is waiting for a paste. Each setting has the meta key that stands in for it, and its value there.
_PATIENCE = {
    "DOWNLOAD_TIMEOUT": ("download_timeout", 30),
    "RETRY_TIMES": ("max_retry_times", 2),
    "JOBSPIDERS_MAX_PAUSE": (MAX_PAUSE, 10),
}
_STARTS_AFTER_QUERY = re.compile(r"\s|https?://|www\.|[\w-]+(?:\.[\w-]+)+/", re.IGNORECASE)
_STARTS_AFTER_PATH = re.compile(
    rf"{_STARTS_AFTER_QUERY.pattern}|[a-z][\w-]*(?:\.[\w-]+)*\.(?!html?$|php$|aspx?$|jsp$|pdf$)[a-z]{{2,}}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Order:
    """A target, with the user's defaults for it."""

    target: Target
    url: Url | None = None  # as the user listed it
    company: str | None = None
    country: str | None = None
    in_hand: Callable[[Context], Steps] | None = None  # reads content that the user gave, in place of the target
    display_name: str | None = None
    logo: str | None = None

    @property
    def former_names(self) -> list[str]:
        """What the store may know its URL as, from when that was on no known platform or was taken as it was typed."""
        names = [f"{GENERIC}:{self.url.site}:{self.url.page_id}", generic_board(self.url).key] if self.url else []
        return [] if self.target.key in names else names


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
    """For a call from Python."""
    orders = [_listed(url, router) for url in urls]
    return Plan(list(_distinct(orders).values()), limit=limit, is_tracked=False)


def crawl_plan(spider: str, arguments: Mapping[str, object], settings: BaseSettings) -> Plan:
    """Raises UsageError, naming the argument at fault."""
    # Scrapyd adds `_job` and `_version`.
    given = {name: str(value).strip() for name, value in arguments.items() if not name.startswith("_")}
    own = ("file", "urls") if spider == BOARDS else ("board",)
    for name in given.keys() - {*own, *_COMMON}:
        raise UsageError(f"{spider} has no argument {name!r}{suggestion(name, [*own, *_COMMON])}")
    only_changes, limit = _only_changes(given.get("only"), settings), _limit(given.get("limit"))
    shard, shards = _shard(given.get("shard"))
    if not any(given.get(name, "").strip(", ") for name in own):
        wanted = "-a file=PATH or -a urls=A,B" if spider == BOARDS else "-a board=SLUG_OR_URL"
        raise UsageError(f"{spider} needs {wanted}")

    router, bad_rows = Router(settings), list[str]()
    if spider == BOARDS:
        orders = [_listed(url, router) for url in _split(given.get("urls", ""))]
        orders += _orders_in_file(given["file"], router, bad_rows) if given.get("file") else []
    else:
        orders = [_board(spider, each, router) for each in _split_boards(given["board"])]
    mine = [order for key, order in _distinct(orders).items() if crc32(key.encode()) % shards == shard - 1]
    return Plan(mine, only_changes=only_changes, limit=limit, bad_rows=bad_rows)


def suggestion(typed: str, choices: list[str]) -> str:
    close = get_close_matches(typed.lower(), choices, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(choices)}"


def _is_users_own(name: str, settings: BaseSettings) -> bool:
    is_in_environment = name.startswith("JOBSPIDERS_") and bool(os.environ.get(name))
    return is_in_environment or (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["project"]


def _distinct(orders: list[Order]) -> dict[str, Order]:
    distinct: dict[str, Order] = {}
    for order in orders:
        distinct.setdefault(order.target.key, order)
    return distinct


def _listed(text: str, router: Router) -> Order:
    return Order(router.page_or_site(checked_url(text)), _as_typed(text))


def _as_typed(text: str) -> Url | None:
    try:
        return Url.of(str(text))
    except NotAUrl:  # it stands in a sentence
        return None


def _board(platform: str, text: str, router: Router) -> Order:
    spider = router.platforms[platform]
    if spider.slug_url and "/" not in text and not ("." in text and router.known(checked_url(text))):
        try:
            by_slug: Target | None = spider.route(Url.of(spider.slug_url.format(quote(text, safe="%"))))
        except NotAUrl:
            by_slug = None
        if by_slug:
            return Order(by_slug)
    if "." not in text and "://" not in text:
        raise UsageError(f"{text!r} names no {platform} board; give the board's URL")
    url = checked_url(text)
    target = router.known(url) or generic_board(url)
    if target.posting_id:
        raise UsageError(f"{url.text} is one posting, not a board; read it with `parse`")
    if GENERIC not in (platform, target.platform) and target.platform != platform:
        raise UsageError(f"{url.text} is a {target.platform} board; use `crawl {target.platform}` or `crawl boards`")
    return Order(target, _as_typed(text))


def _orders_in_file(path: str, router: Router, bad_rows: list[str]) -> list[Order]:
    from jobspiders.fields.places import country_code
    from jobspiders.harvest.boardlist import BoardListError, read_board_list

    try:
        entries, skipped = read_board_list(Path(path).expanduser())
    except BoardListError as error:
        raise UsageError(str(error)) from None
    orders = []
    for entry in entries:
        country = country_code(entry.country) if entry.country else None
        if entry.country and not country:
            skipped.append(f"line {entry.line}: {entry.country!r} is not a country; use a name or an ISO 3166 code")
        else:
            order = replace(_listed(entry.url, router), company=entry.company, country=country)
            orders.append(replace(order, display_name=entry.display_name, logo=entry.logo))
    if not orders:
        raise UsageError(f"{path} holds no usable URL" + (f"; {skipped[0]}" if skipped else ""))
    bad_rows += [f"{path}, {message}" for message in skipped]
    return orders


def _split(text: str) -> list[str]:
    """A comma may be part of a URL, so after one it parts values only where another plainly starts."""
    values: list[str] = []
    for piece in text.split(","):
        last = values[-1] if values else ""
        starts = _STARTS_AFTER_QUERY if "?" in last or "#" in last else _STARTS_AFTER_PATH
        if "/" in last.split("://")[-1] and piece and not starts.match(piece):
            values[-1] += f",{piece}"
        else:
            values.append(piece.strip())
    return list(filter(None, values))


def _split_boards(text: str) -> list[str]:
    """Here a bare slug may follow a URL too."""
    return [
        each for value in _split(text) for each in ([value] if "?" in value else re.split(r",(?=[\w-]+(?:,|$))", value))
    ]


def checked_url(text: str) -> Url:
    try:
        return pasted_url(str(text))
    except NotAUrl as error:
        raise UsageError(f"{error}; give one such as https://example.com/jobs/123") from None


def _only_changes(text: str | None, settings: BaseSettings) -> bool:
    if text is None:
        return False
    if text.lower() != "changes":
        raise UsageError(f"only={text} is not known; use only=changes, or leave it out")
    if store_url(settings) is None:
        raise UsageError("only=changes needs the store, and JOBSPIDERS_STORE is off")
    return True


def _limit(text: str | None) -> int | None:
    if text is not None and not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise UsageError(f"limit={text} is not a whole number of 1 or more")
    return int(text) if text else None


def _shard(text: str | None) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6}) */ *([0-9]{1,6})", "1/1" if text is None else text)
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise UsageError(f"shard={text} is not I/N with I from 1 to N, such as shard=1/2")
    return int(match[1]), int(match[2])
