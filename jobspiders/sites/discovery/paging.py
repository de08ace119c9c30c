"""Which of a list's controls leads to its next page, and whether one that cannot be followed hides more."""

import re
from typing import NamedTuple

from jobspiders.page.words import entry, fold_name, phrases
from jobspiders.sites.discovery.links import page_key, steps_of
from jobspiders.text.words import key as word_key
from jobspiders.urls import Url, same_site

# How directly a control leads on, best first. "»" is the next page on some sites and the last on others.
_REL_NEXT, _NEXT, _MORE, _NEXT_NUMBER, _BY_ADDRESS, _DOUBLE_ARROW, _FARTHER = range(7)


class Zone(NamedTuple):
    menu: bool = False
    content: bool = False
    hidden: bool = False
    pager: bool = False
    slider: bool = False
    disabled: bool = False


class Control(NamedTuple):
    text: str
    names: str  # its rel, class and labels
    url: Url | None
    zone: Zone


class Paging(NamedTuple):
    next_page: Url | None
    hides_more: str | None
    keys: set[str]  # of all the links that only turn pages


def read_paging(controls: list[Control], page: Url, page_number: int) -> Paging:
    onward: list[tuple[int, Control]] = []
    keys = set()
    page_number = max(page_number, _number(page.query.get("page", "")))  # the walk may have begun in mid-list
    for control in controls:
        rank = _rank(control, page, page_number)
        if control.url and (rank is not None or (len(control.text) < 12 and _is_same_list(control.url, page))):
            keys.add(page_key(control.url))
        if rank is not None and not (control.zone.disabled or control.zone.slider):
            onward.append((rank, control))
    onward.sort(key=lambda each: each[0])
    for rank, control in onward:
        if control.url and same_site(control.url, page):
            skips = "its pager leaves out pages" if rank == _FARTHER else None
            return Paging(control.url, skips, keys)
    # A last page often keeps its "Next". That is known when links led here, or when the pager counts no further.
    is_numbered = any(each.zone.pager and _number(each.text) == page_number for each in controls)
    counts_on = any(_number(each.text) for _, each in onward)
    is_last = (page_number > 1 or is_numbered) and not counts_on
    dead = next((each for rank, each in onward if not each.zone.hidden and (rank == _MORE or not is_last)), None)
    return Paging(None, dead and f'its "{dead.text[:40] or "next"}" control is no link that can be followed', keys)


def _rank(control: Control, page: Url, page_number: int) -> int | None:
    """How directly a control leads to more of the list; None if it does not."""
    text, words, zone = control.text, word_key(control.text[:80]), control.zone
    is_related = _is_same_list(control.url, page) if control.url else False
    if "rel next" in control.names and (is_related or zone.pager or not text or words in phrases("lists.paging.next")):
        return _REL_NEXT
    if words in phrases("lists.paging.next") and (zone.pager or is_related or not zone.menu):
        return _NEXT
    if zone.pager or is_related:
        if text in entry("lists.paging.arrows") or " next " in f" {control.names} ":
            return _NEXT
        if text in entry("lists.paging.double_arrows"):
            return _FARTHER if " last " in f" {control.names} " else _DOUBLE_ARROW
    if len(words) < 40 and phrases("lists.paging.more").occur_in(words) and (zone.pager or not zone.menu):
        return _MORE if is_related or not control.url else None
    if (number := _number(text)) > page_number and (zone.pager or is_related or not control.url):
        return _NEXT_NUMBER if number == page_number + 1 else _FARTHER
    # An icon, or words that are in no list.
    return _BY_ADDRESS if is_related and control.url and control.url.query.get("page") == str(page_number + 1) else None


def _number(text: str) -> int:
    """The page that a control names, or 0."""
    words = word_key(text[:80])
    number = words.rpartition(" ")[2] if words.partition(" ")[0] in entry("lists.count.page") else words
    return int(number) if number.isdecimal() and len(number) < 4 else 0


def _is_same_list(url: Url, page: Url) -> bool:
    """Whether two addresses differ only in their query or in a page number."""

    def unnumbered(each: Url) -> list[str]:
        steps = [re.sub(r"[-_]?(?:page|p)?[-_]?\d{1,3}(?=\.|$)", "", step[:200]) for step in steps_of(each)]
        return [step for step in steps if step and word_key(step) not in (*entry("lists.count.page"), "p")]

    if url.site != page.site or unnumbered(url) != unnumbered(page):
        return False
    # /jobs/7 is a job, unless the list's own address already ends in a number.
    is_bare_number = len(steps_of(url)) == len(steps_of(page)) + 1 and steps_of(url)[-1].isdecimal()
    return not is_bare_number and not any(
        fold_name(name) in phrases("lists.address.id_parameters") for name in url.query.keys() - page.query.keys()
    )
