"""Eightfold.

URLs: {tenant}.eightfold.ai/careers[/job/{id}][?domain={domain}], also with `?pid={id}`, and the same on any domain.
Endpoints: a tenant has either /api/pcsx/search and /position_details, or /api/apply/v2/jobs[/{id}]; 10 rows a page.
Traps: every call needs the employer's registered `domain`, which is therefore the board's name; only a posting's
JSON-LD names the company; "onsite" is a default rather than a statement; where offsets are capped, the sitemap has the
rest.
"""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import bad_status, page_problem
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.platforms.hosted import marked_up
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import failing_with
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.urls import Url

PAGE_SIZE = 10
_HOST = re.compile(r"(?!www\.)([\w-]+)\.eightfold(?:-\w+)?\.ai")
_DOMAIN = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}")
_NAMED_DOMAIN = re.compile(
    rf"""(?:[?&;]domain=|(?:"|&#34;|&quot;)domain(?:"|&#34;|&quot;): ?(?:"|&#34;|&quot;))({_DOMAIN.pattern})"""
)
_JOB = re.compile(r"\d{6,}")
_SIGNS = ("static.vscdn.net/fonts/css/eightfold", 'id="pcsx-data"', 'id="smartApplyData"')
_TYPE_FIELD = re.compile(r"efcustom\w*(?:time|employment|employee|job|worker)_?type", re.IGNORECASE)


class OtherApi(Problem):
    """The tenant has the older of the two APIs."""


@dataclass(frozen=True)
class Tenant:
    pcsx: bool = True
    company: str | None = None
    on_page: Posting | None = None  # a pasted posting as its page has it, in case the API fails


class EightfoldSpider(PlatformSpider):
    name = "eightfold"
    about = About(
        "Eightfold",
        "company (from a posting's page), department, remote or hybrid, type, posting date",
        "recorded responses",
        "https://morganstanley.eightfold.ai/careers?domain=morganstanley.com",
    )
    slug_url = "https://{}.eightfold.ai/careers"
    examples = {
        "https://acme.eightfold.ai/careers?domain=acme.com": "acme.com",
        "https://acme.eightfold.ai/careers": "acme",
        "https://acme.eightfold.ai/careers/job/563000004012-welder-oslo?domain=acme.com": "acme.com:563000004012",
        "https://app.eightfold.ai/careers?pid=563000004012&domain=acme.com": "acme.com:563000004012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        if not host or url.segments[:1] not in ((), ("careers",)):
            return None
        return cls._target(url, url.query.get("domain"), host[1])

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if url.segments[:1] not in ((), ("careers",)):
            return None
        if any(sign in html for sign in _SIGNS):
            return cls._target(url, url.query.get("domain") or _domain_in(html), url.site)
        if url.segments and not html and _DOMAIN.fullmatch(url.query.get("domain", "")):
            return Handover(cls._target(url, url.query["domain"], url.site), guessed=True)
        return None

    @classmethod
    def _target(cls, url: Url, domain: str | None, stand_in: str) -> Target:
        """Without a domain, `stand_in` names the board until a page gives one."""
        domain = domain.lower() if domain and _DOMAIN.fullmatch(domain) else ""
        in_path = _JOB.match(url.segments[2]) if len(url.segments) > 2 and url.segments[1] == "job" else None
        job = in_path or _JOB.fullmatch(url.query.get("pid", ""))
        path = f"/careers/job/{quote(job.string)}" if job else "/careers"
        page = url.origin + path + (f"?domain={domain}" if domain else "")
        return cls.target(domain or stand_in, page, job[0] if job else None, origin=url.origin, domain=domain)

    def read_board(self, target: Target) -> Steps:
        yield self._list(target, Tenant(), 0) if target["domain"] else self._find_domain(target)

    def read_posting(self, target: Target) -> Steps:
        yield (
            get(target.url, self.parse_page, on_problem=self.page_failed)
            if target["domain"]
            else self._find_domain(target)
        )

    def _find_domain(self, target: Target) -> Request:
        return get(target.url, self.parse_domain, on_problem=self.domain_failed)

    def parse_domain(self, response: TextResponse, target: Target) -> Steps:
        domain = Url.of(response.url).query.get("domain") or _domain_in(response.text)
        if not domain:
            raise Problem("Eightfold needs the employer's domain; add it to the URL, as in ?domain=example.com")
        yield Handover(self._target(Url.of(target.url), domain, target.board))

    def domain_failed(self, problem: Problem, target: Target) -> Steps:
        """The Sitemap line of robots.txt names the domain too."""
        yield get(f"{target['origin']}/robots.txt", self.parse_domain, on_problem=failing_with(problem))

    def _list(self, target: Target, tenant: Tenant, start: int) -> Request:
        if tenant.pcsx:
            url = _api(target, "pcsx/search", query="", location="", start=start, sort_by="timestamp")
        else:
            url = _api(target, "apply/v2/jobs", start=start, num=PAGE_SIZE, sort_by="timestamp")
        kwargs = {"tenant": tenant, "start": start}
        return get_json(url, self.parse_list, kwargs=kwargs, statuses=(403,), on_problem=self.list_failed)

    def parse_list(self, response: TextResponse, target: Target, tenant: Tenant, start: int) -> Steps:
        page = _answer(response, tenant)
        jobs, total = page["positions"], None if start else page["count"]

        def read(tenant: Tenant) -> Steps:
            yield from each_row(jobs, lambda job: self._listed(_posting(job, target, tenant), target, tenant))
            if total is not None:
                yield from pages_by_offset(total, len(jobs) or PAGE_SIZE, partial(self._list, target, tenant))
            elif not jobs:
                yield self._sitemap(target, tenant)

        def parse_company(response: TextResponse, target: Target) -> Steps:
            marked = marked_up(response, response.url)
            return read(replace(tenant, company=marked.company if marked else None))

        first = next((job["id"] for job in jobs if isinstance(job, dict) and job.get("id")), None)
        if first and not start:
            yield get(_page(target, first), parse_company, on_problem=lambda problem, target: read(tenant))
        else:
            yield from read(tenant)

    def list_failed(self, problem: Problem, target: Target, tenant: Tenant, start: int) -> Steps:
        if start:
            yield self._sitemap(target, tenant)  # the stated total tells whether it makes up for the page
        elif tenant.pcsx and isinstance(problem, OtherApi | NotFound):
            yield self._list(target, replace(tenant, pcsx=False), 0)
        else:
            raise problem

    def _sitemap(self, target: Target, tenant: Tenant) -> Request:
        return get(
            f"{target['origin']}/careers/sitemap.xml?domain={target['domain']}",
            self.parse_sitemap,
            kwargs={"tenant": tenant},
        )

    def parse_sitemap(self, response: TextResponse, target: Target, tenant: Tenant) -> Steps:
        def listed(address: str) -> Listed | None:
            job = self._target(Url.of(address), None, target.board).posting_id
            row = Posting(posting_id=job, url=_page(target, job), company=tenant.company)
            return self._listed(row, target, tenant) if job else None

        yield from each_row(response.xpath("//*[local-name()='loc']/text()").getall(), listed)

    def _listed(self, row: Posting, target: Target, tenant: Tenant) -> Listed:
        return Listed(row, self._detail(target, tenant, row.posting_id))

    def parse_page(self, response: TextResponse, target: Target) -> Steps:
        marked = marked_up(response, response.url)
        yield self._detail(
            target, Tenant(company=marked.company if marked else None, on_page=marked), target.posting_id
        )

    def page_failed(self, problem: Problem, target: Target) -> Steps:
        yield self._detail(target, Tenant(), target.posting_id)

    def _detail(self, target: Target, tenant: Tenant, job: object) -> Request:
        if tenant.pcsx:
            url = _api(target, "pcsx/position_details", position_id=job, hl="en")
        else:
            url = _api(target, f"apply/v2/jobs/{job}")
        kwargs = {"tenant": tenant}
        return get_json(url, self.parse_detail, kwargs=kwargs, statuses=(403, 404), on_problem=self.detail_failed)

    def parse_detail(self, response: TextResponse, target: Target, tenant: Tenant, row: Posting | None = None) -> Steps:
        if response.status == 404 and b"Position not found" in response.body:
            raise Gone("the posting is closed")
        posting = _posting(_answer(response, tenant), target, tenant)
        other = row or tenant.on_page
        yield filled_from(posting, other) if other else posting

    def detail_failed(self, problem: Problem, target: Target, tenant: Tenant, row: Posting | None = None) -> Steps:
        if row or isinstance(problem, Gone):
            raise problem
        if tenant.pcsx and isinstance(problem, OtherApi | NotFound):
            yield self._detail(target, replace(tenant, pcsx=False), target.posting_id)
        elif tenant.on_page:
            yield replace(tenant.on_page, url=_page(target, target.posting_id))
        else:
            raise problem

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        """Only the markup is read, since the body of the page is the application's settings."""
        if not (marked := marked_up(response, response.url)):
            raise page_problem("shell", "it describes no job")
        yield replace(marked, url=target.url)


def _domain_in(text: str) -> str | None:
    named = _NAMED_DOMAIN.search(text)
    return named[1] if named else None


def _api(target: Target, path: str, **query: object) -> str:
    return f"{target['origin']}/api/{path}?{urlencode({'domain': target['domain'], **query})}"


def _page(target: Target, job: object) -> str:
    return f"{target['origin']}/careers/job/{job}?domain={target['domain']}"


def _answer(response: TextResponse, tenant: Tenant) -> Any:
    if response.status == 403 and b"PCSX" in response.body:
        raise OtherApi("Eightfold refuses both of its APIs for that domain; check the URL's ?domain=")
    if response.status != 200:
        raise bad_status(response)
    return response.json()["data"] if tenant.pcsx else response.json()


def _posting(job: dict[str, Any], target: Target, tenant: Tenant) -> Posting:
    workplace = job.get("workLocationOption") or job.get("work_location_option")
    apply = (job.get("positionUserActions") or {}).get("applyAction") or {}
    return Posting(
        posting_id=job["id"],
        url=_page(target, job["id"]),
        apply_url=apply.get("applyUrl") or job.get("apply_redirect_url"),
        title=job["name"],
        description=job.get("jobDescription") or job.get("job_description"),
        company=tenant.company,
        department=job.get("department"),
        places=_places(job.get("locations") or [job.get("location")], job.get("standardizedLocations") or []),
        fallback_places=[Place(each) for each in job.get("standardizedLocations") or ()],
        workplace=None if workplace == "onsite" else workplace,
        employment_type=next((value for key, value in job.items() if value and _TYPE_FIELD.fullmatch(key)), None),
        posted_at=job.get("postedTs") or job.get("creationTs") or job.get("t_create"),
        updated_at=job.get("t_update"),
    )


def _places(stated: list[str], standardized: list[str]) -> list[Place]:
    """The employer's own words. A lone place also takes the country that its standard form ends in."""
    codes = {each.rpartition(",")[2].strip() for each in standardized}
    country = codes.pop() if len(stated) == len(codes) == 1 else ""
    return [Place(each, country=country if len(country) == 2 else None) for each in stated]
