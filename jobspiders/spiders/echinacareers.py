"""eChinaCareers.

URLs: www.echinacareers.com/Jobs/JobSearch for the site, /Home/CompanyProfile?empID={n} for an employer, and
/Jobs/JobSearch?empID={n}&job_ID={n} for a posting.
Endpoints: /Home/SiteMap names the employers, each one's profile lists all its jobs, and /Jobs/ViewSingleJob2 is a
posting. All are HTML.
Traps: the site's search finds only one employer's jobs, so it is not used; an unknown employer is a 500; text is
escaped twice; a posting's own page is a shell with the advert in a meta tag.
"""

import re
from dataclasses import replace
from html import escape

from parsel import Selector
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.platform import Pace
from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import Afterwards, Listed, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Place, Posting, filled_from
from jobspiders.platforms.hosted import closed_only_if_stated, posting_on_page, text_of
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.teaching import TEACHING
from jobspiders.problems import Gone, NotFound, Problem
from jobspiders.text.escaping import as_html, decode_entities
from jobspiders.urls import Url

SITE = "https://www.echinacareers.com"
SITE_MAP = f"{SITE}/Home/SiteMap"
BOARD = "jobs"  # a posting has one id, from the site's list or its employer's
_WHOLE_SITE = ("", "jobs/jobsearch", "home/sitemap")
_EMPLOYER = re.compile(r"\bempID=(\d+)", re.I)
_OPENER = re.compile(r"AJAXJobFetch\(\s*(\d+),\s*(\d+)")
_ESCAPED_TEXT = re.compile(r"(?<=>)(?=[^<>]*?&(?:amp;|lt;))[^<>]++(?=<)")
_SHORTEST_ADVERT = 300  # characters; less in a meta tag is the site's own slogan


class EChinaCareersSpider(PlatformSpider):
    name = "echinacareers"
    has_one_employer = False
    about = About("eChinaCareers", "company, type, posting date; pay from the advert's words", "second-hand reports")
    slug_url = f"{SITE}/Home/CompanyProfile?empID={{}}"
    pace = Pace(concurrency=2, delay=0.5)  # an answer takes it seconds
    profile = replace(TEACHING, default_country="CN")
    examples = {
        f"{SITE}/Jobs/JobSearch": "jobs",
        f"{SITE}/Home/CompanyProfile?empID=77": "jobs:employer-77",
        f"{SITE}/Jobs/JobSearch?input=Maths%20Teacher&empID=77&job_ID=4012": "jobs:4012",
        f"{SITE}/Jobs/ViewSingleJob2?jobID=4012&employerID=77": "jobs:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        path = "/".join(url.segments).lower()
        if url.site != "echinacareers.com" or path not in (*_WHOLE_SITE, "jobs/viewsinglejob2", "home/companyprofile"):
            return None
        job = url.query.get("job_id") or url.query.get("jobid") or ""
        employer = url.query.get("empid") or url.query.get("employerid") or ""
        if not re.fullmatch(r"[0-9]*", job + employer):
            return None
        if job:
            return cls.target(BOARD, _page(job, employer), job, employer=employer)
        if employer:
            return cls.target(BOARD, _profile(employer), section=f"employer-{employer}", employer=employer)
        return cls.target(BOARD, f"{SITE}/Jobs/JobSearch") if path in _WHOLE_SITE else None

    def read_board(self, target: Target) -> Steps:
        if "employer" in target.parts:
            yield get(f"{target.url}&isPartial=true", self.parse_lone_employer, statuses=(500,))
        else:
            yield get(SITE_MAP, self.parse_site_map)

    def read_posting(self, target: Target) -> Steps:
        yield self._detail(str(target.posting_id), target["employer"])

    def read_hosted_page(self, target: Target) -> Steps:
        # A board's page is a shell too, but its answer tells a list that has moved from a site that has gone.
        return () if "section" in target.parts else super().read_hosted_page(target)

    def parse_site_map(self, response: TextResponse, target: Target) -> Steps:
        def check_unmapped(listed: set[str]) -> Steps:
            if not listed:
                yield Total(0)

        for employer in _employers(response):
            yield get(f"{_profile(employer)}&isPartial=true", self.parse_employer, on_problem=self.employer_failed)
        yield Afterwards(check_unmapped)

    def employer_failed(self, problem: Problem, target: Target) -> Steps:
        if isinstance(problem, NotFound):  # one employer's 404 is not the site's
            raise Problem(f"an employer on its site map could not be read ({problem})")
        raise problem

    def parse_unmapped_employer(self, response: TextResponse, target: Target) -> Steps:
        return () if response.status == 500 else self.parse_employer(response, target)

    def parse_lone_employer(self, response: TextResponse, target: Target) -> Steps:
        if response.status == 500:
            return [get(SITE_MAP, self.explain_failure)]
        return self.parse_employer(response, target)

    def explain_failure(self, response: TextResponse, target: Target) -> Steps:
        if target["employer"] in _employers(response):
            raise Problem("the site answered HTTP 500 for this employer; try again later")
        raise Gone(f"the site has no employer {target['employer']}; check the URL")

    def parse_employer(self, response: TextResponse, target: Target) -> Steps:
        def listed(card: Selector) -> Listed:
            job, employer = card.xpath("descendant-or-self::*/@onclick").re(_OPENER)[:2]
            row = _labelled(card, job, _page(job, employer))
            return Listed(replace(row, company=row.company or company), self._detail(job, employer))

        company, cards = text_of(response.css("h2.company-profile-name")), response.css(".job-row")
        stated = int(response.css("#jobs-available").xpath("string()").re(r"\d[\d,]*")[0].replace(",", ""))
        yield from each_row(cards, listed)
        if "employer" in target.parts:
            yield Total(stated)
        elif len(cards) < stated:
            yield Shortfall(f"only {len(cards)} of the {stated} postings that {company} states were listed")

    def _detail(self, job: str, employer: str) -> Request:
        return get(f"{SITE}/Jobs/ViewSingleJob2?jobID={job}&employerID={employer}", self.parse_fragment)

    def parse_fragment(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        known = row or _labelled(response.selector, target.posting_id, target.url)
        if not response.text.strip():
            raise NotFound("the posting is closed: the site has nothing under its number")
        # A fragment has no title of its own, by which the page reader would find the advert.
        head = f"<head><title>{escape(decode_entities(known.title or ''))}</title></head>"
        page = response.replace(body=f"<html>{head}<body>{_ESCAPED_TEXT.sub(_unescaped, response.text)}</body></html>")
        with closed_only_if_stated(response):
            yield filled_from(known, posting_on_page(page))

    def parse_hosted_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        adverts = response.css("meta[name=description], meta[property='og:description']").xpath("@content").getall()
        title = response.css("meta[property='og:title']::attr(content)").get() or text_of(response.css("title")) or ""
        if len(advert := max(adverts, key=len, default="")) < _SHORTEST_ADVERT:
            raise NotFound("the posting is closed: its page holds no advert")
        title = re.sub(r"(?i)\s*[-|–]\s*echinacareers\S*$", "", title)
        yield Posting(posting_id=target.posting_id, url=target.url, title=title, description=advert, source="selector")


def _profile(employer: str) -> str:
    return f"{SITE}/Home/CompanyProfile?empID={employer}"


def _page(job: str, employer: str) -> str:
    return f"{SITE}/Jobs/JobSearch?empID={employer}&job_ID={job}"


def _employers(site_map: TextResponse) -> list[str]:
    if not (employers := list(dict.fromkeys(_EMPLOYER.findall(site_map.text)))):
        raise ValueError("the site map names no employer")
    return employers


def _labelled(card: Selector, job: str | None, url: str) -> Posting:
    return Posting(
        posting_id=job,
        url=url,
        title=text_of(card.css(".job-title")),
        company=text_of(card.css(".job-employer-name")),
        places=[Place(place.strip("-, "))] if (place := text_of(card.css(".job-location"))) else [],
        source="selector",
    )


def _unescaped(text: re.Match[str]) -> str:
    """Markup for one run of text: the advert's own tags where it has them, and else the same words."""
    markup = as_html(text[0])
    if markup.startswith("<pre>"):
        markup = markup.removeprefix("<pre>").removesuffix("</pre>")
    return f" {markup} "
