"""Checking the workbook of `briefroom financials`. Each figure names its fact, so it is looked up and not read back."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from briefroom.evidence.check.own_text import number_sources
from briefroom.evidence.look_up import line_with
from briefroom.finance.catalogue import metrics
from briefroom.finance.listing import exact_value, fact_name, formula_in_words, with_inputs, written_value
from briefroom.finance.printed.report import read_printed_report
from briefroom.finance.statements import Statements
from briefroom.models import Claim, Document, Fact, Source
from briefroom.readers.workbooks import Formatted, Worksheet, cell_text, read_worksheets
from briefroom.research.parts import parts_of
from briefroom.task import today
from briefroom.text.figures import read_figures

SHEETS = ("sheet Financials", "sheet Sources")
_SOURCES_HEADER = "| Line | Segment | Period | From | To | Value | Unit |"
# A spreadsheet that works the formulas out again leaves noise in the last digits.
_NOISE = Decimal("1e-12")


class _Cell(NamedTuple):
    name: str
    period: str
    unit: str
    value: Decimal
    which: tuple[str, str]
    """Its period's label and its axis. On the Sources sheet its two dates, since an input's label may be ambiguous."""
    location: str

    def shows(self, fact: Fact) -> bool:
        is_same = abs(self.value - fact.value) <= abs(fact.value) * _NOISE
        return self.unit == fact.unit and (is_same or written_value(self.value, self.unit) == exact_value(fact))


def is_financials_workbook(document: Document) -> bool:
    return set(SHEETS) <= {place.label for place in document.places} and _SOURCES_HEADER in document.text


def check_figures(workbook: bytes, documents: Sequence[Document]) -> list[Claim]:
    """Blocks."""
    sheets = {sheet.name: sheet for sheet in read_worksheets(workbook)}
    cells, listed = list(_shown(sheets["Financials"])), list(_listed(sheets["Sources"]))
    repeated, read = {cell[:4] for cell in cells}, {cell.location for cell in (*cells, *listed)}
    cells += [cell for cell in listed if cell[:4] not in repeated]
    known: defaultdict[tuple[str, ...], list[tuple[Source, Fact]]] = defaultdict(list)
    for source in number_sources(documents):
        facts = source.facts if source.kind == "filing" else _printed_in(source)
        for fact in facts:
            known[fact_name(fact), fact.period.label, fact.axis or ""].append((source, fact))
        for fact in with_inputs(facts):
            known[fact_name(fact), str(fact.period.start or ""), str(fact.period.end)].append((source, fact))
    claims = [_looked_up(cell, known[cell.name, *cell.which]) for cell in cells]
    return claims + [claim for name in ("Financials", "Sources") for claim in _unread(sheets[name], read)]


def _printed_in(report: Document) -> list[Fact]:
    """As `financials --file` reads them."""
    printed = read_printed_report(parts_of(report), today())
    statements = Statements(printed.facts, printed.sector)
    cells = ((year, part) for year in statements.periods("year") for part in (None, *statements.segments(year)))
    return [fact for year, part in cells for key in metrics() if (fact := statements.get(key, year, part))]


def _looked_up(cell: _Cell, named: list[tuple[Source, Fact]]) -> Claim:
    stated = written_value(cell.value, cell.unit)
    text = f"{cell.name}, {cell.period}: {stated}"
    claim = Claim(text=text, verdict="unchecked", checked_by="look-up", location=cell.location)
    if not named:
        claim.reason = f"The sources of this check have no such line for {cell.period}."
        return claim
    source, fact = next((pair for pair in named if cell.shows(pair[1])), named[0])
    claim.sources, claim.quote = [source.n], line_with(fact, source)
    if fact.inputs:
        claim.kind, claim.notes = "derived", [f"{fact_name(fact)} = {formula_in_words(fact)}"]
    else:
        claim.place = fact.origin.place
    if cell.shows(fact):
        claim.verdict = "supported"
    else:
        claim.verdict, claim.reason = "unsupported", f"[{source.n}] gives {exact_value(fact)}, not {stated}."
    return claim


def _shown(sheet: Worksheet) -> Iterator[_Cell]:
    """A row has a name, a unit and a figure for each period. A section's title has a name alone."""
    periods: list[str] = []
    axis = ""
    for row, values in enumerate(sheet.rows):
        name, unit, *rest = [*map(cell_text, values), "", ""]
        if not periods and any(rest):
            periods = rest
        elif name and not unit and not any(rest):
            axis = name.removeprefix("By ") if name.startswith("By ") else ""
        for column, period in enumerate(periods[: len(values) - 2], 2):
            if name and period and (value := _number(values[column])) is not None:
                yield _Cell(name, period, unit, value, (period, axis), _location(sheet, row, column))


def _listed(sheet: Worksheet) -> Iterator[_Cell]:
    for row, values in enumerate(sheet.rows):
        line, segment, period, start, end, _, unit = map(cell_text, values[:7])
        if (value := _number(values[5])) is not None:
            name = ": ".join(filter(None, [segment, line]))
            yield _Cell(name, period, unit, value, (start, end), _location(sheet, row, 5))


def _unread(sheet: Worksheet, read: Container[str]) -> Iterator[Claim]:
    """Figures that were typed as text, or that stand outside the table as it was written."""
    for row, values in enumerate(sheet.rows):
        for column, value in enumerate(values):
            has_figures = column >= 2 if sheet.name == "Financials" else column == 5
            is_figure = _number(value) is not None or (isinstance(value, str) and read_figures(value))
            if has_figures and is_figure and (location := _location(sheet, row, column)) not in read:
                reason = "It is not a plain number under a period and beside a line's name, so it was not looked up."
                yield Claim(text=cell_text(value), verdict="unchecked", reason=reason, location=location)


def _number(value: object) -> Decimal | None:
    """As the reader sees it: a cell that was given a format of per cent holds a hundredth."""
    if isinstance(value, Formatted):
        return Decimal(str(value.number)).scaleb(2 * ("%" in value.number_format))
    return Decimal(str(value)) if isinstance(value, int | float) and not isinstance(value, bool) else None


def _location(sheet: Worksheet, row: int, column: int) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return f"sheet {sheet.name}, cell {xl_rowcol_to_cell(row, column)}"
