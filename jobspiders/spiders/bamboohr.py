"""BambooHR.

URLs: {company}.bamboohr.com/careers[/{id}], the older /jobs/ and /jobs/view.php?id={id}, and the widget on any domain.
Endpoints: /careers/company-info; /careers/list, which holds the whole board; /careers/{id}/detail; /jobs/embed2.php, a
list in HTML that stands in when the JSON one fails.
Traps: an unknown company redirects to the vendor's site; `isRemote` is null even on remote jobs, whose place is in
`atsLocation`; pay is free text with no currency code; the hosted pages are script shells.
"""

import re

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    Data,
    Fetching,
    Gone,
    Listed,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    each_row,
    either,
    fetch,
    fetch_json,
    list_unread,
    optional,
    text_of,
    whole_list,
)

WORKPLACES = {"0": "onsite", "1": "remote", "2": "hybrid"}


class BambooHrSpider(TenantSpider):
    name = "bamboohr"
    about = About(
        "BambooHR",
        "company, department, pay (as text), workplace, type, posting date",
        "recorded responses",
        "https://curtinmaritime.bamboohr.com/careers",
        caveat="some employers' robots.txt closes the widget's list, so nothing stands in while the usual list is down",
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
        company = yield from _company(target)
        yield from either(self._list(target, company), self._widget_list(target, company))

    def _list(self, target: Target, company: str | None) -> Steps:
        def listed(job: Data) -> Listed:
            return self.listed(target, _posting(job, job["id"], target["page"], company))

        board = yield from fetch_json(f"{target['page']}/list", rows="result")
        yield from whole_list(board.rows("result"), listed, target, board("meta.totalCount"))

    def _widget_list(self, target: Target, company: str | None) -> Steps:
        widget = yield from fetch(f"https://{target.board}.bamboohr.com/jobs/embed2.php", check=Answer.check_ended)
        if not (items := widget.css("li.BambooHR-ATS-Jobs-Item")):
            raise list_unread(target)
        yield from each_row(items, lambda item: self.listed(target, _widget_row(item, target["page"], company)))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        company = row.company if row else (yield from _company(target))
        opening = yield from fetch_json(f"{target['page']}/{target.posting_id}/detail", "result.jobOpening")
        if (status := opening("jobOpeningStatus") or "Open").lower() != "open":
            raise Gone(f"the posting is closed: its status is {status!r:.40}")
        yield _posting(opening, str(target.posting_id), target["page"], company)


def _company(target: Target) -> Fetching[str | None]:
    name = yield from optional(fetch_json(f"{target['page']}/company-info", "result.name"))
    return name() if name else None


def _widget_row(item: Selector, page: str, company: str | None) -> Posting:
    job = item.css("a::attr(href)").re(r"(?:/careers/|\bid=)(\d+)")[0]
    return Posting(
        posting_id=job,
        url=f"{page}/{job}",
        title=text_of(item.css("a")),
        company=company,
        places=[Place(text_of(item.css(".BambooHR-ATS-Location")))],
        source="selector",
    )


def _posting(opening: Data, job: str, page: str, company: str | None) -> Posting:
    """A detail, or a list row, which has the same shape without the text, the pay and the date."""
    has_home = any((opening("atsLocation") or {}).values())
    place = opening.part("atsLocation" if has_home and not opening("location.city") else "location")
    region, country = place("state") or place("province"), place("addressCountry") or place("country")
    return Posting(
        posting_id=job,
        url=f"{page}/{job}",
        title=opening("jobOpeningName"),
        description=opening("description"),
        company=company,
        department=opening("departmentLabel"),
        places=[Place(city=place("city"), region=region, country=country)],
        workplace=WORKPLACES.get(str(opening("locationType")), "remote" if opening("isRemote") else None),
        employment_type=opening("employmentStatusLabel"),
        seniority=opening("minimumExperience"),
        pay=[Pay(text=pay)] if (pay := opening("compensation")) else [],
        posted_at=opening("datePosted"),
    )
