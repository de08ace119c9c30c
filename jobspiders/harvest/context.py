"""What all the harvests of one run have in common."""

from typing import Literal

from scrapy.crawler import Crawler

from jobspiders.harvest.plan import Plan
from jobspiders.harvest.platform import Platform
from jobspiders.harvest.routing import platforms
from jobspiders.harvest.steps import Target
from jobspiders.store import store_of


class Context:
    def __init__(self, crawler: Crawler, plan: Plan) -> None:
        self.crawler = crawler
        self.plan = plan
        self.store = None if plan.pasted else store_of(crawler)
        self.max_pages = crawler.settings.getint("JOBSPIDERS_MAX_PAGES")
        self.board_timeout = crawler.settings.getfloat("JOBSPIDERS_BOARD_TIMEOUT")
        self._classes = platforms(crawler.settings)
        self._spiders: dict[str, Platform] = {}

    @property
    def tracking(self) -> Literal["off", "all", "changes"]:
        return "off" if not self.store else "changes" if self.plan.only_changes else "all"

    def spider(self, target: Target) -> Platform:
        if target.platform not in self._spiders:
            self._spiders[target.platform] = self._classes[target.platform].helping(self.crawler)
        return self._spiders[target.platform]
