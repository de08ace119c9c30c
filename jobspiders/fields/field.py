"""The declaration of a plain field: one whose rules give a single value, and whose gate asks for a single quote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from jobspiders.items import Job, Source

# "phrases" are a list of the advert's own wording, which `fields.phrases` checks and a model may translate.
Kind = Literal["text", "number", "flag", "list", "phrases"]


class Finding(NamedTuple):
    value: Any
    source: Source = "text"
    quote: str | None = None


@dataclass(frozen=True)
class Field:
    """All that the stages and the prompt know of a key of the record. `fields.plain` lists them."""

    name: str
    read: Callable[[Job], Finding | None]
    hint: str | None = None  # what to tell a model; without one, none is asked
    support: Callable[[Any, Job], str | None] | None = None  # the advert's words for a claimed value, or item of a list
    kind: Kind = "text"
    values: Callable[[], Sequence[str]] | None = None  # all that it may hold; a function, so data loads on first use
    most: int = 30  # items of a list
