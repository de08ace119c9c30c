"""A night on which one of a board's sources is down changes no stored posting."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support import warm_crawl
from tools.cases import all_cases
from tools.standin import Answer, StandIn

CASES = {case.name: case for case in all_cases()}


def night(web, case):
    """The digest of each open posting."""
    warm_crawl(web, case.platform, f"board={case.spec['crawl']}", "DOWNLOAD_DELAY=0", "RETRY_ENABLED=0")
    with closing(sqlite3.connect(web.folder / "store.db")) as store:
        return dict(store.execute("SELECT id, digest FROM postings WHERE closed_at IS NULL"))


@pytest.mark.parametrize(
    ("name", "down"),
    [
        ("teamtailor/board", "/jobs.rss"),
        ("teamtailor/board", "/jobs.json|/jobs/"),
        ("personio/board", "/xml.language="),
        ("hibob/board", "/api/career-site"),
        ("gem/board", "/graphql"),
        ("workable/board", "/widget/"),
    ],
)
def test_nothing_turns_updated(name, down):
    case = CASES[name]

    def outage(asked):
        if re.search(down, asked.url):
            return Answer(status=500)
        if "/api/v3/" in asked.path:  # Workable's other list, which spells a job differently
            rows = [{"shortcode": key.rpartition(":")[2], "title": "Fitter", "workplace": "hybrid"} for key in first]
            return Answer.json({"total": len(rows), "results": rows})
        return None

    with StandIn(case) as web:
        first = night(web, case)
        web.sites, web.log = [outage, case], []
        assert night(web, case) == first
        assert first and any(re.search(down, asked.url) for asked in web.log)
        web.sites = [case]
        assert night(web, case) == first


def test_workable_asks_for_no_other_list_once_it_is_refused():
    with StandIn(lambda asked: Answer(status=403) if "/api/" in asked.path else None) as web:
        ran = warm_crawl(web, "workable", "board=quay")
    assert ran.verdict["outcome"] == "blocked"
    assert [asked.path for asked in web.log if "/api/" in asked.path] == ["/api/v1/widget/accounts/quay"]
