import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.platforms import Data, grouped

JOB = Data({"id": 0, "remote": False, "team": None, "offices": [{"name": "Oslo"}], "pay": {"0": "base"}, "tags": "a"})
JSON = st.recursive(
    st.none() | st.integers() | st.text("ab"),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("ab0"), inner),
    max_leaves=8,
)


def test_a_path_goes_through_keys_and_indexes():
    assert (JOB("offices.0.name"), JOB("pay.0"), JOB.part("offices.0")("name")) == ("Oslo", "base", "Oslo")
    assert JOB() is JOB.value


@pytest.mark.parametrize("path", ["title", "team", "team.name", "offices.1", "offices.-1", "offices.name", "tags.0"])
def test_what_is_not_there_is_none_unless_it_must_be(path):
    assert (JOB(path), JOB.each(path), bool(JOB.part(path))) == (None, [], False)
    for required in (JOB.__getitem__, JOB.rows):
        with pytest.raises(KeyError):
            required(path)


def test_zero_and_false_are_values():
    assert (JOB["id"], JOB["remote"]) == (0, False)


@pytest.mark.parametrize("value", [{"error": "down"}, "down", {}, "", 0])
def test_only_a_list_is_rows(value):
    with pytest.raises(TypeError):
        Data({"jobs": value}).rows("jobs")
    assert Data({"jobs": []}).rows("jobs") == []


@given(JSON, st.lists(st.sampled_from("ab01"), max_size=4))
def test_a_path_is_the_same_in_one_step_or_in_many(value, keys):
    part = Data(value)
    for key in keys:
        part = part.part(key)
    assert part() == Data(value)(".".join(keys))


def test_rows_without_a_key_are_not_grouped():
    assert grouped(["a1", "", "b1", "a2", ""], lambda row: row[:1]) == [["a1", "a2"], [""], ["b1"], [""]]


def test_words_are_joined_whether_they_come_alone_or_in_lists():
    assert (
        Data({"hours": ["Full time", ""], "term": "Permanent"}).joined("hours", "shift", "term")
        == "Full time, Permanent"
    )
