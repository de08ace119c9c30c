"""Writes an advert's blocks as HTML, Markdown and plain text."""

import re

from jobspiders.text.blocks import Block, Cell, Heading, ItemList, Paragraph, Quote, Table
from jobspiders.text.inline import Line

_WIDEST_PADDING = 30
_BLOCK_STARTS = frozenset("#>+-=|:0123456789")
_BLOCK_SYNTAX = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|[>|]|[-+](?: |$)|[-=:| ]+$)")

Written = tuple[str, str, str]  # HTML, Markdown, text


def render(blocks: list[Block], *, in_item: bool = False) -> Written:
    html, markdown, text = [], [], []
    previous = None
    for block in blocks:
        if isinstance(block, Paragraph):
            written = _paragraph(block.lines)
            html.append(written[0] if in_item and previous is None else f"<p>{written[0]}</p>")
        else:
            written = _structure(block)
            html.append(written[0])
        if previous is not None:
            # Only a list of bullets, or one that starts at 1, may follow a line of Markdown without a gap.
            tight = in_item and isinstance(previous, Paragraph) and isinstance(block, ItemList)
            markdown.append("\n" if tight and written[1].startswith(("- ", "1. ")) else "\n\n")
        markdown.append(written[1])
        if written[2]:
            text.append(written[2])
        previous = block
    return "".join(html), "".join(markdown), "\n".join(text)


def _structure(block: Block) -> Written:
    if isinstance(block, ItemList):
        return _list(block)
    if isinstance(block, Heading):
        html, markdown, text = block.line.html, block.line.markdown, block.line.text
        if markdown.endswith("#"):  # would be read as the heading's closing mark
            markdown = markdown[:-1] + "\\#"
        return f"<h{block.level}>{html}</h{block.level}>", f"{'#' * block.level} {markdown}", text
    if isinstance(block, Table):
        return _table(block.rows)
    if isinstance(block, Quote):
        html, markdown, text = render(block.blocks)
        return f"<blockquote>{html}</blockquote>", "> " + markdown.replace("\n", "\n> "), text
    return "<hr>", "---", ""


def _paragraph(lines: list[Line]) -> Written:
    if len(lines) == 1:
        line = lines[0]
        return line.html, _as_prose(line.markdown) if line.markdown[0] in _BLOCK_STARTS else line.markdown, line.text
    return (
        "<br>".join([line.html for line in lines]),
        "  \n".join([_as_prose(line.markdown) for line in lines]),
        "\n".join([line.text for line in lines]),
    )


def _as_prose(markdown: str) -> str:
    """Escape a line's start where it would open a heading, quote, list, rule or table."""
    syntax = _BLOCK_SYNTAX.match(markdown)
    return f"{syntax[0]}\\{markdown[syntax.end() :]}" if syntax else markdown


def _list(block: ItemList) -> Written:
    html, markdown, text = [], [], []
    for number, item in enumerate(block.items, block.start or 0):
        first = item[0] if len(item) == 1 else None
        written = _paragraph(first.lines) if isinstance(first, Paragraph) else render(item, in_item=True)
        marker = f"{number}. " if block.start else "- "
        html.append(written[0])
        markdown.append(marker + written[1].replace("\n", "\n" + " " * len(marker)))
        text.append((marker if block.start else "• ") + written[2])
    tag = "ol" if block.start else "ul"
    start = f' start="{block.start}"' if block.start not in (None, 1) else ""
    return f"<{tag}{start}><li>{'</li><li>'.join(html)}</li></{tag}>", "\n".join(markdown), "\n".join(text)


def _table(rows: list[list[Cell]]) -> Written:
    html = "".join(f"<tr>{''.join(map(_cell_html, row))}</tr>" for row in rows)
    grid = _grid(rows)
    width = max(map(len, grid))
    grid[0] += [""] * (width - len(grid[0]))
    grid.insert(1, ["---"] * width)
    text = ("\t".join(" ".join(line.text for line in cell.lines) for cell in row if cell.blocks) for row in rows)
    return f"<table><tbody>{html}</tbody></table>", "\n".join(f"| {' | '.join(row)} |" for row in grid), "\n".join(text)


def _cell_html(cell: Cell) -> str:
    tag = "th" if cell.header else "td"
    spans = "".join(f' {name}="{n}"' for name, n in (("colspan", cell.columns), ("rowspan", cell.rows)) if n > 1)
    return f"<{tag}{spans}>{'<br>'.join(line.html for line in cell.lines)}</{tag}>"


def _grid(rows: list[list[Cell]]) -> list[list[str]]:
    """Markdown has no merged cells, so blanks keep the others in their columns."""
    grid = []
    taken_until: dict[int, int] = {}
    for index, row in enumerate(rows):
        written: list[str] = []
        for cell in row:
            while len(written) < _WIDEST_PADDING and taken_until.get(len(written), 0) > index:
                written.append("")
            taken_until.update((len(written) + column, index + cell.rows) for column in range(cell.columns))
            written.append(" ".join(line.markdown for line in cell.lines).replace("|", "\\|"))
            written += [""] * (cell.columns - 1)
        grid.append(written)
    return grid
