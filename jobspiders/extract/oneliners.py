"""Lifts the blocks that hold a single run of text out of an advert's HTML, to spare them the parser's callbacks.

Three blocks in four are of that kind. Each row of them leaves behind one empty element with a numbered attribute.
"""

import re
from secrets import token_hex

MARK = f"data-{token_hex(8)}"  # no advert can hold it

OneLiner = tuple[bool, str]  # whether it is bold, and its text

# No style that `attributes.read_css` reads may be among them.
_ATTRIBUTES = (
    r'(?: (?:class|dir|id)="[^"<>]{0,200}+"| style="(?:(?:min-height|margin[a-z-]{0,7}+):[\w. ]{1,30}+;? ?)*+")*+'
)
_ONE_LINER = re.compile(
    rf"<(li|p|h[1-6]){_ATTRIBUTES}>(?:(<p){_ATTRIBUTES}>)?(<strong>)?"
    r"([^<]*+)(?(3)</strong>)(?(2)</p>)</\1>[ \n]*+"
)


def lift_one_liners(html: str) -> tuple[str, list[list[OneLiner]]]:
    """The rest of the HTML, and the rows that were lifted."""
    rest: list[str] = []
    rows: list[list[OneLiner]] = []
    position, last_tag = 0, None
    for found in _ONE_LINER.finditer(html):
        tag, paragraph, bold, text = found.groups()
        if (paragraph and tag != "li") or ("&" in text and "&" in text.replace("&amp;", "")):
            continue
        start, end = found.span()
        if start != position or tag != last_tag:
            # Without quotes, as the blocks may stand inside an attribute's value.
            rest += html[position:start], f"<{tag} {MARK}={len(rows)}></{tag}>"
            rows.append([])
        rows[-1].append((bold is not None, text.replace("&amp;", "&")))
        position, last_tag = end, tag
    return "".join(rest) + html[position:], rows
