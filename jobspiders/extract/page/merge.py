"""Fills the holes in a page's structured data from what the page shows."""

import re

from jobspiders.extract.page.advert import Advert
from jobspiders.extract.page.company import find_logo
from jobspiders.extract.page.facts import read_date
from jobspiders.extract.page.layout import CORE_SECTIONS
from jobspiders.extract.page.title import without_employer
from jobspiders.extract.richtext import plain_text
from jobspiders.extract.schemaorg import letters
from jobspiders.items import Posting

_FACTS = (
    *("title", "description", "apply_url", "company", "company_logo", "department", "places", "workplace"),
    *("employment_type", "pay", "posted_at", "updated_at", "expires_at"),
)
_CUT_SHORT = re.compile(r"(?:\.\.\.|…)\W{0,3}(?:\w{1,12} ?\w{0,12})?$")
_FORMATTED = re.compile(r"\n|(?:<|&lt;)(?:br|li|h\d)|(?:<|&lt;)/(?:p|div)\W.{0,20}?(?:<|&lt;)\w", re.I | re.S)
_SUMMARY = 400  # letters; a stated description this short may be only a teaser


def fill_holes(posting: Posting, weaker: Posting) -> None:
    for name in _FACTS:
        if not getattr(posting, name) and getattr(weaker, name):
            setattr(posting, name, getattr(weaker, name))
            if weaker.source != posting.source:
                posting.sources[name] = weaker.source


def completed(stated: Posting | None, advert: Advert) -> Posting:
    """The stated posting with all that the page adds to it, or else the advert alone."""
    page = advert.page
    posting = stated or advert.posting()
    if stated is None or _is_shown(stated, advert):
        if stated:
            if stated.description and _shows_more(advert, stated.description):
                stated.description = None
            fill_holes(stated, advert.posting())
        if not posting.places and not posting.fallback_places:
            places = advert.facts.places([posting.company, posting.department])
            fill_holes(posting, Posting(posting_id=None, url=page.url, source="selector", places=places))
    if posting.title and posting.company:
        posting.title = without_employer(posting.title, posting.company)
    if posting.company and not posting.company_logo:
        logo = find_logo(page, posting.company)
        fill_holes(posting, Posting(posting_id=None, url=page.url, source="selector", company_logo=logo))
    if not posting.language and len(language := page.language.partition("-")[0]) == 2:
        posting.language = language
    for name in ("posted_at", "updated_at", "expires_at"):
        setattr(posting, name, read_date(page, getattr(posting, name)))
    return posting


def _is_shown(stated: Posting, advert: Advert) -> bool:
    """Whether the page shows this job. If not, what it does show may be about others."""
    if not stated.title or not stated.description:
        return True
    shown, title = letters(advert.title.text if advert.title and advert.title_line else ""), letters(stated.title)
    if shown and (shown in title or title in shown):
        return True
    said = letters(plain_text(stated.description))
    return any(letters(line.text)[:60] in said for line in advert.body[:50] if line.prose > 60)


def _shows_more(advert: Advert, description: str) -> bool:
    """Whether the stated description is a teaser, is cut short, lacks a section, or has lost its line breaks."""
    text = plain_text(description) or ""
    said = letters(text)
    shown = "".join(letters(line.text) for line in advert.body)
    if (
        not _FORMATTED.search(description.strip())
        and len(advert.body) > 5
        and said[:60] in shown
        and said[-60:] in shown
    ):
        return True
    if len(shown) < 1.25 * len(said):
        return False
    if _CUT_SHORT.search(text[-40:]) and said[:40] in shown:
        return True
    lacking, section = 0, None
    for line in advert.body[:500]:
        section = line.section or section
        if section in CORE_SECTIONS and line.prose and letters(line.text)[:40] not in said[:50_000]:
            lacking += line.prose
    if len(said) < _SUMMARY:
        return len(shown) > 2 * len(said) and (lacking > 100 or said[:40] in shown)
    return lacking > max(200, len(said) / 5) and said[:40] in shown
