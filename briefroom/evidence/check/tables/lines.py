"""Finds the rows of a table in the lines of a text: between pipes, or as a PDF page sets them out."""

import re

from briefroom.evidence.check.tables.cells import is_value, split_cells
from briefroom.text.dates import read_dates
from briefroom.text.patterns import blank, lazy
from briefroom.text.tables import is_row

_YEAR = lazy(r"(?<![\d,.])(?:19|20)\d\d(?![\d%])|FY\s?\d\d\b")
_SIGNS = frozenset("$€£¥%)")
LONGEST_LABEL = 110


def rows_at(lines: list[re.Match[str]], index: int) -> list[list[str]]:
    """The cells of each line of the table that starts here, if one does. The rule under its header has none."""
    return _pipe_rows(lines, index) or _plain_rows(lines, index)


def _pipe_rows(lines: list[re.Match[str]], index: int) -> list[list[str]]:
    rows: list[list[str]] = []
    for at in range(index, len(lines)):
        line = lines[at][0]
        apart = bool(rows) and lines[at].start() - lines[at - 1].end() > 1
        piped = is_row(line) or line.count(" | ") + line.rstrip().endswith("|") > 1
        if apart or not (piped or (rows and "|" in line)):
            break
        rows.append([] if not line.strip("|: \t\r-") else split_cells(line))
    return rows


def _plain_rows(lines: list[re.Match[str]], index: int) -> list[list[str]]:
    """The table of a PDF page: a line of years, then lines of a name and numbers."""
    header = _year_columns(lines[index][0])
    if not header:
        return []
    rows, kept = [header], 0
    for at in range(index + 1, len(lines)):
        line = lines[at][0].strip()
        cells = _name_and_numbers(line)
        prose = len(cells[0]) > LONGEST_LABEL or (len(cells) == 1 and line.endswith("."))
        if prose or len(rows) - kept > 4 or line.startswith(("|", "#")) or _year_columns(line):
            break
        rows.append(cells)
        if len(cells) > 2:
            kept = len(rows)
    return rows[:kept]


def _year_columns(line: str) -> list[str]:
    if (
        len(line) > 200
        or line.count("20") + line.count("19") + line.count("FY") < 2
        or len(_YEAR.findall(line)) < 2
        or line.rstrip().endswith((".", ":"))
    ):
        return []
    periods = [period for period in read_dates(line) if period.year]
    if len(periods) < 2:
        return []
    rest = blank(line, [(period.start, period.end) for period in periods])[periods[0].start :]
    others = re.findall(r"[^\W\d]+|\d+", rest)
    if len(others) > len(periods) or any(word.isdigit() or word in ("and", "to", "or") for word in others):
        return []
    columns = re.finditer(r"(?:Q\d\s)?\0+|(?:[%$]\s)?[^\W\d]+", rest.replace("\0 \0", "\0\n\0"))
    offset = periods[0].start
    return [line[:offset].strip(), *(line[offset + column.start() : offset + column.end()] for column in columns)]


def _name_and_numbers(line: str) -> list[str]:
    words = line.split()
    first = len(words)
    while first and (words[first - 1] in _SIGNS or is_value(words[first - 1])):
        first -= 1
    return [" ".join(words[:first]), *words[first:]]
