"""Finding the table in a grid of cells: its header, and the rows that are notes, totals or earlier years."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from briefroom.readers.limits import UnreadableError
from briefroom.records.importing.columns import (
    OTHER_MEASURE,
    QUANTITIES,
    Plan,
    heading_key,
    mapped_keys,
    names_company,
    recognise,
)
from briefroom.text.names import parse_name
from briefroom.text.units import Unit, split_unit

MAX_COLUMNS = 1000
_FEWEST_HEADINGS_DOWN_THE_SIDE = 3

Grid = list[tuple[int, list[Any]]]
"""The rows that hold anything, each with its number in the file."""
ROWS_BEFORE_HEADER = 50
_NOTE_OPENINGS = (
    r"[*†‡©¹²³]|# |\(?\d\) |\[\d\] ",
    r"[^:]{2,30}: |(?:sources?|notes?):?$",
    r"copyright|(?:generated|exported|printed) (?:by|on|from|at)|confidential(?: information|$)",
    r"page \d|end of report|all (?:figures|amounts|values)|\(?\d+ (?:rows|records)",
)
_NOTE = re.compile("|".join(_NOTE_OPENINGS), re.IGNORECASE)
TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|gesamtsumme|итого|всего|average)(?: ?\(.*\))?:?", re.I)
_FEWEST_WORDS_OF_A_SENTENCE = 8


@dataclass
class ImportedRow:
    number: int
    values: dict[str, Any]
    problem: str = ""
    has_extra_cells: bool = False


@dataclass
class Sheet:
    headings: list[str]
    rows: list[ImportedRow]
    name: str = ""
    titles: list[str] = field(default_factory=list)
    """What stands above the header."""
    separator: str = ""
    encoding: str = "utf-8"
    is_grid: bool = True


def find_table(grid: Grid, mapping: Mapping[str, str], *, name: str = "") -> Sheet:
    if not grid:
        return Sheet([], [], name)
    keys = mapped_keys(mapping)
    if _has_companies_in_columns(grid, keys):
        grid = _transposed(grid)
    top = [(number, [_text(cell) for cell in cells[: MAX_COLUMNS + 1]]) for number, cells in grid[:ROWS_BEFORE_HEADER]]
    header, start, end = find_header(top, keys)
    if any(header[MAX_COLUMNS:]):
        raise UnreadableError(f"has more than {MAX_COLUMNS:,} columns, which is the limit.")
    headings = _distinct(header[:MAX_COLUMNS])
    header_rows = [cells for _, cells in top[start:end]]
    rows = [_row(number, cells, headings, header_rows) for number, cells in grid[end:]]
    used = {heading for row in rows for heading in row.values}
    titles = [" ".join(filter(None, cells)) for _, cells in top[:start]]
    titles += [cell for cells in header_rows[:-1] for cell in cells if cell and not known_headings([cell], keys)]
    return Sheet(
        [name for name, given in zip(headings, header, strict=False) if given or name in used], rows, name, titles
    )


def _has_companies_in_columns(grid: Grid, keys: set[str]) -> bool:
    """As in a comparison, where the headings run down the side."""
    if len(grid) > MAX_COLUMNS or any(known_headings(cells, keys) > 1 for _, cells in grid[:ROWS_BEFORE_HEADER]):
        return False
    side = [next(filter(None, map(_text, cells)), "") for _, cells in grid if sum(map(bool, map(_text, cells))) > 1]
    return known_headings(side, keys) >= max(_FEWEST_HEADINGS_DOWN_THE_SIDE, len(side) / 3)


def _transposed(grid: Grid) -> Grid:
    """Each column as a row. The line of names is often headed by nothing, or by a word such as Item."""
    wide = [index for index, (_, cells) in enumerate(grid) if sum(map(bool, map(_text, cells))) > 1]
    titles = [(0, cells) for _, cells in grid[: wide[0]]]
    columns = enumerate(map(list, zip_longest(*(grid[index][1] for index in wide))), 1)
    rows = [(number, cells) for number, cells in columns if any(map(_text, cells))]
    side = rows[0][1]
    by_year = any(split_unit(_text(cells[0]))[1].year for _, cells in rows[1:])
    has_own_heading = known_headings(side[:1], set()) or any(names_company(_text(cell)) for cell in side)
    if not by_year and not has_own_heading:
        side[0] = "Company"
    return titles + rows


def _distinct(header: list[str]) -> list[str]:
    headings: dict[str, None] = {}
    for position, heading in enumerate(header, 1):
        name = heading or f"column {position}"
        while name in headings:
            name = f"{name} {position}"
        headings[name] = None
    return list(headings)


def _row(number: int, cells: list[Any], headings: list[str], header_rows: list[list[str]]) -> ImportedRow:
    values = {heading: cell for heading, cell in zip(headings, cells, strict=False) if _text(cell)}
    if any(map(_text, cells[len(headings) :])):
        problem = f"it has {len(cells)} cells, but the header has {len(headings)}; a separator may need quotes"
        return ImportedRow(number, values, problem, has_extra_cells=True)
    repeats = any(all(_text(cell) == text for cell, text in zip(cells, row, strict=False)) for row in header_rows)
    return ImportedRow(number, values, "it repeats the header" if repeats else "")


def _text(cell: Any) -> str:
    return "" if cell is None else " ".join(str(cell).split())


class HeaderRows(NamedTuple):
    headings: list[str]
    start: int
    end: int
    """The rows that it takes, as a slice."""


def known_headings(cells: Sequence[object], keys: set[str]) -> int:
    """How many fields these cells name. `keys` are the headings that the user mapped."""
    texts = [cell for cell in cells if isinstance(cell, str) and 0 < len(cell) < 100]
    columns = [(heading_key(text), recognise(text)) for text in texts]
    return len({column.field if column else key for key, column in columns if column or key in keys})


def find_header(top: list[tuple[int, list[str]]], keys: set[str]) -> HeaderRows:
    """Among a file's first rows, each with its number. Groups may stand above it, and years or units below."""
    numbers, rows = [number for number, _ in top], [cells for _, cells in top]
    start = _likeliest_header_row(rows, keys)
    headings, end = rows[start], start + 1
    has_row_right_above = start > 0 and numbers[start - 1] == numbers[start] - 1
    if has_row_right_above and _holds_groups(rows[start - 1], headings):
        start -= 1
        headings = _joined(rows[start], headings)
    while end < min(len(rows), start + 3) and _continues_header(headings, rows[end]):
        headings, end = _joined(headings, rows[end]), end + 1
    return HeaderRows(headings, start, end)


def _likeliest_header_row(rows: list[list[str]], keys: set[str]) -> int:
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
    is_title, is_pair = places in ([], [first]), places == [first, first + 1]
    if is_title or any(cell.endswith(":") or _is_figure(cell) for cell in upper):
        return False
    return not is_pair or bool(recognise(upper[first]) and recognise(upper[first + 1]))


def _continues_header(upper: list[str], lower: list[str]) -> bool:
    """Whether `lower` is more of the header: units, years, or words with no company's name where one would stand."""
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
        headings.append(_grouped_heading(group, below, repeated=times[below] > 1) if group else below or above)
    return headings


def _grouped_heading(group: str, own: str, *, repeated: bool) -> str:
    """Revenue over 2024 is "Revenue (2024)", Contact over Name is "Contact Name", and Size over Staff is "Staff"."""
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


def year_heading(sheet: Sheet, plan: Plan) -> str | None:
    """The column that says which year a row's amounts are of."""
    if "fiscal_year" in plan:
        return plan["fiscal_year"][0].heading
    heading = plan["year"][0].heading if "year" in plan else None
    return heading if any(_earlier_years(dict(enumerate(sheet.rows)), plan, heading)) else None


def reasons_to_skip(sheet: Sheet, plan: Plan, dated_by: str | None) -> dict[int, str]:
    """By the row's index in the sheet."""
    below_table = _first_row_below_table(sheet.rows)
    reasons = {
        index: reason
        for index, row in enumerate(sheet.rows)
        if (reason := _note_or_total(row, sheet, below_table=row.number >= below_table) or row.problem)
    }
    usable = {index: row for index, row in enumerate(sheet.rows) if index not in reasons}
    return reasons | dict(_earlier_years(usable, plan, dated_by))


def _first_row_below_table(rows: list[ImportedRow]) -> float:
    """Where single cells follow the last full row after a gap or a note, they are remarks whatever they say."""
    last = max((index for index, row in enumerate(rows) if len(row.values) > 1), default=len(rows))
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    usual = min(gaps[:last], default=1)
    tail = zip(rows[last + 1 :], gaps[last:], strict=False)
    remarks = (row for row, gap in tail if gap > usual or any(_NOTE.match(str(one)) for one in row.values.values()))
    return next((row.number for row in remarks), float("inf"))


def _note_or_total(row: ImportedRow, sheet: Sheet, *, below_table: bool) -> str:
    if not sheet.is_grid or not row.values:
        return ""
    first, *others = (str(value).strip() for value in row.values.values())
    words = len(first.split())
    is_sentence = words >= _FEWEST_WORDS_OF_A_SENTENCE and not first.isupper() and not parse_name(first).family
    is_note = _NOTE.match(first) and not parse_name(first).family
    stands_alone = not others and (is_note or is_sentence or below_table)
    # A note with a comma in it spills into the next cells.
    is_half_empty = 2 * len(row.values) <= len(sheet.headings)
    spills = is_note and words > 2 and is_half_empty and row in sheet.rows[-5:]
    if stands_alone or spills:
        return "it is a note, not a company"
    return "it is a total, not a company" if _is_total([first, *others]) else ""


def _is_total(cells: list[str]) -> bool:
    """Total is also a company, which has other words in its row."""
    worded = [text for text in cells if any(map(str.isalpha, text.strip("MBK")))]
    if not worded or not TOTAL.fullmatch(worded[0][:100]):
        return False
    return len(worded) == 1 or worded[0].casefold() not in ("total", "sum", "average")


def _earlier_years(rows: dict[int, ImportedRow], plan: Plan, dated_by: str | None) -> Iterator[tuple[int, str]]:
    """Of a table with a row for each company and year, the latest year is the record."""
    if not dated_by or "name" not in plan:
        return
    names = {index: str(row.values.get(plan["name"][0].heading, "")).strip() for index, row in rows.items()}
    years = {index: split_unit(str(row.values.get(dated_by, "")))[1].year for index, row in rows.items()}
    latest = {names[index]: index for index in sorted(rows, key=years.__getitem__)}
    for index, name in names.items():
        if name and "" < years[index] < years[latest[name]]:
            yield index, f"row {rows[latest[name]].number} has a later year of the same company"
