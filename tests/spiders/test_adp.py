from tests.support import warm_parse
from tools.cases import all_cases
from tools.standin import Answer, StandIn, pages


def test_a_link_to_the_product_before_myjobs_is_followed_to_where_it_now_leads():
    [case] = (each for each in all_cases() if each.name == "adp/myjobs-posting")
    older = "https://recruiting.adp.com/srccar/public/nghome.guid?c=1200001&d=External&r=5004012"
    moved = {older: Answer.redirect(case.spec["parse"]), case.spec["parse"]: "<div id='root'></div>"}
    with StandIn(pages(moved), case) as web:
        assert warm_parse(web, older).record["id"] == case.spec["records"][0]["id"]
