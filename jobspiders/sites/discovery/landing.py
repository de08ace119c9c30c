"""Where a link has led: to the job that it names, to some other job, or to a page that only points on."""

import re

from jobspiders.page.title import names_a_role
from jobspiders.sites.discovery import links
from jobspiders.text.words import words_of
from jobspiders.urls import Url, same_site

_LONGEST_SIGNPOST = 100_000  # characters of HTML
_NUMBER = re.compile(r"\d{3,}")
_SCRIPTED = re.compile(r"""location(?:\.href\s?=|\s?=|\.replace\(|\.assign\()\s?["'](https?:[^"']{1,2000})["']""")


def is_another_job(asked: Url, landed: Url, title: str, html: str) -> bool:
    """Whether a job's address was redirected to a search with its first job open, or to a job of another name."""
    if links.page_key(asked) == links.page_key(landed) or not links.names_one_job(asked):
        return False
    own = " ".join([*links.steps_of(asked)[-2:], *asked.query.values()])
    if any(re.search(rf"\b{number}\b", text) for number in _NUMBER.findall(own) for text in (landed.text, html)):
        return False
    slug = max(links.steps_of(asked)[-2:], key=names_a_role, default="")
    named = {word for word in words_of(slug) if len(word) > 2 and word.isalpha()}
    if names_a_role(slug):
        return named.isdisjoint(words_of(f"{title} {' '.join(links.steps_of(landed)[-2:])}"))
    is_a_search = same_site(asked, landed) and links.is_front(landed) and links.is_path_about_hiring(asked)
    return is_a_search and named.isdisjoint(words_of(title))


def signposted(url: Url, shown: list[links.Link], html: str) -> Url | None:
    """The one address elsewhere that a page spells out, carries in its query, or sends its visitor to by script."""
    if links.is_about_hiring(url) or len(html) > _LONGEST_SIGNPOST:
        return None
    carried = {links.page_key(each) for value in url.query.values() if (each := links.link_to(value, url.text))}
    spelt = [
        link.url
        for link in shown
        if link.text.partition("://")[2].startswith(link.url.host) or links.page_key(link.url) in carried
    ]
    scripted = [links.link_to(each.replace("\\/", "/"), url.text) for each in _SCRIPTED.findall(html)]
    away = {each.text: each for each in (*spelt, *scripted) if each and not same_site(each, url)}
    return away.popitem()[1] if len(away) == 1 else None
