"""Greenhouse.

URLs: job-boards.greenhouse.io/{board}[/jobs/{id}], the older and EU hosts, embeds, and `?gh_jid=` on any domain.
Endpoints: boards-api.greenhouse.io/v1/boards/{board}/jobs[/{id}]; the whole board comes in one answer.
Traps: pay ranges name no period; `location` may hold only "Hybrid", with the city in `offices`; a "Location Type"
may say on site for a place that says remote; a board that the API does not know may still be hosted, with its rows in
`window.__remixContext`.
"""

import re
from collections.abc import Iterator
from typing import Any

from scrapy.http import TextResponse

from jobspiders.fields.workplace import workplace_in_places
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Handover, Listed, NextPage, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.text.escaping import unescape_markup
from jobspiders.urls import Url

API = "https://boards-api.greenhouse.io/v1/boards"
_HOST = re.compile(r"(?:job-boards|boards|boards-api|api|app)(\.eu)?\.greenhouse\.io")
_BOARD_IN_PAGE = re.compile(
    r"greenhouse\.io/embed/job_(?:board|app)(?:/js)?\?(?:[^\s\"'<>]{0,200}?[&;])?for=([\w-]+)"
    r"|api(?:\.eu)?\.greenhouse\.io/v1/boards/([\w-]+)"
)
_BOARD_NAMED = re.compile(
    r"(?:board_?[tT]oken[\"']?\s{0,9}[:=]\s{0,9}[\"']|boards(?:\.eu)?\.greenhouse\.io/)(?!embed)([\w-]+)"
)
_JOB_IN_FRAME = re.compile(r"greenhouse\.io/embed/job_app\?[^\s\"'<>]{0,200}?\btoken=(\d+)")


class GreenhouseSpider(PlatformSpider):
    name = "greenhouse"
    about = About(
        "Greenhouse",
        "company, department, pay ranges, dates, language",
        "vendor docs and recorded responses",
        "https://job-boards.greenhouse.io/gitlab",
    )
    slug_url = "https://job-boards.greenhouse.io/{}"
    examples = {
        "https://job-boards.greenhouse.io/acme": "acme",
        "https://boards.greenhouse.io/Acme/jobs/4012?gh_src=x": "acme:4012",
        "https://job-boards.eu.greenhouse.io/acme/jobs/4012": "acme:4012",
        "https://boards.greenhouse.io/embed/job_board?for=acme": "acme",
        "https://boards.greenhouse.io/embed/job_app?for=acme&token=4012": "acme:4012",
        "https://boards-api.greenhouse.io/v1/boards/acme/jobs/4012": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        if not host:
            return None
        match url.segments[2:] if url.segments[:2] == ("v1", "boards") else url.segments:
            case ["embed", *_]:
                board, job = url.query.get("for"), url.query.get("token") or url.query.get("gh_jid")
            case [board, "jobs", job, *_]:
                pass
            case [board, *_] if not url.host.startswith("app."):
                job = url.query.get("gh_jid")
            case _:
                return None
        return cls._target(board, job, host[1] or "") if board and re.fullmatch(r"[\w-]+", board) else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        job = url.query.get("gh_jid", "")
        if "greenhouse.io" not in html and not job:
            return None
        if not job and (frame := _JOB_IN_FRAME.search(html)):
            job = frame[1]
        if embed := _BOARD_IN_PAGE.search(html):
            return cls._target(embed[1] or embed[2], job)
        if not job.isdecimal():
            return None
        # Only the API knowing this very job confirms a board taken from a stray link or from the domain.
        named = _BOARD_NAMED.search(html)
        return Handover(cls._target(named[1] if named else url.domain_label, job), guessed=True)

    @classmethod
    def _target(cls, board: str, job: str | None, region: str = "") -> Target:
        page = f"https://job-boards{region}.greenhouse.io/{board.lower()}"
        return cls.target(board, f"{page}/jobs/{job}", job) if job and job.isdecimal() else cls.target(board, page)

    def read_board(self, target: Target) -> Steps:
        url = f"{API}/{target.board}/jobs?content=true&pay_transparency=true"
        yield get_json(url, self.parse_board, public_api=True)

    def read_posting(self, target: Target) -> Steps:
        url = f"{API}/{target.board}/jobs/{target.posting_id}?pay_transparency=true"
        yield get_json(url, self.parse_posting, public_api=True)

    def parse_board(self, response: TextResponse, target: Target) -> Steps:
        board = response.json()
        yield Total((board.get("meta") or {}).get("total", len(board["jobs"])))
        yield from each_row(board["jobs"], _posting)

    def parse_posting(self, response: TextResponse, target: Target) -> Steps:
        yield _posting(response.json())

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        context = inline_object(response.text, "window.__remixContext")
        page = context and context["state"]["loaderData"].get("routes/$url_token")
        if not page:
            yield from super().parse_hosted_board(response, target)
            return

        def listed(job: dict[str, Any]) -> Listed:
            row = Posting(
                posting_id=job["id"],
                url=job["absolute_url"],
                title=job["title"],
                company=page["board"]["name"],
                department=(job.get("department") or {}).get("name"),
                places=[Place(job.get("location"))],
                posted_at=job.get("published_at"),
                updated_at=job.get("updated_at"),
                source="markup",
            )
            return Listed(row, get(f"{target.url}/jobs/{job['id']}", self.parse_hosted_posting))

        posts = page["jobPosts"]
        yield Total(posts["total"])
        yield from each_row(posts["data"], listed)
        if posts["page"] < posts["total_pages"]:
            yield NextPage(get(f"{target.url}?page={posts['page'] + 1}", self.parse_hosted_board))


def _posting(job: dict[str, Any]) -> Posting:
    labels = {str(each.get("name")).lower(): each.get("value") for each in job.get("metadata") or ()}
    place = Place((job.get("location") or {}).get("name"))
    return Posting(
        posting_id=job["id"],
        url=job["absolute_url"],
        title=job.get("title"),
        description=unescape_markup(job.get("content") or ""),
        company=job.get("company_name"),
        department=next((each.get("name") for each in job.get("departments") or ()), None),
        places=[place],
        fallback_places=[Place(each.get("location") or each.get("name")) for each in job.get("offices") or ()],
        workplace=labels.get("workplace type")
        or (None if workplace_in_places([place]) else labels.get("location type")),
        employment_type=labels.get("employment type") or labels.get("time type") or labels.get("job type"),
        pay=list(_pay(job)),
        language=job.get("language"),
        posted_at=job.get("first_published"),
        updated_at=job.get("updated_at"),
        expires_at=job.get("application_deadline"),
    )


def _pay(job: dict[str, Any]) -> Iterator[Pay]:
    for each in job.get("pay_input_ranges") or ():
        # Whether "cents" of a currency that has none are scaled is unknown; the description shows the same range.
        if each.get("currency_type") not in ("JPY", "KRW", "VND", "CLP", "ISK"):
            low, high = (cents and cents / 100 for cents in (each.get("min_cents"), each.get("max_cents")))
            yield Pay(low, high, each.get("currency_type"), text=each.get("title"))
