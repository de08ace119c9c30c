"""Pairs the lists of an advert with the headings above them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobspiders.text.blocks import Block, Heading, ItemList, Paragraph, Quote
from jobspiders.text.inline import Line

_LONGEST_HEADING = 120
_LONGEST_UNMARKED_HEADING = 60
# The ranks of lines that stand for headings, below <h1> to <h6>.
_BOLD_LINE, _LEAD_IN, _SHORT_LINE = 7, 8, 9
# Markers that stay in the text, because they say more than a bullet does: numbers, ticks and emoji.
_MARKER = re.compile(
    r"(?:\(?\d{1,2}[.)](?!\d)|[(（]?\d{1,2}[、）．]|[①-⑳→⇒■□◆]|[*-](?=[^\W\d])"
    r"|[\u2600-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f?) ?"
)
_MARKED_HEADING = re.compile(r"[■◆] ?\S{1,12}$|#{1,6} \w|\*\*[^*]+\*\*$")  # Japanese style, or typed Markdown

HeadedList = tuple[str, list[str]]


def headed_lists(blocks: list[Block]) -> list[HeadedList]:
    """Real lists, marked lines, and <br> lines under a heading.

    A heading has several lines where one leads to another ("Benefits", then "These include:"), the nearest last.
    A list with no heading has "" for one.
    """
    outline = _Outline()
    outline.read(blocks)
    return outline.lists


@dataclass(slots=True)
class _Title:
    rank: int
    text: str


class _Outline:
    def __init__(self) -> None:
        self.lists: list[HeadedList] = []
        self._titles: list[_Title] = []
        self._items: list[str] | None = None  # of the list under the last title
        self._prose = 0  # lines since the last title

    def read(self, blocks: list[Block]) -> None:
        for block in blocks:
            if isinstance(block, Paragraph):
                self._read_lines(block.lines)
            elif isinstance(block, ItemList):
                self._list().extend(_items(block))
            elif isinstance(block, Heading):
                self._open(block.level, block.line.text)
            elif isinstance(block, Quote):
                self.read(block.blocks)

    def _read_lines(self, lines: list[Line]) -> None:
        for index, line in enumerate(lines):
            text = line.text
            if rank := _rank(line):
                self._open(rank, text)
            elif (marker := _MARKER.match(text)) and marker.end() < len(text):
                self._list().append(text[marker.end() :])
            elif self._heads_lines() and (index + 1 < len(lines) or (index and self._items)):
                self._list().append(text)
            elif len(text) <= _LONGEST_UNMARKED_HEADING and text[-1] != ".":
                self._open(_SHORT_LINE, text)
            elif self._items or self._prose:  # one sentence may stand between a heading and its list
                self._titles, self._items = [], None
            else:
                self._prose += 1

    def _heads_lines(self) -> bool:
        return bool(self._titles) and self._titles[-1].rank < _SHORT_LINE

    def _open(self, rank: int, text: str) -> None:
        """A title stays in force over lesser ones only if it has no list of its own."""
        if self._items:
            self._titles = self._titles[:-1] if rank <= _BOLD_LINE else []
        while self._titles and self._titles[-1].rank >= rank:
            self._titles.pop()
        self._titles.append(_Title(rank, text))
        self._items, self._prose = None, 0

    def _list(self) -> list[str]:
        if self._items is None:
            self._items = []
            self.lists.append(("\n".join([title.text for title in self._titles]), self._items))
        return self._items


def _rank(line: Line) -> int | None:
    text = line.text
    if len(text) <= _LONGEST_HEADING and (line.bold or text[-1] == "】" or _MARKED_HEADING.match(text)):
        return _BOLD_LINE
    return _LEAD_IN if text[-1] in ":：" and len(text) <= 2 * _LONGEST_HEADING else None


def _items(block: ItemList) -> Iterator[str]:
    for item in block.items:
        for part in item:
            if isinstance(part, Paragraph):
                yield part.lines[0].text if len(part.lines) == 1 else " ".join([line.text for line in part.lines])
            elif isinstance(part, ItemList):
                yield from _items(part)
