"""Rippling.

URLs: ats.rippling.com/[{locale}/][embed/]{board}/jobs[/{uuid}], and its embed script on any domain. The older
{board}.rippling-ats.com[/job/{id}] is another product, with an RSS feed for its list and JSON-LD on its pages.
Endpoints: api.rippling.com/platform/api/ats/v1/board/{board}/jobs[/{uuid}]; the whole board comes in one answer.
Traps: the list has one row for each job and location; `employmentType` has its code in `label` and its wording in `id`;
the hosted board holds only its first page, and may redirect to the employer's own site.
"""

import re
from dataclasses import replace

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    Data,
    Listed,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Total,
    Url,
    each_row,
    fetch,
    fetch_json,
    filled_from,
    grouped,
    is_locale,
    sections,
    whole_list,
)

API = "https://api.rippling.com/platform/api/ats/v1/board"
_HOST = re.compile(r"ats(?:\.\w+)?\.rippling\.com")


class RipplingSpider(PlatformSpider):
    name = "rippling"
    about = About(
        "Rippling",
        "company, department, pay bands, type, posting date",
        "recorded responses",
        "https://ats.rippling.com/pythian/jobs",
        caveat="the older sites on rippling-ats.com are read from second-hand reports",
    )
    slug_url = "https://ats.rippling.com/{}/jobs"
    frames = ("rippling",)
    widget = re.compile(r"""data-job-board-id=["']([\w-]+)["']""")
    examples = {
        "https://ats.rippling.com/acme/jobs": "acme",
        "https://ats.rippling.com/hp/jobs": "hp",
        "https://ats.rippling.com/embed/acme/jobs": "acme",
        "https://ats.us1.rippling.com/en-GB/acme/jobs/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/apply": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        f"{API}/acme/jobs": "acme",
        "https://acme.rippling-ats.com/": "acme.rippling-ats.com",
        "https://acme.rippling-ats.com/job/4012/welder": "acme.rippling-ats.com:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.under("rippling-ats.com") not in (None, "www", "assets"):
            return cls._on_older_site(url)
        segments = url.segments
        if url.text.startswith(f"{API}/"):
            segments = segments[5:]
        elif not _HOST.fullmatch(url.host):
            return None
        while len(segments) > 1 and segments[1] != "jobs" and (is_locale(segments[0]) or segments[0] == "embed"):
            segments = segments[1:]
        match segments:
            case [board] | [board, "jobs", *_] if re.fullmatch(r"[\w-]+", board):
                return cls._target(board, "".join(segments[2:3]))
        return None

    @classmethod
    def _on_older_site(cls, url: Url) -> Target | None:
        feed = f"{url.origin}/api/rss.xml"
        match url.segments:
            case ["job", job, *rest] if job.isdecimal():
                return cls.target(url.host, "/".join([url.origin, "job", job, *rest[:1]]), job, feed=feed)
            case [] | ["jobs"] | ["api", "rss.xml"]:
                return cls.target(url.host, f"{url.origin}/", feed=feed)
        return None

    @classmethod
    def _target(cls, board: str, job: str) -> Target:
        page = f"https://ats.rippling.com/{board}/jobs"
        if UUID.fullmatch(job):
            return cls.target(board, f"{page}/{job.lower()}", job.lower(), slug=board)
        return cls.target(board, page, slug=board)

    def read_board(self, target: Target) -> Steps:
        if "feed" in target.parts:
            items = yield from fetch(target["feed"], lambda feed: feed.xml_rows("rss", "channel/item"))
            yield from whole_list(items, lambda item: self._from_feed(item, target), target)
            return

        jobs = yield from fetch_json(f"{API}/{target['slug']}/jobs", rows="")
        yield from whole_list(
            grouped(jobs.rows(), _uuid), lambda rows: self.listed(target, _merged(rows, target)), target
        )

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        if "feed" in target.parts:
            yield from self.read_hosted_posting(target, row)
        else:
            job = yield from fetch_json(f"{API}/{target['slug']}/jobs/{target.posting_id}", having="name")
            yield filled_from(_posting(job, target), row)

    def read_hosted_board(self, target: Target) -> Steps:
        def listed(rows: list[Data]) -> Listed:
            return self.listed(target, replace(_merged(rows, target), source="markup"), self.read_hosted_posting)

        page = yield from fetch(target.url)
        queries = page.next_data().each("dehydratedState.queries")
        jobs = next((each.part("state.data") for each in queries if "job-posts" in each["queryKey"]), None)
        if not jobs:
            yield from self.linked_postings(page, target)
            return
        yield from each_row(grouped(jobs.rows("items"), _uuid), listed)
        if jobs["totalPages"] > 1:
            yield Shortfall("its list could not be read, and its hosted page holds only the first postings")
        elif not jobs("items"):
            yield Total(0)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        job = page.next_data().part("apiData.jobPost")
        return replace(_posting(job, target), source="markup") if job else super().posting_on(page, target, row)

    def _from_feed(self, item: Data, target: Target) -> Listed:
        """Only the job's page has its date and employer."""
        row = replace(self.identified(item["link"]), url=item["link"], title=item("title"))
        return self.listed(target, replace(row, description=item("description"), places=[Place(item("location"))]))


def _uuid(job: Data) -> object:
    return job("uuid") or job("id")


def _merged(rows: list[Data], target: Target) -> Posting:
    """One job, with the places of all its rows."""
    postings = [_posting(row, target) for row in rows]
    return replace(postings[0], places=[place for each in postings for place in each.places])


def _posting(job: Data, target: Target) -> Posting:
    """A detail, a row of the API's list or a row of the hosted page."""
    uuid = job("uuid") or job["id"]
    places = job("workLocations") or [each("name") for each in job.each("locations")] or [job("workLocation.label")]
    return Posting(
        posting_id=uuid,
        url=f"https://ats.rippling.com/{target['slug']}/jobs/{uuid}",
        title=job("name"),
        description=sections((None, job("description.company")), (None, job("description.role"))),
        company=job("companyName"),
        department=job("department.name") or job("department.label"),
        places=[Place(each) for each in places if each],
        employment_type=job("employmentType.label") or job("employmentType.id"),
        pay=[
            Pay(each("rangeStart"), each("rangeEnd"), each("currency"), each("frequency"), each("location"))
            for each in job.each("payRangeDetails")
        ],
        posted_at=job("createdOn"),
    )
