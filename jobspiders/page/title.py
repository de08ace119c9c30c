"""Finds the job's title among a page's headings, and tells it from the site's name and slogans."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from urllib.parse import urlsplit

from jobspiders.page.htmltree import Element, web_url
from jobspiders.page.labels import is_labelled
from jobspiders.page.layout import Page
from jobspiders.page.lines import SHORT, Line
from jobspiders.page.words import letters, phrases, width
from jobspiders.text.words import key as word_key

MAX_TITLE = 200

_SEPARATOR = re.compile(r"\s[-–—:·•»>/~]+\s|\s?[|｜]+\s?|\s::\s|_|(?<=[\u4e00-\u9fff】])-(?=[\u4e00-\u9fff])")
_EMPLOYER_JOINT = re.compile(r"\s(?:at|@|bei|chez|bij|hos|presso)\s")
_LEAD_IN = re.compile(r"(.{3,30}?)\s?(?:[:：]|\s[-–|]|(?<=\bfor))\s")
_LEGAL_FORM = re.compile(
    r"\w,?\s(?:Inc|LLC|LLP|Ltd|Limited|PLC|plc|Corp|Corporation|GmbH|AG|KG|e\.\s?V|SAS|SARL|S\.A|S\.L|S\.p\.A"
    r"|S\.r\.l|B\.?V|N\.V|A/S|ApS|Oy|s\.\s?r\.\s?o|a\.s|[Ss]p\. z o\.\s?o|Kft|Ltda)\.?$"
    r"|株式会社|有限公司|合同会社|\(주\)|㈜"
)
_TITLE_STYLE = re.compile(
    r"tit(?:le|el|re|ulo)|head(?:ing|line)|\bh[12]\b|text-[2-5]xl|font-size:\s*(?:2[2-9]|[34]\d)px", re.I
)
_HEADING_SCORES = {1: 3.0, 2: 2.0, 3: 1.2, 4: 0.8, 5: 0.5, 6: 0.5}
_GOOD_ENOUGH = 2.4
_BETTER_THAN_NONE = 1.5
_NEARBY = 40  # lines


@dataclass(frozen=True)
class Title:
    text: str
    line: Line | None
    confirmed: bool  # the page's own name, its address or its markup agree
    doubt: str | None = None


def find_title(page: Page, core: Element | None) -> Title | None:
    """The likeliest title. It stands out, shortly before the advert's text, and the page is named after it."""
    scorer = _Scorer(page, page.numbers(core) if core is not None else range(0))
    scored = (scorer.scored(line, text, labelled) for line, text, labelled in _candidates(page))
    ranked = sorted(filter(None, scored), key=lambda each: -each[0])
    score, best = ranked[0] if ranked else (0, None)
    from_name = _from_page_name(page)
    is_shown_and_named = best and best.confirmed and not (from_name and names_a_role(from_name.text))
    if best is None or score < (_GOOD_ENOUGH if from_name and not is_shown_and_named else _BETTER_THAN_NONE):
        return from_name
    is_sure = (
        best.confirmed
        or names_a_role(best.text)
        or (best.line and best.line.heading == 1 and from_name and width(from_name.text) > 90)
    )
    is_better = from_name and names_a_role(from_name.text) and not is_sure
    rivals = [each for other, each in ranked[1:10] if other > score - 1 and letters(each.text) != letters(best.text)]
    return from_name if is_better else replace(best, doubt=_why_unsure(page, best, rivals))


def _why_unsure(page: Page, title: Title, rivals: list[Title]) -> str | None:
    if rivals:
        return f'it could also be "{rivals[0].text}"'
    is_the_heading = title.line is not None and bool(title.line.heading) and title.text == title.line.text
    if not (title.confirmed or (is_the_heading and names_a_role(title.text))):
        return "neither the page's name nor its address agrees"
    first, *rest = title_segments(title.text) or [""]
    if phrases("sections.advert.hiring").occur_in(word_key(first)[:15]) or any(map(page.is_site_name, rest)):
        return "it may hold more than the job's name"
    return None


class _Scorer:
    def __init__(self, page: Page, advert: range) -> None:
        self.page, self.advert = page, advert
        text = [line for line in page.lines[advert.start : advert.stop] if line.zone == "main"]
        opening = (line for line in text if line.prose > 100 or (line.section and line.stands_out))
        self.start = next(
            (line.number for line in chain(opening, (line for line in text if line.prose), text)), advert.start
        )
        self.page_names = [word_key(title) for title in page.titles]
        self.segments = {word_key(run) for title in page.titles for run in _runs(title)}
        self.last_segments = {word_key(parts[-1]) for title in page.titles if len(parts := title_segments(title)) > 1}
        self.marked = {
            number
            for element, found in page.names.items()
            if _is_named_a_title(found) and len(page.numbers(element)) <= 2
            for number in page.numbers(element)
        }

    def scored(self, line: Line, text: str, labelled: bool) -> tuple[float, Title] | None:
        key = line.key if text == line.text else word_key(text)
        needle, spaced = f" {key} ", width(key) == len(key)
        in_name = width(key) > 3 and any(
            needle in f" {name} " if spaced else key.replace(" ", "") in name.replace(" ", "")
            for name in self.page_names
        )
        in_address = " " in key and needle in f" {self.page.address} "
        # In a list, each entry's link is marked as a title too.
        marked = labelled or (line.number in self.marked and not leads_elsewhere(self.page, line))
        confirmed = in_name or in_address or marked
        is_brief = not line.prose or (line.width <= SHORT and line.number < self.start and not line.listed)
        just_above = -3 <= self.start - line.number <= 25 and is_brief and not is_labelled(line)
        if not (line.heading or confirmed or just_above) or is_generic(self.page, text):
            return None
        is_role = names_a_role(text)
        if (line.section and not marked and key not in self.segments) or (
            line.prose and not (confirmed or is_role or line.heading)
        ):
            return None
        score = _HEADING_SCORES.get(line.heading, 0.5 * line.stands_out) + 3 * marked + 1.5 * in_address + 2.5 * is_role
        is_telling = is_role or line.heading or (key.count(" ") > 2 and text == line.text)
        score += 3.5 if key in self.segments else 2 if in_name and is_telling else 0
        score += 0.5 * any(name.startswith(key) for name in self.page_names) + in_name * min(len(key), 60) / 200
        score -= 3 * (line.href is not None and line.heading != 1) + 1.5 * (
            text in line.parts and text != line.text and not labelled
        )
        score += 0.8 * self._is_styled_as_a_title(line)
        if not line.heading:
            score -= 2 * (width(text) > 90) + 1.5 * (" " not in key and width(key) < 8 and not marked)
        score -= 2 * text.endswith((".", "!", "?", "。")) + 2 * line.hidden + 1.5 * (line.listed and not line.heading)
        if not is_role:
            score -= self._likeness_to_a_site_name(line, text, key)
        return score + self._nearness(line), Title(text, line, confirmed)

    def _is_styled_as_a_title(self, line: Line) -> bool:
        elements = (line.block, *line.block[:1])
        return any(_TITLE_STYLE.search(f"{each.get('class', '')} {each.get('style', '')}") for each in elements)

    def _likeness_to_a_site_name(self, line: Line, text: str, key: str) -> float:
        leads_home = line.href is not None and urlsplit(web_url(line.href, self.page.url) or "//").path == "/"
        first_word = key.partition(" ")[0]
        return (
            4 * phrases("sections.advert.hiring").occur_in(key)
            + 3 * leads_home
            + 2 * (key in self.last_segments)
            + 2 * (line.number < 3 and self.start - line.number > 15)
            + 2.5 * self.page.is_site_name(first_word)
            + 2 * has_legal_form(text)
        )

    def _nearness(self, line: Line) -> float:
        if not self.advert:
            return 0
        if line.number <= self.start:
            return 1 - min((self.start - line.number) / _NEARBY, 2)
        return -1 if line.number in self.advert else -3


@lru_cache(maxsize=4096)
def _is_named_a_title(names: tuple[str, ...]) -> bool:
    return any(map(phrases("facts.names.title").occur_in, names))


def names_a_role(text: str) -> bool:
    return phrases("sections.advert.roles").occur_in(word_key(text))


def leads_elsewhere(page: Page, line: Line) -> bool:
    link = web_url(line.href, page.url) if line.href and not line.href.startswith("#") else None
    return link is not None and link.partition("?")[0].rstrip("/") != page.url.partition("?")[0].rstrip("/")


def has_legal_form(name: str) -> bool:
    return _LEGAL_FORM.search(name) is not None


def without_employer(title: str, company: str) -> str:
    """ "Cook | Acme" is "Cook"."""
    if (rest := title.removesuffix(company)) != title and (joint := re.search(r"\s?[|｜]\s?$|\s[-–—/@]\s$", rest)):
        return rest[: joint.start()] or title
    return title


def is_generic(page: Page, text: str) -> bool:
    """Whether `text` is a heading such as "Careers at Acme" or "Job details", which any job could have."""
    generic, key = phrases("sections.headings.generic"), word_key(text)
    rest = " ".join(word for word in key.split() if word not in generic and not word.isdigit())
    if rest == key and names_a_role(text):
        return False  # "Nurse" on nursefinder.example
    site = page.meta.get("og:site_name") or page.meta.get("application-name") or ""
    return (
        not rest
        or page.is_site_name(rest)
        or page.is_site_name(text)
        or (rest == word_key(site) and not names_a_role(site))
    )


def has_generic_name(page: Page) -> bool:
    return any(is_generic(page, name) for name in page.titles[:1])


def title_segments(title: str) -> list[str]:
    return [part for each in _SEPARATOR.split(title) if (part := each.strip())]


def without_lead_in(text: str) -> str:
    """ "Job Application for Cook" is "Cook"."""
    match = _LEAD_IN.match(text)
    key = word_key(match[1]) if match else ""
    is_generic = phrases("sections.advert.hiring").occur_in(key) and all(
        word in phrases("sections.headings.generic") for word in key.split()
    )
    return text[match.end() :] if match and (is_generic or key in phrases("sections.headings.lead_ins")) else text


def _candidates(page: Page) -> Iterator[tuple[Line, str, bool]]:
    """Each line that is short enough, and its parts; and whether a label calls it the title."""
    after_label = False
    names = [letters(name) for name in page.titles]
    for line in page.content:
        if line.heading and 1 < len(rows := page.numbers(line.block)) <= 3 and line.number == rows[0]:
            whole = " ".join(page.lines[number].text for number in rows)
            if any(letters(whole) in name for name in names):
                yield line, whole, False  # a heading broken over lines
        if 2 <= len(line.text) <= MAX_TITLE and "{{" not in line.text and (line.heading or line.text[-1] not in ":："):
            label, colon, value = line.text.replace("：", ":").partition(":")
            if colon and value.strip() and word_key(label) in phrases("facts.labels.title"):
                yield line, value.strip(), True
            else:
                text = without_lead_in(whole := _without_byline(line))
                # "Open position: Cook"
                yield line, text, after_label or (text != whole and bool(line.heading) and names_a_role(text))
                if line.heading and colon and letters(value) in names and letters(line.text) not in names:
                    yield line, value.strip(), False  # after a lead-in in any language
                if 1 < len(line.parts) <= 4:
                    yield from ((line, part, False) for part in line.parts if part[-1] not in ":：")
        after_label = line.width < 30 and line.key in phrases("facts.labels.title")


def _without_byline(line: Line) -> str:
    """A heading without the flag or the employer that follows it, known by its legal form or its own element."""
    segments = title_segments(line.text)
    if len(segments) > 1 and has_legal_form(segments[-1]):
        return without_employer(line.text, segments[-1])
    if len(line.parts) != 2:
        rest = line.text.removesuffix(" Job").removesuffix(" job")  # added for search engines
        return rest if rest == line.text or names_a_role(rest) else line.text
    name, rest = line.parts
    return (
        name
        if rest.startswith(("/ ", "| ", "@ ")) or word_key(rest) in phrases("sections.headings.flags")
        else line.text
    )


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
    plain = (part for part in parts if not phrases("sections.advert.hiring").occur_in(word_key(part)))
    text = next(chain(filter(names_a_role, parts), plain), None)
    return (
        Title(text, None, confirmed=False, doubt="it is from the page's name, and no heading agrees") if text else None
    )
