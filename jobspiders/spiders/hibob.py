"""HiBob.

URLs: {tenant}.careers.hibob.com/jobs[/{uuid}[/apply]], and frames of these.
Endpoints: /api/job-ad holds the whole board; /api/career-site names the company.
Traps: both answer 401 unless the request names the tenant, and also for a tenant that has no careers site; an employer
may use a section for anything, so its own headings are kept; the hosted pages are script shells.
"""

from jobspiders.platforms import (
    UUID,
    About,
    Data,
    NotFound,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch_json,
    optional,
    sections,
    whole_list,
)

HEADINGS = {
    "description": None,
    "requirements": "Requirements",
    "responsibilities": "Responsibilities",
    "benefits": "Benefits",
    "payTransparencySalaryAdditionalInfo": None,
}


class HiBobSpider(TenantSpider):
    name = "hibob"
    about = About(
        "HiBob", "company, department, pay range, workplace, type, posting date, language", "recorded responses"
    )
    domains = ("careers.hibob.com",)
    slug_url = "https://{}.careers.hibob.com/jobs"
    reads_posting_from_list = True
    hosts_script_shells = True
    examples = {
        "https://acme.careers.hibob.com/": "acme",
        "https://acme.careers.hibob.com/jobs": "acme",
        "https://acme.careers.hibob.com/jobs/0B6F2C1E-77aa-4c1d-9e0f-5d3c2b1a0f99/apply": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["jobs" | "job", job, *_] if UUID.fullmatch(job):
                return cls.target(board, f"{url.origin}/jobs/{job.lower()}", job.lower(), site=url.origin)
            case [] | ["jobs"] | ["api", "job-ad"]:
                return cls.target(board, f"{url.origin}/jobs", site=url.origin)
        return None

    def read_board(self, target: Target) -> Steps:
        site = target["site"]
        headers = {"Referer": f"{site}/jobs", "companyIdentifier": target.board}
        unknown = NotFound("HiBob has no careers site of that name; check the URL")
        board = yield from fetch_json(f"{site}/api/job-ad", rows="jobAdDetails", headers=headers, means={401: unknown})
        company = yield from optional(fetch_json(f"{site}/api/career-site", headers=headers))
        name = company("companyName") if company else None
        yield from whole_list(board.rows("jobAdDetails"), lambda job: _posting(job, site, name), target)


def _posting(job: Data, site: str, company: str | None) -> Posting:
    url = f"{site}/jobs/{job['id']}"
    low, high = job("payTransparencyMinSalary"), job("payTransparencyMaxSalary")
    pay = Pay(low, high, job("payTransparencySalaryCurrency"), job("payTransparencySalaryPayPeriod"))
    return Posting(
        posting_id=job["id"],
        url=url,
        apply_url=f"{url}/apply",
        title=job("title"),
        description=sections(*((job(f"sectionLabels.{name}") or usual, job(name)) for name, usual in HEADINGS.items())),
        company=company,
        department=job("department"),
        places=[Place(job("site"), country=job("country"))],
        workplace=job("workspaceTypeId") or job("workspaceType"),
        employment_type=job("employmentType"),
        pay=[pay] if low or high else [],
        language=job("language"),
        posted_at=job("publishedAt"),
    )
