"""A query's jobs a page at a time, asked for by the parameters of a URL."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlencode

from scrapy.settings import BaseSettings

from jobspiders.catalogue.query import FILTERS, BadQuery, Query, number
from jobspiders.catalogue.snapshot import snapshot
from jobspiders.harvest.arguments import suggestion
from jobspiders.store.records import Record

DEFAULT_LIMIT, MAX_LIMIT = 100, 1000
PARAMETERS = FILTERS | {
    "after": "Only the jobs that have changed since this revision",
    "distinct": "true leaves out duplicates",
    "include_closed": "true adds the closed jobs",
    "limit": f"Jobs a page: {DEFAULT_LIMIT}, or at most {MAX_LIMIT}",
    "cursor": "Where a page starts, as `next` gives it",
}


@dataclass(frozen=True)
class Page:
    jobs: list[Record]
    revision: int
    next: str | None  # the next page's query string


def jobs_page(settings: BaseSettings, pairs: Iterable[tuple[str, str]]) -> Page:
    """Blocks while it reads the store. Raises BadQuery and StoreError."""
    given: dict[str, list[str]] = {}
    for name, value in pairs:
        given.setdefault(name.replace("-", "_"), []).append(value)
    for name in given.keys() - PARAMETERS:
        raise BadQuery(f"there is no parameter {name!r}{suggestion(name, list(PARAMETERS))}")
    last = {name: values[-1] for name, values in given.items()}
    flags = {name: _flag(name, last.get(name, "false")) for name in ("distinct", "include_closed")}
    query = Query.of({name: given.get(name, []) for name in FILTERS}, last.get("after"), **flags)
    limit = number("limit", last.get("limit", str(DEFAULT_LIMIT)))
    if not 1 <= limit <= MAX_LIMIT:
        raise BadQuery(f"limit must be from 1 to {MAX_LIMIT}")
    with snapshot(settings, query) as found:
        reached, _, began_at = last.get("cursor", f"0-{found.revision}").partition("-")
        jobs = list(islice(found.jobs(number("cursor", reached), number("cursor", began_at)), limit + 1))
    cursor = [f"{jobs[limit - 1].revision}-{began_at}"] if len(jobs) > limit else None
    following = urlencode(given | {"cursor": cursor}, doseq=True) if cursor else None
    return Page([job.as_record() for job in jobs[:limit]], found.revision, following)


def _flag(name: str, text: str) -> bool:
    if text.lower() not in ("", "1", "true", "0", "false"):
        raise BadQuery(f"{name} must be true or false")
    return text.lower() not in ("0", "false")
