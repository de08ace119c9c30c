"""`make check-install`: installs the wheel, or SOURCE, in a clean environment, and uses it outside the checkout."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tools.boards import GreenhouseBoard, Opening
from tools.project import copy_of_project
from tools.standin import StandIn

BOARD = GreenhouseBoard("tarnwick", [Opening(1, description="<p>The salary is £41,000 a year.</p>"), Opening(2)])
FEEDS = ("jobs.json", "jobs.csv", "jobs.xlsx", "jobs.jsonld", "jobs.html")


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


def main(source: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = source or built_wheel(folder)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / "bin"
        subprocess.run([programs / "pip", "install", "-qq", "--disable-pip-version-check", source], check=True)
        do_the_main_job(programs / "jobspiders")
    print(f"Installed from {Path(source).name}: parse, crawl and status work")


if __name__ == "__main__":
    main(*sys.argv[1:])
