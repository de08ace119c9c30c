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


_UNSETTLED = "(closed_at IS NULL OR untold = 'closed')"
_SELECT = f"""SELECT last_seen_at, id, listed_by, closed_at IS NOT NULL, asked_at, unlisted_since, unclear_in
    FROM postings LEFT JOIN absences USING (id) WHERE {_UNSETTLED} AND"""


def closed_among(db: Database, ids: Sequence[str]) -> set[str]:
    with db.transaction(write=False):
        return {key for (key,) in db.select_among("SELECT id FROM postings WHERE closed_at IS NOT NULL AND id IN", ids)}


def absentees(
    db: Database, boards: Collection[str], lone: Collection[str], listed: set[str], started_at: float
) -> list[Absentee]:
    """Of the boards' postings and the `lone` ones, those that are not `listed`. The others' absence is forgotten.

    One that another crawl has seen since `started_at` is no absentee: that crawl's list is the newer.
    """
    with db.transaction(write=False):
        rows = db.select_among(f"{_SELECT} listed_by IN", boards) + db.select_among(f"{_SELECT} id IN", lone)
    seen_at = {Absentee(*rest): last_seen_at for last_seen_at, *rest in rows}
    note(db, [], [each.id for each in seen_at if each.id in listed and each.asked_at])
    return [each for each in seen_at if each.id not in listed and seen_at[each] < started_at]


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
    if not (former := {name: url for name, url in former.items() if _has_any(db, name, _UNSETTLED)}):
        return {}
    followed = {each.board for each in history.last_verdicts(db) if each.asked not in (asked, *once_asked_as)}
    return {name: url for name, url in former.items() if name not in followed}


def holds(db: Database, names: Sequence[str]) -> bool:
    """Whether any of these is a stored posting, or a board with open ones."""
    return any(_has_any(db, name, "(closed_at IS NULL OR listed_by IS NULL)") for name in names)


def lone_postings(db: Database, names: Sequence[str]) -> list[str]:
    """The open postings that no list holds, and that the URLs listed under these names are or have led to."""
    return _open_postings(db, "listed_by IS NULL AND id IN", names)


def listed_through(db: Database, names: Sequence[str]) -> list[str]:
    """The open postings of the boards that the URLs listed under these names are or have led to."""
    return _open_postings(db, "listed_by IN", names)


def _open_postings(db: Database, among: str, names: Sequence[str]) -> list[str]:
    with db.transaction(write=False):
        verdicts = (text for (text,) in db.select_among("SELECT verdict FROM verdicts WHERE asked IN", names))
        keys = {*names, *(each.board for each in history.readable(verdicts))}
        rows = db.select_among(f"SELECT id FROM postings WHERE closed_at IS NULL AND {among}", keys)
    return sorted(key for (key,) in rows)


def _has_any(db: Database, name: str, condition: str) -> bool:
    """Of a board's postings, or the one posting, of this name."""
    with db.transaction(write=False):
        query = f"SELECT 1 FROM postings WHERE (listed_by = ? OR id = ?) AND {condition} LIMIT 1"
        return db.execute(query, name, name).fetchone() is not None
