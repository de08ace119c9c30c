"""What must hold on platforms whose pages are their only source, whatever their markup."""

import pytest

from tests.support import warm_crawl, warm_parse
from tools.cases import all_cases
from tools.standin import Answer, StandIn

PLATFORMS = ["applitrack", "coveto", "dvinci", "herp", "hrmdirect", "hrmos", "pandape", "rexx", "softgarden"]
BOARDS = {case.platform: case for case in all_cases() if case.folder.name == "board"}
MAINTENANCE = Answer("<html><title>Maintenance</title><body><h1>This site is down for maintenance</h1></body></html>")
EMPTY = {
    "applitrack": Answer("document.write('<div id=\\'AppliTrackListContent\\'>All Types (0 openings)</div>')"),
    "coveto": Answer("<rss><channel><title>Stellen</title></channel></rss>"),
    "dvinci": Answer.json([]),
    "herp": Answer.json({"company": {"jobs": []}}),
    "hrmdirect": Answer('<div class="reqResult">There are no openings.</div>'),
    "hrmos": Answer('<section id="jsi-joblist"><ul></ul></section>'),
    "pandape": Answer.json({"view": "", "isLast": True, "subtotal": 0}),
    "rexx": Answer('<section id="joboffer_table_container" data-count="0"></section>'),
    "softgarden": Answer("<script>var complete_job_id_list = [];</script>"),
}


def harvest(web, platform):
    return warm_crawl(web, platform, f"board={BOARDS[platform].spec['crawl']}", "DOWNLOAD_DELAY=0")


def always(answer):
    return lambda asked: None if asked.path == "/robots.txt" else answer


@pytest.mark.parametrize("platform", PLATFORMS)
def test_an_empty_board_an_unknown_one_and_an_outage_are_told_apart(platform):
    outcomes = []
    for answer in (EMPTY[platform], None, MAINTENANCE, Answer.json({"message": "moved"})):
        with StandIn(always(answer)) as web:
            outcomes.append(harvest(web, platform).verdict["outcome"])
    assert outcomes == ["empty", "gone", "failed", "failed"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_listed_posting_is_the_same_one_at_its_own_address_and_an_outage_does_not_close_it(platform):
    with StandIn(BOARDS[platform]) as web:
        listed = harvest(web, platform).records
        pasted = [warm_parse(web, record["url"]).record for record in listed]
        web.sites.insert(0, always(MAINTENANCE))
        in_an_outage = warm_parse(web, listed[0]["url"])
    said = [
        {record["id"]: (record["title"], record["description_text"]) for record in each} for each in (listed, pasted)
    ]
    assert said[0] == said[1]
    assert in_an_outage.code == 1, in_an_outage.last_line


@pytest.mark.parametrize(
    ("platform", "file", "end"), [("hrmdirect", "list.html", "req_loc=2"), ("applitrack", "list.js", "</tr>');\n")]
)
def test_a_list_that_stops_between_two_rows_is_partial(platform, file, end):
    text = (BOARDS[platform].folder / file).read_text()
    cut = Answer(text[: text.index(end) + len(end)])
    with StandIn(lambda asked: cut if asked.query.keys() & {"all", "search"} else None, BOARDS[platform]) as web:
        assert harvest(web, platform).verdict["outcome"] == "partial"
