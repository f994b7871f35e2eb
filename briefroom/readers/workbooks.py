"""Excel workbooks: their cells, for the importer, and their text as it is shown. Formulas and macros never run."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from functools import reduce
from typing import NamedTuple

from lxml import etree

from briefroom.readers.content import Content, is_label
from briefroom.readers.limits import LOCKED, UnreadableError, check_archive, check_cells
from briefroom.readers.number_formats import BUILT_IN, shown
from briefroom.readers.sheet_layout import sheet_text
from briefroom.readers.worker_main import report_progress

HIDDEN_SHEET = "(This sheet is hidden in the workbook.)"
NOT_CALCULATED = (
    "(Some formulas of this workbook have no stored value, and show as empty. Open it in Excel and save it.)"
)

# A formula whose result is empty text has the type "str".
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c (?![^<>]{0,200}t="str")[^<>]{0,200}><f[^<>]{0,200}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}><(?!/)')
_ROW_OR_CELL = re.compile(
    rb'<(?:\w{1,9}:)?(row|c)\b(?:(?=[^<>]{0,300}? r="([A-Z]{0,3})(\d{1,9})"))?(?:(?=[^<>]{0,300}? s="(\d{1,9})"))?'
)
_INDEX_PARTS = ("xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")


class Formatted(NamedTuple):
    """A number whose format may say what it is: 0.125 shown as 12.5%, or 5 as €5."""

    number: float
    number_format: str


class Worksheet(NamedTuple):
    name: str
    rows: list[list[object]]
    is_hidden: bool
    merged: list[tuple[tuple[int, int], tuple[int, int]]]


def read_worksheets(data: bytes) -> list[Worksheet]:
    """With the values that were last calculated. Call it in a worker: a damaged file can end the process."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    if _is_zipped(data):
        check_archive(data)
    check_cells(_cells_spanned(data))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise UnreadableError(LOCKED) from None
    formats, worksheets = _number_formats(data), []
    for about in workbook.sheets_metadata:
        report_progress(f"sheet {about.name}")
        sheet, own = workbook.get_sheet_by_name(about.name), formats.pop(about.name, {})
        rows = [
            [_value(value, own.get((row, column))) for column, value in enumerate(values, 1)]
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        is_hidden = about.visible != SheetVisibleEnum.Visible
        worksheets.append(Worksheet(about.name, rows, is_hidden, sheet.merged_cell_ranges or []))
    return worksheets


def read_workbook(data: bytes) -> Content:
    parts = []
    for sheet in read_worksheets(data):
        report_progress(f"sheet {sheet.name}")
        rows = [list(map(cell_text, values)) for values in sheet.rows]
        _repeat_merged_labels(rows, sheet.merged)
        parts.append((f"sheet {sheet.name}", f"{HIDDEN_SHEET}\n\n" * sheet.is_hidden + sheet_text(rows)))
    if parts and _has_uncalculated_formulas(data):
        parts[0] = (parts[0][0], f"{NOT_CALCULATED}\n\n{parts[0][1]}")
    return Content.of_parts(parts)


def _value(value: object, number_format: str | None) -> object:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    number = int(value) if float(value).is_integer() else value
    return Formatted(number, number_format) if number_format else number


def _is_zipped(data: bytes) -> bool:
    """XLSX is, and the old XLS is not."""
    return data.startswith(b"PK")


def _has_uncalculated_formulas(data: bytes) -> bool:
    """As in a workbook that a program wrote, and no spreadsheet has saved since."""
    return any(map(_FORMULA_WITHOUT_VALUE.search, _sheets_as_xml(data)))


def _sheets_as_xml(data: bytes) -> Iterator[bytes]:
    if _is_zipped(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))


def _repeat_merged_labels(rows: list[list[str]], merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label that is merged down beside several rows of figures belongs to each of them."""
    for (top, column), (bottom, last_column) in merged:
        if column == last_column and top < len(rows) and column < len(rows[top]) and is_label(rows[top][column]):
            for row in rows[top + 1 : bottom + 1]:
                if not all(map(is_label, row)):
                    row[column] = rows[top][column]


def _cells_spanned(data: bytes) -> int:
    """Calamine fills the rectangle around a sheet's values, so one far corner of a tiny file could take gigabytes."""
    spanned = 0
    for cells in map(_FILLED_CELL.findall, _sheets_as_xml(data)):
        columns = (reduce(_add_letter, letters, 0) for letters in {letters for letters, _ in cells})
        spanned += max(columns, default=0) * max((int(row) for _, row in cells), default=0)
    return spanned


def _add_letter(column: int, letter: int) -> int:
    return column * 26 + letter - ord("A") + 1


def _number_formats(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """By sheet, and then by row and column. Calamine does not give them, and openpyxl takes ten times as long."""
    if not _is_zipped(data):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names, parser = set(archive.namelist()), etree.XMLParser(resolve_entities=False, huge_tree=True)
        if not set(_INDEX_PARTS) <= names:
            return {}
        styles, book, links = (etree.fromstring(archive.read(name), parser) for name in _INDEX_PARTS)
        own = {int(one.get("numFmtId", 0)): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/*")}
        codes = [(BUILT_IN | own).get(int(style.get("numFmtId", 0))) for style in styles.iterfind("{*}cellXfs/*")]
        by_style = {b"%d" % style: code for style, code in enumerate(codes) if code and code != "General"}
        paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
        return {
            sheet.get("name", ""): dict(_formats_in(archive.read(path), by_style))
            for sheet in (book.iterfind("{*}sheets/*") if by_style else ())
            if (path := paths.get(next((v for k, v in sheet.items() if str(k).endswith("}id")), None), "")) in names
        }


def _formats_in(sheet: bytes, by_style: dict[bytes, str]) -> Iterator[tuple[tuple[int, int], str]]:
    """A row or a cell that does not say where it stands follows the one before."""
    row = column = 0
    for found in _ROW_OR_CELL.finditer(sheet):
        tag, letters, number, style = found.groups()
        if tag == b"row":
            row, column = int(number or row + 1), 0
        else:
            column = reduce(_add_letter, letters, 0) if letters else column + 1
            if style in by_style:
                yield (row, column), by_style[style]


def cell_text(value: object) -> str:
    if isinstance(value, Formatted):
        return shown(*value)
    if isinstance(value, float | int) and not isinstance(value, bool):
        return shown(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
