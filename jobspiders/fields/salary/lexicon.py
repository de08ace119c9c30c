"""Splits a passage into tokens and tells the roles that each can play. The words are in data/salary_*.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.text.words import fold

Roles = dict[str, str]  # role -> its value, such as "period" -> "year"; "" for a role that has none

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai and CJK are read a character at a time
_GAP = " \u00a0\u202f\u2009'’"
TOKEN = re.compile(
    rf"""
    (?P<name>40[13]\ ?\(?[kKbB]\)?(?![a-z])(?<![$£€]40..))
  | (?P<figure>(?<=[$£€])(?:\d\ \d\d?|\d\d\ \d),\d{{3}}(?!\d)                     # split by markup: "$1 20,000"
      | (?:\d{{1,3}}(?:(?:[{_GAP}]|,\ (?=000))\d{{3}}){{1,4}}(?:[.,]\d\d?)?(?![.,]?\d)|\d+(?:[.,，٬]\d+)*)
        (?:[.,][-–]{{1,2}}(?!\ ?\d)|/-)?)
  | (?:[A-Z]{{1,3}}|us)\$(?:S\b)? | (?<=\d)K(?=[A-Z][a-z]{{2}})
  | [^\W\d_a-z{_UNSPACED}]+[^\W\d_A-Z{_UNSPACED}]* | [^\W\d_A-Z{_UNSPACED}]+     # splits "MonthApply" in two
  | (?P<stop>(?:(?<=\w{{5}})(?<!pprox)|(?<=\d[kKM])|(?<=\d{{3}}))\.(?=\s)
            | (?<!\b[A-Z])\.(?=\s*[A-ZА-Я][a-zа-я\ ])(?!(?<=\d\.)\ \w{{0,12}}[Jj]ahr\b))     # not in "1. Lehrjahr"
  | (?<![a-zA-Z])-+ | -+(?![A-Za-z]{{2}}) | -(?=[A-Za-z]{{2,3}}\ ?[\d$])          # not the hyphen of "sign-on"
  | [^\s.'’_-]
    """,
    re.VERBOSE,
)
_FIXED_ROLES: dict[str, Roles] = {"name": {"perk": ""}, "figure": {"figure": ""}, "stop": {"stop": ""}}
PLAIN_WORD: Roles = {"word": ""}
# To every rule but their own, words with only these roles are ordinary words.
_STILL_PLAIN = frozenset(
    {"theirs", "party", "own", "our", "employer", "helper", "having", "giving", "supposing", "article"}
    | {"work", "hiring", "forecast", "example", "included", "one", "or", "by", "floor", "kind"}
    | {"induction", "during", "in_induction", "won", "reckoned", "part", "rising"}
)


@dataclass(slots=True)
class Token:
    roles: Roles
    text: str
    start: int
    end: int


@dataclass(slots=True)
class _Node:
    """A word in the tree of phrases."""

    roles: Roles = field(default_factory=dict)
    next: dict[str, "_Node"] = field(default_factory=dict)
    opens: set[str] = field(default_factory=set)  # the roles of every phrase that goes through this word


class _Lexicon(NamedTuple):
    phrases: dict[str, _Node]
    stems: list[tuple[str, str, str, str]]  # stem, spelling with its stars, role, value
    any_stem: re.Pattern[str]  # which spares most words a look at each
    capitals_only: frozenset[str]


def _entries() -> Iterator[tuple[str, str, list[str]]]:
    words, currencies = vocabulary("salary_words"), vocabulary("salary_currencies")
    for role, spellings in words["roles"].items():
        yield role, "", spellings
    for role in ("period", "unit", "scale"):
        for value, spellings in vocabulary("salary_units")[role].items():
            yield role, value, spellings
    for code in currencies["per_dollar"]:
        names = currencies["names"].get(code, ())
        yield "currency", code, [code, *names, *(name.removesuffix("s") for name in names if " " in name)]
    for name, sign in currencies["signs"].items():
        yield "currency", name, sign["spellings"]


@cache
def _lexicon() -> _Lexicon:
    root, stems = _Node(), []
    for role, value, spellings in _entries():
        for spelling in spellings:
            if "*" in spelling and spelling != "*":
                stems.append((fold(spelling.strip("*")), spelling, role, value))
                continue
            node = root
            for match in TOKEN.finditer(spelling):
                node = node.next.setdefault(fold(match[0]), _Node())
                node.opens.add(role)
            node.roles[role] = value
    any_stem = re.compile("|".join(re.escape(stem) for stem, *_ in stems))
    return _Lexicon(root.next, stems, any_stem, frozenset(map(fold, vocabulary("salary_currencies")["capitals_only"])))


@lru_cache(maxsize=20_000)
def _word(text: str) -> tuple[str, _Node]:
    lexicon, key = _lexicon(), fold(text)
    if text.lower() in vocabulary("salary_words")["false_friends"]:
        return key, _Node(PLAIN_WORD)
    node = lexicon.phrases.get(key) or _Node()
    roles = node.roles or {
        role: value
        for stem, spelling, role, value in (lexicon.stems if lexicon.any_stem.search(key) else ())
        if stem in key and (spelling[0] == "*" or key.startswith(stem)) and (spelling[-1] == "*" or key.endswith(stem))
    }
    if roles and roles.keys() <= _STILL_PLAIN:
        roles = roles | PLAIN_WORD
    opens = node.opens.union(roles)
    if key in lexicon.capitals_only and not text.isupper():
        roles = {role: value for role, value in roles.items() if role != "currency"}
        opens.discard("currency")
    return key, _Node(roles or (PLAIN_WORD if text[0].isalpha() else {}), node.next, opens)


def roles_of(word: str) -> Roles:
    return _word(word)[1].roles


def roles_opened_by(word: str) -> set[str]:
    """The roles of `word` and of the phrases that start with it."""
    return _word(word)[1].opens


def tokenize(passage: str) -> list[Token]:
    """The tokens of `passage`, with each known phrase as one."""
    matches = list(TOKEN.finditer(passage))
    tokens, index, count = [], 0, len(matches)
    while index < count:
        match = matches[index]
        start, end = match.span()
        index += 1
        if match.lastgroup:
            roles = _FIXED_ROLES[match.lastgroup]
        else:
            node = _word(match[0])[1]
            roles, ahead = node.roles, index
            while node.next and ahead < count and (longer := node.next.get(_word(matches[ahead][0])[0])):
                node, ahead = longer, ahead + 1
                if node.roles:
                    roles, end, index = node.roles, matches[ahead - 1].end(), ahead
        tokens.append(Token(roles, passage[start:end], start, end))
    return tokens
