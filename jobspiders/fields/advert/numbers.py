"""Small numbers, in figures or in words: "3-5", "two (2)", "anderthalb", "两"."""

import re
from functools import cache
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.text.words import aligned, listed

_TOKEN = re.compile(r"\d+|[一二两兩三四五六七八九十半]+|[^\W\d一二两兩三四五六七八九十半]+")
_DECIMAL = re.compile(r"\d{1,2}[.,]\d")
_NO_RANGE = (",", ".", ":", ";", ").", "、", "．", "，", "）")
_REACH = 32


class Count(NamedTuple):
    least: float
    most: float
    start: int


def count_before(text: str, folded: str, at: int, skipping: int = 0) -> Count | None:
    """The number or range that ends just before `at`, or `skipping` words sooner. `folded` is `text`, aligned."""
    unit = folded[at : at + 3]
    at += len(unit) - len(unit.lstrip("0123456789"))  # "39h" and "3years" are one word to the matcher
    tokens = list(_TOKEN.finditer(folded, max(at - _REACH, 0), at))
    values, links = _numbers(), _links()
    found: list[float] = []
    start = edge = at
    while tokens:
        token = tokens.pop()
        word, first = token[0], token.start()
        if "\n" in text[first:edge] or (found and text[token.end() : edge].strip() in _NO_RANGE):
            break
        if word.isdecimal():
            if tokens and _DECIMAL.fullmatch(text, tokens[-1].start(), token.end()) and word.isascii():
                first = tokens.pop().start()
                word = f"{folded[first : token.start() - 1]}.{word}"
            found.append(float(word))
        elif word in values and not (found and word in _articles()):
            found.append(values[word])
        elif word not in links:
            if found or not skipping:
                break
            skipping -= 1
        edge = first
        start = start if word in links or not found else first
        if len(found) == 2:
            break
    if not found:
        return None
    return Count(min(found), max(found), start) if found[-1] <= found[0] else Count(found[0], found[0], start)


def numbers_in_words(text: str) -> set[float]:
    """Those of a text that are spelt out."""
    values = _numbers()
    return {values[word] for word in _TOKEN.findall(aligned(text)) if word in values}


@cache
def _numbers() -> dict[str, float]:
    table = vocabulary("numbers")["words"]
    return {word: float(value) for value, words in table.items() for word in map(aligned, listed(words))}


@cache
def _links() -> frozenset[str]:
    return frozenset(map(aligned, listed(vocabulary("numbers")["links"])))


@cache
def _articles() -> frozenset[str]:
    return frozenset(listed(vocabulary("numbers")["articles"]))
