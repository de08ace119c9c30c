"""Paycom.

URLs: www.paycomonline.net/v4/ats/web.php/portal/{key}/career-page and .../jobs/{id}, or the older `?clientkey=&job=`.
Endpoints: every page names a regional API and carries an anonymous token for it: POST
/api/ats/job-posting-previews/search, 100 rows a page; /api/ats/job-postings/{id}; /api/ats/company-name.
Traps: the token is short-lived, and goes only to a host of Paycom's; filters in the wrong place give no rows and no
error; a row has only a teaser and a relative date; the pages are script shells, though a posting's has JSON-LD.
"""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from jobspiders.fields.workplace import stated_workplace
from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Expired,
    Fetching,
    Listed,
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
    filled_from,
    inline_object,
    optional,
    page_problem,
    paged,
    posting_from_schema,
    sections,
)

PORTAL = "https://www.paycomonline.net/v4/ats/web.php/portal"
PAGE_SIZE = 100
_KEY = re.compile(r"[0-9a-f]{32}", re.IGNORECASE)
_ADDRESS = re.compile(r", [A-Z]{2}\b")
_NO_FILTERS = {
    "distanceFrom": 0,
    **dict.fromkeys(("keywordSearchText", "location", "sortOption"), ""),
    **dict.fromkeys(("workEnvironments", "positionTypes", "educationLevels", "categories"), ()),
    **dict.fromkeys(("travelTypes", "shiftTypes", "otherFilters"), ()),
}
_EXAMPLE = "5e1c7a903b2d4f68a1c47d9e0b2f6a35"


@dataclass
class Session:
    api: str
    token: str = field(repr=False)


class PaycomSpider(PlatformSpider):
    name = "paycom"
    about = About(
        "Paycom",
        "company, category, pay, workplace, type, level, education, posting date",
        "second-hand reports",
        caveat="robots.txt is reported to allow postings but not the list; where it says so, a board is `blocked`",
    )
    frames = ("paycomonline.",)
    examples = {
        f"{PORTAL}/{_EXAMPLE}/career-page": _EXAMPLE,
        f"{PORTAL}/{_EXAMPLE}/jobs/4012": f"{_EXAMPLE}:4012",
        f"https://www.paycomonline.net/v4/ats/web.php/jobs?clientkey={_EXAMPLE}": _EXAMPLE,
        f"https://www.paycomonline.net/v4/ats/web.php/jobs/ViewJobDetails?job=4012&clientkey={_EXAMPLE}": (
            f"{_EXAMPLE}:4012"
        ),
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.segments if url.site == "paycomonline.net" else ():
            case ["v4", "ats", _, "portal", key, "jobs", job, *_] if job.isdecimal():
                pass
            case ["v4", "ats", _, "portal", key, *_]:
                job = url.query.get("job", "")
            case ["v4", "ats", *_]:
                key, job = url.query.get("clientkey", ""), url.query.get("job", "")
            case _:
                return None
        posting_id = job if job.isdecimal() else None
        return cls.target(key, _page(key, posting_id), posting_id) if _KEY.fullmatch(key) else None

    def read_board(self, target: Target) -> Steps:
        session = yield from fetch(target.url, _session)
        company = yield from _company(target, session)

        def ask(at: At) -> Fetching[Page[Data]]:
            query = {"skip": at.offset, "take": PAGE_SIZE, "filtersForQuery": _NO_FILTERS}
            path = "job-posting-previews/search"
            page = yield from _api(target, session, path, rows="jobPostingPreviews", json=query)
            return Page(page.rows("jobPostingPreviews"), page("jobPostingPreviewsCount"))

        def listed(job: Data) -> Listed:
            row = _posting(job, target, company)
            return Listed(row, _detail(target, session, row.posting_id, company))

        yield from paged(ask, listed)

    def read_posting(self, target: Target) -> Steps:
        def read(page: Answer) -> Session | Posting:
            return ("configsFromHost" not in page.text and page.marked_up()) or _session(page)

        found = yield from fetch(target.url, read)
        if isinstance(found, Posting):
            yield replace(found, url=target.url)
        else:
            yield from _detail(target, found, target.posting_id, (yield from _company(target, found)))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if not (marked := page.marked_up()):
            raise page_problem("shell", "it describes no job")
        return marked


def _page(key: str, job: object = None) -> str:
    return f"{PORTAL}/{key.upper()}/" + (f"jobs/{job}" if job else "career-page")


def _session(page: Answer) -> Session:
    settings = page.script_data("configsFromHost")
    host = Url.of(json.loads(settings["libConfig"])["atsPortalMantleServiceUrl"]).host
    if not host.endswith(".paycomonline.net"):
        raise ValueError("the page names an API that is not Paycom's")
    return Session(f"https://{host}/api/ats", settings["sessionJWT"])


def _api(target: Target, session: Session, path: str, **options: Any) -> Fetching[Data]:
    """A refused token is renewed for all who share the session, and the request is sent once more."""

    def ask() -> Fetching[Data]:
        headers = {"Authorization": session.token, "Locale": "en-US", "Portal-Host-Referrer": _page(target.board)}
        return fetch_json(f"{session.api}/{path}", headers=headers, means={401: Expired()}, **options)

    token = session.token
    try:
        return (yield from ask())
    except Expired:
        if session.token == token:
            session.token = (yield from fetch(_page(target.board), _session)).token
        return (yield from ask())


def _company(target: Target, session: Session) -> Fetching[str | None]:
    answer = yield from optional(_api(target, session, "company-name", having="companyName"))
    return answer("companyName") if answer else None


def _detail(target: Target, session: Session, job_id: object, company: str | None) -> Steps:
    answer = yield from _api(target, session, f"job-postings/{job_id}", having="jobPosting.jobTitle")
    job = Data({"jobId": job_id, **answer["jobPosting"]})
    posting = _posting(job, target, company)
    marked = posting_from_schema(inline_object(job("googleJobJson") or "", re.compile("^")) or {}, posting.url)
    others = [each("location") or each() for each in job.each("secondaryLocations")]
    qualifications = job("qualificationsTitle") or "Qualifications", job("qualifications")
    posting = replace(
        posting,
        description=sections((None, job("description")), qualifications),
        department=job("jobCategory"),
        places=[_place(each) for each in (job("location"), *others) if each and isinstance(each, str)],
        fallback_places=marked.places,
        pay=[Pay(text=job("salaryRange"))] if job("salaryRange") and not marked.pay else [],
        seniority=job("level"),
        education=job("educationLevel"),
    )
    yield filled_from(posting, marked)


def _posting(job: Data, target: Target, company: str | None) -> Posting:
    """What a list row has."""
    return Posting(
        posting_id=job["jobId"],
        url=_page(target.board, job["jobId"]),
        title=job("jobTitle"),
        company=company,
        places=[_place(each) for each in (job("locations") or "").split(";") if each.strip()],
        workplace=job("remoteType"),
        employment_type=job("positionType"),
    )


def _place(text: str) -> Place:
    """In "Boston Depot - Woburn, MA 01801", the employer's name for the site comes before its address."""
    site, _, address = text.strip().rpartition(" - ")
    return Place(address if _ADDRESS.search(address) and not stated_workplace(site) else text.strip())
