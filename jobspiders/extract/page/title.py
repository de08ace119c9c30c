"""Finds the job's title among a page's headings, and tells it from the site's name and slogans."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobspiders.extract.htmltree import Element
from jobspiders.extract.page.layout import Page
from jobspiders.extract.page.lines import Line
from jobspiders.extract.page.words import fold, phrases, width

MAX_TITLE = 200

_SEPARATOR = re.compile(r"\s[-–—:·•»>/~]+\s|\s?[|｜]+\s?|\s::\s|_")
_EMPLOYER_JOINT = re.compile(r"\s(?:at|@|bei|chez|bij|hos|presso)\s")
_LEAD_IN = re.compile(r"(.{3,30}?)\s?(?:[:：]|\s[-–|]|(?<=\bfor))\s")
_HEADING_SCORES = {1: 3.0, 2: 2.0, 3: 1.2, 4: 0.8, 5: 0.5, 6: 0.5}
_NEARBY = 40  # lines


@dataclass(frozen=True)
class Title:
    text: str
    line: Line | None
    confirmed: bool  # the page's own name, its address or its markup agree


def find_title(page: Page, core: Element | None) -> Title | None:
    """The likeliest title. It stands out, shortly before the advert's text, and the page is named after it."""
    numbers = page.numbers(core) if core is not None else range(0)
    start = next((number for number in numbers if page.lines[number].prose), numbers.start)
    named = {
        number
        for element, found in page.names.items()
        if len(page.numbers(element)) <= 2 and any(map(phrases("facts.names.title").occur_in, found))
        for number in page.numbers(element)
    }
    page_names = [fold(title) for title in page.titles]
    segments = {fold(run) for title in page.titles for run in _runs(title)}
    best, best_score = None, 2.4
    for line, text, labelled in _candidates(page):
        key = fold(text)
        in_name = len(key) > 3 and any(
            f" {key} " in f" {name} " or (width(key) > len(key) and key in name) for name in page_names
        )
        in_address = " " in key and f" {key} " in f" {page.address} "
        marked = labelled or line.number in named
        near = -3 <= start - line.number <= 12
        if not (line.heading or marked or in_name or in_address or key in segments or (near and not line.prose)):
            continue
        if is_generic(page, text) or (line.section and not marked and key not in segments):
            continue
        is_role = names_a_role(text)
        score = _HEADING_SCORES.get(line.heading, 0.5 * line.stands_out) + 3 * marked + 1.5 * in_address + 2.5 * is_role
        score += 3.5 if key in segments else 2 if in_name and (is_role or line.heading) else 0
        score += 0.5 * any(name.startswith(key) for name in page_names) + min(len(key), 60) / 200 * in_name
        score -= 3 * (line.href is not None and line.heading != 1) + 1.5 * (text != line.text) * (not labelled)
        score -= 2 * text.endswith((".", "!", "?", "。")) + 2 * line.hidden + 4 * _names_the_site(page, text)
        score -= 1.5 * (line.listed and not line.heading)
        if numbers:
            distance = start - line.number
            score += 1 - min(distance / _NEARBY, 2) if distance >= 0 else -1 if line.number in numbers else -3
        if score > best_score:
            best, best_score = Title(text, line, key in segments or in_name or in_address or marked), score
    from_name = _from_page_name(page)
    if best and (best.confirmed or names_a_role(best.text) or not from_name or not names_a_role(from_name.text)):
        return best
    return from_name


def names_a_role(text: str) -> bool:
    return phrases("sections.advert.roles").occur_in(fold(text))


def is_generic(page: Page, text: str) -> bool:
    """Whether `text` is a heading such as "Careers at Acme" or "Job details", which any job could have."""
    generic, words = phrases("sections.headings.generic"), fold(text).split()
    rest = " ".join(word for word in words if word not in generic and not word.isdigit())
    if not rest or page.is_site_name(rest):
        return True
    return _names_the_site(page, rest) and not names_a_role(text)


def title_segments(title: str) -> list[str]:
    return [part for each in _SEPARATOR.split(title) if (part := each.strip())]


def without_lead_in(text: str) -> str:
    """ "Job Application for Cook" is "Cook"."""
    match = _LEAD_IN.match(text)
    return text[match.end() :] if match and fold(match[1]) in phrases("sections.headings.lead_ins") else text


def _names_the_site(page: Page, text: str) -> bool:
    site = page.meta.get("og:site_name") or page.meta.get("application-name") or ""
    return fold(text) == fold(site) and not names_a_role(site)


def _candidates(page: Page) -> Iterator[tuple[Line, str, bool]]:
    """Each line that is short enough, and its parts; and whether a label calls it the title."""
    after_label = False
    for line in page.content:
        if 2 <= len(line.text) <= MAX_TITLE and "{{" not in line.text:
            label, colon, value = line.text.replace("：", ":").partition(":")
            if colon and value.strip() and fold(label) in phrases("facts.labels.title"):
                yield line, value.strip(), True
            else:
                yield line, without_lead_in(line.text), after_label
                if 1 < len(line.parts) <= 4:
                    yield from ((line, part, False) for part in line.parts)
        after_label = line.width < 30 and line.key in phrases("facts.labels.title")


def _runs(title: str) -> Iterator[str]:
    """Every run of a title's segments, as a job's own name may hold a dash."""
    parts = [each for part in title_segments(without_lead_in(title)) for each in _EMPLOYER_JOINT.split(part)][:8]
    for start in range(len(parts)):
        for end in range(start + 1, len(parts) + 1):
            if len(parts) == 1 or end - start < len(parts) or "|" not in title:
                yield " ".join(parts[start:end])


def _from_page_name(page: Page) -> Title | None:
    parts = [
        _EMPLOYER_JOINT.split(part)[0]
        for title in reversed(page.titles)
        for part in title_segments(without_lead_in(title))
        if not is_generic(page, part) and len(part) <= MAX_TITLE
    ]
    text = next(filter(names_a_role, parts), parts[0] if parts else None)
    return Title(text, None, confirmed=False) if text else None
