"""Sums that are paid for only a part of the job: while in training, or for each sale."""

from jobspiders.fields.salary.amounts import Amount
from jobspiders.fields.salary.lexicon import Token

_REACH = 12  # tokens on either side of an amount
_PHRASE = 7  # tokens, as of "during the 2-week paid training"
_ENDS_CLAUSE = frozenset({"stop", "comma", "and", "plus", "close", "currency"})


def is_training_rate(tokens: list[Token], amount: Amount, start: int) -> bool:
    """`start` is the token after the previous amount, whose clause is not this one's."""
    lead = tokens[max(start, amount.first - _REACH) : amount.first]
    stops = [at for at, token in enumerate(lead) if "stop" in token.roles or _is_sequel(token)]
    if stops:
        lead = lead[stops[-1] + 1 :]
    elif start and start >= amount.first - _REACH:
        lead = lead[len(_clause(lead)) :]
    if any(_names_rate(lead, at) or _says_when(lead[at:]) for at in range(len(lead))):
        return True
    tail = _clause(tokens[amount.last + 1 : amount.last + _REACH])
    if tail and tail[0].text in ("for", "in") and "induction" in tail[-1].roles and tail[-1].text.islower():
        return len(tail) == 2 or any(token.text == "first" for token in tail)  # "for the first week of training"
    return any(_says_when(tail[at:]) or _names_rate(tail, at) for at in range(min(len(tail), 2)))


def is_commission(tokens: list[Token], amount: Amount) -> bool:
    """As in "$200 per closed sale", but not in "$60 per client session"."""
    if amount.period != "other":
        return False
    link = next((at for at in range(amount.first, amount.last) if "each" in tokens[at].roles), amount.last)
    piece = _clause(tokens[link + 1 : link + 4])
    is_timed = any(not token.roles.keys().isdisjoint(("unit", "counted")) for token in piece)
    return not is_timed and any("won" in token.roles for token in piece)


def _clause(tokens: list[Token]) -> list[Token]:
    ends = (at for at, token in enumerate(tokens) if not _ENDS_CLAUSE.isdisjoint(token.roles) or _is_sequel(token))
    return tokens[: next(ends, None)]


def _is_sequel(token: Token) -> bool:
    """Such as "then". The Dutch for "or" is "of"."""
    return "or" in token.roles and token.text != "of"


def _says_when(words: list[Token]) -> bool:
    if "during" not in words[0].roles:
        return "in_induction" in words[0].roles
    return any("induction" in token.roles for token in _clause(words[:_PHRASE]))


def _names_rate(words: list[Token], at: int) -> bool:
    """As in "training pay", but not in "after training pay is", nor where "Pay" opens a line that lost its break."""
    if "induction" not in words[at].roles or at + 1 == len(words):
        return False
    if at and words[at - 1].text.lower() in ("after", "post", "following", "of"):
        return False
    noun = words[at + 1]
    is_own_word = noun.start > words[at].end and (noun.text.islower() or not at)
    return is_own_word and not noun.roles.keys().isdisjoint(("pay", "hint")) and "offer" not in noun.roles
