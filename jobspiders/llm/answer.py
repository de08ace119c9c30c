"""From the text of a reply to values of known types."""

import json
import re
from typing import Any

from jobspiders.llm.prompt import KINDS, PLAIN

MAX_LIST_ITEMS = 40
MAX_VALUE_CHARACTERS = 1000


def parse_answer(content: str) -> dict[str, Any] | None:
    """The JSON object in a reply, whatever code fence, chatter or reasoning surrounds it."""
    content = content.rpartition("</think>")[2]
    start = content.find("{")
    if start < 0:
        return None
    try:
        answer, _ = json.JSONDecoder(strict=False, parse_constant=lambda _: None).raw_decode(content, start)
        # Half a surrogate pair or an infinite number could be written to neither a feed nor the store.
        writable = json.dumps(answer, ensure_ascii=False, allow_nan=False).encode(errors="replace")
    except (ValueError, RecursionError):
        return None
    return dict(json.loads(writable))


def typed_claim(key: str, value: Any) -> Any | None:
    """`value` as the type that the gate of `key` reads, or None if it cannot be one."""
    kind = KINDS.get(key)
    if kind == "flag":
        return {"true": True, "yes": True, "false": False, "no": False}.get(str(value).lower())
    if kind in ("list", "phrases"):
        items = value if isinstance(value, list) else [value]
        return [item for item in items if _is_short_text(item)][:MAX_LIST_ITEMS] or None
    if kind == "number" and type(value) in (int, float):
        return value if abs(value) < 1e15 else None
    if kind == "number" and key in PLAIN:  # only the salary's gate reads "45k"
        return float(value) if isinstance(value, str) and re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?", value) else None
    return value if _is_short_text(value) else None


def _is_short_text(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= MAX_VALUE_CHARACTERS
