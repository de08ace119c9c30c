"""Gupy.

URLs: {tenant}.gupy.io[/jobs/{id}], and the portal's /job/{base64}, which encodes the id.
Endpoints: the `__NEXT_DATA__` of the board's page lists every job, and that of a posting's page has its text;
private-api.gupy.io/job-publication/public/jobs/{id}, which needs no key, stands in for the latter.
Traps: the advert's sections have no headings in the data; `relevantExperiences` holds further information and benefits;
an unused section may be a lone full stop; a page's `publicationName` may be a slogan.
"""

import json
from base64 import urlsafe_b64decode

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Gone,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    either,
    fetch,
    fetch_json,
    filled_from,
    plain_text,
    sections,
    whole_list,
)

API = "https://private-api.gupy.io/job-publication/public/jobs"
OWN_LABELS = ("portal", "employability-portal", "private-api", "attachments", "suporte")
CLOSED = ("closed", "canceled", "frozen")
SECTIONS = ("description", "responsibilities", "prerequisites", "relevantExperiences")
HEADINGS = {
    "pt": (None, "Responsabilidades e atribuições", "Requisitos e qualificações", "Informações adicionais"),
    "es": (None, "Responsabilidades y atribuciones", "Requisitos y calificaciones", "Información adicional"),
    "en": (None, "Responsibilities", "Requirements and qualifications", "Additional information"),
}
TYPES = {"effective": "permanent", "legal_entity": "contract", "autonomous": "contract", "summer": "internship"}


class GupySpider(TenantSpider):
    name = "gupy"
    about = About("Gupy", "company, department, workplace, type, dates", "second-hand reports")
    domains = ("gupy.io",)
    slug_url = "https://{}.gupy.io/"
    examples = {
        "https://acme.gupy.io/": "acme",
        "https://acme.gupy.io/jobs/4012?jobBoardSource=gupy_public_page": "acme:4012",
        "https://acme.gupy.io/candidates/jobs/4012/apply": "acme:4012",
        "https://acme.gupy.io/job/eyJqb2JJZCI6NDAxMiwic291cmNlIjoiZ3VweV9wb3J0YWwifQ==": "acme:4012",
    }

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        return None if (label := super().tenant(url)) in OWN_LABELS else label

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["jobs" | "job", code, *_] | ["candidates", "jobs", code, *_] if job := _job_id(code):
                return cls.target(board, f"{url.origin}/jobs/{job}", job)
            case [] | ["jobs"]:
                return cls.target(board, f"{url.origin}/")
        return None

    def read_board(self, target: Target) -> Steps:
        def read(page: Answer) -> tuple[list[Data], str | None]:
            board = page.next_data()
            return board.rows("jobs"), _company(board)

        jobs, company = yield from fetch(target.url, read)
        yield from whole_list(jobs, lambda job: self.listed(target, _row(job, target, company)), target)

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        return either(self.read_hosted_posting(target, row), _from_api(target, row))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        job = page.next_data().part("job")
        return _posting(job, target) if job("name") else super().posting_on(page, target, row)


def _from_api(target: Target, row: Posting | None) -> Steps:
    job = yield from fetch_json(f"{API}/{target.posting_id}", having="name")
    yield filled_from(_posting(job, target), row)


def _job_id(code: str) -> str | None:
    try:
        return code if code.isdecimal() else str(int(json.loads(urlsafe_b64decode(f"{code}=="))["jobId"]))
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return None


def _company(holder: Data) -> str | None:
    return next(filter(None, map(holder, ("careerPage.name", "careerPage.publicationName", "company.name"))), None)


def _type(code: str | None) -> str:
    kind = (code or "").removeprefix("vacancy_").removeprefix("type_")
    return TYPES.get(kind, kind)


def _row(job: Data, target: Target, company: str | None) -> Posting:
    place = job.part("workplace.address")
    return Posting(
        posting_id=job["id"],
        url=f"{target.url}jobs/{job['id']}",
        title=job("title"),
        company=company,
        department=job("department"),
        places=[Place(None, place("city"), place("state") or place("stateShortName"), place("country"))],
        workplace=job("workplace.workplaceType"),
        employment_type=_type(job("type")),
    )


def _posting(job: Data, target: Target) -> Posting:
    if job("status") in CLOSED:
        raise Gone(f"the posting is closed: its status is {job('status')!r}")
    language = job("language") or job("jobLanguage.language") or job("careerPage.language")
    parts = zip(HEADINGS.get(str(language)[:2], HEADINGS["pt"]), map(job, SECTIONS), strict=True)
    place = Place(None, job("addressCity"), job("addressState") or job("addressStateShortName"), job("addressCountry"))
    return Posting(
        posting_id=job("id"),
        url=target.url,
        title=job("name"),
        description=sections(*((name, text) for name, text in parts if any(map(str.isalnum, plain_text(text) or "")))),
        company=_company(job),
        company_logo=job("careerPage.urlLogo"),
        places=[place] if place.city or place.region or place.country else [],
        workplace=job("workplaceType"),
        employment_type=_type(job("jobType") or job("type")),
        posted_at=job("publishedAt"),
        expires_at=job("registerEndDate") or job("expiresAt"),
    )
