"""The list of boards that people keep by hand or in a spreadsheet: one URL a line, or a table with a url column."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from jobspiders.urls import NotAUrl, tidy_url

MAX_BYTES = 5_000_000
MAX_ROWS = 50_000  # blank rows and comments aside
MAX_LINES_ABOVE_HEADER = 50  # blank lines and comments aside
MAX_LINES_IN_ROW = 50  # a quoted cell may hold line breaks
DELIMITERS = ",;\t|"
# What each column may be called, best first, without case, spaces or punctuation.
COLUMN_NAMES = {
    "url": ("url", "urls", "boardurl", "careersurl", "careerurl", "joburl", "jobsurl", "link", "links"),
    "company": ("company", "companyname", "employer", "employername"),
    "country": ("country", "countrycode"),
}

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"\s#")
_NAME_AFTER_URL = re.compile(r"[^?#,;|]*[,;|]+\s*\"?[A-Z\u00c0-\uffff][^/=]*")
_PADDING = " \t\u00a0\u200b\ufeff"


@dataclass(frozen=True)
class Entry:
    url: str
    line: int
    company: str | None
    country: str | None  # as typed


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
    lines = _read_lines(path)
    if sum(not _is_filler(line) for line in lines) > MAX_ROWS:
        raise BoardListError(f"{path} has over {MAX_ROWS:,} rows, the limit for a list of boards: split it")
    header = _find_header(lines)
    if header is None:
        _refuse_table_without_header(path, lines)
    rows = _table_rows(lines, header) if header and header.width > 1 else _plain_rows(lines, header)

    entries: dict[str, Entry] = {}
    messages = []
    for row in rows:
        why = row.why if isinstance(row, _Skipped) else _add(entries, row)
        if why:
            messages.append(f"line {row.line}: {why}")
    if not entries:
        example = f" ({messages[0]})" if messages else ""
        raise BoardListError(f"{path} lists no boards{example}: give one URL a line, or CSV with a column named url")
    return list(entries.values()), messages


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BoardListError(f"cannot read {path} ({error.strerror}): check the path of the list of boards") from error
    if len(data) > MAX_BYTES:
        raise BoardListError(f"{path} is over {MAX_BYTES // 1_000_000} MB, the limit for a list of boards: split it")
    fix = 'save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BoardListError(f"{path} is not UTF-8 text: {fix}") from error
    if "\0" in text:
        raise BoardListError(f"{path} holds NUL characters, so it is not UTF-8 text: {fix}")
    return re.split(r"\r\n|\r|\n", text)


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
            company, country = values.get("company"), _without_comment(values.get("country", ""))
            yield Entry(_without_comment(url), index + 1, company or None, country or None)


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
    pairs = ((first.company, entry.company), (first.country, entry.country))
    if any(kept and new and kept.casefold() != new.casefold() for kept, new in pairs):
        return f"it repeats line {first.line} with another company or country; line {first.line} is used"
    entries[url] = replace(first, company=first.company or entry.company, country=first.country or entry.country)
    return None
