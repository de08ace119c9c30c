import json
from html import escape

import pytest

from tests.support import warm_crawl, warm_parse
from tools.standin import Answer, StandIn

SEARCH = "https://sjobs.brassring.com/TGnewUI/Search"
BOARD = f"{SEARCH}/Home/Home?partnerid=251&siteid=54"


def preloaded(**data):
    return Answer(f'<input id="preLoadJSON" type="hidden" value="{escape(json.dumps(data))}"/>')


def postings(asked):
    if not (job := asked.query.get("jobid")):
        return None
    questions = [{"VerityZone": "jobdescription", "QuestionName": "", "AnswerValue": f"<p>Tend loom {job}.</p>"}]
    return preloaded(Jobdetails={"Title": f"Weaver {job}", "JobDetailQuestions": questions})


def listing(size, failing_page=None, **answers):
    def site(asked):
        if asked.method != "POST":
            return None
        page = int(asked.json()["pageNumber"])
        rows = [{"reqid": str(n), "jobtitle": "Weaver", **answers} for n in range(size)][(page - 1) * 50 :][:50]
        jobs = [{"Questions": [{"QuestionName": key, "Value": value} for key, value in row.items()]} for row in rows]
        return Answer(status=503) if page == failing_page else Answer.json({"JobsCount": size, "Jobs": {"Job": jobs}})

    return site


def test_two_urls_that_differ_only_in_their_fragments_give_two_records():
    with StandIn(postings) as web:
        ran = warm_crawl(web, "boards", f"urls={BOARD}#jobDetails=907_54,{BOARD}#jobDetails=908_54")
    assert ran.code == 0, ran.stderr
    page = f"{SEARCH}/home/HomeWithPreLoad?partnerid=251&siteid=54&PageType=JobDetails"
    assert sorted((each["id"], each["url"], each["description_text"]) for each in ran.records) == [
        (f"brassring:251/54:{job}", f"{page}&jobid={job}", f"Tend loom {job}.") for job in (907, 908)
    ]


@pytest.mark.parametrize(("failing_page", "ending"), [(None, ("complete", 51)), (2, ("partial", 50))])
def test_every_page_is_asked_for_even_without_the_board_page(failing_page, ending):
    with StandIn(postings, listing(51, failing_page)) as web:
        ran = warm_crawl(web, "brassring", f"board={BOARD}")
    assert (ran.verdict["outcome"], len(ran.records)) == ending


@pytest.mark.parametrize(("location", "cities"), [("0412 - NEW CASTLE ", []), ("Lowell, MA ", ["Lowell"])])
def test_the_label_of_a_store_is_not_a_place(location, cities):
    with StandIn(postings, listing(1, location=location)) as web:
        record = warm_crawl(web, "brassring", f"board={BOARD}").record
    assert [place["city"] for place in record["locations"]] == cities


@pytest.mark.parametrize(
    "answer",
    [
        Answer("<p>This site is temporarily unavailable.</p>"),
        preloaded(Jobdetails=None, SolarErrorOccurred=True),
        preloaded(Job={"Title": "Weaver"}),
    ],
)
def test_an_outage_or_a_changed_page_does_not_close_a_posting(answer):
    with StandIn(lambda asked: answer) as web:
        ran = warm_parse(web, f"{BOARD}#jobDetails=907_54")
    assert ran.code == 1 and "Traceback" not in ran.stderr
