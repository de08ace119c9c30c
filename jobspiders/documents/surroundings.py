"""What comes along with an advert that is copied from a whole page, or forwarded in an e-mail."""

import re

from jobspiders.documents.wording import any_of
from jobspiders.page.layout import CORE_SECTIONS, WORK_SECTIONS
from jobspiders.page.lines import Line
from jobspiders.page.words import phrases

_MENU = 12  # short lines in a row, before any sentence
_LEAST_ADVERT = 150  # width of prose, or a section, before anything can end the advert
_INTRODUCTION = 150


def is_surrounded(lines: list[Line]) -> bool:
    opening = lines[:_MENU]
    has_a_menu = len(opening) == _MENU and all(_is_a_menu_entry(line) for line in opening)
    buttons = {line.key for line in lines if _is_a_button(line)}
    return has_a_menu or len(buttons) > 1 or sum(map(is_mail_header, opening)) > 1


def is_mail_header(line: Line) -> bool:
    return line.number < _MENU and re.match(rf"{any_of('mail_headers')} ?: ", line.text, re.IGNORECASE) is not None


def is_furniture(line: Line) -> bool:
    return _is_a_button(line) or _is_small_print(line) or heads_other_matter(line)


def around(lines: list[Line], title: Line) -> list[Line]:
    """The lines that are not the advert's own."""
    start = title.number
    while start and lines[start - 1].prose > _INTRODUCTION and not is_furniture(lines[start - 1]):
        start -= 1  # some adverts introduce the employer before they name the job
    end = _end(lines, title.number + 1)
    inside = [line for line in lines[start:end] if _is_a_button(line) or is_mail_header(line) or _echoes(line, title)]
    return [*lines[:start], *inside, *lines[end:]]


def _end(lines: list[Line], start: int) -> int:
    read, last_prose, end = 0, start, len(lines)
    duties = next((line.number for line in lines[start:] if line.section in WORK_SECTIONS), 0)
    for line in lines[start:]:
        if (
            read >= _LEAST_ADVERT
            and line.number > duties
            and (heads_other_matter(line) or _signs_off(line) or (_is_small_print(line) and line.width < 200))
        ):
            end = line.number
            break
        read += _LEAST_ADVERT if line.section in CORE_SECTIONS else line.prose * (line.prose > 80)
        last_prose = line.number if line.prose or line.section else last_prose
    # A footer has no sentences, and starts with a button.
    return next((line.number for line in lines[last_prose:end] if _is_a_button(line)), end) if read else end


def _echoes(line: Line, title: Line) -> bool:
    return line is not title and not line.prose > 80 and len(title.key) > 8 and title.key in line.key


def _is_a_menu_entry(line: Line) -> bool:
    return line.width < 35 and not (line.section in CORE_SECTIONS or re.search(r"[:：\d]", line.text))


def _is_a_button(line: Line) -> bool:
    if line.width > 40 or line.listed or line.section or line.text.endswith((".", ":")):
        return False
    is_short = line.key.count(" ") < 3
    is_named = re.fullmatch(rf"\W*{any_of('buttons')}\W*|skip .*", line.text, re.IGNORECASE) is not None
    return is_named or (is_short and line.key in phrases("sections.headings.controls"))


def _signs_off(line: Line) -> bool:
    return line.width < 45 and re.match(any_of("sign_offs"), line.text, re.IGNORECASE) is not None


def _is_small_print(line: Line) -> bool:
    return line.text.startswith("©") or phrases("sections.headings.small_print").occur_in(line.key)


def heads_other_matter(line: Line) -> bool:
    is_a_heading = line.width <= 45 and not line.listed and line.section not in CORE_SECTIONS
    return is_a_heading and not line.text[-1].isdigit() and phrases("sections.headings.elsewhere").occur_in(line.key)
