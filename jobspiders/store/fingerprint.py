"""Names the code that is running, so that what other code made is known as such."""

import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


@cache
def package_fingerprint() -> str:
    """Changes with any file of this package."""
    found = sha256()
    for content in _contents(files("jobspiders")):  # as resources, since a Scrapyd egg stays zipped
        found.update(content)
    return found.hexdigest()[:16]


def installation() -> tuple[str, str, list[str]]:
    """Changes with this package, Python's version and any installed library's."""
    libraries = sorted({each.name for folder in sys.path for each in Path(folder).glob("*.*-info")})
    return package_fingerprint(), sys.version, libraries


def _contents(folder: Traversable) -> Iterator[bytes]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_file():
            yield each.read_bytes()
        elif each.is_dir() and each.name != "__pycache__":
            yield from _contents(each)
