"""SAP SuccessFactors: career sites, and the older portals.

URLs: on the employer's domain, [/{brand}]/search/, /go/{name}/{id}/ and /job/{slug}/{id}[-{locale}]; or
career{N}.successfactors.com|eu or .sapsf.com|eu, /career?company={id}[&career_job_req_id={id}].
Endpoints: /search/?startrow={n} as a table or as tiles; where a script fills that page, POST
/services/recruiting/v1/jobs for each locale; a portal's `resultType=XML` holds its whole board.
Traps: robots.txt usually disallows /services/, so the sitemap stands in; a closed posting redirects to /errorpage/,
which answers 200; an address ends with a country and a postcode, so its "IN" or "DE" is no US state.
"""

import re
from dataclasses import replace
from functools import partial
from html import unescape
from typing import Any
from urllib.parse import quote, unquote, urlencode

from parsel import Selector
from scrapy import Request
from scrapy.http import Response, TextResponse

from jobspiders.fields.dates import iso_date
from jobspiders.harvest.requests import get, post_json
from jobspiders.harvest.steps import Handover, Listed, NextPage, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.platforms.hosted import framed, marked_up, merged, posting_on_page, text_of, url_or_none
from jobspiders.platforms.labels import posting_from_fields
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.fallbacks import failing_with, from_sitemap
from jobspiders.platforms.old.paging import pages_by_offset
from jobspiders.platforms.old.wholelists import whole_list, xml_rows
from jobspiders.problems import Disallowed, Gone, NotFound, Problem
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import Url

_PORTAL_HOST = re.compile(r"career\d*(?:preview)?\.(?:successfactors|sapsf)\.(?:com|eu|cn)")
_SIGNS = ("/platform/js/j2w/", "/platform/css/j2w/", "j2w.init(", "jobDisplayShell", "data-careersite-propertyid")
_JOB = re.compile(r"(\d+)(?:-[a-z]{2}_[A-Z]{2})?")
_LOCALE = re.compile(r"""(?:[?&;]locale=|\blocale["']? {0,20}: ?["'])([a-z]{2}_[A-Z]{2})\b""")
_NUMBER = re.compile(r"\d{1,3}(?:[,.'\s]\d{3})+|\d+")
_TILE_TOTAL = re.compile(r"""jobRecordsFound\W{1,5}parseInt\(["'](\d+)""")
_MORE_PLACES = re.compile(r"\+ ?\d+ \D{1,30}$")
_ENDS_WITH_COUNTRY = re.compile(r"(.+?), ([A-Z]{2}), [^,]{0,9}\d[^,]{0,9}")
_UNFILLED = re.compile(r"\[\[\w+\]\]")  # a portal's feed leaves the template's tokens in


class SuccessFactorsSpider(PlatformSpider):
    name = "successfactors"
    about = About(
        "SAP SuccessFactors",
        "company, department, type, dates, pay and workplace in custom fields; "
        "tiles, script-filled lists and the older portals rest on second-hand reports",
        "recorded responses",
        "https://jobs.sap.com/search/",
    )
    examples = {
        "https://career5.successfactors.eu/career?company=Acme": "acme",
        "https://career10.sapsf.com/career?career_ns=job_listing&company=Acme&career_job_req_id=4102": "acme:4102",
        "https://career4.successfactors.com/sfcareer/jobreqcareer?jobId=4102&company=Acme": "acme:4102",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        company = url.query.get("company") or url.query.get("career_company")
        if not (company and _PORTAL_HOST.fullmatch(url.host)):
            return None
        page = f"{url.origin}/career?{urlencode({'company': company})}"
        job = url.query.get("career_job_req_id") or url.query.get("jobid", "")
        if job.isdecimal():
            return cls.target(company, _portal_url(page, job), job, portal=page)
        return cls.target(company, page, portal=page)

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if not _is_on_a_site(html):
            return framed(html, cls.route) if "successfactors" in html or "sapsf" in html else None
        if _is_error_page(url):
            # Where a closed posting leads. Taken for a board, it would set off a harvest of the whole site.
            return cls.target(url.site, url.text, "errorpage")
        return cls._on_site(url)

    @classmethod
    def _on_site(cls, url: Url) -> Target:
        """A brand or a category is a section: its list is not the whole site's, so it closes only its own postings."""
        match url.segments:
            case [*_, "job", _, job] | [*_, "job", _, job, _] if found := _JOB.fullmatch(job):
                return cls.target(url.site, url.text.partition("#")[0].partition("?")[0], found[1])
            case [*brand, "go", name, category] | [*brand, "go", name, category, _] if category.isdecimal():
                page = url.origin + quote("/".join(["", *brand, "go", name, category, ""]))
                return cls.target(url.site, page, section=f"go/{category}", origin=url.origin)
            case [brand, "search" | "viewalljobs"]:
                page = f"{url.origin}/{quote(brand)}/search/"
                return cls.target(url.site, page, section=brand.lower(), origin=url.origin)
        return cls.target(url.site, f"{url.origin}/search/", origin=url.origin)

    def read_board(self, target: Target) -> Steps:
        yield self._feed(target) if "portal" in target.parts else self._search(target, 0)

    def read_posting(self, target: Target) -> Steps:
        yield self._feed(target) if "portal" in target.parts else get(target.url, self.parse_posting)

    def read_hosted_page(self, target: Target) -> Steps:
        if target.posting_id or "portal" in target.parts:
            return super().read_hosted_page(target)
        return () if "section" in target.parts else [get(f"{target['origin']}/sitemap.xml", self.parse_sitemap)]

    def _search(self, target: Target, start: int, tiles: bool = False, counted: bool = False) -> Request:
        if _category(target):
            url = f"{target.url}{start}/" if start else target.url
        else:
            path = target.url.removesuffix("search/") + ("tile-search-results/" if tiles else "search/")
            url = f"{path}?q=&sortColumn=referencedate&sortDirection=desc&startrow={start}"
        return get(url, self.parse_search, kwargs={"start": start, "counted": counted})

    def parse_search(self, response: TextResponse, target: Target, start: int = 0, counted: bool = False) -> Steps:
        rows, tiles = response.css("tr.data-row, li.job-tile"), bool(response.css("li.job-tile"))
        # Under an empty category, the site lists its latest jobs instead.
        if response.css("#noresults") and (not rows or _category(target)):
            yield Total(0)
        elif rows:
            yield from each_row(rows, lambda row: self._listed(row, response))
            if not start and (total := _total(response)):
                yield from pages_by_offset(total, len(rows), partial(self._search, target, tiles=tiles, counted=True))
            elif not counted:
                yield NextPage(self._search(target, start + len(rows), tiles))
        elif not start:
            yield from self._without_rows(response, target)
        elif text_of(response.css("body")) and not response.css("#searchresults"):
            raise ValueError("a later page is not a list of jobs")

    def _listed(self, row: Selector, response: TextResponse) -> Listed:
        link = row.css("a.jobTitle-link, a[href*='/job/']")[0]
        found = self._on_site(Url.of(response.urljoin(link.attrib["href"])))
        place = text_of(row.css("span.jobLocation, [id$='-section-location-value']"))
        listed = Posting(
            posting_id=found.posting_id,
            url=found.url,
            source="selector",
            title=text_of(link),
            department=text_of(row.css("span.jobDepartment, [id$='-section-department-value']")),
            places=[_place(place)] if place else [],
            posted_at=text_of(row.css("span.jobDate, [id$='-section-date-value']")),
        )
        return Listed(listed, get(found.url, self.parse_posting))

    def _without_rows(self, page: TextResponse, target: Target) -> Steps:
        """A script fills the page: with tiles, or from a service that lists a posting only under its own locales."""
        if _is_error_page(Url.of(page.url)) or not _is_on_a_site(page.text):
            raise ValueError("the page is not a list of jobs")
        language = page.css("html::attr(lang)").get("en-US").replace("-", "_")
        locales = list(dict.fromkeys(_LOCALE.findall(page.text))) or [language]
        service = [self._ask_service(target, locale, 0, frozenset()) for locale in locales]

        def first_tiles(answer: Response | Problem, target: Target, **_: Any) -> Steps:
            if isinstance(answer, TextResponse) and answer.css("li.job-tile"):
                return self.parse_search(answer, target)
            if isinstance(answer, Response | NotFound | Disallowed):
                return service
            return [*service, Shortfall(f"its tiles could not be read ({answer})")]

        # A site with tiles may answer the service too, and with fewer postings.
        if total := _total(page):
            yield Total(total)
        if _category(target):
            yield from service
        else:
            yield get(self._search(target, 0, tiles=True).url, first_tiles, on_problem=first_tiles)

    def _ask_service(self, target: Target, locale: str, page: int, seen: frozenset[str]) -> Request:
        query = {"keywords": "", "locale": locale, "location": "", "pageNumber": page, "sortBy": "recent"}
        if category := _category(target):
            query["categoryId"] = int(category)
        elif "section" in target.parts:
            query["brand"] = Url.of(target.url).segments[0]
        url, kwargs = f"{target['origin']}/services/recruiting/v1/jobs", {"locale": locale, "page": page, "seen": seen}
        return post_json(url, query, self.parse_service, kwargs=kwargs, on_problem=self.service_failed)

    def parse_service(
        self, response: TextResponse, target: Target, locale: str, page: int, seen: frozenset[str]
    ) -> Steps:
        """Each locale has a total of its own, so its postings are counted here."""
        answer = response.json()
        total, rows = Total(answer["totalJobs"]), answer.get("jobSearchResult") or []
        steps = list(each_row(rows, lambda row: self._served(row["response"], target, locale)))
        yield from (total, *steps)
        ids = seen | {str(step.row.posting_id) for step in steps if isinstance(step, Listed)}
        if len(seen) < len(ids) < total.count:
            yield self._ask_service(target, locale, page + 1, ids)
        elif len(ids) < total.count:
            yield Shortfall(f"only {len(ids)} of the {total.count} postings that it states for {locale} were listed")

    def _served(self, job: dict[str, Any], target: Target, locale: str) -> Listed:
        slug = quote(unquote(unescape(job.get("unifiedUrlTitle") or job.get("urlTitle") or "job")), safe="")
        row = Posting(
            posting_id=str(job["id"]),
            url=f"{target['origin']}/job/{slug}/{job['id']}-{locale}",
            title=job.get("unifiedStandardTitle"),
            places=[_place(each) for each in job.get("jobLocationShort") or ()],
            posted_at=iso_date(job.get("unifiedStandardStart"), day_first=locale != "en_US"),
        )
        return Listed(row, get(row.url, self.parse_posting))

    def service_failed(self, problem: Problem, target: Target, **_: Any) -> Steps:
        if not isinstance(problem, Disallowed) or "section" in target.parts:
            raise problem
        kwargs = {"cause": str(problem)}
        yield get(
            f"{target['origin']}/sitemap.xml", self.parse_sitemap, kwargs=kwargs, on_problem=failing_with(problem)
        )

    def parse_sitemap(self, response: Response, target: Target, cause: str = "its list could not be read") -> Steps:
        from jobspiders.sites.discovery.sitemaps import read_sitemap

        if b"<rss" in response.body[:1000]:
            links = [item.get("link") or "" for item in xml_rows(response, "rss", "channel/item")]
        else:
            links = list(read_sitemap(response.body).entries)
        found = map(self._on_site, filter(None, map(url_or_none, links)))
        return from_sitemap(found, lambda url: get(url, self.parse_posting), cause)

    def parse_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if _is_error_page(Url.of(response.url)):
            raise Gone("the posting is closed: it leads to the site's error page")
        if not _is_on_a_site(response.text):
            raise ValueError("the page is not one of the career site's")
        url, shown = row.url if row else target.url, _shown(response)
        if shown.title and shown.description and shown.apply_url:
            stated = marked_up(response, url) or Posting(posting_id=None, url=url)
        else:
            stated = replace(posting_on_page(response), url=url)  # which also knows the notices of closing
        if shown.description:
            stated.description = None  # the page's own is in all its parts
        stated.places = [_place(each.text) if each.text else each for each in stated.places]
        posting = merged(stated, shown)
        yield filled_from(posting, row) if row else posting

    def _feed(self, target: Target) -> Request:
        return get(f"{target['portal']}&career_ns=job_listing_summary&resultType=XML", self.parse_feed)

    def parse_feed(self, response: Response, target: Target) -> Steps:
        return whole_list(xml_rows(response, "Job-Listing", "Job"), lambda job: _portal_posting(job, target), target)


def _is_on_a_site(html: str) -> bool:
    return any(sign in html for sign in _SIGNS)


def _is_error_page(url: Url) -> bool:
    return "errorpage" in url.segments[:2]


def _category(target: Target) -> str | None:
    kind, _, number = target.parts.get("section", "").partition("/")
    return number if kind == "go" else None


def _total(response: TextResponse) -> int | None:
    """The greatest number in "Results 1 - 25 of 1,633", as each language has its own order."""
    if stated := _TILE_TOTAL.search(response.text):
        return int(stated[1])
    caption = text_of(response.css(".paginationLabel, #tile-search-results-label")) or ""
    return max((int(re.sub(r"\D", "", each)) for each in _NUMBER.findall(caption[:200])), default=None)


def _place(text: str) -> Place:
    text = _MORE_PLACES.sub("", (plain_text(text) or "")[:300]).strip()
    address = _ENDS_WITH_COUNTRY.fullmatch(text)
    return Place(text, country=address[2] if address else None)


def _shown(response: TextResponse) -> Posting:
    """What the page shows. A tenant may label any property as it likes, so the label says what it holds."""
    labels = response.css(".joblayouttoken-label")
    pairs = [(text_of(label) or "", text_of(label.xpath("following-sibling::*[1]"))) for label in labels]
    fields = posting_from_fields(pairs, response.url, "selector")
    bodies = response.xpath("//*[@itemprop='description'][not(ancestor::*[@itemprop='description'])]")
    bodies = bodies or response.css(".jobdescription")
    parts = {text_of(body): body for body in bodies}
    places = filter(None, map(text_of, response.css(".jobGeoLocation")))

    def unlabelled(name: str) -> str | None:
        return text_of(
            response.xpath("//*[@data-careersite-propertyid=$name][not(preceding-sibling::span)]", name=name)
        )

    return replace(
        fields,
        title=text_of(response.css("[itemprop='title'], [data-careersite-propertyid='title'], #job-title")),
        description=sections(*((None, body.get()) for body in parts.values())),
        apply_url=response.css("a.dialogApplyBtn::attr(href), .applylink a.apply::attr(href)").get(),
        department=fields.department or unlabelled("department"),
        places=[_place(each) for each in dict.fromkeys(places)] or fields.places,
        employment_type=fields.employment_type or unlabelled("shifttype"),
    )


def _portal_url(page: str, job: str) -> str:
    return f"{page}&career_ns=job_listing&career_job_req_id={job}"


def _portal_posting(job: dict[str, Any], target: Target) -> Posting:
    url = _portal_url(target["portal"], job["ReqId"])
    filters = [(each.get("label") or "", each.get("value")) for each in job.values() if isinstance(each, dict)]
    others = [(key, value) for key, value in job.items() if key != "Job-Description"]
    return replace(
        posting_from_fields(filters + others, url, "api"),
        posting_id=job["ReqId"],
        title=job.get("JobTitle"),
        description=_UNFILLED.sub("", job.get("Job-Description") or ""),
    )
