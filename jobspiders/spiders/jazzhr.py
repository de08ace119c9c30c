"""JazzHR.

URLs: {company}.applytojob.com[/apply[/jobs]], /apply/{code}/{slug} or /apply/jobs/details/{code} for a posting, and
the app.jazz.co widget on any domain.
Endpoints: /apply/jobs, one HTML table of the whole board; each posting's page; app.jazz.co/feeds/export/jobs/{company}.
Traps: the XML feed holds only the jobs that the employer syndicates, so it is the last resort and never closes any; an
inactive company answers with a page that is no listing; older themes have no JSON-LD.
"""

import re
from dataclasses import replace

from parsel import Selector, SelectorList

from jobspiders.page.scripts import json_values
from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Disallowed,
    Listed,
    NotFound,
    Place,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    TenantSpider,
    Total,
    Unreadable,
    Url,
    each_row,
    fetch,
    optional,
    text_of,
)

FEED = "https://app.jazz.co/feeds/export/jobs"
_CODE = re.compile(r"(?!(?:confirm|search)$)[A-Za-z0-9]{6,}")


class JazzHrSpider(TenantSpider):
    name = "jazzhr"
    about = About("JazzHR", "company, department, pay range, type, dates", "recorded responses")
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
        page = yield from fetch(f"{target.url}/jobs", check=_table)
        company, rows = _company(page), _table(page)

        def listed(cells: Selector) -> Listed:
            link = cells.css("a.job_title_link")
            row = replace(
                self.identified(page.urljoin(link.attrib["href"]), target.board),
                title=text_of(link),
                company=company,
                department=text_of(cells.css(".resumator_department")),
                places=[Place(text_of(cells.xpath("td[position() > 1][last()]")))],
                source="selector",
            )
            return self.listed(target, row)

        yield from each_row(rows, listed) if rows else [Total(0)]

    def read_hosted_board(self, target: Target) -> Steps:
        try:
            yield from super().read_hosted_board(target)
        except (NotFound, Disallowed):  # the feed is cached, and would outlive the board
            raise
        except Problem as problem:
            if not (jobs := (yield from optional(fetch(f"{FEED}/{target.board}", _open_jobs)))):
                raise
            yield from each_row(jobs, lambda job: self._from_feed(job, target))
            yield Shortfall(f"its pages could not be read ({problem}), and its feed has only the syndicated postings")

    def linked_row(self, link: Selector, found: Target) -> Posting:
        around = link.xpath("ancestor::*[self::tr or self::li][1]")
        place = text_of(around.css(".resumator-job-location-column") or around.css(".fa-map-marker").xpath(".."))
        return replace(super().linked_row(link, found), places=[Place(place)] if place else [])

    def shown_on(self, page: Answer) -> Posting:
        # "Department - Location - Type", where the department is optional.
        *_, department, place, kind = ["", "", "", *(text_of(page.css("h3.job_meta")) or "").split(" - ")]
        place = place or text_of(page.css(".job-attributes-container [title=Location]")) or ""
        return Posting(
            title=text_of(page.css("h1.job_title")),
            description=page.css("div.job_description, div#job_description, div#job-description").get(),
            company=text_of(page.css(".job_company")) or _company(page),
            department=department,
            places=[Place(place)] if place else [],
            employment_type=kind or text_of(page.css("#resumator-job-employment")),
            seniority=text_of(page.css("#resumator-job-experience")),
            source="selector",
        )

    def _from_feed(self, job: Data, target: Target) -> Posting:
        return replace(
            self.identified(job["url"], target.board),
            title=job("title"),
            description=job("description"),
            company=job("company"),
            department=job("department"),
            places=[Place(None, job("city"), job("state"), job("country"))],
            employment_type=job("type"),
            seniority=job("experience"),
        )


def _table(page: Answer) -> SelectorList[Selector]:
    page.check_ended()
    rows = page.css("tr[id^=row_job_]")
    if rows or (page.css("#job_listings_wrapper") and not page.css("a[href*='/details/'], a.job_title_link")):
        return rows
    raise Unreadable(f"{page.url} is not a list of jobs; the employer may have left JazzHR")


def _open_jobs(feed: Answer) -> list[Data]:
    [root], jobs = feed.xml_rows("jobs", "."), feed.xml_rows("jobs", "job")
    return [Data(job() | {"company": root("company")}) for job in jobs if (job("status") or "open").lower() == "open"]


def _company(page: Answer) -> str | None:
    scripts = page.css("script[type='application/ld+json']::text").getall()
    things = [each for script in scripts for each in json_values(script) if isinstance(each, dict)]
    return next((each.get("name") for each in things if each.get("@type") == "Organization"), None)
