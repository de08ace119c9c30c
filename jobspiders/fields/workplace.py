"""Whether a job is remote, hybrid or on site: from a platform's field, its places, its title or its text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from jobspiders.fields import stated
from jobspiders.fields.advert import Around, Labelled, Mention, Scope, advert_of, short_text, words_aside
from jobspiders.fields.evidence import MOST_MENTIONS, Statement, Weight, firmest, quote_for
from jobspiders.fields.field import Field, Finding
from jobspiders.fields.workweek import AWAY, is_part_of_week, is_whole_week
from jobspiders.items import Job, Place, Workplace
from jobspiders.text.words import key

_KINDS: tuple[Workplace, ...] = ("remote", "hybrid", "onsite")  # the freest arrangement on offer is the job's
_NAMED: dict[str, Workplace] = {"remote": "remote", "home": "remote", "hybrid": "hybrid", "onsite": "onsite"}
_RULED_OUT = "not remote"
_OF_ATTENDANCE = ("day", "often", "every_day", "weekday", "job_is", "you_work", "based", "at_home")
_SHORT_NOTE = 30  # characters, as of "Full time (not remote)"

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLACE_PARTS = re.compile(r"[;|/,()]| or | - ")
_CHOICE = re.compile(r" (?:or|oder|ou|o|или) ", re.IGNORECASE)
_PAIR = re.compile(r" [a-z]+(?: ?/ ?|-| and | & )[a-z]+")  # "analyst/developer"
_AS_NOUN = re.compile(r"a hybrid(?::| (?:role|position|job) across [a-z]+ and )")
_PAIR_OF_TRADES = re.compile(r" [A-Z]{2,3} and [a-z]+ (?:role|position)")
# "... role covering payroll and HR." Teams, terms and managers come with an article or a preposition.
_ENDS_IN_PAIR = re.compile(
    r" (?:role|position|job),? (?:that|(?!(?:offer|requir|allow|provid|work|giv)ing)[a-z]+ing)"
    r"(?: (?!(?:our|the|an?|to|with|offers|requires|allows|provides|gives)\b)\w+){1,6} and \w+(?: \w+)?\.?$"
)
_IN_PLACE = re.compile(r"\b(?:in|at|from|near|out of) (?:the |our )?[A-Z]")
_FROM_PLACE = re.compile(r"(?: \w+){0,5} (?:in|from) (?:the )?(?:[A-Z]|following|other|all|every|some|certain|these)")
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
    # Some systems file every job that has no office of its own under "Remote".
    is_open = not placed or any(map(_rules_out_remote, advert_of(job).mentions("workplace")[:MOST_MENTIONS]))
    found = _settle(_statements(job)) if is_open else None
    if placed and (not found or found.value == "remote"):
        return Finding(placed[0], posting.source_of("places"), placed[1])
    if found and found.weight == Weight.WEAK:
        job.doubt("workplace", "the advert only implies it")
    return found and Finding(found.value, "text", found.quote)


def _rules_out_remote(mention: Mention) -> bool:
    """By denying it, or by putting the whole of this job on site."""
    if mention.meaning in AWAY:
        return _is_denied(mention) and _ruling_out(mention, _weight(mention, mention.around)) is not None
    if mention.meaning not in ("onsite", "office"):
        return False
    around = mention.around
    is_whole = is_whole_week(around) or around.follows("wholly") or around.leads_to("only")
    is_whole |= around.earlier("only", 12) or (mention.meaning == "onsite" and around.later("every_day", 30))
    is_whole |= mention.meaning == "onsite" and mention.label in words_aside("workplace", "labels") and around.is_tag
    is_whole |= mention.meaning == "onsite" and around.follows("job_is", across="qualifier")
    is_of_job = around.has("job_is", "this_job", "you_work") or len(around.text) < _SHORT_NOTE
    is_of_job |= around.earlier("job", 25) or around.earlier("you", 25)
    return is_whole and is_of_job and not around.has("elsewhere", "travel") and not mention.scope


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
        elif mention.meaning not in ("other", "attendance") and not _is_denied(mention):
            is_part = mention.meaning != "anywhere" and is_part_of_week(mention, in_field=True)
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
    if best.keys() == {"remote", "onsite"} and _CHOICE.search(quote := best["onsite"].quote):
        return best["remote"] if best["remote"].quote == quote else None
    denial = next(iter(firmest(each for each in statements if each.value == _RULED_OUT)), None)
    if denial and all(each.weight < denial.weight and each.value == "remote" for each in best.values()):
        return None if any(each.value == "hybrid" for each in named) else Statement("onsite", Weight.WEAK, denial.quote)
    return best.popitem()[1] if len(best) == 1 else None


def _statements(job: Job) -> list[Statement]:
    advert = advert_of(job)
    mentions = [each for each in advert.mentions("workplace") if each.meaning != "other"]
    if any(each.meaning == "anywhere" for each in mentions) and short_text(job.title or "").around(0, 0).has("lessons"):
        mentions = [each for each in mentions if each.meaning != "anywhere"]  # an agency places a teacher anywhere
    is_alone = all(each.meaning in ("office", "onsite", "anywhere", "attendance") for each in mentions)
    tags = job.description.tags[:MOST_MENTIONS] if job.description else []  # "#LI-Hybrid", by which LinkedIn files it
    return [
        *filter(None, (_statement(mention, is_alone) for mention in mentions[:MOST_MENTIONS])),
        *(Statement(kind, Weight.PLAIN, tag) for tag in tags if (kind := _named_in(tag))),
        *filter(None, map(_labelled, advert.labelled(words_aside("workplace", "place_labels"))[:MOST_MENTIONS])),
    ]


def _labelled(line: Labelled) -> Statement | None:
    """A value that says nothing in prose: "Place of work: office", "Location: worldwide"."""
    value = key(line.value) if len(line.value) < _SHORT_NOTE else ""
    if value in words_aside("workplace", "nowhere"):
        return Statement("remote", Weight.PLAIN, line.quote)
    return Statement("onsite", Weight.WEAK, line.quote) if value in words_aside("workplace", "onsite") else None


def _statement(mention: Mention, is_alone: bool) -> Statement | None:
    """`is_alone` is true when the advert names no arrangement but the office."""
    meaning, around = mention.meaning, mention.around
    if _has_other_sense(mention):
        return None
    weight = _weight(mention, around)
    if _is_denied(mention):
        return _ruling_out(mention, weight)
    if meaning == "attendance":
        is_weekly = (around.has("weekly") and around.near("day", 12)) or around.near("often", 12)
        return Statement("hybrid", Weight.WEAK, mention.quote) if is_weekly and is_part_of_week(mention) else None
    if meaning == "anywhere":
        return _anywhere(mention, weight)
    if weight < Weight.FIRM and _is_about_others(mention):
        return None
    if weight <= Weight.WEAK and around.has("depends"):
        return None
    is_excused = mention.label in words_aside("workplace", "labels") or (meaning == "home" and around.has("possible"))
    if around.text.endswith("?") and around.earlier("seeking", 15) and around.leads_to("job", across="qualifier"):
        is_excused, weight = True, Weight.WEAK  # "Looking for a remote job?" offers one
    if mention.scope & (Scope.CONDITIONAL | Scope.EXCLUDED) and not is_excused:
        return None
    if meaning != "hybrid" and is_part_of_week(mention):
        is_sure = around.has("day", "often", "weekday", "shared") or weight >= Weight.PLAIN or meaning == "home"
        return Statement("hybrid", max(weight, Weight.PLAIN) if is_sure else Weight.WEAK, mention.quote)
    if meaning in AWAY:
        return _away(mention, weight)
    if meaning != "hybrid":
        return _on_site(mention, weight, is_alone)
    return Statement("hybrid", weight, mention.quote) if weight or around.has("work", "job") else None


def _has_other_sense(mention: Mention) -> bool:
    meaning, around = mention.meaning, mention.around
    if meaning == "office" and not around.has(*_OF_ATTENDANCE):
        return True
    if around.leads_to("not_workplace", across="job"):
        is_barred = around.leads_to("people") and around.earlier("this_job") and around.earlier("not", 16)
        if not is_barred and not (_names_holder(around) and around.earlier("seeking", 35)):
            return True
    if around.earlier("selection", 50) and not around.has("job_is", "this_job"):  # "our interviews are fully remote"
        return True
    if meaning == "onsite":
        return around.near("channel", 20) and not around.has("job", "day")  # "by phone or in person"
    return meaning == "hybrid" and _is_mix_of_duties(around)


def _is_mix_of_duties(around: Around) -> bool:
    """A hybrid of two things, neither of them a place or a time: "a hybrid role, half teaching and half research"."""
    if around.has("office", "at_home", "day", "weekly", "weekday", "based") or around.leads_to("arrangement"):
        return False
    if _PAIR.match(around.text, around.end) and not any(map(around.leads_to, ("qualifier", "job", "tag"))):
        return True
    if _AS_NOUN.match(around.text, max(around.start - 2, 0)) or _PAIR_OF_TRADES.match(around.text, around.end):
        return True
    is_placed = _IN_PLACE.search(around.text, around.end) is not None
    is_two = around.later("two_trades", 45) or around.text.count("%", around.end) > 1
    is_two |= _ENDS_IN_PAIR.match(around.text, around.end) is not None
    return is_two and around.near("job", 12) and not is_placed


def _is_about_others(mention: Mention) -> bool:
    around = mention.around
    if around.earlier("experience", 60) or around.later("experience", 6):
        return True
    if mention.meaning != "hybrid" and around.near("if_needed", 12) and not around.has("weekly"):
        return True
    return not around.has("day") and (Scope.OTHERS in mention.scope or around.near("wares", 30))


def _anywhere(mention: Mention, weight: Weight) -> Statement | None:
    """ "This role can be based anywhere in Spain", "a virtual position"."""
    around = mention.around
    is_tied = weight == Weight.FIRM and (around.leads_to("job") or around.follows("job_is", across="qualifier"))
    is_tied |= mention.label in words_aside("workplace", "place_labels") and around.opens_clause
    if not is_tied or around.has("travel", "office", "yearly") or mention.scope & Scope.CONDITIONAL:
        return None
    return Statement("remote", Weight.WEAK, mention.quote)


def _ruling_out(mention: Mention, weight: Weight) -> Statement | None:
    around = mention.around
    is_of_job = weight >= Weight.WEAK or around.has("job", "work", "possible") or len(around.text) < _SHORT_NOTE
    is_of_job |= around.has("unwanted") or (around.leads_to("jobs") and around.follows("not"))
    is_supposed = Scope.CONDITIONAL in mention.scope and mention.answer is None and not around.has("unwanted_if")
    if mention.meaning not in AWAY or not is_of_job or around.follows("wholly") or is_supposed:
        return None
    if around.has("leave") or around.later("outside", 25) or _FROM_PLACE.match(around.text, around.end):
        return None  # it is ruled out only in some places
    return Statement(_RULED_OUT, Weight.FIRM if around.earlier("job_is", 12) else Weight.PLAIN, mention.quote)


def _away(mention: Mention, weight: Weight) -> Statement | None:
    around, is_home = mention.around, mention.meaning == "home"
    # "A month of remote work each year".
    if (weight < Weight.FIRM and around.has("yearly")) or (around.has("leave") and not around.has("job", "job_is")):
        return None
    if is_home and Scope.PERK in mention.scope and mention.section.kind != "benefits":  # an allowance for one
        return None
    if around.follows("wholly", across="at") or around.leads_to("wholly"):
        return Statement("remote", max(weight, Weight.WEAK), mention.quote)
    if around.follows("mainly") and around.has("work", "job"):
        return Statement("remote", max(weight, Weight.WEAK), mention.quote)
    if is_home and weight < Weight.FIRM and mention.advert.language == "en":  # a room, or a head office
        return None
    # Where working from home is offered as a perk, or beside the office, the job has an office too.
    is_perk = is_home and (around.has("possible") or mention.section.kind == "benefits")
    if is_perk or (weight <= Weight.WEAK and around.near("office", 40) and around.has("mix")):
        return Statement("hybrid", Weight.WEAK, mention.quote)
    # "Flexibility for remote work" says not how much.
    is_flexible = weight == Weight.WEAK and (around.earlier("mix", 40) or around.later("mix", 6))
    is_optional = around.near("possible", 25) and not (around.leads_to("job") and around.earlier("this_job"))
    is_optional &= not (around.leads_to("job") and around.earlier("seeking", 15))
    if is_flexible or is_optional or (is_home and weight < Weight.FIRM):
        weight = Weight.HINT
    return Statement("remote", weight, mention.quote) if weight or around.has("work", "job") else None


def _on_site(mention: Mention, weight: Weight, is_alone: bool) -> Statement | None:
    around = mention.around
    if is_whole_week(around):
        return Statement("onsite", Weight.FIRM if around.has("day") else Weight.PLAIN, mention.quote)
    is_always = around.near("all_week", 8) or (around.earlier("only", 12) and around.earlier("job", 25))
    if mention.meaning == "onsite" and is_always and not around.has("elsewhere"):
        return Statement("onsite", max(weight, Weight.PLAIN), mention.quote)
    if mention.meaning == "office":
        # "The role is based in our Leeds office" says it only of an advert that names no other arrangement.
        is_own = around.earlier("job_is", 60) or around.earlier("you_work", 60)
        is_own |= around.earlier("based", 35) and (around.earlier("this_job") or around.later("you", 6))
        is_placed = around.earlier("at", 30) and is_own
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
        is_of_work = around.leads_to("arrangement", across="qualifier") or around.near("work", 12)
        is_of_work |= around.near("arrangement", 3)
        return Weight.PLAIN if is_of_work or around.has("day", "office") else Weight.HINT
    if around.follows("wholly") or around.leads_to("wholly"):
        return Weight.WEAK if mention.section.kind == "company" else Weight.PLAIN
    is_of_work = around.follows("work") or around.leads_to("work") or around.near("arrangement", 1)
    is_of_work |= around.follows("we_are", across="qualifier")
    is_of_work |= mention.meaning == "remote" and (around.leads_to("setting") or around.follows("joining", "qualifier"))
    return Weight.WEAK if is_of_work or "work" in mention.words.lower() else Weight.HINT


def _names_holder(around: Around) -> bool:
    """A capital starts the name of the job: "an on-site Kite Tester"."""
    return around.text[around.end + 1 : around.end + 2].isupper() and around.text[around.end] == " "


def _is_denied(mention: Mention) -> bool:
    if mention.after(8).split() in (["no"], ["nein"], ["non"], ["нет"]) or mention.answer is False:
        return True
    around = mention.around
    if around.later("unwanted", 15) or around.earlier("unwanted_if", 60):
        return True
    return (around.earlier("not", 22) or around.later("not", 45)) and Scope.DENIED in mention.scope
