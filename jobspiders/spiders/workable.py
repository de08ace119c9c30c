"""Workable.

URLs: apply.workable.com/{account}[/j/{SHORTCODE}], the older {account}.workable.com, the short link
apply.workable.com/j/{SHORTCODE}, and the `whr_embed` widget on any domain.
Endpoints: /api/v1/widget/accounts/{account}?details=true holds the whole board; /api/v2/accounts/{account}/jobs/{code}
one posting; POST /api/v3/accounts/{account}/jobs, 10 rows a page, stands in when the widget fails.
Traps: all customers share one tight rate limit; the widget repeats a job once for each place and does not mark hybrid
work; v2 and v3 name no company; only its redirect tells whose a short link is; the hosted pages are script shells.
"""

import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import bad_status, page_problem
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import Callback, get, get_json, post_json
from jobspiders.harvest.steps import Handover, Listed, NextPage, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.tenants import REDIRECTS, VENDOR_LABELS, redirect_of
from jobspiders.platforms.old.wholelists import whole_list
from jobspiders.problems import Blocked, Gone, NotFound, Problem
from jobspiders.text.richtext import sections
from jobspiders.urls import Url

SITE = "https://apply.workable.com"
NO_ACCOUNT = "j"  # the board of a short link, until its redirect names the account
TYPES = {"full": "full time", "part": "part time"}
_OWN_LABELS = re.compile(rf"apply|jobs|{VENDOR_LABELS.pattern}")
_ACCOUNT = re.compile(r"(?!(?:api|oops)$)[\w-]+")
_SHORTCODE = re.compile(r"([0-9A-F]{8,12})(?:\.md)?", re.IGNORECASE)
_WIDGET = re.compile(r"whr_embed\(\s{0,9}[\"']?(\d+)")
_IN_PAGE = re.compile(r"""workable\.com/api/(?:v\d/)?(?:widget/)?accounts/([\w-]+)""")


class WorkableSpider(PlatformSpider):
    name = "workable"
    about = About(
        "Workable",
        "company, department, workplace (a board marks only remote jobs), type, posting date",
        "recorded responses",
        "https://apply.workable.com/blueground/",
    )
    slug_url = SITE + "/{}/"
    pace = Pace(concurrency=2)
    examples = {
        "https://apply.workable.com/acme/": "acme",
        "https://apply.workable.com/acme/j/0a1b2c3d4e/apply/": "acme:0A1B2C3D4E",
        "https://apply.workable.com/acme/jobs/view/0A1B2C3D4E.md": "acme:0A1B2C3D4E",
        "https://acme.workable.com": "acme",
        "https://acme.workable.com/j/1234567890": "acme:1234567890",
        "https://apply.workable.com/j/0A1B2C3D4E": "j:0A1B2C3D4E",
        "https://apply.workable.com/api/v1/widget/accounts/acme": "acme",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match url.under("workable.com"), url.segments:
            case "apply" | "www", ["api", *path] if "accounts" in path[:-1]:
                account, *rest = path[path.index("accounts") + 1 :]
            case "apply", ["j", *rest]:
                account = NO_ACCOUNT
            case "apply", [account, *rest]:
                pass
            case str(account), [] | ["j", *_] if not _OWN_LABELS.fullmatch(account):
                rest = list(url.segments)
            case _:
                return None
        code = next((found[1].upper() for each in rest[:3] if (found := _SHORTCODE.fullmatch(each))), None)
        return cls._target(account, code) if _ACCOUNT.fullmatch(account) and (code or account != NO_ACCOUNT) else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        found = (_WIDGET.search(html) or _IN_PAGE.search(html)) if "workable.com" in html else None
        return Handover(cls._target(found[1]), guessed=True) if found else None

    @classmethod
    def _target(cls, account: str, code: str | None = None) -> Target:
        page = SITE if account == NO_ACCOUNT else f"{SITE}/{account.lower()}"
        return cls.target(account, f"{page}/j/{code}/" if code else f"{page}/", code)

    def read_board(self, target: Target) -> Steps:
        yield self._widget(target, self.widget_failed)

    def read_posting(self, target: Target) -> Steps:
        yield self._short_link(target.posting_id) if target.board == NO_ACCOUNT else self._account(target)

    def _widget(self, target: Target, on_problem: Callback) -> Request:
        url = f"{SITE}/api/v1/widget/accounts/{target.board}?details=true"
        return get_json(url, self.parse_widget, on_problem=on_problem)

    def parse_widget(self, response: TextResponse, target: Target) -> Steps:
        board = response.json()
        if target.board.isdecimal() and not target.parts.get("named") and board["jobs"]:
            # The widget knows an account by its number; ids must carry its name.
            return [self._short_link(board["jobs"][0]["shortcode"])]
        rows: dict[str, list[dict[str, Any]]] = {}
        for number, job in enumerate(board["jobs"]):
            code = job.get("shortcode") if isinstance(job, dict) else None
            rows.setdefault(code or str(number), []).append(job)
        return whole_list(list(rows.values()), lambda same: self._from_widget(same, board.get("name"), target), target)

    def widget_failed(self, problem: Problem, target: Target) -> Steps:
        if isinstance(problem, Blocked):  # the paged list would only ask more of the same limit
            raise problem
        yield self._account(target)

    def _short_link(self, code: str | None) -> Request:
        return get(f"{SITE}/j/{code}", self.parse_short_link, statuses=REDIRECTS)

    def parse_short_link(self, response: TextResponse, target: Target) -> Steps:
        if response.status not in REDIRECTS:
            raise Problem("Workable did not say whose short link that is; give the posting's full URL")
        found = self.route(redirect_of(response))
        if target.posting_id and not (found and found.posting_id):
            raise Gone("the posting is closed: its link no longer leads to it")
        if not found:
            raise Problem("Workable did not name the widget's account; give the board's own URL")
        yield Handover(found if target.posting_id else replace(self._target(found.board), parts={"named": "yes"}))

    def _account(self, target: Target) -> Request:
        return get_json(f"{SITE}/api/v1/accounts/{target.board}", self.parse_account, on_problem=self.without_account)

    def parse_account(self, response: TextResponse, target: Target) -> Steps:
        account = response.json()
        yield self._jobs(target, {"name": account["name"], "logo": account.get("logo")})

    def without_account(self, problem: Problem, target: Target) -> Steps:
        yield self._jobs(target, {})

    def _jobs(self, target: Target, account: dict[str, str], token: str | None = None) -> Request:
        if target.posting_id:
            return self._detail(target, target.posting_id, account)
        query = {"query": "", "token": token} if token else {"query": ""}
        url = f"{SITE}/api/v3/accounts/{target.board}/jobs"
        return post_json(url, query, self.parse_list, kwargs={"account": account})

    def parse_list(self, response: TextResponse, target: Target, account: dict[str, str]) -> Steps:
        def listed(job: dict[str, Any]) -> Listed:
            return Listed(self._posting(job, account, target), self._detail(target, job["shortcode"], account))

        page = response.json()
        yield Total(page["total"])
        yield from each_row(page["results"], listed)
        if token := page.get("nextPage"):
            yield NextPage(self._jobs(target, account, token))

    def _detail(self, target: Target, code: str, account: dict[str, str]) -> Request:
        url = f"{SITE}/api/v2/accounts/{target.board}/jobs/{code}"
        kwargs = {"account": account}
        return get_json(url, self.parse_detail, kwargs=kwargs, statuses=(404,), on_problem=self.detail_failed)

    def parse_detail(
        self, response: TextResponse, target: Target, account: dict[str, str], row: Posting | None = None
    ) -> Steps:
        if response.status == 404:
            raise Gone("the posting is closed") if b"Job not found" in response.body else bad_status(response)
        yield self._posting(response.json(), account, target)

    def detail_failed(self, problem: Problem, target: Target, **_: object) -> Steps:
        def widget_failed_too(second: Problem, target: Target) -> Steps:
            raise second if isinstance(problem, NotFound) else problem

        if not target.posting_id or isinstance(problem, Gone | Blocked):
            raise problem
        yield self._widget(target, widget_failed_too)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        raise page_problem("shell", "it lists no jobs itself")

    def _posting(self, job: dict[str, Any], account: dict[str, str], target: Target) -> Posting:
        url = self._target(target.board, job["shortcode"]).url
        shown, hidden = _places(job.get("locations") or [job.get("location") or {}])
        return Posting(
            posting_id=job["shortcode"],
            url=url,
            apply_url=f"{url}apply/",
            title=job.get("title"),
            description=sections(
                (None, job.get("description")),
                ("Requirements", job.get("requirements")),
                ("Benefits", job.get("benefits")),
            ),
            company=account.get("name"),
            company_logo=account.get("logo"),
            department=next(iter(job.get("department") or ()), None),
            places=shown,
            fallback_places=hidden,
            workplace=job.get("workplace") or ("remote" if job.get("remote") else None),
            employment_type=TYPES.get(job.get("type", ""), job.get("type")),
            language=job.get("language"),
            posted_at=(job.get("published") or "").partition("T")[0],  # its time is always midnight
        )

    def _from_widget(self, rows: list[dict[str, Any]], company: str | None, target: Target) -> Posting:
        job = rows[0]
        url = self._target(target.board, job["shortcode"]).url
        shown, hidden = _places(
            [place for row in rows for place in row.get("locations") or [row | {"region": row.get("state")}]]
        )
        return Posting(
            posting_id=job["shortcode"],
            url=url,
            apply_url=f"{url}apply/",
            title=job.get("title"),
            description=job.get("description"),
            company=company,
            department=job.get("department"),
            places=shown,
            fallback_places=hidden,
            workplace="remote" if job.get("telecommuting") else None,
            employment_type=job.get("employment_type"),
            posted_at=job.get("published_on"),
        )


def _places(locations: list[dict[str, Any]]) -> tuple[list[Place], list[Place]]:
    """Those that the advert shows, and those that the employer hides from it."""
    shown: list[Place] = []
    hidden: list[Place] = []
    for each in locations:
        place = Place(None, each.get("city"), each.get("region"), each.get("countryCode") or each.get("country"))
        (hidden if each.get("hidden") else shown).append(place)
    return list(dict.fromkeys(shown)), hidden
