"""Finds the headings, paragraphs, lists and label-and-value rows in lines that have only a position and a size."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

from jobspiders.documents.wording import is_heading

_MARKER = re.compile(r"[•·●○◦▪▫■□◆‣⁃∙・➢➤►▸❖✓✔*–—\uf000-\uf0ff-]|o|(\d{1,2})[.)]")
_LABEL = re.compile(r"[^\W\d][^:：.,]{0,30}(?::\s|：)\s*\S")
_ADDRESS = re.compile(r"https?:|www\.|\S+@")
_UNSPACED = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_STOPS = tuple(".!?:;。！？：；")
# In ems between baselines.
_SINGLE_SPACED, _DOUBLE_SPACED = 1.7, 2.6
_NEARBY = 12  # lines
_LONGEST_HEADING = 120
_LONGEST_LABEL = 40


class Word(NamedTuple):
    text: str
    left: float
    right: float
    is_bold: bool = False
    href: str | None = None


@dataclass
class Line:
    words: list[Word]
    y: float  # of its baseline, down from the top of the page
    size: float
    page: int = 0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @property
    def marker(self) -> re.Match[str] | None:
        """Its bullet or its number."""
        found = _MARKER.fullmatch(self.words[0].text) if len(self.words) > 1 else None
        return None if found and found[0] == "o" and self.words[1].text[0].islower() else found


@dataclass
class _Block:
    """A line as its author wrote it, before it was wrapped."""

    first: Line
    last: Line
    words: list[Word]
    heading: int = 0
    cells: list["_Block"] = field(default_factory=list)  # to its right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def is_prose(self) -> bool:
        return len(self.text) > 80 or self.text.endswith((".", "。", "!"))

    @property
    def is_plain(self) -> bool:
        return not (self.heading or self.cells or self.first.marker)


def is_marker(text: str) -> bool:
    return _MARKER.fullmatch(text) is not None


def body_size(lines: list[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def as_html(lines: list[Line], right_margin: float | None) -> str:
    """`right_margin` is None for lines that were never wrapped."""
    blocks = _in_rows(_unwrapped(lines, right_margin))
    _mark_headings(blocks, body_size(lines))
    html = []
    for kind, group in groupby(blocks, lambda each: "rows" if each.cells else each.heading or bool(each.first.marker)):
        write = _table if kind == "rows" else _list if kind is True else _text
        html.append(write(list(group)))
    return "".join(html)


def _unwrapped(lines: list[Line], right_margin: float | None) -> list[_Block]:
    blocks: list[_Block] = []
    known = {word.text.lower().strip(".,;:") for line in lines for word in line.words}
    for number, line in enumerate(lines):
        nearby = lines[max(0, number - _NEARBY) : number + _NEARBY]
        if blocks and right_margin and _continues(blocks[-1].last, line, nearby, right_margin):
            _join(blocks[-1].words, line.words, known)
            blocks[-1].last = line
        else:
            blocks.append(_Block(line, line, list(line.words)))
    return blocks


def _continues(above: Line, line: Line, nearby: list[Line], right_margin: float) -> bool:
    """A line was wrapped if the next word had no room on it."""
    em, text = above.size, line.text
    if line.marker or abs(line.size - em) > 0.1 * em or above.right - above.left < 8 * em:
        return False
    is_mid_sentence, has_stopped = text[0].islower() and not _ADDRESS.match(text), above.text.endswith(_STOPS)
    spacing = (line.y - above.y) / em
    if line.page != above.page or spacing < -_DOUBLE_SPACED:  # a new page or column
        return is_mid_sentence and not has_stopped
    if not 0.5 < spacing < _DOUBLE_SPACED or line.left > above.right or line.right < above.left:
        return False
    column = sorted(each.right for each in nearby if each.page == line.page and abs(each.left - above.left) < 3 * em)
    needed = above.right + (2 * em if _UNSPACED.match(text) else em + line.words[0].right - line.left)
    if is_mid_sentence:
        return needed > column[-1] - (column[-1] - above.left) / 4
    if spacing > _SINGLE_SPACED or _LABEL.match(text) or above.is_bold != line.is_bold:
        return False
    if above.marker and line.left < above.left + em / 2 and has_stopped:
        return False
    # A narrow column shows itself by several lines that end together.
    is_narrow = len(column) > 2 and column[-1] - column[-3] < 2 * em and not (has_stopped or _LABEL.match(above.text))
    return needed > (min(column[-1], right_margin) if is_narrow else right_margin)


def _join(words: list[Word], more: list[Word], known: set[str]) -> None:
    end, start = words[-1].text, more[0].text
    if len(end) > 1 and end[-1] in "-\xad":
        # "full-" and "time" keep their hyphen, unless the advert elsewhere writes them as one word.
        is_one_word = end[-1] == "\xad" or (end[:-1] + start).lower().strip(".,;:") in known
        words[-1:] = [words[-1]._replace(text=(end[:-1] if is_one_word else end) + start), *more[1:]]
    elif _UNSPACED.match(end[-1]) and _UNSPACED.match(start):
        words[-1:] = [words[-1]._replace(text=end + start), *more[1:]]
    else:
        words += more


def _in_rows(blocks: list[_Block]) -> list[_Block]:
    """What stands to the right of a short label is its value."""
    rows: list[_Block] = []
    for block in blocks:
        if rows and len(rows[-1].text) <= _LONGEST_LABEL and _is_beside([rows[-1], *rows[-1].cells][-1], block):
            rows[-1].cells.append(block)
        else:
            rows.append(block)
    return rows


def _is_beside(label: _Block, value: _Block) -> bool:
    slack = label.first.size / 2
    is_level = value.first.y <= label.last.y + slack and label.first.y <= value.last.y + slack
    is_on_the_right = value.first.page == label.first.page and value.first.left > label.first.right
    return is_level and is_on_the_right and not (label.first.marker or value.first.marker)


def _mark_headings(blocks: list[_Block], body: float) -> None:
    larger = sorted({round(each.first.size) for each in blocks if each.first.size > 1.12 * body}, reverse=True)
    has_begun = False
    for number, block in enumerate(blocks):
        if block.is_plain and len(block.text) <= _LONGEST_HEADING:
            if block.first.size > 1.12 * body:
                block.heading = min(larger.index(round(block.first.size)) + 1, 3)
            elif 0 < number < len(blocks) - 1 and _heads(blocks[number - 1], block, blocks[number + 1], has_begun):
                block.heading = min(max(len(larger) + 1, 2), 4)
        has_begun = has_begun or block.is_prose


def _heads(above: _Block, block: _Block, below: _Block, has_begun: bool) -> bool:
    """Whether a line of ordinary size is a heading. Before the first sentence, a short line is more often a fact."""
    text = block.text
    if len(text) > 60 or len(block.words) > 7 or _LABEL.match(text) or text.endswith((".", ",", ";", "。")):
        return False
    if is_heading(text):
        return True
    if not (below.first.marker or below.is_prose) or text[0].islower() or any(map(str.isdigit, text)):
        return False
    stands_out = (block.first.is_bold and not below.first.is_bold) or text.isupper()
    ends_a_stack = above.is_plain and not above.is_prose and _is_close(above, block)
    is_set_apart = len(block.words) <= 5 and not ends_a_stack and not text.endswith((":", "："))
    return (stands_out or is_set_apart) and (has_begun or bool(below.first.marker))


def _is_close(above: _Block, block: _Block) -> bool:
    spacing = (block.first.y - above.last.y) / block.first.size
    return block.first.page == above.last.page and 0 < spacing <= _SINGLE_SPACED


def _text(blocks: list[_Block]) -> str:
    if level := blocks[0].heading:
        return "".join(f"<h{level}>{_inline(each.words)}</h{level}>" for each in blocks)
    parts = [_inline(blocks[0].words)]
    for above, block in pairwise(blocks):
        is_one_paragraph = _is_close(above, block) and not (above.is_prose and block.is_prose)
        parts += ["<br>" if is_one_paragraph else "</p><p>", _inline(block.words)]
    return f"<p>{''.join(parts)}</p>"


def _list(items: list[_Block]) -> str:
    html: list[str] = []
    open_lists: list[tuple[float, str]] = []  # the indent and tag of each
    for item in items:
        line, marker = item.first, item.first.marker
        assert marker
        tag, slack = "ol" if marker[1] else "ul", 0.7 * line.size
        while open_lists and (
            line.left < open_lists[-1][0] - slack
            or (line.left < open_lists[-1][0] + slack and tag != open_lists[-1][1])
        ):
            html.append(f"</li></{open_lists.pop()[1]}>")
        if open_lists and line.left < open_lists[-1][0] + slack:
            html.append("</li>")
        else:
            open_lists.append((line.left, tag))
            html.append(f'<ol start="{marker[1]}">' if marker[1] else "<ul>")
        html.append(f"<li>{_inline(item.words[1:])}")
    return "".join(html + [f"</li></{tag}>" for _, tag in reversed(open_lists)])


def _table(rows: list[_Block]) -> str:
    cells = ("".join(f"<td>{_inline(cell.words)}</td>" for cell in (row, *row.cells)) for row in rows)
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _inline(words: list[Word]) -> str:
    runs = []
    for (is_bold, href), run in groupby(words, lambda word: (word.is_bold, word.href)):
        html = escape(" ".join(word.text for word in run), quote=False)
        html = f"<strong>{html}</strong>" if is_bold else html
        runs.append(f'<a href="{escape(href)}">{html}</a>' if href else html)
    return " ".join(runs)
