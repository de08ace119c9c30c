"""Sends the requests for one target, and counts every one of them back in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from scrapy import Request
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.http import Response
from twisted.python.failure import Failure

from jobspiders.harvest.callbacks import collect, in_thread
from jobspiders.harvest.context import Context
from jobspiders.harvest.course import Course
from jobspiders.harvest.failures import check_whole, failed_download
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.memory import PendingRow
from jobspiders.harvest.requests import ON_PROBLEM, Callback
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.steps import Failed, Step, Target
from jobspiders.items import Posting
from jobspiders.middlewares.abandon import CHECK_REDIRECT, CHECK_STILL_WANTED
from jobspiders.middlewares.pacing import BOARD, back_off
from jobspiders.problems import Problem, Unreadable

Output = list[Request | Posting]

CALL = "call"
UNREADABLE_RETRIES = 2
# Lists go first, so that rows have little time to shift between pages; a board not yet begun goes last.
LIST_PRIORITY, DETAIL_PRIORITY, START_PRIORITY = 20, 10, 0

_jars = count()


@dataclass(frozen=True)
class Call:
    """Rides on a request through its redirects and retries."""

    errand: "Errand"
    request: Request  # as the spider made it
    row: PendingRow | None  # the list row whose detail it is after


class Errand:
    """Every request comes back through `_answered` or `_failed`, so an errand knows when it is done."""

    def __init__(self, context: Context, course: Course, meta: dict[str, Any], owner: "Errand | None" = None) -> None:
        """`meta` goes on each request. `owner` is the harvest that this errand serves."""
        self.owner = owner or self
        self._context, self._course, self._meta = context, course, meta
        self._jar = f"errand-{next(_jars)}"
        self._requests_out = 0

    @property
    def target(self) -> Target:
        return self._course.target

    @property
    def ledger(self) -> Ledger:
        return self._course.ledger

    async def _act(self, steps: list[Step], row: PendingRow | None, url: str | None = None) -> Output:
        """Take the steps that came of the answer from `url`."""
        raise NotImplementedError

    async def _next_round(self) -> Output | None:
        """Called while no request is out, until it gives None."""
        resort = self._course.next_resort()
        return None if resort is None else await self._act(resort, None)

    async def _after_answer(self, output: Output) -> Output:
        """Called with all that came of an answer, once that has been counted in."""
        return output

    def _check_wanted(self, row: PendingRow | None) -> Callable[[], None]:
        """A function that raises if a queued request should no longer go out."""
        raise NotImplementedError

    async def _begin(self, steps: list[Step]) -> Output:
        self._requests_out += 1  # settling counts one back in
        return await self._settle(steps, None)

    async def _answered(self, response: Response, **_: Any) -> Output:
        call: Call = response.meta[CALL]
        assert call.request.callback
        read = partial(self._steps_of, call.request.callback, response, call)
        try:
            # A heavy page must not hold up other callers. With no other request out, nothing shares its state.
            steps = await in_thread(read) if self._course.is_lone and self._requests_out == 1 else read()
        except Problem as problem:
            if isinstance(problem, Unreadable) and (retry := self._retry(call, response)):
                return [retry]
            steps = self._recover(problem, call)
        return await self._settle(steps, call.row, call.request.url)

    async def _failed(self, failure: Failure) -> Output:
        request: Request = failure.request  # type: ignore[attr-defined]
        call: Call = request.meta[CALL]
        assert failure.value
        steps = self._recover(failed_download(failure.value, request), call)
        return await self._settle(steps, call.row, call.request.url)

    def _steps_of(self, callback: Callback, given: Response | Problem, call: Call) -> list[Step]:
        kwargs, row = dict(call.request.cb_kwargs), call.row
        if row and row.is_lead:
            kwargs["known"] = row.stored is not None
        response = given if isinstance(given, Response) else None
        if (row or self.target.posting_id) and self.target.platform != GENERIC:
            check_whole(response)
        return collect(lambda: callback(given, self.target, **kwargs), self._context.max_pages, response)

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
        """Let the spider answer a problem, if it can."""
        on_problem = call.request.meta.get(ON_PROBLEM)
        try:
            return self._steps_of(on_problem, problem, call) if on_problem else [Failed(problem)]
        except Problem as final:
            return [Failed(final)]

    async def _settle(self, steps: list[Step], row: PendingRow | None, url: str | None = None) -> Output:
        output = await self._act(steps, row, url)
        while self._requests_out == 1 and (more := await self._next_round()) is not None:
            output += more
        self._requests_out -= 1
        if not self._requests_out:
            self._context.drop_cookies(self._jar)
        return await self._after_answer(output)

    def _follow(self, request: Request, row: PendingRow | None = None) -> list[Request]:
        if not (row or self.ledger.admit_page(request, self._context.max_pages)):
            return []
        self._requests_out += 1
        return [self._outgoing(Call(self, request, row))]

    def _outgoing(self, call: Call) -> Request:
        spider = self._context.spider(self.target)
        meta = {
            **self._meta,
            **call.request.meta,
            CALL: call,
            BOARD: self.owner.target.key,
            CHECK_STILL_WANTED: self._check_wanted(call.row),
            CHECK_REDIRECT: spider.check_redirect,
            "cookiejar": self._jar,
        }
        if spider.pace:
            meta.setdefault("download_slot", self.target.platform)
        return call.request.replace(
            callback=self._answered,
            errback=self._failed,
            meta=meta,
            priority=DETAIL_PRIORITY if call.row or self.owner is not self else LIST_PRIORITY,
            dont_filter=True,  # the duplicate filter ignores fragments, and would drop a request unseen
        )
