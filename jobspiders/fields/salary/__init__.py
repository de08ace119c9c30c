"""Base pay, read from pay fields, titles and prose. One reader serves the rules and the check of a model's claim.

lexicon (words) -> amounts (figures) -> context, owner, mentions and layout (what they are for) -> prose (is it pay?)
-> settle and terms
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from jobspiders.fields.advert import Advert
from jobspiders.fields.salary.context import Cue
from jobspiders.fields.salary.layout import mentions_in
from jobspiders.fields.salary.market import Market, may_stand_for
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
from jobspiders.fields.salary.terms import includes_commission
from jobspiders.items import MAX_MONTHLY_CNY, Location, Pay, Rejection, Salary
from jobspiders.lazy import cached_property

__all__ = ["PayReading", "check_pay_claim", "read_pay"]


@dataclass
class PayReading:
    """`salaries[0]` is the main one; `inferred` names those of its currency and period that the source left unsaid."""

    salaries: list[Salary] = field(default_factory=list)
    origin: Origin | None = None
    quote: str | None = None
    inferred: tuple[str, ...] = ()
    rejections: list[Rejection] = field(default_factory=list)
    doubt: str | None = None


@dataclass
class _Prose:
    """The title and the description, which are searched only if the pay fields leave a question."""

    title: str
    advert: Advert
    market: Market

    @cached_property
    def in_title(self) -> list[Mention]:
        return find_mentions(self.title)

    @cached_property
    def in_text(self) -> list[Mention]:
        return mentions_in(self.advert, self.title)

    def mentions(self) -> list[Mention]:
        return self.in_title + self.in_text

    def pay(self) -> tuple[list[Settled], Origin]:
        found = _taken(self.in_text, "text", self.market)
        if found and found[0].rank == Standing.LABELLED:
            return found, "text"
        headed = _taken(self.in_title, "title", self.market)
        return (headed, "title") if headed and (not found or headed[0].rank >= found[0].rank) else (found, "text")


def read_pay(
    stated: Sequence[Pay],
    title: str,
    text: Advert | str,
    *,
    locations: Sequence[Location] = (),
    max_monthly_cny: float = MAX_MONTHLY_CNY,
) -> PayReading:
    """The job's pay: from its pay fields, else from a labelled amount in the text, else from the title or the rest."""
    advert = text if isinstance(text, Advert) else Advert(text)
    market = Market.of(locations, advert.source, max_monthly_cny)
    rejections: list[Rejection] = []
    prose = _Prose(title, advert, market)
    in_fields = [found for pay in stated for found in _read_field(pay, market, prose.mentions, rejections)]
    if not in_fields:
        return _reading(*prose.pay(), advert, market, rejections)
    _mark_totals(in_fields, prose.mentions, advert, title)
    is_rough = all(pay.is_rough for pay in stated)
    if is_rough or all(found.salary["basis"] == "total" for found in in_fields):
        found, origin = prose.pay()
        found = [each for each in found if each.salary["text"] != in_fields[0].salary["text"]]  # the field, printed
        if found and is_rough and _is_contradicted(in_fields[0].salary, found, prose.mentions()):
            rejections.append(rejection("salary", in_fields[0].salary["text"], "contradicted_by_advert"))
            return _reading(found, origin, advert, market, rejections)
        if found and not is_rough and found[0].rank == Standing.LABELLED and _is_base_of(found[0], in_fields[0]):
            return _reading(found, origin, advert, market, rejections)
    return _reading(in_fields, "field", advert, market, rejections)


def _mark_totals(in_fields: list[Settled], prose: Callable[[], list[Mention]], advert: Advert, title: str) -> None:
    """A field says "salary" whatever it holds. The advert may say that its figures include commission."""
    if not any(each.meaning in ("on_target", "inclusive", "commission") for each in advert.mentions("pay")):
        return
    for found in in_fields:
        same = repeated(figure_of(found.salary["min"]), figure_of(found.salary["max"]), prose())
        if any(each.context.cue is Cue.BASE and not each.is_total for each in same):
            continue
        if any(each.is_total for each in same) or includes_commission(advert, title):
            found.salary["basis"] = "total"


def _is_contradicted(field: Salary, told: list[Settled], prose: list[Mention]) -> bool:
    """Also by the same figures for a unit that no record holds, such as a lesson."""
    same = repeated(figure_of(field["min"]), figure_of(field["max"]), prose)
    is_for_another_unit = same and field["period"] and all(each.period == "other" for each in same)
    return bool(is_for_another_unit) or not any(_agree(field, each.salary) for each in told)


def _agree(one: Salary, other: Salary) -> bool:
    periods = {one["period"], other["period"]} - {None}
    return (one["min"], one["max"]) == (other["min"], other["max"]) and len(periods) < 2


def _is_base_of(base: Settled, total: Settled) -> bool:
    return base.salary["basis"] == "base" and not _agree(base.salary, total.salary)


def check_pay_claim(
    claim: Pay,
    title: str,
    text: Advert | str,
    *,
    locations: Sequence[Location] = (),
    max_monthly_cny: float = MAX_MONTHLY_CNY,
) -> PayReading:
    """Check each claimed bound on its own. A claim only points at an amount: the salary is what the text says there."""
    advert = text if isinstance(text, Advert) else Advert(text)
    market = Market.of(locations, advert.source, max_monthly_cny)
    mentions: list[tuple[Origin, Mention]] = [("text", each) for each in mentions_in(advert, title)]
    mentions += [("title", each) for each in find_mentions(title)]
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
        reading = PayReading([found.with_yearly_pay(advert)], origin, found.quote, found.inferred)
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
        if (code := currency_named(pay.currency)) and may_stand_for(mention.currency, code):
            mention.currency = code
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


def _reading(
    taken: list[Settled], origin: Origin, advert: Advert, market: Market, rejections: list[Rejection]
) -> PayReading:
    if not taken:
        return PayReading(rejections=rejections)
    distinct = _distinct(taken)
    if len(distinct) > 1 and market.locations:
        distinct.sort(key=lambda found: closeness(found, market), reverse=True)
    distinct.sort(key=lambda found: found.salary["basis"] != "base")
    main, salaries = distinct[0], [found.with_yearly_pay(advert) for found in distinct]
    return PayReading(salaries, origin, main.quote, main.inferred, rejections, main.doubt)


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
