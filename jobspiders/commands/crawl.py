"""`scrapy crawl`: checks its arguments first, and ends with a summary and an exit code that can be trusted."""

import argparse
import sys
from collections import Counter
from contextlib import closing

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from scrapy.settings import BaseSettings
from scrapy.spiderloader import get_spider_loader

from jobspiders.checks import check_settings
from jobspiders.commands._display import Progress, print_table
from jobspiders.commands._running import FAILED, OK, PARTIAL, USAGE, Results, leave, run_plan, say
from jobspiders.fields.places import GazetteerError
from jobspiders.harvest.arguments import suggestion
from jobspiders.harvest.plan import Plan, crawl_plan
from jobspiders.platforms.base import HarvestSpider
from jobspiders.store import StoreError, store_url
from jobspiders.store.database import Database


class Command(crawl.Command):
    def short_desc(self) -> str:
        return "Harvest whole boards"

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        """Every check runs here, before Scrapy logs its banner, so that a mistake gets one line."""
        assert self.settings is not None
        try:
            super().process_options(args, opts)
            self._plan = _checked_plan(args, opts.spargs, self.settings)
        except UsageError as error:
            leave(USAGE, error)
        except (StoreError, GazetteerError) as error:
            leave(FAILED, error)
        self._on_terminal = sys.stderr.isatty() and not (opts.loglevel or opts.nolog)
        if self._on_terminal and not self.settings["LOG_FILE"]:
            self.settings.set("LOG_LEVEL", "WARNING", priority="spider")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if (plan := self._plan) is None:
            super().run(args, opts)
            return
        if self._on_terminal:
            with Progress(len(plan.orders)) as progress:
                results = run_plan(self, args[0], plan, progress.watch)
            print_table(results.verdicts, sys.stderr)
        else:
            results = run_plan(self, args[0], plan)
            for verdict in sorted(results.verdicts, key=lambda each: (not each.is_good, each.board)):
                say(verdict)
        if not self.settings.getdict("FEEDS"):
            say("No feed was named, so no file was written; add -O jobs.jsonl, or read the store with `export`")
        leave(_exit_code(results, plan), _last_words(results, plan))


def _checked_plan(args: list[str], arguments: dict[str, str], settings: BaseSettings) -> Plan | None:
    """None for a spider of the user's own, which runs as Scrapy would run it."""
    loader = get_spider_loader(settings)
    if len(args) != 1:
        raise UsageError("name one spider, with its arguments behind -a: crawl boards -a urls=URL")
    if args[0] not in loader.list():
        raise UsageError(f"there is no spider {args[0]!r}{suggestion(args[0], sorted(loader.list()))}")
    if not issubclass(loader.load(args[0]), HarvestSpider):
        return None
    check_settings(settings)
    plan = crawl_plan(args[0], arguments, settings)
    if url := store_url(settings):  # before any request, so that an unusable store overwrites no feed
        with closing(Database(url)) as database, database.transaction(write=False):
            pass
    return plan


def _exit_code(results: Results, plan: Plan) -> int:
    verdicts = results.verdicts
    if results.failures or (verdicts and not any(each.is_good or each.outcome == "partial" for each in verdicts)):
        return FAILED
    return OK if all(each.is_good for each in verdicts) and not plan.bad_rows else PARTIAL


def _last_words(results: Results, plan: Plan) -> str:
    outcomes = ", ".join(
        f"{count} {name}" for name, count in Counter(v.outcome for v in results.verdicts).most_common()
    )
    most: Counter[str] = Counter()  # two listed URLs may lead to one board
    for each in results.verdicts:
        most[each.board] = max(most[each.board], each.found)
    found = most.total()
    totals = f"Postings: {found}. Boards: {outcomes or 'none in this shard'}."
    causes = [
        *results.failures,
        *(f"{each.board}: {each.cause}" for each in results.verdicts if not each.is_good),
        *(f"skipped {row}" for row in plan.bad_rows),
    ]
    more = f" (and {len(causes) - 1} more above)" if len(causes) > 1 else ""
    return f"{totals} Cause: {causes[0]}{more}" if causes else totals
