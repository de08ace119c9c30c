"""JSON and JSON Lines, always in UTF-8. Each record follows data/record.schema.json."""

from typing import Any

from jobspiders.exporters.base import RecordExporter, to_json


class JsonLinesExporter(RecordExporter):
    appendable = True

    def export_item(self, item: Any) -> None:
        self.file.write(to_json(self.record(item)) + b"\n")


class JsonExporter(RecordExporter):
    """One array, with a record a line unless FEED_EXPORT_INDENT is positive."""

    _separator = b"\n"

    def start_exporting(self) -> None:
        self.file.write(b"[")

    def export_item(self, item: Any) -> None:
        self.write_element(to_json(self.record(item), indented=bool(self.indent)))

    def write_element(self, data: bytes) -> None:
        self.file.write(self._separator + data)
        self._separator = b",\n"

    def finish_exporting(self) -> None:
        self.file.write(b"\n]\n")
