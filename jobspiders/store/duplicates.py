"""Finds the postings that repeat an earlier one. A wrong merge hides a job, so in doubt they stay apart.

Only postings with one employer, title and set of places are compared, and each only with the originals among them.
"""

import re
import struct
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from zlib import crc32

import orjson

from jobspiders.items import Job
from jobspiders.store import codec
from jobspiders.store.database import Database
from jobspiders.text.words import words_of

MOST_ORIGINALS = 50  # of one opening that a posting is compared with
SHARED_WHEN_EXTENDED = 0.75  # of the longer text, when it only adds to the other
SHARED_WHEN_EDITED = 0.95

_LEGAL_FORM = re.compile(r"(?: (?:inc|llc|llp|ltd|limited|plc|corp|corporation|gmbh|ag|bv|sa|pty))+$")
_SIGN = re.compile(r"[^\w\x00-\x7f]")
_TAG = re.compile(rb"#[a-z]\S*")
_ENDS_TO_LINES = bytes.maketrans(b".!?", b"\n\n\n")
_UNSAID = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in ".!?\n")
_LENGTH = 0x3FF  # a sentence is one number: its hash, with its length in these bits
_TERMS = ("workplace", "employment_type", "seniority", "yearly_pay")
_SELECT = """SELECT id, opening, duplicate_of, first_seen_at, appeared, summary, sketch
    FROM entries JOIN postings USING (id) WHERE"""


def opening_of(job: Job) -> str | None:
    """What a job shares with its duplicates. None for one that says too little to be known again."""
    company = _LEGAL_FORM.sub("", " ".join(words_of(job.company or "")))
    if not (company and job.title and job.description_text):
        return None
    title = (job.display_title or job.title).replace("+", " plus ").replace("#", " sharp ")
    places = {repr((place["city"], place["region"], place["country"])) for place in job.locations}
    # Two villages that the gazetteer lacks differ only in the source's own words.
    if job.workplace != "remote" and not (places and all(place["city"] for place in job.locations)):
        named = job.posting.places or job.posting.fallback_places
        places |= {
            " ".join(words_of(str(getattr(place, "city", None) or getattr(place, "text", "")))) for place in named
        }
    return codec.hashed(ascii((company, words_of(title), sorted(places))).encode())


def sketch_of(text: str) -> bytes:
    text = text.lower() if text.isascii() else _SIGN.sub("", text.lower().replace("。", "."))
    lines = _TAG.sub(b"", text.encode(errors="replace")).translate(_ENDS_TO_LINES, _UNSAID).split()
    sentences = {crc32(line) & ~_LENGTH | min(len(line), _LENGTH) for line in lines}
    return struct.pack(f"<{len(sentences)}I", *sentences)


@dataclass(eq=False)
class _Member:
    id: str
    opening: str | None
    duplicate_of: str | None
    first_seen_at: float
    appeared: int
    summary: str
    sketch: bytes = field(repr=False)

    def __post_init__(self) -> None:
        self.age = (self.first_seen_at, self.appeared)
        try:
            self._terms = [orjson.loads(self.summary).get(name) for name in _TERMS]
            self._sentences = set(struct.unpack(f"<{len(self.sketch) // 4}I", self.sketch))
        except (*codec.DAMAGE, struct.error):
            self._terms, self._sentences = [], set()
        self._length = _length(self._sentences)

    def repeats(self, other: "_Member") -> bool:
        shorter, longer = sorted((self._length, other._length))
        if not shorter or shorter < SHARED_WHEN_EXTENDED * longer:
            return False
        if any(mine and theirs and mine != theirs for mine, theirs in zip(self._terms, other._terms, strict=True)):
            return False
        shared = _length(self._sentences & other._sentences)
        return shared == shorter or shared >= SHARED_WHEN_EDITED * longer


def regroup(db: Database, changed: Collection[str]) -> dict[str, str | None]:
    """The new `duplicate_of` of every posting for which the entries that have just `changed` alter it."""
    loose = {each.id: each for column in ("id", "duplicate_of") for each in _members(db, f"{column} IN", changed)}
    moved: dict[str, str | None] = {key: None for key, each in loose.items() if each.duplicate_of and not each.opening}
    still_open = sorted((each for each in loose.values() if each.opening), key=attrgetter("opening"))
    originals = db.select_among(
        "SELECT opening, id FROM entries WHERE duplicate_of IS NULL AND opening IN",
        {each.opening for each in still_open if each.opening},
    )
    contested = {opening for opening, key in originals if key not in loose}
    for opening, group in groupby(still_open, attrgetter("opening")):
        query = f"{_SELECT} duplicate_of IS NULL AND opening = ? ORDER BY appeared LIMIT {MOST_ORIGINALS}"
        settled = (
            [_Member(*row) for row in db.execute(query, opening) if row[0] not in loose] if opening in contested else []
        )
        moved |= _settle(db, list(group), settled, loose)
    return moved


def _settle(
    db: Database, group: list[_Member], settled: list[_Member], loose: Collection[str]
) -> dict[str, str | None]:
    # A posting that reopens, or is edited, may be older than an original, whose place it then takes.
    if displaced := [each for each in settled if any(one.age < each.age and one.repeats(each) for one in group)]:
        followers = _members(db, "duplicate_of IN", [each.id for each in displaced])
        group += [*displaced, *(each for each in followers if each.id not in loose)]
    originals = [each for each in settled if each not in displaced]
    moved = {}
    for member in sorted(group, key=attrgetter("age")):
        rivals = (each for each in originals[:MOST_ORIGINALS] if each.age < member.age and member.repeats(each))
        original = min(rivals, key=attrgetter("age"), default=None)
        if not original:
            originals.append(member)
        if member.duplicate_of != (original_id := original.id if original else None):
            moved[member.id] = original_id
    return moved


def _members(db: Database, where: str, keys: Iterable[str]) -> list[_Member]:
    return [_Member(*row) for row in db.select_among(f"{_SELECT} revision IS NOT NULL AND {where}", keys)]


def _length(sentences: Iterable[int]) -> int:
    return sum(each & _LENGTH for each in sentences)
