"""What the exporters share: items as records, JSON as bytes, and the rules for appending to a file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import orjson
from itemadapter import ItemAdapter
from scrapy.exporters import BaseItemExporter
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object
from scrapy.utils.serialize import ScrapyJSONEncoder

from jobspiders.items import Job

Record = dict[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_FULL_ENCODER = ScrapyJSONEncoder(ensure_ascii=False, separators=(",", ":"))


class CannotAppend(ValueError):
    def __init__(self, name: object) -> None:
        super().__init__(f"{name} already exists and its format cannot be appended to: use -O to replace it")


class RecordExporter(BaseItemExporter):
    """An exporter that takes each item as a plain dict."""

    appendable = False  # whether a second run's output, added to the first, still makes a valid file
    tells_changes = True  # False for a format that cannot say that a job has closed

    def __init__(self, file: IO[bytes], **kwargs: Any) -> None:
        super().__init__(dont_fail=True, **kwargs)
        self.file = file
        self.appending = _is_appending(file)
        if self.appending and not self.appendable:
            raise CannotAppend(getattr(file, "name", "The output file"))

    @classmethod
    def check(cls, settings: BaseSettings) -> None:
        """Raise ValueError, before the run, if this format could not be written."""

    @staticmethod
    def whole_record(item: Any) -> Record:
        return item.as_record() if isinstance(item, Job) else ItemAdapter(item).asdict()

    def record(self, item: Any) -> Record:
        """The fields that FEED_EXPORT_FIELDS asks for, under the names that it gives them."""
        if isinstance(item, Job) and self.fields_to_export is None:
            return item.as_record()
        return dict(self.get_serialized_fields(item))

    def record_under_own_names(self, item: Any) -> Record:
        """The same fields without renaming, for a format that finds each by its name."""
        record = self.record(item)
        if isinstance(self.fields_to_export, Mapping):
            return {name: record[alias] for name, alias in self.fields_to_export.items() if alias in record}
        return record


def check_feeds(settings: BaseSettings) -> None:
    """Raise ValueError now for what an exporter could only refuse once the crawl is under way."""
    exporters = settings.getwithbase("FEED_EXPORTERS")
    for uri, options in settings.getdict("FEEDS").items():
        path = Path(uri)
        if not (name := exporters.get(options.get("format") or path.suffix.removeprefix("."))):
            continue
        exporter = load_object(name)
        if hasattr(exporter, "check"):
            exporter.check(settings)
        may_write = options.get("overwrite") or getattr(exporter, "appendable", True)
        if not may_write and path.is_file() and path.stat().st_size:
            raise CannotAppend(uri)


def well_formed(text: str) -> str:
    """`text` with U+FFFD for each half of a surrogate pair, which a source's JSON can hold and UTF-8 cannot."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def to_json(value: Any, *, indented: bool = False) -> bytes:
    """UTF-8 JSON. Unless `indented`, it is one line to any reader, `str.splitlines` included."""
    option = orjson.OPT_INDENT_2 if indented else 0
    try:
        data = orjson.dumps(value, default=_FULL_ENCODER.default, option=option)
    except orjson.JSONEncodeError:  # a lone surrogate, an integer past 64 bits or a key that is not a string
        text = (
            ScrapyJSONEncoder(ensure_ascii=False, indent=2).encode(value) if indented else _FULL_ENCODER.encode(value)
        )
        data = well_formed(text).encode()
    for separator, escape in ((b"\xc2\x85", rb"\u0085"), (b"\xe2\x80\xa8", rb"\u2028"), (b"\xe2\x80\xa9", rb"\u2029")):
        if separator[-1] in data:  # a search for one byte is many times faster
            data = data.replace(separator, escape)
    return data


def to_script_json(value: Any, *, indented: bool = False) -> bytes:
    """JSON that cannot end, or be mistaken for markup in, the <script> element that holds it."""
    data = to_json(value, indented=indented)
    return data.replace(b"<", rb"\u003c").replace(b">", rb"\u003e").replace(b"&", rb"\u0026")


def _is_appending(file: IO[bytes]) -> bool:
    target = getattr(file, "file", file)  # beneath any post-processing
    return getattr(target, "mode", None) == "ab" and os.fstat(target.fileno()).st_size > 0
