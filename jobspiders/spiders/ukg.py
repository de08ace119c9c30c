"""UKG Pro Recruiting (UltiPro).

URLs: {host}/{company}[/JobBoard/{board uuid}[/OpportunityDetail?opportunityId={uuid}]], on recruiting[N].ultipro.com,
recruiting.ultipro.ca and {label}.rec.pro.ukg.net.
Endpoints: POST {board}/JobBoardView/LoadSearchResults, 50 rows a page; a posting is an object in its page's script.
Traps: robots.txt disallows the list and the session check; some tenants leave the object out until that check has set
a cookie, and a closed posting is also a 200 without it; coordinates may be on another continent.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.fields.workplace import workplace_in_places
from jobspiders.harvest.requests import get, post_json
from jobspiders.harvest.steps import Handover, Listed, Steps, Target, each_row
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.scripts import inline_object, js_string
from jobspiders.platforms.hosted import framed
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import from_hosted_page
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.platforms.sitenames import employer_in
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import UUID, Url

PAGE_SIZE = 50
_HOST = re.compile(r"recruiting\d?\.ultipro\.(?:com|ca)|[\w-]+\.rec\.pro\.ukg\.net")
_POSTING = "US.Opportunity.CandidateOpportunityDetail"
_NO_SUCH_POSTING = "Opportunity.OpportunityError."
_BOARD_NAME = re.compile(r'"jobBoardName":\s?"((?:[^"\\]|\\.){1,200})"')
_WORKPLACES: dict[object, str] = {0: "hybrid", 1: "onsite", 2: "remote"}
_HOURS: dict[object, str] = {True: "Full time", False: "Part time"}
_NO_MATCHING = {
    **dict.fromkeys(("PreferredJobs", "Educations", "LicenseAndCertifications", "Skills", "SkippedSkills"), ()),
    "hasNoLicenses": False,
}
# The lists under the description: a heading, the list's key, and the keys of an entry's words.
_CRITERIA = (
    ("Skills", "SkillCriteria", ("SkillName", "SkillDescription")),
    ("Behaviors", "BehaviorCriteria", ("BehaviorName", "BehaviorDescription")),
    ("Motivations", "MotivationCriteria", ("MotivationName", "MotivationDescription")),
    ("Education", "EducationCriteria", ("DegreeName", "MajorName")),
    ("Experience", "WorkExperienceCriteria", ("Description",)),
    ("Licenses and certifications", "LicenseAndCertificationCriteria", ("LicenseAndCertificationName",)),
)
_BOARD, _JOB = "5e1c7a90-3b2d-4f68-a1c4-7d9e0b2f6a35", "0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"


class UkgSpider(PlatformSpider):
    name = "ukg"
    about = About(
        "UKG Pro",
        "company (where the advert bears out the board's name), department, pay, workplace, type, dates; "
        "robots.txt disallows the list",
        "recorded responses",
        "https://recruiting.ultipro.com/TEC1006TESER/JobBoard/18180d88-ced0-4361-bd09-d5eef66dab24",
    )
    examples = {
        f"https://recruiting2.ultipro.com/ACM1000/JobBoard/{_BOARD}/?q=&o=postedDateDesc": f"acm1000/{_BOARD}",
        "https://recruiting.ultipro.ca/ACM1000": "acm1000",
        f"https://acme.rec.pro.ukg.net/ACM1000/jobboard/{_BOARD}/OpportunityDetail?opportunityId={_JOB}": (
            f"acm1000/{_BOARD}:{_JOB}"
        ),
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if not (_HOST.fullmatch(url.host) and url.segments):
            return None
        company, job = quote(url.segments[0]), url.query.get("opportunityid", "").lower()
        match [each.lower() for each in url.segments[1:]]:
            case ["jobboard", board, *_] if UUID.fullmatch(board):
                page = f"{url.origin}/{company}/JobBoard/{board}"
                if UUID.fullmatch(job):
                    return cls.target(f"{company}/{board}", _posting_url(page, job), job, page=page)
                return cls.target(f"{company}/{board}", page, page=page)
            case [] | ["jobboard" | "jobboardview"] if company.isalnum():
                return cls.target(company, f"{url.origin}/{company}")
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        return framed(html, cls.route) if ".ultipro." in html or ".ukg.net" in html else None

    def read_board(self, target: Target) -> Steps:
        if "page" in target.parts:
            # First, or else every detail would be asked for without the cookie and then again.
            yield get(_session_url(target), self.start_list, on_problem=self.start_list)
        else:
            yield get(target.url, self.parse_default_board)

    def parse_default_board(self, response: TextResponse, target: Target) -> Steps:
        landed = self.route(Url.of(response.url))
        if not (landed and "page" in landed.parts):
            raise Problem("UKG names no default board for that company; give the URL of its /JobBoard/ page")
        yield Handover(landed)

    def start_list(self, session: Response | Problem, target: Target) -> Steps:
        yield self._page(target, 0)

    def _page(self, target: Target, skip: int) -> Request:
        order = {"Value": "postedDateDesc", "PropertyName": "PostedDate", "Ascending": False}
        search = {"Top": PAGE_SIZE, "Skip": skip, "QueryString": "", "OrderBy": [order], "Filters": []}
        query = {"opportunitySearch": search, "matchCriteria": _NO_MATCHING}
        url = f"{target['page']}/JobBoardView/LoadSearchResults"
        return post_json(url, query, self.parse_list, kwargs={"skip": skip})

    def parse_list(self, response: TextResponse, target: Target, skip: int) -> Steps:
        page = response.json()
        yield from each_row(rows := page["opportunities"], lambda job: self._listed(job, target))
        if not skip:
            yield from pages_by_offset(page["totalCount"], len(rows) or PAGE_SIZE, partial(self._page, target))

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        featured = inline_object(response.text, "initialFeaturedOpportunities") or ()
        return from_hosted_page(each_row(featured, lambda job: self._listed(job, target)), target)

    def _listed(self, job: dict[str, Any], target: Target) -> Listed:
        row = _posting(job, target)
        return Listed(row, get(row.url, self.parse_posting))

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_posting)

    def parse_posting(
        self, response: TextResponse, target: Target, row: Posting | None = None, in_session: bool = False
    ) -> Steps:
        job = inline_object(response.text, _POSTING)
        if job is None and not in_session:
            yield get(_session_url(target), self.ask_again, on_problem=self.session_failed, again=True)
            return
        if job is None and _NO_SUCH_POSTING not in response.text:
            raise ValueError("the page holds no posting, even after the session check")
        if job is None or job.get("OpportunityIsClosed"):
            raise Gone("the posting is closed")
        description, board_name = _description(job), _BOARD_NAME.search(response.text)
        yield replace(
            _posting(job, target),
            description=description,
            company=employer_in(board_name and js_string(board_name[1]), description),
            pay=list(_pay(job)),
            updated_at=job.get("UpdatedDate"),
            sources={"company": "selector"},
        )

    def ask_again(self, session: Response | Problem, target: Target, row: Posting | None = None) -> Steps:
        yield get(row.url if row else target.url, self.parse_posting, kwargs={"in_session": True}, again=True)

    def session_failed(self, problem: Problem, target: Target, row: Posting | None = None) -> Steps:
        """Without a session, a posting's page proves nothing, unless the board has no session check at all."""
        if not isinstance(problem, NotFound):
            raise problem
        yield from self.ask_again(problem, target, row)

    def read_hosted_page(self, target: Target) -> Steps:
        # A posting's page has been read already, and shows only a template.
        return () if target.posting_id else super().read_hosted_page(target)


def _posting_url(page: str, job: str) -> str:
    return f"{page}/OpportunityDetail?opportunityId={job}"


def _session_url(target: Target) -> str:
    return f"{target['page']}/AnonymousSessionCheck"


def _posting(job: dict[str, Any], target: Target) -> Posting:
    """What a list row and a posting's page both have."""
    posting_id = job["Id"].lower()
    return Posting(
        posting_id=posting_id,
        url=_posting_url(target["page"], posting_id),
        opening_id=f"{target.platform}:{target.board.partition('/')[0]}:{posting_id}",
        title=job.get("Title"),
        department=job.get("JobCategoryName"),
        places=[_place(each) for each in job.get("Locations") or ()],
        workplace=_WORKPLACES.get(job.get("JobLocationType")),
        employment_type=_HOURS.get(job.get("FullTime")),
        posted_at=job.get("PostedDate"),
    )


def _place(location: dict[str, Any]) -> Place:
    """The address, or else the employer's name for the place. One named "Remote" has some office's address."""
    address = location.get("Address") or {}
    region, country = (address.get("State") or {}).get("Name"), (address.get("Country") or {}).get("Code")
    named = Place(location.get("LocalizedName") or location.get("LocalizedDescription"), country=country)
    if not address.get("City"):
        return replace(named, region=region)
    workplace = workplace_in_places([named])
    return named if workplace and workplace[0] == "remote" else Place(None, address["City"], region, country)


def _description(job: dict[str, Any]) -> str | None:
    def bullets(entries: list[dict[str, Any]] | None, keys: tuple[str, ...]) -> str:
        lines = filter(None, (_criterion(each, keys) for each in entries or ()))
        return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"

    return sections(
        (None, job.get("Description")),
        *((heading, bullets(job.get(name), keys)) for heading, name, keys in _CRITERIA),
        (None, job.get("EqualOpportunityEmployerDescription")),
        (None, job.get("PayTransparencyPolicyStatement")),
    )


def _criterion(entry: dict[str, Any], keys: tuple[str, ...]) -> str:
    least, most = entry.get("MinimumRequiredYears"), entry.get("MaximumRequiredYears")
    years = least and (f"{least}-{most} years" if most else f"{least}+ years")
    line = ": ".join(str(each) for each in (years, *map(entry.get, keys)) if each)
    return f"{line} (preferred)" if line and entry.get("Required") is False else line


def _pay(job: dict[str, Any]) -> Iterator[Pay]:
    """As the page shows it: `Salaried` picks the annual or the hourly figures, and a hidden range stays hidden."""
    kind, period = ("Annual", "year") if job.get("Salaried") else ("Hourly", "hour")
    low, high = job.get(f"Compensation{kind}Minimum"), job.get(f"Compensation{kind}Maximum")
    amount, bounds = job.get("CompensationAmount") or {}, job.get("PayRange") or {}
    if low or high:
        yield Pay(low, high, job.get("CompensationCurrencyCode"), period)
    elif job.get("PayRangeVisible") and any(bounds.values()):
        yield Pay(bounds.get("PayRangeMinimum"), bounds.get("PayRangeMaximum"), job.get("PayRangeCurrencyCode"))
    elif amount.get("Value"):
        yield Pay(amount["Value"], amount["Value"], amount.get("Code"), period)
