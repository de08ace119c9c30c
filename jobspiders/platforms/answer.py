"""What a platform answered, with the readings that many spiders make of it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from parsel import Selector, SelectorList
from scrapy.http import HtmlResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.items import Posting
from jobspiders.page.schemaorg import job_postings, posting_from_schema
from jobspiders.page.scripts import inline_object, js_string
from jobspiders.platforms.data import Data, xml_rows
from jobspiders.problems import Problem, Unreadable
from jobspiders.urls import Url

if TYPE_CHECKING:
    from jobspiders.page.reading import PageReading

_WRITE = re.compile(r"""document\.write(?:ln)?\(\s*+(?:'((?:[^'\\]|\\.)*+)('?)|"((?:[^"\\]|\\.)*+)("?))""", re.DOTALL)
_NOT_THE_SITE = ("outage", "login", "challenge")


class NoPosting(Unreadable):
    """A posting's page shows neither the job nor its end, which may be an outage. `seen` is what it shows."""

    def __init__(self, url: str, seen: Problem) -> None:
        super().__init__(f"{url} shows no posting; the site may be down, or have changed")
        self.seen = seen


class Answer(HtmlResponse):
    """A Scrapy response whose selectors read HTML, whatever type its server named."""

    @property
    def address(self) -> Url:
        """Where the request ended up."""
        return Url.of(self.url)

    @property
    def title(self) -> str:
        return text_of(self.css("head > title") or self.css("title")) or ""

    @property
    def shown_text(self) -> str:
        return " ".join(self.xpath("//body//text()[not(parent::script)]").getall())

    def meta_tag(self, name: str) -> str | None:
        return self.xpath("//meta[@name = $name or @property = $name]/@content", name=name).get("").strip() or None

    def link(self, href: str | None) -> Url | None:
        return url_or_none(href, self) if href else None

    def links(self) -> Iterator[tuple[Selector, Url]]:
        """Each http(s) link on the page, with where it leads."""
        return ((link, url) for link in self.css("a[href]") if (url := url_or_none(link.attrib["href"], self)))

    def script_data(self, marker: str | re.Pattern[str]) -> Data:
        """The object or array that follows `marker` in a script. Nothing is run."""
        return Data(inline_object(self.text, marker))

    def next_data(self) -> Data:
        """The data that a Next.js page was rendered from."""
        page = self.script_data('id="__NEXT_DATA__"')
        return Data(page["props.pageProps"] if page else {})

    def written_html(self) -> str:
        """What a script of `document.write` calls would write."""
        calls = _WRITE.findall(self.text)
        if self.text.lstrip().startswith("<") or not all(single or double for _, single, _, double in calls):
            raise ValueError("the script is cut short, or is none")
        return "".join(js_string(single or double) for single, _, double, _ in calls)

    def xml_rows(self, root: str, path: str) -> list[Data]:
        return xml_rows(self.body, root, path)

    def sitemap_links(self) -> list[Url]:
        from jobspiders.page.sitemaps import read_sitemap

        return list(filter(None, map(url_or_none, read_sitemap(self.body).entries)))

    def marked_up(self) -> Posting | None:
        """What the page's schema.org data says."""
        return next((posting_from_schema(each, self.url) for each in job_postings(self.text, self.url)), None)

    def posting(self) -> Posting:
        """The one posting on the page, as the generic spider reads it. Raises `Gone` only if the page says so."""
        reading = self.reading()
        if reading.kind == "posting" and reading.posting:
            return reading.posting
        if reading.kind == "not_a_job" and (title := self._title_above_apply_link()):
            return Posting(url=self.url, title=title, source="selector")
        problem = page_problem(reading.kind, reading.reason)
        raise NoPosting(self.url, problem) if reading.kind in ("list", "not_a_job", "shell") else problem

    def reading(self) -> "PageReading":
        from jobspiders.page.reading import read_page

        return read_page(self.text, self.url)

    def check_up(self) -> None:
        """Raises if this is an outage page, a login or a challenge, none of which says anything of a job."""
        if (reading := self.reading()).kind in _NOT_THE_SITE:
            raise page_problem(reading.kind, reading.reason)

    def check_ended(self) -> None:
        """For a list that states no total, where a page cut short would pass for a short board."""
        if b"<body" in self.body and not re.search(rb"</(?:body|html)", self.body, re.IGNORECASE):
            raise Unreadable(f"{self.url} is cut short; try again later")

    def check_open(self, posting: Posting, *, is_listed: bool) -> None:
        """For a posting read by the platform's own selectors. A notice beside a whole advert counts unless listed."""
        is_whole = posting.title and posting.description
        if is_whole and is_listed:
            return
        reading = self.reading()
        if reading.kind == "closed" or (not is_whole and reading.kind in _NOT_THE_SITE):
            raise page_problem(reading.kind, reading.reason)
        if not is_whole:
            raise Unreadable(f"{self.url} shows no posting; the site may be down, or have changed")

    def _title_above_apply_link(self) -> str | None:
        """A platform's page that still takes applications is an open posting, however little it says."""
        for link, url in self.links():
            if url.host == self.address.host and url.segments[-1:] == ("apply",):
                return text_of(link.xpath("preceding::*[self::h1 or self::h2][1]"))
        return None


def text_of(nodes: Selector | SelectorList[Selector]) -> str | None:
    """The text of the first node, on one line."""
    return nodes.xpath("normalize-space()").get() or None


def url_or_none(link: str, page: Answer | None = None) -> Url | None:
    try:
        return Url.of(page.urljoin(link.strip()) if page else link)
    except ValueError:
        return None


def says_none_found(notice: str | None) -> bool:
    from jobspiders.page.words import phrases
    from jobspiders.text.words import key

    return any(phrases(f"lists.notices.{kind}").occur_in(key(notice or "")) for kind in ("none_found", "none_open"))
