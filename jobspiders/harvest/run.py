"""All the harvests of one process."""

import logging
from collections.abc import AsyncIterator
from typing import Any

from scrapy import Request
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from jobspiders import signals
from jobspiders.harvest.context import Context
from jobspiders.harvest.harvest import CALL, Harvest
from jobspiders.harvest.plan import Order, Plan
from jobspiders.items import Posting
from jobspiders.problems import NotFound, Problem, Unfit

logger = logging.getLogger(__name__)


class Run:
    def __init__(self, crawler: Crawler, plan: Plan) -> None:
        self.crawler = crawler
        self.plan = plan
        self._context = Context(crawler, plan)
        self._verdicts: list[str] = []
        self._unfinished = dict.fromkeys(map(self.harvest, plan.orders))
        crawler.signals.connect(self._item_scraped, scrapy_signals.item_scraped)
        crawler.signals.connect(self._item_dropped, scrapy_signals.item_dropped)
        crawler.signals.connect(self._item_failed, scrapy_signals.item_error)
        crawler.signals.connect(self._closed, scrapy_signals.spider_closed)

    def harvest(self, order: Order) -> Harvest:
        return Harvest(self._context, order, self._finish)

    async def start(self) -> AsyncIterator[Request | Posting]:
        for message in self.plan.bad_rows:
            logger.warning("Skipped %s", message)
        for harvest in list(self._unfinished):
            for request in await harvest.start():
                yield request

    def _finish(self, harvest: Harvest) -> None:
        if harvest not in self._unfinished:
            return
        del self._unfinished[harvest]
        verdict = harvest.ledger.verdict(harvest.target, harvest.order.target)
        self.crawler.stats.inc_value(f"jobs/boards/{verdict.outcome}")
        self.crawler.stats.inc_value("jobs/postings/found", verdict.found)
        self.crawler.stats.inc_value("jobs/postings/skipped", verdict.skipped)
        self.crawler.stats.set_value("jobs/verdicts", self._verdicts)
        self._verdicts.append(str(verdict))
        if not self.plan.pasted:
            logger.log(logging.INFO if verdict.is_good else logging.WARNING, "%s", verdict)
        tracked = self._context.store is not None
        self.crawler.signals.send_catch_log(signals.board_finished, verdict=verdict, tracked=tracked)

    def _item_scraped(self, item: Any, response: Any) -> None:
        if harvest := _harvest_of(response):
            harvest.ledger.statuses[getattr(item, "status", None) or "unknown"] += 1
            harvest.posting_left()

    def _item_dropped(self, item: Any, response: Any, exception: Exception) -> None:
        if harvest := _harvest_of(response):
            # The item is the Posting that the spider gave. Any other drop, such as a user's filter, is no fault.
            if isinstance(exception, Unfit) and not item.closed:
                harvest.ledger.dropped += 1
                if isinstance(exception.__cause__, Problem):  # the fault is ours, not the posting's
                    harvest.ledger.problem = exception.__cause__
                elif harvest.target.posting_id:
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
            self._finish(harvest)


def _harvest_of(response: Any) -> Harvest | None:
    """`response` is a Failure when the item came from an errback; both know their request."""
    call = response.request.meta.get(CALL) if response is not None else None
    return call.harvest if call else None
