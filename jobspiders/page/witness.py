"""What other readers take for the advert, as lines of the page: the page's own markup, and trafilatura."""

import logging
import warnings
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache

from ahocorasick_rs import AhoCorasick, Implementation
from lxml import etree

from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.words import letters

MAX_SECOND_READING = 12_000  # elements; trafilatura's time grows faster than the page

# Without the scripts it cannot fall back on the markup, which is another witness.
_UNREAD = ("script", "style", "svg", "meta", "link", "img", "picture", "select", "noscript", "template", "input")
_ENDS = 30  # letters at each end of a line by which it is recognised


def lines_in(text: str, lines: Iterable[Line]) -> frozenset[int]:
    """The numbers of the lines that `text` holds, whatever their spacing and punctuation."""
    numbers: dict[str, list[int]] = {}
    for line in lines:
        said = letters(line.text)
        for end in {said[:_ENDS], said[-_ENDS:]} - {""}:
            numbers.setdefault(end, []).append(line.number)
    matcher = AhoCorasick(numbers, implementation=Implementation.NoncontiguousNFA)  # the quickest to build
    found = matcher.find_matches_as_strings(letters(text), overlapping=True)
    return frozenset(number for end in set(found) for number in numbers[end])


def second_reading(page: Page) -> frozenset[int]:
    """The main text according to trafilatura, which knows nothing of jobs and so errs in other ways."""
    if len(page.spans) > MAX_SECOND_READING:
        return frozenset()
    root = deepcopy(page.root)
    copies = dict(zip(page.root.iter(), root.iter(), strict=True))
    for element in page.set_aside:
        if not any(line.prose for line in page.within(element)):
            copies[element].clear(keep_tail=True)  # menus are most of a page, and so of the time
    etree.strip_elements(root, *_UNREAD, with_tail=False)
    try:
        text = _extractor()(etree.tostring(root, encoding="unicode", method="html"), include_comments=False)
    except RecursionError:
        return frozenset()
    return lines_in(text or "", page.lines)


@cache
def _extractor() -> Callable[..., str | None]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a proxy library that its downloader, which is not used, lacks
        from trafilatura import extract
    # It also warns of each page that it finds empty, which here is an answer.
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    return extract


def share(lines: Iterable[Line], numbers: frozenset[int] | set[int]) -> float:
    """How much of the lines' prose a reader holds; of their text, if they have no prose."""
    lines = list(lines)
    lines = [line for line in lines if line.prose] or lines
    return sum(line.width for line in lines if line.number in numbers) / max(sum(line.width for line in lines), 1)
