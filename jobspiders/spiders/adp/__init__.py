"""ADP, whose two recruiting products share little but a name. Each has a module, and both pages are empty shells.

URLs: Workforce Now is workforcenow.adp.com/...?cid={guid}[&ccId=...][&jobId={id}], or the older `?client={name}`;
MyJobs is myjobs.adp.com/{slug}[/cx[/job-details?reqId={id}]].
"""

import re
from urllib.parse import quote

from jobspiders.platforms import (
    UUID,
    About,
    Handover,
    Pace,
    PlatformSpider,
    Problem,
    Steps,
    Target,
    Url,
    fetch,
    is_locale,
)
from jobspiders.spiders.adp import myjobs, workforcenow

MAIN_CENTRE = "19000101_000001"
_CENTRE_HOST = re.compile(r"(?:www\.)?workforcenow(?:\.cloud)?\.adp\.com")
_CID = "0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"


class AdpSpider(PlatformSpider):
    name = "adp"
    about = About(
        "ADP Workforce Now and MyJobs",
        "company (often a legal entity), type, posting date; pay ranges on Workforce Now",
        "recorded responses",
        f"{workforcenow.PAGE}?cid=269ead05-4042-4cc5-b325-75a73a6e0439&lang=en_US",
        caveat="recruiting.adp.com and {name}.careers.adp.com are other products, which are read as unknown sites",
    )
    slug_url = myjobs.ORIGIN + "/{}"
    pace = Pace(concurrency=4, delay=0.35)  # 200 requests a minute, across all customers
    frames = (".adp.com/",)
    hosts_script_shells = True
    examples = {
        f"{workforcenow.PAGE}?cid={_CID}&ccId=19000101_000001&lang=en_CA": _CID,
        f"{workforcenow.PAGE}?cid={_CID}&ccId=9200_3&jobId=4012": f"{_CID}/9200_3:4012",
        "https://workforcenow.adp.com/jobs/apply/posting.html?client=acme": "client/acme",
        "https://myjobs.adp.com/Acme/cx": "acme",
        "https://myjobs.adp.com/acme/cx/job-details?reqId=5004012": "acme:5004012",
        "https://myjobs.adp.com/acme/cx/job/5004012": "acme:5004012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if _CENTRE_HOST.fullmatch(url.host):
            return cls._centre(url)
        match url.host, url.segments:
            case "myjobs.adp.com", [slug, "cx", "job", job, *_]:
                pass
            case "myjobs.adp.com", [slug, *_] if slug != "public":
                job = url.query.get("reqid", "")
            case _:
                return None
        job = job if job.isdecimal() else ""
        return cls.target(slug, myjobs.page(slug.lower(), job), job or None)

    @classmethod
    def _centre(cls, url: Url) -> Target | None:
        cid, job = url.query.get("cid", "").lower(), url.query.get("jobid")
        if not UUID.fullmatch(cid):
            client = url.query.get("client")
            return cls.target(f"client/{client}", url.text, job, client=client) if client else None
        centre, lang = url.query.get("ccid", MAIN_CENTRE), url.query.get("lang", "").replace("-", "_")
        parts = {"cid": cid, "ccId": centre, "lang": lang if is_locale(lang) else ""}
        board = cid if centre == MAIN_CENTRE else f"{cid}/{centre}"
        return cls.target(board, workforcenow.page(job, **parts), job, **parts)

    def read_board(self, target: Target) -> Steps:
        if "client" in target.parts:
            return self._follow_older_link(target)
        return workforcenow.read_board(target) if "cid" in target.parts else myjobs.read_board(target)

    def read_posting(self, target: Target) -> Steps:
        if "client" in target.parts:
            return self._follow_older_link(target)
        return workforcenow.read_posting(target) if "cid" in target.parts else myjobs.read_posting(target)

    def _follow_older_link(self, target: Target) -> Steps:
        page = yield from fetch(target.url)
        job = f"&jobId={quote(target.posting_id)}" if target.posting_id else ""
        landed = self.route(Url.of(page.url + job))
        if not landed or "cid" not in landed.parts:
            raise Problem("that older ADP link leads to no career centre; give the URL that a browser ends on")
        yield Handover(landed)
