import pytest

from tests.support import crawl
from tools.standin import Answer, StandIn

PAGE = '<main><div class="col-sm-8"><h1>Tutor</h1><h5>(Peru)</h5><div class="text-start text-break">Teach reading.'


def cards(numbers):
    return Answer(
        '<select name="bypais"><option value="129" selected></select>'
        + "".join(
            f'<div class="card-header"><a class="display-6" href="/job_details/{n}/0/tutor">Tutor</a>'
            '<div class="modal-body">Teach reading.</div></div>'
            for n in numbers
        )
    )


def harvest(web, answers):
    web.sites[:] = [lambda asked: answers.get(asked.path)]
    ran = crawl(web, "seriousteachers", "board=129", "DOWNLOAD_DELAY=0")
    return ran.verdict["outcome"], {int(each["id"].rpartition(":")[2]): each["status"] for each in ran.records}


@pytest.mark.parametrize(
    ("page", "outcome", "status"),
    [
        (Answer(PAGE), "complete", "unchanged"),
        (Answer(status=404), "complete", "closed"),
        (Answer("<h1>Tutor</h1><p>This job has expired.</p>"), "complete", "closed"),
        (Answer("<h1>We will be back soon</h1>"), "complete", None),
        (Answer(status=403), "complete", None),
    ],
)
def test_a_posting_that_leaves_the_list_closes_only_if_its_page_agrees(page, outcome, status):
    with StandIn() as web:
        harvest(web, {"/0/129/0": cards([1, 2])})
        found, statuses = harvest(web, {"/0/129/0": cards([1]), "/job_details/2/0/tutor": page})
    assert (found, statuses.get(2)) == (outcome, status)


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        (range(6), range(4, 12), "complete"),
        (range(2), range(2, 12), "partial"),  # a subject is full too
        (range(6), range(7, 12), "partial"),  # a posting is under no subject, so others may be
    ],
)
def test_a_full_list_is_widened_by_subject(first, second, outcome):
    with StandIn() as web:
        lists = {"/0/129/0": cards(range(10)), "/0/129/1": cards(first), "/0/129/14": cards(second)}
        found, statuses = harvest(web, lists)
    assert (found, len(statuses)) == (outcome, 12)
