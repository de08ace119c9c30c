"""How the harvest of a board ended."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["complete", "empty", "partial", "blocked", "gone", "failed"]
Kind = Literal["closed", "not_found", "list", "not_a_job", "blocked", "refused", "failed"]  # of a paste's failure


def printable(text: str) -> str:
    """One line that cannot steer a terminal, whatever a stranger's page put in it."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


@dataclass(kw_only=True)
class Verdict:
    board: str  # `platform:board`, or the id of a posting that was asked for alone
    url: str
    asked: str = ""  # what the user named, which `board` differs from when a page led to a platform
    outcome: Outcome
    cause: str | None = None
    found: int = 0  # open postings that were read
    stated_total: int | None = None
    skipped: int = 0  # rows left out for want of an id or a title
    new: int = 0
    updated: int = 0
    closed: int = 0
    finished_at: str = ""

    @property
    def is_good(self) -> bool:
        return self.outcome in ("complete", "empty")

    def __str__(self) -> str:
        changes = {"new": self.new, "updated": self.updated, "closed": self.closed}
        counts = ", ".join([f"{self.found} found", *(f"{count} {name}" for name, count in changes.items() if count)])
        return printable(f"{self.board}: {self.outcome} ({counts})" + (f": {self.cause}" if self.cause else ""))
