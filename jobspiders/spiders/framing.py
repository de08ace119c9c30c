"""Boards and postings that an employer's page shows in a frame."""

import re
from collections.abc import Callable

from jobspiders.harvest.steps import Handover, Target
from jobspiders.urls import NotAUrl, Url

_FRAME = re.compile(r"""<iframe\b[^<>]{0,1000}?src\s{0,9}=\s{0,9}["']((?:https?:)?//[^"'<>]{1,2000})""", re.IGNORECASE)


def framed(html: str, route: Callable[[Url], Target | None]) -> Handover | None:
    """The first frame that `route` claims. Only a guess, since the page may hold an advert of its own beside it."""
    for frame in _FRAME.finditer(html):
        try:
            target = route(Url.of(frame[1]))
        except NotAUrl:
            continue
        if target:
            return Handover(target, guessed=True)
    return None
