"""Personio.

URLs: {company}.jobs.personio.de or .com, with /job/{id} for a posting and an optional `?language=`; frames of these.
Endpoints: /xml[?language=en] holds the whole board; the board's page has it too, without descriptions.
Traps: a job is listed with no text in a language that it lacks, so other feeds and then its page are read; the feed
names only an optional legal entity, and may be switched off; an unknown company redirects to a site that answers 429.
"""

import re
from dataclasses import replace
from typing import Any

from parsel import Selector
from scrapy.http import TextResponse

from jobspiders.harvest.steps import Step, Steps, Target
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.scripts import inline_object, scripts
from jobspiders.platforms.hosted import text_of
from jobspiders.platforms.old.base import About
from jobspiders.platforms.old.tenants import TenantSpider
from jobspiders.platforms.old.wholelists import whole_list, xml_rows
from jobspiders.text.richtext import sections
from jobspiders.urls import Url

LANGUAGES = ("", "en", "de")  # "" is the employer's default
_PAGE_TITLE = re.compile(r"(?:^|\| )Jobs (?:at|bei) ([^|]+)$")
_DESCRIPTION = "*[starts-with(@class, 'page_jobDescription')]"


class PersonioSpider(TenantSpider):
    name = "personio"
    about = About(
        "Personio",
        "company (often a legal entity), department, pay range, type, the date of creation",
        "vendor docs and recorded responses",
        "https://personio.jobs.personio.de/",
    )
    domains = ("jobs.personio.de", "jobs.personio.com")
    vendor_domains = ("personio.de", "personio.com")
    slug_url = "https://{}.jobs.personio.de/"
    widget = re.compile(r"//([\w-]{1,63})\.jobs\.personio\.(?:de|com)/(?:xml|search\.json)")
    reads_posting_from_list = True
    examples = {
        "https://acme.jobs.personio.de/": "acme",
        "https://acme.jobs.personio.com/xml?language=en": "acme",
        "https://acme.jobs.personio.de/job/4012?language=de&display=de#apply": "acme:4012",
        "https://acme.jobs.personio.com/job/4012/apply": "acme:4012",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        language = asked if re.fullmatch(r"[a-z]{2}", asked := url.query.get("language", "")) else ""
        parts = {"site": url.origin, "language": language}
        match url.segments:
            case ["job", job, *_] if job.isdecimal():
                return cls.target(board, _in_language(f"{url.origin}/job/{job}", language), job, **parts)
            case [] | ["xml" | "search" | "search.json"]:
                return cls.target(board, _in_language(f"{url.origin}/", language), **parts)
        return None

    def read_board(self, target: Target) -> Steps:
        yield self.ask(_in_language(f"{target['site']}/xml", target["language"]), self.parse_feed, public_api=True)

    read_posting = read_board

    def parse_feed(self, response: TextResponse, target: Target) -> Steps:
        steps = list(whole_list(_positions(response), lambda job: _posting(job, target, target["language"]), target))
        return self._fill_texts(steps, [each for each in LANGUAGES if each != target["language"]], target)

    def _fill_texts(self, steps: list[Step], languages: list[str], target: Target) -> Steps:
        """Ask for one language after another while any posting lacks its text."""
        if not languages or all(step.description for step in steps if isinstance(step, Posting)):
            return self._fill_company(steps, target)
        language, *others = languages

        def parse_translation(response: TextResponse, target: Target) -> Steps:
            written = {job.get("id"): job for job in _positions(response) if job.get("jobDescriptions")}

            def filled(step: Step) -> Step:
                job = isinstance(step, Posting) and not step.description and written.get(step.posting_id)
                return _posting(job, target, language) if job else step

            return self._fill_texts(list(map(filled, steps)), others, target)

        def without_translation(*_: object) -> Steps:
            return self._fill_texts(steps, others, target)

        url = _in_language(f"{target['site']}/xml", language)
        return [self.ask(url, parse_translation, on_problem=without_translation, public_api=True)]

    def _fill_company(self, steps: list[Step], target: Target) -> Steps:
        def parse_company(response: TextResponse, target: Target) -> Steps:
            return self._finished(steps, _company(response), target)

        if all(step.company for step in steps if isinstance(step, Posting)):
            return self._finished(steps, None, target)
        return [
            self.ask(f"{target['site']}/", parse_company, on_problem=lambda *_: self._finished(steps, None, target))
        ]

    def _finished(self, steps: Steps, company: str | None, target: Target) -> Steps:
        for step in steps:
            if isinstance(step, Posting) and company and not step.company:
                step = replace(step, company=company, sources={"company": "selector"})
            yield self.with_page(step, target) if isinstance(step, Posting) and not step.description else step

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        jobs = inline_object(_streamed(response), '"jobs"')
        if not isinstance(jobs, list) or (not jobs and response.css("a.job-box")):
            return super().parse_hosted_board(response, target)
        return self._finished(whole_list(jobs, lambda job: _from_page(job, target), target), _company(response), target)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        row = super().linked_row(link, found)
        office, *terms = link.css("span[class*=jobMetaText]::text").getall() or [""]
        title = text_of(link.css(".jb-title")) or row.title
        return replace(row, title=title, places=[Place(office)], employment_type=", ".join(terms))

    def shown_on(self, response: TextResponse) -> Posting:
        office = text_of(response.css("[class*=jobMetaItemLocation]"))
        return replace(
            super().shown_on(response),
            title=text_of(response.css("h1.job-position-title, h1[class*=jobTitle]")),
            description="".join(response.xpath(f"//{_DESCRIPTION}[not(ancestor::{_DESCRIPTION})]").getall()),
            company=_company(response),
            places=[Place(office)] if office else [],
            employment_type=", ".join(response.css("[class*=jobMetaText]::text").getall()[1:]),
        )


def _in_language(url: str, language: str) -> str:
    return f"{url}?language={language}" if language else url


def _positions(response: TextResponse) -> list[dict[str, Any]]:
    return xml_rows(response, "workzag-jobs", "position")


def _streamed(page: TextResponse) -> str:
    """The text that Next.js hands to the page's scripts, in pieces that may end anywhere."""
    pushed = (inline_object(body, "__next_f.push") for _, body in scripts(page.text))
    return "".join(piece for each in pushed if isinstance(each, list) for piece in each if isinstance(piece, str))


def _company(page: TextResponse) -> str | None:
    titled = _PAGE_TITLE.search((text_of(page.css("head > title")) or "")[:300])
    return titled[1] if titled else page.css("img[class*=logoImage]::attr(alt)").get()


def _posting(job: dict[str, Any], target: Target, language: str) -> Posting:
    pay = job.get("salaryInformation")
    return Posting(
        posting_id=job["id"],
        url=_in_language(f"{target['site']}/job/{job['id']}", language),
        title=job.get("name"),
        description=sections(
            *((each.get("name"), each.get("value")) for each in job.get("jobDescriptions") or () if each)
        ),
        company=job.get("subcompany"),
        department=job.get("department"),
        places=[Place(office) for office in (job.get("office"), *(job.get("additionalOffices") or ())) if office],
        employment_type=", ".join(filter(None, (job.get("employmentType"), job.get("schedule")))),
        pay=[Pay(*map(pay.get, ("min", "max", "currencyCode", "type")))] if pay else [],
        posted_at=job.get("createdAt"),
    )


def _from_page(job: dict[str, Any], target: Target) -> Posting:
    """A job of the board's page, respelt as the feed has it."""
    job = {name: value for name, value in job.items() if value != "$undefined"}
    respelt = job | {
        "id": str(job["id"]),
        "office": job.get("main_office"),
        "additionalOffices": job.get("additional_offices"),
        "employmentType": job.get("employment_type_slug"),
        "schedule": job.get("schedule_slug"),
        "createdAt": job.get("published_at") or job.get("created_at"),
    }
    return replace(_posting(respelt, target, target["language"]), source="markup")
