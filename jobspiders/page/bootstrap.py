"""The data that a page hands to its own scripts: Next.js, Nuxt, Inertia, assignments and calls."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jobspiders.page.htmltree import Element
from jobspiders.page.scripts import js_string, json_values, literal_at, scripts

MAX_LITERALS = 40  # tried in one page
MAX_NESTING = 40

_HINT = re.compile(r"description|responsibilit|requirement|jobdesc|contenthtml", re.I)
_LITERAL = re.compile(r"""(?:[=(]|\breturn|\(\s*+["'][^"']{0,60}["']\s*+,)\s*+(?=\[?\s*+\{\s*+["'\w]|JSON\.parse\()""")
_FLIGHT_CHUNK = re.compile(r'__next_f\.push\(\[1,\s*"((?:[^"\\]|\\.)*+)"', re.S)
_FLIGHT_ROW = re.compile(rb"([0-9a-f]{1,8}):(?:T([0-9a-f]{1,8}),)?")
_NUXT_FUNCTION = re.compile(r"__NUXT__\s*=\s*\(?function\(([\w$,\s]*+)\)")
_DEVALUE_WRAPPERS = ("Reactive", "ShallowReactive", "Ref", "ShallowRef")


def bootstrapped_objects(html: str, root: Element) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every object in the page's data, with the key under which it stands."""
    seen: set[int] = set()
    payloads = list(islice(_payloads(html, root), MAX_LITERALS))  # kept alive, as `seen` holds their ids
    stack: list[tuple[str, Any]] = [("", payload) for payload in reversed(payloads)]
    while stack:
        key, value = stack.pop()
        if isinstance(value, dict | list) and id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, dict):
                yield key, value
                stack += reversed(value.items())
            else:
                stack += ((key, each) for each in reversed(value))


def _payloads(html: str, root: Element) -> Iterator[Any]:
    flight = []
    for attributes, body in scripts(html):
        if "__next_f" in body:
            flight += _FLIGHT_CHUNK.findall(body)
        elif "ld+json" in attributes or not _HINT.search(body):
            continue
        elif "json" in attributes.lower():
            values = json_values(body)
            yield _from_devalue(values[0]) if values and "nuxt" in attributes.lower() else values
        elif function := _NUXT_FUNCTION.search(body):
            yield _from_nuxt_function(body, function)
        else:
            yield from _literals(body)
    if flight:
        yield _from_flight(js_string("".join(flight)))
    for element in root.iterfind(".//*"):
        for value in element.values():
            if len(value) > 300 and value.startswith(("{", "[")) and _HINT.search(value):
                yield literal_at(str(value), 0)


def _literals(script: str) -> Iterator[Any]:
    """The literals in a script that are large enough to hold a job."""
    for start in islice(_LITERAL.finditer(script), MAX_LITERALS):
        if isinstance(found := literal_at(script, start.end()), dict | list) and len(str(found)) > 200:
            yield found
            if len(str(found)) > len(script) // 2:
                return


def _from_devalue(table: Any) -> Any:
    """Nuxt 3 writes one flat array, whose objects and arrays hold indexes into it."""
    if not isinstance(table, list):
        return table
    built: list[Any] = [{} if isinstance(each, dict) else [] if isinstance(each, list) else each for each in table]

    def at(index: Any) -> Any:
        if type(index) is not int or not 0 <= index < len(table):
            return None
        match table[index]:
            case ["Date", str(moment)]:
                return moment
            case [str(wrapper), int(inner)] if wrapper in _DEVALUE_WRAPPERS and 0 <= inner < len(table):
                return built[inner]
        return built[index]

    for source, target in zip(table, built, strict=True):
        if isinstance(source, dict):
            target.update((key, at(index)) for key, index in source.items())
        elif isinstance(source, list):
            target.extend(at(index) for index in source if not isinstance(index, str))
    return built


def _from_nuxt_function(script: str, function: re.Match[str]) -> Any:
    """Nuxt 2 writes `(function(a,b){return {title:a}}("Cook",null))`, passing in the values that repeat."""
    returned = re.compile(r"\breturn\s*(?=\{)").search(script, function.end())
    call = max(script.rfind("}}("), script.rfind("}})("))
    if not returned or call < 0:
        return None
    passed = script[script.index("(", call) + 1 :].rstrip("); \n").replace("void 0", "null")
    arguments = literal_at(f"[{re.sub(r'Array[(][0-9]+[)]', '[]', passed)}]", 0) or []
    values = dict(zip(function[1].replace(" ", "").split(","), arguments, strict=False))
    return _substituted(literal_at(script, returned.end()), values)


def _from_flight(stream: str) -> Any:
    """Next.js streams numbered rows of JSON; a long text is a row of its own, referred to as "$1a"."""
    data, position = stream.encode("utf-8", "replace"), 0
    texts: dict[str, Any] = {}
    rows = []
    while position < len(data):
        row = _FLIGHT_ROW.match(data, position)
        if row and row[2]:
            position = row.end() + int(row[2], 16)
            texts[f"${row[1].decode()}"] = data[row.end() : position].decode("utf-8", "replace")
            continue
        end = data.find(b"\n", position) + 1 or len(data)
        if row:
            rows.append(literal_at(data[row.end() : end].decode("utf-8", "replace"), 0))
        position = end
    embedded = [json_values(text) for text in texts.values() if text.startswith("{") and "JobPosting" in text]
    return [_substituted(rows, texts | {"$undefined": None}), embedded]


def _substituted(value: Any, values: dict[str, Any], depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        return None
    if isinstance(value, dict):
        return {key: _substituted(each, values, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_substituted(each, values, depth + 1) for each in value]
    return values.get(value, value) if isinstance(value, str) else value
