"""Reads any web page: the job that it advertises, or why there is none.

Its markup (schema.org, or the data that it hands to its scripts) is checked against its text, and its text against a
second reader. Where they are weak or disagree, the posting says so in its doubts.
"""

from dataclasses import dataclass
from typing import Literal

from jobspiders.items import Posting
from jobspiders.page import plausibility, refusals
from jobspiders.page.advert import Advert
from jobspiders.page.closed import closed_notice, says_not_found
from jobspiders.page.datajob import data_job
from jobspiders.page.htmltree import count_tags, parse_page
from jobspiders.page.layout import Page
from jobspiders.page.markup import is_one_entry, own_postings
from jobspiders.page.merge import completed, fill_holes
from jobspiders.page.refusals import is_challenge
from jobspiders.page.schemaorg import job_postings, json_ld_postings
from jobspiders.text.richtext import plain_text

PageKind = Literal["posting", "closed", "list", "not_a_job", "shell", "outage", "login", "challenge"]

MAX_READ_TAGS = 100_000  # past this, only a page's JSON-LD is read
MAX_TEXT = 1_000_000  # characters shown; likewise
_MIN_PAGE_TEXT = 200
_MANY_JOBS = 3


@dataclass
class PageReading:
    kind: PageKind
    reason: str  # a plain clause for the user
    posting: Posting | None = None


def read_page(html: str, url: str) -> PageReading:
    """The one open job on a page, or the reason that there is none. Raises `Refused` for countless tags."""
    if is_challenge(html):
        return PageReading("challenge", "the site answered with a bot challenge")
    whole = _page(html, url)
    page = whole or Page(parse_page(""), url)
    marked_up = own_postings(job_postings(html, url) if whole else json_ld_postings(html), page)
    if len(marked_up) > 1:
        return PageReading("list", f"the page lists {len(marked_up)} jobs")
    stated = marked_up[0] if marked_up else None
    if not (stated and stated.title and stated.description):
        if not whole:
            return PageReading("not_a_job", "the page is too large to be one job's")
        if found := data_job(html, page):
            if found.closed:
                return PageReading("closed", "the page's data marks the job as closed")
            stated = stated or found.posting
            fill_holes(stated, found.posting)
    advert = Advert(page, stated.title, plain_text(stated.description) or "") if stated else Advert(page)
    return _weigh(html, advert, None if stated and plausibility.is_plainly_another(stated, advert) else stated)


def _weigh(html: str, advert: Advert, stated: Posting | None) -> PageReading:
    links = refusals.job_links(advert.page)
    if stated and links >= _MANY_JOBS and is_one_entry(stated, advert.page):
        return PageReading("list", "the page is a list of jobs")
    beside_a_list = not stated and (links >= _MANY_JOBS or refusals.is_named_a_list(advert.page))
    is_stated = bool(stated and stated.title and (stated.description or (advert.body and advert.title_line)))
    verdict = "yes" if is_stated else plausibility.is_a_job(advert, beside_a_list=beside_a_list)
    notice = closed_notice(advert, is_a_job=verdict != "no")
    if notice and notice.is_sure:
        return PageReading("closed", f'the page says "{notice.text}"')
    if not stated and plausibility.is_one_of_several(advert):
        return PageReading("list", "the page sets out several jobs")
    if verdict == "no":
        return _refusal(html, advert, stated, links)
    posting = completed(stated, advert)
    if notice:
        posting.doubts["id"] = f'the page takes applications, but also says "{notice.text}"'
    elif verdict == "perhaps":
        posting.doubts["id"] = "the page is laid out like an advert, but little else says that it is one"
    if posting.doubts:
        posting.page_text = _text(advert.page)  # from which a model may settle them
    return PageReading("posting", "the page advertises one job", posting)


def _text(page: Page) -> str:
    return "\n".join(line.text for line in page.content)


def _page(html: str, url: str) -> Page | None:
    if count_tags(html) > MAX_READ_TAGS:
        return None
    root = parse_page(html)
    if len(html) <= MAX_TEXT:
        return Page(root, url)
    shown = sum(
        len(each.text or "") * (each.tag not in ("script", "style")) + len(each.tail or "") for each in root.iter()
    )
    return Page(root, url) if shown <= MAX_TEXT else None


def _refusal(html: str, advert: Advert, stated: Posting | None, links: int) -> PageReading:
    page = advert.page
    if says_not_found(page):
        return PageReading("closed", "the page says that it was not found")
    if refusals.says_it_is_down(page):
        return PageReading("outage", "the site says that it is down for now")
    if links < _MANY_JOBS and refusals.asks_to_log_in(page):
        return PageReading("login", "the page asks for a login")
    named_a_list = refusals.is_named_a_list(page)
    has_many_links = sum(line.href is not None for line in page.content) > 30
    if not page.is_routed and (links >= _MANY_JOBS or (named_a_list and (links or has_many_links))):
        return PageReading("list", "the page is a list of jobs")
    if refusals.is_shell(html, page):
        return PageReading("shell", "the page is filled in by a script")
    text = _text(page)
    if len(text) < _MIN_PAGE_TEXT and not stated:
        return PageReading("not_a_job", "the page holds no job advert")
    # Neither the title nor the description convinced, so both are left for a model to find.
    shown = advert.facts.posting()
    posting = stated or shown
    fill_holes(posting, shown)
    posting.page_text = text
    return PageReading("not_a_job", "the page holds no job advert", posting)
