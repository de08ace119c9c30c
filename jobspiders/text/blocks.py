"""The few kinds of block that an advert is made of."""

from dataclasses import dataclass, field

from jobspiders.text.inline import Line

_LONGEST_CELL = 400


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]


@dataclass(slots=True)
class Heading:
    level: int
    line: Line


@dataclass(slots=True)
class ItemList:
    start: int | None  # None for bullets
    items: list[list["Block"]]


@dataclass(slots=True)
class Quote:
    blocks: list["Block"]


@dataclass(slots=True)
class Cell:
    header: bool
    columns: int
    rows: int
    blocks: list["Block"] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks if isinstance(block, Paragraph) for line in block.lines]


@dataclass(slots=True)
class Table:
    rows: list[list[Cell]]


class Rule:
    """A horizontal line."""


Block = Paragraph | Heading | ItemList | Quote | Table | Rule


def add_item(blocks: list[Block], item: list[Block], number: int | None) -> list[list[Block]]:
    """Continue the list that ends `blocks`, as editors often give each item a list of its own, or start one."""
    last = blocks[-1] if blocks else None
    if not isinstance(last, ItemList) or number != (last.start and last.start + len(last.items)):
        last = ItemList(number, [])
        blocks.append(last)
    last.items.append(item)
    return last.items


def table_blocks(rows: list[list[Cell]]) -> list[Block]:
    """A table of data stays a table. One that only lays out the page gives way to what its cells hold."""
    rows = [row for row in rows if any(cell.blocks for cell in row)]
    cells = [cell for row in rows for cell in row]
    blocks = [block for cell in cells for block in cell.blocks]
    is_data = (
        any(sum(bool(cell.blocks) for cell in row) > 1 for row in rows)
        and all(isinstance(block, Paragraph) for block in blocks)
        and all(sum(len(line.text) for line in cell.lines) <= _LONGEST_CELL for cell in cells)
    )
    return [Table(rows)] if is_data else blocks
