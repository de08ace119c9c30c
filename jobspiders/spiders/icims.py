"""iCIMS: its portals, and its Career Sites (once Jibe).

URLs: {portal}.icims.com/jobs[/{id}[/{slug}]/job] and {tenant}.jibeapply.com[/{section}]/jobs[/{id}], or on any domain.
Endpoints: a portal's /jobs/search?pr={page} and posting pages, as HTML; a career site's /api/jobs, 100 whole postings a
page, and an object in the script of a posting's page.
Traps: without `in_iframe=1` a portal serves only the employer's frame; it counts its pages but not its postings; its
JSON-LD drops line breaks, keeps pay in `salaryCurrency` and invents `validThrough`; a closed posting shows the list;
it keeps a list's place in the session, so pages that are asked for together may be swapped.
"""

import re
from dataclasses import replace
from functools import partial
from urllib.parse import quote, urlsplit

from parsel import Selector, SelectorList

from jobspiders.page.schemaorg import json_ld_postings
from jobspiders.platforms import (
    VENDOR_LABELS,
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Meanings,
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
    fact_named,
    fetch,
    fetch_page,
    filled_from,
    merged,
    paged,
    posting_from_fields,
    posting_from_schema,
    sections,
    text_of,
)

PAGE_SIZE = 100  # of a career site; each portal has its own
_PORTAL_SIGNS = ("iCIMS_MainWrapper", "icims_content_iframe")
_SITE_SIGNS = ("app.jibecdn.com", "window._jibe", "window.jobDescriptionConfig")
_SITE_JOB = re.compile(r"[\w.-]*\d[\w.-]*")
_PAGE_OF = re.compile(r"(?<!\d)(\d{1,5})\D{1,20}(\d{1,5})\D{0,20}$")  # "Page 2 of 7", in the portal's language
_COMPANY = re.compile(r"Job Listings at (.{2,100})")
_AROUND_A_LINK = (
    "//a[has-class('iCIMS_Anchor')][re:test(@href, '/jobs/[0-9]+/')]"
    "/ancestor::*[self::tr or self::li or has-class('row')][1]"
)
_NO_JOBS = "no jobs were found"
_PROMISED = "by the caption"  # the cursor of a page that must not be empty


class IcimsSpider(PlatformSpider):
    name = "icims"
    about = About(
        "iCIMS",
        "company, category, pay, remote, type, posting date; of Career Sites (Jibe), only a list is recorded",
        "recorded responses",
        "https://careers-buspatrol.icims.com/jobs/search",
        caveat="some employers close their whole portal in robots.txt, and such a board is `blocked`",
    )
    slug_url = "https://{}.icims.com/jobs/search"
    frames = ("icims",)
    examples = {
        "https://careers-acme.icims.com/jobs/search?ss=1&searchKeyword=welder": "careers-acme",
        "https://jobs-acme.icims.com/jobs/intro": "jobs-acme",
        "https://careers-acme.icims.com/jobs/4102/welder%3a-nights/job?in_iframe=1": "careers-acme:4102",
        "https://careers-acme.icims.com/jobs/4102/job?mobile=true&needsRedirect=false": "careers-acme:4102",
        "https://acme.jibeapply.com/jobs?keywords=welder": "acme.jibeapply.com",
        "https://acme.jibeapply.com/careers-home/jobs/4102?lang=en-us": "acme.jibeapply.com:4102",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        portal, tenant = url.under("icims.com"), url.under("jibeapply.com")
        if VENDOR_LABELS.fullmatch(portal or tenant or "www") or portal == "careers":  # the vendor's own career site
            return None
        return cls._on_portal(portal, url) if portal else cls._on_site(url)

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        is_api = url.segments[-2:] == ("api", "jobs") and '"totalCount"' in html
        if is_api or any(sign in html for sign in _SITE_SIGNS):
            return cls._on_site(url)
        is_portal = "icims" in html and any(sign in html for sign in _PORTAL_SIGNS)
        return cls._on_portal(url.site, url) if is_portal and not cls.framed_in(html) else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        return cls.route(url) or cls._on_site(url)

    @classmethod
    def _on_portal(cls, board: str, url: Url) -> Target | None:
        match [each for each in urlsplit(url.text).path.split("/") if each]:
            case ["jobs", job, *rest] if job.isdecimal():
                slug = f"{rest[0]}/" if len(rest) > 1 else ""
                return cls.target(board, f"{url.origin}/jobs/{job}/{slug}job", job, portal=url.origin)
            case [] | ["jobs", *_]:
                return cls.target(board, f"{url.origin}/jobs/search", portal=url.origin)
        return None

    @classmethod
    def _on_site(cls, url: Url) -> Target:
        match url.segments:
            case ("jobs", job, *_) | (_, "jobs", job, *_) if _SITE_JOB.fullmatch(job):
                page = url.origin + quote("/" + "/".join(url.segments[: url.segments.index(job) + 1]))
                return cls.target(url.site, page, job, site=url.origin)
        return cls.target(url.site, f"{url.origin}/jobs", site=url.origin)

    def read_board(self, target: Target) -> Steps:
        return self._portal_list(target) if "portal" in target.parts else _site_list(target)

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        return _portal_detail(target.url, row) if "portal" in target.parts else self._site_detail(target)

    def read_hosted_board(self, target: Target) -> Steps:
        return self._sitemap(target) if "portal" in target.parts else super().read_hosted_board(target)

    def _portal_list(self, target: Target) -> Steps:
        held = 0

        def ask(at: At) -> Fetching[Page[tuple[Selector, Answer]]]:
            nonlocal held
            url = f"{target['portal']}/jobs/search?ss=1&in_iframe=1&pr={at.number - 1}"
            page = yield from fetch(url, partial(_search_page, at))
            held += len(page.rows)
            if at.cursor == _PROMISED:  # rows that swap pages leave fewer postings than the pages held
                yield Total(held)
            return page

        return paged(ask, lambda row: self._listed(*row, target), in_turn=True)

    def _listed(self, card: Selector, page: Answer, target: Target) -> Listed:
        link = card.css(".title a[href], a.iCIMS_Anchor[href*='/jobs/']")[0]
        found = self._on_portal(target.board, Url.of(page.urljoin(link.attrib["href"])))
        if not (found and found.posting_id):
            raise ValueError("the card has no link to a posting")
        title = text_of(link.css("h2, h3") or link.css("span:not(.sr-only)") or link)
        company = _COMPANY.search(page.title)
        row = replace(_fields(card), posting_id=found.posting_id, url=found.url, title=title)
        row.company = company[1] if company else None
        return self.listed(target, row)

    def _sitemap(self, target: Target) -> Steps:
        links = yield from fetch(f"{target['portal']}/sitemap.xml", Answer.sitemap_links)
        found = (self._on_portal(target.board, each) for each in links)
        yield from self.mapped_postings(found, target)

    def _site_detail(self, target: Target) -> Steps:
        def read(page: Answer) -> Posting:
            if job := page.script_data("window.jobDescriptionConfig").part("job"):
                return _site_posting(job, target)
            if not any(sign in page.text for sign in _SITE_SIGNS):
                raise ValueError("the page is not one of the career site's")
            self.check_landing(page, target)
            return page.posting()

        posting = yield from fetch(target.url, read)
        yield replace(posting, posting_id=target.posting_id, url=target.url)


def _search_page(at: At, page: Answer) -> Page[tuple[Selector, Answer]]:
    """Each page says whether there is another, so a list that has grown by a page is still read to its end."""
    cards = page.css(".iCIMS_JobCardItem") or page.css(".iCIMS_ListingsPage .iCIMS_JobsTable > .row")
    if not (cards := cards or page.xpath(_AROUND_A_LINK)):
        if at.cursor == _PROMISED or _NO_JOBS not in " ".join(page.css(".iCIMS_Message ::text").getall()).lower():
            raise ValueError("the page lists no jobs, and does not say that there are none")
        return Page([], total=0, more=False)
    rows = [(card, page) for card in cards]
    captions = page.css(".iCIMS_SearchResultsHeader h2, .iCIMS_PagingBatch a.selected")
    if not (numbers := next(filter(None, (_PAGE_OF.search(text_of(each) or "") for each in captions)), None)):
        return Page(rows, more=True)
    if int(numbers[1]) != at.number:
        raise Unreadable(f"it answered with page {numbers[1]} when asked for page {at.number}")
    return Page(rows, more=at.number < int(numbers[2]) and _PROMISED)


def _portal_detail(url: str, row: Posting | None) -> Steps:
    means: Meanings = {(410, "iCIMS"): Gone("the posting is closed")}
    posting = yield from fetch(f"{url}?in_iframe=1", partial(_portal_posting, url), means=means)
    yield filled_from(posting, row)


def _portal_posting(url: str, page: Answer) -> Posting:
    content, data = page.css(".iCIMS_JobContent"), next(iter(json_ld_postings(page.text)), {})
    stated = posting_from_schema(data, url)
    shown = replace(_fields(content), title=text_of(content.css("h1")), description=_sections(content))
    if not (data or shown.description):
        if page.css(".iCIMS_ListingsPage"):
            raise Gone("the posting is closed: its page now shows the list of jobs")
        raise ValueError("the page holds no posting")
    pay, is_untyped = str(data.get("salaryCurrency")), data.get("employmentType") == "OTHER"
    posting = replace(
        stated,
        description=None if shown.description else stated.description,
        department=data.get("occupationalCategory"),
        employment_type=None if is_untyped and shown.employment_type else stated.employment_type,
        pay=stated.pay or ([Pay(text=pay)] if any(map(str.isdigit, pay)) else []),
        expires_at=None,
    )
    return merged(posting, shown)


def _fields(box: Selector | SelectorList[Selector]) -> Posting:
    """The tenant's own fields, on a card or at the head of a posting."""
    fields = []
    for label in box.css(".header > .field-label, dt.iCIMS_JobHeaderField"):
        name, value = text_of(label) or "", label.xpath("following-sibling::*[1]")
        # A date is shown as "3 days ago", with the day itself as a tooltip.
        tooltip = value.xpath("descendant-or-self::span/@title").get() if fact_named(name) == "posted_at" else None
        text = tooltip or text_of(value) or ""
        fields += [(name, each) for each in (text.split("|") if fact_named(name) == "place" else [text])]
    return posting_from_fields(fields)


def _sections(content: SelectorList[Selector]) -> str | None:
    heading = "preceding-sibling::*[1][contains(@class, 'iCIMS_InfoField_Job')]"
    return sections(*((text_of(body.xpath(heading)), body.get()) for body in content.css(".iCIMS_InfoMsg_Job")))


def _site_list(target: Target) -> Steps:
    """Pages go in turn: each holds a hundred whole postings, and a site that repeats one is asked for no more."""

    def ask(at: At) -> Fetching[Page[Data]]:
        return fetch_page(f"{target['site']}/api/jobs?page={at.number}&limit={PAGE_SIZE}", "jobs", "totalCount")

    return paged(ask, lambda row: _site_posting(row.part("data"), target), in_turn=True)


def _site_posting(job: Data, target: Target) -> Posting:
    url = f"{target['site']}/jobs/{quote(str(job['slug']))}"
    # These keys are schema.org's, and the first often repeats the other two.
    prose = {key: job(key) for key in ("description", "responsibilities", "qualifications")}
    low, high, single = (job(f"salary_{key}") or None for key in ("min_value", "max_value", "value"))
    bounds = (low, high) if low or high else (single, single)
    places = [
        Place(None, each("city"), each("state"), each("country_code") or each("country"))
        for each in (job, *job.each("additional_locations"))
    ]
    named = [Place(each.strip()) for each in (job("full_location") or "").split(";") if each.strip()]
    return Posting(
        posting_id=job["slug"],
        url=url,
        apply_url=job("apply_url"),
        title=job("title"),
        description=posting_from_schema(prose, url).description,
        company=job("hiring_organization"),
        company_logo=job("hiring_organization_logo"),
        department=job("department") or job("categories.0.name"),
        places=named if len(named) > sum(bool(each.city) for each in places) else places,
        employment_type=job("employment_type"),
        pay=[Pay(*bounds, job("salary_currency"), job("salary_frequency"))] if any(bounds) else [],
        language=job("language"),
        posted_at=job("posted_date"),
        expires_at=job("posting_expiry_date"),
    )
