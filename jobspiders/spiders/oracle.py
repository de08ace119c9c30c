"""Oracle Recruiting Cloud.

URLs: {pod}.fa[.{region}].oraclecloud.com/hcmUI/CandidateExperience/{lang}/sites/{site}[/job/{id}], also with the route
in a fragment, and the same on any domain.
Endpoints: /hcmRestApi/resources/latest/recruitingCEJobRequisitions, 200 rows a page; ...JobRequisitionDetails.
Traps: {site} may be an alias, and only the page's <base> tag has its number, which names the board; the paging keys at
the top of an answer describe its wrapper; offsets stop at 10,000; a closed posting is a 200 with no items; some
tenants refuse a request now and then, and take it when it is sent again.
"""

import re
from urllib.parse import quote, unquote

from parsel import Selector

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
    employer_in,
    fetch,
    fetch_json,
    filled_from,
    is_locale,
    paged,
    plain_text,
    posting_from_fields,
    sections,
)

PAGE_SIZE = 200
CAP = 10_000
_HOST = re.compile(r"([\w-]+)\.fa(?:\.[\w-]+)?\.oraclecloud\d{0,3}\.com")
# In the British and European government clouds, a board is named by its whole host.
_SOVEREIGN_HOST = re.compile(r"[\w-]+\.fa\.[\w-]+\.(?:ukg\.oraclecloud\.com|oraclecloud\.eu)")
_SITE_NUMBER = re.compile(r"CX(?:_\d+)?", re.IGNORECASE)
_ID = re.compile(r"[\w.-]+")
_FACETS = ("Categories", "Organizations")
_PARTS = (
    (None, "ExternalDescriptionStr"),
    ("Responsibilities", "ExternalResponsibilitiesStr"),
    ("Qualifications", "ExternalQualificationsStr"),
    ("About us", "CorporateDescriptionStr"),
    ("About the team", "OrganizationDescriptionStr"),
)

Facets = dict[str, str]


class PassingRefusal(Unreadable, Blocked):
    """A 403, which is asked for again before it counts as a block."""


class OracleSpider(PlatformSpider):
    name = "oracle"
    about = About(
        "Oracle Recruiting Cloud",
        "company (where the advert bears out the site's name), department, workplace, type, dates, pay in flex fields",
        "recorded responses",
        "https://fa-euwp-saasfaprod1.fa.ocs.oraclecloud.com/hcmUI/CandidateExperience/en/sites/Mayo-US",
    )
    frames = ("oraclecloud",)
    examples = {
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/jobs?keyword=a": "abcd/cx_1",
        "https://acme.fa.oraclecloud.com/hcmUI/CandidateExperience/de/sites/Acme-DE": "acme/acme-de",
        "https://abcd.fa.em2.oraclecloud26.com/hcmUI/CandidateExperience/en/sites/CX/job/4102/apply": "abcd/cx:4102",
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX/jobs/preview/R_7": "abcd/cx:R_7",
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX/#/job/4102": "abcd/cx:4102",
        "https://ab.fa.em1.ukg.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX": (
            "ab.fa.em1.ukg.oraclecloud.com/cx"
        ),
        "https://ab.fa.ocs.oraclecloud.eu/hcmUI/CandidateExperience/en/sites/CX/jobs": "ab.fa.ocs.oraclecloud.eu/cx",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if pod := _HOST.fullmatch(url.host):
            return cls._target(url, pod[1], url.origin)
        return cls._target(url, url.site, url.origin) if _SOVEREIGN_HOST.fullmatch(url.host) else None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls._from_shell(url, html) if "data-sitenumber" in html else None

    @classmethod
    def _from_shell(cls, url: Url, html: str) -> Target | None:
        shell = Selector(html)
        base = shell.css("base[data-sitenumber]").attrib
        if not _ID.fullmatch(number := base.get("data-sitenumber", "")):
            return None
        hosts = [_HOST.search(each) for each in (base.get("data-apibaseurl", ""), base.get("data-fahosturl", ""))]
        pod = next(filter(None, [*hosts, _HOST.fullmatch(url.host)]), None)
        api = f"https://{pod[0]}" if pod else url.origin
        name = shell.css("meta[property='og:site_name']::attr(content), title::text").get("")
        found = (
            cls._target(each, pod[1] if pod else url.site, api, number, site_name=name)
            for each in (url, Url.of(f"{url.origin}/{base.get('href', '').lstrip('/')}"))
        )
        return next(filter(None, found), None)

    @classmethod
    def _target(cls, url: Url, pod: str, api: str, number: str | None = None, **shell: str) -> Target | None:
        path = [*url.segments, *filter(None, unquote(url.fragment.partition("?")[0]).split("/"))]
        if "sites" not in path[:-1]:
            return None
        at = path.index("sites")
        site, page = path[at + 1], url.origin + quote("/" + "/".join(path[: at + 2]))
        number = number or (site.upper() if _SITE_NUMBER.fullmatch(site) else "")
        language = path[at - 1] if at and is_locale(path[at - 1]) else "en"
        board = f"{pod}/{number or site}"
        parts = {"api": api, "page": page, "number": number, "language": language, **shell}
        match path[at + 2 :]:
            case ["job", job, *_] | [_, "job" | "preview", job, *_] if _ID.fullmatch(job):
                return cls.target(board, f"{page}/job/{job}", job, **parts)
        return cls.target(board, page, None, **parts)

    def read_board(self, target: Target) -> Steps:
        is_missing = False
        if "site_name" not in target.parts:
            try:
                yield Handover((yield from fetch(target.url, lambda page: self._named_by(page, target))))
                return
            except Problem as problem:
                if not target["number"]:
                    raise
                is_missing = isinstance(problem, NotFound)
        yield from _detail(target, None) if target.posting_id else _slice(target, {}, is_missing=is_missing)

    read_posting = read_board

    def _named_by(self, shell: Answer, target: Target) -> Target:
        if not (found := self._from_shell(Url.of(target.url), shell.text)):
            raise ValueError("the page names no career site")
        return found


def _slice(target: Target, applied: Facets, *, is_missing: bool = False) -> Steps:
    """The postings under these facets. `is_missing` says that the site's page was not found."""

    def ask(at: At) -> Fetching[Page[Data]]:
        terms = [
            f"siteNumber={target['number']}",
            f"facetsList={'NONE' if at.offset else '%3B'.join(_FACETS).upper()}",
            *(f"selected{name}Facet={value}" for name, value in applied.items()),
            f"limit={min(PAGE_SIZE, CAP - at.offset)},offset={at.offset},sortBy=POSTING_DATES_DESC",
        ]
        query = f"expand=requisitionList.secondaryLocations&finder=findReqs;{','.join(terms)}"
        page = (yield from _api(target, "Requisitions", query, rows="items.0.requisitionList")).part("items.0")
        rows, total = page.rows("requisitionList"), page("TotalJobsCount")
        if is_missing and not (at.offset or rows):
            raise NotFound("Oracle has no such career site; check the URL")
        if not at.offset and int(total or 0) > CAP:
            yield from _past_the_cap(target, page, applied)
        return Page(rows, total and min(int(total), CAP))

    return paged(ask, lambda job: Listed(row := _posting(job, target), _detail(target, row)))


def _past_the_cap(target: Target, page: Data, applied: Facets) -> Steps:
    yield Total(page["TotalJobsCount"])
    facets = {name: page.each(f"{name.lower()}Facet") for name in _FACETS if name not in applied}
    if split := next((name for name in facets if facets[name]), None):
        yield from (Meanwhile(_slice(target, {**applied, split: str(each["Id"])})) for each in facets[split])
    else:
        yield Shortfall(f"Oracle lists at most {CAP:,} postings at once, and no facet splits them")


def _detail(target: Target, row: Posting | None) -> Steps:
    posting_id = str(row.posting_id if row else target.posting_id)
    query = f"expand=all&finder=ById;Id=%22{quote(posting_id)}%22,siteNumber={target['number']}"
    answer = yield from _api(target, "RequisitionDetails", query, rows="items")
    if not answer["items"]:
        raise Gone("the posting is closed")
    job = answer.part("items.0")
    if str(job["Id"]).lower() != posting_id.lower():
        raise Problem("Oracle answered with another posting; try again later")
    fields = [(each("Prompt") or "", each("Value")) for each in job.each("requisitionFlexFields")]
    posting = _posting(job, target)
    posting.description = _description(job)
    posting.education = job("StudyLevel")
    posting.skills = [name for each in job.each("skills") if (name := each("Skill"))]
    posting = filled_from(posting, posting_from_fields(fields, "api"))
    if not posting.company:
        posting.company = employer_in(target.parts.get("site_name"), posting.description)
        posting.sources["company"] = "selector"
    yield filled_from(posting, row)


def _api(target: Target, resource: str, query: str, rows: str) -> Fetching[Data]:
    url = f"{target['api']}/hcmRestApi/resources/latest/recruitingCEJob{resource}?onlyData=true&{query}"
    headers = {"Ora-Irc-Language": target["language"]}
    means: Meanings = {
        302: Unreadable("Oracle redirects its API, as it does in an outage; try again later"),
        403: PassingRefusal(f"{Url.of(url).host} answered HTTP 403: it refuses this client; try again later"),
    }
    return fetch_json(url, rows=rows, headers=headers, means=means)


def _description(job: Data) -> str | None:
    parts = {key: job(key) for _, key in _PARTS}
    if not any(plain_text(body) for key, body in parts.items() if key.startswith("External")):
        parts["ExternalDescriptionStr"] = job("ShortDescriptionStr")
    return sections(*((heading, parts[key]) for heading, key in _PARTS))


def _posting(job: Data, target: Target) -> Posting:
    others = [Place(each("Name"), country=each("CountryCode")) for each in job.each("secondaryLocations")]
    return Posting(
        posting_id=str(job["Id"]),
        url=f"{target['page']}/job/{job['Id']}",
        opening_id=f"{target.platform}:{target.board.partition('/')[0]}:{job['Id']}",
        title=job("Title"),
        company=job("LegalEmployer"),
        department=job("Department") or job("Category") or job("JobFunction"),
        places=[Place(job("PrimaryLocation"), country=job("PrimaryLocationCountry")), *others],
        workplace=job("WorkplaceTypeCode") or job("WorkplaceType"),
        employment_type=job.joined("JobSchedule", "WorkerType", "JobType", "ContractType"),
        posted_at=job("ExternalPostedStartDate") or job("PostedDate"),
        expires_at=job("ExternalPostedEndDate") or job("PostingEndDate"),
    )
