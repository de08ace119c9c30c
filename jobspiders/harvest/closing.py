"""Decides which of the postings that a list lacks have closed. Absence alone closes nothing."""

from collections import Counter
from enum import Enum, auto
from time import time
from typing import Literal

from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.missing import Missing
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.steps import Target
from jobspiders.items import Posting
from jobspiders.problems import NoneFound
from jobspiders.store import Store, absences
from jobspiders.store.absences import Absentee

MANY, SAMPLE = 200, 30
_WEEK = 7 * 86_400

Sight = Literal["whole", "short", "gone", "unrecognised"]
"""What a harvest saw of its list. An `unrecognised` one shows no job, and does not say that it has none."""


class When(Enum):
    AT_ONCE = auto()
    IN_A_LATER_RUN = auto()
    AFTER_A_WEEK = auto()


# When a missing posting closes, by what was seen of the list and what its own address says. Otherwise it stays open.
_CLOSES: dict[tuple[Sight, str | None], When] = {
    ("whole", "closed"): When.AT_ONCE,
    ("whole", "unclear"): When.IN_A_LATER_RUN,
    ("whole", "open"): When.AFTER_A_WEEK,
    ("short", "closed"): When.AT_ONCE,
    # A whole site can answer "not found" for a night.
    ("gone", "closed"): When.IN_A_LATER_RUN,
    ("gone", "unclear"): When.IN_A_LATER_RUN,
    ("unrecognised", "closed"): When.IN_A_LATER_RUN,
    ("unrecognised", "unclear"): When.AFTER_A_WEEK,
}


def sight_of(ledger: Ledger) -> Sight | None:
    """None if there was no list to see, so that nothing is missing from it."""
    if isinstance(ledger.problem, NoneFound):
        return "unrecognised"
    if ledger.outcome in ("failed", "blocked"):
        return None
    return "gone" if ledger.outcome == "gone" else "whole" if ledger.is_whole else "short"


class Closing:
    """Take `questions` until there are none, and then `conclude`."""

    def __init__(self, missing: list[Missing], sight: Sight, target: Target, ledger: Ledger, run_id: str) -> None:
        self._missing, self._sight, self._target, self._ledger, self._run_id = missing, sight, target, ledger, run_id
        self._sample: list[Missing] = []

    def questions(self) -> list[Missing]:
        """The next postings to ask for at their own addresses."""
        waiting = sorted((each for each in self._missing if not each.state), key=_longest_unasked)
        # A list that fell short may lack thousands, on a host that is in trouble.
        fell_short = self._sight in ("short", "unrecognised")
        if not self._sample:
            if len(waiting) > MANY:
                self._sample = waiting[: MANY if fell_short else SAMPLE]
            return self._sample or waiting
        if fell_short:
            return []
        state, *others = {each.state for each in self._sample}
        # A live job among hundreds of closed ones would be lost, so no sample closes the rest at once.
        if others or state == "over" or _CLOSES.get((self._sight, state)) is When.AT_ONCE:
            return waiting
        for each in waiting:
            each.state = state
        return []

    async def conclude(self, store: Store) -> list[Posting]:
        """The postings to send out: those that close, and those that are open though the list lacks them."""
        now, closed, staying = time(), list[Posting](), list[Missing]()
        for each in self._missing:
            if self._closes(each, now):
                each.posting.track(closed=True)
                closed.append(each.posting)
            else:
                staying.append(each)
        noted = [self._noted(each, now) for each in staying if each.state]
        await store.run(absences.note, noted, [each.id for each in closed])
        if self._sight != "gone":
            counts = Counter(each.state == "open" for each in staying)
            self._ledger.note_missing(still_open=counts[True], unclear=counts[False])
        return [*closed, *(each.posting for each in staying if each.state == "open")]

    def _closes(self, missing: Missing, now: float) -> bool:
        match _CLOSES.get((self._sight, missing.state)):
            case When.AT_ONCE:
                return True
            case When.IN_A_LATER_RUN:
                return missing.absence.unclear_in not in (None, self._run_id)
            case When.AFTER_A_WEEK if missing.state != "open" or self._would_be_listed(missing.posting):
                return now - (missing.absence.unlisted_since or now) >= _WEEK
        return missing.state == "over"

    def _would_be_listed(self, posting: Posting) -> bool:
        """An unknown site's list may show only its newest jobs, and a row that could not be read may be this one."""
        is_on_a_platform = self._target.platform != GENERIC or posting.platform != GENERIC
        return (is_on_a_platform or self._ledger.shows_all) and not self._ledger.skipped

    def _noted(self, missing: Missing, now: float) -> Absentee:
        since, unclear_in = missing.absence.unlisted_since, missing.absence.unclear_in
        if self._sight == "whole" or (self._sight != "short" and missing.state != "open"):
            since, unclear_in = since or now, unclear_in or self._run_id
        if missing.state == "open":
            unclear_in = None
        return missing.absence._replace(asked_at=now, unlisted_since=since, unclear_in=unclear_in)


def _longest_unasked(missing: Missing) -> tuple[float, int]:
    """Then in no particular order, so that a sample is not all of one age."""
    return missing.absence.asked_at or 0, hash(missing.absence.id)
