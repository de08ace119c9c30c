"""Teamtailor.

URLs: {company}[.na].teamtailor.com/[{locale}/]jobs[/{id}-{slug}], and the same paths on an employer's domain.
Endpoints: /jobs.json and /jobs.rss, 100 jobs a page; a single posting is read from its page.
Traps: only the JSON has pay, and only the RSS has the workplace and department; a closed posting's page keeps its
JSON-LD; a site on its own domain never names its subdomain, so the board in an id is the host of the job's own URL.
"""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector
from scrapy.http import TextResponse

from jobspiders.harvest.steps import AtLeast, Handover, NextPage, Steps, Target, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.page.schemaorg import posting_from_schema
from jobspiders.platforms.hosted import text_of, url_or_none
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import xml_rows
from jobspiders.problems import Disallowed, Gone, NotFound, Problem
from jobspiders.urls import Url, is_locale

PAGE_SIZE = 100
_JOB = re.compile(r"(\d+)(?:-.*)?")
_CAREER_SITE = re.compile(r"teamtailor(?:-cdn)?\.com/(?:assets/|\?utm_campaign=poweredby)")


class TeamtailorSpider(TenantSpider):
    name = "teamtailor"
    about = About(
        "Teamtailor",
        "company, department, pay range, workplace, posting date; the type only for a single posting",
        "recorded responses",
        "https://knaufsemea.teamtailor.com/jobs",
    )
    domains = ("teamtailor.com", "na.teamtailor.com")
    slug_url = "https://{}.teamtailor.com/jobs"
    examples = {
        "https://acme.teamtailor.com": "acme",
        "https://acme.na.teamtailor.com/jobs?department=Sales": "acme.na",
        "https://acme.teamtailor.com/jobs.rss": "acme",
        "https://acme.teamtailor.com/de/jobs": "acme:de",
        "https://acme.teamtailor.com/en-GB/jobs/4012-welder/applications/new": "acme:4012",
    }

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        return super().tenant(url) and url.host.removesuffix(".teamtailor.com")

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        locale = url.segments[0] if url.segments and is_locale(url.segments[0]) else ""
        site = f"{url.origin}/{locale}".rstrip("/")
        match url.segments[bool(locale) :]:
            case ["jobs", slug, *_] if job := _JOB.fullmatch(slug):
                return cls.target(board, f"{site}/jobs/{slug}", job[1], site=site)
            case [] | ["jobs" | "jobs.json" | "jobs.rss"]:
                # Each language has a list of its own, and none may close another's postings.
                return cls.target(board, f"{site}/jobs", site=site, section=locale.lower())
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        return cls.served_at(url) if "teamtailor" in html and _CAREER_SITE.search(html) else super().embedded(url, html)

    def read_board(self, target: Target) -> Steps:
        yield self.ask(f"{target['site']}/jobs.json", self.parse_json, on_problem=self.json_failed)

    def read_posting(self, target: Target) -> Steps:
        yield self.ask(target.url, self.parse_hosted_posting, on_problem=self.page_failed)

    def parse_json(self, response: TextResponse, target: Target, offset: int = 0) -> Steps:
        """Hold a page's postings until the same page of the RSS feed has added what it knows."""
        feed = response.json()
        steps = list(each_row(feed["items"], lambda item: self._from_json(item, feed.get("title"))))
        yield AtLeast(offset + len(steps))  # so a page that repeats is seen to fall short
        if not steps:
            return
        if feed.get("next_url"):
            kwargs = {"offset": offset + len(steps)}
            steps.append(NextPage(self.ask(response.urljoin(feed["next_url"]), self.parse_json, kwargs=kwargs)))

        def with_rss(response: TextResponse, target: Target) -> Steps:
            items = each_row(xml_rows(response, "rss", "channel/item"), self._from_rss)
            known = {each.posting_id: each for each in items if isinstance(each, Posting)}
            for step in steps:
                more = known.get(step.posting_id) if isinstance(step, Posting) else None
                yield filled_from(step, more) if more and isinstance(step, Posting) else step

        yield self.ask(_rss_url(target, offset), with_rss, on_problem=lambda problem, target: steps)

    def json_failed(self, problem: Problem, target: Target) -> Steps:
        def rss_failed(second: Problem, target: Target, offset: int) -> Steps:
            raise second if isinstance(problem, NotFound) else problem

        if isinstance(problem, Disallowed):
            raise problem
        yield self.ask(_rss_url(target, 0), self.parse_rss, kwargs={"offset": 0}, on_problem=rss_failed)

    def parse_rss(self, response: TextResponse, target: Target, offset: int) -> Steps:
        [channel], items = xml_rows(response, "rss", "channel"), xml_rows(response, "rss", "channel/item")
        yield AtLeast(offset + len(items))
        yield from each_row(items, lambda item: replace(self._from_rss(item), company=channel.get("title")))
        if len(items) >= PAGE_SIZE:
            offset += len(items)
            yield NextPage(self.ask(_rss_url(target, offset), self.parse_rss, kwargs={"offset": offset}))

    def page_failed(self, problem: Problem, target: Target) -> Steps:
        if isinstance(problem, Gone):
            raise problem
        yield self.ask(f"{target['site']}/jobs.json", self.search_json)

    def search_json(self, response: TextResponse, target: Target) -> Steps:
        feed = response.json()
        for step in each_row(feed["items"], lambda item: self._from_json(item, feed.get("title"))):
            if isinstance(step, Posting) and step.posting_id == target.posting_id:
                return [step]
        if not feed.get("next_url"):
            raise NotFound("the posting is closed: the board no longer lists it")
        return [self.ask(response.urljoin(feed["next_url"]), self.search_json)]

    def shown_on(self, response: TextResponse) -> Posting:
        def fact(label: str) -> str | None:
            return text_of(response.xpath("//dt[starts-with(normalize-space(), $x)]/following-sibling::dd", x=label))

        own = url_or_none(response.css("meta[property='og:url']::attr(content)").get("")) or Url.of(response.url)
        return replace(
            super().shown_on(response),
            board=self.board_of(own),
            department=fact("Department"),
            workplace=fact("Remote"),
        )

    def linked_row(self, link: Selector, found: Target) -> Posting:
        row = super().linked_row(link, found)
        return replace(row, title=link.xpath("span/@title").get() or row.title, board=self.board_of(Url.of(found.url)))

    def _from_json(self, item: dict[str, Any], company: str | None) -> Posting:
        stated = replace(posting_from_schema(item.get("_jobposting") or {}, item["url"]), source="api")
        own = replace(
            self.identified(item["url"]),
            title=item.get("title"),
            description=item.get("content_html"),
            company=stated.company or company,
            posted_at=item.get("date_published"),
        )
        return filled_from(own, stated)

    def _from_rss(self, item: dict[str, Any]) -> Posting:
        return replace(
            self.identified(item["link"]),
            title=item.get("title"),
            description=item.get("description"),
            department=item.get("department"),
            places=[
                Place(city=each.get("city") or each.get("name"), country=each.get("country"))
                for each in item.get("locations") or ()
                if each
            ],
            workplace=item.get("remoteStatus"),
            posted_at=item.get("pubDate"),
        )


def _rss_url(target: Target, offset: int) -> str:
    return f"{target['site']}/jobs.rss?offset={offset}&per_page={PAGE_SIZE}"
