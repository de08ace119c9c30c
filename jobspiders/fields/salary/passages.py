"""Picks out the stretches of a text that could hold pay, so that most of an advert is never tokenized."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobspiders.fields.salary.lexicon import TOKEN, roles_of, roles_opened_by, tokenize

_ANY_FIGURE = re.compile(r"\d[\d.,]*")
# The commonest figures of an advert are turned away here, without a call into Python.
_FIGURE = re.compile(
    r"[0-9０-９٠-٩](?<![\d.,]{2})(?<!\d\d)[\d.,]*+"
    r"(?!\+? ?(?:%|[Yy]ears|[Bb]illion|Bn?\b|(?:months|weeks|days|hours)\b))(?<!\b40[13](?= ?\(?[kKb]))"
)
_SIGN_BEFORE = re.compile(r"((?<![a-z])[A-Za-z]{1,3}|[A-Z]{3}|[^\sa-zA-Z\d.])\.?[^\S\n]?\Z")
# Page layouts put the dash of a range, or its period, on a line of its own.
_SENTENCE_END = re.compile(
    r"\n(?<!\n[-–—]\n)(?<!\nto\n)(?!(?:[-–—]|to|(?:[Pp]er |/ ?)[A-Za-z]{2,5})(?:\n|\Z))|\.(?<=[a-z]{5}\.)(?<!pprox\.) "
)
_MEASURES = frozenset({"scale", "period", "net"})
_PAY_ROLES = frozenset({"pay", "base", "total", "hint"})
_BEFORE, _AFTER, _LABEL_REACH = 260, 120, 100  # characters


def passages(text: str, every_figure: bool) -> Iterator[tuple[int, int]]:
    start = end = 0
    for figure in (_ANY_FIGURE if every_figure else _FIGURE).finditer(text):
        left, right = figure.span()
        if not (every_figure or _could_be_money(text, left, right)):
            continue
        opening = _sentence_start(text, left)
        if opening > end or not end:
            if end:
                yield start, end
            start = opening
        stop = _SENTENCE_END.search(text, right, right + _AFTER)
        end = stop.start() if stop else _after_figure(text, right + _AFTER)
    if end:
        yield start, end


def line_start(text: str, position: int) -> int:
    """The start of the line, or in a long line of a word some way back."""
    reach = max(0, position - _BEFORE)
    newline = text.rfind("\n", reach, position)
    if newline >= 0 or not reach:
        return newline + 1
    return _after_figure(text, max(reach, text.find(" ", reach, reach + 30)))


def _sentence_start(text: str, position: int) -> int:
    start = line_start(text, position)
    stop = text.rfind(". ", start, position)
    return stop + 2 if stop > 0 and _SENTENCE_END.match(text, stop) else start


def _after_figure(text: str, position: int) -> int:
    """Move a cut so that it does not fall inside a figure."""
    figure = _ANY_FIGURE.match(text, position - 1, position + 30)
    return figure.end() if figure else position


def _could_be_money(text: str, start: int, end: int) -> bool:
    sign = _SIGN_BEFORE.search(text, start - 5 if start > 5 else 0, start)
    if sign and "currency" in roles_of(sign[1]):
        return True
    after = TOKEN.search(text, end, end + 24)
    word = after[0] if after and "\n" not in text[end : after.start()] else "."
    opened = roles_opened_by(word)
    if "currency" in opened and (len(word) > 1 or not word.isascii() or word == "$"):
        return True
    if "scale" in opened and _is_money_scale(text, word, after.end() if after else end):
        return True
    is_measured = word in ("/", "per", "an") or not opened.isdisjoint(_MEASURES)
    if (
        is_measured
        or (sign and sign[1] == ":")
        or (end - start > 2 and not (word.isascii() and "word" in roles_of(word)))
    ):
        return has_pay_word(text[max(0, start - _LABEL_REACH) : start])
    return False


def _is_money_scale(text: str, word: str, end: int) -> bool:
    """Thousands usually are; millions only with a currency."""
    if word in ("k", "K") or not word.isascii():
        return True
    following = TOKEN.search(text, end, end + 16)
    return following is not None and (following[0] == "/" or "currency" in roles_opened_by(following[0]))


def has_pay_word(lead: str) -> bool:
    return any(map(_holds_pay_word, lead.split()))


@lru_cache(maxsize=20_000)
def _holds_pay_word(chunk: str) -> bool:
    return any(not _PAY_ROLES.isdisjoint(token.roles) for token in tokenize(chunk))
