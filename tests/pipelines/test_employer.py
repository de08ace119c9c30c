import pytest

from jobspiders.items import Profile
from tests.pipelines.stages import after, reasons

SCHOOL, AGENCY = "Larchmont Primary School", "Northgate Teacher Recruitment"


def employer(job):
    return job.company, job.employer_type, job.school, job.recruiter


@pytest.mark.parametrize(
    ("name", "expected"),
    [(SCHOOL, ("school", SCHOOL, None)), (AGENCY, ("recruiter", None, AGENCY)), ("Quillon", ("company", None, None))],
)
def test_a_stated_name_is_classified(name, expected):
    assert employer(after({}, company=name)) == (name, *expected)


def test_a_profile_can_ask_for_the_strict_rule():
    name = "École Internationale Beauséjour"
    assert after({}, company=name).school == name
    assert after({}, company=name, profile=Profile(strict_school_names=True)).school is None


def test_one_name_is_one_fact_whatever_key_it_came_under():
    job = after({"school": AGENCY, "recruiter": AGENCY}, f"Posted by {AGENCY}.")
    assert employer(job) == (AGENCY, "recruiter", None, AGENCY)
    assert reasons(job) == [("school", "not_a_school")]


def test_a_recruiters_advert_may_name_a_school():
    job = after({"school": SCHOOL}, f"You will teach at {SCHOOL}. Apply today.", company=AGENCY)
    assert employer(job) == (AGENCY, "recruiter", SCHOOL, AGENCY)
    assert job.provenance["school"] == {"source": "model", "quote": f"You will teach at {SCHOOL}."}


@pytest.mark.parametrize(
    "text",
    ["Quillon is hiring.", "At Quillon, we bake.", "Come and join Quillon!", "Employer: Quillon", "Quillon Ltd bakes."],
)
def test_a_company_is_kept_where_it_is_presented_as_the_employer(text):
    assert after({"company": "quillon"}, text).company == "Quillon"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("青禾外国语学校", "青禾外国语学校招聘英语外教。"),
        ("Elm Special Needs School", "Elm Special Needs School is hiring."),
    ],
)
def test_a_name_is_kept_without_the_rest_of_its_sentence(name, text):
    assert after({"school": name}, text).school == name


@pytest.mark.parametrize(
    ("key", "name", "text", "reason"),
    [
        ("school", SCHOOL, "A good school needs you.", "not_in_source"),
        ("company", "Quill", "Quillon is hiring.", "not_in_source"),
        ("company", "Kubernetes", "You will run Kubernetes all day.", "not_the_employer"),
        ("company", "Quillon", "Our customers include Quillon Ltd.", "not_the_employer"),
        ("school", "Marlow University", "Our founders graduated from Marlow University.", "not_the_employer"),
        ("company", "busy kitchen", "Join the busy kitchen.", "not_a_name"),
        ("company", "Team Member", "The Team Member is a key person.", "not_a_name"),
        ("school", "Larchmont School", "Posted by Larchmont School Staffing.", "not_a_name"),
        ("school", "International School", "An International School needs you.", "vague_name"),
        ("company", "青禾外国语学校招聘英语外教", "青禾外国语学校招聘英语外教。", "not_a_name"),
        ("recruiter", "Quillon is recruiting", "Quillon is recruiting.", "not_a_name"),
        ("school", "青禾学校提供免费住宿", "青禾学校提供免费住宿。", "not_a_name"),
        ("school", "Quillon", "Quillon is hiring.", "not_a_school"),
    ],
)
def test_a_false_name_is_rejected(key, name, text, reason):
    job = after({key: name}, text)
    assert (employer(job), reasons(job)) == ((None,) * 4, [(key, reason)])
