"""Ashby.

URLs: jobs.ashbyhq.com/{org}[/{uuid}[/application]], and `?ashby_jid=` beside its embed script on any domain.
Endpoints: api.ashbyhq.com/posting-api/job-board/{org}; there is none for one posting, which is picked from the board.
Traps: the API names no company, so the hosted page is read first; `isRemote` is true for hybrid jobs too; the pay
summary spans all tiers, so each tier is read instead; some live boards have the API turned off.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote

from scrapy.http import TextResponse

from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.problems import NotFound, Problem, Unreadable
from jobspiders.urls import UUID, Url

API = "https://api.ashbyhq.com/posting-api/job-board"
_IN_PAGE = re.compile(
    r"""jobs\.ashbyhq\.com/([^/\s"'<>?]{1,100})/embed|api\.ashbyhq\.com/posting-api/job-board/([\w.%-]+)"""
    r"""|(?:src=|__ashbyBaseJobBoardUrl = )["']https://jobs\.ashbyhq\.com/([\w.%-]+)"""
)


class AshbySpider(PlatformSpider):
    name = "ashby"
    about = About(
        "Ashby",
        "company (from the hosted page), department, pay tiers, workplace, type, posting date",
        "vendor docs and recorded responses",
        "https://jobs.ashbyhq.com/ashby",
    )
    slug_url = "https://jobs.ashbyhq.com/{}"
    examples = {
        "https://jobs.ashbyhq.com/Acme.ai": "acme.ai",
        "https://jobs.ashbyhq.com/acme%20labs/embed?version=2": "acme labs",
        "https://jobs.ashbyhq.com/acme/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/application": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        "https://api.ashbyhq.com/posting-api/job-board/acme": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.host, url.segments:
            case "jobs.ashbyhq.com", [org, *rest] if org not in ("api", "meeting"):
                return cls._target(org, url.query.get("ashby_jid") or "".join(rest[:1]))
            case "api.ashbyhq.com", ["posting-api", "job-board", org]:
                return cls._target(org, "")
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        job = url.query.get("ashby_jid", "")
        if found := "ashbyhq.com" in html and _IN_PAGE.search(html):
            org = unquote(found[1] or found[2] or found[3])
            return cls._target(org, job or html[found.end() + 1 : found.end() + 37])
        return Handover(cls._target(url.domain_label, job), guessed=True) if UUID.fullmatch(job) else None

    @classmethod
    def _target(cls, org: str, job: str) -> Target:
        slug = quote(org, safe="")
        page = f"https://jobs.ashbyhq.com/{slug}"
        if UUID.fullmatch(job):
            return cls.target(org, f"{page}/{job.lower()}", job.lower(), slug=slug)
        return cls.target(org, page, slug=slug)

    def read_board(self, target: Target) -> Steps:
        yield get(target.url, self.parse_company, on_problem=self.without_company)

    read_posting = read_board

    def parse_company(self, response: TextResponse, target: Target) -> Steps:
        data = inline_object(response.text, "window.__appData") or {}
        yield from self._ask_api(target, data.get("organization") or {})

    def without_company(self, problem: Problem, target: Target) -> Steps:
        yield from self._ask_api(target, {})

    def _ask_api(self, target: Target, organization: dict[str, Any]) -> Steps:
        url = f"{API}/{target['slug']}?includeCompensation=true"
        yield get_json(url, self.parse_api, kwargs={"organization": organization}, public_api=True)

    def parse_api(self, response: TextResponse, target: Target, organization: dict[str, Any]) -> Steps:
        jobs = response.json()["jobs"]
        if not target.posting_id:
            listed = [job for job in jobs if job.get("isListed") is not False]
            yield Total(len(listed))
            yield from each_row(listed, lambda job: _posting(job, organization))
        elif job := next((job for job in jobs if job.get("id") == target.posting_id), None):
            yield _posting(job, organization)
        else:
            raise NotFound("the posting is closed: its board no longer lists it")

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        data = _app_data(response)
        if not data.get("organization"):
            raise NotFound("there is no such board; check its name")

        def listed(job: dict[str, Any]) -> Listed:
            row = _hosted_posting(job, data["organization"], f"{target.url}/{job['id']}")
            return Listed(row, get(row.url, self.parse_hosted_posting))

        yield Total(len(jobs := data["jobBoard"]["jobPostings"]))
        yield from each_row(jobs, listed)

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if "window.__appData" not in response.text:
            yield from super().parse_hosted_posting(response, target, row)
            return
        data = _app_data(response)
        if not data.get("posting"):
            raise NotFound("the posting is closed: its page is empty")
        posting = _hosted_posting(data["posting"], data["organization"], row.url if row else target.url)
        yield filled_from(posting, row) if row else posting


def _app_data(response: TextResponse) -> dict[str, Any]:
    data = inline_object(response.text, "window.__appData")
    if not isinstance(data, dict) or data.get("maintenanceMode"):
        raise Unreadable("its hosted page holds no jobs data; Ashby may be down")
    return data


def _posting(job: dict[str, Any], organization: dict[str, Any]) -> Posting:
    return Posting(
        posting_id=job["id"],
        url=job["jobUrl"],
        apply_url=job.get("applyUrl"),
        title=job.get("title"),
        description=job.get("descriptionHtml") or job.get("descriptionPlain"),
        company=organization.get("name"),
        company_logo=_logo(organization),
        department=job.get("department"),
        places=[_place(each) for each in (job, *(job.get("secondaryLocations") or ()))],
        workplace=job.get("workplaceType") or ("remote" if job.get("isRemote") else None),
        employment_type=job.get("employmentType"),
        pay=list(_pay(job.get("compensation") or {})),
        posted_at=job.get("publishedAt"),
        sources={"company": "markup", "company_logo": "markup"},
    )


def _hosted_posting(job: dict[str, Any], organization: dict[str, Any], url: str) -> Posting:
    others = [each.get("locationName") for each in job.get("secondaryLocations") or ()]
    return Posting(
        posting_id=job["id"],
        url=url,
        title=job.get("title"),
        description=job.get("descriptionHtml"),
        company=organization.get("name"),
        company_logo=_logo(organization),
        department=job.get("departmentName"),
        places=[*map(Place, [job.get("locationName"), *others, *(job.get("secondaryLocationNames") or ())])],
        workplace=job.get("workplaceType"),
        employment_type=job.get("employmentType"),
        pay=_displayed_pay(job.get("compensationTierSummary") or ""),
        posted_at=job.get("publishedDate"),
        expires_at=job.get("applicationDeadline"),
        source="markup",
    )


def _logo(organization: dict[str, Any]) -> str | None:
    return (organization.get("theme") or {}).get("logoSquareImageUrl")


def _place(holder: dict[str, Any]) -> Place:
    address = (holder.get("address") or {}).get("postalAddress") or {}
    parts = (address.get(name) for name in ("addressLocality", "addressRegion", "addressCountry"))
    return Place(holder.get("location"), *parts)


def _pay(compensation: dict[str, Any]) -> Iterator[Pay]:
    tiers = compensation.get("compensationTiers") or [{"components": compensation.get("summaryComponents")}]
    for tier in tiers:
        for part in tier.get("components") or ():
            if part.get("compensationType") == "Salary":
                label = ": ".join(filter(None, (tier.get("title"), part.get("summary"))))
                yield Pay(
                    part.get("minValue"), part.get("maxValue"), part.get("currencyCode"), part.get("interval"), label
                )


def _displayed_pay(summary: str) -> list[Pay]:
    """A span over several tiers is a range that nobody is offered. The period is named only when it is not a year."""
    if not summary or "Multiple Ranges" in summary:
        return []
    figures = summary.partition("•")[0].strip()
    return [Pay(text=figures, period=None if " per " in figures else "year")]
