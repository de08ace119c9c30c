"""Pinpoint.

URLs: {company}.pinpointhq.com[/{lang}][/postings/{uuid}], and the same paths on an employer's domain.
Endpoints: /postings.json holds the whole board.
Traps: the list names no company, so a page's title is read first, and no date, which only a posting's page may have;
its `id` is not the one in the URL; hidden pay can leak; a remote job's `city` is the head office. A site on its own
domain never names its subdomain, so the board in an id is the host of the job's own URL.
"""

import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.steps import Handover, Steps, Target
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.platforms.hosted import marked_up, text_of
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import whole_list
from jobspiders.problems import Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url, is_locale

SECTIONS = ("description", "key_responsibilities", "skills_knowledge_expertise", "benefits")
ONLY_ON_PAGE = ("company", "company_logo", "posted_at")
_PAGE_TITLE = re.compile(r"\| ([^|]+) Careers$|^(?:Jobs|Careers) at ([^|]+)")
_OWN_LIST = re.compile(r'"url":"(?:/[\w-]{2,7})?/postings\.json')


class PinpointSpider(TenantSpider):
    name = "pinpoint"
    about = About(
        "Pinpoint",
        "company (from a page's title), department, pay range, workplace, type, deadline",
        "recorded responses",
        "https://bathspa.pinpointhq.com/",
    )
    domains = ("pinpointhq.com",)
    slug_url = "https://{}.pinpointhq.com/"
    widget = re.compile(r"//([\w-]{1,63})\.pinpointhq\.com/(?:[\w-]{2,7}/)?(?:postings|jobs)\.json")
    reads_posting_from_list = True
    examples = {
        "https://acme.pinpointhq.com/": "acme",
        "https://acme.pinpointhq.com/fr/postings.json": "acme",
        "https://acme.pinpointhq.com/en/postings/0B6F2C1E-77aa-4c1d-9e0f-5d3c2b1a0f99/applications/new": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        locale = url.segments[0] if url.segments and is_locale(url.segments[0]) else ""
        match url.segments[bool(locale) :]:
            case ["postings", job, *_] if UUID.fullmatch(job):
                page = f"{url.origin}/{locale}".rstrip("/") + f"/postings/{job.lower()}"
                return cls.target(board, page, job.lower(), site=url.origin)
            case [] | ["postings" | "postings.json" | "jobs"]:
                return cls.target(board, f"{url.origin}/", site=url.origin)
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if html and "pinpointhq.com" not in html:
            return None
        found = cls.locate(cls.board_of(url), url)
        if found and found.posting_id:
            return found if html else Handover(found, guessed=True)
        return cls.served_at(url) if _OWN_LIST.search(html) else super().embedded(url, html)

    def read_board(self, target: Target) -> Steps:
        yield self.ask(f"{target['site']}/", self.parse_company, on_problem=self.without_company)

    def read_posting(self, target: Target) -> Steps:
        yield self.ask(target.url, self.parse_company, on_problem=lambda problem, target: self.read_board(target))

    def parse_company(self, response: TextResponse, target: Target) -> Steps:
        facts = Posting(posting_id=None, url=target.url, company=_company(response), source="selector")
        if target.posting_id and (stated := marked_up(response, target.url)):
            known = {name: value for name in ONLY_ON_PAGE if (value := getattr(stated, name))}
            facts = replace(facts, **known, sources=dict.fromkeys(known, "markup"))
        yield self._list(target, facts)

    def without_company(self, problem: Problem, target: Target) -> Steps:
        yield self._list(target, Posting(posting_id=None, url=target.url))

    def _list(self, target: Target, facts: Posting) -> Request:
        return self.ask(f"{target['site']}/postings.json", self.parse_list, kwargs={"facts": facts})

    def parse_list(self, response: TextResponse, target: Target, facts: Posting) -> Steps:
        return whole_list(response.json()["data"], lambda job: filled_from(self._posting(job, target), facts), target)

    def shown_on(self, response: TextResponse) -> Posting:
        return replace(
            super().shown_on(response), board=self.board_of(Url.of(response.url)), company=_company(response)
        )

    def _posting(self, job: dict[str, Any], target: Target) -> Posting:
        url = Url.of(job.get("url") or target["site"] + job["path"])
        places, fallback_places = _places(job.get("location") or {})
        return Posting(
            posting_id=UUID.findall(url.text)[-1].lower(),
            board=self.board_of(url),
            url=url.text,
            title=job.get("title"),
            description=sections(*((job.get(f"{name}_header"), job.get(name)) for name in SECTIONS)),
            department=((job.get("job") or {}).get("department") or {}).get("name"),
            places=places,
            fallback_places=fallback_places,
            workplace=job.get("workplace_type"),
            employment_type=job.get("employment_type_text") or job.get("employment_type"),
            pay=[_pay(job)] if job.get("compensation_visible") else [],
            expires_at=job.get("deadline_at"),
        )


def _company(page: TextResponse) -> str | None:
    titled = _PAGE_TITLE.search((text_of(page.css("head > title")) or "")[:300])
    return titled[1] or titled[2] if titled else None


def _places(location: dict[str, Any]) -> tuple[list[Place], list[Place]]:
    """The place, and what to read if that names nowhere. `name` is "City, Country", or a label such as a campus."""
    name, city = location.get("name") or "", location.get("city") or ""
    if "remote" in name.lower() or city.strip().lower() in ("", "all"):
        return [Place(name)], []
    return [Place(name if "," in name else None, city, location.get("province"))], [Place(name)]


def _pay(job: dict[str, Any]) -> Pay:
    low, high = job.get("compensation_minimum"), job.get("compensation_maximum")
    if low or high:
        return Pay(low, high, job.get("compensation_currency"), job.get("compensation_frequency"))
    return Pay(text=job.get("compensation"))
