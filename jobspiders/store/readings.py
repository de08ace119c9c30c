"""What stage 1 made of each posting. Only a saving of time: any row may be deleted."""

from collections.abc import Sequence
from hashlib import sha256

import orjson

from jobspiders.items import Job, Posting, Reading
from jobspiders.store import codec
from jobspiders.store.database import Database


def key_of(posting: Posting, circumstances: object) -> str:
    """Of all that a reading rests on. `circumstances` are what is not in the posting, and must have a stable repr."""
    rest = (circumstances, posting.profile, posting.default_company, posting.default_country)
    return sha256(ascii(rest).encode() + codec.encode(posting)).hexdigest()[:32]


def pack(key: str, job: Job) -> Reading | None:
    try:
        return Reading(key, codec.compress(orjson.dumps(job.as_record())), is_new=True)
    except orjson.JSONEncodeError:  # half a surrogate pair, say; such a posting is read every time
        return None


def unpack(reading: Reading, posting: Posting) -> Job:
    job = Job(**orjson.loads(codec.decompress(reading.body)))
    job.posting = posting
    return job


def stored(db: Database, ids: Sequence[str]) -> dict[str, Reading]:
    with db.transaction(write=False):
        rows = db.select_among("SELECT id, key, body FROM readings WHERE id IN", ids)
    return {posting_id: Reading(key, body) for posting_id, key, body in rows}


def save(db: Database, postings: Sequence[Posting]) -> None:
    """Within the transaction that writes the postings."""
    db.insert_many(
        """INSERT INTO readings (id, key, body) VALUES {rows}
        ON CONFLICT (id) DO UPDATE SET key = excluded.key, body = excluded.body""",
        [(each.id, each.reading.key, each.reading.body) for each in postings if each.reading and each.reading.is_new],
    )
