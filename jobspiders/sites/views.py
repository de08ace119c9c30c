"""Reads the other views of a list, such as its A to Z or its tabs, if they hold jobs that it does not show."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from scrapy import Request
from scrapy.http import Response

from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Steps, Target
from jobspiders.problems import Blocked, NotFound, Problem
from jobspiders.sites.discovery import links
from jobspiders.sites.findings import Findings
from jobspiders.sites.lists import Offer, offers_on
from jobspiders.sites.reading import Fetched
from jobspiders.sites.site import Site
from jobspiders.urls import Url

MOST_KINDS = 4  # of view, each known by its parameters
MOST_VIEWS = 60  # of one kind


@dataclass
class Views:
    """Most views only sort or filter the list, so two of each kind are tried before the rest are read."""

    site: Site
    read_list: Callable[[Fetched], Steps]
    ask_for_list: Callable[[Url], Request]
    _kinds: dict[frozenset[str], list[Url]] = field(default_factory=lambda: defaultdict(list))

    def note(self, page: Fetched) -> None:
        if links.is_whole_site(page.url) and not page.profile:
            for url in page.listing.views:
                self._kinds[frozenset(url.query)].append(url)

    def try_some(self, listed: set[str]) -> Steps:
        findings = self.site.findings
        if not listed or findings.meets_total(listed):
            return
        for views in list(self._kinds.values())[:MOST_KINDS]:
            unseen = [url for url in views if links.page_key(url) not in findings.seen]
            for url in filter(findings.is_new, unseen[len(unseen) // 2 :][:1] + unseen[:1]):
                yield get(url.text, self._parse, on_problem=self._failed, kwargs={"views": views})

    def _parse(self, response: Response, target: Target, views: list[Url]) -> Steps:
        page, findings = self.site.page(response), self.site.findings
        offers = offers_on(page, self.site.router, Findings())
        if not any(self._is_unlisted(each) for each in offers if isinstance(each, Offer)):
            return []
        if len(views) > MOST_VIEWS:
            findings.doubt = f"its jobs are spread over more than {MOST_VIEWS} views"
        return [*self.read_list(page), *map(self.ask_for_list, filter(findings.is_new, views[:MOST_VIEWS]))]

    def _is_unlisted(self, offer: Offer) -> bool:
        """By its words too, since a view may add its own parameters to each job's address."""
        findings = self.site.findings
        is_known = links.page_key(offer.url) in findings.seen or offer.text in findings.link_words
        return offer.hope == "job" and not is_known

    def _failed(self, problem: Problem, target: Target, **_: object) -> Steps:
        """Sites often close their filters to robots. A view that merely failed may have held further jobs."""
        if not isinstance(problem, Blocked | NotFound):
            self.site.findings.doubt = "one of its tabs or filters could not be read"
        return []
