"""Puts back the line breaks that a text lost when its tags were stripped."""

import re
from functools import cache
from itertools import pairwise

from jobspiders.data import vocabulary
from jobspiders.fields.advert.cues import phrases_of
from jobspiders.text.words import aligned, apart, fold, listed

_LOWER, _UPPER = "a-zß-öø-ÿа-яёąćęłńśźż", "A-ZÀ-ÖØ-ÞА-ЯЁĄĆĘŁŃŚŹŻ"
_LONG_LINE = 300
_LONGEST_NAME_PART = 8  # "PowerShell" and "JavaScript" are made of short words

# A capital or a list's number with no space before it: "skillsExperience", "team.You", "tasks2. Greet".
_JOIN = re.compile(
    rf"[{_UPPER}](?:(?<=[{_LOWER}.!?:;)%\d].)|(?<=[A-Z]{{3}})(?=[a-z]{{2}}))"
    rf"|\d(?<=[{_LOWER}]{{3}}.)(?=\d?[.)] [{_UPPER}]|\d*[+%]|\d?(?:-\d+)? (?:years?|days|weeks)\b)"
    rf"|[-*](?<=[{_LOWER}.:;)].)(?= [{_UPPER}])"
)
_WORD_BEFORE = re.compile(r"[^\s(/]*$")
_WORD_AFTER = re.compile(r"[^\W\d_]*")
_INLINE_BULLET = re.compile(r" ?(?=[•●▪►➢✓✔✅] ?\S)| (?=[-*·] ?[^\W\d_])")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;)。] )$")


def with_line_breaks(text: str) -> str:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if "\t" not in line and (len(line) > _LONG_LINE or ":" in line or _JOIN.search(line)):
            lines[number] = "\n".join(map(_parted, _JOIN.sub(_mend_join, line).split("\n")))
    return "\n".join(lines)


def _mend_join(join: re.Match[str]) -> str:
    line, at = join.string, join.start()
    return f"\n{join[0]}" if _is_lost_break(line[max(at - 40, 0) : at], line[at : at + 30]) else join[0]


def _is_lost_break(before: str, after: str) -> bool:
    left, right = _first(_WORD_BEFORE.search(before)), _first(_WORD_AFTER.match(after))
    is_address = "@" in left or "www." in left or "=" in left or "://" in before.rpartition(" ")[2]
    if not left or is_address:
        return False
    if not right:
        return True
    opens = fold(right) in _words("openers")
    if left[-1] in ".!?:;)%":
        is_initial = left[-1] == "." and (len(left) < 4 or left[-3] == ".")  # "Ph.D", "U.S.A"
        return opens and len(right) > 1 if is_initial else (opens or (len(right) > 1 and not right.isupper()))
    if left[-1].isdigit() or left[-1].isupper():
        return opens and len(right) > 2
    if left.islower():
        return len(left) > 3 and (opens or len(right) > 3 or len(left) > 5)
    return (
        (opens and (len(right) > 3 or len(left) > 6))
        or len(left) > _LONGEST_NAME_PART + 1
        or fold(left) in _words("closers")
    )


def _parted(line: str) -> str:
    """A line whose breaks became spaces is parted before its bullets, and around its headings."""
    is_long = len(line) > _LONG_LINE
    if not is_long and line.count(":") < 2:
        return line
    if is_long and len(_INLINE_BULLET.findall(line, 2)) > 2:
        line = line[:2] + _INLINE_BULLET.sub(_mend_bullet, line[2:])
    cuts = []
    for start, end in _headings_in(line):
        is_label = line[end : end + 2].lstrip().startswith((":", "："))
        stands_alone = is_long and _stands_alone(line, start, end)
        if (is_label or stands_alone) and start > 2 and line[start - 1] == " " and line[start - 2] not in ":&/":
            cuts.append(start - 1)
        if stands_alone and not is_label:
            cuts.append(end + (line[end] == "?"))
    edges = [-1, *sorted(set(cuts)), len(line)]
    return "\n".join([line[start + 1 : end] for start, end in pairwise(edges)])


def _mend_bullet(gap: re.Match[str]) -> str:
    """A dash is a bullet only before a capital, or straight after a colon or a sentence's end."""
    line, at = gap.string, gap.end()
    is_dash = line[at] in "-*" and not (line[at + 1 : at + 3].strip()[:1].isupper() or line[at - 2 : at - 1] in ".:;")
    return gap[0] if is_dash else "\n"


def _headings_in(line: str) -> list[tuple[int, int]]:
    """Runs of a heading's words, from the first that has a capital."""
    runs: list[tuple[int, int, bool]] = []
    for start, end, meaning in apart(phrases_of("advert_headings").spans(aligned(line))):
        names_subject = meaning != "filler"
        follows = runs and line[runs[-1][1] : start] in (" ", " & ", "/", " / ")
        if follows and (
            line[start].islower() or not runs[-1][2] or line[runs[-1][1] : start] != " " or line[end : end + 1] == ":"
        ):
            runs[-1] = (runs[-1][0], end, runs[-1][2] or names_subject)
        elif line[start].isupper():
            runs.append((start, end, names_subject))
    return [(start, end) for start, end, names_subject in runs if names_subject]


def _stands_alone(line: str, start: int, end: int) -> bool:
    """Between two sentences, or in capitals among small letters."""
    after = line[end : end + 12].removeprefix("?")
    if len(after) < 4 or after[0] != " " or not (after[1].isupper() or after[1] in "-•*"):
        return False
    if line[start:end].isupper():
        return end - start > 5 and not after.isupper()
    starts_sentence = _SENTENCE_START.search(line, max(start - 2, 0), start) is not None
    return starts_sentence and fold(_first(_WORD_AFTER.match(after, 1))) in _words("openers")


def _first(match: re.Match[str] | None) -> str:
    return match[0] if match else ""


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(listed(fold(vocabulary("advert_breaks")[name])))
