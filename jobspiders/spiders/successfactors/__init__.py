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
from itertools import count
from urllib.parse import quote, urlencode

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Disallowed,
    Fetching,
    Gone,
    Meanwhile,
    NotFound,
    Page,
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
    merged,
    paged,
    text_of,
)
from jobspiders.spiders.successfactors import careersite, portal

_PORTAL_HOST = re.compile(
    r"career\d*(?:preview)?\.(?:successfactors|sapsf)\.(?:com|eu|cn)|career-hcm\d+\.ns2cloud\.com"
)
_SITE_HOST = re.compile(r"(?!www\.)[\w-]+\.jobs2web\.(?:com|sapsf\.cn)")
_JOB = re.compile(r"(\d+)(?:-[a-z]{2}_[A-Z]{2})?")
_LOCALE = re.compile(r"""(?:[?&;]locale=|\blocale["']? {0,20}: ?["'])([a-z]{2}_[A-Z]{2})\b""")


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
            return cls.target(company, portal.posting_url(page, job), job, portal=page)
        return cls.target(company, page, portal=page)

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls._on_site(url) if careersite.serves(html) else None

    @classmethod
    def _on_site(cls, url: Url) -> Target:
        """A brand or a category is a section: its list is not the whole site's, so it closes only its own postings."""
        if careersite.is_error_page(url):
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
        return portal.read_feed(target) if "portal" in target.parts else self._site_list(target)

    def read_posting(self, target: Target) -> Steps:
        return portal.read_feed(target) if "portal" in target.parts else self.read_hosted_posting(target, None)

    def read_hosted_board(self, target: Target) -> Steps:
        if "portal" in target.parts:
            return super().read_hosted_board(target)
        return () if "section" in target.parts else self._sitemap(target)

    def _site_list(self, target: Target) -> Steps:
        first = yield from fetch(_search_url(target, 0), check=careersite.check_first_page)
        if _rows(first, target):
            yield from self._pages(target, first)
        elif first.css("#noresults"):
            yield Total(0)
        else:
            yield from self._scripted_list(target, first)

    def _pages(self, target: Target, first: Answer) -> Steps:
        tiles, total = bool(first.css("li.job-tile")), careersite.stated_total(first) or None

        def ask(at: At) -> Fetching[Page[Selector]]:
            url = _search_url(target, at.offset, tiles=tiles)
            rows = _rows((yield from fetch(url, check=careersite.check_later_page)) if at.offset else first, target)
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
            places=[careersite.place(place)] if place else [],
            posted_at=text_of(row.css("span.jobDate, [id$='-section-date-value']")),
        )

    def _scripted_list(self, target: Target, page: Answer) -> Steps:
        """A script fills the page: with tiles, or from a service that lists a posting only under its own locales."""
        if total := careersite.stated_total(page):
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
            yield from each_row(jobs, lambda job: self.listed(target, careersite.served_row(job, target, locale)))
            before, seen = len(seen), seen | {job("id") for job in jobs}
            if not before < len(seen) < total.count:
                break
        if len(seen) < total.count:
            yield Shortfall(f"only {len(seen)} of the {total.count} postings that it states for {locale} were listed")

    def _sitemap(self, target: Target) -> Steps:
        links = yield from fetch(f"{target['origin']}/sitemap.xml", careersite.links_in_sitemap)
        yield from self.mapped_postings(map(self._on_site, links), target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if "portal" in target.parts:
            return super().posting_on(page, target, row)
        if careersite.is_error_page(page.address):
            raise Gone("the posting is closed: it leads to the site's error page")
        if not careersite.serves(page.text):
            raise ValueError("the page is not one of the career site's")
        shown = careersite.shown(page)
        if shown.title and shown.description and shown.apply_url:
            stated = page.marked_up() or Posting()
        else:
            stated = page.posting()  # which also knows the notices of closing
        if shown.description:
            stated.description = None  # the page's own is in all its parts
        stated.places = [careersite.place(each.text) if each.text else each for each in stated.places]
        return merged(stated, shown)


def _search_url(target: Target, start: int, *, tiles: bool = False) -> str:
    if _category(target):
        return f"{target.url}{start}/" if start else target.url
    path = target.url.removesuffix("search/") + ("tile-search-results/" if tiles else "search/")
    return f"{path}?q=&sortColumn=referencedate&sortDirection=desc&startrow={start}"


def _rows(page: Answer, target: Target) -> list[Selector]:
    """Under an empty category, the site lists its latest jobs instead."""
    return [] if _category(target) and page.css("#noresults") else page.css(careersite.ROWS)


def _category(target: Target) -> str | None:
    kind, _, number = target.parts.get("section", "").partition("/")
    return number if kind == "go" else None
