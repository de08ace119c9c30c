"""Where a target is read from: the platform's API, then its hosted page, then the page that pointed to it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.harvest.callbacks import collect
from jobspiders.harvest.context import Context
from jobspiders.harvest.failures import check_whole
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.requests import ON_PROBLEM
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.steps import Handover, Step, Steps, Target
from jobspiders.problems import Disallowed, Gone, IsAList, NeedsBrowser, NotFound, Problem, Stopped, Unlisted

MAX_HANDOVERS = 4


class _WayBack(NamedTuple):
    """To the page that pointed to a target, for when that target cannot be read."""

    target: Target
    steps: Callable[[], Steps]
    is_from_a_guess: bool


class Course:
    """Each change of source starts a new ledger: it happens only while nothing has been read."""

    target: Target
    ledger: Ledger

    def __init__(self, context: Context, target: Target, *, limit: int | None = None, is_lone: bool = False) -> None:
        """With `is_lone`, only one posting will do, and no board is read in its place."""
        self._context, self._limit, self.is_lone = context, limit, is_lone
        self._handovers = 0
        self._is_in_hand = False
        self._way_back: _WayBack | None = None
        self._refusal: Problem | None = None
        self._first_problem: Problem | None = None
        self._rivals: list[Target] = []
        self._first_empty: tuple[Target, Ledger] | None = None  # a board that gave way to a rival
        self._turn_to(target)

    @property
    def is_stopgap(self) -> bool:
        """Whether what is being read only stands in for the usual source."""
        return self._first_problem is not None or bool(self.ledger.shortfalls)

    def begin(self, response: TextResponse | None = None) -> list[Step]:
        """The spider's first steps. `response` spares it a request for a page that is already at hand."""
        target, spider = self.target, self._context.spider(self.target)
        if self.is_lone and not target.posting_id:
            problem = IsAList(f"that is a list of jobs; read it with: crawl boards -a urls={target.url}")
            self.failed(problem, target.url)
            return []
        steps = self._attempt(lambda: spider.read_posting(target) if target.posting_id else spider.read_board(target))
        match steps:
            case [Request() as first] if response and _asks_for(first, response):
                return self._answer(first, response)
        return steps

    def begin_in_hand(self, read: Callable[[Context], Steps]) -> list[Step]:
        """For content that the user gave, which has no other source."""
        self._is_in_hand = True
        return self._attempt(partial(read, self._context))

    def begin_unlisted(self) -> list[Step]:
        """For a posting that its list is known to lack, so that reading the list again would tell nothing."""
        if not self._context.spider(self.target).reads_posting_from_list:
            return self.begin()
        self.failed(Unlisted("its board no longer lists it"))
        return []

    def hand_over(self, handover: Handover, *, is_known: bool = False) -> list[Step]:
        """A platform's target that `is_known` to the store is no guess, and no page stands in for it on a bad night."""
        self._handovers += 1
        if self._handovers > MAX_HANDOVERS:
            self.ledger.problem = Stopped("the page leads round in a circle; give the board's own URL")
            return []
        if is_known:
            self._way_back = self._refusal = None
        elif handover.otherwise:
            self._way_back = _WayBack(self.target, handover.otherwise, handover.guessed)
        self._turn_to(handover.target)
        self._rivals = list(handover.rivals) or self._rivals
        return [handover.posting] if handover.posting else self.begin(handover.response)

    def refuse(self, refusal: Problem) -> None:
        """No posting is taken from here on, unless the way still leads to a board that is known."""
        self._refusal = self.ledger.refusal = self.ledger.problem = refusal

    def failed(self, problem: Problem, url: str | None = None) -> None:
        self.ledger.problem = self.ledger.problem or problem
        if url == self.target.url:  # the hosted page itself, so there is no point in trying that
            self._first_problem = self._first_problem or problem

    def next_resort(self) -> list[Step] | None:
        """Call when every request is answered. None means that there is nothing more to try."""
        for resort in (self._afterwards, self._hosted_page, self._page_before, self._rival):
            if (steps := resort()) is not None:
                return steps
        return None

    def _afterwards(self) -> list[Step] | None:
        ledger = self.ledger
        if not (step := ledger.afterwards) or ledger.at_limit:
            return None
        ledger.afterwards = None
        return self._attempt(lambda: step.then(ledger.listed))

    def _hosted_page(self) -> list[Step] | None:
        problem, target = self._why_nothing_was_read(), self.target
        if not problem or self._first_problem or (self._way_back and self._way_back.is_from_a_guess):
            return None
        # A posting is closed on one source's word, but a board is gone only when its hosted page agrees.
        if isinstance(problem, Stopped) or (isinstance(problem, Gone) and target.posting_id):
            return None
        self._turn_to(target, after=problem)
        return self._attempt(lambda: self._context.spider(target).read_hosted_page(target))

    def _page_before(self) -> list[Step] | None:
        if not (problem := self._why_nothing_was_read()):
            return None
        self.ledger.problem = problem = _weighed(self._first_problem or problem, problem)
        if not (way := self._way_back) or (not way.is_from_a_guess and isinstance(problem, NotFound | Disallowed)):
            return None
        self._way_back = None
        self._turn_to(way.target, after=None if way.is_from_a_guess else problem)
        return self._attempt(way.steps)

    def _rival(self) -> list[Step] | None:
        """A page often keeps the embed of the platform that its employer has left."""
        if not (self._rivals or self._first_empty) or self.ledger.outcome not in ("gone", "empty"):
            return None
        if self.ledger.outcome == "empty":
            self._first_empty = self._first_empty or (self.target, self.ledger)
        if self._rivals:
            self._turn_to(self._rivals.pop(0))
            return self.begin()
        self.target, self.ledger = self._first_empty or (self.target, self.ledger)
        return None

    def _why_nothing_was_read(self) -> Problem | None:
        """None if something was, or if there is no other source."""
        ledger = self.ledger
        if self._is_in_hand or ledger.listed or ledger.closed_rows:
            return None
        return ledger.problem or (self._first_problem if ledger.stated_total is None else None)

    def _turn_to(self, target: Target, after: Problem | None = None) -> None:
        self.target, self._first_problem = target, after
        self.ledger = Ledger(self._limit, after, refusal=self._refusal, problem=self._refusal)

    def _answer(self, request: Request, response: Response) -> list[Step]:
        def produce() -> Steps:
            assert request.callback
            try:
                if self.target.posting_id and self.target.platform != GENERIC:
                    check_whole(response)
                answered = partial(request.callback, response, self.target, **request.cb_kwargs)
                return collect(answered, self._context.max_pages, response)
            except Problem as problem:
                if not (on_problem := request.meta.get(ON_PROBLEM)):
                    raise
                steps: Steps = on_problem(problem, self.target, **request.cb_kwargs)
                return steps

        return self._attempt(produce, response)

    def _attempt(self, produce: Callable[[], Steps], response: Response | None = None) -> list[Step]:
        try:
            return collect(produce, self._context.max_pages, response)
        except Problem as problem:
            self.failed(problem, response.url if response else None)
            return []


def _asks_for(request: Request, response: Response) -> bool:
    addresses = [response.url, *response.meta.get("redirect_urls", ())[:1]]
    same_page = request.url.partition("#")[0] in (address.partition("#")[0] for address in addresses)
    return request.method == "GET" and same_page


def _weighed(first: Problem, second: Problem) -> Problem:
    """The problem to report when two sources both failed. A 404 from only one of them proves nothing gone."""
    if isinstance(second, Gone):
        return second
    if isinstance(first, Unlisted) and second.kind == "not_found":
        return Gone("the posting is closed: its board no longer lists it, and its page is not found")
    if isinstance(first, NotFound):
        return first if isinstance(second, NotFound | NeedsBrowser) else second
    return first
