"""The name beside a teaching advert is whoever posted it."""

import pytest

from jobspiders.items import Place, Profile
from tests.pipelines.stages import after, places, read

SCHOOL = "Foshan Lanting International School"


def employer(company, text="Come and teach.", title="English Teacher", **values):
    job = read(text, title=title, company=company, **values)
    return job.company, job.employer_type, job.school


@pytest.mark.parametrize(
    "name",
    [
        "Best kindergarten in Chengdu with high salary",
        "Top international school near Shanghai",
        "Great training center",
        "confidential",
        "Confidential Company",
        "Our client, a leading bank",
    ],
)
def test_a_blurb_or_a_withheld_name_is_no_name(name):
    assert employer(name) == (None, None, None)


@pytest.mark.parametrize("name", ["Best Buy", "Top Education Group", "Anonymous Content", "Pay With Moon", "Amy"])
def test_a_name_that_only_looks_so_is_kept(name):
    assert employer(name, title="Clerk")[0] == name


@pytest.mark.parametrize(
    "name",
    ["Teach Korea Today", "ESLCHINA", "Work Japan Jobs", "Hang Zhou Bo Wen Zi Xun You Xian Gong Si", "Orla Consulting"],
)
def test_an_agency_is_a_recruiter(name):
    assert employer(name)[1] == "recruiter"


def test_a_consultancy_or_a_cause_is_otherwise_a_company():
    assert employer("Orla Consulting", title="Clerk")[1] == employer("Teach For China")[1] == "company"
    assert employer("Orla", "Our partner schools need you.")[1] == "recruiter"


@pytest.mark.parametrize("text", [f"School: {SCHOOL}", f"{SCHOOL} is a day school for 900 pupils."])
def test_a_named_school_is_not_lost_behind_its_poster(text):
    assert employer("Wendy", text) == employer("Ms Zhou", text) == (SCHOOL, "school", SCHOOL)
    assert employer("Orla Recruitment", text) == ("Orla Recruitment", "recruiter", SCHOOL)


def test_a_kind_of_school_is_not_one_and_a_person_is_no_company():
    assert employer("Wendy", "School: International School") == ("Wendy", None, None)
    assert employer("Wendy", title="Physics", profile=Profile(is_teaching=True)) == ("Wendy", None, None)


def test_the_model_is_asked_for_the_school_behind_any_poster():
    job = after({"school": SCHOOL}, f"You will teach at {SCHOOL}.", title="Maths Teacher", company="Orla")
    assert (job.company, job.school) == ("Orla", SCHOOL)


def test_each_opening_of_an_advert_keeps_its_city():
    job = read("Position 1: Maths teacher in Ningbo, 26k\n\nPosition 2: Teacher at a school in Xiamen, 21k")
    assert places(job) == [("Ningbo", "CN"), ("Xiamen", "CN")]


def test_the_advert_may_name_a_town_in_the_stated_country():
    found = [places(read("Location: Ningbo", places=[Place(name)])) for name in ("China", "Japan", "China (Remote)")]
    assert found == [[("Ningbo", "CN")], [(None, "JP")], [(None, "CN")]]


def test_an_american_district_is_a_school():
    assert {employer(name)[1] for name in ("Elm Park CUSD 5", "Alder 1 BOCES", "Birch Lake SD 12")} == {"school"}
