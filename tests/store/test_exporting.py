"""`export`, `close` and `status`, as processes."""

import json

import pandas

from tests.harvest.test_changes import change_store
from tests.support import crawl, scrapy
from tools.boards import GreenhouseBoard, Opening
from tools.standin import StandIn


def test_from_a_list_of_boards_to_published_feeds_and_a_retired_board():
    boards = [GreenhouseBoard("quay", [Opening(1), Opening(2, "Cook", "Oslo")]), GreenhouseBoard("dock", [Opening(3)])]
    with StandIn(*boards) as web:
        listing, feed = web.folder / "boards.csv", web.folder / "jobs.jsonl"
        feed.write_text("published\n")
        assert scrapy(web, "export", "-O", feed).code == 1 and feed.read_text() == "published\n"
        listing.write_text(f"url,display_name,logo\n{boards[0].url},Quay,https://quay.example/q.png\n{boards[1].url}\n")
        crawled = {each["id"]: each for each in crawl(web, "boards", f"file={listing}").records}
        web.log.clear()

        names = ["jsonl", "json", "csv", "xlsx", "jsonld", "html", "rss", "xml", "parquet", "indeed.xml:indeed"]
        feeds = [flag for name in names for flag in ("-O", web.folder / f"jobs.{name}")]
        ran = scrapy(web, "export", "--country", "gb", *feeds, feed=feed, JOB_URL="https://pots.example/{id}")
        assert (ran.code, ran.last_line, web.log) == (0, "Jobs: 2. Revision: 3", [])
        assert ran.records == [crawled[each["id"]] | {"status": "unchanged"} for each in ran.records]
        frame = pandas.read_parquet(web.folder / "jobs.parquet").set_index("board")
        assert list(frame.loc["quay", ["company", "company_logo"]]) == ["Quay", "https://quay.example/q.png"]
        for name in ("jsonld", "rss", "indeed.xml"):
            assert "https://pots.example/greenhouse%3Aquay%3A1" in (web.folder / f"jobs.{name}").read_text()

        change_store(
            web, "UPDATE verdicts SET verdict = json_set(verdict, '$.finished_at', '2026-01-01T00:00:00+00:00')"
        )
        ran = scrapy(web, "status", "dock")
        assert ran.code == 4 and "greenhouse:dock: stale" in ran.stdout
        assert [scrapy(web, "close", name).code for name in ("dock", "greenhouse:dock")] == [2, 0]
        assert [(each["board"], each["stale"]) for each in scrapy(web, "status", "--json").records] == [
            ("greenhouse:quay", True)
        ]
        assert scrapy(web, "export", "--after", 3, "-O", web.folder / "changes-%(revision)s.json").code == 0
        assert [each["status"] for each in json.loads((web.folder / "changes-4.json").read_text())] == ["closed"]


def test_a_mistake_or_a_failure_leaves_the_published_file():
    with StandIn(GreenhouseBoard("quay", [Opening(1)])) as web:
        crawl(web, "greenhouse", "board=quay")
        feed = web.folder / "jobs.rss"
        feed.write_text("published")
        for code, flags, settings in [
            (2, ["--after", "9"], {}),
            (2, ["--contry", "GB"], {}),
            (2, [], {"JOB_URL": "https://pots.example/{title}"}),
            (2, [], {"STORE": "off"}),
        ]:
            ran = scrapy(web, "export", *flags, "-O", feed, **settings)
            assert (ran.code, ran.stderr.count("\n"), feed.read_text()) == (code, 1, "published"), ran.stderr
        ran = scrapy(web, "export", "-O", "/dev/full:jsonl")
        assert ran.code == 1 and "could not be written" in ran.last_line
        assert scrapy(web, "export", "--title", "pilot", "-O", feed).code == 0 and "<item>" not in feed.read_text()
