"""The rows of CSV and its kin, with the delimiter found from the text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from briefroom.readers.limits import check_cells
from briefroom.text.patterns import lazy

# The rarest first, since it wins a tie.
_DELIMITERS = "\t;|,"
_DELIMITER_HINT = lazy(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 200_000, 500
_LAST_LINE = "\ufdd0"


class Delimited(NamedTuple):
    rows: list[list[str]]
    """With the empty ones, so that they count as in a spreadsheet."""
    delimiter: str
    unclosed_quote_row: int | None = None
    """Where a quotation mark is never closed, each line was read as a row of its own."""


def read_delimited(text: str, rate: Callable[[list[list[str]]], int] = lambda rows: 0) -> Delimited:
    """The delimiter is the one whose first rows `rate` puts highest, and then the one that cuts most evenly."""

    def fit(delimiter: str) -> tuple[int, int]:
        rows = list(islice(filter(any, _rows(text[:_SAMPLE_CHARACTERS], delimiter)), _SAMPLE_ROWS))
        return rate(rows), max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 2))
    hint = _DELIMITER_HINT.match(text)
    text, delimiter = (text[hint.end() :], hint[1]) if hint else (text, max(_DELIMITERS, key=fit))
    rows: list[list[str]] = []
    width = filled = 0
    # An open quotation mark swallows a line that is added at the end.
    for row in _rows(f"{text}\n{_LAST_LINE}", delimiter):
        if row == [_LAST_LINE]:
            break
        if row and (row[-1].endswith(_LAST_LINE) or _swallows_rows(row, delimiter)):
            lines = [next(_rows(line, delimiter), []) for line in text.splitlines()]
            check_cells(len(lines) * max(map(len, lines)))
            return Delimited(lines, delimiter, len(rows) + 1)
        rows.append(row)
        width, filled = max(width, len(row)), filled + bool(row)
        check_cells(width * filled)
    return Delimited(rows, delimiter)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text.replace("\0", ""), newline=None), delimiter=delimiter, skipinitialspace=True)


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """An open quotation mark that the next quoted cell closes leaves that cell's own closing mark behind."""
    spanning = next((index for index, cell in enumerate(row) if "\n" in cell and delimiter in cell), None)
    return spanning is not None and any(cell.endswith('"') and cell.count('"') == 1 for cell in row[spanning:])
