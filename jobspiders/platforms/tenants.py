"""What vendors share who give each employer a subdomain, and often let it use a domain of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import ClassVar

from parsel import Selector

from jobspiders.harvest.steps import Steps, Target
from jobspiders.items import Posting, filled_from
from jobspiders.platforms.answer import Answer
from jobspiders.platforms.base import PlatformSpider
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.urls import Url

VENDOR_LABELS = re.compile(
    r"www|app|api|auth|login|help|support|docs|documentation|developers?|blog|status|resources|maintenance"
)
_DETOURS = {"login", "status", "maintenance", "outage"}


class TenantSpider(PlatformSpider):
    domains: ClassVar[tuple[str, ...]]
    """Each employer has one label under these."""
    vendor_domains: ClassVar[tuple[str, ...]] = ()
    """Where else the vendor may send a request for an employer that it does not know."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.frames = cls.domains + cls.vendor_domains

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
    def served_at(cls, url: Url) -> Target | None:
        """The target for any page of a site that the vendor is known to serve."""
        board = cls.board_of(url)
        return cls.locate(board, url) or cls.locate(board, Url.of(url.origin))

    @classmethod
    def board_beside(cls, posting: Target) -> Target | None:
        return cls.locate(posting.board, Url.of(Url.of(posting.url).origin))

    def identified(self, link: str, board: str = "") -> Posting:
        """On the board of the link's own host, as when it is pasted, unless one is given."""
        return super().identified(link, board or self.board_of(Url.of(link)))

    def check_redirect(self, url: Url) -> None:
        """The vendor's own site would answer 200 or 429 for an employer that it does not know."""
        vendors = tuple(f".{domain}" for domain in self.domains + self.vendor_domains)
        if not f".{url.host}".endswith(vendors) or self.tenant(url):
            return
        if _DETOURS.intersection(re.split(r"\W", url.bare.lower())):
            raise Problem(f"{self.about.title} redirects to {url.bare}, and may be down; try again later")
        raise NotFound(f"{self.about.title} knows no such employer and redirects to its own site; check the URL")

    def with_texts(self, steps: Steps, target: Target) -> Steps:
        """The steps of a whole list, with each posting that lacks its text completed from its page."""
        for step in steps:
            if not isinstance(step, Posting) or step.description:
                yield step
            elif not target.posting_id:
                yield self.listed(target, step)
            else:
                yield from self._completed(step, target)

    def _completed(self, row: Posting, target: Target) -> Steps:
        """For a posting that was asked for alone. The row stands if its page fails."""
        try:
            yield from self.listed(target, row).detail
        except Gone:
            raise
        except Problem:
            yield row

    def shown_on(self, page: Answer) -> Posting:
        """What the vendor's own markup shows on a posting's page."""
        return Posting(source="selector")

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        """Best first: a row of data, schema.org, the vendor's markup, a row of HTML, and the rest of the page."""
        self.check_landing(page, target)
        readings = [shown := self.shown_on(page), *filter(None, [row])]
        try:
            readings.append(page.posting())
        except Problem as problem:
            if isinstance(problem, Gone) or not (shown.title and shown.description):
                raise
        return reduce(filled_from, sorted(readings, key=lambda each: ("api", "markup", "selector").index(each.source)))

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        company = page.meta_tag("og:site_name")
        return [replace(row, company=company) for row in super().rows_on(page, target)]

    def posting_links(self, page: Answer, target: Target) -> Iterator[tuple[Selector, Target]]:
        """Those on the page's own host."""
        host = page.address.host
        for link, url in page.links():
            found = self.locate(target.board, url) if url.host == host else None
            if found and found.posting_id and found.board == target.board:
                yield link, found
