"""Makes a source's raw values safe to read: a vendor's JSON may hold any type, or a placeholder, anywhere."""

import re
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from jobspiders.fields.placeholders import is_placeholder
from jobspiders.items import Pay, Place
from jobspiders.text.richtext import plain_text


def words(value: object) -> str | None:
    """One line of text, or None for a placeholder or a value that is not text."""
    text = plain_text(value) if isinstance(value, str) else None
    return None if not text or is_placeholder(text) else text


def label(value: object) -> str | None:
    """Like `words`, for a field that sources also give as a list, such as ["FULL_TIME", "INTERN"]."""
    if isinstance(value, list | tuple):
        return ", ".join(filter(None, map(words, value))) or None
    return words(value)


def web_url(value: object, base_url: str) -> str | None:
    """An absolute http or https URL."""
    if not isinstance(value, str) or not (link := value.strip()) or link == "#" or not link.isprintable():
        return None
    if link.startswith("www."):
        link = f"https://{link}"
    if not link.startswith(("http", "/")) and (" " in link or is_placeholder(link)):
        return None
    try:
        url = urljoin(base_url, link.replace(" ", "%20"))
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname else None


def language_code(value: object) -> str | None:
    """ISO 639-1 for "en-GB", "pt_BR", "deu" or "French"."""
    return _language_code(value.strip().lower()) if isinstance(value, str) else None


@lru_cache(maxsize=256)
def _language_code(tag: str) -> str | None:
    name = re.split(r"[-_ (]", tag, maxsplit=1)[0]
    import pycountry

    for key in ("alpha_2", "alpha_3", "bibliographic", "name"):
        if code := getattr(pycountry.languages.get(**{key: name}), "alpha_2", None):
            return str(code)
    return None


def places(values: object) -> list[Place]:
    found = (
        Place(
            words(place.text),
            words(place.city),
            _code(place.region),
            _code(place.country),
            _figure(place.latitude),
            _figure(place.longitude),
        )
        for place in _members(values)
        if isinstance(place, Place)
    )
    return [place for place in found if place.text or place.city or place.region or place.country]


def pay(values: object) -> list[Pay]:
    return [
        Pay(
            _figure(each.min),
            _figure(each.max),
            words(each.currency),
            words(each.period),
            words(each.text),
            each.is_rough,
        )
        for each in _members(values)
        if isinstance(each, Pay)
    ]


def _members(values: object) -> list[object]:
    return list(values) if isinstance(values, list | tuple) else [values]


def _code(value: object) -> str | None:
    """Two capitals are a code here even when they spell a placeholder: NA is Namibia."""
    return value if isinstance(value, str) and len(value) == 2 and value.isupper() else words(value)


def _figure(value: object) -> float | str | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value if abs(value) < 1e15 else None  # also false for NaN
    return value if isinstance(value, str) else None
