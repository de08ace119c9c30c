"""Pairs the lists of an advert with the headings above them."""

import re
from collections.abc import Iterator

from jobspiders.extract.blocks import Block, Heading, ItemList, Paragraph, Quote
from jobspiders.extract.inline import Line

_LONGEST_HEADING = 120
# Markers that stay in the text, because they say more than a bullet does: numbers, ticks and emoji.
_MARKER = re.compile(
    r"(?:\(?\d{1,2}[.)](?!\d)|[(（]?\d{1,2}[、）．]|[①-⑳→⇒>+]|[*-](?=[^\W\d])|[\u2600-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f?) ?"
)

HeadedList = tuple[str, list[str]]


def headed_lists(blocks: list[Block]) -> list[HeadedList]:
    """Real lists, marked lines, and plain lines under a heading. A list with no heading has "" for one."""
    found: list[HeadedList] = []
    heading = ""
    items: list[str] = []

    def start(new_heading: str) -> None:
        nonlocal heading, items
        if items:
            found.append((heading, items))
        heading, items = new_heading, []

    introductions = 0
    for block in blocks:
        if isinstance(block, ItemList):
            items.extend(_items(block))
        elif isinstance(block, Heading):
            start(block.line.text)
            introductions = 0
        elif isinstance(block, Quote):
            items.extend(item for _, quoted in headed_lists(block.blocks) for item in quoted)
        elif isinstance(block, Paragraph):
            plain_lines = len(block.lines) - _is_heading(block.lines[0])
            for line in block.lines:
                marker = _MARKER.match(line.text)
                if _is_heading(line):
                    # "Benefits" and then "These include:" are one heading.
                    leads_in = heading and not items and not line.bold and introductions < 2
                    start(f"{heading}\n{line.text}" if leads_in else line.text)
                    introductions = introductions + 1 if leads_in else 0
                elif marker and marker.end() < len(line.text):
                    items.append(line.text[marker.end() :])
                elif heading and plain_lines > 1:
                    items.append(line.text)
                elif heading and not items and not introductions:
                    introductions += 1
                else:
                    start(line.text if len(line.text) <= _LONGEST_HEADING // 2 else "")
                    introductions = 1
        else:
            start("")
    start("")
    return found


def _is_heading(line: Line) -> bool:
    text = line.text
    return (text[-1] in ":：】" and len(text) <= 2 * _LONGEST_HEADING) or (line.bold and len(text) <= _LONGEST_HEADING)


def _items(block: ItemList) -> Iterator[str]:
    for item in block.items:
        for part in item:
            if isinstance(part, Paragraph):
                yield part.lines[0].text if len(part.lines) == 1 else " ".join([line.text for line in part.lines])
            elif isinstance(part, ItemList):
                yield from _items(part)
