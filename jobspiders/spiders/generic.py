"""Any page or careers site on no known platform. The readers load on first use, as most runs never need them."""

from typing import TYPE_CHECKING

from jobspiders.harvest.routing import GENERIC, Router
from jobspiders.harvest.steps import Steps, Target
from jobspiders.items import Profile
from jobspiders.lazy import cached_property
from jobspiders.platforms.base import PlatformSpider
from jobspiders.urls import Url

if TYPE_CHECKING:
    from jobspiders.sites.profiles.site import SiteProfile


class GenericSpider(PlatformSpider):
    name = GENERIC
    has_one_employer = False

    def read_posting(self, target: Target) -> Steps:
        from jobspiders.sites.page import PageVisit

        return PageVisit(self._router, self._site_profile(target)).begin(target)

    def read_board(self, target: Target) -> Steps:
        from jobspiders.sites.site import Site
        from jobspiders.sites.walk import SiteWalk

        site = Site(self._router, self._site_profile(target), Url.of(target.url))
        return SiteWalk(site, self.settings.getint("JOBSPIDERS_MAX_PAGES")).begin()

    def read_hosted_page(self, target: Target) -> Steps:
        return ()

    def profile_for(self, target: Target) -> Profile:
        site = self._site_profile(target)
        return site.adverts if site else self.profile

    @cached_property
    def _router(self) -> Router:
        return Router(self.settings)

    def _site_profile(self, target: Target) -> "SiteProfile | None":
        from jobspiders.sites.profiles.loading import profile_at

        return profile_at(self.settings, Url.of(target.url)) if target.url else None  # content in hand may have none
