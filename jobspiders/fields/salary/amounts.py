"""The grammar of an amount: figures with their scale, currency and period, alone, open-ended or as a range."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from jobspiders.fields.salary.lexicon import Roles, Token

_WELL_FORMED = re.compile(r"\d{1,12}(?:[.,]\d{1,4})?|\d{1,3}(?:([.,])\d{2,3})(?:\1\d{2,3}){0,3}(?:[.,]\d{1,2})?")
_SEPARATORS = str.maketrans("，٬", ",,", " \u00a0\u202f\u2009'’")
_THREE_DECIMALS = re.compile(r"\d{1,3}\.\d\d[1-9]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_WIDEST_RANGE = 25  # a top more than this many times the bottom belongs to something else, as in "Band 6 - £30,000"
_WIDEST_STEP = Decimal("1.3")  # between two points of a pay scale
_COUNTED_IN_MILLIONS = ("KRW", "VND", "IDR", "JPY")  # so "mil" is English, not the Spanish for a thousand
_BEFORE_TOP = ("currency", "to", "up_to", "about", "pay", "article")
_PADDING: list[Roles] = [{}] * 40


@dataclass(slots=True)
class Amount:
    """Money as written. `first` and `last` are token positions; `currency` is a code or the name of a shared sign."""

    low: Decimal | None
    high: Decimal | None
    first: int
    last: int
    currency: str | None = None
    period: str | None = None
    scale: int = 1
    net: bool = False  # said to be gross or net

    @property
    def size(self) -> Decimal:
        return self.high or self.low or Decimal(0)

    @property
    def is_range(self) -> bool:
        return self.low is not None and self.high is not None and self.low != self.high


def parse_figure(text: str, *, dot_is_decimal: bool = False) -> Decimal | None:
    """The value of digits with any country's separators; None for a date, a version number and the like."""
    digits = text.rstrip("-–/.,").translate(_SEPARATORS)
    if not _WELL_FORMED.fullmatch(digits):
        return None
    if digits.isdecimal() or (dot_is_decimal and _THREE_DECIMALS.fullmatch(digits)):
        return Decimal(digits)
    head, mark, tail = max((digits.rpartition(mark) for mark in ".,"), key=lambda parts: len(parts[0]))
    whole = re.sub("[.,]", "", head)
    if len(tail) == 3:
        return Decimal(whole + tail)
    return None if mark in head else Decimal(f"{whole}.{tail}")


def find_amounts(tokens: list[Token]) -> list[Amount]:
    return _Parser(tokens).amounts()


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        # The padding answers for a look past either end.
        self.roles: Callable[[int], Roles] = ([token.roles for token in tokens] + _PADDING).__getitem__
        self.taken = -1  # the last token that belongs to an earlier amount

    def amounts(self) -> list[Amount]:
        found = []
        for index, token in enumerate(self.tokens):
            if index <= self.taken or "figure" not in token.roles or not (single := self.single(index)):
                continue
            amount = self.range_from(single) or single
            if amount.currency or not self.counts_something(amount):
                found.append(self.open_ended(amount) if amount is single else self.whole_scale(amount))
                self.taken = max(amount.last, found[-1].last)
            elif amount is not single:
                self.taken = amount.last
        return found

    def touches_previous(self, index: int) -> bool:
        return 0 < index < len(self.tokens) and self.tokens[index - 1].end == self.tokens[index].start

    def single(self, index: int) -> Amount | None:
        """The figure at `index` with what is attached to either side of it."""
        first, currency = index, None
        while first - 1 > self.taken and index - first < 3 and "currency" in self.roles(first - 1):
            first -= 1
            currency = _more_exact(currency, self.roles(first)["currency"])
        if not currency and index - 2 > self.taken and "colon" in self.roles(index - 1):  # "RMB: 15000"
            currency = self.roles(index - 2).get("currency")
            first -= 2 * bool(currency)
        if not currency and self.is_name(index):
            return None
        value, scale, last = self.scaled(index)
        if value is None or (last + 1 < len(self.tokens) and self.tokens[last + 1].text[0] in "%％"):
            return None
        amount = Amount(value, value, first, last, currency, scale=scale)
        if last > index:  # "LPA" is a scale, a currency and a period at once
            amount.currency = _more_exact(currency, self.roles(last).get("currency"))
            amount.period = self.roles(last).get("period")
        self.read_suffixes(amount)
        if amount.currency in _COUNTED_IN_MILLIONS and self.tokens[last].text.lower() == "mil":
            amount.low = amount.high = value * 1000
            amount.scale *= 1000
        if amount.period == "hour" and scale == 1 and _THREE_DECIMALS.fullmatch(self.tokens[index].text):
            amount.low = amount.high = Decimal(self.tokens[index].text)
        return amount

    def is_name(self, index: int) -> bool:
        """As in "M6" and "Grade 7"."""
        before = self.roles(index - 1)
        if "grade" in before and "figure" in self.roles(index):
            return len(self.tokens[index].text) < 5 or self.tokens[index].text.isdecimal()
        if not self.touches_previous(index) or not before.keys().isdisjoint(("to", "from", "up_to", "about")):
            return False
        letters = self.tokens[index - 1].text
        return len(letters) < 4 and letters.isascii() and letters.isalpha()

    def scale_at(self, index: int) -> int:
        if not (scale := self.roles(index).get("scale")):
            return 1
        text = self.tokens[index].text
        is_loose_letter = len(text) == 1 and text in "wWlLbBtT" and not self.touches_previous(index)
        return 1 if is_loose_letter else int(scale)

    def scale_after(self, index: int) -> tuple[int, int]:
        """What the words after a figure multiply it by, and the last of them."""
        scale, last = 1, index
        while last - index < 2 and (step := self.scale_at(last + 1)) > scale:
            scale, last = scale * step, last + 1
        return scale, last

    def scaled(self, index: int) -> tuple[Decimal | None, int, int]:
        """The value, its scale and its last token. Handles 3천만 and 417万6,000 as well as 120k."""
        value = parse_figure(self.tokens[index].text, dot_is_decimal=self.scale_at(index + 1) > 1)
        scale, last = self.scale_after(index)
        if value is None:
            return None, scale, last
        value *= scale
        if "figure" not in self.roles(last + 1):
            if self.has_cents_after_sign(last):
                return value + Decimal(self.tokens[last + 2].text) / 100, scale, last + 2
            return value, scale, last
        if scale > 1 and self.tokens[last].text in "万萬만亿億억千천":
            rest, (step, end) = parse_figure(self.tokens[last + 1].text), self.scale_after(last + 1)
            touches = self.touches_previous(last + 1)
            if scale == 1000 < step and touches:  # in 3천5백만, 만 multiplies both parts
                value, scale = value * 10_000, scale * 10_000
            if rest is not None and rest * step < scale and (step > 1 or touches):
                is_next_digit = step == 1 and rest < 10  # 1万5 is 15,000
                return value + rest * (scale // 10 if is_next_digit else step), scale, end
        return value, scale, last

    def has_cents_after_sign(self, index: int) -> bool:
        """As in 12€50."""
        return (
            self.touches_previous(index + 2)
            and self.tokens[index + 1].text == "€"
            and len(self.tokens[index].text) <= len(cents := self.tokens[index + 2].text) == 2
            and cents.isdecimal()
        )

    def read_suffixes(self, amount: Amount) -> None:
        """Take in the currency and the period that follow, across words such as "gross"."""
        if self.roles(amount.last - 1).get("currency") == "EUR":
            amount.currency = amount.currency or "EUR"
        index, limit = amount.last + 1, amount.last + 10
        while index < limit and "word" not in (roles := self.roles(index)):
            if "per" in roles and not amount.period and (unit := self.unit_after_per(index)):
                amount.period = self.roles(unit).get("unit") or self.roles(unit)["period"]
                amount.last = index = unit
            elif "each" in roles and amount.currency and not amount.period and (piece := self.piece_after(index)):
                amount.period, amount.last = "other", piece
                return
            elif "currency" in roles and self.currency_is_suffix(amount, index):
                amount.currency, amount.last = _more_exact(amount.currency, roles["currency"]), index
            elif "period" in roles and not amount.period:
                amount.period, amount.last = roles["period"], index
            elif roles.get("unit") == "hour" and self.is_bare_hour(amount, index):
                amount.period, amount.last = "hour", index
            elif "months" in self.roles(index + 1 + ("figure" not in roles)):
                amount.period = amount.period or "month"
                return
            elif "net" in roles:
                amount.net, amount.last = True, index
            elif "close" in roles and index == amount.last + 1 and "open" in self.roles(index - 2):
                amount.last = index
            elif not ("about" in roles or "open" in roles or self.is_trailing_plus(index)):
                return
            index += 1

    def is_bare_hour(self, amount: Amount, index: int) -> bool:
        """As in "$25 hr"."""
        is_next = index == amount.last + 1 and amount.currency is not None and not amount.period
        return is_next and self.tokens[index].text in ("hr", "hour")

    def unit_after_per(self, index: int) -> int | None:
        if "per" not in self.roles(index):
            return None
        index += "per" in self.roles(index + 1) and "unit" in self.roles(index + 2)  # "p/h", "/ per hour"
        is_one = "one" in self.roles(index + 1) or any(each.text == "1" for each in self.tokens[index + 1 : index + 2])
        index += is_one and "unit" in self.roles(index + 2)  # "/one day"
        if "figure" in self.roles(index + 1) and "to" in self.roles(index + 2) and "unit" in self.roles(index + 4):
            return index + 4 if self.tokens[index + 3].text.isalpha() else None  # "per 45-minute lesson"
        if "figure" in self.roles(index + 2) and self.is_name(index + 2):  # "/m2"
            return None
        if self.touches_previous(index + 2) and "figure" in self.roles(index + 2) and "unit" in self.roles(index + 3):
            return None  # "／週6日" is six days a week
        return index + 1 if "unit" in self.roles(index + 1) or "period" in self.roles(index + 1) else None

    def piece_after(self, index: int) -> int | None:
        """The last token of what is paid for in "per page" or "per 100 words"."""
        if "figure" in self.roles(index + 1) and index + 2 < len(self.tokens):
            return index + 2 if self.tokens[index + 2].text.isalpha() else None
        return index + 1 if "word" in self.roles(index + 1) else None

    def currency_is_suffix(self, amount: Amount, index: int) -> bool:
        """Not when it leads the next figure, as the second sign in "$10 $20" does."""
        text, mark = self.tokens[index].text, self.roles(index)["currency"]
        if text == "¢" or (len(text) == 1 and text.isascii() and text.isalpha()):  # after a figure, "¢" is cents
            return False
        if "figure" in self.roles(index + 1):
            is_apart = not self.touches_previous(index) or "open" in self.roles(index - 1)
            leads = self.touches_previous(index + 1) and is_apart
            return not leads and not (amount.currency and mark == amount.currency)
        return not amount.currency or amount.currency.islower() or mark == amount.currency or mark.islower()

    def is_trailing_plus(self, index: int) -> bool:
        """The sign of "£40k+ a year", not of "£40k + bonus"."""
        if index >= len(self.tokens) or self.tokens[index].text != "+":
            return False
        after = self.roles(index + 1)
        if "figure" in after or ("currency" in after and "figure" in self.roles(index + 2)):
            return False
        if any(token.text[0] == "%" for token in self.tokens[index + 1 : index + 2]):  # "+ % of sales"
            return False
        if not after or not after.keys().isdisjoint(("stop", "comma", "close", "open", "net", "currency")):
            return True
        if self.unit_after_per(index + 1) or ("period" in after and "decoy" not in self.roles(index + 2)):
            return True
        return self.touches_previous(index) and not after.keys().isdisjoint(
            ("tail", "depending", "plus", "to", "pay", "basic")
        )

    def counts_something(self, amount: Amount) -> bool:
        """Whether a figure with no currency is a count or a year."""
        if amount.period or amount.net:
            return False
        if _YEAR.fullmatch(self.tokens[amount.first].text) and amount.size % 100:
            return True
        following = amount.last + 1
        following += following < len(self.tokens) and self.tokens[following].text == "+"
        after = self.roles(following)
        if following > amount.last + 1 and not self.touches_previous(amount.last + 1):
            return False
        return not after.keys().isdisjoint(("word", "job", "unit", "counted", "neutral")) and "to" not in after

    def range_from(self, bottom: Amount) -> Amount | None:
        link = self.after_aside(bottom.last + 1)
        roles = self.roles(link)
        is_slash = "per" in roles and self.tokens[link].text == "/"
        if not ("to" in roles or "and" in roles or is_slash):
            return None
        index = link + 1
        while index - link < 9 and "grade" in self.roles(index) and self.is_name(index + 1):  # "to Grade 7 step 8"
            index += 2
        limit = index + 4
        while index < limit and not self.roles(index).keys().isdisjoint(_BEFORE_TOP):
            index += 1 + ("currency" in self.roles(index) and "colon" in self.roles(index + 1))
        if "figure" not in self.roles(index) or not (top := self.single(index)):
            return None
        if (bottom.currency or bottom.period) and self.is_count_beside(bottom, top):
            return None
        if "and" in roles and "to" not in roles and not self.is_between(bottom, top):
            return None
        joined = _joined(bottom, top)
        return None if joined and is_slash and joined.size > 2 * (joined.low or 0) else joined

    def is_between(self, bottom: Amount, top: Amount) -> bool:
        """Where the word for "between" comes last, one closing sign shows the range: "500 000 és 700 000 Ft"."""
        shares_sign = top.currency and not bottom.currency and "figure" in self.roles(top.first)
        is_year = _YEAR.fullmatch(self.tokens[bottom.first].text)
        is_band = shares_sign and not is_year and 500 <= bottom.size < top.size <= 2 * bottom.size
        return bool(is_band) or any("between" in self.roles(bottom.first - back) for back in range(1, 8))

    def is_count_beside(self, pay: Amount, figure: Amount) -> bool:
        """Whether a figure that follows pay counts something else, as in "$22 hourly / 30 to 35 hours"."""
        if figure.currency or figure.period or figure.scale > 1:
            return False
        if "to" in self.roles(figure.last + 1) and "figure" in self.roles(figure.last + 2):
            figure = replace(figure, last=figure.last + 2)
        after = self.roles(figure.last + 1)
        if "counted" in after or ("unit" in after and self.unit_after_per(figure.last + 2)):
            return True
        is_complete = pay.period or "currency" in self.roles(pay.last)
        return bool(is_complete or (figure.size < pay.size and pay.scale == 1)) and self.counts_something(figure)

    def whole_scale(self, amount: Amount) -> Amount:
        """A scale written point by point runs from its first to its last: "€39,100 - €41,200 - €43,800"."""
        while amount.low and "to" in self.roles(amount.last + 1):
            point = self.range_from(amount)
            if not point or not amount.size < point.size <= amount.size * _WIDEST_STEP:
                break
            if not self.roles(point.last + 1).keys().isdisjoint(("decoy", "perk", "total", "word")):
                break
            amount = replace(point, low=amount.low)
        return amount

    def after_aside(self, index: int) -> int:
        """Step over a bracketed remark that holds no money."""
        if "open" in self.roles(index):
            for end in range(index + 1, index + 16):
                if "close" in self.roles(end):
                    return end + 1
                if "currency" in self.roles(end):
                    break
        return index

    def is_ceiling(self, link: int) -> bool:
        """Whether a range's link with no bottom before it means "up to": "～720万円", "Salary to £65,000"."""
        text = self.tokens[link].text
        opens = not link or not self.roles(link - 1).keys().isdisjoint(("colon", "pay", "base", "hint"))
        return text in "～〜" or (opens and text.lower() == "to")

    def open_ended(self, amount: Amount) -> Amount:
        before = amount.first - 1
        while amount.first - before < 4 and not self.roles(before).keys().isdisjoint(("colon", "about", "net")):
            before -= 1
        lead, after = self.roles(before), self.roles(amount.last + 1)
        if "up_to" in lead or ("to" in lead and self.is_ceiling(before)):
            return replace(amount, low=None, first=before)
        if "from" in lead:
            return replace(amount, high=None, first=before)
        ends_here = self.roles(amount.last + 2).keys().isdisjoint(("colon", "figure", "currency", "pay", "base"))
        is_tilde = "to" in after and self.tokens[amount.last + 1].text in "~～〜"
        if ("or_more" in after and ends_here) or is_tilde or self.is_trailing_plus(amount.last + 1):
            amount.high, amount.last = None, amount.last + 1
            self.read_suffixes(amount)
        elif "or_less" in after and ends_here:
            amount.low, amount.last = None, amount.last + 1
            self.read_suffixes(amount)
        elif any(token.text == "+" for token in self.tokens[amount.first : amount.last]):
            amount.high = None
        return amount


def _more_exact(one: str | None, other: str | None) -> str | None:
    """A code ("CAD") says more than a shared sign ("dollar")."""
    return other if not one or (other and one.islower() and other.isupper()) else one


def _joined(bottom: Amount, top: Amount) -> Amount | None:
    """Two figures as one range, sharing a scale that is written once; None when they are separate things."""
    codes = {each for each in (bottom.currency, top.currency) if each and each.isupper()}
    if len(codes) > 1 or (bottom.period and top.period and bottom.period != top.period):
        return None
    low, high = bottom.size, top.size
    if top.scale > bottom.scale and low * _WIDEST_RANGE < high:
        missing = top.scale // bottom.scale
        low *= missing if low * missing <= high * 2 else 1
    elif bottom.scale > top.scale == 1 and low <= high * bottom.scale <= low * 4:
        high *= bottom.scale
    elif top.scale == 1 and high % 500 == 0 and high / 2 <= low * 1000 < high:  # "$50-60,000"
        low *= 1000
    if low and not (low / 3 <= high <= low * _WIDEST_RANGE):
        return None
    return Amount(
        min(low, high) or None,
        max(low, high),
        bottom.first,
        top.last,
        _more_exact(bottom.currency, top.currency),
        bottom.period or top.period,
        max(bottom.scale, top.scale),
        bottom.net or top.net,
    )
