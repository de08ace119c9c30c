"""The words around a cue that show what it is about: the job itself, a length of time, somebody's experience."""

import re
from dataclasses import dataclass

from jobspiders.fields.advert.cues import Span
from jobspiders.fields.advert.numbers import Count, count_before

_GAP = 3  # signs and spaces between two words that are next to each other
_LONGEST_TAG_LINE = 90
_PARTS = re.compile(r"[()\[\]|,:;/*!.•·&+【】（）｜、，：／★☆]| [-–—]|[-–—] |[\U0001f300-\U0001faff]")


@dataclass(slots=True)
class Around:
    """A sentence, the meanings of `data/advert_context.toml` in it, and where in it the cue stands."""

    text: str
    folded: str
    spans: list[Span]
    start: int
    end: int

    def has(self, *meanings: str) -> bool:
        return any(meaning in meanings for _, _, meaning in self.spans)

    def earlier(self, meaning: str, reach: int = 200) -> bool:
        return any(found == meaning and 0 <= self.start - end <= reach for _, end, found in self.spans)

    def later(self, meaning: str, reach: int = 200) -> bool:
        return any(found == meaning and 0 <= start - self.end <= reach for start, _, found in self.spans)

    def near(self, meaning: str, reach: int) -> bool:
        return self.earlier(meaning, reach) or self.later(meaning, reach)

    def follows(self, meaning: str, across: str = "") -> bool:
        """Whether the cue comes straight after a word of that meaning, words of the meaning `across` aside."""
        at = self.start
        for start, end, found in sorted(self.spans, key=lambda span: -span[1]):
            if start < at and end <= self.start and self._touch(end, at):
                if found == meaning:
                    return True
                at = start if found == across else at
        return False

    def leads_to(self, meaning: str, across: str = "") -> bool:
        at = self.end
        for start, end, found in self.spans:
            if end > at and start >= self.end and self._touch(at, start):
                if found == meaning:
                    return True
                at = end if found == across else at
        return False

    def _touch(self, end: int, start: int) -> bool:
        return start - end <= _GAP and not self.folded[end:start].strip() and "|" not in self.text[end:start]

    def counts(self, unit: str, skipping: int = 0) -> list[Count]:
        """The numbers of days, hours or the like that the sentence gives."""
        starts = [start for start, _, found in self.spans if found == unit]
        return [count for start in starts if (count := count_before(self.text, self.folded, start, skipping))]

    @property
    def is_tag(self) -> bool:
        """Whether the cue stands by itself in a short line or a row of facts: "Leeds (Hybrid)", "Full-time, 40h"."""
        low = max((part.end() for part in _PARTS.finditer(self.text, 0, self.start)), default=0)
        if len(self.text) > _LONGEST_TAG_LINE and "|" not in self.text and low and self.text[low - 1] not in ":：-–—":
            return False
        high = part.start() if (part := _PARTS.search(self.text, self.end)) else len(self.text)
        rest = list(self.folded[:high])
        for start, end, meaning in [(self.start, self.end, "qualifier"), *self.spans]:
            if meaning in ("qualifier", "job", "tag"):
                rest[start:end] = " " * len(rest[start:end])
        return not any(map(str.isalpha, rest[low:]))
