"""Jobvite.

URLs: jobs.jobvite.com/[careers/]{company}[/job/{id}], and its `jv-careersite` widget on any domain.
Endpoints: none public. /{company}/search lists the board in pages, with its total; /{company}/jobs is the fallback.
The optional XML feed supplies the dates that a page without JSON-LD lacks.
Traps: /jobs may show only a few postings of each category; rows come in many layouts, so only their links are relied
on; an unknown company or a closed job redirects to a page that answers 200; without `nl=1` a page may redirect to the
employer's own site.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.fields.dates import iso_date
from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Handover, Listed, NextPage, Shortfall, Steps, Target, Total
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.platforms.hosted import check_landing, framed, marked_up, merged, posting_on_page, text_of
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import list_unread
from jobspiders.platforms.old.wholelists import xml_rows
from jobspiders.problems import Gone, Unreadable
from jobspiders.urls import Url

ORIGIN = "https://jobs.jobvite.com"
FEED = "https://app.jobvite.com/CompanyJobs/Xml.aspx?c={}"
_JOB = re.compile(r"[A-Za-z0-9]{8}")
_JOB_PATH = re.compile(rf"/([\w-]{{1,100}})/job/({_JOB.pattern})\b")
_FEED_KEY = re.compile(r"""companyEId["']?\s{0,9}[:=]\s{0,9}["'](\w+)""")
_WIDGET = re.compile(r"""data-careersite=["'](?:[\w:/]{0,8}jobs\.jobvite\.com/)?([\w-]+)""")
_WIDGET_PAGE = re.compile(rf"""data-page=["']/?job/({_JOB.pattern})""")
_TITLE = re.compile(r"(.{1,100}?) Careers(?: - |$)")
_WORKPLACE = re.compile(r"(?:fully |hybrid )?remote|hybrid|on-?site", re.IGNORECASE)
_PAY_LABEL = re.compile(r"(?:salary|pay|compensation)\b[\w ]{0,20}:", re.IGNORECASE)

Dates = dict[str, str | None]


class JobviteSpider(PlatformSpider):
    name = "jobvite"
    about = About(
        "Jobvite", "company, department, workplace; type, pay and date where published", "second-hand reports"
    )
    slug_url = ORIGIN + "/{}"
    examples = {
        f"{ORIGIN}/acme/jobs": "acme",
        f"{ORIGIN}/careers/acme/search?p=1": "acme",
        f"{ORIGIN}/Acme/job/oAb3Cfw9/apply": "acme:oAb3Cfw9",
        f"{ORIGIN}/careers/acme/job/oAb3Cfw9": "acme:oAb3Cfw9",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.host != "jobs.jobvite.com":
            return None
        match url.segments[1:] if url.segments[:1] == ("careers",) else url.segments:
            case [company, *rest] if re.fullmatch(r"[^\W_][\w-]*", company):
                return cls._target(company, "".join(rest[1:2]) if rest[:1] == ["job"] else "")
        return None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        if "jv-careersite" in html and (widget := _WIDGET.search(html)):
            in_url = _JOB_PATH.search(f"/page/{url.query.get('p', '').lstrip('/')}")
            in_page = _WIDGET_PAGE.search(html)
            return Handover(
                cls._target(widget[1], in_url[2] if in_url else in_page[1] if in_page else ""), guessed=True
            )
        return framed(html, cls.route) if "jobs.jobvite.com" in html else None

    @classmethod
    def _target(cls, company: str, job: str) -> Target:
        page = f"{ORIGIN}/{company.lower()}"
        return (
            cls.target(company, f"{page}/job/{job}", job)
            if _JOB.fullmatch(job)
            else cls.target(company, f"{page}/jobs")
        )

    def read_board(self, target: Target) -> Steps:
        yield self._search(target, 0, None)

    def read_posting(self, target: Target) -> Steps:
        yield get(f"{target.url}?nl=1", self.parse_hosted_posting)

    def _search(self, target: Target, page: int, dates: Dates | None) -> Request:
        url = f"{ORIGIN}/{target.board}/search?nl=1&p={page}"
        return get(url, self.parse_search, kwargs={"page": page, "dates": dates})

    def parse_search(self, response: TextResponse, target: Target, page: int, dates: Dates | None) -> Steps:
        _check_company(response)
        # "1-50 of 2,831", in the board's own language.
        counter = response.css(".jv-pagination-text").xpath("normalize-space()").re(r"\d+(?:[,.]\d{3})*")
        total = int(re.sub(r"\D", "", counter[-1])) if counter else None
        has_rows = any(self._rows(response, target, {}))
        if page and not has_rows:
            raise ValueError("a later page of its search lists no jobs")

        def read(dates: Dates) -> Steps:
            yield from self._rows(response, target, dates)
            if total is not None:
                yield Total(total)
            if response.css(".jv-pagination-next") or (len(counter) == 3 and counter[1] != counter[2]):
                yield NextPage(self._search(target, page + 1, dates))
            elif total is None and not page:
                yield get(f"{target.url}?nl=1", self.parse_jobs, kwargs={"dates": dates, "searched": has_rows})

        return _with_dates(response, read) if dates is None else read(dates)

    def parse_hosted_board(self, response: TextResponse, target: Target) -> Steps:
        _check_company(response)
        if not any(self._rows(response, target, {})):
            raise list_unread(target)
        return _with_dates(response, lambda dates: self.parse_jobs(response, target, dates, searched=False))

    def parse_jobs(self, response: TextResponse, target: Target, dates: Dates, searched: bool) -> Steps:
        _check_company(response)
        rows = list(self._rows(response, target, dates))
        if not (rows or _FEED_KEY.search(response.text)):
            raise Unreadable(f"{target.url} is not a Jobvite board; it may be down, or have moved")
        yield from rows
        yield Total(len(rows))
        if rows and not searched:
            yield Shortfall("its search could not be read, and its first page may not show every posting")

    def _rows(self, response: TextResponse, target: Target, dates: Dates) -> Iterator[Listed]:
        seen = set()
        for link in response.xpath("//*[contains(@href, '/job/') or contains(@onclick, '/job/')]"):
            path = _JOB_PATH.search(f"{link.attrib.get('href')} {link.attrib.get('onclick')}")
            if not path or path[1].lower() != target.board or path[2] in seen:
                continue
            seen.add(path[2])
            cells = link.xpath("ancestor-or-self::*[count(.//*[has-class('jv-job-list-location')]) = 1][1]")
            row = Posting(
                posting_id=path[2],
                url=self._target(target.board, path[2]).url,
                title=text_of(link.css(".jv-job-list-name")) or text_of(link),
                company=_company(response),
                places=[Place(text_of(cells.css(".jv-job-list-location")))],
                posted_at=dates.get(path[2]),
                source="selector",
            )
            yield Listed(row, get(f"{row.url}?nl=1", self.parse_hosted_posting))

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        _check_company(response)
        check_landing(self.route(Url.of(response.url)))
        url = row.url if row else target.url
        posting = _shown(response, url)
        if marked := marked_up(response, url):
            posting = merged(marked, posting)
        if not (posting.title and posting.description):
            posting = filled_from(replace(posting_on_page(response), url=url), posting)
        if row or posting.posted_at:
            return [filled_from(posting, row) if row else posting]
        return _with_dates(response, lambda dates: [replace(posting, posted_at=dates.get(str(target.posting_id)))])


def _check_company(response: TextResponse) -> None:
    if any("invalid=1" in url for url in (*response.meta.get("redirect_urls", ()), response.url)):
        raise Gone("Jobvite knows no such company; check the URL")


def _with_dates(response: TextResponse, read: Callable[[Dates], Steps]) -> Steps:
    """Go on with each posting's date from the board's feed, or with none if it has no feed."""

    def parse_feed(feed: TextResponse, target: Target) -> Steps:
        jobs = xml_rows(feed, "result", "job")
        return read({job.get("id", ""): iso_date(job.get("date"), day_first=False) for job in jobs})

    key = _FEED_KEY.search(response.text)
    return [get(FEED.format(key[1]), parse_feed, on_problem=lambda problem, target: read({}))] if key else read({})


def _company(response: TextResponse) -> str | None:
    named = _TITLE.match(text_of(response.css("title")) or "")
    return named[1] if named else None


def _shown(response: TextResponse, url: str) -> Posting:
    """What the page shows a reader."""
    for heading in response.css(".jv-job-detail-description").xpath("*[1][normalize-space() = 'Description']"):
        heading.drop()
    # "Category | Place | Place | Req.Num.: 7", with an empty span for each bar.
    pieces = response.css(".jv-job-detail-meta").xpath(".//text() | .//*[has-class('jv-inline-separator')] | .//br")
    line = "".join(each.root if isinstance(each.root, str) else "\0" for each in pieces)
    category, *labels = (" ".join(each.split()) for each in line.split("\0"))
    title = response.css(".jv-header").xpath(
        "node()[not(self::br or self::h3 or self::h4)][not(preceding-sibling::br)]"
    )
    return Posting(
        posting_id=None,
        url=url,
        apply_url=f"{url}/apply",
        title="".join(title.getall()).strip(),
        description=response.css(".jv-job-detail-description").get(),
        company=_company(response),
        department=category,
        places=[Place(each) for each in labels if each and ":" not in each and not _WORKPLACE.fullmatch(each)],
        workplace=next(filter(_WORKPLACE.fullmatch, labels), None),
        pay=[Pay(text=each) for each in labels if _PAY_LABEL.match(each)],
        source="selector",
    )
