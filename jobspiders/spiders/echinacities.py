"""eChinacities Jobs.

URLs: jobs.echinacities.com/jobs/search[?keyword=...], and /jobchapter/{id} for a posting.
Endpoints: the search page, whose rows are in the script variable `_searchJobList`; each posting's page.
Traps: `per_page` is the offset, and `page` is ignored; an overloaded site answers 200 with one line of text; a row's
description is a stub, and its `refresh_time` a bump; pay comes in two currencies, one of them converted, and may
contradict the advert; not every job is in China.
"""

import re
from dataclasses import replace
from urllib.parse import urlencode

from scrapy.http import TextResponse

from jobspiders.platforms import (
    TEACHING,
    About,
    At,
    Data,
    Fetching,
    Listed,
    NeedsBrowser,
    Pace,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Unreadable,
    Url,
    check_landing,
    closed_only_if_stated,
    fetch,
    filled_from,
    inline_object,
    paged,
    posting_on_page,
)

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
        def ask(at: At) -> Fetching[Page[Data]]:
            return fetch(f"{target.url}&per_page={at.offset}" if at.offset else target.url, _results)

        yield from paged(ask, lambda job: self._listed(job, target), in_turn=True)
        if "lastupdate" in Url.of(target.url).query:
            yield Shortfall("lastUpdate hides older postings that are still open; leave it out to list them all")

    def _listed(self, job: Data, target: Target) -> Listed:
        others = job("other_cities") or []
        row = Posting(
            posting_id=job["id"],
            url=f"{SITE}/jobchapter/{job['id']}",
            title=job("title"),
            company=job("company_name"),
            places=[Place(city) for city in (job("city"), *(others if isinstance(others, list) else [others]))],
            employment_type=job("job_type"),
            pay=_own_pay(job),
            expires_at=job("end_time"),
        )
        return Listed(row, self.read_hosted_posting(target, row))

    def posting_on(self, page: TextResponse, target: Target, row: Posting | None) -> Posting:
        _check_load(page)
        check_landing(self.route(Url.of(page.url)))
        with closed_only_if_stated(page, NeedsBrowser):
            posting = posting_on_page(page)
        if "echinacities" in (posting.company or "").lower():  # the site's name, not the employer's
            posting.company = posting.company_logo = None
        if shown := _SALARY_RANGE.search(" ".join(page.xpath("//body//text()[not(parent::script)]").getall())):
            posting = replace(posting, pay=[Pay(text=shown[1])], sources=posting.sources | {"pay": "selector"})
        posting = filled_from(row, posting) if row else replace(posting, posting_id=target.posting_id)
        return replace(posting, pay=[replace(pay, is_rough=True) for pay in posting.pay])


def _results(page: TextResponse) -> Page[Data]:
    _check_load(page)
    answer = Data(inline_object(page.text, "_searchJobList"))
    if str(answer("code")) != "200":
        raise ValueError("the page holds no list of jobs")
    return Page(answer.each("data.list"), int(answer["data.num"]))


def _check_load(response: TextResponse) -> None:
    if response.text.lstrip("\ufeff \r\n").startswith(_OVERLOADED):
        raise Unreadable("the site says that it is overloaded; try again later, with a longer DOWNLOAD_DELAY")


def _own_pay(job: Data) -> list[Pay]:
    """The figures that the employer typed, which are rounder than their conversion."""

    def roundness(words: str) -> int:
        figure = found[0].replace(",", "") if (found := _MAX_FIGURE.search(words)) else ""
        return len(figure) - len(figure.rstrip("0")) if figure.strip("0.") and "." not in figure else -1

    stated = [each for key in ("salary", "salaryRmb", "salaryDollar") if isinstance(each := job(key), str)]
    whole = [each for each in stated if "/" in each]
    return [Pay(text=max(whole, key=roundness), is_rough=True)] if whole else []
