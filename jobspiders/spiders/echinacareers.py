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

from jobspiders.platforms import (
    TEACHING,
    About,
    Afterwards,
    Answer,
    Fetching,
    Gone,
    Listed,
    Meanwhile,
    NotFound,
    Pace,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Shortfall,
    Steps,
    Target,
    Total,
    Unreadable,
    Url,
    each_row,
    fetch,
    filled_from,
    optional,
    text_of,
)
from jobspiders.text.escaping import as_html, decode_entities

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
        if "employer" not in target.parts:
            for employer in (yield from fetch(SITE_MAP, _employers)):
                yield Meanwhile(_mapped_employer(employer))
            yield Afterwards(lambda listed: [] if listed else [Total(0)])
        elif page := (yield from _profile_page(target["employer"])):
            yield Total(_stated_total(page))
            yield from _rows(page)
        elif target["employer"] in (yield from fetch(SITE_MAP, _employers)):
            raise Problem("the site answered HTTP 500 for this employer; try again later")
        else:
            raise Gone(f"the site has no employer {target['employer']}; check the URL")

    def read_posting(self, target: Target) -> Steps:
        if (employer := target["employer"]) and (yield from optional(_has_left(employer))):
            raise Gone("the posting is closed: its employer has left the site")
        yield from _detail(target.url, str(target.posting_id), employer)

    def read_hosted_page(self, target: Target) -> Steps:
        # A board's page is a shell too, but its answer tells a list that has moved from a site that has gone.
        return () if "section" in target.parts else super().read_hosted_page(target)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        adverts = page.css("meta[name=description], meta[property='og:description']").xpath("@content").getall()
        title = page.meta_tag("og:title") or page.title
        if len(advert := max(adverts, key=len, default="")) >= _SHORTEST_ADVERT:
            title = re.sub(r"(?i)\s*[-|–]\s*echinacareers\S*$", "", title)
            return Posting(title=title, description=advert, source="selector")
        if page.css("#job-viewer, #search-results-list"):
            raise NotFound("the posting is closed: its page holds no advert")
        raise Unreadable(f"{page.url} shows no posting; the site may be down, or have changed")


def _profile_page(employer: str) -> Fetching[Answer | None]:
    """None for a 500, which is the answer for an unknown employer as well as in an outage."""

    def read(page: Answer) -> Answer | None:
        if page.status == 500:
            return None
        _stated_total(page)
        return page

    return fetch(f"{_profile(employer)}&isPartial=true", read, statuses=(500,))


def _has_left(employer: str) -> Fetching[bool]:
    return employer not in (yield from fetch(SITE_MAP, _employers)) and not (yield from _profile_page(employer))


def _mapped_employer(employer: str) -> Steps:
    try:
        page = yield from fetch(f"{_profile(employer)}&isPartial=true", check=_stated_total)
    except NotFound as problem:  # one employer's 404 is not the site's
        raise Problem(f"an employer on its site map could not be read ({problem})") from problem
    yield from _rows(page)
    if (shown := len(page.css(".job-row"))) < (stated := _stated_total(page)):
        yield Shortfall(f"only {shown} of the {stated} postings that employer {employer} states were listed")


def _stated_total(page: Answer) -> int:
    return int(page.css("#jobs-available").xpath("string()").re(r"\d[\d,]*")[0].replace(",", ""))


def _rows(page: Answer) -> Steps:
    def listed(card: Selector) -> Listed:
        job, employer = card.xpath("descendant-or-self::*/@onclick").re(_OPENER)[:2]
        row = _labelled(card, job, _page(job, employer))
        row.company = row.company or company
        return Listed(row, _detail(row.url, job, employer, row))

    company = text_of(page.css("h2.company-profile-name"))
    return each_row(page.css(".job-row"), listed)


def _detail(url: str, job: str, employer: str, row: Posting | None = None) -> Steps:
    def read(fragment: Answer) -> Posting:
        if not fragment.text.strip():
            raise NotFound("the posting is closed: the site has nothing under its number")
        known = row or _labelled(fragment.selector, job, url)
        # A fragment has no title of its own, by which the page reader would find the advert.
        head = f"<head><title>{escape(decode_entities(known.title or ''))}</title></head>"
        page = fragment.replace(body=f"<html>{head}<body>{_ESCAPED_TEXT.sub(_unescaped, fragment.text)}</body></html>")
        return filled_from(known, page.posting())

    yield (yield from fetch(f"{SITE}/Jobs/ViewSingleJob2?jobID={job}&employerID={employer}", read))


def _profile(employer: str) -> str:
    return f"{SITE}/Home/CompanyProfile?empID={employer}"


def _page(job: str, employer: str) -> str:
    return f"{SITE}/Jobs/JobSearch?empID={employer}&job_ID={job}"


def _employers(site_map: Answer) -> list[str]:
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
