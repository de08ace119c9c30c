"""Drives the requests of one board, or of one posting, to a verdict."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import time
from typing import TYPE_CHECKING, Any

from scrapy import Request
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response, TextResponse
from twisted.python.failure import Failure

from jobspiders.harvest import failures, memory
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.plan import Order
from jobspiders.harvest.requests import ON_PROBLEM, Callback
from jobspiders.harvest.steps import (
    SHAPE_ERRORS,
    Handover,
    Listed,
    NextPage,
    Shortfall,
    Skipped,
    Step,
    Steps,
    Target,
    Total,
)
from jobspiders.items import Posting
from jobspiders.middlewares.abandon import CHECK_STILL_WANTED
from jobspiders.pacing import back_off
from jobspiders.problems import Disallowed, Gone, NeedsBrowser, NotFound, Problem, Refused, Unreadable

if TYPE_CHECKING:
    from jobspiders.harvest.run import Run

logger = logging.getLogger(__name__)

Output = list[Request | Posting]

CALL = "call"
UNREADABLE_RETRIES = 2
MAX_HANDOVERS = 4
MAX_DETAIL_FAILURES_IN_A_ROW = 24
# Lists go first, so that rows have little time to shift between pages; a board not yet begun goes last.
LIST_PRIORITY, DETAIL_PRIORITY, START_PRIORITY = 20, 10, 0


@dataclass(frozen=True)
class Call:
    """Rides on a request: whose it is, and what the spider wants done with the answer."""

    harvest: "Harvest"
    callback: Callback
    row: memory.PendingRow | None


class Harvest:
    """Every request of a harvest comes back through `_answered` or `_failed`, so it knows when it is whole."""

    def __init__(self, run: "Run", order: Order) -> None:
        self.run = run
        self.order = order
        self.target = order.target
        self.ledger = Ledger(run.plan.limit)
        self.started_at: float | None = None
        self._requests_out = 0
        self._postings_out = 0
        self._sent: set[tuple[str, str, bytes]] = set()
        self._api_problem: Problem | None = None  # set once the hosted page is tried
        self._handovers = 0
        self._way_back: tuple[Target, Handover] | None = None
        self._detail_failures_in_a_row = 0

    async def start(self, response: TextResponse | None = None) -> Output:
        output = await self._settle(self._opening_steps(response), None)
        for each in output:
            if isinstance(each, Request):
                each.priority = START_PRIORITY
        return output

    def posting_left(self) -> None:
        """Note that one of its postings has left the pipelines."""
        self._postings_out -= 1
        self._finish_if_done()

    async def _answered(self, response: Response, **kwargs: Any) -> Output:
        request = response.request
        assert request
        call: Call = request.meta[CALL]
        try:
            steps = self._steps_of(call.callback, response, call.row, kwargs)
            if call.row and not any(isinstance(step, Posting | Request) for step in steps):
                raise Unreadable(f"{response.url} holds no posting")
        except Problem as problem:
            if isinstance(problem, Unreadable) and (retry := self._retry(request, problem)):
                return [retry]
            steps = self._recover(problem, request)
        return await self._settle(steps, call.row, answered=True)

    async def _failed(self, failure: Failure) -> Output:
        request: Request = failure.request  # type: ignore[attr-defined]
        assert failure.value
        steps = self._recover(failures.failed_download(failure.value, request), request)
        return await self._settle(steps, request.meta[CALL].row, answered=True)

    def _steps_of(
        self, callback: Callback, first: Response | Problem, row: memory.PendingRow | None, kwargs: dict[str, Any]
    ) -> list[Step]:
        """Run a callback to its end before acting on any of it, so that a failed one can be run again."""
        if row:
            kwargs = {**kwargs, "row": row.posting}
        return self._collect(lambda: callback(first, self.target, **kwargs), first)

    def _collect(self, produce: Callable[[], Steps], given: Response | Problem | None = None) -> list[Step]:
        steps: list[Step] = []
        pages = 0
        try:
            for step in produce():
                steps.append(step)
                pages += isinstance(step, Request)
                if pages > self.run.max_pages:  # a false total must not fill the memory with requests
                    break
        except Problem:
            raise
        except Exception as error:
            expected = isinstance(error, SHAPE_ERRORS) and isinstance(given, Response)
            logger.log(logging.DEBUG if expected else logging.ERROR, "Reading %s", self.target.key, exc_info=True)
            if expected and isinstance(given, Response):
                raise failures.unexpected_answer(given, error) from error
            raise Problem(f"a bug in the {self.target.platform} spider ({error!r:.100}); please report it") from error
        return steps

    def _attempt(self, produce: Callable[[], Steps], given: Response | None = None) -> list[Step]:
        try:
            return self._collect(produce, given)
        except Problem as problem:
            self.ledger.problem = self.ledger.problem or problem
            return []

    def _retry(self, request: Request, problem: Problem) -> Request | None:
        crawler = self.run.crawler
        assert crawler.spider
        if not crawler.settings.getbool("RETRY_ENABLED"):
            return None
        tries = min(UNREADABLE_RETRIES, crawler.settings.getint("RETRY_TIMES"))
        # A redirect may have led to the maintenance page, so it is the first hop that is sent again.
        first_hop: Request = request.meta["first_hop"].copy()
        first_hop.meta.update(retry_times=request.meta.get("retry_times", 0), first_hop=request.meta["first_hop"])
        retry = get_retry_request(first_hop, spider=crawler.spider, reason="unreadable", max_retry_times=tries)
        return back_off(retry, crawler.settings) if retry else None

    def _recover(self, problem: Problem, request: Request) -> list[Step]:
        """Let the spider answer a problem, or else enter it in the ledger."""
        row: memory.PendingRow | None = request.meta[CALL].row
        if on_problem := request.meta.get(ON_PROBLEM):
            try:
                steps = self._steps_of(on_problem, problem, row, request.cb_kwargs)
                if steps or not row:
                    return steps
            except Problem as final:
                problem = final
        if row:
            self.ledger.unread_details += 1
            self.ledger.detail_problem = self.ledger.detail_problem or problem
            self._detail_failures_in_a_row += not isinstance(problem, NotFound)
            row.failed = True
            return [row.posting]
        if not self.ledger.at_limit:
            self.ledger.problem = self.ledger.problem or problem
        if request.meta["first_hop"].url == self.target.url and not request.meta.get(ON_PROBLEM):
            self._api_problem = self._api_problem or problem  # that was the hosted page, so none is left to try
        return []

    async def _settle(self, steps: list[Step], row: memory.PendingRow | None, *, answered: bool = False) -> Output:
        """Act on steps; after the harvest's last answer, also fall back or close what has gone."""
        output = await self._act(steps, row)
        while self._requests_out == answered and (fallback := self._fallback()) is not None:
            output += await self._act(fallback, None)
        if self._requests_out == answered and self.run.store and not self.target.posting_id and self.ledger.may_close:
            closed = await memory.closed_postings(self.run.store, self.ledger, self.target, self.started_at or 0)
            output += [self._send_out(posting) for posting in closed]
        self._requests_out -= answered
        self._finish_if_done()
        return output

    async def _act(self, steps: list[Step], row: memory.PendingRow | None) -> Output:
        output: Output = []
        rows: list[Listed] = []
        next_pages: list[Request] = []
        listed_before = len(self.ledger.listed)
        for step in steps:
            match step:
                case Posting() if row:
                    self._detail_failures_in_a_row *= row.failed
                    return [self._send_out(row.completed(step))]
                case Posting() if self._admit(step):
                    output.append(self._send_out(step))
                case Listed() if self._admit(step.row, titled=False):
                    rows.append(step)
                case Request():
                    output += self._follow(step, row)
                case NextPage():
                    next_pages.append(step.request)
                case Total():
                    self.ledger.stated_total = max(self.ledger.stated_total or 0, step.count)
                case Shortfall():
                    self.ledger.shortfalls.append(step.cause)
                case Skipped():
                    logger.warning("%s: a row was left out: %s", self.target.key, step.cause)
                    self.ledger.skipped += 1
                case Handover():
                    return output + await self._act(self._hand_over(step), None)
        if len(self.ledger.listed) > listed_before:
            output += [sent for request in next_pages for sent in self._follow(request, None)]
        for pending, detail in zip(await memory.pending_rows(self.run.store, rows), rows, strict=True):
            reusable = pending.reusable()
            output += [self._send_out(reusable)] if reusable else self._follow(detail.detail, pending)
        return output

    def _admit(self, posting: Posting, *, titled: bool = True) -> bool:
        """Enter a posting in the ledger, unless it is a repeat, nameless or past the limit."""
        posting.platform, posting.board = self.target.platform, posting.board or self.target.board
        if posting.posting_id in (None, ""):
            posting.posting_id = self.target.posting_id
        if not isinstance(posting.posting_id, str | int) or not str(posting.posting_id).isprintable():
            self.ledger.skipped += 1
            return False
        if posting.id in self.ledger.listed or self.ledger.at_limit:
            return False
        self.ledger.listed.add(posting.id)
        if titled and not (posting.title or posting.page_text):
            self.ledger.dropped += 1
            return False
        return True

    def _send_out(self, posting: Posting) -> Posting:
        self._postings_out += 1
        posting.profile = self.run.spider(self.target).profile_for(self.target)
        posting.default_company, posting.default_country = self.order.company, self.order.country
        posting.listed_by = None if self.target.posting_id else self.target.key
        posting.tracking = self.run.tracking
        return posting

    def _follow(self, request: Request, row: memory.PendingRow | None) -> Iterator[Request]:
        if not row:
            # The fragment counts here, unlike in Scrapy's duplicate filter, which would also drop a request unseen.
            fingerprint = (request.method, request.url, request.body)
            if (fingerprint in self._sent and not request.dont_filter) or self.ledger.at_limit:
                return
            if len(self._sent) >= self.run.max_pages:
                self.ledger.shortfalls.append(f"it has over {self.run.max_pages} pages; raise JOBSPIDERS_MAX_PAGES")
                return
            self._sent.add(fingerprint)
        self._requests_out += 1
        assert request.callback
        request.meta[CALL] = Call(self, request.callback, row)
        request.meta[CHECK_STILL_WANTED] = self._check_detail_wanted if row else self._check_page_wanted
        request.meta["cookiejar"] = self.target.key
        if self.run.spider(self.target).pace:
            request.meta["download_slot"] = self.target.platform
        if self.run.plan.pasted:
            request.meta["dont_obey_robotstxt"] = True
        request.callback, request.errback = self._answered, self._failed
        request.priority, request.dont_filter = DETAIL_PRIORITY if row else LIST_PRIORITY, True
        yield request.replace(meta={**request.meta, "first_hop": request})

    def _check_page_wanted(self) -> None:
        self.started_at = self.started_at or time()
        if self.ledger.at_limit:
            raise Refused("the limit is reached")
        self._check_time()

    def _check_detail_wanted(self) -> None:
        if self._detail_failures_in_a_row >= MAX_DETAIL_FAILURES_IN_A_ROW:
            raise Refused("too many details in a row failed")
        self._check_time()

    def _check_time(self) -> None:
        if time() - (self.started_at or time()) > self.run.board_timeout:
            raise Refused(f"it took over {self.run.board_timeout:g} seconds; raise JOBSPIDERS_BOARD_TIMEOUT")

    def _opening_steps(self, response: TextResponse | None) -> list[Step]:
        spider, target = self.run.spider(self.target), self.target
        if self.run.plan.pasted and not target.posting_id:
            self.ledger.problem = Gone(f"that is a list of jobs; read it with: crawl boards -a urls={target.url}")
            return []
        steps = self._attempt(lambda: spider.read_posting(target) if target.posting_id else spider.read_board(target))
        match steps:
            case [Request(method="GET", callback=callback) as first] if (
                callback and response and _is_at(first, response)
            ):
                return self._attempt(lambda: callback(response, target, **first.cb_kwargs), response)
        return steps

    def _hand_over(self, handover: Handover) -> list[Step]:
        self._handovers += 1
        if self._handovers > MAX_HANDOVERS:
            self.ledger.problem = Problem("the page leads round in a circle; give the board's own URL")
            return []
        if handover.otherwise:
            self._way_back = (self.target, handover)
        self._retarget(handover.target)
        return self._opening_steps(handover.response)

    def _retarget(self, target: Target) -> None:
        self.target, self.ledger, self._api_problem = target, Ledger(self.run.plan.limit), None
        self._sent.clear()

    def _fallback(self) -> list[Step] | None:
        """What to try next, when all is answered and nothing was read."""
        problem, target = self.ledger.problem, self.target
        if problem is None or self.ledger.listed or (isinstance(problem, Refused | Disallowed) and not self._api_problem):
            return None
        before, handover = self._way_back or (None, None)
        guessed = handover is not None and handover.guessed
        settled = isinstance(problem, Gone) and (target.posting_id or self.run.plan.pasted)
        if self._api_problem is None and not (settled or guessed):
            spider = self.run.spider(target)
            self._retarget(target)
            self._api_problem = problem
            return self._attempt(lambda: spider.read_hosted_page(target))
        self.ledger.problem = problem = _weighed(self._api_problem or problem, problem)
        if before and handover and handover.otherwise and (guessed or not isinstance(problem, NotFound)):
            self._way_back = None
            self._retarget(before)
            self._api_problem = None if guessed else problem
            return self._attempt(handover.otherwise)
        return None

    def _finish_if_done(self) -> None:
        if not self._requests_out and not self._postings_out:
            self.run.finish(self)


def _is_at(request: Request, response: Response) -> bool:
    return request.url.partition("#")[0] == response.url.partition("#")[0]


def _weighed(api: Problem, page: Problem) -> Problem:
    """The problem to report when the API and the hosted page both failed. Neither alone proves a thing gone."""
    if isinstance(page, Gone):
        return page
    if isinstance(api, NotFound):
        return api if isinstance(page, NotFound | NeedsBrowser) else page
    return api
