"""Workable.

URLs: apply.workable.com/{account}[/j/{SHORTCODE}], the older {account}.workable.com, links that name no shortcode or no
account, and the `whr_embed` widget on any domain. The vendor's own job board, jobs.workable.com, has ids of its own.
Endpoints: /api/v1/widget/accounts/{account}?details=true holds the whole board; /api/v2/accounts/{account}/jobs/{code}
one posting; POST /api/v3/accounts/{account}/jobs, 10 rows a page, is the hosted page's list.
Traps: all customers share one tight rate limit; the widget repeats a job once for each place and does not mark hybrid
work; v2 and v3 name no company; only its redirect tells whose a short link is; the hosted pages are script shells.
"""

import re
from urllib.parse import quote

from jobspiders.platforms import (
    VENDOR_LABELS,
    About,
    At,
    Blocked,
    Data,
    Fetching,
    Gone,
    Handover,
    Listed,
    NotFound,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Stopped,
    Target,
    Url,
    fetch,
    fetch_json,
    fetch_page,
    grouped,
    optional,
    paged,
    sections,
    whole_list,
    without_links,
)

SITE = "https://apply.workable.com"
MARKET = "jobs.workable.com"
NO_ACCOUNT = "j"  # the board of a short link, until its redirect names the account
TYPES = {"full": "full time", "part": "part time"}
_ACCOUNT = re.compile(r"(?!(?:api|oops)$)[\w-]+")
_SHORTCODE = re.compile(r"([0-9A-F]{8,12})(?:\.md)?", re.IGNORECASE)
_WIDGET = re.compile(r"whr_embed\(\s{0,9}[\"']?(\d+)")
_IN_PAGE = re.compile(r"""(?<!jobs\.)workable\.com/api/(?:v\d/)?(?:widget/)?accounts/([\w-]+)""")


class _Limited(Blocked, Stopped):
    """Any other source would only ask more of the same limit."""


class WorkableSpider(PlatformSpider):
    name = "workable"
    about = About(
        "Workable",
        "company, department, workplace (a board marks only remote jobs), type, seniority, education, posting date",
        "recorded responses",
        "https://apply.workable.com/blueground/",
        caveat="jobs.workable.com is read from second-hand reports, and gives a job another id than its own board does",
    )
    slug_url = SITE + "/{}/"
    pace = Pace(concurrency=2)
    examples = {
        "https://apply.workable.com/acme/": "acme",
        "https://apply.workable.com/acme/j/0a1b2c3d4e/apply/": "acme:0A1B2C3D4E",
        "https://apply.workable.com/acme/jobs/view/0A1B2C3D4E.md": "acme:0A1B2C3D4E",
        "https://acme.workable.com": "acme",
        "https://acme.workable.com/j/1234567890": "acme:1234567890",
        "https://acme.workable.com/jobs/4012345/candidates/new": "acme:4012345",
        "https://apply.workable.com/j/0A1B2C3D4E": "j:0A1B2C3D4E",
        "https://apply.workable.com/api/v1/widget/accounts/acme": "acme",
        "https://jobs.workable.com/company/kQ7acme/jobs-at-acme": "jobs.workable.com:kQ7acme",
        "https://jobs.workable.com/en/view/4fWelder/welder-at-acme": "jobs.workable.com:4fWelder",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.under("workable.com"), url.segments:
            case "jobs", ["view", job, *_] | [_, "view", job, *_]:
                return cls.target(MARKET, url.text, job)
            case "jobs", ["company", company, *_] | [_, "company", company, *_]:
                return cls.target(MARKET, url.text, section=company)
            case "apply" | "www", ["api", *path] if "accounts" in path[:-1]:
                account, *rest = path[path.index("accounts") + 1 :]
            case "apply", ["j", *rest]:
                account = NO_ACCOUNT
            case "apply", [account, *rest]:
                pass
            case str(account), [] | ["j" | "jobs", *_] if account != "jobs" and not VENDOR_LABELS.fullmatch(account):
                rest = list(url.segments)
            case _:
                return None
        if not _ACCOUNT.fullmatch(account):
            return None
        if rest[:1] == ["jobs"] and re.fullmatch(r"\d{1,8}", number := "".join(rest[1:2])):
            return cls.target(account, url.text, number, link=url.text)
        code = next((found[1].upper() for each in rest[:3] if (found := _SHORTCODE.fullmatch(each))), None)
        if account == NO_ACCOUNT:
            return cls.target(account, f"{SITE}/j/{code}/", code, link=f"{SITE}/j/{code}") if code else None
        return cls.target(account, _page(account, code), code)

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        found = (_WIDGET.search(html) or _IN_PAGE.search(without_links(html))) if "workable.com" in html else None
        return cls.target(found[1], _page(found[1])) if found else None

    def read_board(self, target: Target) -> Steps:
        if target.board == MARKET:
            yield from paged(lambda at: _market_page(target["section"], at), self._from_market)
            return
        board = yield from _widget(target)
        if target.board.isdecimal() and not target.parts.get("named") and board("jobs"):
            # The widget knows an account by its number; ids must carry its name.
            account = (yield from self._behind(f"{SITE}/j/{board['jobs.0.shortcode']}")).board
            yield Handover(self.target(account, _page(account), named="yes"))
        else:
            yield from _widget_postings(board, target)

    def read_posting(self, target: Target) -> Steps:
        if target.board == MARKET:
            yield from self.read_hosted_posting(target, None)
        elif link := target.parts.get("link"):
            if not (found := (yield from self._behind(link))).posting_id:
                raise Gone("the posting is closed: its link now leads to the list of jobs")
            yield Handover(found)
        else:
            yield from _detail_or_row(target)

    def read_hosted_board(self, target: Target) -> Steps:
        if target.board == MARKET:
            yield from super().read_hosted_board(target)
            return
        account = yield from _account(target)

        def ask(at: At) -> Fetching[Page[Data]]:
            query = {"query": "", "token": at.cursor} if at.cursor else {"query": ""}
            url = f"{SITE}/api/v3/accounts/{target.board}/jobs"
            return fetch_page(url, "results", "total", cursor="nextPage", json=query)

        yield from paged(
            ask, lambda job: Listed(_posting(job, account, target), _detail(target, job["shortcode"], account))
        )

    def _behind(self, link: str) -> Fetching[Target]:
        answer = yield from fetch(link, statuses=(301, 302, 303, 307, 308))
        location = answer.headers.get("Location")
        onward = answer.link(location.decode("latin-1")) if location else None
        if onward and onward.segments == ("oops",):
            raise Gone("the posting is closed: its link no longer leads to it")
        if not (found := onward and self.route(onward)) or VENDOR_LABELS.fullmatch(found.board):
            raise Problem("Workable did not say where that link leads; give the full URL on apply.workable.com")
        return found

    def _from_market(self, job: Data) -> Posting:
        place, found = job.part("location"), self.route(Url.of(job["url"]))
        return Posting(
            posting_id=found.posting_id if found else None,
            url=job["url"],
            title=job("title"),
            description=_advert(job("description"), job("requirementsSection"), job("benefitsSection")),
            company=job("company.title"),
            company_logo=job("company.image"),
            department=job("department"),
            places=[Place(None, place("city"), place("subregion"), place("countryName"))],
            workplace=job("workplace"),
            employment_type=job("employmentType"),
            language=job("language"),
            posted_at=job("created"),
            updated_at=job("updated"),
        )


def _page(account: str, code: str | None = None) -> str:
    return f"{SITE}/{account.lower()}/" + (f"j/{code}/" if code else "")


def _market_page(company: str, at: At) -> Fetching[Page[Data]]:
    query = f"?pageToken={quote(at.cursor, safe='')}" if at.cursor else ""
    page = yield from fetch_json(f"https://{MARKET}/api/v1/companies/{quote(company)}{query}", rows="jobs")
    return Page(page.rows("jobs"), page("totalSize") if page("jobs") else 0, page("nextPageToken") or False)


def _widget(target: Target) -> Fetching[Data]:
    try:
        return (yield from fetch_json(f"{SITE}/api/v1/widget/accounts/{target.board}?details=true", rows="jobs"))
    except Blocked as problem:
        raise _Limited(str(problem)) from problem


def _widget_postings(board: Data, target: Target) -> Steps:
    jobs = grouped(board.rows("jobs"), lambda job: job("shortcode"))
    return whole_list(jobs, lambda rows: _from_widget(rows, board("name"), target), target)


def _account(target: Target) -> Fetching[Data]:
    return (yield from optional(fetch_json(f"{SITE}/api/v1/accounts/{target.board}", having="name"))) or Data(None)


def _detail_or_row(target: Target) -> Steps:
    try:
        yield from _detail(target, str(target.posting_id), (yield from _account(target)))
    except (Gone, Blocked):
        raise
    except Problem as problem:
        try:
            yield from _widget_postings((yield from _widget(target)), target)
        except Problem as second:
            raise second if isinstance(problem, NotFound) else problem from None


def _detail(target: Target, code: str, account: Data) -> Steps:
    url = f"{SITE}/api/v2/accounts/{target.board}/jobs/{code}"
    job = yield from fetch_json(url, having="shortcode", means={(404, "Job not found"): Gone("the posting is closed")})
    yield _posting(job, account, target)


def _posting(job: Data, account: Data, target: Target) -> Posting:
    url = _page(target.board, job["shortcode"])
    shown, hidden = _places(job.each("locations") or [job.part("location")])
    return Posting(
        posting_id=job["shortcode"],
        url=url,
        apply_url=f"{url}apply/",
        title=job("title"),
        description=_advert(job("description"), job("requirements"), job("benefits")),
        company=account("name"),
        company_logo=account("logo"),
        department=job("department.0"),
        places=shown,
        fallback_places=hidden,
        workplace=job("workplace") or ("remote" if job("remote") else None),
        employment_type=TYPES.get(job("type"), job("type")),
        language=job("language"),
        posted_at=(job("published") or "").partition("T")[0],  # its time is always midnight
    )


def _from_widget(rows: list[Data], company: str | None, target: Target) -> Posting:
    job = rows[0]
    url = _page(target.board, job["shortcode"])
    shown, hidden = _places(
        [place for row in rows for place in row.each("locations") or [Data(row() | {"region": row("state")})]]
    )
    return Posting(
        posting_id=job["shortcode"],
        url=url,
        apply_url=f"{url}apply/",
        title=job("title"),
        description=job("description"),
        company=company,
        department=job("department"),
        places=shown,
        fallback_places=hidden,
        workplace="remote" if job("telecommuting") else None,
        employment_type=job("employment_type"),
        seniority=job("experience"),
        education=job("education"),
        posted_at=job("published_on"),
    )


def _advert(description: str | None, requirements: str | None, benefits: str | None) -> str | None:
    return sections((None, description), ("Requirements", requirements), ("Benefits", benefits))


def _places(locations: list[Data]) -> tuple[list[Place], list[Place]]:
    """Those that the advert shows, and those that the employer hides from it."""
    shown: list[Place] = []
    hidden: list[Place] = []
    for each in locations:
        place = Place(None, each("city"), each("region"), each("countryCode") or each("country"))
        (hidden if each("hidden") else shown).append(place)
    return list(dict.fromkeys(shown)), hidden
