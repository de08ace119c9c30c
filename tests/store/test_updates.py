"""`updated` means that the source says something else that shows in the record."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from jobspiders.fields.rules import finished_record
from jobspiders.harvest.routing import generic_board, generic_page
from jobspiders.items import Job, Pay, Place, Tracking
from jobspiders.pipelines.updates import is_update
from jobspiders.store import codec, history, postings
from jobspiders.store.database import Database
from jobspiders.store.fingerprint import package_fingerprint
from jobspiders.urls import Url
from jobspiders.verdicts import Verdict
from tests.harvest.test_changes import change_store, details_fetched, told
from tests.store.stores import DUTIES, observe, posting
from tests.support import crawl, job_page, scrapy
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard, openings
from tools.standin import StandIn, pages


@pytest.mark.parametrize(
    ("old", "new", "by_this_release", "after_an_upgrade"),
    [
        ({}, {"title": "Head Keeper"}, True, True),
        ({}, {"description": DUTIES.replace("wick", "sails")}, True, True),
        ({}, {"places": [Place("York, UK")]}, True, True),
        ({"pay": [Pay(10, 12, "GBP", "hour")]}, {"pay": [Pay(11, 13, "GBP", "hour")]}, True, True),
        ({}, {"description": f"{DUTIES}<p>We give you boots.</p>"}, True, False),
        ({}, {"department": "Lamps", "pay": [Pay(10, 12, "GBP", "hour")]}, True, False),
        ({"source": "selector"}, {"source": "selector", "title": "Keeper"}, True, False),
        ({}, {"description": f'<div class="v2">{DUTIES}<img src="https://cdn.example/a.png?s=2"></div>'}, False, False),
        (
            {"company_logo": "https://cdn.example/l.png?s=1"},
            {"company_logo": "https://cdn.example/l.png?s=2"},
            False,
            False,
        ),
        ({"posted_at": "3 days ago"}, {"posted_at": "4 days ago"}, False, False),
        ({}, {"display_name": "Quay", "updated_at": "2026-05-01", "fallback_places": [Place("Oslo")]}, False, False),
    ],
)
def test_what_is_an_update(old, new, by_this_release, after_an_upgrade):
    job = finished_record(posting(1, **new))
    stored = [replace(posting(1, **old), tracking=Tracking(read_by=code)) for code in (package_fingerprint(), "")]
    assert [is_update(job, each) for each in stored] == [by_this_release, after_an_upgrade]


class Shout:
    def process_item(self, item: Job):
        item.title += "!"
        return item


def test_a_record_is_recalled_only_while_all_that_it_rests_on_holds():
    def plant():
        with closing(sqlite3.connect(web.folder / "store.db")) as store, store:
            (body,) = store.execute("SELECT body FROM records").fetchone()
            planted = codec.compress(codec.decompress(body).replace(b"Lamp Keeper", b"Recalled"))
            store.execute("UPDATE records SET body = ?", [planted])

    own_stage = "ITEM_PIPELINES=" + json.dumps({f"{__name__}.Shout": 750})  # beside the project's stages
    with StandIn(GreenhouseBoard("quay", openings(1))) as web:
        first = crawl(web, "greenhouse", "board=quay").record
        plant()
        assert crawl(web, "greenhouse", "board=quay").record["title"] == "Recalled"
        again = crawl(web, "greenhouse", "board=quay", MAX_MONTHLY_CNY=5).record
        assert (again["title"], again["status"], again["revision"]) == ("Lamp Keeper", "unchanged", first["revision"])
        assert [crawl(web, "greenhouse", "board=quay", own_stage).record["title"] for _ in "ab"] == ["Lamp Keeper!"] * 2


@pytest.mark.parametrize("platform", [GreenhouseBoard, WorkdayBoard])
def test_damaged_rows_are_exported_heal_and_still_close(platform):
    board = platform("quay", openings(4))
    with StandIn(board) as web:
        told(web, board)
        change_store(web, "UPDATE records SET body = x'00' WHERE id LIKE '%1' OR id LIKE '%2' OR id LIKE '%3'")
        change_store(web, "UPDATE sources SET body = 'text' WHERE id LIKE '%2' OR id LIKE '%3' OR id LIKE '%4'")
        change_store(web, "UPDATE verdicts SET verdict = '{'")
        damaged = scrapy(web, "export").records
        assert [record["title"] for record in damaged] == ["Lamp Keeper"] * 4
        del board.jobs[2:]
        assert told(web, board) == (0, {"closed": 2})
        healed = scrapy(web, "export", "--after", max(record["revision"] for record in damaged))
        assert [bool(each["description_text"]) for each in healed.records if not each["closed_at"]] == [True, True]
        assert "damaged" not in healed.stderr
        details_fetched(web)
        assert (told(web, board), details_fetched(web)) == ((0, {}), 0)


def test_a_page_that_turns_out_to_be_a_platforms_posting_keeps_its_history():
    url, board = "https://quay.example/keeper", GreenhouseBoard("quay", openings(1))
    frame = '<iframe src="https://boards.greenhouse.io/embed/job_app?for=quay&token=1"></iframe>'
    with StandIn(pages({url: job_page()}), board) as web:
        first = crawl(web, "boards", f"urls={url}").record
        change_store(web, "UPDATE postings SET read_by = 'an older release', first_seen_at = 1767225600")
        web.sites[0] = pages({url: f"<html><body>{frame}</body></html>"})
        moved = crawl(web, "boards", f"urls={url}").record
        assert [record["id"] for record in scrapy(web, "export").records] == [moved["id"]] != [first["id"]]
    assert (moved["status"], moved["first_seen_at"]) == ("unchanged", "2026-01-01T00:00:00+00:00")


def test_a_site_that_gains_a_spider_keeps_its_postings_and_each_former_id_closes_in_time():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web, closing(Database(web.whole_environment["JOBSPIDERS_STORE"])) as db:
        site = generic_board(Url.of(board.url)).key
        for number in (1, 2):
            page = generic_page(Url.of(f"{board.url}/jobs/{number}"))
            older = replace(posting(page.posting_id, page.board), platform="generic", url=page.url, source="selector")
            older.tracking = Tracking(listed_by=site, read_by="an older release")
            observe(db, "old", [older])
        postings.mark_told(db, "old")
        history.save_verdict(db, Verdict(board=site, asked=site, url=board.url, outcome="complete", finished_at="2099"))
        assert told(web, board) == (0, {})
        board.jobs = [Opening(1, "Head Keeper")]
        nights = [crawl(web, "boards", f"urls={board.url}", "only=changes").records for _ in range(3)]
    assert sorted((each["platform"], each["id"][-1], each["status"]) for night in nights for each in night) == [
        ("generic", "1", "closed"),
        ("generic", "2", "closed"),
        ("greenhouse", "1", "updated"),
        ("greenhouse", "2", "closed"),
    ]
