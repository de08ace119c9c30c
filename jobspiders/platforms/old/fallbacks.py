"""What spiders do when one of a board's sources fails and another is tried."""

from collections.abc import Callable, Iterable

from scrapy import Request

from jobspiders.harvest.requests import Callback
from jobspiders.harvest.steps import Listed, Shortfall, Step, Steps, Target
from jobspiders.items import Posting
from jobspiders.problems import Problem


def failing_with(problem: Problem) -> Callback:
    """An `on_problem` for a second source, which reports what went wrong with the first."""

    def give_up(*_: object, **__: object) -> Steps:
        raise problem

    return give_up


def list_unread(target: Target) -> Problem:
    """The hosted page answers, so the board is not gone; but it shows no postings, which does not make it empty."""
    return Problem(f"its list could not be read, though {target.url} answers; try again later")


def from_hosted_page(rows: Iterable[Step], target: Target) -> Steps:
    """The rows of a page that stands in for the list. It may not show them all, so nothing may close."""
    if not (steps := list(rows)):
        raise list_unread(target)
    return [*steps, Shortfall("its list could not be read, and its hosted page may not show every posting")]


def from_sitemap(
    found: Iterable[Target | None], detail: Callable[[str], Request], cause: str = "its list could not be read"
) -> Steps:
    """The postings among what a sitemap's addresses were routed to. It too may not name them all."""
    rows = [Posting(posting_id=each.posting_id, url=each.url) for each in found if each and each.posting_id]
    if not rows:
        raise Problem(f"{cause}, and its sitemap names no posting")
    yield from (Listed(row, detail(row.url)) for row in rows)
    yield Shortfall(f"its sitemap was read, which may not name every posting: {cause}")
