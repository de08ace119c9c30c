"""isolved Hire and ApplicantPro, which are one product.

URLs: {tenant}.isolvedhire.com/jobs[/{id}[.html]], the same under applicantpro.com and resellers' domains, and
www.applicantpro.com/openings/{tenant}/jobs[/{id}/...].
Endpoints: /core/jobs/{domain number}, the whole list without its texts; each posting's page, with JSON-LD, or else
/core/jobs/{domain number}/{id}/job-details; /job_site_map.xml, which stands in for the list.
Traps: only the board's page has its number; an unknown tenant redirects to /notset.php; a posting that is open until
filled has a deadline some whole years ahead.
"""

import re
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Listed,
    NotFound,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Unreadable,
    Url,
    fetch,
    fetch_json,
    iso_date,
    optional,
    whole_list,
)

_JOB = re.compile(r"(\d+)(?:-\d+)?(?:\.html)?")
_NUMBER = re.compile(r"""\bdomain(?:Id|_id)["']?\s{0,9}[:=]\s{0,9}["']?(\d+)""")
_PUBLIC_ONLY = quote('{"isInternal":0}')


class IsolvedSpider(TenantSpider):
    name = "isolved"
    about = About(
        "isolved Hire and ApplicantPro", "company, department, pay range, workplace, type, dates", "second-hand reports"
    )
    domains = ("isolvedhire.com", "applicantpro.com")
    slug_url = "https://{}.isolvedhire.com/jobs/"
    examples = {
        "https://acme.isolvedhire.com/jobs/": "acme",
        "https://acme.isolvedhire.com/jobs/4012": "acme:4012",
        "https://acme.applicantpro.com/jobs/4012.html": "acme:4012",
        "https://www.applicantpro.com/openings/acme/jobs/4012-77/OH-Ohio/Dayton/Welder": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.segments:
            case ["openings", tenant, *rest] if url.site in cls.domains and tenant.replace("-", "").isalnum():
                return super().route(Url.of(f"https://{tenant}.{url.site}/{quote('/'.join(rest))}"))
        return super().route(url)

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["jobs", name, *_] if job := _JOB.fullmatch(name):
                return cls.target(board, f"https://{url.host}/jobs/{job[1]}", job[1])
            case [] | ["jobs" | "jobsandemployment" | "iframe", *_]:
                return cls.target(board, f"https://{url.host}/jobs/", site=f"https://{url.host}")
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls.served_at(url) if "courierCurrentRouteData" in html else None

    def check_redirect(self, url: Url) -> None:
        if url.segments[-1:] == ("notset.php",):
            raise NotFound("isolved Hire knows no such employer, or has turned its site off; check the URL")
        if not self.route(url):
            super().check_redirect(url)

    def read_board(self, target: Target) -> Steps:
        if not (number := _NUMBER.search((yield from fetch(target.url)).text)):
            yield from self.read_hosted_board(target)
            return
        api = f"{target['site']}/core/jobs/{number[1]}"

        def listed(job: Data) -> Listed:
            return self.listed(target, _row(job, target), partial(self._detail, api))

        board = yield from fetch_json(f"{api}?getParams={_PUBLIC_ONLY}", "data", rows="jobs")
        yield from whole_list(board.rows("jobs"), listed, target, board("jobCount"))

    def read_hosted_board(self, target: Target) -> Steps:
        links = yield from optional(fetch(f"{target['site']}/job_site_map.xml", Answer.sitemap_links))
        found = (self.route(url) or self.locate(target.board, url) for url in links or ())
        yield from self.mapped_postings(found, target)

    def _detail(self, api: str, target: Target, row: Posting) -> Steps:
        try:
            yield from self.read_hosted_posting(target, row)
        except Unreadable:
            text = yield from fetch_json(f"{api}/{row.posting_id}/job-details", "data.advertisingDescriptionHtml")
            yield replace(row, description=text())

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        posting = super().posting_on(page, target, row)
        posted, expires = (iso_date(each) or "" for each in (posting.posted_at, posting.expires_at))
        is_anniversary = expires[:4] > posted[:4] and expires[4:10] == posted[4:10]
        return replace(posting, expires_at=None) if is_anniversary else posting


def _row(job: Data, target: Target) -> Posting:
    low, high = job("minSalary") or None, job("maxSalary") or None
    return Posting(
        posting_id=job["id"],
        url=f"{target['site']}/jobs/{job['id']}",
        title=job("title"),
        department=job("orgTitle"),
        places=[Place(None, job("city"), job("stateName") or job("abbreviation"), job("iso3"))],
        workplace=job("workplaceType"),
        employment_type=job("employmentType") or job("classification"),
        pay=[Pay(low, high, period=job("payTypeFrame"))] if low or high else [],
        posted_at=job("startDateRef"),
        expires_at=None if job("untilFilled") else job("endDateRef"),
    )
