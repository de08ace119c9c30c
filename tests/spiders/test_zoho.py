import json

import pytest

from jobspiders.spiders.zoho import ZohoSpider
from jobspiders.urls import Url
from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn

BOARD = "https://tessaly.zohorecruit.in/jobs/Careers"
CAREERS = Url.of("https://tessaly.example/jobs/open")


@pytest.mark.parametrize(
    ("page", "outcome"), [('<input id="jobs" value="[]">', "empty"), ('<input id="jobs" value="{}">', "failed")]
)
def test_only_an_empty_list_is_an_empty_board(page, outcome):
    with StandIn(lambda asked: Answer(page)) as web:
        assert warm_crawl(web, "zoho", f"board={BOARD}").verdict["outcome"] == outcome


def test_a_notice_in_place_of_the_posting_closes_it():
    with StandIn(lambda asked: Answer("<h4>This job is no longer available.</h4>")) as web:
        assert warm_parse(web, f"{BOARD}/771200000412001").code == 3


def test_the_widget_names_its_board_and_a_mere_link_does_not():
    widget = '<script>rec_embed_js.load({page_name:"Campus", site:"https://tessaly.zohorecruit.in"});</script>'
    assert ZohoSpider.embedded(CAREERS, widget).target.url == "https://tessaly.zohorecruit.in/jobs/Campus"
    assert ZohoSpider.embedded(CAREERS, f'<section id="jobs"><a href="{BOARD}">Jobs</a></section>') is None


@pytest.mark.parametrize(("salary", "currency"), [("60000 per year", "INR"), ("$60,000 per year", "USD")])
def test_the_accounts_currency_is_only_for_pay_that_shows_none(salary, currency):
    job = {"id": "7", "Posting_Title": "Dyer", "Country": "United States", "Salary": salary, "Currency": "INR"}
    with StandIn(lambda asked: Answer(f"<script>var jobs = JSON.parse('{json.dumps([job])}');</script>")) as web:
        assert warm_parse(web, f"{BOARD}/7").record["salary"]["currency"] == currency
