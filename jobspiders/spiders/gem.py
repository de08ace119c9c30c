"""Gem.

URLs: jobs.gem.com/{board}[/{id}[/application]], frames of these, and calls to the API from any domain.
Endpoints: api.gem.com/job_board/v0/{board}/job_posts/[{id}]; the whole board comes in one answer.
Traps: ids are case-sensitive; the API names no company, so the hosted page's own query is asked; `location` is only the
first of `offices`, and may be empty; the hosted pages are script shells.
"""

import re

from jobspiders.platforms import (
    About,
    Data,
    Fetching,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch_json,
    optional,
    whole_list,
)

SITE = "https://jobs.gem.com"
API = "https://api.gem.com/job_board/v0"
COMPANY_QUERY = "query JobBoard($boardId: String!) { jobBoardExternal(vanityUrlPath: $boardId) { teamDisplayName } }"


class GemSpider(PlatformSpider):
    name = "gem"
    about = About("Gem", "company, department, workplace, type, dates", "recorded responses")
    slug_url = SITE + "/{}"
    frames = (".gem.com/",)
    widget = re.compile(r"api\.gem\.com/job_board/v0/([\w-]+)/job_posts")
    hosts_script_shells = True
    examples = {
        "https://jobs.gem.com/acme": "acme",
        "https://jobs.gem.com/acme/am9icG9zdDpX-el_der/application": "acme:am9icG9zdDpX-el_der",
        "https://jobs.gem.com/acme/4012345002": "acme:4012345002",
        "https://api.gem.com/job_board/v0/acme/job_posts/": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.host, url.segments:
            case "jobs.gem.com", [board, *rest] if board != "api":
                pass
            case "api.gem.com", ["job_board", "v0", board, "job_posts", *rest]:
                pass
            case _:
                return None
        job = rest[0] if rest and re.fullmatch(r"[\w=-]{7,}", rest[0]) else None
        page = f"{SITE}/{board}/{job}" if job else f"{SITE}/{board}"
        return cls.target(board, page, job, slug=board) if re.fullmatch(r"[\w-]+", board) else None

    def read_board(self, target: Target) -> Steps:
        jobs = yield from fetch_json(f"{API}/{target['slug']}/job_posts/", rows="", public_api=True)
        company = yield from _company(target)
        yield from whole_list(jobs.rows(), lambda job: _posting(job, target, company), target)

    def read_posting(self, target: Target) -> Steps:
        url = f"{API}/{target['slug']}/job_posts/{target.posting_id}"
        job = yield from fetch_json(url, having="id", public_api=True)
        yield _posting(job, target, (yield from _company(target)))


def _company(target: Target) -> Fetching[str | None]:
    query = {"query": COMPANY_QUERY, "variables": {"boardId": target["slug"]}}
    answer = yield from optional(fetch_json(f"{SITE}/api/public/graphql", json=query))
    return answer("data.jobBoardExternal.teamDisplayName") if answer else None


def _posting(job: Data, target: Target, company: str | None) -> Posting:
    offices = [each("location.name") or each("name") for each in job.each("offices")]
    return Posting(
        posting_id=job["id"],
        url=job("absolute_url") or f"{SITE}/{target['slug']}/{job['id']}",
        title=job("title"),
        description=job("content") or job("content_plain"),
        company=company,
        department=job("departments.0.name"),
        places=[Place(name) for name in dict.fromkeys([job("location.name"), *offices]) if name],
        workplace=job("location_type"),
        employment_type=job("employment_type"),
        posted_at=job("first_published_at"),
        updated_at=job("updated_at"),
    )
