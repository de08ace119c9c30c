"""Takes a title out of capitals, and leaves its acronyms in them."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.text.words import fold, listed

_WORD = re.compile(r"[^\W\d_]+")
_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-ſА-ЯЁЄІЇΑ-Ω]"
_SHOUTED = re.compile(rf"(?<!\w){_CAPITAL}++(?:(?:[^\w\n]|\d){{1,6}}+{_CAPITAL}++)*(?![^\W\d_])")
_LONGEST_ACRONYM = 5  # of those that no list knows, in a title that is otherwise in lower case
_ADVERT_READ = 20_000


def without_capitals(title: str, advert: str) -> str:
    if title.islower() and title.isascii():
        return _recased(title, advert, is_start=True, is_lower=True)

    def mended(run: re.Match[str]) -> str:
        words = [word for word in _WORD.findall(run[0]) if word not in _spellings().values()]
        longest = max(map(len, words), default=0)
        is_shouted = title.isupper() or longest > _LONGEST_ACRONYM or (longest > 3 and len(words) > 2)
        return _recased(run[0], advert, is_start=not run.start()) if is_shouted and run[0].isupper() else run[0]

    if title.isupper() and title.isascii():
        return _recased(title, advert, is_start=True)
    return _SHOUTED.sub(mended, title)


def _recased(text: str, advert: str, *, is_start: bool, is_lower: bool = False) -> str:
    def recased(found: re.Match[str]) -> str:
        word, before, after = found[0], text[: found.start()], text[found.end() :]
        lower, is_inside = word.lower(), bool(before.strip("([ ") or not is_start) and bool(_WORD.search(after))
        if before[-1:].isdigit():
            return lower if lower in ("st", "nd", "rd", "th", "e", "er", "eme", "ème") else word
        if len(word) == 1 and (before[-1:] in ("'", "’") or (after[:1] in ("'", "’") and is_inside)):
            return lower
        if lower in _words("small") and is_inside and after[0] == " " and not before.endswith((", ", "/", "-", "&")):
            is_a_grade = lower in ("a", "e") and before.lower().endswith(("class ", "grade ", "cdl ", "level "))
            return word if is_a_grade else lower
        return _spelt(word, advert, is_lower=is_lower)

    return _WORD.sub(recased, text)


def _spelt(word: str, advert: str, *, is_lower: bool) -> str:
    if known := _spellings().get(word.upper()):
        return known
    lower = word.lower()
    if len(word) < 3 and lower not in _words("short_words"):
        return word.capitalize() if is_lower and lower in _words("small") else word.upper()
    used: list[str] = re.findall(
        rf"(?i:\b{re.escape(word)}\b)(?=[^\n]{{0,12}}[a-z]|$)", advert[:_ADVERT_READ], re.MULTILINE
    )
    if own := next((each for each in used if not each.isupper()), None):
        return own.capitalize() if own.islower() else own
    is_short = len(word) == 3 and lower not in _words("short_words") | _words("small")
    has_no_vowel = word.isascii() and not re.search("[aeiouy]", fold(word)) and lower not in _words("short_words")
    is_named = len(word) <= _LONGEST_ACRONYM and re.search(rf"[a-z],? \(?{re.escape(word)}\)?,? [a-z]", advert)
    return word.upper() if is_short or has_no_vowel or (is_named and word.isupper()) else word.capitalize()


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(listed(vocabulary("titles")[name]))


@cache
def _spellings() -> dict[str, str]:
    return {word.upper(): word for word in listed(vocabulary("titles")["spellings"])}
