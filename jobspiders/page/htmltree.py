"""Whole pages as lxml trees."""

import re
from html import escape
from urllib.parse import urljoin

from lxml import etree

from jobspiders.problems import Refused
from jobspiders.text.escaping import with_addresses

Element = etree._Element

MAX_DEPTH = 200
MAX_TAGS = 300_000

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s<>/]*+)[^<>]*+>")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)
_WRAPPERS = frozenset({"div", "span", "font", "center", "section", "b", "i", "u"})
_NO_CHILDREN = frozenset({"script", "style", "title", "meta"})
_NEVER_NESTS = frozenset(
    {"area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta", "option", "p"}
    | {"script", "source", "style", "td", "th", "tr", "track", "wbr"}
)
# lxml reads these, but refuses to write them back when an element is moved or removed.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_XML_ESCAPED = re.compile(
    r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01])|[xX]0*(?:[1-8bcefBCEF]|1[\da-fA-F]))(?![\da-fA-F]);?"
)


def count_tags(html: str) -> int:
    """About how many elements a page has. Raises `Refused` past `MAX_TAGS`, where parsing it would take too long."""
    count = html.count("<") - html.count("</")
    if count > MAX_TAGS:
        raise Refused(f"the page has over {MAX_TAGS:,} tags, which is more than jobspiders reads")
    return count


def parse_page(html: str) -> Element:
    """The page's root. Elements nested past `MAX_DEPTH` may lose their tags, never their text."""
    count_tags(html)
    html = _PAGE_END.sub("", html)  # browsers read on after an early </body>; libxml2 does not
    html = _NOT_XML_ESCAPED.sub(" ", _NOT_XML.sub(" ", html))  # apart, they are several times quicker
    html = with_addresses(html)
    root, too_deep = _parse(html)
    if too_deep:
        root, too_deep = _parse(_flattened(html))
    if too_deep:
        root, _ = _parse(_TAG.sub(lambda tag: tag[0] if tag[2].lower() in _NO_CHILDREN else "<br>", html))
    return root


def inner_html(element: Element) -> str:
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)


def web_url(link: object, base: str) -> str | None:
    """`link` as an absolute http(s) URL, if it is one."""
    if not isinstance(link, str) or not link.strip():
        return None
    try:
        url = urljoin(base, link.strip())
    except ValueError:
        return None
    return url if url.lower().startswith(("http://", "https://")) else None


def _parse(html: str) -> tuple[Element, bool]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    root: Element | None = etree.fromstring(html.encode("utf-8", "replace") or b" ", parser)
    # At its depth limit libxml2 stops, and says so only in this log.
    stopped = any(error.level_name == "FATAL" for error in parser.error_log)
    return etree.Element("html") if root is None else root, stopped


def _flattened(html: str) -> str:
    """Drop the tags that open too deep, as unclosed ones in old templates do; mere wrappers go first."""
    opened: list[tuple[str, bool]] = []
    depth = 0

    def rewrite(tag: re.Match[str]) -> str:
        nonlocal depth
        name = tag[2].lower()
        if name in _NEVER_NESTS:
            return tag[0]
        if not tag[1]:
            kept = depth < (MAX_DEPTH // 2 if name in _WRAPPERS else MAX_DEPTH)
            opened.append((name, kept))
            depth += kept
        elif opened and opened[-1][0] == name:
            kept = opened.pop()[1]
            depth -= kept
        else:
            kept = True
        return tag[0] if kept else "<br>" if name == "div" or re.fullmatch(r"h\d", name) else ""

    return _TAG.sub(rewrite, html)
