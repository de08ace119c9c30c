"""Loxo.

URLs: [{agency}.]app.loxo.co/{slug} for a board and /job/{base64} for a posting; the same paths on an agency's domain.
Endpoints: the board's page lists every job; a posting's page has the advert in a JSON script.
Traps: a posting's URL names no board, but decodes to `{agency number}-{key}`, so the board in an id is that number; the
company is the recruiting agency; icons are words in the markup; a row's date is only an age; bursts bring a 429.
"""

import re
from base64 import urlsafe_b64decode

from parsel import Selector
from scrapy.http import TextResponse

from jobspiders.platforms import (
    About,
    At,
    Data,
    Fetching,
    Handover,
    Listed,
    Pace,
    Page,
    Place,
    PlatformSpider,
    Posting,
    Steps,
    Target,
    Unreadable,
    Url,
    check_landing,
    check_open,
    fetch,
    filled_from,
    framed,
    inline_object,
    paged,
    text_of,
)

OWN_PAGES = ("job", "jobs", "login", "users", "api", "agencies")


class LoxoSpider(PlatformSpider):
    name = "loxo"
    about = About("Loxo", "company (the recruiting agency); place and type only from a board", "recorded responses")
    slug_url = "https://app.loxo.co/{}"
    pace = Pace(concurrency=2)
    examples = {
        "https://app.loxo.co/acme-search": "acme-search",
        "https://acme.app.loxo.co/acme?type_sort=asc": "acme",
        "https://pod4.app.loxo.co/job/NDAxMi13ZWxkZXIwMQ==?t=17": "4012:welder01",
        "https://app.loxo.co/job/NDAxMi13ZWxkZXIwMQ%3D%3D/form": "4012:welder01",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        return cls._locate(url) if f".{url.host}".endswith(".app.loxo.co") else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Handover | None:
        if "@loxo_recruiting" in html and (found := cls._locate(url)):
            return Handover(found, guessed=True)
        return framed(html, cls.route) if "app.loxo.co" in html else None

    @classmethod
    def _locate(cls, url: Url) -> Target | None:
        match url.segments:
            case ["job", code, *_] if job := re.fullmatch(r"(\d+)-(\w+)", _decoded(code)):
                return cls.target(job[1], f"{url.origin}/job/{code}", job[2])
            case [slug] if slug not in OWN_PAGES and re.fullmatch(r"[\w-]+", slug):
                return cls.target(slug, f"{url.origin}/{slug}")
        return None

    def read_board(self, target: Target) -> Steps:
        def ask(at: At) -> Fetching[Page[tuple[Selector, TextResponse]]]:
            return fetch(at.cursor or target.url, _cards)

        return paged(ask, lambda card: Listed(row := self._row(*card), self.read_hosted_posting(target, row)))

    def read_posting(self, target: Target) -> Steps:
        return self.read_hosted_posting(target)

    def posting_on(self, page: TextResponse, target: Target, row: Posting | None) -> Posting:
        check_landing(self._locate(Url.of(page.url)))
        advert = Data(inline_object(page.text, 'id="public-job-description-json"'))("description")
        posting = Posting(
            posting_id=None,
            url=page.url,
            title=page.css("meta[property='og:title']::attr(content)").get(),
            description=advert or page.css(".job-apply-card .cleanslate").get(),
            company=_agency(page),
            source="selector",
        )
        if not posting.description:
            return super().posting_on(page, target, row)
        check_open(page, posting, is_listed=row is not None)
        return filled_from(posting, row) if row else posting

    def _row(self, card: Selector, page: TextResponse) -> Posting:
        link = card.css("a[href*='/job/']")[0]
        if not (found := self._locate(Url.of(page.urljoin(link.attrib["href"])))):
            raise ValueError(f"{link.attrib['href']} is not the URL of a job")
        place = " ".join(card.css(".job-location").xpath("text()").getall()).strip()
        return Posting(
            posting_id=found.posting_id,
            board=found.board,
            url=found.url,
            title=text_of(card.css(".job-title")) or text_of(link),
            company=_agency(page),
            places=[Place(place)] if place else [],
            employment_type=text_of(card.css(".job-type")),
            source="selector",
        )


def _cards(page: TextResponse) -> Page[tuple[Selector, TextResponse]]:
    cards = page.css(".jobs-listing-card") or page.xpath("//a[starts-with(@href, '/job/')][normalize-space()]/..")
    if not (cards or page.css(".job-listings-wrapper")):
        raise Unreadable("its page holds no list of jobs; Loxo may be down, or have changed")
    onward = page.css("a[rel=next]::attr(href)").get()
    return Page([(card, page) for card in cards], None if cards else 0, page.urljoin(onward) if onward else False)


def _agency(page: TextResponse) -> str | None:
    _, bar, name = (text_of(page.css("head > title")) or "").rpartition(" | ")
    return name if bar else None


def _decoded(code: str) -> str:
    try:
        return urlsafe_b64decode(f"{code}==").decode()
    except ValueError:
        return ""
