"""The page vocabularies, and the measures of text that the page reader shares."""

import re
from functools import cache, lru_cache
from typing import Any

from jobspiders.data import vocabulary
from jobspiders.text.words import Phrases, listed
from jobspiders.text.words import key as fold

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WIDE = re.compile("[\u2e80-\U0010ffff]")  # Chinese, Japanese and Korean
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """The words of a class, id or key: "jobTitle" and "job-title" are both "job title"."""
    return fold(_WORD_BREAK.sub(" ", name))


def letters(text: str | None) -> str:
    """Letters and digits alone, in lower case: for telling whether two texts say the same."""
    if text and text.isascii():
        return text.encode().translate(None, _ASCII_SIGNS).decode().lower()
    return _NOT_LETTERS.sub("", text or "").lower()


def width(text: str) -> int:
    """Length, with a Chinese, Japanese or Korean character counted as the three letters that it is worth."""
    return len(text) if text.isascii() else len(text) + 2 * len(_WIDE.findall(text))


@cache
def phrases(path: str) -> Phrases[None]:
    """The list at a path such as "sections.advert.roles": in page_sections.toml, table `advert`, key `roles`."""
    return Phrases(listed(entry(path)))


def entry(path: str) -> Any:
    file, *keys = path.split(".")
    found: Any = vocabulary(f"page_{file}")
    for key in keys:
        found = found[key]
    return found
