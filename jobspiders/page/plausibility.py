"""Whether a page's heading and text are one job's, or a list's, an article's or a careers page's."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import Literal
from urllib.parse import unquote

from jobspiders.items import Posting
from jobspiders.page.advert import Advert
from jobspiders.page.labels import is_labelled
from jobspiders.page.layout import CORE_SECTIONS, WORK_SECTIONS
from jobspiders.page.place import is_just_a_place
from jobspiders.page.title import Title, has_generic_name, leads_elsewhere, names_a_role
from jobspiders.page.words import fold_name, letters, phrases
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import key as word_key

Verdict = Literal["yes", "perhaps", "no"]

# Signs, of the kinds that `_Signs.count` lists.
_SURE = 4
_ENOUGH = 3
_ENOUGH_BESIDE_A_LIST = 6
_ENOUGH_FOR_AN_ENTRY = 9  # for what looks like one entry of a list
_ID = re.compile(r"[1-9]\d{4}|(?:id|job) ?\d")
_SUM_OR_DATE = re.compile(r"\d[\d\s.,]\d{2,3}|\d{4}")


def is_a_job(advert: Advert, *, beside_a_list: bool) -> Verdict:
    linked = sum(line.href is not None for line in advert.body)
    if not advert.title or sum(line.width for line in advert.body) < 60 or linked > len(advert.body) / 2:
        return "no"
    signs = _Signs(advert, advert.title)
    if signs.are_an_entrys() or signs.are_a_forms() or signs.deny_any_opening():
        return "no"
    if signs.are_a_lookalikes() or not (signs.are_specific() or signs.are_in_its_shape()):
        return "no"
    count = signs.count()
    if count < (signs.needed_beside_a_list() if beside_a_list else _ENOUGH - signs.are_in_its_shape()):
        return "no"
    return "yes" if count >= _SURE and signs.are_one_jobs() else "perhaps"


def is_plainly_another(stated: Posting, advert: Advert) -> bool:
    """Whether the page is named for one whole advert and marks up another, as when a template holds the markup."""
    page, title = advert.page, letters(stated.title)
    if not (title and advert.title and advert.title_line and advert.title_line.heading == 1):
        return False
    own, names = letters(advert.title.text), letters(" ".join(page.titles))
    if own in title or own not in names or title in names or not names_a_role(advert.title.text):
        return False
    shown = "".join(letters(line.text) for line in page.content)
    said = letters(plain_text(stated.description or ""))
    is_shown = title in shown or any(said[at : at + 40] in shown for at in (0, len(said) // 2))
    return not is_shown and {line.section for line in advert.body} >= WORK_SECTIONS


def is_one_of_several(advert: Advert) -> bool:
    """Whether the page sets out several jobs, under like headings, and is named after none of them."""
    page, title = advert.page, advert.title
    is_role = bool(title and names_a_role(title.text))
    is_named = bool(title and any(letters(title.text) in letters(name) for name in page.titles))
    if is_named and is_role:
        return False
    repeats = Counter(line.key for line in page.content if line.section in CORE_SECTIONS and not line.hidden)
    if not is_named and max(repeats.values(), default=0) > 3 and not _ID.search(page.address):
        return True
    with_facts = set()
    has_sections: dict[object, dict[str, bool]] = defaultdict(dict)  # for each job's heading, by its tag
    heading = None
    for line in page.content:
        if line.section in WORK_SECTIONS and heading:
            has_sections[heading.block.tag][heading.key] = True
        elif (line.heading or line.block.tag in ("summary", "button")) and line.width < 100 and names_a_role(line.text):
            heading = line
            has_sections[line.block.tag].setdefault(line.key, False)
        elif heading and line.number - heading.number < 4 and is_labelled(line):
            with_facts.add(heading.key)
    for jobs in has_sections.values():
        is_among_them = advert.title_line is not None and advert.title_line.key in jobs
        in_full = sum(jobs.values()) > 1 and (is_among_them or not is_role)
        are_many = len(jobs) > 2 or len(with_facts & jobs.keys()) > 1
        in_brief = is_among_them and are_many and not any(jobs.values()) and not _ID.search(page.address)
        if in_full or in_brief:
            return True
    return False


class _Signs:
    """The things that adverts have and other pages lack."""

    def __init__(self, advert: Advert, title: Title) -> None:
        self.page, self.title, self.body, self.facts = advert.page, title, advert.body, advert.facts
        self.sections = {line.section for line in self.body}
        self.labels = {fact.name for fact in self.facts.labelled} - {
            "title",
            "company",
            "region",
            "address",
            "updated_at",
        }
        self.is_role = names_a_role(title.text)
        self.lists = sum(line.heads_a_list for line in self.body)
        self.pairs = sum(_SUM_OR_DATE.search(fact.value) is not None for fact in self.facts.unknown) + sum(
            is_just_a_place(fact.value) for fact in self.facts.unknown[:10]
        )
        self.has_an_id = _ID.search(self.page.address) is not None
        where = " ".join([word_key(self.page.host), self.page.address, *map(word_key, self.page.titles)])
        self.is_about_jobs = phrases("sections.advert.hiring").occur_in(where)

    @cached_property
    def turns_of_phrase(self) -> int:
        return phrases("sections.advert.phrases").count_in(self.text)

    @cached_property
    def text(self) -> str:
        return " ".join(line.key for line in self.body[:300])[:20_000]

    @cached_property
    def has_terms(self) -> bool:
        """Whether pay or hours stand under the title: a sign that needs no word of the advert's language."""
        posting = self.facts.posting()
        return not self.labels and bool(posting.pay or posting.employment_type)

    def are_a_lookalikes(self) -> bool:
        """Careers advice, templates, courses and CVs have duties and skills too; a receipt has a job's title."""
        text = self.text
        if not self.sections - {None} and phrases("refusals.lookalikes.receipts").occur_in(text[:200]):
            return not (self.labels or self.facts.apply_links or len(text) > 400)
        if self.has_an_id or self.labels & {"expires_at", "employment_type"}:
            return False
        voice = phrases("refusals.lookalikes.first_person")
        opening = next((line.key for line in self.body if line.prose), "")
        if voice.occur_in(opening) and voice.count_in(text) > 1 and not self.facts.apply_links:
            return not self.facts.posting().pay
        wording = phrases("refusals.lookalikes.phrases")
        headings = " ".join(
            [*map(word_key, self.page.titles[:1]), *(line.key for line in self.body if line.stands_out)]
        )
        is_filed_so = phrases("refusals.lookalikes.addresses").occur_in(
            self.page.address.replace("human resources", "")
        )
        # The prose counts once at most, as a board may add a line of advice to any advert.
        in_prose = any(wording.occur_in(line.key) for line in self.body[:300] if not line.stands_out)
        return wording.count_in(headings) + is_filed_so + in_prose > 1

    def count(self) -> int:
        """Each sign counts once, and an article's name or address counts against them."""
        name = word_key(self.title.text)
        in_any_language = (
            self.title.confirmed,
            self.is_about_jobs or self.is_styled_as_a_job,
            self.has_an_id and self.is_about_jobs,
            self.takes_applications,
            bool(self.labels) or self.has_terms or (self.is_foreign and self.pairs > 1),
            self.lists > 1 or len(self.labels) > 1,
        )
        by_vocabulary = (
            self.is_role,
            "tasks" in self.sections,
            "requirements" in self.sections,
            self.turns_of_phrase > 1,
            self.turns_of_phrase > 3,
        )
        is_editorial = phrases("sections.headings.editorial").occur_in(name)
        return sum(in_any_language) + sum(by_vocabulary) - 5 * is_editorial - 3 * self._is_filed_elsewhere(name)

    def are_in_its_shape(self) -> bool:
        """Whether a page in a language that the vocabularies lack is built as an advert is, and is about hiring."""
        is_one_thing = self.title.confirmed and self.title.line is not None and not self.is_a_front
        is_tied = self.is_about_jobs or self.is_styled_as_a_job or self.takes_applications
        is_built_so = self.lists or self.pairs > 1 or (self.has_an_id and self.is_about_jobs) or self.takes_applications
        return self.is_foreign and is_one_thing and is_tied and bool(is_built_so)

    def are_one_jobs(self) -> bool:
        """A small employer may set out its one job on its careers page; more often such a page only invites."""
        if self.is_a_front:
            return self.is_role and bool(self.sections & WORK_SECTIONS)
        return self.is_role or self.sections >= WORK_SECTIONS or bool(self.labels) or self.has_an_id or self.is_foreign

    def are_an_entrys(self) -> bool:
        """Whether the title leads to the job's own page, or is one of several on a page that is named for none."""
        line = self.title.line
        if line is None or (self.title.confirmed and not self.is_a_front) or self.sections >= WORK_SECTIONS:
            return False
        if sum(bool(each.heading) and leads_elsewhere(self.page, each) for each in self.body) > 1:
            return True
        shown = (each for each in self.page.content if each.key != line.key and not each.hidden and each.width < 100)
        alike = [each for each in shown if (each.block.tag, each.heading) == (line.block.tag, line.heading)]
        if leads_elsewhere(self.page, line):
            return any(leads_elsewhere(self.page, each) for each in alike if each.heading or names_a_role(each.text))
        return self.is_a_front and any(each.stands_out and names_a_role(each.text) for each in alike)

    def are_a_forms(self) -> bool:
        """A page to apply on has the job's title, and a few words over many fields."""
        fields = sum(each.get("type") != "hidden" for each in self.page.root.iter("input", "textarea"))
        is_bare = not (self.sections & CORE_SECTIONS or self.lists or self.labels or self.turns_of_phrase > 2)
        return fields > 4 and self.has_an_upload and is_bare and sum(line.prose for line in self.body) < 300

    def deny_any_opening(self) -> bool:
        """ "We have no vacancies at present", over an account of the people whom the employer tends to hire."""
        if self.has_an_id or (self.is_role and self.title.confirmed):
            return False
        shown = (line for line in self.page.content[:500] if not line.hidden and line.width < 400)
        return any(phrases("lists.notices.none_open").occur_in(line.key) for line in shown)

    @cached_property
    def has_an_upload(self) -> bool:
        return any(each.get("type") == "file" for each in self.page.root.iter("input"))

    @cached_property
    def is_a_front(self) -> bool:
        """Whether the address ends in words such as /careers or /join-us, and so names no one job."""
        path, mark, _ = self.page.url.partition("//")[2].partition("?")
        last = (
            fold_name(unquote(path.rstrip("/").rpartition("/")[2].partition(".")[0][:200]))
            if "/" in path.rstrip("/")
            else ""
        )
        generic = phrases("sections.headings.generic")
        return bool(last) and not mark and all(word in generic for word in last.split())

    @cached_property
    def is_foreign(self) -> bool:
        """Whether the text is in none of the languages in which a lack of an advert's words would be telling."""
        words = self.text.split()[:400]
        return sum(word in phrases("sections.advert.common_words") for word in words) < len(words) / 12

    @cached_property
    def is_styled_as_a_job(self) -> bool:
        """Templates name their parts in English, whatever the page's language."""
        lines = [self.body[0], *filter(None, [self.title.line])]
        around = {each for line in lines for each in (line.block, *line.block.iterancestors())}
        names = (name for element in around for name in self.page.names.get(element, ()))
        return any(map(phrases("layout.jobs").occur_in, names))

    @cached_property
    def takes_applications(self) -> bool:
        """By an apply link, a field for a file, or an e-mail address in the advert of a page that is about jobs."""
        if self.facts.apply_links or self.has_an_upload:
            return True
        links = (piece.style.href or "" for line in self.page.content for piece in line.pieces)
        if any("apply" in link.lower() for link in links):
            return True
        return self.is_about_jobs and any("@" in line.text for line in self.body)

    def _is_filed_elsewhere(self, name: str) -> bool:
        folders = self.page.address.replace(name, "")
        if phrases("sections.headings.editorial_addresses").occur_in(folders):
            return True
        is_other = phrases("sections.headings.other_addresses").occur_in(folders)
        return is_other and not phrases("sections.advert.hiring").occur_in(folders)

    def are_specific(self) -> bool:
        """A careers page has many of the signs too, under a slogan, a team's name or a testimonial's speaker."""
        has_substance = bool(self.sections & WORK_SECTIONS) or len(self.labels) > 1 or self.has_an_id
        is_headed_so = "role" in self.sections and bool(self.facts.apply_links) and not self.is_a_front
        has_substance |= self.title.confirmed and (self.has_terms or is_headed_so)
        if self.is_a_front and not (self.is_role or self.labels or self.sections >= WORK_SECTIONS):
            return False
        if self.sections >= WORK_SECTIONS:
            return True
        if not (
            self.sections & CORE_SECTIONS
            or self.turns_of_phrase
            or self.labels
            or (self.pairs and self.has_an_id)
            or (self.has_terms and sum(line.prose for line in self.body) > 150)
            or any(line.listed for line in self.body)
        ):
            return False  # a job's heading, over text that is only the site's
        is_long = sum(line.prose for line in self.body) > 500
        has_terms = self.labels or self.has_terms or self.has_an_id or self.takes_applications
        if is_long and not (self.is_foreign or has_terms or self.sections & CORE_SECTIONS or self.turns_of_phrase > 1):
            return False  # at that length, an advert would have said something that adverts say
        if not (self.is_role or self.title.confirmed or self.labels or self.has_an_id or self.facts.apply_links):
            return False  # nothing ties the text to one job
        if self.title.confirmed or not has_generic_name(self.page):
            return self.is_role or (
                has_substance and (self.is_about_jobs or bool(self.facts.apply_links) or self.turns_of_phrase > 2)
            )
        if self.is_role:
            return has_substance or (self.turns_of_phrase > 2 and "," not in self.title.text)
        return self.has_an_id or len(self.labels) > 2

    def needed_beside_a_list(self) -> float:
        """Most jobs link to others; only a page that is not plainly about this one has more to prove."""
        line = self.title.line
        is_a_heading = line is not None and (line.href is None or line.heading == 1)
        is_in_full = is_a_heading and self.title.confirmed and self.sections >= WORK_SECTIONS
        if phrases("sections.headings.plurals").occur_in(word_key(self.title.text)):
            between = self.page.lines[line.number if line else 0 : self.body[-1].number]
            entries = sum(each.href is not None and names_a_role(each.text) for each in between)
            return _ENOUGH if is_in_full and entries < 3 else float("inf")
        has_text = self.has_an_id or self.turns_of_phrase > 1 or sum(each.prose for each in self.body) > 200
        is_in_full |= is_a_heading and self.lists > 1 and self.are_in_its_shape()
        if is_in_full or (is_a_heading and has_text and self.title.confirmed + self.is_role + self.has_an_id > 1):
            return _ENOUGH
        is_an_entry = not is_a_heading or len(self.facts.apply_links) > 3
        return _ENOUGH_FOR_AN_ENTRY if is_an_entry and not self.has_an_id else _ENOUGH_BESIDE_A_LIST
