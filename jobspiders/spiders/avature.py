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
from w3lib.url import add_or_replace_parameter

from jobspiders.harvest.failures import bad_status
from jobspiders.platforms import (
    MAX_FACT,
    VENDOR_LABELS,
    About,
    Answer,
    Blocked,
    Gone,
    NotFound,
    Place,
    PlatformSpider,
    Posting,
    Shortfall,
    Steps,
    Target,
    Total,
    Unreadable,
    Url,
    employer_in,
    employer_of_site,
    fact_named,
    fetch,
    filled_from,
    is_about_hiring,
    plain_text,
    posting_from_fields,
    says_none_found,
    sections,
    text_of,
)

REFUSALS = (202, 406)
JUDGED = (*REFUSALS, 404)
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
    frames = (".avature.net",)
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
    def proven_by(cls, url: Url, html: str) -> Target | None:
        return cls._locate(url) if _PORTAL_TAG in html else None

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
        first = yield from fetch(target.url, check=self._check_first_page, statuses=REFUSALS)
        total, is_exact = _stated_total(first)
        if total or not self._rows(first):
            yield Total(total or 0)
        yield from self._walk(first, target, total if is_exact else None)

    def _walk(self, page: Answer, target: Target, total: int | None) -> Steps:
        """Links lead wherever there are any, since the legend may count something else, such as pages."""
        first_url, name, offset = page.url, "jobOffset", 0
        seen, size, has_links, is_promised = set[str](), 0, False, False
        while not (rows := self._rows(page)).keys() <= seen:
            yield from (self.listed(target, row) for row in rows.values())
            seen, size = seen | rows.keys(), size or len(rows)
            linked = _next_page(page, offset)
            name, offset = linked or (name, offset + len(rows))
            is_promised = bool(linked) or offset < (total or 0)
            if not is_promised and (total or has_links):
                is_promised = len(rows) >= size and not _stated_total(page)[1]  # cut at a cap, such as "999+"
                break
            has_links = has_links or bool(linked)
            url = add_or_replace_parameter(first_url, name, str(offset))
            page = yield from fetch(url, check=_check_portal, statuses=REFUSALS)
        if is_promised:
            yield Shortfall(f"its list stops at row {offset}, though it promises more")

    def _check_first_page(self, page: Answer) -> None:
        _check_portal(page)
        results = text_of(page.css(".section__content__results, .results, .article--result"))
        if not (self._rows(page) or _stated_total(page)[0] == 0 or says_none_found(results)):
            raise Unreadable(f"{page.url} shows no postings that could be read; it may be down, or have changed")

    def _rows(self, page: Answer) -> dict[str, Posting]:
        """By id. Themes differ, so only the links are relied on. Buttons repeat them."""
        links: dict[str, tuple[Target, Selector]] = {}
        anchors = page.xpath("//a[contains(@href, 'Detail')]")
        for link in sorted(anchors, key=lambda each: "button" in each.attrib.get("class", "") or not text_of(each)):
            url = page.link(link.attrib["href"])
            if url and any(map(_DETAIL.fullmatch, url.segments[1:3])) and (found := self._locate(url)).posting_id:
                links.setdefault(found.posting_id, (found, link))
        rows, company = {}, _site_owner(page)
        for job, (found, link) in links.items():
            card = link.xpath("ancestor::*[self::article or self::tr or self::li][1]")
            rows[job] = Posting(
                posting_id=job,
                board=found.board,  # links may lead to the employer's domain, and `parse` goes by the link
                url=found.url,
                title=text_of(link.css("h2, h3, h4")) or text_of(link),
                company=company,
                places=[Place(text_of(place)) for place in card.css(".list-item-location")],
                source="selector",
            )
        return rows

    def read_posting(self, target: Target) -> Steps:
        yield (yield from fetch(target.url, lambda page: self.posting_on(page, target, None), statuses=JUDGED))

    def read_detail(self, target: Target, row: Posting | None) -> Steps:
        return self.read_hosted_posting(target, row, statuses=JUDGED)

    def posting_on(self, page: Answer, target: Target, row: Posting | None) -> Posting:
        if page.status == 404:
            is_closed = "Error" in page.address.segments
            raise Gone("the posting is closed, or there is no such posting") if is_closed else bad_status(page)
        _check_portal(page)
        if _page_name(page) == "SearchJobs":
            raise Gone("the posting is closed: its page now leads to the list of jobs")
        canonical = page.link(page.css("link[rel='canonical']::attr(href)").get(page.url))
        own = self._locate(canonical) if canonical else target
        own = own if own.posting_id == target.posting_id else target
        posting = filled_from(replace(_shown(page), url=own.url), page.marked_up())
        if not (posting.title and posting.description):
            posting = filled_from(replace(page.posting(), url=posting.url), posting)
        if row:
            # The row may add the country to the page's "Perth".
            if len(posting.places) == len(row.places) == 1 and _begins_with(row.places[0], posting.places[0]):
                posting.places = row.places
            posting = filled_from(posting, row)
        return replace(posting, board=own.board, company=posting.company or _site_owner(page, posting.description))


def _tenant(url: Url) -> str | None:
    label = url.under("avature.net")
    return label if label and not VENDOR_LABELS.fullmatch(label) else None


def _page_name(page: Answer) -> str | None:
    return page.meta_tag("avature.portal.page")


def _site_owner(page: Answer, advert: str | None = None) -> str | None:
    name = page.meta_tag("og:site_name")
    if not (name and is_about_hiring(name)):
        return name
    return employer_of_site(name) or employer_in(name, advert)


def _check_portal(page: Answer) -> None:
    host = page.address.host
    if page.status in REFUSALS:
        raise Blocked(f"{host} answered HTTP {page.status}: it refuses clients that are not browsers")
    if _page_name(page) == "Login":
        raise Blocked("the portal wants a login")
    if _page_name(page) == "Error":
        raise Unreadable("the portal shows its error page; try again later")
    if host in ("avature.net", "www.avature.net"):
        raise NotFound("Avature knows no such employer and redirects to its own site; check the URL")
    if not page.meta_tag("avature.portal.id"):
        raise LookupError("no portal's page")


def _stated_total(page: Answer) -> tuple[int | None, bool]:
    """From "1-12 of 436 results" in any language, and whether that is exact rather than "999+"."""
    legend = page.css(".list-controls__text__legend")[:1]
    words = f"{legend.attrib.get('aria-label', '')};{text_of(legend) or ''}"
    counts = [int(re.sub(r"\D", "", each)) for each in _COUNT.findall(_RANGE.sub("", words))]
    return max(counts, default=None), "+" not in words


def _next_page(page: Answer, offset: int) -> tuple[str, int] | None:
    """The parameter and the offset of the nearest later page that this one links to."""
    found = (_OFFSET.search(link) for link in page.css("a::attr(href)").getall())
    later = [(each[1], int(each[2])) for each in found if each and int(each[2]) > offset]
    return min(later, key=lambda each: each[1], default=None)


def _begins_with(longer: Place, shorter: Place) -> bool:
    return (longer.text or "").startswith(f"{shorter.text},")


def _shown(page: Answer) -> Posting:
    """The facts and the description that the page shows a reader."""
    for list_of_others in page.css(".article--result"):
        list_of_others.drop()
    facts = [(_label(field), _lines(field)) for field in page.css(f".{FIELD}")]
    posting = posting_from_fields(facts)
    posting.title = page.meta_tag("og:title") or posting.title
    articles = [
        (text_of(article.css(".article__header__text__title")), prose)
        for article in page.xpath(_ARTICLES)
        if (prose := sections(*_prose(article, posting.title)))
    ]
    # Over the only section, a heading is just the theme's word for "description".
    posting.description = articles[0][1] if len(articles) == 1 else sections(*articles)
    apply = page.link(page.css(".article--actions a.button--primary::attr(href)").get())
    posting.apply_url = apply.text if apply else None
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
