"""What a site's host and small print say of whose it is."""

import re
from collections.abc import Iterator
from itertools import takewhile

from jobspiders.page.layout import Page
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_CAREERS = re.compile(r"careers?|karriere?|carri[eè]res?|karriar|kariera|werkenbij|join|hiring")
_HOST_WORDS = re.compile(rf"{_CAREERS.pattern}|jobs?|recruit(?:ing|ment)?|apply|www\d*|-")
_BOARD_NAME = re.compile(
    r"job|career|(?<!net)(?<!frame)work(?!s$)|(?<!s)hire|talent|recruit|stellen|emplo|emple|empreg|trabaj|travail|lavor|vacan|vacat|vagas|rabota|praca|karrier"
)
_SECOND_LEVELS = frozenset({"ac", "co", "com", "edu", "gc", "go", "gob", "gouv", "gov", "ne", "net", "or", "org"})
_COPYRIGHT = re.compile(r"(?:©|\(c\))[\s\d,–-]*([^\d|,©]{2,60}?)(?:[.,|]?\s*(?:all rights|\d{4})|\s*[|,]|\.?$)", re.I)


def is_named_like_a_board(page: Page) -> bool:
    return _BOARD_NAME.search(domain_of(page)) is not None


def is_a_portal(page: Page) -> bool:
    """Whether a label of its host is a board's name, and more than "jobs" or "careers"."""
    return any(_BOARD_NAME.search(label) and _HOST_WORDS.sub("", label) for label in page.host.split("."))


def has_a_tenant(page: Page) -> bool:
    """Whether the host has a name in front of the registered one, which is then likely a vendor's."""
    labels = takewhile(domain_of(page).__ne__, page.host.split("."))
    return any(len(_HOST_WORDS.sub("", label)) > 2 for label in labels)


def invites_employers(page: Page) -> bool:
    invites = phrases("facts.employers.boards").occur_in
    return any(line.href is not None and line.width < 200 and invites(line.key) for line in page.lines[:2000])


def names_in_host(page: Page) -> set[str]:
    """ "marlowfeeds" for careers-marlowfeeds.vendor.example, among others."""
    return {_HOST_WORDS.sub("", label) for label in page.host.split(".")[:-1]}


def domain_of(page: Page) -> str:
    """The label that was registered: "acme" in careers.acme.co.uk."""
    return next((label for label in reversed(page.host.split(".")[:-1]) if label not in _SECOND_LEVELS), "")


def is_about_jobs(name: str) -> bool:
    return phrases("sections.advert.hiring").occur_in(word_key(name))


def is_the_employers_site(page: Page) -> bool:
    """The careers section of a site that is about something else, and not a vendor's host for many."""
    first, _, rest = page.host.removeprefix("www.").partition(".")
    in_subdomain = "." in rest and _CAREERS.fullmatch(first) is not None
    ending = (rest if in_subdomain else f"{first}.{rest}").partition(".")[2]
    if len(ending.partition(".")[0]) > 3 and "." in ending:
        return _CAREERS.match(page.address) is not None and "og:site_name" in page.meta
    return in_subdomain or _CAREERS.search(page.address) is not None


def without_hiring_words(name: str) -> str:
    words = name.split()
    while words and (is_about_jobs(words[-1]) or word_key(words[-1]) in ("site", "portal", "page", "logo")):
        words.pop()
    while words and is_about_jobs(words[0]):
        words.pop(0)
    return " ".join(words)


def copyright_holders(page: Page) -> Iterator[str]:
    for line in page.lines[-60:]:
        if line.width < 200 and (found := _COPYRIGHT.search(line.text)):
            yield found[1]
