"""Oracle Taleo, which is two products: Enterprise, and Business Edition under tbe.taleo.net.

URLs: {tenant}.taleo.net/careersection/{section}/jobsearch.ftl and .../jobdetail.ftl?job={number}, on employers'
domains too; {host}.tbe.taleo.net/{instance}/ats/careers/v2/searchResults?org={org}&cws={site} and .../viewRequisition,
which adds `&rid={id}`.
Endpoints: POST /careersection/rest/jobboard/searchjobs, 25 rows a page. Business Edition has only pages, of 10 rows.
Traps: the search needs a `tz` header and the board page's portal number; old skins have no search, and only their first
page is read; a posting is a script's array of percent-encoded values, in each section's own order; a closed one is a
200; an unknown section looks like an outage; Business Edition keeps a list's place in the session.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote, urlencode

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Blocked,
    Data,
    Fetching,
    Gone,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Total,
    Unreadable,
    Url,
    each_row,
    fetch,
    fetch_json,
    filled_from,
    merged,
    paged,
    plain_text,
    posting_from_fields,
    sections,
    text_of,
)
from jobspiders.spiders.taleo import enterprise

BUSINESS_PAGE_SIZE = 10
UNAVAILABLE = "the career section is unavailable: it is down, or there is none of that name"
_SEARCH = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}
_OLD_TOTAL = "input[name='listRequisition.nbElements']::attr(value)"
_PORTAL = re.compile(r"""portalNo["']?\s{0,9}:\s{0,9}["']?(\d+)""")
_CLOSED = re.compile(r"requisitionUnavailableInterface|\b(?:job|position)\b[\w ]{0,60} no longer (?:be )?available")


@dataclass(frozen=True)
class Section:
    """What the search page and the first results of an Enterprise board say."""

    company: str | None
    columns: tuple[str, ...]
    posted_column: int | None = None


class TaleoSpider(PlatformSpider):
    name = "taleo"
    about = About(
        "Taleo",
        "department, type, pay and dates where the employer shows them; Enterprise seldom names the company",
        "recorded responses",
        caveat="only parts of Enterprise are recorded; a board in an old skin gives its first page, and is `partial`",
    )
    frames = (".taleo.net/",)
    examples = {
        "https://acme.taleo.net/careersection/ex/jobsearch.ftl?lang=en": "acme/ex",
        "https://acme.taleo.net/careersection/2/jobdetail.ftl?job=26255-FT_LT&lang=fr": "acme/2:26255-FT_LT",
        "https://jobs.acme.example/careersection/ex/jobapply.ftl?job=2600017a": "jobs.acme.example/ex:2600017A",
        "https://phe.tbe.taleo.net/phe01/ats/careers/v2/searchResults?org=ACME&cws=37": "tbe/acme/37",
        "https://phe.tbe.taleo.net/phe01/ats/careers/v2/viewRequisition?org=ACME&cws=37&rid=412": "tbe/acme/37:412",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        tenant, query = url.under("taleo.net"), url.query
        match url.segments:
            case ["careersection", section, *rest] if section != "rest" and not section.endswith((".ftl", ".jsf")):
                if tenant or "".join(rest).endswith(".ftl"):
                    home = f"{url.origin}/careersection/{quote(section)}"
                    board = f"{tenant or url.site}/{section}"
                    return cls._enterprise(board, home, query.get("lang", "en"), query.get("job"))
            case [instance, "ats", "careers", *_] if url.under("tbe.taleo.net") and query.keys() >= {"org", "cws"}:
                home = f"{url.origin}/{quote(instance)}/ats/careers/v2"
                return cls._business(home, query["org"], query["cws"], query.get("rid"))
        return None

    @classmethod
    def _enterprise(cls, board: str, home: str, lang: str, job: str | None) -> Target:
        if job:
            url = f"{home}/jobdetail.ftl?{urlencode({'job': job.upper(), 'lang': lang})}"
            return cls.target(board, url, job.upper(), home=home, lang=lang)
        # Languages may list different postings, so none may close another's.
        url, section = f"{home}/jobsearch.ftl?{urlencode({'lang': lang})}", "" if lang == "en" else lang
        return cls.target(board, url, home=home, lang=lang, section=section)

    @classmethod
    def _business(cls, home: str, org: str, site: str, job: str | None) -> Target:
        query = urlencode({"org": org.upper(), "cws": site} | ({"rid": job} if job else {}))
        url = f"{home}/{'viewRequisition' if job else 'searchResults'}?{query}"
        return cls.target(f"tbe/{org}/{site}", url, job, org=org.lower())

    def read_board(self, target: Target) -> Steps:
        return self._business_list(target) if "org" in target.parts else self._enterprise_list(target)

    def read_posting(self, target: Target) -> Steps:
        yield (yield from fetch(target.url, lambda page: self.posting_on(page, target, None)))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        return _business_posting(page, target, row) if "org" in target.parts else self._described(page, target, row)

    def _enterprise_list(self, target: Target) -> Steps:
        page = yield from fetch(target.url, check=_check_section)
        if not (portal := _PORTAL.search(page.text)):
            yield Total(int(page.css(_OLD_TOTAL).get("")))
            yield from each_row(
                enterprise.old_rows(page.text), lambda row: self.listed(target, self._posting(row, target))
            )
            return
        headings = [text_of(each) or "" for each in page.css("table#jobs th")]
        section = Section(
            enterprise.company_on(page), tuple(each for each in headings if each not in ("Icons", "Actions"))
        )
        query = urlencode({"lang": target["lang"], "portal": portal[1]})
        url = f"{Url.of(target.url).origin}/careersection/rest/jobboard/searchjobs?{query}"

        def ask(at: At) -> Fetching[Page[Data]]:
            nonlocal section
            search, headers = _SEARCH | {"pageNo": at.number}, {"tz": "GMT+00:00", "tzname": "UTC"}
            answer = yield from fetch_json(url, rows="requisitionList", json=search, headers=headers, check=_check_up)
            jobs = answer.rows("requisitionList")
            if not at.offset:
                section = replace(section, posted_column=enterprise.posted_column(jobs))
            return Page(jobs, answer("pagingData.totalCount"))

        yield from paged(ask, lambda job: self.listed(target, self._row(job, target, section)))

    def _row(self, job: Data, target: Target, section: Section) -> Posting:
        values = job["column"]
        headed = zip(section.columns, values, strict=True) if len(section.columns) == len(values) else ()
        row = replace(
            posting_from_fields(headed, "api"),
            title=values[job("linkedColumn") or 0],
            company=section.company,
            places=[each for at in job("locationsColumns") or () for each in enterprise.places_in(values[at])],
        )
        posted = None if section.posted_column is None else values[section.posted_column]
        if not row.posted_at and posted not in (row.updated_at, row.expires_at):
            row.posted_at = posted
        return self._identified(row, target, job("contestNo") or job["jobId"])

    def _identified(self, posting: Posting, target: Target, number: str) -> Posting:
        own = self._enterprise(target.board, target["home"], target["lang"], str(number))
        opening = f"{self.name}:{target.board.partition('/')[0]}:{own.posting_id}"
        return replace(posting, posting_id=own.posting_id, url=own.url, opening_id=opening)

    def _described(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        _check_login(page)
        names, values = enterprise.list_named("descRequisition", page.text)
        if not any(values := values or enterprise.from_history(page)):
            if _CLOSED.search(page.text) and enterprise.HTML_MARK not in page.text:
                raise Gone("the posting is closed")
            raise LookupError("no descRequisition")
        if len(names) != len(values):
            names = enterprise.guessed_names(values, target.posting_id)
        fields = list(zip(names, values, strict=True))
        posting = replace(self._posting(fields, target), company=enterprise.company_on(page))
        # Without `otherlocations` in its layout, the page has only the first of the row's places.
        return merged(posting, row)

    def _posting(self, fields: list[tuple[str, str]], target: Target) -> Posting:
        named = {name: value.replace(enterprise.HTML_MARK, "") for name, value in reversed(fields) if value}
        places = [named.get("primarylocation"), named.get("otherlocations")]
        # Each value comes twice. Those that an employer added have no name that says what they are.
        prose = {
            value.replace(enterprise.HTML_MARK, ""): name
            for name, value in fields
            if value.startswith(enterprise.HTML_MARK)
        }
        headings = {"qualification": "Qualifications"} if target["lang"] == "en" else {}
        currency = re.search(r"\b[A-Z]{3}\b", named.get("currency", ""))
        low, high = named.get("payvalue"), named.get("maximumsalary")
        posting = Posting(
            title=named["title"],
            description=sections(*((headings.get(name), html) for html, name in prose.items() if html not in places)),
            department=named.get("jobfield"),
            places=[Place(plain_text(each)) for each in places if each],
            employment_type=", ".join(named[name] for name in ("jobtype", "jobschedule") if name in named),
            pay=[Pay(low, high, currency and currency[0], named.get("payfrequencybasis"))] if low or high else [],
            posted_at=named.get("postingdate"),
            expires_at=named.get("unpostingdate"),
        )
        # A link may hold the internal `no` instead of the number that the list goes by.
        return self._identified(posting, target, named.get("contestnumber") or target.posting_id or named["no"])

    def _business_list(self, target: Target) -> Steps:
        def read(at: At, page: Answer) -> Page[Posting]:
            rows = list({row.posting_id: row for row in self._business_rows(page)}.values())
            counter = text_of(page.css(".oracletaleocwsv2-panel-number"))
            total = int(counter.replace(",", "")) if counter else None
            # Some lists link to one blank page past their end.
            is_past_the_end = at.offset and (not page.text.strip() or "oracletaleocwsv2" in page.text)
            if not (rows or total == 0 or is_past_the_end):
                raise LookupError("no postings and no count")
            if rows and (link := page.css("a.jscroll-next::attr(href)").get()):
                return Page(rows, total, more=page.urljoin(link))
            is_full = len(rows) == BUSINESS_PAGE_SIZE != total
            return Page(rows, total, more=is_full and f"{target.url}&next&rowFrom={at.offset + len(rows)}")

        return paged(lambda at: fetch(at.cursor or target.url, partial(read, at)), partial(self.listed, target))

    def _business_rows(self, page: Answer) -> Iterator[Posting]:
        """The cells after a title come in each employer's own order, so they are left to the posting's page."""
        for link in page.css(".oracletaleocwsv2-head-title a[href]"):
            url = page.link(link.attrib["href"])
            if (found := url and self.route(url)) and found.posting_id:
                yield Posting(posting_id=found.posting_id, url=found.url, title=text_of(link), source="selector")


def _business_posting(page: Answer, target: Target, row: Posting | None) -> Posting:
    well = page.css(".oracletaleocwsv2-job-description")
    labels = [*well.xpath(".//span[following-sibling::strong]"), *page.css(".cws-V2-reqfieldcell-right")]
    facts = [(text_of(label) or "", text_of(label.xpath("following-sibling::*[1]"))) for label in labels]
    posting = posting_from_fields(facts)
    posting.description = page.css("[name='cwsJobDescription']").get()
    posting.title = text_of(well.xpath("strong")) or posting.title
    if marked := page.marked_up():
        posting = filled_from(marked, posting)
    posting = filled_from(posting, row)
    if not (posting.title and posting.description):
        if not well and _CLOSED.search(page.text):
            raise Gone("the posting is closed")
        if "oracletaleocwsv2" not in page.text:
            raise LookupError("no page of a career site")
        posting = filled_from(posting, page.posting())
    return replace(posting, url=target.url, opening_id=f"{target.platform}:tbe/{target['org']}:{target.posting_id}")


def _check_section(page: Answer) -> None:
    _check_login(page)
    if not (_PORTAL.search(page.text) or page.css(_OLD_TOTAL).get()):
        is_unavailable = "unavailable" in page.title.lower()
        raise Unreadable(UNAVAILABLE) if is_unavailable else LookupError("no portalNo")


def _check_up(search: Answer) -> None:
    if search.json().get("careerSectionUnAvailable"):
        raise Unreadable(UNAVAILABLE)


def _check_login(response: Answer) -> None:
    if "accessmanagement" in response.address.segments:
        raise Blocked("the career section wants a login")
