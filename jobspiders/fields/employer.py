"""What an employer's name says: a school, a recruiter, another company, or nothing at all."""

import re
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.placeholders import collapse_echo, is_placeholder
from jobspiders.items import EmployerType
from jobspiders.text.richtext import plain_text
from jobspiders.text.words import Phrases, words_of

_LONGEST_NAME = 200
_MOST_WORDS = 16
# A parenthetical inside a name is part of it: "Brill (Pvt) Ltd".
_CLOSING_PARENTHETICAL = re.compile(r"[(（][^()（）]*+[)）]$")
_DISTRICT = re.compile(r"\w [EH]?SD(?: (?:#|No\. ?)?\d{1,4}[A-Z]?)?$")  # an American school district
_PLACE_TAIL = re.compile(r" (?:in|across|near|around|throughout) ")


@lru_cache(maxsize=1024)  # a board repeats one name
def clean_name(name: str | None) -> str | None:
    """The name said once, without a closing parenthetical. None for a placeholder, or for prose."""
    text = plain_text(name)
    if not text:
        return None
    text = collapse_echo(text).strip(" ,;:|-–—*•")
    if len(text) > _LONGEST_NAME:
        return None
    while (remark := _CLOSING_PARENTHETICAL.search(text)) and remark.start():
        text = collapse_echo(text[: remark.start()].rstrip(" ,-–—"))
    return None if is_placeholder(text) else text


@lru_cache(maxsize=1024)
def stated_name(name: str | None) -> str | None:
    """Like `clean_name`, and None for what stands in for a name: "Confidential", or a blurb."""
    name = clean_name(name)
    if not name or not _is_vague(name, words := words_of(name)):
        return name
    meanings = _phrases("vague").meanings(name)
    told = {word for meaning, found in _phrases("vague").find(name) if meaning == "withheld" for word in found.split()}
    own = [word for word in set(words) - told if word not in _described() and not _phrases("vague").meanings(word)]
    is_withheld = "withheld" in meanings and (len(words) > 2 or not own or not name.isascii())
    is_described = len(words) > 4 or (words[:1] in (["a"], ["an"]) and name.split()[-1].islower())
    return None if is_withheld or _is_blurb(name, words) or (meanings and is_described) else name


def is_adviser(name: str) -> bool:
    return "adviser" in _phrases("kinds").meanings(name)


@lru_cache(maxsize=1024)
def employer_type(name: str, *, strict: bool = False) -> EmployerType | None:
    """None for a vague name. With `strict`, a school's name must also be plain English with no legal suffix."""
    words = words_of(name[:_LONGEST_NAME])
    if is_placeholder(name) or _is_vague(name, words):
        return None
    kinds = _phrases("kinds").meanings(name)
    bare = _legal_suffix().sub("", " ".join(words)).split()
    incorporated = bare != words
    for kind in ("school", "recruiter"):
        if len(bare) > 1 and bare[-1] in vocabulary("employers")["shape"][f"{kind}_endings"]:
            kinds.append(kind)
    if _DISTRICT.search(name):
        kinds.append("school")
    if _is_recruiter(kinds) or ("school" not in kinds and _offers_work_abroad(bare)):
        return "recruiter"
    if not _is_school(kinds, words, incorporated):
        return "company"
    if strict and (incorporated or not name.replace("’", "'").replace("–", "-").isascii()):
        return None
    return "school"


def _is_vague(name: str, words: list[str]) -> bool:
    if len(name) > _LONGEST_NAME or len(words) > _MOST_WORDS or not any(map(str.isalnum, name)):
        return True
    if _is_blurb(name, words):
        return True
    phrase = " ".join(words)
    for meaning, found in _phrases("vague").find(name):
        # "Confidential Shredding Ltd" is a name, and "Confidential Client Ltd" is not.
        if meaning != "sentence" and words[0] == found and _is_registered(phrase.removeprefix(found)):
            continue
        if meaning in ("withheld", "sentence"):
            return True
        # "Leading Audit Firm" describes an employer, where "Leading Edge Aviation" names one.
        if phrase.startswith(found) and (" " in found or words[-1] in _generic() or _PLACE_TAIL.search(phrase)):
            return True
    shape = vocabulary("employers")["shape"]
    if phrase.endswith(tuple(shape["descriptive_endings"])) and _described() >= set(words):
        return True
    # "Public schools in Korea" is as bare a label as "Public schools", but "The English School in Oslo" is a name.
    label = words if words[0] == "the" else _PLACE_TAIL.split(phrase)[0].split()
    return _generic().issuperset(label)


def _is_blurb(name: str, words: list[str]) -> bool:
    """Praise or terms around a bare label: "Best training center in China with high salary"."""
    shape = vocabulary("employers")["shape"]
    label = _PLACE_TAIL.split(" ".join(words).partition(" with ")[0])[0].split()
    if not _described().union(shape["praise"], shape["terms"]).issuperset(label):
        return len(words) > 3 and not set(words[1:]).isdisjoint(shape["terms"]) and ("with" in words or "in" in words)
    runs_on = len(label) < len(words) > 3 or any(word.islower() and len(word) > 3 for word in name.split()[1:])
    return runs_on and not set(words).isdisjoint([*shape["praise"], *shape["terms"]])


def _offers_work_abroad(words: list[str]) -> bool:
    """As "Teach Korea Now" and "JOBSCHINA" do. "Teach For China" is a cause, and no agency."""
    return "for" not in words and _work_abroad().fullmatch("".join(words)) is not None


def _is_registered(words: str) -> bool:
    """Whether these are a name's own words and a legal suffix. Descriptions end in "company" too."""
    own = _legal_suffix().sub("", words)
    return own != words and not words.endswith(" company") and not _described().issuperset(own.split())


def _is_recruiter(kinds: list[str]) -> bool:
    if "recruiter" in kinds:
        return True
    return "adviser" in kinds and any(kind in kinds for kind in ("people", "learning")) and kinds[-1] != "school"


def _is_school(kinds: list[str], words: list[str], incorporated: bool) -> bool:
    if "school" in kinds:
        # The last such word decides, as in "University Hospital" and "Hospital School", unless it names a subject.
        deciding = [kind for kind in kinds if kind in ("school", "trade", "adviser")]
        return deciding[-1] == "school" or (deciding[0] == "school" and _names_subject(words))
    return "perhaps_school" in kinds and "learning" in kinds and "trade" not in kinds and not incorporated


def _names_subject(words: list[str]) -> bool:
    """True for "School of Public Health", but not for "University of Leeds Press"."""
    if "of" not in words[1:] and "for" not in words[1:]:
        return False
    return (words[0] != "university" and words[:2] != ["the", "university"]) or words[-1] in ("sciences", "science")


@cache
def _phrases(table: str) -> Phrases[str]:
    return Phrases({name: words for name, words in vocabulary("employers")[table].items() if name != "generic"})


@cache
def _generic() -> frozenset[str]:
    return frozenset(vocabulary("employers")["vague"]["generic"])


@cache
def _described() -> frozenset[str]:
    return _generic().union(vocabulary("employers")["shape"]["descriptive"])


@cache
def _work_abroad() -> re.Pattern[str]:
    work, abroad = ("|".join(vocabulary("employers")["shape"][name]) for name in ("work", "abroad"))
    return re.compile(
        rf"\w{{0,12}}?(?:(?:{work})(?:english)?(?:in|to|2|4)?(?:{abroad})|(?:{abroad})(?:{work}))\w{{0,12}}"
    )


@cache
def _legal_suffix() -> re.Pattern[str]:
    return re.compile(f"(?: (?:{'|'.join(vocabulary('employers')['shape']['legal_suffixes'])}))+$")
