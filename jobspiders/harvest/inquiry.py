"""Asks a posting's own address whether it is open, when its board's list and the store disagree."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from scrapy import Request

from jobspiders.harvest.course import Course
from jobspiders.harvest.errand import Errand, Output
from jobspiders.harvest.memory import PendingRow
from jobspiders.harvest.steps import Failed, Handover, Step, Target
from jobspiders.items import Posting
from jobspiders.problems import Problem, Unlisted

State = Literal["open", "closed", "unclear"]


@dataclass(frozen=True)
class Reply:
    state: State
    posting: Posting | None = None  # what the address shows, if it is open

    def bears_out(self, posting: Posting, *, against: Posting) -> bool:
        """Whether the address shows one version's value where the two differ. Its silence says nothing."""
        shown = ((name, getattr(self.posting, name, None)) for name in ("title", "description", "places", "pay"))
        return any(value and value == getattr(posting, name) != getattr(against, name) for name, value in shown)


def _state_after(problem: Problem | None) -> State:
    """A list, a page that is no job and an error prove nothing, and nor does the board's list that lacks it."""
    is_proof = problem and problem.kind in ("closed", "not_found") and not isinstance(problem, Unlisted)
    return "closed" if is_proof else "unclear"


class Inquiry(Errand):
    def __init__(self, owner: Errand, address: Target, then: Callable[[Reply], Awaitable[Output]]) -> None:
        super().__init__(owner._context, Course(owner._context, address, is_lone=True), owner._meta, owner)
        self._then = then
        self._found: Posting | None = None

    async def start(self) -> Output:
        return await self._begin(self._course.begin_unlisted())

    async def _act(self, steps: list[Step], row: PendingRow | None, url: str | None = None) -> Output:
        output: Output = []
        for step in steps:
            match step:
                # A page that only a model could read is not known to hold a job.
                case Posting() if step.title and (step.description or not step.page_text):
                    if self.ledger.admit(step, self.target):
                        self._found = step
                case Request():
                    output += self._follow(step)
                case Failed():
                    self._course.failed(step.problem, url)
                case Handover():
                    return output + await self._act(self._course.hand_over(step), None)
                case _:
                    self.ledger.note(step, self.target)
        return output

    async def _after_answer(self, output: Output) -> Output:
        if self._requests_out:
            return output
        reply = Reply("open", self._found) if self._found else Reply(_state_after(self.ledger.problem))
        return output + await self._then(reply)

    def _check_wanted(self, row: PendingRow | None) -> Callable[[], None]:
        return self.owner._check_wanted(None)
