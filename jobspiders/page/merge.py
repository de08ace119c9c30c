"""Markup is a witness: each of its values is checked against what the page shows, and its holes are filled."""

import re
from dataclasses import replace

from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.places import country_code, resolve_places
from jobspiders.items import Location, Posting
from jobspiders.page.advert import Advert
from jobspiders.page.company import find_logo
from jobspiders.page.cutting import as_html
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.passages import is_a_section, is_like_an_adverts, passages
from jobspiders.page.place import sites_country
from jobspiders.page.shown import shown_posting, why_places_are_unsure
from jobspiders.page.title import title_segments, without_employer
from jobspiders.page.witness import share
from jobspiders.page.words import letters, phrases
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import key as word_key

_FACTS = (
    *("title", "description", "apply_url", "company", "company_logo", "department", "places", "workplace"),
    *("employment_type", "pay", "posted_at", "updated_at", "expires_at"),
)
_RECORD_KEYS = {"description": "description_text", "places": "locations", "pay": "salary"}
_CUT_SHORT = re.compile(r"(?:\.\.\.|…)\W{0,3}(?:\w{1,12} ?\w{0,12})?$")
_FORMATTED = re.compile(r"\n|(?:<|&lt;)(?:br|li|h\d)|(?:<|&lt;)/(?:p|div)\W.{0,20}?(?:<|&lt;)\w", re.I | re.S)
_SCRIPT = re.compile(r"function ?\(\w{0,20}\) ?\{|document\.(?:ready|write|get)|\{ ?(?:display|color|margin) ?:")
_LAST_LINE = re.compile(r"[>\n]([^<>\n@]{5,100}+)(?:\s|</\w+>)*+$")
_FIGURE = re.compile(r"\d(?:[\d.,'’]|\s(?=\d{3}\b))*+")
_DAY_FIRST = frozenset({"GB", "IE", "AU", "NZ", "IN"})
_NOT_DAY_FIRST = frozenset({"US", "CA", "PH", "CN", "JP", "KR", "TW", "HU", "LT"})
_US_ENDINGS = frozenset({"COM", "ORG", "NET", "GOV", "EDU", "US", "JOBS"})
_COMMON_ENGLISH = frozenset({"the", "and", "with", "you", "our", "are", "will", "your"})
_SAME_AREA = 0.5  # degrees between a town and its suburb


def fill_holes(posting: Posting, weaker: Posting) -> None:
    for name in _FACTS:
        if not getattr(posting, name) and getattr(weaker, name):
            _take(posting, weaker, name)


def completed(stated: Posting | None, advert: Advert) -> Posting:
    """The stated posting as the page corrects and completes it, or else the advert alone."""
    page = advert.page
    posting = stated or shown_posting(advert)
    if stated and _is_shown(stated, advert):
        shown = shown_posting(advert, stated.company)
        for check in (_check_title, _check_description, _check_places, _check_pay, _check_type):
            check(stated, shown, advert)
        fill_holes(stated, shown)
    if stated and stated.description and stated.source_of("description") == "markup":
        stated.description = _without_the_boards_call(stated.description, advert)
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
            if not getattr(posting, name):
                posting.doubts.pop(name, None)
    return posting


def _take(posting: Posting, other: Posting, name: str, doubt: str | None = None) -> None:
    setattr(posting, name, getattr(other, name))
    if other.source != posting.source:
        posting.sources[name] = other.source
    key = _RECORD_KEYS.get(name, name)
    if reason := doubt or other.doubts.get(key):
        posting.doubts[key] = reason


def _is_shown(stated: Posting, advert: Advert) -> bool:
    """Whether the page shows this job. If not, what it does show may be about others."""
    if not stated.title or not stated.description or advert.marked:
        return True
    shown, title = letters(advert.title.text if advert.title and advert.title_line else ""), letters(stated.title)
    if shown and (shown in title or title in shown):
        return True
    said = letters(plain_text(stated.description))
    return any(letters(line.text)[:60] in said for line in advert.body[:50] if line.prose > 60)


def _check_title(stated: Posting, shown: Posting, advert: Advert) -> None:
    """Some mark up the page's whole name as the title: "Cook - Leeds - Acme Careers"."""
    if not (stated.title and shown.title and advert.title_line) or letters(stated.title) == letters(shown.title):
        return
    parts, own = title_segments(stated.title), title_segments(shown.title)
    last = word_key(parts[-1]) if parts else ""
    names_the_site = phrases("sections.headings.plurals").occur_in(last) or advert.page.is_site_name(last)
    is_the_same = letters(without_employer(stated.title, stated.company or "")) == letters(shown.title)
    if len(parts) > len(own) and parts[: len(own)] == own and names_the_site:
        _take(stated, shown, "title")
    elif advert.title_line.heading == 1 and "title" not in shown.doubts and not is_the_same:
        stated.doubts["title"] = f'the page\'s heading is "{shown.title}"'


def _check_description(stated: Posting, shown: Posting, advert: Advert) -> None:
    """The page's text wins over a teaser, a text cut short, one that lacks sections, or one that lost its shape."""
    if not (stated.description and advert.body):
        return
    text = plain_text(stated.description) or ""
    said, size = letters(text), sum(len(letters(line.text)) for line in advert.body)
    is_cut_short = _CUT_SHORT.search(text[-40:]) is not None
    if _SCRIPT.search(text) and any(letters(line.text)[:40] in said for line in advert.body if line.prose):
        _take(stated, shown, "description")  # a template took the text of the page's scripts too
        return
    if not advert.marked:
        is_an_advert = any(map(is_like_an_adverts, passages(advert.page, advert.body)))
        is_its_start = any(said[:40] in letters(line.text) for line in advert.body[:20])
        if size > (1.25 if is_cut_short else 2) * len(said) and (is_an_advert or is_its_start):
            _take(stated, shown, "description")
        elif is_cut_short:
            stated.doubts["description_text"] = "the markup's text is cut short"
        return
    lines = _around_the_markup(advert)
    more = sum(line.prose for line in lines if line.number not in advert.marked)
    # Markup that was made from the page's text may have taken in its dialogs, and lost its line breaks.
    has_furniture = (
        any(
            line.zone == "extra" and line.number in advert.marked and line.width > 20 and not line.is_item
            for line in advert.page.lines[lines[0].number : lines[-1].number]
        )
        if lines
        else False
    )
    is_flat = len(lines) > 5 and not _FORMATTED.search(stated.description.strip())
    is_all_there = sum(len(letters(line.text)) for line in lines) > (0.6 if has_furniture else 0.9) * len(said)
    if is_all_there and (more > 100 or has_furniture or is_flat or (is_cut_short and size > len(said))):
        stated.description, stated.sources["description"] = as_html(advert.page, lines), shown.source
        if more > 100 and (doubt := shown.doubts.get("description_text")):
            stated.doubts["description_text"] = doubt
    elif sum(line.prose for line in advert.body if line.number not in advert.marked) > len(said) / 3:
        stated.doubts["description_text"] = "the page shows more text than its markup holds"


def _without_the_boards_call(description: str, advert: Advert) -> str:
    """A board may end its markup with its own "Apply now", which the advert on its page does not say."""
    last = _LAST_LINE.search(description, max(len(description) - 200, 0))
    if not (last and advert.body and phrases("sections.advert.apply").occur_in(word_key(last[1]).partition(" ")[0])):
        return description
    is_the_employers = any(letters(last[1]) in letters(line.text) for line in advert.body[-10:])
    return description if is_the_employers else description[: last.start(1)] + description[last.end(1) :]


def _around_the_markup(advert: Advert) -> list[Line]:
    """The page's passages that hold the markup's text, and those beside them that are sections of an advert too."""
    parts = passages(advert.page, advert.body)
    held = [index for index, part in enumerate(parts) if any(_is_marked(line, advert) for line in part)]
    if not held:
        return []
    is_a_teaser = share(advert.body, advert.marked) < 0.35

    def belongs(part: list[Line]) -> bool:
        has_text = sum(line.prose for line in part) > 50 and not any(line.href == "#" for line in part)
        return has_text and (is_a_section(part) or is_a_teaser)

    start = held[0]
    while start and (above := parts[start - 1])[-1].number + 1 == parts[start][0].number:
        if not (belongs(above) or (start < held[0] and above[-1].holder is parts[start][0].holder)):
            break
        start -= 1
    end = max([held[-1], *(index for index in range(held[-1], len(parts)) if belongs(parts[index]))])
    return [line for part in parts[start : end + 1] for line in part]


def _is_marked(line: Line, advert: Advert) -> bool:
    return bool(line.prose) and line.number in advert.marked


def _check_places(stated: Posting, shown: Posting, advert: Advert) -> None:
    """Templates mark up the head office, or only a country."""
    found = resolve_places(shown.places)
    if not any(place.city or place.text or place.region for place in stated.places):
        countries = {country_code(place.country) for place in stated.places}
        if stated.fallback_places or len(countries) > 1:
            shown.places = []
        elif countries and shown.places:
            within = resolve_places(shown.places, default_country=next(iter(countries)))
            if all(each["city"] and each["country"] in countries for each in within):
                shown.places = [replace(place, country=stated.places[0].country) for place in shown.places]
                _take(stated, shown, "places")
        return
    marked = resolve_places(stated.places)
    others = [each for each in found if each["latitude"] and each["city"] and not _is_among(each, marked)]
    if not others:
        if doubt := why_places_are_unsure(stated.places):
            stated.doubts["locations"] = doubt
        return
    page, facts = advert.page, advert.facts
    words = " ".join([*map(word_key, page.titles), *(line.key for line in page.lines[facts.start : facts.end + 1])])
    is_mentioned = any(word_key(place.city or place.text or "") in words for place in stated.places)
    is_elsewhere = not any(_is_near(one, other) for one in others for other in marked)
    has_no_town = not any(each["city"] for each in marked) and all(_is_near(each, marked[0]) for each in others)
    if marked and has_no_town:
        _take(stated, shown, "places")
    elif is_elsewhere and not is_mentioned:
        _take(stated, shown, "places", f"the markup gives another place, {marked[0]['city'] or marked[0]['text']}")
    else:
        stated.doubts["locations"] = f"the page also gives {others[0]['city']}"


def _is_among(place: Location, others: list[Location]) -> bool:
    return any(word_key(place["city"] or "") == word_key(other["city"] or "") for other in others)


def _is_near(one: Location, other: Location) -> bool:
    """Where a place has no coordinates, its country is all that can be compared."""
    sides = [(one["latitude"], other["latitude"]), (one["longitude"], other["longitude"])]
    if not other["city"] or any(None in pair for pair in sides):
        return other["country"] in (None, one["country"])
    return all(abs((a or 0) - (b or 0)) < _SAME_AREA for a, b in sides)


def _check_pay(stated: Posting, shown: Posting, advert: Advert) -> None:
    """Sites fill in a sum to satisfy search engines, so pay that the reader is never shown is suspect."""
    if not stated.pay or not advert.body:
        return
    page, facts = advert.page, advert.facts
    near = [*page.titles, *(line.text for line in page.lines[max(facts.start - 10, 0) : facts.end + 60])]
    given = {_digits(each) for pay in stated.pay for each in _FIGURE.findall(f"{pay.min}; {pay.max}; {pay.text}")} - {
        ""
    }
    if given <= {_digits(each) for text in near for each in _FIGURE.findall(text) if len(each) > 1}:
        pay, words = stated.pay[0], shown.pay[0].text if shown.pay else None
        if (
            words
            and len(stated.pay) == 1
            and pay.max is None
            and pay.min
            and _digits(words[:15]).startswith(min(given))
        ):
            stated.pay = [replace(pay, min=None, text=words)]  # only the words tell a floor from the whole sum
        return
    if any(len(each) > 1 for pay in shown.pay for each in _FIGURE.findall(pay.text or "")):  # not "Band 5"
        _take(stated, shown, "pay", "the markup gives other figures")
    elif any(phrases("facts.not_pay.withheld").occur_in(word_key(value)) for value in facts.values("pay")[:1]):
        stated.pay = []
    else:
        stated.pay = [replace(pay, is_rough=True) for pay in stated.pay]
        stated.doubts["salary"] = "the markup gives pay that the page does not show"


def _digits(figure: str) -> str:
    """Alike for "45,000.00", "45k" and "4.5万"."""
    return "".join(filter(str.isdigit, figure)).strip("0")


def _check_type(stated: Posting, shown: Posting, advert: Advert) -> None:
    """FULL_TIME is many a template's default."""
    marked, seen = stated_employment_type(stated.employment_type), stated_employment_type(shown.employment_type)
    if seen and not marked:
        _take(stated, shown, "employment_type")
    elif seen and marked == "full_time" != seen:
        _take(stated, shown, "employment_type", "the markup says that it is full time")
    elif seen and seen not in (marked, "full_time"):
        stated.doubts["employment_type"] = f'the page says "{shown.employment_type}"'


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
    ending = sites_country(page)
    if region.upper() in _DAY_FIRST or (ending and ending not in _NOT_DAY_FIRST):
        return True
    # "en-US" is every template's default, so it counts for nothing.
    where = {found["country"] for found in resolve_places(posting.places)}
    return False if where == {"US"} and page.host.rpartition(".")[2].upper() in _US_ENDINGS else None
