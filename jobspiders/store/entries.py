"""The store's jobs in the order of their revisions, for those who read them out. All within one transaction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobspiders.store import records
from jobspiders.store.database import Database

_BATCH = 500


class Entry(NamedTuple):
    id: str
    revision: int
    appeared: int
    opened: int | None
    shut: int | None
    duplicate_of: str | None
    summary: str
    listed_by: str | None
    first_seen_at: float
    last_seen_at: float
    closed_at: float | None

    def was_open_at(self, revision: int) -> bool:
        """One that has closed and reopened more than once may be taken for open when it was not."""
        if self.closed_at is None and self.shut and self.shut <= revision < (self.opened or 0):
            return False
        return self.appeared <= revision


_SELECT = f"SELECT {', '.join(Entry._fields)} FROM entries JOIN postings USING (id) WHERE"


def after(db: Database, revision: int) -> Iterator[list[Entry]]:
    query = f"{_SELECT} revision > ? ORDER BY revision LIMIT {_BATCH}"
    while batch := [Entry(*row) for row in db.execute(query, revision)]:
        yield batch
        revision = batch[-1].revision


def one(db: Database, posting_id: str) -> Entry | None:
    row = db.execute(f"{_SELECT} id = ?", posting_id).fetchone()
    return Entry(*row) if row else None


def bodies(db: Database, ids: Sequence[str]) -> dict[str, bytes]:
    return dict(db.select_among("SELECT id, body FROM records WHERE id IN", ids))


def forgotten(db: Database) -> int:
    """The revision of the last closing that is no longer kept."""
    return int(db.execute("SELECT forgotten FROM revisions").fetchone()[0])


def has_board(db: Database, name: str) -> bool:
    """Whether any posting's list, or the start of its id, is this name in lower case."""
    if db.execute("SELECT 1 FROM postings WHERE listed_by = ? LIMIT 1", name).fetchone():
        return True
    query = "SELECT 1 FROM postings WHERE LOWER(listed_by) = ? OR LOWER(SUBSTR(id, 1, ?)) = ? LIMIT 1"
    return db.execute(query, name, len(name) + 1, f"{name}:").fetchone() is not None


def has_skill(db: Database, name: str) -> bool:
    """Whether any job, open or closed, asks for the skill with this name in lower case."""
    summaries = (records.summary_in(each.summary) for batch in after(db, 0) for each in batch)
    return any(name in map(str.lower, summary.get("skills", ())) for summary in summaries)


def unfinished(db: Database) -> dict[str, float]:
    """Some of the postings that an older release left without a record, each with when its source was read."""
    rows = db.execute(
        f"""SELECT id, COALESCE(detail_read_at, last_seen_at)
        FROM entries JOIN postings USING (id) LEFT JOIN sources USING (id) WHERE revision IS NULL LIMIT {_BATCH}"""
    )
    return dict(rows.fetchall())
