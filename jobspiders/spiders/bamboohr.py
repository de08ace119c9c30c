"""BambooHR.

URLs: {company}.bamboohr.com/careers[/{id}], the older /jobs/ and /jobs/view.php?id={id}, and the widget on any domain.
Endpoints: /careers/company-info; /careers/list, which holds the whole board; /careers/{id}/detail; /jobs/embed2.php, a
list in HTML that stands in when the JSON one fails.
Traps: an unknown company redirects to the vendor's site; `isRemote` is null even on remote jobs, whose place is in
`atsLocation`; pay is free text with no currency code; the hosted pages are script shells.
"""

import re
from typing import Any

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.steps import Listed, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.platforms.base import About
from jobspiders.platforms.fallbacks import failing_with
from jobspiders.platforms.pages import text_of
from jobspiders.platforms.tenants import TenantSpider
from jobspiders.problems import Disallowed, Gone, Problem
from jobspiders.urls import Url

JSON = {"Accept": "application/json"}
WORKPLACES = {"0": "onsite", "1": "remote", "2": "hybrid"}


class BambooHrSpider(TenantSpider):
    name = "bamboohr"
    about = About(
        "BambooHR",
        "company, department, pay (as text), workplace, type, posting date",
        "recorded responses",
        "https://curtinmaritime.bamboohr.com/careers",
    )
    domains = ("bamboohr.com",)
    slug_url = "https://{}.bamboohr.com/careers"
    widget = re.compile(r"//([\w-]{1,63})\.bamboohr\.com/(?:js/(?:embed|jobs)|jobs/embed|careers/list)")
    examples = {
        "https://acme.bamboohr.com/careers": "acme",
        "https://acme.bamboohr.com/careers/41?source=aWQ9MTU": "acme:41",
        "https://acme.bamboohr.com/jobs/": "acme",
        "https://acme.bamboohr.com/jobs/view.php?id=41": "acme:41",
        "https://acme.bamboohr.com/jobs/embed2.php": "acme",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        page = f"https://{url.host}/careers"
        match url.segments:
            case ["careers", job, *_] | ["hiring", "jobs", job] if job.isdecimal():
                return cls.target(board, f"{page}/{job}", job, page=page)
            case ["jobs", "view.php" | "questions.php"] if (job := url.query.get("id", "")).isdecimal():
                return cls.target(board, f"{page}/{job}", job, page=page)
            case [] | ["careers" | "jobs", *_]:
                return cls.target(board, page, page=page)
        return None

    def read_board(self, target: Target) -> Steps:
        url = f"{target['page']}/company-info"
        yield self.ask(url, self.parse_company, headers=JSON, on_problem=self.without_company)

    read_posting = read_board

    def parse_company(self, response: TextResponse, target: Target) -> Steps:
        yield self._jobs(target, response.json()["result"]["name"])

    def without_company(self, problem: Problem, target: Target) -> Steps:
        yield self._jobs(target, None)

    def _jobs(self, target: Target, company: str | None) -> Request:
        if target.posting_id:
            return self._detail(target, target.posting_id, company)
        url, kwargs = f"{target['page']}/list", {"company": company}
        return self.ask(url, self.parse_list, headers=JSON, kwargs=kwargs, on_problem=self.list_failed)

    def _detail(self, target: Target, job: str, company: str | None) -> Request:
        kwargs = {"job": job, "company": company}
        return self.ask(f"{target['page']}/{job}/detail", self.parse_detail, headers=JSON, kwargs=kwargs)

    def parse_list(self, response: TextResponse, target: Target, company: str | None) -> Steps:
        def listed(row: dict[str, Any]) -> Listed:
            return Listed(_posting(row, row["id"], company, target), self._detail(target, row["id"], company))

        board = response.json()
        yield Total((board.get("meta") or {}).get("totalCount", len(board["result"])))
        yield from each_row(board["result"], listed)

    def parse_detail(
        self, response: TextResponse, target: Target, job: str, company: str | None, row: Posting | None = None
    ) -> Steps:
        opening = response.json()["result"]["jobOpening"]
        if (status := opening.get("jobOpeningStatus") or "Open").lower() != "open":
            raise Gone(f"the posting is closed: its status is {status!r:.40}")
        yield _posting(opening, job, company, target)

    def list_failed(self, problem: Problem, target: Target, company: str | None) -> Steps:
        def listed(item: Selector) -> Listed:
            job = item.css("a::attr(href)").re(r"(?:/careers/|\bid=)(\d+)")[0]
            row = Posting(
                posting_id=job,
                url=f"{target['page']}/{job}",
                title=text_of(item.css("a")),
                company=company,
                places=[Place(text_of(item.css(".BambooHR-ATS-Location")))],
                source="selector",
            )
            return Listed(row, self._detail(target, job, company))

        def parse_widget(response: TextResponse, target: Target) -> Steps:
            if not (items := response.css("li.BambooHR-ATS-Jobs-Item")):
                raise problem
            return each_row(items, listed)

        if isinstance(problem, Disallowed):
            raise problem
        url = f"https://{target.board}.bamboohr.com/jobs/embed2.php"
        yield self.ask(url, parse_widget, on_problem=failing_with(problem))


def _posting(opening: dict[str, Any], job: str, company: str | None, target: Target) -> Posting:
    """A detail, or a list row, which has the same shape without the text, the pay and the date."""
    office, home = opening.get("location") or {}, opening.get("atsLocation") or {}
    place = office if office.get("city") or not any(home.values()) else home
    return Posting(
        posting_id=job,
        url=f"{target['page']}/{job}",
        title=opening.get("jobOpeningName"),
        description=opening.get("description"),
        company=company,
        department=opening.get("departmentLabel"),
        places=[
            Place(
                city=place.get("city"),
                region=place.get("state") or place.get("province"),
                country=place.get("addressCountry") or place.get("country"),
            )
        ],
        workplace=WORKPLACES.get(str(opening.get("locationType")), "remote" if opening.get("isRemote") else None),
        employment_type=opening.get("employmentStatusLabel"),
        pay=[Pay(text=pay)] if (pay := opening.get("compensation")) else [],
        posted_at=opening.get("datePosted"),
    )
