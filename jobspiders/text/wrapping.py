"""Joins the lines of a sentence that was broken to fit a column, as in a copy from a PDF or an e-mail."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.text.inline import Line
from jobspiders.text.words import listed

_NARROWEST = 25  # characters
_STOPS = ".!?:;…。！？：；"
# An address, a lettered item or a label starts a line of its own, though in lower case.
_STANDS_ALONE = re.compile(r"https?:|\S{1,60}[@.]\w{2}|\w[.)] |o |[\w-]{1,20}:|[a-z]+[A-Z]")


def runs_on(lines: list[Line], below: Line) -> bool:
    """Whether `below` goes on with the sentence that `lines` leave open."""
    above = lines[-1]
    # In a list whose items all start in lower case, the first comes after a colon or a heading.
    opening = next((line for line in reversed(lines[-20:]) if not line.text[0].islower()), None)
    return opening is not None and opening.text[-1] != ":" and not opening.bold and _is_broken(above, below)


def unwrapped(lines: list[Line]) -> list[Line]:
    groups, width = [[lines[0]]], 0
    for line in lines[1:]:
        group = groups[-1]
        if runs_on(group, line) or (len(group) > 1 and _had_no_room(group[-1], line, width)):
            width = max(width, len(group[-1].text))
            group.append(line)
        else:
            groups.append([line])
            width = 0
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _is_broken(above: Line, below: Line) -> bool:
    text = above.text
    if len(text) < _NARROWEST or text[-1] in _STOPS or above.bold or not below.text[0].isalnum():
        return False
    if below.text[0].islower():
        return not _STANDS_ALONE.match(below.text)
    return text.rpartition(" ")[2] in _joiners() and not below.bold and not below.text[0].isdecimal()


def _had_no_room(above: Line, below: Line, width: int) -> bool:
    """Within a sentence that is known to be wrapped at `width`."""
    word = below.text.partition(" ")[0]
    is_prose = below.html[0].isalpha() and ":" not in below.text[:_NARROWEST] and above.text[-1] not in ":;"
    return is_prose and width - len(word) <= len(above.text) <= width * 1.2 and len(below.text) <= width * 1.2


def _joined(lines: list[Line]) -> Line:
    forms = zip(*((line.html, line.markdown, line.text) for line in lines), strict=True)
    html, markdown, text = map(" ".join, forms)
    return Line(html, markdown, text, bold=False)


@cache
def _joiners() -> frozenset[str]:
    return frozenset(listed(vocabulary("description")["joiners"]))
