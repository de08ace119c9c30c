"""The sentences in which an advert says where the job is, or where its holder may live."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert, Scope
from jobspiders.fields.advert.cues import phrases_of
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.mentions import tidy
from jobspiders.fields.places.reading import read_places
from jobspiders.text.words import UNSPACED_SCRIPT, Phrases, aligned, apart, key, listed

MOST_TRIES = 20
_LONGEST_VALUE = 600  # room for a list of states
_LEAD = 160  # characters before a link or a name, for its subject
_LONGEST_FRAGMENT = 7  # words
_LINKS = ("based", "lives", "hires", "outside")
_SUBJECTS = ("job", "applicant", "premises", "seat", "employer")
_WORD = re.compile(r"[^\W\d_][\w.'’]*")
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\. ")
_OPENING = re.compile(
    r"(?i)(?:position|job|role|opening|option|vacancy|post|岗位|职位) ?(?:no )?(?:\d{1,2}|(?<= )[a-f])"
)
_VALUE_IN_LINE = re.compile(r" ?: ?([^|•·;\n]{1,200})")
_FACT_END = re.compile(r"[|•·;.!,/–-] {1,2}\Z")
_NAME_AT_END = re.compile(r"\b(?:an?|[Tt]his|remote|time),? ((?:[A-Z][\w.]+ ){0,2}[A-Z][\w.]+)[ -]$")
_IN = re.compile(r" (?:in|innerhalb|binnen) ")
_UNSURE = Scope.CONDITIONAL | Scope.PREFERRED

Says = Literal["job", "home", "barred"]


class Statement(NamedTuple):
    says: Says
    names: str
    quote: str
    is_labelled: bool = False  # so that a small town, too, is to be believed


def statements(advert: Advert) -> Iterator[Statement]:
    """Labelled lines first, and then sentences."""
    if advert.text and not advert.text.isspace():
        yield from islice(_labelled(advert), MOST_TRIES)
        yield from _openings(advert)
        yield from islice(_sentences(advert), MOST_TRIES)


def _labelled(advert: Advert) -> Iterator[Statement]:
    for each in advert.labelled(_labels()):
        is_prose = sum(word.islower() for word in each.value.split()) > 3
        names = _FULL_STOP.split(each.value)[0] if is_prose else each.value
        yield Statement(_labels()[each.key], names, each.quote, not is_prose)


def _openings(advert: Advert) -> Iterator[Statement]:
    """An advert for several jobs numbers them: "Position 1: Maths teacher in Ningbo"."""
    lines = [each for each in advert.labels if _OPENING.fullmatch(each.key)][:MOST_TRIES]
    names = [_names(each.value[link.end() :]) for each in lines for link in re.finditer(r"\b(?:in|at) ", each.value)]
    if lines and not any(names):  # "Job A: Maths teacher, Ningbo"
        names = [_names(each.value[link.end() :]) for each in lines for link in re.finditer(r", | \(", each.value)]
    if any(names):
        yield Statement("job", "; ".join(filter(None, names)), lines[0].quote)


def _sentences(advert: Advert) -> Iterator[Statement]:
    for start, end, link in apart(_links().spans(advert.folded))[: 10 * MOST_TRIES]:
        if link == "label":
            yield from _labelled_in_line(advert, start, end)
            continue
        if link == "bracketed":
            if advert.text.startswith(" (", end) and (names := _names(advert.text[end : end + 80].partition(")")[0])):
                yield Statement("home", names, advert.quote(start, end))
            continue
        if link == "suffix":
            yield from _suffixed(advert, start, end)
            continue
        names = _names_before(advert, start) if link == "lives_last" else _names_after(advert, end)
        if names and (says := _says(advert, start, end, link)):
            yield Statement(says, names, advert.quote(start, end))


def _labelled_in_line(advert: Advert, start: int, end: int) -> Iterator[Statement]:
    """A label that follows other facts or a sentence: "Vollzeit | Arbeitsort: Kassel"."""
    value = _VALUE_IN_LINE.match(advert.text, end)
    if (
        value
        and _FACT_END.search(advert.text, max(start - 3, 0), start)
        and (names := _names(_FULL_STOP.split(value[1])[0]))
    ):
        yield Statement("job", names, advert.quote(start, end), is_labelled=True)


def _suffixed(advert: Advert, start: int, end: int) -> Iterator[Statement]:
    """The name comes first: "a Canada-based remote role"."""
    lead = advert.text[max(start - 30, 0) : start]
    if (name := _NAME_AT_END.search(lead)) and not advert.scope(start, end) & (Scope.DENIED | _UNSURE):
        yield Statement("job", name[1], advert.quote(start, end))


def _names_before(advert: Advert, verb: int) -> str:
    """Where the verb comes last: "du musst in Deutschland wohnen"."""
    lead = advert.text[max(advert.sentence_at(verb).start, verb - _LEAD) : verb].rstrip()
    links = list(_IN.finditer(lead)) if advert.text[verb].islower() else []
    names = _names(lead[links[0].end() :]) if links else ""
    return names if names and lead.endswith(names) and "applicant" in _meanings_before(advert, verb) else ""


def _says(advert: Advert, start: int, end: int, link: str) -> Says | None:
    lead, scope = _meanings_before(advert, start), advert.scope(start, end)
    own = "job" if advert.folded.startswith(("will ", "ll "), start) else None
    subject = own or next((each for each in reversed(lead) if each in _SUBJECTS), None)
    if "told" in lead or scope & _UNSURE:
        return None
    is_denied = bool(scope & (Scope.DENIED | Scope.EXCLUDED)) or _is_refused(advert, start)
    if link == "based" and subject == "job" and "applicant" not in lead[-2:]:
        return None if is_denied else "job"
    if "passing" in _meanings_around(advert, start, end):
        return None
    if link == "outside":
        return "home" if is_denied else None  # "we cannot consider those who live outside Canada"
    if link == "hires":
        return "barred" if is_denied else "home" if "remote" in lead else None
    if subject in ("employer", "seat", "premises") or (link == "based" and subject is None):
        return None
    return "barred" if is_denied else "home"


def _is_refused(advert: Advert, at: int) -> bool:
    """A refusal reaches further than a denial: "we are unable to consider applications from people who live in"."""
    lead = advert.folded[max(advert.sentence_at(at).start, at - _LEAD) : at]
    return any(each in lead for each in vocabulary("places")["prose"]["refusals"])


def _names_after(advert: Advert, at: int) -> str:
    sentence = advert.sentence_at(at - 1)
    rest = advert.text[at : min(sentence.end, at + _LONGEST_VALUE)]
    if rest.rstrip().endswith(":"):  # the names are listed below
        below = advert.text[sentence.end : sentence.end + _LONGEST_VALUE].strip().split("\n")
        count = next((number for number, line in enumerate(below) if number and len(line) > 30), len(below))
        rest += " " + "; ".join(line.lstrip("•-* ") for line in below[:count])
    return _names(rest)


def _names(text: str) -> str:
    """The run of place names that `text` starts with, and the small words among them."""
    if UNSPACED_SCRIPT.match(text.lstrip()):
        return re.split(r"[，。；的\s]", text.lstrip())[0]
    if text.isupper() and len(text) > 40:  # in capitals, "OR" and "IN" would be states
        text = " ".join(word.lower() if word.lower() in _small_words() else word for word in text.split(" "))
    start, end = None, 0
    for word in _WORD.finditer(text):
        if not word[0][0].islower():
            start, end = word.start() if start is None else start, word.end()
        elif key(word[0]) not in _small_words():
            break
    return "" if start is None else text[start:end].rstrip(".")


def puts_job_at(advert: Advert, start: int, end: int) -> bool:
    """Whether the words around a place name say that the job is there."""
    line, lead = advert.line_at(start), _meanings_before(advert, start)
    if "told" in lead or advert.scope(start, end) & (Scope.DENIED | Scope.EXCLUDED):
        return False
    if line.section.kind == "place" or _labels().get(key(line.label)) == "job":
        return True
    subjects = [each for each in lead if each in _SUBJECTS]
    nearest = subjects[-1] if subjects else None
    if nearest == "employer" or (nearest == "seat" and subjects[-2:] != ["job", "seat"]):
        return False
    near = advert.folded[max(line.start, start - 25) : start]
    is_placed = not {"at", *_LINKS}.isdisjoint(_meanings(near)) or bool(UNSPACED_SCRIPT.match(advert.text, start))
    if nearest and is_placed:
        return True
    following = _meanings(advert.folded[end : min(line.end, end + 20)])[:1]
    if following in (["premises"], ["job"]) and (nearest or is_placed or following == ["premises"]):
        return True  # "our Leeds office"
    if line.label or len(line.text.split()) > _LONGEST_FRAGMENT or line.text[-1] in ".!?。":
        return False
    return len(read_places(tidy(line.text[:_LEAD]), Hint())) < 3  # more are a firm's offices, as under a signature


def says_home_is(advert: Advert, start: int, end: int) -> bool:
    """Whether the words around a place name say that a remote job's holder may live there."""
    meanings = _meanings_around(advert, start, end)
    subjects = [each for each in _meanings_before(advert, start) if each in _SUBJECTS]
    if {"told", "passing"} & set(meanings) or subjects[-1:] in (["employer"], ["seat"], ["premises"]):
        return False
    if advert.scope(start, end) & (Scope.DENIED | Scope.EXCLUDED | _UNSURE) or _is_refused(advert, start):
        return False
    return bool({"remote", "lives", "applicant"} & set(meanings))


def _meanings_around(advert: Advert, start: int, end: int) -> list[str]:
    sentence = advert.sentence_at(start)
    return _meanings(advert.folded[max(sentence.start, start - _LEAD) : min(sentence.end, end + _LEAD)])


def _meanings_before(advert: Advert, at: int) -> list[str]:
    return _meanings(advert.folded[max(advert.sentence_at(at).start, at - _LEAD) : at])


def _meanings(folded: str) -> list[str]:
    return [meaning for _, _, meaning in apart(phrases_of("place_statements").spans(folded))]


@cache
def _links() -> Phrases[str]:
    """On their own, since the other words of the vocabulary are in every sentence."""
    links = {name: listed(vocabulary("place_statements")[name]) for name in (*_LINKS, "lives_last")}
    links |= {name: listed(words) for name, words in vocabulary("place_statements")["aside"].items()}
    labels = [each for each in vocabulary("places")["prose"]["labels"] if each not in links["based"]]
    return Phrases({**links, "label": labels}, aligned)


@cache
def _labels() -> dict[str, Says]:
    prose = vocabulary("places")["prose"]
    kinds: dict[str, Says] = {"labels": "job", "home_labels": "home", "barred_labels": "barred"}
    return {key(label): says for name, says in kinds.items() for label in prose[name]}


@cache
def _small_words() -> frozenset[str]:
    return frozenset(key(vocabulary("places")["prose"]["small_words"]).split())
