"""SmartRecruiters.

URLs: careers.smartrecruiters.com/{Company}, jobs.smartrecruiters.com/{Company}[/{id}-{slug}], the application form,
and the job widget on any domain.
Endpoints: api.smartrecruiters.com/v1/companies/{Company}/postings, 100 rows a page; /postings/{id} for a detail.
Traps: an unknown company is a 200 with no postings, so only its hosted page tells it from an empty board; the API is
documented as public though its robots.txt closes it; `customField` may hold internal pay bands and is not read.
"""

import re

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    fetch_json,
    fetch_page,
    paged,
    sections,
    without_links,
)

API = "https://api.smartrecruiters.com/v1/companies"
PAGE_SIZE = 100
SECTIONS = ("companyDescription", "jobDescription", "qualifications", "additionalInformation")
_JOB = re.compile(rf"({UUID.pattern}|\d{{7,}})(?:-.*)?", re.IGNORECASE)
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
        "https://jobs.smartrecruiters.com/ni/Acme1/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99-welder": (
            "acme1:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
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
            case ("jobs", ["ni", company, *rest]) | ("www", [company, *rest]) if rest and _JOB.fullmatch(rest[0]):
                pass
            case "jobs" | "careers", [company, *rest]:
                pass
            case _:
                return None
        job = _JOB.fullmatch(rest[0]) if rest else None
        return cls._target(company, job[1] if job else None) if _COMPANY.fullmatch(company) else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        if "smartrecruiters.com" not in html:
            return None
        # A link is no proof, unless it is to the very job that the page's own URL names.
        for company, linked in _JOB_IN_PAGE.findall(html):
            if linked in url.text:
                return cls._target(company, linked)
        board, job = _BOARD_IN_PAGE.search(without_links(html)), re.search(r"(?<!\d)\d{15}(?!\d)", url.text)
        return cls._target(board[1], job[0] if job else None) if board else None

    @classmethod
    def _target(cls, company: str, job: str | None) -> Target:
        page = _job_page(company, job) if job else f"https://careers.smartrecruiters.com/{company}"
        return cls.target(company, page, job, company=company)

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Data]]:
            url = f"{API}/{target['company']}/postings?limit={PAGE_SIZE}&offset={at.offset}"
            page = yield from fetch_page(url, "content", "totalFound", public_api=True)
            if page.total == 0 and not (at.offset or page.rows):
                hosted = yield from fetch(target.url)
                yield from self.linked_postings(hosted, target) if self.rows_on(hosted, target) else ()
            return page

        return paged(ask, lambda job: self.listed(target, _posting(job, target)))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        url = f"{API}/{target['company']}/postings/{target.posting_id}"
        job = yield from fetch_json(url, having="id", public_api=True)
        if job("active") is False:
            raise Gone("the posting is closed")
        yield _posting(job, target)

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        if f".{page.address.host}".endswith(".smartrecruiters.com") and not self.route(page.address):
            raise Gone("SmartRecruiters knows no such company and redirects to its own site; check the URL")
        return super().rows_on(page, target)


def _job_page(company: str, job: str) -> str:
    return f"https://jobs.smartrecruiters.com/{company}/{job}"


def _posting(job: Data, target: Target) -> Posting:
    """A detail, or a list row, which has the same shape without the advert and the pay."""
    place, pay, advert = job.part("location"), job.part("compensation"), job.part("jobAd.sections")
    parts = [(part("title"), part("text")) for part in map(advert.part, SECTIONS)] if advert else []
    return Posting(
        posting_id=job["id"],
        url=job("postingUrl") or _job_page(job("company.identifier") or target["company"], job["id"]),
        apply_url=job("applyUrl"),
        title=job("name"),
        description=sections(*parts),
        company=job("company.name"),
        department=job("department.label"),
        places=[Place(None, *map(place, ("city", "region", "country", "latitude", "longitude")))],
        workplace=next(filter(place, ("hybrid", "remote")), None),
        employment_type=job("typeOfEmployment.label"),
        seniority=job("experienceLevel.label"),
        pay=[Pay(pay("min"), pay("max"), pay("currency"), pay("period"))] if pay else [],
        language=job("language.code"),
        posted_at=job("releasedDate"),
    )
