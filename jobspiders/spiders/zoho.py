"""Zoho Recruit.

URLs: {tenant}.zohorecruit.{com,eu,in,...}/jobs/{page}[/{id}[/{slug}]], where the page is usually "Careers"; the same on
employers' domains, and a widget.
Endpoints: none. The board's page holds every job in a hidden input, and a posting's page holds it in a script.
Traps: one label names different tenants in different regions; a filled job may stay on the site, unpublished or locked;
each tenant chooses the keys of its rows, so the text is always taken from the posting's page.
"""

import json
import re
from urllib.parse import quote

from jobspiders.platforms import (
    VENDOR_LABELS,
    About,
    Answer,
    Data,
    Gone,
    Listed,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    inline_object,
    url_or_none,
    whole_list,
)

MAIN_PAGE = "Careers"
_HOST = re.compile(r"([\w-]+)\.zohorecruit\.(?:com\.)?[a-z]{2,3}")
_SYMBOL = re.compile(r"[$£¥\u20a0-\u20bf]")
_JOBS = re.compile(r"\bjobs ?= ?(?=JSON\.parse)")


class ZohoSpider(PlatformSpider):
    name = "zoho"
    about = About(
        "Zoho Recruit", "company, pay (as text), remote, type, experience, skills, posting date", "second-hand reports"
    )
    slug_url = "https://{}.zohorecruit.com/jobs/Careers"
    frames = (".zohorecruit.",)
    examples = {
        "https://acme.zohorecruit.com/jobs/Careers": "acme.zohorecruit.com",
        "https://acme.zohorecruit.eu/careers": "acme.zohorecruit.eu",
        "https://acme.zohorecruit.in/jobs/Campus": "acme.zohorecruit.in:campus",
        "https://acme.zohorecruit.com.au/jobs/Careers/5964000004012/Welder": "acme.zohorecruit.com.au:5964000004012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        return cls.locate(url.site, url) if host and not VENDOR_LABELS.fullmatch(host[1]) else None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        is_served = url.segments[:1] == ("jobs",) and ("Posting_Title" in html or "org_info" in html)
        return cls.locate(url.site, url) if is_served and ('id="jobs"' in html or _JOBS.search(html)) else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        widget = Data(inline_object(html, "rec_embed_js.load") if "rec_embed_js" in html else None)
        site = widget("site") and url_or_none(f"{widget('site')}/jobs/{widget('page_name') or MAIN_PAGE}")
        return cls.locate(site.site, site) if site else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["jobs", name, job, *_] if job.isdecimal():
                return cls.target(url.site, f"{url.origin}/jobs/{quote(name)}/{job}", job)
            case ["jobs", name, *_] if not name.isdecimal():
                # Each page has a list of its own, and closes only its own postings.
                section = "" if name.lower() == MAIN_PAGE.lower() else name.lower()
                return cls.target(url.site, f"{url.origin}/jobs/{quote(name)}", section=section)
            case [] | ["jobs" | "careers"]:
                return cls.target(url.site, f"{url.origin}/jobs/{MAIN_PAGE}")
        return None

    def read_board(self, target: Target) -> Steps:
        def read(page: Answer) -> tuple[list[Data], str | None]:
            return Data(json.loads(page.css("input#jobs").attrib["value"])).rows(), _company(page)

        def listed(job: Data) -> Listed:
            return self.listed(target, _posting(job, f"{target.url}/{job['id']}", company))

        jobs, company = yield from fetch(target.url, read)
        yield from whole_list(list(filter(_is_open, jobs)), listed, target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        job = next((each for each in page.script_data(_JOBS).each() if str(each("id")) == target.posting_id), None)
        if not job:
            return page.posting()
        if not _is_open(job):
            raise Gone("the posting is closed")
        return _posting(job, page.url, _company(page))


def _is_open(job: Data) -> bool:
    return job("Publish") is not False and not job("Is_Locked")


def _company(page: Answer) -> str | None:
    meta = Data(inline_object(page.css("input#meta::attr(value)").get() or page.text, '"org_info"'))
    return meta("company_name") or page.meta_tag("og:site_name")


def _posting(job: Data, url: str, company: str | None) -> Posting:
    skills, salary = job("Required_Skills"), str(job("Salary") or "")
    currency = None if _SYMBOL.search(salary) else job("Currency")  # the account's own, whatever the job pays in
    return Posting(
        posting_id=job["id"],
        url=url,
        title=job("Posting_Title") or job("Job_Opening_Name"),
        description=job("Job_Description"),
        company=company,
        places=[Place(None, job("City"), job("State"), job("Country") or job("Country1"))],
        workplace="remote" if job("Remote_Job") is True else None,
        employment_type=job("Job_Type"),
        pay=[Pay(currency=currency, text=salary)] if salary else [],
        experience=job("Work_Experience"),
        skills=[each.strip() for each in skills.split(",") if each.strip()] if isinstance(skills, str) else [],
        posted_at=job("Date_Opened"),
    )
