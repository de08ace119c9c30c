"""The fields of work that a title and a department point to."""

import re
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.text.words import Phrases

_MOST_CATEGORIES = 2
_TEAM = re.compile(r"[,(|]| [-–—] ")
# In these trades the rest of a title is the subject matter: a "Marketing Lecturer" does no marketing.
_OVERRIDING = ("Education", "Human Resources")


def category_names() -> tuple[str, ...]:
    return tuple(vocabulary("categories"))


def categories_of(title: str, department: str | None) -> tuple[list[str], str | None]:
    """At most two categories, and the title or department that gave them. The title speaks first."""
    # What follows a comma or a dash is usually the team: "Software Engineer, Payroll".
    sources = ((_TEAM.split(title)[0], title), (title, title), (department or "", department))
    for strength in ("words", "hints"):
        for text, quote in sources:
            names = list(dict.fromkeys(name for name, found_as in _matches(text) if found_as == strength))
            if names and strength == "hints":
                return names[:1], quote
            if names:
                return [name for name in _OVERRIDING if name in names][:1] or names[:_MOST_CATEGORIES], quote
    return [], None


@lru_cache(maxsize=256)
def _matches(text: str) -> list[tuple[str, str]]:
    # The pronoun in "Make it happen" is not the department.
    return [meaning for meaning, words in _phrases().find(text) if words != "it" or "IT" in text]


@cache
def _phrases() -> Phrases[tuple[str, str]]:
    categories = vocabulary("categories").items()
    return Phrases({(name, strength): words for name, lists in categories for strength, words in lists.items()})
