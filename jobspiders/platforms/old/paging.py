"""Lists whose first page states the total, so that all the others can be asked for at once."""

from collections.abc import Callable

from scrapy import Request

from jobspiders.harvest.steps import Steps, Total


def pages_by_offset(total: int, size: int, ask: Callable[[int], Request]) -> Steps:
    """The total, and what `ask` makes of the offset of each page after the first."""
    yield (stated := Total(total))
    yield from map(ask, range(size, stated.count, size))


def pages_by_number(total: int, size: int, ask: Callable[[int], Request]) -> Steps:
    """The same, for pages that are numbered from 1."""
    return pages_by_offset(total, size, lambda offset: ask(offset // size + 1))
