"""Chooses, among all that a page states, the facts that are this job's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import islice

from jobspiders.fields.dates import iso_date
from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.places import country_code, resolve_places
from jobspiders.fields.workplace import stated_workplace
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.htmltree import web_url
from jobspiders.page.labels import Fact, labelled_facts, named_facts
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.title import Title, names_a_role, title_segments
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_REACH = 60  # lines from the advert within which a label is taken to be about it
_NOT_PLACES = ("sections.advert.apply", "sections.headings.controls", "facts.not_places.words")
_VANITY_ENDINGS = frozenset({"ai", "cc", "co", "fm", "gg", "io", "ly", "me", "sh", "so", "to", "tv"})
_HEADER = 8  # lines under the title in which a value needs no label
_TAG_BREAK = re.compile(r"\s?[|·•｜]\s?|\s{2,}")
_MONEY = re.compile(
    r"[$€£¥₹₩]\s?\d|\d\s?(?:[kK]\s?)?(?:[$€£円元万]|Kč|zł|kr\b|[A-Z]{3}\b)|\b[A-Z]{3}\s?\d|\d[kK]?[-–]\d+[kK]\b"
)
_PAY_SHAPE = re.compile(r"\d[^\d]{0,8}(?:[-–—~〜/]|\b(?:to|per|an?|p\.?a)\b)")
_PAY_EXTRAS = re.compile(r"[+(（;＜※]|,\s|\s(?:plus|and|with|&)\s", re.I)
_TOWN_AND_CODE = re.compile(r"\d{5} [^\d,]{3,40}|[^\d,]{3,40}(?:,| -) [A-Z]{2}")
_PICTURES = re.compile("[\u2300-\u27bf\ufe0f\U0001f300-\U0001faff]")
_YEAR = re.compile(r"\d{4}")
_IN_PLACE = re.compile(r"\s(?:in|à|en|em)\s(?=[A-ZÀ-Ý])")


class Facts:
    """The facts around one advert, those nearest to its title first."""

    def __init__(self, page: Page, title: Title | None, body: list[Line]) -> None:
        self.page, self.title = page, title
        self.title_line = title.line if title else None
        first = self.title_line or (body[0] if body else None)
        self.start = first.number if first else 0
        self.end = max(body[-1].number if body else self.start, self.start)
        self.body_start = next(
            (line.number for line in body if line.number > self.start and (line.section or line.prose > 80)),
            self.start + _HEADER,
        )
        self.labelled = self._nearby(labelled_facts(page), _REACH)
        self.named = self._nearby(named_facts(page), _REACH // 4)

    def values(self, name: str) -> list[str]:
        return [fact.value for fact in self.labelled + self.named if fact.name == name]

    def posting(self) -> Posting:
        """A posting with all the facts but the employer and the places."""
        posting = Posting(posting_id=None, url=self.page.url, source="selector")
        parts = [part for tag in self.tags if len(tag) < 60 for part in _without_long_aside(tag).split(", ")]
        words = [part for part in parts if len(part.split()) <= 3 and (" " not in part or not names_a_role(part))]
        kinds = [kind for kind in dict.fromkeys(self.values("employment_type")) if len(kind) < 80]
        known = [kind for kind in kinds if stated_employment_type(kind)]
        # Both are needed to read "Permanent · Part time".
        tagged = ", ".join([*dict.fromkeys(filter(stated_employment_type, words))][:2]) or None
        # Deep in the text, a label may be about a trial period or another post.
        is_near = any(fact.name == "employment_type" and fact.line < self.start + 25 for fact in self.labelled)
        posting.employment_type = (None if is_near else tagged) or ", ".join(known[:2]) or tagged
        posting.workplace = next(filter(stated_workplace, [*self.values("workplace"), *words, *kinds]), None)
        posting.department = next((each.rstrip(" /") for each in self.values("department") if _is_a_name(each)), None)
        posting.pay = self._pay()
        posting.posted_at = self._date("posted_at") or self._header_time()
        posting.updated_at, posting.expires_at = self._date("updated_at"), self._date("expires_at")
        links = (web_url(href, self.page.url) for href in self.apply_links if not href.startswith("#"))
        posting.apply_url = next((link for link in links if link and link != self.page.url), None)
        return posting

    def places(self, others: list[str | None]) -> list[Place]:
        """Labelled places; else one beside the title, or in the page's name, that the gazetteer knows.

        `others` are the job's other names (employer, department), which are no places however they are spelt.
        """
        return [self._in_the_sites_country(place) for place in self._places(others)]

    @cached_property
    def _sites_country(self) -> str | None:
        ending = self.page.host.rpartition(".")[2]
        return country_code(ending.upper()) if len(ending) == 2 and ending not in _VANITY_ENDINGS else None

    def _in_the_sites_country(self, place: Place) -> Place:
        """On a .ca site, a bare "London" is in Ontario."""
        country = self._sites_country
        if not country or place.country:
            return place
        anywhere, there = resolve_places([place]), resolve_places([place], default_country=country)
        is_known_there = all(found["country"] == country and found["latitude"] for found in there)
        return replace(place, country=country) if there != anywhere and is_known_there else place

    def _places(self, others: list[str | None]) -> list[Place]:
        city, region, country = (next(iter(self.values(name)), None) for name in ("city", "region", "country"))
        if city:
            return [Place(city=city, region=region, country=country)]
        stated = [fact for fact in self.labelled + self.named if fact.name == "place" and fact.value not in others]
        stated = [fact for fact in stated if not self._is_about_the_employer(fact)]
        remote: list[Place] = []
        for line in list(dict.fromkeys(fact.line for fact in stated))[:5]:
            texts = dict.fromkeys(fact.value for fact in stated if fact.line == line)
            places = [Place(text=_without_employer(text, others), country=country) for text in texts]
            if _is_somewhere(places):
                return remote + places
            remote = remote or [place for place in places if stated_workplace(place.text)][:1]
        for text in self.values("address")[:6]:
            known = [
                each
                for each in resolve_places([Place(text=text)], default_country=self._sites_country)
                if each["latitude"]
            ]
            if any(each["city"] and self._sites_country in (None, each["country"]) for each in known):
                return [*remote, Place(text=text)]
        taken = {word_key(each) for each in others if each}
        beside = (text for text in (*self.tags, *self._named_in_page_title()) if word_key(text) not in taken)
        # An employer's name may end in a town's, so a tag that starts with its place is the surer.
        if found := sorted(islice(filter(is_just_a_place, beside), 2), key=_ends_in_its_city):
            return [*remote, Place(text=found[0], country=country)]
        return [*remote, Place(region=region, country=country)] if country else remote

    def _is_about_the_employer(self, fact: Fact) -> bool:
        """Below the advert, a box about the employer gives the place of its head office."""
        above = self.page.lines[max(fact.line - 4, self.end + 1) : fact.line]
        heading = next((line for line in reversed(above) if line.heading), None)
        return heading is not None and phrases("facts.not_places.headings").occur_in(heading.key)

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

    def _nearby(self, facts: Iterator[Fact], reach: int) -> list[Fact]:
        near = [fact for fact in facts if self.start - reach // 3 <= fact.line <= self.end + reach]
        return sorted(
            near, key=lambda fact: fact.line - self.start if fact.line >= self.start else 3 * (self.start - fact.line)
        )

    @cached_property
    def tags(self) -> list[str]:
        """The short unlabelled values around the title, such as "Leeds · Full time"."""
        if not self.title or not self.title_line:
            return []
        valued = {fact.value for fact in self.labelled if fact.name != "place"}
        below = self.page.lines[self.start : min(self.start + _HEADER, self.body_start)]
        above = [line for line in self.page.lines[max(self.start - 2, 0) : self.start] if line.href is None]
        tags = []
        for line in below + above[::-1]:
            if line.zone not in ("main", "side") or line.section or line.width > 120:
                continue
            # Side by side with no comma between them, two elements are two values.
            for text in line.parts if line is self.title_line or "," not in line.text else [line.text]:
                tags += [tag for part in _TAG_BREAK.split(_PICTURES.sub("|", text)) if (tag := part.strip(" ,-–/"))]
        return [tag for tag in tags if tag != self.title.text and tag not in valued and ":" not in tag]

    def _named_in_page_title(self) -> Iterator[str]:
        for title in self.page.titles:
            if self.title and self.title.text in title:
                segments = title_segments(title.partition(self.title.text)[2].split(" at ")[0] + " ")
                for segment in segments:
                    if not self.page.is_site_name(segment):
                        yield _IN_PLACE.split(f" {segment}")[-1].strip()

    def _pay(self) -> list[Pay]:
        for fact in self.labelled + self.named:
            line = self.page.lines[fact.line]
            # Under a heading such as "Pay and benefits" any sum may stand, which the prose reader will weigh.
            is_a_section = line.section is not None and self.body_start <= fact.line <= self.end
            if fact.name == "pay" and _may_be_pay(fact.value) and not line.hidden and not is_a_section:
                # The label may hold the period: "Hourly rate".
                return [Pay(text=f"{fact.label.strip(' :：【】')}: {fact.value}" if fact.label else fact.value)]
        return [
            Pay(text=tag) for tag in self.tags if _MONEY.search(tag) and _PAY_SHAPE.search(tag) and _may_be_pay(tag)
        ][:1]

    def _date(self, name: str) -> str | None:
        for fact in self.labelled + self.named:
            if fact.name == name and _is_a_date(fact.value):
                # "2 months ago" is rough, and its element may hold the day.
                times = [each.get("datetime") for each in islice(self.page.lines[fact.line].block.iter("time"), 2)]
                is_exact = len(times) != 1 or _YEAR.search(fact.value)
                return fact.value if is_exact else iso_date(times[0]) or fact.value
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
        past = (
            tag for tag in self.tags if len(tag) < 25 and "2000" < (iso_date(tag, day_first=True) or "")[:10] <= today
        )
        return self.page.meta.get("article:published_time") or next(past, None)


def _without_long_aside(tag: str) -> str:
    """ "Part time (30 hours a week)" is short enough to be a tag."""
    return re.sub(r"\s\([^()]*\d[^()]*\)", "", tag)


def _ends_in_its_city(text: str) -> bool:
    cities = (word_key(found["city"] or "") for found in resolve_places([Place(text=text)]))
    return (
        "," not in text and text.count(" ") > 1 and any(city and word_key(text).endswith(f" {city}") for city in cities)
    )


def _is_a_date(text: str) -> bool:
    return bool(iso_date(text, day_first=True) or iso_date(text, day_first=False))


def _may_be_pay(text: str) -> bool:
    """Words after a "+" or a bracket only add to the pay: "£30,000 + bonus"."""
    main = _PAY_EXTRAS.split(text)[0]
    is_a_guess = phrases("facts.not_pay.guesses").occur_in(word_key(text))
    return (
        any(map(str.isdigit, text)) and not is_a_guess and not phrases("facts.not_pay.extras").occur_in(word_key(main))
    )


def _is_a_name(text: str) -> bool:
    return len(text) <= 60 and not text.endswith((".", "!", "。"))


def _is_somewhere(places: list[Place]) -> bool:
    return any(found["city"] or found["region"] or found["country"] for found in resolve_places(places))


def is_just_a_place(text: str) -> bool:
    """Stricter than for a labelled place, as some village is called "Sales" and another "Enterprise"."""
    if _TOWN_AND_CODE.fullmatch(text):  # sure enough for "State College, PA"
        town = word_key(re.split(r",|\s-\s", text.lstrip("0123456789 "))[0])
        if any(
            place["latitude"] and word_key(place["city"] or "") == town for place in resolve_places([Place(text=text)])
        ):
            return not names_a_role(text) and town not in phrases("facts.not_places.words")
    parts = [part for part in re.split(r"[,/(]|\s[-–]\s", text) if part.strip()]
    if not 1 < len(text) <= 60 or not text[0].isalpha() or any(len(part.split()) > 3 for part in parts):
        return False
    if len(parts) == 1 and any(map(str.isdigit, text)) and not re.search(r"\d{4}", text):
        return False
    key = word_key(text).replace("new ", "")  # a flag on its own, but not in "New York"
    if names_a_role(text) or any(phrases(path).occur_in(key) for path in _NOT_PLACES):
        return False
    found = resolve_places([Place(text=text)])
    return any(place["country"] for place in found) and (len(text) > 3 or not text.isascii() or text in ("UK", "USA"))


def _without_employer(place: str, others: list[str | None]) -> str:
    """ "Acme – Leeds" is "Leeds"."""
    first, *rest = title_segments(place) or [place]
    return ", ".join(rest) if rest and first in others else place
