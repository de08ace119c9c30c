"""eChinacities Jobs.

URLs: jobs.echinacities.com/jobs/search[?keyword=...], and /jobchapter/{id} for a posting.
Endpoints: the search page, whose rows are in the script variable `_searchJobList`; each posting's page.
Traps: `per_page` is the offset, and `page` is ignored; an overloaded site answers 200 with one line of text; a row's
description is a stub, and its `refresh_time` a bump; pay comes in two currencies, one of them converted, and may
contradict the advert; not every job is in China.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from scrapy.http import TextResponse

from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Listed, NextPage, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.hosted import check_landing, closed_only_if_stated, posting_on_page
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.teaching import TEACHING
from jobspiders.problems import NeedsBrowser, Unreadable
from jobspiders.urls import Url

SITE = "https://jobs.echinacities.com"
BOARD = "jobs"  # a posting has one id, whichever search lists it
_NOT_FILTERS = ("per_page", "page", "p", "pagenum", "page_no", "lang")
_SPELLINGS = {name.lower(): name for name in ("jobType", "lastUpdate", "employeeId")}
_OVERLOADED = "服务器负载过高"
_SALARY_RANGE = re.compile(r"Salary Range\s*[:：]\s*(\d[\d,. -]{0,30}[A-Z]{3}\s*/\s*[A-Za-z]+)")
_MAX_FIGURE = re.compile(r"\d[\d,.]*(?=\D*$)")


class EChinaCitiesSpider(PlatformSpider):
    name = "echinacities"
    has_one_employer = False
    about = About(
        "eChinacities",
        "company, type, closing date; pay where the advert does not contradict it",
        "second-hand reports",
    )
    pace = Pace(concurrency=1, delay=2)  # about 14 quick requests bring a 403
    profile = TEACHING
    examples = {
        f"{SITE}/jobs/search": "jobs",
        f"{SITE}/jobs/search/?keyword=Maths&lang=en&per_page=25": "jobs:keyword=maths",
        f"{SITE}/jobchapter/1350004012": "jobs:1350004012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.host == "jobs.echinacities.com" and url.segments:
            case ["jobchapter", job, *_] if job.isdecimal():
                return cls.target(BOARD, f"{SITE}/jobchapter/{job}", job)
            case [] | ["jobs"] | ["jobs", "search"]:
                filters = sorted(
                    (_SPELLINGS.get(name, name), value)
                    for name, value in url.query.items()
                    if name not in _NOT_FILTERS and value != "0"
                )
                page = f"{SITE}/jobs/search?{urlencode([*filters, ('lang', 'en')])}"
                return cls.target(BOARD, page, section=urlencode(filters).lower())
        return None

    def read_board(self, target: Target) -> Steps:
        yield get(target.url, self.parse_list, kwargs={"offset": 0})

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_hosted_posting)

    def read_hosted_page(self, target: Target) -> Steps:
        return ()

    def parse_list(self, response: TextResponse, target: Target, offset: int) -> Steps:
        _check_load(response)
        answer = inline_object(response.text, "_searchJobList")
        if not answer or int(answer["code"]) != 200:
            raise ValueError("the page holds no list of jobs")
        jobs, total = answer["data"]["list"] or [], Total(answer["data"]["num"])
        yield total
        yield from each_row(jobs, self._listed)
        if (offset := offset + len(jobs)) < total.count:
            yield NextPage(get(f"{target.url}&per_page={offset}", self.parse_list, kwargs={"offset": offset}))
        if "lastupdate" in Url.of(target.url).query:
            yield Shortfall("lastUpdate hides older postings that are still open; leave it out to find closed ones")

    def _listed(self, job: dict[str, Any]) -> Listed:
        others = job.get("other_cities") or []
        row = Posting(
            posting_id=job["id"],
            url=f"{SITE}/jobchapter/{job['id']}",
            title=job.get("title"),
            company=job.get("company_name"),
            places=[Place(city) for city in (job.get("city"), *(others if isinstance(others, list) else [others]))],
            employment_type=job.get("job_type"),
            pay=_own_pay(job),
            expires_at=job.get("end_time"),
        )
        return Listed(row, get(row.url, self.parse_hosted_posting))

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        _check_load(response)
        check_landing(self.route(Url.of(response.url)))
        with closed_only_if_stated(response, NeedsBrowser):
            posting = posting_on_page(response)
        if "echinacities" in (posting.company or "").lower():  # the site's name, not the employer's
            posting.company = posting.company_logo = None
        if shown := _SALARY_RANGE.search(" ".join(response.xpath("//body//text()[not(parent::script)]").getall())):
            posting = replace(posting, pay=[Pay(text=shown[1])], sources=posting.sources | {"pay": "selector"})
        posting = filled_from(row, posting) if row else replace(posting, posting_id=target.posting_id, url=target.url)
        yield replace(posting, pay=[]) if _contradicts_pay(posting) else posting


def _check_load(response: TextResponse) -> None:
    if response.text.lstrip("\ufeff \r\n").startswith(_OVERLOADED):
        raise Unreadable("the site says that it is overloaded; try again later, with a longer DOWNLOAD_DELAY")


def _own_pay(job: dict[str, Any]) -> list[Pay]:
    """The figures that the employer typed, which are rounder than their conversion."""

    def roundness(words: str) -> int:
        figure = found[0].replace(",", "") if (found := _MAX_FIGURE.search(words)) else ""
        return len(figure) - len(figure.rstrip("0")) if figure.strip("0.") and "." not in figure else -1

    stated = [each for key in ("salary", "salaryRmb", "salaryDollar") if isinstance(each := job.get(key), str)]
    whole = [each for each in stated if "/" in each]
    return [Pay(text=max(whole, key=roundness))] if whole else []


def _contradicts_pay(posting: Posting) -> bool:
    """Whether the advert gives other figures, or the same for another period. Its words then count, not the form's."""
    from jobspiders.fields.places import resolve_places
    from jobspiders.fields.salary import read_pay
    from jobspiders.fields.salary.mentions import find_mentions
    from jobspiders.fields.salary.structured import repeated
    from jobspiders.text.richtext import rich_text

    field = next((each for pay in posting.pay for each in find_mentions(pay.text or "")), None)
    if not field:
        return False
    title, text = posting.title or "", _SALARY_RANGE.sub("", rich_text(posting.description).text)
    same = repeated(field.low, field.high, find_mentions(f"{title}\n{text}"))
    if same and all(each.period not in (None, field.period) for each in same):
        return True
    places = [place for place in posting.places if isinstance(place.text or "", str)]
    told = read_pay([], title, text, locations=resolve_places(places)).salaries
    return bool(told) and all((each["min"], each["max"]) != (field.low, field.high) for each in told)
