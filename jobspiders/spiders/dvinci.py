"""d.vinci.

URLs: {tenant}.dvinci-hr.com, .dvinci-easy.com, .dvinci.de or the employer's domain, perhaps with /portal/{name};
/{language}/jobs/{id}/{slug} for a posting; and its widget on any domain.
Endpoints: /jobPublication/list.json, the whole board with its texts.
Traps: an opening has a posting for each language; a section may be only in `renderedContent`; a place may be only a
building's name; a company's name may end in an internal number; the list also holds invitations to apply on spec.
"""

import re
from urllib.parse import quote

from jobspiders.fields.workplace import workplace_in_places
from jobspiders.platforms import (
    About,
    Data,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch_json,
    plain_text,
    sections,
    whole_list,
)

LIST = "jobPublication/list.json"
SECTIONS = ("introduction", "tasks", "profile", "weOffer", "additionalInformation", "closingText")
_SIGNS = ("dvinciVersion", "DvinciData", "dvinci.apps.Dvinci")
_BUILDING = re.compile(r" (?:\d{1,3}|[A-Z])$")  # "Haus 3", which is no town
_WIDGET = re.compile(rf"""data-url=["']((?:https?:)?//[^"'<>]{{1,300}}/{LIST})""")


class DvinciSpider(TenantSpider):
    name = "dvinci"
    about = About("d.vinci", "company, department, pay range, type, language, dates", "second-hand reports")
    domains = ("dvinci-hr.com", "dvinci-easy.com", "dvinci.de")
    slug_url = "https://{}.dvinci-hr.com/"
    reads_posting_from_list = True
    examples = {
        "https://acme.dvinci-hr.com/": "acme",
        "https://acme.dvinci-easy.com/de/jobs": "acme",
        "https://acme.dvinci.de/portal/werk/": "acme:werk",
        "https://acme.dvinci-hr.com/de/jobs/4012/schweisser-mwd": "acme:4012",
        "https://acme.dvinci-hr.com/en/p/werk/jobs/4012/apply": "acme:4012",
        f"https://jobs.acme.example/{LIST}": "jobs.acme.example",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        return cls.locate(cls.board_of(url), url) if "/".join(url.segments[-2:]) == LIST else super().route(url)

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        path = url.past_locale
        portal, path = (path[1], path[2:]) if len(path) > 1 and path[0] in ("portal", "p") else ("", path)
        feed = f"{url.origin}/portal/{quote(portal)}/{LIST}" if portal else f"{url.origin}/{LIST}"
        match path:
            case ["jobs", job, *_] if job.isdecimal():
                return cls.target(board, url.bare.removesuffix("/apply"), job, feed=feed)
            case [] | ["jobs"] | ["jobs", "iframe"] | ["jobPublication", "list.json"]:
                return cls.target(board, url.bare, feed=feed, section=portal.lower())
        return None

    @classmethod
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls.served_at(url) if any(sign in html for sign in _SIGNS) and not _WIDGET.search(html) else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        return cls.first_routed(_WIDGET.findall(html)) if LIST in html else None

    def read_board(self, target: Target) -> Steps:
        jobs = (yield from fetch_json(target["feed"], rows="")).rows()
        if not target.posting_id:
            jobs = [job for job in jobs if job("jobOpening.type") != "UNSOLICITED"]
        yield from self.with_texts(whole_list(jobs, lambda job: self._posting(job, target), target), target)

    def _posting(self, job: Data, target: Target) -> Posting:
        url, opening, text = Url.of(job["jobPublicationURL"]), job.part("jobOpening"), _description(job)
        board = self.board_of(url) if self.locate(target.board, url) else target.board  # as when it is pasted
        pay, sites = opening.part("salary.value"), opening.each("locations")
        names = [site("name") or "" for site in sites] or [opening("location") or ""]
        workplace = workplace_in_places(list(map(Place, names)))  # only a name ever says: "Kiel (hybrid)"
        kinds = [each("internalName") for each in opening.each("workingTimes")]
        kinds += ["fixed term"] if opening("contractPeriod.internalName") == "LIMITED" else []
        posting = Posting(
            posting_id=str(job["id"]),
            board=board,
            url=url.text,
            apply_url=job("applicationFormURL"),
            opening_id=opening("id") and f"{self.name}:{board}:opening-{opening('id')}",
            title=job("position"),
            description=text,
            company=_company(opening("company.name"), text),
            department=opening("department"),
            places=[_place(site) for site in sites if site("address.city") or site("country.isoA2")],
            fallback_places=[Place(name) for name in names if not _BUILDING.search(name)],
            workplace=workplace[0] if workplace else None,
            employment_type=", ".join(filter(None, kinds)),
            pay=[Pay(text=words)] if isinstance(words := opening("salaryRange"), str) else [],
            language=job("language"),
            posted_at=job("startDate") or opening("createdDate"),
            expires_at=job("endDate"),
        )
        if posting.posted_at and not job("startDate"):
            posting.doubts["posted_at"] = "this is when the opening was created, which may be long before the advert"
        if pay("minValue") or pay("maxValue"):
            posting.pay = [Pay(pay("minValue"), pay("maxValue"), opening("salary.currency"), pay("unitText"))]
        return posting


def _description(job: Data) -> str | None:
    """Each section once, in its fuller form. The rendered header and the contact's details are left out."""
    more = [key for key in job("renderedContent") or () if key not in (*SECTIONS, "position", "contact")]
    parts, said = [], ""
    for key in (*SECTIONS[:-1], *more, SECTIONS[-1]):
        rendered = job.part(f"renderedContent.{key}")
        forms = {plain_text(body) or "": body for body in (job(key) if key in SECTIONS else None, rendered("body"))}
        if (words := max(forms, key=len)) not in said:
            parts.append((rendered("headline"), forms[words]))
            said += words
    return sections(*parts)


def _company(name: str | None, advert: str | None) -> str | None:
    """A number at its end is the name's own only if the advert uses it too."""
    return name if not name or name in (advert or "") else re.sub(r" \d{3,}$", "", name.strip())


def _place(site: Data) -> Place:
    city = site("address.city")
    return Place(None if city else site("name"), city, country=site("country.isoA2"))
