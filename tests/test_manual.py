"""The manual stays true, and the make targets that it names work."""

import json
import re
import subprocess
import sys

import pytest

from tools import live, platforms
from tools.boards import GreenhouseBoard, Opening, openings
from tools.cases import all_cases
from tools.project import ROOT
from tools.standin import StandIn

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return path.read_text(encoding="utf-8")


def python(web, *arguments):
    environment = web.whole_environment | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([sys.executable, *arguments], cwd=web.folder, env=environment, capture_output=True, text=True)


def test_the_table_of_platforms_is_current():
    assert text_of(platforms.PAGE) == platforms.renewed(text_of(platforms.PAGE)), "run: make platforms"


def test_the_manual_and_the_code_name_the_same_settings():
    def settings_in(paths):
        return {name for path in paths for name in re.findall(r"JOBSPIDERS_[A-Z_]*[A-Z]", text_of(path))}

    assert settings_in(PAGES) == settings_in((ROOT / "jobspiders").rglob("*.py"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_example_programs_run():
    examples = re.findall(r"```python\n(.*?)```", text_of(ROOT / "docs" / "programs.md"), re.DOTALL)
    with StandIn(GreenhouseBoard("tarnwick", openings(1))) as web:
        printed = [python(web, "-c", example).stdout for example in examples]
    assert printed == [
        "Lamp Keeper Leeds\nlist\n1 complete\n",
        "Lamp Keeper\n",
        "Lamp Keeper\ngreenhouse:tarnwick complete\n",
    ]


def test_make_run_harvests_every_sample_board():
    with StandIn() as web:
        ran = python(web, "-m", "tools.demo")
        assert ran.returncode == 0, ran.stderr
        records = [json.loads(line) for line in text_of(web.folder / "jobs.jsonl").splitlines()]
        assert all(records[0]["title"] in text_of(web.folder / name) for name in ("jobs.csv", "jobs.html"))
    assert {each["platform"] for each in records} >= {each.platform for each in all_cases() if "/board" in each.name}


def test_make_run_takes_a_posting_and_leaves_the_store_alone():
    board = GreenhouseBoard("tarnwick", openings(2))
    with StandIn(board) as web:
        assert python(web, "-m", "tools.demo", f"{board.url}/jobs/2?utm_source=a,b").returncode == 0
        record = json.loads(text_of(web.folder / "jobs.jsonl"))
    assert (record["id"], record["status"]) == ("greenhouse:tarnwick:2", None)


@pytest.mark.parametrize(
    ("jobs", "finding"),
    [(openings(5), None), ([Opening(1, description="")], "no description"), ([], "lists no posting")],
)
def test_make_live_tells_a_sound_spider_from_one_that_drifted(monkeypatch, jobs, finding):
    with StandIn(GreenhouseBoard("tarnwick", jobs)) as web:
        monkeypatch.setattr("os.environ", web.whole_environment)
        found = live.drift("greenhouse", "tarnwick")
    assert finding in found if finding else found is None
