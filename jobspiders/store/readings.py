"""What stage 1 made of each posting. Only a saving of time: any row may be deleted."""

from collections.abc import Sequence
from dataclasses import fields
from hashlib import sha256
from operator import attrgetter

import orjson

from jobspiders.items import Job, Posting, Reading
from jobspiders.store import codec
from jobspiders.store.database import Database

_inputs_of = attrgetter(*(each.name for each in fields(Posting) if each.name != "tracking"))


def key_of(posting: Posting, circumstances: object) -> str | None:
    """Of all that a reading rests on, where `circumstances` are what is not in the posting."""
    data = _as_json((circumstances, _inputs_of(posting)))
    return sha256(data).hexdigest()[:32] if data else None


def pack(key: str | None, job: Job) -> Reading | None:
    data = _as_json(job.as_record())
    return Reading(key, codec.compress(data), is_new=True) if key and data else None


def unpack(reading: Reading, posting: Posting) -> Job:
    job = Job(**orjson.loads(codec.decompress(reading.body)))
    job.posting = posting
    return job


def stored(db: Database, ids: Sequence[str]) -> dict[str, Reading]:
    """A blank one, which fits no key, for a known posting that has none."""
    with db.transaction(write=False):
        rows = db.select_among("SELECT id, key, body FROM postings LEFT JOIN readings USING (id) WHERE id IN", ids)
    return {posting_id: Reading(key or "", body or b"") for posting_id, key, body in rows}


def save(db: Database, postings: Sequence[Posting]) -> None:
    """Within the transaction that writes the postings."""
    db.insert_many(
        """INSERT INTO readings (id, key, body) VALUES {rows}
        ON CONFLICT (id) DO UPDATE SET key = excluded.key, body = excluded.body""",
        [(each.id, kept.key, kept.body) for each in postings if (kept := each.tracking.reading) and kept.is_new],
    )


def _as_json(value: object) -> bytes | None:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:  # half a surrogate pair, say; such a posting is read every time
        return None
