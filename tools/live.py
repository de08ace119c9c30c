"""`make live`: tries a few postings from one public board on each platform, to see which spiders have drifted.

It needs a network. The tests run it only against a stand-in.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.platforms import documented_spiders

POSTINGS = 3


def jobspiders(*arguments: str) -> tuple[str, str | None]:
    """The command's output, and its last words if it failed."""
    command = [sys.executable, "-m", "jobspiders", *arguments, "-s", "JOBSPIDERS_STORE=off", "-s", "LOG_LEVEL=ERROR"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("JOBSPIDERS_LLM")}
    ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    return ran.stdout, ran.stderr.strip().rpartition("\n")[2] if ran.returncode else None


def drift(platform: str, board: str) -> str | None:
    """What is wrong with a platform's spider, if anything."""
    with tempfile.TemporaryDirectory() as folder:
        feed = Path(folder, "jobs.json")
        _, failure = jobspiders("crawl", platform, "-a", f"board={board}", "-a", f"limit={POSTINGS}", "-O", str(feed))
        if failure:
            return failure
        records = json.loads(feed.read_text(encoding="utf-8"))
    if not records:
        return "the board lists no posting; try another"
    if bare := [record["url"] for record in records if not record["description_text"]]:
        return f"no description for {bare[0]}"
    output, failure = jobspiders("parse", records[0]["url"])
    if failure:
        return failure
    alone = json.loads(output)
    differing = [key for key in ("id", "title") if alone[key] != records[0][key]]
    return f"parse and crawl disagree on the {differing[0]} of {records[0]['url']}" if differing else None


def main(names: list[str]) -> int:
    spiders = documented_spiders()
    if unknown := set(names) - spiders.keys():
        print(f"There is no platform {unknown.pop()!r}; choose from {', '.join(spiders)}", file=sys.stderr)
        return 2
    failed = False
    for name in names or spiders:
        board = spiders[name].about.live_board
        problem = drift(name, board) if board else None
        failed |= problem is not None
        outcome = f"CHECK  {problem}" if problem else "ok" if board else "not tried: no public board is known"
        print(f"{name:<16} {outcome}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
