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
from urllib.parse import quote

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    NotFound,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    fetch_json,
    fetch_page,
    inline_object,
    list_unread,
    optional,
    page_problem,
    paged,
    sections,
)

ORIGIN = "https://jobs.dayforcehcm.com"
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


class DayforceSpider(PlatformSpider):
    name = "dayforce"
    about = About(
        "Dayforce",
        "company (from the hosted page), department, pay rates, remote, dates, language",
        "recorded responses",
        f"{ORIGIN}/en-US/pca/CANDIDATEPORTAL",
    )
    slug_url = ORIGIN + "/{}"
    frames = ("dayforcehcm.com",)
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
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if not ("dayforcehcm.com" in html and "careerSiteXRefCode" in html):
            return None
        page = Data(inline_object(html, 'id="__NEXT_DATA__"'))
        match page("query"):
            case {"clientNamespace": str(namespace), "careerSiteXRefCode": str(board)}:
                return cls._target(namespace.lower(), board, str(page("locale")), str(page("query.id")))
        return None

    @classmethod
    def _target(cls, namespace: str, board: str, culture: str | None, job: str | None) -> Target:
        culture = culture[:3].lower() + culture[3:].upper() if culture and _CULTURE.fullmatch(culture) else None
        parts = {"namespace": namespace, "code": board.upper(), "culture": culture or ""}
        if culture not in (None, DEFAULT_CULTURE):
            parts["section"] = parts["culture"].lower()  # each culture has its own list, and closes only its own
        job = job if job and job.isdecimal() else None
        return cls.target(f"{namespace}/{board}", _page(parts, culture or DEFAULT_CULTURE, job), job, **parts)

    def read_board(self, target: Target) -> Steps:
        info = yield from optional(fetch(target.url, _site_info))
        site = _site(target, info or Data(None))
        try:
            headers = {"X-CSRF-TOKEN": (yield from fetch_json(f"{ORIGIN}/api/auth/csrf", "csrfToken"))()}
        except NotFound:  # a token that is no longer issued may no longer be needed
            headers = {}
        query = {"clientNamespace": target["namespace"], "jobBoardCode": target["code"], "cultureCode": site.culture}

        def ask(at: At) -> Fetching[Page[Data]]:
            url, paging = f"{_api(target)}/search", {"paginationStart": at.offset}
            page = yield from fetch_page(url, "jobPostings", "maxCount", json=query | paging, headers=headers)
            if not (page.rows or at.offset or info):
                raise Unreadable("it lists nothing in that language, and its page, which names its own, is unreadable")
            return page

        def listed(job: Data) -> Listed:
            row = _posting(job, target, site)
            return Listed(row, _detail(target, site, job("jobBoardId") or MAIN_BOARD_NUMBER, row))

        yield from paged(ask, listed)

    def read_posting(self, target: Target) -> Steps:
        try:
            info, posting = yield from fetch(target.url, lambda page: self._on_page(page, target))
        except Problem as problem:
            try:
                yield from _detail(target, _site(target, Data(None)), MAIN_BOARD_NUMBER)
            except Problem as missed:  # the number of the board was a guess, so a miss proves nothing
                raise (missed if isinstance(missed, Gone) else problem) from None
        else:
            yield from [posting] if posting else _detail(target, _site(target, info), info["jobBoardId"])

    def _on_page(self, page: Answer, target: Target) -> tuple[Data, Posting | None]:
        """What the page says of its site, and the posting unless the API must be asked for it."""
        props = page.next_data()
        info = _query(props, "site-info")
        if job := props.part("jobData") or _query(props, "jobs"):
            return info, replace(_posting(job, target, _site(target, info)), source="markup")
        if info("jobBoardId"):
            return info, None
        return info, replace(self.posting_on(page, target, None), url=target.url)

    def read_hosted_page(self, target: Target) -> Steps:
        return () if target.posting_id else self.read_hosted_board(target)  # a posting's was the first to be read

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        raise list_unread(target) if _site_info(page) else page_problem("shell", "it names no board")


def _detail(target: Target, site: Site, board_number: int, row: Posting | None = None) -> Steps:
    posting_id = row.posting_id if row else target.posting_id
    url = _api(target) + quote(f"/{target['namespace']}/{site.culture}/{board_number}/{posting_id}")
    job = yield from fetch_json(url, having="jobPostingId")
    if not row and job("postingStatus") not in (OPEN, None):
        raise Gone("the posting is closed")
    yield _posting(job, target, site)


def _api(target: Target) -> str:
    return f"{ORIGIN}/api/geo/{quote(target['namespace'])}/jobposting"


def _page(parts: Mapping[str, str], culture: str, job: object) -> str:
    return ORIGIN + quote(f"/{culture}/{parts['namespace']}/{parts['code']}" + (f"/jobs/{job}" if job else ""))


def _query(props: Data, name: str) -> Data:
    queries = props.each("dehydratedState.queries")
    return next((each.part("state.data") for each in queries if each("queryKey.0") == name), Data(None))


def _site_info(page: Answer) -> Data:
    return _query(page.next_data(), "site-info")


def _site(target: Target, info: Data) -> Site:
    culture = target["culture"] or info("cultureCode") or DEFAULT_CULTURE
    published = info("isoCultureCodes") or [culture]
    company = _SENDER.sub("", (info("candidateCorrespondenceClientName") or "").strip())
    return Site(culture if culture in published else published[0], company or None)


def _posting(job: Data, target: Target, site: Site) -> Posting:
    content = job.part("jobPostingContent") or job
    parts = ("jobDescriptionHeader", "jobDescription", "jobDescriptionFooter")
    facts = {each("name"): each("value") for each in job.each("jobPostingAttributes")}
    low, high = (facts.get(bound) or facts.get("HiringRate") for bound in ("HiringMinRate", "HiringMaxRate"))
    indicator = facts.get("EmploymentIndicator")
    return Posting(
        posting_id=job["jobPostingId"],
        url=_page(target.parts, site.culture, job["jobPostingId"]),
        title=job["jobTitle"],
        description=sections(*((None, content(part)) for part in parts)),
        company=site.company,
        department=facts.get("JobFamily"),
        places=[_place(each) for each in job.each("postingLocations")],
        workplace="remote" if job("hasVirtualLocation") else None,
        employment_type=None if indicator == "Regular" else indicator,  # which says nothing of the hours
        pay=[Pay(low, high, job("isoCurrencyRegion"))] if low or high else [],
        language=site.culture,
        posted_at=job("postingStartTimestampUTC"),
        updated_at=job("lastModifiedTimestampUTC"),
        expires_at=job("postingExpiryTimestampUTC"),
    )


def _place(location: Data) -> Place:
    """A whole state has no `cityName`, but neither have some villages, which only the address then names."""
    city = location("cityName")
    text = None if city else location("formattedAddress")
    return Place(text, city, location("stateCode"), location("isoCountryCode"))
