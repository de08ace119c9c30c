"""Who is hiring, where the page says so outside its structured data.

A name is sure when the page calls it the employer, or when two parts of the page give it: the advert's own words, the
lines beside the title, and what the site calls itself.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.workplace import stated_workplace
from jobspiders.page.facts import Facts
from jobspiders.page.htmltree import web_url
from jobspiders.page.labels import is_label
from jobspiders.page.layout import Page
from jobspiders.page.lines import Line
from jobspiders.page.place import is_a_place_alone, is_just_a_place
from jobspiders.page.sitenames import (
    copyright_holders,
    domain_of,
    has_a_tenant,
    invites_employers,
    is_a_portal,
    is_about_jobs,
    is_named_like_a_board,
    is_the_employers_site,
    names_in_host,
    without_hiring_words,
)
from jobspiders.page.title import has_legal_form, names_a_role, title_segments
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_MAX_NAME = 80
_BOX = 25  # lines below the advert
_AT = re.compile(r"(?:^|\s)(?:at|@|job with|bei|chez|bij|hos|presso|tại|в компании)\s(.+?)(?:\sin\s.*)?$")
_HIRING = re.compile(r"(.+?)\s(?:is hiring|hiring|sucht|recrute|busca|zoekt|söker)\b")
# Words in capitals, and the small ones that may join them.
_NAME = r"[A-ZÀ-Ý0-9][\w&'’.+-]{0,30}(?: (?:(?:of|for|and|de|&) )?[A-ZÀ-Ý][\w&'’.+-]{0,30}){0,5}"
_ABOUT = re.compile(rf"(?:About|ABOUT|Über|À propos de|Acerca de|Sobre|Over|Om|Why|Why join|Who is) ({_NAME})[:?]?")
_OPENS = re.compile(
    rf"(?:At|Bei|Chez|Bij|Hos) ({_NAME}),? (?:we|our|you|wir|nous|on|zijn|vi)\b"
    rf"|({_NAME})(?: \([^()]{{1,40}}\))?,? (?:is (?:an?|the|one|looking|seeking|hiring|currently)|seeks|ist eine?"
    r"|sucht|est une?|recrute|recherche|es una?|busca|é uma?|è una?|is een|zoekt|är e(?:n|tt)|söker|er e[nt])\b"
)
_COMPANY_PATH = re.compile(
    r"/(?:compan(?:y|ies)|cmp|employers?|organi[sz]ations?|firm[ay]|firmen|unternehmen|arbeitgeber|empresas?|entreprises?"
    r"|aziend[ae]|bedrijf|bedrijven|werkgevers?|pracodawc[ay])(?:-?profile?)?[/-][^/?#]+/?(?:[?#]|$)"
)
_WHOLE_NAME = re.compile(rf"{_NAME}|[^\W\d_a-zA-Z][\w &.«»-]{{2,40}}")
_MORE_JOBS = re.compile(rf"(?:(?:See|View) )?(?:[Mm]ore|[Aa]ll|[Oo]ther) jobs (?:at|from|by) ({_NAME})")
_BEFORE_A_PLACE = re.compile(r"\s[-–—]\s|,\s|\s\(")
_BY = re.compile(r"^(?:[Pp]osted by|at|by|with|bei|chez|bij|@) ?(?=[A-Z])")
_FIGURES = re.compile(r"\d\D*\d")


class Company(NamedTuple):
    name: str
    is_sure: bool


def find_company(page: Page, facts: Facts, body: list[Line]) -> Company | None:
    title = facts.title.text if facts.title else ""
    places = [place for place in facts.values("place") if "," in place]
    for written, is_sure in _Names(page, facts, body).surest_first():
        name = written.strip(" /|-–·:").lstrip(". ")
        if name != title and name not in places and _could_be_a_name(name):
            return Company(name, is_sure)
    return None


def find_logo(page: Page, company: str) -> str | None:
    """An image that calls itself this company's logo."""
    for image in page.root.iter("img"):
        label = word_key(image.get("alt", "")[:200])
        link = image.get("data-src") or image.get("src", "")
        if (
            label.replace("logo", "").strip() == word_key(company)
            and "logo" in f"{label} {image.get('class')} {link}".lower()
        ):
            return web_url(link.replace("&amp;", "&"), page.url)  # templates escape it twice
    return None


class _Names:
    def __init__(self, page: Page, facts: Facts, body: list[Line]) -> None:
        self.page, self.facts, self.body = page, facts, body[:300]
        self.title = title = facts.title.text if facts.title else ""
        near = page.lines[max(facts.start - 4, 0) : facts.start + 4]
        self.header = [line for line in near if line.zone in ("main", "side")]
        self.prose = "\n".join(line.text[:3000] for line in (*self.header, *self.body) if line.prose)
        self.said = f" {word_key(self.prose)} {' '.join(line.key for line in self.body if line.stands_out)} "
        self.segments = [
            part.strip("():： ")
            for name in page.titles
            for part in title_segments(name.replace(title, " ") if title else name)
        ]

    def surest_first(self) -> Iterator[tuple[str, bool]]:
        yield from ((name, True) for name in self._called_the_employer())
        beside = [name for name in self._beside_the_title() if self._is_no_other_fact(name)]
        own, introduced = self._the_sites_names(), self._introduced()
        is_a_board = is_named_like_a_board(self.page) or invites_employers(self.page)
        for name in beside:
            is_named = name in self.segments and not (is_a_board and self.page.is_site_name(name))
            if has_legal_form(name) or name in introduced or (is_named and self._is_spoken_of(name)):
                yield name, True
        yield from ((name, True) for name in self.segments if has_legal_form(name) and not is_about_jobs(name))
        if is_a_board:
            yield from ((name, True) for name in beside if self._is_shown_again(name))
        # A portal of several employers speaks of itself in each advert, and names the one under the title.
        under = [name for name in self.facts.tags[:1] if name in beside and self._is_a_proper_name(name)]
        yield from ((name, False) for name in under if is_a_portal(self.page) and self._is_repeated(name))
        for name in (*filter(self._is_spoken_of, own), *self._spelt_by_the_host()):
            # acmejobs.example may be Acme's, but a board's adverts speak of the board too.
            first, domain = word_key(name).partition(" ")[0], domain_of(self.page)
            if not (is_a_board and domain.startswith(first) and (first == domain or invites_employers(self.page))):
                yield name, True
        outside = self._outside_the_advert() if introduced else ""
        yield from ((name, True) for name in introduced if f" {word_key(name)} " in outside)
        for name in filter(self._is_no_other_fact, self.segments):
            if self._is_spoken_of(name) and self._is_a_proper_name(name) and not self.page.is_site_name(name):
                yield name, not is_a_board
        if not is_a_board and is_the_employers_site(self.page):
            yield from ((name, not introduced) for name in own)
        yield from ((name, False) for name in introduced if self.prose.count(name) > 1)
        yield from ((name, False) for name in beside if name in self.segments and _is_a_body(name))
        if not is_a_board:
            yield from ((name, False) for name in own if name in self.segments)
        yield from ((name, False) for name in beside if self._is_a_proper_name(name) and self._is_repeated(name))
        yield from ((name, False) for name in beside if self._is_shown_again(name))
        yield from ((name, False) for name in self._guessed(own, is_a_board=is_a_board))

    def _guessed(self, own: list[str], *, is_a_board: bool) -> Iterator[str]:
        """Names that one part of the page gives, and nothing confirms."""
        page, start = self.page, self.facts.start
        yield from filter(self._is_a_guess, self.facts.values("poster"))
        if is_a_board:
            yield from filter(self._is_a_guess, self._named_in_a_box())
        yield from (name for name in own if not domain_of(page).startswith(word_key(name).partition(" ")[0][:6]))
        if not is_a_board:
            yield from [] if has_a_tenant(page) else own
            holders = set(copyright_holders(page))
            yield from (
                name for name in self.segments if any(name in each for each in holders) and self._is_a_guess(name)
            )
        # A board has to name the employer, and does so next to the title or in the page's name.
        next_to = " ".join(
            line.text for line in page.lines[max(start - 1, 0) : start + 3] if not line.prose and line.text[-1] != ":"
        )
        named = [part.strip() for name in self.segments for part in name.split(",")]
        for name in filter(self._is_a_guess, (*self._beside_the_title(), *(named if is_a_board else []))):
            is_distinct = " " in name or name in self.prose or name in named
            if _is_a_body(name) or (is_a_board and is_distinct and (name in next_to or name in named)):
                yield name

    def _is_a_guess(self, name: str) -> bool:
        """Whether it is written as a name is, and holds no other fact."""
        if (
            not _WHOLE_NAME.fullmatch(name)
            or self.page.is_site_name(name)
            or name == self.page.meta.get("og:site_name")
        ):
            return False
        is_a_value = (
            stated_employment_type(name) or stated_workplace(name) or is_label(word_key(name).partition(" ")[0])
        )
        return not is_a_value and self._is_no_other_fact(name) and self._looks_like_a_name(name)

    def _named_in_a_box(self) -> Iterator[str]:
        """Beside the advert: "About Acme", "More jobs at Acme", or the page's one link to an employer's profile."""
        end = self.facts.end
        lines = [
            line for line in self.page.lines[end + 1 : end + _BOX] if line.zone != "menu" and line.width < _MAX_NAME
        ]
        linked = set(_linked_to_a_profile([line for line in lines if line.zone != "extra"]))
        yield from linked if len(linked) == 1 else []
        for line, below in pairwise(lines):
            if line.stands_out and line.key in phrases("facts.employers.boxes") and below.stands_out:
                yield below.text
        found = (_ABOUT.fullmatch(line.text) if line.stands_out else _MORE_JOBS.fullmatch(line.text) for line in lines)
        yield from (each[1] for each in found if each)

    def _called_the_employer(self) -> Iterator[str]:
        page, facts = self.page, self.facts
        stated = [*facts.values("company"), *_linked_to_a_profile(self.header)]
        said_twice = f"{self.said}{' '.join(map(word_key, page.titles))} "
        yield from (name for name in stated if f" {word_key(name)} " in said_twice and not _is_a_term(name))
        yield from (fact.value for fact in facts.labelled if fact.name == "company" and fact.label)
        yield from (name for name in stated if not name[0].isdigit() and "," not in name and not _is_a_term(name))
        written = {part for line in page.lines[max(facts.start - 3, 0) : facts.body_start][:30] for part in line.parts}
        for image in islice(page.root.iter("img"), 100):
            name = image.get("alt", "").removesuffix(" logo").removesuffix(" Logo")
            if name in written and any(map(phrases("facts.employers.logos").occur_in, page.names.get(image, ()))):
                yield name
        joined = [_AT.search(each) or _HIRING.match(each) for each in (*self.segments, self.title)]
        announced = (
            *(line.text for line in self.header if line.number < facts.start),
            page.meta.get("description", ""),
        )
        joined += [found for each in announced if (found := _HIRING.match(each)) and self._is_a_guess(found[1])]
        yield from (found[1] for found in joined if found and self._is_no_other_fact(found[1]))

    def _beside_the_title(self) -> list[str]:
        line = self.facts.title_line
        parts = [part for each in self.header if not (each.prose or each.section) for part in each.parts]
        parts += [each.parts[0] for each in self.header if each.section and has_legal_form(each.parts[0])]
        names = [*self.facts.tags[:12], *title_segments(line.text if line else self.title)[1:], *parts[:20]]
        # "Acme - Leeds", "Acme (Leeds)"
        halves = (_BEFORE_A_PLACE.split(name, maxsplit=1) for name in names)
        names += [each[0] for each in halves if len(each) == 2 and is_just_a_place(each[1].rstrip(")"))]
        names = [_BY.sub("", name) for name in names]
        return [name for name in dict.fromkeys(names) if has_legal_form(name) or name not in self.title]

    def _is_shown_again(self, name: str) -> bool:
        """Whether the page's own name or a picture's caption has it too, and it is not the site's."""
        if self.page.is_site_name(name) or not self._looks_like_a_name(name):
            return False
        captions = (image.get("alt", "") for image in islice(self.page.root.iter("img"), 100))
        is_pictured = any(word_key(each[:200]).replace("logo", "").strip() == word_key(name) for each in captions)
        return is_pictured or any(name in each for each in self.segments)

    def _looks_like_a_name(self, name: str) -> bool:
        key = word_key(name)
        is_the_sites = _is_a_call(name) or is_label(key) or key in phrases("sections.headings.flags")
        is_worded = name[0].isalpha() and not name.islower() and ":" not in name and not _FIGURES.search(name)
        is_a_field = key.partition(" ")[0] in phrases("facts.not_places.words")
        return is_worded and not (is_the_sites or is_a_field) and self._is_a_proper_name(name)

    def _introduced(self) -> list[str]:
        """Names under "About", or that a paragraph starts by describing: "Acme is a maker of"."""
        about = (_ABOUT.fullmatch(line.text) for line in self.body if line.may_head)
        opened = (_OPENS.match(line.text) for line in self.body[:40] if line.prose and not line.listed)
        names = (found[found.lastindex or 1] for found in (*about, *opened) if found)
        return [name for name in dict.fromkeys(names) if self._is_no_other_fact(name) and self._is_a_proper_name(name)]

    def _the_sites_names(self) -> list[str]:
        """What the site calls itself, where its host agrees or it adds a word such as "Careers"."""
        page = self.page
        declared = page.meta.get("og:site_name", "")
        logos = [image.get("alt", "") for image in islice(page.root.iter("img"), 5)]
        names = []
        for written in (declared, *reversed(self.segments), *copyright_holders(page), *logos):
            named = _AT.search(written)
            name = without_hiring_words(named[1] if named else next(iter(title_segments(written[:200])), ""))
            if not name or (names_a_role(name) and not (page.is_site_name(name) and name not in self.title)):
                continue
            in_host = page.is_site_name(name) or any(
                len(word) > 3 and word[:6] in page.host.rpartition(".")[0] and not is_about_jobs(word)
                for word in word_key(name).split()[:3]
            )
            says_careers = written not in logos and name != written and is_about_jobs(written)
            is_declared = written == declared and (name in self.segments or name in self.prose)
            if in_host or ((is_declared or (says_careers and name in self.prose)) and self._is_no_other_fact(name)):
                names.append(name)
        return names

    def _spelt_by_the_host(self) -> Iterator[str]:
        """The advert's own spelling of a name in the host: "Marlow Feeds" on careers-marlowfeeds.vendor.example."""
        labels = names_in_host(self.page)
        words = re.findall(r"[^\s,:;()!?]+", self.prose[:10_000])
        for start, word in enumerate(words):
            if word[0].isupper() and any(len(label) > 3 and label[0] == word[0].lower() for label in labels):
                names = (" ".join(words[start : start + count]).rstrip(".") for count in (1, 2, 3, 4))
                yield from (
                    name for name in names if word_key(name).replace(" ", "") in labels and self._is_a_proper_name(name)
                )

    def _outside_the_advert(self) -> str:
        inside = {line.number for line in self.body}
        short = (line.key for line in self.page.lines[:2000] if line.number not in inside and line.width < 150)
        return f" {' '.join([*map(word_key, self.page.titles), self.page.address, *short])} "

    def _is_spoken_of(self, name: str) -> bool:
        words = word_key(name).split()
        if f" {' '.join(words)} " in self.said or (not name.isascii() and name in self.prose):
            return True
        # "Acme" for "Acme Fire Protection", and "the school" for "Acme School".
        is_shortened = len(words) > 1 and self.page.is_site_name(words[0]) and f" {words[0]} " in self.said
        is_a_body = any(word in phrases("facts.employers.institutions") and f" {word} " in self.said for word in words)
        is_public = phrases("facts.employers.public").occur_in(" ".join(words))
        return is_shortened or ((is_a_body or is_public) and any(word[:6] in self.page.host for word in words))

    def _is_repeated(self, name: str) -> bool:
        """A tag may be a skill, which stands in a list; an employer opens a paragraph, or has a box below."""
        paragraphs = [line.text for line in self.body if line.prose and not line.is_item]
        below = self.page.lines[self.facts.end + 1 : self.facts.end + 15]
        has_a_box = any(
            line.text.endswith(name) and line.width < len(name) + 15 for line in below if line.zone == "side"
        )
        is_mentioned = sum(word[0].isupper() for word in name.split()) > 1 and any(name in text for text in paragraphs)
        return name[0].isalpha() and (has_a_box or is_mentioned or any(text.startswith(name) for text in paragraphs))

    def _is_a_proper_name(self, name: str) -> bool:
        """An ordinary word is also written in lower case."""
        first = word_key(name).partition(" ")[0]
        is_ordinary = name != name.lower() and re.search(
            rf"(?<![\w@./]){re.escape(name.lower())}\b(?![.@]\w)", self.prose
        )
        return not is_ordinary and first not in phrases("facts.employers.not_names")

    def _is_no_other_fact(self, name: str) -> bool:
        if has_legal_form(name):
            return not is_about_jobs(name)
        is_a_term = _is_a_term(name) or names_a_role(name) or is_about_jobs(name)
        is_labelled = any(name in self.facts.values(kind) for kind in ("place", "department", "other"))
        is_a_field = word_key(name) in phrases("facts.not_places.words")
        return len(name) > 1 and not (is_a_term or is_labelled or is_a_field or is_a_place_alone(name))


def _linked_to_a_profile(lines: list[Line]) -> Iterator[str]:
    for line in lines:
        for href, pieces in groupby(line.pieces, lambda piece: piece.style.href):
            name = " ".join("".join(piece.text for piece in pieces).split())
            if href and name and _COMPANY_PATH.search(href) and not line.section and not _is_a_call(name):
                yield name


def _is_a_body(name: str) -> bool:
    return " " in name and phrases("facts.employers.bodies").occur_in(word_key(name))


def _is_a_call(name: str) -> bool:
    """ "Apply", "View company"."""
    lists = ("sections.advert.apply", "sections.headings.controls", "facts.employers.calls")
    return any(phrases(path).occur_in(word_key(name)) for path in lists)


def _is_a_term(name: str) -> bool:
    return name.count(" ") < 2 and bool(stated_employment_type(name) or stated_workplace(name))


def _could_be_a_name(name: str) -> bool:
    words = word_key(name).split()
    in_lower_case = sum(word.islower() for word in name.split())
    is_a_sentence = len(words) > 9 or name.endswith(("!", "?", "。", "...", "…"))
    is_a_heading = all(word in phrases("sections.headings.generic") for word in words)
    is_wordy = in_lower_case > 3 and not has_legal_form(name)
    return (
        1 < len(name) <= _MAX_NAME and any(map(str.isalpha, name)) and not (is_a_sentence or is_wordy or is_a_heading)
    )
