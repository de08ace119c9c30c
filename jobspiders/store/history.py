"""Verdicts, model answers, and forgetting what is no longer needed."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from time import time
from typing import Any

from jobspiders.store.database import Database
from jobspiders.verdicts import Verdict

_DAY = 86_400
KEEP_CLOSED_DAYS = 90
KEEP_ANSWER_DAYS = 90
KEEP_UNSEEN_DAYS = 400
KEEP_VERDICTS = 30


def save_verdict(db: Database, verdict: Verdict) -> None:
    kept = json.dumps(asdict(verdict))
    with db.transaction():
        db.execute("INSERT INTO verdicts VALUES (?, ?, ?)", verdict.asked, verdict.finished_at, kept)
        db.execute(
            """DELETE FROM verdicts WHERE asked = ? AND finished_at < (SELECT MIN(finished_at) FROM
            (SELECT finished_at FROM verdicts WHERE asked = ? ORDER BY finished_at DESC LIMIT ?) AS latest)""",
            verdict.asked,
            verdict.asked,
            KEEP_VERDICTS,
        )


def last_verdicts(db: Database) -> list[Verdict]:
    with db.transaction(write=False):
        rows = db.execute(
            """SELECT verdict FROM verdicts AS each_one WHERE finished_at =
            (SELECT MAX(finished_at) FROM verdicts WHERE asked = each_one.asked) ORDER BY asked"""
        ).fetchall()
    return [Verdict(**json.loads(verdict)) for (verdict,) in rows]


def answer(db: Database, key: str) -> dict[str, Any] | None:
    with db.transaction(write=False):
        row = db.execute("SELECT answer, used_at FROM answers WHERE key = ?", key).fetchone()
    if row and row[1] < time() - 7 * _DAY:
        with db.transaction():
            db.execute("UPDATE answers SET used_at = ? WHERE key = ?", time(), key)
    return dict(json.loads(row[0])) if row else None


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
    """Delete closings that were told long ago, and boards that nobody harvests any more."""
    long_unseen = time() - KEEP_UNSEEN_DAYS * _DAY
    with db.transaction():
        db.execute(
            "DELETE FROM postings WHERE (closed_at < ? AND untold IS NULL) OR last_seen_at < ?",
            time() - KEEP_CLOSED_DAYS * _DAY,
            long_unseen,
        )
        db.execute("DELETE FROM verdicts WHERE finished_at < ?", datetime.fromtimestamp(long_unseen, UTC).isoformat())
