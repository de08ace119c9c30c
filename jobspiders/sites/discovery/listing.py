"""Reads a page as a list of jobs: its links, its next page, and every sign that it does not show them all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from jobspiders.page.ending import is_cut_short
from jobspiders.page.htmltree import Element, parse_page, web_url
from jobspiders.page.title import names_a_role
from jobspiders.page.words import entry, fold_name, phrases
from jobspiders.sites.discovery.links import Link, is_about_hiring, is_view_of, link_to, page_key
from jobspiders.sites.discovery.paging import Control, Zone, read_paging
from jobspiders.text.words import key as word_key
from jobspiders.urls import Url

MAX_LINKS = 20_000
_DEEPEST_ROW = 6  # elements from a link up to its list
_THIN_PAGE = 600  # characters outside the menus

_SKIPPED = frozenset({"script", "style", "template", "noscript", "svg", "title"})
_INLINE = frozenset({"a", "b", "br", "em", "font", "i", "mark", "small", "span", "strong", "u"})
_UNSHOWN_STYLE = re.compile(r"display\s?:\s?none|visibility\s?:\s?hidden")
_SENTENCE_END = re.compile(r"(?<=[.!?。！])\s")
_SCRIPTED_LINK = re.compile(r"""(?:location(?:\.href)?\s?=|(?:\.open|\.assign)\()\s?(["'])([^"']{1,2000})\1(?!\s?\+)""")
_THOUSANDS = re.compile(r"(?<=\d)[,.\u00a0\u202f](?=\d{3}\b)")


@dataclass
class Listing:
    links: list[Link] = field(default_factory=list)
    views: list[Url] = field(default_factory=list)  # the same list, sorted, filtered or on another tab
    frames: list[Url] = field(default_factory=list)
    next_page: Url | None = None
    canonical: Url | None = None
    has_pager: bool = False
    hides_more: str | None = None  # a control that shows more jobs but is no link, in words for the user
    total: int | None = None
    total_is_certain: bool = False  # "1-10 of 57", where "10 jobs" may count only those shown
    says_none_open: bool = False
    says_none_found: bool = False
    is_waiting: bool = False
    has_a_mount: bool = False  # an empty element, named for a script to put the jobs in
    is_outage: bool = False
    is_blank: bool = False
    is_thin: bool = False

    @property
    def content_frame(self) -> Url | None:
        """The frame that holds what the page is there to show."""
        frames = [url for url in self.frames if not phrases("lists.frames.extras").occur_in(_address(url))]
        about_hiring = [url for url in frames if is_about_hiring(url)]
        return next(iter(about_hiring or (frames if self.is_thin else ())), None)


def read_listing(html: str, url: Url, page_number: int = 1) -> Listing:
    root = parse_page(html)
    base = web_url(next((each.get("href") for each in root.iter("base")), None), url.text) or url.text
    listing, links, controls, texts = Listing(), dict[str, Link](), list[Control](), list[str]()
    for element, zone, names in _walk(root):
        if element.tag in ("iframe", "frame"):
            source = link_to(element.get("data-src") or element.get("src"), base)
            if source and not zone.hidden and element.get("width") not in ("0", "1"):
                listing.frames.append(source)
        elif element.tag == "link" and element.get("rel") == "canonical":
            listing.canonical = link_to(element.get("href"), base)
        elif element.tag in ("a", "button", "input", "link") or element.get("role") == "button" or zone.pager:
            control = _control(element, zone, names, base, url)
            controls += [] if _only_unfolds_text(element, control) else [control]
            if control.url and element.tag != "link":
                _add_link(links, _link(element, control.url, control.text, zone))
        elif target := link_to(_scripted_link(element), base):
            _add_link(links, _link(element, target, _text(element), zone))
        if not zone.hidden and element.tag not in _INLINE and (zone.pager or not zone.menu):
            texts.append(_own_text(element))
        if not (zone.hidden or zone.slider or zone.menu):
            listing.hides_more = _hidden_by(element, names) or listing.hides_more
            listing.has_a_mount |= _is_a_mount(element)
    _read_texts(listing, [text for text in texts if text], page_number)
    paging = read_paging(controls, url, page_number)
    listing.next_page = paging.next_page
    listing.has_pager = any(each.url and (each.zone.pager or each.text.isdecimal()) for each in controls)
    listing.hides_more = paging.hides_more or (None if paging.next_page else listing.hides_more)
    if is_cut_short(html):
        listing.hides_more = "its page breaks off"
    if len(links) >= MAX_LINKS:
        listing.hides_more = f"it has over {MAX_LINKS:,} links"
    listing.links = [link for key, link in links.items() if key not in paging.keys]
    turning = paging.next_page and paging.next_page.query.keys()
    listing.views = [each.url for each in links.values() if is_view_of(each, url) and each.url.query.keys() != turning]
    return listing


def _hidden_by(element: Element, names: str) -> str | None:
    """How an element shows that there are jobs to which no link leads."""
    is_endless = element.get("hx-trigger", "").startswith(("revealed", "intersect"))
    if is_endless or (names and phrases("lists.paging.endless").occur_in(names)):
        return "it loads more jobs by script"
    if element.tag in ("div", "span") and element.get("onclick") and not _scripted_link(element):
        words = word_key(text := _text(element, 80))
        if (
            len(words) < 40
            and phrases("lists.paging.more").occur_in(words)
            and words not in phrases("lists.paging.unfolds")
        ):
            return f'its "{text}" control is no link that can be followed'
    if element.tag == "select" and [_text(each) for each in islice(element.iter("option"), 2)] == ["1", "2"]:
        named = fold_name(f"{element.get('name', '')[:100]} {names}")
        is_a_pager = not set(named.split()).isdisjoint(entry("lists.count.page"))
        return "its pages are picked from a menu" if is_a_pager else None
    if element.tag == "details" and len(element) > 1 and next(element.iter("a"), None) is None:
        title = _text(element[0])
        if len(title) < 80 and "?" not in title and names_a_role(title) and len(_text(element, 400)) > 200:
            return f'"{title}" is set out on the list itself; a site profile can read such rows'
    return None


def _is_a_mount(element: Element) -> bool:
    is_empty = element.tag in ("div", "ul", "section", "tbody") and not len(element) and not _text(element)
    return is_empty and phrases("sections.advert.hiring").occur_in(fold_name(element.get("id", "")[:100]))


def _only_unfolds_text(element: Element, control: Control) -> bool:
    """Whether it is the "Show more" of a paragraph, rather than that of a list."""
    if control.url or word_key(control.text) not in phrases("lists.paging.unfolds"):
        return False
    before = element.getprevious()
    is_after_prose = before is not None and before.tag == "p" and next(before.iter("a"), None) is None
    return before is not None and is_after_prose and not any(map(str.isdigit, _text(before, 40)))


def _link(element: Element, url: Url, text: str, zone: Zone) -> Link:
    slot, row = _place_of(element)
    return Link(url, _title_in(element) or text, zone.menu, slot, "" if zone.menu else _text(row, 400))


def _place_of(link: Element) -> tuple[int, Element]:
    """A link's slot and its row. Outside a list or table the slot is 0, and the row is all that holds no other link."""
    tags: list[object] = []
    row = alone = link
    for each in islice(link.iterancestors(), _DEEPEST_ROW):
        if tags and (each.tag in ("ul", "ol", "tbody", "table") or _repeats(each, str(row.tag))):
            turn = next((n for n, other in enumerate(islice(row.iter(str(link.tag)), 20)) if other is link), None)
            first = next(each.iter(str(link.tag))).get("href")  # tells apart the lists of a page that is one line
            return hash((each.tag, each.get("class"), first, each.sourceline, turn, *tags)), row
        tags.append(each.tag)
        if link.tag == "a" and alone is row and all(other is link for other in each.iter("a")):
            alone = each
        row = each
    return 0, alone


def _repeats(parent: Element, tag: str) -> bool:
    """Whether its first children are cards of one kind."""
    cards = [(child.tag, child.get("class")) for child in islice(parent.iterchildren(tag), 3)]
    return len(cards) == 3 and len(set(cards)) == 1 and cards[0][1] is not None


def _scripted_link(element: Element) -> str | None:
    found = _SCRIPTED_LINK.search(element.get("onclick", ""))
    return element.get("data-href") or element.get("data-url") or (found[2] if found else None)


def _walk(root: Element) -> Iterator[tuple[Element, Zone, str]]:
    stack = [(root, Zone())]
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
        stack += [(child, zone) for child in reversed(element) if element.tag != "select"]


def _zone_of(element: Element, outer: Zone, names: str) -> Zone:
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
    return Zone(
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


def _control(element: Element, zone: Zone, names: str, base: str, page: Url) -> Control:
    href = element.get("href", "")
    is_scripted = not href or href == "#" or href.startswith("javascript:")
    url = link_to(_scripted_link(element) if is_scripted and "onclick" in element.attrib else href or None, base)
    is_button = element.tag != "input" or element.get("type") in ("submit", "button")
    text = _text(element) or (element.get("value", "") if is_button else "")
    return Control(
        text or element.get("aria-label") or element.get("title") or "",
        f"{names} {'rel next' * ('next' in element.get('rel', '').split())}",
        url if url and page_key(url) != page_key(page) else None,
        zone,
    )


def _add_link(links: dict[str, Link], link: Link) -> None:
    known = links.get(key := page_key(link.url))
    if known:
        text = link.text if not known.text or (known.in_menu and not link.in_menu) else known.text
        links[key] = replace(link if known.in_menu else known, url=known.url, text=text)
    elif len(links) < MAX_LINKS:
        links[key] = link


def _read_texts(listing: Listing, texts: list[str], page_number: int) -> None:
    size = sum(map(len, texts))
    listing.is_thin, listing.is_blank = size < _THIN_PAGE, not size
    for text in texts:
        if len(text) < 120:
            _read_count(listing, word_key(_THOUSANDS.sub("", text).replace("+", " plus ")), page_number)
            listing.is_waiting |= "{{" in text or (len(text) < 30 and _says("waiting", word_key(text)))
        for sentence in _SENTENCE_END.split(text) if len(text) < 600 else ():
            words = word_key(sentence)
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
        words = words.replace(found[0], " ")
    if found := certain.search(words):
        listing.total, listing.total_is_certain = int(found[1] or found[2] or found[3]), True
        return
    is_no_total = listing.total_is_certain or phrases("lists.count.not_totals").occur_in(words)
    if not is_no_total and (found := plain.search(words)):
        count = int(found[1] or found[2])
        if not 2020 <= count <= 2040:
            listing.total = max(listing.total or 0, count) or None


@cache
def _count_patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    of, page = ("|".join(entry(f"lists.count.{name}")) for name in ("of", "page"))
    nouns = "|".join(phrases("lists.count.nouns").entries)
    in_all, counters = ("|".join(entry(f"lists.count.{name}")) for name in ("in_all", "counters"))
    return (
        re.compile(rf"\b(?:{page}) \d{{1,4}} (?:(?:{of}) )?(\d{{1,4}})\b"),
        re.compile(
            rf"\b\d{{1,6}} (?:to |bis |a )?\d{{1,6}} (?:{of}) (\d{{1,6}})\b|\d (?:{of}) (\d{{1,6}}) (?:{nouns})\b"
            rf"|(?:{in_all}) ?(\d{{1,6}}) ?(?:{counters})"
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
        if child.tag in _INLINE and child.tag != "a" and not _zone_of(child, Zone(), "").hidden:
            parts.append(_text(child, 600) or " ")
        parts.append(child.tail or "")
    return " ".join(" ".join(parts).split())


def _title_in(element: Element) -> str:
    """The heading of a card that is one big link."""
    return next((_text(each) for each in element.iter("h1", "h2", "h3", "h4", "h5", "h6")), "")


def _text(element: Element, most: int = 200) -> str:
    return " ".join(" ".join(map(str, islice(element.itertext(), 40)))[: most * 20].split())[:most]


def _address(url: Url) -> str:
    return word_key(" ".join((url.host, *url.segments[:2])))
