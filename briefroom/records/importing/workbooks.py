"""The cells of an XLSX file. Formulas never run: a cell has the value that was last calculated."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from openpyxl import load_workbook

from briefroom.readers.limits import MAX_CELLS, MAX_UNPACKED_BYTES, UnreadableError
from briefroom.records.importing.amounts import Money
from briefroom.records.importing.grids import MAX_COLUMNS, Grid
from briefroom.records.importing.headers import ROWS_BEFORE_HEADER
from briefroom.text.units import split_unit

_LOCALE_AND_COLOUR = re.compile(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].")
_DIGITS = re.compile(r"[#0?][#0?,.]*")


@dataclass
class _Budget:
    cells: int = MAX_CELLS


def read_workbook(data: bytes) -> list[tuple[str, Grid]]:
    """Each visible sheet, with its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableError(f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, which is the limit.")
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book, budget = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False), _Budget()
            return [
                (sheet.title, list(_rows(sheet, budget))) for sheet in book.worksheets if sheet.sheet_state == "visible"
            ]
    except UnreadableError:
        raise
    except Exception:  # openpyxl raises many kinds of error for a file that is not a sound workbook.
        raise UnreadableError("is damaged, or is not an XLSX workbook.") from None


def _rows(sheet: Any, budget: _Budget) -> Iterator[tuple[int, list[Any]]]:
    # Many programs state a wrong size for their sheets.
    sheet.reset_dimensions()
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        budget.cells -= len(cells) or 1
        if budget.cells < 0:
            raise UnreadableError(f"spans more than {MAX_CELLS:,} cells, which is the limit.")
        if any(cell.value is not None and str(cell.value).strip() for cell in cells):
            rows.append((number, [_value(cell) for cell in cells[: MAX_COLUMNS + 1]]))
    # A sheet's rows end at their last value, so a header may be shorter than a row with a remark beside it.
    width = max((len(cells) for _, cells in rows), default=0)
    for index, (number, cells) in enumerate(rows):
        yield number, cells + [None] * (width - len(cells)) if index < ROWS_BEFORE_HEADER else cells


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float) or cell.number_format == "General":
        return value
    if "%" in cell.number_format:
        return f"{value * 100:.10g}%"
    if re.fullmatch("0{2,}", cell.number_format):
        return f"{value:0{len(cell.number_format)}.0f}"
    scale, currency = _unit_shown(cell.number_format)
    return Money(value, scale, currency) if scale or currency else value


@lru_cache(maxsize=256)
def _unit_shown(number_format: str) -> tuple[int, str | None]:
    """A format such as "$"#,##0 states a currency. Commas after the digits only shorten what is shown."""
    text = _LOCALE_AND_COLOUR.sub(lambda match: f" {match[1] or ''} ", number_format.partition(";")[0])
    shortened = any(digits.endswith(",") for digits in _DIGITS.findall(text))
    unit = split_unit(_DIGITS.sub(" ", text).replace("\\", "").replace('"', " "))[1]
    return 0 if shortened else unit.scale, unit.currency
