"""A fetched page, read by its site's profile where there is one, and by the general rules."""

from dataclasses import replace

from scrapy.http import Response, TextResponse

from jobspiders.harvest.routing import Router
from jobspiders.harvest.steps import Handover
from jobspiders.items import Posting, filled_from
from jobspiders.lazy import cached_property
from jobspiders.middlewares.browser.middleware import RENDER
from jobspiders.page.ending import is_cut_short
from jobspiders.page.htmltree import count_tags
from jobspiders.page.reading import PageReading, read_page
from jobspiders.problems import NotAJob, Unreadable
from jobspiders.sites.discovery.landing import is_another_job
from jobspiders.sites.discovery.listing import Listing, read_listing
from jobspiders.sites.profiles.site import SiteProfile
from jobspiders.urls import Url


class Fetched:
    def __init__(self, response: Response, router: Router, profile: SiteProfile | None, page_number: int = 1) -> None:
        if not isinstance(response, TextResponse):
            raise NotAJob("that is not a web page; give the URL of a job advert")
        count_tags(response.text)  # before anything parses it
        self.response, self.profile, self.page_number = response, profile, page_number
        # A response's URL lacks the fragment, which may be the route to the job.
        fragment = response.request.url.partition("#")[2] if response.request else ""
        self.url = Url.of(f"{response.url}#{fragment}" if fragment and "#" not in response.url else response.url)
        self.is_rendered = bool(response.meta.get(RENDER))
        self._router = router

    @cached_property
    def platform(self) -> Handover | None:
        """A profile's selectors say how the user wants the site read, whatever it embeds."""
        if self.profile and self.profile.has_own_rules:
            return None
        return self._router.behind(self.url, self.response.text)

    @cached_property
    def listing(self) -> Listing:
        return read_listing(self.response.text, self.url, self.page_number)

    @cached_property
    def reading(self) -> PageReading:
        general = read_page(self.response.text, self.url.text)
        return self._by_profile(self.profile, general) if self.profile else general

    @property
    def posting(self) -> Posting | None:
        """The open job that the page is sure to hold."""
        return self.reading.posting if self.reading.kind == "posting" else None

    def check_whole(self) -> None:
        """Half an advert must not pass for the job's description, nor for a change to it."""
        html = self.response.text
        is_from_text = self.posting and (self.posting.source_of("description") != "markup" or "ld+json" not in html)
        if is_from_text and is_cut_short(html, plainly=True):
            raise Unreadable(f"{self.url.text} breaks off; try again later")

    def shows_another_job_than(self, asked: Url) -> bool:
        return bool(self.posting and is_another_job(asked, self.url, self.posting.title or "", self.response.text))

    @property
    def frame_to_try(self) -> Url | None:
        """Where the advert may be, when the page itself shows none."""
        return self.listing.content_frame if self.reading.kind in ("not_a_job", "shell") else None

    @property
    def needs_rendering(self) -> bool:
        return self.reading.kind == "shell" and not self.is_rendered

    def _by_profile(self, profile: SiteProfile, general: PageReading) -> PageReading:
        page = self.response.selector
        if profile.list_url and profile.list_url.search(self.url.text):
            return PageReading("list", "its profile's list_url says so")
        if profile.shows(page, "closed"):
            return PageReading("closed", "its profile's posting.closed is on the page")
        if general.kind in ("challenge", "closed", "outage"):
            return general
        posting = profile.posting_on(page, self.response.url)
        is_whole, has_company = bool(posting.title and posting.description), bool(posting.company)
        if general.posting and (general.kind == "posting" or not is_whole):
            posting = replace(filled_from(posting, general.posting), page_text=general.posting.page_text)
        if profile.company and not has_company:
            posting.company, posting.sources["company"] = profile.company, "default"
        if posting.title and posting.description and (is_whole or general.kind == "posting"):
            profile.warn_of_misses("posting", page, self.url.text)
            return PageReading("posting", "its profile finds one job", replace(posting, page_text=None))
        return replace(general, posting=posting if general.posting else None)
