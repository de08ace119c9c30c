"""URLs, tidied and taken apart."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from jobspiders.data import vocabulary

if TYPE_CHECKING:
    from tldextract import TLDExtract

MAX_URL_LENGTH = 8000
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(?!\d+(?:[/?#]|$))", re.IGNORECASE)  # "host:8080" has none
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.?|[0-9a-f:.]+")
_LOCALE = re.compile(r"[a-z]{2}(?:[-_][a-z]{2,4})?", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\t\r\n"))
_RESERVED_SUFFIXES = (".example", ".test", ".internal", ".local", ".localhost")
_DEFAULT_PORTS = {"http": 80, "https": 443}


class NotAUrl(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Url:
    """A tidied URL, taken apart for routing."""

    text: str
    origin: str
    host: str
    segments: tuple[str, ...]  # percent-decoded, none empty
    query: dict[str, str]  # names in lower case
    fragment: str  # as pasted, since ids in it may hold any character

    @classmethod
    def of(cls, pasted: str) -> "Url":
        text = tidy_url(pasted)
        parts = urlsplit(text)
        return cls(
            text=text,
            origin=f"{parts.scheme}://{parts.netloc}",
            host=parts.hostname or "",
            segments=tuple(unquote(segment) for segment in parts.path.split("/") if segment),
            query={name.lower(): value for name, value in parse_qsl(parts.query)},
            fragment=parts.fragment,
        )

    @property
    def site(self) -> str:
        """The host and any port, without `www.`: the `board` of a page on no known platform."""
        return self.origin.partition("://")[2].removeprefix("www.")

    @property
    def bare(self) -> str:
        """Without its query and fragment."""
        return self.text.partition("#")[0].partition("?")[0]

    @property
    def locale(self) -> str:
        """The first segment, if it is spelt like "de" or "en-GB"."""
        return next(filter(is_locale, self.segments[:1]), "")

    @property
    def past_locale(self) -> tuple[str, ...]:
        return self.segments[bool(self.locale) :]

    @property
    def page_id(self) -> str:
        """The path, query and route fragment, spelt alike for every form of one page's URL."""
        segments = self.segments
        if len(segments) > 1 and segments[-1].lower() == "apply":
            segments = segments[:-1]
        query = "&".join(sorted(filter(None, urlsplit(self.text).query.split("&"))))
        route = self.fragment if is_route(self.fragment) else ""
        return "/" + "/".join(segments) + (f"?{query}" if query else "") + (f"#{route}" if route else "")

    @property
    def domain_label(self) -> str:
        """A guess at the employer's slug: "acme" for careers.acme.com and for acme.co.uk."""
        return registered_domain(self.host).partition(".")[0]

    def under(self, domain: str) -> str | None:
        """The one label before `domain`: "acme" for acme.example.com under example.com."""
        label, _, rest = self.host.partition(".")
        return label if rest == domain else None


def tidy_url(pasted: str) -> str:
    """An absolute http(s) URL without wrapping, credentials or tracking parameters. The fragment is kept."""
    if len(pasted) > MAX_URL_LENGTH:
        raise NotAUrl(f"a URL may have at most {MAX_URL_LENGTH:,} characters, and this has {len(pasted):,}")
    text = pasted.translate(_INVISIBLE).strip().strip("<>\"'“”‘’").strip()
    scheme = _SCHEME.match(text)
    if scheme and scheme[1].lower() not in _DEFAULT_PORTS:
        raise NotAUrl(f"{pasted.strip()!r:.200} is not an http or https URL")
    address, _, fragment = (text if scheme else "https://" + text.removeprefix("//")).partition("#")
    try:
        parts = urlsplit(safe_url_string(address.replace("&amp;", "&")))
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host, port = "", None
    typed_as_host = scheme or ("@" not in parts.netloc and ("." in host.strip(".") or port)) if host else False
    if not (typed_as_host and _HOST.fullmatch(host) and host.strip(".") and host.isascii()):
        raise NotAUrl(f"{pasted.strip()!r:.200} is not a URL")
    netloc = f"[{host}]" if ":" in host else host.rstrip(".")
    if port and port != _DEFAULT_PORTS[parts.scheme]:
        netloc += f":{port}"
    route, _, route_query = fragment.partition("?")
    fragment = "?".join(filter(None, (route, _without_tracking(route_query))))
    return urlunsplit((parts.scheme, netloc, _without_session(parts.path), _without_tracking(parts.query), fragment))


def without_tracking(url: str) -> str:
    """A source's own URL, changed in nothing but its tracking parameters."""
    if "?" not in url and ";" not in url:
        return url
    parts = (part.partition("?") for part in url.split("#", 1))
    return _without_session(
        "#".join(f"{path}?{_without_tracking(query)}".removesuffix("?") for path, _, query in parts)
    )


def same_site(one: Url, other: Url) -> bool:
    """Whether two hosts are under one registered domain, as careers.acme.co.uk and www.acme.co.uk are."""
    return one.host == other.host or registered_domain(one.host) == registered_domain(other.host)


def is_a_domain(name: str) -> bool:
    """As acme.io is, and node.js and list.html are not."""
    parts = _suffix_list()(name)
    return bool(parts.suffix or parts.ipv4) or name.lower().endswith(_RESERVED_SUFFIXES)


@lru_cache(maxsize=1024)
def registered_domain(host: str) -> str:
    parts = _suffix_list()(host)
    if parts.ipv4 or parts.ipv6:
        return host
    return f"{parts.domain}.{parts.suffix}" if parts.suffix else ".".join(host.split(".")[-2:])


@cache
def _suffix_list() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)


def is_route(fragment: str) -> bool:
    """Whether a fragment picks a page of a script application, rather than a spot on the page."""
    return not fragment.startswith(":~:") and any(mark in fragment for mark in "/=!")


def is_locale(segment: str) -> bool:
    return bool(_LOCALE.fullmatch(segment))


def _without_session(path: str) -> str:
    return re.sub(r";jsessionid=[^/?#]*", "", path, flags=re.IGNORECASE) or "/"


def _without_tracking(query: str) -> str:
    tracking = vocabulary("tracking")
    prefixes = tuple(tracking["prefixes"])

    def tracks(pair: str) -> bool:
        name, _, value = pair.lower().partition("=")
        # Some sites keep the job's own number in `ref` or `source`.
        if name in tracking["unless_numbered"]:
            return not any(map(str.isdigit, value))
        return name in tracking["names"] or name.startswith(prefixes)

    return "&".join(pair for pair in query.split("&") if pair and not tracks(pair))
