"""`make bench`: speed and memory against simulated boards on loopback. docs/performance.md has the method. Linux."""

import os
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from jobspiders.fields.rules import finished_record
from jobspiders.items import Place, Posting
from jobspiders.store import postings, revisions
from jobspiders.store.database import Database
from tools.adverts import adverts
from tools.boards import GreenhouseBoard, WorkdayBoard
from tools.standin import StandIn

BARE_SPIDER = """
from scrapy import Spider

class OneRequest(Spider):
    name = "one"
    start_urls = ["https://boards-api.greenhouse.io/v1/boards/quay0/jobs/1"]

    def parse(self, response):
        return response.json()
"""


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB"


def cost_of(web: StandIn, *arguments: object) -> Cost:
    command = [sys.executable, "-m", *map(str, arguments), "-L", "ERROR"]
    log, started, megabytes = web.folder / "log", time.monotonic(), 0.0
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=web.folder, env=web.whole_environment, stdout=output, stderr=output)
    # The peak comes from /proc, since ru_maxrss would include this process's size at the fork.
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(IndexError):
            megabytes = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024
        time.sleep(0.01)
    _, process.returncode, usage = ended
    assert process.returncode == 0, log.read_text()
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes)


def harvest(web: StandIn) -> Cost:
    listing, feed = web.folder / "boards.txt", web.folder / "jobs.jsonl"
    listing.write_text("\n".join(board.url for board in web.sites))
    cost = cost_of(web, "jobspiders", "crawl", "boards", "-a", f"file={listing}", "-O", feed)
    with feed.open("rb") as lines:
        assert sum(b'"salary":{' in line for line in lines) == sum(len(board.jobs) for board in web.sites)
    return cost


def greenhouse_boards(count: int, size: int) -> list[GreenhouseBoard]:
    return [GreenhouseBoard(f"quay{n}", adverts(size, first=1 + n * size)) for n in range(count)]


def paste() -> None:
    with StandIn(*greenhouse_boards(1, 1)) as web:
        (web.folder / "bare.py").write_text(BARE_SPIDER)
        commands = ("jobspiders", "parse", f"{web.sites[0].url}/jobs/1"), ("scrapy", "runspider", "bare.py")
        rounds = [[cost_of(web, *command).seconds for command in commands] for _ in range(7)]
    ours, bare = map(median, zip(*rounds, strict=True))
    print(f"One pasted URL: {ours:.2f} s; a bare Scrapy spider: {bare:.2f} s")


def volume() -> None:
    for count in (20, 200):
        with StandIn(*greenhouse_boards(count, 250)) as web:
            print(f"{count * 250:,} postings: {harvest(web)}")


def night() -> None:
    tenants = [WorkdayBoard(f"dock{n}", adverts(600, first=10_000 + n * 600)) for n in range(3)]
    with StandIn(*greenhouse_boards(40, 30), *tenants, latency=0.3) as web:
        for which in ("First", "Second", "Third"):
            web.log.clear()
            print(f"{which} night: {harvest(web)}, {len(web.log):,} requests")


def catalogue() -> None:
    """BENCH_POSTINGS sets the store's size. 500,000 take about 5 GB of disk."""
    size, changes = int(os.environ.get("BENCH_POSTINGS", 500_000)), 20
    with StandIn() as web, closing(Database(web.whole_environment["JOBSPIDERS_STORE"])) as db:
        samples = [
            finished_record(
                Posting(
                    posting_id=0, url="", title=each.title, places=[Place(each.location)], description=each.description
                )
            )
            for each in adverts(500)
        ]

        def store(numbers: range, department: str) -> None:
            """Each is a sample's record under another id and employer, since the rules' cost is measured elsewhere."""
            seen = []
            for number in numbers:
                sample, board = samples[number % len(samples)], f"quay{number // 250}"
                posting = replace(sample.posting, platform="greenhouse", board=board, posting_id=number)
                job = replace(sample, id=posting.id, board=board, company=board.title(), department=department)
                job.posting = posting
                seen.append(postings.Seen.of(job))
            postings.observe(db, "bench", seen)

        for start in range(0, size, 500):
            store(range(start, min(start + 500, size)), "Lamps")
        with db.transaction(write=False):
            revision = revisions.latest(db)
        store(range(0, size, size // changes), "Lights")
        for name, flags in (
            ("every job", ()),
            ("filtered", ("--country", "US", "--title", "nurse", "--min-yearly-pay", "150000 USD")),
            ("--after", ("--after", revision)),
        ):
            cost = cost_of(web, "jobspiders", "export", *flags, "-O", "/dev/null:jsonl")
            print(f"Export from {size:,} postings, {name}: {cost}. {(web.folder / 'log').read_text().strip()}")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (paste, volume, night, catalogue)}
    for name in sys.argv[1:] or measures:
        measures[name]()
