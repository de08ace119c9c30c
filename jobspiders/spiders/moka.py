"""Moka.

URLs: app.mokahr.com/{social-recruitment|campus-recruitment|apply}/{org}[/{site}][#/job/{uuid}], on other hosts of
mokahr.com and on employers' domains too.
Endpoints: POST /api/outer/ats-apply/website/jobs/v2, 50 rows a page, and .../website/job, on the board's own host.
Traps: a posting's id is only in the fragment; answers are wrapped in AES, with the key beside them; every error is a
200 with a code; the total may be 0 beside real rows; the API may redirect for ever unless each hop has the page as its
Referer; only the page's `init-data` names the employer, and the site when the URL does not; `cityName` is often a
district.
"""

import json
import re
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from parsel import Selector

from jobspiders.data import vocabulary
from jobspiders.page.scripts import json_values
from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Handover,
    Listed,
    NotFound,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    filled_from,
    list_unread,
    page_problem,
    paged,
)

PAGE_SIZE = 50
USUAL_IV = "de7c21ed8d6f50fe"
JOB_GONE, UNKNOWN_SITE = 703015, 703002
_DISTINCTIVE_KINDS = ("social-recruitment", "campus-recruitment", "campus_apply")
_DISTRICT = re.compile(r"(\d\d)(\d\d)(?:0[1-9]|1\d)")  # from 21 on, a county or a town with a name of its own
_JOB = re.compile(r"!?/?job/([\w-]+)")


@dataclass(frozen=True)
class Site:
    company: str | None = None
    iv: str = USUAL_IV


class MokaSpider(PlatformSpider):
    name = "moka"
    about = About("Moka", "company (from the hosted page), department, type, dates", "recorded responses")
    slug_url = "https://app.mokahr.com/social-recruitment/{}"
    frames = (".mokahr.com/",)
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
    def proven_by(cls, url: Url, html: str) -> Target | None:
        match _init_data(html)() if "aesIv" in html else None:
            case {"org": {"id": str(org)}, "siteId": site, **rest} if str(site).isdecimal():
                kind = "campus-recruitment" if rest.get("mode") == "campus" else "social-recruitment"
                return cls._target(url, kind, org, str(site))
        return None

    @classmethod
    def _target(cls, url: Url, kind: str, org: str, site: str) -> Target:
        page = url.origin + quote(f"/{kind}/{org}/{site}".rstrip("/"))
        job = found[1].lower() if (found := _JOB.match(url.fragment)) else None
        parts = {"origin": url.origin, "page": page, "kind": kind, "org": org, "site": site}
        return cls.target(f"{org}/{site}".rstrip("/"), f"{page}#/job/{job}" if job else page, job, **parts)

    def read_board(self, target: Target) -> Steps:
        if not target["site"]:
            yield (yield from fetch(target["page"], lambda page: self._with_site(page, target)))
            return
        try:
            data = _init_data((yield from fetch(target["page"])).text)
        except Problem:
            data = Data({})
        site = Site(data("org.name"), data("aesIv") or USUAL_IV)
        if target.posting_id:
            yield from _detail(target, site, target.posting_id)
        else:
            yield from paged(lambda at: _list(target, site, at), lambda job: _listed(job, target, site))

    read_posting = read_board

    def _with_site(self, page: Answer, target: Target) -> Handover:
        landed = self.route(page.address)
        site = (landed and landed["site"]) or str(_init_data(page.text)("siteId"))
        if not (site.isdecimal() or _init_data(page.text)):
            raise Unreadable(f"{page.url} is not a Moka careers site; it may be down, or the URL may be wrong")
        if not site.isdecimal():
            raise NotFound("Moka names no careers site for that employer; give a URL that ends in the site's number")
        return Handover(self._target(Url.of(target.url), target["kind"], target["org"], site), page)

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        if _init_data(page.text)("jobs"):
            raise list_unread(target)
        raise page_problem("shell", "it lists no jobs itself")

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        """The server never sees the id, so whatever the page shows is not this posting."""
        raise page_problem("shell", "it is the same for every posting")


def _list(target: Target, site: Site, at: At) -> Fetching[Page[Data]]:
    query = {"limit": PAGE_SIZE, "offset": at.offset, "needStat": True}
    answer = yield from _call(target, site, "jobs/v2", query, having="jobs")
    jobs, total = answer.rows("jobs"), answer("jobStats.total") or 0
    return Page(jobs, total) if total or not (jobs or at.offset) else Page(jobs, more=len(jobs) >= PAGE_SIZE)


def _listed(job: Data, target: Target, site: Site) -> Posting | Listed:
    row = _posting(job, target, site)
    # What a row leaves out differs from one employer to the next.
    is_whole = job().keys() >= {"jobDescription", "locations", "commitment"}
    return row if is_whole else Listed(row, _detail(target, site, job["id"], row))


def _detail(target: Target, site: Site, job_id: str, row: Posting | None = None) -> Steps:
    job = yield from _call(target, site, "job", {"jobId": job_id}, having="id")
    if not row and job("status") in ("closed", "pause"):
        raise Gone("the posting is closed")
    posting = _posting(job, target, site)
    yield filled_from(posting, row)


def _call(target: Target, site: Site, path: str, query: Mapping[str, object], having: str) -> Fetching[Data]:
    def read(response: Answer) -> Data:
        answer = Data(response.json())
        if key := answer("necromancer"):
            answer = Data(json.loads(_unwrapped(answer["data"], key, site.iv)))
        if answer("success") is False:
            raise _refusal(answer("code"))
        if answer(f"data.{having}") is None:
            raise KeyError(having)
        return answer.part("data")

    body = {"orgId": target["org"], "siteId": target["site"], "locale": "en-US", **query}
    headers = {"Accept": "application/json", "Referer": target["page"]}
    return fetch(f"{target['origin']}/api/outer/ats-apply/website/{path}", read, json=body, headers=headers)


def _refusal(code: object) -> Problem:
    if code == JOB_GONE:
        return Gone("the posting is closed")
    if code == UNKNOWN_SITE:
        return NotFound("Moka knows no such careers site; check the URL")
    return Unreadable(f"Moka refused the request with code {code!r:.20}; it may be down, or have changed")


def _init_data(html: str) -> Data:
    values = json_values(Selector(html, type="html").css("input#init-data::attr(value)").get(""))
    return Data(next((each for each in values if isinstance(each, dict)), {}))


def _unwrapped(data: str, key: str, iv: str) -> bytes:
    """What the public page does with every answer: AES-CBC under the key that came with it."""
    from cryptography.hazmat.primitives import ciphers, padding

    decryptor = ciphers.Cipher(ciphers.algorithms.AES(key.encode()), ciphers.modes.CBC(iv.encode())).decryptor()
    unpadder = padding.PKCS7(ciphers.algorithms.AES.block_size).unpadder()
    return unpadder.update(decryptor.update(b64decode(data)) + decryptor.finalize()) + unpadder.finalize()


def _posting(job: Data, target: Target, site: Site) -> Posting:
    url = f"{target['page']}#/job/{job['id']}"
    return Posting(
        posting_id=job["id"],
        url=url,
        apply_url=f"{url}/apply",
        title=job("title"),
        description=job("jobDescription"),
        company=site.company,
        department=job("department.name"),
        places=[
            Place(None, _city(each), each("provinceName"), each("countryDescription") or each("country"))
            for each in job.each("locations")
        ],
        employment_type=job("commitment"),
        experience=job("minExperience"),
        education=job("education"),
        posted_at=job("publishedAt") or job("openedAt"),
        updated_at=job("updatedAt"),
    )


def _city(place: Data) -> str | None:
    """`cityId` is China's code for the area: two digits each for the province, the city and the district."""
    district = _DISTRICT.fullmatch(str(place("cityId")))
    cities = Data(vocabulary("chinese_cities"))
    city: str | None = (district and cities(f"{district[1]}.{int(district[2]) - 1}")) or place("cityName")
    return city
