"""How a sentence divides the working week between an office and home."""

import re
from dataclasses import replace

from jobspiders.fields.advert import Around, Mention

AWAY = ("remote", "home")
_FULL_WEEK = 5
_DAYS_A_MONTH = (4, 16)  # fewer are the visits of a remote job

_SHARE = re.compile(r"(?<![\d.,])[1-8]\d ?%")
_RATIO = re.compile(r"\b(?:[1-4] ?[/:] ?[1-4]|[2-8]0 ?[/:] ?[2-8]0)\b")
_OF_FIVE = re.compile(r"\b(?:one|two|three|four|[1-4])(?: days?)? (?:out of|of|in) (?:\w+ )?(?:five|5)\b")
_AFTERWARDS = re.compile(r"(?i)(?:after|following|once|upon|nach|après|tras|após)\b[^,]{1,60},")
_NEXT_CLAUSE = re.compile(r";|,? (?:with|plus|and (?:includes?|offers?|may|will|some|occasional))\b")
_AT_TIMES = re.compile(
    r" (?:only )?(?:on (?:the )?days|(?:at|on) weekends|during (?:the )?(?:school holidays|summer)"
    r"|(?:for )?(?:one|two|[12]) weeks? (?:a|per|each|every) month)\b"
)
_CLOCK = re.compile(r"(?i)\d(?::\d\d| ?[ap]\.?m\b)")


def is_part_of_week(mention: Mention, *, in_field: bool = False) -> bool:
    """Some days of the week, or some share of the time, are spent in the place that the mention names."""
    around, is_away, is_office = mention.around, mention.meaning in AWAY, mention.meaning == "office"
    if around.has("travel", "yearly", "leave"):
        around = _without_asides(around)
    if around.has("travel", "yearly", "leave") or (around.has("part_time") and not is_away):
        return False
    if is_away and (around.follows("partly") or around.leads_to("partly") or around.near("some_days", 45)):
        return True
    if is_away and _AT_TIMES.match(around.text, around.end):
        return True
    reach = 40 if around.earlier("at_least", 50) else 22  # "at least 60% of all work is done on site"
    if _SHARE.search(around.text, max(around.start - reach, 0), around.end + 18) and not around.has("wholly"):
        return not is_office or around.has("time")
    if not is_away and _is_shared_with_home(around):
        return True
    if is_office and around.has("food", "shifts") and not around.has("at_home"):  # a perk, or a short week
        return False
    is_placed = in_field or not is_office or around.earlier("at", 25) or around.near("day", 2)
    is_placed |= around.leads_to("attendance") or around.earlier("attendance", 12)
    if around.has("seldom") and not around.has("weekly"):
        days = around.counts("day", skipping=2) if is_placed and around.near("day", 12) else []
        return len(days) == 1 and _DAYS_A_MONTH[0] <= days[0].least <= days[0].most <= _DAYS_A_MONTH[1]
    if is_placed and (around.near("often", 40) or (around.has("day") and _OF_FIVE.search(around.folded))):
        return True
    if _is_on_weekdays(mention.meaning, around):
        return True
    is_weekly = in_field or around.has("weekly") or around.near("day", 35 if is_away else 18)
    days = around.counts("day", skipping=2)
    return is_placed and is_weekly and bool(days) and all(1 <= count.least < _FULL_WEEK for count in days)


def _without_asides(around: Around) -> Around:
    """Less what comes before the job settles down ("after training,") and what follows its week (", with travel")."""
    opening = _AFTERWARDS.match(around.text, 0, around.start)
    week = [end for meaning in ("weekly", "weekday", "often") for _, end in around.spans.get(meaning, ())]
    closing = _NEXT_CLAUSE.search(around.text, max(around.end, min(week))) if week else None
    low, high = opening.end() if opening else 0, closing.start() if closing else len(around.text)
    spans = {meaning: [each for each in found if low <= each[0] < high] for meaning, found in around.spans.items()}
    return replace(around, spans={meaning: found for meaning, found in spans.items() if found})


def _is_shared_with_home(around: Around) -> bool:
    """Both places in one sentence, with a word that shares the time out: "half in the office and half at home"."""
    if not around.near("at_home", 45) or around.has("premises_kit", "as_you_like"):
        return False
    is_shared = around.near("shared", 60) or bool(_RATIO.search(around.text))
    return is_shared or (around.has("weekday") and not around.has("all_week", "weekend", "not"))


def _is_on_weekdays(meaning: str, around: Around) -> bool:
    if not around.has("weekday") or around.has("weekend") or len(around.spans["weekday"]) >= _FULL_WEEK:
        return False
    if any("/" not in around.text[start:end] for start, end in around.spans.get("all_week", ())):  # not "Mon/Fri"
        return False
    if meaning in AWAY:
        return around.near("weekday", 20) or (around.near("weekday", 60) and around.has("otherwise"))
    if _CLOCK.search(around.text) and not around.has("at_home"):  # a surgery that is open on four days
        return False
    return around.near("weekday", 20) and (meaning != "office" or around.earlier("at", 18) or around.leads_to("day"))


def is_whole_week(around: Around) -> bool:
    is_five = [count.least for count in around.counts("day")] == [_FULL_WEEK] and around.has("weekly")
    is_daily = around.near("every_day", 8)
    is_loosened = around.has("elsewhere", "up_to", "food") or around.near("possible", 12) or around.near("travel", 20)
    return (is_five and not is_loosened) or (is_daily and not is_loosened and not around.has("possible", "travel"))
