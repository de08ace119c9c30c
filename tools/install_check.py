"""`make check-install`: installs the wheel, or SOURCE, in a clean environment, and uses it outside the checkout."""

import json
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from parsel import Selector

from tools.boards import GreenhouseBoard, Opening
from tools.project import copy_of_project
from tools.standin import StandIn

BOARD = GreenhouseBoard("tarnwick", [Opening(1, description="<p>The salary is £41,000 a year.</p>"), Opening(2)])
FEEDS = ("jobs.json", "jobs.csv", "jobs.xlsx", "jobs.jsonld", "jobs.html", "jobs.rss")
CALLS = f"""
import jobspiders
print(jobspiders.parse("{BOARD.url}/jobs/1").id, len(jobspiders.crawl(["{BOARD.url}"]).rows()))
print(jobspiders.parse(content="# Tile Designer\\n\\nYou will design tiles for us, full time.").title)
"""


def built_wheel(folder: Path) -> str:
    """Built from the source distribution, which checks that too."""
    command = [sys.executable, "-m", "build", "--quiet", "--outdir", folder, copy_of_project(folder / "project")]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return str(next(folder.glob("*.whl")))


def do_the_main_job(program: Path) -> None:
    with StandIn(BOARD) as web:

        def run(*arguments):
            options = {"cwd": web.folder, "env": web.whole_environment, "stdout": subprocess.PIPE, "check": True}
            return subprocess.run([program, *arguments, "-L", "WARNING"], **options).stdout

        pasted = json.loads(run("parse", f"{BOARD.url}/jobs/1"))
        run("crawl", "greenhouse", "-a", f"board={BOARD.slug}", *(f"-O{name}" for name in FEEDS))
        harvested = json.loads((web.folder / "jobs.json").read_bytes())
        assert (pasted["salary"]["min"], pasted["locations"][0]["city"]) == (41000, "Leeds"), pasted
        assert sorted(record["id"] for record in harvested) == [pasted["id"], "greenhouse:tarnwick:2"], harvested
        assert all((web.folder / name).stat().st_size for name in FEEDS)
        assert b"complete" in run("status")
        run("export", "-O", "open.json")
        assert len(json.loads((web.folder / "open.json").read_bytes())) == 2
        called = subprocess.check_output(
            [program.with_name("python"), "-c", CALLS], cwd=web.folder, env=web.whole_environment
        )
        assert called.decode().splitlines() == [f"{pasted['id']} 2", "Tile Designer"], called
        assert served(program, web)["id"] == pasted["id"]


def served(program: Path, web: StandIn) -> dict:
    """The service's record of a posting, once its page has loaded with all that it names."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, get = f"http://127.0.0.1:{port}", build_opener(ProxyHandler({})).open
    command = [program, "serve", "--port", str(port), "-L", "WARNING"]
    with subprocess.Popen(command, cwd=web.folder, env=web.whole_environment) as service:
        try:
            while service.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
                time.sleep(0.2)
            for asset in Selector(get(address).read().decode()).xpath("//link/@href | //@src").getall():
                assert get(f"{address}/{asset}").read()
            asked = json.dumps({"url": f"{BOARD.url}/jobs/1"}).encode()
            return json.load(get(Request(f"{address}/v1/parse", asked, {"Content-Type": "application/json"})))
        finally:
            service.terminate()


def main(source: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = source or built_wheel(folder)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / "bin"
        subprocess.run(
            [programs / "pip", "install", "-qq", "--no-compile", "--disable-pip-version-check", source], check=True
        )
        do_the_main_job(programs / "jobspiders")
    print(f"Installed from {Path(source).name}: the commands, the service and the Python calls work")


if __name__ == "__main__":
    main(*sys.argv[1:])
