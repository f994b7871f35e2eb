"""Which rows of a table are its header, and the heading that they give each column."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from briefroom.records.importing.columns import OTHER_MEASURE, QUANTITIES, heading_key, names_company, recognise
from briefroom.text.units import Unit, split_unit

ROWS_BEFORE_HEADER = 50


class Header(NamedTuple):
    headings: list[str]
    start: int
    end: int
    """The rows that it takes, as a slice."""


def known_headings(cells: Sequence[object], keys: set[str]) -> int:
    """How many fields these cells name. `keys` are the headings that the user mapped."""
    texts = [cell for cell in cells if isinstance(cell, str) and 0 < len(cell) < 100]
    columns = [(heading_key(text), recognise(text)) for text in texts]
    return len({column.field if column else key for key, column in columns if column or key in keys})


def find_header(top: list[tuple[int, list[str]]], keys: set[str]) -> Header:
    """Among a file's first rows, each with its number. Groups may stand above it, and years or units below."""
    numbers, rows = [number for number, _ in top], [cells for _, cells in top]
    start = _fullest_of_headings(rows, keys)
    headings, end = rows[start], start + 1
    if start and numbers[start - 1] == numbers[start] - 1 and _holds_groups(rows[start - 1], headings):
        start -= 1
        headings = _joined(rows[start], headings)
    while end < min(len(rows), start + 3) and _continues(headings, rows[end]):
        headings, end = _joined(headings, rows[end]), end + 1
    return Header(headings, start, end)


def _fullest_of_headings(rows: list[list[str]], keys: set[str]) -> int:
    """The row with the most known headings. With none, the first that is as wide as the table."""
    filled = [sum(map(bool, cells)) for cells in rows]
    known = [known_headings(cells, keys) for cells in rows]
    usual = max(Counter(filled).items(), key=lambda entry: (entry[0] > 1, entry[1], entry[0]))[0]
    if max(known) > 1:
        return known.index(max(known))
    first_wide = next(index for index, count in enumerate(filled) if count >= usual)
    # One known word alone may be a title, such as "Company", or a label in a title block.
    likely = (index for index, count in enumerate(known) if count and 2 * filled[index] >= usual)
    return max(likely, key=lambda index: (min(filled[index], usual), -index), default=first_wide)


def _holds_groups(upper: list[str], lower: list[str]) -> bool:
    """Unlike a title, or a label with its value beside it, groups are spread along the row."""
    places = [index for index, cell in enumerate(upper) if cell]
    first = next((index for index, cell in enumerate(lower) if cell), 0)
    if not places or places == [first] or any(cell.endswith(":") or _is_figure(cell) for cell in upper):
        return False
    return places != [first, first + 1] or bool(recognise(upper[first]) and recognise(upper[first + 1]))


def _continues(upper: list[str], lower: list[str]) -> bool:
    """A row of units or years does, and so does a row of words that has no company's name where one would stand."""
    if all(_is_unit(cell) for cell in lower if cell):
        return any(lower)
    if any(map(_is_figure, lower)):
        return False
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    under_name = [below for above, below in pairs if names_company(above)]
    in_gaps = [below for above, below in pairs if below and not above]
    if not under_name:
        return any(map(names_company, in_gaps))
    return names_company(under_name[0]) or (not under_name[0] and bool(in_gaps))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """A cell that is merged across columns is saved as its text and then blanks, and one merged down likewise."""
    headings, group, times = [], "", Counter(lower)
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = (above or group) if below else ""
        headings.append(_under(group, below, repeated=times[below] > 1) if group else below or above)
    return headings


def _under(group: str, own: str, *, repeated: bool) -> str:
    if _is_unit(own):
        return f"{group} ({own.strip('()[]')})"
    both = f"{group} {own}"
    if column := recognise(both):
        # "In millions" above a row of headings does not speak of the staff.
        return own if column.field == "employees" and split_unit(group)[1].scale else both
    is_other_measure = OTHER_MEASURE.search(group) and _field(own) in QUANTITIES
    is_of_another = repeated or _field(group) == "contacts"
    return both if is_other_measure or (is_of_another and not names_company(group)) else own


def _field(heading: str) -> str:
    return column.field if (column := recognise(heading)) else ""


def _is_unit(cell: str) -> bool:
    rest, unit = split_unit(cell.removesuffix(".0"))
    return cell == "%" or (unit != Unit() and rest.strip("()[]. ") in ("", "in"))


def _is_figure(cell: str) -> bool:
    return any(map(str.isdigit, split_unit(cell)[0])) and not _is_unit(cell) and not recognise(cell)
