"""The rows and cells of a Markdown table."""

from collections.abc import Iterable

from briefroom.text.patterns import Span, lazy, trimmed

CELL_BORDER = lazy(r"\|(?<!\\.)")
TABLE_HEAD = lazy(r"(?m)^\|.*\n\|[-:| ]+\n")
"""A header and its rule, with the line break after it."""


def is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def is_rule(line: str) -> bool:
    """The line under a header: |---|--:|."""
    return "-" in line and not line.strip(" \t\r\n|:-")


def cell_spans(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Where each cell of the row `text[start:end]` stands, without its padding. The outer borders are optional."""
    start, end = trimmed(text, start, len(text) if end is None else end)
    borders = [border.start() for border in CELL_BORDER.finditer(text, start, end)]
    starts, ends = [start, *(border + 1 for border in borders)], [*borders, end]
    cells = [trimmed(text, left, right) for left, right in zip(starts, ends, strict=True)]
    opens, closes = borders[:1] == [start], borders[-1:] == [end - 1]
    return cells[opens : len(cells) - closes]


def split_row(line: str) -> list[str]:
    """The cells of a row as they are written: an escaped pipe keeps its backslash."""
    cells = CELL_BORDER.split(line.strip())
    opens, closes = (len(cells) > 1 and not outer for outer in (cells[0], cells[-1]))
    return [cell.strip() for cell in cells[opens : len(cells) - closes]]


def write_row(cells: Iterable[str]) -> str:
    """The cells must be Markdown already, with their pipes escaped."""
    return f"| {' | '.join(cells)} |"
