import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.llm.answer import parse_answer, typed_claim


@pytest.mark.parametrize(
    "reply",
    [
        '{"city": "Ghent"}',
        '```json\n{"city": "Ghent"}\n```',
        'Here it is: {"city": "Ghent"} Anything else? {}',
        '<think>Is it {"city": "Bruges"}?</think>{"city": "Ghent"}',
    ],
)
def test_the_object_is_found_in_a_reply(reply):
    assert parse_answer(reply) == {"city": "Ghent"}


@pytest.mark.parametrize("reply", ["", " ", "No.", '{"city": "Gh', '{"a": ' * 100_000, '{"salary_min": 1e999}'])
def test_a_broken_reply_is_no_answer(reply):
    assert parse_answer(reply) is None


def test_an_answer_can_always_be_written():
    assert parse_answer('{"city": "a\\ud83d", "salary_min": NaN}') == {"city": "a?", "salary_min": None}


@given(st.text(alphabet='{}[]":, a1\\', max_size=30))
def test_any_reply_gives_an_object_or_nothing(reply):
    answer = parse_answer(reply)
    assert answer is None or json.loads(json.dumps(answer)) == dict(answer)


@pytest.mark.parametrize(
    ("key", "value", "claim"),
    [
        ("city", ["Ghent"], None),
        ("city", 9000, None),
        ("city", "x" * 5000, None),
        ("salary_min", 19.5, 19.5),
        ("salary_min", "45k", "45k"),
        ("salary_min", True, None),
        ("salary_min", 10**400, None),
        ("benefits", "a bicycle", ["a bicycle"]),
        ("benefits", ["a bicycle", 3, {}], ["a bicycle"]),
        ("benefits", 3, None),
        ("is_job_advert", False, False),
        ("is_job_advert", "No", False),
        ("is_job_advert", "perhaps", None),
    ],
)
def test_a_claim_has_the_type_that_its_gate_reads(key, value, claim):
    assert typed_claim(key, value) == claim
