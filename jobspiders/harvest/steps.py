"""What a spider may yield: a finished Posting, or one of the steps below. The walk of a site also yields Requests."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.items import Posting
from jobspiders.problems import Problem
from jobspiders.urls import Url

Row = TypeVar("Row")
T = TypeVar("T")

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
class Fetch:
    """Suspends the generator that yields it. That goes on with what `read` makes of the answer, or with a Problem."""

    request: Request
    read: Callable[[TextResponse], Any]


@dataclass(frozen=True)
class Meanwhile:
    """Steps that are taken beside those of the generator that yields them."""

    steps: "Steps"


@dataclass(frozen=True)
class Listed:
    """A list row, and a generator that fetches and yields the whole posting.

    The generator is not started while the store holds a fresh detail for an unchanged row, so keep relative dates out
    of `row`. If it raises `Gone`, the posting is closed. If it fails, the row still goes out, and the board is
    `partial`.
    """

    row: Posting
    detail: "Steps"


@dataclass(frozen=True)
class Lead:
    """A link that may lead to a posting. `row` has its id, and a title only if it is sure to be one.

    As for `Listed`, a fresh stored posting spares the request. Otherwise the callback may yield that posting, any
    other steps, or none; it is also given `known=`, whether the store holds the posting as open. If the request
    fails, the board is `partial`, and the stored posting or a titled row still goes out.
    """

    row: Posting
    detail: Request
    words: str = ""  # of its row in the list. When they change, the page is read again


@dataclass(frozen=True)
class Afterwards:
    """Called once every request so far is answered, with the ids listed so far."""

    then: Callable[[set[str]], "Steps"]


@dataclass
class Total:
    """How many postings the whole board says it has. Only `Total(0)` can make a board `empty`."""

    count: int

    def __post_init__(self) -> None:
        self.count = int(self.count)  # here, a total that is no number counts as an unexpected answer


@dataclass(frozen=True)
class AllShown:
    """An unknown site's list is meant to show every open job, as a platform's is, though it states no total."""


@dataclass(frozen=True)
class Shortfall:
    """The list is known to be incomplete, so the board is `partial`, and a posting's absence from it says nothing."""

    cause: str


@dataclass(frozen=True)
class Skipped:
    """A row that could not be read."""

    cause: str


@dataclass(frozen=True)
class Failed:
    """As raising the problem would, except that the generator goes on."""

    problem: Problem


@dataclass(frozen=True)
class Unread:
    """Fields of `Posting` whose own source failed. Known postings keep what is stored, so none turns `updated`."""

    fields: tuple[str, ...]


@dataclass(frozen=True)
class Moved:
    """A site's first page has led to another domain. Its jobs are taken unless the board is known elsewhere."""

    url: Url


@dataclass(frozen=True)
class Handover:
    """The target turns out to be another: a platform behind an employer's domain, or a board under its true name."""

    target: Target
    response: TextResponse | None = None  # reused if the new spider's first request is for the same page
    otherwise: Callable[[], "Steps"] | None = None  # taken instead if the new target cannot be read
    guessed: bool = False  # then `otherwise` is also taken if it is not found
    rivals: tuple[Target, ...] = ()  # other boards that the page embeds, tried in turn while none has a posting
    posting: Posting | None = None  # the new target's, if it has been read already


Step = (
    Posting
    | Listed
    | Lead
    | Fetch
    | Request
    | Meanwhile
    | Afterwards
    | Handover
    | Moved
    | Total
    | AllShown
    | Shortfall
    | Skipped
    | Failed
    | Unread
)
Steps = Iterable[Step]
Fetching = Generator[Step, Any, T]
"""A generator that gives a `T` to whoever says `yield from` to it."""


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
