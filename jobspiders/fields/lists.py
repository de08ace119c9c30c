"""Requirements and benefits, from the description's own headed lists."""

from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.placeholders import tidy_phrase
from jobspiders.text.words import Phrases

MOST_ITEMS = 30


def requirements_and_benefits(lists: list[tuple[str, list[str]]]) -> dict[str, tuple[list[str], str]]:
    """For "requirements" and "benefits": the items of every list so headed, and the first heading as the quote."""
    found: dict[str, tuple[list[str], str]] = {}
    for heading, items in lists:
        name, quote = _subject(heading)
        if not name:
            continue
        # An item that ends in a colon only introduces those under it.
        phrases = [phrase for item in items[:MOST_ITEMS] if (phrase := tidy_phrase(item)) and phrase[-1] not in ":："]
        if phrases:
            earlier, quote = found.get(name, ([], quote))
            found[name] = (list(dict.fromkeys(earlier + phrases))[:MOST_ITEMS], quote)
    return found


@lru_cache(maxsize=1024)  # a board repeats its headings
def _subject(heading: str) -> tuple[str | None, str]:
    """A heading may have lines that lead in to the list. The nearest line that says anything decides."""
    for line in reversed(heading.split("\n")):
        meanings = set(_phrases().meanings(line.rpartition(". ")[2]))  # its last sentence introduces the list
        if "wishes" in meanings and "demands" not in meanings:
            break
        if "benefits" in meanings:
            return "benefits", line
        if "other" in meanings:
            break
        if meanings:
            return "requirements", line
    return None, ""


@cache
def _phrases() -> Phrases[str]:
    return Phrases(vocabulary("list_headings"))
