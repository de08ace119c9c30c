"""Pandapé.

URLs: {tenant}.pandape.infojobs.com.br (or .catho.com.br) in Brazil and {tenant}.pandape.computrabajo.com elsewhere,
each with tenants of its own; /Detail/{id} for a posting.
Endpoints: POST /ListVacancies, 20 cards a page and 500 pages at most; each posting's page.
Traps: a card's facts are told apart only by their icons; the JSON-LD has "??" for each emoji, and some pages have none;
outside Brazil it says BR, BRL and part time for every job, and cuts the last letter off a town.
"""

import re
from dataclasses import replace
from urllib.parse import urljoin

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Listed,
    Pace,
    Page,
    Pay,
    Place,
    Posting,
    Steps,
    Target,
    TenantSpider,
    Url,
    fetch_json,
    filled_from,
    paged,
    plain_text,
    sections,
    text_of,
)

BRAZIL, ELSEWHERE = "pandape.infojobs.com.br", "pandape.computrabajo.com"
WORKPLACES = {"Presencial": "onsite", "Híbrido": "hybrid", "Presencial y remoto": "hybrid"}
WORKPLACES |= {"Home Office": "remote", "Remoto": "remote"}
_COUNTRY = re.compile(r"dataLayerProps\.country\s*=\s*'([^']{2,60})'")
_ABOUT = re.compile(r"(?:Sobre|Acerca de) ([A-Z\d].{0,100})")
# The form insists on a figure, and employers type 11111.
_FILLER = re.compile(r"(?<![\d.,])([1-8])(?:[.,]?\1){4,12}(?![.,]?[1-9]|\d)")
_DOLLARS = re.compile(r"US\$|U\$S|USD")


class PandapeSpider(TenantSpider):
    name = "pandape"
    about = About(
        "Pandapé",
        "company, pay range, workplace, type, posting date",
        "recorded responses",
        caveat="its list ends after 10,000 postings, so a larger board is `partial`",
    )
    domains = (BRAZIL, "pandape.catho.com.br", ELSEWHERE)
    slug_url = f"https://{{}}.{BRAZIL}/"
    pace = Pace(concurrency=2, delay=0.5)  # all tenants share one server, which answers a burst with 403
    examples = {
        f"https://acme.{BRAZIL}/": "acme",
        f"https://acme.{BRAZIL}/Detail/4012?origin=feed": "acme:4012",
        "https://acme.pandape.catho.com.br/Detail/4012": "acme:4012",
        f"https://acme.{ELSEWHERE}/Vacancies": "computrabajo/acme",
        f"https://acme.{ELSEWHERE}/Detail/4012": "computrabajo/acme:4012",
    }

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        if not (tenant := cls.tenant(url)):
            return None
        board, domain = (f"computrabajo/{tenant}", ELSEWHERE) if url.under(ELSEWHERE) else (tenant, BRAZIL)
        match [segment.lower() for segment in url.segments]:
            case ["detail", job, *_] if job.isdecimal():
                return cls.target(board, f"https://{tenant}.{domain}/Detail/{job}", job)
            case [] | ["vacancies"]:
                return cls.target(board, f"https://{tenant}.{domain}/")
        return None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[Selector]]:
            form = {"PageNumber": str(at.number), "PageSize": "20"}
            answer = yield from fetch_json(f"{target.url}ListVacancies", having="isLast", form=form)
            cards = Selector(answer("view") or "", type="html").css("a.card-vacancy")
            return Page(cards, answer("subtotal"), not answer("isLast"))

        def listed(card: Selector) -> Listed:
            own = self.identified(urljoin(target.url, card.attrib["href"]))
            row = replace(_facts(card, own.url), posting_id=own.posting_id, title=text_of(card.css("h3")))
            return self.listed(target, row)

        return paged(ask, listed)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        page.css("a.card-vacancy").drop()  # other jobs
        facts, shown = row or _facts(page.selector, target.url), _shown(page)
        posting = filled_from(facts, shown)
        if marked := page.marked_up():
            marked = _brazilian(marked) if BRAZIL in target.url else _mended(marked, page, facts)
            # The markup's pay has a period, and its title and company are surer than the page's.
            posting = replace(facts, description=shown.description, pay=[] if marked.pay else facts.pay)
            posting = filled_from(filled_from(posting, marked), shown)
        page.check_open(posting, is_listed=bool(row))
        stated = _COUNTRY.search(page.text)
        country = plain_text(stated[1]) if stated else "BR" if BRAZIL in target.url else None
        return replace(posting, places=[replace(each, country=country) for each in posting.places or [Place()]])


def _facts(holder: Selector, url: str) -> Posting:
    def beside(icon: str) -> str | None:
        return text_of(holder.css(f".icon-container > .icon-{icon}").xpath("../.."))

    labels = holder.css(".icon-container").xpath("normalize-space(..)").getall()
    place, pay = beside("location-pin-1"), beside("wallet")
    return Posting(
        url=url,
        places=[Place(place, country="BR" if BRAZIL in url else None)] if place else [],
        workplace=next(filter(None, map(WORKPLACES.get, labels)), None),
        employment_type=", ".join(filter(None, (beside("sheet"), beside("clock")))),
        pay=[Pay(text=pay)] if pay and not _FILLER.search(pay) else [],
        source="selector",
    )


def _shown(page: Answer) -> Posting:
    parts = page.css("#description .order-1, #Requirements, #Valued").getall() if page.css("#description") else []
    company = page.xpath("//h3[following-sibling::*[1][self::p][has-class('body')]]/text()").re_first(_ABOUT)
    return Posting(
        title=text_of(page.css("h1")),
        description=sections(*((None, part) for part in parts)),
        company=company,
        source="selector",
    )


def _brazilian(marked: Posting) -> Posting:
    return replace(marked, employment_type=(marked.employment_type or "").replace("partial", "part"))


def _mended(marked: Posting, page: Answer, shown: Posting) -> Posting:
    """Markup from outside Brazil, less what its template says of every job. The currency follows from the country."""
    currency = "USD" if any(_DOLLARS.search(each.text or "") for each in shown.pay) else None

    def whole(place: Place) -> Place:
        spelt = place.city and re.search(rf"\b{re.escape(place.city)}\w\b", page.shown_text)
        return place if place.region else Place(spelt[0] if spelt else None)

    pay = [replace(each, currency=currency) for each in marked.pay if not _FILLER.search(f"{each.min} {each.max}")]
    return replace(marked, places=list(map(whole, marked.places)), pay=pay, employment_type=None)
