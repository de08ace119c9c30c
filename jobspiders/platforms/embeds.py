"""Where an employer's page shows a platform, as against where it only links to one."""

import re

_FRAME = re.compile(r"""<iframe\b[^<>]{0,1000}?src\s{0,9}=\s{0,9}["']((?:https?:)?//[^"'<>]{1,2000})""", re.IGNORECASE)
_LINK = re.compile(r"<a\s[^<>]*+>", re.IGNORECASE)


def frame_sources(html: str) -> list[str]:
    return _FRAME.findall(html)


def without_links(html: str) -> str:
    return _LINK.sub("", html)
