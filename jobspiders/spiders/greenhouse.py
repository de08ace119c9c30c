"""Greenhouse.

URLs: job-boards.greenhouse.io/{board}[/jobs/{id}], the older and EU hosts, embeds, and `?gh_jid=` on any domain.
Endpoints: boards-api.greenhouse.io/v1/boards/{board}/jobs[/{id}]; the whole board comes in one answer.
Traps: pay ranges name no period; `location` may hold only "Hybrid", with the city in `offices`; a "Location Type"
may say on site for a place that says remote; a board that the API does not know may still be hosted, with its rows in
`window.__remixContext`.
"""

import re
from collections.abc import Iterator

from jobspiders.fields.workplace import workplace_in_places
from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Handover,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Url,
    fetch,
    fetch_json,
    paged,
    whole_list,
    without_links,
)
from jobspiders.text.escaping import unescape_markup

API = "https://boards-api.greenhouse.io/v1/boards"
NO_BOARD = "embed"  # the board of a form that names only its job, until the form names the true one
_HOST = re.compile(r"(?:job-boards|boards|boards-api|api|app)(\.eu)?\.greenhouse\.io")
_BOARD_IN_PAGE = re.compile(
    r"greenhouse\.io/embed/job_(?:board|app)(?:/js)?\?(?:[^\s\"'<>]{0,200}?[&;])?for=([\w-]+)"
    r"|api(?:\.eu)?\.greenhouse\.io/v1/boards/([\w-]+)"
)
_BOARD_NAMED = re.compile(
    r"(?:board_?[tT]oken[\"']?\s{0,9}[:=]\s{0,9}[\"']|boards(?:\.eu)?\.greenhouse\.io/)(?!embed)([\w-]+)"
)
_JOB_IN_FRAME = re.compile(r"greenhouse\.io/embed/job_app\?[^\s\"'<>]{0,200}?\btoken=(\d+)")


class GreenhouseSpider(PlatformSpider):
    name = "greenhouse"
    about = About(
        "Greenhouse",
        "company, department, pay ranges, dates, language",
        "vendor docs and recorded responses",
        "https://job-boards.greenhouse.io/gitlab",
        caveat="robots.txt closes `/embed/job_app?token=` links that name no board; only `scrapy parse` reads them",
    )
    slug_url = "https://job-boards.greenhouse.io/{}"
    examples = {
        "https://job-boards.greenhouse.io/acme": "acme",
        "https://boards.greenhouse.io/Acme/jobs/4012?gh_src=x": "acme:4012",
        "https://job-boards.eu.greenhouse.io/acme/jobs/4012": "acme:4012",
        "https://boards.greenhouse.io/embed/job_board?for=acme": "acme",
        "https://boards.greenhouse.io/embed/job_app?for=acme&token=4012": "acme:4012",
        "https://boards.greenhouse.io/embed/job_app?token=4012": "embed:4012",
        "https://boards-api.greenhouse.io/v1/boards/acme/jobs/4012": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        host = _HOST.fullmatch(url.host)
        if not host:
            return None
        match url.segments[2:] if url.segments[:2] == ("v1", "boards") else url.segments:
            case ["embed", *_]:
                board, job = url.query.get("for"), url.query.get("token") or url.query.get("gh_jid")
                if not board and job and job.isdecimal():
                    return cls.target(NO_BOARD, f"{url.origin}/embed/job_app?token={job}", job)
            case [board, "jobs", job, *_]:
                pass
            case [board, *_] if not url.host.startswith("app."):
                job = url.query.get("gh_jid")
            case _:
                return None
        return cls._target(board, job, host[1] or "") if board and re.fullmatch(r"[\w-]+", board) else None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if "greenhouse.io" not in html:
            return None
        job = url.query.get("gh_jid", "")
        shown = html if job else without_links(html)
        if not job and (frame := _JOB_IN_FRAME.search(shown)):
            job = frame[1]
        return cls._target(embed[1] or embed[2], job) if (embed := _BOARD_IN_PAGE.search(shown)) else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        """Only the API knowing this very job confirms a board taken from a stray link or from the domain."""
        frame = _JOB_IN_FRAME.search(without_links(html)) if "/embed/job_app" in html else None
        if not (job := url.query.get("gh_jid") or (frame[1] if frame else "")).isdecimal():
            return None
        named = _BOARD_NAMED.search(html)
        return cls._target(named[1] if named else url.domain_label, job)

    @classmethod
    def _target(cls, board: str, job: str | None, region: str = "") -> Target:
        page = f"https://job-boards{region}.greenhouse.io/{board.lower()}"
        return cls.target(board, f"{page}/jobs/{job}", job) if job and job.isdecimal() else cls.target(board, page)

    def read_board(self, target: Target) -> Steps:
        url = f"{API}/{target.board}/jobs?content=true&pay_transparency=true"
        board = yield from fetch_json(url, rows="jobs", public_api=True)
        yield from whole_list(board.rows("jobs"), _posting, target, board("meta.total"))

    def read_posting(self, target: Target) -> Steps:
        if target.board == NO_BOARD:
            yield (yield from fetch(target.url, lambda page: self._behind_form(page, target)))
            return
        url = f"{API}/{target.board}/jobs/{target.posting_id}?pay_transparency=true"
        yield _posting((yield from fetch_json(url, having="absolute_url", public_api=True)))

    def _behind_form(self, page: Answer, target: Target) -> Handover | Posting:
        """The form redirects to an address that names its board, or else names it in its own links."""
        self.check_landing(page, target)
        if (landed := self.route(page.address)) and landed.board != NO_BOARD:
            return Handover(landed)
        if named := _BOARD_IN_PAGE.search(page.text) or _BOARD_NAMED.search(page.text):
            return Handover(self._target(named[named.lastindex or 1], target.posting_id))
        return page.posting()

    def read_hosted_board(self, target: Target) -> Steps:
        first = yield from fetch(target.url)
        if not (shown := _board_on(first)):
            yield from self.linked_postings(first, target)
            return

        def ask(at: At) -> Fetching[Page[Data]]:
            board = (yield from fetch(f"{target.url}?page={at.number}", _board_on)) if at.offset else shown
            return Page(board.rows("jobPosts.data"), board("jobPosts.total"), at.number < board["jobPosts.total_pages"])

        def detail(own: Target, row: Posting) -> Steps:
            """The row's own URL may be the employer's script shell."""
            return self.read_hosted_posting(own, row, f"{target.url}/jobs/{row.posting_id}")

        yield from paged(ask, lambda job: self.listed(target, _hosted_row(job, shown("board.name")), detail))


def _board_on(page: Answer) -> Data:
    return page.script_data("window.__remixContext").part("state.loaderData.routes/$url_token")


def _hosted_row(job: Data, company: str | None) -> Posting:
    return Posting(
        posting_id=job["id"],
        url=job["absolute_url"],
        title=job["title"],
        company=company,
        department=job("department.name"),
        places=[Place(job("location"))],
        posted_at=job("published_at"),
        updated_at=job("updated_at"),
        source="markup",
    )


def _posting(job: Data) -> Posting:
    labels = {str(each("name")).lower(): each("value") for each in job.each("metadata")}
    place, kind_of_place = Place(job("location.name")), labels.get("location type")
    if kind_of_place and workplace_in_places([place]):
        kind_of_place = None
    return Posting(
        posting_id=job["id"],
        url=job["absolute_url"],
        title=job("title"),
        description=unescape_markup(job("content") or ""),
        company=job("company_name"),
        department=job("departments.0.name"),
        places=[place],
        fallback_places=[Place(each("location") or each("name")) for each in job.each("offices")],
        workplace=labels.get("workplace type") or kind_of_place,
        employment_type=labels.get("employment type") or labels.get("time type") or labels.get("job type"),
        pay=list(_pay(job)),
        language=job("language"),
        posted_at=job("first_published"),
        updated_at=job("updated_at"),
        expires_at=job("application_deadline"),
    )


def _pay(job: Data) -> Iterator[Pay]:
    for each in job.each("pay_input_ranges"):
        # Whether "cents" of a currency that has none are scaled is unknown; the description shows the same range.
        if each("currency_type") not in ("JPY", "KRW", "VND", "CLP", "ISK"):
            low, high = (cents and cents / 100 for cents in (each("min_cents"), each("max_cents")))
            yield Pay(low, high, each("currency_type"), text=each("title"))
