"""PDF pages as paragraphs and tables, rebuilt from where the words stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

from briefroom.readers.aligned_tables import PlacedCell, aligned_table, with_signs_attached
from briefroom.readers.content import Content, is_label, raised
from briefroom.readers.limits import LOCKED, UnreadableError

# Distances are in heights of the line.
CELL_GAP = 0.75
PARAGRAPH_GAP = 1.5
TABLE_GAP = 4.0
HEADER_HEIGHT = 7.0
SUPERSCRIPT_SIZE = 0.8
MOST_HEADER_LINES = 40
SCANNED_PAGE = "(This page is a picture with no text.)"
_SCAN = "is a scan: its pages are pictures with no text. Run text recognition (OCR) on it first."
# PDFium puts one of these where it joined a word that was broken across lines.
_BREAK_MARKS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_BREAK_MARKS}]+[{_BREAK_MARKS}]?")
_LIST_MARK = re.compile(r"[•●▪◦·*–\uf000-\uf8ff-]|\(?\w{1,2}[.)]")
_LEADER = re.compile(r"\.{4,}")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_FILE_NAME = re.compile(r"\.\w{3,4}$|^\(?(?:untitled|anonymous)|^[\d-]+$", re.I)


@dataclass(eq=False)
class _Line:
    cells: list[PlacedCell]
    middle: float
    height: float

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def read_pdf(data: bytes) -> Content:
    try:
        document: Any = pypdfium2.PdfDocument(data)  # type: ignore[no-untyped-call]
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise UnreadableError(LOCKED if locked else "is a damaged PDF.") from None
    with closing(document):
        pages = [_page_text(page) for page in document]
        title = document.get_metadata_value("Title")
    if SCANNED_PAGE in pages and sum(len(page) for page in pages if page != SCANNED_PAGE) < 20 * len(pages):
        raise UnreadableError(_SCAN)
    if not title or _FILE_NAME.search(title):
        title = next(filter(None, pages), "").partition("\n")[0][:120]
    return Content.of_parts(((f"page {number}", text) for number, text in enumerate(pages, 1)), title)


def _page_text(page: Any) -> str:
    with closing(page), closing(page.get_textpage()) as characters:
        text = "\n\n".join(_blocks(_lines(characters)))
        if not text and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
            return SCANNED_PAGE
    return text.translate(_LIGATURES)


def _lines(characters: Any) -> list[_Line]:
    count, handle = characters.count_chars(), characters.raw
    text = characters.get_text_range()
    if len(text) != count:
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    lines: list[_Line] = []
    for word in _WORD.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), text)):
        raw.FPDFText_GetLooseCharBox(handle, word.start(), first)
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, last)
        cell = PlacedCell(word[0], first.left, last.right)
        middle, height = (first.top + first.bottom) / 2, max(1, abs(first.top - first.bottom))
        if _is_superscript(last, middle, height):
            cell.text = _with_raised_ending(handle, word, middle, height)
        elif lines and _is_superscript(first, lines[-1].middle, lines[-1].height) and _is_a_mark(cell, lines[-1]):
            lines[-1].cells[-1].text += raised(cell.text)
            lines[-1].cells[-1].right = cell.right
            continue
        if not lines or abs(middle - lines[-1].middle) > 0.6 * max(height, lines[-1].height):
            lines.append(_Line([cell], middle, height))
        else:
            _add_word(lines[-1], cell)
    for line in lines:
        line.cells = with_signs_attached(line.cells)
    return lines


def _is_superscript(box: Any, middle: float, height: float) -> bool:
    is_smaller = abs(box.top - box.bottom) < SUPERSCRIPT_SIZE * height
    return bool(is_smaller and 0.1 * height < (box.top + box.bottom) / 2 - middle < 0.6 * height)


def _with_raised_ending(handle: Any, word: re.Match[str], middle: float, height: float) -> str:
    box, start = raw.FS_RECTF(), word.end()
    while raw.FPDFText_GetLooseCharBox(handle, start - 1, box) and _is_superscript(box, middle, height):
        start -= 1
    return word.string[word.start() : start] + raised(word.string[start : word.end()])


def _is_a_mark(word: PlacedCell, line: _Line) -> bool:
    """PDFium often makes a word of its own of a footnote's mark."""
    return raised(word.text) != word.text and abs(word.left - line.cells[-1].right) < 0.3 * line.height


def _add_word(line: _Line, word: PlacedCell) -> None:
    cell = line.cells[-1]
    after_list_mark = len(line.cells) == 1 and _LIST_MARK.fullmatch(cell.text) and is_label(word.text)
    apart = word.left - cell.right > CELL_GAP * line.height or (word.text == "$" and not is_label(cell.text))
    if apart and not after_list_mark:
        line.cells.append(word)
    else:
        cell.text += word.text if cell.text == "$" and word.text[0] in "(0123456789" else f" {word.text}"
        cell.right = max(cell.right, word.right)


def _blocks(lines: list[_Line]) -> Iterator[str]:
    width = max((line.cells[-1].right - line.cells[0].left for line in lines), default=0)
    start = index = 0
    while index < len(lines):
        end = _end_of_table(lines, index, width)
        if sum(len(line.cells) > 1 for line in lines[index:end]) < 2:
            index += 1
            continue
        header = _header_above(lines[max(start, index - MOST_HEADER_LINES) : index], lines[index:end])
        yield from _paragraphs([line for line in lines[start:index] if line not in header])
        yield aligned_table(_rows(lines[index:end]), [line.cells for line in header])
        start = index = end
    yield from _paragraphs(lines[start:])


def _header_above(before: list[_Line], table: list[_Line]) -> list[_Line]:
    """Column titles that span columns or wrap come as stray lines, which stand just above the figures."""
    first = table[0]
    figures_start = min((line.cells[1].left for line in table if _has_figures(line)), default=None)
    if figures_start is None:
        return []
    near = []
    for line in reversed(before):
        rise = (line.middle - first.middle) / first.height
        if not -0.5 < rise < HEADER_HEIGHT or _has_figures(line) or any(len(cell.text) > 45 for cell in line.cells):
            break
        near.append(line)
    over_figures = [line.middle for line in near if line.cells[0].left > figures_start - 3 * first.height]
    header = [line for line in near if over_figures and line.middle < max(over_figures) + first.height / 2]
    return sorted(header, key=lambda line: -line.middle)


def _end_of_table(lines: list[_Line], start: int, width: float) -> int:
    """A table runs on through short lines, such as "Operating expenses:", as long as rows with cells follow."""
    if len(lines[start].cells) < 2:
        return start
    end = start + 1
    has_figures = False
    for index in range(start + 1, len(lines)):
        line, above = lines[index], lines[index - 1]
        has_figures = has_figures or _has_figures(above)
        if not -line.height * TABLE_GAP < above.middle - line.middle < line.height * TABLE_GAP or index - end > 3:
            break
        if len(line.cells) > 1:
            if has_figures and _is_header(line):
                break
            end = index + 1
        elif line.cells[0].right - line.cells[0].left > 0.7 * width:
            break
    return end


def _has_figures(line: _Line) -> bool:
    return not all(is_label(cell.text) for cell in line.cells[1:])


def _is_header(line: _Line) -> bool:
    years = [cell for cell in line.cells if re.search(r"\b(?:19|20)\d\d$", cell.text)]
    return len(years) >= 2 and not _has_figures(line)


def _rows(lines: list[_Line]) -> list[list[PlacedCell]]:
    """A label that wraps onto the line of its figures is joined again."""
    rows: list[list[PlacedCell]] = []
    for line in lines:
        label, *others = line.cells
        if rows and len(rows[-1]) == 1 and label.text[0].islower() and not rows[-1][0].text.endswith(":"):
            label = PlacedCell(f"{rows.pop()[0].text} {label.text}", label.left, label.right)
        rows.append([label, *others])
    return rows


def _paragraphs(lines: list[_Line]) -> Iterator[str]:
    paragraph: list[_Line] = []
    for line in lines:
        if paragraph and not _goes_on(paragraph[-1], line):
            yield _flowed(paragraph)
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield _flowed(paragraph)


def _goes_on(above: _Line, line: _Line) -> bool:
    if line.text[0].islower() and not above.text.endswith("."):
        return True
    if not 0 < above.middle - line.middle < PARAGRAPH_GAP * line.height or line.text[0] in "•●▪◦":
        return False
    if above.text.endswith((".", ":")) and len(line.text) < 30 and not line.text.endswith("."):
        return False
    # A line that wrapped is long, and is not much shorter than the next.
    return len(above.text) > 40 and above.cells[-1].right > line.cells[-1].right - 8 * line.height


def _flowed(paragraph: list[_Line]) -> str:
    text = " ".join(line.text for line in paragraph)
    return re.sub(f"[{_BREAK_MARKS}] ?(.?)", lambda mark: mark[1] if mark[1].islower() else f"-{mark[1]}", text)
