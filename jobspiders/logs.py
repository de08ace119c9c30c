"""Log lines that name a job rather than print the whole of it, and that cannot steer a terminal."""

import logging
from typing import Any

from scrapy import Spider
from scrapy.http import Response
from scrapy.logformatter import LogFormatter, LogFormatterResult
from twisted.python.failure import Failure

from jobspiders.verdicts import printable


class _PrintableRecord(logging.LogRecord):
    def getMessage(self) -> str:
        return "\n".join(map(printable, super().getMessage().split("\n")))


def keep_logs_printable() -> None:
    """For a command's own process, since it changes every logger."""
    logging.setLogRecordFactory(_PrintableRecord)


class BriefLogFormatter(LogFormatter):
    def scraped(  # type: ignore[override]
        self, item: Any, response: Response | Failure | None, spider: Spider
    ) -> LogFormatterResult | None:
        # Scrapy filters by level only once it has built the line's record.
        if all(handler.level > logging.DEBUG for handler in logging.root.handlers):
            return None
        return super().scraped(_name(item), response, spider)

    def dropped(
        self, item: Any, exception: BaseException, response: Response | Failure | None, spider: Spider
    ) -> LogFormatterResult:
        return super().dropped(_name(item), exception, response, spider)

    def item_error(
        self, item: Any, exception: BaseException, response: Response | Failure | None, spider: Spider
    ) -> LogFormatterResult:
        return super().item_error(_name(item), exception, response, spider)


def _name(item: Any) -> Any:
    return getattr(item, "id", item)
