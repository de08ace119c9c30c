"""Drives the requests of one board, or of one posting, to a verdict."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from time import time
from typing import Any

from scrapy import Request
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response, TextResponse
from twisted.python.failure import Failure

from jobspiders.harvest.callbacks import collect
from jobspiders.harvest.context import Context
from jobspiders.harvest.course import Course
from jobspiders.harvest.failures import failed_download
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.memory import (
    PendingRow,
    closed_postings,
    missing_postings,
    pending_rows,
    recall_employers,
    recall_readings,
)
from jobspiders.harvest.plan import Order
from jobspiders.harvest.requests import ON_PROBLEM, Callback
from jobspiders.harvest.steps import (
    Afterwards,
    AtLeast,
    Handover,
    Lead,
    Listed,
    NextPage,
    Shortfall,
    Skipped,
    Step,
    Target,
    Total,
)
from jobspiders.items import Posting
from jobspiders.middlewares.abandon import CHECK_STILL_WANTED
from jobspiders.middlewares.pacing import back_off
from jobspiders.problems import Problem, Refused, Unreadable

logger = logging.getLogger(__name__)

Output = list[Request | Posting]

CALL = "call"
UNREADABLE_RETRIES = 2
MAX_DETAIL_FAILURES_IN_A_ROW = 24
# Lists go first, so that rows have little time to shift between pages; a board not yet begun goes last.
LIST_PRIORITY, DETAIL_PRIORITY, START_PRIORITY = 20, 10, 0


@dataclass(frozen=True)
class Call:
    """Rides on a request through its redirects and retries."""

    harvest: "Harvest"
    request: Request  # as the spider made it
    row: PendingRow | None  # the list row whose detail it is after


class Harvest:
    """Every request of a harvest comes back through `_answered` or `_failed`, so it knows when it is whole."""

    def __init__(self, context: Context, order: Order, on_finish: Callable[["Harvest"], None]) -> None:
        self.order = order
        self._context = context
        self._on_finish = on_finish
        self._course = Course(context, order.target)
        self._started_at: float | None = None
        self._requests_out = 0
        self._postings_out = 0

    @property
    def target(self) -> Target:
        return self._course.target

    @property
    def ledger(self) -> Ledger:
        return self._course.ledger

    async def start(self, response: TextResponse | None = None) -> Output:
        self._requests_out += 1  # settling counts one back in
        output = await self._settle(self._course.begin(response), None)
        for each in output:
            if isinstance(each, Request):
                each.priority = START_PRIORITY
        return output

    def posting_left(self) -> None:
        """Note that one of its postings has left the pipelines."""
        self._postings_out -= 1
        self._finish_if_done()

    async def _answered(self, response: Response, **_: Any) -> Output:
        call: Call = response.meta[CALL]
        assert call.request.callback
        try:
            steps = self._steps_of(call.request.callback, response, call)
        except Problem as problem:
            if isinstance(problem, Unreadable) and (retry := self._retry(call, response)):
                return [retry]
            steps = self._recover(problem, call)
        return await self._settle(steps, call.row)

    async def _failed(self, failure: Failure) -> Output:
        request: Request = failure.request  # type: ignore[attr-defined]
        call: Call = request.meta[CALL]
        assert failure.value
        return await self._settle(self._recover(failed_download(failure.value, request), call), call.row)

    def _steps_of(self, callback: Callback, given: Response | Problem, call: Call) -> list[Step]:
        kwargs, row = dict(call.request.cb_kwargs), call.row
        if row:
            kwargs |= {"known": row.stored is not None} if row.is_lead else {"row": row.posting}
        response = given if isinstance(given, Response) else None
        steps = collect(lambda: callback(given, self.target, **kwargs), self._context.max_pages, response)
        if row and not row.is_lead and not any(isinstance(step, Posting | Request) for step in steps):
            raise given if isinstance(given, Problem) else Unreadable(f"{given.url} holds no posting")
        return steps

    def _retry(self, call: Call, response: Response) -> Request | None:
        """Send the first hop again, since a redirect may be what led to a maintenance page."""
        spider, settings = self._context.crawler.spider, self._context.crawler.settings
        assert spider
        tries = min(UNREADABLE_RETRIES, settings.getint("RETRY_TIMES")) if settings.getbool("RETRY_ENABLED") else 0
        request = self._outgoing(call)
        request.meta["retry_times"] = response.meta.get("retry_times", 0)
        retry = get_retry_request(request, spider=spider, reason="unreadable", max_retry_times=tries)
        return back_off(retry, settings) if retry else None

    def _recover(self, problem: Problem, call: Call) -> list[Step]:
        """Let the spider answer a problem, or else enter it in the ledger."""
        if on_problem := call.request.meta.get(ON_PROBLEM):
            try:
                return self._steps_of(on_problem, problem, call)
            except Problem as final:
                problem = final
        if (row := call.row) and not (row.is_lead and self.ledger.at_limit):
            self.ledger.detail_failed(problem)
            row.failed = True
            return [row.posting] if row.stored or row.posting.title or not row.is_lead else []
        if not self.ledger.at_limit:
            self._course.failed(problem, call.request.url)
        return []

    async def _settle(self, steps: list[Step], row: PendingRow | None) -> Output:
        """Act on the steps of one answer. After the last answer, also fall back, or close what has gone."""
        output = await self._act(steps, row)
        postings = [each for each in output if isinstance(each, Posting)]
        if self._context.spider(self.target).has_one_employer and not self.order.company:
            await recall_employers(self._context.store, postings)
        await recall_readings(self._context.store, postings)
        while self._requests_out == 1 and (resort := await self._next_resort()) is not None:
            output += await self._act(resort, None)
        store = self._context.store
        if self._requests_out == 1 and store and not self.target.posting_id and self.ledger.may_close:
            output += map(self._send_out, await closed_postings(store, self.ledger, self.target, self._started_at or 0))
        self._requests_out -= 1
        self._finish_if_done()
        return output

    async def _next_resort(self) -> list[Step] | None:
        ledger = self.ledger
        if ledger.afterwards and not ledger.at_limit:
            return self._course.afterwards(await self._missing())
        if ledger.may_have_shifted and ledger.may_close and await self._missing():
            ledger.begin_second_pass()
            return self._course.begin()
        return self._course.next_resort()

    async def _missing(self) -> list[Posting]:
        return await missing_postings(self._context.store, self.ledger, self.target, self._started_at or 0)

    async def _act(self, steps: list[Step], row: PendingRow | None) -> Output:
        output: Output = []
        rows: list[Listed | Lead] = []
        next_pages: list[Request] = []
        ledger, met_before = self.ledger, len(self.ledger.met)
        for step in steps:
            match step:
                case Posting() if row and row.is_for(step):
                    if not row.failed:
                        ledger.detail_failures_in_a_row = 0
                    return output + self._send_row(row, row.completed(step))
                case Posting() if ledger.admit(step, self.target):
                    output.append(self._send_out(step))
                case Listed() if ledger.admit(step.row, self.target):
                    rows.append(step)
                case Lead() if not ledger.at_limit:
                    step.row.platform = self.target.platform
                    rows.append(step)
                case Request():
                    output += self._follow(step, None if row and row.is_lead else row)
                case Afterwards():
                    ledger.afterwards = step
                case NextPage():
                    next_pages.append(step.request)
                case Total():
                    ledger.note_total(step)
                    ledger.is_paged |= isinstance(step, AtLeast) and met_before > 0
                case Shortfall():
                    ledger.shortfalls.append(step.cause)
                case Skipped():
                    logger.warning("%s: a row was left out: %s", self.target.key, step.cause)
                    ledger.skipped += 1
                case Handover():
                    return output + await self._act(self._course.hand_over(step), None)
        if next_pages and len(ledger.met) > met_before:
            ledger.is_paged = True
            output += [sent for request in next_pages for sent in self._follow(request, None)]
        for listed, pending in zip(rows, await pending_rows(self._context.store, rows), strict=True):
            stored = pending.reusable(any_age=self._course.is_stopgap)
            output += self._send_row(pending, stored) if stored else self._follow(listed.detail, pending)
        return output

    def _send_row(self, row: PendingRow, posting: Posting) -> list[Posting]:
        return [self._send_out(posting)] if not row.is_lead or self.ledger.admit(row.posting, self.target) else []

    def _send_out(self, posting: Posting) -> Posting:
        self._postings_out += 1
        posting.profile = self._context.spider(self.target).profile_for(self.target)
        posting.default_company, posting.default_country = self.order.company, self.order.country
        posting.listed_by = None if self.target.posting_id else self.target.key
        posting.tracking = self._context.tracking
        return posting

    def _follow(self, request: Request, row: PendingRow | None) -> list[Request]:
        if not (row or self.ledger.admit_page(request, self._context.max_pages)):
            return []
        self._requests_out += 1
        return [self._outgoing(Call(self, request, row))]

    def _outgoing(self, call: Call) -> Request:
        meta = {
            **call.request.meta,
            CALL: call,
            CHECK_STILL_WANTED: self._check_detail_wanted if call.row else self._check_page_wanted,
            "cookiejar": self.target.key,
        }
        if self._context.spider(self.target).pace:
            meta["download_slot"] = self.target.platform
        if self._context.plan.pasted:
            meta["dont_obey_robotstxt"] = True
        if call.row and call.row.is_lead:
            meta[CHECK_STILL_WANTED] = self._check_lead_wanted
        return call.request.replace(
            callback=self._answered,
            errback=self._failed,
            meta=meta,
            priority=DETAIL_PRIORITY if call.row else LIST_PRIORITY,
            dont_filter=True,  # the duplicate filter ignores fragments, and would drop a request unseen
        )

    def _check_page_wanted(self) -> None:
        if self.ledger.at_limit:
            raise Refused("the limit is reached")
        self._check_time()

    def _check_detail_wanted(self) -> None:
        if self.ledger.detail_failures_in_a_row >= MAX_DETAIL_FAILURES_IN_A_ROW:
            raise Refused("too many details in a row failed")
        self._check_time()

    def _check_lead_wanted(self) -> None:
        self._check_page_wanted()
        self._check_detail_wanted()

    def _check_time(self) -> None:
        self._started_at = self._started_at or time()
        if time() - self._started_at > self._context.board_timeout:
            raise Refused(f"it took over {self._context.board_timeout:g} seconds; raise JOBSPIDERS_BOARD_TIMEOUT")

    def _finish_if_done(self) -> None:
        if not self._requests_out and not self._postings_out:
            self._on_finish(self)
