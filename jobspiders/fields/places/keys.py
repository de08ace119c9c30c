"""The spelling-blind form under which a place name is indexed and looked up."""

import re
import unicodedata

# Letters with no accent to strip, and the accents themselves. Japanese voicing marks are letters, so they stay.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ħ": "h", "臺": "台"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | dict.fromkeys("'’‘`ʻʼʿʾ", "")
)
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}

# `\w` leaves out the vowel signs of Indic scripts and Thai.
LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0eff\u3099\u309a])"
_WORD = re.compile(LETTER + "+")


def plain(text: str) -> str:
    """Without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)


def words_of(name: str) -> list[str]:
    return [_SHORT_FORMS.get(word, word) for word in _WORD.findall(plain(name).replace("&", " and "))]


def name_key(name: str) -> str:
    """Spaces go too, so that "wu han" is "Wuhan" and "St. Louis" is "Saint-Louis"."""
    if name.isascii() and name.isalpha():
        key = name.lower()
        return _SHORT_FORMS.get(key, key)
    return "".join(words_of(name))
