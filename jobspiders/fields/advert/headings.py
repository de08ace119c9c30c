"""What a heading announces."""

from functools import lru_cache
from typing import Literal, NamedTuple, cast

from jobspiders.fields.advert.cues import phrases_of
from jobspiders.text.words import aligned, apart

Kind = Literal[
    "requirements",
    "preferred",
    "benefits",
    "duties",
    "role",
    "company",
    "pay",
    "place",
    "terms",
    "application",
    "legal",
]

_LEAST_COVER = 0.75  # of a line's letters, for its words alone to make it a heading
_LONGEST_READ = 100
_LONGEST_WEAK = 50  # in a longer line, such words as "you are" say nothing
# Where a heading names two subjects ("Pay and benefits", "Duties and skills"), the one that comes first here decides.
_PRECEDENCE = ("benefits", "legal", "application", "requirements", "duties", "pay", "place", "terms", "role", "company")


class Subject(NamedTuple):
    kind: Kind | None
    is_whole: bool  # the words are nothing but a heading's: "Your skills", and not "Good people skills"


@lru_cache(maxsize=2048)  # a board repeats its headings
def subject_of(heading: str) -> Subject:
    folded = aligned(
        heading.rstrip(". ").rpartition(". ")[2][-_LONGEST_READ:]
    )  # the last sentence is the one that leads in
    spans = apart(phrases_of("advert_headings").spans(folded))
    meanings = {meaning for _, _, meaning in spans}
    covered = sum(end - start - folded.count(" ", start, end) for start, end, _ in spans)
    if len(folded) > _LONGEST_WEAK:
        meanings = {meaning for meaning in meanings if not meaning.startswith("weak.")}
    if (
        len(folded) > _LONGEST_WEAK // 2
        and spans
        and spans[-1][1:] == (len(folded), "preferred")
        and covered < len(folded) / 2
    ):
        return Subject(None, False)  # an item: "Five years in a bakery, with pastry work preferred"
    kind = _kind(meanings)
    return Subject(kind, bool(kind) and covered >= _LEAST_COVER * (len(folded) - folded.count(" ")))


def is_mild_wish(heading: str) -> bool:
    return phrases_of("advert_headings", "aside").occur_in(aligned(heading))


def _kind(meanings: set[str]) -> Kind | None:
    if "preferred" in meanings and "benefits" not in meanings:
        return "requirements" if "demanded" in meanings else "preferred"
    for kind in _PRECEDENCE:
        if kind in meanings:
            return cast(Kind, kind)
    weak = next((kind for kind in _PRECEDENCE if f"weak.{kind}" in meanings), None)
    return cast("Kind | None", weak or ("requirements" if "demanded" in meanings else None))
