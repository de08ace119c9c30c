import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.page.scripts import inline_object, js_string, json_values, scripts

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=12,
)


@pytest.mark.parametrize(
    ("source", "marker", "expected"),
    [
        ('window.data = {"a": 1};', "window.data", {"a": 1}),
        ("window.data = {a: 'x}', b: [1, 2,],};", "window.data =", {"a": "x}", "b": [1, 2]}),
        ("new Detail({id: 7}, other);", "new Detail(", {"id": 7}),
        ("boot('jobs', [{id: 7}])", "boot(", [{"id": 7}]),
        ('<script id="state" type="application/json">{"a": 1}</script>', 'id="state"', {"a": 1}),
        ("if (window.data) { run() }; window.data = {a: 1}", "window.data", {"a": 1}),
        (r"""state = JSON.parse('{"a": "it\'s \u00e9"}')""", "state", {"a": "it's é"}),
        ("var  jobs=[1]", re.compile(r"var\s+jobs"), [1]),
        ("data = {}", "data", {}),
    ],
)
def test_reads_the_literal_after_a_marker(source, marker, expected):
    assert inline_object(source, marker) == expected


@pytest.mark.parametrize(
    "source",
    ["", "other = {a: 1}", "data = null; other = {a: 1}", "data = {a: [1, </script><p>]}", "data = " + "[" * 50_000],
    ids=["empty", "absent", "null", "cut off", "too deep"],
)
def test_gives_none_without_a_literal(source):
    assert inline_object(source, "data") is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"a": "one\ntwo"}', [{"a": "one\ntwo"}]),
        ('{"a": 1,}', [{"a": 1}]),
        ('//<![CDATA[\n{"a": 1}\n//]]>', [{"a": 1}]),
        ('<!-- {"a": 1}; -->', [{"a": 1}]),
        ('{"a": 1}, {"b": 2}', [{"a": 1}, {"b": 2}]),
        ('{"a": "the "best" kiln", "b": 2}', [{"a": 'the "best" kiln', "b": 2}]),
        ('{"a": "<a href="/x">y</a>"}', [{"a": '<a href="/x">y</a>'}]),
        (r"""{"a": "it\'s C:\data"}""", [{"a": "it's C:\\data"}]),
        ('{"a": "x"\n "b": 2}', [{"a": "x", "b": 2}]),
        ("{&quot;a&quot;: 1}", [{"a": 1}]),
        ('{"a": "a "can do", "hands on" team", "b": 2}', [{"a": 'a "can do", "hands on" team', "b": 2}]),
        ('{"a": {"b": 1}\n "c": 2}', [{"a": {"b": 1}, "c": 2}]),
        ('{"jobs": [{"a": 1}, {"a": "cut sh', []),
        ('{"jobs": [{"a": 1}, {"a": 2}', []),
        ("no data", []),
    ],
)
def test_forgives_slips_in_json(body, expected):
    assert json_values(body) == expected


def test_joins_surrogate_pairs():
    assert js_string(r"\ud83d\ude00\x41\n") == "😀A\n"


def test_lists_scripts_even_an_unclosed_one():
    assert list(scripts("<SCRIPT a=b>1<2</SCRIPT><script>3")) == [(" a=b", "1<2"), ("", "3")]


@given(st.dictionaries(st.text(), VALUES, max_size=4))
def test_any_json_survives(value):
    written = json.dumps(value)
    assert inline_object(f"<script>state = {written};</script>", "state =") == value
    assert inline_object(f"state = JSON.parse({json.dumps(written)})", "state =") == value


@given(st.text(alphabet="{}[]\"'`\\:,/*()=a1.- \n\x00é"))
def test_noise_gives_data_or_nothing(noise):
    assert isinstance(inline_object(f"x = {noise}", "x"), dict | list | None)
    assert all(isinstance(value, dict | list) for value in json_values(noise))
