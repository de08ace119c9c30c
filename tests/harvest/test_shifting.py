"""A list without a total, which loses a job between two of its pages."""

import pytest

from tests.support import crawl, job_page
from tools.standin import Answer, StandIn

PAGE_SIZE = 2


def icims(asked, jobs):
    if asked.path == "/jobs/search":
        page = int(asked.query["pr"])
        link = '<li class="iCIMS_JobCardItem"><div class="title"><a href="/jobs/{}/driver/job">Driver</a></div></li>'
        caption = f"Page {page + 1} of {-(-len(jobs) // PAGE_SIZE)}"
        header = f'<div class="iCIMS_SearchResultsHeader"><h2>{caption}</h2></div>'
        return page, Answer(header + "".join(map(link.format, jobs[page * PAGE_SIZE :][:PAGE_SIZE])))
    return None, Answer(job_page(title="Driver")) if any(f"/jobs/{job}/" in asked.path for job in jobs) else None


def teamtailor(asked, jobs):
    if asked.path == "/jobs.json":
        page, site = int(asked.query.get("page", 0)), f"https://{asked.host}"
        rest = jobs[page * PAGE_SIZE :]
        items = [{"url": f"{site}/jobs/{job}-driver", "title": "Driver"} for job in rest[:PAGE_SIZE]]
        onward = {"next_url": f"{site}/jobs.json?page={page + 1}"} if rest[PAGE_SIZE:] else {}
        return page, Answer.json({"items": items, **onward})
    return None, Answer(job_page(title="Driver")) if any(f"/jobs/{job}" in asked.path for job in jobs) else None


class Board:
    def __init__(self, platform):
        self.platform, self.jobs, self.passes = platform, [1, 2, 3, 4, 5, 6], 0
        self.after_first_page = lambda: None

    def __call__(self, asked):
        page, answer = self.platform(asked, self.jobs)
        if page == 0:
            self.passes += 1
            self.after_first_page()
        return answer

    def night(self, web):
        self.passes = 0
        ran = crawl(web, self.platform.__name__, "board=quillon")
        closed = [int(record["id"][-1]) for record in ran.records if record["status"] == "closed"]
        return ran.verdict["outcome"], len(ran.records), closed, self.passes


@pytest.mark.parametrize("platform", [icims, teamtailor])
def test_the_job_that_moves_out_of_view_stays_open(platform):
    board = Board(platform)
    with StandIn(board) as web:
        assert board.night(web) == ("complete", 6, [], 1)
        board.after_first_page = lambda: setattr(board, "jobs", [2, 3, 4, 5, 6])
        assert board.night(web) == ("complete", 6, [], 1)
        assert board.night(web) == ("complete", 6, [1], 1)
        assert board.night(web) == ("complete", 5, [], 1)
