"""A change is passed over by later runs only once a feed holds it."""

import json

import pytest

from jobspiders.exporters.feeds import WholeFileStorage
from tests.harvest.test_changes import told
from tests.support import scrapy
from tools.boards import GreenhouseBoard, Opening, openings
from tools.standin import Answer, StandIn


def changes_into(web, *flags):
    return scrapy(web, "crawl", "greenhouse", "-a", "board=quay", "-a", "only=changes", *flags)


def test_a_feed_that_cannot_show_a_closing_leaves_it_for_one_that_can():
    board = GreenhouseBoard("quay", openings(3))
    with StandIn(board) as web:
        told(web, board)
        board.jobs = [*board.jobs[1:], Opening(4)]
        changes_into(web, "-O", web.folder / "jobs.jsonld")
        assert told(web, board) == (0, {"closed": 1})


def test_a_feed_without_the_status_never_passes_a_closed_job_for_an_open_one():
    board = GreenhouseBoard("quay", openings(2))
    with StandIn(board) as web:
        told(web, board)
        board.jobs.pop()
        assert changes_into(web, "-O", "-:jsonl", "-s", "FEED_EXPORT_FIELDS=title,url").records == []
        assert told(web, board) == (0, {"closed": 1})


def test_a_run_that_read_no_board_leaves_the_file_as_it_was():
    with StandIn(lambda asked: Answer("Down", 503)) as web:
        feed = web.folder / "changes.jsonl"
        feed.write_text('{"id": "unpublished"}\n')
        assert changes_into(web, "-O", feed).code == 1
        assert feed.read_text() == '{"id": "unpublished"}\n'


def test_half_a_line_from_a_killed_run_swallows_no_record():
    with StandIn(GreenhouseBoard("quay", openings(1))) as web:
        feed = web.folder / "changes.jsonl"
        feed.write_text('{"id": "cut sh')
        changes_into(web, "-o", feed)
        assert json.loads(feed.read_text().splitlines()[1])["status"] == "new"


@pytest.mark.parametrize("overwrite", [True, False])
def test_a_file_changes_only_when_its_feed_is_whole(tmp_path, overwrite):
    feed = tmp_path / "jobs.jsonl"
    feed.write_text("old\n")
    feed.chmod(0o640)
    storage = WholeFileStorage(str(feed), feed_options={"overwrite": overwrite, "format": "jsonl"})
    for end, expected in ((storage.abandon, "old\n"), (storage.store, "new\n" if overwrite else "old\nnew\n")):
        file = storage.open(None)
        file.write(b"new\n")
        end(file)
        assert (feed.read_text(), feed.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (expected, 0o640, [feed])
