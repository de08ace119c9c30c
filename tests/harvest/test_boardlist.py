import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobspiders.harvest.boardlist import MAX_BYTES, MAX_ROWS, BoardListError, Entry, read_board_list

A = "https://jobs.example.com/quillmoor"
B = "https://careers.example.org/tarnwick"
reusing_one_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "boards.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_board_list(path)

    return read


def values(entries):
    return [(entry.url, entry.company, entry.country) for entry in entries]


def test_one_url_a_line(read):
    text = f"\ufeff# ours\r\n\r\n  {A}  # since May\r\n{B.removeprefix('https://')}\r\n{A}\r\n"
    assert read(text) == ([Entry(A, 3, None, None), Entry(B, 4, None, None)], [])


@pytest.mark.parametrize(
    "tail", ["?in=Leeds,York", ";lang=en", "/potter,offer,12", "#/job/1,A;b", "?to=https://a.example"]
)
@pytest.mark.parametrize("header", ["", "URL\n"])
def test_a_url_keeps_its_punctuation(read, header, tail):
    assert values(read(f"{header}{A}{tail}\n")[0]) == [(A + tail, None, None)]


def test_a_list_pasted_with_its_markdown_fence(read):
    assert read(f"```text\n{A}\n```\n") == ([Entry(A, 2, None, None)], [])


def test_one_column_saved_by_a_spreadsheet(read):
    entries, messages = read(f'Our boards,,\nurl,,\n"{A}?in=a,b",,\n,,\n{B},,\n')
    assert ([entry.url for entry in entries], messages) == ([f"{A}?in=a,b", B], [])


@pytest.mark.parametrize(
    "text",
    [
        f'url,company,country\n{A},"Quill, Moor",gb\n{B},,\n',
        f"\ufeffURL;Company;COUNTRY\r\n{A};Quill, Moor;gb\r\n;;\r\n{B}\r\n",
        f"url\tcompany\tcountry\r{A}\tQuill, Moor\tgb\r{B}\t\t",
        f"sep=;\nurl;company;country\n{A};Quill, Moor;gb\n{B};;\n",
        f'Links\nKept by "the desk, 2026\n\n Country , Company name , Board URL \ngb, "Quill, Moor", {A}\n,,{B}\n',
        f'#,url,company,country,notes\n1,{A},"Quill, Moor",gb,"two\n# lines"\n# a 5" gap\n2,{B},,,\n',
        f',url,company,country\n,{A},"Quill,\nMoor",gb # checked\n,#{A}/old,,\n,url,company,country\n,{B},,\n',
        f'url,company,country\n{A},,gb\n{B},,\n{A},"Quill, Moor",GB\n',
    ],
)
def test_tables(read, text):
    entries, messages = read(text)
    assert (values(entries), messages) == ([(A, "Quill, Moor", "gb"), (B, None, None)], [])


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (",Tarnwick,GB", "the url column is empty"),
        ("ask Monday,Tarnwick,GB", "URL"),
        (f"{B}/x,Tarnwick, Inc.,GB", "more cells than the header"),
        (f'{B}/x,"Tarnwick,GB', "quotation mark is not closed"),
        (f"{A},Other,GB", "repeats line 2"),
    ],
)
def test_a_bad_row_is_named_and_costs_only_itself(read, row, why):
    entries, (message,) = read(f'url,company,country\n{A},Quillmoor,NA\n{row}\n{B},"Tarnwick",\n')
    assert entries == [Entry(A, 2, "Quillmoor", "NA"), Entry(B, 4, "Tarnwick", None)]
    assert message.startswith("line 3: ")
    assert why in message


@pytest.mark.parametrize("line", ["Our boards", f"{A}/x, Quillmoor", f"{A}/x,{B}/x", f"{A}/x\tQuillmoor"])
def test_a_bad_line_in_a_plain_list_is_named(read, line):
    entries, (message,) = read(f"{A}\n{line}\n{B}\n")
    assert [entry.url for entry in entries] == [A, B]
    assert message.startswith("line 2: ")


def test_a_board_above_the_header_is_not_lost_silently(read):
    assert read(f"{A}\nurl,company\n{B},\n")[1] == ["line 1: it is above the header on line 2: move it below"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "lists no boards"),
        ("url,company\n", "lists no boards"),
        (f"{A},Quillmoor,GB\n{B},Tarnwick,US\n", "no column is named url"),
        (f"address;name\n{A};Quillmoor\n", "no column is named url"),
        (f"name,address\nQuillmoor,{A}\n", "column named url"),
        (b"PK\x03\x04 cut short", "cannot be read as .xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "save it as .xlsx"),
        pytest.param(b"\n" * (MAX_BYTES + 1), "over 5 MB", id="too large"),
        pytest.param("x\n" * (MAX_ROWS + 1), "over 50,000 rows", id="too long"),
    ],
)
def test_an_unusable_file_names_the_cause(read, content, why):
    with pytest.raises(BoardListError, match=why):
        read(content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
@pytest.mark.parametrize("name", ["Société Générale de Céramique", "Müller & Söhne", "L’Île – Café"])
def test_a_display_name_and_a_logo_as_excel_saves_them(read, name, encoding):
    text = f"Display name;Website;Careers page;Logo\r\n{name};{B};{A};{B}/l.png\r\n"
    assert read(text.encode(encoding)) == ([Entry(A, 2, None, None, name, f"{B}/l.png")], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zakłady Ceramiczne Łódź", "cp1250"),
        ("Žďárské keramické závody Plzeň", "cp1250"),
        ("Müller & Söhne", "cp1252"),
        ("Гончарный двор", "cp1251"),
        ("北京国际学校", "gbk"),
        ("Zakłady Ceramiczne Łódź", "utf-16"),
    ],
)
def test_one_name_among_many_plain_rows(read, name, encoding, caplog):
    rows = "".join(f"{A}/{number},Quillmoor\r\n" for number in range(300))
    assert read(f"url,company\r\n{rows}{B},{name}\r\n".encode(encoding))[0][-1].company == name
    assert (name[:6] in caplog.text) == (encoding != "utf-16")  # a guess is shown


def test_a_workbook(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes, for the desk"])
    for name in ("Hidden", "Boards", "Old"):
        sheet = book.create_sheet(name)
        for row in (["Our boards"], [], [None, "URL", "Company"], [None, f"{A}?in=a,b", 'Quill, "Moor"', "a note"]):
            sheet.append(row)
        sheet.append([None, B, 3])
    book["Hidden"].sheet_state = "hidden"
    book.save(file)
    entries, (message,) = read(file.getvalue())
    assert entries == [Entry(f"{A}?in=a,b", 4, 'Quill, "Moor"', None), Entry(B, 5, "3", None)]
    assert message.startswith("sheet 'Old': only 'Boards' is read")


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(BoardListError, match="cannot read"):
            read_board_list(path)


@reusing_one_file
@given(st.lists(st.text("aZé北,;|\"' \n", max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(read, names, delimiter):
    rows = [(f"{A}/{number}", name) for number, name in enumerate(names)]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("url", "company"), *rows])
    entries, messages = read(file.getvalue())
    assert (values(entries), messages) == ([(url, " ".join(name.split()) or None, None) for url, name in rows], [])


@reusing_one_file
@given(st.lists(st.sampled_from([A, "url", "company", "sep=", *',;\t"#\n\r []']), max_size=30).map("".join))
def test_any_file_gives_urls_or_a_clear_error(read, text):
    try:
        entries, _ = read(text)
    except BoardListError as error:
        assert "boards.csv" in str(error)
    else:
        assert all(entry.url.startswith("http") for entry in entries)
