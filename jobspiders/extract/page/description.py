"""Finds the advert's text: the block most like a description, grown over the sections that belong with it."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import groupby

from jobspiders.extract.htmltree import Element
from jobspiders.extract.page.labels import is_labelled
from jobspiders.extract.page.layout import CORE_SECTIONS, Page
from jobspiders.extract.page.lines import HEADINGS, SHORT, Line
from jobspiders.extract.page.words import phrases

_TEXT_TAGS = HEADINGS | {"p", "ul", "ol", "li", "dl", "dt", "dd", "pre", "blockquote"}
_TABLE_TAGS = frozenset({"table", "thead", "tbody", "tr", "td", "th"})
_KEPT_TAGS = (_TEXT_TAGS - {"pre"}) | _TABLE_TAGS
_SECTION_REACH = 30  # lines under a heading that still count as its section
_MAX_GAP = 1200  # width of prose, under headings that are not known, that may lie between two sections


def find_core(page: Page) -> Element | None:
    """The element that most surely holds a part of the advert."""
    scores: Counter[Element] = Counter()
    weights = [0.0] * len(page.lines)
    for line, weight in _weighted_prose(page):
        weights[line.number] = weight
        for holder, share in zip(_holders(page, line), (1, 0.5, 0.25), strict=False):
            scores[holder] += round(weight * share)
    if not scores:
        return None
    best = scores.most_common(1)[0][0]

    def weight_of(element: Element) -> float:
        numbers = page.numbers(element)
        return sum(weights[numbers.start : numbers.stop])

    known = phrases("layout.descriptions")
    named = [
        (known.entries.index(name), element) for element, found in page.names.items() for name in found if name in known
    ]
    enough = 0.6 * weight_of(best)
    named.sort(key=lambda each: each[0])
    return next((element for _, element in named[:50] if weight_of(element) >= enough), best)


def description_lines(page: Page, core: Element, title: Line | None) -> list[Line]:
    """The lines of the whole advert, in the page's order."""
    lines = _usable(page.within(core))
    if title and lines and lines[0].number <= title.number <= lines[-1].number:
        before = [line for line in lines if line.number < title.number]
        # German adverts, among others, introduce the employer before they name the job.
        introduces = any(line.prose > 150 for line in before) and title.heading != 1
        lines = lines if introduces else lines[len(before) :]
    seen = {line.section for line in lines}
    lines = [*reversed(list(_grow(page, core, title, seen, -1))), *lines, *_grow(page, core, title, seen, 1)]
    return _trimmed(page, _without_repeats(lines), title)


def as_html(page: Page, lines: list[Line]) -> str:
    """The lines with the headings, lists, tables, emphasis and links that the page gave them."""
    outer = next(
        (
            each
            for each in (lines[0].block, *lines[0].block.iterancestors())
            if lines[-1].number in page.numbers(each) and (each.tag not in _KEPT_TAGS or each.tag == "td")
        ),
        page.root,
    )
    html: list[str] = []
    opened: list[Element] = []
    for index, line in enumerate(lines):
        path = _path(line.block, outer)
        shared = sum(a is b for a, b in zip(opened, path, strict=False))
        if index and shared == len(path) == len(opened):
            html.append("<br>" * min(max(line.breaks_before, 1), 2))
        html += (f"</{_tag(each)}>" for each in reversed(opened[shared:]))
        html += ("<td></td>" * _empty_cells_before(page, each) + f"<{_tag(each)}>" for each in path[shared:])
        html.append(_inline_html(line))
        opened = path
    return "".join(html) + "".join(f"</{_tag(each)}>" for each in reversed(opened))


def _weighted_prose(page: Page) -> Iterator[tuple[Line, float]]:
    """Prose counts for more under an advert's headings, or when it talks like an advert."""
    section, reach = None, 0
    for line in page.lines:
        if line.zone != "main":
            continue
        if line.section or line.heading:
            section, reach = line.section, line.number + _SECTION_REACH
        if line.prose and "cookie" not in line.key:
            weight = 3 if section in CORE_SECTIONS and line.number <= reach else 1
            weight += min(phrases("sections.advert.phrases").count_in(line.key[:2000]), 2)
            yield line, line.prose * weight * (0.4 if line.hidden else 1)


def _holders(page: Page, line: Line) -> Iterator[Element]:
    """The containers around a line, innermost first, leaving out mere wrappers."""
    size = 0
    for element in (line.block, *line.block.iterancestors()):
        if element.tag not in _TEXT_TAGS and len(page.numbers(element)) > size:
            size = len(page.numbers(element))
            yield element


def _grow(page: Page, core: Element, title: Line | None, seen: set[str | None], step: int) -> Iterator[Line]:
    """The lines that continue `core`, outward in one direction."""
    waiting: list[Line] = []  # these belong only if the advert goes on beyond them
    inner = core
    for parent in core.iterancestors():
        left_the_card = title is not None and title.number in page.numbers(inner)
        if left_the_card and step < 0:
            return
        page_wide = parent.tag in ("body", "main", "html") or len(page.numbers(parent)) > 0.9 * len(page.lines)
        for sibling, lines in _neighbours(page, parent, inner, step):
            reaches_title = step < 0 and title is not None and lines[0].number <= title.number
            if reaches_title and title:
                lines = [line for line in lines if line.number > title.number]
            lines = _usable(lines)
            sections = {line.section for line in lines if line.section}
            if not _is_prose(lines):
                belongs = False
            elif (sections - seen) & {"tasks", "requirements"}:
                belongs = True
            elif left_the_card:
                belongs = bool(sections - seen - {"employer"}) and not waiting and _alike(sibling, inner)
            elif step < 0:
                belongs = bool(sections) or not page_wide or title is not None
            elif sibling is None or sibling.tag in _TEXT_TAGS:
                belongs = not page_wide or not any(line.prose for line in waiting)
            elif page_wide:
                belongs = bool(sections - seen) and not any(line.prose for line in waiting)
            else:
                belongs = bool(sections) or (len(lines) > 1 and _alike(sibling, inner)) or _talks_like_an_advert(lines)
            waiting += lines[::step]
            if belongs:
                seen |= sections
                yield from waiting
                waiting = []
            if reaches_title:
                yield from _heading_in(waiting)
                return
            if sum(line.prose for line in waiting[:200]) > _MAX_GAP or len(waiting) > 60:
                yield from _heading_in(waiting) if step < 0 else ()
                return
        inner = parent
    yield from _heading_in(waiting) if step < 0 else ()


def _heading_in(above: list[Line]) -> list[Line]:
    """The heading of the advert's first section, which may stand outside that section's element."""
    return above[:1] if above and above[0].section else []


def _neighbours(page: Page, parent: Element, inner: Element, step: int) -> Iterator[tuple[Element | None, list[Line]]]:
    """The lines beside `inner`, nearest first, by the child of `parent` that holds them (None for its own text)."""
    around, own = page.numbers(parent), page.numbers(inner)
    lines = page.lines[own.stop : around.stop] if step > 0 else page.lines[around.start : own.start][::-1]
    owners = (
        {number: child for child in parent if child in page.spans for number in page.numbers(child)} if lines else {}
    )
    for owner, group in groupby(lines, lambda line: None if line.block is parent else owners.get(line.number)):
        yield owner, list(group)[::step]


def _alike(one: Element | None, other: Element) -> bool:
    return (
        one is not None
        and one.tag == other.tag
        and one.get("class", "").split()[:2] == other.get("class", "").split()[:2]
    )


def _is_prose(lines: list[Line]) -> bool:
    """Whether the lines are running text or a section, as opposed to links or a box of facts."""
    linked = sum(line.width + 20 for line in lines if line.href is not None)
    if len(lines) > 1 and lines[0].section and not linked:
        return True
    if all(line.width < 100 for line in lines) and (
        any(map(is_labelled, lines)) or sum(line.prose for line in lines) < 50
    ):
        return False
    return sum(line.prose for line in lines) > linked


def _talks_like_an_advert(lines: list[Line]) -> bool:
    return any(phrases("sections.advert.phrases").occur_in(line.key) for line in lines if line.prose)


def _usable(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.zone == "main" and not _is_control(line)]


def _is_control(line: Line) -> bool:
    if line.block.tag in ("button", "label"):
        return not line.section
    if line.width > SHORT or (line.listed and line.href is None) or line.section:
        return False
    if line.href is not None and phrases("sections.advert.apply").occur_in(line.key):
        return True
    return (line.href is not None or line.width < 30) and phrases("sections.headings.controls").occur_in(line.key)


def _without_repeats(lines: list[Line]) -> list[Line]:
    """Page builders write a block once for each size of screen."""
    kept: list[Line] = []
    first_at: dict[str, int] = {}
    index = 0
    while index < len(lines):
        earlier = first_at.setdefault(lines[index].text, index)
        run = 0
        while (
            earlier + run < index and index + run < len(lines) and lines[earlier + run].text == lines[index + run].text
        ):
            run += 1
        repeated = lines[index : index + run]
        if run and (
            sum(line.width for line in repeated) > 300 or (earlier + run == index and not _in_cell(lines[index]))
        ):
            index += run
        else:
            kept += repeated or [lines[index]]
            index += run or 1
    return kept


def _in_cell(line: Line) -> bool:
    return next(line.block.iterancestors("tr"), None) is not None


def _trimmed(page: Page, lines: list[Line], title: Line | None) -> list[Line]:
    """Without the labels, links and stray headings at either end."""
    repeats_title = [index for index, line in enumerate(lines[:4]) if title and line.key == title.key]
    if repeats_title and not any(line.prose > 100 for line in lines[: repeats_title[-1]]):
        lines = lines[repeats_title[-1] + 1 :]
    solid = [index for index, line in enumerate(lines) if line.prose]
    if not solid:
        return []
    # A list of short items right under the title is a row of facts.
    start = next((index for index in solid if lines[index].width >= 50), solid[0])
    start = next((index for index in range(start) if lines[index].section), start)
    while start and _runs_on(lines[start - 1], lines[start]):
        start -= 1
    if start and lines[start - 1].stands_out and not lines[start].section:
        start -= 1
    return lines[start : _end_of_text(page, lines, solid[-1] + 1)]


def _end_of_text(page: Page, lines: list[Line], end: int) -> int:
    """Go on past the last prose, over short lines in the same paragraphs or in a last section of their own."""
    section = range(0)
    while end < len(lines):
        line, before = lines[end], lines[end - 1]
        if before.section:
            spans = (page.numbers(each) for each in (before.block, *before.block.iterancestors()))
            section = next(span for span in spans if line.number in span)
        heads_more = line.section and end + 1 < len(lines) and lines[end + 1].href is None
        in_section = line.number in section and line.href is None and not line.heading and not is_labelled(line)
        if not (heads_more or in_section or _runs_on(line, before)):
            break
        end += 1
    while lines[end - 1].stands_out and lines[end - 1].heading:
        end -= 1
    return end


def _runs_on(line: Line, neighbour: Line) -> bool:
    """Whether a short line is part of the same text as its neighbour."""
    if line.block is neighbour.block:
        return True
    if line.block.tag not in _TEXT_TAGS or (line.href is not None and not line.href.startswith("mailto:")):
        return False
    return _text_holder(line) is _text_holder(neighbour)


def _text_holder(line: Line) -> Element | None:
    return next((each for each in line.block.iterancestors() if each.tag not in _TEXT_TAGS), None)


def _path(block: Element, outer: Element) -> list[Element]:
    """The elements to write around a line: its own block, and any lists and tables that hold that."""
    path = []
    for element in (block, *block.iterancestors()):
        if element is outer:
            break
        if element is block or element.tag in _KEPT_TAGS:
            path.append(element)
    return path[::-1]


def _tag(element: Element) -> str:
    return str(element.tag) if element.tag in _KEPT_TAGS else "div"


def _empty_cells_before(page: Page, cell: Element) -> int:
    count = 0
    for sibling in cell.itersiblings("td", "th", preceding=True):
        if page.spans.get(sibling):
            break
        count += 1
    return count


def _inline_html(line: Line) -> str:
    html = ""
    for style, pieces in groupby(line.pieces, lambda piece: piece.style):
        text = escape("".join(piece.text for piece in pieces), quote=False).replace("\n", " ")
        text = f"<em>{text}</em>" if style.italic else text
        text = f"<strong>{text}</strong>" if style.bold else text
        html += f'<a href="{escape(style.href)}">{text}</a>' if style.href and style.href[0] != "#" else text
    return html
