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

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Expired,
    Fetching,
    NotFound,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    fetch_json,
    fetch_page,
    filled_from,
    iso_date,
    paged,
)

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


class CornerstoneSpider(PlatformSpider):
    name = "cornerstone"
    about = About(
        "Cornerstone OnDemand",
        "company (where the page has JSON-LD), dates; only a posting's page is recorded",
        "recorded responses",
        "https://cn360.csod.com/ux/ats/careersite/1/home?c=cn360",
    )
    pace = Pace(concurrency=2)
    frames = (".csod.com/",)
    hosts_script_shells = True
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

    def read_board(self, target: Target) -> Steps:
        """Pages go one after another, so that one renewal of the token serves the rest."""
        session = yield from fetch(target.url, _session)
        cloud = session.cloud

        def ask(at: At) -> Fetching[Page[Data]]:
            nonlocal session, cloud
            try:
                return (yield from _search(target, session, cloud, at))
            except Expired:
                session = yield from fetch(target.url, _session)
                return (yield from _search(target, session, cloud, at))
            except NotFound:
                if at.offset or not cloud:
                    raise
                cloud = None
                return (yield from ask(at))

        yield from paged(ask, lambda job: self.listed(target, _row(job, target, session)), in_turn=True)

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        """Each page brings a token of its own, so no detail can outlive one."""

        def read(page: Answer) -> tuple[Posting, Session | None]:
            self.check_landing(page, target)
            marked = replace(page.marked_up() or Posting(), url=target.url)
            return filled_from(marked, row), None if marked.title and marked.description else _session(page)

        known, session = yield from fetch(target.url, read)
        if not session:
            yield known
            return
        path = f"job-requisition/v2/requisitions/{target.posting_id}/jobDetails?cultureId={session.culture_id}"
        answer = yield from fetch_json(f"{_services(target)}/{path}", headers=session.headers)
        job = Data(answer()["data"])  # null for a closed posting, but never missing
        if not job("displayTitle"):
            raise NotFound("the posting is closed, or Cornerstone never had it")
        posting = Posting(
            title=job["displayTitle"],
            description=job("externalDescription"),
            places=_places([job.part("primaryLocation"), *job.each("additionalLocations")]),
            posted_at=known.posted_at or job("openDate"),
        )
        yield filled_from(posting, known)


def _search(target: Target, session: Session, cloud: str | None, at: At) -> Fetching[Page[Data]]:
    url = f"{cloud}/rec-job-search/external/jobs" if cloud else f"{_services(target)}/career-site/v1/search"
    query = {
        "careerSiteId": int(target["site"]),
        "careerSitePageId": int(target["site"]),
        "pageNumber": at.number,
        "pageSize": CLOUD_PAGE_SIZE if cloud else TENANT_PAGE_SIZE,
        "cultureId": session.culture_id,
        "cultureName": session.culture,
        **_NO_FILTERS,
    }
    rows, total = "data.requisitions", "data.totalCount"
    return fetch_page(url, rows, total, json=query, headers=session.headers, means={401: Expired()})


def _row(job: Data, target: Target, session: Session) -> Posting:
    day_first = False if session.culture == "en-US" else None
    return Posting(
        posting_id=job["requisitionId"],
        url=_page(target.parts, job["requisitionId"]),
        title=job("displayJobTitle"),
        description=job("externalDescription"),
        places=_places(job.each("locations")),
        posted_at=iso_date(job("postingEffectiveDate"), day_first=day_first),
        expires_at=iso_date(job("postingExpirationDate"), day_first=day_first),
    )


def _page(parts: Mapping[str, str], job: object) -> str:
    path = f"/ux/ats/careersite/{parts['site']}/home" + (f"/requisition/{job}" if job else "")
    return f"https://{parts['corp']}.csod.com{path}?c={parts['corp']}"


def _services(target: Target) -> str:
    return f"https://{target['corp']}.csod.com/services/x"


def _session(page: Answer) -> Session:
    context = page.script_data(_CONTEXT)
    named = page.link(context("endpoints.cloud"))
    cloud = f"https://{named.host}" if named and named.host.endswith(".csod.com") else None
    return Session(context["token"], int(context("cultureID") or 1), context("cultureName") or "en-US", cloud)


def _places(locations: list[Data]) -> list[Place]:
    return [Place(None, each("city"), each("state"), each("country")) for each in locations if each]
