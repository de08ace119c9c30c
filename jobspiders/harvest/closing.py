"""Decides what has become of the postings that a board's list lacks. Absence alone closes nothing."""

from collections import Counter
from time import time

from jobspiders.harvest.inquiry import Reply, State, state_after
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.plan import Order
from jobspiders.harvest.routing import GENERIC, Router, generic_board
from jobspiders.harvest.steps import Target
from jobspiders.items import Posting, filled_from
from jobspiders.problems import Gone
from jobspiders.store import Store, absences, postings
from jobspiders.store.absences import Absentee
from jobspiders.urls import Url

UNLISTED_DAYS = 7
MANY, SAMPLE = 200, 30


class Closing:
    """Used once the list has been read: `recall`, then `questions` until there are none, then `conclude`."""

    def __init__(self, store: Store, router: Router, run_id: str, target: Target, ledger: Ledger) -> None:
        self.replies: dict[str, Reply] = {}
        self._store, self._router, self._run_id, self._target, self._ledger = store, router, run_id, target, ledger
        self._is_gone = ledger.outcome == "gone"
        # A whole site can answer 404 for a night.
        self._may_be_a_bad_night = self._is_gone and not (target.posting_id and isinstance(ledger.problem, Gone))
        self._is_whole = ledger.is_whole or self._is_gone
        self._boards = {target.key: target}
        self._absent: list[Absentee] = []
        self._stored: dict[str, Posting] = {}
        self._sample: list[str] = []
        self._asked: set[str] = set()

    async def recall(self, order: Order, started_at: float) -> None:
        target, ledger = self._target, self._ledger
        if target.posting_id:
            absent = [each] if (each := await self._store.run(absences.absentee, target.key)) else []
            if not self._is_gone:
                await self._store.run(absences.note, [], [each.id for each in absent if each.asked_at])
            self._absent = absent if state_after(ledger.problem) == "closed" else []
        if ledger.outcome not in ("failed", "blocked"):
            await self._recall_former_boards(order)
            self._absent += await self._store.run(absences.absentees, list(self._boards), ledger.listed, started_at)
            self._absent += await self._former_lone_postings()
        if self._absent:
            self._stored = await self._store.run(postings.stored, [each.id for each in self._absent])
        self._absent = [each for each in self._absent if each.id in self._stored]
        replaced = self._replaced()
        for each in self._absent:
            if each.is_closed or each.id in ledger.closed_rows or each.id in replaced:
                self.replies[each.id] = Reply("closed")
            elif self._is_gone and target.key in (each.id, each.listed_by):
                self.replies[each.id] = Reply("unclear" if self._may_be_a_bad_night else "closed")

    def questions(self) -> list[tuple[str, Target]]:
        """The next postings to ask for, by id and address."""
        waiting = sorted((each for each in self._absent if each.id not in self.replies), key=_longest_unasked)
        if self._sample:
            states = {self.replies[key].state for key in self._sample}
            if not self._is_whole:
                return []
            # Closings are never inferred: a live job among hundreds of closed ones would be lost.
            if states in ({"open"}, {"unclear"}):
                self.replies |= dict.fromkeys((each.id for each in waiting), Reply(states.pop()))
                return []
        elif len(waiting) > MANY:
            # A list that fell short may lack thousands, on a host that is in trouble.
            waiting = waiting[: SAMPLE if self._is_whole else MANY]
            self._sample = [each.id for each in waiting]
        questions = []
        for each in waiting:
            address = self._router.own_address(self._stored[each.id], self._boards[each.listed_by or each.id])
            if address and address.key not in self._ledger.listed:
                questions.append((each.id, address))
                self._asked.add(each.id)
            else:  # it shares its page with others, or is listed under the id that its platform gives it
                self.replies[each.id] = Reply("closed" if address else "unclear")
        return questions or (self.questions() if waiting else [])

    async def conclude(self) -> list[Posting]:
        """The postings to send out: those that close, and those that are open though the list lacks them."""
        now, states = time(), Counter[State]()
        closed, still_open, still_absent = list[Posting](), list[Posting](), list[Absentee]()
        for each in self._absent:
            stored = self._stored[each.id]
            stored.track(listed_by=each.listed_by)
            state = self._state_of(stored)
            if state == "closed" or (state and self._has_run_out(each, state, now)):
                stored.track(closed=True)
                closed.append(stored)
                continue
            states[state or "unclear"] += 1
            if state:
                still_absent.append(self._noted(each, state, now))
            if state == "open":
                still_open.append(self._renewed(stored))
        await self._store.run(absences.note, still_absent, [each.id for each in closed])
        if not self._is_gone:
            self._ledger.note_missing(still_open=states["open"], unclear=states["unclear"])
        return [*closed, *still_open]

    async def _recall_former_boards(self, order: Order) -> None:
        former = await self._store.run(absences.former_boards, order.target.key, order.former_names, self._target.key)
        for key, url in former.items():
            known = self._router.known(Url.of(url))
            self._boards[key] = known if known and known.key == key else generic_board(Url.of(url))

    async def _former_lone_postings(self) -> list[Absentee]:
        """Those that the listed URL led to before, such as the job behind a short link."""
        keys = self._boards.keys() - {self._target.key} - self._ledger.listed
        found = [await self._store.run(absences.absentee, key) for key in sorted(keys)]
        return [each for each in found if each and not each.listed_by]

    def _replaced(self) -> set[str]:
        """A site's own pages for jobs that its platform now lists. They may well stay up, and must not be doubles."""
        pages = {key: str(each.title).strip() for key, each in self._stored.items() if each.platform == GENERIC}
        counts, listed = Counter(pages.values()), self._ledger.titles
        is_a_platform = self._target.platform != GENERIC
        return {key for key, title in pages.items() if is_a_platform and counts[title] <= listed[title]}

    def _state_of(self, stored: Posting) -> State | None:
        """None if it was not asked for."""
        reply = self.replies.get(stored.id)
        if reply and reply.state == "closed" and self._may_be_a_bad_night and stored.id in self._asked:
            return "unclear"
        if not (reply and reply.posting) or reply.posting.id == stored.id:
            return reply.state if reply else None
        if reply.posting.id in self._ledger.listed:  # under another id, and it must not be doubled
            return "closed"
        return "open" if reply.posting.title == stored.title else "unclear"

    def _has_run_out(self, absentee: Absentee, state: State, now: float) -> bool:
        if not self._is_whole:
            return False
        if state == "unclear":
            return absentee.unclear_in not in (None, self._run_id)
        # An unknown site's list may show only its newest jobs, unless it counts them.
        shows_all = self._target.platform != GENERIC or self._ledger.stated_total == len(self._ledger.listed)
        is_telling = shows_all and not self._ledger.skipped  # a row that could not be read may be this one
        return is_telling and now - (absentee.unlisted_since or now) >= UNLISTED_DAYS * 86_400

    def _noted(self, absentee: Absentee, state: State, now: float) -> Absentee:
        since, unclear_in = absentee.unlisted_since, absentee.unclear_in
        if self._is_whole:
            since, unclear_in = since or now, unclear_in or self._run_id
        return absentee._replace(asked_at=now, unlisted_since=since, unclear_in=None if state == "open" else unclear_in)

    def _renewed(self, stored: Posting) -> Posting:
        """On a platform the list may have said more than the address does, so only a site's page is taken anew."""
        fresh = self.replies[stored.id].posting
        if not (fresh and stored.platform == GENERIC and fresh.id == stored.id):
            return stored
        renewed = filled_from(fresh, stored)
        renewed.tracking = stored.tracking
        renewed.track(detail_is_fresh=True)
        return renewed


def _longest_unasked(absentee: Absentee) -> tuple[float, int]:
    """Then in no particular order, so that a sample is not all of one age."""
    return absentee.asked_at or 0, hash(absentee.id)
