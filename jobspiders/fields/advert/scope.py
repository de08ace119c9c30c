"""How far a sentence stands behind some of its words: whether it denies them, only wishes for them, and so on."""

import re
from enum import Flag, auto
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.fields.advert.cues import phrases_of
from jobspiders.text.words import UNSPACED_SCRIPT, apart, listed


class Scope(Flag):
    """Empty for words that are plainly stated."""

    STATED = 0
    DENIED = auto()  # "no degree is needed"
    EXCLUDED = auto()  # "anywhere except Texas"
    PREFERRED = auto()  # "a degree is a plus"
    PERK = auto()  # "a $500 allowance"
    OTHERS = auto()  # "you will manage remote staff"
    CONDITIONAL = auto()  # "some roles may be remote", or a question


# How many characters may lie between a cue and the words that it governs.
_REACH = {"denied": 45, "excluded": 150, "preferred": 200, "perk": 40, "others": 50, "conditional": 120}
_CROSS_COMMAS = ("excluded",)
_CLAUSE_END = re.compile(r"[;；|]| [-–—] |—")
_COMMA = re.compile(r"[,，](?!\d)")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_NOT_REQUIRED = re.compile(r"[,;]? (?:but |though )?not \w+", re.IGNORECASE)
_LONGEST_BARE_CUE = 12  # beside a cue in brackets that is about what stands before them: "(strongly preferred)"


def scope_in(sentence: str, folded: str, start: int, end: int, language: str | None = None) -> Scope:
    """The scope of `sentence[start:end]`. `folded` is the sentence, aligned."""
    scope = Scope.CONDITIONAL if sentence.endswith(("?", "？")) else Scope.STATED
    cues = apart([span for span in phrases_of("advert_scope").spans(folded) if span[1] <= start or span[0] >= end])
    if not cues:
        return scope
    if harmless := _harmless().get(language or ""):
        cues = [cue for cue in cues if folded[cue[0] : cue[1]] not in harmless]
    for cue_start, cue_end, meaning in cues:
        side, _, name = meaning.partition(".")
        is_before = cue_end <= start
        is_last = name == "preferred" and not folded[cue_end:].strip()  # "a degree, preferably"
        if not name or (side == ("after" if is_before else "before") and not is_last):
            continue
        low, high = (cue_end, start) if is_before else (end, cue_start)
        reach = _REACH[name] // 3 if UNSPACED_SCRIPT.match(folded, cue_start) else _REACH[name]
        if high - low > reach or any(low <= at < high and _stops(other, name) for at, _, other in cues):
            continue
        if _governs(sentence, (cue_start, cue_end), (start, end), name, language):
            scope |= Scope[name.upper()]
    return scope


@cache
def _harmless() -> dict[str, list[str]]:
    return {language: listed(words) for language, words in vocabulary("advert_scope")["aside"]["harmless"].items()}


def _stops(meaning: str, name: str) -> bool:
    return (
        meaning == "turns"
        or (meaning == "demands" and name == "preferred")
        or (meaning == "new_subject" and name != "conditional")
    )


def _governs(sentence: str, cue: tuple[int, int], words: tuple[int, int], name: str, language: str | None) -> bool:
    is_before = cue[1] <= words[0]
    aside = next((each for each in _BRACKETS.finditer(sentence) if each.start() < cue[0] < each.end()), None)
    if aside and not aside.start() < words[0] < aside.end():
        is_bare = len(_NOT_REQUIRED.sub("", aside[0])) <= cue[1] - cue[0] + _LONGEST_BARE_CUE
        if is_before or not is_bare or _has_own_subject(sentence, aside.start(), cue[0]):
            return False
    between = _BRACKETS.sub("", sentence[cue[1] : words[0]] if is_before else sentence[words[1] : cue[0]])
    if _CLAUSE_END.search(between.strip(" -–—")):
        return False
    *earlier, last = _COMMA.split(between)
    if not earlier or name in _CROSS_COMMAS or (is_before and name == "preferred" and cue[0] < 3):
        return True
    if not is_before and name == "preferred" and len(earlier) == 1 and not (last + sentence[cue[1] :]).strip(" .)"):
        return True  # "a degree in law, preferred"
    # A comma ends a cue's reach, unless it parts the members of a list: "no car, phone or laptop".
    rest = last + sentence[words[1] : words[1] + 30] if is_before else last
    return bool(_last_of_list(language).search(rest)) and (not is_before or max(map(len, earlier)) < 25)


@cache
def _last_of_list(language: str | None) -> re.Pattern[str]:
    """By language, since the Dutch for "and" is the French for "in"."""
    words = listed(vocabulary("advert_scope")["aside"]["and_or"].get(language, ""))
    return re.compile(rf"\b(?:{'|'.join(['and', 'or', 'nor', *words])})\b|[/或]", re.IGNORECASE)


def _has_own_subject(sentence: str, opens: int, cue_start: int) -> bool:
    """As "(MBA preferred)" has, unlike "(highly preferred)"."""
    lead = sentence[opens + 1 : cue_start].strip()
    return bool(lead) and not lead.endswith("ly")
