"""Cornerstone OnDemand.

URLs: {corp}.csod.com/ux/ats/careersite/{site}/home[/requisition/{id}], and the older /ats/careersite/*.aspx links.
Endpoints: every page carries an anonymous token in `csod.context`, for POST {cloud}/rec-job-search/external/jobs, or
else /services/x/career-site/v1/search; a posting without JSON-LD is read from .../requisitions/{id}/jobDetails.
Traps: the token lasts an hour, so a 401 renews it; the page names the host of the list, which gets the token only if
it is Cornerstone's; a row has no company, and its text has lost its formatting.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.fields.dates import iso_date
from jobspiders.harvest.failures import bad_status, page_problem
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get, get_json, post_json
from jobspiders.harvest.steps import Handover, Listed, NextPage, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.hosted import check_landing, framed, marked_up, url_or_none
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.problems import NotFound, Problem
from jobspiders.urls import Url

CLOUD_PAGE_SIZE, TENANT_PAGE_SIZE = 100, 25
_CONTEXT = re.compile(r"csod\.context(?=\s{0,9}=)")
_NO_FILTERS = {
    **dict.fromkeys(("searchText", "placeID"), ""),
    **dict.fromkeys(("radius", "postingsWithinDays")),
    **dict.fromkeys(("states", "countryCodes", "cities"), ()),
    **dict.fromkeys(("customFieldCheckboxKeys", "customFieldDropdowns", "customFieldRadios"), ()),
}


@dataclass(frozen=True)
class Session:
    token: str = field(repr=False)
    culture_id: int
    culture: str
    cloud: str | None

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}", "CSOD-Accept-Language": self.culture}


@dataclass(frozen=True)
class Cursor:
    """Where the list has got to. Pages go one after another, so that one renewal of the token serves the rest."""

    page: int = 1
    rows_read: int = 0
    in_cloud: bool = True
    renewed: bool = False


class CornerstoneSpider(PlatformSpider):
    name = "cornerstone"
    about = About(
        "Cornerstone OnDemand",
        "company (where the page has JSON-LD), dates; only a posting's page is recorded",
        "recorded responses",
        "https://cn360.csod.com/ux/ats/careersite/1/home?c=cn360",
    )
    pace = Pace(concurrency=2)
    examples = {
        "https://acme.csod.com/ux/ats/careersite/4/home?c=acme": "acme/4",
        "https://acme.csod.com/ux/ats/careersite/4/home/requisition/4012?c=acme&lang=de-DE": "acme/4:4012",
        "https://acme.csod.com/ux/ats/careersite/4/requisition/4012/application?c=acme": "acme/4:4012",
        "https://acme.csod.com/ats/careersite/JobDetails.aspx?site=4&id=4012": "acme/4:4012",
        "https://acme.csod.com/ats/careersite/search.aspx?site=4&c=acme": "acme/4",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        corp = url.under("csod.com")
        match [segment.lower() for segment in url.segments] if corp else None:
            case ["ux", "ats", "careersite", site, *rest]:
                job = "".join(rest[rest.index("requisition") + 1 :][:1]) if "requisition" in rest else ""
            case ["ats", "careersite", page]:
                site, job = url.query.get("site", "1"), url.query.get("id", "") if page == "jobdetails.aspx" else ""
            case _:
                return None
        if not (corp and site.isdecimal()):
            return None
        parts, posting_id = {"corp": corp, "site": site}, job if job.isdecimal() else None
        return cls.target(f"{corp}/{site}", _page(parts, posting_id), posting_id, **parts)

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        return framed(html, cls.route) if ".csod.com/" in html else None

    def read_board(self, target: Target) -> Steps:
        yield get(target.url, self.parse_home, kwargs={"cursor": Cursor()})

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_posting)

    def parse_home(self, response: TextResponse, target: Target, cursor: Cursor) -> Steps:
        session = _session(response)
        yield self._search(target, session, replace(cursor, in_cloud=cursor.in_cloud and bool(session.cloud)))

    def _search(self, target: Target, session: Session, cursor: Cursor) -> Request:
        if cursor.in_cloud:
            url, size = f"{session.cloud}/rec-job-search/external/jobs", CLOUD_PAGE_SIZE
        else:
            url, size = f"{_services(target)}/career-site/v1/search", TENANT_PAGE_SIZE
        query = {
            "careerSiteId": int(target["site"]),
            "careerSitePageId": int(target["site"]),
            "pageNumber": cursor.page,
            "pageSize": size,
            "cultureId": session.culture_id,
            "cultureName": session.culture,
            **_NO_FILTERS,
        }
        return post_json(
            url,
            query,
            self.parse_list,
            headers=session.headers,
            kwargs={"session": session, "cursor": cursor},
            statuses=(401,),
            again=cursor.renewed,
            on_problem=self.list_failed,
        )

    def parse_list(self, response: TextResponse, target: Target, session: Session, cursor: Cursor) -> Steps:
        if response.status == 401:
            if cursor.renewed:
                raise bad_status(response)
            yield get(target.url, self.parse_home, kwargs={"cursor": replace(cursor, renewed=True)}, again=True)
            return
        page = response.json()["data"]
        jobs, total = page["requisitions"], page["totalCount"]
        yield Total(total)
        yield from each_row(jobs, lambda job: self._listed(job, target, session))
        following = Cursor(cursor.page + 1, cursor.rows_read + len(jobs), cursor.in_cloud)
        if following.rows_read < total:
            yield NextPage(self._search(target, session, following))

    def list_failed(self, problem: Problem, target: Target, session: Session, cursor: Cursor) -> Steps:
        if not (cursor.in_cloud and cursor.page == 1 and isinstance(problem, NotFound)):
            raise problem
        yield self._search(target, session, Cursor(in_cloud=False))

    def _listed(self, job: dict[str, Any], target: Target, session: Session) -> Listed:
        day_first = False if session.culture == "en-US" else None
        row = Posting(
            posting_id=job["requisitionId"],
            url=_page(target.parts, job["requisitionId"]),
            title=job.get("displayJobTitle"),
            description=job.get("externalDescription"),
            places=_places(job.get("locations") or []),
            posted_at=iso_date(job.get("postingEffectiveDate"), day_first=day_first),
            expires_at=iso_date(job.get("postingExpirationDate"), day_first=day_first),
        )
        # Each page brings a token of its own, so no detail can outlive one.
        return Listed(row, get(row.url, self.parse_posting))

    def parse_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        job = row.posting_id if row else target.posting_id
        url = _page(target.parts, job)
        check_landing(self.route(Url.of(response.url)))
        marked = marked_up(response, url) or Posting(posting_id=job, url=url)
        known = filled_from(marked, row) if row else marked
        if marked.title and marked.description:
            yield known
            return
        session = _session(response)
        details = f"{_services(target)}/job-requisition/v2/requisitions/{job}/jobDetails?cultureId={session.culture_id}"
        yield get_json(details, self.parse_details, headers=session.headers, kwargs={"known": known})

    def parse_details(
        self, response: TextResponse, target: Target, known: Posting, row: Posting | None = None
    ) -> Steps:
        job = response.json()["data"]
        if not (job and job.get("displayTitle")):
            raise NotFound("the posting is closed, or Cornerstone never had it")
        posting = Posting(
            posting_id=known.posting_id,
            url=known.url,
            title=job["displayTitle"],
            description=job.get("externalDescription"),
            places=_places([job.get("primaryLocation"), *(job.get("additionalLocations") or ())]),
            posted_at=known.posted_at or job.get("openDate"),
        )
        yield filled_from(posting, known)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        raise page_problem("shell", "it lists no jobs itself")


def _page(parts: Mapping[str, str], job: object) -> str:
    path = f"/ux/ats/careersite/{parts['site']}/home" + (f"/requisition/{job}" if job else "")
    return f"https://{parts['corp']}.csod.com{path}?c={parts['corp']}"


def _services(target: Target) -> str:
    return f"https://{target['corp']}.csod.com/services/x"


def _session(response: TextResponse) -> Session:
    context = inline_object(response.text, _CONTEXT) or {}
    return Session(
        context["token"],
        int(context.get("cultureID") or 1),
        context.get("cultureName") or "en-US",
        _own_origin((context.get("endpoints") or {}).get("cloud") or ""),
    )


def _own_origin(address: str) -> str | None:
    url = url_or_none(address)
    return f"https://{url.host}" if url and url.host.endswith(".csod.com") else None


def _places(locations: list[dict[str, Any] | None]) -> list[Place]:
    return [Place(None, each.get("city"), each.get("state"), each.get("country")) for each in locations if each]
