"""Finds every amount of money in a text, with what its sentence and its heading say about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from jobspiders.fields.salary.amounts import Amount, find_amounts
from jobspiders.fields.salary.context import Context, Cue, amount_context, lead_context
from jobspiders.fields.salary.lexicon import TOKEN, Token, opens_money, roles_of, tokenize

_FIGURE = re.compile(r"[0-9０-９٠-٩][\d.,]*")
_SIGN_BEFORE = re.compile(r"([A-Za-z]{1,3}|[^\sa-zA-Z\d.])\.?\s?\Z")
_NEVER_PAY = re.compile(r" ?(?:%|[Bb]illion|[Bb]n?\b)")
_NOT_MONEY = re.compile(r"(?:(?:19|20)(?!00)\d\d|40[13])[.,]?")
_BEFORE, _AFTER = 260, 120  # characters read around a figure
_HEADING_LINES, _HEADING_LENGTH = 4, 90
_MOST_MENTIONS = 400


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
    alone: bool = False  # its line holds little else

    @property
    def is_range(self) -> bool:
        return self.low is not None and self.high is not None and self.low != self.high


def find_mentions(text: str, *, every_figure: bool = False) -> list[Mention]:
    """`every_figure` also reads small bare numbers, which only a pay field can mean as money."""
    found: list[Mention] = []
    for start, end in _passages(text, every_figure):
        _read_passage(text, start, end, found)
        if len(found) > _MOST_MENTIONS:
            break
    return found


def _passages(text: str, every_figure: bool) -> Iterator[tuple[int, int]]:
    """The stretches of line around figures that could be money. Most of an advert is never tokenized."""
    start = end = 0
    for figure in _FIGURE.finditer(text):
        left, right = figure.span()
        if not (every_figure or _could_be_money(text, left, right)):
            continue
        reach = max(0, left - _BEFORE)
        opening = max(reach, text.rfind("\n", reach, left) + 1)
        if opening > end or not end:
            if end:
                yield start, end
            start = opening
        line_end = text.find("\n", right, right + _AFTER)
        end = line_end if line_end >= 0 else _after_figure(text, right + _AFTER)
    if end:
        yield start, end


def _after_figure(text: str, position: int) -> int:
    """Move a cut so that it does not fall inside a figure."""
    figure = _FIGURE.match(text, position - 1) or _FIGURE.match(text, position)
    return figure.end() if figure else position


def _could_be_money(text: str, start: int, end: int) -> bool:
    if _NEVER_PAY.match(text, end):
        return False
    sign = _SIGN_BEFORE.search(text, max(0, start - 5), start)
    if sign and ("currency" in roles_of(sign[1]) or (sign[1] == ":" and end - start > 1)):
        return True
    after = TOKEN.search(text, end, end + 24)
    if after and "\n" in text[end : after.start()]:
        after = None
    if _NOT_MONEY.fullmatch(text, start, end):
        return after is not None and after[0] not in "kKbB" and (opens_money(after[0]) or after[0] in "/per")
    if after and (opens_money(after[0]) or after[0] in ("/", "an")):
        return True
    return end - start > 2 and not (after and after[0].isascii() and "word" in roles_of(after[0]))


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
            alone=context.words_before <= 5 and (context.dressed or last - amount.last <= 6),
        )
        if previous and previous.last >= first and found:
            _follow_on(mention, found[-1], tokens[opening : amount.first])
        elif first == 0 and context.cue is not Cue.DECOY:
            _read_headings(text, start, mention, found[-1] if found else None)
        if not _closes_range(text, mention, found):
            found.append(mention)
        if amount.currency or amount.period or amount.size >= 100:
            previous = amount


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


def _follow_on(mention: Mention, earlier: Mention, between: list[Token]) -> None:
    """A later amount in one sentence is an extra, the same pay again, or one more of the same kind."""
    context = mention.context
    if context.cue is Cue.DECOY or (context.cue >= Cue.PAY and context.near):
        return
    is_extra = any("plus" in token.roles for token in between)
    is_restated = any("open" in token.roles for token in between[-3:]) and len(between) <= 4
    if earlier.context.cue is Cue.DECOY or is_extra or is_restated:
        context.cue = Cue.DECOY
    elif not context.perk and _is_comparable(mention, earlier):
        _inherit(mention, earlier)
        if len(between) <= 2 and mention.period and not earlier.period:  # "$900 / £700 a week"
            earlier.context.periods = (mention.period, *earlier.context.periods)


def _is_comparable(one: Mention, other: Mention) -> bool:
    if bool(one.currency) != bool(other.currency):
        return False
    sizes = sorted(each.high or each.low or 0 for each in (one, other))
    return one.currency != other.currency or sizes[1] <= sizes[0] * 4


def _inherit(mention: Mention, earlier: Mention) -> None:
    periods = (*mention.context.periods, *filter(None, [earlier.period]), *earlier.context.periods[:2])
    mention.context = replace(earlier.context, periods=periods, dressed=mention.context.dressed)


def _read_headings(text: str, start: int, mention: Mention, earlier: Mention | None) -> None:
    """Labels often stand on their own line above the figures, or above a list of regional ranges."""
    context = mention.context
    if context.words_before > 12 or context.perk or (context.cue >= Cue.PAY and mention.period):
        return
    end = start - 1
    for distance in range(_HEADING_LINES):
        if end <= 0 or text[end] != "\n":
            return
        reach = max(0, end - _BEFORE)
        opening = max(reach, text.rfind("\n", reach, end) + 1)
        line = text[opening:end].strip()
        if earlier and earlier.span[1] > opening:
            if context.cue < Cue.PAY and earlier.alone and mention.alone and _is_comparable(mention, earlier):
                if earlier.context.cue is not Cue.DECOY:
                    _inherit(mention, earlier)
            return
        end = opening - 1
        is_heading = len(line) <= _HEADING_LENGTH or line.endswith(":")
        if not line or (not is_heading and (distance or context.words_before)):
            if line:
                return
            continue
        tokens = tokenize(line.rstrip("."))
        heading = lead_context(tokens, 0, len(tokens))
        if distance == 0 and is_heading and context.words_before == 0:
            mention.label = f"{line} {mention.label}"
        if heading.cue is Cue.DECOY:
            if distance == 0 and context.cue is Cue.NONE and (line.endswith(":") or len(tokens) <= 4):
                context.cue = Cue.DECOY if context.words_before == 0 or line.endswith(":") else context.cue
            return
        if heading.cue in (Cue.PAY, Cue.BASE, Cue.TOTAL):
            context.periods += heading.periods
            if context.cue in (Cue.NONE, Cue.HINT) and (mention.alone or mention.is_range):
                context.cue = heading.cue
                context.near = distance == 0 and is_heading and context.words_before <= 1
                mention.quote = (
                    f"{line}\n{mention.quote}"
                    if text.startswith(f"{line}\n{mention.quote}", opening)
                    else mention.quote
                )
            return


_MINIMUM = re.compile(r"\bmin(?:imum)?\b", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bmax(?:imum)?\b", re.IGNORECASE)


def _closes_range(text: str, top: Mention, found: list[Mention]) -> bool:
    """Join bounds that are written apart: "Minimum: $40,000 ... Maximum: $55,000", "from $20 in Ohio up to $28"."""
    bottom = next((each for each in reversed(found[-2:]) if each.context.cue is not Cue.DECOY), None)
    if not bottom or bottom.is_range or top.is_range or top.context.cue is Cue.DECOY or top.context.perk:
        return False
    if not bottom.low or not top.high or not bottom.low < top.high <= bottom.low * 5:
        return False
    gap = text[bottom.span[1] : top.span[0]] if top.span[0] - bottom.span[1] < 120 else None
    if gap is None or (top.period and bottom.period and top.period != bottom.period):
        return False
    if top.currency != bottom.currency and top.currency and top.currency.isupper():
        return False
    opens = bottom.high is None or _MINIMUM.search(bottom.label)
    closes = _MAXIMUM.search(gap + top.text) or (
        "\n" not in gap and ". " not in gap and (top.low is None or gap.rstrip().endswith(" to"))
    )
    if not (opens and closes):
        return False
    bottom.high, bottom.period, bottom.span = top.high, bottom.period or top.period, (bottom.span[0], top.span[1])
    bottom.text = bottom.quote = text[bottom.span[0] : bottom.span[1]]
    return True
