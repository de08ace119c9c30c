"""A page as a reader sees it: lines of text, each knowing the elements that it came from."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from jobspiders.lazy import cached_property
from jobspiders.page.htmltree import Element
from jobspiders.page.words import entry, fold_name, phrases, width
from jobspiders.text.words import key as word_key

Zone = Literal["main", "side", "extra", "menu"]

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
TEXT_TAGS = HEADINGS | {"p", "ul", "ol", "li", "dl", "dt", "dd", "pre", "blockquote"}
SHORT = 80  # the width of a heading or a label, at most

_INLINE = frozenset(
    {"a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "em", "font", "i", "img", "ins", "kbd"}
    | {"mark", "nobr", "o:p", "q", "s", "small", "span", "strong", "sub", "sup", "svg", "time", "u", "wbr", "input"}
)
_NO_TEXT = frozenset(
    {"audio", "canvas", "datalist", "iframe", "mat-icon", "noscript", "object", "script", "select", "style", "svg"}
    | {"template", "textarea", "title", "video"}
)
_NAMING_ATTRIBUTES = frozenset(
    {"id", "itemprop", "data-testid", "data-test", "data-qa", "data-automation-id", "data-automation"}
)
_CONDITIONAL_ATTRIBUTES = frozenset({"hidden", "v-if", "v-else", "v-show", "ng-if", "ng-show", "ng-hide", "x-show"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_KEEPS_NEWLINES = re.compile(r"pre-(?:line|wrap)|whitespace-pre|white-space\s*:\s*pre")
_BULLET = re.compile(r"[-–•·●▪■◆◦*・✓✔➢►]|\d{1,2}[.)、]")
_BULLETED_ROW = re.compile(r"\n[ \t]*+[-•●▪・]")
_INVISIBLE = str.maketrans("", "", "\xad\u200b\u200e\u200f\ufeff")


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    href: str | None = None
    keeps_newlines: bool = False


class Piece(NamedTuple):
    """A run of text within one element."""

    text: str
    style: Style
    line: int


@dataclass
class Line:
    number: int
    block: Element
    heading: int  # 1 to 6 inside a heading, else 0
    listed: bool
    breaks_before: int = 0
    pieces: list[Piece] = field(default_factory=list)
    zone: Zone = "main"
    hidden: bool = False
    heads_a_list: bool = False
    ends_the_advert: bool = False  # as "Similar jobs" does

    @cached_property
    def text(self) -> str:
        return " ".join("".join(piece.text for piece in self.pieces).split())

    @cached_property
    def parts(self) -> list[str]:
        return [part for piece in self.pieces if (part := " ".join(piece.text.split()))]

    @cached_property
    def key(self) -> str:
        return word_key(self.text)

    @cached_property
    def width(self) -> int:
        return width(self.text)

    @cached_property
    def href(self) -> str | None:
        """Where the line leads, if it is mostly a link."""
        linked = [piece for piece in self.pieces if piece.style.href is not None]
        mostly = sum(len(piece.text.strip()) for piece in linked) > 0.6 * len(self.text)
        return linked[0].style.href if mostly else None

    @cached_property
    def holder(self) -> Element | None:
        """The container that it shares with the paragraphs and lists written with it."""
        return next((each for each in self.block.iterancestors() if each.tag not in TEXT_TAGS), None)

    @property
    def is_item(self) -> bool:
        """Whether it is an item of a list that is no menu, marked up or typed."""
        return (self.listed or _BULLET.match(self.text) is not None) and self.href is None and not self.heading

    @cached_property
    def stands_out(self) -> bool:
        """Whether it is set as a heading, by any of the usual means."""
        return self.width <= SHORT and (
            bool(self.heading)
            or self.block.tag in ("dt", "th", "summary", "legend")
            or self._opens_a_panel
            or self.text.endswith((":", "：", "】"))
            or all(piece.style.bold for piece in self.pieces if piece.text.strip(" \n\t\xa0:"))
        )

    @cached_property
    def _opens_a_panel(self) -> bool:
        """Whether it is the button of an accordion, which is directly followed by its text."""
        return (
            self.block.tag == "button"
            and (after := self.block.getnext()) is not None
            and after.tag in ("div", "section")
        )

    @cached_property
    def may_head(self) -> bool:
        """Whether it could be a heading that only a style sheet marks."""
        plain = self.width <= 40 and not self.listed and not self.text.endswith(".") and not _BULLET.match(self.text)
        return (self.stands_out or plain) and (self.href is None or (self.href.startswith("#") and self.stands_out))

    @cached_property
    def section(self) -> str | None:
        """The kind of advert section that this line heads."""
        if not self.may_head or (phrases("sections.advert.roles").occur_in(self.key) and self.text[-1] not in ":：?"):
            return None
        found = (kind for kind in entry("sections.sections") if phrases(f"sections.sections.{kind}").occur_in(self.key))
        bare = (
            kind for kind in entry("sections.bare_sections") if self.key in phrases(f"sections.bare_sections.{kind}")
        )
        # In a table or a definition list, "Experience" is more likely a fact's label.
        is_a_heading = self.stands_out and self.block.tag not in ("dt", "th", "td", "li")
        return next(found, None) or (next(bare, None) if is_a_heading else None)

    @cached_property
    def prose(self) -> int:
        """Its width if it is running text or a list's item, else 0."""
        if self.href is not None or self.stands_out or "{{" in self.text:
            return 0
        least = 15 if self.listed or _BULLET.match(self.text) else 30 if self.text.endswith((".", "。")) else 50
        return self.width if self.width >= least else 0


class Lines:
    """All the lines of a page, and for each element the run of them that it covers."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.lines: list[Line] = []
        self.pieces: list[Piece] = []
        self.spans: dict[Element, range] = {}  # of pieces; in the page's order
        self._open: Line | None = None
        self._breaks = 0
        self._unseen = _classes("unseen")
        self._blocks = _classes("block")
        self._walk(root, root, Style(), 0, False)
        self._demote_false_headings()
        for line, *below in zip(self.lines, self.lines[1:], self.lines[2:], strict=False):
            if not line.is_item and all(each.is_item for each in below) and line.width <= SHORT:
                line.heads_a_list = line.href is None and any(each.prose for each in below)

    def numbers(self, element: Element) -> range:
        """The numbers of the lines that `element` touches."""
        span = self.spans[element]
        return range(self.pieces[span[0]].line, self.pieces[span[-1]].line + 1) if span else range(0)

    def within(self, element: Element) -> list[Line]:
        numbers = self.numbers(element)
        return self.lines[numbers.start : numbers.stop]

    def owns_lines(self, element: Element) -> bool:
        """Whether the lines that `element` touches hold nothing else."""
        if not (span := self.spans[element]):
            return False
        numbers = self.numbers(element)
        if element.tag not in _INLINE or len(numbers) > 1:
            return True
        return len(span) <= 12 and self.texts(span) == [self.lines[numbers[0]].text]

    def texts(self, span: range) -> list[str]:
        """The text of a run of pieces, line by line."""
        rows: dict[int, str] = {}
        for piece in self.pieces[span.start : span.stop]:
            rows[piece.line] = rows.get(piece.line, "") + piece.text
        return [text for row in rows.values() if (text := " ".join(row.split()))]

    def _demote_false_headings(self) -> None:
        """Some authors pick a heading tag for its looks, and write whole sentences in it."""
        for level, group in groupby(self.lines, lambda line: line.heading):
            run = list(group) if level > 1 else []
            sentences = [line for line in run if line.width > 40 and line.text.endswith((".", "。", ";"))]
            if len(sentences) > 1 or any(line.width > 2 * SHORT for line in sentences):
                for line in run if len(sentences) > len(run) / 2 else sentences:
                    line.heading = 0

    def _walk(self, element: Element, block: Element, style: Style, heading: int, listed: bool) -> None:
        tag, start = element.tag, len(self.pieces)
        classes = element.get("class", "").split()
        self.spans[element] = range(start, start)
        if tag in _NO_TEXT or (len(element) < 3 and not self._unseen.isdisjoint(classes) and tag not in HEADINGS):
            return
        if tag == "i" and element.get("aria-hidden") == "true" and not len(element):
            return  # an icon, drawn by a font from its name
        if tag == "br":
            self._open, self._breaks = None, self._breaks + 1
            return
        inline = tag in _INLINE and self._blocks.isdisjoint(classes)
        if inline and not len(element) and is_hidden(element):
            return
        if not inline:
            self._open, block = None, element
        heading, listed = int(tag[1]) if tag in HEADINGS else heading, listed or tag == "li"
        style = _styled(element, style)
        if inline and classes and self._abuts(element):
            self._add(" ", block, style, heading, listed)
            start = len(self.pieces)
        self._add(element.text, block, style, heading, listed)
        for child in element:
            if isinstance(child.tag, str):
                self._walk(child, block, style, heading, listed)
            self._add(child.tail, block, style, heading, listed)
        if not inline:
            self._open = None
        self.spans[element] = range(start, len(self.pieces))

    def _abuts(self, element: Element) -> bool:
        """Whether only a style sheet parts it from the text before: <span>Posted</span><span class="date">3 May."""
        before = self._open.pieces[-1].text[-1:] if self._open else ""
        first = next(element.itertext(), "")[:1]
        return before.islower() and (first.isupper() or first.isdigit())

    def _add(self, text: str | None, block: Element, style: Style, heading: int, listed: bool) -> None:
        if not text or (self._open is None and not style.keeps_newlines and text.isspace()):
            return
        text = text if text.isascii() else text.translate(_INVISIBLE)
        typed = "\n" in text and (style.keeps_newlines or len(_BULLETED_ROW.findall(text)) > 1)
        for index, row in enumerate(text.split("\n") if typed else [text]):
            if index:
                self._open, self._breaks = None, self._breaks + 1
            if self._open is None:
                if not row.strip().strip("\u200c\u200d"):
                    continue
                self._open, self._breaks = Line(len(self.lines), block, heading, listed, self._breaks), 0
                self.lines.append(self._open)
            self.pieces.append(Piece(row, style, self._open.number))
            self._open.pieces.append(self.pieces[-1])


def names(element: Element) -> tuple[str, ...]:
    """An element's classes, id and test ids, folded."""
    found = _class_names(element.get("class", ""))
    others = [fold_name(value[:100]) for name, value in element.items() if name in _NAMING_ATTRIBUTES and value]
    return (*found, *others) if others else found


@lru_cache(maxsize=4096)
def _class_names(classes: str) -> tuple[str, ...]:
    """Utility classes such as "md:top-[menu]" are left out."""
    return tuple(fold_name(name) for name in classes.split() if "[" not in name and ":" not in name)


@cache
def _classes(kind: str) -> frozenset[str]:
    return frozenset(entry(f"layout.classes.{kind}"))


def is_hidden(element: Element) -> bool:
    """Whether it is hidden until a script or a click shows it."""
    if not element.attrib:
        return False
    classes = element.get("class", "").split()
    if not _classes("hidden").isdisjoint(classes):
        # "hidden md:block" and "d-none d-lg-flex" show on a wide screen.
        return not any(":" in name or (name.startswith("d-") and name.count("-") > 1) for name in classes)
    if element.get("data-bind", "").lstrip().startswith(("visible:", "if:", "ifnot:")):
        return True
    if element.get("id", "").startswith("S:"):  # React streams finished content in hidden elements
        return False
    return not _CONDITIONAL_ATTRIBUTES.isdisjoint(element.keys()) or bool(
        _HIDING_STYLE.search(element.get("style", ""))
    )


def _styled(element: Element, style: Style) -> Style:
    if element.tag in ("b", "strong"):
        return style._replace(bold=True)
    if element.tag in ("i", "em"):
        return style._replace(italic=True)
    if element.tag == "button" or (element.tag == "a" and (element.get("name") is None or element.get("href"))):
        return style._replace(href=element.get("href", "#").strip())
    if element.tag == "pre" or _KEEPS_NEWLINES.search(element.get("class", "") + element.get("style", "")):
        return style._replace(keeps_newlines=True)
    return style
