"""The account of one harvest, from which its verdict follows."""

import logging
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from scrapy import Request

from jobspiders.harvest.steps import Afterwards, AllShown, Shortfall, Skipped, Step, Target, Total, Unread
from jobspiders.items import Posting
from jobspiders.problems import Blocked, NotFound, Problem
from jobspiders.verdicts import Outcome, Verdict, printable

logger = logging.getLogger(__name__)

MAX_ID_BYTES = 2000  # PostgreSQL indexes no longer key
_NUMBER = re.compile(r"(?<![^\W_])[A-Za-z]{0,3}\d+(?![^\W_])")


@dataclass
class Ledger:
    limit: int | None = None
    stands_in_after: Problem | None = None  # what befell the source that was tried first
    refusal: Problem | None = None  # why no posting may be entered
    listed: set[str] = field(default_factory=set)
    adverts: set[int] = field(default_factory=set)  # the likenesses of those listed, on an unknown site
    titles: Counter[str] = field(default_factory=Counter)  # of those listed
    closed_rows: set[str] = field(default_factory=set)  # on the list, but closed by their own word
    stated_total: int | None = None
    is_vouched_for: bool = False  # by the user, as a list that shows every job
    problem: Problem | None = None  # the first that befell a list request, or the request for a lone posting
    shortfalls: list[str] = field(default_factory=list)
    unread_details: int = 0
    detail_problem: Problem | None = None
    detail_failures_in_a_row: int = 0
    skipped: int = 0  # rows without an id
    dropped: int = 0  # listed, but not fit to go out
    statuses: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)  # these make the board `partial`, though its list may be whole
    unread_fields: set[str] = field(default_factory=set)
    unlisted: int = 0  # open by their own word, though the list lacks them
    is_mostly_missing: bool = False
    pages: set[tuple[str, str, bytes]] = field(default_factory=set)
    pages_asked: int = 0
    afterwards: Afterwards | None = None

    @property
    def at_limit(self) -> bool:
        return self.limit is not None and len(self.listed) >= self.limit

    @property
    def found(self) -> int:
        return len(self.listed) + self.unlisted - self.dropped

    @property
    def outcome(self) -> Outcome:
        return self._outcome()[0]

    @property
    def is_whole(self) -> bool:
        """Whether the list was read to its end. A row or a detail that could not be read does not alter that."""
        return bool(self._rows or self.stated_total == 0) and not (self.at_limit or self._list_causes())

    @property
    def shows_all(self) -> bool:
        """Whether an unknown site's list is known to show more than its newest jobs."""
        return self.is_vouched_for or self.stated_total == len(self.listed)

    @property
    def _rows(self) -> int:
        return len(self.listed) + len(self.closed_rows) + self.skipped

    def note(self, step: Step, target: Target) -> None:
        """Enter a step that says something of the list."""
        match step:
            case Total():
                self.stated_total = max(self.stated_total or 0, step.count)  # a page past the end may say 0
            case AllShown():
                self.is_vouched_for = True
            case Shortfall():
                self.shortfalls.append(step.cause)
            case Unread():
                self.unread_fields.update(step.fields)
            case Skipped():
                logger.warning("%s: a row was left out: %s", target.key, step.cause)
                self.skipped += 1
            case Afterwards():
                self.afterwards = step

    def note_adverts(self, postings: list[Posting]) -> None:
        self.adverts.update(map(_likeness, postings))

    def lists(self, posting: Posting) -> bool:
        """By its id, or as the same advert at another address."""
        return posting.id in self.listed or _likeness(posting) in self.adverts

    def note_closed(self, posting_id: str) -> None:
        self.listed.discard(posting_id)
        self.closed_rows.add(posting_id)

    def note_missing(self, *, still_open: int, unclear: int) -> None:
        """Of the postings that the list lacks and that have not closed."""
        missing = still_open + unclear
        if self.is_whole and missing > len(self.listed):
            self.is_mostly_missing = True
            self.faults.append(f"its list lacks {missing} postings that are not known to have closed")
        self.unlisted = still_open

    def admit(self, posting: Posting, target: Target) -> bool:
        """Give a posting its identity and enter it, unless it has no id, is a repeat or is past the limit."""
        if self.refusal:
            self.limit = 0  # the site has jobs of its own, so there is no more to learn from it
        posting.platform, posting.board = target.platform, posting.board or target.board
        if posting.posting_id in (None, ""):
            posting.posting_id = target.posting_id
        if not isinstance(posting.posting_id, str | int) or not _fits_in_an_id(str(posting.posting_id)):
            self.skipped += 1
            return False
        if posting.id in self.listed or posting.id in self.closed_rows or self.at_limit:
            return False
        self.listed.add(posting.id)
        self.titles[str(posting.title).strip()] += 1
        return True

    def admit_page(self, request: Request, max_pages: int) -> bool:
        page = (request.method, request.url, request.body)
        if self.at_limit or (page in self.pages and not request.dont_filter):
            return False
        self.pages_asked += 1
        if self.pages_asked > max_pages:
            self.shortfalls.append(f"it has over {max_pages} pages; raise JOBSPIDERS_MAX_PAGES")
            return False
        self.pages.add(page)
        return True

    def detail_failed(self, problem: Problem) -> None:
        self.unread_details += 1
        self.detail_problem = self.detail_problem or problem
        self.detail_failures_in_a_row += not isinstance(problem, NotFound)

    def verdict(self, target: Target, asked: Target) -> Verdict:
        outcome, cause = self._outcome()
        return Verdict(
            board=target.key,
            url=target.url,
            asked=asked.key,
            outcome=outcome,
            cause=cause and printable(cause),
            found=self.found,
            stated_total=self.stated_total,
            skipped=self.skipped + self.dropped,
            new=self.statuses["new"],
            updated=self.statuses["updated"],
            closed=self.statuses["closed"],
            finished_at=datetime.now(UTC).isoformat(timespec="microseconds"),
        )

    def _list_causes(self) -> list[str]:
        causes = [str(self.problem)] if self.problem else []
        causes += dict.fromkeys(self.shortfalls)
        causes += [str(self.stands_in_after)] if self.shortfalls and self.stands_in_after else []
        if (self.stated_total or 0) > self._rows and not self.at_limit:
            causes.append(f"only {self._rows} of the {self.stated_total} postings that it states were listed")
        return causes

    def _outcome(self) -> tuple[Outcome, str | None]:
        found, left_out = self.found, self.skipped + self.dropped
        if self.problem and not found:
            return self.problem.outcome, str(self.problem)
        causes = [*self._list_causes(), *dict.fromkeys(self.faults)]
        if left_out:
            causes.append(f"{left_out} left out as unreadable or without an id or title")
        if self.unread_details:
            causes.append(f"the details of {self.unread_details} could not be read ({self.detail_problem})")
        if causes:
            unread: Outcome = "blocked" if isinstance(self.detail_problem, Blocked) else "failed"
            return "partial" if found or self.is_mostly_missing else unread, "; ".join(causes)
        if found:
            return "complete", f"stopped at limit={self.limit}" if self.at_limit else None
        if self.stated_total == 0 or self.closed_rows:
            return "empty", None
        return "failed", "no postings were recognised, and the board does not say that it has none"


def _likeness(posting: Posting) -> int:
    """Many sites find a job by its number alone, so its old address stays up when a new title gives it another."""
    address = str(posting.posting_id)
    name = _NUMBER.findall(address) or [address.rpartition("/")[2]]
    return hash((posting.title, posting.description, repr(posting.places), *name))


def _fits_in_an_id(text: str) -> bool:
    return text.isprintable() and len(text.encode()) <= MAX_ID_BYTES
