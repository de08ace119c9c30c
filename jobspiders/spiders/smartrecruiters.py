"""SmartRecruiters.

URLs: careers.smartrecruiters.com/{Company}, jobs.smartrecruiters.com/{Company}[/{id}-{slug}], the application form,
and the job widget on any domain.
Endpoints: api.smartrecruiters.com/v1/companies/{Company}/postings, 100 rows a page; /postings/{id} for a detail.
Traps: an unknown company is a 200 with no postings, so only its hosted page tells it from an empty board; the API is
documented as public though its robots.txt closes it; `customField` may hold internal pay bands and is not read.
"""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.platforms.hosted import posting_links, text_of
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.problems import Gone
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url

API = "https://api.smartrecruiters.com/v1/companies"
PAGE_SIZE = 100
SECTIONS = ("companyDescription", "jobDescription", "qualifications", "additionalInformation")
_JOB = re.compile(rf"({UUID.pattern})|(\d{{7,}})(?:-.*)?", re.IGNORECASE)
_COMPANY = re.compile(r"(?!(?:oneclick-ui|external-referrals|my-applications|sr-jobs)$)[\w-]+")
_BOARD_IN_PAGE = re.compile(
    r"""(?:api\.smartrecruiters\.com/v1/companies/|src=["']https://careers\.smartrecruiters\.com/"""
    r"""|company_code(?:["']|&quot;)?\s{0,9}:\s{0,9}(?:["']|&quot;))([\w-]+)"""
)
_JOB_IN_PAGE = re.compile(r"jobs\.smartrecruiters\.com/([\w-]+)/(\d{7,})")


class SmartRecruitersSpider(PlatformSpider):
    name = "smartrecruiters"
    about = About(
        "SmartRecruiters",
        "company, department, pay range, workplace, type, posting date, language",
        "recorded responses",
        "https://careers.smartrecruiters.com/Equinox",
    )
    slug_url = "https://careers.smartrecruiters.com/{}"
    examples = {
        "https://careers.smartrecruiters.com/Acme1": "acme1",
        "https://jobs.smartrecruiters.com/Acme1": "acme1",
        "https://jobs.smartrecruiters.com/Acme1/744000012345678-welder?oga=true": "acme1:744000012345678",
        "https://www.smartrecruiters.com/Acme1/744000012345678": "acme1:744000012345678",
        "https://api.smartrecruiters.com/v1/companies/acme1/postings/744000012345678": "acme1:744000012345678",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.under("smartrecruiters.com"), url.segments:
            case "api", ["v1", "companies", company, "postings", *rest]:
                pass
            case "jobs", ["oneclick-ui" | "external-referrals", "company", company, _, *rest]:
                pass
            case "jobs" | "careers", [company, *rest]:
                pass
            case "www", [company, *rest] if rest and _JOB.fullmatch(rest[0]):
                pass
            case _:
                return None
        job = _JOB.fullmatch(rest[0]) if rest else None
        return cls._target(company, job[1] or job[2] if job else None) if _COMPANY.fullmatch(company) else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        if "smartrecruiters.com" not in html:
            return None
        # A link is no proof, unless it is to the very job that the page's own URL names.
        for company, job in _JOB_IN_PAGE.findall(html):
            if job in url.text:
                return Handover(cls._target(company, job), guessed=True)
        board = _BOARD_IN_PAGE.search(html)
        if not board:
            return None
        job = re.search(r"(?<!\d)\d{15}(?!\d)", url.text)
        return Handover(cls._target(board[1], job[0] if job else None), guessed=True)

    @classmethod
    def _target(cls, company: str, job: str | None) -> Target:
        page = _job_page(company, job) if job else f"https://careers.smartrecruiters.com/{company}"
        return cls.target(company, page, job, company=company)

    def read_board(self, target: Target) -> Steps:
        yield self._page(target, 0)

    def read_posting(self, target: Target) -> Steps:
        yield self._detail(target, target.posting_id)

    def _page(self, target: Target, offset: int) -> Request:
        url = f"{API}/{target['company']}/postings?limit={PAGE_SIZE}&offset={offset}"
        return get_json(url, self.parse_list, kwargs={"offset": offset}, public_api=True)

    def _detail(self, target: Target, job: object) -> Request:
        return get_json(f"{API}/{target['company']}/postings/{job}", self.parse_detail, public_api=True)

    def parse_list(self, response: TextResponse, target: Target, offset: int) -> Steps:
        page = response.json()
        total, rows = page["totalFound"], page["content"]
        if not (total or rows or offset):
            yield get(target.url, self.parse_hosted_board, kwargs={"listed_none": True})
            return
        yield from each_row(rows, lambda job: Listed(_posting(job, target), self._detail(target, job["id"])))
        if offset:
            yield Total(total)  # the list may have grown
        else:
            yield from pages_by_offset(total, page.get("limit") or PAGE_SIZE, partial(self._page, target))

    def parse_detail(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        job = response.json()
        if job.get("active") is False:
            raise Gone("the posting is closed")
        yield _posting(job, target)

    def parse_hosted_board(self, response: TextResponse, target: Target, listed_none: bool = False) -> Steps:
        landed = Url.of(response.url)
        if f".{landed.host}".endswith(".smartrecruiters.com") and not self.route(landed):
            raise Gone("SmartRecruiters knows no such company and redirects to its own site; check the URL")
        if listed_none and not list(posting_links(response, self.route, target.board)):
            return [Total(0)]
        return super().parse_hosted_board(response, target)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        row = super().linked_row(link, found)
        return replace(row, title=text_of(link.css(".job-title")) or row.title)


def _job_page(company: str, job: str) -> str:
    return f"https://jobs.smartrecruiters.com/{company}/{job}"


def _posting(job: dict[str, Any], target: Target) -> Posting:
    """A detail, or a list row, which has the same shape without the advert and the pay."""
    company, place, pay = job.get("company") or {}, job.get("location") or {}, job.get("compensation")
    advert = (job.get("jobAd") or {}).get("sections") or {}
    return Posting(
        posting_id=job["id"],
        url=job.get("postingUrl") or _job_page(company.get("identifier") or target["company"], job["id"]),
        apply_url=job.get("applyUrl"),
        title=job.get("name"),
        description=sections(*((part.get("title"), part.get("text")) for part in map(advert.get, SECTIONS) if part)),
        company=company.get("name"),
        department=(job.get("department") or {}).get("label"),
        places=[Place(None, *map(place.get, ("city", "region", "country", "latitude", "longitude")))],
        workplace=next((kind for kind in ("hybrid", "remote") if place.get(kind)), None),
        employment_type=(job.get("typeOfEmployment") or {}).get("label"),
        pay=[Pay(pay.get("min"), pay.get("max"), pay.get("currency"), pay.get("period"))] if pay else [],
        language=(job.get("language") or {}).get("code"),
        posted_at=job.get("releasedDate"),
    )
