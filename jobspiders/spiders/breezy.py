"""Breezy HR.

URLs: {company}.breezy.hr[/p/{id}-{slug}], the same paths on an employer's domain, and the widget on any domain.
Endpoints: /json?verbose=true holds the whole board; a job that comes without its text is completed from its page.
Traps: an unknown company redirects to the vendor's site; bursts get a 403, counted across companies; `locations` may be
empty while `location` is set; pay is a display string with a symbol and no currency code.
"""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector
from scrapy.http import TextResponse

from jobspiders.harvest.platform import Pace
from jobspiders.harvest.steps import Handover, Steps, Target
from jobspiders.items import Pay, Place, Posting
from jobspiders.platforms.hosted import text_of
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import whole_list
from jobspiders.urls import Url

_JOB = re.compile(r"([0-9a-f]{12,14})(?:-.*)?", re.IGNORECASE)


class BreezySpider(TenantSpider):
    name = "breezy"
    about = About(
        "Breezy HR",
        "company, department, pay (as text), workplace, type, posting date",
        "recorded responses",
        "https://matroid.breezy.hr/",
    )
    domains = ("breezy.hr",)
    slug_url = "https://{}.breezy.hr/"
    widget = re.compile(r"//([\w-]{1,63})\.breezy\.hr/(?:embed|json)\b")
    pace = Pace(concurrency=4, delay=0.15)
    reads_posting_from_list = True
    examples = {
        "https://acme.breezy.hr/": "acme",
        "https://acme.breezy.hr/json": "acme",
        "https://acme.breezy.hr/p/0a1b2c3d4e5f-welder": "acme:0a1b2c3d4e5f",
        "https://acme.breezy.hr/p/0a1b2c3d4e5f/apply": "acme:0a1b2c3d4e5f",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["p", slug, *_] if job := _JOB.fullmatch(slug):
                return cls.target(board, f"{url.origin}/p/{slug}", job[1].lower(), site=url.origin)
            case [] | ["json"] | ["embed", *_]:
                return cls.target(board, f"{url.origin}/", site=url.origin)
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        found = cls.locate(cls.board_of(url), url)
        if found and (found.posting_id or "breezy.hr/breezy-portal" in html):
            return Handover(found, guessed=True)  # only a working /json confirms it
        return super().embedded(url, html)

    def read_board(self, target: Target) -> Steps:
        yield self.ask(f"{target['site']}/json?verbose=true", self.parse_list)

    read_posting = read_board

    def parse_list(self, response: TextResponse, target: Target) -> Steps:
        for step in whole_list(response.json(), lambda job: _posting(job, target), target):
            yield self.with_page(step, target) if isinstance(step, Posting) and not step.description else step

    def linked_row(self, link: Selector, found: Target) -> Posting:
        return replace(
            super().linked_row(link, found),
            department=text_of(link.css("li.department")),
            places=[Place(place)] if (place := text_of(link.css("li.location"))) else [],
        )

    def shown_on(self, response: TextResponse) -> Posting:
        return replace(super().shown_on(response), description=response.css("div.description").get())


def _posting(job: dict[str, Any], target: Target) -> Posting:
    company = job.get("company") or {}
    locations = job.get("locations") or [job.get("location") or {}]
    remote = [
        (each.get("remote_details") or {}).get("value") or "remote" for each in locations if each.get("is_remote")
    ]
    return Posting(
        posting_id=job["id"],
        board="" if "." not in target.board else (company.get("friendly_id") or "").lower(),  # on its own domain
        url=job["url"],
        apply_url=f"{job['url']}/apply",
        title=job.get("name"),
        description=job.get("description"),
        company=company.get("name"),
        company_logo=company.get("logo_url"),
        department=job.get("department"),
        places=[_place(each) for each in locations],
        workplace=", ".join(dict.fromkeys(remote)),
        employment_type=(job.get("type") or {}).get("id"),
        pay=[Pay(text=job["salary"])] if job.get("salary") else [],
        posted_at=job.get("published_date"),
    )


def _place(location: dict[str, Any]) -> Place:
    country = (location.get("country") or {}).get("id")
    if not location.get("city"):  # `state` may then be left over from an office; `name` is what the advert shows
        return Place(location.get("name"), country=country)
    return Place(city=location["city"], region=(location.get("state") or {}).get("name"), country=country)
