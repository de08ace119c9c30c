"""BrassRing.

URLs: /TGnewUI/Search/Home/Home?partnerid={partner}&siteid={site} on brassring.com and on employers' domains. A posting
adds `&jobid={id}`, `&Areq={number}` or `#jobDetails={id}_{site}`; /TGWebHost/jobdetails.aspx is its old form.
Endpoints: POST /TGnewUI/Search/Ajax/ProcessSortAndShowMoreJobs, 50 rows a page; a posting's page has it as JSON.
Traps: a link copied from a browser has the id only in its fragment; without the board page's session the list may
claim to be empty; fields are numbered anew on each site; a row has only part of the description, and no posting date;
an unknown board looks like an outage.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import unescape
from typing import Any
from urllib.parse import urlencode

from jobspiders.page.scripts import js_string
from jobspiders.platforms import (
    MAX_FACT,
    About,
    Answer,
    At,
    Data,
    Fetching,
    Gone,
    Listed,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Problem,
    Steps,
    Target,
    Unreadable,
    Url,
    fact_named,
    fetch,
    filled_from,
    inline_object,
    optional,
    paged,
    plain_text,
    posting_from_fields,
    sections,
)

PAGE_SIZE = 50
_IN_FRAGMENT = re.compile(r"\bjobDetails=(\d+)(?:_(\d+))?", re.IGNORECASE)
_REQUISITION = re.compile(r"[\w-]{1,40}")
_STORE_LABEL = re.compile(r"\d+ ?- ?\D")  # "0412 - NEW CASTLE" names a shop, and might be in any country


@dataclass(frozen=True)
class Site:
    """What a page says of its site. Fields go by their names in the search index, such as `formtext5`."""

    company: str | None = None
    title_field: str = "jobtitle"
    summary_field: str = "jobdescription"
    place_fields: tuple[str, ...] = ("location",)
    token: str = field(default="", repr=False)
    session: str = field(default="", repr=False)


class BrassRingSpider(PlatformSpider):
    name = "brassring"
    about = About(
        "BrassRing",
        "company, update date, and whichever of department, workplace, type, pay and dates the employer shows",
        "recorded responses",
        "https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=25632&siteid=5649",
    )
    frames = ("partnerid=", "partnerId=", "PartnerId=", "PartnerID=", "partnerID=", "PARTNERID=")
    examples = {
        "https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=251&siteid=54": "251/54",
        "https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=251&siteid=54#jobDetails=907_54": "251/54:907",
        "https://jobs.acme.example/TgNewUI/Search/home/HomeWithPreLoad?partnerid=251&siteid=54&jobid=907": "251/54:907",
        "https://krb-sjobs.brassring.com/TGWebHost/jobdetails.aspx?partnerid=251&siteid=54&jobId=907": "251/54:907",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        partner, site = url.query.get("partnerid", ""), url.query.get("siteid", "")
        if not (partner.isdecimal() and site.isdecimal()):
            return None
        if not {"tgnewui", "tgwebhost"} & {segment.lower() for segment in url.segments[:2]}:
            return None
        if clicked := _IN_FRAGMENT.search(url.fragment):  # the query may still name an earlier job
            return cls._target(url.origin, partner, clicked[2] or site, jobid=clicked[1])
        if (job := url.query.get("jobid", "")).isdecimal():
            return cls._target(url.origin, partner, site, jobid=job)
        if _REQUISITION.fullmatch(requisition := url.query.get("areq", "")):
            return cls._target(url.origin, partner, site, Areq=requisition)
        return cls._target(url.origin, partner, site)

    @classmethod
    def _target(cls, origin: str, partner: str, site: str, **job: str) -> Target:
        query = {"partnerid": partner, "siteid": site} | ({"PageType": "JobDetails", **job} if job else {})
        page = f"{origin}/TGnewUI/Search/{'home/HomeWithPreLoad' if job else 'Home/Home'}?{urlencode(query)}"
        posting_id = next(iter(job.values()), None)
        return cls.target(f"{partner}/{site}", page, posting_id, origin=origin, partner=partner, site=site)

    def read_board(self, target: Target) -> Steps:
        site = (yield from optional(fetch(target.url, _site), gives=("places",))) or Site()
        yield from paged(lambda at: _ask(target, site, at), lambda job: self._listed(job, target, site), size=PAGE_SIZE)

    def _listed(self, job: Data, target: Target, site: Site) -> Listed:
        answers = {each["QuestionName"].lower(): each("Value") for each in job.rows("Questions")}
        own = self.first_routed([job("Link") or ""])  # a board may list the postings of its partner's other sites
        if not (own and own.posting_id):
            own = self._job(target, answers["reqid"].strip())
        row = replace(_indexed(answers, own, site), description=answers.get(site.summary_field))
        return self.listed(target, row)

    def _job(self, target: Target, job: str) -> Target:
        return self._target(target["origin"], target["partner"], target["site"], jobid=job)

    def read_posting(self, target: Target) -> Steps:
        posting = yield from fetch(target.url, lambda page: self.posting_on(page, target, None))
        yield replace(posting, url=self._job(target, str(posting.posting_id)).url)  # the link may name its requisition

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        preloaded = inline_object(page.css("input#preLoadJSON::attr(value)").get(""), re.compile("^"))
        if not preloaded:
            raise LookupError("no preLoadJSON")
        job = Data(preloaded["Jobdetails"])
        if not job and preloaded.get("SolarErrorOccurred"):
            raise Unreadable("BrassRing's search is down; try again later")
        if not job or (job("isActive") is False and not row):
            raise Gone("the posting is closed")
        site, questions = _site(page), job.rows("JobDetailQuestions")
        indexed = _indexed({str(each("VerityZone")).lower(): each("AnswerValue") for each in questions}, target, site)
        facts = [(_label(each), each("AnswerValue")) for each in questions if not _is_store(each("AnswerValue"))]
        posting = posting_from_fields(facts, "api")
        posting.title = job("Title") or indexed.title or posting.title
        posting.description = sections(*_prose(questions, site))
        return filled_from(filled_from(posting, row), indexed)


def _ask(target: Target, site: Site, at: At) -> Fetching[Page[Data]]:
    def read(response: Answer) -> Page[Data]:
        answer = Data(response.json())
        if not ((jobs := answer.each("Jobs.Job")) or site.token):
            raise Unreadable("BrassRing lists nothing without its board page, which could not be read; check the URL")
        return Page(jobs, answer("JobsCount") if jobs else answer["JobsCount"])

    query = {
        "partnerId": target["partner"],
        "siteId": target["site"],
        "keyword": "",
        "location": "",
        "activeFacetCategories": [],
        "selectedFacets": [],
        "SortType": "reqid",  # by date, rows that tie swap pages between requests
        "pageNumber": str(at.number),
        "pageSize": str(PAGE_SIZE),
        "encryptedSessionValue": site.session,
    }
    url = f"{target['origin']}/TGnewUI/Search/Ajax/ProcessSortAndShowMoreJobs"
    headers = {"Accept": "application/json"} | ({"RFT": site.token} if site.token else {})
    down = Problem("BrassRing answered HTTP 500: it is down, or knows no such partnerid and siteid")
    return fetch(url, read, json=query, headers=headers, means={500: down})


def _site(response: Answer) -> Site:
    """A page keeps its settings as JSON, in hidden inputs."""
    text = unescape(response.text)

    def setting(name: str) -> str:
        found = re.search(rf'"{name}": ?"((?:[^"\\]|\\.){{1,300}})"', text, re.IGNORECASE)
        return js_string(found[1]) if found else ""

    shown = inline_object(text, '"JobFieldsToDisplay"') or {}
    return Site(
        company=setting("PartnerName") or None,
        title_field=(shown.get("JobTitle") or Site.title_field).lower(),
        summary_field=(shown.get("Summary") or Site.summary_field).lower(),
        place_fields=tuple(re.findall(r"\w+", setting("LocationCustomSolrFields").lower())) or Site.place_fields,
        token=response.css("input[name='__RequestVerificationToken']::attr(value)").get(""),
        session=response.css("input#CookieValue::attr(value)").get(""),
    )


def _indexed(answers: dict[str, Any], own: Target, site: Site) -> Posting:
    job = plain_text(answers.get("reqid")) or own.posting_id
    parts = [answers.get(name) for name in site.place_fields]
    place = ", ".join(filter(None, (plain_text(part) for part in parts if not _is_store(part))))
    return Posting(
        posting_id=job,
        board=own.board,
        url=own.url,
        opening_id=f"{own.platform}:{own['partner']}:{job}",
        title=plain_text(answers.get(site.title_field)) or answers.get("jobtitle"),
        company=site.company,
        department=answers.get("department"),
        places=[Place(place)] if place else [],
        updated_at=answers.get("lastupdated"),
    )


def _is_store(value: object) -> bool:
    return isinstance(value, str) and bool(_STORE_LABEL.match(value))


def _label(question: Data) -> str:
    return plain_text(question("QuestionName")) or ""


def _prose(questions: list[Data], site: Site) -> Iterator[tuple[str, str]]:
    for question in questions:
        label, value = _label(question), question("AnswerValue") or ""
        is_main = str(question("VerityZone")).lower() in (site.summary_field, Site.summary_field)
        is_long = len(plain_text(value) or "") > MAX_FACT and fact_named(label) != "place"
        if is_main or is_long or (question("QuestionType") == "textarea" and not fact_named(label)):
            yield label, value
