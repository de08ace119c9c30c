"""Finds the job's place in an advert's own words, for sources that state none."""

import re

from jobspiders.fields.advert import Advert
from jobspiders.fields.places.gazetteer import WELL_KNOWN
from jobspiders.fields.places.grouping import Hint
from jobspiders.fields.places.keys import name_key
from jobspiders.fields.places.mentions import mentions_in, tidy, word_list
from jobspiders.fields.places.reading import Reading, read_places
from jobspiders.fields.places.resolve import DEFAULT_BONUS, country_code, found_in, locations_of
from jobspiders.fields.places.statements import statements
from jobspiders.items import Location

_TITLE_BREAK = re.compile(r" [-–—|@] |[(\[,:]| in (?=[A-Z])")
_REMOTE = r"(?i:(?:fully |100% )?(?:remot[eo]|work from home|wfh|home[ -]based)|teletrabajo|télétravail)"
_SAYS_REMOTE = re.compile(rf"\b{_REMOTE}\b")
_LAST_PART = re.compile(r"(?:[(\[,]| [-–—|] )\s?([^(\[,|]+?)[)\]]?$")
_REMOTE_TAG = re.compile(
    rf"(?:[(\[{{,]| [-–—|/] |^(?=[A-Z]{{2,3}} ))\s?"
    rf"({_REMOTE}\b[^)\]}}|]*|[A-Z][\w. ]{{1,20}}(?:-[Bb]ased| only)?[ ,/-]{{1,3}}\(?{_REMOTE}\b)",
    re.ASCII,
)
_BARRED_TAGS = (re.compile(rf"\| ?({_REMOTE} ?\|[^|]+)"), re.compile(rf"\|([^|]+\| ?{_REMOTE})\b"))

Placed = tuple[list[Location], str]


def places_in_text(title: str, text: Advert | str, *, default_country: str | None = None) -> Placed | None:
    """The places of a "Location:" line, of "this role is based in ...", or at the end of the title, with the quote."""
    default = country_code(default_country)
    hint = Hint(default, DEFAULT_BONUS) if default else Hint()
    told = list(statements(text if isinstance(text, Advert) else Advert(text)))
    for each in told:
        if each.says == "job" and (found := _placed(each.names, each.quote, hint, is_labelled=each.is_labelled)):
            return found
    tag = remote_tag(title)
    if found := _in_title(title, hint) or (_placed(tag, tag, hint) if tag else None):
        return found
    homes = (_placed(each.names, each.quote, hint) for each in told if each.says == "home")
    return next(filter(None, homes), None)


def remote_tag(title: str) -> str | None:
    """The part of a title such as "Remote - US", if it holds nothing but that word and places."""
    title = tidy(title[:300]).replace("_", " ")
    if not _SAYS_REMOTE.search(title):
        return None
    first = _REMOTE_TAG.search(title) or (_LAST_PART.search(title) if _SAYS_REMOTE.match(title) else None)
    later = _REMOTE_TAG.search(title, first.start() + 1) if first else None
    tags = filter(None, (first, later, *(pattern.search(title) for pattern in _BARRED_TAGS)))
    return next((tag[1].strip() for tag in tags if _is_places(tag[1])), None)


def _is_places(tag: str) -> bool:
    mentions = mentions_in(_SAYS_REMOTE.sub("Remote", tag))
    is_places = all(each.clear and each.entries and not each.everyday for each in mentions)
    return bool(mentions) and is_places and not _is_trade(mentions[0].text)


def _is_trade(word: str) -> bool:
    """In a title, "IT", "HR" and "QA" are not Italy, Croatia and Qatar."""
    return len(word) <= 3 and word not in ("US", "USA", "UK", "EU", "UAE")


def _placed(names: str, quote: str, hint: Hint, *, is_labelled: bool = False) -> Placed | None:
    names = tidy(names)
    readings = [each for each in read_places(names, hint) if is_labelled or _is_certain(each)]
    return (locations_of(found_in(names, readings)), quote) if any(each.place.country for each in readings) else None


def _is_certain(reading: Reading) -> bool:
    place = reading.place
    return (reading.qualified and place.form != "unlisted") or place.weight >= WELL_KNOWN


def _in_title(title: str, hint: Hint) -> Placed | None:
    """Only a tail that is nothing but towns: a country or state in a title is as often a market or a subject."""
    title = tidy(title[:300])
    for gap in _TITLE_BREAK.finditer(title):
        tail = title[gap.end() :].strip(" )]")
        mentions = mentions_in(tail)
        if not mentions or not all(mention.clear and not mention.everyday for mention in mentions):
            continue
        if len(mentions) == 1 and gap[0] != " in " and name_key(tail) in word_list("wordlike"):
            continue
        readings = read_places(tail, hint)
        if readings and readings[0].start == 0 and all(each.place.name and _is_certain(each) for each in readings):
            return locations_of(found_in(tail, readings)), tail
    return None
