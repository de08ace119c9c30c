"""SuccessFactors' older portals, whose XML feed holds the whole board."""

import re
from dataclasses import replace

from jobspiders.platforms import Answer, Data, Posting, Steps, Target, fetch, iso_date, posting_from_fields, whole_list

_UNFILLED = re.compile(r"\[\[\w+\]\]")  # a portal's feed leaves the template's tokens in
_CDATA_OR_NAMELESS = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<>[^<]{0,1000}</>", re.DOTALL)
_DAY_FIRST = re.compile(r"(?:1[3-9]|[23]\d)/\d\d?/")
_FOR_SEARCHING = re.compile(r" of search$", re.IGNORECASE)  # a filter may be labelled "Country of Search"


def posting_url(page: str, job: str) -> str:
    return f"{page}&career_ns=job_listing&career_job_req_id={job}"


def read_feed(target: Target) -> Steps:
    def read(feed: Answer) -> list[Data]:
        return feed.replace(body=_CDATA_OR_NAMELESS.sub(rb"\1", feed.body)).xml_rows("Job-Listing", "Job")

    jobs = yield from fetch(f"{target['portal']}&career_ns=job_listing_summary&resultType=XML", read)
    day_first = any(_DAY_FIRST.match(str(job("Posted-Date"))) for job in jobs)  # nothing else tells the order
    yield from whole_list(jobs, lambda job: _posting(job, target, day_first=day_first), target)


def _posting(job: Data, target: Target, *, day_first: bool) -> Posting:
    filters = [Data(each) for each in job().values() if isinstance(each, dict)]
    fields = [(_FOR_SEARCHING.sub("", each("label") or ""), each("value")) for each in filters]
    fields += [(key, value) for key, value in job().items() if key != "Job-Description"]
    posting = posting_from_fields(fields, "api")
    posted = posting.posted_at
    return replace(
        posting,
        posting_id=job["ReqId"],
        url=posting_url(target["portal"], job["ReqId"]),
        title=job("JobTitle"),
        description=_UNFILLED.sub("", job("Job-Description") or ""),
        posted_at=posted if iso_date(posted) else iso_date(posted, day_first=day_first),
    )
