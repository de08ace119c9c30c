"""Finds the stored postings that a list lacks, those of the boards that its URL led to before included."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from jobspiders.harvest.inquiry import Reply, State
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.orders import Order
from jobspiders.harvest.routing import GENERIC, Router, generic_board
from jobspiders.harvest.steps import Target
from jobspiders.items import Posting, filled_from
from jobspiders.problems import Gone
from jobspiders.store import Store, absences, postings
from jobspiders.store.absences import Absentee
from jobspiders.urls import Url


@dataclass
class Missing:
    absence: Absentee
    posting: Posting
    address: Target | None  # None if it shares its page with others
    state: State | Literal["over"] | None = None  # `over` is beyond doubt, whatever the night. None until it is asked

    def hear(self, reply: Reply, ledger: Ledger) -> None:
        shown, stored = reply.posting, self.posting
        if not shown:
            self.state = reply.state
        elif ledger.lists(shown):  # under another id, and it must not be doubled
            self.state = "over"
        elif shown.id != stored.id:
            self.state = "open" if shown.title == stored.title else "unclear"
        else:
            self.state = "open"
            if stored.platform == GENERIC:  # on a platform, the list may have said more than the address does
                self.posting = filled_from(shown, stored)
                self.posting.tracking = stored.tracking
                self.posting.track(detail_is_fresh=True)


async def missing_postings(
    store: Store, router: Router, order: Order, target: Target, ledger: Ledger, started_at: float
) -> list[Missing]:
    former = await store.run(absences.former_boards, order.target.key, order.former_names, target.key)
    boards = {target.key: target} | {key: _board_at(Url.of(url), key, router) for key, url in former.items()}
    lone = [*former, target.key] if target.posting_id else list(former)
    absent = await store.run(absences.absentees, list(boards), lone, ledger.listed, started_at)
    stored = await store.run(postings.stored, [each.id for each in absent]) if absent else {}
    replaced = _replaced(stored, ledger) if target.platform != GENERIC else set()

    def missing(absence: Absentee) -> Missing:
        posting = stored[absence.id]
        posting.track(listed_by=absence.listed_by)
        address = router.own_address(posting, boards.get(absence.listed_by or absence.id, target))
        is_renamed = address and address.key in ledger.listed
        if absence.is_closed or absence.id in ledger.closed_rows or absence.id in replaced or is_renamed:
            return Missing(absence, posting, address, "over")
        if absence.id == target.key:  # it was listed by its own URL, and so has just been asked for
            return Missing(absence, posting, address, "over" if isinstance(ledger.problem, Gone) else "unclear")
        return Missing(absence, posting, address, None if address else "unclear")

    return [missing(each) for each in absent if each.id in stored]


def _board_at(url: Url, key: str, router: Router) -> Target:
    known = router.known(url)
    return known if known and known.key == key else generic_board(url)


def _replaced(stored: dict[str, Posting], ledger: Ledger) -> set[str]:
    """A site's own pages for jobs that its platform now lists. They may well stay up, and must not be doubles."""
    pages = {key: str(each.title).strip() for key, each in stored.items() if each.platform == GENERIC}
    counts = Counter(pages.values())
    return {key for key, title in pages.items() if counts[title] <= ledger.titles[title]}
