"""Finds the "Label: value" lines of an advert's text."""

import re
from collections.abc import Container, Iterator

LONGEST_VALUE = 200
_DECORATION = " \xa0-*•·■●◆【📍🌍🌎"
# Starting at a literal newline lets the search skip from line to line.
_SHORT_HEAD = re.compile(r"\n([^\n:：】]{2,30}+)(?:[:：】]+|(?=\n))")


def labelled_values(text: str, labels: Container[str]) -> Iterator[tuple[str, str]]:
    """The value after each of the lower-case `labels`, on its line or the next, and the two together as a quote."""
    text = "\n" + text
    for head in _SHORT_HEAD.finditer(text):
        if head[1].lower().strip(_DECORATION) in labels:
            rest = text[head.end() : head.end() + LONGEST_VALUE]
            value = rest.lstrip().partition("\n")[0]
            yield value.strip(), (head[0] + rest[: rest.index(value)] + value).strip()
