"""A finished record as the store keeps it: whole, and in a summary that a filter can read without opening it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

import orjson

from jobspiders.items import RECORD_KEYS, Job, Kept, Posting
from jobspiders.store import codec, duplicates
from jobspiders.store.database import Database

Record = dict[str, Any]

_THE_STORES_OWN = ("status", "first_seen_at", "last_seen_at", "closed_at", "revision", "duplicate_of")
_KEYS = [key for key in RECORD_KEYS if key not in _THE_STORES_OWN]
_SUMMARY = ("title", "url", "board", "categories", "workplace", "employment_type", "seniority", "skills", "posted_at")
_inputs_of = attrgetter(*(each.name for each in fields(Posting) if each.name != "tracking"))


class Packed(NamedTuple):
    key: str  # empty for a record that is not to be reused
    body: bytes
    fingerprint: str
    opening: str | None
    summary: str
    sketch: bytes


def key_of(posting: Posting, circumstances: str) -> str:
    """Of all that a record rests on, where `circumstances` are what is not in the posting."""
    return codec.hashed(_as_json((circumstances, _inputs_of(posting)), default=repr))


def pack(job: Job, key: str = "") -> Packed:
    data = _as_json({name: getattr(job, name) for name in _KEYS})
    opening = duplicates.opening_of(job)
    sketch = duplicates.sketch_of(job.description_text or "") if opening else b""
    return Packed(key, codec.compress(data), codec.hashed(data), opening, _as_json(_summary(job)).decode(), sketch)


def unpack(body: bytes | None) -> Job | None:
    """None if it is damaged."""
    with suppress(*codec.DAMAGE):
        return Job(**orjson.loads(codec.decompress(body or b"")))
    return None


def summary_in(text: str | None) -> Record:
    """Empty if it is damaged."""
    with suppress(*codec.DAMAGE):
        return {**orjson.loads(text or "")}
    return {}


def summary_of(job: Job) -> Record:
    return summary_in(_as_json(_summary(job)).decode())


def kept(db: Database, ids: Sequence[str]) -> dict[str, Kept]:
    with db.transaction(write=False):
        rows = db.select_among(
            """SELECT id, digest, key, CASE WHEN revision IS NOT NULL THEN body END
            FROM postings LEFT JOIN entries USING (id) LEFT JOIN records USING (id) WHERE id IN""",
            ids,
        )
    return {posting_id: Kept(*rest) for posting_id, *rest in rows}


@lru_cache(maxsize=1024)
def timestamp(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _summary(job: Job) -> Record:
    countries = [place["country"] for place in job.locations]
    if area := job.remote_area:
        countries += [*area["countries"], *(region[:2] for region in area["regions"])]
    salaries = [each for each in (job.salary, *job.other_salaries) if each]
    tops = [(each.get("currency"), each.get("yearly_max") or each.get("yearly_min")) for each in salaries]
    return {name: value for name in _SUMMARY if (value := getattr(job, name))} | {
        "countries": list(dict.fromkeys(filter(None, countries))),
        "yearly_pay": [top for top in tops if all(top)],
    }


def _as_json(value: object, default: Any = str) -> bytes:
    try:
        return orjson.dumps(value, default=default)
    except orjson.JSONEncodeError:  # half a surrogate pair, say, which UTF-8 cannot hold
        text = json.dumps(value, ensure_ascii=False, default=default)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
