"""What the rest of an advert says of its pay: how often a month's is paid, and whether it includes commission."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert, Mention, Scope
from jobspiders.fields.salary.lexicon import tokenize
from jobspiders.fields.salary.passages import has_pay_word
from jobspiders.text.words import Phrases, aligned

_MOST_TRIES = 20
_COUNT = re.compile(r"1(?<![\d.,]1)[3-8](?!\d|[.,]\d)")
_TIMES = re.compile(r"(?i)[x×*] ?(1[3-6])(?!\d|[.,]\d| ?h)|(?<![\d.,])(1[3-6]) ?(?:[x×]|mal)(?!\w)")
_LEAD, _LINK = 120, 30  # characters before "on-target earnings"


def monthly_payments(advert: Advert, words: str) -> int:
    """Twelve, unless the advert gives more: "14 mensilità", "13薪". `words` are those around the pay itself."""
    if times := _TIMES.search(words):
        return int(times[1] or times[2])
    named = [each for each in advert.mentions("pay") if each.meaning.isdecimal()][:_MOST_TRIES]
    counts = [int(each.meaning) for each in named if not _is_unsure(advert, each.start, each.end)]
    for source in (Advert(words), advert):
        for count in list(_COUNT.finditer(source.text))[:_MOST_TRIES]:
            is_spread = source.folded.endswith(_spread(), 0, count.start()) and has_pay_word(
                source.quote(*count.span())
            )
            if _payments(is_spread).match(source.folded, count.end()) and not _is_unsure(source, *count.span()):
                counts.append(int(count[0]))
    return max(counts, default=12)


def includes_commission(advert: Advert, title: str) -> bool:
    """Whether a sentence with no amount says that the pay shown elsewhere includes commission or a bonus."""
    for mention in advert.mentions("pay"):
        if mention.meaning not in ("on_target", "inclusive") or Scope.DENIED in mention.scope:
            continue
        lead = mention.before(_LEAD)
        meanings = _phrases().meanings(lead)
        if mention.meaning == "inclusive":
            is_said = _takes_in_extras(mention, lead)
        else:
            is_said = "shown" in meanings and not any("plus" in token.roles for token in tokenize(lead[-_LINK:]))
        if not is_said:
            continue
        if "sales" not in meanings or "sales" in _phrases().meanings(title):  # "For sales roles, the range is ..."
            return True
    return False


def _takes_in_extras(mention: Mention, lead: str) -> bool:
    """ "This range includes commission", or a note that opens "Inclusive of a 10% bonus"."""
    if mention.words.lower().startswith("inclusive") and lead.strip():
        return False
    following = tokenize(mention.after(_LINK + 10))
    is_limited = any(token.text in ("not", "only", "no", "but", "excluding", "excludes") for token in following)
    return not is_limited and any("earned" in token.roles for token in following[:5])


def _is_unsure(advert: Advert, start: int, end: int) -> bool:
    return bool(advert.scope(start, end) & (Scope.DENIED | Scope.CONDITIONAL))


@cache
def _spread() -> tuple[str, ...]:
    return tuple(f"{each} " for each in vocabulary("salary_words")["terms"]["spread_over"])


@cache
def _payments(is_spread: bool) -> re.Pattern[str]:
    terms = vocabulary("salary_words")["terms"]
    endings = (re.escape(aligned(each)) for each in terms["payments"] + terms["months"] * is_spread)
    return re.compile(rf" {{0,2}}(?:{'|'.join(endings)})")


@cache
def _phrases() -> Phrases[str]:
    terms = vocabulary("salary_words")["terms"]
    return Phrases({name: terms[name] for name in ("shown", "sales")})
