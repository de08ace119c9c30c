"""Finds a site's postings in its sitemaps, for when its lists do not show them all."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from scrapy import Request
from scrapy.http import Response

from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Shortfall, Steps, Target
from jobspiders.page.sitemaps import NotASitemap, declared_in, read_sitemap
from jobspiders.problems import Blocked, NotFound, Problem
from jobspiders.sites.discovery import links
from jobspiders.sites.profiles.site import SiteProfile
from jobspiders.urls import NotAUrl, Url, same_site

MAX_SITEMAPS = 50


@dataclass
class SitemapSearch:
    home: Url
    profile: SiteProfile | None
    follow: Callable[[Url, str | None], Steps]  # given a job's address and its lastmod
    _asked: set[str] = field(default_factory=set)

    def begin(self) -> Steps:
        yield get(f"{self.home.origin}/robots.txt", self._parse_robots, on_problem=self._robots_failed)

    def parse(self, response: Response, target: Target, promised: bool = True) -> Steps:
        try:
            sitemap = read_sitemap(response.body)
        except NotASitemap as error:
            return self._failed(NotFound(str(error)), target, promised)
        urls = {url.text: (url, changed) for text, changed in sitemap.entries.items() if (url := self._own(text))}
        if sitemap.is_index:
            about_hiring = [url for url, _ in urls.values() if links.is_path_about_hiring(url)]
            return self._ask(about_hiring or [url for url, _ in urls.values()], promised=True)
        jobs = [(url, changed) for url, changed in urls.values() if self._is_a_job(url)]
        originals = links.without_translations(url for url, _ in jobs)
        return [step for url, changed in jobs if links.page_key(url) in originals for step in self.follow(url, changed)]

    def _parse_robots(self, response: Response, target: Target) -> Steps:
        declared = list(filter(None, map(self._own, declared_in(response.body.decode(errors="replace")))))
        return self._ask(declared, promised=True) if declared else self._usual_place()

    def _robots_failed(self, problem: Problem, target: Target) -> Steps:
        return self._usual_place()

    def _usual_place(self) -> Steps:
        return self._ask([Url.of(f"{self.home.origin}/sitemap.xml")], promised=False)

    def _ask(self, urls: list[Url], *, promised: bool) -> Steps:
        steps: list[Request | Shortfall] = []
        for url in (url.text for url in urls if url.text not in self._asked):
            if len(self._asked) == MAX_SITEMAPS:
                return [*steps, Shortfall(f"it has over {MAX_SITEMAPS} sitemaps; give the URL of the one for jobs")]
            self._asked.add(url)
            steps.append(get(url, self.parse, on_problem=self._failed, kwargs={"promised": promised}))
        return steps

    def _failed(self, problem: Problem, target: Target, promised: bool) -> Steps:
        is_absent = not promised and isinstance(problem, NotFound | Blocked)
        return [] if is_absent else [Shortfall(f"a sitemap could not be read ({problem})")]

    def _own(self, address: str) -> Url | None:
        with suppress(NotAUrl):
            return url if same_site(url := Url.of(address), self.home) else None
        return None

    def _is_a_job(self, url: Url) -> bool:
        if self.profile and self.profile.posting_url:
            fits = bool(self.profile.posting_url.search(url.text))
        else:
            fits = links.is_likely_a_job(url) and not links.is_other_language(url, self.home)
        return fits and (links.is_whole_site(self.home) or links.is_below(url, self.home))
