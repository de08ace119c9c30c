"""Postings over time. A change stays `untold` until the run that met it has written a feed that holds it."""

from collections.abc import Collection, Mapping, Sequence
from time import time
from typing import NamedTuple

from jobspiders.items import Job, Posting, Status, Tracking
from jobspiders.store import codec, records, revisions
from jobspiders.store.database import Database
from jobspiders.store.fingerprint import package_fingerprint
from jobspiders.store.revisions import Change


class Seen(NamedTuple):
    """A job, encoded ahead: on the store's thread, each hash and compression would take the GIL from the crawl."""

    job: Job
    digest: str
    source: bytes | None  # these two are None where the store has them already
    record: records.Packed | None
    is_news: bool = True  # whether another digest than the stored one is an update

    @classmethod
    def of(cls, job: Job) -> "Seen":
        posting, tracking = job.posting, job.posting.tracking
        record = None if job.is_recalled else records.pack(job, "" if job.is_provisional else tracking.key)
        if tracking.kept and not tracking.detail_is_fresh and (job.is_recalled or tracking.is_salvaged):
            return cls(job, tracking.kept.digest, None, record, is_news=False)
        return cls(job, codec.digest(posting), codec.pack(posting), record)


class Sighting(NamedTuple):
    status: Status
    first_seen_at: float
    last_seen_at: float
    closed_at: float | None
    revision: int | None
    duplicate_of: str | None


class _Known(NamedTuple):
    digest: str
    first_seen_at: float
    last_seen_at: float
    closed_at: float | None
    untold: Status | None


def observe(db: Database, run: str, seen: Sequence[Seen]) -> list[Sighting]:
    """Remember jobs, each with an id of its own, and say how each has changed."""
    now, ids = time(), [each.job.id for each in seen]
    sightings, rows, sources, changes = [], [], [], []
    with db.transaction():
        query = "SELECT id, digest, first_seen_at, last_seen_at, closed_at, untold FROM postings WHERE id IN"
        known = {key: _Known(*rest) for key, *rest in db.select_among(query, ids)}
        for each in seen:
            job, before, tracking = each.job, known.get(each.job.id), each.job.posting.tracking
            status, times = _status(each, before), _times(before, now, tracking.closed)
            is_first_hand = tracking.read_by is None or tracking.detail_is_fresh
            read_by = package_fingerprint() if is_first_hand else tracking.read_by
            untold = None if status == "unchanged" else status
            sightings.append((status, *times))
            rows.append((job.id, tracking.listed_by, each.digest, *times, untold, run, read_by))
            # What was recalled may since have been closed, replaced by another crawl or forgotten.
            is_as_recalled = before and tracking.kept and before.digest == tracking.kept.digest
            if source := each.source or (None if is_as_recalled else codec.pack(job.posting)):
                read_at = now if tracking.detail_is_fresh else tracking.detail_read_at
                sources.append((job.id, tracking.row_digest, read_at, source))
            is_open = not tracking.closed
            stands = is_as_recalled and before and not (is_open and before.closed_at)
            record = each.record or (None if stands else records.pack(job))
            if record or not is_open:
                changes.append(Change(job.id, is_open, record))
        db.insert_many(
            """INSERT INTO postings
            (id, listed_by, digest, first_seen_at, last_seen_at, closed_at, untold, run, read_by) VALUES {rows}
            ON CONFLICT (id) DO UPDATE SET listed_by = COALESCE(excluded.listed_by, postings.listed_by),
                digest = excluded.digest, last_seen_at = excluded.last_seen_at, closed_at = excluded.closed_at,
                untold = excluded.untold, run = excluded.run, read_by = excluded.read_by,
                former_digest = COALESCE(NULLIF(postings.digest, excluded.digest), postings.former_digest)""",
            rows,
        )
        db.insert_many(
            """INSERT INTO sources (id, row_digest, detail_read_at, body) VALUES {rows}
            ON CONFLICT (id) DO UPDATE SET row_digest = excluded.row_digest,
                detail_read_at = excluded.detail_read_at, body = excluded.body""",
            sources,
        )
        revisions.revise(db, changes)
        _retell_former_ids(
            db, [key for key, each in zip(ids, sightings, strict=True) if key in known and each[0] != "unchanged"]
        )
        numbered = db.select_among("SELECT id, revision, duplicate_of FROM entries WHERE id IN", ids)
    entries = {key: rest for key, *rest in numbered}
    return [Sighting._make((*each, *entries.get(key, (None, None)))) for key, each in zip(ids, sightings, strict=True)]


def _status(seen: Seen, before: _Known | None) -> Status:
    if seen.job.posting.tracking.closed:
        return "closed"
    if before is None or before.closed_at is not None or before.untold == "new":
        return "new"
    return "updated" if (seen.is_news and before.digest != seen.digest) or before.untold == "updated" else "unchanged"


def _times(before: _Known | None, now: float, is_closed: bool) -> tuple[float, float, float | None]:
    """When it was first seen, was last seen open, and closed."""
    if not before:
        return now, now, now if is_closed else None
    if is_closed:
        return before.first_seen_at, before.last_seen_at, before.closed_at or now
    return before.first_seen_at, now, None


def close(db: Database, ids: Sequence[str]) -> None:
    """Within a transaction. No harvest will tell of these closings, so only their revisions do."""
    db.execute_many("UPDATE postings SET closed_at = ?, untold = NULL WHERE id = ?", [(time(), key) for key in ids])
    revisions.revise(db, [Change(key, is_open=False) for key in ids])


def finish(db: Database, made: Mapping[str, records.Packed]) -> None:
    """Give postings their first records, unless a crawl has done so meanwhile."""
    with db.transaction():
        query = "SELECT id, closed_at FROM postings JOIN entries USING (id) WHERE revision IS NULL AND id IN"
        closed_at = dict(db.select_among(query, made))
        revisions.revise(db, [Change(key, closed_at[key] is None, made[key]) for key in made if key in closed_at])


def adopt(db: Database, posting_id: str, listed_by: str) -> None:
    """Note that a board lists a posting which the run has met by its own URL, or as missing from another list."""
    with db.transaction():
        is_free = "(listed_by IS NULL OR (listed_by <> ? AND id IN (SELECT id FROM absences)))"
        db.execute(f"UPDATE postings SET listed_by = ? WHERE id = ? AND {is_free}", listed_by, posting_id, listed_by)


def rename(db: Database, renamed: Mapping[str, Posting]) -> None:
    """Give postings the history that is stored under their former ids, which are the keys of `renamed`."""
    query = "SELECT id FROM postings WHERE closed_at IS NULL AND id IN"
    with db.transaction(write=False):
        if not db.select_among(query, renamed):
            return
    with db.transaction():
        moves = {renamed[former].id: former for (former,) in db.select_among(query, renamed)}
        for (taken,) in db.select_among("SELECT id FROM postings WHERE id IN", moves):
            del moves[taken]
        for table, columns in (
            ("postings", "listed_by, digest, first_seen_at, last_seen_at, untold, run, read_by"),
            ("sources", "row_digest, detail_read_at, body"),
        ):
            copy = f"INSERT INTO {table} (id, {columns}) SELECT ?, {columns} FROM {table} WHERE id = ?"
            db.execute_many(copy, list(moves.items()))
        db.insert_many("INSERT INTO entries (id) VALUES {rows}", [(key,) for key in moves])
        db.execute_many(
            "UPDATE postings SET told_as = ? WHERE id = ?", [(former, key) for key, former in moves.items()]
        )
        close(db, list(moves.values()))  # a reader of revisions may hold the former id


def _retell_former_ids(db: Database, changed: Sequence[str]) -> None:
    """A reader of changes knows a renamed posting by its former id, which must close once the new one is told."""
    rows = db.select_among("SELECT listed_by, told_as, id FROM postings WHERE told_as IS NOT NULL AND id IN", changed)
    db.execute_many(
        "UPDATE postings SET untold = 'closed', run = '', listed_by = ? WHERE id = ? AND closed_at IS NOT NULL",
        [row[:2] for row in rows],
    )
    db.execute_many("UPDATE postings SET told_as = NULL WHERE id = ?", [row[2:] for row in rows])


def mark_told(db: Database, run: str, unheld: Collection[str] = ()) -> None:
    with db.transaction():
        db.execute_many("UPDATE postings SET run = '' WHERE id = ? AND run = ?", [(key, run) for key in unheld])
        db.execute("UPDATE postings SET untold = NULL WHERE untold IS NOT NULL AND run = ?", run)


def former_digests(db: Database, ids: Sequence[str]) -> dict[str, str]:
    with db.transaction(write=False):
        query = "SELECT id, former_digest FROM postings WHERE former_digest IS NOT NULL AND id IN"
        return dict(db.select_among(query, ids))


def stored(db: Database, ids: Sequence[str]) -> dict[str, Posting]:
    with db.transaction(write=False):
        return sources_of(db, ids)


def sources_of(db: Database, ids: Sequence[str]) -> dict[str, Posting]:
    """Within a transaction. Of a damaged one, enough is salvaged to ask for it and to close it."""
    rows = db.select_among(
        """SELECT id, read_by, row_digest, detail_read_at, body, summary
        FROM postings LEFT JOIN sources USING (id) LEFT JOIN entries USING (id) WHERE id IN""",
        ids,
    )
    found = {}
    for key, read_by, row_digest, detail_read_at, body, summary in rows:
        try:
            posting = codec.unpack(body)
            posting.tracking = Tracking(row_digest=row_digest, detail_read_at=detail_read_at, read_by=read_by)
        except codec.DAMAGE:
            known = records.summary_in(summary)
            posting = Posting(posting_id=None, url=known.get("url", ""), title=known.get("title", key))
            posting.board, posting.tracking = known.get("board", ""), Tracking(read_by=read_by, is_salvaged=True)
        if posting.id != key:  # it was salvaged or renamed
            posting.platform, rest = key.split(":", 1)
            posting.board = posting.board if rest.startswith(f"{posting.board}:") else rest.partition(":")[0]
            posting.posting_id = rest.removeprefix(f"{posting.board}:")
        found[key] = posting
    return found
