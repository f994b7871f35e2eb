"""One page of a PDF as a picture, with the places at which a quoted passage stands on it."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from briefroom.models import InputError
from briefroom.text.patterns import Span, lazy

WIDTH = 1400
MAX_HEIGHT = 4000
_SHORTEST_PIECE = 2
_LINE_HEIGHT = 0.008
_BETWEEN_PIECES = lazy(r"[|\n]|(?<=[.;:]) ")


class PictureBox(NamedTuple):
    """As parts of the picture's width and height."""

    left: float
    top: float
    width: float
    height: float


class PagePicture(NamedTuple):
    png: bytes
    pages: int
    quote: list[PictureBox]
    figures: list[PictureBox]


def draw_page(data: bytes, number: int, quote: str, figures: Sequence[str]) -> PagePicture:
    """Call it in a worker: the file may be damaged, or made to crash its reader."""
    try:
        document: Any = pypdfium2.PdfDocument(data)  # type: ignore[no-untyped-call]
    except pypdfium2.PdfiumError:
        raise InputError("The PDF is damaged or locked, so its pages cannot be shown.") from None
    with closing(document):
        if not 1 <= number <= len(document):
            raise InputError(f"The PDF has no page {number}; its last is {len(document)}.")
        page = document[number - 1]
        width, height = page.get_size()
        bitmap = page.render(scale=min(WIDTH / width, MAX_HEIGHT / height))
        bitmap.to_pil().save(picture := io.BytesIO(), "PNG", compress_level=3)
        letters = _Letters(page, bitmap)
        quoted = letters.find_passage(quote)
        stated = [span for figure in figures for within in quoted for span in letters.find_figure(figure, within)]
        boxes = ([box for span in spans for box in letters.boxes(span)] for spans in (quoted, stated))
        return PagePicture(picture.getvalue(), len(document), *boxes)


def _key(text: str) -> str:
    """Reading rebuilds spaces, hyphens and tables, so only letters and digits are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


class _Letters:
    """A page's letters and digits in one string. Spans are offsets into it."""

    def __init__(self, page: Any, bitmap: Any) -> None:
        self._text_page = text_page = page.get_textpage()
        self._to_picture, self._size = bitmap.get_posconv(page).to_bitmap, (bitmap.width, bitmap.height)
        codes = (raw.FPDFText_GetUnicode(text_page, index) for index in range(text_page.count_chars()))
        self._printed = "".join(chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes)
        keys = list(map(_key, self._printed))
        self._letters = "".join(keys)
        self._indexes = [index for index, key in enumerate(keys) for _ in key]

    def find_passage(self, quote: str) -> list[Span]:
        """Whole or, since a page may draw a row's cells in any order, piece by piece, each nearest to the longest."""
        if whole := list(self._spans(_key(quote))):
            return whole[:1]
        pieces = [key for key in map(_key, _BETWEEN_PIECES.split(quote)) if len(key) >= _SHORTEST_PIECE]
        found = [spans for key in sorted(pieces, key=len, reverse=True) if (spans := list(self._spans(key)))]

        tops = {span: next((box.top for box in self.boxes(span)), 0) for spans in found for span in spans}

        def distance(one: Span, other: Span) -> tuple[float, int]:
            """In lines on the page first, since the order of the letters need not be that of the rows."""
            return abs(tops[one] - tops[other]) // _LINE_HEIGHT, abs(one[0] - other[0])

        def around(anchor: Span) -> list[Span]:
            return [min(spans, key=partial(distance, anchor)) for spans in found]

        choices = map(around, found[0] if found else [])
        return min(choices, key=lambda spans: max(distance(spans[0], span) for span in spans), default=[])

    def find_figure(self, figure: str, within: Span) -> list[Span]:
        return [span for span in self._spans(_key(figure)) if within[0] <= span[0] and span[1] <= within[1]]

    def boxes(self, span: Span) -> Iterator[PictureBox]:
        first, last = self._indexes[span[0]], self._indexes[span[1] - 1]
        to_picture, (width, height) = self._to_picture, self._size
        for line in range(self._text_page.count_rects(first, last - first + 1)):
            left, bottom, right, top = self._text_page.get_rect(line)
            (x1, x2), (y1, y2) = map(sorted, zip(to_picture(left, top), to_picture(right, bottom), strict=True))
            yield PictureBox(x1 / width, y1 / height, (x2 - x1) / width, (y2 - y1) / height)

    def _spans(self, key: str) -> Iterator[Span]:
        """Where `key` stands, but not as a part of a longer word or number."""
        for found in re.finditer(f"(?={re.escape(key)})", self._letters) if key else ():
            first, last = self._indexes[found.start()], self._indexes[found.start() + len(key) - 1]
            if not (self._printed[first - 1 : first].isalnum() or self._printed[last + 1 : last + 2].isalnum()):
                yield found.start(), found.start() + len(key)
