"""An advert in a file: one that the user holds, for which nothing is fetched, or one that a URL leads to."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256

from parsel import Selector
from scrapy import Request
from scrapy.http import HtmlResponse, Response

from jobspiders.documents import BadDocument
from jobspiders.documents.advert import read_advert
from jobspiders.documents.formats import Document, is_pdf_or_word, looks_like_html, open_document
from jobspiders.harvest.arguments import checked_url
from jobspiders.harvest.context import Context
from jobspiders.harvest.orders import Order
from jobspiders.harvest.plan import Plan
from jobspiders.harvest.routing import GENERIC, Router, generic_page
from jobspiders.harvest.steps import SHAPE_ERRORS, Fetch, Fetching, Target
from jobspiders.items import Posting
from jobspiders.middlewares.inhand import request_for_nothing
from jobspiders.page.reading import PageReading, read_page
from jobspiders.problems import Blocked, Gone, IsAList, NotAJob, Problem, Refused
from jobspiders.sites.discovery.links import without_list_state
from jobspiders.sites.profiles.loading import profile_at
from jobspiders.sites.reading import Fetched
from jobspiders.text.richtext import plain_text
from jobspiders.urls import Url

_NO_ADDRESS = Target(GENERIC, "content", "", "unread")
_FEW_LINKS = 10
_HEAD = 200_000  # characters
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_SAVE_AGAIN = "save the page once the advert shows, or paste the advert's text"
_PROBLEMS: dict[str, tuple[type[Problem], str]] = {
    "closed": (Gone, "the posting is closed"),
    "list": (IsAList, "that is a list of jobs; give one advert"),
    "login": (Blocked, f"that is a login page; {_SAVE_AGAIN}"),
    "challenge": (Blocked, f"that is a bot challenge; {_SAVE_AGAIN}"),
    "shell": (NotAJob, f"that page is empty without its scripts; {_SAVE_AGAIN}"),
}


def content_plan(content: str | bytes, pasted_url: str | None, router: Router, media_type: str | None = None) -> Plan:
    """The URL gives the id that reading it would give. Raises UsageError if it is none."""
    target = _NO_ADDRESS
    if pasted_url is not None:
        known = router.known(url := checked_url(pasted_url))
        target = known if known and known.posting_id else generic_page(without_list_state(url))
    return Plan([Order(target, in_hand=partial(_steps, content, media_type, target))], pasted=True, is_tracked=False)


def is_a_file(response: Response) -> bool:
    """Servers call a file anything, and some call a web page plain text."""
    is_text = _media_type(response).startswith(("text/plain", "text/markdown", "text/x-markdown"))
    return is_pdf_or_word(response.body) or (is_text and not looks_like_html(response.body[:20_000].decode("latin-1")))


def posting_in_file(response: Response) -> Posting:
    return _posting(lambda: read_advert(open_document(response.body, _media_type(response)).html, response.url))


def _media_type(response: Response) -> str:
    return (response.headers.get("Content-Type") or b"").decode("latin-1").lower()


def _steps(content: str | bytes, media_type: str | None, target: Target, context: Context) -> Fetching[None]:
    def read(_: Response) -> Posting:
        posting = _posting(lambda: _reading(open_document(content, media_type), target.url, context))
        return replace(posting, url=target.url, posting_id=target.posting_id if target.url else _id_from_text(posting))

    posting = yield Fetch(request_for_nothing(), read)
    yield posting


def _posting(read: Callable[[], PageReading]) -> Posting:
    try:
        reading = read()
    except BadDocument as error:
        raise Refused(str(error)) from None
    except SHAPE_ERRORS as error:  # such as HTML that is nested too deeply
        raise Refused(f"the content cannot be read ({error!s:.100}); paste the advert's text") from None
    if not reading.posting or reading.kind not in ("posting", "not_a_job"):
        problem, words = _PROBLEMS.get(reading.kind, (NotAJob, "no job advert was found in it"))
        raise problem(f"{words} ({reading.reason})")
    return reading.posting


def _reading(document: Document, url: str, context: Context) -> PageReading:
    if document.is_web_page:
        if url:
            response = HtmlResponse(url, body=document.html, encoding="utf-8", request=Request(url))
            reading = Fetched(response, context.router, profile_at(context.crawler.settings, Url.of(url))).reading
        else:
            reading = read_page(document.html, _own_address(document.html))
        # A word processor or a mail program also saves whole pages.
        if reading.kind != "not_a_job" or document.html.lower().count("<a ") >= _FEW_LINKS:
            return reading
    return read_advert(document.html, url, is_offered=True)


def _own_address(html: str) -> str:
    """Where a saved page says that it came from. That resolves its links, but is not trusted as the record's `url`."""
    paths = '//link[@rel="canonical"]/@href | //meta[@property="og:url"]/@content'
    stated = Selector(html[:_HEAD]).xpath(paths).getall() + _SAVED_FROM.findall(html[:1000])
    return next((each for each in stated if each.startswith(("https://", "http://"))), "")


def _id_from_text(posting: Posting) -> str:
    """The same for the same words, however they were laid out."""
    text = f"{posting.title or ''}{plain_text(posting.description or posting.page_text) or ''}"
    return sha256("".join(filter(str.isalnum, text)).casefold().encode()).hexdigest()[:16]
