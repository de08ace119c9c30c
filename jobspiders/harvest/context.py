"""What all the runs of one crawler have in common."""

from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware

from jobspiders.harvest.platform import Platform
from jobspiders.harvest.routing import Router
from jobspiders.harvest.steps import Target
from jobspiders.lazy import cached_property


class Context:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.router = Router(crawler.settings)
        self.max_pages = crawler.settings.getint("JOBSPIDERS_MAX_PAGES")
        self.board_timeout = crawler.settings.getfloat("JOBSPIDERS_BOARD_TIMEOUT")
        self._spiders: dict[str, Platform] = {}

    def spider(self, target: Target) -> Platform:
        if target.platform not in self._spiders:
            self._spiders[target.platform] = self.router.platforms[target.platform].helping(self.crawler)
        return self._spiders[target.platform]

    def drop_cookies(self, jar: str) -> None:
        if self._cookies:
            self._cookies.jars.pop(jar, None)

    @cached_property
    def _cookies(self) -> CookiesMiddleware | None:
        return self.crawler.get_downloader_middleware(CookiesMiddleware)
