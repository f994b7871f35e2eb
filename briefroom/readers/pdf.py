"""PDF files: the words of each page and where they stand."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from contextlib import closing
from functools import lru_cache
from typing import Any

import pypdfium2
from pypdfium2 import raw

from briefroom.readers import ocr
from briefroom.readers.content import (
    DAMAGED_PAGE,
    GARBLED_PAGE,
    RECOGNISED,
    SCANNED_PAGE,
    UNREAD_PAGES,
    Content,
    raised,
)
from briefroom.readers.limits import LOCKED, UnreadableError, check_pages
from briefroom.readers.page_layout import BREAK_MARKS, Word, page_text
from briefroom.readers.worker_main import report_progress
from briefroom.text.patterns import lazy

SUPERSCRIPT_SIZE = 0.8
# A scan may carry a stamp or a page number as text.
_MOST_TEXT_ON_A_SCAN = 80
_WORD = lazy(rf"[^\s{BREAK_MARKS}]+[{BREAK_MARKS}]?")
_LEADER = lazy(r"\.{4,}|(?:\. ){4,}")
_NO_LETTER = lazy("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|[-,]bd", re.I)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_FILE_NAME = lazy(r"\.\w{3,4}$|^\(?(?:untitled|anonymous)|^[\d-]+$", re.I)


def read_pdf(data: bytes, *, recognise: bool = False) -> Content:
    """With `recognise`, a page that has no text to read is recognised, if the extra for that is installed."""
    try:
        document: Any = pypdfium2.PdfDocument(data)  # type: ignore[no-untyped-call]
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise UnreadableError(LOCKED if locked else "is a damaged PDF.") from None
    with closing(document):
        check_pages(count := len(document))
        pages = []
        for index in range(count):
            report_progress(f"page {index + 1} of {count}")
            pages.append(_page_text(document, index))
        unread = [index for index, text in enumerate(pages) if text in (SCANNED_PAGE, GARBLED_PAGE)]
        for done, index in enumerate(unread if recognise and ocr.is_installed() else []):
            report_progress(f"recognising scanned page {done + 1} of {len(unread)}", ocr.TIME_FACTOR)
            pages[index] = _recognised(document, index) or SCANNED_PAGE
        title = document.get_metadata_value("Title")
    read = [text.removeprefix(RECOGNISED).strip() for text in pages if text and text not in UNREAD_PAGES]
    if unread and sum(map(len, read)) < 20 * count:
        cause = "is a scan: its pages are pictures with no text." if SCANNED_PAGE in pages else "has no readable text."
        raise UnreadableError(f"{cause} {ocr.advice() if recognise else 'Save it to the workspace to read it.'}")
    if not title or _FILE_NAME.search(title):
        title = next(iter(read), "").partition("\n")[0].lstrip("# ")[:120]
    return Content.of_parts(((f"page {number}", text) for number, text in enumerate(pages, 1)), title)


def _recognised(document: Any, index: int) -> str:
    with closing(document[index]) as page:
        picture = page.render(scale=ocr.LONGEST_SIDE / max(*page.get_size(), 1)).to_numpy()
        return ocr.recognise(picture)


def _page_text(document: Any, index: int) -> str:
    try:
        with closing(document[index]) as page:
            # The longest stretch is the page's text. The others are such as a tab in the margin.
            stretches = sorted(_words_by_turn(page), key=len, reverse=True)
            text = "\n\n".join(map(page_text, stretches)).translate(_LIGATURES)
            if len(text) <= _MOST_TEXT_ON_A_SCAN and _is_a_picture(page, has_text=bool(text)):
                return SCANNED_PAGE
    except pypdfium2.PdfiumError:
        return DAMAGED_PAGE
    letters = "".join(word.text for words in stretches for word in words)
    return GARBLED_PAGE if len(_NO_LETTER.findall(letters)) > len(letters) / 2 + 20 else text


def _is_a_picture(page: Any, *, has_text: bool) -> bool:
    pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if not has_text:
        # Some printer drivers draw each letter as an outline.
        return bool(pictures) or raw.FPDFPage_CountObjects(page.raw) > 200
    # Scanners write black and white, which a cover's photograph is not.
    return any(picture.get_metadata().bits_per_pixel == 1 and min(picture.get_px_size()) > 1000 for picture in pictures)


def _words_by_turn(page: Any) -> list[list[Word]]:
    """PDFium finds lines as the page is shown, so the page is turned until most of its text is upright."""
    page.set_rotation(0)
    with closing(page.get_textpage()) as characters:
        sample = range(0, count := characters.count_chars(), max(1, count // 40))
        real = (index for index in sample if not raw.FPDFText_IsGenerated(characters.raw, index))
        turns = Counter(_turn(characters.raw, index) for index in real)
        if not (main := max(turns, key=turns.__getitem__, default=0)):
            return _words(characters)
    page.set_rotation(360 - 90 * main)
    with closing(page.get_textpage()) as characters:
        return _words(characters)


def _turn(handle: Any, index: int) -> int:
    """In quarters, clockwise."""
    return int(round(raw.FPDFText_GetCharAngle(handle, index) / (math.pi / 2)) % 4)


def _words(characters: Any) -> list[list[Word]]:
    """Apart for each direction in which text runs, and placed as if that were left to right."""
    count, handle = characters.count_chars(), characters.raw
    text = characters.get_text_range()
    if len(text) != count:
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))
    reader = _Characters(handle)
    by_turn: defaultdict[int, list[Word]] = defaultdict(list)
    for match in _WORD.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), text)):
        turn = _turn(handle, match.start())
        words, word, last = by_turn[turn], reader.at(match.start(), turn), reader.at(match.end() - 1, turn)
        word.text, word.right, word.is_bold = match[0], last.right, reader.is_bold(match.start())
        if _is_superscript(last, word):
            start = match.end() - 1
            while _is_superscript(reader.at(start - 1, turn), word):
                start -= 1
            word.text = text[match.start() : start] + raised(text[start : match.end()])
        if words and _is_a_mark(word, words[-1]):
            words[-1].text, words[-1].right = words[-1].text + raised(word.text), word.right
        elif not words or not _is_overprinted(word, words[-1]):
            words.append(word)
    return list(by_turn.values())


class _Characters:
    """A page's characters. It keeps the buffers that PDFium fills."""

    def __init__(self, handle: Any) -> None:
        self._handle, self._box, self._font = handle, raw.FS_RECTF(), ctypes.create_string_buffer(128)

    def at(self, index: int, turn: int) -> Word:
        raw.FPDFText_GetLooseCharBox(self._handle, index, box := self._box)
        left, right, bottom, top = box.left, box.right, box.bottom, box.top
        for _ in range(turn):
            left, right, bottom, top = -top, -bottom, left, right
        return Word("", left, right, (top + bottom) / 2, max(1, abs(top - bottom)))

    def is_bold(self, index: int) -> bool:
        length = raw.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return 0 < length <= len(self._font) and _is_bold_font(self._font.value)


@lru_cache(maxsize=256)
def _is_bold_font(name: bytes) -> bool:
    return bool(_BOLD_FONT.search(name))


def _is_superscript(character: Word, base: Word) -> bool:
    is_smaller = character.height < SUPERSCRIPT_SIZE * base.height
    return is_smaller and 0.1 * base.height < character.middle - base.middle < 0.6 * base.height


def _is_a_mark(word: Word, before: Word) -> bool:
    """PDFium often makes a word of its own of a footnote's mark."""
    is_close = abs(word.left - before.right) < 0.3 * before.height
    return is_close and _is_superscript(word, before) and raised(word.text) != word.text


def _is_overprinted(word: Word, before: Word) -> bool:
    """Text is drawn twice to give it a shadow or to make it bold."""
    return word.text == before.text and abs(word.left - before.left) + abs(word.middle - before.middle) < 1
