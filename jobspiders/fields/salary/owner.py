"""Whose money a sentence speaks of. A pay word is evidence only where it belongs to the reader or to the job."""

from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from jobspiders.fields.salary.lexicon import Token

_REACH = 10  # tokens before a pay word
_PARTY_REACH = 4  # words
_CLAUSE_ENDS = frozenset({"stop", "colon", "comma", "open", "close", "figure"})


class Whose(Enum):
    JOB = "job"
    UNSAID = "unsaid"
    UNKNOWN = "unknown"  # the sentence has a subject, and nothing shows that it is the job
    OTHERS = "others"


class Owner(NamedTuple):
    whose: Whose
    subject: str = ""  # a plural such as "drivers", which is the job's only if the title says so


def subject_of(tokens: list[Token], word: int) -> Owner:
    """Who earns or pays, for a verb; or what it is a rate or a range of. Nobody at all means the reader."""
    for index in range(word - 1, max(word - _REACH, -1), -1):
        token, roles = tokens[index], tokens[index].roles
        if "supposing" in roles:
            return Owner(Whose.OTHERS)
        if "own" in roles or "employer" in roles:
            is_supposed = any("supposing" in each.roles for each in tokens[max(index - 1, 0) : index])
            return Owner(Whose.OTHERS if is_supposed and "own" in roles else Whose.JOB)
        if not _CLAUSE_ENDS.isdisjoint(roles) or "and" in roles or not token.text[0].isalpha():
            break
        if not roles.keys().isdisjoint(("party", "theirs", "perk", "decoy")):
            return Owner(Whose.OTHERS, token.text)
        if token.text.lower() == "the":  # so the word is a noun: "in Ohio the range is"
            break
        if "having" in roles:
            return Owner(Whose.UNSAID)
        if "helper" in roles or ("word" not in roles and "job" not in roles):
            continue
        if "job" in roles or ("work" in roles and not _is_plural(token)):
            return Owner(Whose.JOB)
        verb = tokens[word]
        if token.text[0].isupper() and ("offer" in verb.roles or verb.text in ("pays", "paying")):  # an employer's name
            return Owner(Whose.JOB)
        if _is_plural(token) or token.text[0].isupper():
            return Owner(Whose.OTHERS, token.text)
        return Owner(Whose.UNSAID if verb.text.endswith("ing") else Whose.UNKNOWN, token.text)
    return Owner(Whose.JOB)


def holder_of(tokens: list[Token], noun: int, amount: int) -> Owner:
    """An advert's "salary" is the job's, unless it is hung on other people: "accountants with salaries of"."""
    if any("colon" in token.roles for token in tokens[noun + 1 : noun + 3]):
        return Owner(Whose.JOB)
    lead = _clause_before(tokens, noun)
    between = tokens[noun + 1 : amount]
    if any("own" in token.roles or "colon" in token.roles for token in between):
        return Owner(Whose.UNSAID)
    for before, token in pairwise(between[:4]):
        if "our" in before.roles and "party" in token.roles:
            return Owner(Whose.OTHERS, token.text)
    lead = [token for token in lead if "helper" not in token.roles or "having" in token.roles]
    if not lead or "own" in lead[-1].roles:
        return Owner(Whose.JOB)
    if any("theirs" in token.roles for token in lead[-3:]):
        return Owner(Whose.OTHERS)
    if lead[-1].text == "s" and any("our" in token.roles for token in lead[-4:-2]):  # "our founder's salary"
        return Owner(Whose.OTHERS, lead[-2].text)
    holder = lead[-2] if "having" in lead[-1].roles and lead[1:] else lead[-1] if "party" in lead[-1].roles else None
    is_given = any("offer" in token.roles or "giving" in token.roles for token in lead)
    if holder and not is_given:
        are_people = "party" in holder.roles or (
            _is_plural(holder) and ("job" in holder.roles or _is_plural(tokens[noun]))
        )
        return Owner(Whose.OTHERS if are_people else Whose.UNSAID, holder.text)
    return Owner(Whose.UNSAID)


def party_before(tokens: list[Token], amount: int) -> Owner:
    """With no pay word, an amount soon after other people is a price or their money: "quotes clients $300"."""
    for token in reversed(_clause_before(tokens, amount)[-_PARTY_REACH - 1 :]):
        if not token.roles.keys().isdisjoint(("own", "job", "purpose", "and", "to")):
            break
        if "party" in token.roles and (token.text.islower() or token is tokens[0]):
            return Owner(Whose.OTHERS, token.text)
    return Owner(Whose.UNSAID)


def _clause_before(tokens: list[Token], end: int) -> list[Token]:
    start = end
    while start > max(end - _REACH, 0) and _CLAUSE_ENDS.isdisjoint(tokens[start - 1].roles):
        start -= 1
    return tokens[start:end]


def _is_plural(token: Token) -> bool:
    text = token.text
    return text.isascii() and text[1:].islower() and len(text) > 3 and text[-1] == "s" and text[-2] not in "siu"
