"""Postings over time. A change stays `untold` until the run that met it has written its feed."""

from collections.abc import Sequence
from time import time
from typing import NamedTuple

from jobspiders.items import Posting, Status, Tracking
from jobspiders.store import codec, readings
from jobspiders.store.database import Database


class Seen(NamedTuple):
    """A posting, encoded ahead: on the store's thread, each hash and compression would take the GIL from the crawl."""

    posting: Posting
    digest: str
    body: bytes | None

    @classmethod
    def of(cls, posting: Posting) -> "Seen":
        # Either way it is unlikely to be written again.
        is_known = posting.tracking.detail_read_at is not None or (
            posting.tracking.reading and not posting.tracking.reading.is_new
        )
        return cls(posting, codec.digest(posting), None if is_known else codec.pack(posting))


class Sighting(NamedTuple):
    status: Status
    first_seen_at: float


class _Known(NamedTuple):
    digest: str
    first_seen_at: float
    closed_at: float | None
    untold: Status | None


def observe(db: Database, run: str, seen: Sequence[Seen]) -> list[Sighting]:
    """Remember postings, each with an id of its own, and say how each has changed."""
    now = time()
    sightings, rows, sources = [], [], []
    with db.transaction():
        query = "SELECT id, digest, first_seen_at, closed_at, untold FROM postings WHERE id IN"
        known = {key: _Known(*rest) for key, *rest in db.select_among(query, (each.posting.id for each in seen))}
        for posting, digest, body in seen:
            before = known.get(posting.id)
            status = _status(posting, digest, before)
            first_seen_at = before.first_seen_at if before else now
            closed_at = now if posting.tracking.closed else None
            untold = None if status == "unchanged" else status
            sightings.append(Sighting(status, first_seen_at))
            rows.append((posting.id, posting.tracking.listed_by, digest, first_seen_at, now, closed_at, untold, run))
            if not before or before.digest != digest or posting.tracking.detail_is_fresh:
                read_at = now if posting.tracking.detail_is_fresh else posting.tracking.detail_read_at
                sources.append((posting.id, posting.tracking.row_digest, read_at, body or codec.pack(posting)))
        db.insert_many(
            """INSERT INTO postings (id, listed_by, digest, first_seen_at, last_seen_at, closed_at, untold, run)
            VALUES {rows}
            ON CONFLICT (id) DO UPDATE SET listed_by = COALESCE(excluded.listed_by, postings.listed_by),
                digest = excluded.digest, last_seen_at = excluded.last_seen_at, closed_at = excluded.closed_at,
                untold = excluded.untold, run = excluded.run""",
            rows,
        )
        db.insert_many(
            """INSERT INTO sources (id, row_digest, detail_read_at, body) VALUES {rows}
            ON CONFLICT (id) DO UPDATE SET row_digest = excluded.row_digest,
                detail_read_at = excluded.detail_read_at, body = excluded.body""",
            sources,
        )
        readings.save(db, [each.posting for each in seen])
    return sightings


def _status(posting: Posting, digest: str, before: _Known | None) -> Status:
    if posting.tracking.closed:
        return "closed"
    if before is None or before.closed_at is not None or before.untold == "new":
        return "new"
    return "updated" if before.digest != digest or before.untold == "updated" else "unchanged"


def adopt(db: Database, posting_id: str, listed_by: str) -> None:
    """Note that a board lists a posting which the run has already met by its own URL."""
    with db.transaction():
        db.execute("UPDATE postings SET listed_by = ? WHERE id = ? AND listed_by IS NULL", listed_by, posting_id)


def mark_told(db: Database, run: str) -> None:
    with db.transaction():
        db.execute("UPDATE postings SET untold = NULL WHERE untold IS NOT NULL AND run = ?", run)


def stored(db: Database, ids: Sequence[str]) -> dict[str, Posting]:
    with db.transaction(write=False):
        rows = db.select_among("SELECT id, row_digest, detail_read_at, body FROM sources WHERE id IN", ids)
    found = {}
    for key, row_digest, detail_read_at, body in rows:
        found[key] = posting = codec.unpack(body)
        posting.tracking = Tracking(row_digest=row_digest, detail_read_at=detail_read_at)
    return found
