"""What the job's country says about currency, and about the size of a wage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from jobspiders.data import vocabulary
from jobspiders.items import Location, Period

PER_MONTH: dict[Period, float] = {"hour": 173, "day": 21.7, "week": 4.33, "month": 1, "year": 1 / 12}
# The least and the most that anyone is paid, in US dollars; None is an unknown period.
_POSSIBLE: dict[Period | None, tuple[float, float]] = {
    "hour": (0.3, 2_500),
    "day": (1.5, 10_000),
    "week": (10, 40_000),
    "month": (20, 150_000),
    "year": (400, 3_000_000),
    None: (2, 2_000_000),
}
_MOST_A_MONTH = 80_000


@cache
def home_currency(country: str) -> str | None:
    from babel.numbers import get_territory_currencies

    return next(iter(get_territory_currencies(country)), None)


def is_currency_code(code: str) -> bool:
    if code in vocabulary("salary_currencies")["per_dollar"]:
        return True
    from babel.numbers import is_currency

    return code != "XXX" and is_currency(code)


def may_stand_for(mark: str | None, code: str) -> bool:
    """A field's currency settles a shared sign, but "$" beside a tenant's default of INR is still dollars."""
    return not mark or (mark.islower() and code in vocabulary("salary_currencies")["signs"][mark]["codes"])


def _in_dollars(figure: float, currency: str | None) -> float | None:
    rate: float | None = vocabulary("salary_currencies")["per_dollar"].get(currency)
    return figure / rate if rate else None


def is_possible(figure: float, currency: str | None, period: Period | None) -> bool:
    """Whether anyone could be paid this. In an unknown currency only a figure too small can be told."""
    least, most = _POSSIBLE[period]
    dollars = _in_dollars(figure, currency)
    return least <= figure < 1e11 if dollars is None else least <= dollars <= most


@cache
def _levels() -> dict[str, dict[str, Any]]:
    return {country: level for level in vocabulary("salary_levels")["levels"] for country in level["countries"]}


@dataclass(frozen=True, slots=True)
class Market:
    """Where a job is, and its advert, which may say elsewhere which dollar it means."""

    locations: Sequence[Location]
    countries: tuple[str, ...]
    advert: str
    max_monthly_cny: float

    @classmethod
    def of(cls, locations: Sequence[Location], advert: str, max_monthly_cny: float) -> "Market":
        countries = dict.fromkeys(place["country"] for place in locations if place["country"])
        return cls(locations, tuple(countries), advert, max_monthly_cny)

    @property
    def currencies(self) -> set[str]:
        return {currency for country in self.countries if (currency := home_currency(country))}

    def currency(self, mark: str | None, figure: float, period: Period | None) -> tuple[str | None, bool]:
        """The ISO code for a code, a shared sign or nothing at all, and whether that is an inference."""
        if mark and mark.isupper():
            return mark, False
        local = self.currencies
        if not mark:
            code = local.pop() if len(local) == 1 else None
            return (code, True) if code and self._suits(figure, code, period) else (None, False)
        sign = vocabulary("salary_currencies")["signs"][mark]
        candidates = [code for code in sign["codes"] if code in local]
        if len(candidates) == 1:
            code, abroad = candidates[0], sign.get("abroad")
            # "$1,500 a month" in Taiwan or Colombia is no wage in the local dollar or peso.
            if abroad and not self._suits(figure, code, period) and self._suits(figure, abroad, period):
                return abroad, True
            return code, False
        if "anywhere" in sign:
            return sign["anywhere"], False
        if local and not candidates and "abroad" in sign:
            return sign["abroad"], True
        named = [code for code in candidates or sign["codes"] if _names(self.advert, code)]
        return (named[0], True) if len(named) == 1 else (None, False)

    def _suits(self, figure: float, currency: str, period: Period | None) -> bool:
        if period:
            return self.is_wage(figure * 2, currency, period) or self.is_wage(figure, currency, period)
        dollars = _in_dollars(figure, currency)
        return dollars is not None and (dollars > figure / 2 or bool(self.likely_period(figure, figure, currency)))

    def _level(self, currency: str | None) -> dict[str, Any]:
        # An ISO 4217 code starts with its country's code, which stands in where the job's is unknown.
        countries = self.countries
        issuer = (currency or "")[:2]
        country = issuer if issuer in countries or not countries else countries[0]
        level: dict[str, Any] = _levels().get(country) or vocabulary("salary_levels")["elsewhere"]
        return level

    def is_wage(self, figure: float, currency: str | None, period: Period) -> bool:
        """Whether this is the size of a wage here, rather than of a perk or a budget."""
        dollars = _in_dollars(figure, currency)
        if dollars is None:
            return figure * PER_MONTH[period] >= 800
        return bool(self._level(currency)["least"] <= dollars * PER_MONTH[period] <= _MOST_A_MONTH)

    def likely_period(self, low: float, high: float, currency: str | None) -> Period | None:
        """The period, where size and country leave one reading."""
        if currency == "CNY" and high > self.max_monthly_cny:
            return "year" if low >= self.max_monthly_cny else None
        bottom, top = _in_dollars(low, currency), _in_dollars(high, currency)
        if bottom is None or top is None:
            return None
        bands: dict[Period, list[float]] = self._level(currency)["bands"]
        return next((period for period, (least, most) in bands.items() if least <= bottom and top <= most), None)


def _names(advert: str, code: str) -> bool:
    """Whether the advert writes `code` as money, which "CAD drawings" does not."""
    if code == "USD" and ("401(k)" in advert or "401k" in advert or "401K" in advert):  # a US-only pension plan
        return True
    return code in advert and re.search(rf"[\d(kK$] ?{code}\b|\b{code} ?[\d$]|\bin {code}\b", advert) is not None
