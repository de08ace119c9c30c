"""What the words around an amount say it is for."""

from dataclasses import dataclass, replace
from enum import IntEnum

from jobspiders.fields.salary.amounts import Amount
from jobspiders.fields.salary.lexicon import PLAIN_WORD, Token
from jobspiders.fields.salary.limits import is_commission, is_training_rate
from jobspiders.fields.salary.owner import (
    Owner,
    Whose,
    holder_of,
    owner_before,
    party_before,
    quotes_the_law,
    subject_of,
)

_REACH = 45  # tokens looked at before an amount
_NEAR = 7  # a cue with no more words than this between it and the amount is its label
_PERK_REACH = 10
_EXTRAS = ("decoy", "perk", "benefits")
_ENDS_PHRASE = ("stop", "plus", "comma", "and", "figure", "to", "colon", "close", "besides")
_PARTICLES = ("は", "が")  # in Japanese, these follow the subject of a sentence
_TAIL_REACH = 14  # tokens after an amount that may say what it includes, or whose it is


class Cue(IntEnum):
    DECOY = 0
    NONE = 1
    TOTAL = 2
    HINT = 3
    PAY = 4
    BASE = 5


@dataclass(slots=True)
class Context:
    cue: Cue = Cue.NONE
    gap: int = _REACH  # words between the cue and the amount
    perk: bool = False  # beside a word such as "housing", with no pay word closer
    periods: tuple[str, ...] = ()  # named nearby, but not attached to the figures
    words_before: int = 0
    after_job: bool = False  # follows a job title
    in_prose: bool = False  # runs on from the words of a sentence
    of_job: bool = False  # its sentence speaks of a job or of working hours
    dressed: bool = False  # goes with words that only pay goes with: "+ bonus" or "depending on"
    is_taxed: bool = False  # said to be gross or net, as a perk can be too
    cue_at: int | None = None  # the token that gave the cue
    is_earned: bool = False  # the cue is a verb that only wages take
    whose: Whose = Whose.UNSAID
    subject: str = ""  # the people whose money it is, who may prove to be the job's holders
    of_reader: bool = False  # its sentence says "you" or "this"
    is_hiring: bool = False  # or "we are looking for"
    is_total: bool = False  # said to include commission, tips or a bonus
    is_forecast: bool = False  # what one might make, and not what is offered
    in_training: bool = False  # paid only until the job proper begins
    # From its place in the advert.
    is_whole_line: bool = False
    at_head: bool = False
    under_label: bool = False  # whose words name neither pay nor the job
    of_other_thing: bool = False  # under a label that is not a place, a level or a shift either
    off_subject: bool = False  # in a sentence about the duties, the employer or other people

    @property
    def near(self) -> bool:
        return self.gap <= _NEAR


def cue_of(tokens: list[Token], index: int) -> Cue:
    roles = tokens[index].roles
    if "decoy" in roles:
        return Cue.NONE if _is_in_job_title(tokens, index) else Cue.DECOY
    if "total" in roles:
        return Cue.TOTAL
    if "base" in roles:
        return Cue.BASE
    if "pay" in roles:
        return Cue.PAY
    if "hint" in roles:
        is_label = index + 1 == len(tokens) or "colon" in tokens[index + 1].roles
        if not is_label or "offer" in roles:
            return Cue.HINT
        return Cue.BASE if "basic" in roles else Cue.PAY
    return Cue.NONE


def _is_in_job_title(tokens: list[Token], index: int) -> bool:
    for token in tokens[index + 1 : index + 3]:
        if "job" in token.roles:
            return True
        if not token.text.istitle():
            break
    return False


def lead_context(tokens: list[Token], start: int, end: int) -> Context:
    """Read back from `end` to the start of its sentence, or to `start`, for the word that governs what follows."""
    context, depth, distance, crossed_comma = Context(), 0, 0, False
    is_listed_with_perk = False
    for index in range(end - 1, max(start, end - _REACH) - 1, -1):
        roles = tokens[index].roles
        if roles is not PLAIN_WORD:  # most words are, and need none of these checks
            if "stop" in roles:
                break
            context.is_hiring |= "hiring" in roles
            context.of_job |= "job" in roles or "work" in roles or "hiring" in roles
            context.of_reader |= "own" in roles
            context.is_forecast |= "forecast" in roles
        if "word" in roles:
            distance += 1 if tokens[index].text < "\u0e00" else index % 2  # a character is about half a word
            continue
        crossed_comma |= "comma" in roles
        depth = max(0, depth + ("close" in roles) - ("open" in roles))
        if ("period" in roles or "unit" in roles) and (period := _period_at(tokens, index)):
            context.periods += (period,)
        cue = cue_of(tokens, index)
        if context.cue in (Cue.PAY, Cue.BASE, Cue.TOTAL):
            if cue in (Cue.BASE, Cue.TOTAL) and context.cue is Cue.PAY and distance <= _NEAR:
                context.cue = cue
            context.perk |= cue is Cue.DECOY or "perk" in roles
        elif cue is Cue.DECOY:
            if not _is_aside(tokens, start, index, end, depth):
                # Across a comma it may be only another item of a list: "401k match, $25/hr".
                context.cue, context.perk = (context.cue, True) if crossed_comma else (cue, context.perk)
                break
            is_summed = "earned" in roles and _is_added(tokens, index, end)
            context.is_total |= is_summed
            context.perk |= not is_summed
        elif cue > Cue.NONE and not ((distance > 1 or crossed_comma) and _is_not_subject(tokens, index)):
            if index > start and _names_an_extra(tokens[index - 1], tokens[index]):
                context.cue = Cue.DECOY
                break
            if cue is not Cue.HINT or context.cue is Cue.NONE:
                context.cue, context.gap, context.cue_at = cue, distance, index
                context.is_earned = "earn" in roles
                context.perk |= cue is Cue.PAY and "perk" in roles
            if cue >= Cue.PAY and _opens_label(tokens, index):
                break
        elif "perk" in roles and not depth and distance <= _PERK_REACH and not _is_in_job_title(tokens, index):
            context.perk |= not crossed_comma
            is_listed_with_perk = True
        context.is_taxed |= "net" in roles and distance <= 2
        context.after_job |= "job" in roles and distance <= 4
        distance += tokens[index].text[0].isalpha()
    context.perk |= is_listed_with_perk and not context.of_job  # but "teacher at a training centre, 28k a month"
    context.words_before = distance
    return context


def _opens_label(tokens: list[Token], index: int) -> bool:
    """Where a line break was lost after a period: "one day off a week Salary ..."."""
    return index > 0 and tokens[index].text.istitle() and "unit" in tokens[index - 1].roles


def _is_added(tokens: list[Token], extra: int, end: int) -> bool:
    """As in "salary + commission" and "pay, including tips,". "Salary and bonus" may be only a heading."""
    is_heading = end == len(tokens) or any("colon" in token.roles for token in tokens[extra:end])
    if "and" in tokens[extra - 1].roles and not is_heading:
        return True
    return any("including" in token.roles or token.text == "+" for token in tokens[max(extra - 2, 0) : extra])


def _names_an_extra(before: Token, cue: Token) -> bool:
    """As in "overtime rate", "travel pay", "coffee stipend" and "60% of salary"."""
    if "share" in before.roles:
        return True
    if "base" in cue.roles or (before.text.islower() and cue.text.istitle()):  # a new label starts
        return False
    return (
        "decoy" in before.roles
        or ("hint" in cue.roles and "perk" in before.roles)
        or ("perk" in cue.roles and "word" in before.roles and "helper" not in before.roles)
    )


def _period_at(tokens: list[Token], index: int) -> str | None:
    roles = tokens[index].roles
    if "period" in roles:
        following = tokens[index + 1].roles if index + 1 < len(tokens) else {}
        is_abbreviation = len(tokens[index].text) == 2 and tokens[index].text.isascii()  # "5 pm", "Erie, PA"
        return None if is_abbreviation or "decoy" in following or "perk" in following else roles["period"]
    if "unit" not in roles or roles["unit"] == "other":
        return None
    if index and "per" in tokens[index - 1].roles:
        is_count = any("figure" in token.roles for token in tokens[max(0, index - 3) : index + 2])
        return None if is_count or len(tokens[index].text.encode()) == 1 else roles["unit"]
    return roles["unit"] if tokens[index].text in "月월" and "figure" not in tokens[index - 1].roles else None


def _is_not_subject(tokens: list[Token], index: int) -> bool:
    """As in "on top of your salary" and "10% of your base pay"."""
    for token in reversed(tokens[max(0, index - 3) : index]):
        if "besides" in token.roles or "share" in token.roles:
            return True
        if "comma" in token.roles or "stop" in token.roles:
            break
    return False


def _is_aside(tokens: list[Token], start: int, decoy: int, end: int, depth: int) -> bool:
    """Whether a decoy only qualifies the pay, as in "The salary, excluding bonus, is"."""
    link = None
    for index in range(decoy - 1, max(start, decoy - 20) - 1, -1):
        roles = tokens[index].roles
        if "stop" in roles or ("colon" in roles and not depth):
            break
        is_listed = decoy - index == 1 and ("and" in roles or ("comma" in roles and end == len(tokens)))
        if link is None and ("plus" in roles or is_listed):
            link = index
        if (cue_of(tokens, index) >= Cue.PAY or "basic" in roles) and not _is_not_subject(tokens, index):
            if depth:
                return True
            between = [token.roles for token in tokens[decoy + 1 : end]]
            is_sum = "earned" in tokens[decoy].roles and any(
                "plus" in roles for roles in between
            )  # "base + tips + ..."
            resumes = is_sum or end == len(tokens) or any("is" in roles or "colon" in roles for roles in between)
            closed = any("comma" in roles for roles in between)
            return link is not None and resumes and (decoy - link <= 3 or closed)
    return False


def amount_context(tokens: list[Token], amount: Amount, start: int) -> Context:
    """The context of `amount`, whose own lead-in begins at token `start`."""
    opens_with_cue = "pay" in tokens[amount.first].roles  # "Minimum pay: $20"
    context = lead_context(tokens, start, amount.first + opens_with_cue)
    context.is_taxed |= amount.net
    before = tokens[amount.first - 1].text
    context.in_prose = context.words_before > 1 and (before.islower() or before in _PARTICLES)
    if amount.first > 1 and (tokens[amount.first - 1].text in "+＋" or "by" in tokens[amount.first - 1].roles):
        context.cue = Cue.DECOY
    if context.cue is Cue.DECOY and _is_named_after(tokens, amount):
        context.cue, context.perk = Cue.NONE, False
    if is_commission(tokens, amount):
        context.cue = Cue.DECOY
    if context.cue is not Cue.DECOY:
        context.in_training = is_training_rate(tokens, amount, start)
        _read_owner(tokens, amount, context)
        _read_tail(tokens, amount, context)
        _read_rest(tokens, amount, context)
    return context


def _read_owner(tokens: list[Token], amount: Amount, context: Context) -> None:
    at = context.cue_at
    if quotes_the_law(tokens, amount.first):
        owner = Owner(Whose.OTHERS)
    elif at is None or (context.cue is Cue.HINT and not context.near):
        owner = owner_before(tokens, amount.first)
    elif context.cue is Cue.HINT or "verb" in tokens[at].roles:
        owner, is_object = subject_of(tokens, at), context.gap and "purpose" not in tokens[at + 1].roles
        if (party := party_before(tokens, amount.first)).whose is Whose.OTHERS and is_object:
            owner = party  # "we pay our drivers"
    else:
        owner = holder_of(tokens, at, amount.first)
    context.whose, context.subject = owner


def _read_rest(tokens: list[Token], amount: Amount, context: Context) -> None:
    """What the rest of the sentence adds: "including tips", "in your first year", or a verb that comes last."""
    start = amount.last + 1
    start += [token.text for token in tokens[start : start + 2]] == ["+", "("]
    bracket, word, *_ = [token.roles for token in tokens[start : start + 2]] + [{}, {}]
    is_inclusive = "open" in bracket and not word.keys().isdisjoint(("base", "basic", "pay"))  # "(base + commission)"
    for index in range(start, min(amount.last + _TAIL_REACH, len(tokens))):
        roles = tokens[index].roles
        if (
            "stop" in roles
            or "currency" in roles
            or ("plus" in roles and not is_inclusive and "including" not in roles)
        ):
            break
        is_inclusive |= "including" in roles
        context.is_total |= "reckoned" in roles and _is_base_and_extra(tokens[index + 1 : index + 7])
        following = tokens[index + 1].roles if index + 1 < len(tokens) else {}
        context.is_total |= "earned" in roles and (is_inclusive or "included" in following)
        context.is_forecast |= "forecast" in roles
        if "example" in roles:
            context.whose, context.subject = Whose.OTHERS, ""
        elif "earn" in roles and index - amount.last < 3 and context.cue is Cue.NONE and context.of_reader:
            context.cue, context.gap, context.whose, context.is_earned = Cue.HINT, 0, Whose.JOB, True
        elif "work" in roles and index - amount.last < 3:
            context.of_job = True


def _is_base_and_extra(words: list[Token]) -> bool:
    """As in "base pay and bonuses"."""
    base = next((at for at, word in enumerate(words[:2]) if "base" in word.roles or "basic" in word.roles), None)
    rest = words[base + 1 : base + 4] if base is not None else []
    is_named = any("earned" in word.roles for word in rest) and not any("plus" in word.roles for word in rest[1:2])
    return is_named and rest[0].text in ("and", "plus", "+", "&")


def _is_named_after(tokens: list[Token], amount: Amount) -> bool:
    """As in "a $60,000 salary", but not in "Bonus: $9,000 Salary: $60,000"."""
    noun, *rest = [*tokens[amount.last + 1 : amount.last + 3], None]
    if noun is None:
        return False
    opens_label = rest[0] is not None and not rest[0].roles.keys().isdisjoint(("colon", "currency", "figure", "decoy"))
    return not opens_label and (
        "base" in noun.roles or "basic" in noun.roles or ("pay" in noun.roles and noun.text.islower())
    )


def _read_tail(tokens: list[Token], amount: Amount, context: Context) -> None:
    """Let the noun after an amount name it: "$5,000 signing bonus", "€60k base salary"."""
    if context.cue is Cue.NONE and (noun := _noun_after_aside(tokens, amount)):
        amount = replace(amount, last=noun - 1)
    tail = tokens[amount.last + 1 : amount.last + 9]
    if tail and "plus" in tail[0].roles:
        context.dressed |= any(not each.roles.keys().isdisjoint(_EXTRAS) for each in tail[1:4])
    elif tail and "depending" in tail[0].roles:
        context.dressed = True
        return
    elif tail and "purpose" in tail[0].roles and context.cue <= Cue.HINT and not amount.is_range:
        context.perk |= not any("job" in each.roles for each in tail[1:5])
    for offset, token in enumerate(tail):
        roles, index = token.roles, amount.last + 1 + offset
        following = tail[offset + 1].roles if offset + 1 < len(tail) else {}
        if "word" in roles:
            continue
        if not roles.keys().isdisjoint(_ENDS_PHRASE) or "colon" in following:
            return
        context.is_taxed |= "net" in roles and offset < 3
        context.perk |= "benefits" in roles and "tail" in tail[0].roles
        if period := _period_at(tokens, index):
            context.periods = (period, *context.periods)
        cue = cue_of(tokens, index)
        if cue is Cue.DECOY or ("perk" in roles and not _is_in_job_title(tokens, index)):
            if _label_outweighs(context, amount, tail, offset):
                return
            if cue is Cue.DECOY:
                context.cue = cue
                return
            context.perk = True
        elif offset < 3 and (cue is Cue.BASE or (offset == 0 and "basic" in roles)):
            context.cue, context.gap, context.is_total = Cue.BASE, 0, False
            return
        elif offset < 3 and cue in (Cue.PAY, Cue.TOTAL) and "hint" not in roles and "decoy" not in following:
            if offset == 2 and "word" in tail[1].roles and tail[0].text in ("in", "of") and not _is_usual(tail[1]):
                return  # "of your salary", "in unpaid wages"
            context.cue, context.gap = cue if cue is Cue.TOTAL else max(cue, context.cue), 0
            return


def _is_usual(word: Token) -> bool:
    return "helper" in word.roles or "kind" in word.roles


def _noun_after_aside(tokens: list[Token], amount: Amount) -> int | None:
    """As in "£30,000 (pro rata) salary"."""
    roles = [token.roles for token in tokens[amount.last + 1 : amount.last + 9]]
    close = next((number for number, each in enumerate(roles[:-1]) if "close" in each), None)
    is_named = close is not None and "open" in roles[0] and "pay" in roles[close + 1]
    return amount.last + 2 + close if is_named and close else None


def _label_outweighs(context: Context, amount: Amount, tail: list[Token], offset: int) -> bool:
    """Whether the decoy at `offset` after a labelled amount starts something else, as where line breaks were lost."""
    if context.cue < Cue.PAY or not context.near:
        return False
    if "open" in tail[0].roles:  # "(OTE)" names the amount; "(bonus on top)" does not
        return not (offset == 1 and len(tail) > 2 and "close" in tail[2].roles)
    if any(not each.roles.keys().isdisjoint(("figure", "currency")) for each in tail[offset + 1 : offset + 2]):
        return True  # it has an amount of its own
    if tail[0].text.istitle() and any("colon" in each.roles for each in tail[:4]):
        return True
    if amount.is_range or amount.period:
        return offset > 1 or tail[0].text.istitle() or tail[offset].text.istitle()
    return offset > 3
