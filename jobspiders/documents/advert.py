"""Reads a document that holds one advert, and has no page's markup to go by."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from html import escape
from itertools import pairwise

from jobspiders.documents.rows import Rows
from jobspiders.documents.surroundings import around, is_mail_header, is_surrounded
from jobspiders.documents.title import Title, find_title, name_in
from jobspiders.documents.wording import any_of
from jobspiders.items import Posting
from jobspiders.page.layout import WORK_SECTIONS
from jobspiders.page.lines import Line
from jobspiders.page.reading import PageReading, read_page
from jobspiders.page.title import names_a_role
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_UNSURE = "the text is short or plain for a job advert"
_CUT = "the advert was cut out of the text around it"
_WEIGHED = 20_000  # characters


def read_advert(html: str, url: str, *, is_offered: bool = False) -> PageReading:
    """With `is_offered`, somebody gave this as an advert, so less evidence of a job is needed."""
    rows = Rows(html)
    lines, was_surrounded = rows.lines, is_surrounded(rows.lines)
    if not (title := find_title(lines, is_surrounded=was_surrounded)):
        reading = read_page(f"<html><body><main>{html}</main></body></html>", url)
        return reading if reading.kind in ("closed", "login", "challenge") else _for_a_model(lines, url)
    others = around(lines, title.line) if was_surrounded else []
    numbers = {line.number for line in others}
    own = [line for line in lines if line.number not in numbers]
    if not was_surrounded and _sets_out_several(own, title):
        return PageReading("list", "the text sets out several jobs")
    if _is_a_cv(own):
        return PageReading("not_a_job", "it reads like a CV")
    header = _header(title, lines)
    for line in own:
        if line.section and line.key.count(" ") < 5 and rows.opens_a_paragraph(line) and line is not title.line:
            rows.make_heading(line, 2)
    rows.remove([*others, title.line] if title.owns_line else others)
    description = rows.html()
    reading = _as_a_page(title.text, header, description, url)
    is_sure = reading.kind == "posting"
    if reading.kind == "closed":
        return reading
    if not (is_sure or _is_about_hiring(title, own, is_offered)):
        return reading if reading.kind in ("list", "login") else _for_a_model(lines, url)
    found = (reading if is_sure else _as_a_page(title.text, header, description, url, is_stated=True)).posting
    doubts = (found.doubts if found else {}) | {"title": title.doubt, "description_text": _CUT if others else None}
    posting = replace(
        found or Posting(posting_id=None, url=url),
        title=title.text,
        description=description,
        source="text",
        sources={},
        doubts={name: why for name, why in (doubts if is_sure else doubts | {"id": _UNSURE}).items() if why},
    )
    return PageReading("posting", "the document advertises one job", posting)


def _header(title: Title, lines: list[Line]) -> str:
    """The title as a page would set it, under the lines that may name the employer or say that the job has closed."""
    number = title.line.number
    above = [line.text for line in lines[max(number - 4, 0) : number] if not (line.prose or is_mail_header(line))]
    beside = [part for part in title.line.text.split(" | ") if title.text not in part and " | " in title.line.text]
    above_html, beside_html = ("".join(f"<p>{escape(text)}</p>" for text in texts) for texts in (above, beside))
    return f"<div>{above_html}<h1>{escape(title.text)}</h1>{beside_html}</div>"


def _as_a_page(title: str, header: str, description: str, url: str, *, is_stated: bool = False) -> PageReading:
    """The page reader finds the employer, the place and the other facts."""
    head = f"<title>{escape(title)}</title>"
    if is_stated:
        markup = json.dumps({"@type": "JobPosting", "title": title, "description": description}).replace("<", r"\u003c")
        head += f'<script type="application/ld+json">{markup}</script>'
    return read_page(f"<html><head>{head}</head><body><main>{header}{description}</main></body></html>", url)


def _for_a_model(lines: list[Line], url: str) -> PageReading:
    """Without a model, the final gate refuses it."""
    text = "\n".join(line.text for line in lines)
    posting = Posting(posting_id=None, url=url, source="text", page_text=text)
    return PageReading("not_a_job", "it is too short for one", posting if len(text) > 80 else None)


def _is_about_hiring(title: Title, lines: list[Line], is_offered: bool) -> bool:
    text = "\n".join(line.text for line in lines)[:_WEIGHED]
    cues = set(re.findall(rf"(?<![a-z]){any_of('hiring')}(?![a-z])", text.lower()))
    signs = len(cues) + min(phrases("sections.advert.phrases").count_in(word_key(text)), 2)
    signs += len({line.section for line in lines if line.section})
    is_long = sum(line.width for line in lines if line is not title.line) > 100
    if len(lines) == 1 and title.owns_line:
        return False
    if title.is_labelled or names_a_role(title.text):
        is_article = phrases("sections.headings.editorial").occur_in(word_key(title.text))
        return not is_article and signs + is_long + title.is_labelled >= (1 if is_offered else 3)
    return is_offered and signs + is_long >= 3


def _is_a_cv(lines: list[Line]) -> bool:
    text = "\n".join(line.text for line in lines)[:_WEIGHED].lower()
    signs = len(set(re.findall(rf"^\W*{any_of('cv_headings')}\W*$", text, re.MULTILINE)))
    signs += phrases("refusals.lookalikes.first_person").occur_in(word_key(text))
    signs += len(re.findall(r"\b(?:19|20)\d\d ?[-–—] ?(?:\w{3,9} )?(?:(?:19|20)\d\d|present|current)\b", text)) > 1
    return signs > 1 and not re.search(rf"(?<![a-z]){any_of('offering')}(?![a-z])", text)


def _sets_out_several(lines: list[Line], title: Title) -> bool:
    """Whether other roles have a section under the very heading that the title's own has."""
    roles_by_heading: defaultdict[str, set[str]] = defaultdict(set)
    role = None
    for line, below in pairwise(lines):
        if line.section in WORK_SECTIONS and role:
            roles_by_heading[line.key].add(role)
        elif line is title.line or (
            line.width < 60 and (below.section or ": " in below.text[:25]) and names_a_role(name_in(line) or "")
        ):
            role = line.key
    return any(len(roles) > 1 and title.line.key in roles for roles in roles_by_heading.values())
