"""The page around the data, with its styles and scripts inside it."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import NamedTuple

_STYLES = ("base.css", "job.css", "report.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


class Frame(NamedTuple):
    start: bytes
    end: bytes


@cache
def frame() -> Frame:
    """Its policy admits this one style and this one script, by their hashes."""
    parts = {"style": "\n".join(map(_read, _STYLES)), "script": _with_its_imports("report.js", set())}
    hashes = {f"{name}_hash": b64encode(sha256(text.encode()).digest()).decode() for name, text in parts.items()}
    halves = _read("report.html").split("<!-- data -->\n")
    return Frame(*(Template(half).substitute(parts | hashes).encode() for half in halves))


def _with_its_imports(name: str, included: set[str]) -> str:
    """Modules joined into one, so no two of them may declare the same name."""
    if name in included:
        return ""
    included.add(name)
    source = _read(name)
    imported = [_with_its_imports(each, included) for each in _IMPORT.findall(source)]
    return "".join([*imported, _EXPORT.sub("", _IMPORT.sub("", source))])


def _read(name: str) -> str:
    return files("jobspiders.exporters.report").joinpath(name).read_text(encoding="utf-8")
