"""Avature.

URLs: {tenant}.avature.net/[{locale}/]{portal}[/SearchJobs], and .../JobDetail/{slug}/{id} or .../JobDetail?jobId={id}
for a posting; some portals say Folder or Pipeline for Job. The same paths work on employers' domains.
Endpoints: none public. SearchJobs lists the board in pages of the portal's own size.
Traps: the total is optional, or a floor such as "999+"; rows and labels are each tenant's own; JSON-LD may hold only
part of a posting; a closed posting redirects to Error; a refused client gets a 406 or an empty 202.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from parsel import Selector, SelectorList
from scrapy import Request
from scrapy.http import TextResponse
from w3lib.url import add_or_replace_parameter

from jobspiders.harvest.failures import bad_status
from jobspiders.harvest.requests import get
from jobspiders.harvest.steps import AtLeast, Handover, Listed, NextPage, Shortfall, Steps, Target, Total
from jobspiders.items import Place, Posting, filled_from
from jobspiders.platforms.hosted import closed_only_if_stated, framed, marked_up, posting_on_page, text_of, url_or_none
from jobspiders.platforms.labels import MAX_FACT, employer_of_site, fact_named, posting_from_fields
from jobspiders.platforms.old.base import About, PlatformSpider
from jobspiders.platforms.old.tenants import VENDOR_LABELS
from jobspiders.platforms.sitenames import employer_in, is_about_hiring
from jobspiders.problems import Blocked, Gone, NotFound, Unreadable
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import Url

REFUSALS = (202, 406)
FIELD = "article__content__view__field"
_LOCALE = re.compile(r"[a-z]{2}_[A-Z]{2}")
_DETAIL = re.compile(r"(job|folder|pipeline)detail", re.IGNORECASE)
_OFFSET = re.compile(r"[?&]((?:job|folder|pipeline)Offset)=(\d{1,7})\b")
_COUNT = re.compile(r"\d{1,3}(?:[,. \xa0]\d{3})+\b|\d{1,7}")
_RANGE = re.compile(r"\d{1,7} ?[-–] ?\d{1,7}")
_ARTICLES = f"//article[not(.//article)][has-class('article--details') or .//*[has-class('{FIELD}')]]"
_PORTAL_TAG = '<meta name="avature.portal.'


class AvatureSpider(PlatformSpider):
    name = "avature"
    about = About(
        "Avature",
        "company, and whichever of department, workplace, type, pay and dates the employer shows",
        "recorded responses",
        "https://bloomberg.avature.net/careers/SearchJobs/",
    )
    slug_url = "https://{}.avature.net/careers"
    examples = {
        "https://acme.avature.net/careers/SearchJobs/?jobOffset=12": "acme/careers",
        "https://acme.avature.net/en_US/campus/JobDetail/Welder/4012": "acme/campus:4012",
        "https://acme.avature.net/careers/JobDetail?jobId=4012": "acme/careers:4012",
        "https://acme.avature.net/careers/FolderDetail/Welder/4012": "acme/careers:4012",
    }

    @classmethod
    def route(cls, url: Url) -> Target | None:
        return cls._locate(url) if _tenant(url) else None

    @classmethod
    def embedded(cls, url: Url, html: str) -> Target | Handover | None:
        if _PORTAL_TAG in html:
            return cls._locate(url)
        return framed(html, cls.route) if ".avature.net" in html else None

    @classmethod
    def _locate(cls, url: Url) -> Target:
        """The posting at this address of a portal, or else the portal's list."""
        locale = url.segments[0] if url.segments and _LOCALE.fullmatch(url.segments[0]) else ""
        portal, *rest = url.segments[bool(locale) :] or ["careers"]
        home = url.origin + quote(f"/{locale}/{portal}" if locale else f"/{portal}")
        board = f"{_tenant(url) or url.site}/{portal}"
        kind = detail[1].lower() if rest and (detail := _DETAIL.fullmatch(rest[0])) else None
        if kind and rest[-1].isdecimal():
            return cls.target(board, f"{home}/{quote('/'.join(rest))}", rest[-1])
        kind = kind or "job"  # the Apply button's Login?jobId= names a posting too
        if (job := url.query.get(f"{kind}id", "")).isdecimal():
            return cls.target(board, f"{home}/{kind.title()}Detail?{kind}Id={job}", job)
        # Locales may list different postings, so none may close another's.
        return cls.target(board, f"{home}/SearchJobs/", section=locale)

    def read_board(self, target: Target) -> Steps:
        yield get(target.url, self.parse_list, statuses=REFUSALS)

    def read_posting(self, target: Target) -> Steps:
        yield self._detail(target.url)

    def _detail(self, url: str) -> Request:
        return get(url, self.parse_posting, statuses=(*REFUSALS, 404))

    def parse_list(self, response: TextResponse, target: Target) -> Steps:
        rows = self._rows(response)
        total, is_exact = _stated_total(response)
        if not rows and total != 0 and not _says_none_found(response):
            raise Unreadable(f"{target.url} shows no postings that could be read; it may be down, or have changed")
        yield from rows
        yield Total(total) if total and is_exact else AtLeast(total or len(rows))
        if not rows:
            return
        linked = _next_page(response, 0)
        name, step = linked or ("jobOffset", len(rows))
        if total and is_exact and total > step:
            for offset in range(step, total, step):
                kwargs = {"offset": offset, "total": total}
                yield get(_at(response, name, offset), self.parse_more, kwargs=kwargs, statuses=REFUSALS)
        elif linked or not (total and is_exact):
            yield self._walk(response, name, step, _ids(rows), len(rows), promised=bool(linked or total))

    def parse_more(self, response: TextResponse, target: Target, offset: int, total: int) -> Steps:
        yield from (rows := self._rows(response))
        # A link past the total: the list has grown, or the legend counted something else, such as pages.
        if (linked := _next_page(response, offset)) and linked[1] >= total:
            yield self._walk(response, *linked, _ids(rows), len(rows), promised=False)

    def parse_onward(
        self,
        response: TextResponse,
        target: Target,
        name: str,
        offset: int,
        seen: frozenset[str],
        size: int,
        promised: bool,
    ) -> Steps:
        """A page of a list without a total. It is `promised` if the one before it said that there is more."""
        rows = self._rows(response)
        yield from rows
        if _ids(rows) <= seen:
            yield from [Shortfall(f"its list stops at row {offset}, though it promises more")] if promised else []
        elif linked := _next_page(response, offset):
            yield self._walk(response, *linked, seen | _ids(rows), size, promised=True)
        elif not promised:
            yield self._walk(response, name, offset + len(rows), seen | _ids(rows), size, promised=False)
        elif not _stated_total(response)[1] and len(rows) >= size:  # cut at a cap
            yield Shortfall(f"its list stops at row {offset + len(rows)}, though it promises more")

    def _walk(
        self, page: TextResponse, name: str, offset: int, seen: frozenset[str], size: int, *, promised: bool
    ) -> NextPage:
        kwargs = {"name": name, "offset": offset, "seen": seen, "size": size, "promised": promised}
        return NextPage(get(_at(page, name, offset), self.parse_onward, kwargs=kwargs, statuses=REFUSALS))

    def _rows(self, response: TextResponse) -> list[Listed]:
        """Themes differ, so only the links are relied on. Buttons repeat them."""
        _check_portal(response)
        links: dict[str, tuple[Target, Selector]] = {}
        anchors = response.xpath("//a[contains(@href, 'Detail')]")
        for link in sorted(anchors, key=lambda each: "button" in each.attrib.get("class", "") or not text_of(each)):
            url = url_or_none(link.attrib["href"], response)
            if url and any(map(_DETAIL.fullmatch, url.segments[1:3])) and (found := self._locate(url)).posting_id:
                links.setdefault(found.posting_id, (found, link))
        rows, company = [], _site_owner(response)
        for found, link in links.values():
            card = link.xpath("ancestor::*[self::article or self::tr or self::li][1]")
            row = Posting(
                posting_id=found.posting_id,
                board=found.board,  # links may lead to the employer's domain, and `parse` goes by the link
                url=found.url,
                title=text_of(link.css("h2, h3, h4")) or text_of(link),
                company=company,
                places=[Place(text_of(place)) for place in card.css(".list-item-location")],
                source="selector",
            )
            rows.append(Listed(row, self._detail(found.url)))
        return rows

    def parse_posting(self, response: TextResponse, target: Target, row: Posting | None = None) -> Steps:
        if response.status == 404:
            is_closed = "Error" in Url.of(response.url).segments
            raise Gone("the posting is closed, or there is no such posting") if is_closed else bad_status(response)
        _check_portal(response)
        if _page_name(response) == "SearchJobs":
            raise Gone("the posting is closed: its page now leads to the list of jobs")
        canonical = url_or_none(response.css("link[rel='canonical']::attr(href)").get(""), response)
        own = self._locate(canonical) if canonical else target
        own = own if own.posting_id == target.posting_id else target
        posting = _shown(response, row.url if row else own.url)
        if marked := marked_up(response, posting.url):
            posting = filled_from(posting, marked)
        if not (posting.title and posting.description):
            with closed_only_if_stated(response):
                posting = filled_from(replace(posting_on_page(response), url=posting.url), posting)
        if row:
            # The row may add the country to the page's "Perth".
            if len(posting.places) == len(row.places) == 1 and _begins_with(row.places[0], posting.places[0]):
                posting.places = row.places
            posting = filled_from(posting, row)
        yield replace(posting, board=own.board, company=posting.company or _site_owner(response, posting.description))


def _tenant(url: Url) -> str | None:
    label = url.under("avature.net")
    return label if label and not VENDOR_LABELS.fullmatch(label) else None


def _meta(response: TextResponse, name: str) -> str | None:
    return response.xpath("//meta[@name = $name or @property = $name]/@content", name=name).get() or None


def _page_name(response: TextResponse) -> str | None:
    return _meta(response, "avature.portal.page")


def _site_owner(response: TextResponse, advert: str | None = None) -> str | None:
    name = _meta(response, "og:site_name")
    if not (name and is_about_hiring(name)):
        return name
    return employer_of_site(name) or employer_in(name, advert)


def _check_portal(response: TextResponse) -> None:
    host = Url.of(response.url).host
    if response.status in REFUSALS:
        raise Blocked(f"{host} answered HTTP {response.status}: it refuses clients that are not browsers")
    if _page_name(response) == "Login":
        raise Blocked("the portal wants a login")
    if _page_name(response) == "Error":
        raise Unreadable("the portal shows its error page; try again later")
    if host in ("avature.net", "www.avature.net"):
        raise NotFound("Avature knows no such employer and redirects to its own site; check the URL")
    if not _meta(response, "avature.portal.id"):
        raise LookupError("no portal's page")


def _stated_total(response: TextResponse) -> tuple[int | None, bool]:
    """From "1-12 of 436 results" in any language, and whether that is exact rather than "999+"."""
    legend = response.css(".list-controls__text__legend")[:1]
    words = f"{legend.attrib.get('aria-label', '')};{text_of(legend) or ''}"
    counts = [int(re.sub(r"\D", "", each)) for each in _COUNT.findall(_RANGE.sub("", words))]
    return max(counts, default=None), "+" not in words


def _says_none_found(response: TextResponse) -> bool:
    from jobspiders.page.words import fold, phrases

    words = fold(text_of(response.css(".section__content__results, .results, .article--result")) or "")
    return any(phrases(f"lists.notices.{kind}").occur_in(words) for kind in ("none_found", "none_open"))


def _next_page(response: TextResponse, offset: int) -> tuple[str, int] | None:
    """The parameter and the offset of the nearest later page that this one links to."""
    found = (_OFFSET.search(link) for link in response.css("a::attr(href)").getall())
    later = [(each[1], int(each[2])) for each in found if each and int(each[2]) > offset]
    return min(later, key=lambda page: page[1], default=None)


def _at(page: TextResponse, name: str, offset: int) -> str:
    return add_or_replace_parameter(page.url, name, str(offset))


def _ids(rows: list[Listed]) -> frozenset[str]:
    return frozenset(str(each.row.posting_id) for each in rows)


def _begins_with(longer: Place, shorter: Place) -> bool:
    return (longer.text or "").startswith(f"{shorter.text},")


def _shown(response: TextResponse, url: str) -> Posting:
    """The facts and the description that the page shows a reader."""
    for list_of_others in response.css(".article--result"):
        list_of_others.drop()
    facts = [(_label(field), _lines(field)) for field in response.css(f".{FIELD}")]
    posting = posting_from_fields(facts, url, "selector")
    posting.title = _meta(response, "og:title") or posting.title
    articles = [
        (text_of(article.css(".article__header__text__title")), prose)
        for article in response.xpath(_ARTICLES)
        if (prose := sections(*_prose(article, posting.title)))
    ]
    # Over the only section, a heading is just the theme's word for "description".
    posting.description = articles[0][1] if len(articles) == 1 else sections(*articles)
    apply = response.css(".article--actions a.button--primary::attr(href)").get()
    posting.apply_url = link.text if apply and (link := url_or_none(apply, response)) else None
    return posting


def _label(field: Selector) -> str:
    return text_of(field.css(f".{FIELD}__label")) or ""


def _lines(field: Selector) -> str:
    """A fact's value. Each of several places may have a line of its own."""
    html = field.css(f".{FIELD}__value").get("")
    return "; ".join(filter(None, map(plain_text, re.split("<br>|</li>|</p>", html))))


def _prose(article: Selector, title: str | None) -> Iterator[tuple[str | None, str | None]]:
    """The fields of an article that belong to the description. A short, bare one does only beside a long one."""
    fields = article.css(f".{FIELD}") or article.css(".article__content")
    values = [(_label(field), field.css(f".{FIELD}__value") or field) for field in fields]
    is_prose = [_is_prose(label, value) for label, value in values]
    for (label, value), wanted in zip(values, is_prose, strict=True):
        if (wanted or (any(is_prose) and not label)) and text_of(value) != title:
            yield label, value.get()


def _is_prose(label: str, value: Selector | SelectorList[Selector]) -> bool:
    fact = fact_named(label)
    if len(text_of(value) or "") > MAX_FACT:
        return fact != "place"
    return not fact and bool(value.css("p, li"))
