"""Whose money a sentence speaks of. A pay word is evidence only where it belongs to the reader or to the job."""

from enum import Enum
from itertools import pairwise, takewhile
from typing import NamedTuple

from jobspiders.fields.salary.lexicon import PLAIN_WORD, Token

_REACH = 10  # tokens before a pay word
_PARTY_REACH = 4  # words
_SENTENCE_REACH = 45
_TIES = frozenset({"own", "employer", "job", "work", "offer", "giving", "hiring", "benefits", "earn"})
_BARE_NOUNS = ("pay", "rate", "rates", "income")
_PERSON_ENDINGS = "長长員员師师理輩"
_INDEFINITE = frozenset({"uno", "a", "an", "ein", "eine", "einem", "un", "une", "una", "um", "uma", "een", "ett", "en"})
_CLAUSE_ENDS = frozenset({"stop", "colon", "comma", "open", "close", "figure"})


class Whose(Enum):
    JOB = "job"
    UNSAID = "unsaid"
    UNKNOWN = "unknown"  # the sentence has a subject, and nothing shows that it is the job
    UNPROVEN = "unproven"  # a pay word hangs on something that the rules cannot tell from the job
    OTHERS = "others"


class Owner(NamedTuple):
    whose: Whose
    subject: str = ""  # a plural such as "drivers", which is the job's only if the title says so


def subject_of(tokens: list[Token], word: int) -> Owner:
    """Who earns or pays, for a verb; or what it is a rate or a range of. Nobody at all means the reader."""
    if "own" in tokens[word].roles:  # "you'll get"
        word += 1
    if _follows_relative_clause(tokens, word):
        return Owner(Whose.OTHERS)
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
        if ("job" in roles or "work" in roles) and not _is_plural(token):
            return Owner(Whose.JOB)
        verb = tokens[word]
        if token.text[0].isupper() and ("offer" in verb.roles or verb.text in ("pays", "paying")):  # an employer's name
            return Owner(Whose.JOB)
        if (head := _head_of(tokens, index)) or _is_plural(token) or token.text[0].isupper():
            return Owner(Whose.OTHERS, head or token.text)
        return Owner(Whose.UNSAID if verb.text.endswith("ing") else Whose.UNKNOWN, token.text)
    return Owner(Whose.JOB)


def _follows_relative_clause(tokens: list[Token], verb: int) -> bool:
    """In "the people you lead earn", the reader is not the one who earns."""
    if verb < 3 or tokens[verb - 2].text != "you" or "helper" in tokens[verb - 1].roles:
        return False
    return "party" in tokens[verb - 3].roles or tokens[verb - 3].text in ("team", "crew")


def _head_of(tokens: list[Token], noun: int) -> str:
    """In "drivers with endorsements earn", the subject is the drivers."""
    for head, link in pairwise(tokens[max(noun - 4, 0) : noun]):
        if link.text in ("with", "without") and _is_plural(head):
            return head.text
    return ""


def holder_of(tokens: list[Token], noun: int, amount: int) -> Owner:
    """An advert's "salary" is the job's, unless it is hung on other people: "accountants with salaries of"."""
    lead = _clause_before(tokens, noun)
    between = tokens[noun + 1 : amount]
    if (people := _people_in(lead)) and not _is_tied(tokens, amount):
        return Owner(Whose.UNPROVEN, people)
    if qualifier := _qualifier(lead, tokens[noun]):
        return Owner(Whose.UNPROVEN, qualifier)
    if any("colon" in token.roles for token in tokens[noun + 1 : noun + 3]):
        return Owner(Whose.JOB)
    if any("own" in token.roles or "colon" in token.roles for token in between):
        return Owner(Whose.UNSAID)
    for before, token in pairwise(between[:4]):
        if "our" in before.roles and "party" in token.roles:
            return Owner(Whose.OTHERS, token.text)
    lead = [token for token in lead if "helper" not in token.roles or "having" in token.roles]
    if _is_reckoned_on(lead):
        return Owner(Whose.OTHERS)
    if _is_of_an_extra(lead):
        return Owner(Whose.UNPROVEN)
    if not lead or "own" in lead[-1].roles:
        return Owner(Whose.JOB)
    if any("theirs" in token.roles for token in lead[-3:]):
        return Owner(Whose.OTHERS)
    if lead[-1].text == "s" and any("our" in token.roles for token in lead[-4:-2]):  # "our founder's salary"
        return Owner(Whose.OTHERS, lead[-2].text)
    holder = lead[-2] if "having" in lead[-1].roles and lead[1:] else lead[-1] if "party" in lead[-1].roles else None
    is_given = any("offer" in token.roles or "giving" in token.roles for token in lead if token is not holder)
    if holder and not is_given:
        are_people = "party" in holder.roles or (
            _is_plural(holder) and ("job" in holder.roles or _is_plural(tokens[noun]))
        )
        if are_people:
            return Owner(Whose.OTHERS, holder.text)
    words = [token.text for token in lead if "word" in token.roles and "kind" not in token.roles]
    if len(words) > 1 and _is_object(tokens, noun) and not _is_tied(tokens, amount):
        return Owner(Whose.UNPROVEN, " ".join(words))
    return Owner(Whose.UNSAID, holder.text if holder else "")


def quotes_the_law(tokens: list[Token], amount: int) -> bool:
    """ "The minimum wage is ..." says nothing of this job. "We pay the minimum wage, ..." does."""
    lead = _sentence_before(tokens, amount)
    floor = next((index for index, token in enumerate(lead) if "floor" in token.roles), None)
    if floor is None or _is_tied(tokens, amount):
        return False
    is_named = any("pay" in token.roles or "hint" in token.roles for token in lead[:floor])
    return not is_named and not any("colon" in token.roles for token in lead)


def _people_in(lead: list[Token]) -> str:
    """In Chinese and Japanese, those whose pay it is come first: "店長の年収", "学员平均月薪"."""
    if not lead or lead[-1].text < "\u3040":
        return ""
    if len(lead) > 2 and lead[-1].text in "の的" and lead[-2].text in _PERSON_ENDINGS:
        return lead[-3].text + lead[-2].text
    return lead[0].text if "party" in lead[0].roles and lead[-1].text in "均の的" else ""


def _qualifier(lead: list[Token], noun: Token) -> str:
    """Alone, "pay" and "rate" are the job's. After an unknown word they may be any extra: "layover pay"."""
    if (
        not lead
        or noun.text.lower() not in _BARE_NOUNS
        or (noun.text.istitle() and (lead[2:] or lead[0].text.islower()))
    ):
        return ""
    word = lead[-2] if lead[1:] and lead[-1].text == "in" else lead[-1]  # "sleep-in rate"
    is_unknown = word.roles is PLAIN_WORD and not word.text.isupper() and not word.text.endswith("ed")
    return word.text if is_unknown else ""


def _is_reckoned_on(lead: list[Token]) -> bool:
    """As in "pension contributions on your salary up to"."""
    words = [token.roles for token in lead if "own" not in token.roles]
    if len(words) < 2 or not ("from" in words[-1] or ("having" in words[-1] and "plus" not in words[-1])):
        return False
    return "decoy" in words[-2] or "perk" in words[-2]


def _is_of_an_extra(lead: list[Token]) -> bool:
    """An extra is the clause's subject, and the pay noun is not listed with it: "the loan depends on a salary of"."""
    at = next((index for index, token in enumerate(lead[:3]) if "decoy" in token.roles), None)
    rest = lead[at + 1 :] if at is not None else []
    is_sentence = bool(rest) and all(token.text.islower() for token in rest)
    return is_sentence and all(token.roles.keys().isdisjoint(("and", "plus", "own", "job")) for token in rest)


def _is_object(tokens: list[Token], noun: int) -> bool:
    """Whether a verb has the noun as its object, so that it is the subject's: "a visa needs a salary of"."""
    pairs = pairwise(tokens[max(noun - 4, 0) : noun])
    return any(
        token.text in _INDEFINITE and before.roles.keys().isdisjoint(("tail", "having")) for before, token in pairs
    )


def _is_tied(tokens: list[Token], amount: int) -> bool:
    """Whether the sentence brings in the reader, the employer or the job."""
    rest = takewhile(lambda token: "stop" not in token.roles, tokens[amount : amount + _REACH])
    if any("job" in token.roles or "work" in token.roles for token in rest):
        return True
    return any(not _TIES.isdisjoint(token.roles) for token in _sentence_before(tokens, amount))


def _sentence_before(tokens: list[Token], end: int) -> list[Token]:
    start = end
    while start > max(end - _SENTENCE_REACH, 0) and "stop" not in tokens[start - 1].roles:
        start -= 1
    return tokens[start:end]


def owner_before(tokens: list[Token], amount: int) -> Owner:
    """For a pay noun that follows its amount: "you fill roles in the $90,000 salary range"."""
    lead = [token for token in _clause_before(tokens, amount) if token.text != "the"][-2:]
    is_hung = len(lead) == 2 and lead[1].text in ("in", "with") and _is_plural(lead[0]) and lead[0].text.islower()
    if is_hung and not lead[0].roles.keys().isdisjoint(("job", "work")) and not _is_offered(tokens, amount):
        return Owner(Whose.OTHERS, lead[0].text)
    return party_before(tokens, amount)


def _is_offered(tokens: list[Token], amount: int) -> bool:
    return any("offer" in token.roles or "giving" in token.roles for token in _clause_before(tokens, amount))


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
