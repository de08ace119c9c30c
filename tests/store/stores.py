"""Jobs put straight into a store, and read out of it, with no crawl."""

from dataclasses import replace

from scrapy.settings import Settings

from jobspiders.catalogue import Query, snapshot
from jobspiders.fields.rules import finished_record
from jobspiders.items import Place, Posting, Tracking
from jobspiders.store import postings

LIST = "greenhouse:quay"
DUTIES = "<p>You will trim the wick and wind the clockwork. You will log each ship that passes in the night.</p>"


def posting(number, board="quay", closed=False, **values):
    known = {
        "title": "Lamp Keeper",
        "company": "Tarnwick Lights",
        "places": [Place("Leeds, UK")],
        "description": DUTIES,
    }
    return Posting(
        platform="greenhouse",
        board=board,
        posting_id=number,
        url=f"https://{board}.example/jobs/{number}",
        tracking=Tracking(listed_by=f"greenhouse:{board}", closed=closed),
        **known | values,
    )


def observe(db, run, batch):
    return postings.observe(db, run, [postings.Seen.of(finished_record(replace(each))) for each in batch])


def settings_for(url):
    settings = Settings()
    settings.setmodule("jobspiders.settings")
    settings["JOBSPIDERS_STORE"] = url
    return settings


def read(url, after=None, distinct=False, include_closed=False, **filters):
    """The jobs, and the store's revision."""
    lists = {name: [value] if isinstance(value, str) else value for name, value in filters.items()}
    query = Query.of(lists, None if after is None else str(after), distinct=distinct, include_closed=include_closed)
    with snapshot(settings_for(url), query) as found:
        return list(found.jobs()), found.revision


def told(url, after=None, **options):
    return {int(job.id.rpartition(":")[2]): job.status for job in read(url, after, **options)[0]}
