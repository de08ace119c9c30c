"""The parts of a location string that name no place of the job: time zones, landmarks, and places left out."""

import re
from functools import cache
from typing import NamedTuple

from jobspiders.data import vocabulary

_ZONE = r"(?:[ECMP][SD]?T|CES?T|GMT|UTC|BST|IST)"
_ZONE_WORDS = r"(?i:time ?zones?|time\b|tz\b|(?:business |working |work |office )?hours\b|zeitzone|fuseau|horario)"
_NAME = r"[A-Z][\w.]{0,20}+"
_LINK = r" ?/ ?| or | and | & | (?=East|West|Central|Pacific|Standard)"
_TIME_ZONE = re.compile(
    # "PT hours", "US or Canada time zones", "Eastern Time"
    rf"(?<![\w.])(?!(?:Full|Part|Remote|Flexible)\b){_NAME}(?:(?:{_LINK}){_NAME}){{0,3}} {_ZONE_WORDS}"
    rf"(?:[ /:(-]{{1,3}}(?:{_ZONE}|AT)\b)?"
    rf"|\b{_ZONE}(?:(?: ?[/&–-] ?| or | and | to ){_ZONE})++\b"  # "ET/PT"
    rf"|\b(?:Eastern|Central|Mountain|Pacific|Atlantic)(?:/| / | ?\()[ECMPA][SD]?T\b"  # "Central (CT)"
    rf"|(?:(?<=[Cc]oast)|(?<=\d[ap]m)|(?<=\d [ap]m)|(?<=[Zz]one)|(?<=[Hh]ours))[ /:(]{{1,3}}{_ZONE}\b"
)
_BARE_ZONE = re.compile(r"\b(?:ET|PT)\b")
_NORTH_AMERICA = re.compile(r"\b(?:USA?|U\.S|United States|Canada|America|Americas|Coast)\b|Remote \((?:ET|PT)\)")
_REACH = re.compile(r"[^;|\n)\]）]*+")
_NEXT_PLACE = re.compile(r"(?i)\b(?:remote|hybrid)\b")
_TRAILING_REACH = re.compile(r"[^;|\n(\[（–—]*$")


class Parts(NamedTuple):
    named: str  # the string with every aside blanked, so that its offsets hold
    excluded: str


def parts_of(text: str) -> Parts:
    named, excluded = _distance().sub(_blank, _TIME_ZONE.sub(_blank, text)), []
    if _BARE_ZONE.search(named) and _NORTH_AMERICA.search(named) and "Portug" not in text:
        named = _BARE_ZONE.sub(_blank, named)
    at = 0
    while cue := _exclusion().search(named, at):
        if cue["before"]:
            reach = _REACH.match(named, cue.end())
            assert reach
            start, end, words = cue.start(), reach.end(), reach[0]
            if back := _NEXT_PLACE.search(words):  # "US except Texas, Remote Canada"
                end, words = cue.end() + back.start(), words[: back.start()]
        else:
            lead = _TRAILING_REACH.search(named[max(cue.start() - 200, 0) : cue.start()])
            words = re.split(r" - |[:，]", lead[0])[-1] if lead else ""
            start, end = cue.start() - len(words), cue.end()
        excluded.append(words.strip(" :,-"))
        named, at = named[:start] + " " * (end - start) + named[end:], end
    return Parts(named, "; ".join(filter(None, excluded)))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


@cache
def _distance() -> re.Pattern[str]:
    """As in "1 hour north of London", with the name that follows."""
    words = vocabulary("places")["distances"]
    units, ways, links = ("|".join(words[name].split()) for name in ("units", "ways", "links"))
    return re.compile(
        rf"(?i)(?<![^\W\d])(?:{units})[.'’]?(?: (?:{ways})){{0,4}} (?:{links})\b[^,;|\n()]*+(?:, (?-i:[A-Z]{{2}})\b)?"
    )


@cache
def _exclusion() -> re.Pattern[str]:
    words = vocabulary("places")["exclusions"]
    before, short, after = ("|".join(words[name]) for name in ("before", "short", "after"))
    return re.compile(
        rf"(?P<before>(?<!\w)(?:(?i:{before})(?!\w)|(?:{short}|(?<=\()(?i:{short}))[ -](?=[A-Z]))|除了)|(?i:{after})"
    )
