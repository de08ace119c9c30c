"""Plain text and Markdown as HTML."""

import re
from itertools import pairwise

from jobspiders.documents import flow
from jobspiders.documents.flow import Line, Word

_MARKDOWN = re.compile(
    r"^#{1,6} \S|\*\*[^\s*][^*\n]{0,200}\*\*|\[[^\[\]\n]{1,200}\]\((?:https?:|mailto:|/)"
    r"|\w\n(?:={3,}|-{3,})$|^\|? ?:?-{3,}:? ?\|",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"\A---\n((?:[\w -]{1,40}:.*\n){1,40})---\n")
_WORD = re.compile(r"\S+")
# Text is laid out as if typed: a letter is one unit wide, in a font of two units.
_SIZE, _LEADING = 2.0, 2.8


def as_html(text: str) -> str:
    text = _FRONT_MATTER.sub(r"\1\n", "\n".join(text.splitlines()))
    rows = text.split("\n")
    width = _wrapped_at(rows)
    if _MARKDOWN.search(text):
        return _from_markdown(text, is_wrapped=width is not None)
    lines = [
        Line([Word(word[0], *word.span()) for word in _WORD.finditer(row.expandtabs(4))], number * _LEADING, _SIZE)
        for number, row in enumerate(rows)
        if row.strip()
    ]
    return flow.as_html(lines, right_margin=width)


def _wrapped_at(rows: list[str]) -> int | None:
    """The width at which lines were broken in mid-sentence, as in an e-mail or a copy from a PDF."""
    broken = [
        len(row)
        for row, below in pairwise(row.rstrip() for row in rows)
        if 50 <= len(row) <= 130 and row[-1] not in ".;:!?" and below.lstrip()[:1].islower()
    ]
    return max(broken) if broken and sum(len(row) > max(broken) + 25 for row in rows) < len(broken) else None


def _from_markdown(text: str, *, is_wrapped: bool) -> str:
    from markdown_it import MarkdownIt

    # An advert's "**Pay:** ..." lines are meant as lines, and its indented text is not code.
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    html: str = markdown.render(text)
    return re.sub(r"<br />\n(?=[a-z])", " ", html) if is_wrapped else html
