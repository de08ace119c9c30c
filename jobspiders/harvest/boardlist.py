"""The list of boards that people keep by hand or in a spreadsheet: one URL a line, or a table with a url column."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from jobspiders.text.decoding import encoding_of
from jobspiders.urls import NotAUrl, tidy_url

logger = logging.getLogger(__name__)

MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 100_000_000  # of an .xlsx file
MAX_COLUMNS = 100  # of a sheet
MAX_ROWS = 50_000  # blank rows and comments aside
MAX_LINES_ABOVE_HEADER = 50  # blank lines and comments aside
MAX_LINES_IN_ROW = 50  # a quoted cell may hold line breaks
DELIMITERS = ",;\t|"
# What each column may be called, best first, without case, spaces or punctuation.
COLUMN_NAMES = {
    "url": (
        *("url", "urls", "boardurl", "careersurl", "careerurl", "joburl", "jobsurl", "careerspage", "careerpage"),
        *("link", "links", "website"),
    ),
    "company": ("company", "companyname", "employer", "employername"),
    "country": ("country", "countrycode"),
    "display_name": ("displayname",),
    "logo": ("logo", "logourl"),
}

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s#")
_NAME_AFTER_URL = re.compile(r"[^?#,;|]*[,;|]+\s*\"?[A-Z\u00c0-\uffff][^/=]*")
_ANOTHER_SCRIPT = re.compile(r"[^\x00-\x7f]{4}")  # as it looks when it is taken for Western text
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f][\w ]{0,30}")
_DETAILS = ("company", "country", "display_name", "logo")
_PADDING = " \t\u00a0\u200b\ufeff"


@dataclass(frozen=True)
class Entry:
    url: str
    line: int
    company: str | None
    country: str | None  # as typed
    display_name: str | None = None
    logo: str | None = None


class BoardListError(ValueError):
    """The file as a whole cannot be used."""


@dataclass(frozen=True)
class _Header:
    index: int
    delimiter: str
    width: int
    columns: dict[str, int]


@dataclass(frozen=True)
class _Skipped:
    line: int
    why: str


def read_board_list(path: Path) -> tuple[list[Entry], list[str]]:
    """The distinct entries of the file, and a message "line N: why" for each row that was skipped."""
    data = _read(path)
    lines, messages = _workbook_lines(path, data) if data.startswith(b"PK\x03\x04") else (_text_lines(path, data), [])
    if sum(not _is_filler(line) for line in lines) > MAX_ROWS:
        raise BoardListError(f"{path} has over {MAX_ROWS:,} rows, the limit for a list of boards: split it")
    header = _find_header(lines)
    if header is None:
        _refuse_table_without_header(path, lines)
    rows = _table_rows(lines, header) if header and header.width > 1 else _plain_rows(lines, header)

    entries: dict[str, Entry] = {}
    for row in rows:
        why = row.why if isinstance(row, _Skipped) else _add(entries, row)
        if why:
            messages.append(f"line {row.line}: {why}")
    if not entries:
        example = f" ({messages[0]})" if messages else ""
        raise BoardListError(f"{path} lists no boards{example}: give one URL a line, or CSV with a column named url")
    return list(entries.values()), messages


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BoardListError(f"cannot read {path} ({error.strerror}): check the path of the list of boards") from error
    if len(data) > MAX_BYTES:
        raise BoardListError(f"{path} is over {MAX_BYTES // 1_000_000} MB, the limit for a list of boards: split it")
    return data


def _text_lines(path: Path, data: bytes) -> list[str]:
    # Among hundreds of plain URLs a few names would count for nothing, and any file would pass for Western.
    sample = [line for number, line in enumerate(data.splitlines(keepends=True)) if number < 3 or not line.isascii()]
    encoding = encoding_of(b"".join(sample))
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text or "\ufffd" in text or (encoding.endswith("1252") and _ANOTHER_SCRIPT.search(text)):
        raise BoardListError(f'{path} is no text in an encoding that can be told: save it as .xlsx or as "CSV UTF-8"')
    if not encoding.lower().startswith("utf") and (word := _ACCENTED_WORD.search(text)):
        logger.warning('%s is not UTF-8: if %r is misread, save it as .xlsx or as "CSV UTF-8"', path, word[0])
    return re.split(r"\r\n|\r|\n", text)


def _workbook_lines(path: Path, data: bytes) -> tuple[list[str], list[str]]:
    """The first visible sheet with a header, or else with a URL, and a message for each other that has a header."""
    try:
        sheets = _sheets(data)
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BoardListError(f'{path} cannot be read as .xlsx ({error}): save it again, or as "CSV UTF-8"') from error
    lists = [name for name, lines in sheets.items() if _find_header(lines) and _has_a_url(lines)]
    chosen = next(iter(lists or [name for name, lines in sheets.items() if _has_a_url(lines)]), "")
    why = f"only {chosen!r} is read; move its boards there, or hide it"
    return sheets.get(chosen, [""]), [f"sheet {name!r}: {why}" for name in lists[1:]]


def _sheets(data: bytes) -> dict[str, list[str]]:
    """Each visible sheet, with a line of CSV for each of its rows."""
    from openpyxl import load_workbook

    if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB")
    sheets = {}
    with warnings.catch_warnings(action="ignore"):  # of the styles and extensions that it does not read
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # which some programs write wrongly
                rows = islice(sheet.iter_rows(values_only=True), 2**20)
                sheets[sheet.title] = [_as_csv(row[:MAX_COLUMNS]) for row in rows] or [""]
    width = max((line.count("\t") for lines in sheets.values() for line in lines), default=0)
    return {
        name: [line and line + "\t" * (width - line.count("\t")) for line in lines] for name, lines in sheets.items()
    }


def _as_csv(row: tuple[object, ...]) -> str:
    cells = ("" if cell is None else " ".join(str(cell).split()) for cell in row)
    return "\t".join('"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell for cell in cells).rstrip("\t")


def _has_a_url(lines: list[str]) -> bool:
    return any(_is_url(cell) for line in lines for cell in line.split("\t") if "." in cell)


def _is_filler(line: str) -> bool:
    """A blank row, a comment, a Markdown fence or Excel's `sep=` line."""
    content = line.lstrip(_PADDING + DELIMITERS + '"')
    comment = line.lstrip(_PADDING + '"').startswith(("#", "```"))
    return not content or comment or _SEP_LINE.fullmatch(line) is not None


def _is_url(text: str) -> bool:
    try:
        tidy_url(text)
    except NotAUrl:
        return False
    return True


def _column_name(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).lower()


def _find_header(lines: list[str]) -> _Header | None:
    """The early line that names the most columns, as a title such as "Links" may stand above the real header."""
    declared = _SEP_LINE.fullmatch(lines[0])
    delimiters = declared[1] if declared and declared[1] not in '" ' else DELIMITERS
    # A first column of row numbers may be headed "#", which is then no comment.
    numbered = tuple(mark + delimiter for mark in ("#", '"#"') for delimiter in delimiters)
    early = [index for index, line in enumerate(lines) if line.startswith(numbered) or not _is_filler(line)]
    headers = [
        header
        for index in early[: MAX_LINES_ABOVE_HEADER + 1]
        for delimiter in delimiters
        if (header := _as_header(lines, index, delimiter))
    ]
    return max(headers, key=lambda header: (len(header.columns), header.width), default=None)


def _as_header(lines: list[str], index: int, delimiter: str) -> _Header | None:
    try:
        cells, _ = _read_row(lines, index, delimiter)
    except csv.Error:
        return None
    names = [_column_name(cell) for cell in cells]
    columns = {
        column: names.index(name) for column, known in COLUMN_NAMES.items() for name in reversed(known) if name in names
    }
    if "url" not in columns or any("/" in cell and _is_url(cell) for cell in cells):
        return None
    return _Header(index, delimiter, len(cells), columns)


def _read_row(lines: list[str], index: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at `index`, and the number of lines that it takes."""
    # Read strictly where a quote is left open, or one stray quote would swallow the rows below it.
    open_quote = lines[index].count('"') % 2 == 1
    source = (line + "\n" for line in lines[index : index + (MAX_LINES_IN_ROW if open_quote else 1)])
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=open_quote)
    return [" ".join(cell.split()).strip(_PADDING) for cell in next(reader)], reader.line_num


def _table_rows(lines: list[str], header: _Header) -> Iterator[Entry | _Skipped]:
    for index, line in enumerate(lines[: header.index]):
        if line.lstrip('"').startswith(("http://", "https://")):
            yield _Skipped(index + 1, f"it is above the header on line {header.index + 1}: move it below")
    resume = header.index
    for index, line in enumerate(lines):
        if index < resume or _is_filler(line):
            continue
        try:
            cells, length = _read_row(lines, index, header.delimiter)
        except csv.Error:
            yield _Skipped(index + 1, "a quotation mark is not closed, or a cell is far too long")
            continue
        resume = index + length
        values = {column: cells[position] for column, position in header.columns.items() if position < len(cells)}
        url = values.get("url", "")
        if _column_name(url) in COLUMN_NAMES["url"]:
            continue  # the header, which comes again where two files were joined
        extra = next(filter(None, cells[header.width :]), "")
        if extra and not extra.startswith("#"):
            why = f"it has more cells than the header: put a value that holds {header.delimiter!r} in double quotes"
            yield _Skipped(index + 1, why)
        elif not url:
            yield _Skipped(index + 1, "the url column is empty")
        elif not url.startswith("#"):
            values["country"] = _without_comment(values.get("country", ""))
            yield Entry(url, index + 1, *(values.get(name) or None for name in _DETAILS))


def _plain_rows(lines: list[str], header: _Header | None) -> Iterator[Entry | _Skipped]:
    for index, line in enumerate(lines):
        if _is_filler(line) or (header and _column_name(line) in COLUMN_NAMES["url"]):
            continue
        url = _plain_url(line)
        if re.search(r"\t|[,;|](?: |https?://)", re.split(r"[?#]", url)[0]):
            yield _Skipped(index + 1, "it holds more than a URL: give one a line, or add a header such as url,company")
        elif not header or index > header.index or _is_url(url):
            yield Entry(url, index + 1, None, None)


def _plain_url(line: str) -> str:
    """The line without what a spreadsheet puts around a lone column: quotes, and the empty cells beside it."""
    return _without_comment(line).strip(_PADDING + DELIMITERS + '"')


def _without_comment(text: str) -> str:
    return _TRAILING_COMMENT.split(text, maxsplit=1)[0].rstrip()


def _refuse_table_without_header(path: Path, lines: list[str]) -> None:
    """A URL may hold commas, so `URL,Name,GB` would pass for one. It is taken for a row when most lines are so."""
    urls = {number: _plain_url(line) for number, line in enumerate(lines, 1) if "/" in line and not _is_filler(line)}
    rows = [number for number, url in urls.items() if _NAME_AFTER_URL.fullmatch(url)]
    if len(rows) * 2 > len(urls):
        raise BoardListError(
            f"{path}: line {rows[0]} looks like a row of a table, but no column is named url: "
            "start the file with a header such as url,company,country (or just url, if each line is one URL)"
        )


def _add(entries: dict[str, Entry], entry: Entry) -> str | None:
    """Add the entry under its tidied URL, or say why not. A duplicate may fill in what the first row left blank."""
    try:
        url = tidy_url(entry.url)
    except NotAUrl as error:
        return str(error)
    first = entries.setdefault(url, replace(entry, url=url))
    pairs = {name: (getattr(first, name), getattr(entry, name)) for name in _DETAILS}
    for name, (kept, new) in pairs.items():
        if kept and new and kept.casefold() != new.casefold():
            return f"it repeats line {first.line} with another {name}; line {first.line} is used"
    entries[url] = replace(first, **{name: kept or new for name, (kept, new) in pairs.items()})
    if entry.logo and not entry.logo.lower().startswith(("http://", "https://")):
        entries[url] = replace(entries[url], logo=None)
        return "its logo is left out, as it is no URL that starts with https://"
    return None
