"""Markdown, whether it is a whole advert or a few marks typed into HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BOLD = re.compile(r"\*\*(?<![\w*\\]\*\*)([^\s*<>][^*<>\n]{0,200}+)(?<!\s)\*\*(?!\*)")
_HEADING = re.compile(r"(?:^|(?<=<p>)|(?<=<br>))(#{2,4}) ([^<\n]{1,120}+)(?=$|</p>|<br)", re.MULTILINE)
_SYNTAX = re.compile(r"^#{1,6} \w|\]\((?:https?:|mailto:)|^\|? ?:?-{3,}:? ?\|", re.MULTILINE)
# "Koch*in" has no emphasis, and a typed line under a sentence makes no heading of it.
_NOT_SYNTAX = re.compile(r"(?<=\w)(?=\*\w)")
_RULE_UNDER_PROSE = re.compile(r"(?<=[.!?]\n)(?=[-=]{3})")


def is_markdown(text: str) -> bool:
    has_signs = "#" in text or "](" in text or "|" in text
    return bool(("**" in text and _BOLD.search(text)) or (has_signs and _SYNTAX.search(text)))


def markdown_as_html(text: str) -> str:
    html: str = _parser().render(_RULE_UNDER_PROSE.sub("\n", _NOT_SYNTAX.sub(r"\\", text)))
    return html


def with_typed_marks(html: str) -> str:
    if "**" in html:
        html = _BOLD.sub(r"<b>\1</b>", html)
    if "## " in html:
        html = _HEADING.sub(lambda found: "<h{0}>{1}</h{0}>".format(len(found[1]), found[2]), html)
    return html


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An advert's "**Pay:** ..." lines are meant as lines, its indented text is not code, and "<Remote>" is no tag.
    options = {"breaks": True, "html": False}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable(["code", "reference"])
