"""HRM Direct, the older career pages of ClearCompany.

URLs: {company}.hrmdirect.com/employment/job-openings.php, and job-opening.php?req={n}&req_loc={n} for a posting.
Endpoints: those pages. With `search=true` the list holds the whole board, and without it only a form.
Traps: a requisition has a posting for each of its places; the employer's welcome surrounds the advert; a place may
lack its city or its state; the list states no total, and only some employers give it a column of dates.
"""

import re
from dataclasses import replace

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    Listed,
    Place,
    Posting,
    Shortfall,
    Steps,
    Target,
    TenantSpider,
    Total,
    Url,
    each_row,
    fetch,
    posting_from_fields,
    text_of,
)

_ROWS = "tr[data-req-id], tr.reqitem, tr.reqitem1"
_EMPLOYER = re.compile(r"Careers at (.{1,100})", re.IGNORECASE)


class HrmDirectSpider(TenantSpider):
    name = "hrmdirect"
    about = About("HRM Direct", "company, department; type, pay and date where published", "second-hand reports")
    domains = ("hrmdirect.com",)
    slug_url = "https://{}.hrmdirect.com/employment/job-openings.php"
    examples = {
        "https://acme.hrmdirect.com/": "acme",
        "https://acme.hrmdirect.com/employment/job-openings.php?search=true&dept=-1": "acme",
        "https://acme.hrmdirect.com/employment/job-opening.php?req=4012&req_loc=77&&#job": "acme:4012-77",
        "http://acme.hrmdirect.com/employment/view.php?req=4012": "acme:4012",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        pages = f"https://{url.host}/employment"
        job, place = url.query.get("req", ""), url.query.get("req_loc", "")
        match url.segments:
            case ["employment", _] if job.isdecimal() and place.isdecimal():
                return cls.target(board, f"{pages}/job-opening.php?req={job}&req_loc={place}", f"{job}-{place}")
            case ["employment", _] if job.isdecimal():
                return cls.target(board, f"{pages}/job-opening.php?req={job}", job)
            case [] | ["employment"] | ["employment", "job-openings.php" | "openings.php" | "index.php"]:
                return cls.target(board, f"{pages}/job-openings.php?search=true")
        return None

    def read_board(self, target: Target) -> Steps:
        page = yield from fetch(target.url, check=_check_list)
        rows, company = page.css(_ROWS), _company(page)
        headings = [text_of(cell) or "" for cell in rows[:1].xpath("preceding::tr[1]/*")]

        def listed(line: Selector) -> Listed:
            link = line.css("a[href*='req=']")
            own = self.identified(page.urljoin(link.attrib["href"]), target.board)
            cells = zip(headings, map(text_of, line.xpath("td")), strict=False)
            columns = posting_from_fields(cells, day_first=False)
            row = replace(
                own,
                title=text_of(line.css(".posTitle") or link),
                company=company,
                department=text_of(line.css(".departments")),
                places=_places(f"{text_of(line.css('.cities')) or ''}, {text_of(line.css('.state')) or ''}")
                or columns.places,
                posted_at=columns.posted_at,
                source="selector",
            )
            return self.listed(target, row)

        yield from each_row(rows, listed) if rows else [Total(0)]
        if rows and "</table" not in page.text.rpartition("req=")[2].lower():
            yield Shortfall("its list is cut short")

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        advert = page.css(".reqResult")
        facts = {
            (text_of(label) or "").strip(" :"): text_of(label.xpath("following-sibling::td[1]"))
            for label in advert.css("td.viewFieldName")
        }
        posting = replace(
            posting_from_fields(facts.items(), day_first=False),
            opening_id=f"{self.name}:{target.board}:{Url.of(target.url).query['req']}",
            title=text_of(advert.css("h2")),
            description=advert.css(".jobDesc").get(),
            company=_company(page),
            places=_places(facts.get("Location") or ""),
        )
        page.check_open(posting, is_listed=bool(row))
        return posting


def _check_list(page: Answer) -> None:
    is_blank = page.css(".reqResult, .reqResultTable, .careersTitle") and "req=" not in page.text
    if not (page.css(_ROWS) or (is_blank and "click search" not in page.text.lower())):
        raise ValueError("the page is not a list of jobs")


def _company(page: Answer) -> str | None:
    return page.css(".careersTitle, title").xpath("normalize-space()").re_first(_EMPLOYER)


def _places(written: str) -> list[Place]:
    """From "City, ST". A state alone must not be read as a city: ", New York"."""
    city, comma, state = (part.strip() for part in written.partition(","))
    if comma and state and not city:
        return [Place(region=state)]
    return [Place(written.strip(" ,"))] if city else []
