"""Finds the table in a grid of cells, among titles, notes, totals and empty rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from briefroom.companies.importing.columns import heading_key, mapped_keys, recognise
from briefroom.companies.importing.units import Unit, split_unit
from briefroom.readers.limits import MAX_CELLS, UnreadableError

MAX_COLUMNS = 1000
_SEPARATORS = ",;\t|"
ROWS_BEFORE_HEADER = 50
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)
_LONGEST_CELL = 131_072

Grid = list[tuple[int, list[Any]]]
"""The rows that hold anything, each with its number in the file."""


@dataclass
class Row:
    number: int
    values: dict[str, Any]
    problem: str = ""


@dataclass
class Sheet:
    headings: list[str]
    rows: list[Row]
    name: str = ""
    titles: list[str] = field(default_factory=list)
    """What stands above the header."""
    separator: str = ""
    is_grid: bool = True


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
    known = max((_known_headings(row, keys) for row in rows[:ROWS_BEFORE_HEADER]), default=0)
    return known, (times + width / MAX_COLUMNS) * (width > 1)


def _known_headings(cells: Sequence[Any], keys: set[str]) -> int:
    texts = [cell for cell in cells[:MAX_COLUMNS] if isinstance(cell, str) and 0 < len(cell) < 100]
    columns = [(heading_key(text), recognise(text)) for text in texts]
    return len({column.field if column else key for key, column in columns if column or key in keys})


def find_table(grid: Grid, mapping: Mapping[str, str], *, name: str = "") -> Sheet:
    if not grid:
        return Sheet([], [], name)
    start = _header_index(grid[:ROWS_BEFORE_HEADER], mapped_keys(mapping))
    header, body = [_text(cell) for cell in grid[start][1]], grid[start + 1 :]
    if body and _holds_only_units(body[0][1]):
        units = [_text(cell) for cell in body.pop(0)[1]] + [""] * len(header)
        header = [
            f"{heading} ({unit.strip('()[]')})" if unit else heading
            for heading, unit in zip(header, units, strict=False)
        ]
    if len(header) > MAX_COLUMNS and any(header[MAX_COLUMNS:]):
        raise UnreadableError(f"has more than {MAX_COLUMNS:,} columns, which is the limit.")
    headings = _distinct(header[:MAX_COLUMNS])
    rows = [_row(number, cells, headings, header) for number, cells in body]
    used = {heading for row in rows for heading in row.values}
    titles = [" ".join(filter(None, map(_text, cells))) for _, cells in grid[:start]]
    return Sheet(
        [name for name, given in zip(headings, header, strict=False) if given or name in used], rows, name, titles
    )


def _header_index(grid: Grid, keys: set[str]) -> int:
    """The row with the most known headings. With none, the first that is as wide as the table."""
    filled = [sum(bool(_text(cell)) for cell in cells) for _, cells in grid]
    known = [_known_headings(cells, keys) for _, cells in grid]
    usual = max(Counter(filled).items(), key=lambda entry: (entry[0] > 1, entry[1], entry[0]))[0]
    if max(known) > 1:
        return known.index(max(known))
    first_wide = next(index for index, count in enumerate(filled) if count >= usual)
    # One known word alone may be a title, such as "Company", or a label in a title block.
    likely = (index for index, count in enumerate(known) if count and 2 * filled[index] >= usual)
    return max(likely, key=lambda index: (min(filled[index], usual), -index), default=first_wide)


def _holds_only_units(cells: list[Any]) -> bool:
    found = [split_unit(text) for text in map(_text, cells) if text and text != "%"]
    return bool(found) and all(unit != Unit() and rest.strip("()[]. ") in ("", "in") for rest, unit in found)


def _distinct(header: list[str]) -> list[str]:
    headings: dict[str, None] = {}
    for position, heading in enumerate(header, 1):
        name = heading or f"column {position}"
        while name in headings:
            name = f"{name} {position}"
        headings[name] = None
    return list(headings)


def _row(number: int, cells: list[Any], headings: list[str], header: list[str]) -> Row:
    values = {heading: cell for heading, cell in zip(headings, cells, strict=False) if _text(cell)}
    if any(map(_text, cells[len(headings) :])):
        return Row(
            number,
            values,
            f"it has {len(cells)} cells, but the header has {len(headings)}; a separator may need quotes",
        )
    repeats = all(_text(cell) == heading for cell, heading in zip(cells, header, strict=False))
    return Row(number, values, "it repeats the header" if repeats else "")


def _text(cell: Any) -> str:
    return "" if cell is None else " ".join(str(cell).split())
