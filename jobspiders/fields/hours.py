"""Full or part time, from a number of hours or a share of the full week."""

import re

from jobspiders.fields.advert import Labelled, Mention, Scope, words_aside
from jobspiders.fields.advert.numbers import Count
from jobspiders.fields.evidence import Statement, Weight
from jobspiders.items import EmploymentType

_FULL_WEEK = (35, 48)  # hours
_LOWEST_FULL_RANGE = 32  # "32-40 hours"
_LONGEST_PART_WEEK = 30
_SHORTEST_BARE_WEEK = 15  # fewer hours, with no "a week", may be a shift
_LONGEST_FACT = 45  # characters of a line that lists terms, and is no sentence

_NUMBER = r"(?<![\d.,:])([0-9]{1,2}(?:[.,][0-9]{1,2})?)(?: ?[-–] ?([0-9]{1,2}))?"
_HOURS = re.compile(rf"(?i){_NUMBER} ?(?:h(?:[03]0|rs?|s|ours|eures|oras)?|uur|std|stunden)\b(?! ?/ ?(?:\d|j|d))")
_HOURS_AFTER = re.compile(rf" ?: ?{_NUMBER}(?!\d)")  # "Weekly hours: 37.5"
_BARE_HOURS = re.compile(rf"{_NUMBER}(?: per week| a week|/week|$)")
# A bound, another period, or a time of day: "de 8h à 17h".
_NOT_A_WEEK = re.compile(r"(?i)\b(?:up to|max|min|least|month|fortnight|mois|monat|mes|mês|shift|24 ?h)|\+|\dh|\d:\d")
_CONTRACT_LINK = re.compile(r"(?i)[ ,:(–-]{1,3}(?:(?:de|à) )?")
_PART_END = re.compile(r" ?(?:[()|,]|[-–] |$)")
_SHARE = re.compile(r"(?<![\d.,])([0-9]{2} ?%? ?[-–] ?)?(100|[1-9][0-9]) ?%")
_FRACTION = r"(?:0?[.,][0-9]{1,2} ?[-–] ?)?(?:0?[.,][0-9]{1,2}|1[.,]00?)"
_FTE = re.compile(rf"(?i)(?<![\w.,])({_FRACTION}) ?fte\b|\bfte ?:? ?({_FRACTION})(?!\d| ?[-–] ?\d)")
_SUM = re.compile(r"[$£€]|\d[.,]?\d{3}")


def by_weekly_hours(mention: Mention, *, is_teaching: bool) -> Statement | None:
    """ "39h par semaine". A teacher's hours in class are not the whole of the week."""
    around = mention.around
    counts = around.counts("hour") or [_count(each) for each in _HOURS.finditer(around.text)]
    if not counts and (after := _HOURS_AFTER.match(around.text, around.end)):
        counts = [_count(after)]
    if len(counts) != 1 or around.has("lessons", "eligible", "travel") or mention.scope & ~Scope.PERK:
        return None
    value = _type_of(counts[0])
    if not value or around.has("up_to" if value == "full_time" else "at_least"):
        return None
    is_stated = mention.label in words_aside("employment", "hours_labels") or around.has("job", "job_first")
    is_stated |= around.earlier("you_work", 12) or around.earlier("seeking", 80)
    is_fact = not counts[0].start and len(around.text) <= _LONGEST_FACT and counts[0].most >= _SHORTEST_BARE_WEEK
    is_stated |= is_fact and not is_teaching and "+" not in around.text
    return Statement(value, Weight.WEAK if is_stated or value == "full_time" else Weight.HINT, mention.quote)


def by_label(line: Labelled, *, is_teaching: bool) -> Statement | None:
    """Under "Hours", a figure too large for a shift is a week's: "Hours: Monday to Friday, 40 hours"."""
    counts = [_count(each) for each in _HOURS.finditer(line.value)]
    if not counts and (bare := _BARE_HOURS.match(line.value)):
        counts = [_count(bare)]
    if len(counts) != 1 or counts[0].least < _SHORTEST_BARE_WEEK or _NOT_A_WEEK.search(line.value):
        return None
    value = _type_of(counts[0])
    return Statement(value, Weight.WEAK, line.quote) if value and (value == "full_time" or not is_teaching) else None


def by_contract_hours(mention: Mention) -> Statement | None:
    """Hours straight after the kind of contract are those of a week: "CDI 24H00"."""
    text = mention.around.text
    link = _CONTRACT_LINK.match(text, mention.around.end)
    hours = _HOURS.match(text, link.end()) if link else None
    if not hours or _count(hours).least < _SHORTEST_BARE_WEEK or len(_HOURS.findall(text)) > 1:
        return None
    value = _type_of(_count(hours))
    return Statement(value, Weight.PLAIN, mention.quote) if value else None


def by_bare_hours(mention: Mention) -> Statement | None:
    """Dutch adverts list "32-40 uur" among their terms, and mean a week."""
    around = mention.around
    hours = _HOURS.findall(around.text)
    value = _in_part(around.text) if len(hours) == 1 and around.is_tag else None
    return Statement(value, Weight.WEAK, mention.quote) if value else None


def by_share(mention: Mention) -> Statement | None:
    """ "40 % stilling", "Pensum: 100%". A range that reaches the whole names neither type."""
    around = mention.around
    share = _SHARE.search(around.text, max(around.start - 12, 0), around.end + 14)
    if not share or (share[1] and share[2] == "100"):
        return None
    return Statement("full_time" if share[2] == "100" else "part_time", Weight.PLAIN, mention.quote)


def by_fraction(mention: Mention) -> Statement | None:
    """ "0.6 FTE". Beside a sum, "1.0 FTE" is only what the sum is reckoned for."""
    around = mention.around
    value = _in_fraction(around.text)
    lead = around.text[: around.start].rstrip("0123456789.,-– ")
    is_own = (around.is_tag and not lead[-1:].isalpha()) or around.leads_to("job") or around.earlier("job_is", 12)
    if not value or not is_own or (value == "full_time" and _SUM.search(around.text)):
        return None
    return Statement(value, Weight.PLAIN, mention.quote)


def in_title(title: str, *, is_weekly: bool, is_whole_week: bool) -> EmploymentType | None:
    """`is_weekly` if the title says "a week" or names a contract. Without that, "24h" is round the clock."""
    if (value := _in_fraction(title)) or not is_whole_week:
        return value
    if not is_weekly:
        return _in_part(title)
    counts = [_count(each) for each in _HOURS.finditer(title)]
    return _type_of(counts[0]) if len(counts) == 1 else None


def _in_part(text: str) -> EmploymentType | None:
    """The type for hours that end a part of a title or a line."""
    hours = _HOURS.search(text)
    if not hours or not _PART_END.match(text, hours.end()):
        return None
    count = _count(hours)
    return _type_of(count) if count.least >= _SHORTEST_BARE_WEEK and count.least not in (24, 48) else None


def _in_fraction(text: str) -> EmploymentType | None:
    fractions = [each[1] or each[2] for each in _FTE.finditer(text)]
    if len(fractions) != 1:
        return None
    bounds = [float(each.replace(",", ".")) for each in re.split("[-–]", fractions[0])]
    if bounds[0] == 1:
        return "full_time"
    return "part_time" if 0 < bounds[-1] <= 0.8 else None  # 0.9 is three twelve-hour shifts, and often full time


def _count(hours: re.Match[str]) -> Count:
    least = float(hours[1].replace(",", "."))
    return Count(least, float(hours[2] or least), hours.start(1))


def _type_of(hours: Count) -> EmploymentType | None:
    if hours.least >= _LOWEST_FULL_RANGE and _FULL_WEEK[0] <= hours.most <= _FULL_WEEK[1]:
        return "full_time"
    return "part_time" if hours.least <= hours.most <= _LONGEST_PART_WEEK else None
