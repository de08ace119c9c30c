"""What `crawl` and `parse` share: checks before the run, and the run itself."""

import gc
import sys
from collections.abc import Callable
from typing import NoReturn

from scrapy.commands import BaseRunSpiderCommand
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter
from scrapy.signals import engine_started

from jobspiders import signals
from jobspiders.harvest.plan import Plan
from jobspiders.logs import keep_logs_printable
from jobspiders.verdicts import Verdict, printable

OK, FAILED, USAGE, NO_POSTING, PARTIAL, BLOCKED = range(6)


class Results:
    """How a run went, gathered from its signals."""

    def __init__(self, crawler: Crawler) -> None:
        self.verdicts: list[Verdict] = []
        self.failures: list[str] = []
        self._crawler = crawler
        crawler.signals.connect(self._board_finished, signals.board_finished)
        crawler.signals.connect(self.fail, signals.run_failed)
        crawler.signals.connect(self._check_feeds, engine_started)

    def fail(self, cause: str) -> None:
        if cause not in self.failures:
            self.failures.append(cause)

    def _board_finished(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)

    def _check_feeds(self) -> None:
        if self._crawler.settings.getdict("FEEDS") and not self._crawler.get_extension(FeedExporter):
            self.fail("the feed's format or storage is not supported, so nothing was written; see the log")


def run_plan(
    command: BaseRunSpiderCommand, spider: str, plan: Plan, watch: Callable[[Crawler], object] | None = None
) -> Results:
    process = command.crawler_process
    assert process
    keep_logs_printable()
    crawler = process.create_crawler(spider)
    results = Results(crawler)
    if watch:
        watch(crawler)
    process.crawl(crawler, plan=plan)
    process.start()
    if process.bootstrap_failed:
        results.fail("the crawl could not start; see the log above")
    return results


def leave(code: int, last_words: object) -> NoReturn:
    say(last_words)
    gc.freeze()  # or Python spends a quarter of a second on collecting garbage as it exits
    sys.exit(code)


def say(words: object) -> None:
    """One line on stderr. A cause may quote a stranger's page, so control characters go."""
    print(printable(str(words)), file=sys.stderr)
