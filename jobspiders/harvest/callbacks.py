"""Runs a spider's callback so that whatever goes wrong in it comes out as a Problem."""

import logging
from collections.abc import Callable

from scrapy import Request
from scrapy.http import Response

from jobspiders.fields.places import GazetteerError
from jobspiders.harvest.failures import unexpected_answer
from jobspiders.harvest.steps import SHAPE_ERRORS, Step, Steps
from jobspiders.problems import Problem, Refused

logger = logging.getLogger(__name__)


def collect(produce: Callable[[], Steps], max_pages: int, response: Response | None = None) -> list[Step]:
    """All of a callback's steps. None is acted on until it has ended, so a failed callback can be run again."""
    steps: list[Step] = []
    pages = 0
    try:
        for step in produce():
            steps.append(step)
            pages += isinstance(step, Request)
            if pages > max_pages:  # a false total must not fill the memory with requests
                break
    except Problem:
        raise
    except GazetteerError as error:
        raise Refused(str(error)) from error
    except Exception as error:
        if response and isinstance(error, SHAPE_ERRORS):
            logger.debug("Could not read %s", response.url, exc_info=True)
            raise unexpected_answer(response, error) from error
        logger.exception("A spider failed")
        raise Problem(f"a bug in its spider ({error!r:.100}); please report it") from error
    return steps
