import json
import subprocess
import sys
from decimal import Decimal
from importlib.resources import files
from typing import get_args

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.settings import Settings

from jobspiders import items
from jobspiders.exporters.base import CannotAppend, check_feeds
from jobspiders.exporters.jsonfeeds import JsonExporter, JsonLinesExporter
from tests.exporters.samples import export, full_job, job, pay, place

SCHEMA = json.loads(files("jobspiders.data").joinpath("record.schema.json").read_text(encoding="utf-8"))


def test_the_schema_has_the_keys_of_the_record():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert tuple(SCHEMA["properties"]) == tuple(SCHEMA["required"]) == items.RECORD_KEYS
    for name in ("Salary", "Location", "Evidence", "Rejection"):
        assert list(SCHEMA["$defs"][name.lower()]["properties"]) == list(getattr(items, name).__annotations__)


def test_the_schema_has_the_vocabularies_of_the_record():
    keys = SCHEMA["properties"] | SCHEMA["$defs"]["salary"]["properties"] | SCHEMA["$defs"]["evidence"]["properties"]
    for key in ("employer_type", "workplace", "employment_type", "status", "period", "source"):
        literal = getattr(items, key.title().replace("_", ""))
        assert tuple(filter(None, keys[key]["enum"])) == get_args(literal)


@pytest.mark.parametrize(
    "wrong", [{"salary": pay(0, 5)}, {"locations": [place(country="France")]}, {"posted_at": "yesterday"}]
)
def test_the_schema_refuses_wrong_values(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(job(**wrong).as_record(), SCHEMA)


def test_lines_are_whole_records_that_follow_the_schema():
    jobs = [job(), full_job(2, title="=窑炉 Engineer")]
    data = export(JsonLinesExporter, jobs)
    records = [json.loads(line) for line in data.splitlines()]
    assert records == [each.as_record() for each in jobs]
    assert "=窑炉".encode() in data
    for record in records:
        jsonschema.validate(record, SCHEMA)


@pytest.mark.parametrize("count", [0, 1, 3])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_is_one_array(count, indent):
    jobs = [full_job(number) for number in range(count)]
    assert json.loads(export(JsonExporter, jobs, indent=indent)) == [each.as_record() for each in jobs]


@given(st.text(st.one_of(st.characters(), st.sampled_from('\ud83d\udc00\x85\u2028\u2029\n\\"'))))
def test_any_text_makes_one_line_of_utf8(title):
    (line,) = export(JsonLinesExporter, [job(title=title)]).decode("utf-8").splitlines()
    assert json.loads(line)["title"] == "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in title)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (["title", "board"], b'{"title":"Kiln Engineer","board":"quillmoor"}\n'),
        ({"board": "at"}, b'{"at":"quillmoor"}\n'),
    ],
)
def test_fields_are_picked_and_renamed(fields, expected):
    assert export(JsonLinesExporter, [job()], fields_to_export=fields) == expected


def test_other_items_and_odd_values():
    data = export(JsonLinesExporter, [{"price": Decimal("1.50"), "tags": {"a"}}, {"huge": {7: 10**30}}])
    assert [json.loads(line) for line in data.splitlines()] == [
        {"price": "1.50", "tags": ["a"]},
        {"huge": {"7": 10**30}},
    ]


def test_a_whole_document_is_never_appended_to_another(tmp_path):
    path = tmp_path / "jobs.json"
    with path.open("ab") as file:
        export(JsonExporter, [job()], file)
    with path.open("ab") as file, pytest.raises(CannotAppend, match="use -O"):
        export(JsonExporter, [job(2)], file)
    assert len(json.loads(path.read_bytes())) == 1


def test_feeds_are_checked_before_the_crawl(tmp_path):
    path = tmp_path / "jobs.json"

    def check(**options):
        exporters = {"json": JsonExporter, "jsonl": JsonLinesExporter}
        check_feeds(Settings({"FEED_EXPORTERS": exporters, "FEEDS": {str(path): options}}))

    check()
    path.write_text("[]")
    check(overwrite=True)
    check(format="jsonl")
    with pytest.raises(CannotAppend, match=r"jobs\.json already exists"):
        check()


def test_importing_the_exporters_loads_nothing_heavy():
    code = (
        "import sys; from jobspiders.exporters import jsonfeeds, jsonld, report, tables;"
        "print([name for name in ('xlsxwriter', 'nh3') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
