"""The account of one harvest, from which its verdict follows."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from scrapy import Request

from jobspiders.harvest.steps import Afterwards, AtLeast, Target, Total
from jobspiders.items import Posting
from jobspiders.problems import Blocked, NotFound, Problem
from jobspiders.store.postings import Absentee
from jobspiders.verdicts import Outcome, Verdict

MASS_LOSS_FLOOR = 20
MAX_ID_BYTES = 2000  # PostgreSQL indexes no longer key


@dataclass
class Ledger:
    limit: int | None = None
    listed: set[str] = field(default_factory=set)
    met: set[str] = field(default_factory=set)  # those of `listed` that this pass through the list has come to
    stated_total: int | None = None
    is_counted: bool = False  # by the board itself, exactly
    is_paged: bool = False
    first_pass_found: int | None = None  # once a second pass has begun
    problem: Problem | None = None  # the first that befell a list request, or the request for a lone posting
    shortfalls: list[str] = field(default_factory=list)
    unread_details: int = 0
    detail_problem: Problem | None = None
    detail_failures_in_a_row: int = 0
    skipped: int = 0  # rows without an id
    dropped: int = 0  # listed, but not fit to go out
    statuses: Counter[str] = field(default_factory=Counter)
    held: list[str] = field(default_factory=list)
    pages: set[tuple[str, str, bytes]] = field(default_factory=set)
    pages_asked: int = 0
    afterwards: Afterwards | None = None

    @property
    def at_limit(self) -> bool:
        return self.limit is not None and len(self.listed) >= self.limit

    @property
    def may_close(self) -> bool:
        return self.limit is None and self._outcome()[0] in ("complete", "empty")

    @property
    def may_have_shifted(self) -> bool:
        """A row removed between two requests moves a live one onto a page already read. Only a total shows that."""
        return self.is_paged and not self.is_counted and self.first_pass_found is None

    def begin_second_pass(self) -> None:
        self.first_pass_found, self.met, self.pages, self.pages_asked = len(self.met), set(), set(), 0

    def note_total(self, total: Total) -> None:
        self.stated_total = max(self.stated_total or 0, total.count)
        self.is_counted |= total.count > 0 and not isinstance(total, AtLeast)  # a page past the end may say 0

    def admit(self, posting: Posting, target: Target) -> bool:
        """Give a posting its identity and enter it, unless it has no id, is a repeat or is past the limit."""
        posting.platform, posting.board = target.platform, posting.board or target.board
        if posting.posting_id in (None, ""):
            posting.posting_id = target.posting_id
        if not isinstance(posting.posting_id, str | int) or not _fits_in_an_id(str(posting.posting_id)):
            self.skipped += 1
            return False
        self.met.add(posting.id)
        if posting.id in self.listed or self.at_limit:
            return False
        self.listed.add(posting.id)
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

    def to_close(self, absent: list[Absentee], were_open: int) -> list[str]:
        """Which absentees close now. A sudden mass loss is held until the next harvest agrees."""
        sudden = [each.id for each in absent if not (each.held or each.closed)]
        if were_open >= MASS_LOSS_FLOOR and len(sudden) > were_open / 2:
            self.held = sudden
            self.shortfalls.append(
                f"{len(sudden)} of {were_open} postings vanished at once; they close if the next harvest agrees"
            )
            return []
        return [each.id for each in absent]

    def verdict(self, target: Target, asked: Target) -> Verdict:
        outcome, cause = self._outcome()
        return Verdict(
            board=target.key,
            url=target.url,
            asked=asked.key,
            outcome=outcome,
            cause=cause,
            found=len(self.listed) - self.dropped,
            stated_total=self.stated_total,
            skipped=self.skipped + self.dropped,
            new=self.statuses["new"],
            updated=self.statuses["updated"],
            closed=self.statuses["closed"],
            finished_at=datetime.now(UTC).isoformat(timespec="microseconds"),
            held=self.held,
        )

    def _outcome(self) -> tuple[Outcome, str | None]:
        found, left_out = len(self.listed) - self.dropped, self.skipped + self.dropped
        if self.problem and not found:
            return self.problem.outcome, str(self.problem)
        causes = [str(self.problem)] if self.problem else []
        causes += dict.fromkeys(self.shortfalls)
        if (self.stated_total or 0) > found + left_out and not self.at_limit:
            causes.append(f"only {found + left_out} of the {self.stated_total} postings that it states were listed")
        if len(self.met) < (self.first_pass_found or 0):
            causes.append(f"a second reading of its list gave only {len(self.met)} of {self.first_pass_found} postings")
        if left_out:
            causes.append(f"{left_out} left out as unreadable or without an id or title")
        if self.unread_details:
            causes.append(f"the details of {self.unread_details} could not be read ({self.detail_problem})")
        if causes:
            unread: Outcome = "blocked" if isinstance(self.detail_problem, Blocked) else "failed"
            return "partial" if found or self.held else unread, "; ".join(causes)
        if found:
            return "complete", f"stopped at limit={self.limit}" if self.at_limit else None
        if self.stated_total == 0:
            return "empty", None
        return "failed", "no postings were recognised, and the board does not say that it has none"


def _fits_in_an_id(text: str) -> bool:
    return text.isprintable() and len(text.encode()) <= MAX_ID_BYTES
