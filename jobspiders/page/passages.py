"""Settles where an advert starts and ends. A passage at either end stays by two votes of three.

The votes are the page's layout (`description`), a second reader (`witness`), and the passage's own likeness to an
advert's.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from jobspiders.page.description import trimmed, usable
from jobspiders.page.htmltree import Element
from jobspiders.page.layout import WORK_SECTIONS, Page
from jobspiders.page.lines import TEXT_TAGS, Line
from jobspiders.page.witness import share
from jobspiders.page.words import phrases

Passage = list[Line]

_HELD = 0.6  # of a passage's prose, for a reader to vote for it
_OWN = 0.6  # of the prose, for one element to be the advert's own
_LEAST_OWN = 400
_REACH = 120  # lines beyond the advert


def passages(page: Page, lines: list[Line]) -> list[Passage]:
    """The lines, parted at headings and wherever the page puts something else between them."""
    found = [lines[:1]] if lines else []
    for before, line in pairwise(lines):
        is_only_headings = len(found[-1]) < 3 and all(map(_heads, found[-1]))
        if not is_only_headings and (_heads(line) or _is_interrupted(page, before, line)):
            found.append([])
        found[-1].append(line)
    return found


def is_like_an_adverts(passage: Passage) -> bool:
    """By a known heading, a heading over a list, or an advert's turns of phrase."""
    if is_a_section(passage):
        return True
    text = " ".join(line.key for line in passage[:50] if line.prose and line.href is None)
    return phrases("sections.advert.phrases").occur_in(text) and not _is_small_print(passage)


def is_a_section(passage: Passage) -> bool:
    """Words such as "the job" and "about us" also head a site's own boxes, which hold little prose."""
    heads = {"list" if line.heads_a_list else line.section for line in passage[:3]} - {None}
    is_weak = heads <= {"role", "employer"} and sum(line.prose for line in passage if not line.hidden) < 100
    return bool(heads) and not is_weak and len(passage) > 1


def is_loosely_joined(page: Page, parts: list[Passage]) -> bool:
    """Whether a passage that is no section of the work lies beyond something of the site's."""
    return any(
        _is_interrupted(page, before[-1], part[0]) and not any(line.section in WORK_SECTIONS for line in part[:3])
        for before, part in pairwise(parts)
    )


def has_a_stray_end(page: Page, body: list[Line]) -> bool:
    """Whether there is prose in another kind of block, beyond an element that holds a whole advert."""
    own = _own_element(page, body)
    if own is None or not _is_whole([line for line in body if line.number in page.numbers(own)]):
        return False
    outside = [line for line in body if line.number not in page.numbers(own) and not _is_built_like(own, line)]
    return any(line.prose for line in outside) and not any(line.section in WORK_SECTIONS for line in outside[:1])


def settled(page: Page, body: list[Line], title: Line | None, second: frozenset[int]) -> list[Line]:
    """`body`, with the passages that it missed and without those that are the site's."""
    if not body:
        return body
    below = usable(page.lines[body[-1].number + 1 : body[-1].number + _REACH])
    missed = [*_missed_above(page, body, title, second), *_missed_below(page, body[-1], below, second)]
    missed += _missed_beside(page, body)
    parts = passages(page, sorted({line.number: line for line in (*body, *missed)}.values(), key=lambda x: x.number))
    # A reader that lost much of the advert says nothing by leaving a passage out.
    objector = second if share(body, second) > _HELD else None
    parts = _without_what_follows(page, parts)
    end = max((index + 1 for index, part in enumerate(parts) if is_like_an_adverts(part)), default=len(parts))
    while end < len(parts) and not _is_the_sites(page, parts[end - 1][-1], parts[end], objector):
        end += 1
    kept = [line for part in parts[:end] for line in part]
    return body if len(kept) == len(body) and not missed else trimmed(page, kept, title)


def _own_element(page: Page, body: list[Line]) -> Element | None:
    """The element that one author filled with most of the advert, as a site's editor does with a rich-text field."""
    prose: Counter[Element | None] = Counter()
    for line in body:
        prose[line.block if line.block.tag not in TEXT_TAGS else line.holder] += line.prose
    element, most = prose.most_common(1)[0]
    return element if most > max(_OWN * prose.total(), _LEAST_OWN) and element in page.spans else None


def _without_what_follows(page: Page, parts: list[Passage]) -> list[Passage]:
    """Past the advert's own element, only a further section is the advert's, or a block that is built alike."""
    own = _own_element(page, [line for part in parts for line in part])
    if own is None:
        return parts
    stop = page.numbers(own).stop
    inside = [kept for part in parts if (kept := [line for line in part if line.number < stop])]
    after = [kept for part in parts if (kept := [line for line in part if line.number >= stop])]
    lines = [line for part in inside for line in part]
    seen = {line.section for line in lines} & WORK_SECTIONS
    is_whole = _is_whole(lines)
    last = 0
    for index, part in enumerate(after):
        kinds = {line.section for line in part[:3] if line.section}
        goes_on = index == last and (kinds or not is_whole)
        if (is_a_section(part) and (goes_on or kinds - seen)) or _is_built_like(own, part[-1]):
            last = index + 1
    return inside + after[:last]


def _is_whole(lines: list[Line]) -> bool:
    return {line.section for line in lines} >= WORK_SECTIONS or sum(line.heads_a_list for line in lines) > 1


def _is_built_like(own: Element, line: Line) -> bool:
    names = own.get("class")
    return bool(names) and any(
        each is not None and (each.tag, each.get("class")) == (own.tag, names) for each in (line.block, line.holder)
    )


def _missed_above(page: Page, body: list[Line], title: Line | None, second: frozenset[int]) -> Iterator[Line]:
    """Between the title and the text: a section, or an opening paragraph that is set in the title's banner."""
    between = page.lines[title.number + 1 : body[0].number][:_REACH] if title else []
    for passage in passages(page, usable(between)):
        yield from passage if _is_missed(passage, second) else []
    if title and title.zone == "side":
        yield from (line for line in between[:8] if line.zone == "side" and line.prose > 120 and not line.hidden)


def _missed_beside(page: Page, body: list[Line]) -> Iterator[Line]:
    """Duties or requirements that the advert lacks and a column beside it has. Any reader of articles drops those."""
    lacking = WORK_SECTIONS - {line.section for line in body}
    near = page.lines[body[0].number : body[-1].number + _REACH // 3]
    for passage in passages(page, [line for line in near if line.zone == "side"]):
        yield from passage if passage[0].section in lacking and passage[0].heads_a_list else []


def _missed_below(page: Page, last: Line, lines: list[Line], second: frozenset[int]) -> Iterator[Line]:
    """A passage that is no section may lie between two that are."""
    waiting: Passage = []
    for passage in passages(page, lines):
        is_work = any(line.section in WORK_SECTIONS for line in passage[:3])
        if _is_interrupted(page, last, passage[0]) and not is_work and not passage[0].heads_a_list:
            return
        if _is_missed(passage, second):
            yield from (*waiting, *passage)
            waiting = []
        elif waiting or any(line.href for line in passage):
            return
        else:
            waiting = passage
        last = passage[-1]


def _is_missed(passage: Passage, second: frozenset[int]) -> bool:
    has_text = any(line.prose for line in passage) and not _is_mostly_links(passage)
    return has_text and is_a_section(passage) and share(passage, second) > _HELD


def _is_the_sites(page: Page, before: Line, passage: Passage, second: frozenset[int] | None) -> bool:
    """Whether a passage that is nothing like an advert's also stands apart from it, or is left out by the second."""
    if _is_small_print(passage) or (len(passage) > 2 and _is_mostly_links(passage)):
        return True
    if passage[0].holder is before.holder and not _is_interrupted(page, before, passage[0]):
        return False  # the same hand wrote both
    return _is_interrupted(page, before, passage[0]) or (second is not None and share(passage, second) < 1 - _HELD)


def _is_interrupted(page: Page, before: Line, line: Line) -> bool:
    """Whether something of the site's, such as a button or a form, stands between two lines."""
    return line.number - before.number > 1 and any(
        not each.hidden
        and each.key != line.key
        and (each.href or each.zone != "main" or each.holder is not line.holder)
        for each in page.lines[before.number + 1 : line.number][:20]
    )


def _heads(line: Line) -> bool:
    return bool(line.heading or line.section or line.heads_a_list or (line.stands_out and not line.listed))


def _is_mostly_links(passage: Passage) -> bool:
    return sum(line.href is not None and not line.href.startswith("mailto:") for line in passage) >= len(passage) / 2


def _is_small_print(passage: Passage) -> bool:
    first = next((line for line in passage if line.prose), passage[0])
    return phrases("sections.headings.small_print").occur_in(first.key)
