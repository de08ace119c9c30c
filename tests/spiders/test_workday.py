"""Workday's cap of 2,000, and its payroll codes."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from scrapy.http import TextResponse

from jobspiders.harvest.callbacks import collect
from jobspiders.harvest.steps import Listed, Shortfall, Total
from jobspiders.spiders.workday import WorkdaySpider
from jobspiders.urls import Url
from tests.support import warm_crawl
from tools.boards import WorkdayBoard, openings
from tools.standin import Answer, Asked, StandIn


def listing(board):
    """Follows the list requests alone: the distinct rows, the stated total, and whether a shortfall was declared."""
    spider, target = WorkdaySpider(), WorkdaySpider.route(Url.of(board.url))
    steps, rows, total, short = collect(lambda: spider.read_board(target), 500), set(), 0, False
    while steps:
        match step := steps.pop():
            case Listed():
                rows.add(step.row.posting_id)
            case Total():
                total = max(total, step.count)
            case Shortfall():
                short = True
            case _:
                body = board(Asked("POST", step.url, {}, step.body)).body
                steps += collect(partial(step.callback, TextResponse(step.url, body=body, encoding="utf-8")), 500)
    return len(rows), total, short


def family(job):
    return "big" if job.number <= 2300 else "small"


def hours(job):
    return f"hours{job.number % 2}" if job.number <= 2300 else "hours0"


@pytest.mark.parametrize(
    ("size", "options", "expected"),
    [
        pytest.param(2300, {"cap": None}, (2300, 2300, False), id="no cap"),
        pytest.param(2000, {}, (2000, 2000, False), id="exactly the cap"),
        pytest.param(2650, {}, (2650, 2650, False), id="split once"),
        pytest.param(4300, {"facets": {"jobFamilyGroup": family, "timeType": hours}}, (4300, 4300, False), id="twice"),
        pytest.param(2400, {"facets": {"jobFamilyGroup": family}}, (2100, 2400, True), id="a slice stays capped"),
        pytest.param(2400, {"facets": {}}, (2000, 2000, True), id="no facets"),
        pytest.param(
            2400,
            {"facets": {"jobFamilyGroup": lambda job: job.number > 300 and hours(job), "timeType": hours}},
            (2400, 2400, False),
            id="a facet that leaves postings out is not used",
        ),
    ],
)
def test_the_list_is_whole_or_says_that_it_is_not(size, options, expected):
    assert listing(WorkdayBoard("quay", openings(size), **options)) == expected


def test_a_capped_board_comes_whole_through_the_engine():
    board = WorkdayBoard("quay", openings(2010))
    with StandIn(board) as web:
        ran = warm_crawl(web, "workday", f"board={board.url}")
    assert (ran.code, len({record["id"] for record in ran.records if record["description_text"]})) == (0, 2010)


def test_a_payroll_code_is_no_part_of_the_name():
    names = {
        "GH01 Greyhaven Ltd": "Greyhaven Ltd",
        "0420 Greyhaven Ltd": "Greyhaven Ltd",
        "110 - Greyhaven Ltd": "Greyhaven Ltd",
        "42 Fathoms Ltd": "42 Fathoms Ltd",
        "K9 Patrol": "K9 Patrol",
    }

    def detail(asked):
        if "/job/" in asked.path:
            employer = {"name": list(names)[int(asked.path[-1])]}
            return Answer.json({"jobPostingInfo": {"title": "Keeper"}, "hiringOrganization": employer})
        return None

    board = WorkdayBoard("quay", openings(len(names), first=0))
    with StandIn(detail, board) as web:
        records = sorted(warm_crawl(web, "workday", f"board={board.url}").records, key=lambda each: each["id"])
    assert [each["company"] for each in records] == list(names.values())


def test_an_opening_is_its_requisition_within_a_tenant_and_never_its_title():
    quay, dock = WorkdayBoard("quay", openings(2)), WorkdayBoard("dock", openings(1))

    def partner_site(asked):
        return quay(replace(asked, url=asked.url.replace("/Partners", "/Careers")))

    with StandIn(partner_site, dock) as web:
        ran = warm_crawl(web, "workday", f"board={quay.url},{quay.url.replace('Careers', 'Partners')},{dock.url}")
    assert {record["title"] for record in ran.records} == {"Lamp Keeper"}
    assert sorted(Counter(record["opening_id"] for record in ran.records).values()) == [1, 2, 2]
