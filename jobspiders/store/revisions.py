"""Gives a record the store's next revision whenever it appears, closes or comes out differently.

All of it runs inside a writing transaction. Writers take turns, so no reader sees a revision before a lower one.
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from jobspiders.store import duplicates
from jobspiders.store.database import Database
from jobspiders.store.records import Packed


class Change(NamedTuple):
    id: str
    is_open: bool
    record: Packed | None = None  # None leaves the stored one


class _Entry(NamedTuple):
    revision: int | None = None
    appeared: int | None = None
    opened: int | None = None
    shut: int | None = None
    fingerprint: str | None = None
    key: str | None = None

    @property
    def is_open(self) -> bool:
        return (self.opened or 0) > (self.shut or 0)


def latest(db: Database) -> int:
    return int(db.execute("SELECT latest FROM revisions").fetchone()[0])


def revise(db: Database, changes: Sequence[Change]) -> None:
    """A posting that opens must bring its record."""
    if not changes:
        return
    rows = db.select_among(
        """SELECT id, revision, appeared, opened, shut, fingerprint, key
        FROM entries LEFT JOIN records USING (id) WHERE id IN""",
        (each.id for each in changes),
    )
    known = {key: _Entry(*rest) for key, *rest in rows}
    numbers, entries, closings = count(latest(db) + 1), [], []
    for posting_id, is_open, record in changes:
        before = known.get(posting_id, _Entry())
        if record is None:
            if before.is_open and not is_open:
                closings.append((revision := next(numbers), revision, posting_id))
        # A record that is made again under the same key was damaged, and a reader may hold a poorer stand-in for it.
        elif (record.fingerprint, is_open) != (before.fingerprint, before.is_open) or record.key == before.key != "":
            revision = next(numbers)
            opened = revision if is_open and not before.is_open else before.opened
            shut = revision if before.is_open and not is_open else before.shut
            numbered = (posting_id, revision, before.appeared or revision, opened, shut)
            opening = record.opening if is_open else None
            entries.append((*numbered, record.fingerprint, opening, record.summary, record.sketch))
    db.insert_many(
        """INSERT INTO records (id, key, body) VALUES {rows}
        ON CONFLICT (id) DO UPDATE SET key = excluded.key, body = excluded.body""",
        [(each.id, each.record.key, each.record.body) for each in changes if each.record],
    )
    if not (entries or closings):
        return
    db.insert_many(
        """INSERT INTO entries (id, revision, appeared, opened, shut, fingerprint, opening, summary, sketch)
        VALUES {rows} ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, appeared = excluded.appeared,
            opened = excluded.opened, shut = excluded.shut, fingerprint = excluded.fingerprint,
            opening = excluded.opening, summary = excluded.summary, sketch = excluded.sketch""",
        entries,
    )
    db.execute_many("UPDATE entries SET revision = ?, shut = ?, opening = NULL WHERE id = ?", closings)
    moved = duplicates.regroup(db, [each[0] for each in entries] + [each[-1] for each in closings])
    db.execute_many(
        "UPDATE entries SET revision = ?, duplicate_of = ? WHERE id = ?",
        [(next(numbers), original, key) for key, original in moved.items()],
    )
    db.execute("UPDATE revisions SET latest = ?", next(numbers) - 1)
