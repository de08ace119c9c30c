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
from typing import Any
from urllib.parse import quote, unquote, urlencode

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.requests import get, post_json
from jobspiders.harvest.steps import Handover, Listed, NextPage, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.page.scripts import inline_object, js_string
from jobspiders.platforms.hosted import framed, marked_up, merged, posting_on_page, text_of, url_or_none
from jobspiders.platforms.labels import employer_of_site, posting_from_fields
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.paging import pages_by_number
from jobspiders.problems import Blocked, Gone, Unreadable
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import Url

PAGE_SIZE, BUSINESS_PAGE_SIZE = 25, 10
HTML_MARK = "!*!"
UNAVAILABLE = "the career section is unavailable: it is down, or there is none of that name"
_SEARCH = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}
_USUAL_NUMBER_AT = 10
_PORTAL = re.compile(r"""portalNo["']?\s{0,9}:\s{0,9}["']?(\d+)""")
_STRING = re.compile(r"'((?:[^'\\]|\\.)*+)'", re.DOTALL)
_ARRAY = r"\s*+\[((?:\s*+'(?:[^'\\]|\\.)*+'\s*+,?)*+)\s*+\]"
_CLOSED = re.compile(r"requisitionUnavailableInterface|\b(?:job|position)\b[\w ]{0,60} no longer (?:be )?available")


@dataclass(frozen=True)
class Section:
    """What the search page of an Enterprise board says."""

    portal: str
    company: str | None
    columns: tuple[str, ...]


class TaleoSpider(PlatformSpider):
    name = "taleo"
    about = About(
        "Taleo",
        "department, type, pay and dates where the employer shows them; Enterprise seldom names the company",
        "second-hand reports",
    )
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
    def embedded(cls, url: Url, html: str) -> Handover | None:
        return framed(html, cls.route) if ".taleo.net/" in html else None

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
        yield get(target.url, self.parse_business_list if "org" in target.parts else self.parse_section)

    def read_posting(self, target: Target) -> Steps:
        yield get(target.url, self.parse_business_posting if "org" in target.parts else self.parse_posting)

    def parse_section(self, response: TextResponse, target: Target) -> Steps:
        _check_login(response)
        if portal := _PORTAL.search(response.text):
            headings = [text_of(each) or "" for each in response.css("table#jobs th")]
            columns = tuple(each for each in headings if each not in ("Icons", "Actions"))
            yield self._search(target, Section(portal[1], _company(response), columns), 1)
        elif total := response.css("input[name='listRequisition.nbElements']::attr(value)").get():
            yield Total(int(total))
            yield from each_row(_old_rows(response.text), lambda row: self._listed(self._posting(row, target)))
        elif "unavailable" in (text_of(response.css("title")) or "").lower():
            raise Unreadable(UNAVAILABLE)
        else:
            raise LookupError("no portalNo")

    def _search(self, target: Target, section: Section, page: int) -> Request:
        query = urlencode({"lang": target["lang"], "portal": section.portal})
        url = f"{Url.of(target.url).origin}/careersection/rest/jobboard/searchjobs?{query}"
        headers, kwargs = {"tz": "GMT+00:00", "tzname": "UTC"}, {"section": section, "page": page}
        return post_json(url, _SEARCH | {"pageNo": page}, self.parse_search, headers=headers, kwargs=kwargs)

    def parse_search(self, response: TextResponse, target: Target, section: Section, page: int) -> Steps:
        answer = response.json()
        if answer.get("careerSectionUnAvailable"):
            raise Unreadable(UNAVAILABLE)
        yield from each_row(answer["requisitionList"], lambda job: self._listed(self._row(job, target, section)))
        if page == 1:
            total, size = answer["pagingData"]["totalCount"], answer["pagingData"].get("pageSize") or PAGE_SIZE
            yield from pages_by_number(total, size, partial(self._search, target, section))

    def _listed(self, row: Posting) -> Listed:
        return Listed(row, get(row.url, self.parse_posting))

    def _row(self, job: dict[str, Any], target: Target, section: Section) -> Posting:
        values = job["column"]
        # Only its heading tells a posting date from a closing date.
        headed = zip(section.columns, values, strict=True) if len(section.columns) == len(values) else ()
        row = replace(
            posting_from_fields(headed, target.url, "api"),
            title=values[job.get("linkedColumn") or 0],
            company=section.company,
            places=[each for at in job.get("locationsColumns") or () for each in _places(values[at])],
        )
        return self._identified(row, target, job.get("contestNo") or job["jobId"])

    def _identified(self, posting: Posting, target: Target, number: str) -> Posting:
        own = self._enterprise(target.board, target["home"], target["lang"], str(number))
        opening = f"{self.name}:{target.board.partition('/')[0]}:{own.posting_id}"
        return replace(posting, posting_id=own.posting_id, url=own.url, opening_id=opening)

    def parse_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        _check_login(response)
        names, values = _list_named("descRequisition", response.text)
        if not any(values):
            if _CLOSED.search(response.text) and HTML_MARK not in response.text:
                raise Gone("the posting is closed")
            raise LookupError("no descRequisition")
        if row:
            target = replace(target, posting_id=str(row.posting_id))
        if len(names) != len(values):
            names = _guessed_names(values, target.posting_id)
        fields = list(zip(names, values, strict=True))
        posting = replace(self._posting(fields, target), company=_company(response))
        # Without `otherlocations` in its layout, the page has only the first of the row's places.
        yield replace(merged(posting, row), url=row.url) if row else posting

    def _posting(self, fields: list[tuple[str, str]], target: Target) -> Posting:
        named = {name: value.replace(HTML_MARK, "") for name, value in reversed(fields) if value}
        places = [named.get("primarylocation"), named.get("otherlocations")]
        # Each value comes twice. Those that an employer added have no name that says what they are.
        prose = {value.replace(HTML_MARK, ""): name for name, value in fields if value.startswith(HTML_MARK)}
        headings = {"qualification": "Qualifications"} if target["lang"] == "en" else {}
        currency = re.search(r"\b[A-Z]{3}\b", named.get("currency", ""))
        low, high = named.get("payvalue"), named.get("maximumsalary")
        posting = Posting(
            posting_id=None,
            url=target.url,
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

    def parse_business_list(self, response: TextResponse, target: Target, seen: frozenset[str] = frozenset()) -> Steps:
        rows = {str(each.row.posting_id): each for each in self._business_rows(response)}
        counter = text_of(response.css(".oracletaleocwsv2-panel-number"))
        total = int(counter.replace(",", "")) if counter else None
        if not (rows or seen or total == 0):
            raise LookupError("no postings and no count")
        yield from rows.values()
        if total is not None:
            yield Total(total)
        listed, link = seen.union(rows), response.css("a.jscroll-next::attr(href)").get()
        if listed == seen:
            # Some lists link to one blank page past their end.
            if seen and (rows or (response.text.strip() and "oracletaleocwsv2" not in response.text)):
                yield Shortfall(f"its list breaks off after {len(seen)} postings; try again later")
        elif link or len(rows) == BUSINESS_PAGE_SIZE != total:
            url = response.urljoin(link) if link else f"{target.url}&next&rowFrom={len(listed)}"
            yield NextPage(get(url, self.parse_business_list, kwargs={"seen": listed}))

    def _business_rows(self, response: TextResponse) -> Iterator[Listed]:
        """The cells after a title come in each employer's own order, so they are left to the posting's page."""
        for link in response.css(".oracletaleocwsv2-head-title a[href]"):
            url = url_or_none(link.attrib["href"], response)
            if (found := url and self.route(url)) and found.posting_id:
                row = Posting(posting_id=found.posting_id, url=found.url, title=text_of(link), source="selector")
                yield Listed(row, get(found.url, self.parse_business_posting))

    def parse_business_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        url, well = row.url if row else target.url, response.css(".oracletaleocwsv2-job-description")
        labels = [*well.xpath(".//span[following-sibling::strong]"), *response.css(".cws-V2-reqfieldcell-right")]
        facts = [(text_of(label) or "", text_of(label.xpath("following-sibling::*[1]"))) for label in labels]
        posting = posting_from_fields(facts, url, "selector")
        posting.description = response.css("[name='cwsJobDescription']").get()
        posting.title = text_of(well.xpath("strong")) or posting.title
        if marked := marked_up(response, url):
            posting = filled_from(marked, posting)
        posting = filled_from(posting, row) if row else posting
        if not (posting.title and posting.description):
            if not well and _CLOSED.search(response.text):
                raise Gone("the posting is closed")
            if "oracletaleocwsv2" not in response.text:
                raise LookupError("no page of a career site")
            posting = filled_from(posting, posting_on_page(response))
        job = row.posting_id if row else target.posting_id
        yield replace(posting, opening_id=f"{self.name}:tbe/{target['org']}:{job}")


def _check_login(response: TextResponse) -> None:
    if "accessmanagement" in Url.of(response.url).segments:
        raise Blocked("the career section wants a login")


def _company(response: TextResponse) -> str | None:
    """An employer's own title follows Taleo's "Job Search"."""
    titles = response.css("title").xpath("normalize-space()").getall()
    return next(filter(None, (employer_of_site(re.split(r" [|–-] ", title)[0]) for title in reversed(titles))), None)


def _list_named(name: str, html: str) -> tuple[list[str], list[str]]:
    """The names and the values of one of the lists that a page's script fills in."""
    start = re.search(rf"\b{name}\s{{0,9}}:\s{{0,9}}\{{", html)
    names = start and re.compile(rf"_hlid\s{{0,9}}:{_ARRAY}").search(html, start.end())
    values = re.search(rf"'{name}'\s{{0,9}},{_ARRAY}", html)
    return (
        [each.removeprefix("reqlistitem.") for each in _STRING.findall(names[1] if names else "")],
        [unquote(js_string(each)).replace("\\:", ":").strip() for each in _STRING.findall(values[1] if values else "")],
    )


def _guessed_names(values: list[str], number: str | None) -> list[str]:
    """For a page that does not name its values. The title precedes the number; the first value is the internal `no`."""
    at = next((at for at, value in enumerate(values) if value.upper() == number), 0) or _USUAL_NUMBER_AT
    return [{at - 1: "title", at: "contestnumber"}.get(position, "") for position in range(len(values))]


def _places(column: str | None) -> list[Place]:
    """A column of places is usually a JSON array in a string."""
    listed = inline_object(column or "", re.compile("^"))
    return [Place(each) for each in (listed if isinstance(listed, list) else [column]) if each]


def _old_rows(html: str) -> Iterator[list[tuple[str, str]]]:
    names, values = _list_named("listRequisition", html)
    for start in range(0, len(values), len(names)) if names else ():
        yield list(zip(names, values[start:], strict=False))
