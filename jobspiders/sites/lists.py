"""What one page of a list offers: links to follow, and jobs that it holds whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from jobspiders.harvest.routing import Router
from jobspiders.harvest.steps import Handover
from jobspiders.items import Posting
from jobspiders.page.schemaorg import job_postings, posting_from_schema
from jobspiders.page.title import names_a_role
from jobspiders.sites.discovery import links
from jobspiders.sites.discovery.links import (
    Link,
    is_document,
    is_other_language,
    link_to,
    page_key,
    promising,
)
from jobspiders.sites.findings import Findings
from jobspiders.sites.profiles.site import SiteProfile
from jobspiders.sites.reading import Fetched
from jobspiders.text.words import key as word_key
from jobspiders.urls import Url, same_site

Hope = Literal["sure", "job", "row", "maybe", "all_jobs", "mapped"]
"""What a link is expected to lead to. It is `sure` when a profile or the list's markup calls it a job, `row` when
only its place among the jobs does, and `mapped` when it comes from a sitemap."""


@dataclass(frozen=True)
class Offer:
    url: Url
    hope: Hope
    row: Posting | None = None  # what the list says of the job
    text: str = ""  # of the link
    slot: int = 0
    row_text: str = ""

    @property
    def is_plainly_a_job(self) -> bool:
        return self.hope == "job" and links.is_plainly_a_job(Link(self.url, self.text))


def offers_on(page: Fetched, router: Router, findings: Findings) -> list[Offer | Posting]:
    """Links that cannot be followed are noted in `findings`."""
    profile = page.profile
    if profile and "rows" in profile.list:
        findings.is_by_profile = True
        if page.page_number == 1 and not profile.shows(page.response.selector, "empty"):
            profile.warn_of_misses("list", page.response.selector, page.url.text)
        return list(_from_rows(page, profile.rows_on(page.response.selector, page.url.text), findings))
    if profile and (pattern := profile.posting_url):
        findings.is_by_profile = True
        matching = (link for link in page.listing.links if pattern.search(link.url.text))
        return [Offer(link.url, "sure", row_text=link.row_text) for link in matching]
    marked, linked = _from_markup(page), list(_from_links(page, router, findings))
    return [*_not_also_linked(marked, linked), *linked]


def jobs_among_links(page: Fetched, router: Router) -> list[Offer]:
    """On a page that is no list: the links that are plainly to jobs, and others of their shape."""
    offers = [each for each in offers_on(page, router, Findings()) if isinstance(each, Offer)]
    shapes = {links.shape_of(each.url) for each in offers if each.is_plainly_a_job}
    return [each for each in offers if each.hope != "all_jobs" and links.shape_of(each.url) in shapes]


def next_page(page: Fetched) -> Url | None:
    if page.profile and "next" in page.profile.list:
        return link_to(page.profile.list_value(page.response.selector, "next"), page.url.text)
    return page.listing.next_page


def note_signs(page: Fetched, findings: Findings, *, has_jobs: bool, is_a_section: bool) -> None:
    """Note what the page says of its own size: a total, more that a script would load, or no jobs at all."""
    listing, profile = page.listing, page.profile
    total = _total_by(profile, page) if profile and "total" in profile.list else listing.total if has_jobs else None
    findings.total = max(findings.total or 0, total or 0) or None
    if has_jobs:
        if not (profile and "next" in profile.list):
            findings.doubt = findings.doubt or listing.hides_more
    elif profile and "empty" in profile.list:
        findings.says_empty |= profile.shows(page.response.selector, "empty")
    elif listing.has_a_mount and not page.is_rendered:
        return  # its notice may be a spare, for the script to hide
    elif page.page_number == 1 and not (listing.is_waiting or is_a_section):
        findings.says_empty |= total == 0 or listing.says_none_open or (page.is_rendered and listing.says_none_found)


def _total_by(profile: SiteProfile, page: Fetched) -> int | None:
    """The last number, as in "1-20 of 1,250"."""
    numbers = re.findall(r"\d{1,3}(?:[,. ]\d{3})+|\d{1,9}", profile.list_value(page.response.selector, "total") or "")
    return int(re.sub(r"\D", "", numbers[-1])[:9]) if numbers else None


def _from_rows(
    page: Fetched, rows: Iterator[tuple[str | None, Posting]], findings: Findings
) -> Iterator[Offer | Posting]:
    names = set[str]()
    for href, row in rows:
        url = link_to(href, page.url.text)
        if url and page_key(url) != page_key(page.url):
            yield Offer(url, "sure", row)
        elif row.title and row.description:
            yield _without_a_page(row, page, names)
        elif row.title:
            findings.doubt = f'the row "{row.title[:60]}" has neither a link nor a description'


def _without_a_page(row: Posting, page: Fetched, names: set[str]) -> Posting:
    """A job with no address of its own is known by its title and places."""
    words = " ".join(filter(None, [row.title, *(place.text or place.city for place in row.places[:3])]))
    base = name = word_key(words)[:200].replace(" ", "-")
    while name in names:
        name = f"{base}-{len(names)}" if name == base else f"{name}-"
    names.add(name)
    path = page.url.page_id.partition("?")[0].partition("#")[0]
    company = row.company or (page.profile.company if page.profile else None)
    return replace(row, posting_id=f"{path}#{name}", board=page.url.site, url=page.url.text, company=company)


def _from_markup(page: Fetched) -> list[Offer | Posting]:
    found = job_postings(page.response.text, page.url.text)
    if len(found) == 1 and page.posting:
        return []
    rows = [(each.get("url"), posting_from_schema(each, page.url.text)) for each in found]
    offers = _from_rows(page, ((href if isinstance(href, str) else None, row) for href, row in rows), Findings())
    return [each for each in offers if isinstance(each, Posting) or same_site(each.url, page.url)]


def _not_also_linked(marked: list[Offer | Posting], linked: list[Offer]) -> list[Offer | Posting]:
    """A job that is marked up without its address would otherwise go out a second time, under its page's id."""
    jobs = [each for each in linked if each.hope == "job"]
    are_all_linked = len(jobs) >= len(marked)
    names = {word_key(name) for each in linked for name in (each.text, *links.steps_of(each.url)[-1:])}
    return [
        each
        for each in marked
        if isinstance(each, Offer) or not (are_all_linked or word_key(each.title or "") in names)
    ]


def _from_links(page: Fetched, router: Router, findings: Findings) -> Iterator[Offer]:
    own: list[Link] = []
    for link in page.listing.links:
        if target := router.known(link.url):
            if board := router.board_of(target):
                findings.boards.setdefault(board.key, Handover(board))
            else:
                findings.out_of_reach.append(link.url.text)
        elif not is_other_language(link.url, page.url):
            own.append(link)
    originals = links.without_translations(link.url for link in own)
    for link, promise in promising((link for link in own if page_key(link.url) in originals), page.url):
        if same_site(link.url, page.url) and not is_document(link.url):
            url = links.without_list_state(link.url) if promise == "job" else link.url
            yield Offer(url, promise, text=link.text, slot=link.slot, row_text=link.row_text)
        elif promise == "row" or (
            not link.in_menu and names_a_role(link.text) and (promise == "job" or is_document(link.url))
        ):
            findings.out_of_reach.append(link.url.text)
