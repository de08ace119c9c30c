"""Dayforce.

URLs: jobs.dayforcehcm.com/[{culture}/]{namespace}/{board}[/jobs/{id}], the older /CandidatePortal/ links, and the same
application on an employer's domain.
Endpoints: POST /api/geo/{namespace}/jobposting/search, 25 rows a page, with the cookie and the token of /api/auth/csrf;
GET /api/geo/{namespace}/jobposting/{namespace}/{culture}/{board number}/{id} for a detail.
Traps: only a page's `__NEXT_DATA__` names the employer; a culture that the board does not publish in lists nothing; a
row's text lacks the header and the footer, where the pay often is; `PayType` is not the period of the rates.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack
from urllib.parse import quote

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.requests import Options, get, get_json, post_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.hosted import framed, page_props
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import list_unread
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import Url

ORIGIN = "https://jobs.dayforcehcm.com"
PAGE_SIZE = 25
MAIN_BOARD, MAIN_BOARD_NUMBER = "CANDIDATEPORTAL", 1
DEFAULT_CULTURE = "en-US"
OPEN = 1
_CULTURE = re.compile(r"[a-z]{2}-[a-z]{2,4}", re.IGNORECASE)
# The name is that of the sender of mail to candidates, which may be "Acme Recruiting Team" or only "Human Resources".
_SENDER = re.compile(
    r"(?:^(?:the )?|[ ,-]{1,3})(?:human resources|hr|talent acquisition|careers|no-?reply"
    r"|(?:recruiting|recruitment|hiring|talent)(?= team| department)|(?<![\w ])recruit(?:ing|ment))"
    r"(?: team| department)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Site:
    culture: str
    company: str | None = None
    token: str | None = None


class DayforceSpider(PlatformSpider):
    name = "dayforce"
    about = About(
        "Dayforce",
        "company (from the hosted page), department, pay rates, remote, dates, language",
        "recorded responses",
        f"{ORIGIN}/en-US/pca/CANDIDATEPORTAL",
    )
    slug_url = ORIGIN + "/{}"
    examples = {
        f"{ORIGIN}/en-US/acme/CANDIDATEPORTAL": "acme/candidateportal",
        f"{ORIGIN}/fr-CA/acme/CANDIDATEPORTAL": "acme/candidateportal:fr-ca",
        f"{ORIGIN}/acme/stores/jobs/4012": "acme/stores:4012",
        f"{ORIGIN}/en-CA/acme/candidateportal/jobs/4012/apply": "acme/candidateportal:4012",
        "https://us58.dayforcehcm.com/CandidatePortal/en-US/acme/Posting/View/4012": "acme/candidateportal:4012",
        "https://us58.dayforcehcm.com/CandidatePortal/en-US/acme/Site/Stores": "acme/stores",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if not url.under("dayforcehcm.com"):
            return None
        segments = [segment.lower() for segment in url.segments]
        older = segments[:1] == ["candidateportal"]
        if not (older or url.host == "jobs.dayforcehcm.com"):
            return None
        del segments[:older]
        culture = segments.pop(0) if segments and _CULTURE.fullmatch(segments[0]) else None
        job = "".join(segments[-1:]) if segments[-3:-1] == ["posting", "view"] else None
        match segments:
            case [] | ["api" | "_next", *_]:
                return None
            case [namespace, "site", board, *_] if older:
                pass
            case [namespace, board, *rest] if not older:
                job = rest[1] if len(rest) > 1 and rest[0] == "jobs" else None
            case _:
                namespace, board = segments[0], MAIN_BOARD
        return cls._target(namespace, board, culture, job)

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if "dayforcehcm.com" not in html:
            return None
        page: Any = inline_object(html, 'id="__NEXT_DATA__"') if "careerSiteXRefCode" in html else None
        match page:
            case {"query": {"clientNamespace": str(namespace), "careerSiteXRefCode": str(board)} as query}:
                return cls._target(namespace.lower(), board, str(page.get("locale")), str(query.get("id")))
        return framed(html, cls.route)

    @classmethod
    def _target(cls, namespace: str, board: str, culture: str | None, job: str | None) -> Target:
        culture = culture[:3].lower() + culture[3:].upper() if culture and _CULTURE.fullmatch(culture) else None
        parts = {"namespace": namespace, "code": board.upper(), "culture": culture or ""}
        if culture not in (None, DEFAULT_CULTURE):
            parts["section"] = parts["culture"].lower()  # each culture has its own list, and closes only its own
        job = job if job and job.isdecimal() else None
        return cls.target(f"{namespace}/{board}", _page(parts, culture or DEFAULT_CULTURE, job), job, **parts)

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_hosted_posting, on_problem=self.posting_page_failed)

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        props = page_props(response)
        site = _site(target, _query(props, "site-info"))
        if job := props.get("jobData") or _query(props, "jobs"):
            yield replace(_posting(job, target, site), source="markup")
        elif number := _query(props, "site-info").get("jobBoardId"):
            yield self._detail(target, site, number, target.posting_id)
        else:
            yield from super().parse_hosted_posting(response, target, row)

    def posting_page_failed(self, problem: Problem, target: Target) -> Steps:
        """The number of the board is now a guess, so a miss proves nothing beyond the page's own problem."""

        def give_up(missed: Problem, target: Target, site: Site) -> Steps:
            raise missed if isinstance(missed, Gone) else problem

        yield self._detail(target, _site(target, {}), MAIN_BOARD_NUMBER, target.posting_id, on_problem=give_up)

    def read_board(self, target: Target) -> Steps:
        yield get(target.url, self.parse_site, on_problem=self.site_failed)

    def parse_site(self, response: TextResponse, target: Target) -> Steps:
        yield self._token(_site(target, _query(page_props(response), "site-info")))

    def site_failed(self, problem: Problem, target: Target) -> Steps:
        yield self._token(_site(target, {}))

    def _token(self, site: Site) -> Request:
        return get_json(
            f"{ORIGIN}/api/auth/csrf", self.parse_token, kwargs={"site": site}, on_problem=self.token_failed
        )

    def parse_token(self, response: TextResponse, target: Target, site: Site) -> Steps:
        yield self._search(target, replace(site, token=response.json()["csrfToken"]), 0)

    def token_failed(self, problem: Problem, target: Target, site: Site) -> Steps:
        """A token that is no longer issued may no longer be needed."""
        if not isinstance(problem, NotFound):
            raise problem
        yield self._search(target, site, 0)

    def _search(self, target: Target, site: Site, start: int) -> Request:
        query = {
            "clientNamespace": target["namespace"],
            "jobBoardCode": target["code"],
            "cultureCode": site.culture,
            "paginationStart": start,
        }
        url, headers = f"{_api(target)}/search", {"X-CSRF-TOKEN": site.token} if site.token else {}
        return post_json(url, query, self.parse_list, headers=headers, kwargs={"site": site, "start": start})

    def parse_list(self, response: TextResponse, target: Target, site: Site, start: int) -> Steps:
        def listed(job: dict[str, Any]) -> Listed:
            row = _posting(job, target, site)
            return Listed(row, self._detail(target, site, job.get("jobBoardId", MAIN_BOARD_NUMBER), row.posting_id))

        page = response.json()
        yield from each_row(rows := page["jobPostings"], listed)
        if not start:
            yield from pages_by_offset(page["maxCount"], len(rows) or PAGE_SIZE, partial(self._search, target, site))

    def _detail(
        self, target: Target, site: Site, board_number: int, job: object, **options: Unpack[Options]
    ) -> Request:
        url = _api(target) + quote(f"/{target['namespace']}/{site.culture}/{board_number}/{job}")
        options["kwargs"] = {"site": site}
        return get_json(url, self.parse_detail, **options)

    def parse_detail(self, response: TextResponse, target: Target, site: Site, row: Posting | None = None) -> Steps:
        job = response.json()
        if not row and job.get("postingStatus", OPEN) != OPEN:
            raise Gone("the posting is closed")
        yield _posting(job, target, site)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        if _query(page_props(response), "site-info"):
            raise list_unread(target)
        raise page_problem("shell", "it names no board")


def _api(target: Target) -> str:
    return f"{ORIGIN}/api/geo/{quote(target['namespace'])}/jobposting"


def _page(parts: Mapping[str, str], culture: str, job: object) -> str:
    return ORIGIN + quote(f"/{culture}/{parts['namespace']}/{parts['code']}" + (f"/jobs/{job}" if job else ""))


def _query(props: dict[str, Any], name: str) -> dict[str, Any]:
    queries = (props.get("dehydratedState") or {}).get("queries") or ()
    return next((each["state"].get("data") or {} for each in queries if each["queryKey"][0] == name), {})


def _site(target: Target, info: dict[str, Any]) -> Site:
    culture = target["culture"] or info.get("cultureCode") or DEFAULT_CULTURE
    published = info.get("isoCultureCodes") or [culture]
    company = _SENDER.sub("", (info.get("candidateCorrespondenceClientName") or "").strip())
    return Site(culture if culture in published else published[0], company or None)


def _posting(job: dict[str, Any], target: Target, site: Site) -> Posting:
    content = job.get("jobPostingContent") or {"jobDescription": job.get("jobDescription")}
    parts = ("jobDescriptionHeader", "jobDescription", "jobDescriptionFooter")
    facts = {each.get("name"): each.get("value") for each in job.get("jobPostingAttributes") or ()}
    low, high = (facts.get(bound) or facts.get("HiringRate") for bound in ("HiringMinRate", "HiringMaxRate"))
    indicator = facts.get("EmploymentIndicator")
    return Posting(
        posting_id=job["jobPostingId"],
        url=_page(target.parts, site.culture, job["jobPostingId"]),
        title=job["jobTitle"],
        description=sections(*((None, content.get(part)) for part in parts)),
        company=site.company,
        department=facts.get("JobFamily"),
        places=[_place(each) for each in job.get("postingLocations") or ()],
        workplace="remote" if job.get("hasVirtualLocation") else None,
        employment_type=None if indicator == "Regular" else indicator,  # which says nothing of the hours
        pay=[Pay(low, high, job.get("isoCurrencyRegion"))] if low or high else [],
        language=site.culture,
        posted_at=job.get("postingStartTimestampUTC"),
        updated_at=job.get("lastModifiedTimestampUTC"),
        expires_at=job.get("postingExpiryTimestampUTC"),
    )


def _place(location: dict[str, Any]) -> Place:
    """A whole state has no `cityName`, but neither have some villages, which only the address then names."""
    city = location.get("cityName")
    text = None if city else location.get("formattedAddress")
    return Place(text, city, location.get("stateCode"), location.get("isoCountryCode"))
