"""Finds the postings that repeat an earlier one. A wrong merge hides a job, so in doubt they stay apart.

Only postings with one employer, title and set of places are compared, and each only with the originals among them.
"""

import re
import struct
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

import orjson

from jobspiders.items import Job
from jobspiders.store import codec
from jobspiders.store.database import Database
from jobspiders.text.words import words_of

# A posting is compared with this many of its opening's first originals, and as many that share its sketch's start.
MOST_ORIGINALS = 10
SHARED_WHEN_EXTENDED = 0.75  # of the longer text, when it only adds to the other
SHARED_WHEN_EDITED = 0.95

_LEGAL_FORM = re.compile(r"(?: (?:inc|llc|llp|ltd|limited|plc|corp|corporation|gmbh|ag|bv|sa|pty))+$")
_CURLY_SIGN = re.compile(rb"\xe2\x80.")  # quotation marks, dashes and bullets, in UTF-8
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
    data = text.replace("。", ".").replace("\xa0", "").encode(errors="replace").lower()
    lines = _TAG.sub(b"", _CURLY_SIGN.sub(b"", data)).translate(_ENDS_TO_LINES, _UNSAID).split()
    sentences = {crc32(line) & ~_LENGTH | min(len(line), _LENGTH) for line in lines}
    # Texts that are nearly the same mostly share their lowest hash, the more so among long sentences.
    return struct.pack(f"<{len(sentences)}I", *sorted(sentences, key=lambda each: (each & _LENGTH < 40, each)))


class _Member(NamedTuple):
    id: str
    opening: str | None
    duplicate_of: str | None
    first_seen_at: float
    appeared: int
    summary: str
    sketch: bytes

    @property
    def age(self) -> tuple[float, int]:
        return self.first_seen_at, self.appeared

    def repeats(self, other: "_Member") -> bool:
        (mine, my_length), (theirs, their_length) = _sentences(self.sketch), _sentences(other.sketch)
        shorter, longer = sorted((my_length, their_length))
        shared = _length(mine & theirs)
        if not shared or shared < (SHARED_WHEN_EXTENDED if shared == shorter else SHARED_WHEN_EDITED) * longer:
            return False
        try:
            one, two = orjson.loads(self.summary), orjson.loads(other.summary)
            return not any(one.get(name) and two.get(name) and one[name] != two[name] for name in _TERMS)
        except codec.DAMAGE:
            return False


def regroup(db: Database, changed: Collection[str]) -> dict[str, str | None]:
    """The new `duplicate_of` of every posting for which the entries that have just `changed` alter it."""
    has_rivals = """EXISTS (SELECT 1 FROM entries AS rival
        WHERE rival.opening = entries.opening AND rival.duplicate_of IS NULL AND rival.id <> entries.id)"""
    members = _members(db, f"(duplicate_of IS NOT NULL OR {has_rivals}) AND id IN", changed)
    loose = {each.id: each for each in (*members, *_members(db, "duplicate_of IN", changed))}
    moved: dict[str, str | None] = {key: None for key, each in loose.items() if not each.opening}
    still_open = sorted((each for each in loose.values() if each.opening), key=attrgetter("opening", "age"))
    for _, each_of_one in groupby(still_open, attrgetter("opening")):
        group = list(each_of_one)
        moved |= _settle(db, group, [each for each in _originals(db, group) if each.id not in loose])
    return moved


def _originals(db: Database, group: list[_Member]) -> set[_Member]:
    query, opening = f"{_SELECT} duplicate_of IS NULL AND opening = ?", group[0].opening
    rows = db.execute(f"{query} ORDER BY appeared LIMIT {MOST_ORIGINALS}", opening).fetchall()
    if len(rows) == MOST_ORIGINALS:
        for start in {each.sketch[:4] for each in group}:
            alike = f"{query} AND SUBSTR(sketch, 1, 4) = ? ORDER BY appeared LIMIT {MOST_ORIGINALS}"
            rows += db.execute(alike, opening, start).fetchall()
    return set(map(_Member._make, rows))


def _settle(db: Database, group: list[_Member], originals: list[_Member]) -> dict[str, str | None]:
    # A posting that reopens, or is edited, may be older than an original, whose place it then takes.
    displaced = {each for each in originals if any(one.age < each.age and one.repeats(each) for one in group)}
    followers = _members(db, "duplicate_of IN", [each.id for each in displaced])
    unsettled = {*group, *displaced, *(each for each in followers if each.opening == group[0].opening)}
    first: list[_Member] = []
    alike: dict[bytes, list[_Member]] = {}
    moved = {}
    for member in sorted(unsettled.union(originals), key=attrgetter("age")):
        with_its_start = alike.setdefault(member.sketch[:4], [])
        original = None
        if member in unsettled:
            original = min(filter(member.repeats, {*first, *with_its_start}), key=attrgetter("age"), default=None)
        if not original:
            for rivals in (first, with_its_start):
                rivals.extend([member] if len(rivals) < MOST_ORIGINALS else ())
        if member.duplicate_of != (original_id := original.id if original else None):
            moved[member.id] = original_id
    return moved


def _members(db: Database, where: str, keys: Iterable[str]) -> list[_Member]:
    return list(map(_Member._make, db.select_among(f"{_SELECT} {where}", keys)))


@lru_cache(maxsize=1024)
def _sentences(sketch: bytes) -> tuple[frozenset[int], int]:
    try:
        sentences = frozenset(struct.unpack(f"<{len(sketch) // 4}I", sketch))
    except (struct.error, TypeError):  # damaged
        sentences = frozenset()
    return sentences, _length(sentences)


def _length(sentences: Iterable[int]) -> int:
    return sum(each & _LENGTH for each in sentences)
