"""Links as people paste them: out of a sentence, a mail filter's wrapper or a search."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from jobspiders.data import vocabulary
from jobspiders.urls import MAX_URL_LENGTH, NotAUrl, Url, is_route

_MOST_WRAPPERS = 5
_IN_WORDS = re.compile(r"(?:^|[\s(<\[\"'“‘:：「（])(https?://[^\s<>\"]+)", re.IGNORECASE)
_WEB = re.compile("https?://", re.IGNORECASE)
_OPENERS = {")": "(", "]": "[", "}": "{", "）": "（", "」": "「", "»": "«"}
_MAIL_PARAMETER = re.compile(r"(?<=[?&])[^=&#]*=[^&#/]+(?:@|%40)[\w-]+(?:\.[\w-]+)+(?:&|(?=#)|$)")


def pasted_url(text: str) -> Url:
    """The page that a person meant, without any trace of whom the link was sent to. Raises NotAUrl."""
    url = Url.of(_out_of_its_sentence(text) if len(text) <= MAX_URL_LENGTH else text)
    for _ in range(_MOST_WRAPPERS):
        url = _wrapped_in(url) or url
    for shape in _shapes_of(url):
        if not re.search(shape["job"], url.text) and "selected" in shape:
            job = re.search(shape["selected"], url.text, re.IGNORECASE)
            return Url.of(shape["page"].format(origin=url.origin, job=job[1])) if job else url
    return without_recipient(url)


def without_recipient(url: Url) -> Url:
    return Url.of(_MAIL_PARAMETER.sub("", url.text)) if "@" in unquote(url.text) else url


def own_url(url: Url) -> Url:
    """The address that gives a job its id, on the boards that show one job at many."""
    for shape in _shapes_of(url):
        if job := re.search(shape["job"], url.text):
            return Url.of(shape["own"].format(origin=url.origin, job=job[1]))
    return url


def _out_of_its_sentence(text: str) -> str:
    text = text.strip()
    found = {each.rpartition("](")[2] for each in _IN_WORDS.findall(text)}
    if len(found) == 1 and not _WEB.match(text):
        text = found.pop()
    # A script application's ids may end in any sign.
    stops = ".," if is_route(text.partition("#")[2]) else ".,;:!?…。，、！>\"'”’"
    while text and (text[-1] in stops or text.count(_OPENERS.get(text[-1], text[-1])) < text.count(text[-1])):
        text = text[:-1]
    return text


def _wrapped_in(url: Url) -> Url | None:
    wrappers, carried = vocabulary("links")["wrappers"], []
    if not url.segments or url.segments[-1].lower() in wrappers["paths"]:
        carried += [_decoded(url.query[name]) for name in wrappers["parameters"] if name in url.query]
    for pattern in wrappers["in_path"]:
        if found := re.match(pattern, url.text.partition("://")[2]):
            address = found.groupdict().get("url") or unquote(found["quoted"])
            carried.append(re.sub(r"^(?:(https?):/+)?", lambda scheme: f"{scheme[1] or 'https'}://", address))
    for address in filter(_WEB.match, carried):
        with suppress(NotAUrl):
            if (inner := Url.of(address)).host != url.host:
                return inner
    return None


def _decoded(value: str) -> str:
    if value.startswith(("http-3A", "https-3A")):  # Proofpoint's second form
        return unquote(value.replace("-", "%").replace("_", "/"))
    if (packed := value.removeprefix("a1")).startswith("aHR0c"):  # "http" in base64, as Bing and Sophos write it
        with suppress(ValueError):
            return urlsafe_b64decode(packed + "==").decode()
    return value


def _shapes_of(url: Url) -> list[dict[str, Any]]:
    return [shape for shape in vocabulary("links")["boards"] if re.fullmatch(shape["host"], url.host)]
