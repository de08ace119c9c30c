"""Whether a job is remote, hybrid or on site: from a platform's field, its places, its title or its text."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from jobspiders.data import vocabulary
from jobspiders.fields.labelled import labelled_values
from jobspiders.items import Place, Workplace

Finding = tuple[Workplace, str]  # the value, and the words that say so

_KINDS: tuple[Workplace, ...] = ("remote", "hybrid", "onsite")  # the freest arrangement on offer is the job's
LONGEST_FIELD = 4000
MOST_MENTIONS = 20  # of one cue in one advert

_JOB = r"(?:role|position|job|opportunity|post|vacancy|internship|contract)"
_WHOLLY = r"(?:fully|100 ?%|entirely|completely|permanently|primarily|full[ -]time)"
_DAYS = r"(?:[1-4]|one|two|three|four)"
_CUES: dict[str, Workplace] = {
    "remote": "remote",
    "from home": "remote",
    "hybrid": "hybrid",
    "on-site": "onsite",
    "onsite": "onsite",
    "on site": "onsite",
    "in-office": "onsite",
    "in-person": "onsite",
    "office-based": "onsite",
}
_PATTERNS = {
    "title_break": r" [-–—/] |[()\[\]|,:;【】（）*!]|(?<=\w)- | -(?=\w)",
    # What may stand beside the arrangement in a title's tag: "(US Remote)", but not "- Hybrid Cloud".
    "tag_words": r"\b(?:fully|full|part|time|100|first|friendly|only|or|and|role|position|job|work|working|based|option"
    r"|optional|possible|eligible|available|ok|us|usa|uk|eu|emea|apac|latam|europe|canada|india|global|worldwide"
    r"|anywhere|contract|en|da|möglich)\b|\b(?:in|from|within) .*|[\W\d]",
    "this_job_is": rf"(?:\bthis is|\b(?:this|the) (?:[\w-]+ ){{0,2}}{_JOB} (?:is|will be|can be))"
    rf"(?: (?:an?|{_WHOLLY}|based|performed|done|worked|work|permanent|part[ -]time|paid|us-based"
    r"|considered),?){0,4} $",
    "you_work": rf"\byou(?: will|['?]ll) (?:work|be working|be based|be)(?: {_WHOLLY})? $",
    "this": rf"\b(?:this|is an?|as an?)(?: {_WHOLLY},?){{0,2}} $",
    "wholly": r"\b(?:fully|100 ?%) $",
    "job_follows": rf"(?:,? \(?(?:full|part)[ -]time\)?|-first|-based)? {_JOB}\b(?!s)",
    "hybrid_work": r" (?:work(?:ing)? (?:model|schedule|arrangement|pattern|policy)|schedule|working\b)",
    "all_week": r",? \(?(?:5|five) days (?:a|per|each) week",
    "about_work": r"\b(?:work|role|position|job|based|schedule|arbeit|stelle|travail|poste|trabaj|trabalh|puesto|vaga"
    r"|modalid|lavor|werk|prac|работ)|[\u3040-\ud7af]",
    "leading_remote": r"^(?:(?:fully|100%) )?remote\b(?! (?:sensing|site|area|support|monitoring|operat|control|access"
    r"|pilot|service|desktop|hands|patient|system))|\b(?:remote|wfh)$|\bwork from home\b",
    "head_office": r"[a-z] home office|home office\W{1,5}\w[\w ]{0,30}, [a-z]{2}\b",
    "other_sense": r"-?(?:ly)? ?(?:sensing|sites?\b|areas?\b|locations?\b|communit|cloud|monitoring|support|access|team"
    r"|interview|training|of\b|between\b|role (?:between|combining|that combines|spanning|blending))",
    "condition": r"\b(?:if|unless|whether|not|no|some|many|most|may|depending|other|certain|for (?:all )?roles)\b"
    r"|n['’?]t\b",
    "few_days": rf"\b{_DAYS}(?:\+| ?\(\d\)| ?(?:[-?]|to|or) ?{_DAYS})? days?\b",
    "days_before": rf"\b{_DAYS}(?:\+| ?\(\d\))? $",
    "in_the_office": r"\b(?:in|at|from) (?:the|our) (?:[\w-]+ ){0,2}office\b",
    "or_elsewhere": r"\b(?:if|not|or|up to|home|remote|hybrid|option|welcome)|\b[1-4] ?(?:[-?]|to) ?5\b",
    "weekly": r"(?:a|per|each|every|/) ?week\b|\bweekly\b",
    "office_days": r"\b(?:in|at|from|into) (?:the |our |an |a )?(?:[\w-]+ ){0,2}(?:office|home|hq)\b"
    r"|\bon[ -]?site\b|\bin[ -](?:office|person)\b|\bremote",
}


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[name])


@cache
def _wording(kind: str) -> re.Pattern[str]:
    words = vocabulary("workplace")
    return re.compile(rf"\b(?:{'|'.join(words['wording'][kind])})\b|{'|'.join(words['unspaced'][kind])}")


def _split_wording(text: str) -> tuple[Workplace | None, str]:
    """The arrangement that a short lower-case text names, and the rest of that text."""
    rest = _wording("denied").sub(" ", text.replace("_", " "))
    named = set()
    for kind in ("hybrid", "remote", "onsite"):
        rest, count = _wording(kind).subn(" ", rest)
        if count:
            named.add(kind)
    return next((kind for kind in _KINDS if kind in named), None), rest


def stated_workplace(words: str | None) -> Workplace | None:
    """Read a platform's own field: "OnSite", "ORA_HYBRID", "TELECOMMUTE", "Flex"."""
    return _stated(words[:200]) if isinstance(words, str) else None


@lru_cache(maxsize=512)
def _stated(words: str) -> Workplace | None:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", words).lower().strip()
    values = vocabulary("workplace")["values"]
    return next((kind for kind in _KINDS if text in values[kind]), None) or _split_wording(text)[0]


def workplace_in_places(places: Sequence[Place]) -> Finding | None:
    """One remote place among several makes the job remote, as "Leeds or Remote" does."""
    found = {
        _in_place(part[:LONGEST_FIELD]): part
        for place in reversed(places)
        for part in (place.country, place.region, place.city, place.text)
        if isinstance(part, str)
    }
    return next(((kind, found[kind].strip()[:200]) for kind in _KINDS if kind in found), None)


@lru_cache(maxsize=4096)
def _in_place(text: str) -> Workplace | None:
    text = text.lower()
    nowhere = vocabulary("workplace")["places"]["nowhere"]
    if any(part.strip() in nowhere for part in re.split(r"[;|/,()]| or | - ", text)):
        return "remote"
    # Beside a town, a home office is the company's head office.
    if "home office" in text and _pattern("head_office").search(text):
        text = text.replace("home office", "")
    return _split_wording(text)[0]


def workplace_in_title(title: str) -> Finding | None:
    """A tag such as "(Remote)", or "Remote" before a job's name; not "Hybrid Cloud Architect"."""
    title = title[:300]
    if not (named := _split_wording(title.lower())[0]):
        return None
    for part in _pattern("title_break").split(title):
        kind, rest = _split_wording(part.lower())
        if kind and "virtual" not in part.lower().split()[:-1] and not _pattern("tag_words").sub("", rest):
            return kind, part.strip()
    edge = _pattern("leading_remote").search(_lowered(title))
    return ("remote", title[edge.start() : edge.end()]) if edge and named == "remote" else None


def workplace_in_text(text: str) -> Finding | None:
    """Only what the advert says of this very job. Statements that disagree give nothing."""
    if labelled := next(_labelled(text), None):
        return labelled
    lowered = _lowered_english(text)
    found: dict[Workplace, str] = {}
    for kind, start, end in (*_statements(lowered), *_office_days(lowered), *_split_weeks(text)):
        sentence = _sentence(text, start, end)
        if not sentence.endswith("?"):
            found.setdefault(kind, sentence)
    if "hybrid" in found:
        found.pop("onsite", None)  # a hybrid job has days on site
    return found.popitem() if len(found) == 1 else None


def workplace_support(value: str, text: str) -> str | None:
    """The words that support a model's claim: looser than `workplace_in_text`, but never against it."""
    kind = stated_workplace(value)
    if kind is None:
        return None
    if found := workplace_in_text(text):
        return found[1] if found[0] == kind else None
    lowered = _lowered(text)
    for match in _wording(kind).finditer(lowered):
        sentence = _sentence(lowered, *match.span())
        if match[0] == "virtual" or _pattern("other_sense").match(lowered, match.end()):
            continue
        in_context = _pattern("about_work").search(sentence) or len(sentence) < len(match[0]) + 20
        if in_context and _split_wording(sentence)[0] == kind and not _pattern("condition").search(sentence):
            return _sentence(text, *match.span())
    return None


def _lowered(text: str) -> str:
    """Lower case with the same offsets: only the Turkish dotted I grows when lowered."""
    return text.replace("İ", "I").lower()


def _lowered_english(text: str) -> str:
    """The same, several times quicker, where only English matters. Any other character becomes "?"."""
    return text.encode("ascii", "replace").lower().decode()


@cache
def _labels() -> frozenset[str]:
    return frozenset(vocabulary("workplace")["prose"]["labels"])


def _labelled(text: str) -> Iterator[Finding]:
    for value, quote in labelled_values(text, _labels()):
        value = value.partition(". ")[0].lower()
        if quote.lower().lstrip("• ").startswith("remote") and value.strip(".") == "yes":
            yield "remote", quote
        elif len(value) < 80 and not _pattern("condition").search(value) and (kind := _in_place(value)):
            is_mixture = "hybrid" in value and " or " not in value  # "Hybrid (remote on Fridays)"
            yield ("hybrid" if is_mixture else kind), quote


def _positions(text: str, cue: str) -> Iterator[int]:
    at = -1
    for _ in range(MOST_MENTIONS):
        at = text.find(cue, at + 1)
        if at < 0:
            return
        yield at


def _statements(lowered: str) -> Iterator[tuple[Workplace, int, int]]:
    for cue, kind in _CUES.items():
        for start in _positions(lowered, cue):
            end = start + len(cue)
            if lowered.endswith("#li-", 0, start):  # the tag by which LinkedIn files the advert
                yield kind, start, end
            elif _is_about_this_job(lowered, start, end, kind):
                sentence = _sentence(lowered, start, end)
                if not _pattern("condition").search(sentence.partition(cue)[0]):
                    part_of_week = kind != "hybrid" and _is_office_days(sentence)
                    yield (
                        ("hybrid" if part_of_week or lowered.startswith(("/hybrid", " hybrid"), end) else kind),
                        start,
                        end,
                    )


def _is_about_this_job(lowered: str, start: int, end: int, kind: Workplace) -> bool:
    if _pattern("other_sense").match(lowered, end):
        return False
    if kind != "remote" and _pattern("hybrid_work" if kind == "hybrid" else "all_week").match(lowered, end):
        return True
    before = lowered[max(start - 70, 0) : start]
    if _pattern("job_follows").match(lowered, end):
        return any(_pattern(name).search(before) for name in ("this", "wholly", "this_job_is"))
    if "this is" in before and not re.match(r"[.,;\n]|$", lowered[end : end + 1]):
        return False  # "this is a remote-first company"
    if "you" in before and _pattern("you_work").search(before):
        return kind != "onsite" or bool(_pattern("wholly").search(before))
    return (" is " in before or " be " in before) and bool(_pattern("this_job_is").search(before))


def _office_days(lowered: str) -> Iterator[tuple[Workplace, int, int]]:
    for at in _positions(lowered, " days"):
        if _pattern("days_before").search(lowered, max(at - 12, 0), at + 1):
            sentence = _sentence(lowered, at, at + 5)
            if _is_office_days(sentence) and not _pattern("condition").search(sentence):
                yield "hybrid", at, at + 5
        elif lowered.endswith((" 5", "~5", " five"), 0, at) and _pattern("weekly").match(lowered, at + 6):
            sentence = _sentence(lowered, at, at + 5)
            if _pattern("in_the_office").search(sentence) and not _pattern("or_elsewhere").search(sentence):
                yield "onsite", at, at + 5


def _split_weeks(text: str) -> Iterator[tuple[Workplace, int, int]]:
    """A week split between home and office, in languages other than English."""
    for cue, pattern in vocabulary("workplace")["split_week"].items():
        for at in _positions(text, cue):
            if re.search(pattern, _sentence(text, at, at + len(cue)).lower()):
                yield "hybrid", at, at + len(cue)


def _is_office_days(sentence: str) -> bool:
    if "part-time" in sentence or "part time" in sentence or "travel" in sentence:
        return False
    return all(_pattern(name).search(sentence) for name in ("few_days", "weekly", "office_days"))


def _sentence(text: str, start: int, end: int) -> str:
    """The sentence around a span, or as much of it as makes a quote."""
    before = text[max(start - 120, 0) : start].rpartition("\n")[2].rpartition(". ")[2]
    after = text[end : end + 120].partition("\n")[0].partition(". ")[0]
    return (before + text[start:end] + after).strip()
