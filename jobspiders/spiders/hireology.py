"""Hireology.

URLs: careers.hireology.com/{slug}[/{id}/description], {slug}.hireology.careers, and the same site on any domain.
Endpoints: api.hireology.com/v2/public/careers/{slug}, 100 whole postings a page; there is none for one posting.
Traps: a list may hold jobs that are not open, and counts them; a place has no country, and pay no currency; an amount
that is not set is "0.0"; one board may serve several businesses; the board's page is a script shell.
"""

import re

from jobspiders.platforms import (
    VENDOR_LABELS,
    About,
    At,
    Data,
    Failed,
    Fetching,
    Gone,
    Listed,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch_json,
    paged,
    without_links,
)

SITE = "https://careers.hireology.com"
API = "https://api.hireology.com/v2/public/careers"
PAGE_SIZE = 100
_SLUG_IN_PAGE = r"""(?:api\.hireology\.com/v\d/(?:public/)?careers/|careersPath["']?\s{0,9}:\s{0,9}["'])([\w-]+)"""


class HireologySpider(PlatformSpider):
    name = "hireology"
    about = About(
        "Hireology", "company, department, pay (without a currency), type, remote, posting date", "second-hand reports"
    )
    slug_url = SITE + "/{}"
    frames = ("hireology",)
    has_one_employer = False
    reads_posting_from_list = True
    hosts_script_shells = True
    examples = {
        "https://careers.hireology.com/acme": "acme",
        "https://careers.hireology.com/acme/4012/description?source=x": "acme:4012",
        "https://acme.hireology.careers/": "acme",
        "https://acme.hireology.careers/4012/description": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if slug := url.under("hireology.careers"):
            return cls._target(slug, url)
        return cls._target(url.segments[0], url) if url.host == "careers.hireology.com" and url.segments else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        named = re.search(_SLUG_IN_PAGE, without_links(html)) if "hireology" in html else None
        return cls._target(named[1], url) if named else None

    @classmethod
    def _target(cls, slug: str, url: Url) -> Target | None:
        if VENDOR_LABELS.fullmatch(slug) or not re.fullmatch(r"[\w-]+", slug):
            return None
        match [each for each in url.segments if each != slug]:
            case [job] | [*_, job, "description" | "application" | "apply"] if job.isdecimal():
                return cls.target(slug, f"{SITE}/{slug}/{job}/description", job)
        return cls.target(slug, f"{SITE}/{slug}")

    def read_board(self, target: Target) -> Steps:
        def read(job: Data) -> Posting | Listed:
            posting = _posting(job, target)
            return posting if job("status") in (None, "Open") else Listed(posting, _closed(job("status")))

        return paged(lambda at: _page(target, at), read, target)


def _page(target: Target, at: At) -> Fetching[Page[Data]]:
    url = f"{API}/{target.board}?page={at.number}&page_size={PAGE_SIZE}&sort=jobs.created_at&sort_dir=desc"
    page = yield from fetch_json(url, rows="data")
    rows, total = page.rows("data"), page("count")
    return Page(rows, total, None if total is None else at.offset + len(rows) < total)


def _closed(status: object) -> Steps:
    """As a row's detail, this closes the row and leaves it counted."""
    yield Failed(Gone(f"the posting is closed: its status is {status!r:.40}"))


def _posting(job: Data, target: Target) -> Posting:
    return Posting(
        posting_id=str(job["id"]),
        url=job("career_site_url") or f"{SITE}/{target.board}/{job['id']}/description",
        title=job("name"),
        description=job("job_description"),
        company=job("organization.name"),
        department=job("job_family.name"),
        places=[Place(None, each("city"), each("state"), each("country")) for each in job.each("locations")],
        workplace="remote" if job("remote") else None,
        employment_type=job("employment_status"),
        pay=_pay(job.part("compensation")),
        posted_at=job("created_at"),
    )


def _pay(pay: Data) -> list[Pay]:
    names = ("comp_range_min", "comp_range_max") if pay("is_comp_range") else ("comp_single_amount",) * 2
    low, high = (pay(name) if re.search("[1-9]", str(pay(name))) else None for name in names)
    return [Pay(low, high, period=pay("comp_period"))] if low or high else []
