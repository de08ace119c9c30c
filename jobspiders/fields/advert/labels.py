"""The values that an advert gives under a label, or under a table's header."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jobspiders.fields.advert.outline import LONGEST_LABEL, Line
from jobspiders.text.words import key

LONGEST_VALUE = 200
_LONGEST_DASHED = 30
_DASHED = re.compile(r"(\w++(?: \w++){0,2}+)(?: [-–] ?|[-–] )(?=\S)")  # "Job type - Part time"
_MOST_SEARCHES = 300  # of the source for a quote of two lines, so that time grows in step with the text


class Labelled(NamedTuple):
    label: str
    key: str  # the label's folded words
    value: str
    start: int  # of the value
    end: int
    quote: str


class Cell(NamedTuple):
    header: str
    text: str
    start: int
    end: int


class Row(NamedTuple):
    cells: list[Cell]
    line: Line


def labelled_values(lines: list[Line], source: str) -> Iterator[Labelled]:
    """ "Label: value", or a label alone with its value on the next line. Quotes are as `source` has them."""
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=False)):
        if 0 < line.value_at < len(line.text):
            value = line.text[line.value_at : line.value_at + LONGEST_VALUE]
            start = line.start + line.value_at
            yield Labelled(
                line.label, key(line.label), value, start, start + len(value), line.text[: line.value_at] + value
            )
        elif dashed := _DASHED.match(line.text, 0, _LONGEST_DASHED):
            value, start = line.text[dashed.end() : dashed.end() + LONGEST_VALUE], line.start + dashed.end()
            quote = line.text[: dashed.end()] + value
            yield Labelled(dashed[1], key(dashed[1]), value, start, start + len(value), quote)
        elif (
            following
            and len(line.text) <= LONGEST_LABEL
            and (line.kind != "item" or line.label)
            and not _opens(following)
        ):
            label, value = line.label or line.text, following.text[:LONGEST_VALUE]
            both = f"{line.text}\n{value}"
            quote = both if following.kind != "item" and number < _MOST_SEARCHES and both in source else value
            yield Labelled(label, key(label), value, following.start, following.start + len(value), quote)


def _opens(line: Line) -> bool:
    return bool(line.label) and line.kind != "item"


def table_rows(lines: list[Line]) -> Iterator[Row]:
    """The rows under each table's first. An empty cell leaves no trace in the text, and is most often the corner."""
    for is_table, group in groupby(lines, key=lambda line: line.kind == "row"):
        if is_table:
            head, *rows = group
            headers = head.text.split("\t")
            for line in rows:
                texts = line.text.split("\t")
                padded = [""] * (len(texts) - len(headers)) + headers
                cells, at = [], line.start
                for header, text in zip(padded, texts, strict=False):
                    cells.append(Cell(header, text, at, at + len(text)))
                    at += len(text) + 1
                yield Row(cells, line)
