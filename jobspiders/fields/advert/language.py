"""The language of a text, by Compact Language Detector 2."""

import pycld2

_SAMPLE = 250  # characters from each of three places, since a board's notices around an advert may be in English
_FEWEST_BYTES = 40
_LEAST_SHARE = 50  # per cent of the text
# Where the detector's code is not that of ISO 639-1. Nynorsk is told from Bokmål too unsurely to be of use.
_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "nn": "no"}


def language_of(text: str) -> str | None:
    """ISO 639-1, or None for a text that is too short or too mixed to tell."""
    if len(text) > 4 * _SAMPLE:
        text = " ".join([text[len(text) * part // 7 :][:_SAMPLE] for part in (1, 3, 5)])
    text = text.replace("\n", " ")
    if not text.isprintable():  # the detector refuses control characters
        text = "".join([character if character.isprintable() else " " for character in text])
    _, size, guesses = pycld2.detect(text, isPlainText=True, bestEffort=len(text) > _SAMPLE)
    _, code, share, _ = guesses[0]
    code = _CODES.get(code, code)
    return str(code) if size >= _FEWEST_BYTES and share >= _LEAST_SHARE and len(code) == 2 and code != "un" else None
