"""Dave's ESL Cafe.

URLs: www.eslcafe.com/jobs/{china,korea,international}, and /postajob-detail/{slug} for a posting.
Endpoints: /api/list/PostAJobList, once for ordinary adverts and once for paid ones; each posting's page.
Traps: without `jobType` the list is a 200 with no rows, and without its sort a 500; a board's page is an empty shell;
some advertisers have a free-form page; e-mail addresses are scrambled by Cloudflare.
"""

import re
from dataclasses import replace
from functools import partial
from urllib.parse import quote, urlencode

from parsel import Selector

from jobspiders.platforms import (
    TEACHING,
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Meanwhile,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Profile,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch_json,
    filled_from,
    page_problem,
    paged,
    text_of,
)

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
        def listed(job: Data) -> Listed:
            row = Posting(
                posting_id=job["slug"].lower(),
                url=_page(job["slug"]),
                title=job("jobTitle"),
                company=job("company"),
                posted_at=job("statusStartDate"),
            )
            return self.listed(target, row)

        # An advert may be of both kinds, so the two totals cannot be added: each list is held to its own.
        for kind in (ORDINARY, PAID):
            yield Meanwhile(paged(partial(_list, target["section"], kind), listed, is_part=True))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        if page.address.site == "eslcafe.com" and not page.address.segments:
            page.check_up()
            raise Gone("the posting is closed: its page now leads to the home page")
        tree = Selector(page.text)
        advert = _advert(tree)
        if not (advert and row):  # the list says what is open
            reading = page.reading()
            if reading.kind == "closed" or (not advert and reading.kind in ("challenge", "login")):
                raise page_problem(reading.kind, reading.reason)
            if not advert and row and (reading.posting or reading.kind == "list"):
                tree.css("nav").drop()
                advert = Posting(description=tree.css("body").get(), source="selector")
            elif not advert and reading.kind == "posting":
                advert = reading.posting
        if not advert:
            raise Unreadable(f"{page.url} shows no posting; the site may be down, or have changed")
        return filled_from(row, advert) if row else replace(advert, posting_id=target.posting_id)


def _list(section: str, kind: int, at: At) -> Fetching[Page[Data]]:
    query = {"jobBoardSlug": section, "jobType": kind, "page": at.number, "size": PAGE_SIZE, "name": ""}
    url = f"{SITE}/api/list/PostAJobList?{urlencode(query)}&sortColumn=SortOrder&sortType=asc"
    answer = yield from fetch_json(url, rows="data", having="paging.lastPage")
    if not answer("success"):
        raise Unreadable("its list reports a failure; try again later")
    return Page(answer.rows("data"), answer("paging.total"), at.number < int(answer["paging.lastPage"]))


def _page(slug: str) -> str:
    return f"{SITE}/postajob-detail/{quote(slug, safe='')}"


def _advert(page: Selector) -> Posting | None:
    box = page.css("div.job-details")[:1]
    heading, byline = box.css("h1")[:1], box.css("div.author-desc")[:1]
    if not (title := text_of(heading)):
        return None
    lines = [text_of(Selector(f"<p>{line}")) or "" for line in re.split("<br>|(?=<strong)", byline.get(""))]
    labelled = {label.strip().lower(): value for label, _, value in (line.partition(":") for line in lines)}
    heading.drop()
    byline.drop()
    return Posting(
        title=title,
        description=box.get(),
        company=labelled.get("posted by"),
        places=[Place(lines[0])],
        source="selector",
    )
