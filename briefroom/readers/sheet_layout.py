"""The tables, titles and notes on a sheet of cells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from briefroom.readers.content import is_label, pipe_table


def sheet_text(rows: Iterable[Sequence[str]]) -> str:
    """A sheet as people lay it out: titles and notes become lines, and each block of rows a table."""
    blocks: list[list[Sequence[str]]] = [[]]
    for row in rows:
        if any(map(str.strip, row)):
            blocks[-1].append(row)
        elif blocks[-1]:
            blocks.append([])
    tables: list[list[Sequence[str]]] = []
    for is_beside, block in chain.from_iterable(map(_side_by_side, filter(None, blocks))):
        if tables and not is_beside and _continues(tables[-1], block):
            tables[-1] += block
            continue
        header = _header_row(block)
        tables += [*([row] for row in block[:header]), *filter(None, [block[header:]])]
    return "\n\n".join(pipe_table(_with_one_header(table)) for table in tables)


def _side_by_side(block: list[Sequence[str]]) -> Iterator[tuple[bool, list[Sequence[str]]]]:
    """Splits tables that stand side by side: past an empty column, one's header is level with the other's data."""
    tops: dict[int, int] = {}
    for number, row in enumerate(block):
        for column, cell in enumerate(row):
            if cell.strip():
                tops.setdefault(column, number)
    edges = [0]
    for left, right in pairwise(sorted(tops)):
        if right == left + 1:
            continue
        row, below, *_ = [*block[tops[right] : tops[right] + 2], []]
        is_header = _filled(row[right:]) > 1 and _filled(below[right:]) and all(map(is_label, row[right:]))
        if is_header and not all(map(is_label, row[edges[-1] : right])):
            edges.append(right)
    for start, end in zip(edges, [*edges[1:], None], strict=True):
        yield bool(start), [row[start:end] for row in block if _filled(row[start:end])]


def _header_row(block: list[Sequence[str]]) -> int:
    """Above the header, a row with far fewer cells than the table's is a title, unless they spread over columns."""
    widths = [_filled(row) for row in block]
    least = max(1, sorted(widths)[len(widths) // 2] / 2)
    header = next((index for index, width in enumerate(widths) if width > least), len(block))
    width = widths[header - 1] if 0 < header < len(block) else 0
    has_groups_above = width > 1 and _filled(block[header - 1][:width]) < width
    return header - 1 if has_groups_above else header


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


def _last_filled(row: Sequence[str]) -> int:
    return max((column for column, cell in enumerate(row) if cell.strip()), default=0)


def _continues(table: list[Sequence[str]], block: list[Sequence[str]]) -> bool:
    """An empty row inside a table does not start another, whose header would then be a row of data."""
    if _filled(table[0]) > 2 and _filled(block[0]) == 1 and block[1:]:
        # A statement's next section: its title, then figures under the same columns.
        return _last_filled(block[1]) == _last_filled(table[0]) and not all(map(is_label, block[1]))
    if _filled(table[0]) < 2 or _filled(block[0]) < 2:
        return False
    same_shape = _filled(block[0]) in (_filled(table[0]), _filled(table[-1]))
    if len(table) == 1 or len(block) == 1:
        return same_shape
    is_header = all(is_label(cell) for cell in block[0]) and not all(is_label(cell) for cell in block[1])
    return not is_header
