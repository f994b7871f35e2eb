"""What a parser gives, and the pieces that every parser builds it from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate

from briefroom.models import Place

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_LINE_END = re.compile(r"\r{1,2}\n|[\r\f\v]")
_HEADING = re.compile(r"^#{1,6} +(.{1,120})$", re.M)
_CURRENCY_SIGNS = ("$", "€", "£", "¥", "US$")
_TRAILING_SIGNS = ("%", ")", ")%", "%)")


@dataclass
class Content:
    text: str
    title: str = ""
    published: date | None = None
    places: list[Place] = field(default_factory=list)

    @classmethod
    def of_parts(cls, parts: Iterable[tuple[str, str]], title: str = "") -> "Content":
        """From (label, text) pairs, such as the pages of a PDF."""
        texts, places, offset = [], [], 0
        for label, text in parts:
            texts.append(clean(text).strip())
            places.append(Place(offset=offset, label=label))
            offset += len(texts[-1]) + 2
        return cls("\n\n".join(texts), title, places=places)

    @classmethod
    def of_markdown(cls, text: str, title: str = "") -> "Content":
        """Each heading starts a place."""
        headings = list(_HEADING.finditer(text))
        places = [Place(offset=heading.start(), label=f"section “{heading[1].strip()}”") for heading in headings]
        return cls(text, title or (headings[0][1] if headings else ""), places=places)


def clean(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", _COLOUR_CODE.sub("", text)))


def pipe_table(rows: Sequence[Sequence[str]], *, headless: bool = False) -> str:
    """A Markdown table without empty rows and columns. The first row is its header, unless it has none."""
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    cells = [row for row in cells if any(row)]
    used = sorted({index for row in cells for index, cell in enumerate(row) if cell})
    if len(used) < 2 or len(cells) < 2:
        return "\n".join(" ".join(filter(None, row)) for row in cells)
    cells = [[], *cells] if headless else cells
    lines = [_pipe_row([row[index] for index in used if index < len(row)], len(used)) for row in cells]
    return "\n".join([lines[0], _pipe_row(["---"] * len(used), len(used)), *lines[1:]])


def _pipe_row(cells: list[str], width: int) -> str:
    return f"| {' | '.join(cells + [''] * (width - len(cells)))} |"


def sheet_text(rows: Iterable[Sequence[str]]) -> str:
    """A sheet as people lay it out: titles and notes become lines, and each block of rows a table."""
    blocks: list[list[Sequence[str]]] = [[]]
    for row in rows:
        if any(map(str.strip, row)):
            blocks[-1].append(row)
        elif blocks[-1]:
            blocks.append([])
    tables: list[list[Sequence[str]]] = []
    for block in filter(None, blocks):
        if tables and _continues(tables[-1], block):
            tables[-1] += block
            continue
        header = _header_row(block)
        tables += [*([row] for row in block[:header]), *filter(None, [block[header:]])]
    return "\n\n".join(pipe_table(_with_one_header(table)) for table in tables)


def _header_row(block: list[Sequence[str]]) -> int:
    """Above the header, a row with far fewer cells than the table's is a title, unless they spread over columns."""
    widths = [_filled(row) for row in block]
    least = max(1, sorted(widths)[len(widths) // 2] / 2)
    header = next((index for index, width in enumerate(widths) if width > least), len(block))
    if 0 < header < len(block) and (width := widths[header - 1]) > 1 and _filled(block[header - 1][:width]) < width:
        return header - 1
    return header


def _with_one_header(table: list[Sequence[str]]) -> list[Sequence[str]]:
    """A merged cell over several columns is saved as its text and then blanks; it is said for each of them."""
    if len(table) < 3:
        return table
    top, second, first_data = table[:3]
    is_stacked = _filled(top) < _filled(second) and all(map(is_label, second)) and not all(map(is_label, first_data))
    if not is_stacked or len(top) > len(second):
        return table
    padded: list[str] = [*top, *[""] * (len(second) - len(top))]
    groups: Iterable[str] = accumulate(padded, lambda group, cell: cell or group)
    return [[f"{group} {cell}" for group, cell in zip(groups, second, strict=True)], *table[2:]]


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _continues(table: list[Sequence[str]], block: list[Sequence[str]]) -> bool:
    """An empty row inside a table does not start another, whose header would then be a row of data."""
    if _filled(table[0]) < 2 or _filled(block[0]) < 2:
        return False
    same_shape = _filled(block[0]) in (_filled(table[0]), _filled(table[-1]))
    if len(table) == 1 or len(block) == 1:
        return same_shape
    is_header = all(is_label(cell) for cell in block[0]) and not all(is_label(cell) for cell in block[1])
    return not is_header


def is_label(cell: str) -> bool:
    """True for words and years, which headers are made of; False for other numbers."""
    digits = cell.strip(" $€£¥%()+-−").replace(",", "").replace(".", "").replace(" ", "")
    return not digits.isdigit() or (len(cell.strip()) == 4 and cell.strip().startswith(("19", "20")))


@dataclass
class Cell:
    """Text that spans from `left` to `right`, in points on a page or in columns of a grid."""

    text: str
    left: float
    right: float


def with_signs_attached(row: list[Cell]) -> list[Cell]:
    """Financial statements give "$", "%" and ")" cells of their own."""
    cells: list[Cell] = []
    for cell in row:
        if cells and (cells[-1].text in _CURRENCY_SIGNS or cell.text in _TRAILING_SIGNS):
            cells[-1] = Cell(cells[-1].text + cell.text, cells[-1].left, cell.right)
        else:
            cells.append(cell)
    return cells


def aligned_table(rows: list[list[Cell]], above: Sequence[list[Cell]] = ()) -> str:
    """A table from cells that are only known by where they stand. Its header rows, and those `above`, become one."""
    columns = _columns(rows)
    header_rows = len(above) + _count_header_rows(rows, columns)
    rows = [*above, *rows]
    grid = [[""] * len(columns) for _ in range(len(rows) - header_rows + 1)]
    for number, row in enumerate(rows):
        line = grid[max(0, number - header_rows + 1)]
        for cell in row:
            overlaps = [min(cell.right, right) - max(cell.left, left) for left, right in columns]
            spanned = [index for index, overlap in enumerate(overlaps) if overlap > 0]
            if number >= header_rows or not spanned or spanned[0] == 0:
                spanned = [0 if spanned[:1] == [0] else overlaps.index(max(overlaps))]
            for index in spanned:
                line[index] += f" {cell.text}"
    return pipe_table(grid, headless=not header_rows)


def _columns(rows: list[list[Cell]]) -> list[tuple[float, float]]:
    """The fullest rows set the columns; a cell of another row widens the one column it touches, or adds one."""
    columns: list[tuple[float, float]] = []
    for row in reversed(sorted(rows, key=len)):
        is_data = not all(is_label(cell.text) for cell in row)
        for cell in row if len(row) > 1 or not columns else []:
            touched = [index for index, (left, right) in enumerate(columns) if cell.left < right and left < cell.right]
            if not touched and (is_data or len(columns) < len(row) or cell.right <= min(columns)[0]):
                columns.append((cell.left, cell.right))
            elif len(touched) == 1 and is_data:
                left, right = columns[touched[0]]
                columns[touched[0]] = (min(left, cell.left), max(right, cell.right))
    return sorted(columns)


def _count_header_rows(rows: list[list[Cell]], columns: list[tuple[float, float]]) -> int:
    for number, row in enumerate(rows[:6]):
        if not all(is_label(cell.text) for cell in row) or (number and len(row) == 1 and row[0].left < columns[0][1]):
            return number
        if len(row) == len(columns):
            return number + 1
    return 1
