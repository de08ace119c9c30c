"""Every exporter under Scrapy's own feed machinery, which builds each one as late as it can."""

import csv
import gzip
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from jobspiders.exporters.feeds import WholeFileStorage

CRAWL = """
import sys
from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess
from jobspiders.signals import board_finished
from tests.exporters.samples import full_job, verdict

folder, count = sys.argv[1], int(sys.argv[2])

class Demo(Spider):
    name = "demo"

    async def start(self):
        self.crawler.signals.send_catch_log(board_finished, verdict=verdict("demo:early", "gone"))
        for number in range(count):
            yield full_job(number)

exporters = {
    "jsonl": "jsonfeeds.JsonLinesExporter", "json": "jsonfeeds.JsonExporter", "csv": "tables.CsvExporter",
    "xlsx": "tables.XlsxExporter", "jsonld": "jsonld.JsonLdExporter", "html": "report.ReportExporter",
}
packed = {"format": "csv", "postprocessing": ["scrapy.extensions.postprocessing.GzipPlugin"]}
process = AsyncCrawlerProcess({
    "FEED_EXPORTERS": {name: f"jobspiders.exporters.{path}" for name, path in exporters.items()},
    "FEEDS": {f"{folder}/jobs.{name}": {} for name in exporters} | {f"{folder}/jobs.gz": packed},
    "LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False,
})
process.crawl(Demo)
process.start()
"""


@pytest.mark.parametrize("count", [0, 3])
def test_one_crawl_writes_every_format(tmp_path, count):
    command = [sys.executable, "-c", CRAWL, str(tmp_path), str(count)]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    data = {path.suffix: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(data[".jsonl"].splitlines()) == len(json.loads(data[".json"])) == count
    assert len(json.loads(data[".jsonld"])) == count
    assert len(list(csv.DictReader(data[".csv"].decode("utf-8-sig").splitlines()))) == count
    assert gzip.decompress(data[".gz"]) == data[".csv"]
    assert openpyxl.load_workbook(tmp_path / "jobs.xlsx").active.max_row == count + 1
    assert b'"board":"demo:early"' in data[".html"]


def test_runs_that_overlap_never_mix_in_one_file(tmp_path):
    path = tmp_path / "jobs [all].rss"
    earlier, later = (WholeFileStorage(str(path), feed_options={"overwrite": True}) for _ in range(2))
    first, second = earlier.open(None), later.open(None)
    second.write(b"new")
    later.store(second)
    first.write(b"older and longer")
    with pytest.raises(OSError):
        earlier.store(first)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [(path.name, b"new")]
