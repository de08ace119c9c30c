"""A posting as the store keeps it: what the source said, and nothing that was derived from it."""

import json
import sys
from dataclasses import fields
from hashlib import sha256
from typing import Any

from jobspiders.items import Pay, Place, Posting

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Empty fields are left out, so a field added in a later release changes no digest.
_COMPARED = [
    *("url", "apply_url", "opening_id", "title", "description", "page_text", "language", "posted_at", "expires_at"),
    *("company", "company_logo", "department", "places", "fallback_places", "workplace", "employment_type", "pay"),
    *("seniority", "experience", "education", "skills", "remote_places", "school"),
]
# Vendors bump `updated_at` in bulk edits that change nothing.
_ONLY_KEPT = ["posting_id", "platform", "board", "updated_at", "source", "sources", "doubts"]
_PARTS = {kind: [each.name for each in fields(kind)] for kind in (Place, Pay)}
_EMPTY: tuple[object, ...] = (None, [], {})
_OPTIONS: dict[int, int] = {zstd.CompressionParameter.compression_level: 1, zstd.CompressionParameter.checksum_flag: 1}
_COMPRESSOR = zstd.ZstdCompressor(options=_OPTIONS)  # costs more to set up than to use
DAMAGE = (zstd.ZstdError, ValueError, TypeError, AttributeError)  # what reading a damaged row raises
_ENCODER = json.JSONEncoder(default=lambda part: _said(part, _PARTS[type(part)]))


def digest(posting: Posting) -> str:
    return hashed(_dump(posting, _COMPARED))


def row_digest(row: Posting) -> str:
    """Of a list row, where a new `updated_at` is the very sign that the detail changed."""
    return hashed(_dump(row, [*_COMPARED, "updated_at"]))


def compress(data: bytes) -> bytes:
    return _COMPRESSOR.compress(data, zstd.ZstdCompressor.FLUSH_FRAME)


def decompress(body: bytes) -> bytes:
    return zstd.decompress(body)


def pack(posting: Posting) -> bytes:
    return compress(_dump(posting, _COMPARED + _ONLY_KEPT))


def unpack(body: bytes) -> Posting:
    head, has_description, description = decompress(body).partition(b"\n")
    said = json.loads(head)
    if has_description:
        said["description"] = description.decode(errors="surrogatepass")
    for name, kind in (("places", Place), ("fallback_places", Place), ("remote_places", Place), ("pay", Pay)):
        said[name] = [kind(**parts) for parts in said.get(name, ())]
    return Posting(**said)


def _said(source: object, names: list[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name)) or value not in _EMPTY}


def _dump(posting: Posting, names: list[str]) -> bytes:
    """A line of JSON, and then the description as it is, since escaping that costs more than all the rest."""
    said = _said(posting, names)
    description = "\n" + said.pop("description") if isinstance(posting.description, str) else ""
    return _ENCODER.encode(said).encode() + description.encode(errors="surrogatepass")


def hashed(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
