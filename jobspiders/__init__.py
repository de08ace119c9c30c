"""Turns a job URL, a pasted advert or a whole career board into clean, traceable job records."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["Crawled", "Job", "ParseError", "Verdict", "acrawl", "aparse", "crawl", "parse"]

if TYPE_CHECKING:
    from jobspiders.api import Crawled, ParseError, acrawl, aparse, crawl, parse
    from jobspiders.items import Job
    from jobspiders.verdicts import Verdict
else:

    def __getattr__(name):
        """The calls load on first use, as every other module of the package imports this one."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("jobspiders.api"), name)

    def __dir__():
        return [*globals(), *__all__]
