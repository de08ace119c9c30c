"""Cuts chosen lines out of a page, as HTML."""

from html import escape
from itertools import groupby

from jobspiders.page.htmltree import Element
from jobspiders.page.layout import Page
from jobspiders.page.lines import HEADINGS, TEXT_TAGS, Line

_KEPT_TAGS = (TEXT_TAGS - {"pre"}) | {"table", "thead", "tbody", "tr", "td", "th"}


def as_html(page: Page, lines: list[Line]) -> str:
    """The lines with the headings, lists, tables, emphasis and links that the page gave them."""
    outer = next(
        (
            each
            for each in (lines[0].block, *lines[0].block.iterancestors())
            if lines[-1].number in page.numbers(each) and (each.tag not in _KEPT_TAGS or each.tag == "td")
        ),
        page.root,
    )
    prose = {line.block for line in lines if not line.heading}

    def tag(element: Element) -> str:
        return "p" if element.tag in HEADINGS and element in prose else _tag(element)

    html: list[str] = []
    opened: list[Element] = []
    for index, line in enumerate(lines):
        path = _path(line.block, outer)
        shared = sum(a is b for a, b in zip(opened, path, strict=False))
        if index and shared == len(path) == len(opened):
            html.append("<br>" * min(max(line.breaks_before, 1), 2))
        html += (f"</{tag(each)}>" for each in reversed(opened[shared:]))
        html += ("<td></td>" * _empty_cells_before(page, each) + f"<{tag(each)}>" for each in path[shared:])
        html.append(_inline_html(line))
        opened = path
    return "".join(html) + "".join(f"</{tag(each)}>" for each in reversed(opened))


def _path(block: Element, outer: Element) -> list[Element]:
    """The elements to write around a line: its own block, and any lists and tables that hold that."""
    path = []
    for element in (block, *block.iterancestors()):
        if element is outer:
            break
        if element is block or element.tag in _KEPT_TAGS:
            path.append(element)
    return path[::-1]


def _tag(element: Element) -> str:
    if element.tag in _KEPT_TAGS:
        return str(element.tag)
    return (
        "h3" if element.tag in ("summary", "button") and next(element.iterancestors(*HEADINGS), None) is None else "div"
    )


def _empty_cells_before(page: Page, cell: Element) -> int:
    count = 0
    for sibling in cell.itersiblings("td", "th", preceding=True):
        if page.spans.get(sibling):
            break
        count += 1
    return count


def _inline_html(line: Line) -> str:
    html = ""
    for style, pieces in groupby(line.pieces, lambda piece: piece.style):
        text = escape("".join(piece.text for piece in pieces), quote=False).replace("\n", " ")
        text = f"<em>{text}</em>" if style.italic else text
        text = f"<strong>{text}</strong>" if style.bold else text
        html += f'<a href="{escape(style.href)}">{text}</a>' if style.href and style.href[0] != "#" else text
    return html
