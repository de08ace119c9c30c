"""Writes one line of styled text as HTML, Markdown and plain text."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from jobspiders.text.escaping import squeeze, visible

BOLD, ITALIC, UNDERLINE, STRUCK, CODE, SUPERSCRIPT, SUBSCRIPT = (1 << bit for bit in range(7))
_TAGS = {BOLD: "strong", ITALIC: "em", UNDERLINE: "u", STRUCK: "s", CODE: "code", SUPERSCRIPT: "sup", SUBSCRIPT: "sub"}
_MARKS = {0: "", BOLD: "**", ITALIC: "*", BOLD | ITALIC: "***"}

_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<~]|_(?:(?<![^\W_]_)|(?![^\W_]))|&(?=#?\w{1,32};)")
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?")

Style = tuple[int, str | None]  # emphasis flags, and the link's address
Run = tuple[str, Style]
PLAIN: Style = (0, None)
_LEAD_IN = ((BOLD, None), PLAIN)


@dataclass(slots=True)
class Line:
    html: str
    markdown: str
    text: str
    bold: bool  # from end to end, as a line that stands for a heading is


def write_line(runs: list[Run]) -> Line | None:
    """None when the runs hold nothing to see."""
    if len(runs) == 1 and not runs[0][1][1]:
        return write_words(runs[0][0], runs[0][1][0])
    if len(runs) == 2 and (runs[0][1], runs[1][1]) == _LEAD_IN and (line := _with_lead_in(runs[0][0], runs[1][0])):
        return line
    runs = _tidy(runs)
    if not runs:
        return None
    html = markdown = ""
    for href, group in groupby(runs, key=lambda run: run[1][1]):
        linked = list(group)
        inner_html = "".join([_tags(flags).format(_escape_html(text)) for text, (flags, _) in linked])
        inner_markdown = _emphasise(linked)
        if href:
            html += f'<a href="{_escape_html(href)}">{inner_html}</a>'
            if markdown.endswith("!"):  # would make the link an image
                markdown = markdown[:-1] + "\\!"
            markdown += f"[{inner_markdown}]({_destination(href)})"
        else:
            html += inner_html
            markdown += inner_markdown
    bold = all(flags & (BOLD | UNDERLINE) or not text.strip(" :：") for text, (flags, _) in runs)
    return Line(html, markdown, "".join([text for text, _ in runs]), bold)


def write_words(text: str, flags: int) -> Line | None:
    """A line in one style and without a link, as nearly every line is."""
    if not (text := squeeze(text)):
        return None
    html = markdown = text
    if _may_be_syntax(text):
        html, markdown = _escape_html(text), _escape_markdown(text)
    if not flags:
        return Line(html, markdown, text, False)
    mark = _mark((text, (flags, None)))
    return Line(_tags(flags).format(html), f"{mark}{markdown}{mark}", text, bool(flags & (BOLD | UNDERLINE)))


def _with_lead_in(lead: str, rest: str) -> Line | None:
    """A shortcut for the commonest mixture, "**Pay:** weekly"."""
    gap = " " if lead.endswith(" ") or rest.startswith(" ") else ""
    if not (lead.isprintable() and rest.isprintable() and (gap or rest.startswith((":", ",", ".")))):
        return None
    lead, rest = squeeze(lead), squeeze(rest)
    if not (lead and rest.strip(" :：")):
        return None
    html = f"<strong>{_escape_html(lead)}</strong>{gap}{_escape_html(rest)}"
    return Line(html, f"**{_escape_markdown(lead)}**{gap}{_escape_markdown(rest)}", lead + gap + rest, False)


def _tidy(runs: list[Run]) -> list[Run]:
    """Join neighbours of one style, collapse spaces, and move them out of the edges of emphasis and links."""
    groups: list[tuple[list[str], Style]] = []
    last: Style | None = None
    spaced = False
    for raw, style in runs:
        if not raw.isprintable():
            raw = visible(raw)
        words = squeeze(raw)
        if not words:
            spaced = spaced or bool(raw.strip("\u200c\u200d"))
            continue
        if last is not None and (spaced or raw[0].isspace()):
            between = (style[0] & last[0], style[1] if style[1] == last[1] else None)
            if between != last:
                groups.append(([], between))
                last = between
            groups[-1][0].append(" ")
        if style == last:
            groups[-1][0].append(words)
        else:
            groups.append(([words], style))
            last = style
        spaced = raw[-1].isspace()
    return [("".join(parts), style) for parts, style in groups]


@cache
def _tags(flags: int) -> str:
    template = "{}"
    for flag, tag in reversed(_TAGS.items()):
        if flags & flag:
            template = f"<{tag}>{template}</{tag}>"
    return template


def _emphasise(runs: list[Run]) -> str:
    spans = [(mark, "".join([text for text, _ in group])) for mark, group in groupby(runs, key=_mark)]
    written = []
    after_mark = False
    for index, (mark, text) in enumerate(spans):
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if mark:
            # Markdown reads no mark that stands between punctuation and a letter, as in "**Pay:**high".
            touches_left = index > 0 and not start and _binds(spans[index - 1], -1)
            touches_right = index + 1 < len(spans) and end == len(text) and _binds(spans[index + 1], 0)
            if touches_left or touches_right:
                first, last = words.span() if (words := _WORDS.search(text)) else (len(text), 0)
                start, end = first if touches_left else start, last if touches_right else end
        if not mark or start >= end or (after_mark and not start):
            written.append(_escape_markdown(text))
            after_mark = False
        else:
            before, inside, after = map(_escape_markdown, (text[:start], text[start:end], text[end:]))
            written.append(f"{before}{mark}{inside}{mark}{after}")
            after_mark = not after
    return "".join(written)


def _binds(neighbour: tuple[str, str], edge: int) -> bool:
    mark, text = neighbour
    return text[edge] not in (" " if mark else " ,.:;?()/")


def _mark(run: Run) -> str:
    flags = run[1][0]
    return "~~" if flags & STRUCK else _MARKS[flags & (BOLD | ITALIC)]


def _escape_html(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _escape_markdown(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(_backslashed, text) if _may_be_syntax(text) else text


def _may_be_syntax(text: str) -> bool:
    """Spelt out, this is several times as fast as a pattern, and twice as fast as a loop."""
    if "&" in text or "<" in text or ">" in text or "_" in text or "*" in text:
        return True
    return "[" in text or "]" in text or "\\" in text or "`" in text or "~" in text


def _backslashed(syntax: re.Match[str]) -> str:
    return "\\" + syntax[0]


def _destination(href: str) -> str:
    href = href.replace("(", "%28").replace(")", "%29")
    return href.replace("&", "\\&") if ";" in href else href
