"""Finds every amount of money in a text, with what its sentence and its heading say about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from jobspiders.fields.salary.amounts import Amount, find_amounts
from jobspiders.fields.salary.context import Context, Cue, amount_context, lead_context
from jobspiders.fields.salary.lexicon import PLAIN_WORD, Token, tokenize
from jobspiders.fields.salary.owner import Whose
from jobspiders.fields.salary.passages import has_pay_word, line_start, passages

_MINIMUM = re.compile(r"\bmin(?:imum)?\b", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bmax(?:imum)?\b", re.IGNORECASE)
# "- M6", "to Lecturer B", "top of the scale"
_TO_POINT = re.compile(
    r"\)?,? ?(?:[-–] ?[A-Z]{1,3}\d\d?|to (?:[A-Z][a-z]+ ){1,2}(?:[A-Z]|[IV]+)"
    r"|top of (?:the )?(?:scale|range|band)):? \(?"
)
_HEADING_LINES, _HEADING_LENGTH = 4, 90
_LONGEST_STEP = 40  # characters between two points of a scale
_MOST_MENTIONS = 400
_LONGEST_PASSAGE = 6000  # an unbroken run of figures longer than this is data, not an advert


@dataclass(slots=True)
class Mention:
    low: Decimal | None
    high: Decimal | None
    currency: str | None
    period: str | None
    context: Context
    text: str  # the amount's own words
    quote: str  # its sentence
    label: str  # the words that may say which region it is for
    span: tuple[int, int]
    scaled: bool = False
    alone: bool = False  # an item by itself, not part of a sentence
    doubt: str | None = None

    @property
    def is_total(self) -> bool:
        return self.context.cue is Cue.TOTAL or self.context.is_total

    @property
    def is_range(self) -> bool:
        return self.low is not None and self.high is not None and self.low != self.high


def find_mentions(text: str, *, every_figure: bool = False) -> list[Mention]:
    """`every_figure` also reads small bare numbers, which only a pay field can mean as money."""
    found: list[Mention] = []
    for start, end in passages(text, every_figure):
        if end - start <= _LONGEST_PASSAGE:
            _read_passage(text, start, end, found)
        if len(found) > _MOST_MENTIONS:
            break
    return found


def _read_passage(text: str, start: int, end: int, found: list[Mention]) -> None:
    passage = text[start:end]
    tokens = tokenize(passage)
    amounts = find_amounts(tokens)
    previous: Amount | None = None
    for position, amount in enumerate(amounts):
        opening = previous.last + 1 if previous else 0
        context = amount_context(tokens, amount, opening)
        first, last = _sentence(tokens, amount)
        until = min(last, amounts[position + 1].first - 1) if position + 1 < len(amounts) else last
        left, right = tokens[amount.first].start, tokens[amount.last].end
        mention = Mention(
            amount.low,
            amount.high,
            amount.currency,
            amount.period,
            context,
            text=passage[left:right],
            quote=passage[tokens[first].start : tokens[last].end],
            label=_label(passage, tokens, amount, max(first, opening), until, is_last=until == last),
            span=(start + left, start + right),
            scaled=amount.scale > 1,
            alone=_stands_alone(tokens, amount, context),
        )
        if previous and found and _is_top_of(found[-1], mention, tokens[opening : amount.first], text):
            previous = amount
            continue
        if previous and previous.last >= first and found:
            _follow_on(mention, found, tokens[opening : amount.first])
        elif first == 0 and context.cue is not Cue.DECOY:
            _read_headings(text, start, mention, found[-1] if found else None)
        if not _closes_range(text, mention, found):
            found.append(mention)
        if amount.currency or amount.period or amount.size >= 100:
            previous = amount


def _stands_alone(tokens: list[Token], amount: Amount, context: Context) -> bool:
    """Whether the amount is an item by itself rather than a part of a sentence."""
    before = tokens[amount.first - 1].text
    is_set_off = not context.words_before or not before[-1].isalpha() or (amount.is_range and not before.islower())
    following = tokens[amount.last + 1] if amount.last + 1 < len(tokens) else None
    runs_on = following is not None and following.text.islower() and "tail" not in following.roles
    return (
        is_set_off
        and context.words_before <= (14 if amount.is_range else 8)
        and (context.dressed or context.is_taxed or not runs_on)
    )


def _sentence(tokens: list[Token], amount: Amount) -> tuple[int, int]:
    first, last = amount.first, amount.last
    while first and amount.first - first < 50 and "stop" not in tokens[first - 1].roles:
        first -= 1
    while last + 1 < len(tokens) and last - amount.last < 25 and "stop" not in tokens[last + 1].roles:
        last += 1
    return first, last


def _label(passage: str, tokens: list[Token], amount: Amount, first: int, last: int, *, is_last: bool) -> str:
    """The words before an amount and those after it that are its own: "Denver: $90k", "$90k in Denver, $80k in"."""
    for index in range(first, amount.first if first else 0):
        if "comma" in tokens[index].roles or "and" in tokens[index].roles or "close" in tokens[index].roles:
            trails_previous = "tail" in tokens[first].roles or "open" in tokens[first].roles
            first = index if trails_previous else first
            break
    if not is_last and last > amount.last:
        after = tokens[amount.last + 1].roles
        ends = (index for index in range(amount.last + 1, last) if "comma" in tokens[index].roles)
        last = next(ends, last) if "tail" in after or "open" in after else amount.last
    return passage[tokens[first].start : tokens[last].end]


def _is_top_of(bottom: Mention, top: Mention, between: list[Token], text: str) -> bool:
    """Join two amounts with only an unknown word between them, or none: one bound would pass for the whole pay."""
    if len(between) > 1 or bottom.is_range or top.is_range or not (bottom.low and bottom.high and top.high and top.low):
        return False
    gap = text[bottom.span[1] : top.span[0]]
    is_link = not between or "and" in between[0].roles or (between[0].roles is PLAIN_WORD and len(gap) < 12)
    if not is_link or gap != gap.lower() or "\n" in gap or "\t" in gap or top.context.cue is Cue.DECOY:
        return False
    if not top.currency or bottom.currency not in (None, top.currency) or bottom.period not in (None, top.period):
        return False
    if not bottom.low < top.high <= bottom.low * 4 or bottom.text.isdecimal():  # a bare number may be a year
        return False
    bottom.high, bottom.currency, bottom.period = top.high, top.currency, top.period
    bottom.span, bottom.doubt = (bottom.span[0], top.span[1]), "two amounts were read as a range, by their order alone"
    bottom.text = text[bottom.span[0] : bottom.span[1]]
    return True


def _follow_on(mention: Mention, found: list[Mention], between: list[Token]) -> None:
    """A later amount in one sentence is an extra, the same pay again, or one more of the same kind."""
    context, earlier = mention.context, found[-1]
    is_labelled = (context.cue >= Cue.PAY or context.cue is Cue.TOTAL) and context.near
    if context.cue is Cue.DECOY or (is_labelled and not _is_label_taken(between)):
        return
    context.perk &= not earlier.context.in_training  # the word "training" was the earlier amount's
    is_extra = any("plus" in token.roles for token in between)
    is_restated = any("open" in token.roles for token in between[-3:]) and len(between) <= 4
    is_theirs = earlier.context.whose is Whose.OTHERS and context.whose is not Whose.JOB
    if earlier.context.cue is Cue.DECOY or is_extra or is_restated or is_theirs:
        context.cue = Cue.DECOY
    elif not context.perk and _is_comparable(mention, earlier):
        _inherit(mention, earlier)
        if len(between) <= 2 and mention.period:  # "$900 / £700 a week"
            for sibling in found[-4:]:
                if mention.span[0] - sibling.span[1] < 40:
                    sibling.context.periods = (mention.period, *sibling.context.periods)


def _is_label_taken(between: list[Token]) -> bool:
    """The only pay noun between two amounts names the first: "$900 in wages and maybe $4,000"."""
    nouns = [at for at, token in enumerate(between) if not token.roles.keys().isdisjoint(("pay", "base", "total"))]
    return nouns == [1] and len(between) > 2 and "tail" in between[0].roles and "and" in between[2].roles


def _is_comparable(one: Mention, other: Mention) -> bool:
    if bool(one.currency) != bool(other.currency):
        return False
    sizes = sorted(each.high or each.low or 0 for each in (one, other))
    return one.currency != other.currency or sizes[1] <= sizes[0] * 4


def _inherit(mention: Mention, earlier: Mention) -> None:
    periods = (*mention.context.periods, *filter(None, [earlier.period]), *earlier.context.periods[:2])
    own = mention.context
    mention.context = replace(earlier.context, periods=periods, dressed=own.dressed, in_training=own.in_training)


def _read_headings(text: str, start: int, mention: Mention, earlier: Mention | None) -> None:
    """Labels often stand on their own line above the figures, or above a list of regional ranges."""
    context = mention.context
    if context.words_before > 12 or context.perk or (context.cue >= Cue.PAY and mention.period):
        return
    for distance, (opening, line) in enumerate(_lines_above(text, start)):
        if earlier and earlier.span[1] > opening:
            is_next_item = earlier.alone and mention.alone and _is_comparable(mention, earlier)
            if is_next_item and context.cue < Cue.PAY and earlier.context.cue is not Cue.DECOY:
                _inherit(mention, earlier)
            return
        is_own_label = not distance and not context.words_before
        if not (is_own_label or len(line) <= _HEADING_LENGTH or line.endswith(":")):
            return
        if is_own_label and len(line) <= _HEADING_LENGTH:
            mention.label = f"{line} {mention.label}"
        may_disown = not distance and (line.endswith(":") or (is_own_label and len(line.split()) <= 4))
        if not (may_disown or has_pay_word(line)):
            continue
        tokens = tokenize(line.rstrip("."))
        heading = lead_context(tokens, 0, len(tokens))
        if heading.cue is Cue.DECOY:
            if may_disown and context.cue is Cue.NONE:
                context.cue = Cue.DECOY
            return
        context.perk |= may_disown and heading.perk and heading.cue is Cue.NONE
        if heading.cue in (Cue.PAY, Cue.BASE, Cue.TOTAL):
            context.periods += heading.periods
            if context.cue in (Cue.NONE, Cue.HINT) and (mention.alone or mention.is_range):
                context.cue, context.gap = heading.cue, heading.gap + context.words_before + 4 * distance
                context.is_total |= heading.is_total
                if text.startswith(quote := f"{line}\n{mention.quote}", opening):
                    mention.quote = quote
            return


def _lines_above(text: str, start: int) -> Iterator[tuple[int, str]]:
    for _ in range(_HEADING_LINES):
        if start < 2 or text[start - 1] != "\n":
            return
        end, start = start - 1, line_start(text, start - 1)
        if line := text[start:end].strip():
            yield start, line


def _is_step(gap: str) -> bool:
    """Whether the words between two amounts lead to a higher point of a scale: ") to Band 6 point 9 ("."""
    if len(gap) > _LONGEST_STEP or "\n" in gap:
        return False
    if _TO_POINT.fullmatch(gap):
        return True
    roles = [token.roles for token in tokenize(gap) if token.text[0].isalnum() or "to" in token.roles]
    roles = roles[gap.startswith("s ") :]  # "$70,000s"
    if len(roles) < 2 or "to" not in roles[0]:
        return any("rising" in each for each in roles) and "to" in roles[-1]
    is_point = "figure" in roles[-1] and gap.startswith(" to ") and len(roles) > 2
    return is_point or (len(roles) == 2 and "part" in roles[1]) or any("grade" in each for each in roles)


def _closes_range(text: str, top: Mention, found: list[Mention]) -> bool:
    """Join bounds that are written apart: "Minimum: $40,000 ... Maximum: $55,000", "from $20 in Ohio up to $28"."""
    recent = [each for each in found[-2:] if each.context.cue is not Cue.DECOY]
    bottom = next((each for each in reversed(recent) if each.high is None or _MINIMUM.search(each.label)), None)
    points = (each for each in recent if each.currency and _is_step(text[each.span[1] : top.span[0]]))
    bottom = bottom or next(points, None)
    if not bottom or bottom.is_range or top.is_range or top.context.cue is Cue.DECOY or top.context.perk:
        return False
    if not bottom.low or not top.high or not bottom.low < top.high <= bottom.low * 5:
        return False
    gap = text[bottom.span[1] : top.span[0]] if top.span[0] - bottom.span[1] < 120 else None
    if gap is None or (top.period and bottom.period and top.period != bottom.period):
        return False
    if top.currency != bottom.currency and top.currency and top.currency.isupper():
        return False
    closes = _MAXIMUM.search(gap + top.text) or (
        "\n" not in gap and ". " not in gap and (top.low is None or gap.rstrip().endswith(" to") or _is_step(gap))
    )
    if not closes:
        return False
    if found[-1] is not bottom:
        found.pop()  # the midpoint
    bottom.high, bottom.period, bottom.span = top.high, bottom.period or top.period, (bottom.span[0], top.span[1])
    bottom.text = bottom.quote = text[bottom.span[0] : bottom.span[1]]
    return True
