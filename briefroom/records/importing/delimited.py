"""CSV and its kin, with the separator found from the text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from briefroom.readers.limits import MAX_CELLS, UnreadableError
from briefroom.records.importing.columns import mapped_keys
from briefroom.records.importing.grids import MAX_COLUMNS, Sheet, find_table
from briefroom.records.importing.headers import ROWS_BEFORE_HEADER, known_headings

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)
_LONGEST_CELL = 131_072


def read_delimited(text: str, mapping: Mapping[str, str]) -> Sheet:
    hint = _SEPARATOR_HINT.match(text)
    text = "\n" + text[hint.end() :] if hint else text
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda one: _fit(text[:200_000], one, mapping))
    grid, cells = [], 0
    for number, row in _rows(text, separator):
        grid.append((number, row))
        if (cells := cells + len(row)) > MAX_CELLS:
            raise UnreadableError(f"has more than {MAX_CELLS:,} cells, which is the limit.")
    sheet = find_table(grid, mapping)
    sheet.separator = separator
    return sheet


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet would number them."""
    # A last line of its own shows whether a quotation mark was left open, which would swallow the rows after it.
    end = "\ufdd0"
    lines = io.StringIO(f"{text.replace(chr(0), '')}\n{end}", newline=None)
    number = 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if row == [end]:
                return
            if row and (row[-1].endswith(end) or _swallows_rows(row, separator)):
                raise UnreadableError(f"has a quotation mark in row {number} that is never closed.")
            if any(cell.strip() for cell in row):
                yield number, row
    except csv.Error:
        problem = f"a cell of more than {_LONGEST_CELL:,} characters, or a quotation mark that is never closed"
        raise UnreadableError(f"has {problem}, in row {number + 1}.") from None


def _swallows_rows(row: list[str], separator: str) -> bool:
    """An open quotation mark that the next quoted cell closes leaves that cell's own closing mark behind."""
    spanning = next((index for index, cell in enumerate(row) if "\n" in cell and separator in cell), None)
    return spanning is not None and any(cell.endswith('"') and cell.count('"') == 1 for cell in row[spanning:])


def _fit(sample: str, separator: str, mapping: Mapping[str, str]) -> tuple[int, float]:
    """The separator that reveals the most known headings, and then the one that splits rows most evenly."""
    try:
        lines = csv.reader(io.StringIO(sample, newline=None), delimiter=separator, skipinitialspace=True)
        rows = list(islice((row for row in lines if any(row)), 2 * ROWS_BEFORE_HEADER))
    except csv.Error:
        return 0, 0
    width, times = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    keys = mapped_keys(mapping)
    known = max((known_headings(row[:MAX_COLUMNS], keys) for row in rows[:ROWS_BEFORE_HEADER]), default=0)
    return known, (times + width / MAX_COLUMNS) * (width > 1)
