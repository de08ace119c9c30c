"""All the harvests of one process."""

import logging
from collections.abc import AsyncIterator
from typing import Any, Literal

from scrapy import Request
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from jobspiders import signals
from jobspiders.harvest.harvest import CALL, Harvest
from jobspiders.harvest.plan import Plan
from jobspiders.harvest.platform import Platform
from jobspiders.harvest.routing import platforms
from jobspiders.harvest.steps import Target
from jobspiders.items import Posting
from jobspiders.problems import NotFound, Problem, Unfit
from jobspiders.store import store_of

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, crawler: Crawler, plan: Plan) -> None:
        self.crawler = crawler
        self.plan = plan
        self.store = None if plan.pasted else store_of(crawler)
        self.max_pages = crawler.settings.getint("JOBSPIDERS_MAX_PAGES")
        self.board_timeout = crawler.settings.getfloat("JOBSPIDERS_BOARD_TIMEOUT")
        self._classes = platforms(crawler.settings)
        self._spiders: dict[str, Platform] = {}
        self._unfinished = dict.fromkeys(Harvest(self, order) for order in plan.orders)
        crawler.signals.connect(self._item_scraped, scrapy_signals.item_scraped)
        crawler.signals.connect(self._item_dropped, scrapy_signals.item_dropped)
        crawler.signals.connect(self._item_failed, scrapy_signals.item_error)
        crawler.signals.connect(self._closed, scrapy_signals.spider_closed)

    @property
    def tracking(self) -> Literal["off", "all", "changes"]:
        return "off" if not self.store else "changes" if self.plan.only_changes else "all"

    async def start(self) -> AsyncIterator[Request | Posting]:
        for message in self.plan.bad_rows:
            logger.warning("Skipped %s", message)
        for harvest in list(self._unfinished):
            for request in await harvest.start():
                yield request

    def spider(self, target: Target) -> Platform:
        if target.platform not in self._spiders:
            self._spiders[target.platform] = self._classes[target.platform].helping(self.crawler)
        return self._spiders[target.platform]

    def finish(self, harvest: Harvest) -> None:
        if harvest not in self._unfinished:
            return
        del self._unfinished[harvest]
        verdict = harvest.ledger.verdict(harvest.target)
        harvest.ledger.listed.clear()
        self.crawler.stats.inc_value(f"jobs/boards/{verdict.outcome}")
        self.crawler.stats.inc_value("jobs/postings/found", verdict.found)
        self.crawler.stats.inc_value("jobs/postings/skipped", verdict.skipped)
        if not self.plan.pasted:
            logger.log(logging.INFO if verdict.is_good else logging.WARNING, "%s", verdict)
        self.crawler.signals.send_catch_log(signals.board_finished, verdict=verdict, tracked=self.store is not None)

    def _item_scraped(self, item: Any, response: Any) -> None:
        if harvest := _harvest_of(response):
            harvest.ledger.statuses[getattr(item, "status", None) or "unknown"] += 1
            harvest.posting_left()

    def _item_dropped(self, item: Any, response: Any, exception: Exception) -> None:
        if harvest := _harvest_of(response):
            # The item is the Posting that the spider gave. Any other drop, such as a user's filter, is no fault.
            if isinstance(exception, Unfit) and not item.closed:
                harvest.ledger.dropped += 1
                if harvest.target.posting_id:
                    harvest.ledger.problem = NotFound(f"{exception}; check that the URL is that of one open job")
            harvest.posting_left()

    def _item_failed(self, item: Any, response: Any, failure: Failure) -> None:
        if harvest := _harvest_of(response):
            harvest.ledger.dropped += not item.closed
            harvest.ledger.shortfalls.append(f"a pipeline failed on a posting ({failure.value!r:.100})")
            harvest.posting_left()

    def _closed(self, reason: str) -> None:
        for harvest in list(self._unfinished):
            harvest.ledger.problem = Problem(f"the run stopped early ({reason}); run it again")
            self.finish(harvest)


def _harvest_of(response: Any) -> Harvest | None:
    """`response` is a Failure when the item came from an errback; both know their request."""
    call = response.request.meta.get(CALL) if response is not None else None
    return call.harvest if call else None
