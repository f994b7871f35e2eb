"""A workbook of facts: the exact filed values, what is derived as live formulas over them, and each one's source.

`review/financials_workbook.py` reads this layout.
"""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from briefroom.finance import formulas
from briefroom.finance.catalogue import metrics
from briefroom.finance.listing import fact_name, formula_in_words, metric_name, periods_of, with_inputs
from briefroom.models import Fact

_GROUPS = {"income": "Income statement", "cash_flow": "Cash flow", "balance": "Balance sheet", "ratio": "Ratios"}
_SOURCE_COLUMNS = {
    "Line": 38,
    "Segment": 22,
    "Period": 15,
    "From": 11,
    "To": 11,
    "Value": 20,
    "Unit": 10,
    "Filing": 26,
    "Place in it, or formula": 70,
    "First filed as": 20,
}
_VALUE_COLUMN = list(_SOURCE_COLUMNS).index("Value")
_HEADER_ROWS = 4
# The convention of financial models: blue for what was typed in, black for what is worked out.
_FILED_COLOUR = "#0000ff"


def write_fact_workbook(company: str, facts: Sequence[Fact], notes: Sequence[str]) -> bytes:
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        _Writer(book, facts).write(company, notes)
    return saved.getvalue()


class _Writer:
    """Each number stands in one cell: under Financials or, for an input that is not shown there, under Sources."""

    def __init__(self, book: Any, facts: Sequence[Fact]) -> None:
        self._book, self._facts = book, facts
        self._sheet, self._sources = book.add_worksheet("Financials"), book.add_worksheet("Sources")
        self._formats: dict[object, Any] = {}
        self._addresses: dict[object, str] = {}
        self._listed = list({_identity(fact): fact for fact in with_inputs(facts)}.values())

    def write(self, company: str, notes: Sequence[str]) -> None:
        periods = periods_of(self._facts)
        self._sheet.write_string(0, 0, company, self._format(bold=True, font_size=14))
        self._sheet.write_string(1, 0, "Exact values. Blue ones are filed; black ones are formulas. See Sources.")
        for column, (label, period) in enumerate(periods.items(), 2):
            self._sheet.write_string(2, column, label, self._format(bold=True, align="right"))
            self._sheet.write_datetime(3, column, period.end, self._format(num_format="yyyy-mm-dd", bottom=1))
        cells, row = self._lay_out(list(periods))
        for place, fact in enumerate(self._listed, 1):
            self._addresses.setdefault(_identity(fact), f"Sources!{xl_rowcol_to_cell(place, _VALUE_COLUMN)}")
        for (at, column), fact in cells.items():
            self._write_number(self._sheet, at, column, fact)
        for at, note in enumerate(notes, row + 1):
            self._sheet.write_string(at, 0, note, self._format(italic=True))
        self._sheet.set_column(0, 0, 48)
        self._sheet.set_column(1, 1, 10)
        self._sheet.set_column(2, 1 + len(periods), 19)
        self._sheet.freeze_panes(_HEADER_ROWS, 2)
        self._write_sources()
        for sheet in (self._sheet, self._sources):
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)

    def _lay_out(self, labels: list[str]) -> tuple[dict[tuple[int, int], Fact], int]:
        """Writes the rows' names. Gives each fact's cell, and the first free row."""
        sections: defaultdict[str, defaultdict[tuple[str, str], list[Fact]]] = defaultdict(lambda: defaultdict(list))
        order, parts = list(metrics()), list(dict.fromkeys(fact.part for fact in self._facts))
        for fact in sorted(self._facts, key=lambda f: (bool(f.part), parts.index(f.part), order.index(f.metric))):
            title = f"By {fact.axis}" if fact.axis else _GROUPS.get(metrics()[fact.metric].group, "Shares")
            sections[title][fact_name(fact), fact.unit].append(fact)
        cells, row = {}, _HEADER_ROWS
        for title, lines in sections.items():
            self._sheet.write_string(row, 0, title, self._format(bold=True))
            for at, ((name, unit), facts) in enumerate(lines.items(), row + 1):
                self._sheet.write_string(at, 0, name, self._format(indent=1))
                self._sheet.write_string(at, 1, unit)
                for fact in facts:
                    cells[at, column := 2 + labels.index(fact.period.label)] = fact
                    self._addresses[_identity(fact)] = f"Financials!{xl_rowcol_to_cell(at, column)}"
            row += len(lines) + 2
        return cells, row

    def _write_sources(self) -> None:
        sheet, day = self._sources, self._format(num_format="yyyy-mm-dd")
        for column, (title, width) in enumerate(_SOURCE_COLUMNS.items()):
            sheet.write_string(0, column, title, self._format(bold=True, bottom=1))
            sheet.set_column(column, column, width)
        for row, fact in enumerate(self._listed, 1):
            texts = {0: metric_name(fact.metric), 1: fact.segment or "", 2: fact.period.label, 6: fact.unit}
            texts |= {7: fact.origin.title, 8: formula_in_words(fact) if fact.inputs else fact.origin.place}
            for column, text in texts.items():
                sheet.write_string(row, column, text)
            if fact.origin.url.startswith(("http://", "https://")):
                sheet.write_url(row, 7, fact.origin.url, string=fact.origin.title)
            for column, when in ((3, fact.period.start), (4, fact.period.end)):
                if when:
                    sheet.write_datetime(row, column, when, day)
            if (address := self._addresses[_identity(fact)]).startswith("Sources"):
                self._write_number(sheet, row, _VALUE_COLUMN, fact)
            else:
                sheet.write_formula(row, _VALUE_COLUMN, f"={address}", self._number_format(fact), float(fact.value))
            if fact.restated_from is not None:
                sheet.write_number(row, 9, float(fact.restated_from), self._number_format(fact))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(self._listed), len(_SOURCE_COLUMNS) - 1)

    def _write_number(self, sheet: Any, row: int, column: int, fact: Fact) -> None:
        if not fact.inputs:
            sheet.write_number(row, column, float(fact.value), self._number_format(fact, font_color=_FILED_COLOUR))
            return
        cells = [self._addresses[_identity(one)].removeprefix(f"{sheet.name}!") for one in fact.inputs]
        assert fact.formula
        if fact.metric in metrics() and fact.formula in metrics()[fact.metric].formulas:
            named = dict(zip(formulas.operands(fact.formula), cells, strict=True))
            formula = formulas.spell(fact.formula, named.__getitem__, formulas.days_of(fact.period))
        else:
            # A sum of tags or of periods, whose inputs stand in its order.
            formula = "".join(map(str.__add__, ["", *re.findall(" ([+-]) ", fact.formula)], cells))
        sheet.write_formula(row, column, f"={formula}", self._number_format(fact), float(fact.value))

    def _number_format(self, fact: Fact, **more: object) -> Any:
        decimals = {"%": ".0", "days": ".0", "x": ".00"}.get(fact.unit, ".00" if "/" in fact.unit else "")
        return self._format(num_format=f"#,##0{decimals}", **more)

    def _format(self, **properties: object) -> Any:
        key = tuple(properties.items())
        return self._formats.get(key) or self._formats.setdefault(key, self._book.add_format(properties))


def _identity(fact: Fact) -> object:
    """A year's closing balance is also its last quarter's."""
    return fact.metric, fact.period.start, fact.period.end, fact.part, fact.value
