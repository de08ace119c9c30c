"""Parts a row of unlabelled values, such as "Leeds · Full time · £30,000", into its tags."""

import re
from collections.abc import Iterable, Iterator

from jobspiders.fields.employment import stated_employment_type
from jobspiders.fields.workplace import stated_workplace
from jobspiders.page.lines import Line
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_TAG_BREAK = re.compile(r"\s?[|·•｜]\s?|\s{2,}")
_MONEY = re.compile(
    r"[$£¥฿\u20a0-\u20bf]\s?\d|\d\s?(?:[kK]\s?)?(?:[$£円元万\u20a0-\u20bf]|Kč|zł|руб|грн|лв|(?:kr|Ft|lei|[A-Z]{3})\b|[Ee]uro)"
    r"|\b(?:[A-Z]{3}|Rs\.?|Rp|RM|K[Ss]h|Tk)\s?\d|\d[kK]?\s?[-–]\s?\d+[kK]\b"
)
_WEAK_BREAK = re.compile(r"\s(?:/{1,2}|[-–—])\s(?=[^\W\d_a-z])|(?<=[^\W\d_]{3})\s(?:/{1,2}|[-–—])\s(?=[$£€\d])")
_PICTURES = re.compile("[\u2300-\u27bf\ufe0f\U0001f300-\U0001faff]")
_BRACKETED = re.compile(r"\([^()]+\)")
_IN_PLACE = re.compile(r"\s(?:in|à|en|em|i|w|v|в)\s(?:our |the )?(?=[^\W\d_a-zа-я])")
_GOES_ON_WITH_A_SUM = re.compile(r"[-–—/]\s?(?:$|[a-z\d$£€])|(?:to|per|an?|p\.?a|k|K)\b")
_LONG_ASIDE = re.compile(r"\s\((?:[^()]*\d[^()]*|[^() ]+ [^() ]+ [^()]+)\)")
_CLAUSE_END = re.compile(r"[,.;] |\s[-–—]\s")


def tags_in(lines: Iterable[Line], title: Line | None = None) -> list[str]:
    """Side by side with no comma between them, two elements are two values."""
    parts = []
    for line in lines:
        is_one = line is not title and any(part.startswith(",") or part.endswith(",") for part in line.parts)
        for text in [line.text] if is_one else line.parts:
            parts += _TAG_BREAK.split(_PICTURES.sub("|", text))
    values = (each.strip(" ,-–—/") for part in _with_whole_sums(parts) for each in _parted(part))
    return [value[1:-1] if _BRACKETED.fullmatch(value) else value for value in values if value]


def terms_in(tags: Iterable[str]) -> list[str]:
    """The clauses that are brief enough to be the hours or the workplace, and name no trade."""
    parts = (part for tag in tags if len(tag) < 60 for part in _CLAUSE_END.split(_LONG_ASIDE.sub("", tag)))
    trades = phrases("sections.advert.roles")
    return [
        part for part in parts if len(part.split()) <= 3 and (" " not in part or not trades.occur_in(word_key(part)))
    ]


def names_terms(value: str) -> bool:
    return any(map(gives_the_hours, value.split(", "))) or (" " not in value and stated_workplace(value) == "hybrid")


def gives_the_hours(value: str) -> bool:
    return value.count(" ") < 2 and stated_employment_type(value) in ("full_time", "part_time")


def is_money(text: str) -> bool:
    return _MONEY.search(text) is not None


def _with_whole_sums(parts: list[str]) -> list[str]:
    """Each figure, dash and period of a sum may have an element of its own."""
    joined: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        last = joined[-1] if joined and len(joined[-1]) < 40 else ""
        is_open = last.endswith(("-", "–", "—", " to")) and is_money(part)
        is_its_currency = 0 < len(last) < 4 and part[0].isdigit() and is_money(f"{last} {part[0]}")
        if is_its_currency or (is_money(last) and (is_open or _GOES_ON_WITH_A_SUM.match(part))):
            joined[-1] = f"{last} {part}"
        else:
            joined.append(part)
    return joined


def _parted(text: str) -> Iterator[str]:
    """A slash or a dash parts values only in a row that names the terms: "Design / Leeds / Full time"."""
    parts = _WEAK_BREAK.split(text)
    for part in parts if len(parts) > 1 and any(map(names_terms, parts)) else [text]:
        head, *rest = _IN_PLACE.split(part, maxsplit=1)
        yield from (head, *rest) if rest and _leads_to_a_place(head) else [part]


def _leads_to_a_place(words: str) -> bool:
    """ "Full time in Leeds" and "Based in Leeds", but not "Degree in Reading"."""
    first = word_key(words).partition(" ")[0]
    return first in phrases("facts.places.lead_ins") or bool(stated_employment_type(words) or stated_workplace(words))
