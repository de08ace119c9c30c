"""The pay that a page shows around its advert, in the page's own words."""

import re
from collections.abc import Iterator
from itertools import chain

from jobspiders.page.labels import Fact
from jobspiders.page.tags import is_money
from jobspiders.page.words import phrases
from jobspiders.text.words import key as word_key

_PAY_SHAPE = re.compile(r"\d[^\d]{0,8}(?:[-–—~〜/]|\b(?:to|per|an?|p\.?a)\b)")
_PAY_EXTRAS = re.compile(r"[+(（;＜※]|,\s|\s(?:plus|and|with|&)\s", re.I)
_FIGURES = re.compile(r"\d\D?\d")
_SUM = re.compile(r"\D{0,5}[1-9]")
_BARE_SUM = re.compile(r"\D{0,4}\d[\d\s.,]{3,}\D{0,4}")


def shown_pay(labelled: list[Fact], loose: list[str]) -> tuple[str | None, str | None]:
    """The words and a doubt. Sums come before a label's mere grade, such as "Band 5"."""
    stated = list(_stated(labelled))
    sums = [text for text in loose if is_money(text) and _may_be_pay(text)]
    if found := next(chain(filter(_FIGURES.search, stated), filter(_is_shaped_as_pay, sums)), None):
        return found, None
    bare = next(filter(_BARE_SUM.fullmatch, sums), None)
    return (bare, "no label says that the sum is the pay") if bare else (next(iter(stated), None), None)


def _stated(facts: list[Fact]) -> Iterator[str]:
    first = {fact.name: fact.value for fact in reversed(facts)}
    period = first.get("pay_period", "")
    is_the_rates = phrases("facts.pay.periods").occur_in(word_key(period))
    if all(_SUM.match(first.get(end, "")) for end in ("pay_min", "pay_max")):
        yield f"Salary: {first['pay_min']} - {first['pay_max']} {period * is_the_rates}".strip()
    for fact in facts:
        if fact.name == "pay" and _may_be_pay(fact.value):
            # The label may hold the period: "Hourly rate".
            text = f"{fact.label.strip(' :：【】')}: {fact.value}" if fact.label else fact.value
            yield f"{text} {period}" if is_the_rates and fact.value[-1].isdigit() else text


def _is_shaped_as_pay(text: str) -> bool:
    """A range, a rate or a bound."""
    return _PAY_SHAPE.search(text) is not None or phrases("facts.pay.shapes").occur_in(word_key(text))


def _may_be_pay(text: str) -> bool:
    """Words after a "+" or a bracket only add to the pay: "£30,000 + bonus"."""
    main = _PAY_EXTRAS.split(text)[0]
    is_a_guess = phrases("facts.not_pay.guesses").occur_in(word_key(text))
    return (
        any(map(str.isdigit, text)) and not is_a_guess and not phrases("facts.not_pay.extras").occur_in(word_key(main))
    )
