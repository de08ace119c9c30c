"""Breezy HR.

URLs: {company}.breezy.hr[/p/{id}-{slug}], the same paths on an employer's domain, and the widget on any domain.
Endpoints: /json?verbose=true holds the whole board; a job that comes without its text is completed from its page.
Traps: an unknown company redirects to the vendor's site; bursts get a 403, counted across companies; `locations` may be
empty while `location` is set; pay is a display string with a symbol and no currency code.
"""

import re
from dataclasses import replace

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Pace,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch_json,
    text_of,
    whole_list,
)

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
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        """Only a working /json confirms it."""
        found = cls.locate(cls.board_of(url), url)
        return found if found and (found.posting_id or "breezy.hr/breezy-portal" in html) else None

    def read_board(self, target: Target) -> Steps:
        jobs = yield from fetch_json(f"{target['site']}/json?verbose=true", rows="")
        yield from self.with_texts(whole_list(jobs.rows(), lambda job: _posting(job, target), target), target)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        return replace(
            super().linked_row(link, found),
            department=text_of(link.css("li.department")),
            places=[Place(place)] if (place := text_of(link.css("li.location"))) else [],
        )

    def shown_on(self, page: Answer) -> Posting:
        return Posting(description=page.css("div.description").get(), source="selector")


def _posting(job: Data, target: Target) -> Posting:
    locations = job.each("locations") or [job.part("location")]
    remote = [each("remote_details.value") or "remote" for each in locations if each("is_remote")]
    return Posting(
        posting_id=job["id"],
        board=(job("company.friendly_id") or "").lower() if "." in target.board else "",  # on its own domain
        url=job["url"],
        apply_url=f"{job['url']}/apply",
        title=job("name"),
        description=job("description"),
        company=job("company.name"),
        company_logo=job("company.logo_url"),
        department=job("department"),
        places=[_place(each) for each in locations],
        remote_places=[_place(each) for each in locations if each("remote_details.value") == "remote-location"],
        workplace=", ".join(dict.fromkeys(remote)),
        employment_type=job("type.id"),
        seniority=job("experience.name"),
        education=job("education.name"),
        pay=[Pay(text=pay)] if (pay := job("salary")) else [],
        posted_at=job("published_date"),
    )


def _place(location: Data) -> Place:
    if not location("city"):  # `state` may then be left over from an office; `name` is what the advert shows
        return Place(location("name"), country=location("country.id"))
    return Place(None, location("city"), location("state.name"), location("country.id"))
