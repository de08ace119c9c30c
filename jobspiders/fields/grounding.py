"""Finds a claim's words in the advert. The quote that supports a value always comes from here, never from the model."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.advert.numbers import numbers_in_words
from jobspiders.text.words import fold

QUOTE_REACH = 150  # characters on each side of the words

# Scripts written without spaces, or with particles joined on: each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+(?:\+\+|#)?"
SENTENCE_END = r"[.!?]\s|[\n。！？]"
_CLAUSE_BREAK = r"(?i)[;；，]|\b(?:but|however|though|and (?:we|you)|so)\b|, (?:we|you|just)\b"


@dataclass(frozen=True)
class Found:
    words: str  # as the advert spells them
    start: int
    end: int
    before: str  # the rest of their sentence, on each side
    after: str

    @property
    def quote(self) -> str:
        return f"{self.before}{self.words}{self.after}".strip()


class Wording:
    """A text that is searched by whole words, whatever their case, accents and punctuation. "Two" is "2"."""

    def __init__(self, text: str, ignoring: Collection[str] = ()) -> None:
        self.text, self._ignoring = text, ignoring
        self._matches = [match for match in re.finditer(_WORD, text) if fold(match[0]) not in ignoring]
        self._words = [_as_figure(fold(match[0])) for match in self._matches]

    def find(self, phrase: str, *, across_lines: bool = False) -> Iterator[Found]:
        wanted = [_as_figure(word) for word in words_of(phrase) if word not in self._ignoring]
        for index, word in enumerate(self._words if wanted else ()):
            if word == wanted[0] and self._words[index : index + len(wanted)] == wanted:
                found = self._found(self._matches[index].start(), self._matches[index + len(wanted) - 1].end())
                if across_lines or "\n" not in found.words:
                    yield found

    def _found(self, start: int, end: int) -> Found:
        before = re.split(SENTENCE_END, self.text[max(start - QUOTE_REACH, 0) : start])[-1]
        after = self.text[end : end + QUOTE_REACH]
        if stop := re.search(SENTENCE_END, after):
            after = after[: stop.end()]
        return Found(self.text[start:end], start, end, before, after)


def words_of(text: str) -> list[str]:
    return [fold(word) for word in re.findall(_WORD, text)]


@lru_cache(maxsize=8192)
def _as_figure(word: str) -> str:
    return next((f"{number:g}" for number in numbers_in_words(word)), word)


def orders_in(text: str) -> list[str]:
    """The sentences that tell a model what to answer. They support no claim."""
    order = cue("advert", "orders_to_a_model")
    return [part.strip() for part in re.split(SENTENCE_END, text) if order.search(part)] if order.search(text) else []


def clause_before(before: str) -> str:
    """A comma alone does not end the reach of what came earlier: "no car, phone or laptop"."""
    return re.split(_CLAUSE_BREAK, before)[-1]


def clause_after(after: str) -> str:
    return re.split(f"{_CLAUSE_BREAK}|,", after)[0]


@cache
def cue(group: str, name: str, then: str = "") -> re.Pattern[str]:
    """Matches any entry of a list in claims.toml, followed by the pattern `then`."""
    entries = vocabulary("claims")[group][name]
    unspaced = [entry for entry in entries if re.search(f"[{_UNSPACED}]", entry)]
    spaced = "|".join(entry for entry in entries if entry not in unspaced)
    whole_words = rf"(?<!\w)(?:{spaced})(?!(?<=\w)\w)"
    return re.compile(f"(?:{'|'.join([whole_words, *unspaced])}){then}", re.IGNORECASE)
