"""NEOGOV: GovernmentJobs and SchoolJobs.

URLs: www.governmentjobs.com/careers/{agency}[/{department}][/jobs/{id}[/{slug}]], and the same on www.schooljobs.com.
Endpoints: /SearchEngine/JobsFeed?agency=, RSS with whole postings; /careers/home/index, a list in HTML, which stands in
for the feed and alone can show one department; each posting's page.
Traps: an unknown agency is a feed without a channel; the list is an empty shell without `X-Requested-With`; a posting's
page outlives its deadline; times may end in an extra ":0"; a salary or a deadline may be words.
"""

import re
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import quote, urlencode

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    NotFound,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    iso_date,
    optional,
    paged,
    sections,
    text_of,
    whole_list,
)

SITES = ("governmentjobs.com", "schooljobs.com")
_JOB = re.compile(r"(\d+)(?:-\d+)?")
_STATE = re.compile(r"(?:, [A-Z]{2}| \([A-Z]{2}\))$")  # "City of Acme, MI"
_STAFF_ONLY = ("promotionaljobs", "transferjobs")
_BOUNDS = ("minimumSalary", "maximumSalary")
# Agencies put their duties, or anything else, in the second part, so it gets no heading.
_PARTS = {
    "description": None,
    "examplesofduties": None,
    "qualifications": "Qualifications",
    "supplementalinformation": "Supplemental information",
}


class NeogovSpider(PlatformSpider):
    name = "neogov"
    about = About(
        "NEOGOV (GovernmentJobs, SchoolJobs)",
        "agency, department, pay range, type, dates",
        "second-hand reports",
        caveat="robots.txt is reported to admit only named crawlers; where it says so, a board is `blocked`",
    )
    slug_url = "https://www.governmentjobs.com/careers/{}"
    frames = SITES
    examples = {
        "https://www.governmentjobs.com/careers/acme": "acme",
        "https://www.governmentjobs.com/careers/acme/parks": "acme:parks",
        "https://www.governmentjobs.com/careers/Acme/jobs/4012/welder": "acme:4012",
        "https://www.governmentjobs.com/SearchEngine/JobsFeed?agency=acme": "acme",
        "https://www.schooljobs.com/careers/acme/faculty/jobs/4012-0/welder": "schooljobs/acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.site not in SITES:
            return None
        match [each.lower() for each in url.segments]:
            case ["searchengine", "jobsfeed"] | ["careers", "home", *_]:
                agency, rest = url.query.get("agency", "").lower(), list[str]()
            case ["careers", agency, *rest]:
                pass
            case _:
                return None
        board = agency if url.site == "governmentjobs.com" else f"schooljobs/{agency}"
        origin = f"https://www.{url.site}"
        page, parts = f"{origin}/careers/{quote(agency)}", {"origin": origin, "agency": agency}
        if "jobs" in rest and (job := next(filter(None, map(_JOB.fullmatch, rest[rest.index("jobs") :][:3])), None)):
            return cls.target(board, f"{page}/jobs/{job[1]}", job[1], **parts)
        if not agency or any(each in rest for each in _STAFF_ONLY):
            return None
        if rest and rest[0] != "jobs":
            return cls.target(board, f"{page}/{quote(rest[0])}", section=rest[0], **parts)
        return cls.target(board, page, **parts)

    def read_board(self, target: Target) -> Steps:
        if "section" in target.parts:
            yield from self._list(target, without_one=Unreadable)
        else:
            company, jobs = yield from _feed(target)
            yield from whole_list(jobs, lambda job: _posting(job, target, company), target)

    def read_hosted_board(self, target: Target) -> Steps:
        return () if "section" in target.parts else self._list(target, without_one=NotFound)

    def _list(self, target: Target, without_one: type[Problem]) -> Steps:
        """A page with no list may be an outage, so it shows an agency to be unknown only if its feed did too."""

        def read(page: Answer) -> Page[Selector]:
            rows, total = page.css("li.list-item[data-job-id]"), text_of(page.css("#job-postings-number"))
            if rows or total:
                return Page(rows, total and total.replace(",", ""))
            if page.css("#jobs-not-found-container, .jobs-not-found-container"):
                return Page([], 0)
            raise without_one("NEOGOV shows no list of jobs there; check the URL")

        def ask(at: At) -> Fetching[Page[Selector]]:
            query = {"agency": target["agency"], "sort": "PositionTitle", "isDescendingSort": "false"}
            query |= {"departmentFolder": target["section"]} if "section" in target.parts else {}
            url = f"{target['origin']}/careers/home/index?{urlencode(query)}&page={at.number}"
            return fetch(url, read, headers={"X-Requested-With": "XMLHttpRequest"})

        def listed(item: Selector) -> Listed:
            job, link = item.attrib["data-job-id"], item.css("a.item-details-link")
            row = Posting(
                posting_id=job,
                url=_page(target, job),
                title=text_of(link),
                department=link.attrib.get("data-department-name"),
                places=[Place(text_of(item.css(".list-meta > li")))],
                source="selector",
            )
            return self.listed(target, row)

        return paged(ask, listed)

    def read_posting(self, target: Target) -> Steps:
        """The page comes first, as the feed is large. The feed settles whether a deadline has closed the posting."""
        posting = yield from fetch(target.url, lambda page: self.posting_on(page, target, None))
        today = str(datetime.now(UTC).date())
        if (iso_date(posting.expires_at) or today) < today:
            feed = yield from optional(_feed(target))
            if feed and target.posting_id not in (job("jobId") for job in feed[1]):
                raise Gone("the posting is closed: its deadline has passed, and its agency no longer lists it")
        yield replace(posting, url=target.url)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        advert = page.css("#details-info").get()  # the other tabs hold the agency's benefits and its questions
        posting = super().posting_on(page, target, row)
        company = _STATE.sub("", posting.company or "") or posting.company
        if advert:
            posting.description, posting.sources["description"] = advert, "selector"
        return replace(posting, company=company)


def _page(target: Target, job: object) -> str:
    return f"{target['origin']}/careers/{quote(target['agency'])}/jobs/{job}"


def _feed(target: Target) -> Fetching[tuple[str, list[Data]]]:
    """The agency's name, and its postings."""

    def read(feed: Answer) -> tuple[str, list[Data]]:
        if not (channels := feed.xml_rows("rss", "./channel")):
            raise NotFound("NEOGOV knows no such agency; check the URL")
        return _STATE.sub("", channels[0]("title") or ""), feed.xml_rows("rss", "channel/item")

    return fetch(f"{target['origin']}/SearchEngine/JobsFeed?agency={quote(target['agency'])}", read)


def _posting(job: Data, target: Target, company: str) -> Posting:
    place = job("location") or ""
    low, high = (each if re.fullmatch(r"[\d,.]+", each or "") else None for each in map(job, _BOUNDS))
    return Posting(
        posting_id=job["jobId"],
        url=_page(target, job["jobId"]),
        title=job("title"),
        description=sections(*((heading, job(key)) for key, heading in _PARTS.items())),
        company=company,
        department=job("department"),
        places=[Place(place, region=None if _STATE.search(place) else job("state"))],
        employment_type=job("jobType"),
        pay=[Pay(low, high, job("salaryCurrency"), job("salaryInterval"))] if low or high else [],
        posted_at=iso_date(job("advertiseFromDate") or job("advertiseFromDateUTC")) or job("pubDate"),
        expires_at=iso_date((job("advertiseToDateTimeUTC") or "").removesuffix(":0"), zone="UTC"),
    )
