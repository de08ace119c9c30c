import pytest

from jobspiders.platforms.sitenames import employer_in
from jobspiders.spiders import oracle
from tests.support import crawl, warm_crawl, warm_parse
from tools.standin import Answer, StandIn

SITE = "https://efnb.fa.em2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_2"
CAP = 4


class LowCap:
    """A Scrapy add-on that spares the test ten thousand postings."""

    def __init__(self):
        oracle.CAP, oracle.PAGE_SIZE = CAP, 2


def tenant(categories):
    """Serves nothing past the cap. `categories` has that of each posting."""

    def site(asked):
        if "finder" not in asked.query:
            return Answer('<base data-sitenumber="CX_2">') if "/sites/" in asked.path else None
        terms = dict(term.split("=") for term in asked.query["finder"].partition(";")[2].split(","))
        if "Id" in terms:
            job = {"Id": terms["Id"].strip('"'), "Title": "Teller", "ExternalDescriptionStr": "<p>Count notes.</p>"}
            return Answer.json({"items": [job]})
        ids = [n for n, each in enumerate(categories, 1) if terms.get("selectedCategoriesFacet", each) == each]
        page = {
            "TotalJobsCount": len(ids),
            "requisitionList": [
                {"Id": str(n), "Title": "Teller"} for n in ids[:CAP][int(terms["offset"]) :][: int(terms["limit"])]
            ],
            "categoriesFacet": [{"Id": int(each)} for each in sorted(set(categories))],
        }
        return Answer.json({"items": [page], "count": 1, "hasMore": False})

    return site


@pytest.mark.parametrize(("categories", "outcome", "found"), [("1112222", "complete", 7), ("1111112", "partial", 5)])
def test_a_board_past_the_cap_is_split_by_category_and_is_partial_if_that_is_not_enough(categories, outcome, found):
    with StandIn(tenant(categories)) as web:
        ran = crawl(web, "oracle", f"board={SITE}", addons=[f"{__name__}.LowCap"])
    assert (ran.verdict["outcome"], len(ran.records)) == (outcome, found), ran.stderr


def test_a_redirect_from_the_api_is_asked_again():
    redirects = [Answer(status=302)]
    with StandIn(lambda asked: redirects.pop() if redirects and "finder" in asked.query else None, tenant("1")) as web:
        assert warm_parse(web, f"{SITE}/job/1").record["description_text"] == "Count notes."


@pytest.mark.parametrize(
    "answer", [Answer("<h1>Back soon</h1>"), Answer.json({"items": None}), Answer.json({"items": [{"Id": "2"}]})]
)
def test_an_odd_answer_neither_closes_a_posting_nor_empties_a_board(answer):
    with StandIn(lambda asked: answer if "finder" in asked.query else None, tenant("1")) as web:
        assert warm_parse(web, f"{SITE}/job/1").code == 1
        assert warm_crawl(web, "oracle", f"board={SITE}").verdict["outcome"] == "failed"


@pytest.mark.parametrize(
    ("site_name", "advert", "company"),
    [
        ("Careers at Tarn & Sons", "<p>Tarn &amp; Sons grind flour.</p>", "Tarn & Sons"),
        ("Fennorby Career Site UK", "<h2>Why Fennorby Bank</h2><p>We lend.</p>", "Fennorby Bank"),
        ("Bank of Tarn External Careers", "<p>At Bank of Tarn, we lend.</p>", "Bank of Tarn"),
        ("Tarn", "<p>Tarn is a mill.</p>", "Tarn"),
        ("Nursing Jobs", "<p>A degree in Nursing is required.</p>", None),
        ("Candidate Experience site", "<p>The Candidate is a graduate.</p>", None),
        ("Northern Mills Careers", "<p>You will work at Northern General.</p>", None),
        ("US Careers", "<h2>ABOUT US</h2>", None),
        ("Careers", "<p>Join Tarn.</p>", None),
        ("Fennorby Careers", None, None),
    ],
)
def test_a_site_names_the_employer_only_where_the_advert_bears_it_out(site_name, advert, company):
    assert employer_in(site_name, advert) == company


def test_the_summary_is_the_description_of_a_posting_that_has_no_other():
    job = {"Id": "1", "Title": "Teller", "ShortDescriptionStr": "Count notes.", "CorporateDescriptionStr": "We lend."}
    with StandIn(lambda asked: Answer.json({"items": [job]}) if "finder" in asked.query else None) as web:
        assert (
            warm_parse(web, f"{SITE}/job/1").record["description_markdown"] == "Count notes.\n\n## About us\n\nWe lend."
        )


@pytest.mark.parametrize(("refusals", "outcome"), [(1, "complete"), (99, "blocked")])
def test_a_403_is_asked_again_before_it_counts_as_a_block(refusals, outcome):
    answers = [Answer(status=403)] * refusals
    with StandIn(lambda asked: answers.pop() if answers and "finder" in asked.query else None, tenant("1")) as web:
        assert warm_crawl(web, "oracle", f"board={SITE}").verdict["outcome"] == outcome
