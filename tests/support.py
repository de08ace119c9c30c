"""Runs the product against a stand-in web.

`parse`, `crawl` and `scrapy` run the real command in a process of its own. `warm_parse` and `warm_crawl` run the same
engine in this process, at a fifth of the cost, but write no feed and so tell no change.
"""

import json
import logging
import multiprocessing
import os
import re
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from io import StringIO
from itertools import count
from pathlib import Path
from unittest import mock

from tools.project import ROOT
from tools.standin import StandIn

# Forking from a process that has already loaded the code saves a second on every run.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["tests.support", "tests.preload"])
_numbers = count()


@dataclass
class Ran:
    code: int
    stdout: str
    stderr: str
    records: list[dict]
    verdicts: list[dict]

    @property
    def last_line(self):
        return self.stderr.strip().splitlines()[-1]

    @property
    def record(self):
        assert self.code == 0 and len(self.records) == 1, self.stderr
        return self.records[0]

    @property
    def verdict(self):
        assert len(self.verdicts) == 1, self.stderr
        return self.verdicts[0]


class VerdictLog:
    """A Scrapy add-on that writes each verdict to a file for the test to read."""

    @classmethod
    def from_crawler(cls, crawler):
        from jobspiders.signals import board_finished

        addon = cls()
        crawler.signals.connect(addon.write, board_finished)
        return addon

    def write(self, verdict):
        with Path(os.environ["VERDICT_LOG"]).open("a") as file:
            print(json.dumps(vars(verdict)), file=file)


class Running:
    """`scrapy ARGUMENTS` under way. Each of `settings` becomes a JOBSPIDERS_* environment variable."""

    def __init__(self, web: StandIn, *arguments, feed: Path | None = None, environment=None, addons=(), **settings):
        self._stem, self._feed = web.folder / f"run{next(_numbers)}", feed
        env = _environment(web, settings) | {"VERDICT_LOG": f"{self._stem}.verdicts"} | (environment or {})
        addons = dict.fromkeys(["tests.support.VerdictLog", *addons], 0)
        arguments = [*map(str, arguments), "-s", f"ADDONS={json.dumps(addons)}"]
        self.process = _processes.Process(target=_execute, args=(arguments, env, str(self._stem)))
        self.process.start()

    @property
    def stderr(self):
        return _text(self._stem.with_suffix(".err"))

    def wait(self, seconds=120) -> Ran:
        self.process.join(seconds)
        if self.process.is_alive():
            self.process.kill()
            raise TimeoutError(self.stderr)
        code = self.process.exitcode
        stdout, stderr, verdicts = (_text(self._stem.with_suffix(end)) for end in (".out", ".err", ".verdicts"))
        feed = _text(self._feed) if self._feed else stdout if stdout.startswith("{") else ""
        return Ran(code, stdout, stderr, _objects(feed) if code >= 0 else [], _objects(verdicts))


@dataclass
class Service:
    running: Running
    port: int

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self, path, body=None, **headers):
        """GET, or POST a body. A dict goes as JSON. The answer also has `.text` and, if it is JSON, `.json`."""
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content_Type": "application/json", **headers}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET" if body is None else "POST", path, body, named)
            answer = connection.getresponse()
            answer.text = answer.read().decode()
        answer.json = json.loads(answer.text) if "json" in answer.getheader("Content-Type", "") else None
        return answer

    def parse(self, url, **headers):
        return self.ask("/v1/parse", {"url": url}, **headers)


@contextmanager
def serving(web, *flags, **settings):
    """`scrapy serve` on a free port, for the length of a `with` block."""
    running, deadline = Running(web, "serve", "--port", 0, *flags, **settings), time.monotonic() + 120
    try:
        while not (ready := re.search(r"Serving on .*:(\d+)/", running.stderr)):
            assert running.process.is_alive() and time.monotonic() < deadline, running.stderr
            time.sleep(0.02)
        yield Service(running, int(ready[1]))
    finally:
        running.process.terminate()
        running.wait()


def scrapy(web, *arguments, **settings) -> Ran:
    return Running(web, *arguments, **settings).wait()


def parse(web, url, *flags, **settings) -> Ran:
    return scrapy(web, "parse", url, *flags, **settings)


def start_crawl(web, spider, *arguments, **settings) -> Running:
    """`scrapy crawl SPIDER -O FILE`. An UPPER_CASE=value argument goes behind -s, any other behind -a."""
    feed = web.folder / f"feed{next(_numbers)}.jsonl"
    flags = [flag for each in arguments for flag in ("-s" if each[0].isupper() else "-a", each)]
    return Running(web, "crawl", spider, *flags, "-O", feed, feed=feed, **settings)


def crawl(web, spider, *arguments, **settings) -> Ran:
    return start_crawl(web, spider, *arguments, **settings).wait()


def warm_parse(web, url=None, content=None, **settings) -> Ran:
    """As `parse`. `content` is an advert in hand."""
    from jobspiders.commands.parse import EXIT_CODES

    ran = _read(web, lambda reader: reader.paste(url, content), settings)
    ran.code = 0 if ran.records else EXIT_CODES.get(ran.verdict["outcome"], 1)
    return ran


def warm_crawl(web, spider, *arguments, **settings) -> Ran:
    """As `crawl`."""
    from jobspiders.harvest.plan import crawl_plan

    given = dict(each.split("=", 1) for each in arguments)
    own = {name: given.pop(name) for name in list(given) if name.isupper()}
    ran = _read(web, lambda reader: reader.submit(crawl_plan(spider, given, reader.settings)), settings, own)
    outcomes = {verdict["outcome"] for verdict in ran.verdicts}
    ran.code = 0 if outcomes <= {"complete", "empty"} else 4 if outcomes & {"complete", "empty", "partial"} else 1
    return ran


def _read(web, start, settings, scrapy_settings=None) -> Ran:
    """Each read has a crawler of its own, so that no test meets another's robots.txt or pause."""
    from jobspiders.reader import Reader
    from jobspiders.reader.shared import settings_with

    log = logging.StreamHandler(StringIO())
    log.setLevel(logging.WARNING)
    logging.root.addHandler(log)
    with mock.patch.dict(os.environ, _environment(web, settings), clear=True):
        reader = Reader(settings_with(scrapy_settings or {}))
        try:
            results = start(reader).result(120)
        finally:
            reader.close().result(120)
            logging.root.removeHandler(log)
    records = json.loads(json.dumps([job.as_record() for job in results.jobs]))
    last_line = max(results.verdicts, key=lambda verdict: not verdict.is_good)
    return Ran(0, "", f"{log.stream.getvalue()}{last_line}", records, [vars(each) for each in results.verdicts])


def _environment(web, settings):
    own = {f"JOBSPIDERS_{name}": str(value) for name, value in {"BACKOFF": 0.01, **settings}.items()}
    return web.whole_environment | own


def job_page(description="<p>You will look after the harbour lights and keep their log.</p>", **properties) -> str:
    """A page that holds one schema.org JobPosting."""
    posting = {"@context": "https://schema.org", "@type": "JobPosting", "title": "Lamp Keeper"}
    data = json.dumps({**posting, "description": description, **properties}).replace("<", "\\u003c")
    return f'<html><head><script type="application/ld+json">{data}</script></head><body></body></html>'


def _execute(arguments, environment, stem):
    from scrapy.cmdline import execute

    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, end in ((1, "out"), (2, "err")):
        os.dup2(os.open(f"{stem}.{end}", os.O_WRONLY | os.O_CREAT), descriptor)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    execute(["scrapy", *arguments])


def _text(path):
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _objects(lines):
    return [json.loads(line) for line in lines.split("\n") if line]
