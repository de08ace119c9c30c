"""The calls from Python. They share a crawler, which starts with the first of them and so loads Scrapy only then."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from jobspiders.items import Job
from jobspiders.verdicts import Kind, Verdict

if TYPE_CHECKING:
    from jobspiders.reader import Reader, Results

T = TypeVar("T")
Settings = Mapping[str, Any] | None

_loading = threading.Lock()


class ParseError(Exception):
    """No open posting could be read. The message gives the cause, and `kind` is for a program to act on."""

    def __init__(self, kind: Kind, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail

    def __str__(self) -> str:
        return self.detail


@dataclass(repr=False)
class Crawled:
    """The jobs of a crawl, and a verdict for each board, which says whether they are all of its jobs."""

    jobs: list[Job]
    verdicts: list[Verdict]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each job, with the CSV's columns, for `pandas.DataFrame`."""
        from jobspiders.exporters.columns import typed_row

        return [typed_row(job.as_record()) for job in self.jobs]

    def __repr__(self) -> str:
        short = [f"\n{verdict}" for verdict in self.verdicts if not verdict.is_good]
        return f"<Crawled: {len(self.jobs)} jobs, {len(self.verdicts)} boards{''.join(short)}>"


def parse(url: str | None = None, *, content: str | bytes | None = None, settings: Settings = None) -> Job:
    """Read one posting, from its URL or from `content`: HTML, text, Markdown, PDF or DOCX. Raises ParseError.

    Nothing is fetched for `content`. A `url` beside it gives the id and resolves links.
    """
    return only_job(_wait(partial(_start_parse, url, content, settings)))


async def aparse(url: str | None = None, *, content: str | bytes | None = None, settings: Settings = None) -> Job:
    """As `parse`, without blocking the caller's event loop."""
    return only_job(await _await(partial(_start_parse, url, content, settings)))


def crawl(urls: str | Iterable[str], *, limit: int | None = None, settings: Settings = None) -> Crawled:
    """Harvest any mix of boards and postings, with at most `limit` postings a board.

    A board that fails raises nothing, and has its verdict. A value that is no URL raises ParseError before any request.
    """
    results = _wait(partial(_start_crawl, urls, limit, settings))
    return Crawled(results.jobs, results.verdicts)


async def acrawl(urls: str | Iterable[str], *, limit: int | None = None, settings: Settings = None) -> Crawled:
    """As `crawl`, without blocking the caller's event loop."""
    results = await _await(partial(_start_crawl, urls, limit, settings))
    return Crawled(results.jobs, results.verdicts)


def only_job(results: "Results") -> Job:
    """The job of a paste. Raises ParseError."""
    if results.jobs:
        return results.jobs[0]
    kind = results.problems[0].kind if results.problems else "failed"
    raise ParseError(kind, results.verdicts[0].cause or "a pipeline dropped the record")


def _start_parse(url: str | None, content: str | bytes | None, settings: Settings) -> "Future[Results]":
    if url is None and content is None:
        raise TypeError("give a URL, or an advert as content=")
    if not isinstance(content, str | bytes | None):
        raise TypeError(f"content is str or bytes, not {type(content).__name__}; for a file, give Path.read_bytes()")
    return _unless_refused(partial(_reader(settings).paste, url, content))


def _start_crawl(urls: str | Iterable[str], limit: int | None, settings: Settings) -> "Future[Results]":
    if limit is not None and (limit < 1 or limit != int(limit)):
        raise ValueError(f"limit={limit} is not a whole number of 1 or more")
    return _unless_refused(partial(_reader(settings).harvest, urls, limit))


def _reader(settings: Settings) -> "Reader":
    with _loading:  # threads that import one package at once may each find it half loaded
        from jobspiders.reader.shared import shared_reader
    return shared_reader(settings)


def _unless_refused(start: Callable[[], T]) -> T:
    from scrapy.exceptions import UsageError

    try:
        return start()
    except UsageError as error:
        raise ParseError("refused", str(error)) from None


def _wait(start: Callable[[], Future[T]]) -> T:
    future = start()
    try:
        from jobspiders.reader.reactor import is_reactor_thread

        if is_reactor_thread():
            raise RuntimeError("this call would block Scrapy's own thread for ever; await aparse() or acrawl() here")
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C, so that the crawl does not go on unseen


async def _await(start: Callable[[], Future[T]]) -> T:
    return await asyncio.wrap_future(await asyncio.to_thread(start))  # the first start takes a second
