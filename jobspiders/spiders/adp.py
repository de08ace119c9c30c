"""ADP, whose two recruiting products share nothing but a name.

URLs: Workforce Now is workforcenow.adp.com/...?cid={guid}[&ccId=...][&jobId={id}], or the older `?client={name}`;
MyJobs is myjobs.adp.com/{slug}[/cx[/job-details?reqId={id}]]. Both pages are empty shells.
Endpoints: Workforce Now has /v1/job-requisitions[/{id}], 20 rows a page, counted from 1. MyJobs gives out a token at
/career-site/{slug}, for a list on my.adp.com whose rows hold the whole text.
Traps: Workforce Now shows a posting only in its own locale, and answers any other, an unknown career centre or a closed
job with an empty 200; only /client-features names the employer. MyJobs answers an unknown site or job with a 400.
"""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.platforms.hosted import framed
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url, is_locale

CENTRE_PAGE = "https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html"
CENTRE_API = "https://workforcenow.adp.com/mascsr/default/careercenter/public/events/staffing"
CENTRE_PAGE_SIZE = 20
MAIN_CENTRE = "19000101_000001"
USUAL_LOCALES = ("en_US", "en_CA", "fr_CA", "es_US")
MYJOBS = "https://myjobs.adp.com"
MYJOBS_API = "https://my.adp.com/myadp_prefix/mycareer/public/staffing/v1/job-requisitions"
MYJOBS_PAGE_SIZE = 50  # a page of over about 1 MB is a 502
MYJOBS_FIELDS = (
    "reqId,jobTitle,publishedJobTitle,jobDescription,jobQualifications,workLevelCode,postingDate,requisitionLocations"
)
_CENTRE_HOST = re.compile(r"(?:www\.)?workforcenow(?:\.cloud)?\.adp\.com")


@dataclass(frozen=True)
class Centre:
    """What is known of a Workforce Now career centre."""

    company: str | None
    locales: tuple[str, ...]  # those still to be read, the current one first
    locales_guessed: bool = False


class AdpSpider(PlatformSpider):
    name = "adp"
    about = About(
        "ADP Workforce Now and MyJobs",
        "company (often a legal entity), type, posting date; pay ranges on Workforce Now",
        "recorded responses",
        f"{CENTRE_PAGE}?cid=269ead05-4042-4cc5-b325-75a73a6e0439&lang=en_US",
    )
    slug_url = MYJOBS + "/{}"
    pace = Pace(concurrency=4, delay=0.35)  # 200 requests a minute, across all customers
    examples = {
        f"{CENTRE_PAGE}?cid=0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99&ccId=19000101_000001&lang=en_CA": (
            "0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        f"{CENTRE_PAGE}?cid=0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99&ccId=9200_3&jobId=4012": (
            "0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/9200_3:4012"
        ),
        "https://workforcenow.adp.com/jobs/apply/posting.html?client=acme": "client/acme",
        "https://myjobs.adp.com/Acme/cx": "acme",
        "https://myjobs.adp.com/acme/cx/job-details?reqId=5004012": "acme:5004012",
        "https://myjobs.adp.com/acme/cx/job/5004012": "acme:5004012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if _CENTRE_HOST.fullmatch(url.host):
            return cls._centre_target(url)
        match url.host, url.segments:
            case "myjobs.adp.com", [slug, "cx", "job", job, *_]:
                pass
            case "myjobs.adp.com", [slug, *_] if slug != "public":
                job = url.query.get("reqid", "")
            case _:
                return None
        job = job if job.isdecimal() else ""
        return cls.target(slug, _myjobs_page(slug.lower(), job), job or None)

    @classmethod
    def _centre_target(cls, url: Url) -> Target | None:
        cid, job = url.query.get("cid", "").lower(), url.query.get("jobid")
        if not UUID.fullmatch(cid):
            client = url.query.get("client")
            return cls.target(f"client/{client}", url.text, job, client=client) if client else None
        centre, lang = url.query.get("ccid", MAIN_CENTRE), url.query.get("lang", "").replace("-", "_")
        parts = {"cid": cid, "ccId": centre, "lang": lang if is_locale(lang) else ""}
        return cls.target(cid if centre == MAIN_CENTRE else f"{cid}/{centre}", _centre_page(job, **parts), job, **parts)

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        return framed(html, cls.route) if ".adp.com/" in html else None

    def read_board(self, target: Target) -> Steps:
        if "client" in target.parts:
            yield get(target.url, self.parse_old_link)
        elif "cid" in target.parts:
            yield get_json(_centre_api(target, "client-features"), self.parse_client, on_problem=self.client_failed)
        else:
            site = f"{MYJOBS}/public/staffing/v1/career-site/{quote(target.board)}"
            yield get_json(site, self.parse_myjobs_site, statuses=(400,))

    read_posting = read_board

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        raise page_problem("shell", "it is the same for every employer")

    # Workforce Now

    def parse_old_link(self, response: TextResponse, target: Target) -> Steps:
        job = f"&jobId={quote(target.posting_id)}" if target.posting_id else ""
        landed = self.route(Url.of(response.url + job))
        if not landed or "cid" not in landed.parts:
            raise NotFound("that older ADP link leads to no career centre; give the URL that a browser ends on")
        yield Handover(landed)

    def parse_client(self, response: TextResponse, target: Target) -> Steps:
        yield self._locales(target, _custom(response.json()["meta"], "ClientName"))

    def client_failed(self, problem: Problem, target: Target) -> Steps:
        yield self._locales(target, None)

    def _locales(self, target: Target, company: str | None) -> Request:
        url = _centre_api(target, "v1/content-links/career-center")
        return get_json(url, self.parse_locales, kwargs={"company": company}, on_problem=self.locales_failed)

    def parse_locales(self, response: TextResponse, target: Target, company: str | None) -> Steps:
        settings = response.json()["meta"]
        if _custom(settings, "PublishedIndicator") is False:
            raise Gone("ADP has no such published career centre; check the URL's ccId")
        locales = dict.fromkeys(filter(None, (target["lang"], *(_customs(settings, "Locale") or USUAL_LOCALES))))
        yield self._centre_request(target, Centre(company, tuple(locales)))

    def locales_failed(self, problem: Problem, target: Target, company: str | None) -> Steps:
        if isinstance(problem, Gone):
            raise problem
        if not (target.posting_id or isinstance(problem, NotFound)):
            yield Shortfall(f"its languages could not be read ({problem})")
        stated = target["lang"]
        yield self._centre_request(target, Centre(company, (stated,) if stated else USUAL_LOCALES, not stated))

    def _centre_request(self, target: Target, centre: Centre, skip: int = 1) -> Request:
        if target.posting_id:
            return self._centre_detail(target, centre, target.posting_id)
        url = _centre_api(target, "v1/job-requisitions", centre.locales[0]) + f"&$skip={skip}&$top={CENTRE_PAGE_SIZE}"
        return get_json(url, self.parse_centre_list, kwargs={"centre": centre, "skip": skip})

    def _centre_detail(self, target: Target, centre: Centre, job: str) -> Request:
        url = _centre_api(target, f"v1/job-requisitions/{quote(job, safe='')}", centre.locales[0])
        return get_json(url, self.parse_centre_detail, kwargs={"centre": centre})

    def parse_centre_list(self, response: TextResponse, target: Target, centre: Centre, skip: int) -> Steps:
        """Pages and locales go one after another, so that a translated posting is always read in the same one."""

        def listed(job: dict[str, Any]) -> Listed:
            row = _centre_posting(job, target, centre)
            return Listed(
                row, self._centre_detail(target, replace(centre, locales=centre.locales[:1]), str(row.posting_id))
            )

        page = response.json()
        jobs = page["jobRequisitions"]
        total = page["meta"]["totalNumber"] if jobs else 0
        yield from each_row(jobs, listed)
        if jobs or not centre.locales_guessed:
            yield Total(total)
        if skip > 1 and not jobs:
            yield Shortfall(f"its list in {centre.locales[0]} ended before the total that it stated")
        if skip + len(jobs) <= total:
            yield self._centre_request(target, centre, skip + len(jobs))
        elif centre.locales[1:]:
            yield self._centre_request(target, replace(centre, locales=centre.locales[1:]))

    def parse_centre_detail(
        self, response: TextResponse, target: Target, centre: Centre, row: Posting | None = None
    ) -> Steps:
        job = response.json()
        if job.get("itemID"):
            yield _centre_posting(job, target, centre)
        elif centre.locales[1:]:
            yield self._centre_request(target, replace(centre, locales=centre.locales[1:]))
        elif "customFieldGroup" in job:
            raise Gone("the posting is closed")
        else:
            raise KeyError("itemID")

    # MyJobs

    def parse_myjobs_site(self, response: TextResponse, target: Target) -> Steps:
        if response.status == 400:
            raise NotFound("ADP MyJobs knows no such career site; check the URL")
        site = response.json()
        if target.posting_id:
            url, headers = f"{MYJOBS_API}/search-meta/{target.posting_id}", _myjobs_headers(site)
            yield get_json(url, self.parse_myjobs_detail, headers=headers, kwargs={"site": site}, statuses=(400,))
        else:
            yield self._myjobs_list(site, 0)

    def _myjobs_list(self, site: dict[str, Any], skip: int) -> Request:
        query = f"$select={MYJOBS_FIELDS}&$orderby=reqId&$top={MYJOBS_PAGE_SIZE}&$skip={skip}&tz=America/New_York"
        url, kwargs = f"{MYJOBS_API}/apply-custom-filters?{query}", {"site": site, "skip": skip}
        return get_json(url, self.parse_myjobs_list, headers=_myjobs_headers(site), kwargs=kwargs)

    def parse_myjobs_list(self, response: TextResponse, target: Target, site: dict[str, Any], skip: int) -> Steps:
        page = response.json()
        jobs = page["jobRequisitions"]
        yield from each_row(jobs, lambda job: _myjobs_posting(job, target, site))
        if not skip:
            yield from pages_by_offset(page["count"], len(jobs) or MYJOBS_PAGE_SIZE, partial(self._myjobs_list, site))

    def parse_myjobs_detail(self, response: TextResponse, target: Target, site: dict[str, Any]) -> Steps:
        if response.status == 400 or not (jobs := response.json()["jobRequisitions"]):
            raise NotFound("the posting is closed, or ADP MyJobs never had it")
        yield _myjobs_posting({"reqId": target.posting_id, **jobs[0]}, target, site)


def _centre_page(job: str | None, **parts: str) -> str:
    return f"{CENTRE_PAGE}?" + urlencode({name: value for name, value in {**parts, "jobId": job}.items() if value})


def _centre_api(target: Target, path: str, locale: str | None = None) -> str:
    languages = {"lang": locale, "locale": locale} if locale else {}
    return f"{CENTRE_API}/{path}?" + urlencode({"cid": target["cid"], "ccId": target["ccId"], **languages})


def _centre_posting(job: dict[str, Any], target: Target, centre: Centre) -> Posting:
    posting_id = _custom(job, "ExternalJobID") or job["itemID"]
    low, high = ((job.get("payGradeRange") or {}).get(bound) or {} for bound in ("minimumRate", "maximumRate"))
    currency = low.get("currencyCode") or high.get("currencyCode")
    # "Up to" comes as a minimum of 0.
    pay = Pay(low.get("amountValue") or None, high.get("amountValue") or None, currency, _custom(job, "SalaryType"))
    return Posting(
        posting_id=posting_id,
        url=_centre_page(posting_id, **{**target.parts, "lang": centre.locales[0]}),
        title=job.get("requisitionTitle"),
        description=job.get("requisitionDescription"),
        company=centre.company,
        department=_custom(job, "HomeDepartment"),
        places=[_place(each) for each in job.get("requisitionLocations") or ()],
        employment_type=_work_level(job),
        pay=[pay if pay.min or pay.max else Pay(text=_custom(job, "SalaryRange"))],
        language=centre.locales[0],
        posted_at=job.get("postDate"),
    )


def _customs(holder: dict[str, Any], name: str) -> list[Any]:
    """The values of the custom fields called `name`, whichever list of the group they are in."""
    return [
        each[key]
        for fields in (holder.get("customFieldGroup") or {}).values()
        for each in fields or ()
        if (each.get("nameCode") or {}).get("codeValue") == name
        for key in ("stringValue", "shortName", "indicatorValue")
        if key in each
    ]


def _custom(holder: dict[str, Any], name: str) -> Any:
    return next(iter(_customs(holder, name)), None)


def _myjobs_page(slug: str, job: str) -> str:
    return f"{MYJOBS}/{quote(slug)}/cx" + (f"/job-details?reqId={job}" if job else "")


def _myjobs_headers(site: dict[str, Any]) -> dict[str, str]:
    """What the public page sends. Another Accept-Language gives an empty list."""
    return {
        "myjobstoken": site["myJobsToken"],
        "orgoid": site["orgoid"],
        "rolecode": "manager",
        "Origin": MYJOBS,
        "Referer": f"{MYJOBS}/",
        "Accept-Language": "en-US",
    }


def _myjobs_posting(job: dict[str, Any], target: Target, site: dict[str, Any]) -> Posting:
    text, qualifications = job.get("jobDescription") or job.get("requisitionDescription"), job.get("jobQualifications")
    return Posting(
        posting_id=job["reqId"],
        url=_myjobs_page(target.board, job["reqId"]),
        title=job.get("publishedJobTitle") or job.get("jobTitle") or job.get("requisitionTitle"),
        description=sections((None, text), (None, None if (qualifications or "") in (text or "") else qualifications)),
        company=site.get("clientName"),
        places=[_place(each) for each in job.get("requisitionLocations") or ()],
        employment_type=_work_level(job),
        posted_at=job.get("postingDate"),
    )


def _work_level(job: dict[str, Any]) -> Any:
    level = job.get("workLevelCode")
    return level.get("shortName") or level.get("codeValue") if isinstance(level, dict) else level


def _place(location: dict[str, Any]) -> Place:
    address, name = location.get("address") or {}, location.get("nameCode") or {}
    label, point = name.get("shortName") or "", address.get("geoCoordinate") or {}
    # Workforce Now gives the country only at the end of the label: "Depot, Kitchener, ON, CA".
    tail = label.rpartition(",")[2].strip()
    region = (address.get("countrySubdivisionLevel1") or {}).get("codeValue")
    is_country = len(tail) == 2 and "," in label and (tail != region or label.count(f" {tail}") > 1)
    return Place(
        text=label or (None if address else name.get("longName")),
        city=address.get("cityName"),
        region=region,
        country=(address.get("country") or {}).get("codeValue") or (tail if is_country else None),
        latitude=point.get("latitude") or None,
        longitude=point.get("longitude") or None,
    )
