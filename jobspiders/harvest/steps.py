"""What a spider's callback may yield: a Request, a finished Posting, or one of the steps below."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.items import Posting

Row = TypeVar("Row")

SHAPE_ERRORS = (AttributeError, LookupError, TypeError, ValueError, SyntaxError, RecursionError, StopIteration)
"""What a field map raises on data of an unexpected shape. lxml's errors are SyntaxErrors."""


@dataclass(frozen=True)
class Target:
    """A board, or one posting on it."""

    platform: str
    board: str
    url: str  # its hosted page
    posting_id: str | None = None
    parts: Mapping[str, str] = field(default_factory=dict, hash=False)  # whatever else its spider needs

    @property
    def key(self) -> str:
        return ":".join(filter(None, (self.platform, self.board, self.posting_id or self.parts.get("section"))))

    def __getitem__(self, part: str) -> str:
        return self.parts[part]


@dataclass(frozen=True)
class Listed:
    """A list row, and the request for the rest of it.

    The request is skipped while the store holds a fresh detail for an unchanged row, so keep relative dates out of
    `row`. Its callback, and that of any request which it yields in turn, is also given `row=`, to complete with
    `dataclasses.replace`. If it fails, the row still goes out, and the board is `partial`.
    """

    row: Posting
    detail: Request


@dataclass(frozen=True)
class Lead:
    """A link that may lead to a posting. `row` has its id, and a title only if it is sure to be one.

    As for `Listed`, a fresh stored posting spares the request. Otherwise the callback may yield that posting, any
    other steps, or none; it is also given `known=`, whether the store holds the posting as open. If the request
    fails, the board is `partial`, and the stored posting or a titled row still goes out.
    """

    row: Posting
    detail: Request


@dataclass(frozen=True)
class Afterwards:
    """Called once every request so far is answered, with the ids listed and the open postings that would close."""

    then: Callable[[set[str], list[Posting]], "Steps"]


@dataclass
class Total:
    """How many postings the whole board says it has. Only `Total(0)` can make a board `empty`."""

    count: int

    def __post_init__(self) -> None:
        self.count = int(self.count)  # here, a total that is no number counts as an unexpected answer


class AtLeast(Total):
    """In place of a total that the board does not state: the rows that its pages have held so far."""


@dataclass(frozen=True)
class NextPage:
    """Followed only if this response listed a new posting, since some lists repeat a page rather than end.

    Unless such a list states a `Total`, it is read a second time before anything closes.
    """

    request: Request


@dataclass(frozen=True)
class Shortfall:
    """The list is known to be incomplete, so the board is `partial` and nothing closes."""

    cause: str


@dataclass(frozen=True)
class Skipped:
    """A row that could not be read."""

    cause: str


@dataclass(frozen=True)
class Handover:
    """The target turns out to be another: a platform behind an employer's domain, or a board under its true name."""

    target: Target
    response: TextResponse | None = None  # reused if the new spider's first request is for the same page
    otherwise: Callable[[], "Steps"] | None = None  # taken instead if the new target cannot be read
    guessed: bool = False  # then `otherwise` is also taken if it is not found


Step = Request | Posting | Listed | Lead | Afterwards | Total | NextPage | Shortfall | Skipped | Handover
Steps = Iterable[Step]


def each_row(rows: Iterable[Row], read: Callable[[Row], Posting | Listed | None]) -> Iterator[Step]:
    """Read the rows of a list so that a malformed one costs only itself. `read` gives None for a non-job."""
    if isinstance(rows, str | Mapping):
        raise TypeError("the rows are not a list")
    for row in rows:
        try:
            step = read(row)
        except SHAPE_ERRORS as error:
            step = None
            yield Skipped(repr(error))
        if step:
            yield step
