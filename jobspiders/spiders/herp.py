"""HERP.

URLs: herp.careers/v1/{slug}[/{id}], and /careers/companies/{slug}[/jobs/{id}] on the vendor's job site.
Endpoints: /careers/api/v1/companies/{slug}, the whole board with its texts. There is none for one posting.
Traps: the API may not know every employer, whose own page then lists the board; `title` is a slogan, and `name` the
title; the advert is spread over several fields; pay has no currency, and places no country.
"""

import re
from dataclasses import replace
from urllib.parse import quote

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Profile,
    Steps,
    Target,
    Total,
    Url,
    fetch,
    fetch_json,
    sections,
    stand_in,
    whole_list,
)

SITE = "https://herp.careers"
WORKPLACES = {"FULL_REMOTEWORK": "remote", "HYBRID_REMOTEWORK": "hybrid"}
HEADINGS = {
    "title": None,
    "summary": "仕事概要",
    "requiredSkills": "必須スキル",
    "preferredSkills": "歓迎スキル",
    "personality": "求める人物像",
    "salary.text": "給与",
    "location": "勤務地",
    "formOfEmployment": "雇用形態",
    "workingConditions": "勤務体系",
    "trial": "試用期間",
    "welfare": "福利厚生",
}
_JOB = re.compile(r"[\w-]{12}", re.ASCII)


class HerpSpider(PlatformSpider):
    name = "herp"
    about = About("HERP", "company, logo, department, pay range, workplace, type, dates", "recorded responses")
    slug_url = SITE + "/v1/{}"
    frames = ("herp.careers/",)
    profile = Profile(default_country="JP")
    reads_posting_from_list = True
    examples = {
        f"{SITE}/v1/acme": "acme",
        f"{SITE}/v1/acme/requisition-groups/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99": "acme",
        f"{SITE}/v1/acme/aB3-dE5_gH7j/apply": "acme:aB3-dE5_gH7j",
        f"{SITE}/careers/companies/acme": "acme",
        f"{SITE}/careers/companies/acme/jobs/aB3-dE5_gH7j": "acme:aB3-dE5_gH7j",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.site == "herp.careers" and url.segments:
            case ["v1", slug, job, *_] | ["careers", "companies", slug, "jobs", job, *_] if _JOB.fullmatch(job):
                return cls.target(slug, f"{SITE}/v1/{quote(slug)}/{job}", job, slug=quote(slug))
            case ["v1", slug, *_] | ["careers", "companies", slug, *_]:
                return cls.target(slug, f"{SITE}/v1/{quote(slug)}", slug=quote(slug))
        return None

    def read_board(self, target: Target) -> Steps:
        company = yield from fetch_json(f"{SITE}/careers/api/v1/companies/{target['slug']}", "company", rows="jobs")
        yield from whole_list(company.rows("jobs"), lambda job: _posting(job, company, target), target)

    def read_hosted_board(self, target: Target) -> Steps:
        page = yield from fetch(target.url)
        rows = {row.posting_id: row for row in reversed(self.rows_on(page, target))}
        steps = [self.listed(target, row) for row in reversed(rows.values())]
        if page.css(".requisition-list") and len(page.css(".requisition-list-card")) == len(rows):
            yield Total(len(rows))
            yield from steps
        else:
            yield from stand_in(steps, target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        posting = super().posting_on(page, target, row)
        return replace(posting, company=posting.company or page.meta_tag("og:site_name"))


def _posting(job: Data, company: Data, target: Target) -> Posting:
    url, pay = f"{SITE}/v1/{target['slug']}/{job['id']}", job.part("salary")
    has_figures, kinds = pay("minimum") or pay("maximum"), job("jobEmploymentTypeIds") or []
    return Posting(
        posting_id=job["id"],
        url=url,
        apply_url=f"{url}/apply",
        title=job("name"),
        description=sections(*((heading, job(key)) for key, heading in HEADINGS.items())),
        company=company("companyName"),
        company_logo=company("companyLogoUrl"),
        department=job("jobRoles.0.parentJobRoleName"),
        places=[Place(city=each("cityName"), region=each("prefName")) for each in job.each("jobLocations")],
        workplace=WORKPLACES.get(job("jobRemoteworkType")),
        # The types are alternatives: a regular post that may also start freelance is still a regular post.
        employment_type="FULL_TIME" if "FULL_TIME" in kinds else ", ".join(kinds) or job("formOfEmployment"),
        pay=[Pay(pay("minimum"), pay("maximum"), "JPY", pay("period"))] if has_figures else [],
        posted_at=job("jobPublishedAt"),
        updated_at=job("updatedAt"),
    )
