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
from functools import partial
from itertools import chain
from typing import Any
from urllib.parse import quote, urlsplit

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.fields.workplace import stated_workplace
from jobspiders.harvest.requests import get, post_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.hosted import check_landing, marked_up
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.urls import Url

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
        "second-hand reports",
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
    def embedded(cls, url: Url, html: str) -> Target | None:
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
        yield get(target.url, self.parse_board, on_problem=self.board_failed)

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_posting, statuses=(410,))

    def parse_board(self, response: TextResponse, target: Target) -> Steps:
        landed = self.embedded(Url.of(response.url), response.text)
        if not landed:
            raise LookupError("no phApp.ddo")
        if landed.board != target.board:
            yield Handover(landed, response)
            return
        shown = (_data(response).get("eagerLoadRefineSearch") or {}).get("totalHits")
        yield self._widgets(landed, _settings(response.text).get("csrfToken", ""), 0, int(shown or 0))

    def board_failed(self, problem: Problem, target: Target) -> Steps:
        """An employer may have given its search page another name."""
        if not isinstance(problem, NotFound):
            raise problem
        yield self._widgets(target, "", 0, 0)

    def _widgets(self, site: Target, token: str, start: int, at_least: int) -> Request:
        query = {
            **{name: site[name] for name in ("lang", "country", "siteType")},
            **{"ddoKey": "refineSearch", "pageName": "search-results", "keywords": "", "selected_fields": {}},
            **{"jobs": True, "from": start, "size": PAGE_SIZE},
        }

        def parse_list(response: TextResponse, target: Target) -> Steps:
            result = response.json()["refineSearch"]
            total, jobs = Total(result["totalHits"]), result["data"]["jobs"]
            if start:
                return self._rows(jobs, target)
            if total.count < at_least or (total.count and not jobs):
                raise Problem("its search service lists fewer postings than its search page")
            ask = partial(self._widgets, site, token, at_least=0)
            return chain(self._rows(jobs, target), pages_by_offset(total.count, len(jobs) or PAGE_SIZE, ask))

        def use_pages(problem: Problem, target: Target) -> Steps:
            if start:
                raise problem
            yield self._search_page(target, 0)

        headers = {"X-CSRF-Token": token} if token else {}
        return post_json(site["widgets"], query, parse_list, headers=headers, on_problem=use_pages)

    def _search_page(self, target: Target, start: int) -> Request:
        return get(f"{target.url}?from={start}&s=1", self.parse_search_page, kwargs={"start": start})

    def parse_search_page(self, response: TextResponse, target: Target, start: int) -> Steps:
        result = _data(response)["eagerLoadRefineSearch"]
        yield from self._rows(jobs := result["data"]["jobs"], target)
        if not start:
            yield from pages_by_offset(result["totalHits"], len(jobs) or PAGE_SIZE, partial(self._search_page, target))

    def _rows(self, jobs: list[dict[str, Any]], target: Target) -> Steps:
        def listed(job: dict[str, Any]) -> Listed:
            row = _posting(job, target)
            return Listed(row, get(row.url, self.parse_posting))

        return each_row(jobs, listed)

    def parse_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if response.status == 410:
            raise Gone("the posting is closed")
        landed = self.embedded(Url.of(response.url), response.text)
        check_landing(landed)
        own = target if row or not landed else landed
        detail = _data(response).get("jobDetail") or {}
        job = (detail.get("data") or {}).get("job")
        readings = list(filter(None, (_posting(job, own) if job else None, marked_up(response, own.url))))
        if not readings:
            if detail.get("status") == 200 and 0 in (detail.get("hits"), detail.get("totalHits")):
                raise Gone("the posting is closed")
            raise LookupError("no job in its data")
        posting = readings[0]
        # The markup has the employer's public name, where the data may have a payroll entity.
        if len(readings) > 1 and readings[1].company:
            posting.company = None
        for other in (*readings[1:], *filter(None, [row])):
            posting = filled_from(posting, other)
        yield replace(posting, board=own.board, url=row.url if row else _url(own, posting.posting_id or own.posting_id))


def _settings(html: str) -> dict[str, str]:
    """The settings of `phApp`, which are written as objects or assigned one at a time."""
    objects = [inline_object(html, marker) for marker in _SETTINGS]
    written = {key: value for each in objects if isinstance(each, dict) for key, value in each.items()}
    return {key: value for key, value in written.items() if isinstance(value, str)} | dict(_ASSIGNED.findall(html))


def _data(response: TextResponse) -> dict[str, Any]:
    return inline_object(response.text, _DATA) or {}


def _url(target: Target, job: object) -> str:
    return f"{target['home']}/job/{quote(str(job), safe='')}"


def _posting(job: dict[str, Any], target: Target) -> Posting:
    posting_id = job.get("jobId") or job["jobSeqNo"]
    places = [each.get("location") if isinstance(each, dict) else each for each in job.get("multi_location") or ()]
    primary = Place(job.get("location"), job.get("city"), job.get("state"), job.get("country"))
    words = {key: value for key, value in job.items() if isinstance(value, str) and value}
    return Posting(
        posting_id=posting_id,
        url=_url(target, posting_id),
        apply_url=job.get("applyUrl"),
        opening_id=f"{target.platform}:{target['site']}:{posting_id}",
        title=job.get("title"),
        description=job.get("description"),
        company=job.get("companyName"),
        department=job.get("category"),
        places=[*map(Place, places)] if len(places) > 1 or primary == Place() else [primary],
        workplace=next(filter(stated_workplace, map(words.get, _WORKPLACE_KEYS)), None),
        employment_type=job.get("type"),
        pay=[Pay(text=words[key]) for key in _PAY_KEYS if key in words][:1],
        posted_at=job.get("postedDate"),
        expires_at=job.get("jobPostingEndDate"),
    )
