"""What a harvest asks of the store: what need not be fetched or read again, and what a poor night must not erase."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from time import time
from typing import TypeVar

from jobspiders.harvest.orders import Order
from jobspiders.harvest.routing import GENERIC, generic_page
from jobspiders.harvest.steps import Lead, Listed, Target
from jobspiders.items import Posting
from jobspiders.store import Store, StoreError, absences, codec, history, postings, records
from jobspiders.store.database import Database
from jobspiders.urls import NotAUrl, Url, registered_domain

T = TypeVar("T")

DETAIL_MAX_AGE = 7 * 86_400
_EMPLOYER = ("company", "company_logo")


@dataclass
class PendingRow:
    """A list row on its way to becoming a whole posting."""

    posting: Posting
    digest: str
    stored: Posting | None  # only if it is open: a row may outlive its job, and must not bring it back
    was_closed: bool
    is_lead: bool  # and so not yet in the ledger

    def reusable(self, *, is_stopgap: bool) -> Posting | None:
        """What the usual source once said is kept, at any age, rather than swapped for a stopgap's poorer version."""
        if not (stored := self.stored):
            return None
        digest, read_at = stored.tracking.row_digest, stored.tracking.detail_read_at or 0
        if is_stopgap and stored.description and digest is None:
            return stored
        return stored if digest == self.digest and time() - read_at < DETAIL_MAX_AGE else None

    def is_for(self, posting: Posting) -> bool:
        """A lead may turn out to be a list, which holds postings of its own."""
        return not self.is_lead or posting.posting_id in (None, self.posting.posting_id)

    def completed(self, detail: Posting) -> Posting:
        row = self.posting
        # The list's identity holds, whatever the detail calls itself.
        detail.platform, detail.board, detail.posting_id = row.platform, row.board, row.posting_id
        detail.title = detail.title or row.title
        detail.track(row_digest=self.digest, detail_is_fresh=True)
        return detail

    def without_detail(self) -> Posting | None:
        if self.stored and self.stored.description:
            return self.stored
        return self.posting if self.posting.title or not self.is_lead else None


async def pending_rows(store: Store | None, rows: list[Listed | Lead]) -> list[PendingRow]:
    await _rename(store, [each.row for each in rows])
    stored = await _recall(store, postings.stored, [each.row.id for each in rows]) or {}
    closed = await closed_among(store, list(stored))
    return [
        PendingRow(
            posting=each.row,
            digest=codec.row_digest(
                replace(each.row, title=each.row.title or each.words) if isinstance(each, Lead) else each.row
            ),
            stored=None if each.row.id in closed else stored.get(each.row.id),
            was_closed=each.row.id in closed,
            is_lead=isinstance(each, Lead),
        )
        for each in rows
    ]


async def closed_among(store: Store | None, ids: list[str]) -> set[str]:
    return await _recall(store, absences.closed_among, ids) or set()


async def reverted(store: Store | None, listed: list[Posting]) -> dict[str, Posting]:
    """The stored versions of the postings that are listed just as they were before their last change."""
    former = await _recall(store, postings.former_digests, [each.id for each in listed]) or {}
    ids = [each.id for each in listed if each.id in former and former[each.id] == codec.digest(each)]
    return await _recall(store, postings.stored, ids) or {}


async def is_known(store: Store | None, target: Target) -> bool:
    """Whether the store holds a platform's posting, or open ones of its board."""
    return target.platform != GENERIC and bool(await _recall(store, absences.holds, [target.key]))


async def is_known_elsewhere(store: Store | None, order: Order, url: Url) -> bool:
    """Whether the boards that a listed URL has led to have open postings, and none of them on the site of `url`."""
    ids = await _recall(store, absences.listed_through, [order.target.key, *order.former_names]) or ()
    sites = {key.split(":")[1] for key in ids if key.startswith(f"{GENERIC}:")}
    return bool(ids) and not any(registered_domain(site) == registered_domain(url.host) for site in sites)


async def former_id(store: Store | None, order: Order) -> str | None:
    """The open posting that a listed URL led to before, if that was a page on no platform and so known by address."""
    known = await _recall(store, absences.lone_postings, [order.target.key, *order.former_names]) or ()
    return next((key for key in known if key.startswith(f"{GENERIC}:")), None)


async def with_what_was_known(
    store: Store | None, sent: list[Posting], *, unread: Collection[str], keeps_employer: bool, is_stopgap: bool
) -> list[Posting]:
    """A failed request, or a poorer source, must not change a posting.

    With `keeps_employer` a name that is missing was only not read: many platforms give it in a request of its own.
    """

    def may_be_poorer(posting: Posting) -> bool:
        is_from_the_store = posting.tracking.detail_read_at is not None
        is_lacking = unread or (keeps_employer and not posting.company) or (is_stopgap and posting.source != "api")
        return bool(is_lacking) and not is_from_the_store

    def restored(posting: Posting, before: Posting) -> Posting:
        if is_stopgap and before.description and before.source == "api" != posting.source:
            return before
        lacking = [name for name in _EMPLOYER if not getattr(posting, name)] if not posting.company else []
        for name in (*unread, *(lacking if keeps_employer else ())):
            if value := getattr(before, name):
                setattr(posting, name, value)
                posting.sources = posting.sources | {name: before.source_of(name)}
        return posting

    known = await _recall(store, postings.stored, [each.id for each in sent if may_be_poorer(each)]) or {}
    return [restored(each, known[each.id]) if each.id in known else each for each in sent] if known else sent


async def recall_records(store: Store | None, sent: list[Posting], order: Order) -> None:
    """Hand each posting its last record, which the first stage takes if it still holds."""
    found = await _recall(store, records.kept, [each.id for each in sent]) or {}
    unknown = [each for each in sent if each.id not in found and not each.tracking.former_id]
    # A site that has gained a spider was stored by its pages' addresses.
    was_generic = await _recall(store, history.were_harvested, order.former_names if unknown else [])
    if was_generic:
        for posting in unknown:
            with suppress(NotAUrl):
                posting.track(former_id=generic_page(Url.of(posting.url)).key)
    if renamed := [each for each in sent if each.id not in found and each.tracking.former_id]:
        await _rename(store, renamed)
        found |= await _recall(store, records.kept, [each.id for each in renamed]) or {}
    for posting in sent:
        if posting.id in found:
            posting.track(kept=found[posting.id])


async def _rename(store: Store | None, sent: list[Posting]) -> None:
    renamed = {former: each for each in reversed(sent) if (former := each.tracking.former_id) and former != each.id}
    if store and renamed:
        with suppress(StoreError):
            await store.run(postings.rename, renamed)


async def _recall(store: Store | None, query: Callable[[Database, list[str]], T], ids: list[str]) -> T | None:
    try:
        return await store.run(query, ids) if store and ids else None
    except StoreError:
        return None  # the last stage reports the store
