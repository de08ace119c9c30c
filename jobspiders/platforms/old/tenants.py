"""What vendors share who give each employer a subdomain, and often let it use a domain of its own."""

import re
from dataclasses import replace
from typing import Any, ClassVar, Unpack

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.requests import Callback, Options, get
from jobspiders.harvest.steps import Handover, Listed, Steps, Target
from jobspiders.items import Posting, filled_from
from jobspiders.platforms.hosted import check_landing, first_claimed, framed, posting_links, posting_on_page
from jobspiders.platforms.old.base import PlatformSpider
from jobspiders.platforms.old.fallbacks import from_hosted_page
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.urls import Url

REDIRECTS = (301, 302, 303, 307, 308)
VENDOR_LABELS = re.compile(r"www|app|api|auth|login|help|support|docs|documentation|developers?|blog|status|resources")
_CHECKED_HOPS = 3


class TenantSpider(PlatformSpider):
    domains: ClassVar[tuple[str, ...]]
    """Each employer has one label under these."""
    vendor_domains: ClassVar[tuple[str, ...]] = ()
    """Where else the vendor may send a request for an employer that it does not know."""
    widget: ClassVar[re.Pattern[str] | None] = None
    """Finds the employer's label in the code that lists its jobs on another site."""

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        """The posting or the list of jobs at this path of an employer's site, whichever its host."""
        raise NotImplementedError

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        label = next(filter(None, map(url.under, cls.domains)), None)
        return label if label and not VENDOR_LABELS.fullmatch(label) else None

    @classmethod
    def board_of(cls, url: Url) -> str:
        return cls.tenant(url) or url.site

    @classmethod
    def route(cls, url: Url) -> Target | None:
        tenant = cls.tenant(url)
        return cls.locate(tenant, url) if tenant else None

    @classmethod
    def served_at(cls, url: Url, board: str | None = None) -> Target | None:
        """The target for any page of a site that the vendor is known to serve."""
        board = board or cls.board_of(url)
        return cls.locate(board, url) or cls.locate(board, Url.of(url.origin))

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        """A frame or a widget. It may stand beside a job of the page's own, so it is only a guess."""
        if not any(domain in html for domain in cls.domains + cls.vendor_domains):
            return None
        labels = cls.widget.findall(html) if cls.widget else []
        return framed(html, cls.route) or first_claimed(map(str(cls.slug_url).format, labels), cls.route)

    def ask(self, url: str, callback: Callback, **options: Unpack[Options]) -> Request:
        """A GET that follows a redirect unless it leads to the vendor's own site, which would answer 200 or 429."""
        return self._hop(url, callback, options, _CHECKED_HOPS)

    def _hop(self, url: str, callback: Callback, options: Options, hops_left: int) -> Request:
        def answered(response: TextResponse, target: Target, **kwargs: Any) -> Steps:
            if response.status not in REDIRECTS:
                yield from callback(response, target, **kwargs)
                return
            onward = redirect_of(response)
            vendors = tuple(f".{domain}" for domain in self.domains + self.vendor_domains)
            if f".{onward.host}".endswith(vendors) and not self.tenant(onward):
                raise NotFound(
                    f"{self.about.title} knows no such employer and redirects to its own site; check the URL"
                )
            yield self._hop(onward.text, callback, options | {"again": True}, hops_left - 1)

        return get(url, answered, **(options | {"statuses": REDIRECTS})) if hops_left else get(url, callback, **options)

    def with_page(self, row: Posting, target: Target) -> Listed | Request:
        """Complete a list row from the posting's page. The row goes out as it is if that fails."""
        if target.posting_id:
            return self.ask(row.url, self.parse_hosted_posting, kwargs={"row": row}, on_problem=_row_alone)
        return Listed(row, self.ask(row.url, self.parse_hosted_posting))

    def identified(self, link: str, board: str | None = None) -> Posting:
        """The bare posting that a list's link names, on the board of the link's own host unless one is given."""
        url = Url.of(link)
        found = self.locate(board or self.board_of(url), url)
        if not (found and found.posting_id):
            raise ValueError(f"{link} is not the URL of a job")
        return Posting(posting_id=found.posting_id, board=found.board, url=found.url)

    def read_hosted_page(self, target: Target) -> Steps:
        callback = self.parse_hosted_posting if target.posting_id else self.parse_hosted_board
        yield self.ask(target.url, callback, again=True)

    def shown_on(self, response: TextResponse) -> Posting:
        """What the vendor's own markup shows on a posting's page."""
        return Posting(posting_id=None, url=response.url, source="selector")

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        """Best first: a row of data, schema.org, the vendor's markup, a row of HTML, and the rest of the page."""
        check_landing(self.locate(target.board, Url.of(response.url)))
        readings = [shown := self.shown_on(response), *filter(None, [row])]
        try:
            readings.append(posting_on_page(response))
        except Problem as problem:
            if isinstance(problem, Gone) or not (shown.title and shown.description):
                raise
        posting, *others = sorted(readings, key=lambda each: ("api", "markup", "selector").index(each.source))
        for other in others:
            posting = filled_from(posting, other)
        yield replace(posting, url=row.url if row else target.url)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        """Follow the page's links to postings on its own host."""
        here, company = Url.of(response.url), response.css("meta[property='og:site_name']::attr(content)").get()

        def on_this_site(url: Url) -> Target | None:
            return self.locate(target.board, url) if url.host == here.host else None

        rows = (self.linked_row(*each) for each in posting_links(response, on_this_site, target.board))
        return from_hosted_page((self.with_page(replace(row, company=company), target) for row in rows), target)


def redirect_of(response: TextResponse) -> Url:
    return Url.of(response.urljoin((response.headers["Location"] or b"").decode("latin-1")))


def _row_alone(problem: Problem, target: Target, row: Posting) -> Steps:
    yield row
