import pytest

from tests.support import job_page, warm_crawl, warm_parse
from tools.standin import Answer, StandIn

SECTIONS = "https://fennorby.taleo.net/careersection"
BUSINESS = "https://phe.tbe.taleo.net/phe01/ats/careers/v2"
PORTALS = {"ex": "81", "campus": "82"}


def enterprise(asked):
    """Its search answers only in the session of the portal's own section, and with a time zone."""
    section = asked.path.split("/")[-2]
    if asked.path.endswith("jobsearch.ftl"):
        cookie = {"Set-Cookie": f"JSESSIONID={PORTALS[section]}; Path=/careersection"}
        return Answer(f"<script>x = {{portalNo: '{PORTALS[section]}'}}</script>", headers=cookie)
    if asked.path.endswith("jobdetail.ftl"):
        values = [*"012345678", "Teller", asked.query["job"], "!*!!*!%3Cp%3ECount%20cash.%3C/p%3E"]
        return Answer(f"<script>api.fillList('requisitionDescriptionInterface', 'descRequisition', {values});</script>")
    if asked.method != "POST":
        return None
    if not asked.headers["tz"] or asked.headers["Cookie"] != f"JSESSIONID={asked.query['portal']}":
        return Answer("An Error Occurred in TEE", 500)
    row = {"jobId": "5", "contestNo": "26001", "linkedColumn": 0, "column": ["Teller", "Dec 31, 2036"]}
    return Answer.json({"requisitionList": [row], "pagingData": {"totalCount": 1}})


def business(size, second_page=None):
    """A list with neither a count nor a link onward."""

    def site(asked):
        if "rid" in asked.query:
            return Answer(job_page())
        start = int(asked.query.get("rowFrom", 0))
        if start and second_page:
            return second_page
        link = '<h4 class="oracletaleocwsv2-head-title"><a href="viewRequisition?org=QUAY&cws=1&rid={}">Keeper</a></h4>'
        return Answer("".join(map(link.format, range(size)[start:][:10]))) if "org" in asked.query else None

    return site


def test_two_sections_of_one_host_keep_their_own_sessions_and_share_an_opening():
    with StandIn(enterprise, latency=0.05) as web:
        ran = warm_crawl(web, "taleo", "board=" + ",".join(f"{SECTIONS}/{each}/jobsearch.ftl" for each in PORTALS))
    assert ran.code == 0, ran.stderr
    assert {each["id"] for each in ran.records} == {f"taleo:fennorby/{each}:26001" for each in PORTALS}
    # The date column has no heading, and so may be a closing date.
    assert {(each["opening_id"], each["description_text"], each["posted_at"]) for each in ran.records} == {
        ("taleo:fennorby:26001", "Count cash.", None)
    }


@pytest.mark.parametrize(
    ("site", "ending"),
    [
        (business(13), ("complete", 13)),
        (business(10), ("complete", 10)),
        (business(13, Answer(status=503)), ("partial", 10)),
        (business(13, Answer("<p>Your session has expired.</p>")), ("partial", 10)),
        (business(0), ("failed", 0)),
    ],
)
def test_a_business_edition_list_is_whole_only_if_it_was_read_to_its_end(site, ending):
    with StandIn(site) as web:
        ran = warm_crawl(web, "taleo", f"board={BUSINESS}/searchResults?org=QUAY&cws=1")
    assert (ran.verdict["outcome"], len(ran.records)) == ending


@pytest.mark.parametrize(
    ("url", "page"),
    [
        (f"{SECTIONS}/ex/jobdetail.ftl?job=26001", "<title>Career Section Unavailable</title>"),
        (
            f"{SECTIONS}/ex/jobdetail.ftl?job=26001",
            "<script>show('!*!Count', 'The job is no longer available')</script>",
        ),
        (f"{BUSINESS}/viewRequisition?org=QUAY&cws=1&rid=4", "<h1>Down for maintenance</h1>"),
    ],
)
def test_an_outage_or_a_changed_page_does_not_close_a_posting(url, page):
    with StandIn(lambda asked: Answer(page)) as web:
        ran = warm_parse(web, url)
    assert ran.code == 1 and "unexpected answer" in ran.last_line


def test_a_layout_that_names_no_values_has_its_title_before_the_requisition_number():
    values = ["5", *["false"] * 10, "Teller", "26001", "!*!%3Cp%3ECount%20cash.%3C/p%3E"]
    page = Answer(f"<script>api.fillList('requisitionDescriptionInterface', 'descRequisition', {values});</script>")
    with StandIn(lambda asked: page) as web:
        record = warm_parse(web, f"{SECTIONS}/ex/jobdetail.ftl?job=26001").record
    assert (record["id"], record["title"]) == ("taleo:fennorby/ex:26001", "Teller")


def test_a_place_that_is_no_list_does_not_cost_its_row():
    row = {"contestNo": "26001", "locationsColumns": [1], "column": ["Teller", "Leeds, United Kingdom"]}
    search = Answer.json({"requisitionList": [row], "pagingData": {"totalCount": 1}})
    with StandIn(lambda asked: search if asked.method == "POST" else None, enterprise) as web:
        record = warm_crawl(web, "taleo", f"board={SECTIONS}/ex/jobsearch.ftl").record
    assert [place["city"] for place in record["locations"]] == ["Leeds"]


def test_a_page_that_has_only_its_hidden_input_is_read():
    values = ["5", *["false"] * 8, "Teller%5C: Nights", "26001", "Branch", "!*!%3Cp%3ECount cash.%3C/p%3E", "false"]
    history = f"ftlx0!|!reset!%24!requisitionDescriptionInterface!|!descRequisition!|!rdPager!%24!{'!|!'.join(values)}"
    with StandIn(lambda asked: Answer(f'<input type="hidden" name="initialHistory" value="{history}">')) as web:
        record = warm_parse(web, f"{SECTIONS}/ex/jobdetail.ftl?job=26001").record
    assert (record["title"], record["description_text"]) == ("Teller: Nights", "Count cash.")


def test_a_column_of_past_dates_in_the_order_of_the_search_is_the_posting_date():
    days = {"26001": "Oct 8, 2025", "26002": "Sep 30, 2025"}
    rows = [{"contestNo": number, "column": ["Teller", day]} for number, day in days.items()]
    search = Answer.json({"requisitionList": rows, "pagingData": {"totalCount": 2}})
    with StandIn(lambda asked: search if asked.method == "POST" else None, enterprise) as web:
        records = warm_crawl(web, "taleo", f"board={SECTIONS}/ex/jobsearch.ftl").records
    assert sorted(each["posted_at"] for each in records) == ["2025-09-30", "2025-10-08"]
