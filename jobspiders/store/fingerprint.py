"""Names the code that is running, so that a reading which other code made is never reused."""

import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from jobspiders import __version__


@cache
def code_fingerprint() -> str:
    """Changes with any file of this package, any installed library's version, and Python's."""
    libraries = sorted({each.name for folder in sys.path for each in Path(folder).glob("*.*-info")})
    found = sha256(repr((__version__, sys.version, libraries)).encode())
    for content in _contents(files("jobspiders")):  # as resources, since a Scrapyd egg stays zipped
        found.update(content)
    return found.hexdigest()


def _contents(folder: Traversable) -> Iterator[bytes]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_file():
            yield each.read_bytes()
        elif each.is_dir() and each.name != "__pycache__":
            yield from _contents(each)
