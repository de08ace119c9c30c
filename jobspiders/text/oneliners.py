"""Lifts the blocks that hold one simple line out of an advert's HTML, to spare them the parser's callbacks.

Such a line is bold text, plain text, or the one and then the other, and most blocks are of that kind. Each row of them
leaves behind one empty element with a numbered attribute.
"""

import re
from secrets import token_hex

MARK = f"data-{token_hex(8)}"  # no advert can hold it

OneLiner = tuple[str, str]  # its bold start, and the rest

# No style that `attributes.read_css` reads may be among them.
_ATTRIBUTES = (
    r'(?: (?:class|dir|id)="[^"<>]{0,200}+"| style="(?:(?:min-height|margin[a-z-]{0,7}+):[\w. ]{1,30}+;? ?)*+")*+'
)
_ONE_LINER = re.compile(
    rf"<(li|p|h[1-6]){_ATTRIBUTES}>(?:(<p){_ATTRIBUTES}>)?"
    r"(?:<strong>([^<]*+)</strong>)?([^<]*+)(?(2)</p>)</\1>[ \n]*+"
)
_OTHER_ENTITY = re.compile("&(?!amp;|nbsp;)")  # left to the parser


def lift_one_liners(html: str) -> tuple[str, list[list[OneLiner]]]:
    """The rest of the HTML, and the rows that were lifted."""
    rest: list[str] = []
    rows: list[list[OneLiner]] = []
    position, last_tag = 0, None
    for found in _ONE_LINER.finditer(html):
        tag, paragraph, bold, text = found.groups("")
        if paragraph and tag != "li":
            continue
        if "&" in text or "&" in bold:
            if _OTHER_ENTITY.search(text) or _OTHER_ENTITY.search(bold):
                continue
            bold, text = _decoded(bold), _decoded(text)
        start, end = found.span()
        if start != position or tag != last_tag:
            # Without quotes, as the blocks may stand inside an attribute's value.
            rest += html[position:start], f"<{tag} {MARK}={len(rows)}></{tag}>"
            rows.append([])
        rows[-1].append((bold, text))
        position, last_tag = end, tag
    return "".join(rest) + html[position:], rows


def _decoded(text: str) -> str:
    return text.replace("&nbsp;", "\xa0").replace("&amp;", "&")
