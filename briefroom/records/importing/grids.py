"""Finds the table in a grid of cells, among titles, notes, totals and empty rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from briefroom.readers.limits import UnreadableError
from briefroom.records.importing.columns import mapped_keys, names_company
from briefroom.records.importing.headers import ROWS_BEFORE_HEADER, find_header, known_headings
from briefroom.text.units import split_unit

MAX_COLUMNS = 1000
_FEWEST_HEADINGS_DOWN_THE_SIDE = 3

Grid = list[tuple[int, list[Any]]]
"""The rows that hold anything, each with its number in the file."""


@dataclass
class Row:
    number: int
    values: dict[str, Any]
    problem: str = ""
    has_extra_cells: bool = False


@dataclass
class Sheet:
    headings: list[str]
    rows: list[Row]
    name: str = ""
    titles: list[str] = field(default_factory=list)
    """What stands above the header."""
    separator: str = ""
    encoding: str = "utf-8"
    is_grid: bool = True


def find_table(grid: Grid, mapping: Mapping[str, str], *, name: str = "") -> Sheet:
    if not grid:
        return Sheet([], [], name)
    keys = mapped_keys(mapping)
    if _has_companies_in_columns(grid, keys):
        grid = _turned(grid)
    top = [(number, [_text(cell) for cell in cells[: MAX_COLUMNS + 1]]) for number, cells in grid[:ROWS_BEFORE_HEADER]]
    header, start, end = find_header(top, keys)
    if any(header[MAX_COLUMNS:]):
        raise UnreadableError(f"has more than {MAX_COLUMNS:,} columns, which is the limit.")
    headings = _distinct(header[:MAX_COLUMNS])
    header_rows = [cells for _, cells in top[start:end]]
    rows = [_row(number, cells, headings, header_rows) for number, cells in grid[end:]]
    used = {heading for row in rows for heading in row.values}
    titles = [" ".join(filter(None, cells)) for _, cells in top[:start]]
    titles += [cell for cells in header_rows[:-1] for cell in cells if cell and not known_headings([cell], keys)]
    return Sheet(
        [name for name, given in zip(headings, header, strict=False) if given or name in used], rows, name, titles
    )


def _has_companies_in_columns(grid: Grid, keys: set[str]) -> bool:
    """As in a comparison, where the headings run down the side."""
    if len(grid) > MAX_COLUMNS or any(known_headings(cells, keys) > 1 for _, cells in grid[:ROWS_BEFORE_HEADER]):
        return False
    side = [next(filter(None, map(_text, cells)), "") for _, cells in grid if sum(map(bool, map(_text, cells))) > 1]
    return known_headings(side, keys) >= max(_FEWEST_HEADINGS_DOWN_THE_SIDE, len(side) / 3)


def _turned(grid: Grid) -> Grid:
    """Each column as a row. The line of names is often headed by nothing, or by a word such as Item."""
    wide = [index for index, (_, cells) in enumerate(grid) if sum(map(bool, map(_text, cells))) > 1]
    titles = [(0, cells) for _, cells in grid[: wide[0]]]
    columns = enumerate(map(list, zip_longest(*(grid[index][1] for index in wide))), 1)
    rows = [(number, cells) for number, cells in columns if any(map(_text, cells))]
    side = rows[0][1]
    by_year = any(split_unit(_text(cells[0]))[1].year for _, cells in rows[1:])
    if not (by_year or known_headings(side[:1], set()) or any(names_company(_text(cell)) for cell in side)):
        side[0] = "Company"
    return titles + rows


def _distinct(header: list[str]) -> list[str]:
    headings: dict[str, None] = {}
    for position, heading in enumerate(header, 1):
        name = heading or f"column {position}"
        while name in headings:
            name = f"{name} {position}"
        headings[name] = None
    return list(headings)


def _row(number: int, cells: list[Any], headings: list[str], header_rows: list[list[str]]) -> Row:
    values = {heading: cell for heading, cell in zip(headings, cells, strict=False) if _text(cell)}
    if any(map(_text, cells[len(headings) :])):
        problem = f"it has {len(cells)} cells, but the header has {len(headings)}; a separator may need quotes"
        return Row(number, values, problem, has_extra_cells=True)
    repeats = any(all(_text(cell) == text for cell, text in zip(cells, row, strict=False)) for row in header_rows)
    return Row(number, values, "it repeats the header" if repeats else "")


def _text(cell: Any) -> str:
    return "" if cell is None else " ".join(str(cell).split())
