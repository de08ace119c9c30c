"""Whether a page says that its job has closed. A live job read as closed is the worse error."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from jobspiders.fields.dates import iso_date
from jobspiders.page.advert import Advert
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.title import names_a_role, title_segments
from jobspiders.page.words import letters, phrases
from jobspiders.text.words import Phrases
from jobspiders.text.words import key as word_key

MAX_NOTICE = 300

_SENTENCE_END = re.compile(r"(?<=[.!。！])\s*(?=[^\d\s])")
_CLAUSE_END = re.compile(r"[,;:(]|\s[-–—|]\s")
_BRACKETED = re.compile(r"[\[(【]([^\[\]()【】]{2,30})[\])】]")
_COUNT = re.compile(r"\D[:(]\s?\d")  # "Positions filled: 2"
_DIGIT = re.compile(r"\d")
_DATE_LIKE = re.compile(r"\d{4}|\d[./]\d")
_REACH = 40  # lines below the advert
_CARD = 8  # lines of another job's entry, at most
_SUBJECT_REACH = 5  # words at a clause's end, which must name the job for the last of them to close it


class Notice(NamedTuple):
    text: str
    is_sure: bool


def closed_notice(advert: Advert, *, is_a_job: bool) -> Notice | None:
    """The words by which the page says so. They are not sure below an advert that still takes applications."""
    page, body = advert.page, advert.body
    for name in (advert.title.text if advert.title else "", *page.titles):
        if flag := _flag(name):
            return Notice(flag, is_sure=True)
    takes_applications = bool(advert.facts.apply_links)
    # The middle of an advert may say anything.
    inside = {line.number for line in body[3:-2]} | {line.number for line in body if line.listed}
    top, end = (body[0].number + 2, body[-1].number + _REACH) if is_a_job and body else (len(page.lines),) * 2
    alerts, markers = _lines_named(page, "alerts"), _lines_named(page, "names")
    for line in page.content:
        if line.hidden or line.width > MAX_NOTICE or line.block.tag == "label":
            continue
        if line.number > end and line.href != "#":
            continue
        if line.href is not None and (line.href != "#" or takes_applications):
            continue  # a link to report the job; but a button that stands in for "Apply" counts
        said = next(_notices(advert, line, is_an_alert=line.number in alerts), None)
        if not said and line.number in markers and _is_a_bare_marker(advert, line):
            said = line.text
        if not said or _is_about_another_job(advert, line):
            continue
        if line.number not in inside or line.number in alerts or (line.heading and not is_a_job):
            return Notice(said.strip(), is_sure=line.number <= top or not takes_applications)
    return None


def says_not_found(page: Page) -> bool:
    headings = [line.text for line in page.content if line.heading in (1, 2) and not line.hidden]
    texts = [part for title in page.titles[:1] for part in title_segments(title)] + headings[:3]
    missing = phrases("refusals.missing.headings")
    return any(len(text) < 80 and missing.occur_in(word_key(text)) and not names_a_role(text) for text in texts)


def _flag(name: str) -> str | None:
    """ "[Closed] Cook", "Cook - Filled" or "Job expired | Acme"."""
    segments = title_segments(name.replace(": ", " - "))
    flags = (each for each in (*_BRACKETED.findall(name), *segments) if word_key(each) in _closed("badges"))
    return next(flags, None) or next((each for each in segments if _says_closed(each) and not names_a_role(each)), None)


def _notices(advert: Advert, line: Line, *, is_an_alert: bool) -> Iterator[str]:
    page, title = advert.page, advert.title_line
    following = " ".join(each.text for each in page.lines[line.number + 1 : line.number + 2] if each.width < 30)
    is_a_label = line.key.count(" ") < 2 and (line.text.endswith((":", "：")) or _DATE_LIKE.search(following))
    if is_a_label and line.href is None and line.key not in _closed("status_labels"):
        return  # "Job closed" over a date
    if line is not title and (_closed("subjects").occur_in(line.key) or _closed("notices").occur_in(line.key)):
        yield from filter(_says_closed, _SENTENCE_END.split(line.text))
    if line.width > 60:
        return
    label, _, value = line.text.partition(":")
    if word_key(label) in _closed("status_labels") and word_key(value or following) in _closed("badges"):
        yield f"{label}: {value.strip() or following}"
    is_by_the_title = title is not None and -3 <= line.number - title.number <= 4 and line.block.tag != "td"
    if is_by_the_title or line.href == "#" or is_an_alert:
        yield from (part for part in (line.text, line.parts[-1]) if word_key(part) in _closed("badges") and not value)
    if _closed_on_a_past_day(line.text):
        yield line.text


def _is_a_bare_marker(advert: Advert, line: Line) -> bool:
    """Templates name their parts in English, whatever the language of the notice. A deadline's label has a date."""
    is_a_label = line.text.endswith((":", "：")) or any(
        _DIGIT.search(each.text) for each in advert.page.lines[line.number : line.number + 2] if each.width < 60
    )
    is_other = line is advert.title_line or advert.facts.apply_links or _closed("conditions").occur_in(line.key)
    return not (is_a_label or is_other)


def _says_closed(sentence: str) -> bool:
    """A set phrase, or a word for the job with one for its end; never under a condition, nor of a day to come."""
    if sentence.rstrip().endswith(("?", "？")) or "{{" in sentence or (_COUNT.search(sentence) and not _day(sentence)):
        return False
    so_far = ""
    for clause in map(word_key, _CLAUSE_END.split(sentence)):
        so_far = f"{so_far} {clause}"
        if _closed("notices").occur_in(clause) or (_closed("subjects").occur_in(so_far) and _has_ended(clause)):
            return not _closed("conditions").occur_in(so_far) and (_day(sentence) or "") < date.today().isoformat()
    return False


def _has_ended(clause: str) -> bool:
    if _closed("states").occur_in(clause) or _closed("final_states").end(clause):
        return True
    if _closed("no_longer").occur_in(clause):
        return _closed("open").occur_in(clause)
    is_of_the_job = _closed("subjects").occur_in(" ".join(clause.split()[-_SUBJECT_REACH:]))
    return is_of_the_job and _closed("ended").end(clause) and not _closed("not_yet").occur_in(clause)


def _closed_on_a_past_day(text: str) -> bool:
    """ "Closed on 14 Nov 2026". A deadline's label, such as "Closes", is no such word."""
    if not _DIGIT.search(text):
        return False
    key = word_key(text)
    start = next((start for start, _, _ in _closed("dated").spans(key)), None)
    before = key[:start]
    is_so_worded = start == 0 or (start is not None and _closed("subjects").end(before.strip()))
    if _closed("conditions").occur_in(before):
        return False
    return is_so_worded and (_day(text) or "9") < date.today().isoformat()


def _day(text: str) -> str | None:
    """The date at the end of a text; the later one, if it can be read two ways."""
    if not _DIGIT.search(text):
        return None
    words = text.rstrip(". ").split()
    for count in range(min(len(words), 5), 0, -1):
        tail = " ".join(words[-count:])
        if days := [day[:10] for first in (True, False) if (day := iso_date(tail, day_first=first))]:
            return max(days)
    return None


def _lines_named(page: Page, kind: str) -> set[int]:
    """The lines of the small elements that have a class or a role of that kind."""
    named = (element for element, names in page.names.items() if _is_named(names, kind))
    roles = (each for each in page.set_aside if kind == "alerts" and each.get("role") == "alert")
    return {number for each in (*named, *roles) if len(numbers := page.numbers(each)) <= 4 for number in numbers}


@lru_cache(maxsize=4096)
def _is_named(names: tuple[str, ...], kind: str) -> bool:
    return _closed(kind).occur_in(" | ".join(names))


def _is_about_another_job(advert: Advert, line: Line) -> bool:
    """Whether the line is in one of a row of like entries that each link to a job."""
    page, own = advert.page, letters(advert.title.text) if advert.title and advert.title.confirmed else None
    for element in (line.block, *line.block.iterancestors()):
        if len(page.numbers(element)) > _CARD:
            break
        lines = page.within(element)
        if any(letters(each.text) == own for each in lines):
            break
        beside = (each for each in (element.getprevious(), element.getnext()) if each is not None)
        if any(each.tag == element.tag and each.get("class") == element.get("class") for each in beside):
            links = [piece.text for each in lines for piece in each.pieces if piece.style.href]
            if any(map(names_a_role, links)):
                return True
    return False


def _closed(name: str) -> Phrases[None]:
    return phrases(f"refusals.closed.{name}")
