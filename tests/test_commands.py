"""The commands as a user meets them: one clear line and the right exit code."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support import ROOT, crawl, parse, scrapy
from tools.boards import GreenhouseBoard, openings
from tools.standin import Answer, StandIn

POSTING = "https://job-boards.greenhouse.io/quay/jobs/1"


@pytest.fixture
def web():
    with StandIn(GreenhouseBoard("quay", openings(3))) as web:
        yield web


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("parse", 2, "give one URL"),
        ("parse lamp-keeper", 2, "is not a URL"),
        ("parse file:///etc/hostname", 2, "not an http or https URL"),
        (f"parse {POSTING} --spidr=x", 2, "no flag --spidr"),
        (f"parse {POSTING} --spider=greenhose", 2, "did you mean 'greenhouse'"),
        (f"parse {POSTING} --spider=lever", 2, "belongs to the greenhouse spider"),
        (f"parse {POSTING} -a limt=3", 2, "no argument 'limt'"),
        (f"parse {POSTING} -s JOBSPIDERS_LLM=gemini", 2, "JOBSPIDERS_LLM"),
        ("parse https://job-boards.greenhouse.io/quay", 3, "list of jobs"),
        ("parse https://job-boards.greenhouse.io/quay/jobs/99", 3, "not found"),
        ("parse https://quay.example/jobs/99", 3, "not found"),
        ("crawl", 2, "name one spider"),
        ("crawl greenhose -a board=quay", 2, "did you mean 'greenhouse'"),
        ("crawl greenhouse", 2, "needs -a board="),
        ("crawl greenhouse -a bord=quay", 2, "did you mean 'board'"),
        ("crawl greenhouse -a board", 2, "NAME=VALUE"),
        ("crawl greenhouse -a board=quay -a limit=0", 2, "limit=0"),
        ("crawl greenhouse -a board=quay -a only=new", 2, "only=changes"),
        ("crawl greenhouse -a board=quay -a shard=0/2", 2, "from 1 to N"),
        ("crawl greenhouse -a board=quay -a only=changes -s JOBSPIDERS_STORE=off", 2, "needs the store"),
        ("crawl greenhouse -a board=quay -s JOBSPIDERS_STORE=mysql://x", 2, "JOBSPIDERS_STORE must be"),
        ("crawl greenhouse -a board=quay -s JOBSPIDERS_ALLOW_PRIVATE=maybe", 2, "not 1 or 0"),
        ("crawl greenhouse -a board=quay -s JOBDIR=state", 2, "JOBDIR"),
        ("crawl greenhouse -a board=quay -O jobs.docx", 2, "docx"),
        (f"crawl greenhouse -a board={POSTING}", 2, "one posting, not a board"),
        ("crawl greenhouse -a board=jobs.lever.co/quay", 2, "is a lever board"),
        ("crawl workday -a board=quay", 2, "give the board's URL"),
        ("crawl boards -a file=missing.txt", 2, "missing.txt"),
        ("status", 1, "no verdict yet"),
    ],
)
def test_bad_input_gets_one_line_and_its_exit_code(web, command, code, words):
    ran = scrapy(web, *command.split())
    assert (ran.code, ran.stdout, ran.stderr.count("\n")) == (code, "", 1), ran.stderr
    assert words in ran.stderr


def test_parse_prints_one_object_and_nothing_else(web):
    ran = parse(web, POSTING)
    assert (json.loads(ran.stdout)["id"], ran.stderr) == ("greenhouse:quay:1", "")
    assert [asked.host for asked in web.log] == ["boards-api.greenhouse.io"]


def test_parse_and_crawl_agree(web):
    crawled = {record["id"]: record for record in crawl(web, "greenhouse", "board=quay", STORE="off").records}
    assert parse(web, POSTING).record == crawled["greenhouse:quay:1"]


def test_a_refusal_by_the_site_is_exit_5(web):
    web.sites = [lambda asked: Answer("Forbidden", 403)]
    assert parse(web, POSTING).code == 5


def test_stock_flags_of_parse_keep_working(web):
    file = web.folder / "one.json"
    ran = parse(web, POSTING, "--pipelines", "--spider=greenhouse", "-O", file)
    assert (ran.code, ran.stdout, [record["title"] for record in json.loads(file.read_text())]) == (
        0,
        "",
        ["Lamp Keeper"],
    )
    api = "https://boards-api.greenhouse.io/v1/boards/quay/jobs/1"
    for flags in (["-c", "parse", "-d", "2"], ["-d", "2"]):
        ran = parse(web, api, "--nocolour", *flags)
        assert "Scraped Items" in ran.stdout and "Lamp Keeper" in ran.stdout, ran.stderr


def test_a_list_file_gives_defaults_and_names_its_bad_rows(web):
    web.sites[0].jobs[0].location = ""
    file = web.folder / "boards.csv"
    file.write_text(f"URL;Country\n{POSTING};Norway\nnot a url;\nhttps://jobs.lever.co/quay;Narnia\n")
    ran = crawl(web, "boards", f"file={file}")
    assert ran.code == 4 and "line 3" in ran.stderr and "line 4: 'Narnia'" in ran.stderr
    (record,) = ran.records
    assert (record["locations"][0]["country"], record["provenance"]["locations"]["source"]) == ("NO", "default")


def test_shards_share_out_the_boards(web):
    web.sites = [GreenhouseBoard(f"quay{number}", openings(1)) for number in range(8)]
    boards = "board=" + ",".join(board.slug for board in web.sites)
    shares = [[each["board"] for each in crawl(web, "greenhouse", boards, f"shard={i}/2").records] for i in (1, 2)]
    assert all(shares) and sorted(shares[0] + shares[1]) == [board.slug for board in web.sites]


def test_status_shows_each_boards_last_verdict(web):
    ran = crawl(web, "greenhouse", "board=quay,pier")
    assert "'jobs/boards/gone': 1" in ran.stderr and "'jobs/field/title/api': 3" in ran.stderr
    status = scrapy(web, "status")
    assert status.code == 4 and "greenhouse:pier: gone (0 found): not found" in status.stdout
    web.sites.append(GreenhouseBoard("pier", openings(2)))
    crawl(web, "greenhouse", "board=pier")
    status = scrapy(web, "status", "--json")
    assert (status.code, [(each["board"], each["found"]) for each in status.records]) == (
        0,
        [("greenhouse:pier", 2), ("greenhouse:quay", 3)],
    )


def test_every_format_is_written_in_one_run(web):
    files = [web.folder / f"jobs.{ending}" for ending in ("json", "jsonl", "csv", "jsonld", "html", "xlsx")]
    ran = scrapy(web, "crawl", "greenhouse", "-a", "board=quay", *(flag for file in files for flag in ("-O", file)))
    assert ran.code == 0 and ran.last_line == "Postings: 3. Boards: 1 complete."
    assert all("Lamp Keeper" in file.read_text() for file in files[:-1]) and files[-1].read_bytes()[:2] == b"PK"
    assert '"complete"' in files[4].read_text()
    assert scrapy(web, "crawl", "greenhouse", "-a", "board=quay", "-o", files[0]).code == 2


def test_a_terminal_gets_progress_and_a_table(web):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "jobspiders", "crawl", "greenhouse", "-a", "board=quay,pier", "-O", "jobs.jsonl"]
    environment = {"PYTHONPATH": str(ROOT), "TERM": "xterm", "COLUMNS": "140", **web.environment}
    with subprocess.Popen(command, cwd=web.folder, env=environment, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    assert process.returncode == 4
    assert b"2/2 boards, 3 postings" in shown and b"Verdict" in shown and b"INFO" not in shown


@pytest.mark.parametrize(("level", "lines"), [("DEBUG", 2), ("INFO", 0)])
def test_each_record_is_logged_by_its_id_only_when_debugging(level, lines):
    with StandIn(GreenhouseBoard("quay", openings(2))) as web:
        ran = crawl(web, "greenhouse", "board=quay", f"LOG_LEVEL={level}")
    assert sum(line in ("greenhouse:quay:1", "greenhouse:quay:2") for line in ran.stderr.splitlines()) == lines
