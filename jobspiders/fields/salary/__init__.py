"""Base pay, read from pay fields, titles and prose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from jobspiders.items import Location, Pay, Period, Rejection, Salary

PERIODS: tuple[Period, ...] = ("hour", "day", "week", "month", "year")


@dataclass
class PayReading:
    """`salaries[0]` is the main one; `inferred` names those of its currency and period that the source left unsaid."""

    salaries: list[Salary] = field(default_factory=list)
    origin: Literal["field", "title", "text"] | None = None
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
    """The job's pay, from its numeric pay fields."""
    salaries: list[Salary] = []
    for pay in stated:
        low, high = (each if isinstance(each, int | float) and each > 0 else None for each in (pay.min, pay.max))
        if low or high:
            period = next((each for each in PERIODS if each in (pay.period or "").lower()), None)
            salaries.append({"min": low, "max": high, "currency": pay.currency, "period": period, "text": pay.text})
    return PayReading(salaries, "field" if salaries else None)


def check_pay_claim(
    claim: Pay, title: str, text: str, *, locations: Sequence[Location] = (), max_monthly_cny: float = 100_000
) -> PayReading:
    """Refuse a model's claim."""
    return PayReading(rejections=[{"field": "salary", "value": [claim.min, claim.max], "reason": "not_in_source"}])
