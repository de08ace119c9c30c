"""Finds the advert's text: the block most like a description, grown over the sections that belong with it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jobspiders.page.htmltree import Element
from jobspiders.page.labels import is_labelled
from jobspiders.page.layout import CORE_SECTIONS, WORK_SECTIONS, Page
from jobspiders.page.lines import SHORT, TEXT_TAGS, Line
from jobspiders.page.words import phrases

_SECTION_REACH = 30  # lines under a heading that still count as its section
_LEAST_BELOW_A_TITLE = 400  # weight of prose
_MAX_GAP = 1200  # width of prose, under headings that are not known, that may lie between two sections


class _Neighbour(NamedTuple):
    lines: list[Line]
    bare: bool  # text in no container of its own
    alike: bool  # built like the block beside it
    twin: bool  # alike, and by a class too
    page_wide: bool  # one of the page's main parts
    outside_the_card: bool  # beyond the element that holds both the title and the core


def find_core(page: Page, vouched: frozenset[int], below: int = -1) -> Element | None:
    """The element that most surely holds a part of the advert, by the prose under line `below`.

    Lines that another reader has `vouched` for count the more.
    """
    scores: Counter[Element] = Counter()
    weights = [0.0] * len(page.lines)
    for line, weight in _weighted_prose(page):
        if line.number <= below:
            continue
        weight /= 3 if vouched and line.number not in vouched else 1
        weights[line.number] = weight
        for holder, share in zip(_holders(page, line), (1, 0.5, 0.25), strict=False):
            scores[holder] += round(weight * share)
    if not scores or (below >= 0 and max(scores.values()) < _LEAST_BELOW_A_TITLE):
        return None
    best = scores.most_common(1)[0][0]
    if _is_page_wide(page, best):
        # Start from one of the page's parts, so that each of the others has to earn its place.
        best = next((each for each, _ in scores.most_common(10)[1:] if _is_a_section_of(page, each, best)), best)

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
    lines = usable(page.within(core))
    if title and lines and lines[0].number <= title.number <= lines[-1].number:
        before = [line for line in lines if line.number < title.number]
        # German adverts, among others, introduce the employer before they name the job.
        introduces = (any(line.prose > 150 for line in before) or _leads_into(before)) and title.heading != 1
        lines = lines if introduces else lines[len(before) :]
    seen = {line.section for line in lines}
    lines = [*reversed(list(_grow(page, core, title, seen, -1))), *lines, *_grow(page, core, title, seen, 1)]
    if lines and title and title.number < lines[0].number:
        above = usable(page.lines[max(title.number - 1, 0) : title.number])
        lines = [*above, title, *lines] if _leads_into(above) else lines
    return trimmed(page, _without_repeats(_before_other_matter(page, lines)), title) if lines else []


def _before_other_matter(page: Page, body: list[Line]) -> list[Line]:
    """Past the related jobs or the form, only duties and requirements can still be the advert's."""
    last = max((line.number for line in body if line.section in WORK_SECTIONS), default=body[len(body) // 3].number)
    end = next((line.number for line in page.lines[last : body[-1].number] if line.ends_the_advert), None)
    return body if end is None else [line for line in body if line.number < end]


def _leads_into(lines: list[Line]) -> bool:
    """Whether the last line is a sentence that the title finishes: "Our works in Leeds is looking for a"."""
    return any(line.prose and phrases("sections.headings.run_ins").end(line.key) for line in lines[-1:])


def _is_page_wide(page: Page, element: Element) -> bool:
    return element.tag in ("body", "main", "html") or len(page.numbers(element)) > 0.9 * len(page.lines)


def _is_a_section_of(page: Page, part: Element, whole: Element) -> bool:
    numbers = page.numbers(part)
    with_the_line_above = page.lines[max(numbers.start - 1, 0) : numbers.stop]
    return whole in part.iterancestors() and any(line.section in WORK_SECTIONS for line in with_the_line_above)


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
        if element.tag not in TEXT_TAGS and len(page.numbers(element)) > size:
            size = len(page.numbers(element))
            yield element


def _grow(page: Page, core: Element, title: Line | None, seen: set[str | None], step: int) -> Iterator[Line]:
    """The lines that continue `core`, outward in one direction. `seen` gathers the kinds of their sections."""
    waiting: list[Line] = []  # these belong only if the advert goes on beyond them
    for neighbour in _neighbours(page, core, title, step):
        # Page builders put a heading and its text in blocks of their own.
        lines = [*waiting[-1:], *neighbour.lines] if step > 0 and waiting and waiting[-1].section else neighbour.lines
        sections = {line.section for line in lines if line.section}
        belongs = _is_prose(lines) and (
            _precedes(neighbour, sections, title) if step < 0 else _continues(neighbour, sections, seen, waiting)
        )
        is_a_short_row = step > 0 and neighbour.twin and not waiting and _is_plain_row(neighbour.lines)
        waiting += neighbour.lines[::step]
        if belongs or is_a_short_row:
            seen |= sections
            yield from waiting
            waiting = []
        elif len(waiting) > 60 or sum(line.prose for line in waiting) > _MAX_GAP:
            break
    if step < 0 and waiting and waiting[0].section:
        yield waiting[0]  # the first section's heading, standing outside its element


def _precedes(neighbour: _Neighbour, sections: set[str], title: Line | None) -> bool:
    """All prose between the title and the core belongs."""
    return title is not None or bool(sections) or not neighbour.page_wide


def _continues(neighbour: _Neighbour, sections: set[str], seen: set[str | None], waiting: list[Line]) -> bool:
    """The farther from the core, the more a block must look like a section that the advert still lacks."""
    unseen = sections - seen
    after_a_gap = any(line.prose and not _is_quoted(line) for line in waiting)
    if neighbour.outside_the_card:
        return bool(unseen & WORK_SECTIONS)
    if sections & WORK_SECTIONS:
        return True
    if neighbour.page_wide:
        is_a_row = neighbour.twin and _is_plain_row(neighbour.lines)
        is_more = neighbour.bare or is_a_row or bool(unseen) or _turns_of_phrase(neighbour.lines) > (not neighbour.twin)
        # Under headings that no vocabulary has, the duties and requirements are still to come.
        is_more |= not seen & WORK_SECTIONS and _is_a_headed_block([*waiting[-1:], *neighbour.lines])
        return is_more and not after_a_gap
    is_alike = neighbour.twin or (neighbour.alike and len(neighbour.lines) > 1)
    return neighbour.bare or bool(sections) or is_alike or _turns_of_phrase(neighbour.lines) > 0


def _is_a_headed_block(lines: list[Line]) -> bool:
    """One heading over a list or several paragraphs. A row of cards has a heading or a link to each."""
    is_headed = any(line.stands_out or line.heads_a_list for line in lines[:2])
    paragraphs = sum(bool(line.prose) for line in lines)
    return (
        is_headed
        and paragraphs > max(2, 2 * sum(line.stands_out for line in lines))
        and not any(line.href for line in lines)
    )


def _is_quoted(line: Line) -> bool:
    """Careers sites break an advert up with a colleague's words."""
    return line.text[0] in '"“„«' or any(each.tag == "blockquote" for each in (line.block, *line.block.iterancestors()))


def _neighbours(page: Page, core: Element, title: Line | None, step: int) -> Iterator[_Neighbour]:
    """The blocks beside `core`, then those beside each of its ancestors; upward, only as far as the title."""
    inner = core
    for parent in core.iterancestors():
        around, own = page.numbers(parent), page.numbers(inner)
        top = title.number + 1 if title and title.number < own.stop else 0
        lines = page.lines[own.stop : around.stop] if step > 0 else page.lines[max(around.start, top) : own.start]
        children = (child for child in parent if lines and child in page.spans)
        owners = {number: child for child in children for number in page.numbers(child)}
        for owner, numbers in groupby((line.number for line in lines[::step]), owners.get):
            block = [page.lines[number] for number in sorted(numbers)]
            yield _Neighbour(
                usable(block),
                bare=owner is None or owner.tag in TEXT_TAGS or block[0].block is parent,
                alike=(alike := _alike(owner, inner)),
                twin=alike and bool(inner.get("class")),
                page_wide=_is_page_wide(page, parent),
                outside_the_card=title is not None and title.number in own,
            )
        inner = parent


def _alike(one: Element | None, other: Element) -> bool:
    return (
        one is not None
        and one.tag == other.tag
        and one.get("class", "").split()[:2] == other.get("class", "").split()[:2]
    )


def _is_prose(lines: list[Line]) -> bool:
    """Whether the lines are running text or a section, as opposed to links or a box of facts."""
    linked = sum(line.width + 20 for line in lines if line.href is not None)
    is_a_box_of_facts = sum(map(is_labelled, lines[:30])) > 2 and not any(line.prose for line in lines)
    if len(lines) > 1 and lines[0].section and not (linked or is_a_box_of_facts):
        return True
    if all(line.width < 100 for line in lines) and (
        any(is_labelled(line) or (line.heading and line.listed) for line in lines)
        or sum(line.prose for line in lines) < 50
    ):
        return False
    # A sentence with a link under it is a call to action.
    return sum(line.prose for line in lines) > linked + 100 * bool(linked)


def _is_plain_row(lines: list[Line]) -> bool:
    """Some editors give each line a block, however short."""
    return len(lines) == 1 and lines[0].href is None and not lines[0].stands_out


def _turns_of_phrase(lines: list[Line]) -> int:
    return phrases("sections.advert.phrases").count_in(" ".join(line.key for line in lines if line.prose))


def usable(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.zone == "main" and not is_control(line)]


def is_control(line: Line) -> bool:
    if line.block.tag in ("button", "label"):
        return not line.section
    if line.prose and line.width < 2 * SHORT and phrases("sections.headings.asides").occur_in(line.key):
        return True
    if line.width > SHORT or (line.listed and line.href is None) or line.section:
        return False
    if line.key in ("header", "footer"):  # a template's name for a part that the employer left empty
        return True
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


def trimmed(page: Page, lines: list[Line], title: Line | None) -> list[Line]:
    """Without the labels, links and stray headings at either end."""
    repeats_title = [index for index, line in enumerate(lines[:4]) if title and line.key == title.key]
    before = lines[: repeats_title[-1]] if repeats_title else []
    if repeats_title and not (any(line.prose > 100 for line in before) or _leads_into(before)):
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
    # In a table of terms, a short row may come between the prose and a last section.
    rows = [index for index, line in enumerate(lines[:-1]) if line.section and line.block.tag in ("th", "dt")]
    return lines[start : _end_of_text(page, lines, max([solid[-1], *(index + 1 for index in rows)]) + 1)]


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
    if line.block.tag not in TEXT_TAGS or (line.href is not None and not line.href.startswith("mailto:")):
        return False
    return line.holder is neighbour.holder
