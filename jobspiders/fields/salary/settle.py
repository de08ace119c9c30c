"""Turns figures as they were stated into a salary: currency, period and a check of their size."""

import re
from dataclasses import dataclass
from decimal import Decimal

from jobspiders.fields.advert import Advert
from jobspiders.fields.salary.market import PER_MONTH, Market, is_possible
from jobspiders.fields.salary.terms import monthly_payments
from jobspiders.items import Period, Salary

_PERIODS: dict[str | None, Period] = {period: period for period in PER_MONTH}
_IN_A_YEAR = {"hour": 2080, "day": 260, "week": 52, "year": 1}
# Signs whose currencies are close enough in value to judge a figure's size before knowing which is meant.
_SIZED_AS = {"dollar": "USD", "crown": "SEK"}
_IN_THOUSANDTHS = ("JOD", "KWD", "BHD", "OMR", "TND")
_LOCAL_MARKS = (None, "dinar", "riyal")
_DOT_AND_THREE = re.compile(r"(?<![\d.,])\d{1,3}\.\d{3}(?!\d|[.,]\d)")


@dataclass(slots=True)
class Settled:
    salary: Salary
    inferred: tuple[str, ...]
    is_wage: bool  # its period is known, and it is the size of a wage for that period
    is_ample: bool  # and well above the least, which an allowance can reach
    is_far_off: bool  # far too small, or too large, to be one
    label: str = ""
    quote: str | None = None
    rank: int = 0
    doubt: str | None = None

    def with_yearly_pay(self, advert: Advert) -> Salary:
        """The salary, once nothing more can change its period."""
        salary, period = self.salary.copy(), self.salary["period"]
        if period:
            times = _IN_A_YEAR.get(period) or monthly_payments(advert, self.quote or self.label)
            salary["yearly_min"] = salary["min"] and plain_number(round(salary["min"] * times, 2))
            salary["yearly_max"] = salary["max"] and plain_number(round(salary["max"] * times, 2))
        return salary


def plain_number(figure: Decimal | float | None) -> float | None:
    """Whole amounts are ints."""
    if figure is None:
        return None
    return int(figure) if figure == int(figure) else float(figure)


def settle(
    low: Decimal | None,
    high: Decimal | None,
    mark: str | None,
    stated: str | None,
    nearby: tuple[str, ...],
    text: str,
    market: Market,
) -> Settled | None:
    """None when nobody could be paid this. `stated` is the figures' own period, `nearby` those named around them."""
    if _DOT_AND_THREE.search(text) and (high or low or 0) >= 100_000:
        if not (mark or market.countries):
            return None  # "850.000" is 850 in Amman, and nothing says where this is
        if mark in _IN_THOUSANDTHS or (mark in _LOCAL_MARKS and not market.currencies.isdisjoint(_IN_THOUSANDTHS)):
            low, high = low and low / 1000, high and high / 1000
    bottom, top = float(low or high or 0), float(high or low or 0)
    period = _PERIODS.get(stated)
    currency, currency_inferred = market.currency(mark, top, period)
    sized_as = currency or _SIZED_AS.get(mark or "")
    period_inferred = False
    if not stated and nearby[:1] != ("other",):
        likely = market.likely_period(bottom, top, sized_as)
        named = [_PERIODS[each] for each in nearby if each in _PERIODS]
        period = next((each for each in named if market.is_wage(top, sized_as, each)), None)
        if not period and not likely:
            period = next((each for each in named if is_possible(top, sized_as, each)), None)
        if not period and likely:
            period, period_inferred = likely, True
    if period == "month" and currency == "CNY" and bottom > market.max_monthly_cny:
        period, period_inferred = "year", True
    if not (is_possible(bottom, sized_as, period) and is_possible(top, sized_as, period)):
        return None
    is_wage = period is not None and market.is_wage(top, sized_as, period)
    return Settled(
        Salary(
            min=plain_number(low),
            max=plain_number(high),
            currency=currency,
            period=period,
            text=text,
            basis="base",
            yearly_min=None,
            yearly_max=None,
        ),
        ("currency",) * currency_inferred + ("period",) * period_inferred,
        is_wage=is_wage,
        is_ample=period is not None and market.is_wage(top / 2, sized_as, period),
        is_far_off=period is not None and not is_wage and not market.is_wage(top * 3, sized_as, period),
    )
