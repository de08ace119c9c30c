"""The employer's words, whole, as sanitised HTML, Markdown and text."""

import re
from dataclasses import dataclass, field
from html import escape

import nh3

from jobspiders.text.escaping import as_html, decode_entities, squeeze, strip_tags
from jobspiders.text.polish import polished
from jobspiders.text.reader import read_blocks
from jobspiders.text.render import render

# By these, job sites file an advert. They are not meant for its readers.
_FILING_TAG = re.compile(
    r"#(?<![/\"']#)(?:L[Ii]|li|BI)-(?:(?i:remote|hybrid|on-?site)|[A-Z]{2,3}\d{1,2}|[\w-]{1,20}+\b)"
)
_SANITISER = nh3.Cleaner(
    tags={"p", "br", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote"}
    | {"table", "tbody", "tr", "th", "td", "a", "strong", "em", "u", "s", "code", "sup", "sub"},
    attributes={"a": {"href"}, "ol": {"start"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
    url_schemes={"http", "https", "mailto", "tel"},
    link_rel=None,
)


@dataclass(frozen=True)
class RichText:
    html: str
    markdown: str
    text: str  # one block a line; a list item starts with "• " or its number, and tabs part a table's cells
    tags: list[str] = field(default_factory=list)  # such as "#LI-Remote", which are left out of the three forms


def rich_text(source: str | None, base_url: str | None = None) -> RichText:
    """Read HTML, escaped HTML or plain text. Raises ValueError for HTML nested beyond `reader.MAX_DEPTH`."""
    source = as_html(source or "")
    tags = _FILING_TAG.findall(source)
    blocks = polished(read_blocks(_FILING_TAG.sub(" ", source) if tags else source, base_url))
    html, markdown, text = render(blocks)
    return RichText(_SANITISER.clean(html), markdown, text, tags)


def plain_text(source: object) -> str | None:
    """A one-line field, without entities, tags or control characters. None unless it is text or a number."""
    if isinstance(source, bool) or not isinstance(source, str | int | float):
        return None
    return squeeze(strip_tags(decode_entities(str(source)))) or None


def sections(*parts: tuple[str | None, str | None]) -> str | None:
    """One HTML description from (heading, body) pairs. A body with no words is left out with its heading."""
    written = []
    for heading, body in parts:
        html = as_html(body) if isinstance(body, str) else ""
        if not _has_words(html):
            continue
        if title := plain_text(heading):
            written.append(f"<h3>{escape(title, quote=False)}</h3>")
        written.append(f"<div>{html}</div>")  # ends whatever the body left open
    return "".join(written) or None


def _has_words(html: str) -> bool:
    # The start nearly always settles it, which spares reading each body twice.
    start = html[:400].rpartition("<")[0]
    return any(part and read_blocks(part, None) for part in (start, html))
