"""The words around a cue that show what it is about: the job itself, a length of time, somebody's experience."""

import re
from dataclasses import dataclass
from operator import itemgetter

from jobspiders.fields.advert.numbers import Count, count_before

_GAP = 3  # signs and spaces between two words that are next to each other
_LONGEST_TAG, _LONGEST_TAG_LINE = 60, 90
_LEAD = 12  # characters, as of "You have a"
_LAST_MEMBER = re.compile(r" *(?:and|or|und|oder|et|ou) ")
_PARTS = re.compile(r"[()\[\]|,:;/*!.•·&+【】（）｜、，：／★☆]| [-–—]|[-–—] |[\U0001f300-\U0001faff]")


@dataclass(slots=True)
class Around:
    """A sentence, the meanings of `data/advert_context.toml` in it, and where in it the cue stands."""

    text: str
    folded: str
    spans: dict[str, list[tuple[int, int]]]
    start: int
    end: int

    def has(self, *meanings: str) -> bool:
        return not self.spans.keys().isdisjoint(meanings)

    def earlier(self, meaning: str, reach: int = 200) -> bool:
        return meaning in self.spans and any(self._reaches(end, self.start, reach) for _, end in self.spans[meaning])

    def later(self, meaning: str, reach: int = 200) -> bool:
        return meaning in self.spans and any(self._reaches(self.end, start, reach) for start, _ in self.spans[meaning])

    def _reaches(self, end: int, start: int, reach: int) -> bool:
        return 0 <= start - end <= reach and self.text.find(";", end, start) < 0

    def near(self, meaning: str, reach: int) -> bool:
        return meaning in self.spans and (self.earlier(meaning, reach) or self.later(meaning, reach))

    def follows(self, meaning: str, across: str = "") -> bool:
        """Whether the cue comes straight after a word of that meaning, words of the meaning `across` aside."""
        if meaning not in self.spans:
            return False
        edges = [self.start]
        for start, end in sorted(self.spans.get(across, ()), key=itemgetter(1), reverse=True):
            if start < edges[-1] and end <= self.start and self._touch(end, edges[-1]):
                edges.append(start)
        spans = self.spans[meaning]
        return any(start < at and end <= self.start and self._touch(end, at) for start, end in spans for at in edges)

    def leads_to(self, meaning: str, across: str = "") -> bool:
        if meaning not in self.spans:
            return False
        edges = [self.end]
        for start, end in sorted(self.spans.get(across, ())):
            if end > edges[-1] and start >= self.end and self._touch(edges[-1], start):
                edges.append(end)
        spans = self.spans[meaning]
        return any(end > at and start >= self.end and self._touch(at, start) for start, end in spans for at in edges)

    def _touch(self, end: int, start: int) -> bool:
        return start - end <= _GAP and not self.folded[end:start].strip() and "|" not in self.text[end:start]

    def counts(self, unit: str, skipping: int = 0) -> list[Count]:
        """The numbers of days, hours or the like that the sentence gives."""
        starts = [start for start, _ in self.spans.get(unit, ())]
        return [count for start in starts if (count := count_before(self.text, self.folded, start, skipping))]

    @property
    def is_tag(self) -> bool:
        """Whether the cue stands by itself in a short line or a row of facts: "Leeds (Hybrid)", "Full-time, 40h"."""
        low = max((part.end() for part in _PARTS.finditer(self.text, 0, self.start)), default=0)
        if len(self.text) > _LONGEST_TAG_LINE and "|" not in self.text and low:
            opens_value = self.text[low - 1] in ":：" or (self.text[low - 1] in "-–—" and not self._is_lower_case)
            if not opens_value:
                return False
        if self._is_lower_case and _LAST_MEMBER.match(self.folded, low) and "," in self.text[:low]:
            return False  # "between clients, the office, and remote work"
        high = part.start() if (part := _PARTS.search(self.text, self.end)) else len(self.text)
        if high - low > _LONGEST_TAG:
            return False
        rest = list(self.folded[:high])
        for spans in ([(self.start, self.end)], *(self.spans.get(each, ()) for each in ("qualifier", "job", "tag"))):
            for start, end in spans:
                rest[start:end] = " " * len(rest[start:end])
        return not any(map(str.isalpha, rest[low:]))

    @property
    def is_tacked_on(self) -> bool:
        """Whether it ends, with a capital, a line of facts that has lost its punctuation: "Leeds Hybrid"."""
        return self.end == len(self.text) and self.text[self.start].isupper() and not self.text.isupper()

    @property
    def opens_clause(self) -> bool:
        """Whether it is among the first words of its sentence, or of what follows a colon or a semicolon."""
        return self.start < _LEAD or any(mark in self.text[self.start - 4 : self.start] for mark in ":;")

    @property
    def _is_lower_case(self) -> bool:
        return self.text[self.start].islower()
