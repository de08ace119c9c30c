"""Requirements and benefits, in the advert's own words: from their sections, or else from lines that read like them."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from jobspiders.fields.advert import Advert, Line, Section, advert_of, phrases_of
from jobspiders.fields.field import Field, Finding
from jobspiders.fields.placeholders import LONGEST_PHRASE, cut_at_word, tidy_phrase
from jobspiders.items import Job
from jobspiders.text.words import apart

MOST_ITEMS = 30
CUT_MARK = "…"
_FEWEST_UNHEADED = 2  # one telling line alone is more often about something else
_SHORTEST_STRAY = 3  # lines
_LEAST_SHARE = 0.5  # of a list's lines that must read like its kind
_LONGEST_CHECKED = 140  # a longer line is no mere notice or denial
# Where a list may stand without a heading of its own.
_HOSTS = {"requirements": (None, "role"), "benefits": (None, "role", "pay", "terms")}

_MEMBERS = re.compile(r"[;；] ?|(?<!\d), (?![^(]*\))|[，、]")
_PARTED = re.compile(r"[,;.(]|\bwith\b")
_SUM = re.compile(r"[$£€] ?\d")
_PAY_NOUN = re.compile(r"(?i)\b(?:salary|pay|hourly rate|wage|compensation)\b")
_LONGEST_MEMBER = 45
_CLAUSE_END = re.compile(r"[.;!?](?= )|[。；]")


def read_list(name: str, job: Job) -> Finding | None:
    advert = advert_of(job)
    sections = [section for section in advert.sections if section.kind == name and section.lines]
    if items := _tidied(name, advert, [part for section in sections for part in _parts(advert, section)]):
        return Finding(items, "text", sections[0].named_by)
    parts = [part for section in advert.sections if section.lines for part in _like(name, advert, section)]
    items = _tidied(name, advert, parts)
    if len(items) >= _FEWEST_UNHEADED or (items and _is_enumeration(name, advert, *parts[0])):
        return Finding(items, "text", advert.quote(parts[0][0], parts[0][0] + 1))
    return None


REQUIREMENTS = Field(
    "requirements",
    partial(read_list, "requirements"),
    hint="list of short strings. What the applicant must have or be",
    kind="phrases",
)
BENEFITS = Field(
    "benefits",
    partial(read_list, "benefits"),
    hint="list of short strings. What the employer gives besides base pay",
    kind="phrases",
)

Span = tuple[int, int]


def _parts(advert: Advert, section: Section) -> Iterator[Span]:
    """A list's items, without the prose that leads in to them. Prose alone is taken a sentence at a time."""
    lines = section.lines[: 2 * MOST_ITEMS]
    first_item = next((index for index, line in enumerate(lines) if line.kind == "item"), 0)
    for index, line in enumerate(lines):
        is_heading_too = bool(line.label) and line.label == section.heading
        if is_heading_too:
            yield from _members(advert, line)
        elif index and line.kind != "item" and _is_notice(advert.folded[line.start : line.end]):
            return  # the small print, which runs on to the end
        elif section.kind == "requirements" and _is_closing_prose(advert, lines, index):
            return
        elif section.kind == "requirements" and _states_pay(line.text):
            continue
        elif line.kind == "item" or (len(line.text) <= LONGEST_PHRASE and index >= first_item):
            yield line.start, line.end
        elif index >= first_item:
            yield from ((sentence.start, sentence.end) for sentence in advert.sentences_of(line))


def _is_closing_prose(advert: Advert, lines: list[Line], index: int) -> bool:
    """After a list without bullets, a paragraph that asks nothing of the reader is about something else."""
    line = lines[index]
    if line.kind == "item" or index < _SHORTEST_STRAY or len(line.text) <= 2 * LONGEST_PHRASE:
        return False
    if any(len(each.text) > LONGEST_PHRASE for each in lines[index - _SHORTEST_STRAY : index]) or ". " not in line.text:
        return False
    return _meanings(advert, line.start, line.start + LONGEST_PHRASE).isdisjoint(("requirements", "sure.requirements"))


def _states_pay(text: str) -> bool:
    sum_ = _SUM.search(text)
    return sum_ is not None and _PAY_NOUN.search(text[: sum_.start()].partition(". ")[0]) is not None


def _members(advert: Advert, line: Line) -> Iterator[Span]:
    """ "Benefits: pension, gym, 30 days off" is a list. "Education: a degree in law, history or art" is not."""
    start = line.start + line.value_at
    is_whole_list = line.section.kind == "benefits" or "list" in _meanings(advert, line.start, start)
    for sentence in advert.sentences_of(line):
        at = max(sentence.start, start if is_whole_list else 0)
        breaks = list(_MEMBERS.finditer(advert.text, at, min(sentence.end, at + 3 * LONGEST_PHRASE)))
        spans = list(
            zip([at, *[gap.end() for gap in breaks]], [*[gap.start() for gap in breaks], sentence.end], strict=True)
        )
        is_choice = "choice" in _meanings(advert, *spans[-1])
        if is_whole_list and not is_choice and all(end - first <= _LONGEST_MEMBER for first, end in spans):
            yield from spans
        else:
            yield at, sentence.end


def _like(name: str, advert: Advert, section: Section) -> list[Span]:
    """Of a section under another heading: a list that reads like `name`, or else the sentences that surely do."""
    lines = section.lines[: 2 * MOST_ITEMS]
    if section.kind in _HOSTS[name]:
        items = [(line.start, line.end) for line in lines if line.kind == "item"]
        short = items or [(line.start, line.end) for line in lines if len(line.text) <= LONGEST_PHRASE]
        meanings = {span: _meanings(advert, *span) for span in short}
        telling = [
            span for span in short if meanings[span] & {name, f"sure.{name}"} and "preferred" not in meanings[span]
        ]
        is_most = len(telling) > max(_LEAST_SHARE * len(short), 1 if items else 2)
        if is_most or (items and section.kind in ("pay", "terms") and len(telling) > 1):
            return items if items and section.kind in (None, "role") else telling
    elif section.kind == "duties":
        return _stray_list(name, advert, lines)
    elif name == "requirements" or section.kind == "legal":
        return []
    if not _cues_in(name, advert, lines[0].start, lines[-1].end):
        return []
    longest = LONGEST_PHRASE * 2 if section.kind in _HOSTS[name] else _LONGEST_MEMBER
    found = {each[:2]: _meanings(advert, *each[:2]) for line in lines for each in advert.sentences_of(line)}
    return [
        (start, end)
        for (start, end), meanings in found.items()
        if f"sure.{name}" in meanings
        and not meanings & {"preferred", "notice"}
        and (section.kind in _HOSTS[name] or "requirements" not in meanings)
        and (end - start <= longest or _cues_in(name, advert, start, end) > 1)
    ]


def _stray_list(name: str, advert: Advert, lines: list[Line]) -> list[Span]:
    """A list that lost its heading, and so ends the one above it."""
    found: list[Span] = []
    misses = 0
    for line in reversed(lines[_SHORTEST_STRAY:]):
        is_pitch = line.text.endswith(("!", "?"))
        if not is_pitch and not _meanings(advert, line.start, line.end).isdisjoint((name, f"sure.{name}")):
            found.append((line.start, line.end))
        elif (misses := misses + 1) > 1 + len(found) // 2:
            break
    is_list = len(found) >= _SHORTEST_STRAY and _cues_in(name, advert, found[-1][0], found[0][1])
    return found[::-1] if is_list else []


def _is_enumeration(name: str, advert: Advert, start: int, end: int) -> bool:
    """One sentence is a list when it names several things: "We offer a pension, paid time off and a gym"."""
    if name == "requirements":
        return _cues_in(name, advert, start, end) > _FEWEST_UNHEADED
    spans = apart(phrases_of("list_items").spans(advert.folded[start:end]))
    return sum(meaning.endswith(name) for _, _, meaning in spans) >= _FEWEST_UNHEADED


def _cues_in(name: str, advert: Advert, start: int, end: int) -> int:
    return len(phrases_of("list_items").by_meaning(advert.folded[start:end]).get(f"sure.{name}", ()))


def _meanings(advert: Advert, start: int, end: int) -> set[str]:
    return {meaning for _, _, meaning in apart(phrases_of("list_items").spans(advert.folded[start:end]))}


def _tidied(name: str, advert: Advert, parts: list[Span]) -> list[str]:
    items: dict[str, None] = {}
    for start, end in parts:
        if phrase := _item(name, advert.text[start:end], advert.folded[start:end]):
            items[phrase] = None
        if len(items) == MOST_ITEMS:
            break
    return list(items)


@lru_cache(maxsize=512)  # a board repeats its benefits
def _item(name: str, text: str, folded: str) -> str | None:
    is_item = not (text.endswith((":", "：")) or text.startswith("#") or _is_no_item(name, text, folded))
    return _shortened(text) if is_item else None


def _is_notice(folded: str) -> bool:
    return any(meaning == "notice" for _, _, meaning in phrases_of("list_items", "aside").spans(folded))


def _is_no_item(name: str, text: str, folded: str) -> bool:
    """A denial is no requirement, and nor is a wish, a notice or a call to apply."""
    spans = phrases_of("list_items", "aside").spans(folded)
    if not spans:
        return False
    meanings = {meaning for _, _, meaning in apart(spans)}
    first_start, _, first = spans[0]
    if "notice" in meanings or (first == "fact" and first_start == 0):
        return True
    if len(folded) > _LONGEST_CHECKED or "and_yet" in meanings:
        return False
    opens_with_no = first == "no" and first_start == 0
    if name == "benefits":
        return "not_given" in meanings or (opens_with_no and "given" in meanings)
    _, last_end, last = spans[-1]
    is_wish = last == "wish" and not folded[last_end:].strip() and not _PARTED.search(text, 0, last_end - 12)
    return (
        (is_wish and "required" not in folded) or "not_needed" in meanings or (opens_with_no and "needed" in meanings)
    )


def _shortened(text: str) -> str | None:
    """Whole sentences that fit in a phrase, or else as many words as do, marked as cut."""
    if len(text) <= LONGEST_PHRASE:
        return tidy_phrase(text)
    ends = [stop.end() for stop in _CLAUSE_END.finditer(text, LONGEST_PHRASE // 2, LONGEST_PHRASE + 1)]
    if ends and ends[-1] <= LONGEST_PHRASE:
        return tidy_phrase(text[: ends[-1]])
    comma = text.rfind(", ", LONGEST_PHRASE * 4 // 5, LONGEST_PHRASE)
    phrase = tidy_phrase(text[:comma] if comma > 0 else cut_at_word(text, LONGEST_PHRASE - 1))
    return phrase and phrase + CUT_MARK
