"""Whether a page arrived whole. A proxy or a failing server may send its start alone, with a 200."""

import re

_START, _END = re.compile("<body|<html", re.IGNORECASE), re.compile("</(?:body|html)", re.IGNORECASE)
_BOX = re.compile(r"<(/?)(?:div|main|section|ul|ol|table|script)\b", re.IGNORECASE)


def is_cut_short(html: str, *, plainly: bool = False) -> bool:
    """HTML may leave out the end tags of its body, but not those of a <div> or a list. `plainly` is in mid-text."""
    if (plainly and html.rstrip().endswith(">")) or _END.search(html) or not _START.search(html):
        return False
    return html.rfind("<") > html.rfind(">") or sum(-1 if end else 1 for end in _BOX.findall(html)) > 0
