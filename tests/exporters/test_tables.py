import codecs
import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.exporters import tables
from jobspiders.exporters.columns import COLUMNS, CUT_MARK, MAX_CELL_LENGTH
from jobspiders.exporters.tables import CsvExporter, XlsxExporter
from jobspiders.items import RECORD_KEYS
from tests.exporters.samples import export, full_job, job


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def csv_rows(items, **options):
    return read_csv(export(CsvExporter, items, **options))


def workbook(items, **options):
    return openpyxl.load_workbook(io.BytesIO(export(XlsxExporter, items, **options)))


def first_row(item):
    header, row = workbook([item]).active.rows
    return {heading.value: cell for heading, cell in zip(header, row, strict=True)}


def test_the_columns_cover_the_record():
    assert set(RECORD_KEYS) - set(COLUMNS) == {"salary", "provenance", "rejected"}


def test_csv_is_flat():
    (row,) = csv_rows([full_job()])
    expected = {
        "city": "Portland",
        "region": "Maine",
        "country": "US",
        "longitude": "-70.26",
        "locations": "Portland, Maine, US; Zürich, CH",
        "salary_min": "90000",
        "salary_max": "120000",
        "salary_currency": "USD",
        "other_salaries": "from 52.5 CHF per hour",
        "requirements": "Three years with kilns; A driving licence",
        "benefits": "",
        "description_text": "The work\nKeep six kilns hot.\nGlaze",
    }
    assert {column: row[column] for column in expected} == expected


def test_the_header_is_written_without_items():
    assert export(CsvExporter, []) == codecs.BOM_UTF8 + ",".join(COLUMNS).encode() + b"\r\n"
    assert list(workbook([]).active.values) == [COLUMNS]


def test_columns_do_not_depend_on_the_first_item():
    rows = csv_rows([{"title": "Usher"}, {"title": "Glazier", "salary": {"min": 21.25, "currency": "EUR"}}])
    assert [(row["title"], row["salary_min"], row["salary_currency"]) for row in rows] == [
        ("Usher", "", ""),
        ("Glazier", "21.25", "EUR"),
    ]


def test_appending_repeats_neither_mark_nor_header(tmp_path):
    path = tmp_path / "jobs.csv"
    for title in ("Usher", "Glazier"):
        with path.open("ab") as file:
            export(CsvExporter, [job(title=title)], file)
    assert path.read_bytes().count(codecs.BOM_UTF8) == 1
    assert [row["title"] for row in read_csv(path.read_bytes())] == ["Usher", "Glazier"]


@pytest.mark.parametrize("title", ["=SUM(A1)", "+1 Guide", "-Night", "@home", "\t=1", "\r\n=1"])
def test_csv_disarms_formulas(title):
    assert csv_rows([job(title=title)])[0]["title"] == "'" + title


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_csv_gives_back_any_text(title):
    assert csv_rows([job(title="x" + title)])[0]["title"] == "x" + title


def test_fields_pick_and_rename_columns():
    fields = {"title": "Job", "salary_min": "From", "salary": "Pay", "rejected": "Out"}
    assert csv_rows([full_job()], fields_to_export=fields) == [
        {
            "Job": "Kiln Engineer",
            "From": "90000",
            "Pay": "90000-120000 USD per year",
            "Out": '[{"field":"salary","value":{"min":5000},"reason":"not_in_source"}]',
        }
    ]


def test_csv_takes_a_delimiter():
    data = export(CsvExporter, [job()], fields_to_export=["title", "board"], delimiter=";")
    assert data.decode("utf-8-sig") == "title;board\r\nKiln Engineer;quillmoor\r\n"


@pytest.mark.parametrize("letter", ["a", "🏺", "="])
def test_a_long_cell_is_cut_visibly(letter, caplog):
    item = job(description_text=letter * 40_000)
    for text in (csv_rows([item])[0]["description_text"], first_row(item)["description_text"].value):
        assert text.endswith(letter + CUT_MARK)
        assert MAX_CELL_LENGTH - 1 <= len(text.encode("utf-16-le")) // 2 <= MAX_CELL_LENGTH
    assert caplog.text.count("1 cells were cut") == 2


def test_a_cell_at_the_limit_is_whole():
    assert csv_rows([job(description_text="a" * MAX_CELL_LENGTH)])[0]["description_text"] == "a" * MAX_CELL_LENGTH


def test_lone_surrogates_are_replaced():
    item = job(title="Potter \ud83d")
    assert csv_rows([item])[0]["title"] == first_row(item)["title"].value == "Potter \ufffd"


def test_xlsx_has_real_numbers_and_dates():
    row = first_row(full_job(updated_at="0001-01-01"))
    assert (row["salary_min"].value, row["longitude"].value) == (90_000, -70.26)
    assert (row["posted_at"].value, row["expires_at"].value) == (datetime(2026, 3, 2, 8, 30), datetime(2999, 1, 31))
    assert row["updated_at"].value == "0001-01-01"


def test_xlsx_has_a_frozen_header_and_a_filter():
    sheet = workbook([job(), job(2)], fields_to_export=["id", "title"]).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:B3")


@pytest.mark.parametrize("title", ["=SUM(A1)", "{=SUM(A1)}", "007", "https://a.example/", "<r><t>a & b</r>"])
def test_xlsx_text_stays_text(title):
    cell = first_row(job(title=title))["title"]
    assert (cell.value.rstrip(), cell.data_type, cell.hyperlink) == (title, "s", None)


def test_xlsx_can_be_written_to_a_new_file_opened_for_appending(tmp_path):
    with (tmp_path / "jobs.xlsx").open("ab") as file:
        export(XlsxExporter, [job()], file)
    assert openpyxl.load_workbook(tmp_path / "jobs.xlsx").active["B2"].value == "Kiln Engineer"


def test_rows_past_the_limit_are_kept_and_announced(monkeypatch, caplog):
    monkeypatch.setattr(tables, "MAX_SHEET_ROWS", 3)
    jobs = [job(title=title) for title in "abc"]
    book = workbook(jobs, fields_to_export=["title"])
    assert {sheet.title: [row[0] for row in sheet.values] for sheet in book} == {
        "Jobs": ["title", "a", "b"],
        "Jobs 2": ["title", "c"],
    }
    assert len(csv_rows(jobs)) == 3
    assert "more rows than Excel will show" in caplog.text
