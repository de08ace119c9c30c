"""The employer's name, on platforms that give only the name of its careers site."""

import re
from html import unescape

from jobspiders.text.words import key

_LONGEST = 120
_JOINTS = ("at", "with", "bei", "chez")
_MORE_WORDS = r"(?: (?:(?:of|&) )?[A-Z][\w-]{1,30}){0,3}"
_CAREERS_SITE = re.compile(
    r"(?:careers|jobs) at (.{1,100})|(?!search |external |internal )(.{1,100}?) careers", re.IGNORECASE
)


def employer_of_site(name: str | None) -> str | None:
    """The "Acme" of a site that is called "Acme Careers" or "Careers at Acme"."""
    named = _CAREERS_SITE.fullmatch(name or "")
    return named[1] or named[2] if named else None


def employer_in(site_name: str | None, advert: str | None) -> str | None:
    """A site may as well be "Nursing Jobs" as "Acme Jobs", so a name counts only if the advert speaks of it as one."""
    if not site_name or not advert or len(site_name) > _LONGEST:
        return None
    from jobspiders.page.words import phrases

    words, text = unescape(site_name).split(), unescape(advert)
    hiring = next((at for at, word in enumerate(words) if is_about_hiring(word)), None)
    before, after = words[:hiring], [] if hiring is None else words[hiring + 1 :]
    named = after[1:] if after and after[0].lower() in _JOINTS else []
    name = " ".join(named)
    if not (name and name in text):
        name = _spoken_of(named or before, text) or ""
    is_a_label = all(word in phrases("sections.headings.generic") for word in key(name).split())
    return None if is_a_label or not name[0].isalnum() or name.islower() else name


def is_about_hiring(words: str) -> bool:
    """As "Acme Careers" and "Job Portal" are, which name a site and not an employer."""
    from jobspiders.page.words import phrases

    return bool(phrases("sections.advert.hiring").occur_in(key(words)))


def _spoken_of(words: list[str], text: str) -> str | None:
    """The longest start of `words` that stands as in "At Acme" or "Acme is", in full if the site has shortened it."""
    for count in range(len(words), 0, -1):
        name = re.escape(" ".join(words[:count])) + (_MORE_WORDS if count == len(words) else r"(?! [A-Z])")
        cued = rf"\b(?:(?i:at|about|why|join) ({name})(?![\w-])|({name})(?:['’]s| is an?| offers)\b)"
        if mentions := [found[1] or found[2] for found in re.finditer(cued, text)]:
            return min(mentions, key=len)
    return None
