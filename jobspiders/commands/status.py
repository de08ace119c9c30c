"""`scrapy status`: each board's last verdict, since Scrapyd shows no exit status."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict

from scrapy.commands import ScrapyCommand

from jobspiders.commands._display import print_table
from jobspiders.commands._running import FAILED, OK, PARTIAL, USAGE, leave
from jobspiders.store import StoreError, history, store_url
from jobspiders.store.database import Database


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
        if opts.json:
            for verdict in verdicts:
                print(json.dumps(asdict(verdict)))
        elif sys.stdout.isatty():
            print_table(verdicts, sys.stdout, in_full=True)
        else:
            for verdict in verdicts:
                print(f"{verdict.finished_at[:19]}Z {verdict}")
        self.exitcode = OK if all(each.is_good for each in verdicts) else PARTIAL
