"""Teamtailor.

URLs: {company}[.na].teamtailor.com/[{locale}/]jobs[/{id}-{slug}], and the same paths on an employer's domain.
Endpoints: /jobs.json and /jobs.rss, 100 jobs a page; a single posting is read from its page.
Traps: only the JSON has pay, and only the RSS has the workplace and department; a closed posting's page keeps its
JSON-LD; a site on its own domain never names its subdomain, so the board in an id is the host of the job's own URL.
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
    Disallowed,
    Fetching,
    NotFound,
    Page,
    Place,
    Posting,
    Problem,
    Steps,
    Target,
    TenantSpider,
    Unread,
    Url,
    each_row,
    either,
    fetch,
    fetch_json,
    filled_from,
    optional,
    paged,
    posting_from_schema,
    text_of,
)

PAGE_SIZE = 100
ONLY_IN_RSS = ("department", "workplace")
BETTER_IN_JSON = ("company", "company_logo", "places", "fallback_places", "employment_type", "pay", "posted_at")
_JOB = re.compile(r"(\d+)(?:-.*)?")
_CAREER_SITE = re.compile(r"teamtailor(?:-cdn)?\.com/(?:assets/|\?utm_campaign=poweredby)")

Row = tuple[Data, str | None]  # an item, and the title of its feed


class TeamtailorSpider(TenantSpider):
    name = "teamtailor"
    about = About(
        "Teamtailor",
        "company, department, pay range, workplace, posting date; the type only for a single posting",
        "recorded responses",
        "https://knaufsemea.teamtailor.com/jobs",
    )
    domains = ("teamtailor.com", "na.teamtailor.com")
    slug_url = "https://{}.teamtailor.com/jobs"
    reads_posting_from_list = True
    examples = {
        "https://acme.teamtailor.com": "acme",
        "https://acme.na.teamtailor.com/jobs?department=Sales": "acme.na",
        "https://acme.teamtailor.com/jobs.rss": "acme",
        "https://acme.teamtailor.com/de/jobs": "acme:de",
        "https://acme.teamtailor.com/en-GB/jobs/4012-welder/applications/new": "acme:4012",
    }

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        return super().tenant(url) and url.host.removesuffix(".teamtailor.com")

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        site = f"{url.origin}/{url.locale}".rstrip("/")
        match url.past_locale:
            case ["jobs", slug, *_] if job := _JOB.fullmatch(slug):
                return cls.target(board, f"{site}/jobs/{slug}", job[1], site=site)
            case [] | ["jobs" | "jobs.json" | "jobs.rss"]:
                # Each language has a list of its own, and none may close another's postings.
                return cls.target(board, f"{site}/jobs", site=site, section=url.locale.lower())
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls.served_at(url) if "teamtailor" in html and _CAREER_SITE.search(html) else None

    def read_board(self, target: Target) -> Steps:
        try:
            first = yield from _json_page(target, At())
        except Disallowed:
            raise
        except Problem as problem:
            yield from self._read_rss(target, problem)
            return
        extras: dict[object, Posting] = {}

        def ask(at: At) -> Fetching[Page[Row]]:
            page = (yield from _json_page(target, at)) if at.cursor else first
            if page.rows:
                extras.update((yield from self._extras(target, page, at)))
            return page

        def read(row: Row) -> Posting:
            posting = self._from_json(row)
            return filled_from(posting, extras.pop(posting.posting_id, posting))

        yield from paged(ask, read)

    def read_posting(self, target: Target) -> Steps:
        in_list = paged(lambda at: _json_page(target, at), self._from_json, target)
        return either(self.read_detail(target, None), in_list)

    def _extras(self, target: Target, page: Page[Row], at: At) -> Fetching[dict[object, Posting]]:
        """What the same page of the RSS feed adds, by id."""
        rss = yield from optional(_rss_page(target, at))
        if not (rss and rss.rows):
            are_placed = all(item("_jobposting.jobLocation") for item, _ in page.rows)
            yield Unread(ONLY_IN_RSS if are_placed else (*ONLY_IN_RSS, "places"))
            return {}
        return {each.posting_id: each for each in each_row(rss.rows, self._from_rss) if isinstance(each, Posting)}

    def _read_rss(self, target: Target, json_problem: Problem) -> Steps:
        yield Unread(BETTER_IN_JSON)
        try:
            yield from paged(lambda at: _rss_page(target, at), self._from_rss)
        except Problem as problem:
            raise problem if isinstance(json_problem, NotFound) else json_problem from None

    def shown_on(self, page: Answer) -> Posting:
        def fact(label: str) -> str | None:
            return text_of(page.xpath("//dt[starts-with(normalize-space(), $x)]/following-sibling::dd", x=label))

        board = self.board_of(page.link(page.meta_tag("og:url")) or page.address)
        return Posting(board=board, department=fact("Department"), workplace=fact("Remote"), source="selector")

    def linked_row(self, link: Selector, found: Target) -> Posting:
        row = super().linked_row(link, found)
        return replace(row, title=link.xpath("span/@title").get() or row.title, board=self.board_of(Url.of(found.url)))

    def _from_json(self, row: Row) -> Posting:
        item, company = row
        stated = replace(posting_from_schema(item("_jobposting") or {}, item["url"]), source="api")
        own = replace(
            self.identified(item["url"]),
            title=item("title"),
            description=item("content_html"),
            company=stated.company or company,
            posted_at=item("date_published"),
        )
        return filled_from(own, stated)

    def _from_rss(self, row: Row) -> Posting:
        item, company = row
        places = filter(None, item.each("locations"))
        return replace(
            self.identified(item["link"]),
            title=item("title"),
            description=item("description"),
            company=company,
            department=item("department"),
            places=[Place(city=each("city") or each("name"), country=each("country")) for each in places],
            workplace=item("remoteStatus"),
            posted_at=item("pubDate"),
        )


def _json_page(target: Target, at: At) -> Fetching[Page[Row]]:
    url = at.cursor or f"{target['site']}/jobs.json"
    feed = yield from fetch_json(url, rows="items")
    rows = [(item, feed("title")) for item in feed.rows("items")]
    return Page(rows, None if rows else 0, urljoin(url, feed("next_url")) if feed("next_url") else False)


def _rss_page(target: Target, at: At) -> Fetching[Page[Row]]:
    def read(feed: Answer) -> Page[Row]:
        [channel] = feed.xml_rows("rss", "channel")
        rows = [(item, channel("title")) for item in feed.xml_rows("rss", "channel/item")]
        return Page(rows, None if rows else 0, len(rows) >= PAGE_SIZE)

    return fetch(f"{target['site']}/jobs.rss?offset={at.offset}&per_page={PAGE_SIZE}", read)
