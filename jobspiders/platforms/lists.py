"""Lists that hold a whole board in one answer, and those that only stand in for a board's own."""

from collections.abc import Callable, Iterable, Sequence

from scrapy.http import Response

from jobspiders.harvest.steps import Listed, Row, Shortfall, Skipped, Step, Steps, Target, Total, each_row
from jobspiders.items import Posting
from jobspiders.platforms.hosted import url_or_none
from jobspiders.problems import Problem, Unlisted, Unreadable
from jobspiders.urls import Url


def whole_list(rows: Sequence[Row], read: Callable[[Row], Posting | Listed | None], target: Target) -> Steps:
    """Every posting of the list for a board, or else just the one that the target names."""
    steps = list(each_row(rows, read))
    if not target.posting_id:
        return [Total(len(steps)), *steps]
    if wanted := [step for step in steps if isinstance(step, Posting) and step.posting_id == target.posting_id]:
        return wanted[:1]
    if any(isinstance(step, Skipped) for step in steps):
        raise Unreadable("part of the board's list could not be read; it may have changed")
    raise Unlisted("the posting is closed: the board no longer lists it")


def grouped(rows: Iterable[Row], key: Callable[[Row], object]) -> list[list[Row]]:
    """The rows of each job together, for a list that has a row for each place. A row without a key stands alone."""
    groups: dict[object, list[Row]] = {}
    for number, row in enumerate(rows):
        groups.setdefault(str(job) if (job := key(row)) else number, []).append(row)
    return list(groups.values())


def list_unread(target: Target) -> Problem:
    """The hosted page answers, so the board is not gone; but it shows no postings, which does not make it empty."""
    return Problem(f"its list could not be read, though {target.url} answers; try again later")


def from_hosted_page(rows: Iterable[Step], target: Target) -> Steps:
    """The rows of a page that stands in for the list. It may not show them all, so the board is `partial`."""
    if not (steps := list(rows)):
        raise list_unread(target)
    return [*steps, Shortfall("its list could not be read, and its hosted page may not show every posting")]


def sitemap_links(response: Response) -> list[Url]:
    from jobspiders.page.sitemaps import read_sitemap

    return list(filter(None, map(url_or_none, read_sitemap(response.body).entries)))


def from_sitemap(
    found: Iterable[Target | None], detail: Callable[[Posting], Steps], cause: str = "its list could not be read"
) -> Steps:
    """The postings among what a sitemap's addresses were routed to. It too may not name them all."""
    rows = [Posting(posting_id=each.posting_id, url=each.url) for each in found if each and each.posting_id]
    if not rows:
        raise Problem(f"{cause}, and its sitemap names no posting")
    yield from (Listed(row, detail(row)) for row in rows)
    yield Shortfall(f"its sitemap was read, which may not name every posting: {cause}")
