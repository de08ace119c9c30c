"""Sitemaps and sitemap indexes: XML or plain text, gzipped or not."""

import re
import zlib
from dataclasses import dataclass
from gzip import GzipFile
from io import BytesIO

from lxml import etree

MAX_SIZE = 64 * 1024 * 1024  # unpacked; the protocol allows 50 MB

_DECLARED = re.compile(r"^[ \t]*+sitemap[ \t]*+:[ \t]*+(\S+)", re.IGNORECASE | re.MULTILINE)
_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b")


class NotASitemap(ValueError):
    pass


@dataclass(frozen=True)
class Sitemap:
    is_index: bool
    entries: dict[str, str | None]  # each address, with its lastmod


def declared_in(robots: str) -> list[str]:
    return _DECLARED.findall(robots)


def looks_like_sitemap(body: bytes) -> bool:
    return body.startswith(b"\x1f\x8b") or bool(_ROOT.search(body[:2000]))


def read_sitemap(body: bytes, max_size: int = MAX_SIZE) -> Sitemap:
    """Raises NotASitemap, also for one that is cut short: the part that is missing would look like closed jobs."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = GzipFile(fileobj=BytesIO(body)).read(max_size + 1)
        except (OSError, EOFError, zlib.error):
            raise NotASitemap("it cannot be unpacked") from None
    if len(body) > max_size:
        raise NotASitemap(f"it unpacks to over {max_size:,} bytes")
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith((b"http://", b"https://")):
        return Sitemap(False, dict.fromkeys(body.decode(errors="replace").split()))
    if not _ROOT.search(body[:2000]):
        raise NotASitemap("it is no sitemap")
    # Many sitemaps leave the ampersands of their addresses bare.
    body = re.sub(rb"&(?![\w#]{1,30};)", b"&amp;", body) if b"<![CDATA[" not in body else body
    entries, is_index = {}, False
    try:
        for _, each in etree.iterparse(BytesIO(body), tag=("{*}url", "{*}sitemap"), resolve_entities=False):
            if address := each.findtext("{*}loc", "").strip():
                entries[address] = each.findtext("{*}lastmod", "").strip() or None
                is_index = etree.QName(each).localname == "sitemap"
            each.clear()
    except etree.XMLSyntaxError:
        raise NotASitemap("its XML is broken") from None
    return Sitemap(is_index, entries)
