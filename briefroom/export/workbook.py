"""XLSX: each table with its figures as numbers, one list of all figures with unit and source, the sources, the text."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from briefroom.evidence.citations import UNVERIFIED, write_citations
from briefroom.export.document import (
    Document,
    Heading,
    Paragraph,
    Spans,
    Table,
    cited,
    clipped,
    is_unverified,
    plain,
    wording,
)
from briefroom.export.look import COLOURS, FONT, classification_colour, word
from briefroom.export.measures import ems
from briefroom.export.numbers import Number, read_numbers

_HEADER_ROW = 5
_LONGEST_TEXT, _LONGEST_LINK, _LONGEST_SHEET_NAME = 32_767, 2_079, 31
_WIDEST_COLUMN, _CHARACTERS_AN_EM, _LINE_POINTS, _TALLEST_ROW = 70, 1.9, 13, 409
_WIDEST_HEADING, _WIDEST_BESIDE_NUMBERS = 26, 36
_FONTS = {name: Font(name=FONT, size=10, color=COLOURS[name]) for name in ("ink", "link", "alert")}
_LINE = Border(bottom=Side(style="thin", color=COLOURS["line"]))
_ALIGNMENTS = {side: Alignment(side, "center", wrap_text=True, indent=1) for side in ("left", "right")}


@dataclass(frozen=True)
class _Cell:
    text: str = ""
    """What it shows, which sets the column's width."""
    number: Number | None = None
    in_full: bool = False
    link: str = ""
    alert: bool = False


def write_workbook(document: Document) -> bytes:
    book, figures, language = _Book(document), [], document.language
    for section in document.sections():
        for table in (block for block in section.blocks if isinstance(block, Table)):
            numbers, name = read_numbers(table, language), section.title or _untitled(document)
            book.add(name, *_spread(table, numbers, document), rounded=any(map(any, numbers)))
            figures += _listed(name, table, numbers, document)
    if figures:
        keys = "section", "item", "column", "value", "unit", "as_written", "source", "verdict"
        book.add(word("figures", language), [word(key, language) for key in keys], figures, rounded=True)
        book.file.worksheets[-1].auto_filter.ref = f"A{_HEADER_ROW}:H{_HEADER_ROW + len(figures)}"
    else:
        document.warnings.append("The document has no table of figures, so the workbook holds only its text.")
    if (text := _text_rows(document)) or not (book.file.worksheets or document.sources):
        book.add(word("text", language), [word("section", language), word("text", language)], text)
    if document.sources:
        header = [word(key, language) for key in ("source", "name", "address")]
        book.add(word("sources", language), header, [_source_row(n, document) for n in document.sources])
    book.file.save(saved := io.BytesIO())
    return saved.getvalue()


def _untitled(document: Document) -> str:
    """A table right under the title takes the words before its colon, such as Comparison."""
    kind, colon, _ = plain(document.title).partition(":")
    return kind.strip() if colon and kind.strip() else word("table", document.language)


def _spread(
    table: Table, numbers: list[list[Number | None]], document: Document
) -> tuple[list[str], list[list[_Cell]]]:
    """What stands beside a number in its cell moves to columns of its own, after all the values."""
    values, beside = list[tuple[str, list[_Cell]]](), list[tuple[str, list[_Cell]]]()
    has_several = sum(map(any, zip(*numbers, strict=True))) > 1
    for column, heading in enumerate(map(plain, table.header)):
        pairs = [(row[column], found[column]) for row, found in zip(table.rows, numbers, strict=True)]
        if not any(number for _, number in pairs):
            values.append((heading, [_text_cell(cell, document) for cell, _ in pairs]))
            continue
        values.append((heading, [_value(number) if number else _Cell(wording(cell)) for cell, number in pairs]))
        extras = {
            "note": [_Cell(number.note if number else "") for _, number in pairs],
            "source": [_citation(cited(cell), document) for cell, _ in pairs],
            "verdict": [_citation([], document, unverified=is_unverified(cell)) for cell, _ in pairs],
        }
        for key, cells in extras.items():
            if any(cell.text for cell in cells):
                name = word(key, document.language)
                beside.append((f"{name}: {heading}" if has_several else name, cells))
    columns = values + beside
    return [name for name, _ in columns], [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]


def _listed(section: str, table: Table, numbers: list[list[Number | None]], document: Document) -> list[list[_Cell]]:
    return [
        [
            *map(_Cell, (section, wording(row[0]), wording(heading))),
            _Cell(f"{number.qualifier} {number.value:,f}", number, in_full=True, alert=number.unverified),
            *map(_Cell, (number.unit, number.written)),
            _citation(number.sources, document, named=True),
            _Cell(UNVERIFIED if number.unverified else "", alert=number.unverified),
        ]
        for row, found in zip(table.rows, numbers, strict=True)
        for heading, number in zip(table.header, found, strict=True)
        if number and not number.may_be_year
    ]


def _value(number: Number) -> _Cell:
    return _Cell(
        f"{number.qualifier} {number.unit} {number.value.scaleb(-number.scale):,f} {'million' * bool(number.scale)}",
        number,
        alert=number.unverified,
    )


def _text_cell(spans: Spans, document: Document) -> _Cell:
    if cited(spans) and not wording(spans):
        return _citation(cited(spans), document, unverified=is_unverified(spans))
    return _Cell(plain(spans), link=next((span.link for span in spans if span.link), ""), alert=is_unverified(spans))


def _citation(numbers: list[int], document: Document, *, unverified: bool = False, named: bool = False) -> _Cell:
    text = write_citations(numbers)
    if named:
        text = "; ".join(
            f"[{n}] {plain(document.sources[n].spans)}" if n in document.sources else f"[{n}]" for n in numbers
        )
    link = document.address_of(numbers[0]) if numbers else ""
    return _Cell(f"{text} {UNVERIFIED}".strip() if unverified else text, link=link, alert=unverified)


def _source_row(n: int, document: Document) -> list[_Cell]:
    address = document.address_of(n)
    return [_Cell(f"[{n}]"), _Cell(plain(document.sources[n].spans)), _Cell(address, link=address)]


def _text_rows(document: Document) -> list[list[_Cell]]:
    rows = []
    for section in document.sections():
        for block in section.blocks:
            if isinstance(block, Heading) or (isinstance(block, Paragraph) and block.role != "source"):
                rows.append([_Cell(section.title), _text_cell(block.spans, document)])
    return rows


class _Book:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.file = Workbook()
        self.file.remove(self.file.worksheets[0])
        self.file.properties.title, self.file.properties.creator = clipped(plain(document.title), 255), ""
        self.file.properties.category = document.classification

    def add(self, name: str, header: Sequence[str], rows: list[list[_Cell]], *, rounded: bool = False) -> None:
        sheet = self.file.create_sheet(self._free_name(name))
        self._write_top(sheet, rounded=rounded)
        widths = []
        for column, (heading, *cells) in enumerate(zip(map(_Cell, header), *rows, strict=True), 1):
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
        for row, cells in enumerate([list(map(_Cell, header)), *rows], _HEADER_ROW):
            lines = max(
                1 + ems(cell.text) * _CHARACTERS_AN_EM // (width - 5) for cell, width in zip(cells, widths, strict=True)
            )
            sheet.row_dimensions[row].height = min(_TALLEST_ROW, 7 + _LINE_POINTS * lines)
        sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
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

    def _write(self, target: Any, cell: _Cell, side: str) -> None:
        if number := cell.number:
            target.value = float(number.value / 100 if number.unit == "%" else number.value)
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


def _width(cell: _Cell) -> float:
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
    if scaled:
        digits += "," * (number.scale // 3) + f'" {word(f"scale_{number.scale}", language)}"'
    if number.unit and not in_full:
        digits = f'"{number.unit} "{digits}' if language == "en" else f'{digits}" {number.unit}"'
    return _qualified(digits, number.qualifier)


def _qualified(digits: str, qualifier: str) -> str:
    return digits if not qualifier else f'{digits}"+"' if qualifier == "+" else f'"{qualifier} "{digits}'
