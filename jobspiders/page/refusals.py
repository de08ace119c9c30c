"""Signs that a page holds no open job: a list, a login wall, an empty shell, a bot challenge."""

import re
from collections import Counter
from html import unescape

from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.scripts import scripts
from jobspiders.page.title import names_a_role, title_segments
from jobspiders.page.words import entry, fold_name, phrases
from jobspiders.text.words import key as word_key

MAX_CHALLENGE = 400_000  # characters of source; challenge pages are small
_MAX_CHALLENGE_TEXT = 2500
_MAX_DEMAND = 300

_TITLE = re.compile(r"<title[^<>]*+>([^<]{0,200})")
_TAG = re.compile(r"<[^<>]*+>")
_UNSHOWN = re.compile(r"<(script|style|svg)\b(?:[^<]++|<(?!/\1))*+")
_DIGITS = re.compile(r"\d+")


def is_challenge(html: str) -> bool:
    """Whether a response is a bot check or a firewall's refusal. A page that merely uses a captcha is not one."""
    if len(html) > MAX_CHALLENGE or not (source := html.lower().lstrip("\ufeff \t\r\n")).startswith("<"):
        return False
    if "window._cf_chl_opt" in source:
        return True  # it may be dressed in the site's own menus
    if "jobposting" in source:
        return False
    text = " ".join(unescape(_TAG.sub(" ", _UNSHOWN.sub("", source))).replace("’", "'").split())
    if len(text) > _MAX_CHALLENGE_TEXT:
        return False
    found = _TITLE.search(source)
    title = unescape(found[1]).strip() if found else ""
    named = any(title.startswith(each) for each in entry("refusals.challenge.titles")) and not names_a_role(title)
    if named or any(mark in source for mark in entry("refusals.challenge.marks")):
        return True
    is_beside_content = "<textarea" in source or (source.count("<li") - source.count("<link") > 3 and "<nav" in source)
    return (
        len(text) < 1000 and not is_beside_content and any(each in text for each in entry("refusals.challenge.phrases"))
    )


def says_it_is_down(page: Page) -> bool:
    shown = [line for line in page.content if not line.hidden]
    is_brief = len(shown) < 15 and sum(line.width for line in shown) < 600
    return is_brief and any(phrases("refusals.outage.phrases").occur_in(line.key) for line in shown)


def asks_to_log_in(page: Page) -> bool:
    headings = [line.text for line in page.lines if line.heading in (1, 2) and line.zone != "menu" and not line.hidden]
    names = [part for title in page.titles[:1] for part in title_segments(title)]
    wording = phrases("refusals.login.headings")
    named = any(len(text) < 60 and wording.occur_in(word_key(text)) for text in names)
    addressed = phrases("refusals.login.paths").occur_in(fold_name(f"{page.host} {page.url.partition('?')[0][:300]}"))
    headed = any(wording.occur_in(word_key(text)) for text in headings[:1])
    password = any(each.get("type", "").lower() == "password" for each in page.root.iter("input"))
    demanded = any(
        phrases("refusals.login.demands").occur_in(line.key)
        for line in page.content
        if not line.hidden and line.width < _MAX_DEMAND
    )
    is_bare = sum(line.width for line in page.content) < 300
    return named + addressed + headed + password + demanded + (is_bare and (password or demanded or named)) >= 2


def job_links(page: Page) -> int:
    """How many different jobs the page links to, outside its menus."""
    shapes: Counter[str] = Counter()
    roles = set()
    for href, line in {
        line.href: line for line in reversed(page.lines) if line.zone != "menu" and not line.hidden
    }.items():
        if not href or href.startswith(("#", "mailto:", "javascript:")) or not 3 < line.width < 200:
            continue
        folder, _, last = href[:300].partition("#")[0].rstrip("/").rpartition("/")
        if names_a_role(line.text):
            roles.add(href)
        is_one_job = _DIGITS.search(last) is not None or last.count("-") > 1
        if is_one_job and phrases("sections.advert.hiring").occur_in(
            fold_name(href[:300].split("//")[-1].partition("/")[2])
        ):
            shapes[_DIGITS.sub("", folder)[:30]] += 1
    return max(len(roles), *shapes.values(), 0)


def is_named_a_list(page: Page) -> bool:
    """Whether its address or its headings are those of search results or of a list of openings."""
    headings = [
        *map(word_key, page.titles[:1]),
        *(line.key for line in page.lines if line.heading in (1, 2) and line.zone != "menu"),
    ]
    return phrases("refusals.list.addresses").occur_in(page.address) or any(
        map(phrases("refusals.list.counts").occur_in, headings)
    )


def is_shell(html: str, page: Page) -> bool:
    """Whether a script has yet to put in the page's content."""
    code = [(attributes, body) for attributes, body in scripts(html) if "ld+json" not in attributes]
    if not code:
        return False
    prose = sum(line.prose for line in page.lines if line.zone == "main" and not _is_waiting(line))
    if prose < 150 and sum(line.width for line in page.content) < 600:
        return awaits_content(page) or not is_a_form(page)
    return page.is_routed or _is_templated(page) or (prose < 1000 and awaits_content(page))


def is_a_form(page: Page) -> bool:
    """Whether the page has a form to apply on: several fields, one of them for a file."""
    kinds = [each.get("type") for each in page.root.iter("input", "textarea") if each.get("type") != "hidden"]
    return "file" in kinds and len(kinds) > 4


def awaits_content(page: Page) -> bool:
    """Whether the page has an empty element for a script to fill, or says that it is loading."""
    mounts = frozenset(entry("refusals.shell.mounts"))
    unfilled = any(
        not span and (element.tag in mounts or element.get("id") in mounts or not mounts.isdisjoint(element.keys()))
        for element, span in page.spans.items()
    )
    return unfilled or _is_templated(page) or any(_is_waiting(line) and not line.hidden for line in page.content)


def _is_templated(page: Page) -> bool:
    return sum("{{" in line.text for line in page.content) > 2


def _is_waiting(line: Line) -> bool:
    return (line.width < 30 or "javascript" in line.key) and phrases("refusals.shell.waiting").occur_in(line.key)
