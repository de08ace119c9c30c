"""Finds the job's title among a document's opening lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from jobspiders.documents.wording import any_of, is_heading
from jobspiders.page.title import names_a_role

_BLOCKS = ("p", "div", "li", "td", "th", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
_LABELLED_WITHIN, _HEADED_WITHIN, _PLAIN_WITHIN = 40, 15, 4  # lines
_LONGEST = 120
_FACT = re.compile(r"[^:：]{1,30}(?::\s|：)")
_SOUGHT = (
    r"\b{} an? ((?:[\w/&+#'’-]+ ){{0,5}}?[\w/&+#'’-]+)(?= (?:to|who|for|in|at|with|on|based|from)\b|[.,!(]| [-–(]|$)"
)


@dataclass(frozen=True)
class Title:
    text: str
    line: HtmlElement | None = None  # if the title has it to itself
    doubt: str | None = None


@dataclass(frozen=True)
class _Line:
    text: str
    block: HtmlElement
    is_whole: bool  # the block has no other line

    @property
    def is_heading(self) -> bool:
        return self.block.tag in _BLOCKS[-6:]

    @property
    def may_be_a_title(self) -> bool:
        text = self.text
        is_sentence = len(text.split()) > 5 and text.endswith((".", "!", "?", ":", "。")) and not self.is_heading
        is_fact = _FACT.match(text) and not self.is_heading
        is_value = next(self.block.iterancestors("td"), self.block).getprevious() is not None and self._is_in_a_cell
        is_words = any(map(str.isalpha, text)) and len(text) <= _LONGEST and self.block.tag != "li"
        return is_words and not (is_sentence or is_fact or is_value or is_heading(text))

    @property
    def _is_in_a_cell(self) -> bool:
        return self.block.tag == "td" or next(self.block.iterancestors("td"), None) is not None

    def as_title(self, doubt: str | None = None) -> Title:
        return Title(self.text, self.block if self.is_whole and not self._is_in_a_cell else None, doubt)


def find_title(document: HtmlElement) -> Title | None:
    """A label is the best evidence, then an opening line that names a role, then a sentence, then the top line."""
    lines = list(islice(_lines(document), _LABELLED_WITHIN))
    if labelled := next(_labelled(lines, "title_labels"), None):
        return Title(labelled)
    opening = [
        line
        for number, line in enumerate(lines[:_HEADED_WITHIN])
        if line.may_be_a_title and (line.is_heading or number < _PLAIN_WITHIN)
    ]
    loose = next(filter(names_a_role, _labelled(lines[:_HEADED_WITHIN], "loose_title_labels")), None)
    named = next((line for line in opening if names_a_role(line.text)), None)
    if loose and not (named and named is lines[0] and loose not in named.text):
        return Title(loose)
    if named:
        return Title(sought, None) if (sought := _sought([named])) else named.as_title()
    top = next((line for line in opening if line in lines[:2]), None)
    sought = _sought(lines[:_HEADED_WITHIN])
    if top and not (sought and top.text.lower() not in sought.lower()):
        is_repeated = sum(top.text.lower() in line.text.lower() for line in lines) > 1
        return top.as_title(
            None if sought or (top.is_heading and not is_repeated) else "it is only the advert's first line"
        )
    return Title(sought, doubt="it was taken from a sentence, as the advert has no title line") if sought else None


def _lines(document: HtmlElement) -> Iterator[_Line]:
    for block in document.iter(*_BLOCKS):
        if next(block.iterdescendants(*_BLOCKS), None) is None:
            pieces = block.xpath(".//text() | .//br")
            text = "".join(piece.replace("\n", " ") if isinstance(piece, str) else "\n" for piece in pieces)
            rows = [" ".join(row.split()) for row in text.split("\n") if row.strip()]
            yield from (_Line(row, block, len(rows) == 1) for row in rows)


def _labelled(lines: list[_Line], labels: str) -> Iterator[str]:
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if found := re.fullmatch(rf"\W*{any_of(labels)}(?:\s?(?:[:：!]|\s[-–—])\s*(.*))?", line.text, re.IGNORECASE):
            value = (found[1] or (below.text if below and not _FACT.match(below.text) else "")).strip("\"' ")
            if 0 < len(value) <= _LONGEST and not is_heading(value) and (found[1] or not value.endswith(".")):
                yield value


def _sought(lines: list[_Line]) -> str | None:
    pattern = re.compile(_SOUGHT.format(any_of("seeking")), re.IGNORECASE)
    found = (match[1] for line in lines for match in pattern.finditer(line.text[:1000]))
    return next(filter(names_a_role, found), None)
