"""A posting as the store keeps it: what the source said, and nothing that was derived from it."""

import json
import zlib
from dataclasses import fields
from hashlib import blake2b
from typing import Any

from jobspiders.items import Pay, Place, Posting

# Empty fields are left out, so a field added in a later release changes no digest.
_COMPARED = [
    *("url", "apply_url", "opening_id", "title", "description", "page_text", "language", "posted_at", "expires_at"),
    *("company", "company_logo", "department", "places", "fallback_places", "workplace", "employment_type", "pay"),
]
# Vendors bump `updated_at` in bulk edits that change nothing.
_ONLY_KEPT = ["posting_id", "platform", "board", "updated_at", "source", "sources"]
_PARTS = {kind: [each.name for each in fields(kind)] for kind in (Place, Pay)}


class Encoded:
    """One posting's JSON, written once for both its digest and its stored body."""

    def __init__(self, posting: Posting) -> None:
        self._posting = posting
        self._compared = _dump(_said(posting, _COMPARED))
        self.digest = _hash(self._compared)

    def body(self) -> bytes:
        rest = _dump(_said(self._posting, _ONLY_KEPT))
        return zlib.compress(self._compared[:-1] + b", " + rest[1:], 1)  # neither object is ever empty


def row_digest(row: Posting) -> str:
    """Of a list row, where a new `updated_at` is the very sign that the detail changed."""
    return _hash(_dump(_said(row, [*_COMPARED, "updated_at"])))


def unpack(body: bytes) -> Posting:
    said = json.loads(zlib.decompress(body))
    for name, kind in (("places", Place), ("fallback_places", Place), ("pay", Pay)):
        said[name] = [kind(**parts) for parts in said.get(name, ())]
    return Posting(**said)


def _said(source: object, names: list[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name)) not in (None, [], {})}


def _dump(said: dict[str, Any]) -> bytes:
    return json.dumps(said, default=lambda part: _said(part, _PARTS[type(part)])).encode()


def _hash(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
