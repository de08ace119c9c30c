"""Links as people paste them: out of a sentence, a mail filter's wrapper or a search."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from itertools import islice
from typing import Any
from urllib.parse import unquote

from jobspiders.data import vocabulary
from jobspiders.urls import MAX_URL_LENGTH, NotAUrl, Url, is_route

_MOST_WRAPPERS = 5
_IN_WORDS = re.compile(r"(?:^|[\s(<\[\"':*`]|[^\x00-\x7f])(https?://[^\s<>\"]+)", re.IGNORECASE)
_UNSPACED_STOP = re.compile("[。，！？]")
_WEB = re.compile("https?://", re.IGNORECASE)
_OPENERS = {")": "(", "]": "[", "}": "{", "）": "（", "」": "「", "»": "«"}
_MAIL_ADDRESS = re.compile(r"[\w+-]@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}", re.IGNORECASE)
_GOES_ON = re.compile(r"[/=]|\.[a-z]{3,4}$")  # as the rest of a URL does, and words after one do not
_RUN_LENGTHS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


def pasted_url(text: str) -> Url:
    """The page that a person meant, without any trace of whom the link was sent to. Raises NotAUrl."""
    url = Url.of(_out_of_its_sentence(text) if len(text) <= MAX_URL_LENGTH else text)
    for _ in range(_MOST_WRAPPERS):
        url = _wrapped_in(url) or url
    for shape in _shapes_of(url):
        is_a_search = "selected" in shape and not re.search(shape["job"], url.text)
        if is_a_search and (job := re.search(shape["selected"], url.text, re.IGNORECASE)):
            return Url.of(shape["page"].format(origin=url.origin, job=job[1]))
    return without_recipient(url)


def without_recipient(url: Url) -> Url:
    """A large board's mails carry tokens that name their reader, so a job there keeps only what names the job."""
    shape = next((each for each in _shapes_of(url) if re.search(each["job"], url.text)), None)

    def is_kept(pair: str) -> bool:
        name, _, value = unquote(unquote(pair)).partition("=")
        return name == shape.get("parameter") if shape else not _MAIL_ADDRESS.search(value or name)

    def cleaned(part: str) -> str:
        path, _, query = part.partition("?")
        return "?".join(filter(None, (path, "&".join(filter(is_kept, query.split("&"))))))

    address, _, fragment = url.text.partition("#")
    if _MAIL_ADDRESS.search(unquote(fragment)):
        fragment = cleaned(fragment if "/" in fragment or "?" in fragment else f"?{fragment}")
    text = "#".join(filter(None, (cleaned(address), fragment)))
    return url if text == url.text else Url.of(text)


def own_url(url: Url) -> Url:
    """The address that gives a job its id, on the boards that show one job at many."""
    for shape in _shapes_of(url):
        if job := re.search(shape["job"], url.text):
            return Url.of(shape["own"].format(origin=url.origin, job=job[1]))
    return url


def _out_of_its_sentence(text: str) -> str:
    text = _UNSPACED_STOP.sub(" ,", text).strip()
    emphasis = "".join(mark for mark in "*`" if f"{mark}http" in text)
    is_marked_up = "<http" in text  # chat programs write <URL|label>
    found = {each.rpartition("](")[2] for each in _IN_WORDS.findall(text)}
    if len(found) == 1 and (not _WEB.match(text) or _has_words_after(text)):
        text = found.pop()
    if is_marked_up:
        text = text.partition("|")[0]
    # A script application's ids may end in any sign.
    stops = ".," if is_route(text.partition("#")[2]) else ".,;:!?…、>\"'”’"
    stops += emphasis
    while text and (text[-1] in stops or text.count(_OPENERS.get(text[-1], text[-1])) < text.count(text[-1])):
        text = text[:-1]
    return text


def _has_words_after(text: str) -> bool:
    """A URL may also hold a space of its own, or have been broken across two lines of a mail."""
    url, *rest = text.split()
    if not rest or " " not in text or _GOES_ON.search(words := " ".join(rest)):
        return False
    return not (url[-1].isalpha() and words[0].isalnum()) or "-" in url.rpartition("/")[2]


def _wrapped_in(url: Url) -> Url | None:
    wrappers, carried = vocabulary("links")["wrappers"], []
    if not url.segments or url.segments[-1].lower() in wrappers["paths"]:
        carried += [_decoded(url.query[name]) for name in wrappers["parameters"] if name in url.query]
    for pattern in wrappers["in_path"]:
        if found := re.match(pattern, url.text.partition("://")[2]):
            parts = found.groupdict()
            address = _with_signs(parts.get("url") or unquote(found["quoted"]), parts.get("signs"))
            carried.append(re.sub(r"^(?:(https?):/+)?", lambda scheme: f"{scheme[1] or 'https'}://", address))
    for address in filter(_WEB.match, carried):
        with suppress(NotAUrl):
            if (inner := Url.of(address)).host != url.host:
                return inner
    return None


def _with_signs(address: str, packed: str | None) -> str:
    """Proofpoint's third form has `*` for a sign and `**A` for a run of two or more, and keeps them in base64."""
    try:
        signs = iter(urlsafe_b64decode(f"{packed or ''}==").decode())
    except ValueError:
        return address

    def restored(run: re.Match[str]) -> str:
        return "".join(islice(signs, _RUN_LENGTHS.index(run[1]) + 2 if run[1] else 1)) or run[0]

    return re.sub(r"\*(?:\*([A-Za-z0-9_-]))?", restored, address)


def _decoded(value: str) -> str:
    if value.startswith(("http-3A", "https-3A")):  # Proofpoint's second form
        return unquote(value.replace("-", "%").replace("_", "/"))
    if (packed := value.removeprefix("a1")).startswith("aHR0c"):  # "http" in base64, as Bing and Sophos write it
        with suppress(ValueError):
            return urlsafe_b64decode(packed + "==").decode()
    return value


def _shapes_of(url: Url) -> list[dict[str, Any]]:
    return [shape for shape in vocabulary("links")["boards"] if re.fullmatch(shape["host"], url.host)]
