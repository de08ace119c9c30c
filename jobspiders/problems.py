"""Foreseeable ways in which reading a board or a posting fails. The message is the cause, in plain words."""

from typing import ClassVar

from jobspiders.verdicts import Kind, Outcome


class Problem(Exception):
    kind: ClassVar[Kind] = "failed"
    outcome: ClassVar[Outcome] = "failed"


class Unreadable(Problem):
    """The answer was not the expected one, such as a maintenance page with a 200. It is asked for again."""


class NoneFound(Problem):
    """A site's pages were read, but they neither lead to a job nor say that there is none."""


class Stopped(Problem):
    """One of our own limits or guards stopped the request. Nothing else is tried."""


class Refused(Stopped):
    """An address, a scheme or a size that we do not take."""

    kind = "refused"


class NotFound(Problem):
    """Nothing was found there. Said of an API, this stands only once the hosted page agrees."""

    kind: ClassVar[Kind] = "not_found"
    outcome = "gone"


class Gone(NotFound):
    """The source says in so many words that the posting is closed or the board unknown."""

    kind = "closed"


class Unlisted(NotFound):
    """The board's list lacks the posting, on a platform that has no other way to ask for it."""


class IsAList(NotFound):
    kind = "list"


class NotAJob(NotFound):
    kind = "not_a_job"


class Blocked(Problem):
    kind = "blocked"
    outcome = "blocked"


class NeedsBrowser(Blocked):
    """The page is an empty shell until its scripts have run."""


class Disallowed(Blocked):
    """robots.txt forbids the request. Nothing else is tried."""
