"""Walks a careers site: its lists and their links first, then each further resort while jobs seem to be missing."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from scrapy import Request
from scrapy.http import Response

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.requests import Callback, get
from jobspiders.harvest.routing import GENERIC
from jobspiders.harvest.steps import Afterwards, Handover, Lead, Moved, Shortfall, Step, Steps, Target
from jobspiders.items import Posting
from jobspiders.middlewares.browser.middleware import RENDER, UNLOADED
from jobspiders.page.sitemaps import looks_like_sitemap
from jobspiders.problems import NotFound, Problem
from jobspiders.sites.discovery import links
from jobspiders.sites.leads import Leads
from jobspiders.sites.lists import Offer, jobs_among_links, next_page, note_signs, offers_on
from jobspiders.sites.reading import Fetched
from jobspiders.sites.site import Site
from jobspiders.sites.sitemaps import SitemapSearch
from jobspiders.sites.views import Views
from jobspiders.urls import Url, same_site

MAX_DEPTH = 2  # links from the first page to a list
MAX_GUESSES = 100  # links that only may lead to a job

Resort = Callable[[set[str]], Steps]


@dataclass(frozen=True)
class Trail:
    """How far one list has been read."""

    number: int = 1
    shown: set[str] = field(default_factory=set)  # the jobs on its earlier pages
    has_repeated: bool = False  # whether the page before showed none but those


class SiteWalk:
    def __init__(self, site: Site, max_pages: int) -> None:
        self.site, self.findings, self.max_pages = site, site.findings, max_pages
        self._leads = Leads(site, self._read_section)
        self._views = Views(site, lambda page: self._read_list(page, 1, Trail()), lambda url: self._list(url, 1))

    def begin(self) -> Steps:
        self.findings.is_new(self.site.home)
        request = self._list(self.site.home, depth=0, render=self.site.is_always_rendered)
        yield request.replace(callback=self._parse_home, cb_kwargs={})

    def _list(
        self,
        url: Url,
        depth: int,
        trail: Trail | None = None,
        *,
        render: bool = False,
        on_problem: Callback | None = None,
    ) -> Request:
        kwargs = {"depth": depth, "trail": trail}
        return get(
            url.text, self._parse_list, on_problem=on_problem, kwargs=kwargs, again=render, meta={RENDER: render}
        )

    def _parse_home(self, response: Response, target: Target) -> Steps:
        if looks_like_sitemap(response.body):
            search = SitemapSearch(Url.of(self.site.home.origin), self.site.profile, self._from_sitemap)
            return [*search.parse(response, target), self._then()]
        page = self.site.page(response)
        self.findings.is_new(page.url)
        moves = [] if same_site(page.url, self.site.home) else [Moved(page.url)]
        self.site.home = page.url if moves else self.site.home

        def walk() -> Steps:
            self.findings.own_advert = page.posting
            self.findings.home_is_a_shell = page.reading.kind == "shell" or page.listing.is_waiting
            resorts = self._hand_over, self._widen, self._render, self._hand_over, self._views.try_some
            afterwards = self._then(*resorts, self._search_sitemaps, self._own_advert)
            return [*moves, *self._read_list(page, 0, Trail()), afterwards]

        if not (handover := page.platform):
            return walk()
        board = self.site.router.board_of(handover.target) or handover.target
        return [replace(handover, target=board, response=page.response, otherwise=walk if handover.guessed else None)]

    def _parse_list(self, response: Response, target: Target, depth: int, trail: Trail | None) -> Steps:
        trail = trail or Trail()
        page = self.site.page(response, trail.number)
        return [] if self.site.note_platform(page) else self._read_list(page, depth, trail)

    def _read_list(self, page: Fetched, depth: int, trail: Trail, *, is_a_section: bool = False) -> list[Step]:
        findings, number = self.findings, page.page_number
        offers = offers_on(page, self.site.router, findings)
        jobs = [each for each in offers if isinstance(each, Posting) or each.hope in ("sure", "job")]
        if not jobs and (page.reading.kind in ("challenge", "login", "outage") or page.listing.is_outage):
            kind = page.reading.kind if page.reading.kind in ("challenge", "login") else "outage"
            raise page_problem(kind, "in place of the list of jobs")
        note_signs(page, findings, has_jobs=bool(jobs), is_a_section=is_a_section)
        findings.is_rendered |= page.is_rendered
        if jobs and number == 1 and not is_a_section:
            self._views.note(page)
        if failed := [url for url in page.response.meta.get(UNLOADED, ()) if same_site(Url.of(url), page.url)]:
            findings.doubt = f"its script could not load {failed[0]}"

        steps = [step for offer in offers for step in self._take(offer, depth, is_beside_jobs=bool(jobs))]
        is_new = any(isinstance(step, Lead | Posting) for step in steps)
        keys = {each.id if isinstance(each, Posting) else links.page_key(each.url) for each in jobs}
        repeats = bool(keys) and keys <= trail.shown and not is_new
        trail.shown.update(keys)
        if number == 2 and repeats:
            findings.doubt = "its second page repeats the first"
        elif number > 1 and not (jobs or is_new):
            findings.doubt = _why_unread(page) or findings.doubt
        # Some sites answer any number past the end with their last page, so a second repeat ends the list.
        if (is_new or (jobs and not (repeats and trail.has_repeated))) and (following := next_page(page)):
            findings.is_new(following)
            onward = Trail(number + 1, trail.shown, repeats)
            steps.append(self._list(following, depth, onward, render=page.is_rendered, on_problem=self._page_failed))
        return steps if jobs or number > 1 else [*steps, *self._look_further(page, depth)]

    def _page_failed(self, problem: Problem, target: Target, trail: Trail, **_: object) -> Steps:
        """A last page may keep its "Next", so one that is not found is no loss if the stated total is met."""
        if not isinstance(problem, NotFound):
            raise problem
        self.findings.doubt = f"page {trail.number} was not found"
        return []

    def _look_further(self, page: Fetched, depth: int) -> Steps:
        """A list that shows no job may hold them in a frame, or once its scripts have run."""
        if depth < MAX_DEPTH and (frame := page.listing.content_frame) and self.findings.is_new(frame):
            yield self._list(frame, depth + 1)
        if depth and page.needs_rendering:
            yield self._list(page.url, depth, render=True)

    def _take(self, offer: Offer | Posting, depth: int, *, is_beside_jobs: bool) -> Steps:
        findings = self.findings
        if isinstance(offer, Posting):
            is_new = offer.id not in findings.seen
            findings.seen.add(offer.id)
            return [offer] if is_new else []
        if offer.hope == "all_jobs":
            if not links.is_same_owner(offer.url, self.site.home):
                return []
            if not self.site.takes_in(offer.url):
                findings.wider_lists += [] if is_beside_jobs else [offer.url]
                return []
            return [self._list(offer.url, depth + 1)] if depth < MAX_DEPTH and findings.is_new(offer.url) else []
        if not findings.is_new(offer.url):
            return []
        findings.guesses += offer.hope == "maybe"
        if offer.hope == "maybe" and findings.guesses > MAX_GUESSES:
            findings.doubt = f"over {MAX_GUESSES} of its links may or may not lead to jobs; a site profile can say"
            return []
        if len(findings.seen) > self.max_pages:
            return [Shortfall(f"it has over {self.max_pages} pages; raise JOBSPIDERS_MAX_PAGES")]
        findings.leads.add(links.page_key(offer.url))
        findings.link_words.add(offer.text)
        return [self._leads.follow(offer, depth, render=self.site.is_always_rendered)]

    def _read_section(self, page: Fetched, offer: Offer, depth: int) -> Steps:
        """A page that holds no advert may link to some: it is a list, or a team's page with a job or two."""
        is_a_list = page.reading.kind == "list" or links.is_front(page.url)
        is_near = links.is_same_owner(page.url, self.site.home) and self.site.takes_in(page.url)
        if not is_near or offer.hope == "mapped" or not (is_a_list or links.is_about_hiring(page.url)):
            return []
        if is_a_list and depth < MAX_DEPTH:
            return self._read_list(page, depth + 1, Trail(), is_a_section=not links.is_whole_site(page.url))
        jobs = jobs_among_links(page, self.site.router)
        if depth < MAX_DEPTH:
            return [step for each in jobs for step in self._take(each, depth + 1, is_beside_jobs=True)]
        self.findings.too_deep |= {links.page_key(each.url): each.url for each in jobs if each.is_plainly_a_job}
        return []

    def _then(self, *resorts: Resort) -> Afterwards:
        """Each resort waits for all that the one before it has asked for."""

        def go_on(listed: set[str]) -> Steps:
            if not resorts:
                return self.findings.conclusion(listed)
            return [self._then(*resorts[1:]), *resorts[0](listed)]

        return Afterwards(go_on)

    def _hand_over(self, listed: set[str]) -> Steps:
        boards = list(self.findings.boards.values())
        return [Handover(boards[0].target)] if len(boards) == 1 and not listed else []

    def _widen(self, listed: set[str]) -> Steps:
        findings = self.findings
        urls = [] if listed or findings.says_empty else findings.wider_lists[:1]
        return [self._list(url, depth=1) for url in urls if findings.is_new(url)]

    def _render(self, listed: set[str]) -> Steps:
        def failed(problem: Problem, target: Target, **_: object) -> Steps:
            if self.findings.home_is_a_shell:
                self.findings.problem = problem
            return []

        if not (listed or self.findings.says_empty or self.findings.is_rendered):
            yield self._list(self.site.home, depth=0, render=True, on_problem=failed)

    def _search_sitemaps(self, listed: set[str]) -> Steps:
        self.findings.linked_ids = set(listed)
        is_lacking = self.findings.is_lacking(listed)
        return SitemapSearch(self.site.home, self.site.profile, self._from_sitemap).begin() if is_lacking else []

    def _from_sitemap(self, url: Url, changed: str | None) -> Steps:
        self.findings.sitemap_ids.add(f"{GENERIC}:{links.page_key(url)}")
        row = Posting(posting_id=None, url=url.text, updated_at=changed)
        return self._take(Offer(url, "mapped", row), MAX_DEPTH, is_beside_jobs=True)

    def _own_advert(self, listed: set[str]) -> Steps:
        if (advert := self.findings.own_advert) and not (listed or self.findings.says_empty):
            yield replace(advert, posting_id=self.site.home.page_id, url=self.site.home.text)


def _why_unread(page: Fetched) -> str | None:
    """A later page without jobs ends its list only if it says so, or still has the list's pager."""
    listing = page.listing
    if listing.is_waiting or page.reading.kind == "shell":
        return f"page {page.page_number} is filled in by a script"
    is_the_end = listing.says_none_found or listing.says_none_open or listing.has_pager
    return None if is_the_end else f"page {page.page_number} shows no jobs, and does not say that the list has ended"
