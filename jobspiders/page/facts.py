"""Chooses, among all that a page states, the facts that are this job's."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import groupby, islice

from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import employment_type_in_title, stated_employment_type
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Pay, Posting
from jobspiders.lazy import cached_property
from jobspiders.page.description import is_control
from jobspiders.page.htmltree import web_url
from jobspiders.page.labels import Fact, guessed_facts, labelled_facts, named_facts, unknown_facts
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.pay import shown_pay
from jobspiders.page.tags import gives_the_hours, is_money, names_terms, tags_in, terms_in
from jobspiders.page.title import Title
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_REACH = 60  # lines from the advert within which a label is taken to be about it
_HEADER = 8  # lines under the title in which a value needs no label
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\d{4}")


class Facts:
    """The facts around one advert, those nearest to its title first."""

    def __init__(self, page: Page, title: Title | None, body: list[Line]) -> None:
        self.page, self.title = page, title
        self.title_line = title.line if title else None
        first = self.title_line or (body[0] if body else None)
        self.start = first.number if first else 0
        self.end = max(body[-1].number if body else self.start, self.start)
        self.body_start = next(
            (line.number for line in body if line.number > self.start and _opens_the_text(page, line)),
            self.start + _HEADER,
        )
        self.labelled = self._nearby(labelled_facts, _REACH)
        self.unknown = list(unknown_facts(page, range(max(self.start - 4, 0), self.end + _REACH // 3)))
        self.named = self._nearby(named_facts, _REACH // 4) + list(guessed_facts(self.unknown))

    def values(self, name: str) -> list[str]:
        return [fact.value for fact in self.labelled + self.named + self.unknown if fact.name == name]

    def posting(self) -> Posting:
        """A posting with all the facts but the employer and the places."""
        posting = Posting(posting_id=None, url=self.page.url, source="selector")
        # Under a label that is not known, a value may still say what it is.
        loose = [*self.tags, *self.boxed, *filter(names_terms, self.values("unknown")[:40])]
        affirmed = [fact.label for fact in self.labelled + self.unknown if _is_affirmed(fact)]
        words = terms_in([*affirmed, *loose])
        kinds = [kind for kind in dict.fromkeys(self.values("employment_type")) if len(kind) < 80]
        known = _distinct(filter(stated_employment_type, kinds))
        # Both are needed to read "Permanent · Part time".
        tagged = ", ".join(_distinct(filter(stated_employment_type, words))[:2]) or None
        # Deep in the text, a label may be about a trial period or another post.
        is_near = any(fact.name == "employment_type" and fact.line < self.start + 25 for fact in self.labelled)
        posting.employment_type = (None if is_near else tagged) or ", ".join(known[:2]) or tagged
        posting.employment_type = posting.employment_type or self._by_the_hours(kinds)
        posting.workplace = next(filter(stated_workplace, [*self.values("workplace"), *words, *kinds]), None)
        posting.department = next((each.rstrip(" /") for each in self.values("department") if _is_a_name(each)), None)
        pay, doubt = self._pay()
        posting.pay = [Pay(text=pay)] if pay else []
        posting.doubts |= {"salary": doubt} if doubt else {}
        posting.posted_at = self._date("posted_at")
        if not posting.posted_at and (day := self._header_time()):
            posting.posted_at, posting.doubts["posted_at"] = day, "no label says that it is the day of posting"
        posting.updated_at, posting.expires_at = self._date("updated_at"), self._date("expires_at")
        links = (web_url(href, self.page.url) for href in self.apply_links if not href.startswith("#"))
        posting.apply_url = next((link for link in links if link and link != self.page.url), None)
        return posting

    @cached_property
    def apply_links(self) -> list[str]:
        """Where the page's apply links and buttons lead; not those among other jobs below the advert."""
        links = []
        for piece in self.page.pieces:
            line = self.page.lines[piece.line]
            is_elsewhere = line.zone == "menu" or (
                line.zone == "extra" and line.number > self.end and line.block.tag != "button"
            )
            if piece.style.href is None or is_elsewhere or not 1 < len(piece.text.strip()) < 80:
                continue
            words = word_key(piece.text)
            if phrases("sections.advert.apply").occur_in(words) and words not in phrases("refusals.closed.badges"):
                links.append(piece.style.href)
        return list(dict.fromkeys(links))

    def _nearby(self, find: Callable[[Page, range], Iterator[Fact]], reach: int) -> list[Fact]:
        numbers = range(self.start - reach // 3, self.end + reach + 1)
        near = [fact for fact in find(self.page, numbers) if fact.line in numbers]
        return sorted(
            near, key=lambda fact: fact.line - self.start if fact.line >= self.start else 3 * (self.start - fact.line)
        )

    @cached_property
    def tags(self) -> list[str]:
        """The short unlabelled values around the title, such as "Leeds · Full time"."""
        if not self.title or not self.title_line:
            return []
        valued = {fact.value for fact in self.labelled + self.unknown if fact.name not in ("place", "unknown")}
        valued |= {fact.value for fact in self.named if fact.name == "aside"}
        # Buttons may come between, and the title may stand again over the advert's own card.
        header = self.page.lines[self.start : self.body_start][: 4 * _HEADER]
        below = header[:1] + [line for line in header[1:] if line.zone != "extra" and not is_control(line)][:_HEADER]
        above = self.page.lines[max(self.start - 2, 0) : self.start]
        above = [line for line in above if line.href is None or any(map(names_terms, line.parts))]
        lines = (line for line in below + above[::-1] if line.zone in ("main", "side") and not line.section)
        tags = tags_in((line for line in lines if line.width <= 120), self.title_line)
        return [tag for tag in tags if tag != self.title.text and tag not in valued and ":" not in tag]

    @cached_property
    def boxed(self) -> list[str]:
        """The values in a box of bare facts anywhere about the advert, which is known by one that gives the hours."""
        lines = self.page.lines[max(self.start - _HEADER, 0) : self.end + _REACH // 4]
        for is_bare, group in groupby(lines, _is_a_bare_value):
            box = list(group) if is_bare else []
            for index, line in enumerate(box[:_REACH]):
                if any(map(gives_the_hours, tags_in([line]))):
                    return tags_in(box[max(index - 3, 0) : index + 4])
        return []

    def _by_the_hours(self, kinds: list[str]) -> str | None:
        """ "37.5 hours per week"."""
        figures = (
            text for text in (*kinds, *self.tags) if len(text) < 40 and _DIGIT.search(text) and not is_money(text)
        )
        return next((found[0] for text in figures if (found := employment_type_in_title(text))), None)

    def _pay(self) -> tuple[str | None, str | None]:
        def is_usable(fact: Fact) -> bool:
            line = self.page.lines[fact.line]
            # Under a heading such as "Pay and benefits" any sum may stand, which the prose reader will weigh.
            return not (line.hidden or (line.section is not None and self.body_start <= fact.line <= self.end))

        in_header = (
            each.value
            for each in self.unknown
            if each.line < self.body_start and not phrases("facts.not_pay.extras").occur_in(word_key(each.label))
        )
        return shown_pay(list(filter(is_usable, self.labelled + self.named)), [*self.tags, *self.boxed, *in_header])

    def _date(self, name: str) -> str | None:
        for fact in self.labelled + self.named:
            if fact.name != name:
                continue
            times = [each.get("datetime") for each in islice(self.page.lines[fact.line].block.iter("time"), 2)]
            if _is_a_date(fact.value):
                # "2 months ago" is rough, and its element may hold the day.
                is_exact = len(times) != 1 or _YEAR.search(fact.value)
                return fact.value if is_exact else iso_date(times[0]) or fact.value
            if name == "posted_at" and times and any(map(str.isdigit, fact.value[:12])) and (day := iso_date(times[0])):
                return day  # blogs put a hidden date of change right after it
        return None

    def _header_time(self) -> str | None:
        labelled = {fact.line + step for fact in self.labelled for step in (0, 1)}
        for element in self.page.root.iter("time"):
            numbers = self.page.numbers(element) if element in self.page.spans else range(0)
            if numbers and self.start - 2 <= numbers[0] < self.body_start and numbers[0] not in labelled:
                if ":" in self.page.lines[numbers[0]].text[:20] and not self.page.lines[numbers[0]].text[0].isdigit():
                    continue  # it has a label, and not that of a posting date
                return iso_date(element.get("datetime"))
        today = date.today().isoformat()
        dated = (fact.value for fact in self.unknown if word_key(fact.label) in phrases("facts.vague_labels.date"))
        tags = filter(None, map(_bare_date, (*self.tags, *dated)))
        past = (tag for tag in tags if "2000" < (iso_date(tag, day_first=True) or "")[:10] <= today)
        return self.page.meta.get("article:published_time") or next(past, None)


def _bare_date(tag: str) -> str | None:
    """What may be a date, on its own or after words such as "Job of" and "First published"."""
    figure = _DIGIT.search(tag)
    before = word_key(tag[: figure.start()]) if figure else ""
    if figure and any(
        phrases(path).occur_in(before) for path in ("facts.label_words.posted_at", "sections.advert.hiring")
    ):
        is_other = any(
            phrases(f"facts.{path}").occur_in(before) for path in ("label_words.expires_at", "label_words_aside.words")
        )
        tag = tag if is_other else tag[figure.start() :]
    return tag if len(tag) < 25 else None


def _opens_the_text(page: Page, line: Line) -> bool:
    """A heading such as "Overview" may stand over more facts."""
    below = page.lines[line.number + 1 : line.number + 4]
    return line.prose > 80 or bool(line.section and any(each.prose or each.is_item for each in below))


def _distinct(words: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for each in islice(words, _HEADER):
        kept += [] if any(other in each for other in kept) else [each]
    return kept


def _is_affirmed(pair: Fact) -> bool:
    """ "Remote: Yes"."""
    is_asked = word_key(pair.label) in phrases("facts.answers.questions")
    return is_asked and word_key(pair.value) in phrases("facts.answers.yes")


def _is_a_bare_value(line: Line) -> bool:
    is_other = line.hidden or line.section or line.href or ":" in line.text
    return line.zone in ("main", "side") and line.width < 60 and not is_other


def _is_a_date(text: str) -> bool:
    return bool(iso_date(text, day_first=True) or iso_date(text, day_first=False))


def _is_a_name(text: str) -> bool:
    return len(text) <= 60 and not text.endswith((".", "!", "。"))
