"""The fields of work that a title and a department point to."""

from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.words import Phrases

_MOST_CATEGORIES = 2
_TEACHING = "Education"


def category_names() -> tuple[str, ...]:
    return tuple(vocabulary("categories"))


def categories_of(title: str, department: str | None) -> tuple[list[str], str | None]:
    """At most two categories, and the title or department that gave them. The title speaks first."""
    for strength in ("words", "hints"):
        for text in (title, department):
            names = [name for name, found_as in _matches(text or "") if found_as == strength]
            if _TEACHING in names and strength == "words":  # a "Marketing Lecturer" does no marketing
                return [_TEACHING], text
            if names:
                return list(dict.fromkeys(names))[: _MOST_CATEGORIES if strength == "words" else 1], text
    return [], None


@lru_cache(maxsize=256)
def _matches(text: str) -> list[tuple[str, str]]:
    # The pronoun in "Make it happen" is not the department.
    return [meaning for meaning, words in _phrases().find(text) if words != "it" or "IT" in text]


@cache
def _phrases() -> Phrases[tuple[str, str]]:
    categories = vocabulary("categories").items()
    return Phrases({(name, strength): words for name, lists in categories for strength, words in lists.items()})
