"""A table that is too wide for its page or slide is transposed, or else split by columns."""

from collections.abc import Iterable
from dataclasses import replace

from briefroom.document.inline import wording
from briefroom.document.model import Alignment
from briefroom.export.layout import Table
from briefroom.export.measures import least_widths

_MOST_ROWS_TO_TRANSPOSE = 12


def narrowed(table: Table, room: float) -> list[Table]:
    """Tables that are each at most `room` font sizes wide. Each part repeats the names and the sources of its rows."""
    widths = least_widths(table)
    if sum(widths) <= room or len(widths) < 3:
        return [table]
    may_transpose = len(table.rows) <= _MOST_ROWS_TO_TRANSPOSE and not table.is_text
    if may_transpose and sum(least_widths(transposed := _transposed(table))) <= room:
        return [transposed]
    last = len(widths) - 1
    ends_in_citations = any(row[last] for row in table.rows) and not any(wording(row[last]) for row in table.rows)
    sources = [last] if ends_in_citations else []
    free = room - sum(widths[column] for column in [0, *sources])
    columns = range(1, len(widths) - len(sources))
    groups = _grouped(columns, widths, free, len(columns))
    # Parts of like size, so that the last is not a lone column.
    even = _grouped(columns, widths, free, -(-len(columns) // len(groups)))
    return [_with_columns(table, [0, *group, *sources]) for group in (even if len(even) == len(groups) else groups)]


def _grouped(columns: Iterable[int], widths: list[float], room: float, most: int) -> list[list[int]]:
    groups: list[list[int]] = []
    for column in columns:
        if groups and len(groups[-1]) < most and sum(widths[one] for one in [*groups[-1], column]) <= room:
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def _transposed(table: Table) -> Table:
    header, *rows = map(list, zip(table.header, *table.rows, strict=True))
    side: Alignment = "right" if 2 * table.alignments.count("right") >= len(table.alignments) else "left"
    return replace(table, header=header, rows=rows, alignments=["left", *(side for _ in table.rows)])


def _with_columns(table: Table, columns: list[int]) -> Table:
    header, *rows = ([row[column] for column in columns] for row in (table.header, *table.rows))
    return replace(table, header=header, rows=rows, alignments=[table.alignments[column] for column in columns])
