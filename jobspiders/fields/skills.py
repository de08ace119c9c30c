"""The tools, technologies, licences and certificates that a job asks for, by the vocabulary in `data/skills_*`."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.fields import stated
from jobspiders.fields.advert import Advert, Scope, advert_of, short_text
from jobspiders.fields.field import Field, Finding
from jobspiders.fields.grounding import Wording
from jobspiders.items import Job
from jobspiders.text.words import Phrases, aligned, apart, key, listed

MOST_SKILLS = 40
_MOST_MENTIONS = 400
_VOCABULARIES = ("skills_computing", "skills_work")
_ELSEWHERE = ("company", "benefits", "legal", "application", "pay", "place")
_LONGEST_NAME = 40
_NEIGHBOUR = 7  # characters between two members of a list
# As the name of a product or a certificate is written, unlike a soft skill: "HubSpot", "ISO 9001".
_NAME_LIKE = re.compile(r"[a-z][A-Z]|\d|\b[A-Z]{2,}\b(?<!^[A-Z]{6})")
_LONGEST_GAP = 60  # between two known members of a list, for those in it to count
_NAME = re.compile(r"[A-Z][A-Za-z0-9]{2,}")
_MEMBERS = re.compile(rf"(?:, {_NAME.pattern})+(?:,? (?:and|or|und|oder|et|ou|y|o|e)|,) ")
_CAMEL_CASE = re.compile(r"[a-z][A-Z]")
_DENIALS = re.compile(r"\b(?:no|not|kein|nicht|pas|sin|sem|nao|не)|不|無|无")  # spares most mentions their scope
_SENTENCE_OPENS = re.compile(r"(?:^|[\n.!?•:] ?)$")


class _Spelling(NamedTuple):
    skill: str
    written: str
    strictness: str  # "plain", "cased" or "wary"


_Span = tuple[int, int, _Spelling]


class _Found(NamedTuple):
    skill: str
    start: int
    end: int


def read_skills(job: Job) -> Finding | None:
    if skills := _stated_skills(job.posting.skills):
        return Finding(skills[:MOST_SKILLS], job.posting.source_of("skills"))
    advert, title = advert_of(job), short_text(job.title or "")
    quotes = {each.skill: title.text for each in _named_in(title)}
    known = list(_named_in(advert))
    for each in sorted([*known, *_listed_among(advert, known)], key=attrgetter("start")):
        if each.skill not in quotes and len(quotes) < MOST_SKILLS and _is_asked_for(advert, each.start, each.end):
            quotes[each.skill] = advert.quote(each.start, each.end)
    quotes = {skill: quote for skill, quote in quotes.items() if not _is_employers_own(skill, job)}
    return Finding(list(quotes), "text", "\n".join(dict.fromkeys(quotes.values())))


def usual_spellings(name: str) -> list[str]:
    """The vocabulary's skills that have this very spelling, whatever its case."""
    spans = _spellings().spans(aligned(name))
    return [each.skill for _, _, each in spans if each.written.lower() == name.lower()]


def _support(skill: str, job: Job) -> str | None:
    """A name that the vocabulary lacks must be written as a name, where the advert asks for things."""
    advert = advert_of(job)
    if len(skill) > _LONGEST_NAME or _is_employers_own(skill, job) or key(skill) in _not_skills():
        return None
    for found in Wording(advert.text).find(skill):
        is_name = _NAME_LIKE.search(found.words) or (not found.words.islower() and found.before.strip(" •"))
        around, kind = advert.around(found.start, found.end), advert.line_at(found.start).section.kind
        is_asked = around.has("tool") or kind in ("requirements", "preferred")
        if is_name and is_asked and _is_asked_for(advert, found.start, found.end):
            return found.quote
    return None


SKILLS = Field(
    "skills",
    read_skills,
    hint="list of the named tools, technologies, licences and certificates that the job asks for. No soft skills",
    support=_support,
    kind="list",
    most=MOST_SKILLS,
)


def _stated_skills(values: object) -> list[str]:
    """A source's list mixes tools with soft skills and whole sentences."""
    skills: list[str] = []
    for words in filter(None, map(stated.words, values[:_MOST_MENTIONS] if isinstance(values, list) else [values])):
        known = [each.skill for each in _named_in(short_text(words), is_list=len(words) <= _LONGEST_NAME)]
        is_name = len(words) <= _LONGEST_NAME and _NAME_LIKE.search(words) and key(words) not in _not_skills()
        skills += known or ([words] if is_name else [])
    return list(dict.fromkeys(skills))


def _is_employers_own(skill: str, job: Job) -> bool:
    return bool(job.company) and f"{key(job.company or '')} ".startswith(f"{key(skill)} ")


def _is_asked_for(advert: Advert, start: int, end: int) -> bool:
    line = advert.line_at(start)
    kind = line.section.kind
    if kind in _ELSEWHERE and not (kind == "company" and advert.around(start, end).has("demand")):
        return False
    # An advert's opening names customers and investors.
    if kind in (None, "role") and line.kind == "prose" and advert.around(start, end).earlier("client"):
        return False
    may_be_denied = _DENIALS.search(advert.folded, max(start - 45, line.start), min(end + 45, line.end))
    return not may_be_denied or advert.scope(start, end) & (Scope.DENIED | Scope.PREFERRED) != Scope.DENIED


def _named_in(advert: Advert, *, is_list: bool = False) -> Iterator[_Found]:
    text = advert.text
    spans = _spellings().spans(advert.folded)[:_MOST_MENTIONS]
    found = apart([span for span in spans if _is_spelt(text, *span)])
    for index, (start, end, spelling) in enumerate(found):
        if spelling.skill == "-":
            continue
        if spelling.strictness == "wary" and not (is_list and end - start == len(text)):
            neighbours = [found[at] for at in (index - 1, index + 1) if 0 <= at < len(found)]
            if not _is_name_here(advert, found[index], [each for each in neighbours if each[2].skill != "-"]):
                continue
        yield _Found(spelling.skill, start, end)


def _listed_among(advert: Advert, known: list[_Found]) -> Iterator[_Found]:
    """A name that the vocabulary lacks is a tool where it stands between two tools: "Jira, Tasko and Figma"."""
    for left, right in pairwise(known):
        if _NEIGHBOUR < right.start - left.end < _LONGEST_GAP and _MEMBERS.fullmatch(
            advert.text, left.end, right.start
        ):
            for name in _NAME.finditer(advert.text, left.end, right.start):
                # German gives every noun a capital, and an acronym is as often an idea as a tool.
                is_name = _CAMEL_CASE.search(name[0]) or (advert.language != "de" and not name[0][:2].isupper())
                if is_name and key(name[0]) not in _not_skills():
                    yield _Found(name[0], *name.span())


def _is_spelt(text: str, start: int, end: int, spelling: _Spelling) -> bool:
    """The matcher sees neither case nor signs, which are all that tell "C++" from "c", and "SAP" from "sap"."""
    written, words = spelling.written, text[start:end]
    if "\n" in words:
        return False
    if not (written[0].isalnum() and written[-1].isalnum()) and "*" not in written:
        at = start - (written[0] == ".")
        return text[at : at + len(written)].lower() == written.lower()
    if len(written) == 1:  # "R&D", "C-level", "vitamin C."
        return (
            words == written
            and text[end : end + 1] in ("", *" ,/;)\n、")
            and text[start - 1 : start] in ("", *" ,/(\n、")
        )
    if spelling.strictness == "wary":
        return words.lower() == written.lower()  # "informática" is no product
    return spelling.strictness != "cased" or words == written


def _is_name_here(advert: Advert, span: _Span, neighbours: list[_Span]) -> bool:
    """An everyday word is a name in a list of names, or with a capital inside a sentence about tools."""
    text, (start, end, spelling) = advert.text, span
    has_capital = not text[start:end].islower()
    for other_start, other_end, other in neighbours:
        gap = text[min(end, other_end) : max(start, other_start)]
        is_listed = len(gap) <= _NEIGHBOUR and "\n" not in gap and "." not in gap
        # "word and excel" are of one maker.
        is_paired = other.skill != spelling.skill and other.skill.split()[0] == spelling.skill.split()[0]
        if is_listed and (has_capital or is_paired or (gap.strip() in (",", "/") and other.strictness != "wary")):
            return True
    if not has_capital or end - start == 1 or text[end : end + 1] == "-":
        return False
    around = advert.around(start, end)
    if _SENTENCE_OPENS.search(text, max(start - 3, 0), start):
        return around.leads_to("tool") or end - start >= len(around.text) - 1
    return (around.earlier("tool", 45) or around.leads_to("tool")) and not text[end + 1 : end + 2].isupper()


@cache
def _spellings() -> Phrases[_Spelling]:
    groups = {}
    for name in _VOCABULARIES:
        for strictness in ("plain", "cased", "wary"):
            for entry in listed(vocabulary(name)[strictness]):
                skill, is_alias, others = entry.partition(" = ")
                spellings = others.split(" | ") if is_alias else entry.split(" | ")
                for written in spellings:
                    groups[_Spelling(skill if is_alias else spellings[0], written, strictness)] = [written]
    return Phrases(groups, aligned)


@cache
def _not_skills() -> frozenset[str]:
    return frozenset(map(key, listed(vocabulary("skills_work")["soft"])))
