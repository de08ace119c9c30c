"""Base pay, read from pay fields, titles and prose. One reader serves the rules and the check of a model's claim.

lexicon (words) -> amounts (figures) -> context and mentions (what they are for) -> prose (is it pay?) -> settle
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from jobspiders.fields.salary.context import Cue
from jobspiders.fields.salary.market import Market
from jobspiders.fields.salary.mentions import Mention, find_mentions
from jobspiders.fields.salary.prose import Origin, Standing, weigh
from jobspiders.fields.salary.regions import closeness, country_named
from jobspiders.fields.salary.settle import Settled
from jobspiders.fields.salary.structured import (
    currency_named,
    figure_of,
    period_named,
    periods_of,
    read_figures,
    rejection,
    repeated,
)
from jobspiders.items import Location, Pay, Rejection, Salary

__all__ = ["PayReading", "check_pay_claim", "read_pay"]


@dataclass
class PayReading:
    """`salaries[0]` is the main one; `inferred` names those of its currency and period that the source left unsaid."""

    salaries: list[Salary] = field(default_factory=list)
    origin: Origin | None = None
    quote: str | None = None
    inferred: tuple[str, ...] = ()
    rejections: list[Rejection] = field(default_factory=list)


def read_pay(
    stated: Sequence[Pay],
    title: str,
    text: str,
    *,
    locations: Sequence[Location] = (),
    max_monthly_cny: float = 100_000,
) -> PayReading:
    """The job's pay: from its pay fields, else from a labelled amount in the text, else from the title or the rest."""
    market = Market.of(locations, text, max_monthly_cny)
    rejections: list[Rejection] = []
    if stated:
        prose = cache(lambda: find_mentions(title) + find_mentions(text))
        if in_fields := [found for pay in stated for found in _read_field(pay, market, prose, rejections)]:
            return _reading(in_fields, "field", market, rejections)
    in_text = _taken(find_mentions(text), "text", market)
    is_labelled = any(found.rank == Standing.LABELLED for found in in_text)
    if not is_labelled and (in_title := _taken(find_mentions(title), "title", market)):
        return _reading(in_title, "title", market, rejections)
    return _reading(in_text, "text", market, rejections)


def check_pay_claim(
    claim: Pay, title: str, text: str, *, locations: Sequence[Location] = (), max_monthly_cny: float = 100_000
) -> PayReading:
    """Check each claimed bound on its own. A claim only points at an amount: the salary is what the text says there."""
    market = Market.of(locations, text, max_monthly_cny)
    sources: tuple[tuple[Origin, str], ...] = (("text", text), ("title", title))
    mentions = [(origin, mention) for origin, source in sources for mention in find_mentions(source)]
    claimed = {"salary_min": claim.min, "salary_max": claim.max}
    figures = {name: figure_of(value) for name, value in claimed.items() if value not in (None, "")}

    def bounds_in(mention: Mention) -> set[str]:
        return {name for name, figure in figures.items() if figure and figure in (mention.low, mention.high)}

    support = [
        (bounds, found, origin)
        for origin, mention in mentions
        if (bounds := bounds_in(mention)) and (found := weigh(mention, origin, market))
    ]
    reading, accepted = PayReading(), set[str]()
    if support:
        accepted, found, origin = max(support, key=lambda each: (len(each[0]), each[1].rank))
        reading = PayReading([found.with_yearly_pay()], origin, found.quote, found.inferred)
    for name, figure in figures.items():
        if name in accepted:
            continue
        if figure is None:
            reason = "not_a_number"
        elif figure <= 0:
            reason = "not_positive"
        elif any(name in bounds for bounds, _, _ in support):
            reason = "different_range"
        else:
            reason = "not_base_pay" if any(name in bounds_in(each) for _, each in mentions) else "not_in_source"
        reading.rejections.append(rejection(name, claimed[name], reason))
    return reading


def _read_field(
    pay: Pay, market: Market, prose: Callable[[], list[Mention]], rejections: list[Rejection]
) -> list[Settled]:
    if figure_of(pay.min) or figure_of(pay.max):
        found = read_figures(pay, market, prose, rejections)
        if found:
            found.rank = Standing.LABELLED
        return [found] if found else []
    # Free text also turns up where a figure belongs.
    words = next(
        (each.strip() for each in (pay.text, pay.min, pay.max, pay.currency) if isinstance(each, str) and each.strip()),
        "",
    )
    mentions = [each for each in find_mentions(words, every_figure=True) if each.low or each.high]
    for mention in mentions:
        if not (mention.currency and mention.currency.isupper()):
            mention.currency = currency_named(pay.currency) or mention.currency
        mention.period = mention.period or period_named(pay.period)
        if not mention.period and len(mentions) < 10:
            mention.context.periods += periods_of(repeated(mention.low, mention.high, prose()))
    taken = _taken(mentions, "field", market)
    if not taken and (money := [each for each in mentions if each.currency]):
        is_extra = money[0].context.cue is Cue.DECOY or money[0].context.perk
        rejections.append(rejection("salary", money[0].quote, "not_base_pay" if is_extra else "implausible_amount"))
    return taken


def _taken(mentions: list[Mention], origin: Origin, market: Market) -> list[Settled]:
    """The mentions that are pay. Beside base pay, only other base pay and other regions' ranges are."""
    mentions = [each for each in mentions if each.context.cue is not Cue.DECOY]
    if not mentions:
        return []
    weighed = [
        (mention, found)
        for mention, own_market in zip(mentions, _markets(mentions, market), strict=True)
        if (found := weigh(mention, origin, own_market))
    ]
    best = max((found.rank for _, found in weighed), default=0)
    if best <= Standing.POSSIBLE:
        return []
    taken = [(mention, found) for mention, found in weighed if found.rank == best]
    taken.sort(key=lambda each: (each[0].context.cue is not Cue.BASE, not each[0].is_range and origin != "field"))
    return [found for _, found in taken]


def _markets(mentions: list[Mention], market: Market) -> list[Market]:
    """Where ranges are for different countries, or the job has no one country, "$" follows each range's own label."""
    has_one_country = len(market.countries) == 1
    if has_one_country and len(mentions) < 2:
        return [market] * len(mentions)
    named = [country_named(each.label) if each.currency == "dollar" else None for each in mentions]
    if has_one_country and len(set(named) - {None}) < 2:
        return [market] * len(mentions)
    return [replace(market, countries=(country,)) if country else market for country in named]


def _reading(taken: list[Settled], origin: Origin, market: Market, rejections: list[Rejection]) -> PayReading:
    if not taken:
        return PayReading(rejections=rejections)
    distinct = _distinct(taken)
    if len(distinct) > 1 and market.locations:
        distinct.sort(key=lambda found: closeness(found, market), reverse=True)
    main = distinct[0]
    return PayReading([found.with_yearly_pay() for found in distinct], origin, main.quote, main.inferred, rejections)


def _distinct(taken: list[Settled]) -> list[Settled]:
    """Drop repeats, and a lone figure that only restates a bound of an earlier range."""
    kept: list[Settled] = []
    seen: dict[tuple[frozenset[float], str | None], Settled] = {}
    for found in taken:
        salary = found.salary
        figures = frozenset(each for each in (salary["min"], salary["max"]) if each)
        if earlier := seen.get((figures, salary["currency"])):
            earlier.label += f" {found.label}" if len(earlier.label) < 500 else ""
            if salary["period"] and not earlier.salary["period"]:
                earlier.salary["period"] = salary["period"]
                earlier.inferred += ("period",) * ("period" in found.inferred)
            continue
        kept.append(found)
        for part in (figures, *(frozenset([each]) for each in figures)):
            seen.setdefault((part, salary["currency"]), found)
    return kept
