"""CareerPlug.

URLs: {tenant}.careerplug.com/jobs[/{id}[/apps/new]], the same under its white labels, and app.careerplug.com/jobs/{id}.
Endpoints: /jobs?page=N is HTML, 30 rows a page with no total; /jobs/{id} redirects to /apps/new, which has JSON-LD.
Traps: a board with one job redirects to it; a dead tenant or job redirects to the vendor's sign-in page; only a row
says that a job is remote; each franchise on a brand's board is an employer of its own; tenants share one rate limit.
"""

import re
from dataclasses import replace

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Gone,
    NotFound,
    Pace,
    Page,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Unreadable,
    Url,
    fetch,
    paged,
    says_none_found,
)

NO_TENANT = "app"  # the board of a link that names only its job, until its redirect names the tenant
_POSTCODE = r"-(?:\d{5}|[A-Z]\d[A-Z])"
_REGION_FIRST = rf"(?P<region>[A-Z]{{2}})-(?P<city>.{{1,60}}?)(?:{_POSTCODE}| (?:Fully )?Remote| Hybrid|$)"
_CITY_FIRST = rf"(?P<city>.{{1,60}}?)-(?P<region>[A-Z]{{2}}){_POSTCODE}"


class CareerPlugSpider(TenantSpider):
    name = "careerplug"
    about = About(
        "CareerPlug",
        "company (the franchise), pay range, type, posting date; the workplace only from a board",
        "second-hand reports",
    )
    domains = ("careerplug.com", "apscareerportal.com", "r365hire.com", "careinhomesjobs.com", "otrecruit.com")
    slug_url = "https://{}.careerplug.com/jobs"
    pace = Pace(concurrency=1, delay=1.2)
    has_one_employer = False
    examples = {
        "https://acme.careerplug.com/jobs?page=2": "acme",
        "https://acme.careerplug.com/account": "acme",
        "https://acme.apscareerportal.com/": "acme",
        "https://acme.careerplug.com/jobs/4012/apps/new": "acme:4012",
        "https://app.careerplug.com/jobs/4012": "app:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.host == "app.careerplug.com" and (found := cls.locate(NO_TENANT, url)) and found.posting_id:
            return found
        return super().route(url)

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["jobs", job, *_] if job.isdecimal():
                return cls.target(board, f"{url.origin}/jobs/{job}", job)
            case [] | ["jobs" | "account"]:
                return cls.target(board, f"{url.origin}/jobs")
        return None

    def check_redirect(self, url: Url) -> None:
        if url.segments[-1:] == ("sign_in",):
            raise NotFound("CareerPlug has no such job or employer, and redirects to its sign-in page; check the URL")
        if not self.route(url):
            super().check_redirect(url)

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Posting]]:
            url = f"{target.url}?page={at.number}" if at.offset else target.url
            return fetch(url, lambda page: self._list_on(page, target, at))

        return paged(ask, lambda row: self.listed(target, row))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        """Going straight to the form spares a request, and at this pace that halves a harvest."""
        try:
            yield from self.read_hosted_posting(target, row, f"{target.url}/apps/new")
        except NotFound:
            yield from self.read_hosted_posting(target, row)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        landed = self.route(page.address)
        if landed and landed.posting_id != target.posting_id:
            page.check_up()
            raise Gone("the posting is closed: its page now leads to the employer's other jobs")
        posting = super().posting_on(page, target, row)
        return replace(posting, board=landed.board) if landed and target.board == NO_TENANT else posting

    def _list_on(self, page: Answer, target: Target, at: At) -> Page[Posting]:
        if (only := self.route(page.address)) and only.posting_id:
            return Page([Posting(posting_id=only.posting_id, url=only.url, source="selector")], more=False)
        rows = [replace(row, company=None) for row in self.rows_on(page, target) if row.title]
        if not rows and (at.offset or not says_none_found(page.shown_text)):
            raise Unreadable("its page holds no list of jobs; CareerPlug may be down, or have changed")
        page.check_ended()
        numbers = [int(number) for _, url in page.links() if (number := url.query.get("page", "")).isdecimal()]
        return Page(rows, None if rows else 0, max(numbers, default=0) > at.number)

    def linked_row(self, link: Selector, found: Target) -> Posting:
        """One template labels a row's facts and another does not, so each is known by its form."""
        title, *facts = [text for each in link.xpath(".//text()").getall() if (text := " ".join(each.split()))] or [""]
        row = Posting(posting_id=found.posting_id, url=found.url, title=title, source="selector")
        for fact in facts:
            if place := re.match(_REGION_FIRST, fact) or re.match(_CITY_FIRST, fact):
                row.places = [Place(None, place["city"].strip(), place["region"])]
            if workplace := re.search(r"\b(?:Remote|Hybrid)\b", fact):
                row.workplace = workplace[0]
            elif date := re.search(r"(\d\d)-(\d\d)-(\d\d)$", fact):
                row.posted_at = f"20{date[3]}-{date[1]}-{date[2]}"
            elif re.fullmatch(r"(?:Full|Part)[ -]Time", fact, re.IGNORECASE):
                row.employment_type = fact
        return row
