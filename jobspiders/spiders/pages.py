"""Reading an ordinary web page, such as a platform's hosted pages."""

from collections.abc import Callable, Iterator

from parsel import Selector, SelectorList
from scrapy.http import Response, TextResponse

from jobspiders.extract.schemaorg import job_postings, posting_from_schema
from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.steps import Target
from jobspiders.items import Posting, filled_from
from jobspiders.problems import Gone, NotFound
from jobspiders.urls import Url


def posting_on_page(response: Response, row: Posting | None = None) -> Posting:
    """The one posting on a page, with its holes filled from its list `row`. Raises a Problem if there is none."""
    from jobspiders.webpage import read_page

    if not isinstance(response, TextResponse):
        raise NotFound("that is not a web page; give the URL of a job advert")
    reading = read_page(response.text, response.url)
    if reading.kind != "posting" or not reading.posting:
        raise page_problem(reading.kind, reading.reason)
    return filled_from(reading.posting, row) if row else reading.posting


def marked_up(response: TextResponse, url: str) -> Posting | None:
    """What the page's schema.org data says of the posting at `url`."""
    return next((posting_from_schema(each, url) for each in job_postings(response.text, url)), None)


def check_landing(landed: Target | None) -> None:
    """Given where the request for a posting's page ended up: most vendors send a closed one to its board."""
    if landed and not landed.posting_id:
        raise Gone("the posting is closed: its page now leads to the list of jobs")


def text_of(nodes: Selector | SelectorList[Selector]) -> str | None:
    """The text of the first node, on one line."""
    return nodes.xpath("normalize-space()").get() or None


def url_or_none(link: str, page: TextResponse | None = None) -> Url | None:
    try:
        return Url.of(page.urljoin(link.strip()) if page else link)
    except ValueError:
        return None


def links_of(response: TextResponse) -> Iterator[tuple[Url, str]]:
    """Each http(s) link on the page, with its text."""
    return ((url, text_of(link) or "") for link, url in _links(response))


def posting_links(
    response: TextResponse, route: Callable[[Url], Target | None], board: str
) -> Iterator[tuple[Selector, Target]]:
    """Each link to a posting of `board`, with that posting."""
    for link, url in _links(response):
        if (found := route(url)) and found.posting_id and found.board == board:
            yield link, found


def _links(response: TextResponse) -> Iterator[tuple[Selector, Url]]:
    return ((link, url) for link in response.css("a[href]") if (url := url_or_none(link.attrib["href"], response)))
