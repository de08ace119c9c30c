"""Reads a page as a list of jobs: its links, its next page, and every sign that it does not show them all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from jobspiders.discovery.links import Link, is_about_hiring, link_to, page_key, same_site, steps_of
from jobspiders.extract.htmltree import Element, parse_page, web_url
from jobspiders.urls import Url
from jobspiders.webpage.words import entry, fold, fold_name, phrases

MAX_LINKS = 20_000
_THIN_PAGE = 600  # characters outside the menus

_SKIPPED = frozenset({"script", "style", "template", "noscript", "svg", "select", "title"})
_INLINE = frozenset({"a", "b", "br", "em", "font", "i", "mark", "small", "span", "strong", "u"})
_UNSHOWN_STYLE = re.compile(r"display\s?:\s?none|visibility\s?:\s?hidden")
_SENTENCE_END = re.compile(r"(?<=[.!?。！])\s")
_THOUSANDS = re.compile(r"(?<=\d)[,.\u00a0\u202f](?=\d{3}\b)")


@dataclass
class Listing:
    links: list[Link] = field(default_factory=list)
    frames: list[Url] = field(default_factory=list)
    next_page: Url | None = None
    hides_more: str | None = None  # a control that shows more jobs but is no link, in words for the user
    total: int | None = None
    total_is_certain: bool = False  # "1-10 of 57", where "10 jobs" may count only those shown
    says_none_open: bool = False
    says_none_found: bool = False
    is_waiting: bool = False
    is_outage: bool = False
    is_thin: bool = False

    @property
    def content_frame(self) -> Url | None:
        """The frame that holds what the page is there to show."""
        frames = [url for url in self.frames if not phrases("lists.frames.extras").occur_in(_address(url))]
        about_hiring = [url for url in frames if is_about_hiring(url)]
        return next(iter(about_hiring or (frames if self.is_thin else ())), None)


class _Zone(NamedTuple):
    menu: bool = False
    content: bool = False
    hidden: bool = False
    pager: bool = False
    slider: bool = False
    disabled: bool = False


class _Control(NamedTuple):
    text: str
    names: str  # its rel, class and labels
    url: Url | None
    zone: _Zone


def read_listing(html: str, url: Url, page_number: int = 1) -> Listing:
    root = parse_page(html)
    base = web_url(next((each.get("href") for each in root.iter("base")), None), url.text) or url.text
    listing, links, controls, texts = Listing(), dict[str, Link](), list[_Control](), list[str]()
    for element, zone, names in _walk(root):
        if element.tag in ("iframe", "frame"):
            source = link_to(element.get("data-src") or element.get("src"), base)
            if source and not zone.hidden and element.get("width") not in ("0", "1"):
                listing.frames.append(source)
        elif element.tag in ("a", "button", "input", "link") or element.get("role") == "button" or zone.pager:
            control = _control(element, zone, names, base, url)
            controls.append(control)
            if control.url and element.tag == "a":
                _add_link(links, Link(control.url, _title_in(element) or control.text, zone.menu))
        elif target := link_to(element.get("data-href") or element.get("data-url"), base):
            _add_link(links, Link(target, _title_in(element) or _text(element), zone.menu))
        if not zone.hidden and element.tag not in _INLINE and (zone.pager or not zone.menu):
            texts.append(_own_text(element))
        if not (zone.hidden or zone.slider or zone.menu) and names and phrases("lists.paging.endless").occur_in(names):
            listing.hides_more = "it loads more jobs by script"
    if len(links) >= MAX_LINKS:
        listing.hides_more = f"it has over {MAX_LINKS:,} links"
    _read_texts(listing, [text for text in texts if text], page_number)
    paging = _read_controls(listing, controls, url, page_number)
    listing.links = [link for key, link in links.items() if key not in paging]
    return listing


def _walk(root: Element) -> Iterator[tuple[Element, _Zone, str]]:
    stack = [(root, _Zone())]
    while stack:
        element, zone = stack.pop()
        if not isinstance(element.tag, str) or element.tag in _SKIPPED:
            continue
        names = ""
        if element.attrib and element.tag not in ("html", "body"):
            data = (str(name) for name in element.attrib if str(name).startswith("data-"))
            names = fold_name(" ".join([*(element.get(key, "") for key in ("class", "id", "aria-label")), *data])[:300])
        zone = _zone_of(element, zone, names)
        yield element, zone, names
        stack += [(child, zone) for child in reversed(element)]


def _zone_of(element: Element, outer: _Zone, names: str) -> _Zone:
    tag, classes = element.tag, element.get("class", "").split()
    is_menu = tag == "nav" or element.get("role") == "navigation" or (tag in ("header", "footer") and not outer.content)
    is_hidden = (
        "hidden" in element.attrib
        or bool(_UNSHOWN_STYLE.search(element.get("style", "")))
        # With a breakpoint beside it, as in "hidden md:flex" or "d-none d-md-block", it shows on a wide screen.
        or (
            any(name in entry("lists.paging.unshown") for name in classes)
            and not any(":" in name or name.startswith(("d-sm", "d-md", "d-lg")) for name in classes)
        )
    )
    is_pager = bool(names) and phrases("lists.paging.pagers").occur_in(names)
    return _Zone(
        menu=outer.menu or is_menu,
        content=outer.content or tag in ("main", "article", "section", "li"),
        hidden=outer.hidden or is_hidden,
        pager=outer.pager or is_pager,
        # A wrapper such as "jobs-with-filters" holds the list too, so only a small element counts.
        slider=outer.slider or (bool(names) and phrases("lists.paging.sliders").occur_in(names) and _is_small(element)),
        disabled=outer.disabled
        or "disabled" in element.attrib
        or element.get("aria-disabled") == "true"
        or any(name.endswith(("disabled", "inactive")) and ":" not in name for name in classes),
    )


def _is_small(element: Element) -> bool:
    addresses = (link.get("href", "") for link in islice(element.iter("a"), 50))
    return not any(phrases("sections.advert.hiring").occur_in(fold_name(each.partition("?")[0])) for each in addresses)


def _control(element: Element, zone: _Zone, names: str, base: str, page: Url) -> _Control:
    url = link_to(element.get("href"), base) if element.tag in ("a", "link") else None
    is_button = element.tag != "input" or element.get("type") in ("submit", "button")
    text = _text(element) or (element.get("value", "") if is_button else "")
    return _Control(
        text or element.get("aria-label") or element.get("title") or "",
        f"{names} {'rel next' * ('next' in element.get('rel', '').split())}",
        url if url and page_key(url) != page_key(page) else None,
        zone,
    )


def _add_link(links: dict[str, Link], link: Link) -> None:
    known = links.get(key := page_key(link.url))
    if known:
        text = link.text if not known.text or (known.in_menu and not link.in_menu) else known.text
        links[key] = Link(known.url, text, known.in_menu and link.in_menu)
    elif len(links) < MAX_LINKS:
        links[key] = link


def _read_controls(listing: Listing, controls: list[_Control], page: Url, page_number: int) -> set[str]:
    """Find the next page. Returns the keys of all the links that only turn pages."""
    onward: list[tuple[int, _Control]] = []
    paging = set()
    for control in controls:
        rank = _rank(control, page, page_number)
        if control.url and (rank is not None or (len(control.text) < 12 and _is_same_list(control.url, page))):
            paging.add(page_key(control.url))
        if rank is not None and not (control.zone.disabled or control.zone.slider):
            onward.append((rank, control))
    onward.sort(key=lambda each: each[0])
    listing.next_page = next((each.url for _, each in onward if each.url and same_site(each.url, page)), None)
    # A wrapper around a link is no dead control, and neither is the number of the page itself.
    if listing.next_page:
        listing.hides_more = None
    elif dead := next((each for _, each in onward if not each.zone.hidden), None):
        listing.hides_more = f'its "{dead.text[:40] or "next"}" control is no link that can be followed'
    return paging


def _rank(control: _Control, page: Url, page_number: int) -> int | None:
    """How directly a control leads to more of the list, lowest first; None if it does not."""
    text, words, zone = control.text, fold(control.text[:80]), control.zone
    is_related = _is_same_list(control.url, page) if control.url else False
    if "rel next" in control.names and (is_related or zone.pager or not text or words in phrases("lists.paging.next")):
        return 0
    if words in phrases("lists.paging.next") and (zone.pager or is_related or not zone.menu):
        return 1
    if (zone.pager or is_related) and (text in entry("lists.paging.arrows") or " next " in f" {control.names} "):
        return 1
    if len(words) < 40 and phrases("lists.paging.more").occur_in(words) and (zone.pager or not zone.menu):
        return 2 if is_related or not control.url else None
    number = words.rpartition(" ")[2] if words.partition(" ")[0] in entry("lists.count.page") else words
    if number.isdecimal() and len(number) < 4 and int(number) > page_number:
        return 2 + int(number) if zone.pager or is_related or not control.url else None
    return None


def _is_same_list(url: Url, page: Url) -> bool:
    """Whether two addresses differ only in their query or in a page number."""

    def unnumbered(each: Url) -> list[str]:
        steps = [re.sub(r"[-_]?(?:page|p)?[-_]?\d{1,3}(?=\.|$)", "", step[:200]) for step in steps_of(each)]
        return [step for step in steps if step and fold(step) not in (*entry("lists.count.page"), "p")]

    if url.site != page.site or unnumbered(url) != unnumbered(page):
        return False
    # /jobs/7 is a job, unless the list's own address already ends in a number.
    is_bare_number = len(steps_of(url)) == len(steps_of(page)) + 1 and steps_of(url)[-1].isdecimal()
    return not is_bare_number and not any(
        fold_name(name) in phrases("lists.address.id_parameters") for name in url.query.keys() - page.query.keys()
    )


def _read_texts(listing: Listing, texts: list[str], page_number: int) -> None:
    size = sum(map(len, texts))
    listing.is_thin = size < _THIN_PAGE
    for text in texts:
        if len(text) < 120:
            _read_count(listing, fold(_THOUSANDS.sub("", text).replace("+", " plus ")), page_number)
            listing.is_waiting |= "{{" in text or (len(text) < 30 and _says("waiting", fold(text)))
        for sentence in _SENTENCE_END.split(text) if len(text) < 600 else ():
            words = fold(sentence)
            listing.says_none_open |= "?" not in sentence and _says_none_open(words)
            listing.says_none_found |= len(words) < 120 and _says("none_found", words)
            listing.is_outage |= listing.is_thin and _says("outage", words)


def _read_count(listing: Listing, words: str, page_number: int) -> None:
    if not any(map(str.isdigit, words)):
        return
    pages, certain, plain = _count_patterns()
    if found := pages.search(words):
        if int(found[1]) > page_number:
            listing.hides_more = f"it has {found[1]} pages, and no link to the next"
    elif found := certain.search(words):
        listing.total, listing.total_is_certain = int(found[1] or found[2]), True
        return
    if not listing.total_is_certain and (found := plain.search(words)):
        count = int(found[1] or found[2])
        if not 2020 <= count <= 2040:
            listing.total = max(listing.total or 0, count) or None


@cache
def _count_patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    of, page = ("|".join(entry(f"lists.count.{name}")) for name in ("of", "page"))
    nouns = "|".join(phrases("lists.count.nouns").entries)
    return (
        re.compile(rf"\b(?:{page}) \d{{1,4}} (?:(?:{of}) )?(\d{{1,4}})\b"),
        re.compile(
            rf"\b\d{{1,6}} (?:to |bis |a )?\d{{1,6}} (?:{of}) (\d{{1,6}})\b|\d (?:{of}) (\d{{1,6}}) (?:{nouns})\b"
        ),
        re.compile(rf"\b(\d{{1,6}}) ?(?:{nouns})\b|^(?:all )?(?:{nouns}) (\d{{1,6}})$"),
    )


def _says_none_open(words: str) -> bool:
    if not _says("none_open", words):
        return False
    padded = f" {words} "
    phrase = next(each for each in phrases("lists.notices.none_open").entries if each in padded)
    before, _, after = padded.partition(phrase)
    if phrase.startswith("have any") and not _says("negations", before):
        return False
    return not (_says("conditions", before) or _says("narrowings", " ".join(after.split()[:4])))


def _says(notice: str, words: str) -> bool:
    return phrases(f"lists.notices.{notice}").occur_in(words)


def _own_text(element: Element) -> str:
    """The words of a block outside its inner blocks, unless a script decides whether they show."""
    if any(name in element.attrib for name in entry("lists.paging.conditional")):
        return "{{"
    parts = [element.text or ""]
    for child in element:
        if child.tag in _INLINE and child.tag != "a" and not _zone_of(child, _Zone(), "").hidden:
            parts.append(_text(child, 600) or " ")
        parts.append(child.tail or "")
    return " ".join(" ".join(parts).split())


def _title_in(element: Element) -> str:
    """The heading of a card that is one big link."""
    return next((_text(each) for each in element.iter("h1", "h2", "h3", "h4", "h5", "h6")), "")


def _text(element: Element, most: int = 200) -> str:
    return " ".join(" ".join(map(str, islice(element.itertext(), 40)))[: most * 20].split())[:most]


def _address(url: Url) -> str:
    return fold(" ".join((url.host, *url.segments[:2])))
