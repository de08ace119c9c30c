"""Lists that come in pages, and the evidence that one was read to its end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Unpack

from jobspiders.harvest.steps import Failed, Fetching, Listed, Meanwhile, Row, Shortfall, Steps, Target, Total, each_row
from jobspiders.items import Posting
from jobspiders.platforms.data import Data
from jobspiders.platforms.fetch import Options, fetch_json
from jobspiders.platforms.lists import whole_list
from jobspiders.problems import Problem, Stopped, Unlisted, Unreadable

PAGES_AT_ONCE = 8
PAGES_SEARCHED = 20


@dataclass(frozen=True)
class At:
    """Which page is wanted, in each of the ways that platforms count."""

    number: int = 1
    offset: int = 0
    cursor: Any = None  # the `more` of the page before


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    total: int | str | None = None  # of the whole list, as the first page states it
    more: Any = None  # False on the last page, and True or a cursor on the others. None if pages do not say


def paged(
    ask: Callable[[At], Fetching[Page[Row]]],
    read: Callable[[Row], Posting | Listed | None],
    target: Target | None = None,
    *,
    size: int | None = None,
    in_turn: bool = False,
    is_part: bool = False,
) -> Steps:
    """Every row of the pages that `ask` fetches, or else just the posting that `target` names.

    Pages are asked for side by side when the first states a total and says nothing of `more`, unless they must come
    `in_turn`. `size` is needed only if the first may hold fewer rows than a full page. A list that `is_part` of a board
    is held to its own total.
    """
    if target and target.posting_id:
        yield from _searched(ask, read, target)
        return
    first = yield from ask(At())
    total = None if first.total is None else int(first.total)
    walk = _Walk(ask, read, total, is_part)
    if total is not None:
        yield Total(total)
    yield from walk.take(first)
    size = size or len(first.rows)
    if total is None or first.more is not None or in_turn or not size:
        yield from walk.one_by_one(first, size)
    else:
        yield from walk.side_by_side(total, size)


def fetch_page(
    url: str, rows: str, total: str | None = None, *, cursor: str | None = None, **options: Unpack[Options]
) -> Fetching[Page[Data]]:
    """A page in JSON, by the paths of its rows, of the list's total and of the cursor for the next page."""
    answer = yield from fetch_json(url, rows=rows, **options)
    return Page(answer.rows(rows), answer(total) if total else None, (answer(cursor) or False) if cursor else None)


def _searched(
    ask: Callable[[At], Fetching[Page[Row]]], read: Callable[[Row], Posting | Listed | None], target: Target
) -> Steps:
    """It is unlisted only if the list is seen to end without it."""
    at = At()
    while at.number <= PAGES_SEARCHED:
        page = yield from ask(at)
        at = At(at.number + 1, at.offset + len(page.rows), page.more)
        try:
            yield from whole_list(page.rows, read, target)
            return
        except Unlisted:
            if page.more is False or (page.more is None and page.total is not None and at.offset >= int(page.total)):
                raise
            if not page.rows:
                raise Unreadable("its board's list stops short; try again later") from None
    raise Problem(f"the posting is not on the first {PAGES_SEARCHED} pages of its board's list")


@dataclass
class _Walk(Generic[Row]):
    ask: Callable[[At], Fetching[Page[Row]]]
    read: Callable[[Row], Posting | Listed | None]
    total: int | None
    is_part: bool
    shown: set[tuple[object, ...]] = field(default_factory=set)  # the ids on each page so far
    row_count: int = 0
    is_stuck: bool = False
    walkers: int = 1

    def take(self, page: Page[Row]) -> Steps:
        steps = list(each_row(page.rows, self.read))
        rows = (step.row if isinstance(step, Listed) else step for step in steps)
        ids = tuple(row.posting_id for row in rows if isinstance(row, Posting))
        if ids and ids in self.shown:
            self.is_stuck = True
            return [Shortfall("one page of its list repeats another")]
        self.shown.add(ids)
        self.row_count += len(page.rows)
        if self.total is not None and str(page.total).isdecimal() and int(page.total or 0) > self.total:
            return [*steps, Total(int(page.total or 0))]  # the list has grown, and may have pushed a row off its end
        return steps

    def one_by_one(self, page: Page[Row], size: int) -> Steps:
        at = At()
        while not self.is_stuck and self._goes_on(page, size):
            at = At(at.number + 1, at.offset + max(size, len(page.rows)), page.more)
            page = yield from self.ask(at)
            yield from self.take(page)
        if page.more and not page.rows:
            yield Shortfall(f"page {at.number} of its list is empty, though it says that there are more")
        elif page.more is None and self.total is None and self.row_count:
            yield Shortfall("its list states neither its total nor its end")
        yield from self._last_words()

    def side_by_side(self, total: int, size: int) -> Steps:
        """A few walkers share the pages, so a list that only repeats itself, or a false total, costs few requests."""
        offsets = range(size, total, size)
        places = (At(number, offset) for number, offset in enumerate(offsets, start=2))
        self.walkers = max(1, min(PAGES_AT_ONCE, len(offsets)))
        return [Meanwhile(self._walk(places)) for _ in range(self.walkers)]

    def _walk(self, places: Iterator[At]) -> Steps:
        while not self.is_stuck and (at := next(places, None)):
            try:
                page = yield from self.ask(at)
            except Problem as problem:
                yield Failed(problem)
                if isinstance(problem, Stopped):
                    break
                continue
            yield from self.take(page)
            if not page.rows:
                break
        yield from self._last_words()

    def _goes_on(self, page: Page[Row], size: int) -> bool:
        if not page.rows:
            return False
        if page.more is not None:
            return bool(page.more)
        return len(page.rows) >= size if self.total is None else self.row_count < self.total

    def _last_words(self) -> Steps:
        self.walkers -= 1
        if self.is_part and not self.walkers and self.row_count < (self.total or 0):
            yield Shortfall(f"one of its lists gave only {self.row_count} of the {self.total} postings that it states")
