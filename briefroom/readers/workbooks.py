"""Excel workbooks: their cells, for the importer, and their text as it is shown. Formulas and macros never run."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import cache, reduce
from typing import NamedTuple

from briefroom.readers.content import Content, is_label
from briefroom.readers.limits import LOCKED, UnreadableError, check_archive, check_cells
from briefroom.readers.sheet_layout import sheet_text

HIDDEN_SHEET = "(This sheet is hidden in the workbook.)"
NOT_CALCULATED = (
    "(Some formulas of this workbook have no stored value, and show as empty. Open it in Excel and save it.)"
)

# A formula whose result is empty text has the type "str".
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c (?![^<>]{0,200}t="str")[^<>]{0,200}><f[^<>]{0,200}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}><(?!/)')
# A percentage, a currency, a word or leading zeros.
_TELLING_FORMAT = re.compile(
    r'numFmtId="(?:[5-9]|10|42|44)"|formatCode="(?:00+"|[^"]*(?:[%€£¥₽₹]|\$(?!-)|&#|(?:&quot;|\\) ?[^\W\d_]))'
)
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<!\[)((?:\b[A-Z]{1,2})?\$|[€£¥₽₹])")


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
        sheet = workbook.get_sheet_by_name(about.name)
        rows = [
            [_value(value, formats.get((about.name, row, column))) for column, value in enumerate(values, 1)]
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        is_hidden = about.visible != SheetVisibleEnum.Visible
        worksheets.append(Worksheet(about.name, rows, is_hidden, sheet.merged_cell_ranges or []))
    return worksheets


def read_workbook(data: bytes) -> Content:
    parts = []
    for sheet in read_worksheets(data):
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


def _number_formats(data: bytes) -> dict[tuple[str, int, int], str]:
    """By sheet, row and column. Only openpyxl knows them, and it is slow, so it runs where one of them matters."""
    if not _is_zipped(data):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/styles.xml", "xl/workbook.xml"} <= set(archive.namelist()):
            return {}
        if not _TELLING_FORMAT.search(archive.read("xl/styles.xml").decode("utf-8", "replace")):
            return {}
    import openpyxl

    found = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        for row, cells in enumerate(sheet.iter_rows(), 1):
            for column, cell in enumerate(cells, 1):
                if cell.number_format not in (None, "General"):
                    found[sheet.title, row, column] = cell.number_format
    return found


@cache
def _sign(number_format: str) -> str:
    if "%" in number_format and '"%' not in number_format and "\\%" not in number_format:
        return "%"
    currency = _CURRENCY.search(number_format)
    return (currency[1] or currency[2]) if currency else ""


def cell_text(value: object) -> str:
    value, sign = (value.number, _sign(value.number_format)) if isinstance(value, Formatted) else (value, "")
    if isinstance(value, float | int) and not isinstance(value, bool):
        # Fifteen digits are what a spreadsheet shows; the rest is binary noise.
        number = (Decimal(f"{value:.15g}") * (100 if sign == "%" else 1)).normalize()
        if sign == "%" or sign.isalpha():
            return f"{number:f}{' ' * sign.isalpha()}{sign}"
        return f"{'-' * (number < 0)}{sign}{abs(number):f}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
