"""Finds a claim's words in the advert. The quote that supports a value always comes from here, never from the model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

MAX_QUOTE_CHARACTERS = 300

# Scripts written without spaces, or with particles joined on: each character counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = rf"[{_UNSPACED}]|\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+(?:\+\+|#)?"
_SENTENCE_END = r"[.!?]\s|[\n。！？]"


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


def words_of(text: str) -> list[str]:
    return [word.casefold() for word in re.findall(_WORD, text)]


def occurrences(phrase: str, text: str) -> Iterator[Found]:
    """Each place where `text` has the whole words of `phrase` in a row, whatever their case and punctuation."""
    wanted = words_of(phrase)
    if not wanted:
        return
    matches = list(re.finditer(_WORD, text))
    words = [match[0].casefold() for match in matches]
    for index, word in enumerate(words):
        if word == wanted[0] and words[index : index + len(wanted)] == wanted:
            yield _found(text, matches[index].start(), matches[index + len(wanted) - 1].end())


def _found(text: str, start: int, end: int) -> Found:
    reach = MAX_QUOTE_CHARACTERS // 2
    before = re.split(_SENTENCE_END, text[max(start - reach, 0) : start])[-1]
    after = text[end : end + reach]
    if stop := re.search(_SENTENCE_END, after):
        after = after[: stop.end()]
    return Found(text[start:end], start, end, before, after)


def find_name(name: str, text: str) -> Found | str:
    """Where `text` has `name`, or the reason that it does not."""
    return next(occurrences(name, text), "not_in_source")
