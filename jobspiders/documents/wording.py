"""The words of data/documents.toml, as patterns."""

import re
from functools import cache

from jobspiders.data import vocabulary


@cache
def any_of(name: str) -> str:
    """A pattern for any phrase of that list, the longest first."""
    phrases = sorted((each for row in vocabulary("documents")[name] for each in row.split(", ")), key=len, reverse=True)
    return "(?:{})".format("|".join(re.escape(each).replace("'", "['’]") for each in phrases))


def is_heading(text: str) -> bool:
    """Whether a line names a part of an advert, or the kind of document."""
    return re.fullmatch(rf"\W*{any_of('headings')}\W*", text, re.IGNORECASE) is not None
