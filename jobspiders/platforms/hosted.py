"""Reading a platform's hosted pages, and the employers' pages that frame them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from parsel import Selector, SelectorList
from scrapy.http import Response, TextResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.steps import Handover, Target
from jobspiders.items import Posting, filled_from
from jobspiders.page.schemaorg import job_postings, posting_from_schema
from jobspiders.page.scripts import inline_object
from jobspiders.problems import Gone, NotAJob, NotFound, Problem, Unreadable
from jobspiders.urls import Url

_FRAME = re.compile(r"""<iframe\b[^<>]{0,1000}?src\s{0,9}=\s{0,9}["']((?:https?:)?//[^"'<>]{1,2000})""", re.IGNORECASE)


def posting_on_page(response: Response, row: Posting | None = None) -> Posting:
    """The one posting on a page, with its holes filled from its list `row`. Raises a Problem if there is none."""
    from jobspiders.page import read_page

    if not isinstance(response, TextResponse):
        raise NotAJob("that is not a web page; give the URL of a job advert")
    reading = read_page(response.text, response.url)
    if reading.kind == "not_a_job" and not row and (title := _title_above_apply_link(response)):
        return Posting(posting_id=None, url=response.url, title=title, source="selector")
    if reading.kind != "posting" or not reading.posting:
        raise page_problem(reading.kind, reading.reason)
    if row:
        reading.posting.doubts.pop("id", None)  # its board lists it as an open job
    return filled_from(reading.posting, row) if row else reading.posting


def _title_above_apply_link(response: TextResponse) -> str | None:
    """A platform's page that still takes applications is an open posting, however little it says."""
    for link, url in links_of(response):
        if url.host == Url.of(response.url).host and url.segments[-1:] == ("apply",):
            return text_of(link.xpath("preceding::*[self::h1 or self::h2][1]"))
    return None


@contextmanager
def closed_only_if_stated(response: Response, *also: type[Problem]) -> Iterator[None]:
    """For a page that is its posting's only source: one that shows neither the job nor its end is an outage."""
    try:
        yield
    except Problem as problem:
        if isinstance(problem, Gone) or not isinstance(problem, (NotFound, *also)):
            raise
        raise Unreadable(f"{response.url} shows no posting; the site may be down, or have changed") from problem


def check_open(page: TextResponse, posting: Posting, *, is_listed: bool) -> None:
    """For a posting read by the platform's own selectors. A notice beside a whole advert counts unless it is listed."""
    from jobspiders.page import read_page

    is_whole = posting.title and posting.description
    if is_whole and is_listed:
        return
    reading = read_page(page.text, page.url)
    if reading.kind == "closed" or (not is_whole and reading.kind in ("challenge", "login")):
        raise page_problem(reading.kind, reading.reason)
    if not is_whole:
        raise Unreadable(f"{page.url} shows no posting; the site may be down, or have changed")


def page_props(response: TextResponse) -> dict[str, Any]:
    """The data that a Next.js page was rendered from."""
    page = inline_object(response.text, 'id="__NEXT_DATA__"')
    return page["props"]["pageProps"] if page else {}


def marked_up(response: TextResponse, url: str) -> Posting | None:
    """What the page's schema.org data says of the posting at `url`."""
    return next((posting_from_schema(each, url) for each in job_postings(response.text, url)), None)


def check_landing(landed: Target | None) -> None:
    """Given where the request for a posting's page ended up: most vendors send a closed one to its board."""
    if landed and not landed.posting_id:
        raise Gone("the posting is closed: its page now leads to the list of jobs")


def says_none_found(notice: str | None) -> bool:
    from jobspiders.page.words import phrases
    from jobspiders.text.words import key

    return any(phrases(f"lists.notices.{kind}").occur_in(key(notice or "")) for kind in ("none_found", "none_open"))


def text_of(nodes: Selector | SelectorList[Selector]) -> str | None:
    """The text of the first node, on one line."""
    return nodes.xpath("normalize-space()").get() or None


def url_or_none(link: str, page: TextResponse | None = None) -> Url | None:
    try:
        return Url.of(page.urljoin(link.strip()) if page else link)
    except ValueError:
        return None


def links_of(response: TextResponse) -> Iterator[tuple[Selector, Url]]:
    """Each http(s) link on the page, with where it leads."""
    return ((link, url) for link in response.css("a[href]") if (url := url_or_none(link.attrib["href"], response)))


def posting_links(
    response: TextResponse, route: Callable[[Url], Target | None], board: str
) -> Iterator[tuple[Selector, Target]]:
    """Each link to a posting of `board`, with that posting."""
    for link, url in links_of(response):
        if (found := route(url)) and found.posting_id and found.board == board:
            yield link, found


def merged(posting: Posting, other: Posting) -> Posting:
    """`filled_from`, except that the longer list of places wins: markup often has only the first."""
    return filled_from(replace(posting, places=[]) if len(other.places) > len(posting.places) else posting, other)


def framed(html: str, route: Callable[[Url], Target | None]) -> Handover | None:
    """The first frame that `route` claims. Only a guess, since the page may hold an advert of its own beside it."""
    return first_claimed((frame[1] for frame in _FRAME.finditer(html)), route)


def first_claimed(links: Iterable[str], route: Callable[[Url], Target | None]) -> Handover | None:
    targets = (route(url) for url in map(url_or_none, links) if url)
    return next((Handover(target, guessed=True) for target in targets if target), None)
