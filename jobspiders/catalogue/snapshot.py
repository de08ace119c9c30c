"""The jobs that answer a query, as the store stood at one moment."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

from scrapy.settings import BaseSettings

from jobspiders.catalogue.query import BadQuery, Query
from jobspiders.catalogue.rebuilding import Rebuilder
from jobspiders.items import Job, Posting, Status, Tracking
from jobspiders.store import entries, history, records, revisions, store_url
from jobspiders.store.database import Database
from jobspiders.store.entries import Entry
from jobspiders.store.records import timestamp

logger = logging.getLogger(__name__)


@contextmanager
def snapshot(settings: BaseSettings, query: Query) -> Iterator["Snapshot"]:
    """Raises BadQuery and StoreError."""
    if not (url := store_url(settings)):
        raise BadQuery("jobs are read from the store, and JOBSPIDERS_STORE is off")
    with closing(Database(url)) as db:
        rebuilder = Rebuilder(db, settings)
        rebuilder.finish_older_records()
        with db.transaction(write=False):
            yield Snapshot(db, query, rebuilder)


class Snapshot:
    def __init__(self, db: Database, query: Query, rebuilder: Rebuilder) -> None:
        self._db, self._query, self._rebuilder = db, query, rebuilder
        self.revision = revisions.latest(db)
        self.verdicts = history.last_of_each(db)
        if query.after and query.after > self.revision:
            raise BadQuery(f"revision {query.after} is past this store's latest, {self.revision}; read all jobs again")
        if query.after and query.after < entries.forgotten(db):
            raise BadQuery(f"closings since revision {query.after} are no longer kept; read all jobs again")
        for skill in query.unlisted_skills:
            if not entries.has_skill(db, skill):
                raise BadQuery(f"no job in the store asks for {skill!r}, and it is no skill that the rules know")
        self._boards = {self._board_named(name) for name in query.boards}
        self._prefixes = tuple(f"{name}:" for name in self._boards)
        if self._boards:
            self.verdicts = [each for each in self.verdicts if each.board.lower() in self._boards]

    def jobs(self, reached: int = 0, began_at: int | None = None) -> Iterator[Job]:
        """In rising order of revision.

        A reader who pages has `reached` a revision, and `began_at` another. What has changed since then is a change
        to that reader too, who may hold it from an earlier page.
        """
        after = self._query.after
        reached = max(reached, after or 0)
        changes_from = after if after is not None else self.revision if began_at is None else began_at
        for batch in entries.after(self._db, reached):
            statuses = ((each, self._status(each, changes_from, reached)) for each in batch)
            chosen = [(each, status) for each, status in statuses if status]
            bodies = entries.bodies(self._db, [each.id for each, _ in chosen])
            for entry, status in chosen:
                yield self._dressed(self._record(entry, bodies.get(entry.id)), entry, status)

    def _status(self, entry: Entry, changes_from: int, reached: int) -> Status | None:
        query, is_open = self._query, entry.closed_at is None
        is_change = entry.revision > changes_from
        if (is_open or query.include_closed) and self._matches(entry):
            if not is_open:
                return "closed"
            return "unchanged" if not is_change else "updated" if entry.was_open_at(changes_from) else "new"
        # A job's board never changes, and nobody holds one that came after all that they have read.
        return "closed" if is_change and entry.appeared <= reached and self._is_on_a_board(entry) else None

    def _matches(self, entry: Entry) -> bool:
        if not self._is_on_a_board(entry):
            return False
        if self._query.distinct and entry.duplicate_of:
            original = entries.one(self._db, entry.duplicate_of) if self._boards else None
            if not original or self._is_on_a_board(original):
                return False
        if not self._query.tests:
            return True
        summary = records.summary_in(entry.summary)
        summary = summary or records.summary_of(self._record(entry, entries.bodies(self._db, [entry.id]).get(entry.id)))
        return all(test(summary) for test in self._query.tests)

    def _is_on_a_board(self, entry: Entry) -> bool:
        if not self._boards:
            return True
        return (entry.listed_by or "").lower() in self._boards or entry.id.lower().startswith(self._prefixes)

    def _board_named(self, name: str) -> str:
        for verdict in self.verdicts:
            if name in (verdict.board.lower(), verdict.asked.lower()):
                return verdict.board.lower()
        if not entries.has_board(self._db, name):
            raise BadQuery(f"the store has no board {name!r}; `status` lists their names")
        return name

    def _record(self, entry: Entry, body: bytes | None) -> Job:
        if job := records.unpack(body):
            return job
        logger.warning(
            "%s is damaged in the store, so it is read again from what is left; a harvest mends it", entry.id
        )
        return self._rebuilder.records_of({entry.id: entry.last_seen_at})[0]

    def _dressed(self, job: Job, entry: Entry, status: Status) -> Job:
        job.status, job.revision, job.duplicate_of = status, entry.revision, entry.duplicate_of
        job.first_seen_at, job.last_seen_at = timestamp(entry.first_seen_at), timestamp(entry.last_seen_at)
        job.closed_at = timestamp(entry.closed_at)
        tracking = Tracking(mode="all" if self._query.after is None else "changes", listed_by=entry.listed_by)
        job.posting = Posting(posting_id=None, url=job.url or "", tracking=tracking)
        return job
