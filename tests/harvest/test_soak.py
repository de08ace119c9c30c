"""Troubled nights over a few boards, with the feeds of changes replayed against the truth."""

import random
from dataclasses import replace
from itertools import count

from tests.support import crawl, job_page
from tools.boards import GreenhouseBoard, Opening, WorkdayBoard
from tools.standin import Answer, StandIn

TROUBLES = ("blank", "stale", "swap", "list down", "details down", "maintenance", "cut", "all 404")
ROUGH_NIGHTS, CALM_NIGHTS = 6, 2


class OwnSite:
    def __init__(self, name, jobs):
        self.url, self.jobs = f"https://{name}.example/jobs", jobs

    def __call__(self, asked):
        if asked.url == self.url:
            rows = "".join(f'<li><a href="/jobs/{job.number}">{job.title}</a></li>' for job in self.jobs)
            body = f"<ul>{rows}</ul>" if rows else "<p>There are no open positions at the moment.</p>"
            return Answer(f"<html><title>Jobs</title><body><main><h1>Open jobs</h1>{body}</main></body></html>")
        job = next((job for job in self.jobs if asked.url == f"{self.url}/{job.number}"), None)
        return job and Answer(job_page(title=job.title))


class Employer:
    """Its open jobs, which are the truth, and tonight's trouble with serving them."""

    def __init__(self, name, platform, size, numbers):
        self.name, self.platform, self.numbers, self.rng = name, platform, numbers, random.Random(name)
        self.jobs = [self.new_job() for _ in range(size)]
        self.yesterday, self.trouble = self.jobs, None

    def new_job(self):
        number = next(self.numbers)
        return Opening(number, f"Lamp Keeper {number}")

    def pass_a_day(self):
        rng, self.yesterday = self.rng, self.jobs
        kept = [job for job in self.jobs if rng.random() > 0.1]
        self.jobs = [self.new_job(), *(replace(j, title=f"Head {j.title}") if rng.random() < 0.1 else j for j in kept)]
        # Two nights of 404 in a row are taken for the board's end.
        self.trouble = rng.choice([None, None, *(each for each in TROUBLES if each != self.trouble)])

    def __call__(self, asked):
        if self.name not in asked.url or asked.path == "/robots.txt":
            return None
        is_list, shown = asked.path.endswith("/jobs"), self.jobs
        if is_list:
            is_later_page = asked.body and asked.json()["offset"]
            swapped = self.jobs[-1:] + self.jobs[:-1] if is_later_page else self.jobs
            shown = {"blank": [], "stale": self.yesterday, "swap": swapped}.get(self.trouble, shown)
        answer = self.platform(self.name, shown)(asked)
        if self.trouble == ("list down" if is_list else "details down"):
            return Answer("Down", 503)
        if self.trouble == "cut" and is_list:
            return replace(answer, body=answer.body[: len(answer.body) * 2 // 3])
        return {"maintenance": Answer("<h1>We'll be back soon</h1>"), "all 404": None}.get(self.trouble, answer)


def test_no_live_job_closes_and_no_change_is_lost():
    numbers, sizes = count(1000), {GreenhouseBoard: 6, WorkdayBoard: 23, OwnSite: 5}
    kinds = enumerate(list(sizes) * 3)
    employers = [Employer(f"firm{index}", platform, sizes[platform], numbers) for index, platform in kinds]
    urls = ",".join(each.platform(each.name, []).url for each in employers)
    published, withdrawn = {}, set()
    with StandIn(*employers) as web:
        for night in range(1 + ROUGH_NIGHTS + CALM_NIGHTS):
            for each in employers:
                each.trouble = None if night > ROUGH_NIGHTS else each.trouble
                if 0 < night <= ROUGH_NIGHTS:
                    each.pass_a_day()
            truth = {job.number: job.title for each in employers for job in each.jobs}
            ran = crawl(web, "boards", f"urls={urls}", "only=changes", "RETRY_TIMES=1")
            assert ran.code in (0, 4) and "Traceback" not in ran.stderr
            for record in ran.records:
                number = int(record["title"].split()[-1])
                assert number not in withdrawn, (night, record["id"], record["status"])
                if record["status"] == "closed":
                    assert number not in truth, (night, record["id"])
                    withdrawn.add(number)
                    published.pop(number, None)
                else:
                    published[number] = record["title"]
    assert (published, ran.code, ran.records) == (truth, 0, [])
    assert len(withdrawn) > 20
