"""Lever.

URLs: jobs.lever.co/{site}[/{uuid}[/apply]], and jobs.eu.lever.co, whose API is on its own host.
Endpoints: api.lever.co/v0/postings/{site}[/{uuid}]?mode=json; the whole board comes in one answer.
Traps: the API names no company, so the board page's title is read first; the description is in four parts; an
unlisted posting is a 404 in the API while its page is live.
"""

import re
from typing import Any

from scrapy.http import TextResponse

from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.problems import Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url

_HOST = re.compile(r"(jobs|api)(\.eu)?\.lever\.co")
_IN_PAGE = re.compile(r"""(?:api(\.eu)?\.lever\.co/v0/postings|src=["']https?://jobs(\.eu)?\.lever\.co)/([\w.-]+)""")


class LeverSpider(PlatformSpider):
    name = "lever"
    about = About(
        "Lever",
        "company (from the board page), department, pay range, workplace, type, posting date",
        "vendor docs and recorded responses",
        "https://jobs.lever.co/leverdemo",
    )
    slug_url = "https://jobs.lever.co/{}"
    examples = {
        "https://jobs.lever.co/Acme": "acme",
        "https://jobs.eu.lever.co/acme?team=Sales": "acme",
        "https://jobs.lever.co/acme/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/apply": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        "https://api.lever.co/v0/postings/acme?mode=json": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        match host and (url.segments[2:] if host[1] == "api" else url.segments):
            case [site, *rest] if host and re.fullmatch(r"[\w.-]+", site):
                return cls._target(site, host[2] or "", rest[0] if rest else "")
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | None:
        found = _IN_PAGE.search(html) if "lever.co" in html else None
        if not found:
            return None
        job = UUID.search(f"{url.text} {html[found.end() : found.end() + 37]}")
        return cls._target(found[3], found[1] or found[2] or "", job[0] if job else "")

    @classmethod
    def _target(cls, site: str, region: str, job: str) -> Target:
        page, api = f"https://jobs{region}.lever.co/{site}", f"https://api{region}.lever.co/v0/postings/{site}"
        if UUID.fullmatch(job):
            return cls.target(site, f"{page}/{job.lower()}", job.lower(), board_page=page, api=f"{api}/{job.lower()}")
        return cls.target(site, page, board_page=page, api=api)

    def read_board(self, target: Target) -> Steps:
        yield get(target["board_page"], self.parse_company, on_problem=self.without_company)

    read_posting = read_board

    def parse_company(self, response: TextResponse, target: Target) -> Steps:
        is_board = response.css(".main-header, .postings-wrapper, a.posting-title")
        yield from self._ask_api(target, response.css("head > title::text").get() if is_board else None)

    def without_company(self, problem: Problem, target: Target) -> Steps:
        yield from self._ask_api(target, None)

    def _ask_api(self, target: Target, company: str | None) -> Steps:
        yield get_json(f"{target['api']}?mode=json", self.parse_api, kwargs={"company": company}, public_api=True)

    def parse_api(self, response: TextResponse, target: Target, company: str | None = None) -> Steps:
        if target.posting_id:
            yield _posting(response.json(), company)
        else:
            yield Total(len(jobs := response.json()))
            yield from each_row(jobs, lambda job: _posting(job, company))


def _posting(job: dict[str, Any], company: str | None) -> Posting:
    def part(name: str) -> tuple[None, str | None]:
        return None, job.get(name) or job.get(f"{name}Plain")

    facts, pay = job.get("categories") or {}, job.get("salaryRange")
    primary = facts.get("location")
    others = [name for name in facts.get("allLocations") or () if name != primary]
    lists = [(each.get("text"), each.get("content")) for each in job.get("lists") or ()]
    return Posting(
        posting_id=job["id"],
        url=job["hostedUrl"],
        apply_url=job.get("applyUrl"),
        title=job.get("text"),
        description=sections(part("description"), *lists, part("salaryDescription"), part("additional")),
        company=company,
        department=facts.get("department") or facts.get("team"),
        places=[Place(primary, country=job.get("country")), *map(Place, others)],
        workplace=job.get("workplaceType"),
        employment_type=facts.get("commitment"),
        pay=[Pay(pay.get("min"), pay.get("max"), pay.get("currency"), pay.get("interval"))] if pay else [],
        posted_at=job.get("createdAt"),
        sources={"company": "selector"},
    )
