"""Matching of vocabulary without regard to case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")

T = TypeVar("T")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).replace("ı", "i").replace("ł", "l").replace("ø", "o")


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


class Phrases(Generic[T]):
    """Finds the phrases of a vocabulary in a short text, by look-up, so that its size costs nothing.

    A single word may start or end with "*" to match inside compounds ("*schule", "ingenieur*"). Phrases in scripts
    that are written without spaces match anywhere.
    """

    def __init__(self, groups: Mapping[T, Iterable[str]]) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        self._prefixes: dict[str, T] = {}
        self._suffixes: dict[str, T] = {}
        self._unspaced: dict[str, T] = {}
        for meaning, phrases in groups.items():
            for phrase in phrases:
                words = words_of(phrase)
                if _UNSPACED_SCRIPT.search(phrase):
                    self._unspaced[fold(phrase)] = meaning
                elif phrase.startswith("*"):
                    self._suffixes[words[0]] = meaning
                elif phrase.endswith("*"):
                    self._prefixes[words[0]] = meaning
                else:
                    self._by_first_word.setdefault(words[0], []).append((words, meaning))
        for candidates in self._by_first_word.values():
            candidates.sort(key=lambda candidate: -len(candidate[0]))
        self._starts = tuple(sorted(self._prefixes, key=len, reverse=True))
        self._ends = tuple(sorted(self._suffixes, key=len, reverse=True))

    @cached_property
    def _any_unspaced(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._unspaced, key=len, reverse=True))) or "(?!)")

    def find(self, text: str) -> Iterator[tuple[T, str]]:
        """Each match's meaning and folded words, from the left. The longest phrase wins, and none overlap."""
        folded = fold(text)
        if not folded.isascii() and _UNSPACED_SCRIPT.search(folded):
            for found in self._any_unspaced.finditer(folded):
                yield self._unspaced[found[0]], found[0]
            folded = _UNSPACED_SCRIPT.sub(" ", folded)
        words = _WORD.findall(folded)
        resume = 0
        for index, word in enumerate(words):
            if index < resume:
                continue
            for candidate, meaning in self._by_first_word.get(word, ()):
                if words[index : index + len(candidate)] == candidate:
                    yield meaning, " ".join(candidate)
                    resume = index + len(candidate)
                    break
            else:
                if word.startswith(self._starts):
                    yield self._prefixes[next(filter(word.startswith, self._starts))], word
                elif word.endswith(self._ends):
                    yield self._suffixes[next(filter(word.endswith, self._ends))], word

    def meanings(self, text: str) -> list[T]:
        return [meaning for meaning, _ in self.find(text)]
