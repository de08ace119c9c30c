"""Lever.

URLs: jobs.lever.co/{site}[/{uuid}[/apply]], and jobs.eu.lever.co, whose API is on its own host.
Endpoints: api.lever.co/v0/postings/{site}[/{uuid}]?mode=json; the whole board comes in one answer.
Traps: the API names no company, so the board page's title is read first; the description is in four parts; an
unlisted posting is a 404 in the API while its page is live.
"""

import re
from urllib.parse import quote

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    Data,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    fetch_json,
    optional,
    sections,
    whole_list,
    without_links,
)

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
        "https://jobs.lever.co/Moss%20%26%20Fern": "moss & fern",
        "https://api.lever.co/v0/postings/acme?mode=json": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        match host and (url.segments[2:] if host[1] == "api" else url.segments):
            case [site, *rest] if host and re.fullmatch(r"[\w.-][\w.& -]*", site):
                return cls._target(site, host[2] or "", rest[0] if rest else "")
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        found = _IN_PAGE.search(without_links(html)) if "lever.co" in html else None
        if not found:
            return None
        job = UUID.search(f"{url.text} {found.string[found.end() : found.end() + 37]}")
        return cls._target(found[3], found[1] or found[2] or "", job[0] if job else "")

    @classmethod
    def _target(cls, site: str, region: str, job: str) -> Target:
        page = f"https://jobs{region}.lever.co/{quote(site)}"
        parts = {"page": page, "api": f"https://api{region}.lever.co/v0/postings/{quote(site)}"}
        if UUID.fullmatch(job):
            return cls.target(site.strip(), f"{page}/{job.lower()}", job.lower(), **parts)
        return cls.target(site.strip(), page, **parts)

    def read_board(self, target: Target) -> Steps:
        company = yield from optional(fetch(target["page"], _company))
        jobs = yield from fetch_json(f"{target['api']}?mode=json", rows="", public_api=True)
        yield from whole_list(jobs.rows(), lambda job: _posting(job, company), target)

    def read_posting(self, target: Target) -> Steps:
        company = yield from optional(fetch(target["page"], _company))
        job = yield from fetch_json(f"{target['api']}/{target.posting_id}?mode=json", having="id", public_api=True)
        yield _posting(job, company)


def _company(page: Answer) -> str | None:
    is_board = page.css(".main-header, .postings-wrapper, a.posting-title")
    return page.css("head > title::text").get() if is_board else None


def _posting(job: Data, company: str | None) -> Posting:
    def part(name: str) -> tuple[None, str | None]:
        return None, job(name) or job(f"{name}Plain")

    facts, pay = job.part("categories"), job.part("salaryRange")
    primary = facts("location")
    others = [Place(name) for name in facts("allLocations") or () if name != primary]
    lists = [(each("text"), each("content")) for each in job.each("lists")]
    return Posting(
        posting_id=job["id"],
        url=job["hostedUrl"],
        apply_url=job("applyUrl"),
        title=job("text"),
        description=sections(part("description"), *lists, part("salaryDescription"), part("additional")),
        company=company,
        department=facts("department") or facts("team"),
        places=[Place(primary, country=job("country")), *others],
        workplace=job("workplaceType"),
        employment_type=facts("commitment"),
        seniority=facts("level"),
        pay=[Pay(pay("min"), pay("max"), pay("currency"), pay("interval"))] if pay else [],
        posted_at=job("createdAt"),
        sources={"company": "selector"},
    )
