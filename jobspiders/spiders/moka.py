"""Moka.

URLs: app.mokahr.com/{social-recruitment|campus-recruitment|apply}/{org}[/{site}][#/job/{uuid}], on other hosts of
mokahr.com and on employers' domains too.
Endpoints: POST /api/outer/ats-apply/website/jobs/v2, 50 rows a page, and .../website/job, on the board's own host.
Traps: a posting's id is only in the fragment; answers are wrapped in AES, with the key beside them; every error is a
200 with a code; the total may be 0 beside real rows; the API may redirect for ever unless each hop has the page as its
Referer; only the page's `init-data` names the employer, and the site when the URL does not.
"""

import json
import re
from base64 import b64decode
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.requests import Callback, get, post_json
from jobspiders.harvest.steps import AtLeast, Handover, Listed, NextPage, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.page.scripts import json_values
from jobspiders.platforms.hosted import framed
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import list_unread
from jobspiders.problems import Gone, NotFound, Problem, Unreadable
from jobspiders.urls import Url

PAGE_SIZE = 50
USUAL_IV = "de7c21ed8d6f50fe"
JOB_GONE, UNKNOWN_SITE = 703015, 703002
_DISTINCTIVE_KINDS = ("social-recruitment", "campus-recruitment", "campus_apply")
_JOB = re.compile(r"!?/?job/([\w-]+)")


@dataclass(frozen=True)
class Site:
    company: str | None = None
    iv: str = USUAL_IV


class MokaSpider(PlatformSpider):
    name = "moka"
    about = About("Moka", "company (from the hosted page), department, type, dates", "second-hand reports")
    slug_url = "https://app.mokahr.com/social-recruitment/{}"
    examples = {
        "https://app.mokahr.com/social-recruitment/acme/4012#/jobs?page=2": "acme/4012",
        "https://app.mokahr.com/apply/acme": "acme",
        "https://hire-r1.mokahr.com/m/campus-recruitment/acme/4012#/job/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99/apply": (
            "acme/4012:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
        "https://jobs.acme.example/social-recruitment/acme/4012#/job/0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99?from=qr": (
            "acme/4012:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        own_host = url.host.endswith(".mokahr.com")
        match url.segments[1:] if url.segments[:1] == ("m",) else url.segments:
            case [kind, org, site] if site.isdecimal() and (
                kind in _DISTINCTIVE_KINDS or (own_host and kind == "apply")
            ):
                return cls._target(url, kind, org, site)
            case [kind, org] if own_host and kind in (*_DISTINCTIVE_KINDS, "apply"):
                return cls._target(url, kind, org, "")
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        data = _init_data(html) if "aesIv" in html else {}
        match data:
            case {"org": {"id": str(org)}, "siteId": site} if str(site).isdecimal():
                kind = "campus-recruitment" if data.get("mode") == "campus" else "social-recruitment"
                return cls._target(url, kind, org, str(site))
        return framed(html, cls.route) if ".mokahr.com/" in html else None

    @classmethod
    def _target(cls, url: Url, kind: str, org: str, site: str) -> Target:
        page = url.origin + quote(f"/{kind}/{org}/{site}".rstrip("/"))
        job = found[1].lower() if (found := _JOB.match(url.fragment)) else None
        parts = {"origin": url.origin, "page": page, "kind": kind, "org": org, "site": site}
        return cls.target(f"{org}/{site}".rstrip("/"), f"{page}#/job/{job}" if job else page, job, **parts)

    def read_board(self, target: Target) -> Steps:
        yield get(target["page"], self.parse_page, on_problem=self.page_failed)

    read_posting = read_board

    def parse_page(self, response: TextResponse, target: Target) -> Steps:
        data = _init_data(response.text)
        if target["site"]:
            yield self._first_call(target, Site((data.get("org") or {}).get("name"), data.get("aesIv") or USUAL_IV))
            return
        landed = self.route(Url.of(response.url))
        site = (landed and landed["site"]) or str(data.get("siteId", ""))
        if not site.isdecimal():
            raise NotFound("Moka names no careers site for that employer; give a URL that ends in the site's number")
        yield Handover(self._target(Url.of(target.url), target["kind"], target["org"], site), response)

    def page_failed(self, problem: Problem, target: Target) -> Steps:
        if not target["site"]:
            raise problem
        yield self._first_call(target, Site())

    def _first_call(self, target: Target, site: Site) -> Request:
        return self._detail(target, site, target.posting_id) if target.posting_id else self._list(target, site, 0)

    def _list(self, target: Target, site: Site, offset: int) -> Request:
        query = {"limit": PAGE_SIZE, "offset": offset, "needStat": True}
        return _call(target, "jobs/v2", query, self.parse_list, site=site, offset=offset)

    def _detail(self, target: Target, site: Site, job: str) -> Request:
        return _call(target, "job", {"jobId": job}, self.parse_detail, site=site)

    def parse_list(self, response: TextResponse, target: Target, site: Site, offset: int) -> Steps:
        def read(job: dict[str, Any]) -> Posting | Listed:
            row = _posting(job, target, site)
            # What a row leaves out differs from one employer to the next.
            is_whole = job.keys() >= {"jobDescription", "locations", "commitment"}
            return row if is_whole else Listed(row, self._detail(target, site, job["id"]))

        page = _data(response, site)
        jobs, total = page["jobs"], (page.get("jobStats") or {}).get("total") or 0
        yield Total(total) if total else AtLeast(offset + len(jobs))
        yield from each_row(jobs, read)
        if offset + len(jobs) < total or (not total and len(jobs) >= PAGE_SIZE):
            yield NextPage(self._list(target, site, offset + len(jobs)))

    def parse_detail(self, response: TextResponse, target: Target, site: Site, row: Posting | None = None) -> Steps:
        job = _data(response, site)
        if not row and job.get("status") in ("closed", "pause"):
            raise Gone("the posting is closed")
        posting = _posting(job, target, site)
        yield filled_from(posting, row) if row else posting

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        if _init_data(response.text).get("jobs"):
            raise list_unread(target)
        raise page_problem("shell", "it lists no jobs itself")

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        """The server never sees the id, so whatever the page shows is not this posting."""
        raise page_problem("shell", "it is the same for every posting")


def _call(target: Target, path: str, query: dict[str, Any], callback: Callback, **kwargs: Any) -> Request:
    body = {"orgId": target["org"], "siteId": target["site"], "locale": "en-US", **query}
    url = f"{target['origin']}/api/outer/ats-apply/website/{path}"
    return post_json(url, body, callback, headers={"Referer": target["page"]}, kwargs=kwargs)


def _init_data(html: str) -> dict[str, Any]:
    values = json_values(Selector(html, type="html").css("input#init-data::attr(value)").get(""))
    return next((each for each in values if isinstance(each, dict)), {})


def _data(response: TextResponse, site: Site) -> Any:
    answer = response.json()
    if key := answer.get("necromancer"):
        answer = json.loads(_unwrapped(answer["data"], key, site.iv))
    if answer.get("success") is False:
        code = answer.get("code")
        if code == JOB_GONE:
            raise Gone("the posting is closed")
        if code == UNKNOWN_SITE:
            raise NotFound("Moka knows no such careers site; check the URL")
        raise Unreadable(f"Moka refused the request with code {code!r:.20}; it may be down, or have changed")
    return answer["data"]


def _unwrapped(data: str, key: str, iv: str) -> bytes:
    """What the public page does with every answer: AES-CBC under the key that came with it."""
    from cryptography.hazmat.primitives import ciphers, padding

    decryptor = ciphers.Cipher(ciphers.algorithms.AES(key.encode()), ciphers.modes.CBC(iv.encode())).decryptor()
    unpadder = padding.PKCS7(ciphers.algorithms.AES.block_size).unpadder()
    return unpadder.update(decryptor.update(b64decode(data)) + decryptor.finalize()) + unpadder.finalize()


def _posting(job: dict[str, Any], target: Target, site: Site) -> Posting:
    url = f"{target['page']}#/job/{job['id']}"
    return Posting(
        posting_id=job["id"],
        url=url,
        apply_url=f"{url}/apply",
        title=job.get("title"),
        description=job.get("jobDescription"),
        company=site.company,
        department=(job.get("department") or {}).get("name"),
        places=[
            Place(
                None,
                each.get("cityName"),
                each.get("provinceName"),
                each.get("countryDescription") or each.get("country"),
            )
            for each in job.get("locations") or ()
        ],
        employment_type=job.get("commitment"),
        posted_at=job.get("publishedAt") or job.get("openedAt"),
        updated_at=job.get("updatedAt"),
    )
