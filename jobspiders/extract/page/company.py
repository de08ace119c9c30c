"""Who is hiring, where the page says so outside its structured data."""

import re
from collections.abc import Iterator

from jobspiders.extract.htmltree import web_url
from jobspiders.extract.page.facts import Facts
from jobspiders.extract.page.layout import Page
from jobspiders.extract.page.lines import Line
from jobspiders.extract.page.title import is_generic, names_a_role, title_segments
from jobspiders.extract.page.words import fold, phrases

_MAX_NAME = 80
_AT = re.compile(r"(?:^|\s)(?:at|@|bei|chez|bij|hos|presso)\s(.+?)(?:\sin\s.*)?$")
_HIRING = re.compile(r"(.+?)\s(?:is hiring|hiring|sucht|recrute|busca|zoekt|söker)\b")
_ABOUT = re.compile(
    r"(?:About|ABOUT|Über|À propos de|Acerca de|Sobre|Over)\s(?!(?:The|THE|Our|Your|You|YOU|This|Us|US)\b)([A-Z0-9].{1,60}?):?"
)
_COMPANY_PATH = re.compile(
    r"/(?:compan(?:y|ies)|employers?|organi[sz]ations?|firm[ay]|empresas?|entreprises?)/[^/?#]+/?(?:[?#]|$)"
)
_COPYRIGHT = re.compile(r"(?:©|\(c\))[\s\d,–-]*([^\d|,©]{2,60}?)(?:[.,|]?\s*(?:all rights|\d{4})|\s*[|,]|\.?$)", re.I)


def find_company(page: Page, facts: Facts, body: list[Line]) -> str | None:
    names = (name.strip(" /|-–·:") for name in _candidates(page, facts, body))
    title = facts.title.text if facts.title else ""
    return next((name for name in names if name != title and _could_be_a_name(name)), None)


def find_logo(page: Page, company: str) -> str | None:
    """An image that calls itself this company's logo."""
    for image in page.root.iter("img"):
        label = fold(image.get("alt", "")[:200])
        link = image.get("data-src") or image.get("src", "")
        if (
            label.replace("logo", "").strip() == fold(company)
            and "logo" in f"{label} {image.get('class')} {link}".lower()
        ):
            return web_url(link, page.url)
    return None


def _candidates(page: Page, facts: Facts, body: list[Line]) -> Iterator[str]:
    yield from facts.values("company")
    title = facts.title.text if facts.title else None
    header = [line for line in page.lines[max(facts.start - 3, 0) : facts.start + 4] if line.zone in ("main", "side")]
    yield from (line.text for line in header if line.href and _COMPANY_PATH.search(line.href) and not line.section)
    segments = [part for name in page.titles for part in title_segments(name.replace(title, "") if title else name)]
    own_site = _is_the_employers_site(page)
    for segment in segments:
        if (named := _AT.search(segment) or _HIRING.match(segment)) and not is_generic(page, named[1]):
            yield named[1]
    text = f" {' '.join(line.key for line in body)} "
    about = [found[1] for line in body if line.stands_out and (found := _ABOUT.fullmatch(line.text))]
    yield from (name for name in about if not names_a_role(name) and text.count(f" {fold(name)} ") > 1)
    site_names = [page.meta.get("og:site_name", ""), *reversed(segments), *_small_print(page), *about]
    for site_name in site_names:
        named = _AT.search(site_name)
        name = _without_hiring_words(named[1] if named else site_name)
        if not name or names_a_role(name):
            continue
        is_the_site = page.is_site_name(name) or page.is_site_name(name.split()[0]) or site_name == site_names[0]
        speaks_of_it = f" {fold(name)} " in text
        if (is_the_site and (speaks_of_it or own_site)) or (name != site_name and speaks_of_it):
            yield name


def _is_the_employers_site(page: Page) -> bool:
    """A careers section of a site that is about something else, unlike a job board."""
    labels = page.host.removeprefix("www.").split(".")
    domain = max(labels[-3:-1] if len(labels) > 2 and len(labels[-2]) <= 3 else labels[-2:-1], key=len, default="")
    if re.search(r"job|career|work|hire|talent|recruit|stellen|emplo|emple", domain):
        return False
    return bool(
        re.search(r"career|karriere|carri[eè]re|karriar|kariera|werkenbij|join|hiring", f"{page.host} {page.address}")
    )


def _without_hiring_words(name: str) -> str:
    words = name.split()
    hiring = phrases("sections.advert.hiring")
    while words and (hiring.occur_in(fold(words[-1])) or fold(words[-1]) in ("site", "portal", "page", "logo")):
        words.pop()
    while words and hiring.occur_in(fold(words[0])):
        words.pop(0)
    return " ".join(words)


def _small_print(page: Page) -> Iterator[str]:
    for line in page.lines[-60:]:
        if line.width < 200 and (found := _COPYRIGHT.search(line.text)):
            yield found[1]


def _could_be_a_name(name: str) -> bool:
    words = fold(name).split()
    is_a_sentence = len(words) > 9 or name.endswith(("!", "?", "。"))
    is_a_heading = all(word in phrases("sections.headings.generic") for word in words)
    return 1 < len(name) <= _MAX_NAME and not is_a_sentence and not is_a_heading
