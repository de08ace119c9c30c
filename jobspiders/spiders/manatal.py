"""Manatal.

URLs: www.careers-page.com/{slug}[/job/{HASH}], the newer {slug}.careers-page.com[/jobs/{uuid}], and frames of these.
Endpoints: core.api.manatal.com/open/v3/career-page/{slug}/ is the account and /jobs/ its list, with the hosted page's
own list to stand in; the newer sites have api.careers-page.com/open/v1/career-pages/{slug}/job-posts.
Traps: the two kinds of site have separate lists and ids; the page size asked for may be ignored; without `ordering`
rows move between pages; pay has no period; `organization_name` may be an agency's client or a department; lists have no
dates, and a page's `validThrough` is always a month ahead.
"""

import re
from contextlib import suppress
from dataclasses import replace

from jobspiders.platforms import (
    UUID,
    VENDOR_LABELS,
    About,
    Answer,
    Data,
    Fetching,
    NotFound,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unread,
    Url,
    either,
    fetch,
    fetch_json,
    fetch_page,
    optional,
    paged,
)

SITE = "https://www.careers-page.com"
API = "https://core.api.manatal.com/open/v3/career-page"
PORTAL_LIST = "https://api.careers-page.com/open/v1/career-pages/{}/job-posts?page={}&size=100"
LIST_QUERY = "page_size=100&ordering=-is_pinned_in_career_page,-last_published_at"


class ManatalSpider(PlatformSpider):
    name = "manatal"
    about = About(
        "Manatal",
        "company (often an agency), pay range (without a period), type, remote",
        "recorded responses",
        caveat="the newer sites, `{slug}.careers-page.com`, are read from second-hand reports",
    )
    slug_url = SITE + "/{}"
    frames = ("careers-page.com",)
    reads_posting_from_list = True
    examples = {
        "https://www.careers-page.com/acme": "acme",
        "https://careers-page.com/acme/job/l4w7x9ry/apply": "acme:L4W7X9RY",
        "https://acme.careers-page.com/?page=2": "acme:portal",
        "https://acme.careers-page.com/jobs/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/refer": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        label = "www" if url.host == "careers-page.com" else url.under("careers-page.com")
        if not label or (label != "www" and VENDOR_LABELS.fullmatch(label)):
            return None
        match url.segments if label == "www" else (label, *url.segments):
            case [slug, "jobs", job, *_] if label != "www" and UUID.fullmatch(job):
                return cls.target(slug, f"{url.origin}/jobs/{job.lower()}", job.lower(), section="portal")
            case [slug, "job" | "jobs", job, *_] if job.isalnum():
                return cls.target(slug, f"{SITE}/{slug}/job/{job.upper()}", job.upper())
            case [slug] | [slug, "jobs"] if label != "www":
                return cls.target(slug, f"{url.origin}/", section="portal")
            case [slug] | [slug, "jobs"] if re.fullmatch(r"[\w-]+", slug):
                return cls.target(slug, f"{SITE}/{slug}")
        return None

    def read_board(self, target: Target) -> Steps:
        company = yield from _company(target)
        if "section" in target.parts:
            with suppress(NotFound):  # an account of the older kind
                yield from paged(
                    lambda at: fetch_page(PORTAL_LIST.format(target.board, at.number), "items", "total"),
                    lambda job: _from_portal(job, target, company),
                )
                return
        yield from either(_list(f"{API}/{target.board}", target, company), _hosted_list(target, company))

    def read_posting(self, target: Target) -> Steps:
        return self.read_detail(target, None) if "section" in target.parts else self.read_board(target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        return replace(super().posting_on(page, target, row), expires_at=None)


def _company(target: Target) -> Fetching[Posting]:
    if account := (yield from optional(fetch_json(f"{API}/{target.board}/", having="name"))):
        return Posting(company=account("name"), company_logo=account("logo"))
    page = None if target.posting_id else (yield from optional(fetch(target.url)))
    name, ending, _ = (page.title if page else "").partition(" | Career Page")
    return Posting(company=name.removeprefix("- ") if ending else None)


def _list(api: str, target: Target, company: Posting) -> Steps:
    return paged(
        lambda at: fetch_page(f"{api}/jobs/?page={at.number}&{LIST_QUERY}", "results", "count", cursor="next"),
        lambda job: _posting(job, target, company),
        target,
    )


def _hosted_list(target: Target, company: Posting) -> Steps:
    yield Unread(("employment_type", "workplace"))
    yield from _list(f"{SITE}/api/v1.0/c/{target.board}", target, company)


def _posting(job: Data, target: Target, company: Posting) -> Posting:
    url = f"{SITE}/{target.board}/job/{job['hash']}"
    has_pay = job("is_salary_visible") and (job("salary_min") or job("salary_max"))
    return replace(
        company,
        posting_id=job["hash"],
        url=url,
        apply_url=f"{url}/apply",
        title=job("position_name"),
        description=job("description"),
        places=[Place(None, job("city"), (job("state") or "").removeprefix("State of "), job("country"))],
        fallback_places=[Place(job("location_display"))],
        workplace="remote" if job("is_remote") else None,
        employment_type=job("contract_details"),
        pay=[Pay(job("salary_min"), job("salary_max"), job("currency_code"))] if has_pay else [],
    )


def _from_portal(job: Data, target: Target, company: Posting) -> Posting:
    text, place = job.part("translations.0"), job.part("location")
    return replace(
        company,
        posting_id=job["id"],
        url=f"{target.url}jobs/{job['id']}",
        title=text("name"),
        description=text("description"),
        places=[Place(None, place("city"), place("state"), place("country"))],
        workplace="remote" if job("is_remote") else None,
        employment_type=job("contract_details"),
    )
