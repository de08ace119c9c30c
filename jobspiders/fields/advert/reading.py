"""An advert, read once. Each part of the reading is made when it is first asked for."""

import re
from bisect import bisect_right
from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from jobspiders.fields.advert.breaks import with_line_breaks
from jobspiders.fields.advert.context import Around
from jobspiders.fields.advert.cues import Span, cues_in, phrases_of
from jobspiders.fields.advert.labels import Labelled, Row, labelled_values, table_rows
from jobspiders.fields.advert.language import language_of
from jobspiders.fields.advert.outline import Line, Section, outline
from jobspiders.fields.advert.scope import Scope, scope_in
from jobspiders.items import Job
from jobspiders.lazy import cached_property
from jobspiders.text.words import aligned, apart

REACH = 200  # characters on each side of some words, for their quote and their scope
LONGEST_SHORT_TEXT = 2000

_SENTENCE_END = re.compile(r"[.!?](?= +[^\sa-zß-ÿа-я])|[。！？]")
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d]|\b(?:min|max|approx|ca|incl|inkl|mind|bzw|ggf|evtl|vs|sr|jr|dr|mr|mrs|ms|st|no|nr|rs|kr|ex|lic|ing"
    r"|bsc|msc|sc|yrs?|exp|т|г|руб))$",
    re.IGNORECASE,
)
_ANSWER = re.compile(
    r"[^.:?\n]{0,60}+[:?\n][-: \n]*+(?:(?P<yes>yes|available)|no|not available|none)[. ]*(?:\n|$)", re.IGNORECASE
)
_start = itemgetter(0)  # of a sentence
_SECTION_SCOPES = {"preferred": Scope.PREFERRED, "benefits": Scope.PERK}


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    line: Line


@dataclass
class Mention:
    """A cue, where the advert has it."""

    advert: "Advert" = field(repr=False)
    start: int
    end: int
    meaning: str

    @property
    def words(self) -> str:
        return self.advert.text[self.start : self.end]

    @cached_property
    def sentence(self) -> Sentence:
        return self.advert.sentence_at(self.start)

    @cached_property
    def section(self) -> Section:
        return self.advert.line_at(self.start).section

    @cached_property
    def scope(self) -> Scope:
        return self.advert.scope(self.start, self.end)

    @property
    def quote(self) -> str:
        return self.advert.quote(self.start, self.end)

    @cached_property
    def around(self) -> Around:
        return self.advert.around(self.start, self.end)

    @cached_property
    def label(self) -> str | None:
        """The folded label of the value that it is part of."""
        return self.advert.label_at(self.start)

    @property
    def answer(self) -> bool | None:
        """Of a form's row that asks about it: "Visa sponsorship available: No"."""
        found = _ANSWER.match(self.advert.text, self.end)
        return found["yes"] is not None if found else None

    def before(self, reach: int = REACH) -> str:
        """The folded words of its sentence that lead up to it."""
        return self.advert.folded[max(self.sentence.start, self.start - reach) : self.start]

    def after(self, reach: int = REACH) -> str:
        return self.advert.folded[self.end : min(self.sentence.end, self.end + reach)]


class Advert:
    """Offsets are into `text`, which is the advert with any line breaks that it had lost."""

    def __init__(self, text: str, markdown: str = "") -> None:
        self.source, self._markdown = text, markdown
        self._sentences: dict[int, list[Sentence]] = {}

    @cached_property
    def text(self) -> str:
        return with_line_breaks(self.source)

    @cached_property
    def folded(self) -> str:
        return aligned(self.text)

    @cached_property
    def language(self) -> str | None:
        return language_of(self.source)

    @cached_property
    def _outline(self) -> tuple[list[Line], list[Section]]:
        return outline(self.text, self._markdown)

    @property
    def lines(self) -> list[Line]:
        return self._outline[0]

    @property
    def sections(self) -> list[Section]:
        return self._outline[1]

    @cached_property
    def labels(self) -> list[Labelled]:
        return list(labelled_values(self.lines, self.source))

    def labelled(self, keys: Container[str]) -> list[Labelled]:
        return [each for each in self.labels if each.key in keys]

    def label_at(self, offset: int) -> str | None:
        index = bisect_right(self.labels, offset, key=attrgetter("start"))
        return self.labels[index - 1].key if index and offset < self.labels[index - 1].end else None

    @cached_property
    def _rows(self) -> dict[int, Row]:
        return {row.line.start: row for row in table_rows(self.lines)} if "\t" in self.text else {}

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def row_at(self, offset: int) -> Row | None:
        return self._rows.get(self.line_at(offset).start)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [line.end for line in self.lines]

    def line_at(self, offset: int) -> Line:
        lines = self._outline[0]
        return lines[bisect_right(self._line_ends, offset, hi=len(lines) - 1)]

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for line in self.lines for sentence in self.sentences_of(line)]

    def sentences_of(self, line: Line) -> list[Sentence]:
        if line.start not in self._sentences:
            self._sentences[line.start] = _sentences(line)
        return self._sentences[line.start]

    def sentence_at(self, offset: int) -> Sentence:
        sentences = self.sentences_of(self.line_at(offset))
        return sentences[bisect_right(sentences, offset, lo=1, key=_start) - 1]

    def _around(self, start: int, end: int) -> tuple[int, int]:
        first = self.sentence_at(start)
        last = first if end <= first.end else self.sentence_at(end - 1)
        return max(min(first.start, start), start - REACH), min(max(last.end, end), end + REACH)

    def quote(self, start: int, end: int) -> str:
        """The sentence around a span, or as much of it as makes a quote."""
        low, high = self._around(start, end)
        return self.text[low:high].strip()

    def scope(self, start: int, end: int) -> Scope:
        low, high = self._around(start, end)
        scope = scope_in(self.text[low:high], self.folded[low:high], start - low, end - low, self.language)
        return scope | _SECTION_SCOPES.get(self.line_at(start).section.kind or "", Scope.STATED)

    def around(self, start: int, end: int) -> Around:
        """The words of `data/advert_context.toml` in the sentence of a span."""
        low, high = self._around(start, end)
        folded = self.folded[low:high]
        return Around(self.text[low:high], folded, _context(folded), start - low, end - low)

    @cached_property
    def _cues(self) -> dict[str, list[Span]]:
        return cues_in(self.folded)

    def mentions(self, topic: str) -> list[Mention]:
        """The phrases of `data/cues_<topic>.toml`, from the left. The longest wins, and none spans two lines."""
        if topic not in self._cues:
            return []
        spans = [span for span in self._cues[topic] if self.text.find("\n", span[0], span[1]) < 0]
        # Not kept, as they point back to the advert, which could then be freed only by the cycle collector.
        return [Mention(self, *span) for span in apart(spans)]


def advert_of(job: Job) -> Advert:
    """The reading of a job's description, which is kept for as long as the description is the same."""
    text = job.description_text or ""
    if not isinstance(job.advert, Advert) or job.advert.source != text:
        job.advert = Advert(text, job.description_markdown or "")
    return job.advert


@lru_cache(maxsize=2048)
def short_text(text: str) -> Advert:
    """The reading of a title, a place or a platform's field, which has no line breaks to mend."""
    advert = Advert(text[:LONGEST_SHORT_TEXT])
    advert.text = advert.source
    return advert


@lru_cache(maxsize=512)  # several fields ask about one sentence, and a board repeats its sentences
def _context(folded: str) -> dict[str, list[tuple[int, int]]]:
    return phrases_of("advert_context").by_meaning(folded)


def _sentences(line: Line) -> list[Sentence]:
    text, sentences, start = line.text, [], 0
    may_have_more = ". " in text or "! " in text or "? " in text or not text.isascii()
    for stop in _SENTENCE_END.finditer(text) if may_have_more else ():
        if stop[0] != "." or not _ABBREVIATION.search(text, max(stop.start() - 7, 0), stop.start()):
            sentences.append(Sentence(line.start + start, line.start + stop.end(), text[start : stop.end()], line))
            start = stop.end() + text.startswith(" ", stop.end())
    if start < len(text):
        sentences.append(Sentence(line.start + start, line.end, text[start:], line))
    return sentences
