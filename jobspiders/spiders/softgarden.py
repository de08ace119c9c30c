"""softgarden.

URLs: a classic board is {tenant}.softgarden.io, with /job/{id}/{slug}; a career site is {tenant}.career.softgarden.de,
with /jobs/{id}/{slug}. Either may be on the employer's domain.
Endpoints: a career site's /jobs.feed.json, the whole board as schema.org data; a classic board's page, whose script
holds every id; each posting's page.
Traps: a classic board may show only its first rows, and pages within a session; a posting's markup has one place of
several; a feed's postings may lie on another vendor's system.
"""

import re
from dataclasses import replace

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Fetching,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Total,
    Url,
    fetch,
    fetch_json,
    merged,
    optional,
    posting_from_schema,
    text_of,
    whole_list,
)

FEED = "jobs.feed.json"
CAREER_SITE = "pcw-cdn.softgarden.de"
_ALL_IDS = re.compile(r"complete_job_id_list\s*=\s*(?:jobs_selected\s*=\s*)?\[([\d\s,\"']*)\]")


class SoftgardenSpider(TenantSpider):
    name = "softgarden"
    about = About(
        "softgarden", "company, type, dates; pay where published; only a feed is recorded", "recorded responses"
    )
    domains = ("softgarden.io", "career.softgarden.de")
    vendor_domains = ("softgarden.com",)
    slug_url = "https://{}.softgarden.io/"
    examples = {
        "https://acme.softgarden.io/": "acme",
        "https://acme.softgarden.io/de/vacancies": "acme",
        "https://acme.softgarden.io/en/widgets/jobs": "acme",
        "https://acme.softgarden.io/job/4012/Welder?jobDbPVId=77&l=de": "acme:4012",
        "https://acme.career.softgarden.de/": "acme",
        "https://acme.career.softgarden.de/jobs/4012/Welder/": "acme:4012",
        f"https://jobs.acme.example/{FEED}": "jobs.acme.example",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        return cls.locate(cls.board_of(url), url) if url.segments == (FEED,) else super().route(url)

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.past_locale:
            case ["job" | "jobs", job, *_] if job.isdecimal():
                return cls.target(board, url.bare + (f"?l={url.query['l']}" if "l" in url.query else ""), job)
            case [] | ["vacancies"] | ["widgets", "jobs"] | ["jobs"] | ["jobs.feed.json"]:
                return cls.target(board, url.bare)
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if "softgarden" not in html:
            return None
        found = cls.locate(cls.board_of(url), url)
        is_served = CAREER_SITE in html or "softgarden.io/assets/" in html or "jobdbpvid" in url.query
        if found and found.posting_id and is_served:
            return found
        return cls.target(cls.board_of(url), url.text) if "complete_job_id_list" in html else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        """A career site, or only a page that borrows a picture from one."""
        return cls.target(cls.board_of(url), f"{url.origin}/{FEED}") if CAREER_SITE in html else None

    def read_board(self, target: Target) -> Steps:
        url = Url.of(target.url)
        if url.segments == (FEED,) or url.under("career.softgarden.de"):
            yield from self._from_feed((yield from _feed(url)), target)
            return
        page = yield from fetch(target.url, check=_check_board)
        if ids := _ALL_IDS.search(page.text):
            yield from self._from_ids(re.findall(r"\d+", ids[1]), page, target)
        elif feed := (yield from optional(_feed(page.address))):
            yield from self._from_feed(feed, target)
        else:
            yield from self.linked_postings(page, target)

    def _from_feed(self, feed: Data, target: Target) -> Steps:
        def read(entry: Data) -> Posting:
            url = Url.of(entry["item.url"])
            own = self.locate(self.board_of(url), url)
            job = str(entry("item.identifier.value") or (own and own.posting_id) or "")
            posting = posting_from_schema(entry["item"], url.text)
            # Under the board of its own address, as when it is pasted.
            board = own.board if own and own.posting_id == job else target.board
            return replace(posting, posting_id=job, board=board, updated_at=entry("dateModified"), source="api")

        return self.with_texts(whole_list(feed.rows("dataFeedElement"), read, target, feed("numberOfItems")), target)

    def _from_ids(self, ids: list[str], page: Answer, target: Target) -> Steps:
        shown = {row.posting_id: row for row in self.rows_on(page, target)}
        is_paged = not shown.keys() >= set(ids)
        yield Total(len(set(ids)))
        for job in ids:
            # On a paged board, a posting must not change as it slips off the first page.
            bare = Posting(posting_id=job, url=f"{page.address.origin}/job/{job}", source="selector")
            row = shown.get(job, bare)
            row = replace(bare, title=row.title) if is_paged else row
            yield self.listed(target, row)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        cells = link.xpath("ancestor::*[has-class('matchElement')][1]")
        places = cells.css(".location-view-item") or cells.css(".ProjectGeoLocationCity")
        row = super().linked_row(link, found)
        return replace(row, department=text_of(cells.css(".jobcategory")), places=[Place(text_of(p)) for p in places])

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        return merged(super().posting_on(page, target, row), row)


def _feed(site: Url) -> Fetching[Data]:
    return fetch_json(f"{site.origin}/{FEED}", rows="dataFeedElement")


def _check_board(page: Answer) -> None:
    if not any(words in page.text for words in ("complete_job_id_list", "/job/", "pcw-cdn.")):
        raise ValueError("the page is not a list of jobs")
