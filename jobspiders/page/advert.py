"""The advert that a page shows, read from its layout and checked against a second reader."""

from jobspiders.lazy import cached_property
from jobspiders.page.description import description_lines, find_core
from jobspiders.page.facts import Facts
from jobspiders.page.layout import WORK_SECTIONS, Page
from jobspiders.page.lines import Line
from jobspiders.page.passages import is_a_section, passages, settled
from jobspiders.page.title import Title, find_title
from jobspiders.page.witness import lines_in, second_reading, share
from jobspiders.page.words import letters
from jobspiders.text.words import key as word_key

_UNDER_THE_TITLE = 15  # lines
_MOST = 2 / 3
_STRAY = 120  # width of prose; less than this is not worth a second reading


class Advert:
    """The likeliest title and description of a page. Whether they are a job's is for `plausibility` to say."""

    def __init__(self, page: Page, stated_title: str | None = None, stated_text: str = "") -> None:
        self.page, self._stated_title = page, stated_title
        self.body: list[Line] = []
        self.marked: frozenset[int] = frozenset()  # the lines of the markup's description, if the page shows it
        self.second: frozenset[int] | None = None  # None where the evidence was strong without it
        if stated_text:
            marked = lines_in(stated_text, page.lines)
            shown = sum(len(letters(page.lines[number].text)) for number in marked if page.lines[number].prose)
            self.marked = marked if shown > len(letters(stated_text)) / 2 else frozenset()
            page.trust(self.marked)
        self._read(self.marked)
        if not self._is_plain():
            self.second = second_reading(page)
            if not self.marked and (page.trust(self.second) or share(self.body, self.second) < 0.5):
                self._read_again(self.second)
            self.body = settled(page, self.body, self.title_line, self.second)

    @property
    def title_line(self) -> Line | None:
        return self.title.line if self.title else None

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.page, self.title, self.body)

    def left_out(self) -> list[Line]:
        """The prose that may be about this job, and is not in its description."""
        taken = {line.text for line in self.body}
        return [line for line in self.page.content if line.prose and not line.hidden and line.text not in taken]

    def _read(self, vouched: frozenset[int]) -> None:
        page = self.page
        core = find_core(page, vouched)
        self.title = self._title_as_stated() or find_title(page, core)
        line = self.title_line
        if core is not None and self.title and self.title.confirmed and line and line.number >= page.numbers(core).stop:
            below = find_core(page, vouched, below=line.number)  # the densest text was a preamble
            core = core if below is None else below
        self.body = description_lines(page, core, line) if core is not None else []

    def _read_again(self, second: frozenset[int]) -> None:
        """With the second reader's help, which may mislead: it takes the longest text, and a dialog's may be that."""
        title, body, line = self.title, self.body, self.title_line
        self._read(second)
        if not (title and title.confirmed and line and body and self.body):
            return
        was_under_the_title = 0 < body[0].number - line.number < _UNDER_THE_TITLE
        is_further = self.body[0].number > body[-1].number
        if was_under_the_title and is_further and not any(each.section in WORK_SECTIONS for each in self.body):
            self.title, self.body = title, body

    def _is_plain(self) -> bool:
        """Whether a second reader has nothing to decide: the markup bears the layout out, or nothing is left over."""
        if sum(line.prose for line in self.page.lines) < _STRAY:
            return True
        if self.marked:
            return not self.body or share(self.body, self.marked) > _MOST
        is_whole = {line.section for line in self.body} >= WORK_SECTIONS
        others = self.left_out()
        is_alone = sum(line.prose for line in others) < _STRAY and not any(line.is_item for line in others)
        return is_whole and is_alone and is_a_section(passages(self.page, self.body)[-1])

    def _title_as_stated(self) -> Title | None:
        title, key = self._stated_title, word_key(self._stated_title or "")
        shown = [line for line in self.page.content if line.key == key and not line.hidden]
        line = min(shown, key=lambda line: line.heading or 7, default=None)
        return Title(title, line, confirmed=True) if title and line else None
