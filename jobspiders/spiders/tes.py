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
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from jobspiders.platforms import (
    TEACHING,
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Pace,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    fetch_json,
    filled_from,
    lies_in,
    paged,
)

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
        url = Url.of(target.url)
        suits_api = url.segments == ("jobs", "search") and url.query.keys() <= {"keywords", "locations"}
        return self._read_list(target, _from_api if suits_api else self._from_page)

    def read_hosted_board(self, target: Target) -> Steps:
        yield Shortfall("its list could not be read, and its hosted pages may not show every posting")
        yield from self._read_list(target, self._from_page)

    def _read_list(self, target: Target, source: Callable[[Target, int], Fetching[Data]]) -> Steps:
        place = Url.of(target.url).query.get("locations")  # such as "England:Kent"

        def ask(at: At) -> Fetching[Page[Data]]:
            results = yield from source(target, at.number)
            if place:
                yield Shortfall(f"the site ignores `locations`, so only postings that name {place!r} were kept")
            elif results("numFound") is None:
                yield Shortfall("its pages do not say how many postings there are")
            more = at.number < int(results("totalPages") or 1)
            return Page(results.rows("jobs"), None if place else results("numFound"), more)

        def listed(job: Data) -> Listed | None:
            row = self._row(job)
            return self.listed(target, row) if not place or lies_in(row, place.rpartition(":")[2]) else None

        return paged(ask, listed)

    def _from_page(self, target: Target, number: int) -> Fetching[Data]:
        def read(page: Answer) -> Data:
            states = (query.part("state.data") for query in page.next_data().rows("trpcState.json.queries"))
            results, *_ = (each for each in states if each("jobs") is not None)
            landed = self.route(page.address)
            if "/browse/" in target.url and not (landed and "/browse/" in landed.url):
                raise Gone("the site has no such list: its page leads elsewhere; check the URL")
            return results

        later = f"{'&' if '?' in target.url else '?'}page={number}" if number > 1 else ""
        return fetch(target.url + later, read)

    def _row(self, job: Data) -> Posting:
        return replace(
            self.identified(SITE + urlsplit(job["canonicalUrl"]).path),
            title=job("title"),
            company=job("employer.name"),
            places=[Place(place)] if (place := job("displayLocation")) else [],
            employment_type=job.joined("contractTypes", "contractTerms"),
            pay=[Pay(text=pay)] if (pay := job("salary.range")) else [],
            posted_at=job("advert.startDate"),
            expires_at=job("application.closeDate"),
        )

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        posting = super().posting_on(page, target, row)
        if row and posting.source_of("places") == "markup" and any(place.country for place in posting.places):
            row = replace(row, places=[])  # a row leaves a British town's country unsaid
        return filled_from(row, posting) if row else replace(posting, posting_id=target.posting_id)


def _from_api(target: Target, number: int) -> Fetching[Data]:
    keywords = Url.of(target.url).query.get("keywords", "")
    search = {"keywords": keywords, "locations": [], "excludedLocations": []}
    filters = {**search, "sort": "date", "page": number, "filters": _NO_FILTERS}
    call = {"0": {"json": {"limit": PAGE_SIZE, "siteCountry": "gb", "filters": filters}}}
    query = urlencode({"batch": 1, "input": json.dumps(call, separators=(",", ":"))})
    results = yield from fetch_json(f"{SITE}/jobs/api/trpc/jobs.search?{query}", "0.result.data.json", rows="jobs")
    if number == 1 and not (results("jobs") or keywords):
        raise Unreadable("its API lists no jobs at all, as it does for a request that it dislikes")
    return results
