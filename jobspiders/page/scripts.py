"""Data that a page keeps in its scripts, read with parsers and never run."""

import json
import re
from collections.abc import Iterator
from html import unescape
from itertools import islice
from typing import Any

import chompjs

MAX_MENTIONS = 20  # of a marker; a script may test a name before it assigns to it
MAX_REPAIRED = 100_000  # characters of damaged JSON

_DECODER = json.JSONDecoder(strict=False)
_SCRIPT_START = re.compile(r"<script\b([^<>]*)>", re.I)
_SCRIPT_END = re.compile(r"</script", re.I)
# Between a marker and its literal: the rest of a name, a tag or an argument list, but never the end of a statement.
_LEAD_IN = re.compile(r"""(?:[^;{}\[<]{0,200}?(?:[=:(,>|]|\breturn))??\s*+(?=[{\[]|JSON\.parse\(\s*+["'`])""")
_PARSE_CALL = re.compile(r"""JSON\.parse\(\s*+(["'`])((?:(?!\1)[^\\]|\\.)*+)\1""", re.S)
_JS_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.S)
_JS_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "\n": ""}
_OPENING = re.compile(r"[{\[]")
_NEXT_VALUE = re.compile(r"[\s,;]*+(?=[{\[])")


def inline_object(html: str, marker: str | re.Pattern[str]) -> Any | None:
    """The JavaScript or JSON object or array literal that follows `marker`, also inside `JSON.parse("...")`."""
    pattern = re.compile(re.escape(marker)) if isinstance(marker, str) else marker
    for mention in islice(pattern.finditer(html), MAX_MENTIONS):
        if (lead_in := _LEAD_IN.match(html, mention.end())) and (found := literal_at(html, lead_in.end())) is not None:
            return found
    return None


def literal_at(source: str, start: int) -> Any | None:
    """The object or array whose literal begins at `start`. None when it is broken or nested past Python's limit."""
    if call := _PARSE_CALL.match(source, start):
        source, start = js_string(call[2]).lstrip(), 0
    if not source.startswith(("{", "["), start):
        return None
    try:
        try:
            return _DECODER.raw_decode(source, start)[0]
        except ValueError:
            end = _SCRIPT_END.search(source, start)
            return chompjs.parse_js_object(source[start : end and end.start()], loader=_DECODER.decode)
    except (ValueError, RecursionError):
        return None


def js_string(body: str) -> str:
    """The value of a JavaScript string, given what stands between its quotes."""

    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2]
        return chr(int(code, 16)) if code else _JS_ESCAPES.get(escape[3], escape[3])

    # The round trip joins surrogate pairs.
    return _JS_ESCAPE.sub(character, body).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def scripts(html: str) -> Iterator[tuple[str, str]]:
    """The attributes, as written, and the body of each script element."""
    position = 0
    while start := _SCRIPT_START.search(html, position):
        end = _SCRIPT_END.search(html, start.end())
        position = end.start() if end else len(html)
        yield start[1], html[start.end() : position]


def json_values(body: str) -> list[Any]:
    """The values in a script that is meant to be JSON, forgiving the slips that templates make."""
    if not (opening := _OPENING.search(body := body.replace("<![CDATA[", "").replace("]]>", ""))):
        return []
    body = body[opening.start() :]
    if "&quot;" in body[:200] and '"' not in body[:200]:
        body = unescape(body)
    values, position = [], 0
    try:
        while following := _NEXT_VALUE.match(body, position):
            value, position = _DECODER.raw_decode(body, following.end())
            values.append(value)
    except (ValueError, RecursionError):
        if (value := _repaired(body[position:].lstrip(" \t\r\n,;"))) and isinstance(value, dict | list):
            values.append(value)
    return values


def _repaired(text: str) -> Any:
    """Stray quotes, missing commas and the like. Text that was cut short is not repaired: a part would pass for all."""
    is_whole = text.startswith(("{", "[")) and text.rstrip(" \t\r\n;/->").endswith(("}", "]"))
    if len(text) > MAX_REPAIRED or not is_whole or text.count("[") > text.count("]"):
        return literal_at(text, 0)
    from json_repair import loads

    try:
        return loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None
