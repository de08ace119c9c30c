"""A title as a board would print it. It differs from the source's only by cuts and letter case."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.fields.capitals import without_capitals
from jobspiders.fields.placeholders import collapse_echo
from jobspiders.items import Job
from jobspiders.text.words import key, listed

_BRACKETED = re.compile(r" ?[(\[【（《]([^()\[\]【】（）《》]{1,80})[)\]】）》]")
_SEPARATOR = re.compile(r"( [-–—] ?|[-–—] | ?[|｜~•·] ?|: |： ?|, |!+ |!+$|！{2,}|！$| / )")
_EDGES = " -–—|｜~•·:：,/／_!！#"
# Four digits or more, in one word of capitals, digits and joining signs.
_CODE = r"(?=[\w.-]{0,20}?\d{4})(?:[A-Z]{1,5}[-_]?)?\d[A-Z\d]*+(?:[-_./][A-Z\d]++)*+"
_YEARS = re.compile(r"(?:FY|SY)?(?:19|20)\d\d(?:[-/](?:20)?\d\d)?|[0-2]\d[0-5]\d-[0-2]\d[0-5]\d|1099")
_LEADING_CODE = re.compile(rf"#\d{{2,}}\b|(?:\d{{4,}}(?=[-_][^\W\d]{{3}})|(?=\S{{5}}){_CODE}(?= ))")
_TRAILING_CODE = re.compile(rf"(?:[_/／]|(?<=[^\W\d])-(?=\d{{5}})| (?=[A-Z]|\d{{6}})){_CODE}$| #\d{{3,}}$")
_WHOLE_CODE = re.compile(rf"{_CODE}|#\d{{2,}}")
_LEGAL_FORM = re.compile(r"(?: (?:inc|llc|ltd|limited|plc|corp|corporation|co|gmbh|ag|sa|s a|sas|bv|b v|ab|oy|pty))+$")
_GENDERS_TWICE = re.compile(r" \(?(\w(?:/\w){1,2})\)?(?= \(\1\))", re.IGNORECASE)


def fill_display_title(job: Job) -> None:
    if job.title:
        shown = display_title(job.title, job.company, job.description_text or "")
        job.fill("display_title", shown, "inferred", job.title)


def display_title(title: str, company: str | None = None, advert: str = "") -> str:
    """`advert` shows how the employer spells a word that the title has in capitals."""
    employer = _name_key(company or "")
    shown = _BRACKETED.sub(lambda found: " " if _is_no_part(found[1], employer) else found[0], title)
    shown = _without_parts(" ".join(shown.split()), employer)
    shown = collapse_echo(_GENDERS_TWICE.sub("", _trimmed(shown, employer))).strip(" ")
    return without_capitals(shown if any(map(str.isalpha, shown)) else title, f"{company or ''}\n{advert}")


def _without_parts(title: str, employer: str) -> str:
    """Of the parts between separators, those that name the job, each once."""
    first, *rest = _SEPARATOR.split(title)
    kept, seen = "", set[str]()
    for separator, part in [("", first), *zip(rest[::2], rest[1::2], strict=True)] if rest else ():
        is_echo = key(part) in seen and " " in part and separator != ", "
        if part and not (is_echo or _is_no_part(part, employer)):
            kept += (" " if separator[0] in "!！" else separator) + part if kept else part
            seen.add(key(part))
    return kept or title


def _is_no_part(part: str, employer: str) -> bool:
    part = part.strip(" !！*")
    words = _words()
    return bool(
        words["tag"].fullmatch(part)
        or words["reference"].fullmatch(part)
        or (_WHOLE_CODE.fullmatch(part) and _is_a_requisition(part))
        or (employer and _name_key(part) == employer)
    )


def _trimmed(title: str, employer: str) -> str:
    """Without what clings to its two ends."""
    words, before = _words(), ""
    while title != before:
        before = title
        title = words["closing"].sub("", words["opening"].sub("", title))
        if (code := _LEADING_CODE.match(title)) and _is_a_requisition(code[0]):
            title = title[code.end() :]
        if (code := _TRAILING_CODE.search(title)) and _is_a_requisition(code[0].strip(_EDGES)):
            title = title[: code.start()]
        for link in words["at"].finditer(title) if employer else ():
            if _name_key(title[link.end() :]) == employer:
                title = title[: link.start()]
                break
        if title != before:
            title = title.lstrip(_EDGES).rstrip(_EDGES.replace("#", ""))
    return title


def _is_a_requisition(code: str) -> bool:
    return not (_YEARS.fullmatch(code) or _words()["standard"].match(code))


def _name_key(name: str) -> str:
    return _LEGAL_FORM.sub("", key(name))


@cache
def _words() -> dict[str, re.Pattern[str]]:
    def any_of(*names: str) -> str:
        phrases = (phrase for name in names for phrase in listed(vocabulary("titles")[name]))
        return "(?:" + "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) + ")"

    unspaced, reference = any_of("urgent_unspaced"), any_of("references") + r"[.:# -]{1,4}[\w/-]*\d{2}[\w/-]*"
    patterns = {
        "tag": any_of("urgent", "urgent_unspaced", "closing", "set_off"),
        "reference": reference,
        "opening": rf"^(?:{any_of('urgent')}\b|{unspaced}|(?-i:URGENTE? (?!(?i:care))(?=\w[a-z])))",
        "closing": rf"(?: {any_of('urgent', 'closing')}| {reference}|{unspaced})$",
        "at": rf" {any_of('at')} ",
        "standard": rf"{any_of('standards')}[-_]?\d",
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
