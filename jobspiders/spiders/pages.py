"""Reading an ordinary web page, for the generic spider and for any platform's hosted pages."""

from collections.abc import Iterator
from dataclasses import fields, replace

from scrapy.http import Response, TextResponse

from jobspiders.items import Posting
from jobspiders.problems import Blocked, Gone, NeedsBrowser, NotFound, Problem
from jobspiders.urls import NotAUrl, Url

_PROBLEMS: dict[str, tuple[type[Problem], str]] = {
    "closed": (Gone, "the posting is closed"),
    "list": (NotFound, "that is a list of jobs; read it with `crawl generic -a board=URL`"),
    "not_a_job": (NotFound, "no job advert was found there; check the URL"),
    "shell": (NeedsBrowser, "the page is empty without its scripts; set JOBSPIDERS_BROWSER to render it"),
    "login": (Blocked, "the page wants a login"),
    "challenge": (Blocked, "the page shows a bot challenge, which jobspiders does not evade"),
}


def posting_on_page(response: Response, row: Posting | None = None) -> Posting:
    """The one posting on a page, with its holes filled from its list `row`. Raises a Problem if there is none."""
    from jobspiders.extract.page import read_page

    if not isinstance(response, TextResponse):
        raise NotFound("that is not a web page; give the URL of a job advert")
    reading = read_page(response.text, response.url)
    if reading.kind != "posting" or not reading.posting:
        raise page_problem(reading.kind, reading.reason)
    return filled_from(reading.posting, row) if row else reading.posting


def page_problem(kind: str, reason: str) -> Problem:
    problem, words = _PROBLEMS[kind]
    return problem(f"{words} ({reason})")


def filled_from(posting: Posting, other: Posting) -> Posting:
    """`posting`, with whatever it lacks taken from `other` under that one's provenance."""
    taken = {
        each.name: value
        for each in fields(Posting)
        if each.name != "sources" and not getattr(posting, each.name) and (value := getattr(other, each.name))
    }
    return replace(posting, **taken, sources=posting.sources | {name: other.source_of(name) for name in taken})


def links_of(response: TextResponse) -> Iterator[tuple[Url, str]]:
    """Each http(s) link on the page, with its text."""
    for link in response.css("a[href]"):
        try:
            yield Url.of(response.urljoin(link.attrib["href"].strip())), link.xpath("normalize-space()").get("")
        except (NotAUrl, ValueError):
            continue
