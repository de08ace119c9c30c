"""Who is hiring, where the page says so outside its structured data."""

import re
from collections.abc import Iterator
from itertools import islice

from jobspiders.page.facts import Facts, is_just_a_place
from jobspiders.page.htmltree import web_url
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.title import has_legal_form, names_a_role, title_segments
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_MAX_NAME = 80
_CAREERS = re.compile(r"careers?|karriere?|carri[eè]res?|karriar|kariera|werkenbij|join|hiring")
_BOARD_NAME = re.compile(r"job|career|work|hire|talent|recruit|stellen|emplo|emple")
_AT = re.compile(r"(?:^|\s)(?:at|@|bei|chez|bij|hos|presso|tại|в компании)\s(.+?)(?:\sin\s.*)?$")
_HIRING = re.compile(r"(.+?)\s(?:is hiring|hiring|sucht|recrute|busca|zoekt|söker)\b")
_ABOUT = re.compile(
    r"(?:About|ABOUT|Über|À propos de|Acerca de|Sobre|Over)\s"
    r"(?!(?i:the|our|your?|this|us)\b)([A-Z0-9].{1,60}?):?"
)
_COMPANY_PATH = re.compile(
    r"/(?:compan(?:y|ies)|employers?|organi[sz]ations?|firm[ay]|empresas?|entreprises?)(?:-profile?)?[/-][^/?#]+/?(?:[?#]|$)"
)
_COPYRIGHT = re.compile(r"(?:©|\(c\))[\s\d,–-]*([^\d|,©]{2,60}?)(?:[.,|]?\s*(?:all rights|\d{4})|\s*[|,]|\.?$)", re.I)


def find_company(page: Page, facts: Facts, body: list[Line]) -> str | None:
    names = (name.strip(" /|-–·:").lstrip(". ") for name in _candidates(page, facts, body))
    title = facts.title.text if facts.title else ""
    places = [place for place in facts.values("place") if "," in place]
    return next((name for name in names if name != title and name not in places and _could_be_a_name(name)), None)


def find_logo(page: Page, company: str) -> str | None:
    """An image that calls itself this company's logo."""
    for image in page.root.iter("img"):
        label = word_key(image.get("alt", "")[:200])
        link = image.get("data-src") or image.get("src", "")
        if (
            label.replace("logo", "").strip() == word_key(company)
            and "logo" in f"{label} {image.get('class')} {link}".lower()
        ):
            return web_url(link, page.url)
    return None


def _candidates(page: Page, facts: Facts, body: list[Line]) -> Iterator[str]:
    """Names, surest first."""
    title = facts.title.text if facts.title else ""
    text = f" {' '.join(line.key for line in body)} "
    segments = [part for name in page.titles for part in title_segments(name.replace(title, " ") if title else name)]
    joined = [found[1] for each in (*segments, title) if (found := _AT.search(each) or _HIRING.match(each))]
    header = [line for line in page.lines[max(facts.start - 3, 0) : facts.start + 4] if line.zone in ("main", "side")]
    stated = [
        *facts.values("company"),
        *(line.text for line in header if line.href and _COMPANY_PATH.search(line.href) and not line.section),
    ]
    said_twice = f"{text} {' '.join(map(word_key, page.titles))} "
    yield from (name for name in stated if f" {word_key(name)} " in said_twice)
    yield from (fact.value for fact in facts.labelled if fact.name == "company" and fact.label)
    yield from (name for name in stated if not name[0].isdigit() and "," not in name)
    yield from _named_by_logo(page, facts)
    yield from (
        tag
        for tag in (*facts.tags, *title_segments(facts.title_line.text if facts.title_line else title)[1:])
        if has_legal_form(tag)
    )
    beside = {*facts.tags, *(line.text for line in header)}
    for name in [*joined, *(each for each in segments if each in beside)]:
        if not (names_a_role(name) or _is_about_jobs(name) or name in facts.values("place") or is_just_a_place(name)):
            yield name
    yield from (each for each in segments if has_legal_form(each) and not _is_about_jobs(each))
    about = [found[1] for line in body if line.stands_out and (found := _ABOUT.fullmatch(line.text))]
    yield from (name for name in about if not names_a_role(name) and text.count(f" {word_key(name)} ") > 1)
    headings = (line.text for line in body if line.heading and line.section in (None, "employer", "benefits"))
    introduction = " ".join(line.key for line in header if line.prose)
    yield from _site_names(page, [*reversed(segments), *about, *headings], f"{text}{introduction} ")
    yield from (name for name in segments if _is_the_sites_own_body(page, name, f"{text}{introduction}"))


def _named_by_logo(page: Page, facts: Facts) -> Iterator[str]:
    """The label of an employer's logo, when the same name is written above the advert."""
    near = page.lines[max(facts.start - 3, 0) : facts.body_start][:30]
    written = {part for line in near if line.zone in ("main", "side") for part in line.parts}
    for image in islice(page.root.iter("img"), 100):
        name = image.get("alt", "").removesuffix(" logo").removesuffix(" Logo")
        if name in written and any(map(phrases("facts.employers.logos").occur_in, page.names.get(image, ()))):
            yield name


def _is_the_sites_own_body(page: Page, name: str, text: str) -> bool:
    words = word_key(name).split()
    in_host = any(len(word) > 4 and word[:6] in page.host for word in words)
    is_spoken_of = any(word in phrases("facts.employers.institutions") and f" {word} " in text for word in words)
    is_a_body = is_spoken_of or phrases("facts.employers.public").occur_in(" ".join(words))
    return in_host and is_a_body and not (_is_about_jobs(name) or names_a_role(name))


def _site_names(page: Page, names: list[str], text: str) -> Iterator[str]:
    """The site's own name, when the advert speaks of it or the site is plainly the employer's."""
    declared = page.meta.get("og:site_name", "")
    logos = [image.get("alt", "") for image in islice(page.root.iter("img"), 5)]
    for site_name in (declared, *names, *_small_print(page), *logos):
        named = _AT.search(site_name)
        name = _without_hiring_words(named[1] if named else site_name[:200])
        if not name or names_a_role(name):
            continue
        is_the_site = page.is_site_name(name) or page.is_site_name(name.split()[0]) or site_name == declared
        spoken_of = f" {word_key(name)} " in text
        says_careers = name != site_name and site_name in (declared, *names) and _is_about_jobs(site_name)
        if (
            is_the_site
            and (spoken_of or _is_the_employers_site(page) or (site_name == declared and _CAREERS.match(page.address)))
        ) or (says_careers and spoken_of):
            yield name


def _is_about_jobs(name: str) -> bool:
    return phrases("sections.advert.hiring").occur_in(word_key(name))


def _is_the_employers_site(page: Page) -> bool:
    """The careers section of a site that is about something else: not a job board, nor a vendor's host for many."""
    first, _, rest = page.host.removeprefix("www.").partition(".")
    in_subdomain = "." in rest and _CAREERS.fullmatch(first) is not None
    domain, _, ending = (rest if in_subdomain else f"{first}.{rest}").partition(".")
    if _BOARD_NAME.search(domain) or (len(ending.partition(".")[0]) > 3 and "." in ending):
        return False
    return in_subdomain or _CAREERS.search(page.address) is not None


def _without_hiring_words(name: str) -> str:
    words = name.split()
    hiring = phrases("sections.advert.hiring")
    while words and (hiring.occur_in(word_key(words[-1])) or word_key(words[-1]) in ("site", "portal", "page", "logo")):
        words.pop()
    while words and hiring.occur_in(word_key(words[0])):
        words.pop(0)
    return " ".join(words)


def _small_print(page: Page) -> Iterator[str]:
    for line in page.lines[-60:]:
        if line.width < 200 and (found := _COPYRIGHT.search(line.text)):
            yield found[1]


def _could_be_a_name(name: str) -> bool:
    words = word_key(name).split()
    in_lower_case = sum(word.islower() for word in name.split())
    is_a_sentence = (
        len(words) > 9 or name.endswith(("!", "?", "。")) or (in_lower_case > 3 and not has_legal_form(name))
    )
    is_a_heading = all(word in phrases("sections.headings.generic") for word in words)
    has_letters = any(map(str.isalpha, name))
    return 1 < len(name) <= _MAX_NAME and has_letters and not is_a_sentence and not is_a_heading
