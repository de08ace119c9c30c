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

from jobspiders.platforms import (
    TEACHING,
    About,
    Answer,
    At,
    Data,
    Fetching,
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
    fetch,
    filled_from,
    paged,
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

        yield from paged(ask, lambda job: self.listed(target, _row(job)), in_turn=True)
        if "lastupdate" in Url.of(target.url).query:
            yield Shortfall("lastUpdate hides older postings that are still open; leave it out to list them all")

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        _check_load(page)
        posting = super().posting_on(page, target, row)
        if "echinacities" in (posting.company or "").lower():  # the site's name, not the employer's
            posting.company = posting.company_logo = None
        if shown := _SALARY_RANGE.search(page.shown_text):
            posting = replace(posting, pay=[Pay(text=shown[1])], sources=posting.sources | {"pay": "selector"})
        posting = filled_from(row, posting) if row else posting
        return replace(posting, pay=[replace(pay, is_rough=True) for pay in posting.pay])


def _row(job: Data) -> Posting:
    others = job("other_cities") or []
    return Posting(
        posting_id=job["id"],
        url=f"{SITE}/jobchapter/{job['id']}",
        title=job("title"),
        company=job("company_name"),
        places=[Place(city) for city in (job("city"), *(others if isinstance(others, list) else [others]))],
        employment_type=job("job_type"),
        pay=_own_pay(job),
        expires_at=job("end_time"),
    )


def _results(page: Answer) -> Page[Data]:
    _check_load(page)
    answer = page.script_data("_searchJobList")
    if str(answer("code")) != "200":
        raise ValueError("the page holds no list of jobs")
    return Page(answer.each("data.list"), int(answer["data.num"]))


def _check_load(response: Answer) -> None:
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
