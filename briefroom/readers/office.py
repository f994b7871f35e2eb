"""Word documents, workbooks and slide decks."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import reduce
from typing import Any

from briefroom.readers.content import Content, clean, pipe_table, sheet_text
from briefroom.readers.limits import MAX_CELLS, UnreadableError

LOCKED = "is locked with a password. Save a copy without it."
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WORD_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"(?:heading (\d)|title)", re.I)
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}><(?!/)')
_PERCENT_FORMAT = re.compile(rb'numFmtId="(?:9|10)"|formatCode="[^"%]*%')


def read_word(data: bytes) -> Content:
    """Tracked insertions count and deletions do not, as when all changes are accepted."""
    import docx
    from docx.oxml import parse_xml

    document = docx.Document(io.BytesIO(data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    blocks = list(_word_blocks(document.element.body, styles))
    for relation in document.part.rels.values():
        name = relation.reltype.rpartition("/")[2]
        if name in ("footnotes", "endnotes", "comments") and not relation.is_external:
            notes = list(_word_blocks(parse_xml(relation.target_part.blob), styles))
            blocks += [f"## {name.capitalize()}", *notes] if notes else []
    return Content.of_markdown(clean("\n\n".join(blocks)), document.core_properties.title)


def _word_blocks(parent: Any, styles: dict[str, str]) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_W}tbl":
            yield pipe_table(_word_rows(element))
        elif element.tag != f"{_W}p":
            yield from _word_blocks(element, styles)
        elif text := _word_text(element).strip():
            heading = _HEADING_STYLE.fullmatch(styles.get(_value(element, "pPr", "pStyle"), ""))
            listed = element.find(f"{_W}pPr/{_W}numPr") is not None
            yield f"{'#' * min(6, int(heading[1] or 1))} {text}" if heading else f"- {text}" if listed else text


def _word_text(element: Any) -> str:
    if element.tag in (_FALLBACK, f"{_W}del", f"{_W}moveFrom", f"{_W}pPr"):
        return ""
    if element.tag == f"{_W}t":
        return element.text or ""
    inner = "".join(map(_word_text, element))
    return _WORD_SIGNS.get(element.tag, f"{inner} " if element.tag == f"{_W}p" else inner)


def _word_rows(table: Any) -> list[list[str]]:
    """A cell merged downwards is repeated, and so is one merged across in the header."""
    rows: list[list[str]] = []
    for row in table.iterfind(f"{_W}tr"):
        cells = [""] * min(63, int(_value(row, "trPr", "gridBefore") or 0))
        for cell in [*row.iterfind(f"{_W}tc"), *row.iterfind(f"{_W}sdt/{_W}sdtContent/{_W}tc")]:
            text = _word_text(cell)
            merged = cell.find(f"{_W}tcPr/{_W}vMerge")
            if merged is not None and merged.get(f"{_W}val") != "restart" and rows and len(cells) < len(rows[-1]):
                text = rows[-1][len(cells)]
            cells += [text] + ["" if rows else text] * (min(63, int(_value(cell, "tcPr", "gridSpan") or 1)) - 1)
        rows.append(cells)
    return rows


def _value(element: Any, properties: str, name: str) -> str:
    found = element.find(f"{_W}{properties}/{_W}{name}")
    return "" if found is None else found.get(f"{_W}val", "")


def read_workbook(data: bytes) -> Content:
    """The values that were last calculated. Formulas and macros never run."""
    from python_calamine import CalamineWorkbook, PasswordError

    if _cells_spanned(data) > MAX_CELLS:
        raise UnreadableError(f"spans more than {MAX_CELLS:,} cells, which is the limit.")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise UnreadableError(LOCKED) from None
    percentages = _percent_cells(data)
    parts = []
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name)
        rows = [
            [_cell_text(value, (name, row, column) in percentages) for column, value in enumerate(values, 1)]
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        parts.append((f"sheet {name}", sheet_text(rows)))
    return Content.of_parts(parts)


def _cells_spanned(data: bytes) -> int:
    """Calamine fills the rectangle around a sheet's values, so one far corner of a tiny file could take gigabytes."""
    if not data.startswith(b"PK"):
        return 0
    spanned = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            cells = _FILLED_CELL.findall(archive.read(name)) if name.startswith("xl/worksheets/") else []
            columns = (reduce(_add_letter, letters, 0) for letters in {letters for letters, _ in cells})
            spanned += max(columns, default=0) * max((int(row) for _, row in cells), default=0)
    return spanned


def _add_letter(column: int, letter: int) -> int:
    return column * 26 + letter - ord("A") + 1


def _percent_cells(data: bytes) -> set[tuple[str, int, int]]:
    """Calamine gives 0.125 for a cell that shows 12.5%. Only the slower openpyxl knows formats."""
    if not data.startswith(b"PK"):
        return set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/styles.xml", "xl/workbook.xml"} <= set(archive.namelist()):
            return set()
        if not _PERCENT_FORMAT.search(archive.read("xl/styles.xml")):
            return set()
    import openpyxl

    found = set()
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        for row, cells in enumerate(sheet.iter_rows(), 1):
            for column, cell in enumerate(cells, 1):
                shown_as = cell.number_format or ""
                if "%" in shown_as and '"%' not in shown_as and "\\%" not in shown_as:
                    found.add((sheet.title, row, column))
    return found


def _cell_text(value: object, percent: bool = False) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        # Fifteen digits are what a spreadsheet shows; the rest is binary noise.
        number = (Decimal(f"{value:.15g}") * (100 if percent else 1)).normalize()
        return f"{number:f}{'%' if percent else ''}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def read_slides(data: bytes) -> Content:
    import pptx

    deck = pptx.Presentation(io.BytesIO(data))
    slides = [(f"slide {number}", _slide_text(slide)) for number, slide in enumerate(deck.slides, 1)]
    return Content.of_parts(slides, deck.core_properties.title)


def _slide_text(slide: Any) -> str:
    title = slide.shapes.title
    blocks = [f"# {' '.join(title.text.split())}"] if title is not None and title.text.strip() else []
    blocks += _shape_texts(shape for shape in slide.shapes if shape != title)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None and notes.text.strip():
        blocks.append(f"Speaker notes: {notes.text}")
    return "\n\n".join(filter(str.strip, blocks))


def _shape_texts(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shape_texts(shape.shapes)
        elif shape.has_text_frame:
            yield shape.text_frame.text
        elif getattr(shape, "has_table", False):
            yield pipe_table([[cell.text for cell in row.cells] for row in shape.table.rows])
        elif getattr(shape, "has_chart", False):
            yield from _chart_texts(shape.chart)


def _chart_texts(chart: Any) -> Iterator[str]:
    if chart.has_title and chart.chart_title.has_text_frame:
        yield f"Chart: {chart.chart_title.text_frame.text}"
    try:
        for plot in chart.plots:
            columns = [[series.name, *map(_cell_text, series.values)] for series in plot.series]
            yield pipe_table(list(zip(["", *plot.categories], *columns, strict=False)))
    except (NotImplementedError, ValueError):
        yield "(This kind of chart cannot be read.)"
