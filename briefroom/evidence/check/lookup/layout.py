"""Cuts a source into units, which are sentences and table rows, without reading them yet."""

from dataclasses import dataclass

from briefroom.evidence.check.language.terms import Terms
from briefroom.evidence.check.tables import SourceTable
from briefroom.evidence.check.tables.cells import is_value
from briefroom.evidence.check.tables.lines import LONGEST_LABEL, rows_at
from briefroom.evidence.check.tables.table import TableLabel
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences, unwrap
from briefroom.text.units import scales_in

_LINE = lazy(r"[^\n]+")
_LONGEST_UNIT = 1200
_CAPTION = 400
_UNIT_NOTE_REACH = 3000
_MOST_STRANDED = 4


@dataclass(slots=True, eq=False)
class SentenceOrRow:
    start: int
    end: int
    block: int
    """Where its paragraph or table starts."""
    heading: str
    table: SourceTable | None = None
    row: int = 0

    @property
    def row_terms(self) -> Terms:
        return self.table.row_terms(self.row) if self.table else frozenset()


def cut_into_units(text: str, language: str) -> list[SentenceOrRow]:
    lines = [line for line in _LINE.finditer(text) if not line[0].isspace()]
    units: list[SentenceOrRow] = []
    headings: dict[str, TableLabel] = {}
    heading, prose_start, index = "", 0, 0
    while index < len(lines):
        line = lines[index]
        rows = rows_at(lines, index)
        if rows or line[0].startswith("#"):
            units += _sentences(text, prose_start, line.start(), heading)
            prose_start = line.start()
        if not rows:
            heading = line[0].strip("# \r")[:200] if line[0].startswith("#") else heading
            index += 1
            continue
        rows = [cells if any(cells) else [] for cells in rows]
        own = [(line, cells) for line, cells in zip(lines[index : index + len(rows)], rows, strict=True) if cells]
        caption = " ".join(text[max(line.start() - _CAPTION, 0) : line.start()].rpartition("|")[2].splitlines()[-5:])
        table, block = _continued_table(text, units, line.start(), next(filter(None, rows), [])) or (
            SourceTable(
                [], caption, language, text[max(line.start() - _UNIT_NOTE_REACH, 0) : line.start()], headings=headings
            ),
            line.start(),
        )
        units += [
            SentenceOrRow(*row.span(), block, heading, table, n) for n, (row, _) in enumerate(own, len(table.rows))
        ]
        table.rows += [cells for _, cells in own]
        index += len(rows)
        prose_start = lines[index - 1].end()
    return units + _sentences(text, prose_start, len(text), heading)


def _continued_table(
    text: str, units: list[SentenceOrRow], start: int, first: list[str]
) -> tuple[SourceTable, int] | None:
    """The table above, if only a line such as "(in millions)" or "Current assets:" cuts these rows off from it."""
    last = next((unit for unit in reversed(units[-3:]) if unit.table), None)
    if not last or not last.table or start - last.end > LONGEST_LABEL or not first or not first[0]:
        return None
    table, gap = last.table, " ".join(text[last.end : start].split()).strip("*")
    has_values = [any(map(is_value, cells[1:])) for cells in (first, table.rows[-1])]
    fits = len(first) == len(table.rows[-1]) if has_values[1] else len(table.rows) <= _MOST_STRANDED
    if not has_values[0] or not fits or gap.endswith(".") or gap.startswith(("#", "|")):
        return None
    if scales_in(gap):
        if has_values[1]:
            return None
        table.caption += f" {gap}"
    elif gap:
        table.rows.append([gap])
    return table, last.block


def _sentences(text: str, start: int, end: int, heading: str) -> list[SentenceOrRow]:
    stretch = unwrap(text[start:end])
    units, block, previous_end = [], 0, 0
    for first, last in split_sentences(stretch, longest=_LONGEST_UNIT):
        if stretch.count("\n", previous_end, first) > 1:
            block = first
        previous_end = last
        units.append(SentenceOrRow(start + first, start + last, start + block, heading))
    return units
