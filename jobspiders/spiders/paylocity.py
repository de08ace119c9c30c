"""Paylocity.

URLs: recruiting.paylocity.com/Recruiting/Jobs/All/{guid}, and /Details/{id} or /Apply/{id}, in either letter case.
Endpoints: none that can be trusted. The board's page holds all its rows in `window.pageData`; a posting is rendered.
Traps: a posting's URL names no board, so its page must; JSON-LD comes and goes, and its `datePosted` is the time in
UTC with a local offset attached; a closed job or an unknown board redirects to JobNotFound; `IndeedRemoteType` is set
on on-site jobs too.
"""

import re
from dataclasses import replace
from itertools import takewhile

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    Data,
    Gone,
    Handover,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    filled_from,
    plain_text,
    sections,
    text_of,
    whole_list,
)

JOBS = "https://recruiting.paylocity.com/Recruiting/Jobs"
UNKNOWN_BOARD = "jobs"
_HOST = re.compile(r"\d*recruiting\.paylocity\.com")
_ACCOUNT_NUMBER = re.compile(r"\[\w{1,12}\]$")
_BOARD_HEADING = re.compile(r"\b(?:careers|jobs|openings|opportunities|positions|job board)\b", re.IGNORECASE)
_OFFSET = re.compile(r"(?<=:\d\d)[+-]\d\d:\d\d$")
_WORKPLACE = re.compile(r"(?:fully |hybrid )?remote|hybrid|on-?site", re.IGNORECASE)


class PaylocitySpider(PlatformSpider):
    name = "paylocity"
    about = About(
        "Paylocity",
        "company, department, pay, workplace, type, posting date",
        "recorded responses",
        f"{JOBS}/All/3ecffcba-6b5a-4a7e-b71b-bbb54a4527ab",
    )
    slug_url = JOBS + "/All/{}"
    frames = ("recruiting.paylocity.com",)
    examples = {
        f"{JOBS}/All/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/Acme-Inc": "0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99",
        f"{JOBS}/List/2041/Acme-Inc": "2041",
        "https://recruiting.paylocity.com/recruiting/jobs/Details/4012/Acme-Inc/Welder": "jobs:4012",
        f"{JOBS}/Apply/4012": "jobs:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if not _HOST.fullmatch(url.host):
            return None
        match [segment.lower() for segment in url.segments]:
            case ["recruiting", "jobs", "all", board, *_] if UUID.fullmatch(board):
                return cls.target(board, f"{JOBS}/All/{board}")
            case ["recruiting", "jobs", "list", number, *_] if number.isdecimal():
                return cls.target(number, url.text)
            case ["recruiting", "jobs", "details" | "apply", job, *_] if job.isdecimal():
                page = url.text if url.segments[2].lower() == "details" else f"{JOBS}/Details/{job}"
                return cls.target(UNKNOWN_BOARD, page, job)
        return None

    def read_board(self, target: Target) -> Steps:
        page, board = yield from fetch(target.url, lambda page: (page, _board_data(page)))
        guid = UUID.search(f"{page.url} {board('LeadJoinUrl')}")
        if target.board.isdecimal() and guid:  # an older link names the board by a number
            yield Handover(self.target(guid[0], f"{JOBS}/All/{guid[0].lower()}"), page)
            return
        jobs = [job for job in board.rows("Jobs") if not job("IsInternal")]
        yield from whole_list(jobs, lambda job: self.listed(target, _row(job, board)), target)

    def read_posting(self, target: Target) -> Steps:
        yield (yield from fetch(target.url, lambda page: self.posting_on(page, target, None)))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        if "/jobnotfound" in page.url.lower():
            raise Gone("the posting is closed")
        posting = shown = _shown(page, target.posting_id)
        if marked := page.marked_up():
            posting = replace(
                filled_from(marked, shown),
                url=shown.url,
                posted_at=marked.posted_at and _OFFSET.sub("+00:00", str(marked.posted_at)),
                # The markup's text runs the headings and the pay together with the description.
                description=shown.description or marked.description,
            )
            posting.sources["description"] = "selector" if shown.description else "markup"
        if not (posting.title and posting.description):
            raise Unreadable(f"{page.url} shows no posting; Paylocity may be down, or have changed")
        if row:
            return replace(filled_from(posting, row), posted_at=row.posted_at or posting.posted_at)
        linked = (self.route(url) for _, url in page.links())
        boards = (each.board for each in linked if each and UUID.fullmatch(each.board))
        return replace(posting, board=next(boards, target.board))


def _row(job: Data, board: Data) -> Posting:
    where = job.part("JobLocation")
    return replace(
        _bare(job["JobId"]),
        title=job("JobTitle"),
        company=_company(board("ModuleTitle")),
        company_logo=board("LogoUrl"),
        department=job("HiringDepartment"),
        places=[Place(city=where("City"), region=where("State"), country=where("Country"))],
        fallback_places=[Place(job("LocationName"))],
        workplace="remote" if job("IsRemote") else None,
        posted_at=job("PublishedDate"),
        source="markup",
    )


def _board_data(page: Answer) -> Data:
    if "/jobnotfound" in page.url.lower():
        raise Gone("Paylocity knows no such board; check the URL")
    return page.script_data("window.pageData").with_rows("Jobs")


def _bare(job: str | None) -> Posting:
    return Posting(posting_id=job, url=f"{JOBS}/Details/{job}", apply_url=f"{JOBS}/Apply/{job}")


def _company(module: str | None) -> str | None:
    """A board's title is the employer's name and account number, or else only a heading."""
    return None if not module or _BOARD_HEADING.search(module) else _ACCOUNT_NUMBER.sub("", module.strip())


def _shown(response: Answer, job: str | None) -> Posting:
    """What the page shows a reader."""
    page = response.script_data("window.pageData")
    kind, pay, text = None, [], []
    for header in response.css(".job-preview-details .job-listing-header"):
        heading = text_of(header)
        following = header.xpath("following-sibling::*")
        content = takewhile(
            lambda each: not each.xpath("descendant-or-self::*[has-class('job-listing-header')]"), following
        )
        body = "".join(each.get() for each in content)
        if heading == "Job Type":
            kind = plain_text(body)
        elif heading == "Salary Description":
            pay.append(Pay(text=plain_text(body)))
        else:
            text.append((None if heading == "Description" else heading, body))
    # "Hybrid Remote • Dayton, OH • Finance": only the place is a link, and the department comes last.
    line = response.css(".preview-location")
    places = [text_of(each) for each in line.css("a")]
    labels = [each.strip() for each in (text_of(line) or "").split("•")]
    others = [each for each in labels if each not in places and not _WORKPLACE.fullmatch(each)]
    return replace(
        _bare(job),
        title=text_of(response.css(".job-preview-title")) or page("jobTitle"),
        description=sections(*text),
        company=_company(page("moduleName")),
        department=labels[-1] if len(labels) > 1 and places and labels[-1] in others else None,
        places=[Place(each) for each in places],
        fallback_places=[Place(each) for each in others[:1] if not places],
        workplace=next(filter(_WORKPLACE.fullmatch, labels), None),
        employment_type=kind,
        pay=pay,
        source="selector",
    )
