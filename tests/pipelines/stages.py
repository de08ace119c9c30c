"""Runs a posting through the stages, with a model's answer given and not asked for."""

from scrapy.crawler import Crawler
from scrapy.spiders import Spider
from scrapy.statscollectors import MemoryStatsCollector

from jobspiders.items import Posting
from jobspiders.pipelines.employer import ClassifyEmployer, ReadEmployer
from jobspiders.pipelines.fields import CheckFields, ReadFields
from jobspiders.pipelines.final import FinalGate
from jobspiders.pipelines.model import FillGaps
from jobspiders.pipelines.page import ReadPointedPage
from jobspiders.pipelines.placeholders import DropPlaceholders
from jobspiders.pipelines.places import CheckRemoteArea, ReadPlaces, ReadRemoteArea, ResolvePlaces
from jobspiders.pipelines.reading import ReadText
from jobspiders.pipelines.salary import ReadSalary, VerifySalary

RULES = (ReadText, ReadEmployer, ReadPlaces, ReadSalary, ReadFields, ReadRemoteArea)
GATES = (ReadPointedPage, DropPlaceholders, VerifySalary, ClassifyEmployer, ResolvePlaces, CheckFields, CheckRemoteArea)


class GivenAnswer:
    def __init__(self, answer):
        self.answer, self.asked = answer, []

    async def get(self, prompt, *, may_call):
        self.asked.append((prompt, may_call))
        return self.answer


def posting(description="<p>Come and help us.</p>", **values):
    defaults = {"posting_id": 7, "url": "https://jobs.example.com/jobs/7", "title": "Team Member"}
    return Posting(platform="demo", board="quillon", description=description, **defaults | values)


def read(*args, **values):
    item = posting(*args, **values)
    for stage in RULES:
        item = stage().process_item(item)
    return item


def fill_gaps(job, answers):
    try:
        FillGaps(answers).process_item(job).send(None)
    except StopIteration as done:
        return done.value


def final_gate():
    return FinalGate(MemoryStatsCollector(Crawler(Spider)))


def after(answer, *args, gates=GATES, final=None, **values):
    job = fill_gaps(read(*args, **values), GivenAnswer(answer))
    for gate in gates:
        job = gate().process_item(job)
    return (final or final_gate()).process_item(job)


def reasons(job):
    return [(rejection["field"], rejection["reason"]) for rejection in job.rejected]


def places(job):
    return [(place["city"], place["country"]) for place in job.locations]


def pay(job):
    return job.salary and tuple(job.salary[key] for key in ("min", "max", "currency", "period"))
