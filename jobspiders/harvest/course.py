"""Where a harvest reads from: the platform's API, then its hosted page, then the page that pointed to it."""

from collections.abc import Callable

from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.harvest.callbacks import collect
from jobspiders.harvest.context import Context
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.steps import Handover, Step, Steps, Target
from jobspiders.items import Posting
from jobspiders.problems import Disallowed, Gone, NeedsBrowser, NotFound, Problem, Refused

MAX_HANDOVERS = 4


class Course:
    """Each change of source starts a new ledger: it happens only while nothing has been read."""

    def __init__(self, context: Context, target: Target) -> None:
        self._context = context
        self._handovers = 0
        self._way_back: tuple[Target, Handover] | None = None
        self._first_problem: Problem | None = None
        self._turn_to(target)

    @property
    def is_stopgap(self) -> bool:
        """Whether the hosted page stands in for an API that is likely to be back."""
        return self._first_problem is not None and not isinstance(self._first_problem, NotFound)

    def begin(self, response: TextResponse | None = None) -> list[Step]:
        """The spider's first steps. `response` spares it a request for a page that is already at hand."""
        target, spider = self.target, self._context.spider(self.target)
        if self._context.plan.pasted and not target.posting_id:
            self.ledger.problem = Gone(f"that is a list of jobs; read it with: crawl boards -a urls={target.url}")
            return []
        steps = self._attempt(lambda: spider.read_posting(target) if target.posting_id else spider.read_board(target))
        match steps:
            case [Request(callback=callback) as first] if callback and response and _asks_for(first, response):
                return self._attempt(lambda: callback(response, target, **first.cb_kwargs), response)
        return steps

    def hand_over(self, handover: Handover) -> list[Step]:
        self._handovers += 1
        if self._handovers > MAX_HANDOVERS:
            self.ledger.problem = Refused("the page leads round in a circle; give the board's own URL")
            return []
        if handover.otherwise:
            self._way_back = (self.target, handover)
        self._turn_to(handover.target)
        return self.begin(handover.response)

    def failed(self, problem: Problem, url: str | None = None) -> None:
        self.ledger.problem = self.ledger.problem or problem
        if url == self.target.url:  # the hosted page itself, so there is no point in trying that
            self._first_problem = self._first_problem or problem

    def afterwards(self, missing: list[Posting]) -> list[Step]:
        step, self.ledger.afterwards = self.ledger.afterwards, None
        return self._attempt(lambda: step.then(self.ledger.listed, missing)) if step else []

    def next_resort(self) -> list[Step] | None:
        """Call when every request is answered. None means that there is nothing more to try."""
        ledger, target, first = self.ledger, self.target, self._first_problem
        problem = ledger.problem or (first if ledger.stated_total is None else None)
        if problem is None or ledger.listed:
            return None
        before, handover = self._way_back or (None, None)
        guessed = handover is not None and handover.guessed
        if first is None and not (guessed or self._is_final(problem)):
            self._turn_to(target, after=problem)
            return self._attempt(lambda: self._context.spider(target).read_hosted_page(target))

        ledger.problem = problem = _weighed(first or problem, problem)
        if before and handover and handover.otherwise and (guessed or not isinstance(problem, NotFound | Disallowed)):
            self._way_back = None
            self._turn_to(before, after=None if guessed else problem)
            return self._attempt(handover.otherwise)
        return None

    def _is_final(self, problem: Problem) -> bool:
        # A board is gone only when its hosted page agrees.
        closed = isinstance(problem, Gone) and (self.target.posting_id or self._context.plan.pasted)
        return bool(closed) or isinstance(problem, Refused | Disallowed)

    def _turn_to(self, target: Target, after: Problem | None = None) -> None:
        self.target, self.ledger, self._first_problem = target, Ledger(self._context.plan.limit), after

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
    if isinstance(first, NotFound):
        return first if isinstance(second, NotFound | NeedsBrowser) else second
    return first
