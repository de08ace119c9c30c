"""Finds the names in a location string, each with every meaning that it could have there."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from jobspiders.data import vocabulary
from jobspiders.fields.places.gazetteer import MAJOR, NOTABLE, SIZEABLE, WELL_KNOWN, Entry, lookup
from jobspiders.fields.places.keys import LETTER, name_key

LONGEST_NAME = 6  # words
UNSPACED = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
_OF = {"of", "de", "di", "do"}
_RUSSIAN_ENDINGS = {"ы": ("а",), "и": ("я", "ь", "а"), "е": ("а", ""), "а": ("",)}


class Gap(IntEnum):
    """What stands before a word, from the closest tie to the plainest break."""

    SPACE = 0
    HYPHEN = 1  # inside a name ("Winston-Salem") or between the parts of a place ("US-TX-Austin")
    COMMA = 2
    LIST = 3  # usually between places, but not in "Campinas / SP"
    BREAK = 4


class Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int
    gap: Gap
    joinable: bool  # one name may run across the gap


@dataclass(slots=True)
class Mention:
    text: str
    start: int
    end: int
    gap: Gap
    entries: tuple[Entry, ...]
    clear: bool = True  # no unexplained word stands beside it
    town_like: bool = False  # it could be a town that the gazetteer lacks
    is_code: bool = False
    everyday: bool = False


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(map(name_key, vocabulary("places")[name].split()))


@cache
def _word_pattern() -> re.Pattern[str]:
    return re.compile(
        r"(?P<GB>\b[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b)"
        r"|(?P<CA>\b[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d\b)"
        r"|\b[A-Za-z](?:\.[A-Za-z]\b){1,3}\.?|(?P<blank>\b[Nn]/[Aa]\b)"
        rf"|(?P<unspaced>[{UNSPACED}]+)|\d+|&|(?:(?![{UNSPACED}\d]){LETTER}|(?<=\w)['’‘`](?=\w))+"
    )


def tidy(text: str) -> str:
    """The string whose offsets `mentions_in` gives."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.encode(errors="ignore").decode())


def mentions_in(text: str) -> list[Mention]:
    found: list[Mention] = []
    gap = Gap.BREAK
    for segment in _segments(_pieces(text)):
        gap = max(gap, segment[0].gap)
        for mention in _read_segment(text, segment):
            mention.gap, gap = gap, Gap.SPACE
            found.append(mention)
    return found


class _Piece(NamedTuple):
    """A run of words that is a name, or one word that is none."""

    text: str
    key: str
    start: int
    end: int
    gap: Gap
    entries: tuple[Entry, ...] = ()


def _words(text: str) -> Iterator[Word]:
    end = 0
    for match in _word_pattern().finditer(text):
        between, word = text[end : match.start()], match[0]
        gap = _gap(between)
        joinable = gap <= Gap.HYPHEN or between in ("/", " (")
        key = f"#{match.lastgroup}" if match.lastgroup else name_key(word)
        if key == "#blank":
            key = "none"
        elif gap == Gap.HYPHEN and key in ("ku", "gu", "shi", "si", "ville"):  # "Minato-ku"
            gap = Gap.SPACE
        end = match.end()
        yield Word(word, key, match.start(), end, gap, joinable)


def _gap(between: str) -> Gap:
    if between in (" ", "", ". ", "' ", " ‘"):
        return Gap.SPACE
    if between in ("-", ".", "_", "‐", "–"):
        return Gap.HYPHEN
    if ";" in between or ("\n" in between and "," not in between):
        return Gap.BREAK
    if between.isspace() or any(mark in between for mark in "/|·•、・+\\"):
        return Gap.LIST
    return Gap.COMMA


def _pieces(text: str) -> Iterator[_Piece]:
    words = list(_words(text))
    shouting, position, after_town = text.isupper(), 0, False
    while position < len(words):
        word = words[position]
        if word.key == "#unspaced":
            for piece in _unspaced_pieces(word, after_town):
                after_town = after_town or any(entry.kind == "town" for entry in piece.entries)
                yield piece
            position += 1
        elif word.key.startswith("#"):  # a postcode that only one country could have written
            postal = Entry("country", None, word.key[1:], weight=NOTABLE)
            yield _Piece(word.text, word.key, word.start, word.end, max(word.gap, Gap.COMMA), (postal,))
            position += 1
        else:
            size, key, entries = _longest_name(words, position, shouting)
            end = words[position + size - 1].end
            yield _Piece(text[word.start : end], key, word.start, end, word.gap, entries)
            position += size


def _longest_name(words: list[Word], first: int, shouting: bool) -> tuple[int, str, tuple[Entry, ...]]:
    word, filler = words[first], word_list("filler")
    if word.key.isdigit() or word.text == "&":
        return 1, word.key, ()
    is_code = len(word.text) <= 3 and word.text.isupper()
    # Names are looked up without their spaces, so "or San Diego" would start with Orsan. "Or Yehuda" is a name.
    is_link = not word.text.istitle() and any(word.key in word_list(name) for name in ("or", "and", "prepositions"))
    keys = [word.key]
    for following in () if is_link and not shouting else words[first + 1 : first + LONGEST_NAME]:
        if not following.joinable or not following.key[:1].isalpha() or (is_code and following.gap > Gap.SPACE):
            break
        keys.append(following.key)
    for size in range(len(keys), 1, -1):
        key = "".join(keys[:size])
        if not (entries := lookup(key)):
            key, entries = _undeclined(key)
        if entries:
            if filler.issuperset(keys[:size]):  # there is a National City, but "on site" only sounds like a village
                entries = tuple(e for e in entries if e.form == "name" and e.weight >= SIZEABLE)
            last = words[first + size - 1].text
            ends_in_code = len(last) == 2 and last.isupper() and not shouting  # "Salem MA" is not Salemma
            entries = tuple(e for e in entries if e.form != "code" and not (ends_in_code and e.weight < MAJOR))
            if entries:
                return size, key, entries
    alone = (first == 0 or word.gap > Gap.SPACE) and (first + 1 == len(words) or words[first + 1].gap > Gap.SPACE)
    last_word = first + 1 == len(words) and first > 0 and len(word.key) == 2
    capitals = word.text.isupper()
    if word.key in filler:  # ON, IN and OR are regions too
        as_code = len(word.key) == 2 and (capitals or (alone and last_word and word.gap == Gap.COMMA))
        return 1, word.key, tuple(e for e in lookup(word.key) if e.form == "code") if as_code else ()
    if len(word.key) < 2:
        return 1, word.key, ()
    entries = lookup(word.key)
    if len(word.key) > 3:
        return (1, word.key, entries) if entries else (1, *_undeclined(word.key))
    may_be_code = word.text.isascii() and (capitals or alone or last_word)
    codes = tuple(e for e in entries if e.form == "code" and (may_be_code or e.weight > MAJOR))
    if codes and (len(word.key) == 2 or (capitals and not shouting)):
        return 1, word.key, codes + tuple(e for e in entries if e.kind == "country" and e.form == "variant")
    if len(word.key) == 2 and word.key.isascii():
        return 1, word.key, ()
    sure = (e for e in entries if e in codes or (e.form != "code" and (e.form != "variant" or e.weight >= SIZEABLE)))
    return 1, word.key, tuple(sure)


def _undeclined(key: str) -> tuple[str, tuple[Entry, ...]]:
    """Russian declines a name after a preposition: "кроме Москвы". Only a well-known place is looked for."""
    for ending in () if key.isascii() else _RUSSIAN_ENDINGS.get(key[-1], ()):
        if entries := tuple(each for each in lookup(key[:-1] + ending) if each.weight >= WELL_KNOWN):
            return key[:-1] + ending, entries
    return key, ()


def _unspaced_pieces(word: Word, after_town: bool) -> Iterator[_Piece]:
    """Chinese, Japanese and Korean run from the widest area to the street, so reading stops at the first town."""
    text, position, gap = word.text, 0, max(word.gap, Gap.HYPHEN)
    while position < len(text):
        size, entries = _unspaced_name(text[position : position + 16], after_town)
        if not size:
            break
        end = position + size
        if entries:
            yield _Piece(text[position:end], "#unspaced", word.start + position, word.start + end, gap, entries)
            if entries[0].kind == "town":
                return
        position, gap = end, Gap.HYPHEN
    if not position:
        yield _Piece("", "", word.start, word.end, gap)


def _unspaced_name(text: str, after_town: bool) -> tuple[int, tuple[Entry, ...]]:
    endings = vocabulary("places")["endings"]
    for size in range(min(len(text), 9), 1, -1):
        entries = lookup(name_key(text[:size]))
        if not entries:
            continue
        role, length = next(
            ((role, len(end)) for role, ends in endings.items() for end in ends if text.startswith(end, size)), ("", 0)
        )
        if role == "landmark":
            return 0, ()
        if role == "district" or text[:size].endswith(tuple(endings["district"])):
            entries = tuple(e for e in entries if e.form == "district" or e.kind != "town")
        elif role == "region" or text[size - 1] in "省県府":
            entries = tuple(e for e in entries if e.kind != "town") or entries
        elif not role and size < len(text):  # "Nanjing Road" starts as Nanjing does
            entries = tuple(e for e in entries if e.weight >= WELL_KNOWN and not after_town)
        return size + length, entries
    return 0, ()


def _segments(pieces: Iterator[_Piece]) -> Iterator[list[_Piece]]:
    """Runs of pieces with only spaces between them. A conjunction is a gap like any other."""
    segment: list[_Piece] = []
    pending = Gap.SPACE
    for piece in pieces:
        is_word = not piece.entries and (len(piece.key) > 1 or not piece.text.isupper())  # not the E of "E Main St"
        if is_word and (piece.key in word_list("or") or piece.key in word_list("and")):
            pending = Gap.BREAK if piece.key in word_list("or") else Gap.LIST
            continue
        if pending > piece.gap:
            piece = piece._replace(gap=pending)
        pending = Gap.SPACE
        if piece.gap > Gap.SPACE and segment:
            yield segment
            segment = []
        segment.append(piece)
    if segment:
        yield segment


def _read_segment(text: str, segment: list[_Piece]) -> list[Mention]:
    filler = word_list("filler")
    named, unexplained, in_street = [], False, False
    for number, piece in enumerate(segment):
        before = segment[number - 1].key if number else ""
        after = segment[number + 1].key if number + 1 < len(segment) else ""
        if number > 1 and before in _OF and segment[number - 2].key in word_list("region_of"):
            before = "county"  # "State of X" is read as "County X" is
        in_street = not piece.key.isdigit() and (in_street or before in word_list("street_before"))
        entries = () if in_street or _is_marker(piece.key, before, after) else _narrowed(piece.entries, before, after)
        if entries and not (before and piece.key in word_list("street_after")):
            named.append(_mention(piece, entries))
        elif piece.key not in filler and piece.key not in _OF and not piece.key.isdigit():
            unexplained = unexplained or not _is_marker(piece.key, before, after)
    towns = [mention for mention in named if mention.entries[0].kind == "town" and not mention.is_code]
    # Two small towns side by side are more likely one name that is not listed.
    doubtful = unexplained or (len(towns) > 1 and min(town.entries[0].weight for town in towns) < NOTABLE)
    for mention in named:
        mention.clear = not doubtful
    if not _is_town_like(segment):
        return named
    start, end = segment[0].start, segment[-1].end
    if len(segment) == 1 and named:
        named[0].town_like = bool(towns)
    elif doubtful and len(towns) == len(named) and sum(town.entries[0].weight >= WELL_KNOWN for town in towns) < 2:
        # Either a listed town with a word added ("Acme Tulsa"), or an unlisted one that holds its name ("Tulsa Forks").
        inside = sorted((e for town in towns if not town.everyday for e in town.entries), key=lambda e: -e.weight)
        return [Mention(text[start:end], start, end, Gap.SPACE, tuple(inside), clear=False, town_like=True)]
    return named


def _mention(piece: _Piece, entries: tuple[Entry, ...]) -> Mention:
    is_code = len(piece.key) <= 3 and any(entry.form == "code" for entry in entries)
    # A variant gives way to a far likelier meaning, and to a town in the same region whose real name this is.
    taken = {(e.country, e.region) for e in entries if e.form == "name" and e.kind == "town" and e.region}
    least = entries[0].weight - 3
    entries = tuple(
        e for e in entries if e.form != "variant" or (e.weight > least and (e.country, e.region) not in taken)
    )
    everyday = piece.key in word_list("everyday")
    return Mention(piece.text, piece.start, piece.end, Gap.SPACE, entries, is_code=is_code, everyday=everyday)


def _is_marker(key: str, before: str, after: str) -> bool:
    """A word that says what kind of thing its neighbour is."""
    if before and (key in word_list("region_after") or key in word_list("district_after")):
        return True
    return key in word_list("region_before") and after.isalpha() and not before and after not in word_list("filler")


def _narrowed(entries: tuple[Entry, ...], before: str, after: str) -> tuple[Entry, ...]:
    if not entries or not (before or after):
        return entries
    if after in word_list("street_after"):
        return ()
    if after in word_list("region_after") or before in word_list("region_before"):
        return tuple(entry for entry in entries if entry.kind != "town")
    if after in word_list("district_after"):
        return tuple(entry for entry in entries if entry.form == "district" or entry.kind != "town")
    if after in ("city", "shi", "ville"):
        return tuple(entry for entry in entries if entry.kind == "town") or entries
    return entries


def _is_town_like(segment: list[_Piece]) -> bool:
    if len(segment) > 4 or not segment[0].text[:1].isupper() or not segment[-1].text[:1].isupper():
        return False
    if len(segment) == 1 and (len(segment[0].key) < 4 or segment[0].key in word_list("everyday")):
        return False
    barred = _not_in_a_town_name()
    keys = [piece.key for piece in segment]
    if len(keys) > 1 and keys[-1] in word_list("town_after"):
        keys.pop()
    return all(key.isalpha() and key not in barred for key in keys)


@cache
def _not_in_a_town_name() -> frozenset[str]:
    lists = ("filler", "not_a_town", "street_after", "street_before", "region_after", "district_after")
    return frozenset().union(*map(word_list, lists))
