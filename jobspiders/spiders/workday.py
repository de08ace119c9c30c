"""Workday.

URLs: {tenant}.wd{N}.myworkdayjobs.com/[{locale}/]{site}[/job/...], and wd{N}.myworkdaysite.com/recruiting/{tenant}/...
Endpoints: POST /wday/cxs/{tenant}/{site}/jobs, 20 rows a page; GET /wday/cxs/{tenant}/{site}/job/... for a detail.
Traps: only the first page has the total; many tenants cap it at 2,000 and must be listed facet by facet; a closed
posting is a 403 with the code S22; in an outage the list is a redirect; a tenant with an underscore has a hyphen in its
host, and the API answers 422 to that spelling.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import quote

from jobspiders.platforms import (
    About,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Meanings,
    Meanwhile,
    NotFound,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    Total,
    Unreadable,
    Url,
    fetch_json,
    is_locale,
    paged,
)

PAGE_SIZE = 20
CAP = 2000
_TENANT_HOST = re.compile(r"([\w-]+)\.wd\d+\.myworkdayjobs\.com")
_SHARED_HOST = re.compile(r"wd\d+\.myworkdaysite\.com")
# A posting has at most one value of each, so their counts add up to the size of the board.
_SINGLE_VALUED = ("jobFamilyGroup", "workerSubType", "timeType")
_PAYROLL_CODE = re.compile(r"^(?:[A-Z]{1,4}[-_]?\d{2,6}|0\d{1,5}|\d{2,6}(?= - ))\s+(?:- )?(?=\w)")

Facets = dict[str, list[str]]


class _UnknownTenant(Problem):
    def __init__(self) -> None:
        super().__init__("Workday knows no such tenant on that host; check the URL")


class WorkdaySpider(PlatformSpider):
    name = "workday"
    about = About(
        "Workday",
        "company (a legal entity), workplace, type, dates; one opening on several sites shares an `opening_id`",
        "recorded responses",
        "https://workday.wd5.myworkdayjobs.com/Workday",
    )
    frames = ("myworkday",)
    examples = {
        "https://acme.wd5.myworkdayjobs.com/en-US/External": "acme/external",
        "https://acme.wd5.myworkdayjobs.com/es": "acme/es",
        "https://acme.wd5.myworkdayjobs.com/External/job/Oslo/Welder_R-17-1/apply": "acme/external:R-17-1",
        "https://acme.wd5.myworkdayjobs.com/fr-CA/External/details/Welder_JR_17": "acme/external:JR_17",
        "https://acme.wd5.myworkdayjobs.com/en-US/External/jobs/details/Welder_R17": "acme/external:R17",
        "https://acme.wd5.myworkdayjobs.com/en-US/External/External/job/Oslo/Welder_R17": "acme/external:R17",
        "https://wd3.myworkdaysite.com/en-US/recruiting/acme/External": "acme/external",
        "https://acme.wd5.myworkdayjobs.com/wday/cxs/acme/External/job/Oslo/Welder_R17": "acme/external:R17",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        own_host = _TENANT_HOST.fullmatch(url.host)
        if not (own_host or _SHARED_HOST.fullmatch(url.host)):
            return None
        segments = url.segments
        if len(segments) > 1 and is_locale(segments[0]) and segments[1] not in ("job", "details"):
            segments = segments[1:]
        match segments:
            case ["wday", "cxs", tenant, site, *rest]:
                pass
            case [site, *rest] if own_host:
                tenant = own_host[1]
            case ["recruiting", tenant, site, *rest]:
                pass
            case _:
                return None
        page = url.origin + quote(f"/{site}" if own_host else f"/recruiting/{tenant}/{site}")
        api = url.origin + quote(f"/wday/cxs/{tenant}/{site}")
        board = f"{tenant.replace('_', '-')}/{site}"
        rest = rest[1:] if rest[:1] in (["jobs"], [site]) else rest
        path = rest[1 : rest.index("apply")] if "apply" in rest else rest[1:]
        if rest[:1] in (["job"], ["details"]) and path:
            job = quote("/job/" + "/".join(path))
            return cls.target(board, page + job, _posting_id(path[-1]), page=page, api=api, path=job)
        return cls.target(board, page, page=page, api=api)

    def read_board(self, target: Target) -> Steps:
        try:
            yield from _in_either_spelling(target, lambda target: _slice(target, {}))
        except _UnknownTenant as problem:
            raise NotFound(str(problem)) from None

    def read_posting(self, target: Target) -> Steps:
        return _in_either_spelling(target, lambda target: _detail(target, target["path"]))


def _in_either_spelling(target: Target, read: Callable[[Target], Steps]) -> Steps:
    try:
        yield from read(target)
    except _UnknownTenant:
        root, tenant, site = target["api"].rsplit("/", 2)
        if "-" not in tenant:
            raise
        yield from read(replace(target, parts={**target.parts, "api": f"{root}/{tenant.replace('-', '_')}/{site}"}))


def _slice(target: Target, applied: Facets) -> Steps:
    """The postings under these facets, split by a further one if they reach the cap."""

    def ask(at: At) -> Fetching[Page[Data]]:
        query = {"appliedFacets": applied, "limit": PAGE_SIZE, "offset": at.offset, "searchText": ""}
        down = Unreadable("Workday redirects its list, as it does in an outage; try again later")
        means: Meanings = {302: down, 303: down, 422: _UnknownTenant()}
        page = yield from fetch_json(f"{target['api']}/jobs", json=query, rows="jobPostings", means=means)
        is_split = not at.offset and page("total") == CAP and (yield from _past_the_cap(target, page, applied))
        return Page(page.rows("jobPostings"), page("total"), more=False if is_split else None)

    return paged(ask, lambda job: _listed(job, target), size=PAGE_SIZE)


def _past_the_cap(target: Target, page: Data, applied: Facets) -> Fetching[bool]:
    """Reads the slices of a capped list, and says whether they are sure to hold all of it."""
    facets = {name: counts for name, counts in _facet_counts(page.each("facets")) if name not in applied}
    size = max((sum(facets[name].values()) for name in _SINGLE_VALUED if name in facets), default=0)
    yield Total(size)
    if size != CAP and (split := _best_split(facets, size)):
        for value in facets[split]:
            yield Meanwhile(_slice(target, {**applied, split: [value]}))
        if size > CAP:
            return True
    if size != CAP:
        yield Shortfall(f"Workday lists at most {CAP} postings at once, and no facet proves the list whole")
    return False


def _listed(job: Data, target: Target) -> Listed:
    path = job["externalPath"]
    if not path.startswith("/job/"):
        raise ValueError(f"{path} is not the path of a job")
    posting_id = _posting_id(path.rpartition("/")[2])
    bullets = [str(each()) for each in job.each("bulletFields")]
    requisition = next((each for each in bullets if posting_id in (each, *(f"{each}-{n}" for n in range(10)))), None)
    row = Posting(
        posting_id=posting_id,
        url=target["page"] + path,
        opening_id=_opening_id(target, requisition),
        title=job("title"),
        places=[Place(job("locationsText"))],
        workplace=job("remoteType"),
        employment_type=job("timeType"),
    )
    return Listed(row, _detail(target, path))


def _detail(target: Target, path: str) -> Steps:
    means: Meanings = {(403, '"S22"'): Gone("the posting is closed"), 422: _UnknownTenant()}
    answer = yield from fetch_json(target["api"] + path, having="jobPostingInfo.title", means=means)
    job = answer.part("jobPostingInfo")
    country = job.part("jobRequisitionLocation.country") or job.part("country")
    url = job("externalUrl") or target["page"] + path
    yield Posting(
        posting_id=target.posting_id,
        url=url,
        apply_url=f"{url}/apply" if job("canApply") else None,
        opening_id=_opening_id(target, job("jobReqId")),
        title=job["title"],
        description=job("jobDescription"),
        company=_PAYROLL_CODE.sub("", answer("hiringOrganization.name") or ""),
        places=[
            Place(job("location"), country=country("alpha2Code") or country("descriptor")),
            *(Place(each()) for each in job.each("additionalLocations")),
        ],
        workplace=job("remoteType"),
        employment_type=job("timeType"),
        posted_at=job("startDate"),  # the start of the advert, not of the job
        expires_at=job("endDate"),
    )


def _posting_id(slug: str) -> str:
    """What follows the title, which may be edited. The id itself may hold an underscore."""
    return slug.partition("_")[2] or slug


def _opening_id(target: Target, requisition: str | None) -> str | None:
    return f"{target.platform}:{target.board.partition('/')[0]}:{requisition}" if requisition else None


def _facet_counts(facets: list[Data]) -> Iterator[tuple[str, dict[str, int]]]:
    for facet in facets:
        values = facet.each("values")
        yield from _facet_counts([each for each in values if each("facetParameter")])
        if counts := {each["id"]: each("count") or 0 for each in values if each("id")}:
            yield facet["facetParameter"], counts


def _best_split(facets: dict[str, dict[str, int]], size: int) -> str | None:
    """Of the facets that cover every posting, one whose slices fit under the cap with the least overlap."""
    covering = [
        name for name, counts in facets.items() if sum(counts.values()) >= max(size, CAP + 1) and len(counts) > 1
    ]

    def cost(name: str) -> tuple[int, bool, int]:
        counts = facets[name].values()
        return max(CAP - 1, *counts), name not in _SINGLE_VALUED, sum(counts) + PAGE_SIZE * len(counts)

    return min(covering, key=cost, default=None)
