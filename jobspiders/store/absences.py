"""Postings that their board's list has stopped showing, and what their own addresses have said since."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from jobspiders.store import history
from jobspiders.store.database import Database


class Absentee(NamedTuple):
    id: str
    listed_by: str | None
    is_closed: bool  # by a run whose feed was never written
    asked_at: float | None = None
    unlisted_since: float | None = None  # the first of the whole lists that have lacked it
    unclear_in: str | None = None  # the run in which a whole list lacked it and its address said nothing clear


_SELECT = """SELECT last_seen_at, id, listed_by, closed_at IS NOT NULL, asked_at, unlisted_since, unclear_in
    FROM postings LEFT JOIN absences USING (id) WHERE (closed_at IS NULL OR untold = 'closed') AND"""


def closed_among(db: Database, ids: Sequence[str]) -> set[str]:
    with db.transaction(write=False):
        return {key for (key,) in db.select_among("SELECT id FROM postings WHERE closed_at IS NOT NULL AND id IN", ids)}


def absentees(db: Database, boards: Collection[str], listed: set[str], started_at: float) -> list[Absentee]:
    """The boards' postings that are not `listed`. The absence of those that are listed again is forgotten.

    One that another crawl has seen since `started_at` is no absentee: that crawl's list is the newer.
    """
    with db.transaction(write=False):
        rows = [(seen_at, Absentee(*rest)) for seen_at, *rest in db.select_among(f"{_SELECT} listed_by IN", boards)]
    note(db, [], [each.id for _, each in rows if each.id in listed and each.asked_at])
    return [each for seen_at, each in rows if each.id not in listed and seen_at < started_at]


def absentee(db: Database, posting_id: str) -> Absentee | None:
    with db.transaction(write=False):
        row = db.execute(f"{_SELECT} id = ?", posting_id).fetchone()
    return Absentee(*row[1:]) if row else None


def note(db: Database, still_absent: Sequence[Absentee], settled: Sequence[str]) -> None:
    if still_absent or settled:
        with db.transaction():
            db.execute_many("DELETE FROM absences WHERE id = ?", [(key,) for key in settled])
            db.insert_many(
                """INSERT INTO absences (id, asked_at, unlisted_since, unclear_in) VALUES {rows}
                ON CONFLICT (id) DO UPDATE SET asked_at = excluded.asked_at,
                    unlisted_since = excluded.unlisted_since, unclear_in = excluded.unclear_in""",
                [(each.id, each.asked_at, each.unlisted_since, each.unclear_in) for each in still_absent],
            )


def former_boards(db: Database, asked: str, once_asked_as: Collection[str], board: str) -> dict[str, str]:
    """The other boards, with their URLs, that a listed URL has led to and that no other listed URL leads to now.

    `once_asked_as` are the names that the URL had before its platform was known. Their verdicts become its own.
    """
    with db.transaction(write=False):
        rows = db.select_among("SELECT asked, verdict FROM verdicts WHERE asked IN", {asked, *once_asked_as})
    if renamed := {name for name, _ in rows} - {asked}:
        with db.transaction():
            db.execute_many("UPDATE verdicts SET asked = ? WHERE asked = ?", [(asked, name) for name in renamed])
    former = {each.board: each.url for each in history.readable(text for _, text in rows) if each.board != board}
    if not former:
        return {}
    followed = {each.board for each in history.last_verdicts(db) if each.asked not in (asked, *once_asked_as)}
    return {name: url for name, url in former.items() if name not in followed}


def lone_postings(db: Database, names: Sequence[str]) -> list[str]:
    """The open postings that no list holds, and that the URLs listed under these names are or have led to."""
    with db.transaction(write=False):
        verdicts = (text for (text,) in db.select_among("SELECT verdict FROM verdicts WHERE asked IN", names))
        keys = {*names, *(each.board for each in history.readable(verdicts))}
        query = "SELECT id FROM postings WHERE closed_at IS NULL AND listed_by IS NULL AND id IN"
        return sorted(key for (key,) in db.select_among(query, keys))


def sites_of(db: Database, boards: Sequence[str]) -> set[str]:
    """The hosts of the open postings that these sites' lists hold."""
    with db.transaction(write=False):
        rows = db.select_among("SELECT id FROM postings WHERE closed_at IS NULL AND listed_by IN", boards)
    return {key.split(":")[1] for (key,) in rows}
