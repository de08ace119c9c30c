"""Eightfold.

URLs: {tenant}.eightfold.ai/careers[/job/{id}][?domain={domain}], also with `?pid={id}`, and the same on any domain.
Endpoints: a tenant has either /api/pcsx/search and /position_details, or /api/apply/v2/jobs[/{id}]; 10 rows a page.
Traps: every call needs the employer's registered `domain`, which is therefore the board's name; only a posting's
JSON-LD names the company; "onsite" is a default rather than a statement; where offsets are capped, the sitemap has the
rest; all tenants share a limit on bursts, and a client that passes it gets a 405 for minutes.
"""

import re
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Blocked,
    Data,
    Fetching,
    Gone,
    Handover,
    Listed,
    Meanings,
    NotFound,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Unread,
    Url,
    each_row,
    fetch,
    fetch_json,
    filled_from,
    optional,
    page_problem,
    paged,
)

PAGE_SIZE = 10
BETTER_IN_API = ("apply_url", "description", "department", "places", "workplace", "employment_type", "posted_at")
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


@dataclass
class Tenant:
    """What a harvest has learnt so far."""

    has_pcsx: bool | None = None
    company: str | None = None


class EightfoldSpider(PlatformSpider):
    name = "eightfold"
    about = About(
        "Eightfold",
        "company (from a posting's page), department, remote or hybrid, type, posting date",
        "recorded responses",
        "https://morganstanley.eightfold.ai/careers?domain=morganstanley.com",
        caveat="it is read at two requests a second across all employers, so a large board's first harvest is slow",
    )
    slug_url = "https://{}.eightfold.ai/careers"
    pace = Pace(concurrency=2, delay=0.5)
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
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if url.segments[:1] in ((), ("careers",)) and any(sign in html for sign in _SIGNS):
            return cls._target(url, url.query.get("domain") or _domain_in(html), url.site)
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        is_likely = not html and url.segments[:1] == ("careers",) and _DOMAIN.fullmatch(url.query.get("domain", ""))
        return cls._target(url, url.query["domain"], url.site) if is_likely else None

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
        return self._list(target) if target["domain"] else self._find_domain(target)

    def read_posting(self, target: Target) -> Steps:
        return _lone_posting(target) if target["domain"] else self._find_domain(target)

    def _find_domain(self, target: Target) -> Steps:
        try:
            domain = yield from fetch(target.url, _domain_of)
        except Problem:  # the Sitemap line of robots.txt names it too
            if not (domain := (yield from optional(fetch(f"{target['origin']}/robots.txt", _domain_of))) or ""):
                raise
        yield Handover(self._target(Url.of(target.url), domain, target.board))

    def _list(self, target: Target) -> Steps:
        tenant, is_cut_short = Tenant(), False

        def ask(at: At) -> Fetching[Page[Data]]:
            nonlocal is_cut_short
            newer = _api(target, "pcsx/search", query="", location="", start=at.offset, sort_by="timestamp")
            older = _api(target, "apply/v2/jobs", start=at.offset, num=PAGE_SIZE, sort_by="timestamp")
            try:
                page = yield from _from_api(tenant, newer, older, rows="positions")
            except Problem as problem:
                if not at.offset or isinstance(problem, Blocked):
                    raise
                page = Data(None)
            if not at.offset and (first := page("positions.0.id")):
                marked = yield from optional(fetch(_page(target, first), Answer.marked_up))
                tenant.company = marked.company if marked else None
            is_cut_short = bool(at.offset) and not page("positions")
            return Page(page.each("positions"), page("count"))

        def listed(row: Posting) -> Listed:
            return Listed(row, _detail(target, tenant, row.posting_id, row))

        def named(address: str) -> Listed | None:
            job = self._target(Url.of(address), None, target.board).posting_id
            return listed(Posting(posting_id=job, url=_page(target, job), company=tenant.company)) if job else None

        yield from paged(ask, lambda job: listed(_posting(job, target, tenant)), in_turn=True)
        if is_cut_short:  # the stated total tells whether the sitemap makes up for it
            sitemap = yield from fetch(f"{target['origin']}/careers/sitemap.xml?domain={target['domain']}")
            yield from each_row(sitemap.xpath("//*[local-name()='loc']/text()").getall(), named)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        """Only the markup is read, since the body of the page is the application's settings."""
        if not (marked := page.marked_up()):
            raise page_problem("shell", "it describes no job")
        return marked


def _lone_posting(target: Target) -> Steps:
    marked = yield from optional(fetch(target.url, Answer.marked_up))
    try:
        yield from _detail(target, Tenant(company=marked.company if marked else None), target.posting_id, marked)
    except Problem as problem:
        if isinstance(problem, Gone) or not marked:
            raise
        yield Unread(BETTER_IN_API)
        yield replace(marked, url=_page(target, target.posting_id))


def _detail(target: Target, tenant: Tenant, job: object, known: Posting | None) -> Steps:
    newer, older = _api(target, "pcsx/position_details", position_id=job, hl="en"), _api(target, f"apply/v2/jobs/{job}")
    posting = _posting((yield from _from_api(tenant, newer, older, having="name")), target, tenant)
    yield filled_from(posting, known)


def _from_api(tenant: Tenant, newer: str, older: str, rows: str | None = None, having: str = "") -> Fetching[Data]:
    """The answer of whichever API the tenant has, which the first one settles."""

    def ask(url: str, path: str) -> Fetching[Data]:
        means: Meanings = {
            (403, "PCSX"): OtherApi("Eightfold refuses both of its APIs for that domain; check the URL's ?domain="),
            (404, "Position not found"): Gone("the posting is closed"),
            405: Blocked("Eightfold answered HTTP 405, as it does after too many requests; try again later"),
        }
        answer = yield from fetch_json(url, path, rows=rows, having=having, means=means)
        tenant.has_pcsx = url == newer
        return answer

    if tenant.has_pcsx is not False:
        try:
            return (yield from ask(newer, "data"))
        except (OtherApi, NotFound) as problem:
            if tenant.has_pcsx or isinstance(problem, Gone):
                raise
    return (yield from ask(older, ""))


def _domain_of(page: Answer) -> str:
    if not (domain := page.address.query.get("domain") or _domain_in(page.text)):
        raise Problem("Eightfold needs the employer's domain; add it to the URL, as in ?domain=example.com")
    return domain


def _domain_in(text: str) -> str | None:
    named = _NAMED_DOMAIN.search(text)
    return named[1] if named else None


def _api(target: Target, path: str, **query: object) -> str:
    return f"{target['origin']}/api/{path}?{urlencode({'domain': target['domain'], **query})}"


def _page(target: Target, job: object) -> str:
    return f"{target['origin']}/careers/job/{job}?domain={target['domain']}"


def _posting(job: Data, target: Target, tenant: Tenant) -> Posting:
    workplace = job("workLocationOption") or job("work_location_option")
    return Posting(
        posting_id=job["id"],
        url=_page(target, job["id"]),
        apply_url=job("positionUserActions.applyAction.applyUrl") or job("apply_redirect_url"),
        title=job["name"],
        description=job("jobDescription") or job("job_description"),
        company=tenant.company,
        department=job("department"),
        places=_places(job("locations") or [job("location")], job("standardizedLocations") or []),
        fallback_places=[Place(each) for each in job("standardizedLocations") or ()],
        workplace=None if workplace == "onsite" else workplace,
        employment_type=next((value for key, value in job().items() if value and _TYPE_FIELD.fullmatch(key)), None),
        posted_at=job("postedTs") or job("creationTs") or job("t_create"),
        updated_at=job("t_update"),
    )


def _places(stated: list[str], standardized: list[str]) -> list[Place]:
    """The employer's own words. A lone place also takes the country that its standard form ends in."""
    codes = {each.rpartition(",")[2].strip() for each in standardized}
    country = codes.pop() if len(stated) == len(codes) == 1 else ""
    return [Place(each, country=country if len(country) == 2 else None) for each in stated]
