"""Frontline AppliTrack.

URLs: www.applitrack.com/{district}/onlineapp/, with ?AppliTrackJobId={id} on any page under it for a posting, and its
script or frame on a district's own site. `applitrackclient` picks one member of a consortium.
Endpoints: jobpostings/Output.asp, for the whole list or for one posting; jobpostings/view.asp names the district.
Traps: Output.asp is a script that writes the page; a consortium lists a posting once for each member, and counts every
row; a "Location" is a building, never a town, and only the footer names the state; a closed posting is an empty list.
"""

import re
from dataclasses import replace
from urllib.parse import quote

from parsel import Selector

from jobspiders.platforms import (
    TEACHING,
    About,
    Answer,
    Fetching,
    Gone,
    Listed,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Total,
    Url,
    each_row,
    fetch,
    optional,
    posting_from_fields,
    sections,
    text_of,
)

SITE = "https://www.applitrack.com"
_JOB = re.compile(r"AppliTrackJobId(?:=|%3D)(\d+)", re.IGNORECASE)
_EMBED = re.compile(r"""src=\\?["']((?:https?:)?//\w{1,20}\.applitrack\.com/[\w-]{1,99}/onlineapp[^"'<>\\ ]*)""", re.I)
_STATE = re.compile(r"k12jobspot\.com[^<>]{0,200}>\s*(Canad\w*-)?([^<>]{2,40}) teaching jobs", re.IGNORECASE)
_STATED_ROWS = re.compile(r"\(\s*(\d[\d,]*)\s+openings?\s*\)")


class AppliTrackSpider(PlatformSpider):
    name = "applitrack"
    about = About("Frontline AppliTrack", "district, department, state, dates; no town", "second-hand reports")
    slug_url = SITE + "/{}/onlineapp/"
    profile = replace(TEACHING, intro="The text below is an advert for a job in a school district.")
    examples = {
        f"{SITE}/Acme/onlineapp/": "acme",
        f"{SITE}/acme/OnlineApp/default.aspx?all=1": "acme",
        f"{SITE}/acme/onlineapp/default.aspx?applitrackclient=77": "acme:client-77",
        f"{SITE}/acme/onlineapp/jobpostings/view.asp?AppliTrackJobId=4012_77": "acme:4012",
        "https://phl.applitrack.com/acme/onlineapp/_application.aspx?posJobCodes=4012": "acme:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        match f".{url.host}".endswith(".applitrack.com") and [segment.lower() for segment in url.segments]:
            case [district, "onlineapp", *_] | [district] if re.fullmatch(r"[\w-]+", district):
                pages = f"{SITE}/{district}/onlineapp/jobpostings"
                if job := re.match(r"\d+", url.query.get("applitrackjobid") or url.query.get("posjobcodes", "")):
                    return cls.target(district, f"{pages}/view.asp?AppliTrackJobId={job[0]}", job[0], pages=pages)
                client = quote(url.query.get("applitrackclient", ""))
                scope = f"&applitrackclient={client}" if client else ""
                parts = {"pages": pages, "scope": scope, "section": client and f"client-{client}"}
                return cls.target(district, f"{pages}/view.asp?all=1{scope}", **parts)
        return None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        if "applitrack.com/" not in html:
            return None
        # The script shows whichever posting the page's own address names.
        job = _JOB.search(url.text)
        links = (f"{link.partition('?')[0]}?AppliTrackJobId={job[1]}" if job else link for link in _EMBED.findall(html))
        return cls.first_routed(links)

    def read_board(self, target: Target) -> Steps:
        def listed(title: Selector) -> Listed:
            job = title.css("a::attr(href)").re(_JOB)[0]
            title.css("a").drop()
            url = f"{target['pages']}/view.asp?AppliTrackJobId={job}"
            return self.listed(target, replace(district, posting_id=job, url=url, title=text_of(title)))

        query = f"all=1&AppliTrackLayoutMode=condensed{target['scope']}"
        page = yield from fetch(f"{target['pages']}/Output.asp?{query}", _written)
        district = replace((yield from _district(target)), places=_state(page))
        titles = page.xpath("//span[has-class('title')][.//a]")
        stated = int(page.xpath("normalize-space()").re_first(_STATED_ROWS, "0").replace(",", ""))
        if stated > len(titles):
            yield Shortfall(f"only {len(titles)} of the {stated} rows that it states were listed")
        elif not (titles or _names_a_job(page)):
            yield Total(0)
        yield from each_row(titles, listed)

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        script = f"{target['pages']}/Output.asp?AppliTrackJobId={target.posting_id}"
        yield from self.read_hosted_posting(target, row or (yield from _district(target)), script)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        written = _written(page)
        blocks = written.xpath("//*[starts-with(@id, $id)][.//*[has-class('title')]]", id=f"p{target.posting_id}_")
        if not (blocks or _names_a_job(written)):
            raise Gone("the posting is closed: the district no longer shows it")
        return replace(_posting(blocks[0]), places=[] if row and row.places else _state(written))


def _district(target: Target) -> Fetching[Posting]:
    shell = yield from optional(fetch(f"{target['pages']}/view.asp"))
    name = shell.css("h1").xpath("normalize-space()").re_first(r"Open Positions for (.+)") if shell else None
    return Posting(company=name, source="selector")


def _written(script: Answer) -> Selector:
    if not re.search(r"(?i)applitrack|postingsList|openings", html := script.written_html()):
        raise ValueError("the script writes no list of jobs")
    return Selector(html, type="html")


def _names_a_job(page: Selector) -> bool:
    return bool(page.css(".postingsList, table.title") or page.css("a::attr(href)").re_first(_JOB))


def _state(page: Selector) -> list[Place]:
    state = _STATE.search(page.get())
    return [Place(region=state[2].strip(), country="CA" if state[1] else "US")] if state else []


def _posting(block: Selector) -> Posting:
    lines = block.xpath(".//li[span[has-class('label')]][not(ancestor::span[has-class('normal')])]")
    facts = {
        (text_of(line.css(".label")) or "").strip(" :\xa0"): "".join(line.css(".normal").xpath("string()").getall())
        for line in lines
    }
    lines.drop()
    site, category, member = (facts.pop(label, None) for label in ("Location", "Position Type", "District"))
    texts = block.xpath(".//span[has-class('normal')][not(ancestor::span[has-class('normal')])]").getall()
    texts += block.css(".AppliTrackJobPostingAttachments").getall()
    return replace(
        posting_from_fields(facts.items(), day_first=False),
        title=text_of(block.css(".title td")),
        description=sections((None, site and f"Site: {site}"), *((None, text) for text in texts)),
        company=member,
        department=category,
    )
