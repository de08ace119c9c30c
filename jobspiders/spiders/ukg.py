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
from html import escape
from urllib.parse import quote

from jobspiders.fields.workplace import workplace_in_places
from jobspiders.page.scripts import js_string
from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    At,
    Data,
    Disallowed,
    Fetching,
    Gone,
    Handover,
    NotFound,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Url,
    each_row,
    employer_in,
    fetch,
    fetch_page,
    optional,
    paged,
    sections,
    stand_in,
)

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
        "company (where the advert bears out the board's name), department, pay, workplace, type, dates",
        "recorded responses",
        "https://recruiting.ultipro.com/TEC1006TESER/JobBoard/18180d88-ced0-4361-bd09-d5eef66dab24",
        caveat="robots.txt closes the list, so only the postings that the board's page features are read, "
        "and the board is `partial`, or `blocked` if it features none",
    )
    frames = (".ultipro.", ".ukg.net")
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

    def read_board(self, target: Target) -> Steps:
        if "page" not in target.parts:
            landed = self.route((yield from fetch(target.url)).address)
            if not (landed and "page" in landed.parts):
                raise Problem("UKG names no default board for that company; give the URL of its /JobBoard/ page")
            yield Handover(landed)
            return

        def ask(at: At) -> Fetching[Page[Data]]:
            order = {"Value": "postedDateDesc", "PropertyName": "PostedDate", "Ascending": False}
            search = {"Top": PAGE_SIZE, "Skip": at.offset, "QueryString": "", "OrderBy": [order], "Filters": []}
            query = {"opportunitySearch": search, "matchCriteria": _NO_MATCHING}
            url = f"{target['page']}/JobBoardView/LoadSearchResults"
            return fetch_page(url, "opportunities", "totalCount", json=query)

        # First, or else every detail would be asked for without the cookie and then again.
        yield from optional(fetch(_session_url(target)))
        yield from paged(ask, lambda job: self.listed(target, _posting(job, target)))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        page = yield from fetch(target.url)
        if not (job := _job_on(page)):
            yield from _begin_session(target)
            page = yield from fetch(target.url, check=_check_posting)
            job = _job_on(page)
        if not job or job("OpportunityIsClosed"):
            raise Gone("the posting is closed")
        description, board_name = _description(job), _BOARD_NAME.search(page.text)
        yield replace(
            _posting(job, target),
            description=description,
            company=employer_in(board_name and js_string(board_name[1]), description),
            pay=list(_pay(job)),
            skills=[name for each in job.each("SkillCriteria") if (name := each("SkillName"))],
            updated_at=job("UpdatedDate"),
            sources={"company": "selector"},
        )

    def read_hosted_page(self, target: Target) -> Steps:
        if target.posting_id or "page" not in target.parts:  # its page has been read already
            return
        featured = yield from fetch(target.url, _featured)
        yield from stand_in(each_row(featured, lambda job: self.listed(target, _posting(job, target))), target)


def _featured(page: Answer) -> list[Data]:
    return page.script_data("initialFeaturedOpportunities").each()


def _job_on(page: Answer) -> Data:
    return page.script_data(_POSTING)


def _check_posting(page: Answer) -> None:
    if not (_NO_SUCH_POSTING in page.text or _job_on(page)):
        raise ValueError("the page holds no posting, even after the session check")


def _begin_session(target: Target) -> Fetching[None]:
    """Raises unless there now is a session or the board needs none, for only then is a page without its job closed."""
    try:
        yield from fetch(_session_url(target))
    except NotFound:
        return
    except Disallowed:
        featured = yield from optional(fetch(target["page"], _featured))
        if not (featured and (yield from optional(fetch(_posting(featured[0], target).url, _job_on)))):
            raise


def _posting_url(page: str, job: str) -> str:
    return f"{page}/OpportunityDetail?opportunityId={job}"


def _session_url(target: Target) -> str:
    return f"{target['page']}/AnonymousSessionCheck"


def _posting(job: Data, target: Target) -> Posting:
    """What a list row and a posting's page both have."""
    posting_id = job["Id"].lower()
    return Posting(
        posting_id=posting_id,
        url=_posting_url(target["page"], posting_id),
        opening_id=f"{target.platform}:{target.board.partition('/')[0]}:{posting_id}",
        title=job("Title"),
        department=job("JobCategoryName"),
        places=[_place(each) for each in job.each("Locations")],
        workplace=_WORKPLACES.get(job("JobLocationType")),
        employment_type=_HOURS.get(job("FullTime")),
        posted_at=job("PostedDate"),
    )


def _place(location: Data) -> Place:
    """The address, or else the employer's name for the place. One named "Remote" has some office's address."""
    address = location.part("Address")
    region, country = address("State.Name"), address("Country.Code")
    named = Place(location("LocalizedName") or location("LocalizedDescription"), country=country)
    if not address("City"):
        return replace(named, region=region)
    workplace = workplace_in_places([named])
    return named if workplace and workplace[0] == "remote" else Place(None, address["City"], region, country)


def _description(job: Data) -> str | None:
    def bullets(entries: list[Data], keys: tuple[str, ...]) -> str:
        lines = filter(None, (_criterion(each, keys) for each in entries))
        return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"

    return sections(
        (None, job("Description")),
        *((heading, bullets(job.each(name), keys)) for heading, name, keys in _CRITERIA),
        (None, job("EqualOpportunityEmployerDescription")),
        (None, job("PayTransparencyPolicyStatement")),
    )


def _criterion(entry: Data, keys: tuple[str, ...]) -> str:
    least, most = entry("MinimumRequiredYears"), entry("MaximumRequiredYears")
    years = least and (f"{least}-{most} years" if most else f"{least}+ years")
    line = ": ".join(str(each) for each in (years, *map(entry, keys)) if each)
    return f"{line} (preferred)" if line and entry("Required") is False else line


def _pay(job: Data) -> Iterator[Pay]:
    """As the page shows it: `Salaried` picks the annual or the hourly figures, and a hidden range stays hidden."""
    kind, period = ("Annual", "year") if job("Salaried") else ("Hourly", "hour")
    low, high = job(f"Compensation{kind}Minimum"), job(f"Compensation{kind}Maximum")
    amount, bounds = job.part("CompensationAmount"), job.part("PayRange")
    if low or high:
        yield Pay(low, high, job("CompensationCurrencyCode"), period)
    elif job("PayRangeVisible") and (bounds("PayRangeMinimum") or bounds("PayRangeMaximum")):
        yield Pay(bounds("PayRangeMinimum"), bounds("PayRangeMaximum"), job("PayRangeCurrencyCode"))
    elif amount("Value"):
        yield Pay(amount["Value"], amount["Value"], amount("Code"), period)
