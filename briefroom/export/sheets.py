"""The look of a workbook's sheets: a title, a header, and cells that are numbers or text but never formulas."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from briefroom.document.inline import plain
from briefroom.export.layout import Layout, clipped
from briefroom.export.measures import ems
from briefroom.export.numbers import Number
from briefroom.export.theme import COLOURS, FONT, classification_colour, word

_HEADER_ROW = 5
_LONGEST_TEXT, _LONGEST_LINK, _LONGEST_SHEET_NAME = 32_767, 2_079, 31
_WIDEST_COLUMN, _CHARACTERS_AN_EM, _LINE_POINTS, _TALLEST_ROW = 70, 1.9, 13, 409
_WIDEST_HEADING, _WIDEST_BESIDE_NUMBERS = 26, 36
_FONTS = {name: Font(name=FONT, size=10, color=COLOURS[name]) for name in ("ink", "link", "alert")}
_LINE = Border(bottom=Side(style="thin", color=COLOURS["line"]))
_ALIGNMENTS = {side: Alignment(side, "center", wrap_text=True, indent=1) for side in ("left", "right")}


@dataclass(frozen=True)
class SheetCell:
    text: str = ""
    """What it shows, which sets the column's width."""
    number: Number | None = None
    in_full: bool = False
    link: str = ""
    alert: bool = False


class Book:
    def __init__(self, document: Layout) -> None:
        self._document = document
        self.file = Workbook()
        self.file.remove(self.file.worksheets[0])
        self.file.properties.title, self.file.properties.creator = clipped(plain(document.title), 255), ""
        self.file.properties.category = document.classification

    def add(
        self,
        name: str,
        header: Sequence[str],
        rows: list[list[SheetCell]],
        *,
        rounded: bool = False,
        filtered: bool = False,
    ) -> None:
        sheet = self.file.create_sheet(self._free_name(name))
        self._write_top(sheet, rounded=rounded)
        widths = []
        for column, (heading, *cells) in enumerate(zip(map(SheetCell, header), *rows, strict=True), 1):
            has_numbers = any(cell.number for cell in cells)
            side = "right" if has_numbers and all(cell.number or len(cell.text) < 4 for cell in cells) else "left"
            top = self._put(sheet.cell(_HEADER_ROW, column), heading.text)
            top.font, top.alignment = Font(name=FONT, size=10, bold=True, color="FFFFFF"), _ALIGNMENTS[side]
            top.fill = PatternFill("solid", fgColor=COLOURS["navy"])
            for row, cell in enumerate(cells, _HEADER_ROW + 1):
                self._write(sheet.cell(row, column), cell, side)
            # Headings and words may wrap, but a number that lacks room shows as ####.
            room = [min(_WIDEST_HEADING, _width(heading))]
            most = _WIDEST_BESIDE_NUMBERS if has_numbers else _WIDEST_COLUMN
            room += [_width(cell) if cell.number else min(most, _width(cell)) for cell in cells]
            widths.append(max(room))
            sheet.column_dimensions[get_column_letter(column)].width = widths[-1]
        for row, cells in enumerate([list(map(SheetCell, header)), *rows], _HEADER_ROW):
            lines = max(
                1 + ems(cell.text) * _CHARACTERS_AN_EM // (width - 5) for cell, width in zip(cells, widths, strict=True)
            )
            sheet.row_dimensions[row].height = min(_TALLEST_ROW, 7 + _LINE_POINTS * lines)
        sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
        if filtered:
            sheet.auto_filter.ref = f"A{_HEADER_ROW}:{get_column_letter(len(header))}{_HEADER_ROW + len(rows)}"
        sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"

    def _write_top(self, sheet: Any, *, rounded: bool) -> None:
        document = self._document
        status = plain(document.footer)
        if document.classification not in status:
            status = f"{document.classification} {status}".strip()
        self._put(sheet["A1"], plain(document.title)).font = Font(name=FONT, size=14, bold=True, color=COLOURS["navy"])
        self._put(sheet["A2"], status).font = Font(
            name=FONT, size=9, color=classification_colour(document.classification)
        )
        if rounded:
            note = self._put(sheet["A3"], word("rounded", document.language))
            note.font = Font(name=FONT, size=9, italic=True, color=COLOURS["muted"])
        sheet.row_dimensions[1].height = 26
        sheet.sheet_view.showGridLines = False
        sheet.oddHeader.right.text = document.classification or None
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"
        sheet.page_setup.orientation, sheet.page_setup.paperSize = "landscape", sheet.PAPERSIZE_A4
        sheet.page_setup.fitToHeight, sheet.sheet_properties.pageSetUpPr.fitToPage = 0, True

    def _write(self, target: Any, cell: SheetCell, side: str) -> None:
        if number := cell.number:
            target.value = float(number.exact / 100 if number.unit == "%" else number.exact)
            target.number_format = _number_format(number, self._document.language, in_full=cell.in_full)
        else:
            self._put(target, cell.text)
        if cell.text and 0 < len(cell.link) <= _LONGEST_LINK:
            target.hyperlink = cell.link
        target.font = _FONTS["alert" if cell.alert else "link" if cell.link else "ink"]
        target.border, target.alignment = _LINE, _ALIGNMENTS[side]
        if cell.alert:
            target.fill = PatternFill("solid", fgColor=COLOURS["alert_tint"])

    def _put(self, target: Any, text: str) -> Any:
        if len(text) > _LONGEST_TEXT:
            self._document.warnings.append(
                f"A text was cut to {_LONGEST_TEXT:,} characters, the most that a cell holds."
            )
        if text:
            # Left alone, openpyxl makes a formula of "=…", and Excel does when such a cell is edited.
            target.value, target.data_type = clipped(text, _LONGEST_TEXT), "s"
            if text[0] in "=+-@":
                target.quotePrefix = True
        return target

    def _free_name(self, name: str) -> str:
        base = " ".join(re.sub(r"[\[\]:*?/\\']", " ", name).split()) or word("table", self._document.language)
        taken = {"history", *(used.casefold() for used in self.file.sheetnames)}
        # Excel counts a name's length in UTF-16 units.
        base = base.encode("utf-16-le")[: 2 * _LONGEST_SHEET_NAME].decode("utf-16-le", "ignore").strip()
        return base if base.casefold() not in taken else f"{base[: len(base) // 2 + 10]} {len(taken)}"


def _width(cell: SheetCell) -> float:
    return 6 + ems(cell.text[:200]) * _CHARACTERS_AN_EM


def _number_format(number: Number, language: str, *, in_full: bool) -> str:
    """The cell holds the whole amount. Its format shows the unit, and only the digits that are known."""
    if number.may_be_year:
        return "0"
    scaled = not in_full and number.scale in (3, 6, 9, 12)
    decimals = number.decimals if scaled else max(0, number.decimals - number.scale)
    digits = "#,##0" + ("." + "0" * decimals if decimals else "")
    if number.unit == "%":
        return _qualified(f"{digits}%", number.qualifier)
    if number.unit in ("x", "days"):
        return _qualified(digits + '"x"' * (number.unit == "x"), number.qualifier)
    if scaled:
        digits += "," * (number.scale // 3) + f'" {word(f"scale_{number.scale}", language)}"'
    if number.unit and not in_full:
        digits = f'"{number.unit} "{digits}' if language == "en" else f'{digits}" {number.unit}"'
    return _qualified(digits, number.qualifier)


def _qualified(digits: str, qualifier: str) -> str:
    return digits if not qualifier else f'{digits}"+"' if qualifier == "+" else f'"{qualifier} "{digits}'
