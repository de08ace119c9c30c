"""Decides which of the amounts in a text are this job's pay."""

from enum import IntEnum
from typing import Literal

from jobspiders.fields.salary.context import Cue
from jobspiders.fields.salary.market import Market
from jobspiders.fields.salary.mentions import Mention
from jobspiders.fields.salary.settle import Settled, settle

Origin = Literal["field", "title", "text"]


class Standing(IntEnum):
    NOT_PAY = 0
    POSSIBLE = 1  # not taken by the rules alone, but enough to bear out a model's claim
    TOTAL = 2
    UNLABELLED = 3
    LABELLED = 4


def weigh(mention: Mention, origin: Origin, market: Market) -> Settled | None:
    """The salary that `mention` states, with its standing as `rank`; None when it is not pay."""
    context = mention.context
    if context.cue is Cue.DECOY:
        return None
    found = settle(mention.low, mention.high, mention.currency, mention.period, context.periods, mention.text, market)
    if not found:
        return None
    found.rank, found.label, found.quote = _standing(mention, found, origin), mention.label, mention.quote
    return found if found.rank else None


def _standing(mention: Mention, found: Settled, origin: Origin) -> Standing:
    context = mention.context
    cue = context.cue
    if context.perk and not (
        found.is_wage and (cue >= Cue.PAY or origin != "text" or context.dressed or _is_working_time(mention))
    ):
        return Standing.NOT_PAY
    if origin == "field" or cue >= Cue.PAY or cue is Cue.TOTAL:
        standing = _labelled(mention, found, origin)
        return min(standing, Standing.TOTAL) if cue is Cue.TOTAL else standing
    if mention.period == "other" and cue is Cue.HINT and context.near and mention.currency:
        return Standing.POSSIBLE
    looks_like_money = mention.currency or (mention.period and (mention.scaled or cue is Cue.HINT))
    if not found.is_wage or not (looks_like_money or (mention.scaled and mention.is_range and origin == "title")):
        return Standing.NOT_PAY
    if origin == "title" or context.dressed or _is_working_time(mention):
        return Standing.UNLABELLED
    signs = (mention.period is not None) + mention.is_range + mention.alone + (cue is Cue.HINT and context.near)
    if signs >= 2:
        return Standing.UNLABELLED
    return Standing.POSSIBLE if mention.period or cue is Cue.HINT else Standing.NOT_PAY


def _is_working_time(mention: Mention) -> bool:
    """Little but work is paid by the hour or the day."""
    return mention.period in ("hour", "day")


def _labelled(mention: Mention, found: Settled, origin: Origin) -> Standing:
    context = mention.context
    near = context.near or origin == "field"
    if origin != "field" and found.is_trifle and (context.words_before > 1 or not mention.currency):
        return Standing.NOT_PAY
    if mention.currency:
        if found.is_wage:
            return Standing.LABELLED
        return Standing.UNLABELLED if near else Standing.POSSIBLE if mention.is_range else Standing.NOT_PAY
    size = mention.high or mention.low or 0
    is_whole_field = origin == "field" and mention.alone and not context.words_before
    is_rate = found.is_wage and (is_whole_field or "period" not in found.inferred or size % 1)
    if not (mention.period or size >= 1000 or is_rate):
        return Standing.NOT_PAY
    if mention.text.isdecimal() and context.gap > 1 and not is_whole_field:  # as likely a postcode or a reference
        return Standing.NOT_PAY
    if near or (found.is_wage and (mention.period or mention.is_range)):
        return Standing.LABELLED if found.is_wage else Standing.UNLABELLED
    return Standing.POSSIBLE
