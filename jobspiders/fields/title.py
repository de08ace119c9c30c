"""A job title without its decoration. Its words are never changed."""

import re

from jobspiders.fields.placeholders import cut_at_word, is_placeholder
from jobspiders.text.richtext import plain_text

LONGEST_TITLE = 199

# Emoji, stars, shapes and dingbats. Signs that are read as words stay: ®, ™, №, ㈜, ①, currencies, "→" between words.
_PICTURES = re.compile(
    "[\u203c\u2049\u2139\u21a9\u21aa\u2300-\u23ff\u2500-\u2775\u2794-\u27bf\u2934\u2935\u2b00-\u2bff\u303d\u3297\u3299※"
    "\ue000-\uf8ff\ufffd\U0001f000-\U0001faff\U000e0020-\U000e007f][\ufe0e\ufe0f\u200d]*+|[\ufe0e\ufe0f\u20e3]"
)
_MUSICAL_SHARP = re.compile("(?<=[CF])♯")
_RUNS = re.compile(r"[*＊]{2,}|[~～=#<>^_]{3,}|~~|<<|>>|(?<!\S)(?:-{3,}|\+{2,}|\${2,}|==|##)(?!\S)")
# A single star stays in "Mitarbeiter*in", "(m/w/*)" and "5* hotel".
_STARS_AROUND = re.compile(r"(?<![^\s(\[])\*(?=[^\s)*/])([^*]{1,200})(?<![\s/])\*(?!\w)")
_LONE_STAR = re.compile(r"(?<!\S)\*(?![^ ])|^\*|(?<=[^\d/(])\*$")
_EMPTY_BRACKETS = re.compile(r"\( ?\)|\[ ?\]|【 ?】")
_GAP_BY_PUNCTUATION = re.compile(r"(?<=[(\[【])\0[\0 ]*+|(?<![\0 ]) ?\0[\0 ]*+(?=[)\]】,!?:]|\.(?!\w))")
# At the start, a sign that touches a word belongs to it: "-20°C", "~25 hours", ".NET".
_OPENING_SIGNS = re.compile(r"(?:[-–—|｜~～=>:,;/_!]++ |[•·→⇒] ?)++")
_CLOSING_SIGNS = " |｜-–—~～=<•·:,;/\\_→←⇒"


def clean_title(text: str | None) -> str | None:
    """Without entities, tags, emoji or ornaments, and cut at a word before 200 characters. None for a placeholder."""
    title = plain_text(text)
    if not title:
        return None
    title = title[: 10 * LONGEST_TITLE]
    # NUL marks where an ornament stood, so that only the gaps made here are closed up.
    marked = title if title.isascii() else _PICTURES.sub("\0", _MUSICAL_SHARP.sub("#", title))
    marked = _RUNS.sub("\0", marked)
    if "*" in marked:
        marked = _LONE_STAR.sub("\0", _STARS_AROUND.sub("\0\\1\0", marked))
    if marked != title:
        title = " ".join(_GAP_BY_PUNCTUATION.sub("", marked).replace("\0", " ").split())
        title = " ".join(_EMPTY_BRACKETS.sub("", title).split())
    opening = _OPENING_SIGNS.match(title)
    title = title[opening.end() if opening else 0 :].rstrip(_CLOSING_SIGNS)
    return None if is_placeholder(title) else cut_at_word(title, LONGEST_TITLE)
