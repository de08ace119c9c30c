"""What the words around an amount say it is for."""

from dataclasses import dataclass
from enum import IntEnum

from jobspiders.fields.salary.amounts import Amount
from jobspiders.fields.salary.lexicon import Token

_REACH = 45  # tokens looked at before an amount
_NEAR = 7  # a cue with no more words than this between it and the amount is its label
_ENDS_PHRASE = ("stop", "plus", "comma", "and", "figure", "to", "colon", "close", "besides")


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
    near: bool = False
    perk: bool = False  # beside a word such as "housing", with no pay word closer
    periods: tuple[str, ...] = ()  # named nearby, but not attached to the figures
    words_before: int = 0
    dressed: bool = False  # followed as pay is: by "gross", "+ bonus" or "depending on"


def cue_of(tokens: list[Token], index: int) -> Cue:
    roles = tokens[index].roles
    if "decoy" in roles:
        return Cue.DECOY
    if "total" in roles:
        return Cue.TOTAL
    if "base" in roles:
        return Cue.BASE
    if "pay" in roles:
        return Cue.PAY
    if "hint" in roles:
        is_label = index + 1 == len(tokens) or "colon" in tokens[index + 1].roles
        return Cue.PAY if is_label and not tokens[index].text.lower().startswith(("offer", "biet")) else Cue.HINT
    return Cue.NONE


def lead_context(tokens: list[Token], start: int, end: int) -> Context:
    """Read back from `end` to the start of its sentence, or to `start`, for the word that governs what follows."""
    context, depth, distance = Context(), 0, 0
    for index in range(end - 1, max(start, end - _REACH) - 1, -1):
        roles = tokens[index].roles
        if "stop" in roles:
            break
        if "word" in roles:
            distance += 1 if tokens[index].text < "\u0e00" else index % 2  # a character is about half a word
            continue
        depth = max(0, depth + ("close" in roles) - ("open" in roles))
        if period := _period_at(tokens, index):
            context.periods += (period,)
        cue = cue_of(tokens, index)
        if context.cue in (Cue.PAY, Cue.BASE, Cue.TOTAL):
            if cue in (Cue.BASE, Cue.TOTAL) and context.cue is Cue.PAY and distance <= _NEAR:
                context.cue = cue
        elif cue is Cue.DECOY:
            if not _is_aside(tokens, start, index, end, depth):
                context.cue = cue
                break
        elif cue > Cue.NONE and not _is_not_subject(tokens, index):
            if index > start and "decoy" in tokens[index - 1].roles:  # "overtime rate"
                context.cue = Cue.DECOY
                break
            if cue is not Cue.HINT or context.cue is Cue.NONE:
                context.cue, context.near = cue, distance <= _NEAR
        elif "perk" in roles and not depth:
            context.perk = True
        distance += tokens[index].text[0].isalpha()
    context.words_before = distance
    return context


def _period_at(tokens: list[Token], index: int) -> str | None:
    roles = tokens[index].roles
    if "period" in roles:
        following = tokens[index + 1].roles if index + 1 < len(tokens) else {}
        is_abbreviation = len(tokens[index].text) == 2 and tokens[index].text.isascii()  # "5 pm", "Erie, PA"
        return None if is_abbreviation or "decoy" in following or "perk" in following else roles["period"]
    if "unit" not in roles or roles["unit"] == "other":
        return None
    if index and "per" in tokens[index - 1].roles:
        is_count = any("figure" in token.roles for token in tokens[max(0, index - 3) : index])
        return None if is_count or len(tokens[index].text.encode()) == 1 else roles["unit"]
    return roles["unit"] if tokens[index].text in "月월" and "figure" not in tokens[index - 1].roles else None


def _is_not_subject(tokens: list[Token], index: int) -> bool:
    """As in "on top of your salary" and "10% of base pay"."""
    for token in reversed(tokens[max(0, index - 3) : index]):
        if "besides" in token.roles:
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
        if link is None and ("plus" in roles or ("and" in roles and decoy - index == 1)):
            link = index
        if cue_of(tokens, index) >= Cue.PAY and not _is_not_subject(tokens, index):
            if depth:
                return True
            between = [token.roles for token in tokens[decoy + 1 : end]]
            resumes = any("is" in roles or "colon" in roles for roles in between)
            closed = any("comma" in roles for roles in between)
            return link is not None and resumes and (decoy - link <= 2 or closed)
    return False


def amount_context(tokens: list[Token], amount: Amount, start: int) -> Context:
    """The context of `amount`, whose own lead-in begins at token `start`."""
    context = lead_context(tokens, start, amount.first)
    context.dressed = amount.net
    if context.cue is not Cue.DECOY or _followed_by_base(tokens, amount):
        _read_tail(tokens, amount, context)
    return context


def _followed_by_base(tokens: list[Token], amount: Amount) -> bool:
    return amount.last + 1 < len(tokens) and "base" in tokens[amount.last + 1].roles


def _read_tail(tokens: list[Token], amount: Amount, context: Context) -> None:
    """Let the noun after an amount name it: "$5,000 signing bonus", "€60k base salary"."""
    labelled = context.cue >= Cue.PAY and context.near
    is_firm = labelled and (amount.is_range or amount.period is not None)
    tail = tokens[amount.last + 1 : amount.last + 9]
    in_remark = False
    for offset, token in enumerate(tail):
        roles, index = token.roles, amount.last + 1 + offset
        following = tail[offset + 1].roles if offset + 1 < len(tail) else {}
        if offset == 0 and "plus" in roles:
            context.dressed |= any("decoy" in each.roles or "perk" in each.roles for each in tail[1:4])
            context.dressed |= any(each.text.lower().startswith("benefit") for each in tail[1:4])
        if offset == 0 and "tail" in roles and len(token.text) > 2 and token.text.lower() not in ("for", "free"):
            context.dressed = True
            return
        if any(role in roles for role in _ENDS_PHRASE) or "colon" in following:
            return
        if period := _period_at(tokens, index):
            context.periods = (period, *context.periods)
        in_remark |= "tail" in roles or "open" in roles
        cue = cue_of(tokens, index)
        if cue is Cue.DECOY or "perk" in roles:
            starts_anew = token.text.istitle() or tail[0].text.istitle()
            if (is_firm and (starts_anew or in_remark or offset > 1)) or (labelled and offset > 3):
                return
            if cue is Cue.DECOY:
                context.cue = cue
                return
            context.perk = True
        elif "base" in roles or (offset == 0 and token.text.lower() in ("base", "basic", "fixe")):
            if not in_remark or context.cue is not Cue.DECOY:
                context.cue, context.near = Cue.BASE, True
            return
        elif cue in (Cue.PAY, Cue.TOTAL) and offset < 3 and "hint" not in roles and "decoy" not in following:
            context.cue, context.near = cue if cue is Cue.TOTAL else max(cue, context.cue), True
            return
