"""The rows of a table that are not companies: notes, totals and earlier years."""

import re
from collections.abc import Iterator
from itertools import pairwise

from briefroom.records.importing.columns import Plan
from briefroom.records.importing.grids import Row, Sheet
from briefroom.text.names import parse_name
from briefroom.text.units import split_unit

_NOTE_OPENINGS = (
    r"[*†‡©¹²³]|# |\(?\d\) |\[\d\] ",
    r"[^:]{2,30}: |(?:sources?|notes?):?$",
    r"copyright|(?:generated|exported|printed) (?:by|on|from|at)|confidential(?: information|$)",
    r"page \d|end of report|all (?:figures|amounts|values)|\(?\d+ (?:rows|records)",
)
_NOTE = re.compile("|".join(_NOTE_OPENINGS), re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|gesamtsumme|итого|всего|average)(?: ?\(.*\))?:?", re.I)
_FEWEST_WORDS_OF_A_SENTENCE = 8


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


def _first_row_below_table(rows: list[Row]) -> float:
    """Where single cells follow the last full row after a gap or a note, they are remarks whatever they say."""
    last = max((index for index, row in enumerate(rows) if len(row.values) > 1), default=len(rows))
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    usual = min(gaps[:last], default=1)
    tail = zip(rows[last + 1 :], gaps[last:], strict=False)
    remarks = (row for row, gap in tail if gap > usual or any(_NOTE.match(str(one)) for one in row.values.values()))
    return next((row.number for row in remarks), float("inf"))


def _note_or_total(row: Row, sheet: Sheet, *, below_table: bool) -> str:
    if not sheet.is_grid or not row.values:
        return ""
    first, *others = (str(value).strip() for value in row.values.values())
    words = len(first.split())
    is_sentence = words >= _FEWEST_WORDS_OF_A_SENTENCE and not first.isupper() and not parse_name(first).family
    is_note = _NOTE.match(first) and not parse_name(first).family
    stands_alone = not others and (is_note or is_sentence or below_table)
    # A note with a comma in it spills into the next cells.
    spills = is_note and words > 2 and 2 * len(row.values) <= len(sheet.headings) and row in sheet.rows[-5:]
    if stands_alone or spills:
        return "it is a note, not a company"
    return "it is a total, not a company" if _is_total([first, *others]) else ""


def _is_total(cells: list[str]) -> bool:
    """Total is also a company, which has other words in its row."""
    worded = [text for text in cells if any(map(str.isalpha, text.strip("MBK")))]
    if not worded or not _TOTAL.fullmatch(worded[0][:100]):
        return False
    return len(worded) == 1 or worded[0].casefold() not in ("total", "sum", "average")


def _earlier_years(rows: dict[int, Row], plan: Plan, dated_by: str | None) -> Iterator[tuple[int, str]]:
    """Of a table with a row for each company and year, the latest year is the record."""
    if not dated_by or "name" not in plan:
        return
    names = {index: str(row.values.get(plan["name"][0].heading, "")).strip() for index, row in rows.items()}
    years = {index: split_unit(str(row.values.get(dated_by, "")))[1].year for index, row in rows.items()}
    latest = {names[index]: index for index in sorted(rows, key=years.__getitem__)}
    for index, name in names.items():
        if name and "" < years[index] < years[latest[name]]:
            yield index, f"row {rows[latest[name]].number} has a later year of the same company"
