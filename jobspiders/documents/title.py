"""Finds the job's title among a document's lines, by a label, by its place and wording, or in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobspiders.documents.surroundings import heads_other_matter, is_furniture, is_mail_header
from jobspiders.documents.wording import any_of, is_heading
from jobspiders.page.layout import CORE_SECTIONS, WORK_SECTIONS
from jobspiders.page.lines import Line
from jobspiders.page.title import has_legal_form, names_a_role, title_segments, without_lead_in
from jobspiders.page.words import phrases, width
from jobspiders.text.words import key as word_key

_SEARCHED = 400  # lines
_LABELLED_WITHIN = 40
_LONGEST = 160
_NEAR = 25  # lines from a title to its advert's text
_TERMS_BELOW = (1.5, 0.6, 0.4)  # for each of the next lines that gives the pay, the place or the like
_SURE, _ENOUGH = 4.0, 2.0
_STOPS = tuple(".!?:：。,;")
_FACT = re.compile(r"[^:：]{1,30}(?::\s|：)")
_TERMS = re.compile(
    r"[$€£¥₹]\s?\d|\d\s?[€元円万]|\w, [A-Z]|(?:full|part)[- ]time|remote|hybrid|[:：] ?\w", re.IGNORECASE
)
_ADDRESS = re.compile(r"\S@\w|https?:|www\.")
_NAME = r"((?:[\w/&+#'’-]+ ){0,5}?[\w/&+#'’-]+)"
_SOUGHT = r"\b{} an? {}(?= (?:to|who|for|in|at|with|on|based|from|you)\b|[.,!(]| [-–(]|$)"


@dataclass(frozen=True)
class Title:
    text: str
    line: Line
    owns_line: bool = False
    is_labelled: bool = False
    doubt: str | None = None


def find_title(lines: list[Line], *, is_surrounded: bool) -> Title | None:
    """`is_surrounded` says that the advert may not start the text, as in an e-mail or a copy of a whole page."""
    lines = lines[:_SEARCHED]
    ranked = sorted(_scored(lines, is_surrounded), key=lambda each: -each[0])
    score, best = ranked[0] if ranked else (0, None)
    opens_with_a_role = bool(best and best.line.number == 0 and names_a_role(best.text))
    for labelled in _labelled(lines if is_surrounded else lines[:_LABELLED_WITHIN]):
        if not (best and opens_with_a_role) or labelled.line is best.line:
            return labelled
    sought = None if score >= _SURE else next(_sought(lines), None)
    if not best or score < _ENOUGH or (sought and has_legal_form(best.text)):
        return sought
    if score >= _SURE or (sought and word_key(best.text) in word_key(sought.text)):
        rival = next((each for other, each in ranked[1:5] if other > score - 0.5 and not _is_like(each, best)), None)
        doubt = f'it could also be "{rival.text}"' if rival else None
    else:
        doubt = "only its place in the text says that it is the title"
    return Title(best.text, best.line, best.owns_line, doubt=doubt)


def name_in(line: Line) -> str | None:
    """The words of a line that could name a job."""
    text = without_lead_in(line.text)
    if is_mail_header(line) or text.count(" | ") > 1:
        return next(filter(names_a_role, title_segments(text.rpartition(": ")[2])), None)
    text = re.sub(rf"\s?[-–—|]\s{any_of('headings')}$", "", text, flags=re.IGNORECASE)
    is_set_apart = line.heading or (line.number == 0 and names_a_role(text))
    is_sentence = text.endswith(_STOPS) and not (is_set_apart and (width(text) <= 60 or text.endswith("!")))
    is_fact = _FACT.match(text) and not (is_set_apart or line.number == 0)
    if is_sentence or is_fact or width(text) > _LONGEST or line.is_item or _ADDRESS.search(text):
        return None
    is_generic = all(word in phrases("sections.headings.generic") or word.isdigit() for word in word_key(text).split())
    is_other = is_heading(text) or is_generic or (not names_a_role(text) and (line.section or is_furniture(line)))
    return None if is_other or not any(map(str.isalpha, text)) else text


def _scored(lines: list[Line], is_surrounded: bool) -> Iterator[tuple[float, Title]]:
    is_first, prose_above, is_in_a_section = True, 0, False
    has_had_duties = False
    for line in lines:
        if has_had_duties and heads_other_matter(line):
            return
        has_had_duties = has_had_duties or (line.section in WORK_SECTIONS and prose_above > 0)
        if name := name_in(line):
            is_role, key = names_a_role(name), word_key(name)
            repeats = min(sum(key in other.key for other in lines) - 1, 2)
            below = lines[line.number + 1 : line.number + _NEAR]
            distance = next((n for n, each in enumerate(below) if _is_advert_text(each)), _NEAR)
            score = (3 + max(repeats, 0) * 0.75) * is_role + {0: 0.5 * line.stands_out, 1: 1.5}.get(line.heading, 0.75)
            score += 3 * (is_first and (is_role or not is_surrounded)) - 2 * has_legal_form(name)
            score += sum(weight for weight, each in zip(_TERMS_BELOW, below, strict=False) if _states_terms(each))
            score -= (1.5 if is_surrounded else 0.5) * distance / _NEAR + (width(name) > 70 and not is_first)
            score -= 2 * is_mail_header(line) + 1.5 * (is_role and " " not in key and not is_first and key.isascii())
            if is_in_a_sentence := _finishes_a_sentence(line, lines):
                score += 1.5 * is_role
            else:
                score -= min(prose_above, 4) * (0.25 if is_surrounded else 0.5) + 3 * is_in_a_section
            yield score, Title(name, line, owns_line=not is_in_a_sentence and line.text.count(" | ") < 2)
        is_first = is_first and not (name or line.prose or line.section)
        prose_above += _is_advert_text(line)
        is_in_a_section = is_in_a_section or (line.section in CORE_SECTIONS and prose_above > 2)


def _states_terms(line: Line) -> bool:
    return line.width < 90 and not is_mail_header(line) and _TERMS.search(line.text) is not None


def _is_advert_text(line: Line) -> bool:
    return bool(line.section in CORE_SECTIONS or line.prose > 70) and not is_furniture(line)


def _finishes_a_sentence(line: Line, lines: list[Line]) -> bool:
    return line.number > 0 and lines[line.number - 1].key.rpartition(" ")[2] in phrases("sections.headings.run_ins")


def _is_like(one: Title, other: Title) -> bool:
    return word_key(one.text) in word_key(other.text) or word_key(other.text) in word_key(one.text)


def _labelled(lines: list[Line]) -> Iterator[Title]:
    """A loose label, such as "Position", counts only before a role: "Position: Full time" names none."""
    for labels in ("title_labels", "loose_title_labels"):
        pattern = re.compile(rf"\W*{any_of(labels)}(?:\s?(?:[:：!]|\s[-–—])\s*(.*))?", re.IGNORECASE)
        for line, below in zip(lines, [*lines[1:], None], strict=False):
            if found := line.width < 2 * _LONGEST and pattern.fullmatch(line.text):
                is_bare = not (found[1] or line.text.endswith((":", "：")) or _is_in_a_cell(line))
                value = (found[1] or (name_in(below) if below else None) or "").strip("\"' ")
                is_sure = labels == "title_labels" or (names_a_role(value) and not is_bare and width(value) < 80)
                if value and is_sure and width(value) <= _LONGEST and not is_heading(value):
                    yield Title(value, line, owns_line=bool(found[1]) and line.number == 0, is_labelled=True)


def _is_in_a_cell(line: Line) -> bool:
    return line.block.tag in ("td", "th", "dt") or next(line.block.iterancestors("td", "th"), None) is not None


def _sought(lines: list[Line]) -> Iterator[Title]:
    pattern = re.compile(_SOUGHT.format(any_of("seeking"), _NAME), re.IGNORECASE)
    for line in lines:
        for match in pattern.finditer(line.text[:1000]):
            # "an enthusiastic Project Manager" is a Project Manager.
            name = re.sub(r"^(?:[a-z-]+,? )+(?=[A-Z])", "", match[1])
            if names_a_role(name):
                yield Title(name, line, doubt="it was taken from a sentence, as the advert has no title line")
