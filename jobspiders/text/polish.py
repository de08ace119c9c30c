"""Mends what an editor would otherwise mend by hand. No word of the employer's is changed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from jobspiders.data import vocabulary
from jobspiders.text.blocks import Block, Heading, Paragraph, Rule, add_item
from jobspiders.text.inline import Line
from jobspiders.text.words import key, listed
from jobspiders.text.wrapping import runs_on, unwrapped

TOP_LEVEL = 2  # below the page's own heading, which is the title
_LONGEST_DEBRIS = 24
_RULE = re.compile(r"[-_=*~─━―—－＿＝￣]{4,}|[| ]{2,}")
_NUMBER = re.compile(r"(\d{1,2})(?:[.)] |[、）．] ?)(?=\D)")
_MEANINGFUL_MARKS = "+<=>~|＋＜＞～❌❎✗✘🚫⛔"


def polished(blocks: list[Block]) -> list[Block]:
    mended: list[Block] = []
    for is_prose, group in groupby(blocks, lambda block: isinstance(block, Paragraph)):
        if is_prose:
            _add_prose(mended, [block.lines for block in group if isinstance(block, Paragraph)])
        else:
            mended += group
    _level_headings([block for block in mended if isinstance(block, Heading)])
    while mended and isinstance(mended[-1], Rule):
        mended.pop()
    return mended


def _add_prose(blocks: list[Block], paragraphs: list[list[Line]]) -> None:
    """Typed lists, rules and wrapped sentences may each span several paragraphs."""
    lines = [line for each in paragraphs for line in each]
    items = _typed_items(lines)
    starts = {id(each[0]) for each in paragraphs}
    is_open = False  # whether the last block is a paragraph that the next line would continue
    for index, line in enumerate(lines):
        last, text = blocks[-1] if blocks else None, line.text
        is_open = is_open and id(line) not in starts
        if index in items:
            add_item(blocks, [Paragraph([items[index][1]])], items[index][0])
            is_open = False
        elif not text[0].isalnum() and _RULE.fullmatch(text):
            blocks += [] if last is None or isinstance(last, Rule) else [Rule()]
            is_open = False
        elif len(text) <= _LONGEST_DEBRIS and (kind := _debris().get(key(text))):
            if kind == "blanks" and _is_alone(index, lines) and _drop_heading(blocks):
                is_open = False
            elif kind == "blanks":
                is_open = _add_line(blocks, line, is_open=is_open)
        else:
            is_wrapped = isinstance(last, Paragraph) and text[0].islower() and runs_on(last.lines, line)
            is_open = _add_line(blocks, line, is_open=is_open or is_wrapped)
    for block in reversed(blocks[-len(lines) :]):
        if isinstance(block, Paragraph) and len(block.lines) > 1:
            block.lines = unwrapped(block.lines)


def _add_line(blocks: list[Block], line: Line, *, is_open: bool) -> bool:
    if is_open and isinstance(last := blocks[-1], Paragraph):
        last.lines.append(line)
    else:
        blocks.append(Paragraph([line]))
    return True


def _is_alone(index: int, lines: list[Line]) -> bool:
    return index + 1 == len(lines) or lines[index + 1].bold


def _drop_heading(blocks: list[Block]) -> bool:
    """Remove the heading that ends `blocks`, if one does."""
    last = blocks[-1] if blocks else None
    if isinstance(last, Paragraph) and last.lines[-1].bold:
        last.lines.pop()
        if not last.lines:
            blocks.pop()
        return True
    return isinstance(last, Heading) and bool(blocks.pop())


def _typed_items(lines: list[Line]) -> dict[int, tuple[int | None, Line]]:
    """Lines in a row that start with one mark, or with rising numbers: by index, the number and the rest."""
    marked = [(index, *found) for index, line in enumerate(lines) if (found := _mark_of(line))]
    items = {}
    for run in _runs(marked):
        for index, mark, number in run if len(run) > 1 else ():
            items[index] = number, _without(lines[index], mark)
    return items


def _runs(marked: list[tuple[int, str, int | None]]) -> Iterator[list[tuple[int, str, int | None]]]:
    def run_of(entry: tuple[int, tuple[int, str, int | None]]) -> tuple[int, object]:
        place, (index, mark, number) = entry
        return index - place, mark[0] if number is None else index - number

    return ([each for _, each in run] for _, run in groupby(enumerate(marked), run_of))


def _mark_of(line: Line) -> tuple[str, int | None] | None:
    first = line.html[0]
    if first.isalpha() or first == "<":
        return None
    if first.isdecimal():
        found = _NUMBER.match(line.html)
        return (found[0], int(found[1])) if found and int(found[1]) else None
    # A bullet that an encoding lacked arrives as a question mark.
    if first not in _MEANINGFUL_MARKS and (first == "?" or unicodedata.category(first) in ("So", "Sm")):
        rest = line.html[1:].lstrip("\ufe0f ")
        is_one_mark = rest and rest[0] != first and unicodedata.category(rest[0]) not in ("So", "Sk", "Cf")
        return (line.html[: len(line.html) - len(rest)], None) if is_one_mark else None
    return None


def _without(line: Line, mark: str) -> Line:
    html, markdown, text = (form.removeprefix(mark) for form in (line.html, line.markdown, line.text))
    return Line(html, markdown, text, line.bold)


def _level_headings(headings: list[Heading]) -> None:
    levels = sorted({heading.level for heading in headings})
    for heading in headings:
        heading.level = min(TOP_LEVEL + levels.index(heading.level), 6)


@cache
def _debris() -> dict[str, str]:
    words = vocabulary("description")
    return {key(phrase): kind for kind in ("controls", "blanks") for phrase in listed(words[kind])}
