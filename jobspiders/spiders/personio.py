"""Personio.

URLs: {company}.jobs.personio.de or .com, with /job/{id} for a posting and an optional `?language=`; frames of these.
Endpoints: /xml[?language=en] holds the whole board; the board's page has it too, without descriptions.
Traps: a job is listed with no text in a language that it lacks, so other feeds and then its page are read; the feed
names only an optional legal entity, and may be switched off; an unknown company redirects to a site that answers 429.
"""

import re
from dataclasses import replace
from typing import TypeGuard

from parsel import Selector

from jobspiders.page.scripts import scripts
from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Fetching,
    NotFound,
    Pay,
    Place,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch,
    inline_object,
    optional,
    sections,
    text_of,
    whole_list,
)

LANGUAGES = ("", "en", "de")  # "" is the employer's default
_PAGE_TITLE = re.compile(r"(?:^|\| )Jobs (?:at|bei) ([^|]+)$")
_DESCRIPTION = "*[starts-with(@class, 'page_jobDescription')]"


class PersonioSpider(TenantSpider):
    name = "personio"
    about = About(
        "Personio",
        "company (often a legal entity), department, pay range, type, seniority, experience, the date of creation",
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
        jobs = yield from _feed(target, target["language"])
        steps = list(whole_list(jobs, lambda job: _posting(job, target, target["language"]), target))
        for language in (each for each in LANGUAGES if each != target["language"]):
            textless = {step.posting_id: at for at, step in enumerate(steps) if _lacks(step, "description")}
            if not textless:
                break
            for job in (yield from _translations(target, language)):
                if job("jobDescriptions") and job("id") in textless:
                    steps[textless[job("id")]] = _posting(job, target, language)
        is_unnamed = any(_lacks(step, "company") for step in steps)
        company = (yield from optional(fetch(f"{target['site']}/", _company))) if is_unnamed else None
        yield from self.with_texts(_named(steps, company), target)

    def read_hosted_board(self, target: Target) -> Steps:
        page = yield from fetch(target.url)
        jobs = inline_object(_streamed(page), '"jobs"')
        if not isinstance(jobs, list) or (not jobs and page.css("a.job-box")):
            yield from self.linked_postings(page, target)
            return
        steps = whole_list(Data(jobs).rows(), lambda job: _from_page(job, target), target)
        yield from self.with_texts(_named(steps, _company(page)), target)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        row = super().linked_row(link, found)
        office, *terms = link.css("span[class*=jobMetaText]::text").getall() or [""]
        title = text_of(link.css(".jb-title")) or row.title
        return replace(row, title=title, places=[Place(office)], employment_type=", ".join(terms))

    def shown_on(self, page: Answer) -> Posting:
        office = text_of(page.css("[class*=jobMetaItemLocation]"))
        return Posting(
            title=text_of(page.css("h1.job-position-title, h1[class*=jobTitle]")),
            description="".join(page.xpath(f"//{_DESCRIPTION}[not(ancestor::{_DESCRIPTION})]").getall()),
            company=_company(page),
            places=[Place(office)] if office else [],
            employment_type=", ".join(page.css("[class*=jobMetaText]::text").getall()[1:]),
            source="selector",
        )


def _in_language(url: str, language: str) -> str:
    return f"{url}?language={language}" if language else url


def _feed(target: Target, language: str) -> Fetching[list[Data]]:
    url = _in_language(f"{target['site']}/xml", language)
    return fetch(url, lambda feed: feed.xml_rows("workzag-jobs", "position"), public_api=True)


def _translations(target: Target, language: str) -> Fetching[list[Data]]:
    try:
        return (yield from _feed(target, language))
    except Problem as problem:
        if not (target.posting_id or isinstance(problem, NotFound)):
            yield Shortfall(f"its feed in another language could not be read ({problem})")  # stored texts then stand
        return []


def _lacks(step: object, name: str) -> TypeGuard[Posting]:
    return isinstance(step, Posting) and not getattr(step, name)


def _named(steps: Steps, company: str | None) -> Steps:
    for step in steps:
        if company and _lacks(step, "company"):
            step = replace(step, company=company, sources={"company": "selector"})
        yield step


def _streamed(page: Answer) -> str:
    """The text that Next.js hands to the page's scripts, in pieces that may end anywhere."""
    pushed = (inline_object(body, "__next_f.push") for _, body in scripts(page.text))
    return "".join(piece for each in pushed if isinstance(each, list) for piece in each if isinstance(piece, str))


def _company(page: Answer) -> str | None:
    titled = _PAGE_TITLE.search(page.title[:300])
    return titled[1] if titled else page.css("img[class*=logoImage]::attr(alt)").get()


def _posting(job: Data, target: Target, language: str) -> Posting:
    pay = job.part("salaryInformation")
    years = re.match(r"(?:gt-)?(\d+)", job("yearsOfExperience") or "")  # such as "lt-1", "2-5" and "gt-15"
    return Posting(
        posting_id=job["id"],
        url=_in_language(f"{target['site']}/job/{job['id']}", language),
        title=job("name"),
        description=sections(*((each("name"), each("value")) for each in job.each("jobDescriptions"))),
        company=job("subcompany"),
        department=job("department"),
        places=[Place(office) for office in (job("office"), *(job("additionalOffices") or ())) if office],
        employment_type=job.joined("employmentType", "schedule"),
        seniority=job("seniority"),
        experience=int(years[1]) if years else None,
        pay=[Pay(pay("min"), pay("max"), pay("currencyCode"), pay("type"))] if pay else [],
        posted_at=job("createdAt"),
    )


def _from_page(row: Data, target: Target) -> Posting:
    """A job of the board's page, respelt as the feed has it."""
    job = Data({name: value for name, value in row().items() if value != "$undefined"})
    respelt = {
        "id": str(job["id"]),
        "office": job("main_office"),
        "additionalOffices": job("additional_offices"),
        "employmentType": job("employment_type_slug"),
        "schedule": job("schedule_slug"),
        "createdAt": job("published_at") or job("created_at"),
    }
    return replace(_posting(Data(job() | respelt), target, target["language"]), source="markup")
