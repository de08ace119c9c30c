"""Rippling.

URLs: ats.rippling.com/[{locale}/][embed/]{board}/jobs[/{uuid}], and its embed script on any domain.
Endpoints: api.rippling.com/platform/api/ats/v1/board/{board}/jobs[/{uuid}]; the whole board comes in one answer.
Traps: the list has one row for each job and location; `employmentType` has its code in `label` and its wording in `id`;
the hosted board holds only its first page, and may redirect to the employer's own site.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scrapy.http import TextResponse

from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.platforms.hosted import framed, page_props
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url, is_locale

API = "https://api.rippling.com/platform/api/ats/v1/board"
_HOST = re.compile(r"ats(?:\.\w+)?\.rippling\.com")
_WIDGET = re.compile(r"""data-job-board-id=["']([\w-]+)["']""")


class RipplingSpider(PlatformSpider):
    name = "rippling"
    about = About(
        "Rippling",
        "company, department, pay bands, type, posting date",
        "recorded responses",
        "https://ats.rippling.com/pythian/jobs",
    )
    slug_url = "https://ats.rippling.com/{}/jobs"
    examples = {
        "https://ats.rippling.com/acme/jobs": "acme",
        "https://ats.rippling.com/hp/jobs": "hp",
        "https://ats.rippling.com/embed/acme/jobs": "acme",
        "https://ats.us1.rippling.com/en-GB/acme/jobs/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/apply": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        f"{API}/acme/jobs": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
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
    def embedded(cls, url: Url, html: str) -> Handover | None:
        if "rippling" not in html:
            return None
        widget = _WIDGET.search(html)
        return Handover(cls._target(widget[1], ""), guessed=True) if widget else framed(html, cls.route)

    @classmethod
    def _target(cls, board: str, job: str) -> Target:
        page = f"https://ats.rippling.com/{board}/jobs"
        if UUID.fullmatch(job):
            return cls.target(board, f"{page}/{job.lower()}", job.lower(), slug=board)
        return cls.target(board, page, slug=board)

    def read_board(self, target: Target) -> Steps:
        yield get_json(f"{API}/{target['slug']}/jobs", self.parse_list)

    def read_posting(self, target: Target) -> Steps:
        yield get_json(f"{API}/{target['slug']}/jobs/{target.posting_id}", self.parse_detail)

    def parse_list(self, response: TextResponse, target: Target) -> Steps:
        def listed(row: Posting) -> Listed:
            return Listed(row, get_json(f"{API}/{target['slug']}/jobs/{row.posting_id}", self.parse_detail))

        jobs = response.json()
        yield from _merged(each_row(jobs, lambda job: _posting(job, target)), listed)
        if jobs == []:
            yield Total(0)

    def parse_detail(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        posting = _posting(response.json(), target)
        yield filled_from(posting, row) if row else posting

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        job = (page_props(response).get("apiData") or {}).get("jobPost")
        if job:
            yield replace(_posting(job, target), source="markup")
        else:
            yield from super().parse_hosted_posting(response, target, row)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        queries = (page_props(response).get("dehydratedState") or {}).get("queries") or ()
        page = next((each["state"]["data"] for each in queries if "job-posts" in each["queryKey"]), None)
        if not page:
            yield from super().parse_hosted_board(response, target)
            return
        rows = each_row(page["items"], lambda job: replace(_posting(job, target), source="markup"))
        yield from _merged(rows, lambda row: Listed(row, get(row.url, self.parse_hosted_posting)))
        if page["totalPages"] > 1:
            yield Shortfall("its list could not be read, and its hosted page holds only the first postings")
        elif not page["items"]:
            yield Total(0)


def _merged(rows: Steps, listed: Callable[[Posting], Listed]) -> Steps:
    """One row for each job, with the places of all its rows."""
    jobs: dict[object, Posting] = {}
    for row in rows:
        if not isinstance(row, Posting):
            yield row
        elif (first := jobs.setdefault(row.url, row)) is not row:
            first.places += row.places
    yield from map(listed, jobs.values())


def _posting(job: dict[str, Any], target: Target) -> Posting:
    """A detail, a row of the API's list or a row of the hosted page."""
    uuid = job.get("uuid") or job["id"]
    text, department, kind = (job.get(key) or {} for key in ("description", "department", "employmentType"))
    places = job.get("workLocations") or [each.get("name") for each in job.get("locations") or ()]
    return Posting(
        posting_id=uuid,
        url=f"https://ats.rippling.com/{target['slug']}/jobs/{uuid}",
        title=job.get("name"),
        description=sections((None, text.get("company")), (None, text.get("role"))),
        company=job.get("companyName"),
        department=department.get("name") or department.get("label"),
        places=[Place(each) for each in places or [(job.get("workLocation") or {}).get("label")] if each],
        employment_type=kind.get("label") or kind.get("id"),
        pay=[
            Pay(
                each.get("rangeStart"),
                each.get("rangeEnd"),
                each.get("currency"),
                each.get("frequency"),
                each.get("location"),
            )
            for each in job.get("payRangeDetails") or ()
        ],
        posted_at=job.get("createdOn"),
    )
