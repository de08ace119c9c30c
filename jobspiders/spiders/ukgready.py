"""UKG Ready (once Kronos Workforce Ready), which shares only a name with UKG Pro.

URLs: {host}/ta/{tenant}.careers[?ShowJob={id}], under saashr.com and the names of its resellers.
Endpoints: /ta/rest/ui/recruitment/companies/|{tenant}/job-requisitions[/{id}], 200 rows a page; the employer's name and
its currency each take a request of their own.
Traps: several hosts may front one tenant; `offset` is the number of a page; a row has only the start of the text;
there is no posting date; the pages are script shells.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Listed,
    Meanings,
    NotFound,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch_json,
    fetch_page,
    optional,
    page_problem,
    paged,
    sections,
)

PAGE_SIZE = 200
_BRANDS = ("saashr", "entertimeonline", "yourpayrollhr", "mykronos", "onehcm")
_HOST = re.compile(rf"(?:[\w-]+\.)+(?:(?:{'|'.join(_BRANDS)})\.com|workforceready\.(?:com?\.)?[a-z]{{2,3}})")
_PAGE = re.compile(r"([\w-]+)\.(?:careers|jobs)", re.IGNORECASE)
_PORTAL_KEYS = ("ein_id", "career_portal_id")  # a tenant may have a portal for each of its companies


@dataclass(frozen=True)
class Employer:
    name: str | None
    currency: str | None


class UkgReadySpider(PlatformSpider):
    name = "ukgready"
    about = About(
        "UKG Ready",
        "company, pay range, remote, type",
        "second-hand reports",
        caveat="robots.txt is reported to close some of its hosts, and a board there is `blocked`",
    )
    frames = (*_BRANDS, "workforceready")
    hosts_script_shells = True
    examples = {
        "https://secure4.saashr.com/ta/6100412.careers?CareersSearch": "6100412",
        "https://secure3.entertimeonline.com/ta/Acme.careers?ShowJob=4012": "acme:4012",
        "https://secure.workforceready.com.au/ta/6100412.careers?ein_id=17": "6100412:ein_id=17",
        "https://acme.prd.mykronos.com/ta/6100412.careers?ShowJob=4012": "6100412:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.segments:
            case ["ta", name] if (page := _PAGE.fullmatch(name)) and _HOST.fullmatch(url.host):
                portal = urlencode({key: url.query[key] for key in _PORTAL_KEYS if url.query.get(key, "").isdecimal()})
                parts = {"origin": url.origin, "tenant": page[1], "section": portal}
                job = next(filter(str.isdecimal, (url.query.get(key, "") for key in ("showjob", "applytojob"))), None)
                return cls.target(page[1], _page(parts, job), job, **parts)
        return None

    def read_board(self, target: Target) -> Steps:
        employer = yield from _employer(target)

        def ask(at: At) -> Fetching[Page[Data]]:
            url = _api(target, "job-requisitions", f"offset={at.number}&size={PAGE_SIZE}")
            unknown = NotFound("UKG Ready knows no such company on that host; check the URL")
            means: Meanings = {(status, "Company not found"): unknown for status in (400, 404)}
            return fetch_page(url, "job_requisitions", "_paging.total", means=means)

        def listed(job: Data) -> Listed:
            return Listed(_posting(job, target, employer), _detail(target, job["id"], employer))

        yield from paged(ask, listed)

    def read_posting(self, target: Target) -> Steps:
        yield from _detail(target, target.posting_id, (yield from _employer(target)))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        raise page_problem("shell", "it describes no job")


def _page(parts: Mapping[str, str], job: object) -> str:
    query = "&".join(filter(None, (parts["section"], f"ShowJob={job}" if job else "")))
    return f"{parts['origin']}/ta/{parts['tenant']}.careers?{query}".removesuffix("?")


def _api(target: Target, path: str, query: str = "", *, service: str = "recruitment") -> str:
    query = "&".join(filter(None, (query, target["section"])))
    return f"{target['origin']}/ta/rest/ui/{service}/companies/%7C{target['tenant']}/{path}?{query}".removesuffix("?")


def _employer(target: Target) -> Fetching[Employer]:
    name = yield from optional(fetch_json(_api(target, "job-search/config"), "comp_name"))
    settings = fetch_json(_api(target, "format-settings", service="bootstrap"), "locale.currency_code")
    currency = yield from optional(settings, gives=("pay",))
    return Employer(name() if name else None, currency() if currency else None)


def _detail(target: Target, job_id: object, employer: Employer) -> Steps:
    job = yield from fetch_json(_api(target, f"job-requisitions/{job_id}"), having="job_title")
    description = sections((None, job("job_description")), ("Requirements", job("job_requirement")))
    yield replace(_posting(job, target, employer), description=description)


def _posting(job: Data, target: Target, employer: Employer) -> Posting:
    low, high = job("base_pay_from") or None, job("base_pay_to") or None
    return Posting(
        posting_id=job["id"],
        url=_page(target.parts, job["id"]),
        title=job("job_title"),
        company=employer.name,
        places=[Place(None, job("location.city"), job("location.state"), job("location.country"))],
        workplace="remote" if job("is_remote_job") else None,
        employment_type=job("employee_type.name"),
        pay=[Pay(low, high, employer.currency, job("base_pay_frequency"))] if low or high else [],
    )
