"""A document as lines that can be taken out one by one."""

from collections.abc import Iterable

from lxml import etree
from lxml import html as lxml_html

from jobspiders.page.htmltree import count_tags
from jobspiders.page.lines import Line, Lines

_ROW = "row"  # an element of our own around each line of a paragraph


class Rows:
    def __init__(self, html: str) -> None:
        count_tags(html)
        parser = lxml_html.HTMLParser(encoding="utf-8", remove_comments=True)
        body = lxml_html.document_fromstring(f"<body><p></p>{html}".encode(), parser).body
        assert body is not None
        self._root = body
        self._root.tag = "div"
        etree.strip_elements(self._root, "script", "style", "title", "meta", with_tail=False)
        for block in list(self._root.iter("p", "div")):
            if block is self._root or block.find("br") is not None:
                _wrap_rows(block)
        self._lines = Lines(self._root)
        self.lines = self._lines.lines

    def remove(self, lines: Iterable[Line]) -> None:
        """A line that shares its element with one that stays, or that is a table's cell, stays too."""
        numbers = {line.number for line in lines}
        for block in dict.fromkeys(self.lines[number].block for number in sorted(numbers)):
            is_whole = block is not self._root and numbers.issuperset(self._lines.numbers(block))
            row = next(block.iterancestors("tr"), None)
            if is_whole and (row is None or numbers.issuperset(self._lines.numbers(row))):
                block.clear(keep_tail=True)

    def make_heading(self, line: Line, level: int) -> None:
        if line.block.tag == _ROW and len(self._lines.numbers(line.block)) == 1:
            line.block.tag = f"h{level}"

    def opens_a_paragraph(self, line: Line) -> bool:
        return line.block.tag == _ROW and line.block.getprevious() is None and line.block.getnext() is not None

    def html(self) -> str:
        html = lxml_html.tostring(self._root, encoding="unicode")
        return html.replace(f"<{_ROW}>", "").replace(f"</{_ROW}>", "")


def _wrap_rows(block: lxml_html.HtmlElement) -> None:
    children, row = list(block), etree.SubElement(block, _ROW)
    row.text, block.text = block.text, None
    for child in children:
        row.append(child)
        if child.tag in ("br", "p"):
            row = etree.SubElement(block, _ROW)
            row.text, child.tail = child.tail, None
