"""Excel workbooks, as their cells are shown."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import cache, reduce

from briefroom.readers.content import Content, is_label
from briefroom.readers.limits import LOCKED, MAX_CELLS, UnreadableError
from briefroom.readers.sheets import sheet_text

HIDDEN_SHEET = "(This sheet is hidden in the workbook.)"
NOT_CALCULATED = (
    "(Some formulas of this workbook have no stored value, and show as empty. Open it in Excel and save it.)"
)

# A formula whose result is empty text has the type "str".
_FORMULA_WITHOUT_VALUE = re.compile(
    rb'<c (?![^<>]{0,200}t="str")[^<>]{0,200}><f[^<>]{0,200}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,200}><(?!/)')
_FORMAT_WITH_SIGN = re.compile(r'numFmtId="(?:9|10)"|formatCode="[^"]*(?:[%€£¥₽₹]|\$(?!-)|&#)')
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<!\[)((?:\b[A-Z]{1,2})?\$|[€£¥₽₹])")


def read_workbook(data: bytes) -> Content:
    """The values that were last calculated. Formulas and macros never run."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    if _cells_spanned(data) > MAX_CELLS:
        raise UnreadableError(f"spans more than {MAX_CELLS:,} cells, which is the limit.")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise UnreadableError(LOCKED) from None
    signs = _signs_shown(data)
    hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    parts = []
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name)
        rows = [
            [cell_text(value, signs.get((name, row, column), "")) for column, value in enumerate(values, 1)]
            for row, values in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        _repeat_merged_labels(rows, sheet.merged_cell_ranges or ())
        parts.append((f"sheet {name}", f"{HIDDEN_SHEET}\n\n" * (name in hidden) + sheet_text(rows)))
    if parts and _has_uncalculated_formulas(data):
        parts[0] = (parts[0][0], f"{NOT_CALCULATED}\n\n{parts[0][1]}")
    return Content.of_parts(parts)


def _has_uncalculated_formulas(data: bytes) -> bool:
    """As in a workbook that a program wrote, and no spreadsheet has saved since."""
    return any(map(_FORMULA_WITHOUT_VALUE.search, _sheets_as_xml(data)))


def _sheets_as_xml(data: bytes) -> Iterator[bytes]:
    """None from a workbook in the old format."""
    if data.startswith(b"PK"):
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


def _signs_shown(data: bytes) -> dict[tuple[str, int, int], str]:
    """Calamine gives 0.125 for a cell that shows 12.5%, and 5 for €5. Only the slower openpyxl knows formats."""
    if not data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not {"xl/styles.xml", "xl/workbook.xml"} <= set(archive.namelist()):
            return {}
        if not _FORMAT_WITH_SIGN.search(archive.read("xl/styles.xml").decode("utf-8", "replace")):
            return {}
    import openpyxl

    found = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        for row, cells in enumerate(sheet.iter_rows(), 1):
            for column, cell in enumerate(cells, 1):
                if sign := _sign(cell.number_format or ""):
                    found[sheet.title, row, column] = sign
    return found


@cache
def _sign(number_format: str) -> str:
    if "%" in number_format and '"%' not in number_format and "\\%" not in number_format:
        return "%"
    currency = _CURRENCY.search(number_format)
    return (currency[1] or currency[2]) if currency else ""


def cell_text(value: object, sign: str = "") -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        # Fifteen digits are what a spreadsheet shows; the rest is binary noise.
        number = (Decimal(f"{value:.15g}") * (100 if sign == "%" else 1)).normalize()
        if sign == "%" or sign.isalpha():
            return f"{number:f}{' ' * sign.isalpha()}{sign}"
        return f"{'-' * (number < 0)}{sign}{abs(number):f}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
