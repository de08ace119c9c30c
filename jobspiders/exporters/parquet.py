"""Parquet: the CSV's columns with their own types, and lists as lists."""

from importlib.util import find_spec
from typing import Any

from scrapy.settings import BaseSettings

from jobspiders.exporters.base import Record
from jobspiders.exporters.columns import DATE_COLUMNS, LIST_COLUMNS, NUMBER_COLUMNS, typed_row
from jobspiders.exporters.tables import TableExporter

ROWS_A_GROUP = 1000


class ParquetExporter(TableExporter):
    @classmethod
    def check(cls, settings: BaseSettings) -> None:
        if not find_spec("pyarrow"):
            raise ValueError("Parquet needs pyarrow: install jobspiders with its `parquet` extra")

    def start_exporting(self) -> None:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        types = {"revision": pa.int64(), "visa_sponsorship": pa.bool_()}
        types = dict.fromkeys(NUMBER_COLUMNS, pa.float64()) | types
        types |= dict.fromkeys(DATE_COLUMNS, pa.timestamp("ms", "UTC")) | dict.fromkeys(
            LIST_COLUMNS, pa.list_(pa.string())
        )
        self._as_text = [name for name in self.columns if name not in types]
        self._schema = pa.schema((name, types.get(name, pa.string())) for name in self.columns)
        renamed = pa.schema(field.with_name(name) for field, name in zip(self._schema, self.header, strict=True))
        # The footer keeps each group's least and greatest value until the end, which for text would be whole adverts.
        ranged = [name for name, column in zip(self.header, self.columns, strict=True) if column in types]
        self._writer = ParquetWriter(self.file, renamed, compression="zstd", write_statistics=ranged)
        self._group: list[Record] = []

    def export_item(self, item: Any) -> None:
        row = typed_row(self.whole_record(item), self.columns)
        self._group.append(row | {name: str(row[name]) for name in self._as_text if row[name] is not None})
        if len(self._group) == ROWS_A_GROUP:
            self._write_group()

    def finish_exporting(self) -> None:
        if self._group:
            self._write_group()
        self._writer.close()

    def _write_group(self) -> None:
        import pyarrow as pa

        self._writer.write_table(pa.Table.from_pylist(self._group, self._schema).rename_columns(self.header))
        self._group = []
