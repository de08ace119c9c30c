"""The things that adverts have and other pages lack. Those that hold in any language come first."""

import re
from difflib import get_close_matches
from urllib.parse import unquote

from jobspiders.fields.employment import stated_employment_type
from jobspiders.lazy import cached_property
from jobspiders.page.advert import Advert
from jobspiders.page.labels import Fact
from jobspiders.page.place import is_just_a_place
from jobspiders.page.title import Title, names_a_role
from jobspiders.page.words import fold_name, phrases
from jobspiders.text.words import key as word_key

JOB_NUMBER = re.compile(r"[1-9]\d{4}|(?:id|job) ?\d")

_SHORT_NUMBER = re.compile(r"\b(?:jobs|vacanc\w+|positions?) (?:(?!page )\w+ )?(?!19|20)\d{3,4}(?: html?)?$")
_SUM_OR_DATE = re.compile(r"\d[\d\s.,]\d{2,3}|\d{4}|\d[./-]\d\d?[./-]\d")
_NOT_TERMS = frozenset({"title", "company", "region", "address", "updated_at"})
_WIDTH_OF_A_TURN = 2000  # an advert has at least one turn of phrase in this much text
_UNDER_THE_TITLE = 20  # lines


class Signs:
    def __init__(self, advert: Advert, title: Title) -> None:
        self.page, self.title, self.body, self.facts = advert.page, title, advert.body, advert.facts
        self.name = word_key(title.text)
        self.has_an_id = bool(JOB_NUMBER.search(self.page.address) or _SHORT_NUMBER.search(self.page.address))
        self.lists = sum(line.heads_a_list for line in self.body)
        self.prose = sum(line.prose for line in self.body)
        self.text = " ".join(line.key for line in self.body[:300])[:20_000]

        where = " ".join([word_key(self.page.host), self.page.address, *map(word_key, self.page.titles)])
        self.is_about_jobs = phrases("sections.advert.hiring").occur_in(where)
        self.is_role = names_a_role(title.text)
        self.sections = {line.section for line in self.body if line.section}
        self.labels = {fact.name for fact in self.facts.labelled if _is_a_term(fact)}
        self.turns_of_phrase = phrases("sections.advert.phrases").count_in(self.text)
        if self.turns_of_phrase < len(self.text) / _WIDTH_OF_A_TURN:
            self.turns_of_phrase = min(self.turns_of_phrase, 1)  # any long text has a few

    def count(self) -> int:
        """Each sign counts once, and an article's name or address counts against them."""
        in_any_language = (
            self.is_named,
            self.is_about_jobs or self.is_styled_as_a_job,
            self.has_an_id and self.is_about_jobs,
            self.takes_applications,
            bool(self.labels) or self.has_terms or self.pairs > 1,
            self.lists > 1 or len(self.labels) > 1,
        )
        by_vocabulary = (
            self.is_role,
            "tasks" in self.sections,
            "requirements" in self.sections,
            self.turns_of_phrase > 1,
            self.turns_of_phrase > 3,
        )
        is_editorial = phrases("sections.headings.editorial").occur_in(self.name)
        return sum(in_any_language) + sum(by_vocabulary) - 5 * is_editorial - 3 * self._is_filed_elsewhere()

    @cached_property
    def is_a_front(self) -> bool:
        """Whether the address ends in words such as /careers or /join-us, and so names no one job."""
        address, mark, _ = self.page.url.partition("//")[2].partition("?")
        last = address.partition("/")[2].rstrip("/").rpartition("/")[2].partition(".")[0]
        words = fold_name(unquote(last[:200])).split()
        return bool(words) and not mark and all(word in phrases("sections.headings.generic") for word in words)

    @cached_property
    def is_one_thing(self) -> bool:
        """Whether the page is named after a heading that stands over its text, and is no topic of a careers site."""
        line = self.title.line
        heads_the_text = line is not None and self.body[0].number - line.number < 3 * _UNDER_THE_TITLE
        is_a_topic = not self.is_role and phrases("sections.headings.topics").occur_in(self.name)
        return self.is_named and heads_the_text and not (self.is_a_front or is_a_topic)

    @cached_property
    def is_named(self) -> bool:
        """Where every page has the same name, it is enough that an address in a folder of jobs is like the heading."""
        if self.title.confirmed:
            return True
        folders = fold_name(
            unquote(self.page.url.partition("//")[2].partition("/")[2][:500]).rstrip("/").rpartition("/")[0]
        )
        is_the_heading = self.title.line is not None and self.title.line.heading in (1, 2)
        is_filed = phrases("sections.advert.hiring").occur_in(folders)
        return is_the_heading and is_filed and _is_spelt_like(self.name, self.page.address)

    @cached_property
    def is_addressed(self) -> bool:
        """Whether the address agrees too: it is about jobs, and has the title's words or a number."""
        words = self.name.split()
        spelt = sum(f" {word} " in f" {self.page.address} " for word in words) > len(words) / 2
        line = self.title.line
        is_close = line is not None and self.body[0].number - line.number < _UNDER_THE_TITLE
        return self.is_one_thing and is_close and self.is_about_jobs and (spelt or self.has_an_id)

    @cached_property
    def pairs(self) -> int:
        """How many labels that are not known have a place, a sum or a date for their value."""
        values = [fact.value for fact in self.facts.unknown[:12] if fact.name == "unknown"]
        return sum(bool(_SUM_OR_DATE.search(value)) or is_just_a_place(value) for value in values)

    @cached_property
    def has_terms(self) -> bool:
        """Whether pay or hours stand under the title with no label."""
        posting = self.facts.posting()
        return not self.labels and bool(posting.pay or posting.employment_type)

    @cached_property
    def is_styled_as_a_job(self) -> bool:
        """Templates name their parts in English, whatever the page's language."""
        lines = [self.body[0], *filter(None, [self.title.line])]
        around = {each for line in lines for each in (line.block, *line.block.iterancestors())}
        names = (name for element in around for name in self.page.names.get(element, ()))
        return any(map(phrases("layout.jobs").occur_in, names))

    @cached_property
    def has_an_upload(self) -> bool:
        return any(each.get("type") == "file" for each in self.page.root.iter("input"))

    @cached_property
    def takes_applications(self) -> bool:
        """By an apply link, a field for a file, or an e-mail address in the advert of a page that is about jobs."""
        links = (piece.style.href or "" for line in self.page.content for piece in line.pieces)
        if self.facts.apply_links or self.has_an_upload or any("apply" in link.lower() for link in links):
            return True
        return self.is_about_jobs and any("@" in line.text for line in self.body)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether the text is in none of the languages in which a lack of an advert's words would be telling."""
        words = self.text.split()[:400]
        return sum(word in phrases("sections.advert.common_words") for word in words) < len(words) / 12

    def _is_filed_elsewhere(self) -> bool:
        folders = self.page.address.replace(self.name, "")
        if phrases("sections.headings.editorial_addresses").occur_in(folders):
            return True
        is_other = phrases("sections.headings.other_addresses").occur_in(folders)
        return is_other and not phrases("sections.advert.hiring").occur_in(folders)


def _is_spelt_like(name: str, address: str) -> bool:
    """Addresses shorten a title, and spell its special letters in other ways."""
    words = [word for word in name.split()[:12] if len(word) > 3]
    alike = sum(bool(get_close_matches(word, address.split()[-15:], 1, 0.7)) for word in words)
    return alike > min(len(words) / 2, 2)


def _is_a_term(fact: Fact) -> bool:
    """ "Type" and "Hours" label many things."""
    is_vague = fact.name == "employment_type" and " " not in fact.label.strip(" :") and fact.label.isascii()
    return fact.name not in _NOT_TERMS and not (is_vague and not stated_employment_type(fact.value))
