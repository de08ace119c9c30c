"""JazzHR.

URLs: {company}.applytojob.com[/apply[/jobs]], /apply/{code}/{slug} or /apply/jobs/details/{code} for a posting, and
the app.jazz.co widget on any domain.
Endpoints: /apply/jobs, one HTML table of the whole board; each posting's page; app.jazz.co/feeds/export/jobs/{company}.
Traps: the XML feed holds only the jobs that the employer syndicates, so it is the last resort and never closes any; an
inactive company answers with a page that is no listing; older themes have no JSON-LD.
"""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector
from scrapy.http import TextResponse

from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting
from jobspiders.page.scripts import json_values
from jobspiders.platforms.hosted import closed_only_if_stated, text_of
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.fallbacks import failing_with
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import xml_rows
from jobspiders.problems import Disallowed, NotFound, Problem, Unreadable
from jobspiders.urls import Url

FEED = "https://app.jazz.co/feeds/export/jobs"
_CODE = re.compile(r"(?!(?:confirm|search)$)[A-Za-z0-9]{6,}")


class JazzHrSpider(TenantSpider):
    name = "jazzhr"
    about = About("JazzHR", "company, department, pay range, type, dates", "second-hand reports")
    domains = ("applytojob.com",)
    vendor_domains = ("jazzhr.com", "jazz.co")
    slug_url = "https://{}.applytojob.com/apply"
    widget = re.compile(r"app\.jazz\.co/widgets/basic/create/([\w-]{1,63})")
    examples = {
        "https://acme.applytojob.com/": "acme",
        "https://acme.applytojob.com/apply/jobs": "acme",
        "http://acme.applytojob.com/apply/aB3dE5gH7j/Welder": "acme:aB3dE5gH7j",
        "https://acme.applytojob.com/apply/jobs/details/aB3dE5gH7j?city=Oslo": "acme:aB3dE5gH7j",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        site = f"https://{url.host}"
        match url.segments:
            case ["apply", "jobs", "details", code, *_] if _CODE.fullmatch(code):
                return cls.target(board, f"{site}/apply/jobs/details/{code}", code)
            case ["apply", code, *slug] if _CODE.fullmatch(code):
                return cls.target(board, "/".join((site, "apply", code, *slug[:1])), code)
            case [] | ["apply"] | ["apply", "jobs"]:
                return cls.target(board, f"{site}/apply")
        return None

    def read_board(self, target: Target) -> Steps:
        yield self.ask(f"{target.url}/jobs", self.parse_table)

    def read_posting(self, target: Target) -> Steps:
        yield self.ask(target.url, self.parse_hosted_posting)

    def parse_table(self, response: TextResponse, target: Target) -> Steps:
        def listed(row: Selector) -> Listed:
            link = row.css("a.job_title_link")
            posting = replace(
                self.identified(response.urljoin(link.attrib["href"]), target.board),
                title=text_of(link),
                company=company,
                department=text_of(row.css(".resumator_department")),
                places=[Place(text_of(row.xpath("td[position() > 1][last()]")))],
                source="selector",
            )
            return Listed(posting, self.ask(posting.url, self.parse_hosted_posting))

        company, rows = _company(response), response.css("tr[id^=row_job_]")
        if rows:
            return each_row(rows, listed)
        if response.css("#job_listings_wrapper") and not response.css("a[href*='/details/'], a.job_title_link"):
            return [Total(0)]
        raise Unreadable(f"{response.url} is not a list of jobs; the employer may have left JazzHR")

    def read_hosted_page(self, target: Target) -> Steps:
        if not target.posting_id:
            yield self.ask(target.url, self.parse_hosted_board, on_problem=self.pages_failed)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        place = text_of(link.xpath("ancestor::tr[1]").css(".resumator-job-location-column"))
        return replace(super().linked_row(link, found), places=[Place(place)] if place else [])

    def pages_failed(self, problem: Problem, target: Target) -> Steps:
        def parse_feed(response: TextResponse, target: Target) -> Steps:
            [feed], jobs = xml_rows(response, "jobs", "."), xml_rows(response, "jobs", "job")
            if not (jobs := [job for job in jobs if (job.get("status") or "Open").lower() == "open"]):
                raise problem
            yield from each_row(jobs, lambda job: self._from_feed(job, feed, target))
            yield Shortfall(f"its pages could not be read ({problem}), and its feed has only the syndicated postings")

        if isinstance(problem, NotFound | Disallowed):  # the feed is cached, and would outlive the board
            raise problem
        yield get(f"{FEED}/{target.board}", parse_feed, on_problem=failing_with(problem))

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        with closed_only_if_stated(response):
            yield from super().parse_hosted_posting(response, target, row)

    def shown_on(self, response: TextResponse) -> Posting:
        # "Department - Location - Type", where the department is optional.
        *_, department, place, kind = ["", "", "", *(text_of(response.css("h3.job_meta")) or "").split(" - ")]
        place = place or text_of(response.css(".job-attributes-container [title=Location]")) or ""
        return replace(
            super().shown_on(response),
            title=text_of(response.css("h1.job_title")),
            description=response.css("div.job_description, div#job_description, div#job-description").get(),
            company=text_of(response.css(".job_company")) or _company(response),
            department=department,
            places=[Place(place)] if place else [],
            employment_type=kind or text_of(response.css("#resumator-job-employment")),
        )

    def _from_feed(self, job: dict[str, Any], feed: dict[str, Any], target: Target) -> Posting:
        return replace(
            self.identified(job["url"], target.board),
            title=job.get("title"),
            description=job.get("description"),
            company=feed.get("company"),
            department=job.get("department"),
            places=[Place(None, job.get("city"), job.get("state"), job.get("country"))],
            employment_type=job.get("type"),
        )


def _company(page: TextResponse) -> str | None:
    scripts = page.css("script[type='application/ld+json']::text").getall()
    things = [each for script in scripts for each in json_values(script) if isinstance(each, dict)]
    return next((each.get("name") for each in things if each.get("@type") == "Organization"), None)
