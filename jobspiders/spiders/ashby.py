"""Ashby.

URLs: jobs.ashbyhq.com/{org}[/{uuid}[/application]], and `?ashby_jid=` beside its embed script on any domain.
Endpoints: api.ashbyhq.com/posting-api/job-board/{org}; there is none for one posting, which is picked from the board.
Traps: the API names no company, so the hosted page is read first; `isRemote` is true for hybrid jobs too; the pay
summary spans all tiers, so each tier is read instead; some live boards have the API turned off.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    Data,
    NotFound,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    fetch_json,
    optional,
    whole_list,
    without_links,
)

API = "https://api.ashbyhq.com/posting-api/job-board"
APP_DATA = "window.__appData"
_IN_PAGE = re.compile(
    r"""jobs\.ashbyhq\.com/([^/\s"'<>?]{1,100})/embed|api\.ashbyhq\.com/posting-api/job-board/([\w.%-]+)"""
    r"""|(?:src=|__ashbyBaseJobBoardUrl = )["']https://jobs\.ashbyhq\.com/([\w.%-]+)(?:/([\w-]{36}))?"""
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
    reads_posting_from_list = True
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
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if found := "ashbyhq.com" in html and _IN_PAGE.search(without_links(html)):
            return cls._target(unquote(found[1] or found[2] or found[3]), url.query.get("ashby_jid") or found[4] or "")
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        job = url.query.get("ashby_jid", "")
        return cls._target(url.domain_label, job) if UUID.fullmatch(job) else None

    @classmethod
    def _target(cls, org: str, job: str) -> Target:
        slug = quote(org, safe="")
        page = f"https://jobs.ashbyhq.com/{slug}"
        if UUID.fullmatch(job):
            return cls.target(org, f"{page}/{job.lower()}", job.lower(), slug=slug)
        return cls.target(org, page, slug=slug)

    def read_board(self, target: Target) -> Steps:
        def is_wanted(job: Data) -> bool:
            return job("id") == target.posting_id if target.posting_id else job("isListed") is not False

        page = yield from optional(fetch(target.url))
        organization = page.script_data(APP_DATA).part("organization") if page else Data(None)
        board = yield from fetch_json(f"{API}/{target['slug']}?includeCompensation=true", rows="jobs", public_api=True)
        jobs = list(filter(is_wanted, board.rows("jobs")))
        yield from whole_list(jobs, lambda job: _posting(job, organization), target)

    def read_hosted_board(self, target: Target) -> Steps:
        data = yield from fetch(target.url, _app_data)
        if not data("organization"):
            raise NotFound("there is no such board; check its name")
        jobs = data.rows("jobBoard.jobPostings")
        yield from whole_list(jobs, lambda job: self.listed(target, _hosted_posting(job, data, target)), target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if APP_DATA not in page.text:
            return super().posting_on(page, target, row)
        data = _app_data(page)
        if not data("posting"):
            raise NotFound("the posting is closed: its page is empty")
        return _hosted_posting(data.part("posting"), data, target)


def _app_data(page: Answer) -> Data:
    if not (data := page.script_data(APP_DATA)) or data("maintenanceMode"):
        raise Unreadable("its hosted page holds no jobs data; Ashby may be down")
    return data


def _posting(job: Data, organization: Data) -> Posting:
    return Posting(
        posting_id=job["id"],
        url=job["jobUrl"],
        apply_url=job("applyUrl"),
        title=job("title"),
        description=job("descriptionHtml") or job("descriptionPlain"),
        company=organization("name"),
        company_logo=organization("theme.logoSquareImageUrl"),
        department=job("department"),
        places=[_place(each) for each in (job, *job.each("secondaryLocations"))],
        workplace=job("workplaceType") or ("remote" if job("isRemote") else None),
        employment_type=job("employmentType"),
        pay=list(_pay(job.part("compensation"))),
        posted_at=job("publishedAt"),
        sources={"company": "markup", "company_logo": "markup"},
    )


def _hosted_posting(job: Data, page: Data, target: Target) -> Posting:
    others = [each("locationName") for each in job.each("secondaryLocations")]
    return Posting(
        posting_id=job["id"],
        url=f"https://jobs.ashbyhq.com/{target['slug']}/{job['id']}",
        title=job("title"),
        description=job("descriptionHtml"),
        company=page("organization.name"),
        company_logo=page("organization.theme.logoSquareImageUrl"),
        department=job("departmentName"),
        places=[Place(name) for name in (job("locationName"), *others, *(job("secondaryLocationNames") or ()))],
        workplace=job("workplaceType"),
        employment_type=job("employmentType"),
        pay=_displayed_pay(job("compensationTierSummary") or ""),
        posted_at=job("publishedDate"),
        expires_at=job("applicationDeadline"),
        source="markup",
    )


def _place(holder: Data) -> Place:
    address = holder.part("address.postalAddress")
    return Place(holder("location"), address("addressLocality"), address("addressRegion"), address("addressCountry"))


def _pay(compensation: Data) -> Iterator[Pay]:
    for tier in compensation.each("compensationTiers") or [Data({"components": compensation("summaryComponents")})]:
        for part in tier.each("components"):
            if part("compensationType") == "Salary":
                label = ": ".join(filter(None, (tier("title"), part("summary"))))
                yield Pay(part("minValue"), part("maxValue"), part("currencyCode"), part("interval"), label)


def _displayed_pay(summary: str) -> list[Pay]:
    """A span over several tiers is a range that nobody is offered. The period is named only when it is not a year."""
    if not summary or "Multiple Ranges" in summary:
        return []
    figures = summary.partition("•")[0].strip()
    return [Pay(text=figures, period=None if " per " in figures else "year")]
