"""iCIMS: its portals, and its Career Sites (once Jibe).

URLs: {portal}.icims.com/jobs[/{id}[/{slug}]/job] and {tenant}.jibeapply.com[/{section}]/jobs[/{id}], or on any domain.
Endpoints: a portal's /jobs/search?pr={page} and posting pages, as HTML; a career site's /api/jobs, 100 whole postings a
page, and an object in the script of a posting's page.
Traps: without `in_iframe=1` a portal serves only the employer's frame; it counts its pages but not its postings; its
JSON-LD drops line breaks, keeps pay in `salaryCurrency` and invents `validThrough`; a closed posting shows the list.
"""

import re
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote, urlsplit

from parsel import Selector, SelectorList
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.failures import bad_status
from jobspiders.harvest.requests import get, get_json
from jobspiders.harvest.steps import AtLeast, Handover, Listed, NextPage, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Pay, Place, Posting, filled_from
from jobspiders.page.schemaorg import json_ld_postings, posting_from_schema
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.hosted import check_landing, framed, merged, text_of
from jobspiders.platforms.labels import fact_named, posting_from_fields
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import from_sitemap
from jobspiders.platforms.old.paging import pages_by_number
from jobspiders.platforms.old.tenants import VENDOR_LABELS
from jobspiders.problems import Gone
from jobspiders.text.richtext import sections
from jobspiders.urls import Url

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


class IcimsSpider(PlatformSpider):
    name = "icims"
    about = About(
        "iCIMS",
        "company, category, pay, remote, type, posting date; Career Sites (Jibe) rest on second-hand reports",
        "recorded responses",
        "https://careers-buspatrol.icims.com/jobs/search",
    )
    slug_url = "https://{}.icims.com/jobs/search"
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
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        is_api = url.segments[-2:] == ("api", "jobs") and '"totalCount"' in html
        if is_api or any(sign in html for sign in _SITE_SIGNS):
            return cls._on_site(url)
        if "icims" not in html:
            return None
        is_portal = any(sign in html for sign in _PORTAL_SIGNS)
        return framed(html, cls.route) or (cls._on_portal(url.site, url) if is_portal else None)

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
        yield self._search(target, 0) if "portal" in target.parts else self._site_page(target, 1)

    def read_posting(self, target: Target) -> Steps:
        yield self._detail(target.url) if "portal" in target.parts else get(target.url, self.parse_site_posting)

    def read_hosted_page(self, target: Target) -> Steps:
        if "portal" in target.parts and not target.posting_id:
            return [get(f"{target['portal']}/sitemap.xml", self.parse_sitemap)]
        return super().read_hosted_page(target)

    def _search(self, target: Target, page: int, size: int = 0) -> Request:
        """`size` is that of the first page, once a caption has promised this one."""
        url = f"{target['portal']}/jobs/search?ss=1&in_iframe=1&pr={page}"
        return get(url, self.parse_search, kwargs={"page": page, "size": size})

    def _detail(self, url: str) -> Request:
        return get(f"{url}?in_iframe=1", self.parse_detail, statuses=(410,))

    def parse_search(self, response: TextResponse, target: Target, page: int, size: int) -> Steps:
        cards = response.css(".iCIMS_JobCardItem") or response.css(".iCIMS_ListingsPage .iCIMS_JobsTable > .row")
        if not (cards := cards or response.xpath(_AROUND_A_LINK)):
            if size or _NO_JOBS not in " ".join(response.css(".iCIMS_Message ::text").getall()).lower():
                raise ValueError("the page lists no jobs, and does not say that there are none")
            yield Total(0)
            return
        company = _COMPANY.search(text_of(response.css("head > title")) or "")
        yield from each_row(cards, lambda card: self._listed(card, response, target, company and company[1]))
        captions = response.css(".iCIMS_SearchResultsHeader h2, .iCIMS_PagingBatch a.selected")
        numbers = next(filter(None, (_PAGE_OF.search(text_of(each) or "") for each in captions)), None)
        if numbers and int(numbers[1]) != page + 1:
            yield Shortfall(f"it answered with page {numbers[1]} when asked for page {page + 1}")
        elif numbers:
            # Each page asks for the next, so that a list which has grown by a page is still read to its end.
            last = int(numbers[2])
            later = range(page + 1, last)[: 1 if page else None]
            yield from (self._search(target, each, size or len(cards)) for each in later)
            if size:  # rows that swap pages leave fewer postings than the pages held
                yield AtLeast(page * size + len(cards))
        else:
            yield NextPage(self._search(target, page + 1))

    def _listed(self, card: Selector, response: TextResponse, target: Target, company: str | None) -> Listed:
        link = card.css(".title a[href], a.iCIMS_Anchor[href*='/jobs/']")[0]
        found = self._on_portal(target.board, Url.of(response.urljoin(link.attrib["href"])))
        if not (found and found.posting_id):
            raise ValueError("the card has no link to a posting")
        title = text_of(link.css("h2, h3") or link.css("span:not(.sr-only)") or link)
        row = replace(_fields(card, found.url), posting_id=found.posting_id, title=title, company=company)
        return Listed(row, self._detail(found.url))

    def parse_sitemap(self, response: TextResponse, target: Target) -> Steps:
        from jobspiders.sites.discovery.sitemaps import read_sitemap

        found = (self._on_portal(target.board, Url.of(each)) for each in read_sitemap(response.body).entries)
        return from_sitemap(found, self._detail)

    def parse_detail(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if response.status == 410:
            raise Gone("the posting is closed") if "iCIMS" in response.text else bad_status(response)
        content, data = response.css(".iCIMS_JobContent"), next(iter(json_ld_postings(response.text)), {})
        stated = posting_from_schema(data, row.url if row else target.url)
        shown = replace(_fields(content, stated.url), title=text_of(content.css("h1")), description=_sections(content))
        if not (data or shown.description):
            if response.css(".iCIMS_ListingsPage"):
                raise Gone("the posting is closed: its page now shows the list of jobs")
            raise ValueError("the page holds no posting")
        pay = str(data.get("salaryCurrency"))
        posting = replace(
            stated,
            description=None if shown.description else stated.description,
            department=data.get("occupationalCategory"),
            employment_type=None
            if shown.employment_type and data.get("employmentType") == "OTHER"
            else stated.employment_type,
            pay=stated.pay or ([Pay(text=pay)] if any(map(str.isdigit, pay)) else []),
            expires_at=None,
        )
        posting = merged(posting, shown)
        yield filled_from(posting, row) if row else posting

    def _site_page(self, target: Target, page: int) -> Request:
        url = f"{target['site']}/api/jobs?page={page}&limit={PAGE_SIZE}"
        return get_json(url, self.parse_site_list, kwargs={"page": page})

    def parse_site_list(self, response: TextResponse, target: Target, page: int) -> Steps:
        answer = response.json()
        yield from each_row(rows := answer["jobs"], lambda row: _site_posting(row["data"], target))
        if page == 1:
            yield from pages_by_number(answer["totalCount"], len(rows) or PAGE_SIZE, partial(self._site_page, target))

    def parse_site_posting(self, response: TextResponse, target: Target) -> Steps:
        if job := (inline_object(response.text, "window.jobDescriptionConfig") or {}).get("job"):
            yield replace(_site_posting(job, target), posting_id=target.posting_id, url=target.url)
        elif not any(sign in response.text for sign in _SITE_SIGNS):
            raise ValueError("the page is not one of the career site's")
        else:
            check_landing(self._on_site(Url.of(response.url)))
            yield from self.parse_hosted_posting(response, target)


def _fields(box: Selector | SelectorList[Selector], url: str) -> Posting:
    """The tenant's own fields, on a card or at the head of a posting."""
    fields = []
    for label in box.css(".header > .field-label, dt.iCIMS_JobHeaderField"):
        name, value = text_of(label) or "", label.xpath("following-sibling::*[1]")
        # A date is shown as "3 days ago", with the day itself as a tooltip.
        tooltip = value.xpath("descendant-or-self::span/@title").get() if fact_named(name) == "posted_at" else None
        text = tooltip or text_of(value) or ""
        fields += [(name, each) for each in (text.split("|") if fact_named(name) == "place" else [text])]
    return posting_from_fields(fields, url, "selector")


def _sections(content: SelectorList[Selector]) -> str | None:
    heading = "preceding-sibling::*[1][contains(@class, 'iCIMS_InfoField_Job')]"
    return sections(*((text_of(body.xpath(heading)), body.get()) for body in content.css(".iCIMS_InfoMsg_Job")))


def _site_posting(job: dict[str, Any], target: Target) -> Posting:
    url = f"{target['site']}/jobs/{quote(str(job['slug']))}"
    # These keys are schema.org's, and the first often repeats the other two.
    prose = {key: job.get(key) for key in ("description", "responsibilities", "qualifications")}
    low, high, single = (job.get(f"salary_{key}") or None for key in ("min_value", "max_value", "value"))
    bounds = (low, high) if low or high else (single, single)
    places = [
        Place(None, each.get("city"), each.get("state"), each.get("country_code") or each.get("country"))
        for each in (job, *(job.get("additional_locations") or ()))
    ]
    named = [Place(each.strip()) for each in (job.get("full_location") or "").split(";") if each.strip()]
    return Posting(
        posting_id=job["slug"],
        url=url,
        apply_url=job.get("apply_url"),
        title=job.get("title"),
        description=posting_from_schema(prose, url).description,
        company=job.get("hiring_organization"),
        company_logo=job.get("hiring_organization_logo"),
        department=job.get("department") or next((each.get("name") for each in job.get("categories") or ()), None),
        places=named if len(named) > sum(bool(each.city) for each in places) else places,
        employment_type=job.get("employment_type"),
        pay=[Pay(*bounds, job.get("salary_currency"), job.get("salary_frequency"))] if any(bounds) else [],
        language=job.get("language"),
        posted_at=job.get("posted_date"),
        expires_at=job.get("posting_expiry_date"),
    )
