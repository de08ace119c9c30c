"""Reads any web page: the job that it advertises, or why there is none.

Evidence is taken best first: schema.org data, then the data that the page hands to its scripts, then its text.
"""

from dataclasses import dataclass
from typing import Any, Literal

from jobspiders.extract.htmltree import parse_page, web_url
from jobspiders.extract.page import refusals
from jobspiders.extract.page.advert import Advert
from jobspiders.extract.page.datajob import data_job
from jobspiders.extract.page.layout import Page
from jobspiders.extract.page.merge import completed, fill_holes
from jobspiders.extract.page.refusals import is_challenge
from jobspiders.extract.page.title import is_generic, names_a_role
from jobspiders.extract.schemaorg import job_postings, json_ld_postings, letters, posting_from_schema
from jobspiders.items import Posting

__all__ = ["PageKind", "PageReading", "is_challenge", "read_page"]

PageKind = Literal["posting", "closed", "list", "not_a_job", "shell", "login", "challenge"]

MAX_TAGS = 100_000  # past this, only a page's JSON-LD is read
MAX_TEXT = 1_000_000  # characters shown; likewise
_MIN_PAGE_TEXT = 200
_MANY_JOBS = 3


@dataclass
class PageReading:
    kind: PageKind
    reason: str  # a plain clause for the user
    posting: Posting | None = None


def read_page(html: str, url: str) -> PageReading:
    """The one open job on a page, or the reason that there is none."""
    if is_challenge(html):
        return PageReading("challenge", "the site answered with a bot challenge")
    whole = _page(html, url)
    page = whole or Page(parse_page(""), url)
    marked_up = _marked_up(job_postings(html, url) if whole else json_ld_postings(html), page)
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
    return _weigh(html, Advert(page, stated.title if stated else None), stated)


def _weigh(html: str, advert: Advert, stated: Posting | None) -> PageReading:
    links = refusals.job_links(advert.page)
    listing = links >= _MANY_JOBS or refusals.is_named_a_list(advert.page)
    if (
        stated
        and stated.title
        and advert.page_is_generic
        and not names_a_role(stated.title)
        and not (stated.places or stated.posted_at)
    ):
        stated = None  # a careers page that has marked itself up as a job
    elif stated and links >= _MANY_JOBS and _is_one_entry(stated, advert):
        return PageReading("list", "the page is a list of jobs")
    is_stated = bool(stated and stated.title and (stated.description or (advert.body and advert.title_line)))
    is_a_job = is_stated or advert.is_a_job(beside_a_list=listing and not stated)
    if notice := refusals.closed_notice(advert, is_a_job=is_a_job):
        return PageReading("closed", f'the page says "{notice.strip()}"')
    if not stated and advert.is_one_of_several():
        return PageReading("list", "the page sets out several jobs")
    if is_a_job:
        return PageReading("posting", "the page advertises one job", completed(stated, advert))
    return _refusal(html, advert, stated, links)


def _is_one_entry(stated: Posting, advert: Advert) -> bool:
    """Whether a list has marked up just one of the jobs that it links to."""
    page, title = advert.page, letters(stated.title)
    shown = [line for line in page.content if letters(line.text).startswith(title)]
    is_only_linked = bool(title and shown) and all(line.href and line.heading != 1 for line in shown)
    return is_only_linked and not any(title in letters(name) for name in page.titles)


def _page(html: str, url: str) -> Page | None:
    if html.count("<") - html.count("</") > MAX_TAGS:
        return None
    root = parse_page(html)
    shown = sum(
        len(each.text or "") * (each.tag not in ("script", "style")) + len(each.tail or "") for each in root.iter()
    )
    return Page(root, url) if shown <= MAX_TEXT else None


def _marked_up(objects: list[dict[str, Any]], page: Page) -> list[Posting]:
    """The page's own schema.org posting; or all of them, when it is no more about one than another."""
    found = [(data, posting_from_schema(data, page.url)) for data in objects]
    found = [(data, posting) for data, posting in found if not (posting.title and is_generic(page, posting.title))]
    names = [letters(text) for text in (*page.titles, *(line.text for line in page.content if line.heading == 1))]
    here = page.url.partition("?")[0].rstrip("/")
    addressed = [
        posting for data, posting in found if (web_url(data.get("url"), page.url) or "").rstrip("/") in (here, page.url)
    ]
    postings = [posting for _, posting in found if posting.title or len(found) == 1]
    headed = [posting for posting in postings if letters(posting.title) in names]
    named = [posting for posting in postings if any(letters(posting.title) in name for name in names[:3])]
    for group in (addressed, headed, named, postings):
        if len({letters(posting.title) for posting in group}) == 1:
            # One job may be marked up twice, or once for each of its places.
            best = max(group, key=lambda posting: len(posting.description or ""))
            if len(group) > 1 and group is postings and not any(posting.description for posting in group):
                break
            same = [posting for posting in group if posting.description == best.description]
            best.places = list(dict.fromkeys(place for posting in same for place in posting.places))
            return [best]
    return postings


def _refusal(html: str, advert: Advert, stated: Posting | None, links: int) -> PageReading:
    page = advert.page
    if refusals.says_not_found(page):
        return PageReading("closed", "the page says that it was not found")
    if links < _MANY_JOBS and refusals.asks_to_log_in(page):
        return PageReading("login", "the page asks for a login")
    named_a_list = refusals.is_named_a_list(page)
    has_many_links = sum(line.href is not None for line in page.content) > 30
    routed = page.url.partition("#")[2].startswith(("/", "!"))
    if not routed and (links >= _MANY_JOBS or (named_a_list and (links or has_many_links))):
        return PageReading("list", "the page is a list of jobs")
    if refusals.is_shell(html, page):
        return PageReading("shell", "the page is filled in by a script")
    text = "\n".join(line.text for line in page.content)
    if len(text) < _MIN_PAGE_TEXT and not stated:
        return PageReading("not_a_job", "the page holds no job advert")
    # Neither the title nor the description convinced, so both are left for a model to find.
    posting = stated or Posting(posting_id=None, url=page.url, source="selector")
    advert.facts.fill(shown := Posting(posting_id=None, url=page.url, source="selector"))
    fill_holes(posting, shown)
    posting.page_text = text
    return PageReading("not_a_job", "the page holds no job advert", posting)
