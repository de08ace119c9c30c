"""SAP SuccessFactors: career sites, and the older portals.

URLs: on the employer's domain, [/{brand}]/search/, /go/{name}/{id}/ and /job/{slug}/{id}[-{locale}]; or
career{N}.successfactors.com|eu, .sapsf.com|eu or career-hcm{N}.ns2cloud.com, /career?company={id}[&career_job_req_id=].
Endpoints: /search/?startrow={n} as a table or as tiles; where a script fills that page, POST
/services/recruiting/v1/jobs for each locale; a portal's `resultType=XML` holds its whole board.
Traps: robots.txt usually disallows /services/, so the sitemap stands in; a closed posting redirects to /errorpage/,
which answers 200; an address ends with a country and a postcode, so its "IN" or "DE" is no US state; many portals'
feeds have an element with no name, which is not XML.
"""

import re
from dataclasses import replace
from html import unescape
from itertools import count
from urllib.parse import quote, unquote, urlencode

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Data,
    Disallowed,
    Fetching,
    Gone,
    Meanwhile,
    NotFound,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    Total,
    Url,
    each_row,
    fetch,
    fetch_json,
    iso_date,
    merged,
    paged,
    plain_text,
    posting_from_fields,
    sections,
    text_of,
    whole_list,
)

_PORTAL_HOST = re.compile(
    r"career\d*(?:preview)?\.(?:successfactors|sapsf)\.(?:com|eu|cn)|career-hcm\d+\.ns2cloud\.com"
)
_SITE_HOST = re.compile(r"(?!www\.)[\w-]+\.jobs2web\.(?:com|sapsf\.cn)")
_SIGNS = ("/platform/js/j2w/", "/platform/css/j2w/", "j2w.init(", "jobDisplayShell", "data-careersite-propertyid")
_ROWS = "tr.data-row, li.job-tile"
_JOB = re.compile(r"(\d+)(?:-[a-z]{2}_[A-Z]{2})?")
_LOCALE = re.compile(r"""(?:[?&;]locale=|\blocale["']? {0,20}: ?["'])([a-z]{2}_[A-Z]{2})\b""")
_NUMBER = re.compile(r"\d{1,3}(?:[,.'\s]\d{3})+|\d+")
_TILE_TOTAL = re.compile(r"""jobRecordsFound\W{1,5}parseInt\(["'](\d+)""")
_MORE_PLACES = re.compile(r"\+ ?\d+ \D{1,30}$")
_ENDS_WITH_COUNTRY = re.compile(r"(.+?), ([A-Z]{2}), [^,]{0,9}\d[^,]{0,9}")
_UNFILLED = re.compile(r"\[\[\w+\]\]")  # a portal's feed leaves the template's tokens in
_CDATA_OR_NAMELESS = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<>[^<]{0,1000}</>", re.DOTALL)
_DAY_FIRST = re.compile(r"(?:1[3-9]|[23]\d)/\d\d?/")
_FOR_SEARCHING = re.compile(r" of search$", re.IGNORECASE)  # a filter may be labelled "Country of Search"


class SuccessFactorsSpider(PlatformSpider):
    name = "successfactors"
    about = About(
        "SAP SuccessFactors",
        "company, department, type, dates, pay and workplace in custom fields; "
        "tiles and script-filled lists rest on second-hand reports",
        "recorded responses",
        "https://jobs.sap.com/search/",
        caveat="robots.txt closes the older portals (career{N}.successfactors.com and the like), so they are "
        "`blocked`; a site whose list is filled by a script is read from its sitemap, and is `partial`",
    )
    reads_posting_from_list = True  # on a portal
    frames = ("successfactors", "sapsf", "ns2cloud")
    examples = {
        "https://acme.jobs2web.sapsf.cn/": "acme.jobs2web.sapsf.cn",
        "https://acme.jobs2web.com/job/Graz-Glazer/4102/": "acme.jobs2web.com:4102",
        "https://career-hcm20.ns2cloud.com/career?company=Acme": "acme",
        "https://career5.successfactors.eu/career?company=Acme": "acme",
        "https://career10.sapsf.com/career?career_ns=job_listing&company=Acme&career_job_req_id=4102": "acme:4102",
        "https://career4.successfactors.com/sfcareer/jobreqcareer?jobId=4102&company=Acme": "acme:4102",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        if _SITE_HOST.fullmatch(url.host):
            return cls._on_site(url)
        company = url.query.get("company") or url.query.get("career_company")
        if not (company and _PORTAL_HOST.fullmatch(url.host)):
            return None
        page = f"{url.origin}/career?{urlencode({'company': company})}"
        job = url.query.get("career_job_req_id") or url.query.get("jobid", "")
        if job.isdecimal():
            return cls.target(company, _portal_url(page, job), job, portal=page)
        return cls.target(company, page, portal=page)

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls._on_site(url) if _is_on_a_site(html) else None

    @classmethod
    def _on_site(cls, url: Url) -> Target:
        """A brand or a category is a section: its list is not the whole site's, so it closes only its own postings."""
        if _is_error_page(url):
            # Where a closed posting leads. Taken for a board, it would set off a harvest of the whole site.
            return cls.target(url.site, url.text, "errorpage")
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
        return _feed(target) if "portal" in target.parts else self._site_list(target)

    def read_posting(self, target: Target) -> Steps:
        return _feed(target) if "portal" in target.parts else self.read_hosted_posting(target, None)

    def read_hosted_board(self, target: Target) -> Steps:
        if "portal" in target.parts:
            return super().read_hosted_board(target)
        return () if "section" in target.parts else self._sitemap(target)

    def _site_list(self, target: Target) -> Steps:
        first = yield from fetch(_search_url(target, 0), check=_check_first_page)
        if _rows(first, target):
            yield from self._pages(target, first)
        elif first.css("#noresults"):
            yield Total(0)
        else:
            yield from self._scripted_list(target, first)

    def _pages(self, target: Target, first: Answer) -> Steps:
        tiles, total = bool(first.css("li.job-tile")), _total(first) or None

        def ask(at: At) -> Fetching[Page[Selector]]:
            url = _search_url(target, at.offset, tiles=tiles)
            rows = _rows((yield from fetch(url, check=_check_later_page)) if at.offset else first, target)
            return Page(rows, total, more=None if total else bool(rows))

        return paged(ask, lambda row: self.listed(target, self._row(row, first)))

    def _row(self, row: Selector, page: Answer) -> Posting:
        link = row.css("a.jobTitle-link, a[href*='/job/']")[0]
        found = self._on_site(Url.of(page.urljoin(link.attrib["href"])))
        place = text_of(row.css("span.jobLocation, [id$='-section-location-value']"))
        return Posting(
            posting_id=found.posting_id,
            url=found.url,
            source="selector",
            title=text_of(link),
            department=text_of(row.css("span.jobDepartment, [id$='-section-department-value']")),
            places=[_place(place)] if place else [],
            posted_at=text_of(row.css("span.jobDate, [id$='-section-date-value']")),
        )

    def _scripted_list(self, target: Target, page: Answer) -> Steps:
        """A script fills the page: with tiles, or from a service that lists a posting only under its own locales."""
        if total := _total(page):
            yield Total(total)
        tiles = None
        try:
            if not _category(target):  # a site with tiles may answer the service too, and with fewer postings
                tiles = yield from fetch(_search_url(target, 0, tiles=True))
        except Problem as problem:
            if not isinstance(problem, NotFound | Disallowed):
                yield Shortfall(f"its tiles could not be read ({problem})")
        if tiles and tiles.css("li.job-tile"):
            yield from self._pages(target, tiles)
            return
        language = page.css("html::attr(lang)").get("en-US").replace("-", "_")
        for locale in dict.fromkeys(_LOCALE.findall(page.text) or [language]):
            yield Meanwhile(self._served_list(target, locale))

    def _served_list(self, target: Target, locale: str) -> Steps:
        """Each locale has a total of its own, and its rows shift between pages, so its postings are counted here."""
        query: dict[str, object] = {"keywords": "", "locale": locale, "location": "", "sortBy": "recent"}
        if category := _category(target):
            query["categoryId"] = int(category)
        elif "section" in target.parts:
            query["brand"] = Url.of(target.url).segments[0]
        url, seen = f"{target['origin']}/services/recruiting/v1/jobs", set[object]()
        for number in count():
            page = yield from fetch_json(url, having="totalJobs", json=query | {"pageNumber": number})
            jobs = [each.part("response") for each in page.each("jobSearchResult")]
            yield (total := Total(page["totalJobs"]))
            yield from each_row(jobs, lambda job: self.listed(target, _served(job, target, locale)))
            before, seen = len(seen), seen | {job("id") for job in jobs}
            if not before < len(seen) < total.count:
                break
        if len(seen) < total.count:
            yield Shortfall(f"only {len(seen)} of the {total.count} postings that it states for {locale} were listed")

    def _sitemap(self, target: Target) -> Steps:
        links = yield from fetch(f"{target['origin']}/sitemap.xml", _links_in_sitemap)
        yield from self.mapped_postings(map(self._on_site, links), target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if "portal" in target.parts:
            return super().posting_on(page, target, row)
        if _is_error_page(page.address):
            raise Gone("the posting is closed: it leads to the site's error page")
        if not _is_on_a_site(page.text):
            raise ValueError("the page is not one of the career site's")
        shown = _shown(page)
        if shown.title and shown.description and shown.apply_url:
            stated = page.marked_up() or Posting()
        else:
            stated = page.posting()  # which also knows the notices of closing
        if shown.description:
            stated.description = None  # the page's own is in all its parts
        stated.places = [_place(each.text) if each.text else each for each in stated.places]
        return merged(stated, shown)


def _search_url(target: Target, start: int, *, tiles: bool = False) -> str:
    if _category(target):
        return f"{target.url}{start}/" if start else target.url
    path = target.url.removesuffix("search/") + ("tile-search-results/" if tiles else "search/")
    return f"{path}?q=&sortColumn=referencedate&sortDirection=desc&startrow={start}"


def _rows(page: Answer, target: Target) -> list[Selector]:
    """Under an empty category, the site lists its latest jobs instead."""
    return [] if _category(target) and page.css("#noresults") else page.css(_ROWS)


def _check_first_page(page: Answer) -> None:
    if not page.css(f"{_ROWS}, #noresults") and (_is_error_page(page.address) or not _is_on_a_site(page.text)):
        raise ValueError("the page is not a list of jobs")


def _check_later_page(page: Answer) -> None:
    if not page.css(f"{_ROWS}, #noresults, #searchresults") and text_of(page.css("body")):
        raise ValueError("a later page is not a list of jobs")


def _served(job: Data, target: Target, locale: str) -> Posting:
    slug = quote(unquote(unescape(job("unifiedUrlTitle") or job("urlTitle") or "job")), safe="")
    return Posting(
        posting_id=str(job["id"]),
        url=f"{target['origin']}/job/{slug}/{job['id']}-{locale}",
        title=job("unifiedStandardTitle"),
        places=[_place(each()) for each in job.each("jobLocationShort")],
        posted_at=iso_date(job("unifiedStandardStart"), day_first=locale != "en_US"),
    )


def _links_in_sitemap(response: Answer) -> list[Url]:
    if b"<rss" in response.body[:1000]:
        return [url for item in response.xml_rows("rss", "channel/item") if (url := response.link(item("link")))]
    return response.sitemap_links()


def _is_on_a_site(html: str) -> bool:
    return any(sign in html for sign in _SIGNS)


def _is_error_page(url: Url) -> bool:
    return "errorpage" in url.segments[:2]


def _category(target: Target) -> str | None:
    kind, _, number = target.parts.get("section", "").partition("/")
    return number if kind == "go" else None


def _total(response: Answer) -> int | None:
    """The greatest number in "Results 1 - 25 of 1,633", as each language has its own order."""
    if stated := _TILE_TOTAL.search(response.text):
        return int(stated[1])
    caption = text_of(response.css(".paginationLabel, #tile-search-results-label")) or ""
    return max((int(re.sub(r"\D", "", each)) for each in _NUMBER.findall(caption[:200])), default=None)


def _place(text: str) -> Place:
    text = _MORE_PLACES.sub("", (plain_text(text) or "")[:300]).strip()
    address = _ENDS_WITH_COUNTRY.fullmatch(text)
    return Place(text, country=address[2] if address else None)


def _shown(response: Answer) -> Posting:
    """What the page shows. A tenant may label any property as it likes, so the label says what it holds."""
    labels = response.css(".joblayouttoken-label")
    pairs = [(text_of(label) or "", text_of(label.xpath("following-sibling::*[1]"))) for label in labels]
    fields = posting_from_fields(pairs)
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


def _feed(target: Target) -> Steps:
    def read(feed: Answer) -> list[Data]:
        return feed.replace(body=_CDATA_OR_NAMELESS.sub(rb"\1", feed.body)).xml_rows("Job-Listing", "Job")

    jobs = yield from fetch(f"{target['portal']}&career_ns=job_listing_summary&resultType=XML", read)
    day_first = any(_DAY_FIRST.match(str(job("Posted-Date"))) for job in jobs)  # nothing else tells the order
    yield from whole_list(jobs, lambda job: _portal_posting(job, target, day_first=day_first), target)


def _portal_posting(job: Data, target: Target, *, day_first: bool) -> Posting:
    filters = [Data(each) for each in job().values() if isinstance(each, dict)]
    fields = [(_FOR_SEARCHING.sub("", each("label") or ""), each("value")) for each in filters]
    fields += [(key, value) for key, value in job().items() if key != "Job-Description"]
    posting = posting_from_fields(fields, "api")
    posted = posting.posted_at
    return replace(
        posting,
        posting_id=job["ReqId"],
        url=_portal_url(target["portal"], job["ReqId"]),
        title=job("JobTitle"),
        description=_UNFILLED.sub("", job("Job-Description") or ""),
        posted_at=posted if iso_date(posted) else iso_date(posted, day_first=day_first),
    )
