"""Verdicts, model answers, and forgetting what is no longer needed."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from time import time
from typing import Any

from jobspiders.store import codec, postings
from jobspiders.store.database import Database
from jobspiders.verdicts import Verdict

_DAY = 86_400
KEEP_CLOSED_DAYS = 90
KEEP_ANSWER_DAYS = 90
KEEP_UNSEEN_DAYS = 400
KEEP_VERDICTS = 30


def save_verdict(db: Database, verdict: Verdict) -> None:
    """Beyond the latest, each board that the URL has led to keeps one, by which its open postings are still found."""
    kept = json.dumps(asdict(verdict))
    with db.transaction():
        db.execute("INSERT INTO verdicts VALUES (?, ?, ?)", verdict.asked, verdict.finished_at, kept)
        query = "SELECT finished_at, verdict FROM verdicts WHERE asked = ? ORDER BY finished_at"
        rows = db.execute(query, verdict.asked).fetchall()
        lasts = {each.board: each.finished_at for each in readable(text for _, text in rows)}.values()
        old = [(verdict.asked, finished_at) for finished_at, _ in rows[:-KEEP_VERDICTS] if finished_at not in lasts]
        db.execute_many("DELETE FROM verdicts WHERE asked = ? AND finished_at = ?", old)


def last_verdicts(db: Database) -> list[Verdict]:
    with db.transaction(write=False):
        return last_of_each(db)


def last_of_each(db: Database) -> list[Verdict]:
    """Within a transaction."""
    rows = db.execute(
        """SELECT verdict FROM verdicts JOIN
        (SELECT asked, MAX(finished_at) AS finished_at FROM verdicts GROUP BY asked) AS last USING (asked, finished_at)
        ORDER BY asked"""
    )
    return list(readable(verdict for (verdict,) in rows))


def were_harvested(db: Database, names: Sequence[str]) -> bool:
    with db.transaction(write=False):
        return bool(db.select_among("SELECT 1 FROM verdicts WHERE asked IN", names))


def readable(kept: Iterable[str]) -> Iterator[Verdict]:
    """A damaged verdict is passed over, and the board's next harvest replaces it."""
    for text in kept:
        with suppress(*codec.DAMAGE):
            yield Verdict(**json.loads(text))


def retire(db: Database, names: Collection[str]) -> int:
    """Close the postings of boards that are no longer followed, forget their verdicts, and count the closings.

    A name is a board's, or what it was asked for as. Raises LookupError, with nothing done, for any other.
    """
    with db.transaction():
        led_to = {
            (each.asked, each.board) for each in readable(v for (v,) in db.execute("SELECT verdict FROM verdicts"))
        }
        holding = db.select_among("SELECT DISTINCT listed_by FROM postings WHERE listed_by IN", names)
        unknown = set(names).difference(*led_to, *holding)
        if not unknown:
            return _retire(db, set(names), led_to)
    raise LookupError(min(unknown))


def _retire(db: Database, names: set[str], led_to: set[tuple[str, str]]) -> int:
    leads_to = {each.asked: each.board for each in last_of_each(db)}
    asked = names | {name for name, board in leads_to.items() if board in names}
    followed = {board for name, board in leads_to.items() if name not in asked}
    boards = (names | {board for name, board in led_to if name in asked}) - followed
    rows = db.select_among("SELECT id FROM postings WHERE closed_at IS NULL AND listed_by IN", boards)
    rows += db.select_among("SELECT id FROM postings WHERE closed_at IS NULL AND listed_by IS NULL AND id IN", boards)
    postings.close(db, [key for (key,) in rows])
    db.execute_many("DELETE FROM verdicts WHERE asked = ?", [(name,) for name in asked])
    return len(rows)


def answer(db: Database, key: str) -> dict[str, Any] | None:
    with db.transaction(write=False):
        row = db.execute("SELECT answer, used_at FROM answers WHERE key = ?", key).fetchone()
    if row and row[1] < time() - 7 * _DAY:
        with db.transaction():
            db.execute("UPDATE answers SET used_at = ? WHERE key = ?", time(), key)
    with suppress(*codec.DAMAGE):
        return dict(json.loads(row[0])) if row else None
    return None


def save_answer(db: Database, key: str, answer: dict[str, Any]) -> None:
    with db.transaction():
        db.execute(
            """INSERT INTO answers VALUES (?, ?, ?)
            ON CONFLICT (key) DO UPDATE SET answer = excluded.answer, used_at = excluded.used_at""",
            key,
            json.dumps(answer),
            time(),
        )
        # Here, not in `forget`, since `parse` saves answers and never tidies.
        db.execute("DELETE FROM answers WHERE used_at < ?", time() - KEEP_ANSWER_DAYS * _DAY)


def forget(db: Database) -> None:
    """Close the postings of boards that nobody harvests any more, and delete old closings."""
    long_unseen, long_closed = time() - KEEP_UNSEEN_DAYS * _DAY, time() - KEEP_CLOSED_DAYS * _DAY
    with db.transaction():
        rows = db.execute(
            """SELECT id, closed_at FROM postings
            WHERE ((closed_at < ? AND untold IS NULL) OR COALESCE(closed_at, last_seen_at) < ?)
                AND id NOT IN (SELECT told_as FROM postings WHERE told_as IS NOT NULL)""",
            long_closed,
            long_unseen,
        ).fetchall()
        postings.close(db, [key for key, closed_at in rows if closed_at is None])
        if old := [key for key, closed_at in rows if closed_at is not None]:
            last = max(
                revision or 0 for (revision,) in db.select_among("SELECT revision FROM entries WHERE id IN", old)
            )
            db.execute("UPDATE revisions SET forgotten = ? WHERE forgotten < ?", last, last)
            db.execute_many("DELETE FROM postings WHERE id = ?", [(key,) for key in old])
        db.execute("DELETE FROM verdicts WHERE finished_at < ?", datetime.fromtimestamp(long_unseen, UTC).isoformat())
