"""Pinpoint.

URLs: {company}.pinpointhq.com[/{lang}][/postings/{uuid}], and the same paths on an employer's domain.
Endpoints: /postings.json holds the whole board.
Traps: the list names no company, so a page's title is read first, and no date, which only a posting's page may have;
its `id` is not the one in the URL; hidden pay can leak; a remote job's `city` is the head office. A site on its own
domain never names its subdomain, so the board in an id is the host of the job's own URL. A trial account,
often under a well-known name, lists the vendor's sample jobs, whose text is filler.
"""

import re
from dataclasses import replace

from jobspiders.platforms import (
    UUID,
    About,
    Answer,
    Data,
    Fetching,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Unread,
    Url,
    fetch,
    fetch_json,
    filled_from,
    optional,
    sections,
    whole_list,
)

SECTIONS = ("description", "key_responsibilities", "skills_knowledge_expertise", "benefits")
ONLY_ON_PAGE = ("company", "company_logo", "posted_at")
FILLER = ("wayfarers", "lumbersexual", "flexitarian", "readymade", "mustache")
_PAGE_TITLE = re.compile(r"\| ([^|]+) Careers$|^(?:Jobs|Careers) at ([^|]+)")
_OWN_LIST = re.compile(r'"url":"(?:/[\w-]{2,7})?/postings\.json')


class PinpointSpider(TenantSpider):
    name = "pinpoint"
    about = About(
        "Pinpoint",
        "company (from a page's title), department, pay range, workplace, type, deadline",
        "recorded responses",
        "https://bathspa.pinpointhq.com/",
        caveat="some employers' robots.txt closes the whole site, which is `blocked`; sample jobs are left out",
    )
    domains = ("pinpointhq.com",)
    slug_url = "https://{}.pinpointhq.com/"
    widget = re.compile(r"//([\w-]{1,63})\.pinpointhq\.com/(?:[\w-]{2,7}/)?(?:postings|jobs)\.json")
    reads_posting_from_list = True
    examples = {
        "https://acme.pinpointhq.com/": "acme",
        "https://acme.pinpointhq.com/fr/postings.json": "acme",
        "https://acme.pinpointhq.com/en/postings/0B6F2C1E-77aa-4c1d-9e0f-5d3c2b1a0f99/applications/new": (
            "acme:0b6f2c1e-77aa-4c1d-9e0f-5d3c2b1a0f99"
        ),
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.past_locale:
            case ["postings", job, *_] if UUID.fullmatch(job):
                page = f"{url.origin}/{url.locale}".rstrip("/") + f"/postings/{job.lower()}"
                return cls.target(board, page, job.lower(), site=url.origin)
            case [] | ["postings" | "postings.json" | "jobs"]:
                return cls.target(board, f"{url.origin}/", site=url.origin)
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        found = cls.served_at(url) if "pinpointhq.com" in html else None
        return found if found and (found.posting_id or _OWN_LIST.search(html)) else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        found = None if html else cls.locate(cls.board_of(url), url)
        return found if found and found.posting_id else None

    def read_board(self, target: Target) -> Steps:
        facts = yield from _facts(target)
        board = yield from fetch_json(f"{target['site']}/postings.json", rows="data")
        jobs = [job for job in board.rows("data") if not _is_a_sample(job)]
        yield from whole_list(jobs, lambda job: filled_from(self._posting(job, target), facts), target)

    def shown_on(self, page: Answer) -> Posting:
        return Posting(board=self.board_of(page.address), company=_company(page), source="selector")

    def _posting(self, job: Data, target: Target) -> Posting:
        url = Url.of(job("url") or target["site"] + job["path"])
        places, fallback_places = _places(job.part("location"))
        return Posting(
            posting_id=UUID.findall(url.text)[-1].lower(),
            board=self.board_of(url),
            url=url.text,
            title=job("title"),
            description=sections(*((job(f"{name}_header"), job(name)) for name in SECTIONS)),
            department=job("job.department.name"),
            places=places,
            fallback_places=fallback_places,
            workplace=job("workplace_type"),
            employment_type=job("employment_type_text") or job("employment_type"),
            pay=[_pay(job)] if job("compensation_visible") else [],
            expires_at=job("deadline_at"),
        )


def _facts(target: Target) -> Fetching[Posting]:
    """What the list lacks, from the posting's page or else from the board's."""
    page = (yield from optional(fetch(target.url))) if target.posting_id else None
    if not (stated := page and page.marked_up()) and target.posting_id:
        yield Unread(("posted_at",))
    known = {name: value for name in ONLY_ON_PAGE if (value := getattr(stated, name, None))}
    page = page or (yield from optional(fetch(f"{target['site']}/")))
    facts = Posting(company=_company(page) if page else None, source="selector")
    return replace(facts, **known, sources=dict.fromkeys(known, "markup"))


def _is_a_sample(job: Data) -> bool:
    text = " ".join(str(job(name)) for name in SECTIONS).lower()
    return sum(word in text for word in FILLER) >= 3


def _company(page: Answer) -> str | None:
    titled = _PAGE_TITLE.search(page.title[:300])
    return titled[1] or titled[2] if titled else None


def _places(location: Data) -> tuple[list[Place], list[Place]]:
    """The place, and what to read if that names nowhere. `name` is "City, Country", or a label such as a campus."""
    name, city = location("name") or "", location("city") or ""
    if "remote" in name.lower() or city.strip().lower() in ("", "all"):
        return [Place(name)], []
    return [Place(name if "," in name else None, city, location("province"))], [Place(name)]


def _pay(job: Data) -> Pay:
    low, high = job("compensation_minimum"), job("compensation_maximum")
    if low or high:
        return Pay(low, high, job("compensation_currency"), job("compensation_frequency"))
    return Pay(text=job("compensation"))
