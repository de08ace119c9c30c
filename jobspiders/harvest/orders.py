"""What the user has named, as targets to read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from scrapy.exceptions import UsageError

from jobspiders.harvest.arguments import checked_url
from jobspiders.harvest.context import Context
from jobspiders.harvest.routing import GENERIC, Router, generic_board
from jobspiders.harvest.steps import Steps, Target
from jobspiders.urls import NotAUrl, Url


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


def order_for_url(text: str, router: Router) -> Order:
    return Order(router.page_or_site(checked_url(text)), _as_typed(text))


def _as_typed(text: str) -> Url | None:
    try:
        return Url.of(str(text))
    except NotAUrl:  # it stands in a sentence
        return None


def order_for_board(platform: str, text: str, router: Router) -> Order:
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


def orders_in_file(path: str, router: Router, bad_rows: list[str]) -> list[Order]:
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
            order = replace(order_for_url(entry.url, router), company=entry.company, country=country)
            orders.append(replace(order, display_name=entry.display_name, logo=entry.logo))
    if not orders:
        raise UsageError(f"{path} holds no usable URL" + (f"; {skipped[0]}" if skipped else ""))
    bad_rows += [f"{path}, {message}" for message in skipped]
    return orders
