"""Matching text against the page vocabularies, whatever its case, accents and punctuation."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from jobspiders.data import vocabulary

_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655]")
_SEPARATORS = re.compile(r"[\W_]+")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_UNSPACED_SCRIPT = 0x2E80  # from here up: Chinese, Japanese and Korean, where a word's ends are not marked


def fold(text: str) -> str:
    """Lower-case words without accents, one space apart."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return _SEPARATORS.sub(" ", text.casefold()).strip()


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """The words of a class, id or key: "jobTitle" and "job-title" are both "job title"."""
    return fold(_WORD_BREAK.sub(" ", name))


def width(text: str) -> int:
    """Length, with a Chinese, Japanese or Korean character counted as the three letters that it is worth."""
    return len(text) if text.isascii() else len(text) + 2 * sum(ord(each) >= _UNSPACED_SCRIPT for each in text)


class Phrases:
    """One list of a vocabulary. Its methods take folded text."""

    def __init__(self, rows: list[str]) -> None:
        written = [entry.strip() for row in rows for entry in row.split(",")]
        self.entries = [fold(entry) for entry in written]
        self._whole = frozenset(self.entries)
        self._needles = [
            entry if _is_unspaced(entry) else " " * (raw[0] != "*") + entry + " " * (raw[-1] != "*")
            for raw, entry in zip(written, self.entries, strict=True)
        ]

    def __contains__(self, text: str) -> bool:
        return text in self._whole

    def occur_in(self, text: str) -> bool:
        return any(map(f" {text} ".__contains__, self._needles))

    def end(self, text: str) -> bool:
        return f" {text} ".endswith(tuple(self._needles))

    def count_in(self, text: str) -> int:
        return sum(map(f" {text} ".__contains__, self._needles))


@cache
def phrases(path: str) -> Phrases:
    """The list at a path such as "sections.advert.roles": in page_sections.toml, table `advert`, key `roles`."""
    return Phrases(entry(path))


def entry(path: str) -> Any:
    file, *keys = path.split(".")
    found: Any = vocabulary(f"page_{file}")
    for key in keys:
        found = found[key]
    return found


def _is_unspaced(text: str) -> bool:
    return ord(text[0]) >= _UNSPACED_SCRIPT or "\u0e00" <= text[0] <= "\u0e7f"
