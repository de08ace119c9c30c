"""CSV and .xlsx: the same fixed, flat columns, written so that a spreadsheet shows them as they are."""

import codecs
import csv
import io
import logging
import math
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

from jobspiders.exporters.base import RecordExporter
from jobspiders.exporters.columns import COLUMNS, DATE_COLUMNS, MAX_CELL_LENGTH, Cell, cell, fit, flatten, moment

logger = logging.getLogger(__name__)

MAX_SHEET_ROWS = 1_048_576  # Excel's limit, header included
FORMULA_STARTS = ("=", "+", "-", "@")
# A spreadsheet that expects another separator starts a cell behind each one, and a row behind each line break.
# A bullet is left alone, unless a call follows it.
_INNER_FORMULA = r"""(?=[ "]*=|"*(?:[-+@]+[^-+@|\s]|[-+@] +\S{0,80}?\w[(|]|[-+@] [^\n]{0,200}?\w\("))"""
WIDE_COLUMNS = frozenset({"title", "locations", "url", "requirements", "benefits", "description_text"})


class TableExporter(RecordExporter):
    """FEED_EXPORT_FIELDS picks, orders and renames columns. It may name a flat column or any key of the item."""

    def __init__(self, file: IO[bytes], **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        fields = self.fields_to_export or COLUMNS
        self.columns = list(fields)
        self.header = list(fields.values()) if isinstance(fields, Mapping) else self.columns
        self.rows = 0
        self._cut_cells = 0

    def cells(self, item: Any) -> list[Cell]:
        flat = flatten(self.whole_record(item))
        return [cell(flat.get(column)) for column in self.columns]

    def fitted(self, text: str) -> str:
        shown = fit(text)
        self._cut_cells += shown is not text
        return shown

    def finish_exporting(self) -> None:
        if self._cut_cells:
            logger.warning(
                "%d cells were cut, and marked so, at a spreadsheet's limit of %d characters; JSON keeps them whole",
                self._cut_cells,
                MAX_CELL_LENGTH,
            )


class CsvExporter(TableExporter):
    """UTF-8 with a byte order mark, without which Excel misreads it. Other keywords go to `csv.writer`."""

    appendable = True

    def __init__(self, file: IO[bytes], *, include_headers_line: bool = True, **kwargs: Any) -> None:
        super().__init__(file, **kwargs)
        self._include_header = include_headers_line
        self._line = io.StringIO()
        self._writer = csv.writer(self._line, **self._kwargs)
        separators = ",;\t|\r\n".replace(self._writer.dialect.delimiter, "")
        self._inner_formula = re.compile(f"[{separators}]{_INNER_FORMULA}")
        if self.appending and not self.fields_to_export:
            self.columns = _columns_in(file) or self.columns

    def start_exporting(self) -> None:
        if self._include_header and not self.appending:
            self.file.write(codecs.BOM_UTF8)
            self._write(self.header)

    def export_item(self, item: Any) -> None:
        # One form for every date, since pandas takes a column's form from its first value.
        self._write(
            when.isoformat() if value and column in DATE_COLUMNS and (when := moment(value)) else value
            for column, value in zip(self.columns, self.cells(item), strict=True)
        )
        self.rows += 1
        if self.rows == MAX_SHEET_ROWS:
            logger.warning("The CSV file has more rows than Excel will show; .xlsx continues on further sheets")

    def _write(self, cells: Iterable[Cell]) -> None:
        self._writer.writerow(self.fitted(self._disarmed(each)) if isinstance(each, str) else each for each in cells)
        self.file.write(self._line.getvalue().encode())
        self._line.seek(0)
        self._line.truncate()

    def _disarmed(self, text: str) -> str:
        """Spreadsheets skip leading white space before they look for a formula."""
        return "'" * text.lstrip().startswith(FORMULA_STARTS) + self._inner_formula.sub(r"\g<0>'", text)


class XlsxExporter(TableExporter):
    """Rows go to disk as they come. Text is written as text, so a formula needs no apostrophe."""

    def start_exporting(self) -> None:
        import xlsxwriter

        # A zip file is written by seeking, which a feed's own file (stdout, or one opened by -o) may not allow.
        self._folder = tempfile.TemporaryDirectory(prefix="jobspiders-")
        self._path = Path(self._folder.name, "feed.xlsx")
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": self._folder.name}
        self._book = xlsxwriter.Workbook(self._path, options)
        self._header_format = self._book.add_format({"bold": True, "bg_color": "#E8EDF4", "bottom": 1})
        self._day_format = self._book.add_format({"num_format": "yyyy-mm-dd"})
        self._time_format = self._book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        self._add_sheet()

    def export_item(self, item: Any) -> None:
        cells = self.cells(item)
        if self.rows + 1 == MAX_SHEET_ROWS:
            self._end_sheet()
            self._add_sheet()
            logger.warning("The sheet is full; the .xlsx file continues on %r", self._sheet.name)
        self.rows += 1
        for index, value in enumerate(cells):
            if value not in (None, ""):
                self._write_cell(index, value)

    def finish_exporting(self) -> None:
        with self._folder:
            self._end_sheet()
            self._book.close()
            with self._path.open("rb") as workbook:
                shutil.copyfileobj(workbook, self.file)
        super().finish_exporting()

    def _add_sheet(self) -> None:
        number = len(self._book.worksheets()) + 1
        self._sheet = self._book.add_worksheet("Jobs" if number == 1 else f"Jobs {number}")
        self._sheet.freeze_panes(1, 0)
        for index, (column, heading) in enumerate(zip(self.columns, self.header, strict=True)):
            self._sheet.set_column(index, index, 44 if column in WIDE_COLUMNS else 19)
            self._sheet.write_string(0, index, heading, self._header_format)
        self.rows = 0

    def _end_sheet(self) -> None:
        self._sheet.autofilter(0, 0, self.rows, len(self.columns) - 1)

    def _write_cell(self, index: int, value: Cell) -> None:
        if isinstance(value, bool):
            self._sheet.write_boolean(self.rows, index, value)
            return
        if isinstance(value, int | float) and math.isfinite(value):
            self._sheet.write_number(self.rows, index, float(value))
            return
        text = str(value)
        # Excel has no offsets, nor dates before 1900.
        if self.columns[index] in DATE_COLUMNS and (when := moment(text)) and when.year > 1900:
            form = self._time_format if "T" in text else self._day_format
            self._sheet.write_datetime(self.rows, index, when.replace(tzinfo=None), form)
            return
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # XlsxWriter would take it for its own rich-text XML and write it unescaped
        self._sheet.write_string(self.rows, index, self.fitted(text))


def _columns_in(file: IO[bytes]) -> list[str]:
    """Those of a file that is being appended to, if an older release began it with fewer."""
    with Path(getattr(file, "file", file).name).open("rb") as begun:
        names = re.findall(r"\w+", begun.readline(10_000).decode("utf-8-sig", "replace"))
    return names if tuple(names) == COLUMNS[: len(names)] else []
