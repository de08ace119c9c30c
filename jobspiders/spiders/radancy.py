"""Radancy (TalentBrew).

URLs: [/{locale}]/search-jobs and [/{locale}]/job/{city}/{slug}/{organisation}/{id}, always on the employer's domain.
Endpoints: /search-jobs/results, JSON around 1,000 rows of HTML; /sitemap.xml; /search-jobs?p={n}, about 15 rows a page.
Traps: most sites' robots.txt closes the first of these, and some sitemaps stop at 500; no list goes past row 10,000;
the word "job" is translated, and each site has its own markup; `hiringOrganization` may be a department.
"""

import re
from dataclasses import replace
from urllib.parse import quote, urljoin

from parsel import Selector, SelectorList

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Page,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Total,
    Url,
    employer_of_site,
    fetch,
    is_about_hiring,
    optional,
    paged,
    posting_from_fields,
    text_of,
)

PAGE_SIZE = 1000
_NAME_WORDS = 5
_SITE_SIGNS = ('name="site-tenant-id"', "data-total-job-results=")
_ASSET_HOSTS = ("tbcdn.talentbrew.com", "cdn.radancy.eu")
_JOB = re.compile(r"\d{6,}")  # a category's address ends with a small page number
# A cell may hold its own caption, and its value again for screen readers.
_NO_VALUE = " or ".join(
    ["self::b", "self::strong", "self::label"]
    + [f"has-class('{name}')" for name in ("heading", "sr-only", "wai", "visually-hidden", "always-hidden")]
)


class RadancySpider(TenantSpider):
    name = "radancy"
    about = About(
        "Radancy (TalentBrew), on the employer's domain",
        "company, category, posting date, the underlying system's `apply_url`; type and pay where the page shows them",
        "recorded responses",
        caveat="where robots.txt closes the search service, the sitemap or the search pages are read; "
        "a list ends at 10,000 postings, and a larger board is `partial`",
    )
    domains = ()

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.past_locale:
            case [] | ["search-jobs", *_]:
                home = f"{url.origin}/{url.locale}".rstrip("/")
                return cls.target(board, f"{home}/search-jobs", home=home)
            case [*_, _, _, organisation, job] if _JOB.fullmatch(job) and organisation.isdecimal():
                return cls.target(board, url.origin + quote("/" + "/".join(url.segments)), job)
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        if not any(sign in html for sign in _SITE_SIGNS):
            return None
        return cls.locate(url.site, url) or cls.served_at(Url.of("/".join([url.origin, *url.segments[:1]])))

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        """An employer's other sites may borrow a picture from this one, so the address must fit too."""
        is_search = "search-jobs" in url.segments[:2]
        is_likely = any(host in html for host in _ASSET_HOSTS) if html else is_search
        found = cls.locate(url.site, url) if is_likely else None
        return found if found and (is_search or found.posting_id) else None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Selector]]:
            query = f"CurrentPage={at.number}&RecordsPerPage={PAGE_SIZE}&SearchResultsModuleName=Search%20Results"
            return fetch(f"{target.url}/results?{query}", lambda answer: _results(Selector(answer.json()["results"])))

        return paged(ask, lambda link: self.listed(target, self._row(link, target)), in_turn=True)

    def read_hosted_board(self, target: Target) -> Steps:
        """The search page states the total, which tells whether the sitemap can spare the other pages."""

        def ask(at: At) -> Fetching[Page[Selector]]:
            if not at.offset:
                return first
            return (yield from fetch(f"{target.url}?p={at.number}", lambda page: _results(page.selector)))

        first = yield from fetch(target.url, lambda page: _results(page.selector))
        total = int(first.total or 0)
        named = (yield from self._sitemap(target)) if total > len(first.rows) else []
        if named and len(named) >= total:
            yield Total(total)
            yield from (self.listed(target, row) for row in named)
        else:
            yield from paged(ask, lambda link: self.listed(target, self._row(link, target)))

    def _sitemap(self, target: Target) -> Fetching[list[Posting]]:
        links = yield from optional(fetch(f"{target['home']}/sitemap.xml", Answer.sitemap_links))
        found = filter(None, map(self.served_at, links or ()))
        jobs = {each.posting_id: each.url for each in found if each.posting_id and each.board == target.board}
        return [Posting(posting_id=job, url=url, source="selector") for job, url in jobs.items()]

    def _row(self, link: Selector, target: Target) -> Posting:
        card = link.xpath("ancestor::*[self::li or self::tr][1]") or link
        places = " / ".join(_cells(card, "job-location", "job-address", "location"))
        return Posting(
            posting_id=link.attrib["data-job-id"],
            url=Url.of(urljoin(target.url, link.attrib["href"])).text,
            title=text_of(card.css("h1, h2, h3, h4")) or _cell(card, "job-title", "jobtitle") or text_of(link),
            department=_cell(card, "job-categor", "job-department", "category"),
            places=[Place(each) for each in dict.fromkeys(places.split(" / ")) if each],
            employment_type=_cell(card, "job-type", "jobtype"),
            posted_at=_cell(card, "date-posted"),
            source="selector",
        )

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        """The row adds nothing to its page, so that a posting is the same from whichever list named it."""
        return self.read_hosted_posting(target, None)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        posting = super().posting_on(page, target, row)
        named = _named_in_title(page, posting.title or "")
        if named and named.split()[0].lower() not in (posting.company or "").lower():
            posting.company, posting.sources["company"] = named, "selector"
        return posting

    def shown_on(self, page: Answer) -> Posting:
        """Every theme has the vendor's meta tags, though not all have JSON-LD."""
        labelled = [(text_of(each.css("b, strong")) or "", _value(each)) for each in page.css(".job-info")]
        for fact in page.css(".ats-description .job-info"):
            fact.drop()
        facts = posting_from_fields(labelled)
        located = page.meta_tag("gtm_tbcn_location") or ""
        places = [Place(each.strip("~").replace("~", ", ")) for each in located.split("|") if each]
        return replace(
            facts,
            title=page.meta_tag("gtm_tbcn_jobtitle") or page.meta_tag("job-tbcn-job-title"),
            description=page.css(".ats-description").get(),
            apply_url=page.meta_tag("search-job-apply-url"),
            department=(page.meta_tag("gtm_tbcn_jobcategory") or "").partition("|")[0] or facts.department,
            places=places or facts.places,
        )


def _results(html: Selector) -> Page[Selector]:
    """One link to each posting. Beside the list, a page may show recent or related jobs."""
    total = html.css("[data-total-job-results]").attrib["data-total-job-results"]
    links = (html.css("#search-results-list") or html.css("[data-total-job-results]")).css("a[href][data-job-id]")
    firsts: dict[str, Selector] = {}
    for link in links:
        firsts.setdefault(link.attrib["data-job-id"], link)
    return Page(list(firsts.values()), total) if int(total) else Page([], 0)


def _cells(card: Selector | SelectorList[Selector], *classes: str) -> list[str]:
    """The values under the first of these parts of a class that has any."""
    innermost = ".//*[contains(@class, $name)][not(.//*[contains(@class, $name)][normalize-space()])]"
    values = (list(filter(None, map(_value, card.xpath(innermost, name=name)))) for name in classes)
    return next(filter(None, values), [])


def _cell(card: Selector | SelectorList[Selector], *classes: str) -> str | None:
    return next(iter(_cells(card, *classes)), None)


def _value(cell: Selector) -> str:
    texts = cell.xpath(f"text() | *[not({_NO_VALUE})]/descendant::text()[not(parent::*[{_NO_VALUE}])]").getall()
    return " ".join(" ".join(texts).split()).strip(" |:-–")


def _named_in_title(page: Answer, job_title: str) -> str | None:
    """The vendor's template is "{job} at {employer}", in the page's title or else at the end of its summary."""
    lines = page.title, page.meta_tag("description")
    after = (line.partition(f"{job_title} at ")[2].strip() for line in lines if line and job_title)
    name = next(filter(None, after), "").partition(" | ")[0].removesuffix(".")
    if len(name.split()) > _NAME_WORDS:
        return None
    return employer_of_site(name) if is_about_hiring(name) else name
