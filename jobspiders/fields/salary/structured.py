"""Pay fields that hold figures. They need no quote, but employers mistype them."""

import math
from collections.abc import Callable
from decimal import Decimal

from jobspiders.fields.salary.context import Cue, cue_of
from jobspiders.fields.salary.lexicon import tokenize
from jobspiders.fields.salary.market import Market, is_currency_code, is_possible
from jobspiders.fields.salary.mentions import Mention, find_mentions
from jobspiders.fields.salary.settle import Settled, plain_number, settle
from jobspiders.items import Pay, Rejection

_LONGEST_VALUE = 300
_MOST_AN_HOUR = 60  # above this, "per year" is as likely to mean thousands as to be the wrong period


def rejection(field: str, value: object, reason: str) -> Rejection:
    is_printable = isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    return {"field": field, "value": value if is_printable else str(value), "reason": reason}


def figure_of(value: object) -> Decimal | None:
    """A bound given as a number or as text, such as "45000.00", "45.000" or "$45k"."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | float):
        return Decimal(str(round(value, 4))) if abs(value) < 1e15 else None
    if not isinstance(value, str):
        return None
    text = value.strip()[:_LONGEST_VALUE]
    whole, _, fraction = text.removeprefix("-").partition(".")
    if text.isascii() and whole.isdigit() and (not fraction or (fraction.isdigit() and len(fraction) != 3)):
        return figure_of(float(text))
    mentions = find_mentions(text, every_figure=True)
    return mentions[0].low or mentions[0].high if len(mentions) == 1 and not mentions[0].is_range else None


def period_named(words: str | None) -> str | None:
    """The period in a platform's spelling: "per-year-salary", "1 YEAR", "HOURLY", "PerAnnum"."""
    tokens = tokenize(str(words or "")[:_LONGEST_VALUE].replace("_", " ").replace("-", " "))
    if any("figure" in token.roles and token.text != "1" for token in tokens):
        return "other" if any("unit" in token.roles or "period" in token.roles for token in tokens) else None
    periods = (token.roles.get("period") or token.roles.get("unit") for token in tokens)
    return next(filter(None, periods), None)


def currency_named(words: object) -> str | None:
    """An ISO code, or the name of a shared sign."""
    if not isinstance(words, str):
        return None
    text = words.strip()[:_LONGEST_VALUE]
    is_code = len(text) == 3 and text.isascii() and text.isalpha()
    marks = [mark for token in tokenize(text.upper() if is_code else text) if (mark := token.roles.get("currency"))]
    if marks:
        return next((mark for mark in marks if mark.isupper()), marks[0])
    return text.upper() if is_code and is_currency_code(text.upper()) else None


def repeated(low: Decimal | None, high: Decimal | None, mentions: list[Mention]) -> list[Mention]:
    """The mentions that repeat these figures."""
    figures = {low, high} - {None}
    return [each for each in mentions if figures <= {each.low, each.high} or {each.low, each.high} - {None} <= figures]


def periods_of(mentions: list[Mention]) -> tuple[str, ...]:
    attached = [each.period for each in mentions if each.period]
    return (*attached, *(period for each in mentions for period in each.context.periods))


def read_figures(
    pay: Pay, market: Market, prose: Callable[[], list[Mention]], rejections: list[Rejection]
) -> Settled | None:
    low, high = _bound(pay.min, "salary_min", rejections), _bound(pay.max, "salary_max", rejections)
    if not (low or high):
        return None
    if low and high and low > high:
        low, high = high, low
    label = str(pay.text or "").strip()[:_LONGEST_VALUE]
    text = _source_words(pay, low, high, label)
    in_label = repeated(low, high, find_mentions(label))
    if not in_label and _labels_an_extra(label):
        rejections.append(rejection("salary", text, "not_base_pay"))
        return None

    mark, period = currency_named(pay.currency), period_named(pay.period)
    if pay.currency and not mark:
        rejections.append(rejection("salary_currency", pay.currency, "unknown_currency"))
    mark = mark or currency_named(pay.min) or currency_named(pay.max)
    if not (mark and mark.isupper()):
        marks = [each.currency for each in in_label + repeated(low, high, prose()) if each.currency]
        mark = next((each for each in marks if each.isupper()), mark or next(iter(marks), None))
    if low and high and low <= 1 < high and not is_possible(float(low) * 100 / float(high), "USD", None):
        rejections.append(rejection("salary_min", plain_number(low), "implausible_amount"))  # a form wanted a number
        low = None

    found = settle(low, high, mark, period, (), text, market) if period else None
    if not found and period and (local := _in_local_currency(low, high, period, text, market)):
        rejections.append(rejection("salary_currency", pay.currency, "implausible_currency"))
        found = local
    if not found:
        nearby = (*periods_of(in_label), *_label_periods(label), *periods_of(repeated(low, high, prose())))
        found = settle(low, high, mark, None, nearby, text, market)
        if found and period:
            rejections.append(rejection("salary_period", pay.period, "implausible_period"))
            _drop_doubtful_period(found)
            found.doubt = f"the source's period ({period}) does not fit the figures"
    if not found:
        rejections.append(rejection("salary", text, "implausible_amount"))
        return None
    found.label = label
    if _labels_total(label) or any(each.is_total for each in in_label):
        found.salary["basis"] = "total"
    return found


def _in_local_currency(
    low: Decimal | None, high: Decimal | None, period: str, text: str, market: Market
) -> Settled | None:
    """A form's default currency is often left standing beside figures that are a wage in the job's own."""
    found = settle(low, high, None, period, (), text, market)
    if not (found and found.salary["currency"] and found.is_wage):
        return None
    found.doubt = "the source's currency does not fit the figures, so that of the job's country is given"
    return found


def _labels_total(label: str) -> bool:
    tokens = tokenize(label)
    cues = {cue_of(tokens, index) for index in range(len(tokens))}
    return Cue.TOTAL in cues and Cue.BASE not in cues


def _bound(value: object, name: str, rejections: list[Rejection]) -> Decimal | None:
    figure = figure_of(value)
    if figure is not None and figure > 0:
        return figure
    if figure:  # zero is how most platforms spell "not set"
        rejections.append(rejection(name, value, "not_positive"))
    return None


def _source_words(pay: Pay, low: Decimal | None, high: Decimal | None, label: str) -> str:
    """The label if it shows the figures, else the field's values in a row."""
    if repeated(low, high, find_mentions(label)):
        return label
    figures = " - ".join(str(plain_number(each)) for each in dict.fromkeys((low, high)) if each)
    values = " ".join(str(each)[:_LONGEST_VALUE] for each in (figures, pay.currency, pay.period) if each)
    return f"{label.rstrip(': ')}: {values}" if label else values


def _labels_an_extra(label: str) -> bool:
    tokens = tokenize(label)
    cues = {cue_of(tokens, index) for index, token in enumerate(tokens) if "hint" not in token.roles}
    adds = any("plus" in token.roles or "offer" in token.roles for token in tokens)
    return len(tokens) <= 10 and Cue.DECOY in cues and not adds and cues.isdisjoint((Cue.PAY, Cue.BASE, Cue.TOTAL))


def _label_periods(label: str) -> list[str]:
    tokens = tokenize(label)
    return [
        period
        for before, token in zip([None, *tokens], tokens, strict=False)
        if (period := token.roles.get("period") or (before and "per" in before.roles and token.roles.get("unit")))
    ]


def _drop_doubtful_period(found: Settled) -> None:
    salary = found.salary
    if "period" in found.inferred and salary["period"] == "hour" and (salary["max"] or 0) > _MOST_AN_HOUR:
        salary["period"] = None
        found.inferred = tuple(name for name in found.inferred if name != "period")
