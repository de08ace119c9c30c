"""Finds the spider that owns a URL. Spiders are discovered, never listed."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, cast
from urllib.parse import quote

from scrapy.settings import BaseSettings
from scrapy.spiderloader import SpiderLoader

from jobspiders.harvest.steps import Handover, Target
from jobspiders.items import Posting
from jobspiders.pasted import own_url
from jobspiders.urls import NotAUrl, Url

GENERIC = "generic"
MAY_BE_A_SITE = "may_be_a_site"


def platforms(settings: BaseSettings) -> dict[str, Any]:
    """Every spider class that is a `Platform`, by name."""
    return _platforms_in(*settings.getlist("SPIDER_MODULES"))


@cache  # a command asks several times, and each search goes through every spider's module
def _platforms_in(*modules: str) -> dict[str, Any]:
    loader = SpiderLoader(BaseSettings({"SPIDER_MODULES": modules}))
    classes = {name: loader.load(name) for name in sorted(loader.list())}
    return {name: spider for name, spider in classes.items() if hasattr(spider, "route")}


class Router:
    def __init__(self, settings: BaseSettings) -> None:
        self.platforms = platforms(settings)

    def known(self, url: Url) -> Target | None:
        """The board or posting that the URL alone names on a known platform."""
        return next(filter(None, (spider.route(url) for spider in self.platforms.values())), None)

    def page(self, url: Url) -> Target:
        """A known target, or else a page that is taken for one posting until it shows otherwise."""
        return self.known(url) or generic_page(url)

    def page_or_site(self, url: Url) -> Target:
        """As `page`, but one that holds no single posting is read as a careers site."""
        return self.known(url) or replace(generic_page(url), parts={MAY_BE_A_SITE: "yes"})

    def behind(self, url: Url, html: str) -> Handover | None:
        """The known platform that serves this page, or that the page embeds."""
        if known := self.known(url):
            return Handover(known)
        embeds = filter(None, (spider.embedded(url, html) for spider in self.platforms.values()))
        found = [Handover(each) if isinstance(each, Target) else each for each in embeds]
        rivals = tuple(each.target for each in found[1:] if not each.target.posting_id)
        return replace(found[0], rivals=() if found[0].target.posting_id else rivals) if found else None

    def board_of(self, target: Target) -> Target | None:
        """The board of a posting: the nearest address above it, or its slug, that routes to that board."""
        if not target.posting_id:
            return target
        spider, url = self.platforms[target.platform], Url.of(target.url)
        above = [f"{url.origin}/{quote('/'.join(url.segments[:n]))}" for n in range(len(url.segments), -1, -1)]
        for address in above + ([spider.slug_url.format(quote(target.board))] if spider.slug_url else []):
            with suppress(NotAUrl):
                if (found := spider.route(Url.of(address))) and found.board == target.board and not found.posting_id:
                    return cast(Target, found)
        return cast(Target | None, spider.board_beside(target))

    def own_address(self, posting: Posting, board: Target) -> Target | None:
        """Where to ask for a posting of `board` alone. None for one of several that share a page."""
        try:
            url = Url.of(posting.url)
        except NotAUrl:
            return None
        known = self.known(url)
        if posting.platform == GENERIC:
            page = generic_page(url)
            return (known if known and known.posting_id else page) if page.key == posting.id else None
        if known and known.key == posting.id:
            return known
        # Its URL is on the employer's own domain, so the board says where the platform is.
        is_its_board = board.platform == posting.platform
        return replace(board, url=url.text, posting_id=str(posting.posting_id)) if is_its_board else None


def generic_page(url: Url) -> Target:
    own = own_url(url)
    return Target(GENERIC, own.site, url.text, own.page_id)


def generic_board(url: Url) -> Target:
    # One site may have several lists, and none may close another's postings.
    return Target(GENERIC, url.site, url.text, parts={"section": url.page_id.removeprefix("/")})
