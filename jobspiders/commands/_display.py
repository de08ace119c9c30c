"""Live progress and the table of boards, for a terminal."""

import logging
import sys
from typing import IO, Self

from scrapy.crawler import Crawler
from scrapy.signals import item_dropped, item_scraped, spider_opened

from jobspiders import signals
from jobspiders.verdicts import Verdict, printable

MOST_GOOD_ROWS = 15
_COLOURS = {"complete": "green", "empty": "green", "partial": "yellow"}


class Progress:
    def __init__(self, boards: int) -> None:
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.BarColumn(),
            "{task.completed}/{task.total} boards, {task.fields[postings]} postings",
            progress.TimeElapsedColumn(),
            console=Console(file=sys.stderr),
            transient=True,
            redirect_stdout=False,
        )
        self._postings = 0
        self._task = self._bar.add_task("", total=boards, postings=0)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def watch(self, crawler: Crawler) -> None:
        crawler.signals.connect(self._log_above_the_bar, spider_opened)
        crawler.signals.connect(self._count_posting, item_scraped)
        crawler.signals.connect(self._count_posting, item_dropped)
        crawler.signals.connect(self._count_board, signals.board_finished)

    def _log_above_the_bar(self) -> None:
        for handler in logging.root.handlers:
            if isinstance(handler, logging.StreamHandler) and handler.stream is sys.__stderr__:
                handler.setStream(sys.stderr)  # which rich has replaced by its own

    def _count_posting(self) -> None:
        self._postings += 1
        self._bar.update(self._task, postings=self._postings)

    def _count_board(self) -> None:
        self._bar.advance(self._task)


def print_table(verdicts: list[Verdict], file: IO[str], *, in_full: bool = False) -> None:
    """Boards in trouble are always shown, and last, where the eye lands."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    good = sorted((each for each in verdicts if each.is_good), key=lambda each: each.board)
    hidden = 0 if in_full else max(0, len(good) - MOST_GOOD_ROWS)
    table = Table(box=box.SIMPLE_HEAD, caption=f"and {hidden} more in order: see `status`" if hidden else None)
    table.add_column("Board", overflow="fold")
    table.add_column("Verdict")
    for name in ("Found", "New", "Updated", "Closed"):
        table.add_column(name, justify="right")
    for name in ["Finished (UTC)"] * in_full + ["Cause"]:
        table.add_column(name, overflow="fold")
    for each in good[: len(good) - hidden] + [each for each in verdicts if not each.is_good]:
        table.add_row(
            Text(printable(each.board)),
            Text(each.outcome, style=_COLOURS.get(each.outcome, "red")),
            *map(str, (each.found, each.new, each.updated, each.closed)),
            *[each.finished_at[:16].replace("T", " ")] * in_full,
            Text(printable(each.cause or "")),
        )
    Console(file=file).print(table)
