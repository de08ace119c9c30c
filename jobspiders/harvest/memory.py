"""What a harvest asks of the store: what need not be fetched or read again, and postings that have closed."""

from collections.abc import Callable
from dataclasses import dataclass
from time import time
from typing import TypeVar

from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.steps import Lead, Listed, Target
from jobspiders.items import Posting
from jobspiders.store import Store, StoreError, codec, postings, readings
from jobspiders.store.database import Database

T = TypeVar("T")

DETAIL_MAX_AGE = 7 * 86_400


@dataclass
class PendingRow:
    """A list row on its way to becoming a whole posting."""

    posting: Posting
    digest: str
    stored: Posting | None
    is_lead: bool = False  # and so not yet in the ledger
    failed: bool = False

    def reusable(self, *, any_age: bool) -> Posting | None:
        """With `any_age`, what the API once said is kept rather than swapped for a page's poorer version of it."""
        stored = self.stored
        if stored and any_age and stored.description and stored.row_digest is None:
            return stored
        if stored and stored.row_digest == self.digest and time() - (stored.detail_read_at or 0) < DETAIL_MAX_AGE:
            return stored
        return None

    def is_for(self, posting: Posting) -> bool:
        """A lead may turn out to be a list, which holds postings of its own."""
        return not self.is_lead or posting.posting_id in (None, self.posting.posting_id)

    def completed(self, detail: Posting) -> Posting:
        row = self.posting
        if self.failed:
            return self.stored if self.stored and self.stored.description else row
        # The list's identity holds, whatever the detail calls itself.
        detail.platform, detail.board, detail.posting_id = row.platform, row.board, row.posting_id
        detail.title = detail.title or row.title
        detail.row_digest, detail.detail_is_fresh = self.digest, True
        return detail


async def pending_rows(store: Store | None, rows: list[Listed | Lead]) -> list[PendingRow]:
    try:
        stored = await store.run(postings.stored, [each.row.id for each in rows]) if store and rows else {}
        # A link may outlive its job, and must not bring it back.
        if store and (leads := [each.row.id for each in rows if isinstance(each, Lead) and each.row.id in stored]):
            for closed in set(leads) - await store.run(postings.still_open, leads):
                del stored[closed]
    except StoreError:
        stored = {}  # every detail is fetched; the last stage reports the store
    return [
        PendingRow(each.row, codec.row_digest(each.row), stored.get(each.row.id), isinstance(each, Lead))
        for each in rows
    ]


async def recall_employers(store: Store | None, sent: list[Posting]) -> None:
    """Many platforms name the employer in a request of its own, whose failure must not change every posting."""
    nameless = {each.id: each for each in sent if not each.company and each.detail_read_at is None}
    for key, before in (await _recall(store, postings.stored, list(nameless))).items():
        posting = nameless[key]
        for name in ("company", "company_logo"):
            if not getattr(posting, name) and (value := getattr(before, name)):
                setattr(posting, name, value)
                posting.sources = posting.sources | {name: before.source_of(name)}


async def recall_readings(store: Store | None, sent: list[Posting]) -> None:
    """Hand each posting its last reading, which stage 1 takes if it still holds."""
    wanted = [each for each in sent if not each.detail_is_fresh]  # a detail is mostly fetched because it changed
    found = await _recall(store, readings.stored, [each.id for each in wanted])
    for posting in wanted:
        posting.reading = found.get(posting.id)


async def _recall(
    store: Store | None, query: Callable[[Database, list[str]], dict[str, T]], ids: list[str]
) -> dict[str, T]:
    try:
        return await store.run(query, ids) if store and ids else {}
    except StoreError:
        return {}  # the last stage reports the store


async def missing_postings(store: Store | None, ledger: Ledger, target: Target, started_at: float) -> list[Posting]:
    """The board's open postings that this harvest has not listed so far."""
    if not store:
        return []
    try:
        absent, _ = await store.run(postings.absentees, target.key, ledger.listed, started_at)
        return list((await store.run(postings.stored, [each.id for each in absent if not each.closed])).values())
    except StoreError as error:
        ledger.shortfalls.append(f"closed postings could not be found: {error}")
        return []


async def closed_postings(store: Store, ledger: Ledger, target: Target, started_at: float) -> list[Posting]:
    try:
        absent, were_open = await store.run(postings.absentees, target.key, ledger.listed, started_at)
        ids = ledger.to_close(absent, were_open)
        closed = list((await store.run(postings.stored, ids)).values()) if ids else []
    except StoreError as error:
        ledger.shortfalls.append(f"closed postings could not be found: {error}")
        return []
    for posting in closed:
        posting.closed = True
    return closed
