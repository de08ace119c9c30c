"""A PDF's text as HTML. A PDF holds only letters and their positions, from which `flow` works out the structure."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot
from typing import Any

import pypdfium2
from pypdfium2 import raw

from jobspiders.documents import MAX_CHARACTERS, MAX_PAGES, BadDocument, flow
from jobspiders.documents.flow import Line, Word

Box = tuple[float, float, float, float]  # left, bottom, right, top; a PDF measures upward

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx", re.IGNORECASE)
_DINGBATS = re.compile(rb"wingdings|dingbats", re.IGNORECASE)
_PRINTERS_FORMS = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")  # ligatures, and radicals that stand in for characters
_PAGE_NUMBER = re.compile(r"\W{0,3}(?:[^\W\d]{1,7}\.? )?\d{1,2}(?: ?(?:/|\w{2,3}) ?\d{1,2})?\W{0,3}")
_COLUMN_GAP, _JUSTIFIED_GAP = 1.6, 15  # in ems
_MARGIN, _PRINTERS_MARGIN = 0.09, 0.04  # of the page's height
_FEWEST_LETTERS = 30


@dataclass
class _Placed:
    word: Word
    baseline: float
    size: float


def as_html(content: bytes) -> str:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise BadDocument("the PDF is encrypted; save a copy without its password, or paste its text") from None
        raise BadDocument("the PDF is damaged or cut short; save it again, or paste its text") from None
    if len(document) > MAX_PAGES:
        raise BadDocument(f"the PDF has {len(document)} pages, over the limit of {MAX_PAGES}; give the advert alone")
    if sum(page.get_textpage().count_chars() for page in document) > MAX_CHARACTERS:
        raise BadDocument(f"the PDF is over the limit of {MAX_CHARACTERS:,} characters; give the advert alone")
    lines = [line for number, page in enumerate(document) for line in _lines(document, page, number)]
    if sum(map(str.isalpha, "".join(line.text for line in lines))) < _FEWEST_LETTERS:
        raise BadDocument("the PDF holds no text: it is a scan or a picture, and those are not read; paste its text")
    lines = _without_furniture(lines, [page.get_height() for page in document])
    left_margin = min((line.left for line in lines), default=0)
    return flow.as_html(lines, right_margin=document[0].get_width() - left_margin)


def _lines(document: Any, page: Any, number: int) -> list[Line]:
    """In the order in which they were written, which is the reading order. A wide gap starts a line of its own."""
    lines: list[Line] = []
    height, dots = page.get_height(), _dots(page)
    for placed in _words(page.get_textpage(), _links(document, page)):
        word, y = placed.word, height - placed.baseline
        if lines and abs(y - (line := lines[-1]).y) < 0.6 * max(line.size, placed.size):
            gap, is_marker = (word.left - line.right) / placed.size, flow.is_marker(line.text)
            is_mid_sentence = line.words[-1].text.islower() and word.text.islower()
            if -1 < gap < (4 if is_marker else _JUSTIFIED_GAP if is_mid_sentence else _COLUMN_GAP):
                line.size = placed.size if is_marker else line.size
                line.words.append(word)
                continue
        lines.append(Line([word], y, placed.size, number))
    for line in lines:
        if dot := next((each for each in dots if _is_bullet_of(each, line, height)), None):
            line.words.insert(0, Word("•", dot[0], dot[2]))
    return lines


def _words(text: Any, links: list[tuple[Box, str]]) -> Iterator[_Placed]:
    start, letters, last = 0, "", (0.0, 0.0, 0.0, 0.0)
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code <= 0x10FFFF else " "  # PDFium marks a hyphen so
        box = last if letter.isspace() else text.get_charbox(index, loose=True)
        has_jumped = box[3] < last[1] + 2 or box[2] < last[0] - 2 or box[0] - last[2] > last[3] - last[1]
        if letters and (letter.isspace() or has_jumped):
            yield from _placed(text, start, letters, last[2], links)
            letters = ""
        if not letter.isspace():
            start, letters, last = start if letters else index, letters + letter, box
    if letters:
        yield from _placed(text, start, letters, last[2], links)


def _placed(text: Any, start: int, letters: str, right: float, links: list[tuple[Box, str]]) -> Iterator[_Placed]:
    matrix, font, x, y = raw.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, start, matrix)
    raw.FPDFText_GetFontInfo(text, start, font, len(font), None)
    raw.FPDFText_GetCharOrigin(text, start, x, y)
    size = raw.FPDFText_GetFontSize(text, start) * hypot(matrix.c, matrix.d)
    if size < 1 or 0.2 < abs(matrix.b / (matrix.a or 1e-9)) < 5:  # too small to see, or a slanting watermark
        return
    if len(letters) == 1 and (_DINGBATS.search(font.value) or unicodedata.category(letters) == "Co"):
        letters = "•"
    letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    letters = _PRINTERS_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), letters)
    middle = (x.value + right) / 2
    href = next((url for box, url in links if box[0] <= middle <= box[2] and box[1] <= y.value + 1 <= box[3]), None)
    if letters:
        yield _Placed(Word(letters, x.value, right, bool(_BOLD.search(font.value)), href), y.value, size)


def _links(document: Any, page: Any) -> list[tuple[Box, str]]:
    found, position, link = [], ctypes.c_int(), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        area, url = raw.FS_RECTF(), ctypes.create_string_buffer(2048)
        raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), url, len(url))
        if url.value and raw.FPDFLink_GetAnnotRect(link, area):
            bottom, top = sorted((area.bottom, area.top))
            found.append(((area.left, bottom, area.right, top), url.value.decode(errors="replace")))
    return found


def _dots(page: Any) -> list[Box]:
    """A browser draws its bullets, rather than write them."""
    boxes = (shape.get_bounds() for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    return [box for box in boxes if 1.5 < box[2] - box[0] < 8 and abs(box[2] - box[0] - (box[3] - box[1])) < 1]


def _is_bullet_of(dot: Box, line: Line, height: float) -> bool:
    above_baseline = (dot[1] + dot[3]) / 2 - (height - line.y)
    return 0 < line.left - dot[2] < 2 * line.size and 0 < above_baseline < 0.7 * line.size


def _without_furniture(lines: list[Line], heights: list[float]) -> list[Line]:
    """Without page numbers, a browser's date and address, and the repeats of a running header or footer."""

    def from_edge(line: Line) -> float:
        return min(line.y, heights[line.page] - line.y) / heights[line.page]

    def shape(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.y)

    body_size, repeats = flow.body_size(lines), Counter(shape(line) for line in lines if from_edge(line) < _MARGIN)

    def is_furniture(line: Line) -> bool:
        if from_edge(line) >= _MARGIN:
            return False
        is_letterhead = line.page == 0 and line.y < heights[0] / 2
        is_small_print = from_edge(line) < _PRINTERS_MARGIN and line.size < body_size
        return (
            is_small_print
            or bool(_PAGE_NUMBER.fullmatch(line.text))
            or (repeats[shape(line)] > 1 and not is_letterhead)
        )

    return [line for line in lines if not is_furniture(line)]
