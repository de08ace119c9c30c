"""Each formatN.sql is a dump of a store that was written in that format. It is never edited."""

import multiprocessing
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from jobspiders.store import schema
from jobspiders.store.database import Database
from tests.store.stores import read
from tests.support import crawl
from tools.boards import GreenhouseBoard, openings
from tools.standin import StandIn

TEXT = "Tend the lamp and keep the log."


def restore(url, version):
    """PostgreSQL gets the same rows, in the tables that the format's own migrations build there."""
    is_sqlite = url.startswith("sqlite")
    with closing(sqlite3.connect(url.removeprefix("sqlite:///") if is_sqlite else ":memory:")) as dump:
        dump.executescript(Path(__file__).with_name(f"format{version}.sql").read_text())
        if is_sqlite:
            return
        with pytest.MonkeyPatch.context() as patch, closing(Database(url)) as db:
            patch.setattr("jobspiders.store.database.MIGRATIONS", schema.MIGRATIONS[:version])
            tables = [name for (name,) in dump.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            with db.transaction():
                for table in sorted(tables, key=lambda name: name != "postings"):
                    db.execute(f"DELETE FROM {table}")
                    db.insert_many(
                        f"INSERT INTO {table} VALUES {{rows}}", dump.execute(f"SELECT * FROM {table}").fetchall()
                    )


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_store_of_each_format_exports_and_harvests_whole(url, version):
    restore(url, version)
    assert [(job.status, job.description_text) for job in read(url)[0]] == [("unchanged", TEXT)] * 2
    with StandIn(GreenhouseBoard("quay", openings(1))) as web:
        ran = crawl(web, "greenhouse", "board=quay", STORE=url)
    found = {record["id"][-1]: (record["status"], record["description_text"]) for record in ran.records}
    assert found == {"1": ("unchanged", TEXT), "2": ("closed", TEXT)}


def die_at(url, words):
    execute = Database.execute
    Database.execute = lambda db, sql, *values: os._exit(9) if words in sql else execute(db, sql, *values)
    read(url)


def test_a_kill_during_the_migration_loses_nothing(url):
    restore(url, 2)
    for words in ("CREATE TABLE entries", "INSERT INTO store_format", "UPDATE revisions"):
        process = multiprocessing.get_context("forkserver").Process(target=die_at, args=(url, words))
        process.start()
        process.join()
        assert process.exitcode == 9
    assert [job.description_text for job in read(url)[0]] == [TEXT] * 2
