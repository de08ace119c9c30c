"""Values that only say "no value", and the tidying of short phrases."""

import re
from functools import cache

from jobspiders.data import vocabulary
from jobspiders.text.escaping import squeeze
from jobspiders.text.words import words_of

LONGEST_PHRASE = 200
_LONGEST_PLACEHOLDER = 80
_MOST_GAPS = 3  # between the words of a placeholder that is no denial
_TEMPLATE_SLOT = re.compile(r"\{\{.*\}\}|\$\{.*\}|%[A-Z_]+%|\[(?:insert|enter|your) .*\]", re.IGNORECASE)
_BULLETS = re.compile(
    r"(?:(?:[•·●○◦▪▫■□‣⁃∙・►▸◆→⇒\u2600-\u27bf\u2b50\ue000-\uf8ff\U0001f300-\U0001faff][\ufe0f\u200d]*+|[-–—*+](?!\d)"
    r"|\(?\d{1,2}[.)](?= )|[(（]?\d{1,2}[、）]) ?)++"
)
_SEPARATORS = " ,;/|-–—.，、；"


def is_placeholder(text: str | None) -> bool:
    """True for no text, for punctuation alone, and for "n/a", "not specified" and their kin."""
    text = (text or "").strip()
    if len(text) > _LONGEST_PLACEHOLDER:
        return not any(map(str.isalnum, text))
    if text.count(" ") > _MOST_GAPS and text[0].isalpha() and "no" not in text.lower():  # as most list items are
        return False
    words = words_of(text)
    if not words or "".join(words) in _phrases() or _TEMPLATE_SLOT.fullmatch(text):
        return True
    return ("not" in words or "no" in words or "none" in words) and bool(_denial().fullmatch(" ".join(words)))


def tidy_phrase(text: str) -> str | None:
    """A list item without its bullet, said once, and cut to LONGEST_PHRASE. None for a placeholder."""
    text = squeeze(text)
    if bullets := _BULLETS.match(text):
        text = text[bullets.end() :]
    text = collapse_echo(text.rstrip(" ,;；，"))
    if len(text) > LONGEST_PHRASE:
        text = cut_at_word(text, LONGEST_PHRASE)
    return None if is_placeholder(text) else text


def collapse_echo(text: str) -> str:
    """ "Free lunch, free lunch" becomes "Free lunch". One word said twice stays, as in "Walla Walla"."""
    first_word, space, _ = text.partition(" ")
    if space and first_word.strip(_SEPARATORS).lower() not in text[len(first_word) :].lower():
        return text
    tokens = [token for token in re.finditer(r"[^\s,;/|，、；]+", text) if token[0].strip(_SEPARATORS)]
    words = [token[0].strip(_SEPARATORS).lower() for token in tokens]
    joined = " ".join(words) + " "
    period = (joined + joined).find(joined, 1)  # where the text first lines up with itself
    size = joined.count(" ", 0, period)
    if not 0 < size < len(words) or (len(words) == 2 and text[tokens[0].end() : tokens[1].start()] == " "):
        return text
    return text[: tokens[size - 1].end()]


def cut_at_word(text: str, limit: int) -> str:
    """At most `limit` characters, ending at a word where the script has spaces."""
    if len(text) <= limit:
        return text
    head = text[: limit + 1].rpartition(" ")[0]
    return (head if len(head) > limit // 2 else text[:limit]).rstrip(" ,;:/|-–—(&")


@cache
def _phrases() -> frozenset[str]:
    return frozenset("".join(words_of(phrase)) for phrase in vocabulary("placeholders")["phrases"])


@cache
def _denial() -> re.Pattern[str]:
    subject, participle = ("|".join(vocabulary("placeholders")[key]) for key in ("subjects", "participles"))
    subjects = rf"(?:(?:{subject})s? ){{0,3}}(?:(?:is|are|was|were) )?"
    return re.compile(
        rf"(?:{subjects}not |none |no {subjects})(?:(?:explicitly|clearly|yet) )?(?:{participle})"
        r"(?: (?:in|on|by|from)(?: \w+){1,3})?"
    )
