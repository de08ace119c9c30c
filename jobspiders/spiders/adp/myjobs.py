"""ADP MyJobs.

Endpoints: /career-site/{slug} gives out a token, for a list on my.adp.com whose rows hold the whole text.
Traps: an unknown site or job is a 400; any Accept-Language but the page's own gives an empty list.
"""

from urllib.parse import quote

from jobspiders.platforms import (
    At,
    Data,
    Fetching,
    NotFound,
    Page,
    Posting,
    Steps,
    Target,
    fetch_json,
    fetch_page,
    paged,
    sections,
)
from jobspiders.spiders.adp.requisitions import places, work_level

ORIGIN = "https://myjobs.adp.com"
API = "https://my.adp.com/myadp_prefix/mycareer/public/staffing/v1/job-requisitions"
PAGE_SIZE = 50  # a page of over about 1 MB is a 502
FIELDS = (
    "reqId,jobTitle,publishedJobTitle,jobDescription,jobQualifications,workLevelCode,postingDate,requisitionLocations"
)


def page(slug: str, job: str) -> str:
    return f"{ORIGIN}/{quote(slug)}/cx" + (f"/job-details?reqId={job}" if job else "")


def read_board(target: Target) -> Steps:
    site = yield from _site(target)

    def ask(at: At) -> Fetching[Page[Data]]:
        query = f"$select={FIELDS}&$orderby=reqId&$top={PAGE_SIZE}&$skip={at.offset}&tz=America/New_York"
        return fetch_page(f"{API}/apply-custom-filters?{query}", "jobRequisitions", "count", headers=_headers(site))

    yield from paged(ask, lambda job: _posting(job, job["reqId"], target, site))


def read_posting(target: Target) -> Steps:
    site = yield from _site(target)
    url, missing = (
        f"{API}/search-meta/{target.posting_id}",
        NotFound("the posting is closed, or ADP MyJobs never had it"),
    )
    answer = yield from fetch_json(url, rows="jobRequisitions", headers=_headers(site), means={400: missing})
    if not (job := answer.part("jobRequisitions.0")):
        raise missing
    yield _posting(job, job("reqId") or target.posting_id, target, site)


def _site(target: Target) -> Fetching[Data]:
    url = f"{ORIGIN}/public/staffing/v1/career-site/{quote(target.board)}"
    unknown = NotFound("ADP MyJobs knows no such career site; check the URL")
    return fetch_json(url, having="myJobsToken", means={400: unknown})


def _headers(site: Data) -> dict[str, str]:
    """What the public page sends."""
    return {
        "myjobstoken": site["myJobsToken"],
        "orgoid": site["orgoid"],
        "rolecode": "manager",
        "Origin": ORIGIN,
        "Referer": f"{ORIGIN}/",
        "Accept-Language": "en-US",
    }


def _posting(job: Data, posting_id: str | None, target: Target, site: Data) -> Posting:
    text, qualifications = job("jobDescription") or job("requisitionDescription"), job("jobQualifications")
    return Posting(
        posting_id=posting_id,
        url=page(target.board, str(posting_id)),
        title=job("publishedJobTitle") or job("jobTitle") or job("requisitionTitle"),
        description=sections((None, text), (None, None if (qualifications or "") in (text or "") else qualifications)),
        company=site("clientName"),
        places=places(job),
        employment_type=work_level(job),
        posted_at=job("postingDate"),
    )
