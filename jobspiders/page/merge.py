"""Fills the holes in a page's structured data from what the page shows."""

import re
from dataclasses import replace

from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.places import country_code, resolve_places
from jobspiders.items import Posting
from jobspiders.page.advert import Advert
from jobspiders.page.company import find_logo
from jobspiders.page.layout import CORE_SECTIONS, Page
from jobspiders.page.title import title_segments, without_employer
from jobspiders.page.words import letters, phrases
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import key as word_key

_FACTS = (
    *("title", "description", "apply_url", "company", "company_logo", "department", "places", "workplace"),
    *("employment_type", "pay", "posted_at", "updated_at", "expires_at"),
)
_CUT_SHORT = re.compile(r"(?:\.\.\.|…)\W{0,3}(?:\w{1,12} ?\w{0,12})?$")
_FORMATTED = re.compile(r"\n|(?:<|&lt;)(?:br|li|h\d)|(?:<|&lt;)/(?:p|div)\W.{0,20}?(?:<|&lt;)\w", re.I | re.S)
_DAY_FIRST = frozenset({"GB", "IE", "AU", "NZ", "IN"})
_US_ENDINGS = frozenset({"COM", "ORG", "NET", "GOV", "EDU", "US", "JOBS"})
_COMMON_ENGLISH = frozenset({"the", "and", "with", "you", "our", "are", "will", "your"})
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
    if stated is None:
        _add_places(posting, advert)
    elif _is_shown(stated, advert):
        shown = advert.posting()
        if stated.description and _shows_more(advert, stated.description):
            stated.description = None
        if shown.employment_type and not stated_employment_type(stated.employment_type):
            stated.employment_type = None
        if stated.title and shown.title and _adds_the_sites_name(stated, shown.title):
            stated.title = None
        fill_holes(stated, shown)
        _add_places(stated, advert)
    if posting.title and posting.company:
        posting.title = without_employer(posting.title, posting.company)
    if posting.company and not posting.company_logo and (logo := find_logo(page, posting.company)):
        posting.company_logo, posting.sources["company_logo"] = logo, "selector"
    if not posting.language and (language := _language(page, posting.description)):
        posting.language, posting.sources["language"] = language, "selector"
    for name in ("posted_at", "updated_at", "expires_at"):
        # A time without an offset stays as it is, since the site's profile may name its zone.
        if (value := getattr(posting, name)) and iso_date(value, zone="UTC") == iso_date(value):
            setattr(posting, name, iso_date(value) or iso_date(value, day_first=_is_day_first(page, posting)))
    return posting


def _adds_the_sites_name(stated: Posting, shown: str) -> bool:
    """Some mark up the page's whole name as the title: "Cook - Leeds - Acme Careers"."""
    parts, own = title_segments(stated.title or ""), title_segments(shown)
    if len(parts) <= len(own) or parts[: len(own)] != own or not stated.company:
        return False
    return word_key(stated.company) in word_key(parts[-1]) and phrases("sections.headings.plurals").occur_in(
        word_key(parts[-1])
    )


def _add_places(posting: Posting, advert: Advert) -> None:
    """Add the page's places where none is stated, or only a country."""
    if posting.fallback_places or any(place.city or place.text or place.region for place in posting.places):
        return
    shown = advert.facts.places([posting.company, posting.department])
    countries = {country_code(place.country) for place in posting.places}
    if len(countries) == 1 and shown:
        within = resolve_places(shown, default_country=next(iter(countries)))
        agrees = all(found["city"] and found["country"] in countries for found in within)
        shown = [replace(place, country=posting.places[0].country) for place in shown] if agrees else []
    if shown and len(countries) < 2:
        posting.places, posting.sources["places"] = shown, "selector"


def _language(page: Page, description: str | None) -> str | None:
    """The page's language, unless the advert belies it: templates say "en", and English adverts appear anywhere."""
    stated = page.language.partition("-")[0]
    words = word_key(plain_text((description or "")[:5000]) or "").split()
    is_english = sum(word in _COMMON_ENGLISH for word in words) > len(words) / 25
    return stated if len(stated) == 2 and (stated == "en") == is_english else None


def _is_day_first(page: Page, posting: Posting) -> bool | None:
    """Whether 03/04 is in April, by the page's language, else the site's country, else the job's."""
    language, _, region = page.language.partition("-")
    if language not in ("", "en"):
        return True
    countries = [region.upper(), page.host.rpartition(".")[2].upper().replace("UK", "GB")]
    if _DAY_FIRST.intersection(countries):
        return True
    # "en-US" is every template's default, so it counts for nothing.
    where = {found["country"] for found in resolve_places(posting.places)}
    return False if where == {"US"} and countries[1] in _US_ENDINGS else None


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
    if len(shown) < 1.25 * len(said):
        is_flat = len(advert.body) > 5 and not _FORMATTED.search(description.strip())
        return is_flat and said[:60] in shown and said[-60:] in shown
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
