"""The advert that a page shows, read from its text alone."""

import re
from collections import Counter
from functools import cached_property

from jobspiders.extract.page.company import find_company
from jobspiders.extract.page.description import as_html, description_lines, find_core
from jobspiders.extract.page.facts import Facts
from jobspiders.extract.page.layout import Page
from jobspiders.extract.page.lines import Line
from jobspiders.extract.page.title import Title, find_title, is_generic, names_a_role
from jobspiders.extract.page.words import fold, phrases
from jobspiders.extract.schemaorg import letters
from jobspiders.items import Posting

_ENOUGH_SIGNS = 5.0
_ENOUGH_BESIDE_A_LIST = 7.0
_ENOUGH_FOR_AN_ENTRY = 12.0  # what looks like one entry of a list
_ID = re.compile(r"[1-9]\d{4}|(?:id|job) ?\d")


class Advert:
    """The likeliest title and description of a page, and how much speaks for their being a job's."""

    def __init__(self, page: Page, stated_title: str | None = None) -> None:
        self.page = page
        core = find_core(page)
        self.title = self._title_as_stated(stated_title) or find_title(page, core)
        self.title_line = self.title.line if self.title else None
        self.body: list[Line] = description_lines(page, core, self.title_line) if core is not None else []

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.page, self.title, self.body)

    @cached_property
    def sections(self) -> Counter[str]:
        return Counter(line.section for line in self.body if line.section)

    @cached_property
    def signs(self) -> float:
        """A count of the things that adverts have and other pages lack."""
        if not self.title or sum(line.width for line in self.body) < 60:
            return 0
        text = " ".join(line.key for line in self.body[:300])[:20_000]
        labels = {fact.name for fact in self.facts.labelled} - {"title", "company", "region", "updated_at"}
        where = f"{fold(self.page.host)} {self.page.address} {' '.join(map(fold, self.page.titles))}"
        return (
            1.5 * len(self.sections.keys() & {"tasks", "requirements"})
            + 0.5 * len(self.sections.keys() & {"role", "benefits", "process"})
            + min(phrases("sections.advert.phrases").count_in(text) / 2, 2.5)
            + min(len(labels), 3) * 0.75
            + 2 * names_a_role(self.title.text)
            + self.title.confirmed
            + any(True for _ in self.facts.apply_links())
            + phrases("sections.advert.hiring").occur_in(where) * (1 + self._has_an_id / 2)
        )

    def is_a_job(self, *, beside_a_list: bool) -> bool:
        if not self.title:
            return False
        if (
            beside_a_list
            and phrases("sections.headings.plurals").occur_in(fold(self.title.text))
            and not self._has_an_id
        ):
            return False
        is_role = names_a_role(self.title.text)
        has_sections = self.sections.keys() >= {"tasks", "requirements"}
        if not (self.title.confirmed or is_role or has_sections) and self.page_is_generic:
            return False  # a careers page's slogan
        # Most jobs link to others; only a page that is not named after its job has more to prove.
        line = self.title_line
        is_named_after_it = line and self.title.confirmed and (is_role or self._has_an_id)
        if beside_a_list and not (is_named_after_it and sum(each.prose for each in self.body) > 200):
            is_an_entry = line is None or line.href is not None or len(set(self.facts.apply_links())) > 3
            return self.signs >= (
                _ENOUGH_FOR_AN_ENTRY if is_an_entry and not self._has_an_id else _ENOUGH_BESIDE_A_LIST
            )
        return self.signs >= _ENOUGH_SIGNS

    @property
    def _has_an_id(self) -> bool:
        """Whether the address has a number such as jobs have, and lists do not."""
        return _ID.search(self.page.address) is not None

    def is_one_of_several(self) -> bool:
        """Whether the page sets out several jobs in full, and is named after none of them."""
        if (
            self.title
            and any(letters(self.title.text) in letters(name) for name in self.page.titles)
            and names_a_role(self.title.text)
        ):
            return False
        titled: set[str] = set()
        heading = None
        for line in self.page.content:
            if line.section in ("tasks", "requirements") and heading:
                titled.add(heading.key)
            elif (line.heading or line.block.tag in ("summary", "button")) and names_a_role(line.text):
                heading = line
        return len(titled) > 1 and not (
            self.title_line
            and self.title_line.heading == 1
            and self.title_line.key not in titled
            and names_a_role(self.title_line.text)
        )

    def posting(self) -> Posting:
        """All that was found but the places, which cost a look in the gazetteer."""
        posting = Posting(
            posting_id=None,
            url=self.page.url,
            source="selector",
            title=self.title.text if self.title else None,
            description=as_html(self.page, self.body) if self.body else None,
            company=find_company(self.page, self.facts, self.body),
        )
        self.facts.fill(posting)
        return posting

    @property
    def page_is_generic(self) -> bool:
        return any(is_generic(self.page, name) for name in self.page.titles[:1])

    def _title_as_stated(self, title: str | None) -> Title | None:
        key = fold(title or "")
        shown = [line for line in self.page.content if line.key == key and not line.hidden]
        line = min(shown, key=lambda line: line.heading or 7, default=None)
        return Title(title, line, confirmed=True) if title and line else None
