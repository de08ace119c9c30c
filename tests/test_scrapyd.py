"""The egg, deployed with scrapyd-deploy to two Scrapyd processes that share one PostgreSQL."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from tests.postgres import free_port
from tests.support import scrapy
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard, openings
from tools.project import ROOT, copy_of_project
from tools.standin import StandIn

PROGRAMS = Path(sys.executable).parent


class Node:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}/"

    def ask(self, endpoint, form=None):
        data = urlencode(form).encode() if form else None
        with build_opener(ProxyHandler({})).open(self.url + endpoint, data, timeout=120) as response:
            return json.load(response)

    def wait_for(self, endpoint, condition):
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline:
            with suppress(OSError):
                if condition(self.ask(endpoint)):
                    return
            time.sleep(0.2)
        raise TimeoutError((self.folder / "scrapyd.log").read_text())

    @property
    def records(self):
        feeds = (self.folder / "items").rglob("*.jl")
        return [json.loads(line) for feed in feeds for line in feed.read_text(encoding="utf-8").splitlines()]


@contextmanager
def scrapyd(folder, environment):
    folder.mkdir()
    node = Node(folder)
    options = f"bind_address = 127.0.0.1\nhttp_port = {node.port}\nitems_dir = items\npoll_interval = 0.2\n"
    (folder / "scrapyd.conf").write_text(f"[scrapyd]\n{options}")
    command = [PROGRAMS / "scrapyd", "--pidfile=", "--logfile=scrapyd.log"]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            yield node
        finally:
            process.terminate()


def deploy(project, nodes, environment):
    targets = "".join(f"\n[deploy:{node.port}]\nurl = {node.url}\n" for node in nodes)
    (project / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text() + targets)
    for node in nodes:
        node.wait_for("daemonstatus.json", bool)
        command = [PROGRAMS / "scrapyd-deploy", str(node.port)]
        ran = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=True)
        assert json.loads(ran.stdout)["status"] == "ok", ran.stdout  # it exits 0 even when the egg is refused


def test_two_shards_on_two_nodes_find_every_posting_once(tmp_path, postgres_url):
    paid = Opening(900, description="<p>The salary is £41,000 to £46,000 a year.</p>")
    boards = [GreenhouseBoard(f"quay{n}", openings(3, first=n * 10)) for n in range(1, 7)]
    boards += [GreenhouseBoard("paid", [paid]), WorkdayBoard("greyhaven", openings(25))]
    listing = tmp_path / "boards.txt"
    listing.write_text("\n".join([*(board.url for board in boards), "https://job-boards.greenhouse.io/nosuch"]))
    project = copy_of_project(tmp_path / "project")
    version = project / "jobspiders" / "__init__.py"
    version.write_text(version.read_text() + '__version__ = "from-the-egg"\n')

    with StandIn(*boards) as web, ExitStack() as running:
        environment = web.whole_environment | {"JOBSPIDERS_STORE": postgres_url, "no_proxy": "127.0.0.1"}
        nodes = [running.enter_context(scrapyd(tmp_path / name, environment)) for name in ("east", "west")]
        deploy(project, nodes, environment)
        shutil.rmtree(project)
        spiders = nodes[0].ask("listspiders.json?project=jobspiders")["spiders"]
        for shard, node in enumerate(nodes, start=1):
            form = {"project": "jobspiders", "spider": "boards", "file": listing, "only": "changes"}
            assert node.ask("schedule.json", form | {"shard": f"{shard}/2"})["status"] == "ok"
        for node in nodes:
            node.wait_for("listjobs.json?project=jobspiders", lambda jobs: jobs["finished"])
        status = scrapy(web, "status", "--json", STORE=postgres_url)
        assert spiders == scrapy(web, "list").stdout.split()

    assert all(node.records for node in nodes)
    records = [record for node in nodes for record in node.records]
    assert len(records) == len({record["id"] for record in records}) == sum(len(board.jobs) for board in boards)
    assert {record["status"] for record in records} == {"new"}
    assert {asked.headers["User-Agent"] for asked in web.log} == {"jobspiders/from-the-egg"}
    # Both need data files, which stay inside the zipped egg.
    assert [record["salary"]["max"] for record in records if record["salary"]] == [46000]
    assert {record["locations"][0]["country"] for record in records} == {"GB"}
    assert sorted(verdict["outcome"] for verdict in status.records) == ["complete"] * len(boards) + ["gone"]
