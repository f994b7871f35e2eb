"""Revenue and operating profit by segment, product and region, from the tables whose parts add up to the group's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from briefroom.finance.printed.labels import fits, says
from briefroom.finance.printed.sums import Sums, slack
from briefroom.finance.printed.tables import (
    PrintedLine,
    PrintedRow,
    PrintedTable,
    decimal_mark,
    is_amount,
    label_of,
    lines_of,
    origin_of,
    parse_amount,
)
from briefroom.finance.segments import MAX_PARTS
from briefroom.models import Axis, Document, Fact, Origin
from briefroom.text.dates import read_dates
from briefroom.text.languages import LANGUAGES, country_names
from briefroom.text.patterns import lazy
from briefroom.text.units import unit_notes, without_unit_notes

_LONGEST_NAME = 70
_LINES_ABOVE = 4
_BRACKETED = lazy(r"\([^()]*\)")
_MARKS = lazy(r"\s*(?:\(\w{1,2}\)|\(notes? [^)]*\)|[*¹²³⁴-⁹˒]+|[£$€¥]['’]?(?:000|m|k)?)(?=\s|$|,)", re.I)


@dataclass
class _Split:
    """One of the group's figures, as one table divides it."""

    whole: Fact
    parts: dict[str, tuple[Decimal, Origin]]
    is_called_segments: bool


@dataclass
class _Division:
    """All the splits into the same names."""

    splits: dict[str, _Split] = field(default_factory=dict)
    is_called_segments: bool = False

    @property
    def has_profit(self) -> bool:
        return any(split.whole.metric != "revenue" for split in self.splits.values())

    def amounts(self, whole: Fact) -> set[Decimal]:
        return {value for value, _ in self.splits[whole.key].parts.values()}


def segment_facts(pages: Sequence[Document], tables: list[PrintedTable], whole: list[Fact], scale: int) -> list[Fact]:
    """`whole` are the group's own facts, which the report prints in units of ten to the power of `scale`."""
    totals = {fact.value.scaleb(-scale): fact for fact in whole if fact.metric in ("revenue", "operating_income")}
    latest = max((f for f in totals.values() if f.metric == "revenue"), key=lambda f: f.period.end, default=None)
    if not latest:
        return []
    found = [split for table in tables for split in _down_the_rows(table, totals)]
    found += [split for page in pages for split in _across_the_columns(page, totals)]
    divisions: defaultdict[frozenset[str], _Division] = defaultdict(_Division)
    for split in found:
        # Head office has costs and often no revenue.
        division = divisions[frozenset(name.casefold() for name in split.parts if not says("the_rest", name))]
        division.splits.setdefault(split.whole.key, split)
        division.is_called_segments |= split.is_called_segments
    best: dict[Axis, _Division] = {}
    current = [(names, one) for names, one in divisions.items() if latest.key in one.splits and len(names) > 1]
    for names, division in sorted(current, key=lambda item: _preference(*item), reverse=True):
        # The same parts are printed in several tables, under names that differ a little.
        if all(len(division.amounts(latest) & other.amounts(latest)) < 2 for other in best.values()):
            best.setdefault(_axis(names, division, has_business="business" in best), division)
    return [fact for axis, division in best.items() for fact in _facts(axis, division, latest, scale)]


def _preference(names: frozenset[str], division: _Division) -> tuple[object, ...]:
    return division.has_profit, not _are_places(names), division.is_called_segments, len(division.splits), len(names)


def _axis(names: frozenset[str], division: _Division, *, has_business: bool) -> Axis:
    if _are_places(names) and (has_business or not division.has_profit):
        return "geography"
    are_kinds_of_revenue = 2 * sum(says("kinds_of_revenue", name) for name in names) >= len(names)
    are_segments = division.has_profit or (division.is_called_segments and not are_kinds_of_revenue)
    return "business" if are_segments and not has_business else "product"


def _facts(axis: Axis, division: _Division, latest: Fact, scale: int) -> Iterator[Fact]:
    names = {name.casefold(): name for name in division.splits[latest.key].parts}
    for split in division.splits.values():
        for name, (value, origin) in split.parts.items():
            if name.casefold() in names:
                own = {"value": value.scaleb(scale), "segment": names[name.casefold()], "axis": axis, "origin": origin}
                yield split.whole.model_copy(update=own)


def _down_the_rows(table: PrintedTable, totals: dict[Decimal, Fact]) -> Iterator[_Split]:
    hits = [(row, at) for row in table.rows for at, value in enumerate(row.values) if value in totals]
    sums = Sums(table) if hits else None
    for row, at in hits:
        assert sums
        found = sums.below.get(row) or sums.above.get(row)
        if not found or at not in found.columns or -1 in found.parts.values():
            continue
        rows = sorted(_without_subtotals(list(found.parts), sums), key=table.rows.index)
        parts = [(part.label, part.values[at] or Decimal(0), origin_of(part.page, part.label)) for part in rows]
        context = [*table.above[-_LINES_ABOVE:], rows[0].section, *(part.label for part in found.parts)]
        yield from _split(totals[row.values[at] or Decimal(0)], parts, context)


def _without_subtotals(rows: list[PrintedRow], sums: Sums) -> Iterator[PrintedRow]:
    """ "Total segments" stands for its parts, and "Total Europe" for itself."""
    for row in rows:
        is_unnamed = not row.label or fits("total", row.label) or says("segments", row.label)
        if row in sums.below and (is_unnamed or fits("revenue", row.label)):
            yield from _without_subtotals(list(sums.below[row].parts), sums)
        else:
            yield row


def _across_the_columns(page: Document, totals: dict[Decimal, Fact]) -> Iterator[_Split]:
    above: list[str] = []
    for block, group in groupby(lines_of(page) if "|" in page.text else (), key=lambda line: line.block):
        lines = list(group)
        if block:
            yield from _in_a_block(lines, totals, above[-_LINES_ABOVE:])
        else:
            above += [line.text for line in lines]


def _in_a_block(lines: list[PrintedLine], totals: dict[Decimal, Fact], above: list[str]) -> Iterator[_Split]:
    """The last row that fits comes first: a segment's revenue includes what it sells to the others."""
    first = next((at for at, line in enumerate(lines) if any(map(is_amount, line.cells[1:]))), 0)
    if not first or len(lines[0].cells) < 4 or any(len(line.cells) != len(lines[0].cells) for line in lines):
        return
    names = [" ".join(filter(None, cells)) for cells in zip(*(line.cells for line in lines[:first]), strict=True)]
    mark = decimal_mark([cell for line in lines for cell in line.cells], lines[0].page)
    for line in reversed(lines[first:]):
        values = [parse_amount(cell, mark) for cell in line.cells]
        if not (at := next((at for at in reversed(range(len(values))) if values[at] in totals), 0)):
            continue
        origin, total = origin_of(line.page, label_of(line.cells)), values[at] or Decimal(0)
        others = [(names[o], value, origin) for o, value in enumerate(values) if value and (o < at or at == 1 < o)]
        parts = [part for part in others if not says("total", part[0])]
        step = Decimal(1).scaleb(int(total.as_tuple().exponent))
        if abs(sum(value for _, value, _ in parts) - total) <= slack(len(parts)) * step:
            yield from _split(totals[total], parts, [*above, *names])


def _split(whole: Fact, parts: list[tuple[str, Decimal, Origin]], context: list[str]) -> Iterator[_Split]:
    """Nothing unless its parts have names that a business or a place could have."""
    named = [(_tidy(name), value, origin) for name, value, origin in parts if value]
    kept = {name: (value, origin) for name, value, origin in named if not says("not_a_segment", name)}
    if whole.metric == "revenue":
        kept = {name: part for name, part in kept.items() if part[0] > 0}
    are_names = all(
        0 < len(name) <= _LONGEST_NAME and not read_dates(name) and not says("not_a_part", name) for name in kept
    )
    if are_names and 1 < len(kept) <= MAX_PARTS and len({name for name, _, _ in named}) == len(named):
        yield _Split(whole, kept, any(says("segments", text) for text in context))


def _tidy(name: str) -> str:
    name = _BRACKETED.sub(lambda found: "" if unit_notes(found[0]) else found[0], name)
    name = " ".join(_MARKS.sub("", without_unit_notes(name)).split()).strip(" :,-–")
    name = re.sub(r"(?i)^total\s+|\s+(?:total|segment(?: revenues?)?)$", "", name)
    return name[:1].upper() + name[1:] if name.split()[:1] == name.lower().split()[:1] else name


def _are_places(names: frozenset[str]) -> bool:
    places = [name for name in names if says("regions", name.replace(".", "")) or name in country_names(*LANGUAGES)]
    return 2 * len(places) > len(names)
