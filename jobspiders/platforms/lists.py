"""Lists that hold a whole board in one answer, and those that only stand in for a board's own."""

from collections.abc import Callable, Iterable, Sequence

from jobspiders.harvest.steps import Listed, Row, Shortfall, Skipped, Step, Steps, Target, Total, each_row
from jobspiders.items import Posting
from jobspiders.problems import Problem, Unlisted, Unreadable


def whole_list(
    rows: Sequence[Row], read: Callable[[Row], Posting | Listed | None], target: Target, total: int | None = None
) -> Steps:
    """Every posting of the list for a board, or else just the one that the target names. `total` is as stated."""
    steps = list(each_row(rows, read))
    if not target.posting_id:
        return [Total(total or len(steps)), *steps]
    for step in steps:
        row = step.row if isinstance(step, Listed) else step
        if isinstance(row, Posting) and str(row.posting_id) == target.posting_id:
            return step.detail if isinstance(step, Listed) else [row]
    if any(isinstance(step, Skipped) for step in steps):
        raise Unreadable("part of the board's list could not be read; it may have changed")
    raise Unlisted("the posting is closed: the board no longer lists it")


def grouped(rows: Iterable[Row], key: Callable[[Row], object]) -> list[list[Row]]:
    """The rows of each job together, for a list that has a row for each place. A row without a key stands alone."""
    groups: dict[object, list[Row]] = {}
    for number, row in enumerate(rows):
        groups.setdefault(str(job) if (job := key(row)) else number, []).append(row)
    return list(groups.values())


def lies_in(row: Posting, wanted: str) -> bool:
    """Whether a row names the place, or lies in it where it is a country. For a site that ignores its own filter."""
    from jobspiders.fields.places import country_code, resolve_places

    name = wanted.strip().casefold()
    if any(name == part.strip().casefold() for place in row.places for part in str(place.text).split(",")):
        return True
    country = country_code(name)
    return bool(country) and any(place["country"] == country for place in resolve_places(row.places))


def stand_in(rows: Iterable[Step], target: Target, source: str = "hosted page") -> Steps:
    """The rows of a source that stands in for the list. It may not show them all, so the board is `partial`."""
    if not (steps := list(rows)):
        raise list_unread(target)
    return [*steps, Shortfall(f"its list could not be read, and its {source} may not show every posting")]


def list_unread(target: Target) -> Problem:
    """The hosted page answers, so the board is not gone; but it shows no postings, which does not make it empty."""
    return Problem(f"its list could not be read, though {target.url} answers; try again later")
