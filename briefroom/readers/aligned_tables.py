"""Tables whose cells are known only by where they stand, on a PDF's page or in an HTML grid."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence
from dataclasses import dataclass

from briefroom.readers.content import is_label, pipe_table

_CURRENCY_SIGNS = ("$", "€", "£", "¥", "US$")
_TRAILING_SIGNS = ("%", ")", ")%", "%)")


@dataclass
class PlacedCell:
    """Text that spans from `left` to `right`, in points on a page or in columns of a grid."""

    text: str
    left: float
    right: float


def with_signs_attached(row: list[PlacedCell]) -> list[PlacedCell]:
    """Financial statements give "$", "%" and ")" cells of their own."""
    cells: list[PlacedCell] = []
    for cell in row:
        if cells and (cells[-1].text in _CURRENCY_SIGNS or cell.text in _TRAILING_SIGNS):
            cells[-1] = PlacedCell(cells[-1].text + cell.text, cells[-1].left, cell.right)
        else:
            cells.append(cell)
    return cells


def aligned_table(rows: list[list[PlacedCell]], above: Sequence[list[PlacedCell]] = ()) -> str:
    """A table from cells that are only known by where they stand. Its header rows, and those `above`, become one."""
    columns = _columns(rows)
    header_rows = len(above) + _count_header_rows(rows, columns)
    rows = [*above, *rows]
    grid = [[""] * len(columns) for _ in range(len(rows) - header_rows + 1)]
    for number, row in enumerate(rows):
        line = grid[max(0, number - header_rows + 1)]
        for cell in row:
            touched = _touched(columns, cell)
            beside = range(max(0, touched.start - 1), min(len(columns), touched.stop + 1))
            overlaps = {at: min(cell.right, columns[at][1]) - max(cell.left, columns[at][0]) for at in beside}
            spanned = [index for index, overlap in overlaps.items() if overlap > 0]
            if number >= header_rows or not spanned or spanned[0] == 0:
                spanned = [0 if spanned[:1] == [0] else max(overlaps, key=overlaps.__getitem__)]
            for index in spanned:
                line[index] += f" {cell.text}"
    return pipe_table(grid, headless=not header_rows)


def _columns(rows: list[list[PlacedCell]]) -> list[tuple[float, float]]:
    """The fullest rows set the columns; a cell of another row widens the one column it touches, or adds one."""
    columns: list[tuple[float, float]] = []
    for row in reversed(sorted(rows, key=len)):
        is_data = not all(is_label(cell.text) for cell in row)
        for cell in row if len(row) > 1 or not columns else []:
            touched = _touched(columns, cell)
            adds_column = is_data or len(columns) < len(row) or cell.right <= columns[0][0]
            if not touched and adds_column:
                insort(columns, (cell.left, cell.right))
            elif len(touched) == 1 and is_data:
                left, right = columns[touched[0]]
                columns[touched[0]] = (min(left, cell.left), max(right, cell.right))
    return columns


def _touched(columns: list[tuple[float, float]], cell: PlacedCell) -> range:
    """Columns are in order and never overlap, so a wide table need not be searched from end to end for each cell."""
    first = bisect_right(columns, cell.left, key=lambda column: column[1])
    return range(first, bisect_left(columns, cell.right, lo=first, key=lambda column: column[0]))


def _count_header_rows(rows: list[list[PlacedCell]], columns: list[tuple[float, float]]) -> int:
    for number, row in enumerate(rows[:6]):
        is_subheading = number > 0 and len(row) == 1 and row[0].left < columns[0][1]
        if is_subheading or not all(is_label(cell.text) for cell in row):
            return number
        if len(row) == len(columns):
            return number + 1
    return 1
