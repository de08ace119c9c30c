"""`scrapy export`: the store's jobs, through the same feeds as a crawl's, with no request."""

import argparse
import asyncio
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

from scrapy import Spider
from scrapy.commands import BaseRunSpiderCommand
from scrapy.exceptions import UsageError

from jobspiders import signals
from jobspiders.checks import check_settings
from jobspiders.commands._running import FAILED, OK, USAGE, Results, leave
from jobspiders.logs import keep_logs_printable
from jobspiders.store import StoreError

if TYPE_CHECKING:
    from jobspiders.catalogue import Snapshot


class Command(BaseRunSpiderCommand):
    requires_project = True

    def syntax(self) -> str:
        return "[options] -O FILE"

    def short_desc(self) -> str:
        return "Write the store's open jobs, or its changes since a revision, with no request"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        from jobspiders.catalogue.query import FILTERS

        super().add_options(parser)
        parser.add_argument("--after", metavar="REVISION", help="only the jobs that have changed since")
        parser.add_argument("--distinct", action="store_true", help="leave out duplicates")
        parser.add_argument("--include-closed", action="store_true", help="add the closed jobs")
        group = parser.add_argument_group("Filters, where a repeated one means or")
        for name, meaning in FILTERS.items():
            group.add_argument(f"--{name.replace('_', '-')}", action="append", metavar="VALUE", help=meaning)

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        from jobspiders.catalogue.query import FILTERS, BadQuery, Query

        assert self.settings is not None
        if args or opts.spargs:
            leave(USAGE, f"export does not take {[*args, *opts.spargs][0]!r}; `export -h` lists its options")
        try:
            super().process_options(args, opts)
            check_settings(self.settings)
            filters = {name: getattr(opts, name) for name in FILTERS}
            self._query = Query.of(filters, opts.after, distinct=opts.distinct, include_closed=opts.include_closed)
        except (UsageError, BadQuery) as error:
            leave(USAGE, error)
        if not self.settings.getdict("FEEDS"):
            self.settings.set("FEEDS", {"stdout:": {"format": "jsonlines"}}, priority="cmdline")
        self.settings.set("LOG_LEVEL", "WARNING", priority="spider")
        for name in ("ITEM_PIPELINES", "ITEM_PIPELINES_BASE"):  # the records are finished
            self.settings.set(name, None, priority="cmdline")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        from jobspiders.catalogue import BadQuery, snapshot

        assert self.settings is not None
        try:
            with snapshot(self.settings, self._query) as found:
                ending = self._export(found)
        except BadQuery as error:
            leave(USAGE, error)
        except StoreError as error:
            leave(FAILED, error)
        leave(*ending)

    def _export(self, found: "Snapshot") -> tuple[int, str]:
        if not (found.revision or found.verdicts):  # a mistyped store must not empty a published feed
            return FAILED, "the store is empty, so nothing was written; check JOBSPIDERS_STORE, or run a crawl first"
        assert self.crawler_process
        keep_logs_printable()
        crawler = self.crawler_process.create_crawler(_Export)
        results = Results(crawler)
        self.crawler_process.crawl(
            crawler, found=found, revision=found.revision, only_changes=self._query.after is not None
        )
        self.crawler_process.start()
        spider = crawler.spider
        if results.failures or not (isinstance(spider, _Export) and spider.is_done):
            return FAILED, next(iter(results.failures), "the export stopped early; see the log above")
        return OK, f"Jobs: {spider.count}. Revision: {found.revision}"


class _Export(Spider):
    """Hands records straight to the feeds. A feed's name may hold `%(revision)s`, as it may any spider's argument."""

    name = "export"
    found: "Snapshot"
    count = 0
    is_done = False

    async def start(self) -> AsyncIterator[Any]:
        from jobspiders.exporters.feeds import CheckedFeedExporter

        if not (feeds := self.crawler.get_extension(CheckedFeedExporter)):
            return
        for verdict in self.found.verdicts:  # for the report
            self.crawler.signals.send_catch_log(signals.board_finished, verdict=verdict, tracked=False)
        with feeds.whole_or_not_at_all():
            for job in self.found.jobs():
                self.count += 1
                feeds.item_scraped(job, self)
                if self.count % 200 == 0:
                    await asyncio.sleep(0)  # for signals, and for the batches that are full
                    if feeds.has_failed:
                        return
        self.is_done = True
        return
        yield
