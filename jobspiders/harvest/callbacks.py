"""Runs a spider's generators and callbacks, so that whatever goes wrong in one comes out as a Problem."""

import logging
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from scrapy import Request
from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.threads import deferToThread

from jobspiders.fields.places import GazetteerError
from jobspiders.harvest.failures import unexpected_answer
from jobspiders.harvest.requests import ON_PROBLEM
from jobspiders.harvest.steps import SHAPE_ERRORS, Failed, Fetch, Meanwhile, Step, Steps
from jobspiders.problems import Problem, Stopped

logger = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class _Resumed:
    """A generator that was suspended on a `Fetch`, and the way to get its next step."""

    generator: Iterator[Step]
    resume: Callable[[], Step]

    def __iter__(self) -> Iterator[Step]:
        try:
            step = self.resume()
            while True:
                yield step
                step = next(self.generator)
        except StopIteration:
            return


def collect(produce: Callable[[], Steps], max_pages: int, response: Response | None = None) -> list[Step]:
    """The steps up to the next `Fetch`, which becomes a request that resumes the generator.

    Raises a Problem for a callback, or a fetch's `read`, that may be run again on another answer. A generator that
    has been resumed cannot, so it keeps its steps and ends with `Failed`.
    """
    steps: list[Step] = []
    produced: Steps = ()
    try:
        _drain(produced := produce(), steps, max_pages, response)
    except Exception as error:
        problem = _as_problem(error, response)
        if not isinstance(produced, _Resumed):
            raise problem from (None if problem is error else error)
        steps.append(Failed(problem))
    return steps


def begun(steps: Steps, max_pages: int, response: Response | None = None) -> list[Step]:
    """As `collect`, for a generator that runs beside others and whose failure is its own."""
    generator = iter(steps)
    return collect(lambda: _Resumed(generator, generator.__next__), max_pages, response)


async def in_thread(work: Callable[[], T]) -> T:
    """On the reactor's threads, since asyncio's few would make a light page queue behind heavy ones."""
    return await maybe_deferred_to_future(deferToThread(work))


def _drain(produced: Steps, steps: list[Step], max_pages: int, response: Response | None) -> None:
    pages = 0
    for step in (iterator := iter(produced)):
        if isinstance(step, Fetch):
            generator = produced.generator if isinstance(produced, _Resumed) else iterator
            assert isinstance(generator, Generator)
            steps.append(_resuming(step, generator))
            return
        if isinstance(step, Meanwhile):
            steps += begun(step.steps, max_pages, response)
        else:
            steps.append(step)
        pages += isinstance(step, Request | Meanwhile)
        if pages > max_pages:  # a false total must not fill the memory with requests
            return


def _resuming(fetch: Fetch, generator: Generator[Step, Any, Any]) -> Request:
    def answered(response: Any, *_: object, **__: object) -> Steps:
        return _Resumed(generator, partial(generator.send, fetch.read(response)))

    def failed(problem: Problem, *_: object, **__: object) -> Steps:
        return _Resumed(generator, partial(generator.throw, problem))

    request = fetch.request
    request.callback, request.meta[ON_PROBLEM] = answered, failed
    request.dont_filter = True  # dropped as a repeat, it would leave its generator waiting
    return request


def _as_problem(error: Exception, response: Response | None) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, GazetteerError):
        return Stopped(str(error))
    if response and isinstance(error, SHAPE_ERRORS):
        logger.debug("Could not read %s", response.url, exc_info=error)
        return unexpected_answer(response, error)
    logger.error("A spider failed", exc_info=error)
    return Problem(f"a bug in its spider ({error!r:.100}); please report it")
