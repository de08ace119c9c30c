"""Dave's ESL Cafe.

URLs: www.eslcafe.com/jobs/{china,korea,international}, and /postajob-detail/{slug} for a posting.
Endpoints: /api/list/PostAJobList, once for ordinary adverts and once for paid ones; each posting's page.
Traps: without `jobType` the list is a 200 with no rows, and without its sort a 500; a board's page is an empty shell;
some advertisers have a free-form page; e-mail addresses are scrambled by Cloudflare.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, Profile, filled_from
from jobspiders.platforms.hosted import check_landing, text_of
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import list_unread
from jobspiders.platforms.teaching import TEACHING
from jobspiders.problems import Gone, Unreadable
from jobspiders.urls import Url

SITE = "https://www.eslcafe.com"
BOARD = "jobs"  # a posting's URL does not say which of the three lists it is on
PAGE_SIZE = 1000
ORDINARY, PAID = 1, 2
_COUNTRIES = {"china": "CN", "korea": "KR", "international": None}


class EslCafeSpider(PlatformSpider):
    name = "eslcafe"
    has_one_employer = False
    about = About("Dave's ESL Cafe", "company, posting date; pay only from the advert's words", "second-hand reports")
    slug_url = f"{SITE}/jobs/{{}}"
    pace = Pace(concurrency=2, delay=0.5)  # one small site behind Cloudflare, with no known limit
    profile = TEACHING
    examples = {
        f"{SITE}/jobs/china": "jobs:china",
        f"{SITE}/jobs/korea?pageno=2": "jobs:korea",
        f"{SITE}/jobs/international": "jobs:international",
        f"{SITE}/postajob-detail/maths-teacher-in-wuhan-2?chinapageno=1": "jobs:maths-teacher-in-wuhan-2",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.site == "eslcafe.com" and url.segments:
            case ["jobs", section] if section.lower() in _COUNTRIES:
                return cls.target(BOARD, f"{SITE}/jobs/{section.lower()}", section=section.lower())
            case ["postajob-detail", slug]:
                return cls.target(BOARD, _page(slug), slug.lower())
        return None

    def profile_for(self, target: Target) -> Profile:
        return replace(self.profile, default_country=_COUNTRIES.get(target.parts.get("section", "")))

    def read_board(self, target: Target) -> Steps:
        return [self._ask(target, kind, 1, frozenset()) for kind in (ORDINARY, PAID)]

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_hosted_posting)

    def _ask(self, target: Target, kind: int, page: int, seen: frozenset[str]) -> Request:
        query = {"jobBoardSlug": target["section"], "jobType": kind, "page": page, "size": PAGE_SIZE, "name": ""}
        url = f"{SITE}/api/list/PostAJobList?{urlencode(query)}&sortColumn=SortOrder&sortType=asc"
        return get_json(url, self.parse_list, kwargs={"kind": kind, "page": page, "seen": seen})

    def parse_list(self, response: TextResponse, target: Target, kind: int, page: int, seen: frozenset[str]) -> Steps:
        def listed(job: dict[str, Any]) -> Listed:
            row = Posting(
                posting_id=job["slug"].lower(),
                url=_page(job["slug"]),
                title=job.get("jobTitle"),
                company=job.get("company"),
                posted_at=job.get("statusStartDate"),
            )
            return Listed(row, get(row.url, self.parse_hosted_posting))

        answer = response.json()
        if not answer["success"]:
            raise ValueError("the list reports a failure")
        rows, total = list(each_row(answer["data"], listed)), int(answer["paging"]["total"])
        yield from rows
        # An advert may be of both kinds, so the two totals cannot be added: each list is held to its own.
        new = {row.row.url for row in rows if isinstance(row, Listed)} - seen
        if new and page < int(answer["paging"]["lastPage"]):
            yield self._ask(target, kind, page + 1, seen | new)
        elif len(seen | new) < total:
            yield Shortfall(f"only {len(seen | new)} of the {total} postings that one of its lists states were listed")
        elif kind == ORDINARY and not total:
            yield Total(0)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        raise list_unread(target)

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        from jobspiders.page import read_page

        landed = Url.of(response.url)
        check_landing(self.route(landed))
        if landed.site == "eslcafe.com" and not landed.segments:
            raise Gone("the posting is closed: its page now leads to the home page")
        page, url = Selector(response.text), row.url if row else target.url
        advert = _advert(page, url)
        if not (advert and row):  # the list says what is open
            reading = read_page(response.text, response.url)
            if reading.kind == "closed" or (not advert and reading.kind in ("challenge", "login")):
                raise page_problem(reading.kind, reading.reason)
            if not advert and row and (reading.posting or reading.kind == "list"):
                page.css("nav").drop()
                advert = Posting(posting_id=None, url=url, description=page.css("body").get(), source="selector")
            elif not advert and reading.kind == "posting":
                advert = reading.posting
        if not advert:
            raise Unreadable(f"{response.url} shows no posting; the site may be down, or have changed")
        yield filled_from(row, advert) if row else replace(advert, posting_id=target.posting_id, url=url)


def _page(slug: str) -> str:
    return f"{SITE}/postajob-detail/{quote(slug, safe='')}"


def _advert(page: Selector, url: str) -> Posting | None:
    box = page.css("div.job-details")[:1]
    heading, byline = box.css("h1")[:1], box.css("div.author-desc")[:1]
    if not (title := text_of(heading)):
        return None
    lines = [text_of(Selector(f"<p>{line}")) or "" for line in re.split("<br>|(?=<strong)", byline.get(""))]
    labelled = {label.strip().lower(): value for label, _, value in (line.partition(":") for line in lines)}
    heading.drop()
    byline.drop()
    return Posting(
        posting_id=None,
        url=url,
        title=title,
        description=box.get(),
        company=labelled.get("posted by"),
        places=[Place(lines[0])],
        source="selector",
    )
