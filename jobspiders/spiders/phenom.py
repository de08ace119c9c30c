"""Phenom.

URLs: /{country}/{lang}/search-results and /{country}/{lang}/job/{id}[/{slug}] on the employer's domain, which its
pages' `phApp` gives away. Old hosts under phenompeople.com redirect there.
Endpoints: POST /widgets, 100 rows a page; search-results?from={n} has the same rows, about 10 a page, and is the
fallback. A posting's page has it in `phApp.ddo` and as JSON-LD.
Traps: each locale has a list of its own; a URL may hold the `jobSeqNo` in place of the id; a row has only a teaser;
a live page may keep a "filled" notice in reserve, so only its data is read.
"""

import re
from dataclasses import replace
from urllib.parse import quote, urlsplit

from jobspiders.fields.workplace import stated_workplace
from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Handover,
    NotFound,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    fetch_page,
    filled_from,
    inline_object,
    optional,
    paged,
)

PAGE_SIZE = 100
_DATA = re.compile(r"phApp\.ddo\s{0,9}=")
_SETTINGS = (re.compile(r"\bphApp\s{0,9}=\s{0,9}phApp"), re.compile(r"phApp\.sessionParams\s{0,9}="))
_ASSIGNED = re.compile(r"""phApp\.(\w{1,40})\s{0,9}=\s{0,9}["']([^"']{1,300})""")
_LOCALE_PATH = re.compile(r"/([a-z]{2,6})/([a-z]{2})(?=/|$)")
_PAY_KEYS = ("salary", "salaryRange", "payRange", "compensationRange")
_WORKPLACE_KEYS = ("remoteType", "workplaceType", "workModel", "locationType", "remote")


class PhenomSpider(PlatformSpider):
    name = "phenom"
    about = About(
        "Phenom",
        "company, department, type, dates, and the underlying system's `apply_url`; workplace and pay where published",
        "recorded responses",
        caveat="only a posting's page is recorded; its lists rest on second-hand reports",
    )
    examples = {
        "https://acme.phenompeople.com/us/en/search-results": "acme.phenompeople.com/us/en",
        "https://acme.phenompeople.com/global/en/job/R-4012/Welder": "acme.phenompeople.com/global/en:R-4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        is_site = url.under("phenompeople.com") and _LOCALE_PATH.match(urlsplit(url.text).path)
        return cls._target(url, "") if is_site else None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls._target(url, html) if "phApp.ddo" in html else None

    @classmethod
    def _target(cls, url: Url, html: str) -> Target:
        """Only paths are taken from the page's settings, so every request stays on its own host."""
        settings, locale = _settings(html), _LOCALE_PATH.match(urlsplit(url.text).path)
        base = settings.get("baseUrl")
        prefix = urlsplit(base).path.rstrip("/") if base else locale[0] if locale else ""
        country, language = locale.groups() if locale else ("global", "en")
        parts = {
            "site": url.site,
            "home": url.origin + prefix,
            "widgets": url.origin + (urlsplit(settings.get("widgetApiEndpoint", "")).path or "/widgets"),
            "country": settings.get("country") or country,
            "lang": settings.get("locale") or f"{language}_{country}",
            "siteType": settings.get("siteType") or "external",
        }
        if "job" not in url.segments[:-1]:
            return cls.target(url.site + prefix, f"{parts['home']}/search-results", None, **parts)
        job = url.segments[url.segments.index("job") + 1]
        return cls.target(url.site + prefix, url.text, job, **parts)

    def read_board(self, target: Target) -> Steps:
        try:
            page = yield from fetch(target.url, check=self._landing)
        except NotFound:  # an employer may have given its search page another name
            yield from self._list(target, token="", shown=0)
            return
        if (landed := self._landing(page)).board != target.board:
            yield Handover(landed, page)
        else:
            # Where the page's data is unreadable, nothing bears out a service that lists no jobs.
            shown = int(data("eagerLoadRefineSearch.totalHits") or 0) if (data := page.script_data(_DATA)) else 1
            yield from self._list(landed, _settings(page.text).get("csrfToken", ""), shown)

    def _landing(self, page: Answer) -> Target:
        if not (landed := self.proven_by(page.address, page.text)):
            raise LookupError("no phApp.ddo")
        return landed

    def _list(self, target: Target, token: str, shown: int) -> Steps:
        """From the search service, or from the search page if that fails at once. `shown` is the page's total."""
        has_service = True

        def ask(at: At) -> Fetching[Page[Data]]:
            nonlocal has_service
            if has_service and at.offset:
                return (yield from _from_service(target, token, at))
            if has_service:
                first = yield from optional(_from_service(target, token, at))
                if first and int(first.total or 0) >= shown and (first.rows or not first.total):
                    return first
                has_service = False
            url = f"{target.url}?from={at.offset}&s=1"
            return (yield from fetch(url, _results))

        return paged(ask, lambda job: self.listed(target, _posting(job, target)))

    def read_posting(self, target: Target) -> Steps:
        closed = Gone("the posting is closed")
        yield (yield from fetch(target.url, lambda page: self.posting_on(page, target, None), means={410: closed}))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if (landed := self.proven_by(page.address, page.text)) and not landed.posting_id:
            page.check_up()
            raise Gone("the posting is closed: its page now leads to the list of jobs")
        own, detail = target if row or not landed else landed, page.script_data(_DATA).part("jobDetail")
        job, marked = detail.part("data.job"), page.marked_up()
        if not (posting := _posting(job, own) if job else marked):
            if detail("status") == 200 and 0 in (detail("hits"), detail("totalHits")):
                raise Gone("the posting is closed")
            raise LookupError("no job in its data")
        if job and marked and marked.company:  # the public name, where the data may have a payroll entity
            posting.company = None
        posting = filled_from(filled_from(posting, marked), row)
        return replace(posting, board=own.board, url=_url(own, posting.posting_id or own.posting_id))


def _from_service(target: Target, token: str, at: At) -> Fetching[Page[Data]]:
    query = {
        **{name: target[name] for name in ("lang", "country", "siteType")},
        **{"ddoKey": "refineSearch", "pageName": "search-results", "keywords": "", "selected_fields": {}},
        **{"jobs": True, "from": at.offset, "size": PAGE_SIZE},
    }
    headers = {"X-CSRF-Token": token} if token else {}
    jobs, total = "refineSearch.data.jobs", "refineSearch.totalHits"
    return fetch_page(target["widgets"], jobs, total, json=query, headers=headers)


def _results(page: Answer) -> Page[Data]:
    result = page.script_data(_DATA).part("eagerLoadRefineSearch")
    return Page(result.rows("data.jobs"), result("totalHits"))


def _settings(html: str) -> dict[str, str]:
    """The settings of `phApp`, which are written as objects or assigned one at a time."""
    objects = [inline_object(html, marker) for marker in _SETTINGS]
    written = {key: value for each in objects if isinstance(each, dict) for key, value in each.items()}
    return {key: value for key, value in written.items() if isinstance(value, str)} | dict(_ASSIGNED.findall(html))


def _url(target: Target, job: object) -> str:
    return f"{target['home']}/job/{quote(str(job), safe='')}"


def _posting(job: Data, target: Target) -> Posting:
    posting_id = job("jobId") or job["jobSeqNo"]
    places = [each("location") if isinstance(each(), dict) else each() for each in job.each("multi_location")]
    primary = Place(job("location"), job("city"), job("state"), job("country"))
    words = {key: value for key, value in job().items() if isinstance(value, str) and value}
    return Posting(
        posting_id=posting_id,
        url=_url(target, posting_id),
        apply_url=job("applyUrl"),
        opening_id=f"{target.platform}:{target['site']}:{posting_id}",
        title=job("title"),
        description=job("description"),
        company=job("companyName"),
        department=job("category"),
        places=[*map(Place, places)] if len(places) > 1 or primary == Place() else [primary],
        workplace=next(filter(stated_workplace, map(words.get, _WORKPLACE_KEYS)), None),
        employment_type=job("type"),
        pay=[Pay(text=words[key]) for key in _PAY_KEYS if key in words][:1],
        posted_at=job("postedDate"),
        expires_at=job("jobPostingEndDate"),
    )
