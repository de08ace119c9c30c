"""Faults in the stages, as the real commands tell them."""

import json
import sqlite3

import pytest

from jobspiders.fields.places import gazetteer
from tests.support import crawl, job_page, parse
from tools.standin import StandIn, pages

BOARD_API = "https://boards-api.greenhouse.io/v1/boards/tarnwick/jobs?content=true&pay_transparency=true"
PAGE = "https://careers.example.org/jobs/1"


def board(*descriptions):
    jobs = [
        {
            "id": number,
            "title": "Lamp Keeper",
            "absolute_url": f"https://job-boards.greenhouse.io/tarnwick/jobs/{number}",
            "location": {"name": "Whitby, UK"},
            "content": description,
        }
        for number, description in enumerate(descriptions, 1)
    ]
    return {BOARD_API: json.dumps({"jobs": jobs, "meta": {"total": len(jobs)}})}


class FullDisk:
    """A Scrapy add-on under which no index of places can be opened or built."""

    def __init__(self):
        gazetteer._connect = lambda path: sqlite3.connect(":memory:").execute("not a database")
        gazetteer._build = self.build

    def build(self, path):
        print("building")
        raise gazetteer.GazetteerError("database or disk is full")


def test_a_description_nested_too_deeply_costs_only_itself():
    with StandIn(pages(board("<ul><li>a" * 5000, "<p>Keep the lights.</p>"))) as web:
        ran = crawl(web, "greenhouse", "board=tarnwick")
    deep, plain = sorted(ran.records, key=lambda record: record["id"])
    assert (ran.code, deep["description_text"], plain["description_text"]) == (0, None, "Keep the lights.")
    assert "nested" in deep["rejected"][0]["value"]
    assert "Traceback" not in ran.stderr


def test_a_board_with_no_gazetteer_fails_with_its_cause_after_one_try():
    with StandIn(pages(board(*["<p>Keep the lights.</p>"] * 5))) as web:
        ran = crawl(web, "greenhouse", "board=tarnwick", addons=[f"{__name__}.FullDisk"])
    assert (ran.code, ran.records, ran.stdout.count("building")) == (1, [], 2)  # in the cache folder, then elsewhere
    assert "disk is full" in ran.last_line
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize(
    "page",
    [
        job_page(jobLocation={"address": "Whitby, UK"}),
        job_page().replace("<body>", "<body><h1>Lamp Keeper</h1><p>Location: Whitby, UK</p>"),
    ],
    ids=["in a stage", "in the page reader"],
)
def test_a_posting_with_no_gazetteer_gets_one_line(page):
    with StandIn(pages({PAGE: page})) as web:
        ran = parse(web, PAGE, addons=[f"{__name__}.FullDisk"])
    assert (ran.code, ran.stderr.count("\n")) == (1, 1)
    assert "place names could not be indexed (database or disk is full)" in ran.last_line
