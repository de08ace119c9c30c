"""What the attributes of an advert's HTML mean: inline styles, links and counts."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from jobspiders.text import inline
from jobspiders.text.inline import BOLD, ITALIC

_DECLARATION = re.compile(r"(?:^|;)\s*+(font-weight|font-style|text-decoration|white-space)\s*+:\s*+([\w-]++)")
_SAFE_LINK = re.compile(r"(?:https?://|mailto:|tel:).", re.IGNORECASE)
_UNSAFE_IN_LINK = re.compile(r'[\s"<>\\`|]')


def read_number(text: str | None, most: int) -> int:
    return min(max(int(text), 1), most) if text and text.isdecimal() and len(text) < 10 else 1


@lru_cache(maxsize=512)
def read_css(css: str) -> tuple[int, int, bool | None]:
    """The emphasis that an inline style adds and removes, and whether it keeps line breaks."""
    added = removed = 0
    preformatted = None
    for name, value in _DECLARATION.findall(css.lower()):
        if name == "white-space":
            preformatted = value.startswith(("pre", "break-spaces"))
        elif name == "text-decoration":
            added |= {"underline": inline.UNDERLINE, "line-through": inline.STRUCK}.get(value, 0)
        elif value in ("bold", "bolder", "600", "700", "800", "900", "italic", "oblique"):
            added |= BOLD if name == "font-weight" else ITALIC
        elif value in ("normal", "lighter", "100", "200", "300", "400"):  # Google Docs wraps a paste in such a <b>
            removed |= BOLD if name == "font-weight" else ITALIC
    return added, removed, preformatted


def read_link(href: str, base_url: str | None) -> str | None:
    """An absolute web, mail or telephone address; None for anything else."""
    href = href.strip()
    if href.startswith("www."):
        href = f"https://{href}"
    elif href and base_url and not href.startswith("#") and not _SAFE_LINK.match(href):
        try:
            href = urljoin(base_url, href)
        except ValueError:
            return None
    if not _SAFE_LINK.match(href) or not href.isprintable():
        return None
    return _UNSAFE_IN_LINK.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", href)
