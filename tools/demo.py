"""`make run`: harvests one URL, or else the sample board of every platform from a stand-in web."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scrapy.utils.project import get_project_settings

from jobspiders.harvest.plan import crawl_plan
from tools.cases import all_cases
from tools.standin import StandIn

FEEDS = ("jobs.jsonl", "jobs.csv", "jobs.html")


def harvest(urls: list[str], environment: dict[str, str], *flags: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        boards = Path(folder, "boards.txt")
        boards.write_text("\n".join(urls), encoding="utf-8")
        feeds = [flag for name in FEEDS for flag in ("-O", name)]
        command = [sys.executable, "-m", "jobspiders", "crawl", "boards", "-a", f"file={boards}", *feeds, *flags]
        code = subprocess.run([*command, "-s", "LOG_LEVEL=WARNING"], env=environment, check=False).returncode
    if code in (0, 4):
        print(f"Wrote {', '.join(FEEDS)}", file=sys.stderr)
    return code


def harvest_samples() -> int:
    samples = [case for case in all_cases() if case.folder.name == "board"]
    settings = get_project_settings()
    plans = [crawl_plan(case.platform, {"board": case.spec["crawl"]}, settings) for case in samples]
    print(f"Harvesting {len(samples)} sample boards, offline", file=sys.stderr)
    with StandIn(*samples) as web:
        return harvest([plan.orders[0].target.url for plan in plans], web.whole_environment, "-s", "DOWNLOAD_DELAY=0")


def main(url: str = "") -> int:
    # A trial must not mark a change as told in the store of the nightly runs.
    return harvest([url], {**os.environ, "JOBSPIDERS_STORE": "off"}) if url else harvest_samples()


if __name__ == "__main__":
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "jobspiders.settings")
    sys.exit(main(*sys.argv[1:]))
