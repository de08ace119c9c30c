"""Matching of vocabulary without regard to case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from ahocorasick_rs import AhoCorasick, Implementation

from jobspiders.lazy import cached_property

# Thai, Japanese, Chinese and Korean, where a word's ends are not marked by spaces.
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")

_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655]")
_WORD = re.compile(r"[^\W_]+")
_GENDER_ENDING = re.compile(
    r"(?<=[^\W\d_]{3})(?: ?\(-?(?:as?|e|es|fe|ne|in|innen|se|euse|t?rice|i?[èe]re|ve|ka)\)"
    r"|[/:*·.]-?(?:as?|e|in|innen|ne|euse|t?rice|ka|ת|ית)\b)",
    re.IGNORECASE,
)
_ASCII = bytes(range(128))
_ASCII_FOLDED = bytes(
    code if code > 127 else ord(chr(code).lower() if chr(code).isalnum() else " ") for code in range(256)
)
_MOST_REPLACEMENTS = 200  # past this many kinds of character, one pass with a table is quicker

T = TypeVar("T")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).replace("ı", "i").replace("ł", "l").replace("ø", "o")


def words_of(text: str) -> list[str]:
    if text.isascii():
        return text.encode().translate(_ASCII_FOLDED).decode().split()
    return _WORD.findall(fold(text))


def key(text: str) -> str:
    """The folded words, one space apart."""
    return " ".join(words_of(text))


def without_gender(title: str) -> str:
    """ "Engenheiro(a) de Dados" and "Berater:in" with one ending, so that a phrase can be found in them."""
    return _GENDER_ENDING.sub("", title)


def aligned(text: str) -> str:
    """Folded, with a space for every sign, and of the same length, so that an offset holds in both."""
    data = text.encode(errors="replace").translate(_ASCII_FOLDED)
    folded = data.decode()
    if text.isascii():
        return folded
    others = set(data.translate(None, _ASCII).decode())
    changes = {old: new for old in others if (new := _aligned_character(old)) != old}
    if len(changes) > _MOST_REPLACEMENTS:
        return folded.translate(str.maketrans(changes))
    for old, new in changes.items():
        folded = folded.replace(old, new)
    return folded


@lru_cache(maxsize=16384)
def _aligned_character(character: str) -> str:
    first = fold(character)[:1]
    return first if character.isalnum() and first.isalnum() else " "


def listed(rows: str | Iterable[str]) -> list[str]:
    """The phrases of a vocabulary's entry, which commas and line breaks part."""
    text = rows if isinstance(rows, str) else ",".join(rows)
    return [phrase for part in text.replace("\n", ",").split(",") if (phrase := part.strip())]


class _Needles:
    """Strings to look for in one pass, each standing for one or more phrases."""

    def __init__(self, numbers: dict[str, list[int]]) -> None:
        self.numbers = list(numbers.values())
        self.matcher = AhoCorasick(numbers, store_patterns=False, implementation=Implementation.ContiguousNFA)


class Phrases(Generic[T]):
    """Finds the phrases of a vocabulary in one pass over a text, so that the vocabulary's size costs nothing.

    A phrase may start or end with "*" to match inside compounds ("*schule", "ingenieur*"). Phrases in scripts that are
    written without spaces match anywhere. `find` and `meanings` take any text; the other methods take text that has
    been through `folding`.
    """

    def __init__(self, groups: Mapping[T, Iterable[str]] | Iterable[str], folding: Callable[[str], str] = key) -> None:
        by_meaning: Mapping[Any, Iterable[str]] = groups if isinstance(groups, Mapping) else {None: groups}
        self._written: list[str] = []
        self._meanings: list[T] = []
        for meaning, phrases in by_meaning.items():
            self._written += phrases
            self._meanings += [meaning] * (len(self._written) - len(self._meanings))
        self._folding = folding
        self.entries = self._folded_entries()

    def _folded_entries(self) -> list[str]:
        if self._folding is not aligned:
            return [self._folding(phrase) for phrase in self._written]
        # All at once, which is several times quicker for a large vocabulary.
        folded, entries, at = aligned("".join(self._written)), [], 0
        for phrase in self._written:
            entries.append(folded[at : (at := at + len(phrase))].strip())
        return entries

    @cached_property
    def _whole(self) -> frozenset[str]:
        return frozenset(self.entries)

    @cached_property
    def _spaced(self) -> _Needles:
        numbers: dict[str, list[int]] = {}
        for number, (written, entry) in enumerate(zip(self._written, self.entries, strict=True)):
            if entry and not _is_unspaced(entry):
                needle = " " * (written[0] != "*") + entry + " " * (written[-1] != "*")
                numbers.setdefault(needle, []).append(number)
        return _Needles(numbers)

    @cached_property
    def _unspaced(self) -> _Needles:
        numbers: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries):
            if _is_unspaced(entry):
                numbers.setdefault(entry, []).append(number)
        return _Needles(numbers)

    def _hits(self, folded: str) -> list[tuple[int, int, list[int]]]:
        """Every match's span, widened to whole words, and the numbers of its phrases."""
        hits = []
        if _is_unspaced(folded):
            found = self._unspaced.matcher.find_matches_as_indexes(folded, overlapping=True)
            hits = [(start, end, self._unspaced.numbers[needle]) for needle, start, end in found]
            folded = UNSPACED_SCRIPT.sub(" ", folded)  # so that a Latin word among them has ends
        padded, needles = f" {folded} ", self._spaced
        for needle, start, end in needles.matcher.find_matches_as_indexes(padded, overlapping=True):
            if padded[start] != " ":
                start = max(padded.rfind(" ", max(start - 40, 0), start), start - 40, 0)
            if padded[end - 1] != " ":
                end = padded.find(" ", end, end + 40) + 1 or end + 1
            hits.append((start, end - 2, needles.numbers[needle]))
        return hits

    def spans(self, folded: str) -> list[tuple[int, int, T]]:
        """Every match, overlapping or not, from the left. Of those that start together, the longest comes first."""
        hits, meanings = self._hits(folded), self._meanings
        if not hits:
            return []
        entries, written = self.entries, self._written
        ranked = [
            (start, -end, -len(entries[number]), "*" in written[number], -number)
            for start, end, numbers in hits
            for number in numbers
        ]
        ranked.sort()
        return [(start, -end, meanings[-number]) for start, end, _, _, number in ranked]

    def by_meaning(self, folded: str) -> dict[T, list[tuple[int, int]]]:
        """The start and end of every match, overlapping or not."""
        found: dict[T, list[tuple[int, int]]] = {}
        meanings = self._meanings
        for start, end, numbers in self._hits(folded):
            for number in numbers:
                found.setdefault(meanings[number], []).append((start, end))
        return found

    def find(self, text: str) -> Iterator[tuple[T, str]]:
        """Each match's meaning and folded words, from the left. The longest phrase wins, and none overlap."""
        folded = self._folding(text)
        return ((meaning, folded[start:end]) for start, end, meaning in apart(self.spans(folded)))

    def meanings(self, text: str) -> list[T]:
        return [meaning for meaning, _ in self.find(text)]

    def __contains__(self, folded: str) -> bool:
        return folded in self._whole

    def occur_in(self, folded: str) -> bool:
        return bool(self._hits(folded))

    def count_in(self, folded: str) -> int:
        """How many different phrases occur."""
        return len({numbers[0] for _, _, numbers in self._hits(folded)})

    def end(self, folded: str) -> bool:
        return any(end == len(folded) for _, end, _ in self._hits(folded))


def apart(spans: Iterable[tuple[int, int, T]]) -> list[tuple[int, int, T]]:
    """Of `Phrases.spans`, those that do not overlap an earlier one."""
    kept, resume = [], 0
    for span in spans:
        if span[0] >= resume:
            kept.append(span)
            resume = span[1]
    return kept


def _is_unspaced(text: str) -> bool:
    return not text.isascii() and UNSPACED_SCRIPT.search(text) is not None
