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
    Data,
    Fetching,
    Gone,
    Listed,
    Pay,
    Place,
    Posting,
    Problem,
    Steps,
    Target,
    TenantSpider,
    Total,
    Url,
    each_row,
    fetch,
    fetch_json,
    optional,
    text_of,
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
        page = target["page"]
        company = yield from _company(page)

        def listed(row: Posting) -> Listed:
            return Listed(row, _detail(page, str(row.posting_id), company))

        try:
            board = yield from fetch_json(f"{page}/list", rows="result")
        except Problem:
            widget = yield from optional(fetch(f"https://{target.board}.bamboohr.com/jobs/embed2.php"))
            if not (widget and (items := widget.css("li.BambooHR-ATS-Jobs-Item"))):
                raise
            yield from each_row(items, lambda item: listed(_widget_row(item, page, company)))
            return
        yield Total(board("meta.totalCount") or len(board["result"]))
        yield from each_row(board.rows("result"), lambda row: listed(_posting(row, row["id"], page, company)))

    def read_posting(self, target: Target) -> Steps:
        company = yield from _company(target["page"])
        yield from _detail(target["page"], str(target.posting_id), company)


def _company(page: str) -> Fetching[str | None]:
    name = yield from optional(fetch_json(f"{page}/company-info", "result.name"))
    return name() if name else None


def _detail(page: str, job: str, company: str | None) -> Steps:
    opening = yield from fetch_json(f"{page}/{job}/detail", "result.jobOpening")
    if (status := opening("jobOpeningStatus") or "Open").lower() != "open":
        raise Gone(f"the posting is closed: its status is {status!r:.40}")
    yield _posting(opening, job, page, company)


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
