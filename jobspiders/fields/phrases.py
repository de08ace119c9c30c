"""Checks claimed requirements and benefits, and their translations."""

import re
from itertools import islice

from jobspiders.data import vocabulary
from jobspiders.fields.advert import Advert
from jobspiders.fields.advert.numbers import numbers_in_words
from jobspiders.fields.grounding import Found, Wording, clause_after, clause_before, cue, words_of
from jobspiders.fields.placeholders import tidy_phrase
from jobspiders.items import Job
from jobspiders.text.words import fold

TRANSLATION_MARK = " => "
MAX_MENTIONS = 20


def accept_phrases(job: Job, name: str, text: str) -> None:
    """`name` is "requirements" or "benefits". Where the page has its own list, only translations of it are taken."""
    sections = Advert(text, job.description_markdown or "")
    advert = Wording(sections.text, ignoring=vocabulary("claims")["phrases"]["fillers"])
    stated = {tuple(words_of(item)): item for item in getattr(job, name)}
    items, quotes, translated = dict(stated), [], []
    for claim in job.claims.pop(name):
        original, _, english = claim.partition(TRANSLATION_MARK)
        key = tuple(words_of(original))
        if not job.posting.profile.english_lists or words_of(english) == list(key):
            english = ""
        if stated and key not in stated:
            job.reject(name, claim, "already_stated")
            continue
        if not stated:
            found = _support(name, original, advert, sections)
            if isinstance(found, str):
                job.reject(name, claim, found)
                continue
            # Signs and capitals are the advert's: "$500" is found in "¥500", and "sql" in "SQL".
            is_exact = original in found.quote or original[0].lower() + original[1:] in found.quote
            items.setdefault(key, original if is_exact else _as_written(found))
            quotes.append(found.quote)
        if english and (reason := _translation_fault(english, original)):
            job.reject(name, claim, reason)
        elif english:
            translated.append(items[key])
            items[key] = english
    if stated:
        setattr(job, name, list(dict.fromkeys(items.values())))
    else:
        job.fill(name, list(dict.fromkeys(items.values())), "model", "\n".join(dict.fromkeys(quotes)))
    if translated:
        job.provenance[f"{name}.translation"] = {"source": "model", "quote": "\n".join(translated)}


def _support(name: str, phrase: str, advert: Wording, sections: Advert) -> Found | str:
    """Where the advert gives `phrase` as a requirement or as a benefit, or the reason that it does not."""
    reason = "not_in_source"
    for found in islice(advert.find(phrase), MAX_MENTIONS):
        if _is_denied(found):
            reason = "denied_in_source"
        elif _is_kind(name, found, sections):
            return found
        else:
            reason = f"not_among_{name}"
    return reason


def _is_denied(found: Found) -> bool:
    before, after = (cue("phrases", "not_denials").sub("", side) for side in (found.before, found.after))
    return bool(
        cue("phrases", "denied_before").search(clause_before(before))
        or cue("phrases", "denied_after").search(clause_after(after))
    )


def _is_kind(name: str, found: Found, sections: Advert) -> bool:
    """A section whose heading names a kind of list decides. Otherwise the sentence must sound like that kind."""
    section = sections.line_at(found.start).section
    if section.kind in ("requirements", "preferred", "benefits", "duties"):
        return section.kind == name
    return bool(cue("phrases", name).search(found.quote) or cue("phrases", name).search(section.heading))


def _as_written(found: Found) -> str:
    """The words with the signs that touch them, as in "$500" and "10%"."""
    opening, closing = re.search(r"[$€£¥₹]?$", found.before), re.match(r"[%+)€]*", found.after)
    assert opening and closing
    return tidy_phrase(opening[0] + found.words + closing[0]) or found.words


def _translation_fault(english: str, original: str) -> str | None:
    if any(letter.isalpha() and letter > "\u024f" for letter in english):
        return "not_english"
    given = _numbers(original) | {f"{number:g}" for number in numbers_in_words(original)}
    return None if _numbers(english) <= given else "number_not_in_source"


def _numbers(text: str) -> set[str]:
    """Without thousands separators, and with one decimal mark, which a translation may rightly change."""
    ungrouped = re.sub(r"(?<=\d)[.,\s](?=\d{3}(?!\d))", "", fold(text))
    return {number.replace(",", ".") for number in re.findall(r"\d+(?:[.,]\d+)?", ungrouped)}
