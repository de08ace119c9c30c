"""Tes Jobs.

URLs: www.tes.com/jobs/search[?keywords=...], /jobs/browse/{country or topic}, and /jobs/vacancy/{words}-{id}.
Endpoints: /jobs/api/trpc/jobs.search for the whole board or a search by keywords; for any other list, the same rows in
its pages' `__NEXT_DATA__`; each posting's page.
Traps: the API wants every filter key, answers a `limit` over 50 with no jobs, and ignores `locations`; a row's
description is only a summary; a challenge page may come with a 200.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.platforms.hosted import check_landing, closed_only_if_stated, page_props, posting_on_page
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.teaching import TEACHING
from jobspiders.problems import Gone, Unreadable
from jobspiders.urls import Url

SITE = "https://www.tes.com"
BOARD = "jobs"  # a posting has one id, whichever search lists it
PAGE_SIZE = 50
_NOT_FILTERS = ("page", "sort")
_NO_FILTERS = {
    **{key: [] for key in ("contractTerms", "contractTypes", "subjects", "workplaces", "positions")},
    "location": {"distance": 30, "distanceUnit": "mi"},
}


class TesSpider(PlatformSpider):
    name = "tes"
    has_one_employer = False
    about = About("Tes Jobs", "company, pay range, type, dates", "second-hand reports")
    pace = Pace(concurrency=2, delay=0.25)  # it challenges clients that it takes for bots
    profile = TEACHING
    examples = {
        f"{SITE}/jobs/search": "jobs",
        f"{SITE}/jobs/search?keywords=Maths&page=2": "jobs:keywords=maths",
        f"{SITE}/jobs/browse/switzerland": "jobs:browse/switzerland",
        f"{SITE}/jobs/vacancy/teacher-of-maths-kent-2104012": "jobs:2104012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.site != "tes.com":
            return None
        query = urlencode(sorted(pair for pair in parse_qsl(urlsplit(url.text).query) if pair[0] not in _NOT_FILTERS))
        match url.segments:
            case ["jobs", "vacancy", slug] if (job := slug.rpartition("-")[2]).isdecimal():
                return cls.target(BOARD, f"{SITE}/jobs/vacancy/{quote(slug)}", job)
            case ["jobs"] | ["jobs", "search"]:
                return cls.target(BOARD, f"{SITE}/jobs/search?{query}".removesuffix("?"), section=query.lower())
            case ["jobs", "browse", _, *_]:
                section = f"{quote('/'.join(url.segments[1:]))}?{query}".removesuffix("?")
                return cls.target(BOARD, f"{SITE}/jobs/{section}", section=section.lower())
        return None

    def read_board(self, target: Target) -> Steps:
        yield self._ask_api(target, 1) if _suits_api(target) else self._ask_page(target, 1)

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_hosted_posting)

    def _ask_api(self, target: Target, page: int) -> Request:
        search = {"keywords": Url.of(target.url).query.get("keywords", ""), "locations": [], "excludedLocations": []}
        filters = {**search, "sort": "date", "page": page, "filters": _NO_FILTERS}
        call = {"0": {"json": {"limit": PAGE_SIZE, "siteCountry": "gb", "filters": filters}}}
        query = urlencode({"batch": 1, "input": json.dumps(call, separators=(",", ":"))})
        return get_json(f"{SITE}/jobs/api/trpc/jobs.search?{query}", self.parse_api, kwargs={"page": page})

    def _ask_page(self, target: Target, page: int) -> Request:
        url = target.url if page == 1 else f"{target.url}{'&' if '?' in target.url else '?'}page={page}"
        return get(url, self.parse_hosted_board, kwargs={"page": page})

    def parse_api(self, response: TextResponse, target: Target, page: int) -> Steps:
        results = response.json()[0]["result"]["data"]["json"]
        if page == 1 and not (results["jobs"] or Url.of(target.url).query.get("keywords")):
            raise Unreadable("its API lists no jobs at all, as it does for a request that it dislikes")
        return self._results(results, target, page, self._ask_api)

    def parse_hosted_board(self, response: TextResponse, target: Target, page: int = 1) -> Steps:
        states = (query["state"]["data"] for query in page_props(response)["trpcState"]["json"]["queries"])
        results, *_ = (each for each in states if isinstance(each, dict) and "jobs" in each)
        landed = self.route(Url.of(response.url))
        if "/browse/" in target.url and not (landed and "/browse/" in landed.url):
            raise Gone("the site has no such list: its page leads elsewhere; check the URL")
        yield from self._results(results, target, page, self._ask_page)
        if _suits_api(target):
            yield Shortfall("its list could not be read, and its hosted pages may not show every posting")

    def _results(self, results: dict[str, Any], target: Target, page: int, ask: Callable[..., Request]) -> Steps:
        rows = list(each_row(results["jobs"], self._listed))
        if place := Url.of(target.url).query.get("locations"):
            rows = [row for row in rows if not isinstance(row, Listed) or _is_in(row.row, place)]
            yield Shortfall(f"the site ignores `locations`, so only postings that name {place!r} were kept")
        elif "numFound" in results:
            yield Total(results["numFound"])
        else:
            yield Shortfall("its pages do not say how many postings there are")
        yield from rows
        if page == 1:
            yield from (ask(target, number) for number in range(2, int(results.get("totalPages") or 1) + 1))

    def _listed(self, job: dict[str, Any]) -> Listed:
        found = self.route(Url.of(SITE + urlsplit(job["canonicalUrl"]).path))
        if not (found and found.posting_id):
            raise ValueError("a row leads to no posting")
        pay = (job.get("salary") or {}).get("range")
        row = Posting(
            posting_id=found.posting_id,
            url=found.url,
            title=job.get("title"),
            company=(job.get("employer") or {}).get("name"),
            places=[Place(job["displayLocation"])] if job.get("displayLocation") else [],
            employment_type=", ".join(_labels(job.get("contractTypes")) + _labels(job.get("contractTerms"))),
            pay=[Pay(text=pay)] if pay else [],
            posted_at=(job.get("advert") or {}).get("startDate"),
            expires_at=(job.get("application") or {}).get("closeDate"),
        )
        return Listed(row, get(row.url, self.parse_hosted_posting))

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        check_landing(self.route(Url.of(response.url)))
        with closed_only_if_stated(response):
            posting = posting_on_page(response)
        if row and posting.source_of("places") == "markup" and any(place.country for place in posting.places):
            row = replace(row, places=[])  # a row leaves a British town's country unsaid
        yield filled_from(row, posting) if row else replace(posting, posting_id=target.posting_id, url=target.url)


def _suits_api(target: Target) -> bool:
    url = Url.of(target.url)
    return url.segments == ("jobs", "search") and url.query.keys() <= {"keywords", "locations"}


def _labels(value: list[str] | str | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def _is_in(row: Posting, wanted: str) -> bool:
    """Whether the row names the place, or lies in it where it is a country. The site writes "England:Kent"."""
    from jobspiders.fields.places import country_code, resolve_places

    name = wanted.rpartition(":")[2].strip().casefold()
    if any(name == part.strip().casefold() for place in row.places for part in str(place.text).split(",")):
        return True
    country = country_code(name)
    return bool(country) and any(place["country"] == country for place in resolve_places(row.places))
