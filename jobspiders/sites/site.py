"""What the parts of a walk share: the site's bounds, and what has been found there."""

from dataclasses import dataclass, field

from scrapy.http import Response

from jobspiders.harvest.routing import Router
from jobspiders.harvest.steps import Handover
from jobspiders.sites.discovery import links
from jobspiders.sites.findings import Findings
from jobspiders.sites.profiles.site import SiteProfile
from jobspiders.sites.reading import Fetched
from jobspiders.urls import Url


@dataclass
class Site:
    router: Router
    profile: SiteProfile | None
    home: Url
    findings: Findings = field(default_factory=Findings)

    @property
    def is_always_rendered(self) -> bool:
        return bool(self.profile and self.profile.render)

    def page(self, response: Response, number: int = 1) -> Fetched:
        return Fetched(response, self.router, self.profile, number)

    def takes_in(self, url: Url) -> bool:
        """A section of a site does not take in the jobs of the rest."""
        return links.is_whole_site(self.home) or links.is_below(url, self.home)

    def note_platform(self, page: Fetched) -> bool:
        """Whether the page is a known platform's, which cannot take over until every request is back."""
        if not (page.platform and (board := self.router.board_of(page.platform.target))):
            return False
        self.findings.boards.setdefault(board.key, Handover(board, guessed=page.platform.guessed))
        return not page.platform.guessed
