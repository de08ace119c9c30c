"""Facts that a page labels: by words, in a table, by an icon or by a class name."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from jobspiders.page.htmltree import Element
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.tags import is_money
from jobspiders.page.words import entry, fold_name, phrases
from jobspiders.text.words import key as word_key

MAX_VALUE = 200

_COLON = re.compile(r"[:：】]")
_WORDED_COLON = re.compile(r"(?<!\d)[:：】]")  # not that of a time of day
_GAP = re.compile(r" +")
_DASH = re.compile(r"\s?[–—]\s|\s?-\s")
_FIELD_BREAK = re.compile(r"\s[|·•]\s(?=[^:：|·•]{2,30}[:：])")
_PART_BREAK = re.compile(r"\s[-–|·•]\s(?=\D)")
_LABEL_JOINT = re.compile(r"\s(?:and|und|et|y|&)\s|[(/（]")
_ICON_TAGS = frozenset({"i", "svg", "img", "mat-icon", "use", "span"})
_ICON_ATTRIBUTES = ("class", "alt", "aria-label", "data-icon", "data-testid", "name", "href", "xlink:href", "src")
_DATES = ("posted_at", "updated_at", "expires_at")
_MAX_VALUES = 30  # of one label


class Fact(NamedTuple):
    name: str
    value: str
    line: int
    label: str = ""


def labelled_facts(page: Page, numbers: range) -> Iterator[Fact]:
    """ "Label: value", a label with its value on the next line, and tables with a row of labels."""
    in_headers = set()
    for row in page.root.iter("tr"):
        for fact in _column_facts(page, row):
            in_headers.add(fact.line)
            yield from [fact] if fact.value else []
    for line in page.content:
        if (
            line.number not in numbers
            or line.number in in_headers
            or (line.href is not None and not _COLON.search(line.text))
        ):
            continue
        is_only_a_label = (line.stands_out or line.block.tag == "td") and _COLON.search(line.text[:-1]) is None
        if name := _compound_label(line.text) if is_only_a_label else _label(line.key):
            yield from (Fact(name, value, line.number, line.text) for value in _values_below(page, line, name))
            if name == "place" and line.stands_out:
                yield from _further_places(page, line)
        elif line.width <= 2 * MAX_VALUE:
            yield from _inline_facts(line)


def guessed_facts(pairs: list[Fact]) -> Iterator[Fact]:
    """The pairs whose unknown label has a telling word, as "Anticipated pay range" has."""
    for pair in (each for each in pairs if each.name == "unknown"):
        key = word_key(pair.label)
        if key in phrases("facts.vague_labels.place"):
            yield pair._replace(name="whereabouts")
        elif key in phrases("facts.vague_labels.company"):
            yield pair._replace(name="poster")
        elif key.count(" ") < 4 and not phrases("facts.label_words_aside.words").occur_in(key):
            names = (name for name in entry("facts.label_words") if phrases(f"facts.label_words.{name}").occur_in(key))
            yield from (pair._replace(name=name) for name in islice(names, 1))


def unknown_facts(page: Page, numbers: range) -> Iterator[Fact]:
    """Pairs whose label is in no vocabulary. They have the same shape in any language."""
    lines = page.lines[numbers.start : numbers.stop + 1]
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if line.zone not in ("main", "side") or line.hidden or line.href is not None or line.width > MAX_VALUE / 2:
            continue
        label, *rest = _COLON.split(line.text, maxsplit=1)
        if not (rest or line.stands_out) and _is_dashed(line) and _is_dashed(page.lines[line.number - 1]):
            label, *rest = _DASH.split(line.text, maxsplit=1)
        value = rest[0].strip() if rest else ""
        if not rest and len(line.parts) == 2 and line.pieces[0].style.bold and not line.stands_out:
            label, value = line.parts
        elif not value and below and _stands_over(page, line, below):
            value = below.text
        key = word_key(label)
        is_a_pair = 0 < len(value) <= 60 and 0 < len(label) <= 35 and (not label[-1].isdigit() or is_money(value))
        if is_a_pair and not _label(key):
            is_aside = phrases("facts.not_places.labels").occur_in(key) and not is_money(value)
            yield Fact("aside" if is_aside else "unknown", value, line.number, label)


def _is_dashed(line: Line) -> bool:
    return _DASH.search(line.text, 3, 30) is not None


def _stands_over(page: Page, label: Line, value: Line) -> bool:
    """Whether two lines are set as a label and its value: by the first one's looks, or alone in one element."""
    if value.href is not None or label.heading == 1 or _WORDED_COLON.search(value.text):
        return False
    if (label.stands_out or label.block.tag == "td") and not value.stands_out:
        return True
    parent = label.block.getparent()
    return parent is not None and label.width < 30 and page.numbers(parent) == range(label.number, value.number + 1)


def named_facts(page: Page, numbers: range) -> Iterator[Fact]:
    """Values in an element such as <span class="job-location">, or after an icon such as a map pin."""
    pieces = range(*(bisect_left(page.pieces, end, key=attrgetter("line")) for end in (numbers.start, numbers.stop)))
    for element, span in page.spans.items():
        if span.start not in pieces:
            continue
        if not span:
            name, span = _icon_fact(page, element)
        elif len(span) <= 12 and (names := page.names.get(element)):
            name = next(filter(None, map(_fact_named, names)), None)
        else:
            continue
        if name and span and page.lines[number := page.pieces[span[0]].line].zone in ("main", "side"):
            texts = [text for text in page.texts(span) if not _label(word_key(text))]
            if len(texts) == 1 or (name == "place" and texts and element.tag in ("ul", "ol")):
                for text in texts:
                    label, *rest = _COLON.split(text, maxsplit=1)
                    value = rest[0].strip() if rest and _label(word_key(label)) else text
                    yield from [Fact(name, value, number)] if len(value) <= MAX_VALUE / 2 else []


@lru_cache(maxsize=4096)
def _fact_named(name: str) -> str | None:
    if phrases("facts.not_pay.guesses").occur_in(name):
        return "aside"
    found = (kind for kind in entry("facts.names") if phrases(f"facts.names.{kind}").occur_in(name))
    bare = (kind for kind in entry("facts.bare_names") if name in phrases(f"facts.bare_names.{kind}"))
    return next(found, None) or next(bare, None)


@cache
def _labels() -> dict[str, str]:
    return {label: name for name in entry("facts.labels") for label in phrases(f"facts.labels.{name}").entries}


def is_labelled(line: Line) -> bool:
    """Whether the line is a fact's label, or a label with its value."""
    return line.width <= MAX_VALUE and (_label(line.key) is not None or any(_inline_facts(line)))


def is_label(key: str) -> bool:
    return key in _labels()


def _label(key: str) -> str | None:
    return _labels().get(key)


def _compound_label(label: str) -> str | None:
    """In "Salary and grade:" or "Salary (gross):", the first part names the fact."""
    name = _label(word_key(label))
    if name is None and len(label) < 45:
        name, *others = (_label(word_key(part)) for part in _LABEL_JOINT.split(label.lstrip("•-*【 ")))
        if others and {name, *others} <= {"place", "city", "region", "country"}:
            return "place"
        return name if name in ("pay", "place", "employment_type", *_DATES) or others == [name] else None
    return name


def _inline_facts(line: Line) -> Iterator[Fact]:
    # Labels in elements of their own, perhaps several to a line.
    marks = [index for index, part in enumerate(line.parts[:-1]) if _label(word_key(part))]
    if marks and (marks[0] == 0 or line.parts[marks[0]].endswith(":")):
        for start, end in zip(marks, [*marks[1:], len(line.parts)], strict=True):
            parts = line.parts[start + 1 : end]
            stop = next((index for index, part in enumerate(parts) if index and part.endswith(":")), len(parts))
            value = " ".join(parts[:stop]).replace(" ,", ",").strip(" :：|")
            if value and len(value) <= MAX_VALUE:
                yield Fact(_labels()[word_key(line.parts[start])], value, line.number, line.parts[start])
        return
    # Each pair may have an element of its own, and nothing between them.
    is_parted = len(line.parts) > 1 and all(_WORDED_COLON.search(part, 1, len(part) - 1) for part in line.parts)
    texts = line.parts if is_parted else _FIELD_BREAK.split(line.text)
    for field in (each for text in texts for each in _fields(text)):
        label, *rest = _COLON.split(field, maxsplit=1)
        if rest and (name := _compound_label(label)):
            if 0 < len(value := rest[0].strip(" :：")) <= MAX_VALUE:
                yield Fact(name, value, line.number, label)
        elif len(field) < 120:
            label, *rest = _DASH.split(field, maxsplit=1)
            if rest and (name := _label(word_key(label))) and name not in ("title", "company"):
                # In "Contract - W2", the label is the value.
                yield Fact(name, field if name == "employment_type" else rest[0], line.number, label)
                continue
            yield from (fact for part in _PART_BREAK.split(field) if (fact := _dated(part, line)))


def _fields(text: str) -> Iterator[str]:
    """Parted before each further label that is known: "Location: Leeds, Job type: Part time"."""
    start = 0
    for colon in islice(_WORDED_COLON.finditer(text), 1, 8):
        gaps = [gap.end() for gap in _GAP.finditer(text, start, colon.start())][-3:]
        at = next((at for at in gaps if text[at].isupper() and _label(word_key(text[at : colon.start()]))), None)
        if at and _COLON.search(text, start, at):
            yield text[start:at].rstrip(" ,;/-–")
            start = at
    yield text[start:]


def _dated(text: str, line: Line) -> Fact | None:
    """A date needs no colon: "Posted on 3 May"."""
    words = text.split() if len(text) < 60 else []
    for count in range(min(len(words) - 1, 4), 0, -1):
        if (name := _label(word_key(" ".join(words[:count])))) in _DATES and name:
            return Fact(name, " ".join(words[count:]), line.number)
    return None


def _values_below(page: Page, label: Line, name: str) -> list[str]:
    below = page.lines[label.number + 1 : label.number + 1 + _MAX_VALUES]
    below = below[1:] if below and not below[0].key else below  # a colon in a cell of its own
    if name == "place" and len(below) > 1 and below[0].text.endswith(":") and below[0].key.count(" ") > 2:
        below = below[1:]  # "2 vacancies in these locations:"
    if not below or below[0].zone != label.zone or _label(below[0].key) or _is_heading_after(below[0], label):
        return []
    first = below[0]
    holder = next(first.block.iterancestors("ul", "ol", "dd"), first.block)
    if name == "place" and label.number not in page.numbers(holder):
        below = [line for line in below if line.number in page.numbers(holder) and (line is first or not line.href)]
    else:
        below = [first]
    values = [_without_links(line) for line in below if len(line.text) <= MAX_VALUE]
    # Within one block, further lines of a place are its address or the way there.
    return values[:2] if holder is first.block else values


def _further_places(page: Page, label: Line) -> Iterator[Fact]:
    """Under a heading, a remark or the office's name may come before the address."""
    for line in page.lines[label.number + 2 : label.number + 5]:
        if line.heading or line.zone != label.zone or is_labelled(line) or _is_heading_after(line, label):
            return
        if line.width < 100 and line.href is None:
            yield Fact("address", line.text, line.number)


def _is_heading_after(line: Line, label: Line) -> bool:
    is_label = line.text.endswith((":", "：")) or _label(word_key(_COLON.split(line.text)[0])) is not None
    return is_label or bool(line.section and line.stands_out) or (line.block.tag == "dt" == label.block.tag)


def _without_links(line: Line) -> str:
    """A value without a trailing link such as "View map"."""
    last = line.pieces[-1]
    trailing = line.href is None and last.style.href is not None and len(line.parts) > 1
    return line.text.removesuffix(last.text.strip()).strip() if trailing and len(last.text) < 12 else line.text


def _column_facts(page: Page, row: Element) -> Iterator[Fact]:
    """The facts in the one row under a row of labels."""
    if len(row) < 2 or not _is_header_row(page, row):
        return
    values, group = row.getnext(), row.getparent()
    if values is None and group is not None and (body := group.getnext()) is not None and len(body):
        values = body[0]
    if values is None or len(values) != len(row) or _is_header_row(page, values):
        return
    is_a_list = (
        (further := values.getnext()) is not None and len(further) == len(row) and not _is_header_row(page, further)
    )
    for header, cell in zip(row, values, strict=True):
        label, texts = page.within(header), page.texts(page.spans.get(cell, range(0)))
        if label and label[0].zone in ("main", "side") and (name := _label(label[0].key)):
            fact = Fact("other" if is_a_list else name, "".join(texts[:1])[:MAX_VALUE], label[0].number, label[0].text)
            yield fact


def _is_header_row(page: Page, row: Element) -> bool:
    if not all(cell in page.spans for cell in row):
        return False
    return all(cell.tag == "th" for cell in row) or all(
        len(lines := page.within(cell)) == 1 and _label(lines[0].key) for cell in row
    )


def _icon_fact(page: Page, icon: Element) -> tuple[str | None, range]:
    """What an icon or a label for screen readers stands for, and the pieces of text that follow it."""
    nothing = None, range(0)
    if icon.tag not in _ICON_TAGS:
        return nothing
    hints = [each.get(name, "") for each in (icon, *icon[:2]) for name in _ICON_ATTRIBUTES]
    words = fold_name(" ".join(hint.rpartition("/")[2][:80] for hint in hints if not hint.startswith("data:")))
    said = fold_name((icon.text or "")[:40])
    name = _label(said) if icon.tag == "span" else None
    name = name or next(
        (kind for kind in entry("facts.icons") if phrases(f"facts.icons.{kind}").occur_in(f"{words} {said}")), None
    )
    start = page.spans[icon].start
    row = next((each for each in icon.iterancestors() if page.spans[each].stop > start), None) if name else None
    if row is None or start - page.spans[row].start > 8:
        return nothing
    line = page.lines[page.pieces[start].line]
    others = (
        page.spans.get(each, range(0)).start
        for each in islice(icon.itersiblings(), 10)
        if each.tag == icon.tag and not page.spans.get(each)
    )
    end = min(next((other for other in others if other > start), page.spans[row].stop), start + 12)
    end = next(
        (
            at
            for at in range(start, end)
            if page.pieces[at].line > line.number + (not line.key or bool(_label(line.key)))
        ),
        end,
    )
    return name, range(start, end)
