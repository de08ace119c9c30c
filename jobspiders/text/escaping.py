"""Tells HTML from escaped HTML and from plain text, and cleans single strings."""

import html
import re
from html.entities import html5

from jobspiders.text.markdown import is_markdown, markdown_as_html, with_typed_marks

_MOST_ESCAPES = 4
_BLOCK_TAGS = "p|div|br|hr|li|ul|ol|h[1-6]|table|tr|td|th|tbody|dl|dt|dd|pre|blockquote|section|article|body|html"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|small|big|sup|sub|code|mark|center|img|script|style|iframe|svg|form|o:p"
_TAGS = f"{_BLOCK_TAGS}|{_INLINE_TAGS}"


def _markup(opens: str, closes: str) -> re.Pattern[str]:
    """Proof of markup. A lone <div> or <img> is none, as it may be a word in a sentence about HTML."""
    return re.compile(
        rf"{opens}(?:/[a-z][\w:-]{{0,30}}\s?{closes}|(?:p|br|hr|li)\s?/?{closes}|(?:{_TAGS})\s{{1,20}}[\w:-]{{1,40}}=|!--)"
        rf"|\A\s*+{opens}(?:{_TAGS}){closes}",
        re.IGNORECASE,
    )


_MARKUP = _markup("<", ">")
_ESCAPED_MARKUP = _markup(r"&(?:amp;){0,3}(?:lt|#0?60|#x3c);", r"(?:>|&(?:amp;){0,3}(?:gt|#0?62|#x3e);)")
_WRAPPED_ESCAPED_MARKUP = re.compile(r"(?:\s*+<\w[^<>]*+>){1,4}\s*+&lt;(?:p|div|h[1-6]|ul|strong|b|span)(?:&gt;|\s)")
_BLOCK_TAG = re.compile(rf"<(?:{_BLOCK_TAGS})[\s/>]", re.IGNORECASE)
_TAG = re.compile(rf"<!--[^<>]*+>|</?(?:({_BLOCK_TAGS})|{_INLINE_TAGS})(?:\s++[\w:-]++=[^<>]*+|\s*+/?)>", re.IGNORECASE)
_SCRIPT = re.compile(r"<(script|style)\b[^<>]*+>.*?(?:</\1\s*+>|\Z)", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&(?:amp;){0,3}(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
_ESCAPED_ENTITY = re.compile(r"&(?:amp;){1,3}(?=(?:nbsp|quot|apos|bull|hellip|[lr][sd]quo|[mn]dash|#\d{2,5});)")
# Between two spaces it is a word in a sentence about HTML.
_ESCAPED_BREAK = re.compile(r"&(?:amp;){0,3}lt;br ?/?&(?:amp;){0,3}gt;(?! [a-z]|[,.)])", re.IGNORECASE)
_LONG_NUMBER_ENTITY = re.compile(r"&#\d{8,}")
_WRITTEN_NEWLINE = re.compile(r"(?:\\r)?\\n|\\t")
_SCRAMBLED = r"((?:[0-9a-f]{2}){2,255})"
_SCRAMBLED_TEXT = re.compile(rf"""<(a|span)\b[^<>]*\bdata-cfemail=["']{_SCRAMBLED}["'][^<>]*>[^<>]*</\1>""", re.I)
_SCRAMBLED_LINK = re.compile(rf"""(?<=href=["'])[^"'<>]{{0,60}}/cdn-cgi/l/email-protection#{_SCRAMBLED}""", re.I)
# Joiners (U+200C, U+200D) stay: they spell Persian words and emoji.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc\ufffe\uffff"
    "\ud800-\udfff]"
)


def as_html(source: str) -> str:
    """HTML for `source`, which is decoded exactly as many times as it was escaped."""
    source = source.strip().removeprefix("<![CDATA[").removesuffix("]]>")
    for _ in range(_MOST_ESCAPES):
        if not _is_escaped(source):
            break
        source = unescape_markup(source)
    if "<" not in source or not _MARKUP.search(source):
        if "\n" not in source and "\\n\\n" in source:
            source = _WRITTEN_NEWLINE.sub("\n", source)
        source = decode_entities(source)
        return markdown_as_html(source) if is_markdown(source) else f"<pre>{html.escape(source, quote=False)}</pre>"
    source = with_typed_marks(with_addresses(source))
    if "&amp;" in source or "&lt;" in source:  # a part of it was escaped once too often
        source = _ESCAPED_BREAK.sub("<br>", _ESCAPED_ENTITY.sub("&", source))
    if "\\" in source and ">\\" in source and "\n" not in source:  # JSON that was encoded twice
        source = _WRITTEN_NEWLINE.sub("\n", source)
    # With no block to lay it out, the text's own line breaks are its layout.
    return source if _BLOCK_TAG.search(source) else f"<pre>{source}</pre>"


def _is_escaped(source: str) -> bool:
    if "<" in source and _MARKUP.search(source):
        # A template that put a whole escaped advert inside a wrapper of its own.
        return bool(_WRAPPED_ESCAPED_MARKUP.match(source)) and source.count("&lt;/") > max(source.count("</"), 1)
    return "&" in source and bool(_ESCAPED_MARKUP.search(source))


def unescape_markup(source: str) -> str:
    """The HTML that was escaped once to make `source`."""
    if "&#" in source and "&#" in (source := source.replace("&#39;", "'").replace("&#x27;", "'")):
        return html.unescape(_LONG_NUMBER_ENTITY.sub("", source))
    # Ten times as fast as html.unescape. Any other named entity is left for the parser.
    return source.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"').replace("&amp;", "&")


def with_addresses(markup: str) -> str:
    """The e-mail addresses that Cloudflare scrambles, as a browser shows them. The first byte is the key."""

    def address(digits: str) -> str:
        key, *rest = bytes.fromhex(digits)
        return html.escape(bytes(byte ^ key for byte in rest).decode(errors="replace"))

    if "data-cfemail" not in markup and "/email-protection#" not in markup:
        return markup
    markup = _SCRAMBLED_TEXT.sub(lambda found: address(found[2]), markup)
    return _SCRAMBLED_LINK.sub(lambda found: f"mailto:{address(found[1])}", markup)


def decode_entities(text: str) -> str:
    """Decode whole entities only, so that "R&D" and "?a=1&copy=2" stay as they are."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")


def strip_tags(text: str) -> str:
    """Remove HTML's own tags from a short string. Other words in angle brackets ("<Remote>") stay."""
    if "<" not in text:
        return text
    return _TAG.sub(lambda tag: " " if tag[1] else "", _SCRIPT.sub(" ", text))


def squeeze(text: str) -> str:
    """One line with single spaces, and no control or invisible characters."""
    text = text.strip()
    if text.isprintable() and "  " not in text:
        return text
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(visible(text).split()).strip("\u200c\u200d ")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)
