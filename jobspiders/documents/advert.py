"""Reads a document that is one advert from top to bottom, with no site around it."""

import re
from dataclasses import replace
from html import escape

from lxml import html as lxml_html

from jobspiders.documents.title import find_title
from jobspiders.documents.wording import any_of
from jobspiders.items import Posting
from jobspiders.page import PageReading, read_page
from jobspiders.page.title import names_a_role
from jobspiders.text.richtext import rich_text

_UNSURE = "the text is short or plain for a job advert"


def read_advert(html: str, url: str, *, is_offered: bool = False) -> PageReading:
    """With `is_offered`, somebody gave this as an advert, so less evidence of a job is needed."""
    document = _parsed(html)
    title = find_title(document)
    if title and title.line is not None:
        title.line.drop_tree()
    description = lxml_html.tostring(document, encoding="unicode")
    if title and title.line is None:
        description = _without_first_line(description, title.text)
    name = escape(title.text) if title else ""
    page = f"<html><head><title>{name}</title></head><body><main><h1>{name}</h1>{description}</main></body></html>"
    reading = read_page(page, url)
    if reading.kind in ("closed", "list"):
        return reading
    found = reading.posting or Posting(posting_id=None, url=url)
    doubts = {name: why for name, why in found.doubts.items() if name not in ("title", "description_text")}
    posting = replace(found, title=None, description=None, page_text=None, source="text", sources={}, doubts=doubts)
    text = rich_text(description).text
    if title and text and (reading.kind == "posting" or (is_offered and _is_about_hiring(title.text, text))):
        posting.title, posting.description = title.text, description
        posting.doubts |= {"title": title.doubt} if title.doubt else {}
        posting.doubts |= {} if reading.kind == "posting" else {"id": _UNSURE}
        return PageReading("posting", "the document advertises one job", posting)
    posting.page_text = f"{title.text}\n{text}" if title else text  # for a model, if there is one
    return PageReading("not_a_job", "the document holds no job advert", posting if text else None)


def _parsed(html: str) -> lxml_html.HtmlElement:
    parser = lxml_html.HTMLParser(encoding="utf-8", remove_comments=True)
    document = lxml_html.document_fromstring(f"<body><p></p>{html}".encode(), parser).body
    for unseen in list(document.iter("script", "style", "title", "meta")):
        unseen.drop_tree()
    document.tag = "div"
    return document


def _without_first_line(html: str, line: str) -> str:
    """For a title that shares a paragraph with the lines under it."""
    own = re.escape(escape(line, quote=False))
    return re.sub(rf"\A((?:<div>|<p>|</p>|\s)*+)(?:{own}|<strong>{own}</strong>)\s*<br>", r"\1", html)


def _is_about_hiring(title: str, text: str) -> bool:
    cues = re.findall(rf"(?<![a-z]){any_of('hiring')}(?![a-z])", f"{title}\n{text[:20_000]}".lower())
    return len(set(cues)) >= (1 if names_a_role(title) else 3)
