"""Parts an advert into lines, and groups them into sections under their headings, marked up or only typed."""

import re
from dataclasses import dataclass, field
from typing import Literal

from jobspiders.fields.advert.headings import Kind, is_mild_wish, subject_of

_LONGEST_HEADING = 120
_LONGEST_LEAD_IN = 300
_LONGEST_TYPED_HEADING = 70
LONGEST_LABEL = 45
# The ranks of lines that stand for headings, below <h1> to <h6>.
_BOLD, _TYPED, _LEAD_IN, _SHORT_LINE, _INLINE = range(7, 12)
_HEADING_NOUNS = (" Requirements", " Qualifications", " Responsibilities")
_LISTS = ("requirements", "preferred", "benefits", "duties")

_MARKER = re.compile(
    r"(?:[•●▪►➢·・]|o(?= [A-Z])|\(?\d{1,2}(?:[.)](?!\d)|\.-| ?[-–] (?=\D))|[(（]?\d{1,2}[、）．]"
    r"|[①-⑳→⇒■□◆◇◎○★☆※>–—]|[*?+_-](?![\d*])"
    r"|[\u2600-\u27bf\u2b50\u23e9-\u23fa\U0001f300-\U0001faff][\ufe0f\u200d]*+)++ *"
)
_PLAIN_BULLETS = "•●▪►➢·・-*–—"
_TYPED_HEADING = re.compile(r"[■◆●▼★◎] ?[^\s:：]{1,12}$|#{1,6} \w|\*\*[^*]+\*\*:?$|[【\[＜<《].{1,30}[】\]＞>》]$")
_MARKDOWN_HEADING = re.compile(r"\n(?:(#{1,6}) (.+)|(\*\*.+\*\*[:： ]*)(?=\n))")
_LABEL = re.compile(
    rf"[【\[＜《]([^】\]＞》\n]{{1,20}})[】\]＞》][:： ]*"
    rf"|([^:：\t\n]{{2,{LONGEST_LABEL}}}+)(?:[:：](?!//|(?<=\d.)\d)|\t)[:：\s]*"
    r"|([\u3040-\u9fff]{2,8})[/／ ]\s*"
)


@dataclass(slots=True, eq=False)
class Section:
    kind: Kind | None
    heading: str  # the nearest one
    named_by: str = ""  # the heading that gave the kind, which may be an outer one
    rank: int = 0
    lines: list["Line"] = field(default_factory=list, repr=False)  # without the heading


@dataclass(slots=True, eq=False)
class Line:
    start: int
    end: int
    text: str  # without its bullet or number
    kind: Literal["heading", "item", "row", "prose"]
    section: Section
    marker: str = ""  # the first sign of an item's bullet or number
    label: str = ""  # of "Label: value"
    value_at: int = 0  # where in `text` the value starts


def outline(text: str, markdown: str) -> tuple[list[Line], list[Section]]:
    """`markdown` is the same advert, and says which lines were marked up as headings."""
    reader = _Outline(_marked_headings(markdown))
    lines = _lines(text, reader.sections[0])
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        reader.read(line, following)
    if not any(section.kind == "requirements" for section in reader.sections):
        for section in reader.sections:  # "Desired skills" are the requirements of an advert that lists no others
            if section.kind == "preferred" and is_mild_wish(section.named_by):
                section.kind = "requirements"
    return lines, reader.sections


def _marked_headings(markdown: str) -> dict[str, int]:
    found = _MARKDOWN_HEADING.findall(f"\n{markdown}\n")
    return {
        (words or bold).replace("*", "").replace("\\", "").strip(): len(level) or _BOLD for level, words, bold in found
    }


def _lines(text: str, section: Section) -> list[Line]:
    lines, at = [], 0
    for written in text.split("\n"):
        start, at = at, at + len(written) + 1
        words = written.strip()
        if not words:
            continue
        if written[:2] == "• " and written[2:3].isalpha() and written[3:4] != " " and "\t" not in words:
            line = Line(start + 2, start + len(words), words := words[2:], "item", section, "•")  # the usual case
        else:
            line = _line(start + written.index(words[0]), words, section)
            words = line.text
        head = words[: LONGEST_LABEL + 1]
        if (":" in head or line.kind == "row" or not head.isascii()) and (label := _LABEL.match(words)):
            line.label, line.value_at = (label[1] or label[2] or label[3]).strip(), label.end()
        lines.append(line)
    return lines


def _line(start: int, words: str, section: Section) -> Line:
    end = start + len(words)
    if "\t" in words:
        return Line(start, end, words, "row", section)
    if not words[0].isalpha() or words[:2] == "o ":
        if words[0] == words[-1] == "*" and words[1:2] not in "* " and len(words) > 2:  # "*Requirements*"
            return Line(start + 1, end - 1, words[1:-1], "prose", section)
        if (marker := _MARKER.match(words)) and marker.end() < len(words):
            return Line(start + marker.end(), end, words[marker.end() :], "item", section, words[0])
    return Line(start, end, words, "prose", section)


class _Outline:
    def __init__(self, marked: dict[str, int]) -> None:
        self._marked = marked
        self.sections = [Section(None, "")]
        self._open = [self.sections[0]]  # the sections in force, the outermost first

    def read(self, line: Line, following: Line | None) -> None:
        could_head = len(line.text) <= (_LONGEST_TYPED_HEADING if line.kind == "item" else _LONGEST_LEAD_IN)
        if could_head and line.kind != "row" and (rank := self._rank(line, following)):
            line.kind = "heading"
            line.section = self._begin(line.text, rank)
            return
        if line.label and subject_of(line.label).is_whole:
            self._read_labelled(line)
            return
        if line.kind != "item" and self._is_past_its_list(line, following):
            self._end(line)
        line.section = self._open[-1]
        line.section.lines.append(line)

    def _read_labelled(self, line: Line) -> None:
        """A line such as "Requirements: a degree" opens a section. In a list, it is a section of one line."""
        outer = self._open[-1]
        if line.kind == "item" and outer.kind in ("benefits", "duties", "preferred") and outer.rank < _INLINE:
            line.section = outer
        else:
            line.section = self._begin(line.label, _INLINE)
            if line.kind != "prose":
                self._open.pop()
        line.section.lines.append(line)

    def _rank(self, line: Line, following: Line | None) -> int | None:
        text = line.text
        if line.kind == "item" and not self._heads_list(line, following):
            return None
        leads_in = text[-1] in ":："
        has_value = 0 < line.value_at < len(text)
        if len(text) <= _LONGEST_HEADING and not has_value:
            if rank := self._marked.get(text):
                return rank
            if not text[0].isalpha() and _TYPED_HEADING.match(text):
                return _BOLD
        if (
            len(text) <= _LONGEST_TYPED_HEADING
            and not (has_value or text[0].isdigit())
            and (text[-1] != "." or len(text) < 25 or text.endswith(".."))
        ):
            subject = subject_of(text)
            before_list = following is not None and following.kind == "item"
            if subject.is_whole and (leads_in or before_list or subject.kind != self._open[-1].kind):
                return _TYPED
            if subject.kind and not leads_in and (text.isupper() or text[-1] == "?" or before_list):
                return _TYPED
            is_named = text.endswith(_HEADING_NOUNS) and text.istitle()  # "Line Cook Requirements"
            if is_named and subject.kind in _LISTS and self._may_begin(subject.kind, following):
                return _TYPED
            if before_list and not leads_in and text[0].isupper():
                return _SHORT_LINE
        return _LEAD_IN if leads_in else None

    def _may_begin(self, kind: Kind | None, following: Line | None) -> bool:
        """After the list of requirements, a second such heading above a paragraph is the small print's."""
        is_second = kind == "requirements" and any(section.kind == kind for section in self.sections)
        is_prose = following is not None and len(following.text) > _LONGEST_HEADING
        return kind != self._open[-1].kind and not (is_second and is_prose)

    def _heads_list(self, line: Line, following: Line | None) -> bool:
        """Whether a line with a bullet, a number or an emoji is a heading all the same: "💼 What you'll do"."""
        is_plain, leads_in = line.marker in _PLAIN_BULLETS, line.text[-1] in ":："
        if not is_plain and (leads_in or line.text in self._marked or (following and following.marker == "•")):
            return True
        stands_out = leads_in or not is_plain or (following is not None and following.marker != line.marker)
        return stands_out and subject_of(line.text).is_whole and (leads_in or " " in line.text or not is_plain)

    def _begin(self, heading: str, rank: int) -> Section:
        kind, is_whole = subject_of(heading)
        above = self._open[-1]
        if rank == _LEAD_IN and not is_whole and not above.lines and above.kind in _LISTS and kind not in _LISTS[:3]:
            kind = None
        if above.kind == "benefits" and not above.lines and rank >= _TYPED and (not is_whole or kind == "role"):
            kind = None
        if not is_whole and kind in _LISTS[:3] and self._is_among_duties(heading, rank):
            kind = None
        # A heading straight under another belongs to it, whatever their ranks.
        is_subheading = kind is None and not above.lines and above.rank > 0
        while not is_subheading and self._open[-1].rank >= rank:
            self._open.pop()
        outer = self._open[-1]
        inherits = kind is None or (
            kind == "requirements" and outer.kind == "preferred" and rank > _TYPED and not outer.lines
        )
        inherits |= (
            outer.kind == "benefits" and kind in ("place", "terms", "pay") and rank > outer.rank and rank != _INLINE
        )
        if inherits and outer.rank > 1:  # an <h1> is the advert's title
            section = Section(outer.kind, heading, outer.named_by, rank)
        else:
            section = Section(kind, heading, heading, rank)
        self.sections.append(section)
        self._open.append(section)
        return section

    def _is_among_duties(self, heading: str, rank: int) -> bool:
        """ "Customer Experience" heads some of the duties, and not the experience that is required."""
        is_inside = any(section.kind == "duties" and section.rank < rank for section in self._open)
        is_first = self._open[-1].kind == "duties" and not self._open[-1].lines
        return is_first or (is_inside and heading.count(" ") < 3 and heading[-1] not in ":：")

    def _is_past_its_list(self, line: Line, following: Line | None) -> bool:
        """Prose after a list is about something else, unless the list goes on after it."""
        section = self._open[-1]
        if not section.lines or not section.rank:
            return False
        if section.rank == _INLINE and (
            line.label or len(line.text) > _LONGEST_HEADING or section.kind in ("pay", "place", "terms")
        ):
            return True
        is_stray_item = len(line.text) < _LONGEST_TYPED_HEADING and line.text[-1] not in ".!?。" and not line.label
        goes_on = is_stray_item or line.text[0].islower() or (following is not None and following.kind == "item")
        return not goes_on and any(each.kind == "item" for each in section.lines[-2:])

    def _end(self, line: Line) -> None:
        ended = self._open.pop()
        outer = self._open[-1] if self._open else ended
        leaves_benefits = outer.kind == "benefits" and ended.kind in ("duties", "requirements") and not line.label
        if ended.rank != _INLINE or outer.rank == 0 or leaves_benefits:
            self.sections.append(Section(None, ""))
            self._open = [self.sections[-1]]
