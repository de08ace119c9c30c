"""Puts back the line breaks that a text lost when its tags were stripped."""

import re
from functools import cache
from itertools import pairwise

from jobspiders.data import vocabulary
from jobspiders.fields.advert.cues import phrases_of
from jobspiders.fields.advert.headings import subject_of
from jobspiders.text.words import aligned, apart, fold, listed

_LOWER, _UPPER = "a-zß-öø-ÿа-яёąćęłńśźż", "A-ZÀ-ÖØ-ÞА-ЯЁĄĆĘŁŃŚŹŻ"
_SHORT_LINE, _LONG_LINE = 40, 300
_FEWEST_BULLETS = 4  # on lines of their own, in a text that has kept its breaks
_LONGEST_NAME_PART = 6  # "PowerShell" and "TensorFlow" are made of short words

# A capital or a list's number with no space before it: "skillsExperience", "team.You", "tasks2. Greet".
_JOIN = re.compile(
    rf"[{_UPPER}](?:(?<=[{_LOWER}.!?:;)%\d].)|(?<=[A-Z]{{3}})(?=[a-z]{{2}}))"
    rf"|\d(?:(?<=[{_LOWER}]{{2}}[{_LOWER}.:;)].)|(?<=[A-Z]{{3}}\..))"
    rf"(?=\d?[.)] [{_UPPER}]|\d*[+%]|(?<!:4)01 ?\(?[kK]"
    rf"|\d?(?: ?(?:[-–]|to) ?\d+)? (?:years?|months|days|weeks|hours)\b)"
    rf"|[\u2600-\u27bf\u2b50\U0001f300-\U0001faff](?<=[{_LOWER};:.].)(?=\W{{0,12}}[{_UPPER}])"
    rf"|[-*o](?<=[{_LOWER}.:;)].)(?<![{_LOWER}]o)(?= [{_UPPER}])"
)
_CAPITAL_MID_SENTENCE = re.compile(rf"(?<![^\s.!?:,])([^\s.!?:,]++) (?=([{_UPPER}][{_LOWER}]{{3,}}))")
_WORD_BEFORE = re.compile(r"[^\s(/]*$")
_WORD_AFTER = re.compile(r"[^\W\d_]*")
_INLINE_BULLET = re.compile(r" ?(?=[•●▪►➢✓✔✅·] ?\S)| (?=[-*] ?[^\W\d_]|\d\. [A-Z])")
_LAST_WORDS = re.compile(r"\. (?<=[a-z]{3}\. )((?:[A-Z][a-z]++ (?:and |& )?){0,2}[A-Z][a-z]{5,}+)(?=\n)")
_LIST_HEADING = re.compile(r"(?:Requirements|Qualifications)(?= [A-Z])")
_HEADING_START = re.compile(r"\n((?:[A-Z][a-z]+ (?:and |& )?){0,2})\Z")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;)。] )$")


def with_line_breaks(text: str) -> str:
    if text.count("\n• ") >= _FEWEST_BULLETS:
        return text
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if "\t" in line:
            continue
        parts = [_parted(part) for part in _JOIN.sub(_mend_join, line).split("\n")]
        lines[number] = mended = "\n".join(parts)
        if (
            len(line) > _LONG_LINE
            or line.count(":") > 1
            or (":" in line and (mended != line or (line[0] in "·•" and line[-1] == ":")))
        ):
            lines[number] = "\n".join(map(_parted_at_headings, mended.split("\n")))
    text = _LAST_WORDS.sub(_mend_last_words, "\n".join(lines))
    return _LIST_HEADING.sub(_mend_heading, text)


def _mend_last_words(words: re.Match[str]) -> str:
    """A heading may be left at the end of the line before it."""
    return f".\n{words[1]}" if subject_of(words[1]).is_whole else words[0]


def _mend_heading(noun: re.Match[str]) -> str:
    """Part a heading from its first item: "Requirements Proven skill in"."""
    text, (start, end) = noun.string, noun.span()
    before, after = text[max(start - _SHORT_LINE, 0) : start], text[end : end + _SHORT_LINE].partition("\n")[0]
    opening = _HEADING_START.search(before if start > _SHORT_LINE else f"\n{before}")
    first = fold(_first(_WORD_AFTER.match(after, 1)))
    is_item = first in _words("openers") and first not in _words("closers") and not after.istitle()
    is_heading = opening and subject_of(opening[1] + noun[0]).is_whole
    return f"{noun[0]}\n" if is_item and is_heading and len(after) > _SHORT_LINE // 2 else noun[0]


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
        return (
            opens and len(right) > 1
            if is_initial
            else (opens or (len(right) > 1 and not right.isupper()) or (len(right) > 3 and left[-2:-1].islower()))
        )
    if left[-1].isdigit() or left[-1].isupper():
        return opens and len(right) > 2
    if left.islower():
        is_word = len(left) > 3 or (opens and left in _words("closers"))
        return is_word and (opens or len(right) > 2 or len(left) > 5)
    if fold(left + right) in _words("names"):
        return False
    last_word = left.rpartition("-")[2]
    is_long = len(last_word) > _LONGEST_NAME_PART
    return (
        (opens and (len(right) > 3 or is_long)) or (is_long and len(right) > 2) or fold(last_word) in _words("closers")
    )


def _parted(line: str) -> str:
    """A line whose breaks became spaces is parted before its bullets and its items' first words."""
    if len(line) < _SHORT_LINE:
        return line
    if len(_INLINE_BULLET.findall(line, 2)) > 2 or (
        line.count("·", 2) + line.count("•", 2) and (len(line) > _LONG_LINE or ":" in line or line[0] in "·•")
    ):
        line = line[:2] + _INLINE_BULLET.sub(_mend_bullet, line[2:])
    if len(line) > _LONG_LINE:
        parted = _CAPITAL_MID_SENTENCE.sub(_mend_space, line)
        line = parted if parted.count("\n") - line.count("\n") > 1 else line  # one alone may be a name
    return line


def _mend_space(gap: re.Match[str]) -> str:
    before, after = fold(gap[1]), fold(gap[2])
    ends_line = (gap[1].islower() or not gap[1][-1].isalpha() or before in _words("closers")) and len(before) > 3
    opens = after in _words("sure_openers") and len(before) > 2
    is_lost = (opens or (ends_line and after in _words("openers"))) and before not in _words("links")
    return f"{gap[1]}\n" if is_lost and not (before in _words("closers") and after in _words("closers")) else gap[0]


def _parted_at_headings(line: str) -> str:
    is_long = len(line) > _LONG_LINE
    if not is_long and ":" not in line:
        return line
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
    last = ""
    for start, end, meaning in apart(phrases_of("advert_headings").spans(aligned(line))):
        names_subject, gap = meaning != "filler", line[runs[-1][1] : start] if runs else ""
        goes_on = line[start].islower() or line[end : end + 1] == ":" or last in ("filler", "preferred", "demanded")
        if gap in (" & ", "/", " / ") or (gap == " " and goes_on):
            runs[-1] = (runs[-1][0], end, runs[-1][2] or names_subject)
        elif line[start].isupper():
            runs.append((start, end, names_subject))
        last = meaning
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
