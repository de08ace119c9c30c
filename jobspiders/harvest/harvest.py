"""Drives the requests of one board, or of one posting, to a verdict."""

from collections.abc import Awaitable, Callable
from functools import partial
from time import time

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest import memory
from jobspiders.harvest.callbacks import begun
from jobspiders.harvest.closing import Closing, sight_of
from jobspiders.harvest.context import Context
from jobspiders.harvest.course import Course
from jobspiders.harvest.errand import START_PRIORITY, Errand, Output
from jobspiders.harvest.inquiry import Inquiry, Reply
from jobspiders.harvest.memory import PendingRow
from jobspiders.harvest.missing import Missing, missing_postings
from jobspiders.harvest.orders import Order
from jobspiders.harvest.outbox import Outbox
from jobspiders.harvest.steps import Failed, Handover, Lead, Listed, Moved, Step, Target
from jobspiders.harvest.terms import Terms
from jobspiders.items import Posting
from jobspiders.problems import Gone, NotFound, Problem, Stopped, Unreadable
from jobspiders.store import Store, StoreError

MAX_DETAIL_FAILURES_IN_A_ROW = 24


class Harvest(Errand):
    def __init__(self, context: Context, terms: Terms, order: Order, on_finish: Callable[["Harvest"], None]) -> None:
        plan = terms.plan
        super().__init__(context, Course(context, order.target, limit=plan.limit, is_lone=plan.pasted), plan.meta)
        self.order, self.terms, self.finish = order, terms, partial(on_finish, self)
        self._store = terms.store
        self._outbox = Outbox(context, terms, order, self._course)
        self._started_at: float | None = None
        self._closing: Closing | None = None
        self._is_concluded = False

    async def start(self, response: TextResponse | None = None) -> Output:
        course, in_hand = self._course, self.order.in_hand
        output = await self._begin(course.begin_in_hand(in_hand) if in_hand else course.begin(response))
        for each in output:
            if isinstance(each, Request) and not course.is_lone:
                each.priority = START_PRIORITY
        return output

    def posting_left(self) -> None:
        """Note that one of its postings has left the pipelines."""
        self._outbox.in_pipelines -= 1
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
                case Moved() if await memory.is_known_elsewhere(self._store, self.order, step.url):
                    cause = f"it now leads to another site; if the move is real, list {step.url.text} in its place"
                    self._course.refuse(Stopped(cause))
                case Handover():
                    is_known = await memory.is_known(self._store, step.target)
                    return output + await self._act(self._course.hand_over(step, is_known=is_known), None)
                case _:
                    ledger.note(step, self.target)
        return output + await self._take_whole(whole) + await self._take_rows(rows)

    async def _take_whole(self, postings: list[Posting]) -> Output:
        """A stale list may undo a closing or an edit, so a job that goes back is first asked for at its own address."""
        listed = [] if self.target.posting_id else postings
        closed = await memory.closed_among(self._store, [each.id for each in listed])
        edited = await memory.reverted(self._store, listed)
        output: Output = []
        sure = []
        for posting in postings:
            goes_back = posting.id in closed or posting.id in edited
            if not (goes_back and (address := self._context.router.own_address(posting, self.target))):
                sure.append(posting)
            elif posting.id in closed:
                output += await self._inquire(address, partial(self._take_back, posting))
            else:
                output += await self._inquire(address, partial(self._take_truer, posting, edited[posting.id]))
        return output + await self._outbox.send(sure)

    async def _take_back(self, posting: Posting, reply: Reply) -> Output:
        if reply.state != "closed":
            return await self._outbox.send([posting])
        self.ledger.note_closed(posting.id)
        return []

    async def _take_truer(self, listed: Posting, stored: Posting, reply: Reply) -> Output:
        return await self._outbox.send([stored if reply.bears_out(stored, against=listed) else listed])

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
        return output + await self._outbox.send(reused)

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
        return await self._outbox.send([posting]) if posting and self._admits(row) else []

    async def _next_round(self) -> Output | None:
        if self._is_concluded:
            return None
        if self._closing is None and (resort := await super()._next_round()) is not None:
            return resort
        try:
            return await self._close(self._store) if self._store and self.terms.plan.limit is None else None
        except StoreError as error:
            self.ledger.faults.append(f"closed postings could not be found: {error}")
            return None

    async def _close(self, store: Store) -> Output | None:
        """One round of the closing: its next questions, or else its conclusion."""
        target, ledger = self.target, self.ledger
        if not self._closing:
            if not (sight := sight_of(ledger)):
                return None
            since = self._started_at or 0
            missing = await missing_postings(store, self._context.router, self.order, target, ledger, since)
            self._closing = Closing(missing, sight, target, ledger, self.terms.run_id)
        if questions := self._closing.questions():
            return [request for each in questions for request in await self._ask_for(each)]
        self._is_concluded = True
        return await self._outbox.send_as_they_are(await self._closing.conclude(store))

    async def _ask_for(self, missing: Missing) -> Output:
        async def hear(reply: Reply) -> Output:
            missing.hear(reply, self.ledger)
            return []

        assert missing.address
        return await self._inquire(missing.address, hear)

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
        if not self._requests_out and not self._outbox.in_pipelines:
            self.finish()
