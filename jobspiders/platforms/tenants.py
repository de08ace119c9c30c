"""What vendors share who give each employer a subdomain, and often let it use a domain of its own."""

import re
from dataclasses import replace
from typing import ClassVar

from scrapy.http import TextResponse

from jobspiders.harvest.steps import Handover, Listed, Steps, Target
from jobspiders.items import Posting, filled_from
from jobspiders.platforms.base import PlatformSpider
from jobspiders.platforms.hosted import check_landing, first_claimed, framed, posting_links, posting_on_page
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.urls import Url

VENDOR_LABELS = re.compile(r"www|app|api|auth|login|help|support|docs|documentation|developers?|blog|status|resources")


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
    def board_beside(cls, posting: Target) -> Target | None:
        return cls.locate(posting.board, Url.of(Url.of(posting.url).origin))

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        """A frame or a widget. It may stand beside a job of the page's own, so it is only a guess."""
        if not any(domain in html for domain in cls.domains + cls.vendor_domains):
            return None
        labels = cls.widget.findall(html) if cls.widget else []
        return framed(html, cls.route) or first_claimed(map(str(cls.slug_url).format, labels), cls.route)

    def check_redirect(self, url: Url) -> None:
        """The vendor's own site would answer 200 or 429 for an employer that it does not know."""
        vendors = tuple(f".{domain}" for domain in self.domains + self.vendor_domains)
        if f".{url.host}".endswith(vendors) and not self.tenant(url):
            raise NotFound(f"{self.about.title} knows no such employer and redirects to its own site; check the URL")

    def completed_from_page(self, target: Target, row: Posting) -> Steps:
        """For a posting that was asked for alone and found in the list. The row stands if its page fails."""
        try:
            yield from self.read_hosted_posting(target, row)
        except Gone:
            raise
        except Problem:
            yield row

    def with_texts(self, steps: Steps, target: Target) -> Steps:
        """The steps of a whole list, with each posting that lacks its text completed from its page."""
        for step in steps:
            if not isinstance(step, Posting) or step.description:
                yield step
            elif target.posting_id:
                yield from self.completed_from_page(target, step)
            else:
                yield Listed(step, self.read_hosted_posting(target, step))

    def identified(self, link: str, board: str | None = None) -> Posting:
        """The bare posting that a list's link names, on the board of the link's own host unless one is given."""
        url = Url.of(link)
        found = self.locate(board or self.board_of(url), url)
        if not (found and found.posting_id):
            raise ValueError(f"{link} is not the URL of a job")
        return Posting(posting_id=found.posting_id, board=found.board, url=found.url)

    def shown_on(self, page: TextResponse) -> Posting:
        """What the vendor's own markup shows on a posting's page."""
        return Posting(posting_id=None, url=page.url, source="selector")

    def posting_on(self, page: TextResponse, target: Target, row: Posting | None) -> Posting:
        """Best first: a row of data, schema.org, the vendor's markup, a row of HTML, and the rest of the page."""
        check_landing(self.locate(target.board, Url.of(page.url)))
        readings = [shown := self.shown_on(page), *filter(None, [row])]
        try:
            readings.append(posting_on_page(page))
        except Problem as problem:
            if isinstance(problem, Gone) or not (shown.title and shown.description):
                raise
        posting, *others = sorted(readings, key=lambda each: ("api", "markup", "selector").index(each.source))
        for other in others:
            posting = filled_from(posting, other)
        return posting

    def rows_on(self, page: TextResponse, target: Target) -> list[Posting]:
        """The page's links to postings on its own host."""
        here, company = Url.of(page.url), page.css("meta[property='og:site_name']::attr(content)").get()

        def on_this_site(url: Url) -> Target | None:
            return self.locate(target.board, url) if url.host == here.host else None

        links = posting_links(page, on_this_site, target.board)
        return [replace(self.linked_row(*each), company=company) for each in links]
