"""Jobvite.

URLs: jobs.jobvite.com/[careers/]{company}[/job/{id}], its `jv-careersite` widget on any domain, and
app.jobvite.com/CompanyJobs/Job.aspx?j={id}, which names no company and redirects.
Endpoints: none public. /{company}/search lists the board in pages, with its total; /{company}/jobs is the fallback.
The optional XML feed supplies the dates that a page without JSON-LD lacks.
Traps: /jobs may show only a few postings of each category; rows come in many layouts, so only their links are relied
on; an unknown company or a closed job redirects to a page that answers 200; without `nl=1` a page may redirect to the
employer's own site.
"""

import re
from dataclasses import replace

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Gone,
    Handover,
    Listed,
    Page,
    Pay,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Total,
    Unread,
    Unreadable,
    Url,
    fetch,
    filled_from,
    iso_date,
    merged,
    optional,
    paged,
    stand_in,
    text_of,
)

ORIGIN = "https://jobs.jobvite.com"
FEED = "https://app.jobvite.com/CompanyJobs/Xml.aspx?c={}"
UNKNOWN_BOARD = "companyjobs"
_JOB = re.compile(r"[A-Za-z0-9]{8}")
_JOB_PATH = re.compile(rf"/([\w-]{{1,100}})/job/({_JOB.pattern})\b")
_FEED_KEY = re.compile(r"""companyEId["']?\s{0,9}[:=]\s{0,9}["'](\w+)""")
_WIDGET = re.compile(r"""data-careersite=["'](?:[\w:/]{0,8}jobs\.jobvite\.com/)?([\w-]+)""")
_WIDGET_PATH = re.compile(rf"/*job/({_JOB.pattern})\b")
_WIDGET_PAGE = re.compile(rf"""data-page=["']/?job/({_JOB.pattern})""")
_TITLE = re.compile(r"(.{1,100}?) Careers(?: - |$)")
_WORKPLACE = re.compile(r"(?:fully |hybrid )?remote|hybrid|on-?site", re.IGNORECASE)
_PAY_LABEL = re.compile(r"(?:salary|pay|compensation)\b[\w ]{0,20}:", re.IGNORECASE)
_UNSEARCHED = "its search could not be read, and its first page may not show every posting"

Dates = dict[str, str | None]


class JobviteSpider(PlatformSpider):
    name = "jobvite"
    about = About("Jobvite", "company, department, workplace; type, pay and date where published", "recorded responses")
    slug_url = ORIGIN + "/{}"
    frames = ("jobs.jobvite.com",)
    examples = {
        f"{ORIGIN}/acme/jobs": "acme",
        f"{ORIGIN}/careers/acme/search?p=1": "acme",
        f"{ORIGIN}/Acme/job/oAb3Cfw9/apply": "acme:oAb3Cfw9",
        f"{ORIGIN}/careers/acme/job/oAb3Cfw9": "acme:oAb3Cfw9",
        "http://app.jobvite.com/CompanyJobs/Job.aspx?c=qAc1Vfw2&j=oAb3Cfw9": "companyjobs:oAb3Cfw9",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if url.host == "app.jobvite.com" and _JOB.fullmatch(job := url.query.get("j") or url.query.get("cj", "")):
            return cls.target(UNKNOWN_BOARD, url.text, job)
        if url.host != "jobs.jobvite.com":
            return None
        match url.segments[1:] if url.segments[:1] == ("careers",) else url.segments:
            case [company, *rest] if re.fullmatch(r"[^\W_][\w-]*", company):
                return cls._target(company, "".join(rest[1:2]) if rest[:1] == ["job"] else "")
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        if not ("jv-careersite" in html and (widget := _WIDGET.search(html))):
            return None
        job = _WIDGET_PATH.match(url.query.get("p", "")) or _WIDGET_PAGE.search(html)
        return cls._target(widget[1], job[1] if job else "")

    @classmethod
    def _target(cls, company: str, job: str) -> Target:
        page = f"{ORIGIN}/{company.lower()}"
        if _JOB.fullmatch(job):
            return cls.target(company, f"{page}/job/{job}", job)
        return cls.target(company, f"{page}/jobs")

    def check_redirect(self, url: Url) -> None:
        if url.query.get("invalid") == "1":
            raise Gone("Jobvite knows no such company; check the URL")

    def read_board(self, target: Target) -> Steps:
        search = f"{ORIGIN}/{target.board}/search?nl=1&p="
        front = yield from fetch(f"{search}0")
        first, dates = self._results(front, target), (yield from _dates(front))

        def later(page: Answer) -> Page[Posting]:
            if not (results := self._results(page, target)).rows:
                raise ValueError("a later page of its search lists no jobs")
            return results

        def ask(at: At) -> Fetching[Page[Posting]]:
            return (yield from fetch(f"{search}{at.number - 1}", later)) if at.number > 1 else first

        yield from paged(ask, lambda row: self._listed(row, target, dates))
        if first.total is None and not first.more:  # nothing shows that this was the search
            rows = yield from fetch(f"{target.url}?nl=1", lambda page: self._jobs_page(page, target))
            yield from (self._listed(row, target, dates) for row in rows)
            yield Shortfall(_UNSEARCHED) if rows and not first.rows else Total(len(rows))

    def read_hosted_page(self, target: Target) -> Steps:
        if target.posting_id:
            yield Unread(("posted_at",))
        yield from super().read_hosted_page(target)

    def read_hosted_board(self, target: Target) -> Steps:
        page = yield from fetch(target.url)
        rows = self.rows_on(page, target)
        dates = (yield from _dates(page)) if rows else {}
        yield from stand_in((self._listed(row, target, dates) for row in rows), target)

    def read_posting(self, target: Target) -> Steps:
        if target.board == UNKNOWN_BOARD:
            yield (yield from fetch(target.url, lambda page: self._behind_link(page, target)))
            return
        page, posting = yield from fetch(f"{target.url}?nl=1", lambda page: (page, self.posting_on(page, target, None)))
        if not posting.posted_at:
            posting.posted_at = (yield from _dates(page)).get(str(target.posting_id))
        yield posting

    def _behind_link(self, page: Answer, target: Target) -> Handover | Posting:
        """The company is named by where the link lands: a Jobvite page, or an employer's that shows or links one."""
        if (landed := self.route(page.address)) and not landed.posting_id:
            page.check_up()
        shown = self.suggested_by(page.address, page.text) or self.framed_in(page.text)
        linked = (self.route(url) for _, url in page.links())
        for found in (landed, shown, *linked):
            if found and found.board != UNKNOWN_BOARD:
                return Handover(self._target(found.board, str(target.posting_id)))
        return self.posting_on(page, target, None)

    def _results(self, page: Answer, target: Target) -> Page[Posting]:
        # "1-50 of 2,831", in the board's own language.
        counter = page.css(".jv-pagination-text").xpath("normalize-space()").re(r"\d+(?:[,.]\d{3})*")
        more = bool(page.css(".jv-pagination-next")) or (len(counter) == 3 and counter[1] != counter[2])
        return Page(self.rows_on(page, target), re.sub(r"\D", "", counter[-1]) if counter else None, more)

    def _jobs_page(self, page: Answer, target: Target) -> list[Posting]:
        if not ((rows := self.rows_on(page, target)) or _FEED_KEY.search(page.text)):
            raise Unreadable(f"{target.url} is not a Jobvite board; it may be down, or have moved")
        return rows

    def rows_on(self, page: Answer, target: Target) -> list[Posting]:
        rows: dict[str, Posting] = {}
        for link in page.xpath("//*[contains(@href, '/job/') or contains(@onclick, '/job/')]"):
            path = _JOB_PATH.search(f"{link.attrib.get('href')} {link.attrib.get('onclick')}")
            if path and path[1].lower() == target.board and path[2] not in rows:
                cells = link.xpath("ancestor-or-self::*[count(.//*[has-class('jv-job-list-location')]) = 1][1]")
                rows[path[2]] = Posting(
                    posting_id=path[2],
                    url=self._target(target.board, path[2]).url,
                    title=text_of(link.css(".jv-job-list-name")) or text_of(link),
                    company=_company(page),
                    places=[Place(text_of(cells.css(".jv-job-list-location")))],
                    source="selector",
                )
        return list(rows.values())

    def _listed(self, row: Posting, target: Target, dates: Dates) -> Listed:
        return self.listed(target, replace(row, posted_at=dates.get(str(row.posting_id))))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        return self.read_hosted_posting(target, row, f"{target.url}?nl=1")

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        posting = _shown(page, target.url)
        if marked := page.marked_up():
            posting = merged(marked, posting)
        if not (posting.title and posting.description):
            posting = filled_from(page.posting(), posting)
        return replace(posting, url=target.url)


def _dates(page: Answer) -> Fetching[Dates]:
    """Each posting's date, from the feed that the page names."""
    if not (key := _FEED_KEY.search(page.text)):
        return {}
    feed = fetch(FEED.format(key[1]), lambda answer: answer.xml_rows("result", "job"))
    jobs = yield from optional(feed, gives=("posted_at",))
    return {str(job("id")): iso_date(job("date"), day_first=False) for job in jobs or ()}


def _company(response: Answer) -> str | None:
    named = _TITLE.match(response.title)
    return named[1] if named else None


def _shown(response: Answer, url: str) -> Posting:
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
