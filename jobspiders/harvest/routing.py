"""Finds the spider that owns a URL. Spiders are discovered, never listed."""

from dataclasses import replace
from typing import Any

from scrapy.settings import BaseSettings
from scrapy.spiderloader import get_spider_loader

from jobspiders.harvest.steps import Target
from jobspiders.urls import Url

GENERIC = "generic"


def platforms(settings: BaseSettings) -> dict[str, Any]:
    """Every spider class that is a `Platform`, by name."""
    loader = get_spider_loader(settings)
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


def generic_page(url: Url) -> Target:
    return Target(GENERIC, url.site, url.text, url.page_id)


def generic_board(url: Url) -> Target:
    # One site may have several lists, and none may close another's postings.
    return replace(generic_page(url), posting_id=None, parts={"section": url.page_id.removeprefix("/")})
