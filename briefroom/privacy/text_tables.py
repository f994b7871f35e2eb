"""The tables in a plain text, as the places of their cells: Markdown, CSV, TSV, and columns set apart by spaces."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from briefroom.text.patterns import Span, trimmed
from briefroom.text.tables import cell_spans

_GAP = "  "


class TableRow(NamedTuple):
    cells: list[Span]
    may_be_heading: bool
    may_be_prose: bool = False
    """A sentence with commas has cells too."""


def tables_in(text: str, is_wanted: Callable[[str], object]) -> Iterator[list[TableRow]]:
    """Each table from its first wanted line on. Most lines are not wanted, and are never split."""
    start, above = 0, ""
    while start < len(text):
        end = _line_end(text, start)
        line = text[start:end]
        if (delimiter := _delimiter_of(line)) and is_wanted(line):
            rows, end = _table(text, start, delimiter, above)
            yield rows
        above, start = above if _is_rule(line) else line, end + 1


def _is_rule(line: str) -> bool:
    return "-" in line and not line.strip(" \t\r|:+=-")


def _delimiter_of(line: str) -> str:
    if line.lstrip(" \t>").startswith("|") or " | " in line:
        return "|"
    commonest = max("\t;,|", key=line.count)
    return commonest if commonest in line else _GAP if _GAP in line.strip() else ""


def _table(text: str, start: int, delimiter: str, line_above: str) -> tuple[list[TableRow], int]:
    """Its rows, and where it ends. A heading may follow a title, a row with gaps, or a row of another width."""
    rows: list[TableRow] = []
    first_line = text[start : _line_end(text, start)]
    may_be_prose = _may_be_prose(first_line, delimiter)
    is_row_above = delimiter in line_above and _may_be_prose(line_above, delimiter) == may_be_prose
    above = _cells(line_above, 0, delimiter)[0] if is_row_above else []
    table_end, after_blank_line = start + len(first_line), False
    while start < len(text):
        end = _line_end(text, start)
        line = text[start:end]
        if not line.strip():
            after_blank_line = True
        elif _is_rule(line):
            rows[-1:] = [row._replace(may_be_heading=True) for row in rows[-1:]]
        elif after_blank_line and (delimiter == "|" or may_be_prose):
            break
        else:
            cells, end = _cells(text, start, delimiter)
            is_misfit = (after_blank_line or may_be_prose) and len(cells) != len(above)
            if rows and (is_misfit or text.find(delimiter, start, end) < 0):
                break
            under_a_title = len(cells) != len(above) or (len(rows) < 2 and any(first == last for first, last in above))
            rows.append(TableRow(cells, under_a_title or after_blank_line, may_be_prose))
            above, table_end, after_blank_line = cells, end, False
        start = end + 1
    return rows, table_end


def _may_be_prose(line: str, delimiter: str) -> bool:
    return delimiter == _GAP or (delimiter in ",;" and f"{delimiter} " in line)


def _cells(text: str, start: int, delimiter: str) -> tuple[list[Span], int]:
    """The cells of the row that starts there, and its end: a quoted cell may run over several lines."""
    if delimiter == "|":
        end = _line_end(text, start)
        start = end - len(text[start:end].lstrip(" \t>"))
        return [without_emphasis(text, *cell) for cell in cell_spans(text, start, end)] or [(start, start)], end
    cells, pattern = [], _cell_pattern(delimiter)
    while (cell := pattern.match(text, start)) is not None:
        cells.append(without_emphasis(text, *cell.span("quoted" if cell["quoted"] is not None else "bare")))
        start = cell.end()
        if not cell["more"]:
            break
    return cells, _line_end(text, start)


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    bare = r" *+(?:[^ \n]++| (?! ))*+" if delimiter == _GAP else rf"[^{delimiter}\n]*+"
    more = " {2,}+" if delimiter == _GAP else re.escape(delimiter)
    quoted = rf' ?"(?P<quoted>(?:[^"]++|"")*+)"(?={more}|\r?\n|\Z)'
    return re.compile(rf"(?:{quoted}|(?P<bare>{bare}))(?P<more>{more})?")


def without_emphasis(text: str, start: int, end: int) -> Span:
    """Without the spaces and the Markdown emphasis around it."""
    start, end = trimmed(text, start, end)
    cell = text[start:end]
    for mark in ("**", "`"):
        if len(cell) > 2 * len(mark) and cell.startswith(mark) and cell.endswith(mark):
            start, cell = start + len(mark), cell[len(mark) : -len(mark)]
    return start, start + len(cell)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end
