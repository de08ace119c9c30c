"""SeriousTeachers.

URLs: www.seriousteachers.com/0/{country id}[/{subject id}][/{slug}], and /job_details/{id}/0/{slug} for a posting.
Endpoints: those pages. Each card of a list holds its whole advert in a hidden dialog.
Traps: a list shows ten recent jobs and has no pager, so a full one is widened by subject; the pay badge is one figure,
often the top of a range or another currency, and is never read; an employer with a logo is named only in its `alt`; an
empty subject is a 404.
"""

import re
from dataclasses import replace

from parsel import Selector, SelectorList

from jobspiders.platforms import (
    TEACHING,
    About,
    Answer,
    Failed,
    Fetching,
    Gone,
    Pace,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Shortfall,
    Step,
    Steps,
    Target,
    Total,
    Url,
    each_row,
    fetch,
    page_problem,
    text_of,
)

SITE = "https://www.seriousteachers.com"
BOARD = "jobs"  # a posting's URL names no country
PAGE_SIZE = 10
SUBJECTS = range(1, 15)
_EMPTY = (404, 410)
_PLACE = re.compile(r"\(?([^(,]*?)\s*(?:[(,](.*?))?\)?")  # "Country (towns)" on a card, "(Country, towns)" on a page
_POSITION = re.compile(r"^[^\S\n]*position ?[:：]\s*(.{1,80})$", re.I | re.M)
_BADGE = re.compile(r"<(b|strong)\b[^<>]*>\s*Salary\s*:?\s*</\1>(?:(?!<(?:br|b|strong|p|/?div)\b).)*(?:<br>)?", re.S)


class SeriousTeachersSpider(PlatformSpider):
    name = "seriousteachers"
    has_one_employer = False
    about = About(
        "SeriousTeachers",
        "company, logo; pay only from the advert's words; only a list is recorded",
        "recorded responses",
    )
    slug_url = f"{SITE}/0/{{}}/0"
    pace = Pace(concurrency=1, delay=2)  # Cloudflare stops a faster walk
    profile = TEACHING
    examples = {
        f"{SITE}/0/41/teaching-job-offers-from-china": "jobs:country-41",
        f"{SITE}/0/41/0": "jobs:country-41",
        f"{SITE}/0/41/7/teach-high-school-job-offers": "jobs:country-41-subject-7",
        f"{SITE}/job_details/4012/0/maths-teacher-china": "jobs:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.site != "seriousteachers.com":
            return None
        page = "/".join((SITE, *url.bare.split("/")[3:]))
        match url.segments:
            case ["job_details", job, *_] if job.isdecimal():
                return cls.target(BOARD, page, job)
            case ["0", country, subject, *_] if country.isdecimal() and subject.isdecimal() and subject.strip("0"):
                section = f"country-{country}-subject-{subject}"
                return cls.target(BOARD, page, section=section, country=country, subject=subject)
            case ["0", country, *_] if country.isdecimal():
                return cls.target(BOARD, page, section=f"country-{country}", country=country)
        return None

    def read_board(self, target: Target) -> Steps:
        is_subject = "subject" in target.parts
        rows = yield from self._list(target.url, target, may_be_missing=is_subject)
        if is_subject and not rows:  # the same 404 as for an unknown country, for which this raises
            yield from self._list(f"{SITE}/0/{target['country']}/0", target, may_be_missing=False)
        yield from rows or [Total(0)]
        if len(rows) >= PAGE_SIZE and is_subject:
            yield Shortfall(f"its list stops at {PAGE_SIZE} postings")
        elif len(rows) >= PAGE_SIZE:
            yield from self._by_subject(target, _ids(rows))

    def read_hosted_page(self, target: Target) -> Steps:
        return ()

    def _by_subject(self, target: Target, newest: set[str]) -> Steps:
        """A full subject may hide postings, and so may a country whose newest are not all under some subject."""
        is_any_full = False
        for subject in SUBJECTS:
            try:
                rows = yield from self._list(f"{SITE}/0/{target['country']}/{subject}", target, may_be_missing=True)
            except Problem as problem:
                yield Failed(problem)
                continue
            yield from rows
            newest -= _ids(rows)
            is_any_full |= len(rows) >= PAGE_SIZE
        if is_any_full or newest:
            yield Shortfall(f"its lists stop at {PAGE_SIZE} postings each, and may hide older ones")

    def _list(self, url: str, target: Target, *, may_be_missing: bool) -> Fetching[list[Step]]:
        def read(page: Answer) -> list[Step]:
            return [] if page.status in _EMPTY else self._rows(page, target)

        return fetch(url, read, statuses=_EMPTY if may_be_missing else ())

    def _rows(self, response: Answer, target: Target) -> list[Step]:
        def read(card: Selector) -> Posting:
            link = card.css("a.display-6")
            found = self.identified(response.urljoin(link.attrib["href"]))
            advert = _advert(card, card.css(".modal-body"), found, text_of(link), text_of(card.css("span.fs-5")))
            return replace(advert, company=text_of(card.css(".col-sm-2")[:1]) or advert.company)

        chosen = response.css("select[name=bypais] option[selected]::attr(value)").get()
        landed = self.route(response.address)
        if chosen not in (None, target["country"]) or (response.css("select[name=bypais]") and not landed):
            raise Gone(f"the site has no country {target['country']}; take the URL from its list of countries")
        cards = response.css("div.card-header").xpath("self::*[.//div[contains(@class, 'modal-body')]]")
        if not cards and (chosen is None or any(self.posting_links(response, target))):
            raise ValueError("the page is not a list of jobs")
        response.check_ended()
        return list(each_row(cards, read))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        if not page.address.segments and page.css("select[name=bypais]"):
            raise Gone("the posting is closed: its page now leads to the home page")
        reading = page.reading()
        if reading.kind == "closed" or (reading.kind == "login" and not page.css("div.text-start.text-break")):
            raise page_problem(reading.kind, reading.reason)
        column = page.css("main div.col-sm-8").xpath("self::*[.//h1]")[0]
        title, place = text_of(column.css("h1")), text_of(column.xpath("(.//h1/following::h5)[1]"))
        return _advert(column, column.css("div.text-start.text-break"), target, title, place)


def _advert(
    around: Selector, body: SelectorList[Selector], found: Target | Posting, title: str | None, place: str | None
) -> Posting:
    logins = around.xpath(".//a[starts-with(translate(@href, 'L', 'l'), '/te2/login/')]")
    logo = around.css("img[src*='/uploads/logo/']")
    parts = _PLACE.fullmatch(place or "")
    country, towns = parts.groups() if parts else ("", place)
    posting = Posting(
        posting_id=found.posting_id,
        url=found.url,
        apply_url=logins.attrib.get("href"),
        title=title,
        company=text_of(around.css("h4 a")) or logo.attrib.get("alt"),
        company_logo=logo.attrib.get("src"),
        places=[Place(towns, country=country)],
        workplace="remote" if country.strip("* ").lower() == "online" else None,  # the site lists it as a country
        employment_type=_position_type(body),
        source="selector",
    )
    for furniture in (*logins, *logo, *body.css("h4")):
        furniture.drop()
    # Left in, the page's copy of the badge would be read as the advert's own word on pay.
    facts, label, details = body[0].get().partition("Details:")
    return replace(posting, description=_BADGE.sub("", facts, count=1) + label + details)


def _position_type(body: SelectorList[Selector]) -> str | None:
    """Titles here are slogans; the job's own title, with its hours, follows "Position:" in the advert."""
    from jobspiders.fields.employment import employment_type_in_title

    titles = _POSITION.findall("\n".join(body.xpath(".//text()").getall()))
    kinds = {found[0] if (found := employment_type_in_title(title)) else None for title in titles}
    return kinds.pop() if len(kinds) == 1 else None


def _ids(rows: list[Step]) -> set[str]:
    return {str(row.posting_id) for row in rows if isinstance(row, Posting)}
