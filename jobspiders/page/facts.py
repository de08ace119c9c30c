"""Chooses, among all that a page states, the facts that are this job's."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import groupby, islice

from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Pay, Posting
from jobspiders.lazy import cached_property
from jobspiders.page.description import is_control
from jobspiders.page.htmltree import web_url
from jobspiders.page.labels import Fact, guessed_facts, labelled_facts, named_facts, unknown_facts
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.title import Title, names_a_role
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_REACH = 60  # lines from the advert within which a label is taken to be about it
_HEADER = 8  # lines under the title in which a value needs no label
_TAG_BREAK = re.compile(r"\s?[|·•｜]\s?|\s{2,}")
_MONEY = re.compile(
    r"[$£¥฿\u20a0-\u20bf]\s?\d|\d\s?(?:[kK]\s?)?(?:[$£円元万\u20a0-\u20bf]|Kč|zł|руб|грн|лв|(?:kr|Ft|lei|[A-Z]{3})\b|[Ee]uro)"
    r"|\b(?:[A-Z]{3}|Rs\.?|Rp|RM)\s?\d|\d[kK]?\s?[-–]\s?\d+[kK]\b"
)
_MONEY_OR_SUM = re.compile(r"\D{0,5}[1-9]")
_WEAK_BREAK = re.compile(r"\s(?:/{1,2}|[-–—])\s(?=[^\W\d_a-z])|(?<=[^\W\d_]{3})\s(?:/{1,2}|[-–—])\s(?=[$£€\d])")
_PAY_SHAPE = re.compile(r"\d[^\d]{0,8}(?:[-–—~〜/]|\b(?:to|per|an?|p\.?a)\b)")
_PAY_EXTRAS = re.compile(r"[+(（;＜※]|,\s|\s(?:plus|and|with|&)\s", re.I)
_PICTURES = re.compile("[\u2300-\u27bf\ufe0f\U0001f300-\U0001faff]")
_BRACKETED = re.compile(r"\([^()]+\)")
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
        loose = [*self.tags, *self.boxed, *filter(_names_terms, self.values("unknown")[:40])]
        parts = [part for tag in loose if len(tag) < 60 for part in re.split("[,.;] ", _without_long_aside(tag))]
        words = [part for part in parts if len(part.split()) <= 3 and (" " not in part or not names_a_role(part))]
        kinds = [kind for kind in dict.fromkeys(self.values("employment_type")) if len(kind) < 80]
        known = _distinct(filter(stated_employment_type, kinds))
        # Both are needed to read "Permanent · Part time".
        tagged = ", ".join(_distinct(filter(stated_employment_type, words))[:2]) or None
        # Deep in the text, a label may be about a trial period or another post.
        is_near = any(fact.name == "employment_type" and fact.line < self.start + 25 for fact in self.labelled)
        posting.employment_type = (None if is_near else tagged) or ", ".join(known[:2]) or tagged
        affirmed = [fact.label for fact in self.unknown if _says_remote(fact)]
        posting.workplace = next(filter(stated_workplace, [*self.values("workplace"), *affirmed, *words, *kinds]), None)
        posting.department = next((each.rstrip(" /") for each in self.values("department") if _is_a_name(each)), None)
        posting.pay = self._pay()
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
        valued = {fact.value for fact in self.labelled if fact.name != "place"}
        # Buttons may come between, and the title may stand again over the advert's own card.
        header = self.page.lines[self.start : self.body_start][: 4 * _HEADER]
        below = header[:1] + [line for line in header[1:] if line.zone != "extra" and not is_control(line)][:_HEADER]
        above = [line for line in self.page.lines[max(self.start - 2, 0) : self.start] if line.href is None]
        tags = []
        for line in below + above[::-1]:
            if line.zone not in ("main", "side") or line.section or line.width > 120:
                continue
            tags += _values_in(line, in_parts=line is self.title_line)
        return [tag for tag in tags if tag != self.title.text and tag not in valued and ":" not in tag]

    @cached_property
    def boxed(self) -> list[str]:
        """The values in a box of bare facts anywhere about the advert, which is known by one that gives the hours."""
        lines = self.page.lines[max(self.start - _HEADER, 0) : self.end + _REACH // 4]
        for is_bare, group in groupby(lines, _is_a_bare_value):
            box = list(group) if is_bare else []
            for index, line in enumerate(box[:_REACH]):
                if any(map(_gives_the_hours, _values_in(line))):
                    return [value for each in box[max(index - 3, 0) : index + 4] for value in _values_in(each)]
        return []

    def _pay(self) -> list[Pay]:
        lowest, highest = (next(filter(_MONEY_OR_SUM.match, self.values(end)), None) for end in ("pay_min", "pay_max"))
        if lowest and highest:
            return [Pay(text=f"Salary: {lowest} - {highest}")]
        for fact in self.labelled + self.named:
            line = self.page.lines[fact.line]
            # Under a heading such as "Pay and benefits" any sum may stand, which the prose reader will weigh.
            is_a_section = line.section is not None and self.body_start <= fact.line <= self.end
            if fact.name == "pay" and _may_be_pay(fact.value) and not line.hidden and not is_a_section:
                # The label may hold the period: "Hourly rate".
                return [Pay(text=f"{fact.label.strip(' :：【】')}: {fact.value}" if fact.label else fact.value)]
        in_header = (
            each.value
            for each in self.unknown
            if each.line < self.body_start and not phrases("facts.not_pay.extras").occur_in(word_key(each.label))
        )
        return [Pay(text=tag) for tag in (*self.tags, *self.boxed, *in_header) if _is_shaped_as_pay(tag)][:1]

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
        tags = filter(None, map(_bare_date, self.tags))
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


def _without_long_aside(tag: str) -> str:
    """ "Part time (30 hours a week)" and "Remote (US or Canada)" are short enough to be tags."""
    return re.sub(r"\s\((?:[^()]*\d[^()]*|[^() ]+ [^() ]+ [^()]+)\)", "", tag)


def _values_in(line: Line, *, in_parts: bool = False) -> list[str]:
    """Side by side with no comma between them, two elements are two values."""
    is_one = not in_parts and any(part.startswith(",") or part.endswith(",") for part in line.parts)
    texts = [line.text] if is_one else line.parts
    parts = (part for text in texts for part in _TAG_BREAK.split(_PICTURES.sub("|", text)))
    values = (each.strip(" ,-–—/") for part in parts for each in _parted(part))
    return [value[1:-1] if _BRACKETED.fullmatch(value) else value for value in values if value]


def _parted(text: str) -> list[str]:
    """A slash or a dash parts values only in a row that names the terms: "Design / Leeds / Full time"."""
    parts = _WEAK_BREAK.split(text)
    return parts if len(parts) > 1 and any(map(_names_terms, parts)) else [text]


def _distinct(words: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for each in islice(words, _HEADER):
        kept += [] if any(other in each for other in kept) else [each]
    return kept


def _names_terms(value: str) -> bool:
    return any(map(_gives_the_hours, value.split(", "))) or (" " not in value and stated_workplace(value) == "hybrid")


def _says_remote(pair: Fact) -> bool:
    """ "Remote: Yes"."""
    is_asked = word_key(pair.label) in phrases("facts.answers.remote")
    return is_asked and word_key(pair.value) in phrases("facts.answers.yes")


def _is_a_bare_value(line: Line) -> bool:
    is_other = line.hidden or line.section or line.href or ":" in line.text
    return line.zone in ("main", "side") and line.width < 60 and not is_other


def _gives_the_hours(value: str) -> bool:
    return value.count(" ") < 2 and stated_employment_type(value) in ("full_time", "part_time")


def _is_a_date(text: str) -> bool:
    return bool(iso_date(text, day_first=True) or iso_date(text, day_first=False))


def is_money(text: str) -> bool:
    return _MONEY.search(text) is not None


def _is_shaped_as_pay(text: str) -> bool:
    """A range, a rate or a bound. A bare sum may be anything."""
    if not (is_money(text) and _may_be_pay(text)):
        return False
    return _PAY_SHAPE.search(text) is not None or phrases("facts.pay.shapes").occur_in(word_key(text))


def _may_be_pay(text: str) -> bool:
    """Words after a "+" or a bracket only add to the pay: "£30,000 + bonus"."""
    main = _PAY_EXTRAS.split(text)[0]
    is_a_guess = phrases("facts.not_pay.guesses").occur_in(word_key(text))
    return (
        any(map(str.isdigit, text)) and not is_a_guess and not phrases("facts.not_pay.extras").occur_in(word_key(main))
    )


def _is_a_name(text: str) -> bool:
    return len(text) <= 60 and not text.endswith((".", "!", "。"))
