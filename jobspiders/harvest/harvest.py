"""Drives the requests of one board, or of one posting, to a verdict."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from time import time
from typing import Any, Literal
from uuid import uuid4

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest import memory
from jobspiders.harvest.callbacks import begun
from jobspiders.harvest.closing import Closing
from jobspiders.harvest.context import Context
from jobspiders.harvest.course import Course
from jobspiders.harvest.errand import START_PRIORITY, Errand, Output
from jobspiders.harvest.inquiry import Inquiry, Reply
from jobspiders.harvest.memory import PendingRow
from jobspiders.harvest.plan import Order, Plan
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.steps import (
    Afterwards,
    Failed,
    Handover,
    Lead,
    Listed,
    Moved,
    Shortfall,
    Skipped,
    Step,
    Target,
    Total,
    Unread,
)
from jobspiders.items import Job, Posting
from jobspiders.problems import Gone, NotFound, Problem, Stopped, Unreadable
from jobspiders.store import Store, StoreError

logger = logging.getLogger(__name__)

MAX_DETAIL_FAILURES_IN_A_ROW = 24


@dataclass
class Terms:
    """What the harvests of one run share."""

    plan: Plan
    store: Store | None
    on_job: Callable[[Job], None]
    on_finish: Callable[["Harvest"], None]
    run_id: str = field(default_factory=lambda: uuid4().hex)
    emitted: set[str] = field(default_factory=set)
    is_stopped: bool = False

    @property
    def mode(self) -> Literal["off", "all", "changes"]:
        return "off" if not self.store else "changes" if self.plan.only_changes else "all"


class Harvest(Errand):
    def __init__(self, context: Context, terms: Terms, order: Order) -> None:
        plan = terms.plan
        super().__init__(context, Course(context, order.target, limit=plan.limit, is_lone=plan.pasted), plan.meta)
        self.order, self.terms = order, terms
        self._store = terms.store
        self._started_at: float | None = None
        self._postings_out = 0
        self._closing: Closing | None = None
        self._is_concluded = not terms.store or plan.limit is not None

    async def start(self, response: TextResponse | None = None) -> Output:
        course, in_hand = self._course, self.order.in_hand
        output = await self._begin(course.begin_in_hand(in_hand) if in_hand else course.begin(response))
        for each in output:
            if isinstance(each, Request) and not course.is_lone:
                each.priority = START_PRIORITY
        return output

    def posting_left(self) -> None:
        """Note that one of its postings has left the pipelines."""
        self._postings_out -= 1
        self._finish_if_done()

    async def _act(self, steps: list[Step], row: PendingRow | None, url: str | None = None) -> Output:
        output: Output = []
        whole: list[Posting] = []
        rows: list[Listed | Lead] = []
        ledger = self.ledger
        if row and not row.is_lead and not any(isinstance(step, Posting | Request | Failed) for step in steps):
            steps = [Failed(Unreadable(f"{url} holds no posting"))]
        for step in steps:
            match step:
                case Posting() if row and row.is_for(step):
                    ledger.detail_failures_in_a_row = 0
                    return output + await self._send_row(row, row.completed(step))
                case Failed() if row and not (row.is_lead and ledger.at_limit):
                    return output + await self._send_row(row, self._without_detail(row, step.problem))
                case Failed() if not ledger.at_limit:
                    self._course.failed(step.problem, url)
                case Posting() if ledger.admit(step, self.target):
                    whole.append(step)
                case Listed() if ledger.admit(step.row, self.target):
                    rows.append(step)
                case Lead() if not ledger.at_limit:
                    step.row.platform = self.target.platform
                    rows.append(step)
                case Request():
                    output += self._follow(step, None if row and row.is_lead else row)
                case Afterwards():
                    ledger.afterwards = step
                case Moved() if await memory.is_known_elsewhere(self._store, self.target, step.url):
                    cause = f"it now leads to another site; if the move is real, list {step.url.text} in its place"
                    self._course.failed(Stopped(cause))
                    return []
                case Total():
                    ledger.note_total(step)
                case Shortfall():
                    ledger.shortfalls.append(step.cause)
                case Unread():
                    ledger.unread_fields.update(step.fields)
                case Skipped():
                    logger.warning("%s: a row was left out: %s", self.target.key, step.cause)
                    ledger.skipped += 1
                case Handover():
                    return output + await self._act(self._course.hand_over(step), None)
        return output + await self._take_whole(whole) + await self._take_rows(rows)

    async def _take_whole(self, postings: list[Posting]) -> Output:
        """A stale list may show a job that has closed, so one that comes back must first be open at its own address."""
        listed = [] if self.target.posting_id else [each.id for each in postings]
        closed = await memory.closed_among(self._store, listed)
        output: Output = []
        sure = []
        for posting in postings:
            if posting.id in closed and (address := self._context.router.own_address(posting, self.target)):
                output += await self._inquire(address, partial(self._take_back, posting))
            else:
                sure.append(posting)
        return output + await self._send(sure)

    async def _take_back(self, posting: Posting, reply: Reply) -> Output:
        if reply.state != "closed":
            return await self._send([posting])
        self.ledger.note_closed(posting.id)
        return []

    async def _take_rows(self, rows: list[Listed | Lead]) -> Output:
        output: Output = []
        reused = []
        for listed, row in zip(rows, await memory.pending_rows(self._store, rows), strict=True):
            if stored := row.reusable(is_stopgap=self._course.is_stopgap):
                reused += [stored] if self._admits(row) else []
            elif isinstance(listed, Lead):
                output += self._follow(listed.detail, row)
            else:
                output += await self._act(begun(listed.detail, self._context.max_pages), row, row.posting.url)
        return output + await self._send(reused)

    def _without_detail(self, row: PendingRow, problem: Problem) -> Posting | None:
        # A posting's 404 may only lag behind its list, but for one that has closed it is no change.
        if not row.is_lead and isinstance(problem, NotFound if row.was_closed else Gone):
            self.ledger.note_closed(row.posting.id)
            return None
        self.ledger.detail_failed(problem)
        return row.without_detail()

    def _admits(self, row: PendingRow) -> bool:
        return not row.is_lead or self.ledger.admit(row.posting, self.target)

    async def _send_row(self, row: PendingRow, posting: Posting | None) -> Output:
        return await self._send([posting]) if posting and self._admits(row) else []

    async def _send(self, postings: list[Posting]) -> Output:
        postings = await memory.with_what_was_known(
            self._store,
            postings,
            unread=self.ledger.unread_fields,
            keeps_employer=self._context.spider(self.target).has_one_employer and not self.order.company,
            is_stopgap=self._course.is_stopgap and self.target.platform != GENERIC,
        )
        if not self.target.posting_id:
            return await self._send_as_they_are(postings, listed_by=self.target.key)
        return await self._send_as_they_are(postings, former_id=await memory.former_id(self._store, self.order))

    async def _send_as_they_are(self, postings: list[Posting], **tracking: Any) -> Output:
        self._postings_out += len(postings)
        profile = self._context.spider(self.target).profile_for(self.target) if postings else None
        for posting in postings:
            posting.profile = profile or posting.profile
            posting.default_company, posting.default_country = self.order.company, self.order.country
            posting.display_name, posting.logo = self.order.display_name, self.order.logo
            posting.track(mode=self.terms.mode, emitted=self.terms.emitted, **tracking)
        await memory.recall_records(self._store, postings, self.order)
        return list(postings)

    async def _next_round(self) -> Output | None:
        if self._closing is None and (resort := await super()._next_round()) is not None:
            return resort
        if self._is_concluded:
            return None
        try:
            return await self._close()
        except StoreError as error:
            self._is_concluded = True
            self.ledger.faults.append(f"closed postings could not be found: {error}")
            return None

    async def _close(self) -> Output:
        if not (closing := self._closing):
            assert self._store
            closing = Closing(self._store, self._context.router, self.terms.run_id, self.target, self.ledger)
            self._closing = closing
            await closing.recall(self.order, self._started_at or 0)

        async def note(posting_id: str, reply: Reply) -> Output:
            closing.replies[posting_id] = reply
            return []

        if questions := closing.questions():
            return [sent for key, address in questions for sent in await self._inquire(address, partial(note, key))]
        self._is_concluded = True
        return await self._send_as_they_are(await closing.conclude())

    async def _inquire(self, address: Target, then: Callable[[Reply], Awaitable[Output]]) -> Output:
        """An inquiry counts as one request of the harvest, however many it makes."""

        async def replied(reply: Reply) -> Output:
            return await then(reply) + await self._settle([], None)

        self._requests_out += 1
        return await Inquiry(self, address, replied).start()

    async def _after_answer(self, output: Output) -> Output:
        self._finish_if_done()
        return output

    def _check_wanted(self, row: PendingRow | None) -> Callable[[], None]:
        return partial(self._stop_if_unwanted, is_page=not row or row.is_lead, is_detail=row is not None)

    def _stop_if_unwanted(self, *, is_page: bool, is_detail: bool) -> None:
        self._started_at = self._started_at or time()
        if self.terms.is_stopped:
            raise Stopped("its caller gave up")
        if is_page and self.ledger.at_limit:
            raise Stopped("the limit is reached")
        if is_detail and self.ledger.detail_failures_in_a_row >= MAX_DETAIL_FAILURES_IN_A_ROW:
            raise Stopped("too many details in a row failed")
        if time() - self._started_at > self._context.board_timeout:
            raise Stopped(f"it took over {self._context.board_timeout:g} seconds; raise JOBSPIDERS_BOARD_TIMEOUT")

    def _finish_if_done(self) -> None:
        if not self._requests_out and not self._postings_out:
            self.terms.on_finish(self)
