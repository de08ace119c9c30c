"""Loxo.

URLs: [{agency}.]app.loxo.co/{slug} for a board and /job/{base64} for a posting; the same paths on an agency's domain.
Endpoints: the board's page lists every job; a posting's page has the advert in a JSON script.
Traps: a posting's URL names no board, but decodes to `{agency number}-{key}`, so the board in an id is that number; the
company is the recruiting agency; icons are words in the markup; a row's date is only an age; bursts bring a 429.
"""

import re
from base64 import urlsafe_b64decode
from dataclasses import replace

from parsel import Selector

from jobspiders.platforms import (
    About,
    Answer,
    At,
    Fetching,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unreadable,
    Url,
    fetch,
    paged,
    text_of,
)

OWN_PAGES = ("job", "jobs", "login", "users", "api", "agencies")


class LoxoSpider(PlatformSpider):
    name = "loxo"
    about = About("Loxo", "company (the recruiting agency); place and type only from a board", "recorded responses")
    slug_url = "https://app.loxo.co/{}"
    frames = ("app.loxo.co",)
    pace = Pace(concurrency=2)
    examples = {
        "https://app.loxo.co/acme-search": "acme-search",
        "https://acme.app.loxo.co/acme?type_sort=asc": "acme",
        "https://pod4.app.loxo.co/job/NDAxMi13ZWxkZXIwMQ==?t=17": "4012:welder01",
        "https://app.loxo.co/job/NDAxMi13ZWxkZXIwMQ%3D%3D/form": "4012:welder01",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        return cls.locate("", url) if f".{url.host}".endswith(".app.loxo.co") else None

    @classmethod
    def suggested_by(cls, url: Url, html: str) -> Target | None:
        return cls.locate("", url) if "@loxo_recruiting" in html else None

    @classmethod
    def locate(cls, board: str, url: Url) -> Target | None:
        match url.segments:
            case ["job", code, *_] if job := re.fullmatch(r"(\d+)-(\w+)", _decoded(code)):
                return cls.target(job[1], f"{url.origin}/job/{code}", job[2])
            case [slug] if slug not in OWN_PAGES and re.fullmatch(r"[\w-]+", slug):
                return cls.target(slug, f"{url.origin}/{slug}")
        return None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[tuple[Selector, Answer]]]:
            return fetch(at.cursor or target.url, _cards)

        return paged(ask, lambda card: self.listed(target, self._row(*card)))

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        self.check_landing(page, target)
        advert = page.script_data('id="public-job-description-json"')("description")
        posting = Posting(
            title=page.meta_tag("og:title"),
            description=advert or page.css(".job-apply-card .cleanslate").get(),
            company=_agency(page),
            source="selector",
        )
        if not posting.description:
            return super().posting_on(page, target, row)
        page.check_open(posting, is_listed=row is not None)
        return posting

    def _row(self, card: Selector, page: Answer) -> Posting:
        link = card.css("a[href*='/job/']")[0]
        place = " ".join(card.css(".job-location").xpath("text()").getall()).strip()
        return replace(
            self.identified(page.urljoin(link.attrib["href"])),
            title=text_of(card.css(".job-title")) or text_of(link),
            company=_agency(page),
            places=[Place(place)] if place else [],
            employment_type=text_of(card.css(".job-type")),
            source="selector",
        )


def _cards(page: Answer) -> Page[tuple[Selector, Answer]]:
    cards = page.css(".jobs-listing-card") or page.xpath("//a[starts-with(@href, '/job/')][normalize-space()]/..")
    if not (cards or page.css(".job-listings-wrapper")):
        raise Unreadable("its page holds no list of jobs; Loxo may be down, or have changed")
    page.check_ended()
    onward = page.css("a[rel=next]::attr(href)").get()
    return Page([(card, page) for card in cards], None if cards else 0, page.urljoin(onward) if onward else False)


def _agency(page: Answer) -> str | None:
    _, bar, name = page.title.rpartition(" | ")
    return name if bar else None


def _decoded(code: str) -> str:
    try:
        return urlsafe_b64decode(f"{code}==").decode()
    except ValueError:
        return ""
