"""Reads HTML into blocks, in one pass of lxml's parser."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from threading import get_ident

from lxml import etree

from jobspiders.text import inline
from jobspiders.text.attributes import read_css, read_link, read_number
from jobspiders.text.blocks import Block, Cell, Heading, ItemList, Paragraph, Quote, Rule, add_item, table_blocks
from jobspiders.text.inline import BOLD, ITALIC, PLAIN, Line, Run, Style, write_line

MAX_DEPTH = 1000
_MAX_INDENT = 8  # deeper lists and quotes keep their words at this level, where Markdown readers still follow
_LONGEST_HEADING = 200  # editors also use heading tags to size whole paragraphs

_DROPPED = frozenset(
    "script style template noscript noframes noembed title xml iframe object applet svg canvas video audio "  # noqa: SIM905
    "select datalist textarea button".split()
)
_FORM_WORDS = frozenset(("label", "legend", "fieldset"))  # not the form itself, which may wrap a whole page
_BLOCKS = frozenset(
    "p div section article header footer main aside nav address center figure figcaption details summary dl dt dd "  # noqa: SIM905
    "form fieldset legend caption pre h1 h2 h3 h4 h5 h6 ul ol menu li table tr td th blockquote hr".split()
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_EMPHASIS = {
    **dict.fromkeys(("b", "strong", "dt"), BOLD),
    **dict.fromkeys(("i", "em"), ITALIC),
    **dict.fromkeys(("s", "strike", "del"), inline.STRUCK),
    "u": inline.UNDERLINE,
    "code": inline.CODE,
    "sup": inline.SUPERSCRIPT,
    "sub": inline.SUBSCRIPT,
}
# Word's Symbol and Wingdings bullets arrive as private-use characters, or as "§", "Ø" and "o" before a wide gap.
_BULLETS = "•·●○◦▪▫‣⁃∙・➢➤►▸❖\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8"
_BULLET = re.compile(rf"\s*+(?:[{_BULLETS}]\ufe0f?|[-–*](?=\s++\S)|-(?=[A-Z][a-z])|[o§Øü](?=\xa0\s|\t))\s*+")
_BULLET_STARTS = frozenset(_BULLETS + "-–*o§Øü")
_NEWLINE = re.compile("\r\n|[\n\r\u2028\u2029]")


def read_blocks(html: str, base_url: str | None) -> list[Block]:
    """Raises ValueError when elements are nested more than MAX_DEPTH deep."""
    reader, parser = _reader_of(get_ident())
    reader.begin(base_url)
    etree.fromstring(html.encode("utf-8", "ignore").replace(b"\0", b""), parser)
    return reader.document


@lru_cache(maxsize=8)
def _reader_of(thread: int) -> tuple["_Reader", etree.HTMLParser]:
    """Setting up a parser takes lxml half as long as parsing an advert."""
    reader = _Reader()
    return reader, etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]


@dataclass(slots=True)
class _OpenList:
    blocks: list[Block]  # where its items go
    number: int | None  # of its next item
    indent: int


@dataclass(slots=True)
class _Context:
    """What the elements around the parser's position mean for the blocks inside them."""

    blocks: list[Block]
    indent: int = 0
    open_list: _OpenList | None = None
    in_item: bool = False
    rows: list[list[Cell]] | None = None


class _Reader:
    """An lxml parser target. It builds no tree and never recurses, so no nesting can make it lose text."""

    def begin(self, base_url: str | None) -> None:
        self.document: list[Block] = []
        self._base_url = base_url
        self._context = _Context(self.document)
        self._open: list[tuple[Style, bool, int, _Context, Callable[[], None] | None]] = []
        self._style = PLAIN
        self._keeps_newlines = False
        self._heading = 0
        self._dropped_depth = 0
        self._dropped = _DROPPED
        self._runs: list[Run] = []
        self._lines: list[Line] | None = None  # of the paragraph that the next line would continue
        self._bullet_lines: list[Line] | None = None
        self._bullet_waits = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) + self._dropped_depth > MAX_DEPTH:
            raise ValueError(f"the description's HTML is nested more than {MAX_DEPTH} elements deep")
        if self._dropped_depth or (tag in self._dropped and not _opens_section(tag, attributes)):
            self._dropped_depth += 1
            return
        style, keeps_newlines, heading, context = self._style, self._keeps_newlines, self._heading, self._context
        finish = None
        if tag in _BLOCKS:
            if self._runs or self._lines or self._bullet_lines:
                self._end_paragraph()
            if tag != "p" and tag != "div":
                finish = self._start_item() if tag == "li" else self._start_block(tag, attributes)
        elif tag == "br":
            self._end_line()
        elif tag == "a":
            self._style = (style[0], read_link(attributes.get("href", ""), self._base_url))
        if tag in _EMPHASIS:
            self._style = (style[0] | _EMPHASIS[tag], style[1])
        if attributes and (css := attributes.get("style")):
            added, removed, preformatted = read_css(css[:2000])
            self._style = (self._style[0] & ~removed | added, self._style[1])
            self._keeps_newlines = self._keeps_newlines if preformatted is None else preformatted
        self._open.append((style, keeps_newlines, heading, context, finish))

    def end(self, tag: str) -> None:
        if self._dropped_depth:
            self._dropped_depth -= 1
        elif self._open:
            if tag in _BLOCKS and (self._runs or self._lines or self._bullet_lines):
                self._end_paragraph()
            self._style, self._keeps_newlines, self._heading, self._context, finish = self._open.pop()
            if finish:
                finish()

    def data(self, text: str) -> None:
        if self._dropped_depth:
            return
        if self._keeps_newlines:
            *lines, text = _NEWLINE.split(text)
            for line in lines:
                self._add_text(line)
                self._end_line()
        if self._runs:
            self._add_text(text)
        elif text and not text.isspace():
            self._runs.append((text, self._style))

    def close(self) -> None:
        self._end_paragraph()

    def _add_text(self, text: str) -> None:
        runs = self._runs
        if not runs:
            if text and not text.isspace():
                runs.append((text, self._style))
        elif runs[-1][1] == self._style and len(runs[-1][0]) < 2000:  # the bound keeps joining linear
            runs[-1] = (runs[-1][0] + text, self._style)
        else:
            runs.append((text, self._style))

    def _start_block(self, tag: str, attributes: Mapping[str, str]) -> Callable[[], None] | None:
        """Returns what has to be done when the element ends."""
        context = self._context
        if tag in ("ul", "ol", "menu"):
            self._start_list(read_number(attributes.get("start"), 10**6) if tag == "ol" else None)
        elif tag in _HEADINGS:
            if context.in_item:
                self._style = (self._style[0] | BOLD, self._style[1])
            else:
                self._heading = _HEADINGS[tag]
        elif tag == "table":
            rows: list[list[Cell]] = []
            self._context = _Context(context.blocks, context.indent, rows=rows)
            return lambda: context.blocks.extend(table_blocks(rows))
        elif tag == "tr" and context.rows is not None:
            context.rows.append([])
        elif tag in ("td", "th") and context.rows is not None:
            columns, height = read_number(attributes.get("colspan"), 20), read_number(attributes.get("rowspan"), 100)
            cell = Cell(tag == "th", columns, height)
            if not context.rows:
                context.rows.append([])
            context.rows[-1].append(cell)
            self._context = _Context(cell.blocks, context.indent, rows=context.rows)
        elif tag == "blockquote" and context.indent < _MAX_INDENT:
            quote = Quote([])
            self._context = _Context(quote.blocks, context.indent + 1)
            return lambda: context.blocks.extend([quote] if quote.blocks else [])
        elif tag == "hr" and context.blocks and not context.in_item and not isinstance(context.blocks[-1], Rule):
            context.blocks.append(Rule())
        elif tag == "pre":
            self._keeps_newlines = True
        elif tag == "form":
            self._dropped = _DROPPED | _FORM_WORDS
            return self._end_form
        return None

    def _end_form(self) -> None:
        self._dropped = _DROPPED

    def _start_list(self, number: int | None) -> None:
        context = self._context
        blocks, indent = context.blocks, context.indent
        if indent >= _MAX_INDENT:
            return
        if context.open_list and not context.in_item and blocks and isinstance(blocks[-1], ItemList):
            blocks, indent = blocks[-1].items[-1], indent + 1  # a list right inside a list belongs to the last item
        self._context = _Context(blocks, indent, _OpenList(blocks, number, indent))

    def _start_item(self) -> Callable[[], None] | None:
        outer = self._context
        if outer.indent >= _MAX_INDENT and not outer.open_list:
            return None
        owner = outer.open_list or _OpenList(outer.blocks, None, outer.indent)
        item: list[Block] = []
        siblings = add_item(owner.blocks, item, owner.number)
        if owner.number is not None:
            owner.number += 1
        self._context = _Context(item, owner.indent + 1, owner, True)
        self._heading = 0

        def finish() -> None:
            if (not item or isinstance(item[0], ItemList)) and siblings[-1] is item:
                _drop_wordless_item(owner, siblings)
            if outer.in_item:  # an item in an item is its sibling, and whatever follows comes after it
                outer.blocks = siblings[-1] if siblings else outer.blocks

        return finish

    def _end_paragraph(self) -> None:
        if self._runs:
            self._end_line()
        self._lines = self._bullet_lines = None

    def _end_line(self) -> None:
        runs, self._runs = self._runs, []
        bulleted = bool(runs) and runs[0][0].lstrip()[0] in _BULLET_STARTS and not self._heading and _take_bullet(runs)
        if self._heading and sum(len(text) for text, _ in runs) <= _LONGEST_HEADING:
            if title := write_line([(text, (flags & ~BOLD, href)) for text, (flags, href) in runs]):
                self._context.blocks.append(Heading(self._heading, title))
            self._lines = None
            return
        line = write_line(runs) if runs else None
        if line is None:  # an empty line parts two paragraphs
            self._lines = self._bullet_lines = None
            self._bullet_waits = self._bullet_waits or bulleted
            return
        blocks = self._context.blocks
        if (bulleted or self._bullet_waits) and (blocks or not self._context.in_item):
            self._lines, self._bullet_lines = None, [line]
            add_item(blocks, [Paragraph(self._bullet_lines)], None)
        elif self._bullet_lines and line.text[0].islower():  # a bullet line that was wrapped by hand
            self._bullet_lines.append(line)
        elif self._lines:
            self._lines.append(line)
        else:
            self._lines, self._bullet_lines = [line], None
            blocks.append(Paragraph(self._lines))
        self._bullet_waits = False


def _opens_section(tag: str, attributes: Mapping[str, str]) -> bool:
    """An accordion's button holds a heading of the advert."""
    return tag == "button" and "aria-expanded" in attributes


def _drop_wordless_item(owner: _OpenList, siblings: list[list[Block]]) -> None:
    """Remove the last item. A list that it only wrapped goes to the item before, or takes its place."""
    wrapped = siblings.pop()
    if owner.number is not None:
        owner.number -= 1
    if not siblings:
        owner.blocks.pop()
    blocks = siblings[-1] if siblings else owner.blocks
    for block in wrapped:
        if isinstance(block, ItemList):
            for offset, item in enumerate(block.items):
                add_item(blocks, item, block.start and block.start + offset)
        else:
            blocks.append(block)


def _take_bullet(runs: list[Run]) -> bool:
    """Remove a typed bullet from the start of a line, and say whether there was one."""
    text, style = runs[0]
    bullet = _BULLET.match("".join([text for text, _ in runs[:3]]))
    if bullet:
        runs[0] = (text[bullet.end() :], style)
    return bool(bullet)
