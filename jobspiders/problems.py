"""Foreseeable ways in which reading a board or a posting fails. The message is the cause, in plain words."""

from typing import ClassVar

from scrapy.exceptions import DropItem

from jobspiders.verdicts import Outcome


class Problem(Exception):
    outcome: ClassVar[Outcome] = "failed"


class Unreadable(Problem):
    """The answer was not the expected one, such as a maintenance page with a 200. It is asked for again."""


class Refused(Problem):
    """One of our own limits or guards stopped the request. Nothing else is tried."""


class NotFound(Problem):
    """Nothing was found there. Said of an API, this stands only once the hosted page agrees."""

    outcome = "gone"


class Gone(NotFound):
    """The source says in so many words that the posting is closed or the board unknown."""


class Blocked(Problem):
    outcome = "blocked"


class NeedsBrowser(Blocked):
    """The page is an empty shell until its scripts have run."""


class Disallowed(Blocked):
    """robots.txt forbids the request. Nothing else is tried."""


class Unfit(DropItem):
    """A posting that cannot become a record. Unlike any other dropped item, it counts against its board."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, log_level="DEBUG")
