"""Plain text and Markdown as HTML."""

import re
from itertools import pairwise

from jobspiders.documents import flow
from jobspiders.documents.flow import Line, Word
from jobspiders.text.markdown import is_markdown, markdown_as_html

_FRONT_MATTER = re.compile(r"\A---\n((?:[\w -]{1,40}:.*\n){1,40})---\n")
_QUOTED = re.compile(r"^(?:> ?)+", re.MULTILINE)
_LABEL_CELL = re.compile(r"[^\W\d][^\t:：.)]{2,30}\t+(?=[^\t]*[^\s]\s*$)")  # of a table that was copied as text
_WORD = re.compile(r"\S+")
# Text is laid out as if typed: a letter is one unit wide, in a font of two units.
_SIZE, _LEADING = 2.0, 2.8


def as_html(text: str) -> str:
    text = _FRONT_MATTER.sub(r"\1\n", "\n".join(text.splitlines()))
    unquoted, marks = _QUOTED.subn("", text)
    if marks * 3 > text.count("\n") > 3:  # a forwarded e-mail
        text = unquoted
    if is_markdown(text):
        return markdown_as_html(text)
    rows = text.split("\n")
    lines = [Line(words, number * _LEADING, _SIZE) for number, row in enumerate(rows) for words in _cells(row) if words]
    return flow.as_html(lines, right_margin=_wrapped_at(rows))


def _cells(row: str) -> tuple[list[Word], list[Word]]:
    words = [Word(word[0], *word.span()) for word in _WORD.finditer(row.expandtabs(4))]
    in_label = len(label[0].split()) if (label := _LABEL_CELL.match(row[:2000])) else 0
    return words[:in_label], words[in_label:]


def _wrapped_at(rows: list[str]) -> int | None:
    """The width at which lines were broken in mid-sentence, as in an e-mail or a copy from a PDF."""
    broken = [
        len(row)
        for row, below in pairwise(row.rstrip() for row in rows)
        if 50 <= len(row) <= 130 and row[-1] not in ".;:!?" and below.lstrip()[:1].islower()
    ]
    return max(broken) if broken and sum(len(row) > max(broken) + 25 for row in rows) < len(broken) else None
