"""Follows a link that may lead to a job, and judges what is behind it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scrapy.http import Response

from jobspiders.fields.dates import without_ages
from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.requests import get
from jobspiders.harvest.routing import GENERIC, generic_page
from jobspiders.harvest.steps import Lead, Steps, Target
from jobspiders.items import Posting, filled_from
from jobspiders.middlewares.browser.middleware import RENDER
from jobspiders.problems import Blocked, NeedsBrowser, NotFound, Problem
from jobspiders.sites.discovery import links
from jobspiders.sites.lists import Offer
from jobspiders.sites.reading import Fetched
from jobspiders.sites.site import Site
from jobspiders.urls import Url


@dataclass
class Leads:
    site: Site
    read_section: Callable[[Fetched, Offer, int], Steps]  # for a page that holds no advert, at its depth

    def follow(self, offer: Offer, depth: int, *, render: bool = False, frame: Url | None = None) -> Lead:
        url, own = offer.url, generic_page(offer.url)
        row = replace(offer.row or Posting(posting_id=None, url=""), posting_id=own.posting_id, url=url.text)
        row.board, row.platform = own.board, GENERIC
        row.track(former_id=f"{GENERIC}:{links.page_key(url)}")
        self.site.findings.looks[own.key] = links.shape_of(url), offer.slot
        kwargs = {"offer": offer, "depth": depth, "framed": frame is not None}
        request = get((frame or url).text, self._parse, on_problem=self._failed, kwargs=kwargs, meta={RENDER: render})
        return Lead(row, request, without_ages(offer.row_text or offer.text))

    def _parse(self, response: Response, target: Target, offer: Offer, depth: int, framed: bool, known: bool) -> Steps:
        page = self.site.page(response)
        if self._has_closed(page, offer, framed=framed):
            self.site.findings.closed += offer.hope in ("sure", "job")
            return []
        # `parse` would give this job its platform's id, so it must not go out under another.
        is_a_platforms = page.platform and page.platform.target.posting_id and not page.platform.guessed
        if page.posting and not is_a_platforms:
            page.check_whole()
            return [] if not known and self._is_an_alias(page, offer) else [_with_row(page.posting, offer)]
        if self.site.note_platform(page):
            return []
        if not framed and (frame := page.frame_to_try):
            return [self.follow(offer, depth, frame=frame)]
        if page.needs_rendering:
            return [self.follow(offer, depth, render=True, frame=page.url if framed else None)]
        return self._without_advert(page, offer, depth, known=known)

    def _has_closed(self, page: Fetched, offer: Offer, *, framed: bool) -> bool:
        """Most sites send a closed job's address to a list, to their first page or to another job."""
        landed = links.page_key(page.url)
        if page.reading.kind == "list" and offer.hope != "maybe" and landed != links.page_key(offer.url):
            return True
        is_another_job = not framed and page.shows_another_job_than(offer.url)
        return page.reading.kind == "closed" or landed == links.page_key(self.site.home) or is_another_job

    def _without_advert(self, page: Fetched, offer: Offer, depth: int, *, known: bool) -> Steps:
        reading, findings = page.reading, self.site.findings
        if reading.kind in ("challenge", "login", "outage"):
            raise page_problem(reading.kind, reading.reason)
        if offer.hope == "sure" and reading.posting and not known:  # a model may yet find the advert
            return [_with_row(reading.posting, offer)]
        if offer.hope == "sure" or known:
            raise Problem(f"{offer.url.text} holds no advert that could be read")
        if reading.kind != "list" and offer.is_plainly_a_job:
            findings.unread.append(offer.url)
        elif reading.kind != "list" and (offer.hope == "row" or links.is_plainly_a_job(links.Link(offer.url))):
            findings.unread_rows.append((offer.slot, offer.url))
        return self.read_section(page, offer, depth)

    def _is_an_alias(self, page: Fetched, offer: Offer) -> bool:
        """Whether the job's own address, by a redirect or a canonical link, is another that was asked for."""
        own, canonical = page.url, page.listing.canonical
        # A template may give every job one canonical link, so the two must at least end alike.
        if canonical and canonical.segments[-1:] == own.segments[-1:] and canonical.query == own.query:
            own = own if own.fragment else canonical
        key, leads = links.page_key(offer.url), self.site.findings.leads
        if is_an_alias := links.page_key(own) != key and links.page_key(own) in leads:
            leads.discard(key)
        return is_an_alias

    def _failed(self, problem: Problem, target: Target, offer: Offer, known: bool, **_: object) -> Steps:
        findings = self.site.findings
        if isinstance(problem, NotFound):  # a dead link
            findings.closed += offer.hope in ("sure", "job", "row")
            findings.dead += offer.hope in ("sure", "job", "row")
        elif known or offer.hope != "maybe" or not isinstance(problem, Blocked):
            raise problem
        elif isinstance(problem, NeedsBrowser):
            findings.problem = problem
        return []


def _with_row(posting: Posting, offer: Offer) -> Posting:
    whole = filled_from(posting, offer.row) if offer.row and offer.hope == "sure" else posting
    return replace(whole, url=offer.url.text)
