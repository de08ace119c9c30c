"""Stage 1's stored readings save time, and never change a record."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields, replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy import Spider
from scrapy.crawler import Crawler

from jobspiders.items import Pay, Place, Posting, Profile, Reading, Tracking
from jobspiders.pipelines.reading import ReadText
from jobspiders.store import codec
from jobspiders.store.fingerprint import code_fingerprint
from tests.support import crawl
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard
from tools.project import ROOT
from tools.standin import StandIn

ADVERT = """<p>This is a hybrid role in a café.</p><p>Salary: £41,000 - £46,000.50 per year</p>
<h3>Requirements</h3><ul><li>Three years of <a href="/rust">Rust</a></li></ul>"""
KEEPER = Posting(posting_id=1, url="https://quay.example/1", title="Keeper", description=ADVERT)
KEEPER.track(mode="all", reading=Reading("", b""))  # seen before
OTHER_VALUES = {
    "places": [Place("Brest")],
    "fallback_places": [Place("Brest")],
    "pay": [Pay(12, None, "EUR", "hour")],
    "doubts": {"title": "guessed"},
    "source": "markup",
    "sources": {"title": "selector"},
    "profile": Profile(default_country="FR"),
}
BOOKKEEPING = {"tracking"}


def next_night(posting, stage=None, **changes):
    """The job, and whether it was recalled."""
    ReadText().process_item(posting := replace(posting))
    stored = posting.tracking.reading and replace(posting.tracking.reading, is_new=False)
    job = (stage or ReadText()).process_item(
        replace(posting, tracking=replace(posting.tracking, reading=stored), **changes)
    )
    return job, stored is not None and job.posting.tracking.reading is stored


figures = st.none() | st.integers(-(10**18), 10**18) | st.floats() | st.text(max_size=5)


@given(
    st.text(), st.builds(Pay, figures, figures, st.just("EUR")), st.builds(Place, st.just("Brest"), latitude=figures)
)
def test_a_recalled_job_is_the_one_that_was_read(words, pay, place):
    posting = replace(KEEPER, description=ADVERT + words, department=words, pay=[pay], places=[place])
    job, was_recalled = next_night(posting)
    assert was_recalled and repr(job) == repr(ReadText().process_item(replace(posting, tracking=Tracking())))


@pytest.mark.parametrize("name", [each.name for each in fields(Posting) if each.name not in BOOKKEEPING])
def test_a_change_to_any_field_has_the_posting_read_again(name):
    assert not next_night(KEEPER, **{name: OTHER_VALUES.get(name, "FR")})[1]


def test_so_does_a_setting_that_the_rules_use():
    posting = replace(KEEPER, description="<p>Salary: 60,000 RMB per month</p>")
    job, _ = next_night(posting, ReadText(max_monthly_cny=50_000))
    assert (next_night(posting)[0].salary["period"], job.salary["period"]) == ("month", "year")


def test_a_relative_date_moves_with_the_day(monkeypatch):
    posting = replace(KEEPER, posted_at="3 days ago")
    first = ReadText().process_item(posting)

    class Tomorrow(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=1)

    monkeypatch.setattr("jobspiders.fields.dates.datetime", Tomorrow)
    assert ReadText().process_item(posting).posted_at > first.posted_at


def test_a_posting_that_cannot_be_stored_is_read_each_time():
    job, was_recalled = next_night(replace(KEEPER, opening_id="half \ud83d a pair"))
    assert (job.salary["min"], was_recalled) == (41000, False)


def test_the_fingerprint_is_taken_before_an_upgrade_can_land_in_mid_crawl():
    code_fingerprint.cache_clear()
    ReadText.from_crawler(Crawler(Spider))
    assert code_fingerprint.cache_info().currsize == 1


def test_the_fingerprint_follows_the_code_the_vocabularies_and_the_libraries(tmp_path):
    package = shutil.copytree(ROOT / "jobspiders", tmp_path / "jobspiders")
    script = "from jobspiders.store.fingerprint import code_fingerprint as f; print(f())"

    def fingerprint():
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)

    seen = [fingerprint()]
    (package / "__pycache__").mkdir(exist_ok=True)
    (package / "__pycache__" / "later.pyc").write_bytes(b"compiled")
    assert fingerprint() == seen[0]
    for changed in (package / "fields/title.py", package / "data/workplace.toml", tmp_path / "lxml-99.dist-info"):
        with changed.open("a") as file:
            file.write("\n")
        seen.append(fingerprint())
    assert len(set(seen)) == 4


@pytest.mark.parametrize(("platform", "kept_at_once"), [(GreenhouseBoard, 0), (WorkdayBoard, 1)])
def test_a_later_night_takes_the_stored_reading_unless_other_code_made_it(platform, kept_at_once):
    board = platform("quay", [Opening(1, description=ADVERT)])
    with StandIn(board) as web:

        def night():
            return crawl(web, "boards", f"urls={board.url}").record | {"status": None}

        first = night()
        with closing(sqlite3.connect(web.folder / "store.db", isolation_level=None)) as store:
            assert store.execute("SELECT COUNT(*) FROM readings").fetchall() == [(kept_at_once,)]
            assert night() == night() == first
            (body,) = store.execute("SELECT body FROM readings").fetchone()
            marked = codec.compress(codec.decompress(body).replace(b"Lamp Keeper", b"As Stored"))
            store.execute("UPDATE readings SET body = ?", [marked])
            assert night()["title"] == "As Stored"
            store.execute("UPDATE readings SET key = 'of an older release'")
            assert night() == first
            assert store.execute("SELECT body FROM readings").fetchall() == [(body,)]
