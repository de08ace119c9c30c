"""`scrapy status`: each board's last verdict, since Scrapyd shows no exit status."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta

from scrapy.commands import ScrapyCommand

from jobspiders.commands._display import print_table
from jobspiders.commands._running import FAILED, OK, PARTIAL, USAGE, leave
from jobspiders.store import StoreError, history, store_url
from jobspiders.store.database import Database
from jobspiders.verdicts import Verdict


class Command(ScrapyCommand):
    requires_project = True
    requires_crawler_process = False

    def syntax(self) -> str:
        return "[options] [part of a board's name ...]"

    def short_desc(self) -> str:
        return "Show each board's last verdict, counts and cause"

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        parser.add_argument("--json", action="store_true", help="print one JSON object a board")

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        try:
            url = store_url(self.settings)
        except ValueError as error:
            leave(USAGE, error)
        if url is None:
            leave(USAGE, "status needs the store, and JOBSPIDERS_STORE is off")
        try:
            with closing(Database(url)) as database:
                verdicts = history.last_verdicts(database)
        except StoreError as error:
            leave(FAILED, error)
        verdicts = [each for each in verdicts if not args or any(part.lower() in each.board.lower() for part in args)]
        if not verdicts:
            leave(FAILED, "the store holds no verdict" + (" on such a board" if args else " yet; run a crawl first"))
        try:
            most_age = timedelta(days=self.settings.getfloat("JOBSPIDERS_STALE_DAYS"))
        except (ValueError, OverflowError):
            leave(USAGE, "JOBSPIDERS_STALE_DAYS must be a number of days")
        stale = {each.asked for each in verdicts if _age(each) > most_age}
        shown = [_as_stale(each) if each.asked in stale else each for each in verdicts]
        if opts.json:
            for verdict in verdicts:
                print(json.dumps(asdict(verdict) | {"stale": verdict.asked in stale}))
        elif sys.stdout.isatty():
            print_table(shown, sys.stdout, in_full=True)
        else:
            for verdict in shown:
                print(f"{verdict.finished_at[:19]}Z {verdict}")
        self.exitcode = OK if all(each.is_good for each in shown) else PARTIAL


def _age(verdict: Verdict) -> timedelta:
    return datetime.now(UTC) - datetime.fromisoformat(verdict.finished_at)


def _as_stale(verdict: Verdict) -> Verdict:
    cause = f"not harvested for {_age(verdict).days} days, when it was {verdict.outcome}; harvest it, or `close` it"
    return replace(verdict, outcome="stale", cause=cause)  # type: ignore[arg-type]
