"""The calls from Python."""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware

import jobspiders
from jobspiders.exporters.columns import COLUMNS
from jobspiders.harvest.ledger import Ledger
from jobspiders.reader.shared import shared_reader
from tests.scripted_model import Raw, ScriptedModel
from tests.support import crawl, job_page, parse
from tools.boards import GreenhouseBoard, openings
from tools.project import ROOT
from tools.standin import Answer, StandIn, pages

PAGE = "https://jobs.tarnwick.example/jobs/7"
BOARD = GreenhouseBoard("tarnwick", openings(3))
POSTING = f"{BOARD.url}/jobs/1"


@pytest.fixture
def web():
    with StandIn(BOARD) as web:
        environment = web.whole_environment | {"JOBSPIDERS_BACKOFF": "0.01", "PYTHONPATH": str(ROOT)}
        with mock.patch.dict(os.environ, environment, clear=True):
            yield web


def kind_of(url, **options):
    with pytest.raises(jobspiders.ParseError) as raised:
        jobspiders.parse(url, **options)
    return pickle.loads(pickle.dumps(raised.value)).kind


def program(source):
    ran = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0 and "Traceback" not in ran.stderr, ran.stderr
    return ran.stdout.split()


def test_a_call_gives_the_commands_record_from_any_thread_or_loop(web):
    async def inside_a_loop():
        return [jobspiders.parse(POSTING), *await asyncio.gather(*map(jobspiders.aparse, [POSTING] * 2))]

    with ThreadPoolExecutor(4) as pool:
        jobs = [*pool.map(jobspiders.parse, [POSTING] * 4), *asyncio.run(inside_a_loop())]
    assert [job.as_record() for job in jobs] == [parse(web, POSTING).record] * 7


def test_a_crawl_has_rows_and_verdicts_and_uses_up_no_change(web):
    crawled = jobspiders.crawl([BOARD.url, BOARD.url, "https://job-boards.greenhouse.io/nobody"])
    assert sorted(verdict.outcome for verdict in crawled.verdicts) == ["complete", "gone"]
    assert [tuple(row) for row in crawled.rows()] == [COLUMNS] * 3
    assert {(row["city"], type(row["latitude"]), row["status"]) for row in crawled.rows()} == {("Leeds", float, None)}
    assert "3 jobs" in repr(crawled) and "greenhouse:nobody: gone" in repr(crawled)
    assert len(asyncio.run(jobspiders.acrawl(BOARD.url, limit=2)).jobs) == 2
    assert jobspiders.crawl([]).jobs == []
    assert len(jobspiders.crawl(f"{BOARD.url}, {BOARD.url}/").jobs) == 3
    assert len(crawl(web, "boards", f"urls={BOARD.url}", "only=changes").records) == 3


def test_each_failure_has_its_kind(web):
    closed = "<html><body><h1>Lamp Keeper</h1><p>This job is no longer available.</p></body></html>"
    answers = {"closed": closed, "not_a_job": "<html><body><p>Hello</p></body></html>"}
    answers |= {"blocked": Answer("No", 403), "failed": Answer("Oops", 500)}
    web.sites.append(pages({f"{PAGE}-{kind}": answer for kind, answer in answers.items()}))
    assert [kind_of(f"{PAGE}-{kind}") for kind in answers] == list(answers)
    assert [kind_of(url) for url in (PAGE, BOARD.url, "file:///advert.html", web.address)] == [
        *("not_found", "list", "refused", "refused")
    ]
    assert sum(asked.url.endswith("-failed") for asked in web.log) == 3  # a paste has less patience than a crawl


def test_a_mistaken_call_says_what_is_wrong(web):
    with pytest.raises(ValueError, match="did you mean JOBSPIDERS_BROWSER"):
        jobspiders.parse(POSTING, settings={"JOBSPIDERS_BROWSR": "off"})
    with pytest.raises(TypeError, match="read_bytes"):
        jobspiders.parse(content=ROOT)
    with pytest.raises(jobspiders.ParseError, match="nan"):
        jobspiders.crawl([BOARD.url, float("nan")])
    assert not web.log


def test_one_calls_settings_are_not_anothers(web):
    own_page = f"{web.address}/jobs/7"
    web.sites.append(pages({own_page: job_page()}))
    del os.environ["http_proxy"]
    assert jobspiders.parse(own_page, settings={"JOBSPIDERS_ALLOW_PRIVATE": True}).title == "Lamp Keeper"
    assert kind_of(own_page) == "refused" and len(web.log) == 1


def test_no_cookie_jar_outlives_its_read(web):
    cookie = {"Set-Cookie": "who=first; Path=/"}
    answers = {PAGE: Answer(job_page(), headers=cookie), f"{PAGE}0": Answer("Oops", 500, cookie)}
    web.sites.append(pages(answers | {f"{PAGE}1": Answer.redirect(PAGE, **cookie)}))
    assert jobspiders.parse(PAGE).title == jobspiders.parse(PAGE).title
    assert not any(asked.headers["Cookie"] for asked in web.log)
    assert kind_of(f"{PAGE}0") == "failed" and jobspiders.parse(f"{PAGE}1") and jobspiders.crawl(BOARD.url).jobs
    assert web.log[-1].headers["Cookie"] is None and any(asked.headers["Cookie"] for asked in web.log)
    assert not shared_reader()._open.crawler.get_downloader_middleware(CookiesMiddleware).jars


def test_a_model_is_asked_again_after_an_outage(web, monkeypatch):
    monkeypatch.setattr("jobspiders.llm.client.FIRST_PAUSE", 0)
    web.sites.append(pages({PAGE: job_page("<p>You get a boat licence and a cottage.</p>")}))
    del os.environ["http_proxy"]
    with ScriptedModel(Raw(401), {"benefits": ["a cottage"]}) as model:
        benefits = [jobspiders.parse(PAGE, settings=model.settings).benefits for _ in range(2)]
    assert benefits == [[], ["a cottage"]]


def test_a_cancelled_call_sends_no_more_requests(web):
    web.sites.append(pages({PAGE: Answer("Oops", 500, delay=0.3)}))

    async def give_up():
        reading = asyncio.ensure_future(jobspiders.aparse(PAGE))
        while not web.log:
            await asyncio.sleep(0.01)
        reading.cancel()

    asyncio.run(give_up())
    time.sleep(0.6)
    assert len(web.log) == 1 and shared_reader().is_idle


def test_a_bug_in_a_harvest_fails_its_call_and_no_other(web):
    with mock.patch.object(Ledger, "admit", side_effect=KeyError("a bug")):
        assert kind_of(POSTING) == "failed"
    assert jobspiders.parse(POSTING).title == "Lamp Keeper"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_the_callers_process_is_left_as_it_was(web):
    source = f"""
import logging, multiprocessing.pool, signal, socket, sys, os
import jobspiders
print("scrapy" in sys.modules or "asyncio" in sys.modules)
def state():
    return logging.root.handlers[:], logging.root.level, *map(signal.getsignal, (signal.SIGINT, signal.SIGTERM))
before = state()
with multiprocessing.pool.ThreadPool(8) as pool:
    print(*{{job.id for job in pool.map(jobspiders.parse, [{POSTING!r}] * 8)}}, state() == before)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(jobspiders.parse, [{POSTING!r}]).id)

# A name that cannot be looked up when it is checked, and leads to the stand-in's own port when it is dialled.
del os.environ["http_proxy"]
def no_answer(*_):
    raise socket.gaierror
socket.getaddrinfo, socket.gethostbyname = no_answer, lambda name: "127.0.0.1"
try:
    jobspiders.parse("http://jobs.tarnwick.example:{web.address.rpartition(":")[2]}/dialled")
except jobspiders.ParseError as error:
    print(error.kind)
"""
    assert program(source) == ["False", "greenhouse:tarnwick:1", "True", "greenhouse:tarnwick:1", "failed"]
    assert "/dialled" not in [asked.path for asked in web.log]


def test_the_calls_work_inside_and_after_the_callers_own_crawl(web):
    source = f"""
import jobspiders, scrapy.crawler
class Own(scrapy.Spider):
    name = "own"
    async def start(self):
        print((await jobspiders.aparse({POSTING!r})).id)
        try:
            jobspiders.parse({POSTING!r})
        except RuntimeError:
            print("would-block")
        yield {{}}
process = scrapy.crawler.AsyncCrawlerProcess(
    {{"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}}
)
process.crawl(Own)
process.start()
print(jobspiders.parse({POSTING!r}).id)
"""
    assert program(source) == ["greenhouse:tarnwick:1", "would-block", "greenhouse:tarnwick:1"]


def test_the_command_gives_its_version():
    ran = subprocess.run([sys.executable, "-m", "jobspiders", "--version"], capture_output=True, text=True, cwd=ROOT)
    assert ran.stdout == f"jobspiders {jobspiders.__version__}\n"
