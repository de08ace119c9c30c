"""Which of the jobs that a page marks up is the page's own."""

from typing import Any

from jobspiders.items import Posting
from jobspiders.page.htmltree import web_url
from jobspiders.page.layout import Page
from jobspiders.page.schemaorg import posting_from_schema
from jobspiders.page.title import has_generic_name, is_generic, names_a_role
from jobspiders.page.words import letters, phrases
from jobspiders.text.words import key as word_key


def own_postings(objects: list[dict[str, Any]], page: Page) -> list[Posting]:
    """The page's own posting, alone; or all of them, when it is no more about one than another."""
    postings, addressed = [], []
    for data in objects:
        posting = posting_from_schema(data, page.url)
        if (posting.title or len(objects) == 1) and not _is_the_careers_page(posting, page):
            postings.append(posting)
            if (web_url(data.get("url"), page.url) or "").rstrip("/") == page.url.rstrip("/"):
                addressed.append(posting)
    if len(postings) < 2 or len(addressed) == 1:
        return addressed or postings
    names = page_names(page)
    headed = [posting for posting in postings if letters(posting.title) in names]
    named = [posting for posting in postings if any(letters(posting.title) in name for name in names[:3])]
    # "Cook jobs in Leeds" holds the title of several of its entries.
    is_a_category = any(phrases("sections.headings.plurals").occur_in(word_key(title)) for title in page.titles[:1])
    for group in (headed,) if is_a_category and len(postings) > 2 else (headed, named, postings):
        if len({letters(posting.title) for posting in group}) == 1:
            return [_merged(group)]
    return postings


def is_one_entry(stated: Posting, page: Page) -> bool:
    """Whether the page only links to the job that it marks up, as a list may do for its first entry."""
    title = letters(stated.title)
    shown = [line for line in page.content if title and letters(line.text).startswith(title)]
    is_only_linked = bool(shown) and all(line.href and line.heading != 1 for line in shown)
    return is_only_linked and not any(title in name for name in page_names(page))


def page_names(page: Page) -> list[str]:
    """The letters of the page's titles and first main headings."""
    headings = [line.text for line in page.content if line.heading == 1]
    return [letters(text) for text in (*page.titles, *headings[:20])]


def _is_the_careers_page(posting: Posting, page: Page) -> bool:
    """Some mark themselves up as a job, titled "Careers" or with their slogan."""
    if not posting.title:
        return False
    is_vague = not (names_a_role(posting.title) or posting.places or posting.posted_at)
    return is_generic(page, posting.title) or (is_vague and has_generic_name(page))


def _merged(group: list[Posting]) -> Posting:
    """One job may be marked up twice, or once for each of its places."""
    best = max(group, key=lambda posting: len(posting.description or ""))
    same = [posting for posting in group if posting.description == best.description]
    best.places = list(dict.fromkeys(place for posting in same for place in posting.places))
    return best
