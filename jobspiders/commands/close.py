"""`scrapy close`: retires boards that are no longer followed."""

import argparse
from contextlib import closing

from scrapy.commands import ScrapyCommand

from jobspiders.commands._running import FAILED, OK, USAGE, leave
from jobspiders.store import StoreError, history, store_url
from jobspiders.store.database import Database


class Command(ScrapyCommand):
    requires_project = True
    requires_crawler_process = False

    def syntax(self) -> str:
        return "[options] BOARD ..."

    def short_desc(self) -> str:
        return "Close the postings of boards that you no longer follow"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        assert self.settings is not None
        if not args:
            leave(USAGE, "name the boards to close, exactly as `status` gives them")
        try:
            if not (url := store_url(self.settings)):
                leave(USAGE, "close needs the store, and JOBSPIDERS_STORE is off")
            with closing(Database(url)) as database:
                closed = history.retire(database, args)
        except LookupError as error:
            leave(USAGE, f"the store has no board {error.args[0]!r}, so nothing was closed; `status` lists their names")
        except ValueError as error:
            leave(USAGE, error)
        except StoreError as error:
            leave(FAILED, error)
        leave(OK, f"Postings closed: {closed}. Take the boards off your list too, or its next harvest reopens them")
