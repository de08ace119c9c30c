import codecs
import csv
import io
from datetime import datetime

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobspiders.exporters import tables
from jobspiders.exporters.columns import COLUMNS, CUT_MARK, MAX_CELL_LENGTH, typed_row
from jobspiders.exporters.parquet import ParquetExporter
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
    assert set(RECORD_KEYS) - set(COLUMNS) == {"salary", "remote_area", "provenance", "rejected"}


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
    assert csv_rows([job(title=title)])[0]["title"] == "'" + title.replace("\t=", "\t'=").replace("\n=", "\n'=")


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_csv_gives_back_any_text_without_a_formula(title):
    title = "x" + "".join(char for char in title if char not in "=+-@")
    assert csv_rows([job(title=title)])[0]["title"] == title


@pytest.mark.parametrize("written_with", ",;")
def test_no_other_separator_starts_a_formula(written_with):
    bullets = "Duties\n- Fire kilns (gas)\n- Glaze\n\n| a | b |\n| --- | --- |"
    jobs = [job(title=f"Cook{mark}{start}2+3") for mark in ",;\t|\n" for start in ("=", '"=', "+", "-", "@", "- SUM(")]
    text = export(CsvExporter, jobs, delimiter=written_with).decode("utf-8-sig")
    for delimiter in ",;\t|":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert csv_rows([job(description_markdown=bullets)])[0]["description_markdown"] == bullets


def test_pandas_reads_every_date_and_the_same_types_from_each_table():
    area = {"countries": ["CA"], "regions": ["US-ME"], "excluded": [], "text": "Canada or Maine"}
    dates = ["2026-03-02", "2026-03-02T09:30:00+01:00", None, "2026-03-02T22:00:00-05:00"]
    jobs = [full_job(posted_at=day, remote_area=area, visa_sponsorship=False, experience_years=0) for day in dates]
    from_csv = pandas.read_csv(io.BytesIO(export(CsvExporter, jobs)))
    from_parquet = pandas.read_parquet(io.BytesIO(export(ParquetExporter, jobs)))
    from_rows = pandas.DataFrame(typed_row(each.as_record()) for each in jobs)
    expected = ["2026-03-02 00:00:00+00:00", "2026-03-02 08:30:00+00:00", "NaT", "2026-03-03 03:00:00+00:00"]
    for frame in (from_csv, from_parquet, from_rows):
        assert (tuple(frame), list(map(str, pandas.to_datetime(frame.posted_at)))) == (COLUMNS, expected)
        assert (frame.visa_sponsorship.dtype, frame.experience_years.sum(), frame.salary_max[0]) == (bool, 0, 120_000)
    assert from_csv.remote_regions[0] == from_parquet.remote_regions[0][0] == "US-ME"
    assert first_row(jobs[0])["visa_sponsorship"].value is False


def test_appending_to_an_older_file_keeps_to_its_columns(tmp_path):
    path = tmp_path / "jobs.csv"
    path.write_text(",".join(COLUMNS[:39]) + "\r\n", encoding="utf-8-sig")
    with path.open("ab") as file:
        export(CsvExporter, [job()], file)
    assert tuple(read_csv(path.read_bytes())[0]) == COLUMNS[:39]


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
