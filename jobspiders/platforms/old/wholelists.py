"""Lists that hold a whole board in one answer, as JSON or XML."""

from collections.abc import Callable, Sequence
from typing import Any

from lxml import etree
from scrapy.http import Response

from jobspiders.harvest.steps import Row, Skipped, Steps, Target, Total, each_row
from jobspiders.items import Posting
from jobspiders.problems import Unlisted, Unreadable

# Text pasted from a word processor brings these, and XML forbids them.
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))


def whole_list(rows: Sequence[Row], read: Callable[[Row], Posting | None], target: Target) -> Steps:
    """Every posting of the list for a board, or else just the one that the target names."""
    steps = list(each_row(rows, read))
    if not target.posting_id:
        return [Total(len(steps)), *steps]
    if wanted := [step for step in steps if isinstance(step, Posting) and step.posting_id == target.posting_id]:
        return wanted[:1]
    if any(isinstance(step, Skipped) for step in steps):
        raise Unreadable("part of the board's list could not be read; it may have changed")
    raise Unlisted("the posting is closed: the board no longer lists it")


def xml_rows(response: Response, root: str, path: str) -> list[dict[str, Any]]:
    """The elements at `path` as plain data. Parsing is strict, as a feed cut short must not pass for a short board.

    Entities that a feed declares are never expanded or fetched: a reference to one stays in the text as it is.
    """
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    document = etree.fromstring(response.body.translate(None, _CONTROL_BYTES).strip(), parser)
    if document.tag != root:
        raise ValueError(f"the feed's root is not <{root}>")
    rows = [_fields(element) for element in document.iterfind(path)]
    if not rows and "/" not in path and any(len(child) > 2 for child in document):
        raise ValueError(f"the feed holds rows, but none is a <{path}>")
    return rows


def _fields(element: Any) -> dict[str, Any]:
    """A child with children of its own is a list if its name is a plural, as `locations` is, or else a mapping."""
    return {etree.QName(child).localname: _value(child) for child in element.iterfind("*")}


def _value(element: Any) -> Any:
    if element.find("*") is None:
        return "".join(element.itertext()).strip() or None
    return [_value(child) for child in element.iterfind("*")] if element.tag.endswith("s") else _fields(element)
