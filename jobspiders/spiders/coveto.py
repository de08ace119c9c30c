"""coveto.

URLs: k{customer number}.coveto.de/public/jobs/, and /job-{slug}-{id}.html for a posting, also on employers' domains.
Endpoints: /public/rss/, the whole board without its texts; /public/jobs/?page={n} where that is switched off; each
posting's page.
Traps: a customer that has left, and a feed that is switched off, both answer 200 with a notice; the list also holds
invitations to apply on spec, which are no jobs.
"""

import re
from dataclasses import replace
from urllib.parse import urljoin

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Page,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    either,
    fetch,
    paged,
    text_of,
    whole_list,
)

_CUSTOMER = re.compile(r"\b(k\d{3,7})\.coveto\.de")
_JOB = re.compile(r"job-(?:.*-)?(\d+)\.html")
_ON_SPEC = re.compile(r"initiativ-? ?bewerbung", re.IGNORECASE)


class CovetoSpider(TenantSpider):
    name = "coveto"
    about = About("coveto", "company, pay range, type, dates", "recorded responses")
    domains = ("coveto.de",)
    slug_url = "https://{}.coveto.de/public/jobs/"
    examples = {
        "https://k4012.coveto.de/": "k4012",
        "https://k4012.coveto.de/public/jobs/?page=2": "k4012",
        "https://k4012.coveto.de/public/rss/": "k4012",
        "https://k4012.coveto.de/job-schweisser-m-w-d-kiel-77.html": "k4012:77",
        "https://k4012.coveto.de/job-id-77.html": "k4012:77",
    }

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        return found[1] if (found := _CUSTOMER.fullmatch(url.host)) else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case [page] if job := _JOB.fullmatch(page):
                return cls.target(board, url.bare, job[1])
            case [] | ["public"] | ["public", "jobs" | "rss"]:
                return cls.target(board, f"{url.origin}/public/jobs/")
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if not (url.segments and "coveto" in html):
            return None
        customer = _CUSTOMER.search(html)
        return cls.locate(customer[1] if customer else url.site, url)

    def read_board(self, target: Target) -> Steps:
        return either(self._read_feed(target), self._read_pages(target))

    def _read_feed(self, target: Target) -> Steps:
        items = yield from fetch(target.url.replace("/public/jobs/", "/public/rss/"), _items, check=_check_active)
        yield from whole_list(items, lambda item: self._listed(item["link"], item("title"), [], target), target)

    def _read_pages(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Selector]]:
            def read(page: Answer) -> Page[Selector]:
                if not (rows := page.xpath("//tr[td[has-class('stellenname')]]")):
                    raise ValueError("the page lists no jobs")
                page.check_ended()
                return Page(rows, more=any(url.query.get("page") == str(at.number + 1) for _, url in page.links()))

            return fetch(f"{target.url}?page={at.number}" if at.number > 1 else target.url, read, check=_check_active)

        def listed(row: Selector) -> Listed | None:
            link, place = row.css("td.stellenname a"), Place(text_of(row.css("td.einsatzort")))
            return self._listed(urljoin(target.url, link.attrib["href"]), text_of(link), [place], target)

        return paged(ask, listed)

    def _listed(self, link: str, title: str | None, places: list[Place], target: Target) -> Listed | None:
        if _ON_SPEC.search(title or ""):
            return None
        row = replace(self.identified(link, target.board), title=title, places=places, source="selector")
        return self.listed(target, row)

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        _check_active(page)
        return super().rows_on(page, target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        _check_active(page)
        return super().posting_on(page, target, row)


def _items(feed: Answer) -> list[Data]:
    if not feed.xml_rows("rss", "channel"):
        raise ValueError("the feed has no channel")
    return feed.xml_rows("rss", "channel/item")


def _check_active(page: Answer) -> None:
    if "Diese Seite ist nicht mehr aktiv" in page.text:
        raise Gone("coveto says that the page is no longer active")
