"""Whether a job is remote, hybrid or on site: from a platform's field, its places, its title or its text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from jobspiders.fields import stated
from jobspiders.fields.advert import Around, Mention, Scope, advert_of, short_text, words_aside
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.items import Job, Place, Workplace
from jobspiders.text.words import key

_KINDS: tuple[Workplace, ...] = ("remote", "hybrid", "onsite")  # the freest arrangement on offer is the job's
_NAMED: dict[str, Workplace] = {"remote": "remote", "home": "remote", "hybrid": "hybrid", "onsite": "onsite"}
_AWAY = ("remote", "home")
_RULED_OUT = "not remote"
_FULL_WEEK = 5
_SHORT_NOTE = 30  # characters, as of "Full time (not remote)"

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLACE_PARTS = re.compile(r"[;|/,()]| or | - ")
_SHARE = re.compile(r"(?<![\d.,])[1-8]\d ?%")
_CHOICE = re.compile(r" (?:or|oder|ou|o|или) ", re.IGNORECASE)
# Beside a town, a home office is the company's head office.
_HEAD_OFFICE = re.compile(r"[a-z] home office|home office\W{1,5}\w[\w ]{0,30}, [a-z]{2}\b", re.IGNORECASE)


def read_workplace(job: Job) -> Finding | None:
    posting = job.posting
    if value := stated_workplace(stated.label(posting.workplace)):
        return Finding(value, posting.source_of("workplace"))
    placed = workplace_in_places(stated.places(posting.places))
    if placed and placed[0] != "remote":
        return Finding(placed[0], posting.source_of("places"), placed[1])
    if not placed and (titled := workplace_in_title(job.title or "")):
        return Finding(titled[0], "text", titled[1])
    is_settled = placed and not any(
        each.meaning in ("onsite", "hybrid") for each in advert_of(job).mentions("workplace")
    )
    statements = [] if is_settled else _statements(job)
    found = _settle(statements)
    # Some systems file every job that has no office of its own under "Remote".
    if placed and not (found and found.value != "remote" and any(each.value == _RULED_OUT for each in statements)):
        return Finding(placed[0], posting.source_of("places"), placed[1])
    if found and found.weight == Weight.WEAK:
        job.doubt("workplace", "the advert only implies it")
    return found and Finding(found.value, "text", found.quote)


def _support(value: str, job: Job) -> str | None:
    return quote_for(value, _statements(job))


WORKPLACE = Field("workplace", read_workplace, hint="one of", support=_support, values=lambda: get_args(Workplace))


@lru_cache(maxsize=512)
def stated_workplace(words: str | None) -> Workplace | None:
    """Read a platform's own field: "OnSite", "ORA_HYBRID", "TELECOMMUTE", "Flex"."""
    text = _CAMEL_CASE.sub(" ", (words or "")[:200])
    return next((kind for kind in _KINDS if key(text) in words_aside("workplace", kind)), None) or _named_in(text)


def workplace_in_places(places: Sequence[Place]) -> tuple[Workplace, str] | None:
    """One remote place among several makes the job remote, as "Leeds or Remote" does."""
    found = {
        _in_place(part): part
        for place in reversed(places)
        for part in (place.country, place.region, place.city, place.text)
        if isinstance(part, str)
    }
    return next(((kind, found[kind].strip()[:200]) for kind in _KINDS if kind in found), None)


@lru_cache(maxsize=4096)
def _in_place(text: str) -> Workplace | None:
    if any(key(part) in words_aside("workplace", "nowhere") for part in _PLACE_PARTS.split(text)):
        return "remote"
    return _named_in(_HEAD_OFFICE.sub(" ", text), anywhere=True)


def _named_in(text: str, *, anywhere: bool = False) -> Workplace | None:
    """The arrangement in a text that is there to name one."""
    mentions = short_text(text).mentions("workplace")[:MOST_MENTIONS]
    named = set()
    for mention in mentions:
        if mention.meaning == "anywhere" and anywhere:
            named.add("remote")
        elif mention.meaning != "other" and not _is_denied(mention):
            is_part = mention.meaning != "anywhere" and _is_part_of_week(mention, mention.around, in_field=True)
            is_part |= mention.meaning == "home" and mention.around.near("possible", 3)
            named.add("hybrid" if is_part else _NAMED.get(mention.meaning, ""))
    return next((kind for kind in _KINDS if kind in named), None)


def workplace_in_title(title: str) -> tuple[Workplace, str] | None:
    """A tag such as "(Remote)", or "Remote" before a job's name; not "Hybrid Cloud Architect"."""
    for mention in short_text(title).mentions("workplace"):
        around = mention.around
        if mention.meaning not in _NAMED or around.leads_to("not_workplace"):
            continue
        at_edge = not mention.after().strip() or (mention.meaning == "remote" and not mention.before().strip())
        is_plain = at_edge or around.is_tag or around.follows("wholly") or around.leads_to("in") or " " in mention.words
        if (is_plain or not title.isascii()) and (kind := _named_in(title)):
            return kind, title
    is_taught_online = "online" in short_text(title).folded.split() and short_text(title).around(0, 1).has("teacher")
    return ("remote", title) if is_taught_online else None


def _settle(statements: list[Statement]) -> Statement | None:
    """The firmest statements decide. Those that disagree give nothing, but a hybrid job has days of both kinds."""
    named = [each for each in statements if each.value != _RULED_OUT]
    best = {each.value: each for each in reversed(firmest(named))}
    hybrid = next((each for each in firmest(each for each in named if each.value == "hybrid")), None)
    if hybrid and ("hybrid" in best or (best.keys() != {"remote"} and hybrid.weight >= Weight.PLAIN)):
        is_choice = "remote" in best and best["remote"].quote == hybrid.quote and _CHOICE.search(hybrid.quote)
        return best["remote"] if is_choice else hybrid
    if hybrid and any(each.quote == hybrid.quote for each in best.values()):
        return hybrid
    denial = next(iter(firmest(each for each in statements if each.value == _RULED_OUT)), None)
    if denial and all(each.weight < denial.weight and each.value == "remote" for each in best.values()):
        return None if any(each.value == "hybrid" for each in named) else Statement("onsite", Weight.WEAK, denial.quote)
    return best.popitem()[1] if len(best) == 1 else None


def _statements(job: Job) -> list[Statement]:
    mentions = [each for each in advert_of(job).mentions("workplace") if each.meaning not in ("other", "anywhere")]
    is_alone = all(each.meaning in ("office", "onsite") for each in mentions)
    tags = job.description.tags[:MOST_MENTIONS] if job.description else []  # "#LI-Hybrid", by which LinkedIn files it
    return [
        *filter(None, (_statement(mention, is_alone) for mention in mentions[:MOST_MENTIONS])),
        *(Statement(kind, Weight.PLAIN, tag) for tag in tags if (kind := _named_in(tag))),
    ]


def _statement(mention: Mention, is_alone: bool) -> Statement | None:
    """`is_alone` is true when the advert names no arrangement but the office."""
    meaning, around = mention.meaning, mention.around
    if around.leads_to("not_workplace", across="job") and not (_names_holder(around) and around.earlier("seeking", 35)):
        return None
    if around.earlier("selection", 50) and not around.has("job_is", "this_job"):  # "our interviews are fully remote"
        return None
    if meaning == "onsite" and around.near("channel", 20) and not around.has("job", "day"):  # "by phone or in person"
        return None
    if meaning == "office" and not around.has("day", "often", "every_day", "weekday", "job_is", "you_work"):
        return None
    weight = _weight(mention, around)
    if _is_denied(mention):
        return _ruling_out(mention, weight)
    is_about_others = weight < Weight.FIRM and Scope.OTHERS in mention.scope and not around.has("day")
    if is_about_others or (
        weight < Weight.FIRM and (around.earlier("experience", 60) or around.later("experience", 6))
    ):
        return None
    if weight <= Weight.WEAK and around.has("depends"):
        return None
    is_excused = mention.label in words_aside("workplace", "labels") or (meaning == "home" and around.has("possible"))
    if mention.scope & (Scope.CONDITIONAL | Scope.EXCLUDED) and not is_excused:
        return None
    if meaning != "hybrid" and _is_part_of_week(mention, around):
        is_sure = around.has("day", "often", "weekday") or weight >= Weight.PLAIN or meaning == "home"
        return Statement("hybrid", max(weight, Weight.PLAIN) if is_sure else Weight.WEAK, mention.quote)
    if meaning in _AWAY:
        return _away(mention, weight)
    if meaning != "hybrid":
        return _on_site(mention, weight, is_alone)
    return Statement("hybrid", weight, mention.quote) if weight or around.has("work", "job") else None


def _ruling_out(mention: Mention, weight: Weight) -> Statement | None:
    around = mention.around
    is_of_job = weight >= Weight.WEAK or around.has("job", "work", "possible") or len(around.text) < _SHORT_NOTE
    if mention.meaning not in _AWAY or not is_of_job or around.follows("wholly") or Scope.CONDITIONAL in mention.scope:
        return None
    return Statement(_RULED_OUT, Weight.FIRM if around.earlier("job_is", 12) else Weight.PLAIN, mention.quote)


def _away(mention: Mention, weight: Weight) -> Statement | None:
    around, is_home = mention.around, mention.meaning == "home"
    # "A month of remote work each year".
    if (weight < Weight.FIRM and around.has("yearly")) or (around.has("leave") and not around.has("job", "job_is")):
        return None
    if is_home and Scope.PERK in mention.scope and mention.section.kind != "benefits":  # an allowance for one
        return None
    if around.follows("wholly") or around.leads_to("wholly"):
        return Statement("remote", weight, mention.quote)
    if is_home and weight < Weight.FIRM and mention.advert.language == "en":  # a room, or a head office
        return None
    # Where working from home is offered as a perk, or beside the office, the job has an office too.
    is_perk = is_home and (around.has("possible") or mention.section.kind == "benefits")
    if is_perk or (weight <= Weight.WEAK and around.near("office", 40) and around.has("mix")):
        return Statement("hybrid", Weight.WEAK, mention.quote)
    is_flexible = weight == Weight.WEAK and around.near("mix", 40)  # "flexibility for remote work" says not how much
    is_optional = around.near("possible", 25) and not (around.leads_to("job") and around.earlier("this_job"))
    if is_flexible or is_optional or (is_home and weight < Weight.FIRM):
        weight = Weight.HINT
    return Statement("remote", weight, mention.quote) if weight or around.has("work", "job") else None


def _on_site(mention: Mention, weight: Weight, is_alone: bool) -> Statement | None:
    around = mention.around
    if _is_whole_week(around):
        return Statement("onsite", Weight.FIRM if around.has("day") else Weight.PLAIN, mention.quote)
    if mention.meaning == "office":
        # "The role is based in our Leeds office" says it only of an advert that names no other arrangement.
        is_placed = around.earlier("at", 30) and (around.earlier("job_is", 60) or around.earlier("you_work", 60))
        weight = Weight.WEAK if is_alone and not around.has("elsewhere") else Weight.HINT
        return Statement("onsite", weight, mention.quote) if is_placed else None
    is_in_passing = mention.section.kind in ("benefits", "duties", "application") or around.has("travel", "seldom")
    names_work = around.leads_to("job", across="qualifier") or around.follows("job_first", across="qualifier")
    names_work |= around.follows("you_work", across="qualifier") and not around.has("travel", "seldom")
    if weight < Weight.FIRM and is_in_passing and not names_work:
        return None
    return Statement("onsite", weight, mention.quote) if weight or around.has("work", "job") else None


def _weight(mention: Mention, around: Around) -> Weight:
    is_labelled = mention.label in words_aside("workplace", "labels") and len(mention.before()) < 100
    if is_labelled or around.follows("job_is", across="qualifier"):
        return Weight.FIRM
    names_holder = _names_holder(around)
    names_job = around.leads_to("job", across="qualifier") or around.follows("job_first", across="qualifier")
    is_this = around.follows("this", across="qualifier")
    if (names_job and (is_this or around.earlier("this_job"))) or (names_holder and is_this):
        return Weight.FIRM
    if around.is_tag and mention.section.kind not in ("duties", "application", "legal"):
        return Weight.PLAIN if mention.section.kind == "benefits" else Weight.FIRM
    if names_job or (names_holder and around.earlier("seeking", 35)) or around.follows("you_work", across="qualifier"):
        return Weight.PLAIN
    is_of_job = around.follows("seeking", across="qualifier") and mention.meaning != "onsite"
    is_of_job |= (is_this and around.later("job", 30)) or (around.earlier("job_is", 25) and not around.near("mix", 25))
    is_place = mention.section.kind == "place" and around.opens_clause
    if mention.meaning != "office" and (is_of_job or is_place or around.is_tacked_on):
        return Weight.PLAIN
    if mention.meaning == "hybrid":
        is_of_work = around.leads_to("arrangement") or around.near("work", 12) or around.near("arrangement", 3)
        return Weight.PLAIN if is_of_work or around.has("day", "office") else Weight.HINT
    if around.follows("wholly") or around.leads_to("wholly"):
        return Weight.WEAK if mention.section.kind == "company" else Weight.PLAIN
    is_of_work = around.follows("work") or around.leads_to("work") or around.near("arrangement", 1)
    is_of_work |= around.follows("we_are", across="qualifier")
    return Weight.WEAK if is_of_work or "work" in mention.words.lower() else Weight.HINT


def _names_holder(around: Around) -> bool:
    """A capital starts the name of the job: "an on-site Kite Tester"."""
    return around.text[around.end + 1 : around.end + 2].isupper() and around.text[around.end] == " "


def _is_denied(mention: Mention) -> bool:
    if mention.after(8).split() in (["no"], ["nein"], ["non"], ["нет"]):
        return True
    around = mention.around
    return Scope.DENIED in mention.scope and (around.earlier("not", 22) or around.later("not", 45))


def _is_part_of_week(mention: Mention, around: Around, *, in_field: bool = False) -> bool:
    """Some days of the week, or some share of the time, are spent in the place that the mention names."""
    if around.has("travel", "yearly", "leave") or (around.has("part_time") and mention.meaning not in _AWAY):
        return False
    if mention.meaning in _AWAY and (around.follows("partly") or around.leads_to("partly")):
        return True
    reach = 40 if around.earlier("at_least", 50) else 22  # "at least 60% of all work is done on site"
    if _SHARE.search(around.text, max(around.start - reach, 0), around.end + 18) and not around.has("wholly"):
        return mention.meaning != "office" or around.has("time")
    if around.has("seldom") and not around.has("weekly"):
        return False
    is_placed = in_field or mention.meaning != "office" or around.earlier("at", 25) or around.near("day", 2)
    if is_placed and around.near("often", 40):
        return True
    if around.near("weekday", 5) and not around.has("all_week", "weekend"):
        return mention.meaning != "office" or around.earlier("at", 12)
    is_weekly = in_field or around.has("weekly") or around.near("day", 18)
    days = around.counts("day", skipping=2)
    return is_placed and is_weekly and bool(days) and all(1 <= count.least < _FULL_WEEK for count in days)


def _is_whole_week(around: Around) -> bool:
    is_five = [count.least for count in around.counts("day")] == [_FULL_WEEK] and around.has("weekly")
    is_daily = around.near("every_day", 8)
    is_loosened = around.has("elsewhere", "up_to", "food") or around.near("possible", 12) or around.near("travel", 20)
    return (is_five and not is_loosened) or (is_daily and not is_loosened and not around.has("possible", "travel"))
