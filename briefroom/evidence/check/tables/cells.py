"""The cells of a table: which rows are headers, which cells are values, and what stands over each."""

import re

from briefroom.evidence.check.language.cues import FOOTNOTE
from briefroom.evidence.check.language.terms import words_of
from briefroom.evidence.check.language.timing import when_of
from briefroom.text.patterns import lazy
from briefroom.text.tables import split_row
from briefroom.text.units import scales_in

CHANGE = lazy(
    r"[∆Δ]|change|growth|рост|croissance|crecimiento|increase|decrease|variance|yoy|y/y|veränderung|wachstum|variation|variación",
    re.I,
)
VALUE = lazy(r"[-−+(\s$€£¥]{0,6}(?:\d[\d,.\u00a0\u202f]{0,24}|[—–-]{1,3})[\s)%]{0,4}")
YEAR = lazy(r"(?:19|20)\d\d")
_AMOUNT = lazy(r"\D{0,4}[$€£]\s?\d*[1-9]|[-+]?[\d,.]+\s?(?:[mb]illion|\(|%)")
# How a row's name allows for a negative figure: "Net income (loss)", "Cash provided by (used in) operations".
OTHER_SIGN = lazy(
    r"(?:(?<=income)|(?<=earnings)|(?<=profit))[ /]{0,3}\(loss\)|\(loss\)(?=[ /]{0,3}(?:income|earnings|profit))"
    r"|\((?:used (?:in|for|by)|deficit|benefit(?: from)?)\)",
    re.I,
)


def split_cells(line: str) -> list[str]:
    return [cell.replace("\u200b", "").strip(" \t\u00a0*") for cell in split_row(line)] or [""]


def plain_name(text: str) -> str:
    """Words between single spaces, so that one name can be looked for in another."""
    return f" {' '.join(words_of(FOOTNOTE.sub('', text)))} "


def is_value(cell: str) -> bool:
    """A number alone, or the dash that stands for none. A year is not a value."""
    return bool(VALUE.fullmatch(cell)) and not YEAR.fullmatch(cell)


def is_header_row(cells: list[str], *, first: bool, in_header: bool) -> bool:
    rest = [cell for cell in cells[1:] if cell]
    if not rest or any(is_value(cell) and not FOOTNOTE.fullmatch(cell) for cell in rest):
        return False
    if any(_AMOUNT.match(cell) and not YEAR.match(cell) for cell in rest):
        return False
    if YEAR.search(cells[0]) and len(rest) > 2 and not any(re.search(r"\d|.{40}", cell) for cell in rest):
        return True  # "Balance at December 31, 2023 | Cost | Gains | Fair value"
    dated = sum(bool(YEAR.search(cell)) and len(cell) < 60 for cell in rest)
    return first or not cells[0] or dated > 1 or (in_header and (len(rest) > 1 or bool(scales_in(" ".join(cells)))))


def values_of(cells: list[str]) -> list[tuple[int, str]]:
    """The filled cells after the row's name, with their positions. A sign in a cell of its own joins its number."""
    values: list[tuple[int, str]] = []
    pending = ""
    for position, cell in enumerate(cells[1:], 1):
        if cell in ("$", "€", "£", "¥"):
            pending = cell
        elif cell in ("%", ")", ")%", "%)") and values:
            values[-1] = (values[-1][0], values[-1][1] + cell)
        elif cell:
            values.append((position, pending + cell))
            pending = ""
    return values


def column_name_in(header: list[str], width: int, position: int, order: int, count: int) -> str:
    """What one header row says of a value: by position in a regular table, else by counting the filled cells."""
    names = [(at, name) for at, name in enumerate(header) if name and at]
    if len(names) == count:
        return names[order][1]
    if len(header) != width:
        return _name_by_count([name for _, name in names], header[0], order, count)
    if len(names) == 1 and not CHANGE.search(names[0][1]):
        return names[0][1]
    span, uneven = divmod(width - 1, len(names))
    if len(names) > 1 and not uneven and all((at - 1) // span == n for n, (at, _) in enumerate(names)):
        return names[(position - 1) // span][1]
    if len(names) == 1:
        return names[0][1] if names[0][0] == position else ""
    return next((name for at, name in reversed(names) if at <= position), "")


def _name_by_count(names: list[str], first: str, order: int, count: int) -> str:
    """A ragged header may have lost its corner cell, so that its first cell names a column too."""
    if when_of(first, ()).length and len(names) < count and all(map(CHANGE.search, names)):
        return names[order - count] if order >= count - len(names) else first
    if scales_in(first) and not YEAR.search(first):
        first = ""
    both_periods = when_of(first, ()).length and when_of(names[0], ()).length
    if first and (YEAR.search(first) or both_periods or (count % len(names) and not count % (len(names) + 1))):
        names = [first, *names]
    if count % len(names) == 0:
        return names[order * len(names) // count]
    return names[order] if order < len(names) < count else ""
