"""What an address, and the words of a link to it, say about the page behind it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from jobspiders.page.htmltree import web_url
from jobspiders.page.title import names_a_role
from jobspiders.page.words import entry, fold_name, phrases
from jobspiders.text.words import key as word_key
from jobspiders.urls import NotAUrl, Url, is_locale, is_route, registered_domain, same_site

Promise = Literal["job", "row", "all_jobs", "maybe"]

_NUMBERED = re.compile(r"\d{3}")
_YEAR = re.compile(r"\b20[1-3]\d\b")
_PAGE_NUMBER = re.compile(r"/page/\d+/?$")
_APPLY_TAIL = re.compile(r"(?<=[^/])/apply/?(?=[?#]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    url: Url
    text: str = ""
    in_menu: bool = False
    slot: int = 0  # the same for links at one place in the page's layout, as those of a list's rows are
    row_text: str = ""  # all that the list says beside it


def link_to(href: object, base: str) -> Url | None:
    """The page that `href` leads to, without a mere spot on it or an /apply tail."""
    if not (absolute := web_url(href, base)):
        return None
    address, mark, fragment = absolute.partition("#")
    try:
        url = Url.of(address + (mark + fragment if is_route(fragment) else ""))
        return Url.of(_APPLY_TAIL.sub("", url.text)) if len(url.segments) > 1 and "/apply" in url.text else url
    except NotAUrl:
        return None


def page_key(url: Url) -> str:
    """Alike for every spelling of one page's URL."""
    return f"{url.site}:{url.page_id}"


def steps_of(url: Url) -> tuple[str, ...]:
    """The segments of the path, and then those of a route in the fragment."""
    route = url.fragment.partition("?")[0] if is_route(url.fragment) else ""
    return (*url.segments, *filter(None, unquote(route).lstrip("!").split("/")))


def is_below(url: Url, parent: Url) -> bool:
    """Whether `url` is in the folder of `parent`, where /jobs, /jobs.html and /jobs/index.html are one folder."""
    folder = [step.partition(".")[0] for step in steps_of(parent) if not step.startswith(("index.", "default."))]
    own = [step.partition(".")[0] for step in steps_of(url)]
    return url.site == parent.site and own[: len(folder)] == folder and page_key(url) != page_key(parent)


def is_front(url: Url) -> bool:
    """Whether the path is that of a site's home page or its main list, rather than of one job or one section."""
    return all(is_locale(step) or _is_plain(step, url.domain_label) for step in steps_of(url))


def is_whole_site(url: Url) -> bool:
    """Whether a list at this address is meant to hold all of its site's jobs."""
    return is_front(url) and url.query.keys() <= {"lang", "language", "locale", "hl"} and "=" not in url.fragment


def is_view_of(link: Link, page: Url) -> bool:
    """Whether the link leads to the same list of open jobs, sorted, filtered or on another tab."""
    url = link.url
    is_same_path = (url.site, steps_of(url)) == (page.site, steps_of(page))
    if not (is_same_path and url.query) or is_whole_site(url) or names_one_job(url):
        return False
    words = word_key(f"{link.text[:200]} {url.text.partition('?')[2][:200]}")
    return not (is_other_language(url, page) or phrases("lists.links.to_no_view").occur_in(words))


def names_one_job(url: Url) -> bool:
    if any(fold_name(name) in phrases("lists.address.id_parameters") for name in url.query):
        return True
    steps = steps_of(url)
    if not steps or is_front(url) or _PAGE_NUMBER.search("/" + "/".join(steps)):
        return False
    if len(steps) > 2 and _is_hiring_folder(steps[-1]):  # /jobs/1977/cook/job
        steps = steps[:-1]
    last = steps[-1][:200]
    if any(map(_is_numbered, steps[-2:])) or names_a_role(last):
        return True
    return _is_about_hiring(steps[:-1]) and (last.count("-") > 1 or any(map(str.isdigit, last)))


def is_plainly_a_job(link: Link) -> bool:
    """By a number or a role, which /careers/life-at-acme and /careers/sales both lack."""
    steps = steps_of(link.url)[-3:]
    is_numbered = bool(link.url.query) or any(map(_is_numbered, steps))
    return is_numbered or any(map(_is_a_job_title, (link.text[:200], *steps[-1:])))


def without_list_state(url: Url) -> Url:
    """A job's address without the page and position at which a list showed it."""
    if not url.query or url.fragment or _extension(url):
        return url
    path, _, query = url.text.partition("?")
    state = phrases("lists.address.list_parameters")
    if not any(fold_name(name) in state for name in url.query) or not is_plainly_a_job(Link(Url.of(path))):
        return url
    kept = "&".join(pair for pair in query.split("&") if fold_name(pair.partition("=")[0]) not in state)
    return Url.of(f"{path}?{kept}")


def without_translations(urls: Iterable[Url]) -> set[str]:
    """The keys of the pages, but for /de/jobs/cook when there is a /jobs/cook."""
    keys = {page_key(url): url for url in urls}
    return {
        key
        for key, url in keys.items()
        if not (url.segments and is_locale(url.segments[0]) and key.replace(f"/{url.segments[0]}/", "/", 1) in keys)
        or len(url.segments) == 1
    }


def is_same_owner(url: Url, home: Url) -> bool:
    """As `same_site`, but a vendor's own pages are not those of its customer at acme.vendor.example."""
    is_a_tenant = home.host.removeprefix("www.") != registered_domain(home.host) and not _is_hiring_host(home)
    return same_site(url, home) and (not is_a_tenant or url.host.endswith(home.host) or _is_hiring_host(url))


def is_about_hiring(url: Url) -> bool:
    return _is_about_hiring((url.host.partition(".")[0], *steps_of(url), *url.query))


def is_path_about_hiring(url: Url) -> bool:
    return _is_about_hiring(steps_of(url))


def is_likely_a_job(url: Url) -> bool:
    """By its address alone, as in a sitemap."""
    return (
        is_about_hiring(url) and _may_hold_jobs(url) and not (is_front(url) and not url.query) and not is_document(url)
    )


def is_document(url: Url) -> bool:
    return _extension(url) in entry("lists.address.documents")


def is_other_language(url: Url, home: Url) -> bool:
    """Whether `url` is in a translation of the site, where each job would be found a second time."""
    own, theirs = (next((step.lower() for step in each.segments[:1] if is_locale(step)), None) for each in (home, url))
    if any(name in url.query and url.query[name] != home.query.get(name) for name in ("lang", "language", "locale")):
        return not names_one_job(url)
    return theirs not in (None, own) and (own is not None or not names_one_job(url))


def promising(links: Iterable[Link], page: Url) -> list[tuple[Link, Promise]]:
    """Those of a list's links that may lead to a job or to more of them. To miss one is worse than to try one."""
    links = [link for link in links if page_key(link.url) != page_key(page)]
    slots = Counter(link.slot for link in links)
    oddly_kept = [link for link in links if not _may_hold_jobs(link.url) and _is_in_an_odd_folder(link)]
    links = [link for link in links if _may_hold_jobs(link.url)]
    bare = {(link.url.site, link.url.segments) for link in links if not link.url.query and names_one_job(link.url)}
    links = [link for link in links if not link.url.query or (link.url.site, link.url.segments) not in bare]
    judged = [(link, _promise(link, page)) for link in links]
    if not any(promise == "job" for _, promise in judged):
        judged += [(link, "maybe" if _is_a_job_title(link.text[:200]) else None) for link in oddly_kept]
    jobs = Counter(link.slot for link, promise in judged if promise == "job" and not link.in_menu)
    rows = {slot for slot, count in jobs.items() if slot and count > 1 and count > slots[slot] / 2}
    judged = [(link, "row" if link.slot in rows and _is_a_row(link, promise) else promise) for link, promise in judged]
    # "Lamp Keeper" is in no list of roles, but its link looks like that of "Nurse" beside it.
    shapes = {shape_of(link.url) for link, promise in judged if promise == "job"}
    titled = Counter(shape_of(link.url) for link, promise in judged if promise and _is_a_job_title(link.text[:200]))
    shapes |= {shape for shape, count in titled.items() if count > 1}
    return [
        (link, promise or "maybe")
        for link, promise in judged
        if promise or (not link.in_menu and shape_of(link.url) in shapes)
    ]


def _is_a_row(link: Link, promise: Promise | None) -> bool:
    """Whether a link that stands among those to jobs may be one too, whatever its address."""
    is_open_invitation = phrases("lists.links.to_no_job").occur_in(word_key(link.text[:200]))
    return promise in (None, "maybe") and bool(link.text) and not (is_front(link.url) or is_open_invitation)


def _promise(link: Link, page: Url) -> Promise | None:
    url, words = link.url, word_key(link.text[:200])
    is_numbered, is_a_role = names_one_job(url), names_a_role(words)
    is_near = is_about_hiring(url) or (bool(page.segments) and is_below(url, page))
    if (url.site, steps_of(url)) == (page.site, steps_of(page)):
        # The same list, sorted or filtered, unless the query picks a job.
        is_new = url.query.keys() - page.query.keys()
        return "job" if is_new and is_numbered and not names_one_job(page) else "maybe" if is_a_role else None
    if not is_numbered and len(words) < 50 and phrases("lists.links.to_all").occur_in(words):
        return "all_jobs"
    if is_numbered and is_near and (is_a_role or not link.in_menu):
        return "job"
    if words in phrases("lists.links.to_list"):
        return "maybe"
    if link.in_menu:
        return "maybe" if page.segments and is_below(url, page) and is_a_role else None
    return "maybe" if is_near or is_a_role or (is_numbered and is_about_hiring(page)) else None


def _may_hold_jobs(url: Url) -> bool:
    elsewhere = phrases("lists.address.elsewhere")
    steps = steps_of(url)
    # Some sites keep their vacancies under /news/jobs/.
    after_hiring = max((n + 1 for n, step in enumerate(steps) if _is_hiring_folder(step)), default=0)
    is_elsewhere = any(word_key(step[:60]) in elsewhere for step in steps[after_hiring:])
    return not is_elsewhere and _extension(url) not in entry("lists.address.assets")


def _is_in_an_odd_folder(link: Link) -> bool:
    folder = steps_of(link.url)[-2:-1]
    return not link.in_menu and bool(folder) and word_key(folder[0][:60]) in phrases("lists.address.odd_folders")


def _is_numbered(step: str) -> bool:
    return bool(_NUMBERED.search(_YEAR.sub("", step[:200])))


def _is_a_job_title(text: str) -> bool:
    key = word_key(text)
    is_other = key in phrases("facts.not_places.words") or phrases("sections.headings.editorial").occur_in(key)
    return names_a_role(key) and not is_other


def _is_hiring_host(url: Url) -> bool:
    return _is_about_hiring([url.host.partition(".")[0]])


def shape_of(url: Url) -> tuple[object, ...]:
    steps = steps_of(url)
    return url.site, len(steps), steps[:1] if len(steps) > 1 else (), frozenset(url.query)


def _extension(url: Url) -> str:
    name = url.segments[-1] if url.segments else ""
    return name.rpartition(".")[2].lower() if "." in name else ""


def _is_about_hiring(steps: Iterable[str]) -> bool:
    return phrases("sections.advert.hiring").occur_in(fold_name(" ".join(steps)[:300]))


def _is_hiring_folder(step: str) -> bool:
    return _is_about_hiring([step]) and _is_plain(step, "")


@lru_cache(maxsize=4096)
def _is_plain(step: str, employer: str) -> bool:
    plain, hiring = phrases("lists.address.plain"), phrases("sections.advert.hiring")
    return all(word in plain or word == employer or hiring.occur_in(word) for word in fold_name(step[:200]).split())
