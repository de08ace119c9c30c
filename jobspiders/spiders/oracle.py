"""Oracle Recruiting Cloud.

URLs: {pod}.fa[.{region}].oraclecloud.com/hcmUI/CandidateExperience/{lang}/sites/{site}[/job/{id}], also with the route
in a fragment, and the same on any domain.
Endpoints: /hcmRestApi/resources/latest/recruitingCEJobRequisitions, 200 rows a page; ...JobRequisitionDetails.
Traps: {site} may be an alias, and only the page's <base> tag has its number, which names the board; the paging keys at
the top of an answer describe its wrapper; offsets stop at 10,000; a closed posting is a 200 with no items.
"""

import re
from typing import Any
from urllib.parse import quote, unquote

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.requests import Callback, get, get_json
from jobspiders.harvest.steps import Handover, Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.platforms.hosted import framed
from jobspiders.platforms.labels import posting_from_fields
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.sitenames import employer_in
from jobspiders.problems import Gone, NotFound, Problem, Unreadable
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import Url, is_locale

PAGE_SIZE = 200
CAP = 10_000
_HOST = re.compile(r"([\w-]+)\.fa(?:\.[\w-]+)?\.oraclecloud\d{0,3}\.com")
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
_TYPE_FIELDS = ("JobSchedule", "WorkerType", "JobType", "ContractType")

Facets = dict[str, str]


class OracleSpider(PlatformSpider):
    name = "oracle"
    about = About(
        "Oracle Recruiting Cloud",
        "company (where the advert bears out the site's name), department, workplace, type, dates, pay in flex fields",
        "recorded responses",
        "https://fa-euwp-saasfaprod1.fa.ocs.oraclecloud.com/hcmUI/CandidateExperience/en/sites/Mayo-US",
    )
    examples = {
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1/jobs?keyword=a": "abcd/cx_1",
        "https://acme.fa.oraclecloud.com/hcmUI/CandidateExperience/de/sites/Acme-DE": "acme/acme-de",
        "https://abcd.fa.em2.oraclecloud26.com/hcmUI/CandidateExperience/en/sites/CX/job/4102/apply": "abcd/cx:4102",
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX/jobs/preview/R_7": "abcd/cx:R_7",
        "https://abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX/#/job/4102": "abcd/cx:4102",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        pod = _HOST.fullmatch(url.host)
        return cls._target(url, pod[1], url.origin) if pod else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if "data-sitenumber" in html:
            return cls._from_shell(url, html)
        return framed(html, cls.route) if "oraclecloud" in html else None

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
        if "site_name" in target.parts:
            yield self._ask_api(target)
        else:
            yield get(target.url, self.parse_shell, on_problem=self.without_shell)

    read_posting = read_board

    def parse_shell(self, response: TextResponse, target: Target) -> Steps:
        found = self._from_shell(Url.of(target.url), response.text)
        if not found:
            raise ValueError("the page names no career site")
        yield Handover(found)

    def without_shell(self, problem: Problem, target: Target) -> Steps:
        if not target["number"]:
            raise problem
        ask = self._ask_api(target)
        if isinstance(problem, NotFound) and not target.posting_id:
            ask = ask.replace(callback=self.parse_list_of_missing_site)
        yield ask

    def parse_list_of_missing_site(self, response: TextResponse, target: Target, **kwargs: Any) -> Steps:
        if not _items(response)[0]["TotalJobsCount"]:
            raise NotFound("Oracle has no such career site; check the URL")
        yield from self.parse_list(response, target, **kwargs)

    def _ask_api(self, target: Target) -> Request:
        return self._detail(target, target.posting_id) if target.posting_id else self._page(target, {}, 0)

    def _page(self, target: Target, applied: Facets, offset: int) -> Request:
        terms = [
            f"siteNumber={target['number']}",
            f"facetsList={'NONE' if offset else '%3B'.join(_FACETS).upper()}",
            *(f"selected{name}Facet={value}" for name, value in applied.items()),
            f"limit={min(PAGE_SIZE, CAP - offset)},offset={offset},sortBy=POSTING_DATES_DESC",
        ]
        query = f"expand=requisitionList.secondaryLocations&finder=findReqs;{','.join(terms)}"
        return _api(target, "Requisitions", query, self.parse_list, applied=applied, offset=offset)

    def _detail(self, target: Target, job: str) -> Request:
        query = f"expand=all&finder=ById;Id=%22{quote(job)}%22,siteNumber={target['number']}"
        return _api(target, "RequisitionDetails", query, self.parse_detail)

    def parse_list(self, response: TextResponse, target: Target, applied: Facets, offset: int) -> Steps:
        page = _items(response)[0]
        rows, total = page["requisitionList"], int(page["TotalJobsCount"])
        yield from each_row(rows, lambda job: Listed(_posting(job, target), self._detail(target, str(job["Id"]))))
        if offset:
            return
        if not applied:
            yield Total(total)
        step = len(rows) or PAGE_SIZE
        yield from (self._page(target, applied, start) for start in range(step, min(total, CAP), step))
        if total > CAP:
            facets = {name: page.get(f"{name.lower()}Facet") or () for name in _FACETS if name not in applied}
            if split := next((name for name in facets if facets[name]), None):
                yield from (self._page(target, {**applied, split: str(each["Id"])}, 0) for each in facets[split])
            else:
                yield Shortfall(f"Oracle lists at most {CAP:,} postings at once, and no facet splits them")

    def parse_detail(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if not (items := _items(response)):
            raise Gone("the posting is closed")
        job = items[0]
        if str(job["Id"]).lower() != str(row.posting_id if row else target.posting_id).lower():
            raise Problem("Oracle answered with another posting; try again later")
        posting = _posting(job, target)
        if not any(plain_text(job.get(key)) for _, key in _PARTS if key.startswith("External")):
            job["ExternalDescriptionStr"] = job.get("ShortDescriptionStr")
        posting.description = sections(*((heading, job.get(key)) for heading, key in _PARTS))
        fields = [(each.get("Prompt") or "", each.get("Value")) for each in job.get("requisitionFlexFields") or ()]
        posting = filled_from(posting, posting_from_fields(fields, posting.url, "api"))
        if not posting.company:
            posting.company = employer_in(target.parts.get("site_name"), posting.description)
            posting.sources["company"] = "selector"
        yield filled_from(posting, row) if row else posting


def _api(target: Target, resource: str, query: str, callback: Callback, **kwargs: Any) -> Request:
    url = f"{target['api']}/hcmRestApi/resources/latest/recruitingCEJob{resource}?onlyData=true&{query}"
    return get_json(url, callback, kwargs=kwargs, headers={"Ora-Irc-Language": target["language"]}, statuses=(302,))


def _items(response: TextResponse) -> list[dict[str, Any]]:
    if response.status == 302:
        raise Unreadable("Oracle redirects its API, as it does in an outage; try again later")
    items = response.json()["items"]
    if not isinstance(items, list):
        raise TypeError("the items are not a list")
    return items


def _posting(job: dict[str, Any], target: Target) -> Posting:
    others = [Place(each.get("Name"), country=each.get("CountryCode")) for each in job.get("secondaryLocations") or ()]
    return Posting(
        posting_id=str(job["Id"] or ""),
        url=f"{target['page']}/job/{job['Id']}",
        opening_id=f"{target.platform}:{target.board.partition('/')[0]}:{job['Id']}",
        title=job.get("Title"),
        company=job.get("LegalEmployer"),
        department=job.get("Department") or job.get("Category") or job.get("JobFunction"),
        places=[Place(job.get("PrimaryLocation"), country=job.get("PrimaryLocationCountry")), *others],
        workplace=job.get("WorkplaceTypeCode") or job.get("WorkplaceType"),
        employment_type=", ".join(str(job[key]) for key in _TYPE_FIELDS if job.get(key)),
        posted_at=job.get("ExternalPostedStartDate") or job.get("PostedDate"),
        expires_at=job.get("ExternalPostedEndDate") or job.get("PostingEndDate"),
    )
