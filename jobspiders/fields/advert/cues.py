"""The phrases that the fields look for.

Each `data/cues_<topic>.toml` is a topic, and each of its keys a meaning. Its table `aside` holds the topic's other
words, which are not looked for in an advert's prose.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import Any

from jobspiders.data import vocabulary
from jobspiders.text.words import Phrases, aligned, key, listed

_PREFIX, _SUFFIX = "cues_", ".toml"

Span = tuple[int, int, str]


def cues_in(folded: str) -> dict[str, list[Span]]:
    """By topic, the start, end and meaning of every cue in an `aligned` text, found in one pass."""
    found = defaultdict(list)
    for start, end, (topic, meaning) in _cues().spans(folded):
        found[topic].append((start, end, meaning))
    return found


@cache
def phrases_of(name: str, *tables: str) -> Phrases[str]:
    """One vocabulary on its own, or a table within it, for `aligned` text."""
    return Phrases(dict(_groups(reduce(getitem, tables, vocabulary(name)))), aligned)


@cache
def words_aside(topic: str, name: str) -> frozenset[str]:
    """A list of a topic's table `aside`, such as its labels, each as `words.key` gives it."""
    return frozenset(map(key, listed(vocabulary(_PREFIX + topic)["aside"].get(name, ""))))


@cache
def _cues() -> Phrases[tuple[str, str]]:
    names = sorted(file.name for file in files("jobspiders.data").iterdir() if file.name.startswith(_PREFIX))
    topics = [name.removeprefix(_PREFIX).removesuffix(_SUFFIX) for name in names]
    groups = {(topic, meaning): words for topic in topics for meaning, words in _groups(vocabulary(_PREFIX + topic))}
    return Phrases(groups, aligned)


def _groups(table: dict[str, Any], path: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, entry in table.items():
        if name == "aside":
            continue
        if isinstance(entry, dict):
            yield from _groups(entry, f"{path}{name}.")
        else:
            yield path + name, listed(entry)
