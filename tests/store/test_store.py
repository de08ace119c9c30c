"""The store's queries, on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import fields, replace
from time import time

import pytest

from jobspiders.items import Pay, Place, Posting, Tracking
from jobspiders.store import StoreError, absences, codec, history, postings, schema
from jobspiders.store.database import Database
from jobspiders.store.fingerprint import package_fingerprint
from jobspiders.verdicts import Verdict
from tests.store.stores import observe
from tests.support import crawl
from tools.boards import GreenhouseBoard, openings
from tools.standin import StandIn

LIST = "greenhouse:quay"
KEEPER = Posting(
    platform="greenhouse",
    board="quay",
    posting_id=1,
    url="https://quay.example/jobs/1",
    title="Gardien de phare 灯台 100% \x00?",
    places=[Place("Brest", country="FR", latitude=0)],
    pay=[Pay(12.5, None, "EUR", "hour")],
    sources={"company": "selector"},
    tracking=Tracking(listed_by=LIST),
)


def status(db, run, posting=KEEPER):
    return observe(db, run, [posting])[0].status


def rows(db, table):
    with db.transaction():
        return db.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


def test_a_posting_comes_back_as_it_went_in(db):
    status(db, "a")
    assert postings.stored(db, [KEEPER.id, "other"]) == {
        KEEPER.id: replace(KEEPER, tracking=Tracking(read_by=package_fingerprint()))
    }


def test_every_field_of_a_posting_is_either_kept_or_given_anew_by_each_run():
    anew = {"profile", "default_company", "default_country", "display_name", "logo", "tracking"}
    assert {each.name for each in fields(Posting)} - anew == {*codec._COMPARED, *codec._ONLY_KEPT}


def test_a_change_is_told_again_until_its_run_is_marked(db):
    edited = replace(KEEPER, title="Head Keeper")
    assert [status(db, "a"), status(db, "b", edited)] == ["new", "new"]
    postings.mark_told(db, "b")
    assert [status(db, "c", edited), status(db, "d"), status(db, "e", edited)] == ["unchanged", "updated", "updated"]
    postings.mark_told(db, "d")
    assert status(db, "f", edited) == "updated"


def test_a_change_that_no_feed_holds_stays_untold(db):
    status(db, "a")
    postings.mark_told(db, "a", unheld={KEEPER.id})
    assert status(db, "b") == "new"


def test_only_what_the_source_said_makes_an_update(db):
    status(db, "a")
    postings.mark_told(db, "a")
    assert status(db, "b", replace(KEEPER, updated_at="2026-12-24", default_country="FR")) == "unchanged"


def test_a_posting_that_another_crawl_has_just_seen_is_no_absentee(db):
    started = time()
    status(db, "newer")
    assert absences.absentees(db, [LIST], [], set(), started) == []
    assert absences.absentees(db, [LIST], [], set(), time()) == [absences.Absentee(KEEPER.id, LIST, False)]


def test_writers_that_start_together_lose_nothing(url, db):
    def write(number):
        with closing(Database(url)) as own:
            batch = [replace(KEEPER, posting_id=each) for each in range(200)]
            return observe(own, str(number), batch[:: 1 if number % 2 else -1])[0].first_seen_at

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(write, range(4)))) == 1
    assert (rows(db, "postings"), rows(db, "store_format")) == (200, len(schema.MIGRATIONS))


def test_it_does_not_grow_without_bound(db, monkeypatch):
    for night in range(40):
        finished = f"2099-01-01T00:00:{night:02}"
        history.save_verdict(db, Verdict(board=LIST, asked=LIST, url="", outcome="empty", finished_at=finished))
    observe(db, "told", [KEEPER, replace(KEEPER, posting_id=2, tracking=Tracking(listed_by=LIST, closed=True))])
    observe(db, "crashed", [replace(KEEPER, posting_id=3, tracking=Tracking(listed_by=LIST, closed=True))])
    postings.mark_told(db, "told")
    history.save_answer(db, "stale", {})
    history.save_answer(db, "used", {"city": "Brest"})

    def days_later(days):
        monkeypatch.setattr(history, "time", lambda: time() + days * 86_400)

    days_later(60)
    assert history.answer(db, "used") == {"city": "Brest"}
    days_later(100)
    history.save_answer(db, "new", {})
    history.forget(db)
    assert [rows(db, table) for table in ("verdicts", "postings", "sources", "answers")] == [30, 2, 2, 2]
    assert [verdict.finished_at for verdict in history.last_verdicts(db)] == ["2099-01-01T00:00:39"]
    days_later(500)
    history.forget(db)
    assert absences.closed_among(db, [KEEPER.id]) == {KEEPER.id}  # so that readers hear of it
    history.forget(db)
    assert rows(db, "sources") == rows(db, "records") == rows(db, "entries") == 0


def test_an_older_format_is_migrated_and_a_newer_one_refused(url, db, monkeypatch):
    status(db, "a")
    with monkeypatch.context() as patch, closing(Database(url)) as later:
        patch.setattr("jobspiders.store.database.MIGRATIONS", [*schema.MIGRATIONS, ["CREATE TABLE later (a TEXT)"]])
        assert (rows(later, "later"), rows(later, "postings")) == (0, 1)
    with pytest.raises(StoreError, match="upgrade jobspiders"):
        rows(Database(url), "postings")


def test_a_crawl_tracks_changes(url):
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web:
        crawl(web, "greenhouse", "board=quay", STORE=url)
        del board.jobs[0]
        ran = crawl(web, "greenhouse", "board=quay", STORE=url)
    assert {record["id"][-1]: record["status"] for record in ran.records} == {"1": "closed", "2": "unchanged"}


def test_a_full_disk_leaves_the_store_as_it_was(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/store.db")) as db:
        status(db, "a")
        db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="disk is full"):
            observe(db, "b", [replace(KEEPER, posting_id=number) for number in range(2, 300)])
        assert rows(db, "postings") == 1


@pytest.mark.parametrize("store", ["postgresql://jobs:hunter2@127.0.0.1:{port}/x", "postgresql://jobs:hunter2%zz@/x"])
def test_an_unusable_store_stops_the_run_early_and_shows_no_password(store):
    from tests.postgres import free_port

    with StandIn() as web:
        ran = crawl(web, "greenhouse", "board=quay", STORE=store.format(port=free_port()))
    assert (ran.code, web.log, ran.stderr.count("\n")) == (1, [], 1) and "hunter2" not in ran.stderr
