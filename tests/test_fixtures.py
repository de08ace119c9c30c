"""Replays every fixtures/<platform>/<case>/ through the real engine, spiders and pipelines."""

import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from tests.spiders.addresses import boards_harvested, check_own_address
from tests.support import warm_crawl, warm_parse
from tools.cases import all_cases
from tools.standin import StandIn

RECORD = Draft202012Validator(json.loads(files("jobspiders.data").joinpath("record.schema.json").read_text()))
KEYS = {"about", "parse", "crawl", "spider", "exit", "verdict", "says", "count", "responses", "records"}


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
def test_fixture(case):
    spec = case.spec
    assert spec.keys() <= KEYS
    with StandIn(case) as web, boards_harvested() as boards:
        if "parse" in spec:
            ran = warm_parse(web, spec["parse"])
        else:
            spider = spec.get("spider", case.platform)
            argument = "urls" if spider == "boards" else "board"
            ran = warm_crawl(web, spider, f"{argument}={spec['crawl']}", "DOWNLOAD_DELAY=0")
    context = f"{ran.stderr[-1500:]}\nUnanswered: {[asked.url for asked in web.unanswered]}"
    assert "Traceback" not in ran.stderr, context
    assert ran.code == spec.get("exit", 0), context
    if "crawl" in spec:
        assert ran.verdict["outcome"] == spec.get("verdict", "complete"), context
    if "says" in spec:
        assert spec["says"] in ran.last_line
    expected = spec.get("records", [])
    records = {record["id"]: record for record in ran.records}
    assert len(records) == len(ran.records) == spec.get("count", len(expected)), context
    for record in ran.records:
        RECORD.validate(record)
        if "crawl" in spec and record["platform"] != "generic":
            check_own_address(record, boards[-1])
    for wanted in expected:
        assert wanted["id"] in records, list(records)
        check_record(records[wanted["id"]], dict(wanted))


def check_record(record, wanted):
    text = record["description_text"] or ""
    for words in wanted.pop("description_lacks", []):
        assert words not in text
    for words in wanted.pop("description_has", []):
        assert words in text
        text = text.partition(words)[2]
    for words in wanted.pop("markdown_has", []):
        assert words in record["description_markdown"]
    for key in wanted.pop("empty", []):
        assert not record[key], key
    assert {key: shaped_like(record[key], value) for key, value in wanted.items()} == wanted


def shaped_like(found, wanted):
    """`found` with only the keys that `wanted` names. TOML has no null, so `false` stands for it."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: shaped_like(found.get(key), value) for key, value in wanted.items()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return [shaped_like(*pair) for pair in zip(found, wanted, strict=True)]
    return False if found is None else found
