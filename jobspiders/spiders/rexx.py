"""rexx systems.

URLs: {tenant}-portal.rexx-systems.com, {tenant}-portal.rexx-recruitment.com or the employer's domain, perhaps under a
path; /stellenangebote.html for the board, and /{slug}-{language}-j{id}.html for a posting.
Endpoints: those pages. The list takes ?start={offset}, and some templates state its total.
Traps: templates differ, so only the links are relied on; links carry a session; a portal on the vendor's host often
links to the employer's; the markup may give the portal's name for the employer's, and one type for a job that has two.
"""

import re
from dataclasses import replace

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Page,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch,
    paged,
    text_of,
)

PAGE_SIZE = 100
LISTS = ("stellenangebote.html", "job-offers.html")
_JOB = re.compile(r"-[a-z]{2,3}-j(\d+)\.html$")
_PORTAL = re.compile(r"\s+(?:[-|]\s)?(?:job|karriere|bewerber|stellen)[- ]?(?:portal|börse|markt)$", re.IGNORECASE)
_UNUSED_SECTION = re.compile(r"<h2>[^<]{0,100}</h2>\s{0,9}\.\s{0,9}(?=<h2|$)")
_EITHER = re.compile(r"\bVoll(?:zeit)?-? ?(?:/|oder|und) ?Teilzeit")


class RexxSpider(TenantSpider):
    name = "rexx"
    about = About("rexx systems", "company, type, dates; pay where published", "recorded responses")
    domains = ("rexx-systems.com", "rexx-recruitment.com")
    slug_url = "https://{}-portal.rexx-systems.com/stellenangebote.html"
    examples = {
        "https://acme-portal.rexx-systems.com/": "acme",
        "https://acme-portal.rexx-recruitment.com/stellenangebote.html?start=100": "acme",
        "https://acme-portal.rexx-systems.com/werk/stellenangebote.html": "acme:werk",
        "https://acme-portal.rexx-systems.com/Schweisser-mwd-de-j4012.html?sid=0b6f2c1e": "acme:4012",
    }

    @classmethod
    def tenant(cls, url: Url) -> str | None:
        label = super().tenant(url) or ""
        return label.removesuffix("-portal") if label.endswith("-portal") else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        if not url.segments:
            return cls.target(board, f"{url.origin}/{LISTS[0]}")
        if job := _JOB.search(url.segments[-1]):
            return cls.target(board, url.bare, job[1])
        return cls._list_at(board, url) if url.segments[-1] in LISTS else None

    @classmethod
    def _list_at(cls, board: str, url: Url) -> Target:
        """A host may have several lists, and none may close another's postings."""
        return cls.target(board, url.bare, section="/".join(each for each in url.segments if each != LISTS[0]))

    @classmethod
    def board_beside(cls, posting: Target) -> Target | None:
        return cls.locate(posting.board, Url.of(f"{posting.url.rpartition('/')[0]}/{LISTS[0]}"))

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        is_a_list = 'id="joboffer_table_container"' in html
        if not (is_a_list or "rexx" in html):
            return None
        found = cls.locate(cls.board_of(url), url) if url.segments else None
        if found and (found.posting_id or is_a_list or re.search(r"-j\d+\.html", html)):
            return found
        return cls._list_at(cls.board_of(url), url) if is_a_list else None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Posting]]:
            def read(page: Answer) -> Page[Posting]:
                rows = self.rows_on(page, target)
                if total := page.css("#joboffer_table_container::attr(data-count)").get():
                    return Page(rows, total)
                if not (rows or (at.offset and "rexx" in page.text)):
                    raise ValueError("the page lists no jobs")
                page.check_ended()
                starts = (url.query.get("start", "") for _, url in page.links())
                goes_on = any(start.isdecimal() and int(start) > at.offset for start in starts)
                return Page(rows, more=bool(rows) and (goes_on or len(rows) >= PAGE_SIZE))

            return fetch(f"{target.url}?start={at.offset}" if at.offset else target.url, read)

        return paged(ask, lambda row: self.listed(target, row))

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        """Each goes under the board of its own address, as when it is pasted."""
        rows: dict[object, Posting] = {}
        for link, url in page.links():
            if url.segments and _JOB.search(url.segments[-1]):
                row = rows.setdefault((own := self.identified(url.text)).posting_id, replace(own, source="selector"))
                card = link.xpath("ancestor::*[has-class('joboffer_container') or self::tr][1]")
                row.title = row.title or text_of(link)
                row.places = [Place(place)] if (place := text_of(card.css(".job_standort"))) else row.places
        return list(rows.values())

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        posting = super().posting_on(page, target, row)
        text = _UNUSED_SECTION.sub("", posting.description or "")
        is_either = posting.employment_type in ("FULL_TIME", "PART_TIME") and _EITHER.search(f"{posting.title} {text}")
        return replace(
            posting,
            board=self.board_of(Url.of(target.url)),
            description=text,
            company=_PORTAL.sub("", posting.company or ""),
            employment_type="FULL_TIME, PART_TIME" if is_either else posting.employment_type,
        )
