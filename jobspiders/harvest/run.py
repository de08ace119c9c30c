"""All the harvests of one plan. A command's crawler has one run, and a long-lived crawler any number."""

import logging
from collections.abc import AsyncIterator, Callable
from typing import Any

from scrapy import Request
from scrapy import signals as scrapy_signals
from scrapy.crawler import Crawler
from twisted.python.failure import Failure

from jobspiders import signals
from jobspiders.harvest.context import Context
from jobspiders.harvest.errand import CALL
from jobspiders.harvest.harvest import Harvest
from jobspiders.harvest.orders import Order
from jobspiders.harvest.plan import Plan
from jobspiders.harvest.terms import Terms
from jobspiders.items import Job, Posting
from jobspiders.problems import NotAJob, Problem
from jobspiders.store import store_of
from jobspiders.unfit import Unfit
from jobspiders.verdicts import Verdict

logger = logging.getLogger(__name__)

_NOT_AN_ADVERT = 'no job advert with a title was found in it; if it is one, start it with a line "Job title: ..."'


class Run:
    def __init__(
        self,
        context: Context,
        plan: Plan,
        on_job: Callable[[Job], None] = lambda job: None,
        on_verdict: Callable[[Verdict, Problem | None], None] = lambda verdict, problem: None,
    ) -> None:
        self._context, self._crawler, self._plan, self._on_verdict = context, context.crawler, plan, on_verdict
        self._terms = Terms(plan, store_of(self._crawler) if plan.is_tracked else None, on_job)
        self._verdicts: list[str] = []
        self._unfinished = dict.fromkeys(map(self.harvest, plan.orders))
        self._crawler.signals.connect(self._closed, scrapy_signals.spider_closed)

    def harvest(self, order: Order) -> Harvest:
        return Harvest(self._context, self._terms, order, self._finish)

    async def start(self) -> AsyncIterator[Request | Posting]:
        for message in self._plan.bad_rows:
            logger.warning("Skipped %s", message)
        for harvest in list(self._unfinished):
            for request in await harvest.start():
                yield request

    def stop(self) -> None:
        """Nobody waits for it any more, so its queued requests do not go out."""
        self._terms.is_stopped = True
        self._crawler.signals.disconnect(self._closed, scrapy_signals.spider_closed)

    def _finish(self, harvest: Harvest) -> None:
        if harvest not in self._unfinished:
            return
        del self._unfinished[harvest]
        verdict, stats = harvest.ledger.verdict(harvest.target, harvest.order.target), self._crawler.stats
        stats.inc_value(f"jobs/boards/{verdict.outcome}")
        stats.inc_value("jobs/postings/found", verdict.found)
        stats.inc_value("jobs/postings/skipped", verdict.skipped)
        stats.set_value("jobs/verdicts", self._verdicts)
        self._verdicts.append(str(verdict))
        if not (self._plan.pasted or self._terms.is_stopped):
            logger.log(logging.INFO if verdict.is_good else logging.WARNING, "%s", verdict)
        # A preview leaves its changes for the next whole harvest to tell, and the last whole one's verdict standing.
        tracked = self._terms.store is not None and self._plan.limit is None
        self._crawler.signals.send_catch_log(signals.board_finished, verdict=verdict, tracked=tracked)
        self._on_verdict(verdict, harvest.ledger.problem)

    def _closed(self, reason: str) -> None:
        for harvest in list(self._unfinished):
            harvest.ledger.problem = Problem(f"the run stopped early ({reason}); run it again")
            self._finish(harvest)


def count_postings_back(crawler: Crawler) -> None:
    """Tell each harvest what became of its postings in the pipelines."""
    crawler.signals.connect(_item_scraped, scrapy_signals.item_scraped)
    crawler.signals.connect(_item_dropped, scrapy_signals.item_dropped)
    crawler.signals.connect(_item_failed, scrapy_signals.item_error)
    crawler.signals.connect(_callback_failed, scrapy_signals.spider_error)


def _item_scraped(item: Any, response: Any) -> None:
    if harvest := _harvest_of(response):
        harvest.ledger.statuses[getattr(item, "status", None) or "unknown"] += 1
        harvest.terms.on_job(item)
        harvest.posting_left()


def _item_dropped(item: Any, response: Any, exception: Exception) -> None:
    if harvest := _harvest_of(response):
        # The item is the Posting that the spider gave. Any other drop, such as a user's filter, is no fault.
        if isinstance(exception, Unfit) and not item.tracking.closed:
            harvest.ledger.dropped += 1
            if isinstance(exception.__cause__, Problem):  # the fault is ours, not the posting's
                harvest.ledger.problem = exception.__cause__
            elif harvest.order.in_hand:
                harvest.ledger.problem = NotAJob(_NOT_AN_ADVERT)
            elif harvest.target.posting_id:
                harvest.ledger.problem = NotAJob(f"{exception}; check that the URL is that of one open job")
        harvest.posting_left()


def _item_failed(item: Any, response: Any, failure: Failure) -> None:
    if harvest := _harvest_of(response):
        harvest.ledger.dropped += not item.tracking.closed
        harvest.ledger.faults.append(f"a pipeline failed on a posting ({failure.value!r:.100})")
        harvest.posting_left()


def _callback_failed(response: Any, failure: Failure) -> None:
    """Its request is never counted back in, so the harvest would wait for ever."""
    if harvest := _harvest_of(response):
        harvest.ledger.problem = Problem(f"a bug stopped its harvest ({failure.value!r:.100}); please report it")
        if harvest.target.posting_id:
            harvest.ledger.listed.clear()
        harvest.finish()


def _harvest_of(response: Any) -> Harvest | None:
    """`response` is a Failure when the item came from an errback; both know their request."""
    call = response.request.meta.get(CALL) if response is not None else None
    return call.errand.owner if call else None
