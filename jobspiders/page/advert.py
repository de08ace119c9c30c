"""The advert that a page shows, read from its text alone."""

from functools import cached_property

from jobspiders.items import Posting
from jobspiders.page.company import find_company
from jobspiders.page.cutting import as_html
from jobspiders.page.description import description_lines, find_core
from jobspiders.page.facts import Facts
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.title import Title, find_title
from jobspiders.text.words import key as word_key


class Advert:
    """The likeliest title and description of a page. Whether they are a job's is for `plausibility` to say."""

    def __init__(self, page: Page, stated_title: str | None = None) -> None:
        self.page = page
        core = find_core(page)
        self.title = self._title_as_stated(stated_title) or find_title(page, core)
        self.title_line = line = self.title.line if self.title else None
        if core is not None and self.title and self.title.confirmed and line and line.number >= page.numbers(core).stop:
            below = find_core(page, below=line.number)  # the densest text was a preamble
            core = core if below is None else below
        self.body: list[Line] = description_lines(page, core, line) if core is not None else []

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.page, self.title, self.body)

    def posting(self) -> Posting:
        """All that was found but the places, which cost a look in the gazetteer."""
        posting = self.facts.posting()
        posting.title = self.title.text if self.title else None
        posting.description = as_html(self.page, self.body) if self.body else None
        posting.company = find_company(self.page, self.facts, self.body)
        return posting

    def _title_as_stated(self, title: str | None) -> Title | None:
        key = word_key(title or "")
        shown = [line for line in self.page.content if line.key == key and not line.hidden]
        line = min(shown, key=lambda line: line.heading or 7, default=None)
        return Title(title, line, confirmed=True) if title and line else None
