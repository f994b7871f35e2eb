"""Totals in a document's tables that its own rows or columns do not add up to."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from briefroom.document.inline import plain_text
from briefroom.document.model import MarkdownDocument
from briefroom.text.figures import Figure, figure_in_cell
from briefroom.text.patterns import Span

TOTAL_LABEL = re.compile(r"(?:grand |sub-?)?(?:totale?s?|sum|summe|gesamt\w*|insgesamt|итого|всего)\b(?P<of>.*)", re.I)
_PART_OF_A_PART = re.compile(r"(?:of which|thereof|davon|dont|de los cuales|в том числе)\b", re.I)
# "Total assets" may stand under revenue and profit. A named total is taken for a sum only if it nearly is one.
_NEAR = Decimal("0.15")
_MOST_PARTS, _LONGEST_CELL = 500, 40


class WrongTotal(NamedTuple):
    span: Span
    stated: Figure
    parts: list[Decimal]


class _Cell(NamedTuple):
    span: Span
    label: str
    figure: Figure | None
    is_blank: bool

    @property
    def value(self) -> Decimal:
        return (-abs(self.figure.value) if self.figure.bracketed else self.figure.value) if self.figure else Decimal(0)


def wrong_totals(document: MarkdownDocument, language: str) -> Iterator[WrongTotal]:
    for block in (block for block in document.blocks if block.kind == "table"):
        header, *rows = (document.cells(line) for line in block.lines if line.role != "rule")
        rows = [row for row in rows if len(row) == len(header)]

        def cell(span: Span, labelled_by: Span) -> _Cell:
            text, label = (plain_text(document.text[slice(*one)]) for one in (span, labelled_by))
            figure = figure_in_cell(text, language) if len(text) < _LONGEST_CELL else None
            return _Cell(span, label, figure, not any(map(str.isalnum, text)))

        columns = [[cell(row[index], row[0]) for row in rows] for index in range(1, len(header))]
        has_total_column = any(TOTAL_LABEL.match(plain_text(document.text[slice(*span)])) for span in header[1:])
        across = [list(map(cell, row[1:], header[1:])) for row in rows if has_total_column]
        yield from {wrong.span: wrong for line in (*across, *columns) for wrong in _wrong_totals_in(line)}.values()


def _wrong_totals_in(cells: Sequence[_Cell]) -> Iterator[WrongTotal]:
    items: list[_Cell] = []
    subtotals: list[_Cell] = []
    since = 0
    for cell in cells:
        if not (total := TOTAL_LABEL.match(cell.label)):
            items += [] if cell.is_blank or _PART_OF_A_PART.match(cell.label) else [cell]
            continue
        own, before = items[since:][-_MOST_PARTS:], subtotals[-_MOST_PARTS:]
        # Its own rows, or the last few of them; those with the last few subtotals; or every row.
        readings = [own[start:] for start in range(len(own))] + [before[start:] + own for start in range(len(before))]
        readings.append(items[-_MOST_PARTS:])
        parts = own if len(own) > 1 else before + own
        is_named = any(map(str.isalpha, total["of"].partition("(")[0]))
        is_sum = _is_meant_as_sum(cell, parts, is_named)
        if cell.figure and is_sum and not any(_add_up(cell, one) for one in readings if one):
            yield WrongTotal(cell.span, cell.figure, [part.value for part in parts])
        subtotals.append(cell)
        since = len(items)


def _is_meant_as_sum(total: _Cell, parts: list[_Cell], is_named: bool) -> bool:
    """False for a margin or an average price under the label Total."""
    stated, values = total.figure, [part.value for part in parts]
    figures = [part.figure for part in parts if part.figure]
    if not stated or len(figures) < max(2, len(parts)) or any(one.kind != stated.kind for one in figures):
        return False
    if stated.kind != "number":
        return stated.number == 100 and max(values) < 100
    mixes_currencies = len({one.currency for one in (stated, *figures)} - {None}) > 1
    may_be_an_average = 0 <= min(values) <= total.value <= max(values)
    if mixes_currencies or may_be_an_average:
        return False
    return not is_named or abs(sum(values) - total.value) <= _NEAR * abs(total.value)


def _add_up(total: _Cell, parts: list[_Cell]) -> bool:
    """Each figure may have been rounded by half of its last digit."""
    slack = sum(cell.figure.step for cell in (total, *parts) if cell.figure) / Decimal(2)
    return abs(sum(part.value for part in parts) - total.value) <= slack
