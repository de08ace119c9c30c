"""What `crawl` and `parse` share: checks before the run, and the run itself."""

import gc
import sys
from collections.abc import Callable
from typing import NoReturn

from scrapy.commands import BaseRunSpiderCommand
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError
from scrapy.extensions.feedexport import FeedExporter
from scrapy.settings import BaseSettings
from scrapy.signals import engine_started

from jobspiders import signals
from jobspiders.exporters.base import check_feeds
from jobspiders.harvest.plan import Plan
from jobspiders.llm.config import ModelConfig
from jobspiders.store import store_url
from jobspiders.verdicts import Verdict

OK, FAILED, USAGE, NO_POSTING, PARTIAL, BLOCKED = range(6)
_NUMBERS = (
    "JOBSPIDERS_BACKOFF",
    "JOBSPIDERS_MAX_PAUSE",
    "JOBSPIDERS_BOARD_TIMEOUT",
    "JOBSPIDERS_BROWSER_TIMEOUT",
    "JOBSPIDERS_MAX_MONTHLY_CNY",
)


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
    crawler = process.create_crawler(spider)
    results = Results(crawler)
    if watch:
        watch(crawler)
    process.crawl(crawler, plan=plan)
    process.start()
    if process.bootstrap_failed:
        results.fail("the crawl could not start; see the log above")
    return results


def check_settings(settings: BaseSettings) -> None:
    """Raises UsageError for a setting that would otherwise fail in mid-run."""
    readers = {
        **dict.fromkeys(_NUMBERS, settings.getfloat),
        "JOBSPIDERS_MAX_PAGES": settings.getint,
        "JOBSPIDERS_ALLOW_PRIVATE": settings.getbool,
    }
    for name, read in readers.items():
        try:
            read(name)
        except ValueError:
            kind = "1 or 0" if read == settings.getbool else "a number"
            raise UsageError(f"{name}={settings[name]} is not {kind}") from None
    if settings["JOBDIR"]:
        raise UsageError("JOBDIR is not supported: run an interrupted harvest again, and the store spares its details")
    try:
        store_url(settings)
        check_feeds(settings)
        ModelConfig.from_settings(settings)
        if settings["JOBSPIDERS_PROFILES"]:
            from jobspiders.sites.profiles.loading import load_profiles

            load_profiles(settings)
    except ValueError as error:
        raise UsageError(str(error)) from None


def leave(code: int, last_words: object) -> NoReturn:
    say(last_words)
    gc.freeze()  # or Python spends a quarter of a second on collecting garbage as it exits
    sys.exit(code)


def say(words: object) -> None:
    """One line on stderr. A cause may quote a stranger's page, so control characters go."""
    print("".join(char if char.isprintable() else " " for char in str(words)), file=sys.stderr)
