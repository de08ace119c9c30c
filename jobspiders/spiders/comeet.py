"""Comeet (Spark Hire Recruit).

URLs: www.comeet.com/jobs/{slug}/{company uid}[/{title}/{position uid}], and the widget on any domain.
Endpoints: the board's page holds every job in `COMPANY_POSITIONS_DATA`; the widget's list, which needs the public token
printed beside it, is www.comeet.co/careers-api/2.0/company/{uid}/positions.
Traps: the widget names no slug, so the board in an id is the company's uid; a position in several places is a row for
each, with the place's uid after its own; `location.name` is only a label; the one date is that of the last edit.
"""

import re

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Gone,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    fetch_json,
    sections,
    whole_list,
)

SITE = "https://www.comeet.com/jobs"
API = "https://www.comeet.co/careers-api/2.0/company"
POSITIONS = "COMPANY_POSITIONS_DATA"
UID = r"[0-9A-Fa-f]{2}\.[0-9A-Fa-f]{3}"
POSITION = rf"{UID}(?:-{UID})?"
_ASSIGNED = r"""["']?\s{0,30}[:=]\s{0,30}["']?"""


class ComeetSpider(PlatformSpider):
    name = "comeet"
    about = About(
        "Comeet (Spark Hire Recruit)",
        "company, department, workplace, type, seniority; one position in several places shares an `opening_id`",
        "recorded responses",
    )
    frames = ("comeet.co",)
    reads_posting_from_list = True
    examples = {
        "https://www.comeet.com/jobs/acme/A1.00B": "a1.00b",
        "https://comeet.co/jobs/acme/A1.00B/welder/c2.d3e": "a1.00b:C2.D3E",
        "https://www.comeet.com/jobs/acme/A1.00B/welder/C2.D3E-4F.50A": "a1.00b:C2.D3E-4F.50A",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.host.removeprefix("www."), url.segments:
            case "comeet.com" | "comeet.co", ["jobs", slug, company, *rest] if re.fullmatch(UID, company):
                job = rest[1] if len(rest) > 1 and re.fullmatch(POSITION, rest[1]) else None
                return cls._target(slug, company, job, title=rest[0] if job else "")
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        if "comeet" not in html and "COMEET" not in html:
            return None
        company = re.search(rf"(?:(?:company|comeet)[-_]uid{_ASSIGNED}|careers-api/2\.0/company/)({UID})\b", html)
        token = re.search(rf"token{_ASSIGNED}([0-9A-F]{{20,60}})\b", html)
        if not (company and token):
            return None
        jobs = re.findall(rf"[/=]({POSITION})(?![\w.])", url.text)
        job = next((each for each in jobs if each.upper() != company[1].upper()), None)
        return cls._target(url.domain_label, company[1], job, token=token[1])

    @classmethod
    def _target(cls, slug: str, company: str, job: str | None, title: str = "job", token: str = "") -> Target:
        page, job = f"{SITE}/{slug}/{company.upper()}", job and job.upper()
        return cls.target(company, f"{page}/{title}/{job}" if job else page, job, page=page, token=token)

    def read_board(self, target: Target) -> Steps:
        if token := target["token"]:
            url = f"{API}/{target.board.upper()}/positions?token={token}&details=true"
            jobs = (yield from fetch_json(url, rows="")).rows()
        else:
            jobs = yield from fetch(target["page"], _positions)
        public = [job for job in jobs if not job("is_internal")]
        yield from whole_list(public, lambda job: _posting(job, target), target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        own, listed = page.script_data("POSITION_DATA"), page.script_data(POSITIONS)
        for job in (own, *listed.each()):
            if job("uid") == target.posting_id:
                return _posting(job, target)
        if listed and not own:
            raise Gone("the posting is closed: its page shows only other jobs")
        return super().posting_on(page, target, row)


def _positions(page: Answer) -> list[Data]:
    if (jobs := page.script_data(POSITIONS))() is None:
        raise Unreadable("its page holds no jobs data; Comeet may be down, or have changed")
    return jobs.rows()


def _posting(job: Data, target: Target) -> Posting:
    place, details = job.part("location"), job.each("details") or job.each("custom_fields.details")
    details.sort(key=lambda each: each("order") or 0)
    return Posting(
        posting_id=job["uid"],
        url=job("url_comeet_hosted_page") or f"{target['page']}/job/{job['uid']}",
        opening_id=f"{target.platform}:{target.board}:{job['uid'].partition('-')[0]}",
        title=job("name"),
        description=sections(*((each("name"), each("value")) for each in details)),
        company=job("company_name"),
        department=job("department"),
        places=[Place(None if place("city") else place("name"), place("city"), place("state"), place("country"))],
        workplace=job("workplace_type") or ("remote" if place("is_remote") else None),
        employment_type=job("employment_type"),
        seniority=job("experience_level"),
        updated_at=job("time_updated"),
    )
