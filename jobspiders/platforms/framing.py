"""Boards and postings that an employer's page shows in a frame."""

import re
from collections.abc import Callable, Iterable

from jobspiders.harvest.steps import Handover, Target
from jobspiders.platforms.pages import url_or_none
from jobspiders.urls import Url

_FRAME = re.compile(r"""<iframe\b[^<>]{0,1000}?src\s{0,9}=\s{0,9}["']((?:https?:)?//[^"'<>]{1,2000})""", re.IGNORECASE)


def framed(html: str, route: Callable[[Url], Target | None]) -> Handover | None:
    """The first frame that `route` claims. Only a guess, since the page may hold an advert of its own beside it."""
    return first_claimed((frame[1] for frame in _FRAME.finditer(html)), route)


def first_claimed(links: Iterable[str], route: Callable[[Url], Target | None]) -> Handover | None:
    targets = (route(url) for url in map(url_or_none, links) if url)
    return next((Handover(target, guessed=True) for target in targets if target), None)
