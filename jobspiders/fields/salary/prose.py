"""Weighs the evidence that an amount is this job's pay. Without any, it is not."""

from enum import IntEnum
from typing import Literal

from jobspiders.fields.salary.context import Cue
from jobspiders.fields.salary.market import Market
from jobspiders.fields.salary.mentions import Mention
from jobspiders.fields.salary.owner import Whose
from jobspiders.fields.salary.settle import Settled, settle

Origin = Literal["field", "title", "text"]

_WIDEST_BAND = 3  # a range wider than this looks more like the sizes of deals than like one job's pay


class Standing(IntEnum):
    NOT_PAY = 0
    POSSIBLE = 1  # not taken by the rules alone, but enough to bear out a model's claim
    TOTAL = 2
    UNLABELLED = 3
    LABELLED = 4


def weigh(mention: Mention, origin: Origin, market: Market) -> Settled | None:
    """The salary that `mention` states, with its standing as `rank`; None when it is not pay."""
    context = mention.context
    if context.cue is Cue.DECOY or context.whose is Whose.OTHERS:
        return None
    found = settle(mention.low, mention.high, mention.currency, mention.period, context.periods, mention.text, market)
    if not found:
        return None
    found.rank, found.label, found.quote = _standing(mention, found, origin), mention.label, mention.quote
    found.doubt = mention.doubt
    if mention.is_total or (context.is_forecast and context.is_earned):
        found.salary["basis"] = "total"
        is_offer = origin == "field" or context.cue >= Cue.PAY or not context.is_forecast
        found.rank = min(found.rank, Standing.TOTAL if is_offer else Standing.POSSIBLE)
    return found if found.rank else None


def _standing(mention: Mention, found: Settled, origin: Origin) -> Standing:
    context = mention.context
    is_labelled = origin == "field" or context.cue in (Cue.PAY, Cue.BASE, Cue.TOTAL)
    if context.perk:
        is_hourly_wage = mention.period == "hour" and (found.is_ample or mention.alone)
        is_plainly_pay = is_labelled or origin == "title" or context.dressed or is_hourly_wage
        if not (found.is_wage and is_plainly_pay):
            return Standing.NOT_PAY
    standing = _labelled(mention, found, origin) if is_labelled else _unlabelled(mention, found, origin)
    is_listed_band = _is_band(mention) and found.is_ample and not context.in_prose
    is_unproven = context.whose is Whose.UNPROVEN and origin == "text" and not is_listed_band
    is_passing = context.in_training and origin == "text"
    return min(standing, Standing.POSSIBLE) if context.off_subject or is_unproven or is_passing else standing


def _unlabelled(mention: Mention, found: Settled, origin: Origin) -> Standing:
    """With no pay word to name it, an amount must be the size of a wage, and something must tie it to the job."""
    context = mention.context
    is_hinted = context.cue is Cue.HINT and context.near
    if mention.period == "other" and is_hinted and mention.currency:
        return Standing.POSSIBLE
    looks_like_money = mention.currency or (mention.period and (mention.scaled or is_hinted))
    if not found.is_wage or not (looks_like_money or (mention.scaled and mention.is_range and origin == "title")):
        return Standing.NOT_PAY
    if origin == "title" or _is_said_of_job(mention, found) or _is_listed_as_fact(mention, found):
        return Standing.UNLABELLED
    return Standing.POSSIBLE if mention.period or context.cue is Cue.HINT else Standing.NOT_PAY


def _is_said_of_job(mention: Mention, found: Settled) -> bool:
    """In a sentence: "you will earn ...", "we offer ...", "cleaners wanted at ..."."""
    context = mention.context
    is_hinted = context.cue is Cue.HINT and context.near and context.whose is Whose.JOB
    if is_hinted and context.is_earned and found.is_ample:
        return True
    if context.whose is Whose.UNKNOWN or not (is_hinted or context.of_job or (context.after_job and context.in_prose)):
        return False
    signs = (mention.period is not None, _is_band(mention), mention.alone, is_hinted)
    is_opening = mention.high is None and found.is_ample  # "this role starts at"
    return _is_dressed(mention, found) or is_opening or _is_time_rate(mention, found) or sum(signs) >= 2


def _is_listed_as_fact(mention: Mention, found: Settled) -> bool:
    """Outside any sentence, as adverts list their terms: "£40k-£45k + bonus"."""
    context = mention.context
    is_dressed = _is_dressed(mention, found)
    if (context.in_prose or (context.of_other_thing and mention.period != "hour")) and not is_dressed:
        return False
    is_tied = context.of_reader or context.of_job or context.cue is Cue.HINT or mention.is_range or context.dressed
    if context.in_prose and mention.period and not is_tied:  # much else is said to be gross or net
        return False
    if _is_time_rate(mention, found) or (_is_band(mention) and (mention.alone or mention.period or is_dressed)):
        return True
    if context.under_label:
        return False
    is_headline = context.after_job or (context.is_whole_line and context.at_head) or mention.low is None
    return is_dressed or (mention.alone and (mention.period is not None or (is_headline and found.is_ample)))


def _is_dressed(mention: Mention, found: Settled) -> bool:
    context = mention.context
    is_regular = found.is_ample and bool(mention.period or context.periods)
    return context.dressed or (context.is_taxed and (is_regular or mention.is_range or not context.words_before))


def _is_time_rate(mention: Mention, found: Settled) -> bool:
    """Little but work is paid by the hour, or so well by the day."""
    return mention.period == "hour" or (mention.period == "day" and found.is_ample)


def _is_band(mention: Mention) -> bool:
    return mention.is_range and (mention.high or 0) <= (mention.low or 0) * _WIDEST_BAND


def _labelled(mention: Mention, found: Settled, origin: Origin) -> Standing:
    context = mention.context
    in_field = origin == "field"
    is_near = in_field or context.near
    if not in_field and found.is_far_off and (context.words_before > 1 or not mention.currency):
        return Standing.NOT_PAY
    if mention.currency:
        if found.is_wage:
            return Standing.LABELLED
        # An odd size or an unknown period takes a closer label.
        if in_field or context.gap <= 3 or (is_near and mention.is_range):
            return Standing.UNLABELLED
        return Standing.POSSIBLE if is_near or mention.is_range else Standing.NOT_PAY
    size = mention.high or mention.low or 0
    is_whole_field = in_field and mention.alone and not context.words_before
    is_rate = found.is_wage and (is_whole_field or "period" not in found.inferred or size % 1)
    if not (mention.period or size >= 1000 or is_rate):
        return Standing.NOT_PAY
    if mention.text.isdecimal() and context.gap > 1 and not is_whole_field:  # as likely a postcode or a reference
        return Standing.NOT_PAY
    if is_near or (found.is_wage and (mention.period or mention.is_range)):
        return Standing.LABELLED if found.is_wage else Standing.UNLABELLED
    return Standing.POSSIBLE
