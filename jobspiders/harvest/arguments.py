"""The values that users type. Each mistake is a UsageError that names it."""

import re
from difflib import get_close_matches

from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings

from jobspiders.pasted import pasted_url
from jobspiders.store import store_url
from jobspiders.urls import NotAUrl, Url, is_a_domain

_PLAIN_START = re.compile(r"\s|https?://|www\.", re.IGNORECASE)
_HOST_FIRST = re.compile(r"([\w-]+(?:\.[\w-]+)+)(?::\d+)?([/?]|$)")
_SLUG_AFTER_COMMA = re.compile(r",(?=[\w-]+(?:,|$))")


def urls_in(text: str) -> list[str]:
    """A comma may be part of a URL, so after one it parts values only where another plainly starts."""
    values: list[str] = []
    for piece in text.split(","):
        if values and piece and _continues(values[-1], piece):
            values[-1] += f",{piece}"
        else:
            values.append(piece.strip())
    return list(filter(None, values))


def slugs_and_urls_in(text: str) -> list[str]:
    return [each for value in urls_in(text) for each in ([value] if "?" in value else _SLUG_AFTER_COMMA.split(value))]


def _continues(url: str, piece: str) -> bool:
    is_in_query = "?" in url or "#" in url
    if _PLAIN_START.match(piece) or not (is_in_query or "/" in url.split("://")[-1]):
        return False
    host = _HOST_FIRST.match(piece.rstrip())
    return not (host and (host[2] or not is_in_query) and is_a_domain(host[1]))


def suggestion(typed: str, choices: list[str]) -> str:
    close = get_close_matches(typed.lower(), choices, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(choices)}"


def checked_url(text: str) -> Url:
    try:
        return pasted_url(str(text))
    except NotAUrl as error:
        raise UsageError(f"{error}; give one such as https://example.com/jobs/123") from None


def wants_only_changes(text: str | None, settings: BaseSettings) -> bool:
    if text is None:
        return False
    if text.lower() != "changes":
        raise UsageError(f"only={text} is not known; use only=changes, or leave it out")
    if store_url(settings) is None:
        raise UsageError("only=changes needs the store, and JOBSPIDERS_STORE is off")
    return True


def limit_in(text: str | None) -> int | None:
    if text is not None and not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise UsageError(f"limit={text} is not a whole number of 1 or more")
    return int(text) if text else None


def shard_in(text: str | None) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6}) */ *([0-9]{1,6})", "1/1" if text is None else text)
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise UsageError(f"shard={text} is not I/N with I from 1 to N, such as shard=1/2")
    return int(match[1]), int(match[2])
