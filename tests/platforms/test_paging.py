"""`paged`, over a list of numbered jobs."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.harvest.callbacks import begun, collect
from jobspiders.harvest.ledger import Ledger
from jobspiders.harvest.steps import Skipped
from jobspiders.platforms import Failed, Page, Posting, Problem, Shortfall, Target, Total, fetch, paged
from jobspiders.platforms.paging import PAGES_AT_ONCE, PAGES_SEARCHED
from jobspiders.problems import Unlisted

BOARD = Target("test", "quay", "https://quay.example/")


@dataclass
class Pages:
    """`says` is what each page tells of the rest: its `total`, whether there are `more`, both or neither."""

    count: int
    size: int = 3
    says: tuple = ("total",)
    odd: dict = field(default_factory=dict)  # by page number, a Page or a Problem in place of the true one
    asked: list = field(default_factory=list)

    def ask(self, at):
        self.asked.append(at.number)
        yield from fetch(f"{BOARD.url}?page={at.number}")
        rows = range(self.count)[at.offset : at.offset + self.size]
        more = at.offset + self.size < self.count
        page = Page(rows, self.count if "total" in self.says else None, more if "more" in self.says else None)
        if isinstance(page := self.odd.get(at.number, page), Problem):
            raise page
        return page

    def harvest(self, **options):
        ledger = run(paged(self.ask, posting, **options))
        return ledger.outcome, len(ledger.listed)


def posting(number):
    return Posting(posting_id=str(int(number)), url=f"{BOARD.url}{number}")


def run(steps):
    ledger, waiting = Ledger(), deque(begun(steps, 500))
    while waiting:
        match step := waiting.popleft():
            case Request():
                waiting += collect(partial(step.callback, TextResponse(step.url)), 500)
            case Posting():
                ledger.admit(step, BOARD)
            case Total():
                ledger.note(step, None)
            case Shortfall():
                ledger.shortfalls.append(step.cause)
            case Skipped():
                ledger.skipped += 1
            case Failed():
                ledger.problem = step.problem
    return ledger


@given(
    st.integers(1, 60), st.integers(1, 7), st.sampled_from([("total",), ("more",), ("total", "more")]), st.booleans()
)
def test_a_list_is_read_whole_and_each_page_once(count, size, says, in_turn):
    pages = Pages(count, size, says)
    assert pages.harvest(in_turn=in_turn) == ("complete", count)
    assert sorted(pages.asked) == list(range(1, -(-count // size) + 1))


@pytest.mark.parametrize(
    ("pages", "ending"),
    [
        pytest.param(Pages(0), ("empty", 0), id="a total of none"),
        pytest.param(Pages(0, says=("more",)), ("failed", 0), id="no rows, and no total"),
        pytest.param(Pages(7, says=()), ("partial", 7), id="neither a total nor an end"),
        pytest.param(Pages(9, odd={2: Problem("down")}), ("partial", 6), id="a failed page costs only itself"),
        pytest.param(Pages(9, says=("more",), odd={2: Problem("down")}), ("partial", 3), id="or all that follow"),
        pytest.param(Pages(9, odd={2: Page([])}), ("partial", 6), id="a blank page"),
        pytest.param(Pages(9, says=("more",), odd={2: Page([], more=True)}), ("partial", 3), id="blank, with more"),
        pytest.param(Pages(6, says=("more",), odd={2: Page([0, 1, 2], more=False)}), ("partial", 3), id="a repeat"),
        pytest.param(Pages(6, odd={2: Page([3, "?", 5])}), ("partial", 5), id="a malformed row"),
    ],
)
def test_a_list_that_falls_short_says_so(pages, ending):
    assert pages.harvest() == ending


@pytest.mark.parametrize("later", [Page([]), Page([0, 1, 2])], ids=["blank", "repeated"])
def test_a_false_total_costs_few_requests(later):
    pages = Pages(3_000_000, odd=dict.fromkeys(range(2, 100), later))
    assert pages.harvest() == ("partial", 3)
    assert len(pages.asked) <= 1 + PAGES_AT_ONCE


def test_a_short_first_page_does_not_set_the_size():
    assert Pages(9, odd={1: Page([0, 1], 9)}).harvest(size=3) == ("partial", 8)


def test_a_part_of_a_board_is_held_to_its_own_total():
    ledger = run(paged(Pages(6, odd={2: Page([3])}).ask, posting, is_part=True))
    assert ledger.shortfalls == ["one of its lists gave only 4 of the 6 postings that it states"]


def test_a_search_stops_at_its_posting_and_calls_none_unlisted_before_the_end():
    def search(count, job):
        pages = Pages(count, says=("more",))
        ledger = run(paged(pages.ask, posting, Target("test", "quay", BOARD.url, job)))
        return ledger.listed, ledger.problem and type(ledger.problem), len(pages.asked)

    assert search(9, "4") == ({"test:quay:4"}, None, 2)
    assert search(9, "40") == (set(), Unlisted, 3)
    assert search(900, "899") == (set(), Problem, PAGES_SEARCHED)
