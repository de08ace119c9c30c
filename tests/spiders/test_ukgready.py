from tests.support import crawl
from tools.standin import Answer, StandIn

BOARD = "https://secure4.saashr.com/ta/6100412.careers?ein_id=17"
JOBS = [{"id": n, "job_title": "Classer", "base_pay_from": 31, "base_pay_frequency": "HOUR"} for n in range(1, 6)]


def tenant(asked):
    """`offset` counts pages, and the company's portal must be named."""
    if asked.query.get("ein_id") != "17":
        return None
    name = asked.path.rpartition("/")[2]
    if name == "job-requisitions":
        rows = JOBS[(int(asked.query["offset"]) - 1) * 2 :][:2]
        return Answer.json({"job_requisitions": rows, "_paging": {"total": len(JOBS)}})
    if name == "format-settings":
        return Answer.json({"locale": {"currency_code": "CAD"}})
    return Answer.json(JOBS[int(name) - 1] | {"job_description": "Grade wool."}) if name.isdecimal() else None


def test_every_page_is_read_and_a_night_without_the_currency_changes_nothing():
    with StandIn(tenant) as web:
        crawl(web, "ukgready", f"board={BOARD}")
        web.sites.insert(0, lambda asked: Answer("Back soon") if "format-settings" in asked.path else None)
        ran = crawl(web, "ukgready", f"board={BOARD}")
    assert ran.verdict["outcome"] == "complete"
    assert [(each["status"], each["salary"]["currency"]) for each in ran.records] == [("unchanged", "CAD")] * 5
