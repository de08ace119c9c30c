"""Makes records from their stored sources, by the rules alone: for an older release's store, and for a damaged row."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from scrapy.settings import BaseSettings

from jobspiders.fields.dates import is_relative, iso_date
from jobspiders.harvest.routing import GENERIC, platforms
from jobspiders.items import MAX_MONTHLY_CNY, Job, Posting, Profile
from jobspiders.lazy import cached_property
from jobspiders.store import codec, entries, postings, records
from jobspiders.store.database import Database
from jobspiders.urls import NotAUrl, Url


class Rebuilder:
    def __init__(self, db: Database, settings: BaseSettings) -> None:
        self._db, self._settings = db, settings

    def finish_older_records(self) -> None:
        """A batch at a time, so that a crawl can write meanwhile and a kill costs one batch."""
        while True:
            with self._db.transaction(write=False):
                jobs = self.records_of(entries.unfinished(self._db))
            if not jobs:
                return
            postings.finish(self._db, {job.id: records.pack(job) for job in jobs})

    def records_of(self, read_at: Mapping[str, float]) -> list[Job]:
        """Within a transaction. `read_at` has each posting's id, and when its source was read."""
        if not read_at:
            return []
        from jobspiders.fields.rules import finished_record

        max_monthly_cny = float(self._settings["JOBSPIDERS_MAX_MONTHLY_CNY"] or MAX_MONTHLY_CNY)
        older, jobs = entries.bodies(self._db, list(read_at)), []
        for key, posting in postings.sources_of(self._db, list(read_at)).items():
            posting.profile = self._profile_of(posting)
            if is_relative(posting.posted_at):
                posting.posted_at = iso_date(posting.posted_at, today=datetime.fromtimestamp(read_at[key], UTC).date())
            if before := records.unpack(older.get(key)):
                _take_defaults(posting, before)
            jobs.append(finished_record(posting, max_monthly_cny))
        return jobs

    @cached_property
    def _platforms(self) -> dict[str, Any]:
        return platforms(self._settings)

    def _profile_of(self, posting: Posting) -> Profile:
        if posting.platform == GENERIC:
            from jobspiders.sites.profiles.loading import profile_at

            with suppress(NotAUrl):
                if site := profile_at(self._settings, Url.of(posting.url)):
                    return site.adverts
        return getattr(self._platforms.get(posting.platform), "profile", Profile())


def _take_defaults(posting: Posting, before: Job) -> None:
    """What the user's list of boards gave is in no source, but format 2 kept a reading that shows it."""
    with suppress(*codec.DAMAGE, LookupError):
        given = {name for name, evidence in before.provenance.items() if evidence["source"] == "default"}
        posting.default_company = before.company if "company" in given else None
        posting.default_country = before.locations[0]["country"] if "locations" in given else None
