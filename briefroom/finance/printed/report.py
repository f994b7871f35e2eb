"""A report's consolidated statements as facts. A figure is kept only where a sum or a second place bears it out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property

from briefroom.finance.calendar import SAME_DAY
from briefroom.finance.catalogue import Sector, find_metrics, metrics
from briefroom.finance.printed.defaults import ReportDefaults, day_in, fiscal_year, last_day
from briefroom.finance.printed.labels import fits, says
from briefroom.finance.printed.lines import Kind, PrintedStatement, Terms, may_be_negative, statements_in
from briefroom.finance.printed.segments import segment_facts
from briefroom.finance.printed.tables import PrintedRow, PrintedTable, origin_of, read_tables, title_kind
from briefroom.finance.statements import year_ending
from briefroom.models import Document, Fact, Period
from briefroom.readers.content import RECOGNISED
from briefroom.text.patterns import lazy
from briefroom.text.units import Unit

KINDS: tuple[Kind, ...] = ("income", "balance", "cash_flow")
# About six pages.
_NEIGHBOURING_LINES = 300
_RUNNING_HEAD_LINES = 4
_MOST_ROWS_OF_A_SUMMARY = 8
_MOST_TABLES_OF_A_SUMMARY = 6
_MOST_PLACES_TRIED = 40
_PARTS_OF_SUMS = ("cost_of_revenue", "income_tax", "current_assets", "equity_and_liabilities", "investing")
_LONGEST_LINE = 2000
_SMALL_SHARE = Decimal("0.01")
_DIGITS = lazy(r"\d(?:[\d.,'’\s]*\d)?")


@dataclass
class PrintedReport:
    facts: list[Fact] = field(default_factory=list)
    sector: Sector = "other"
    pages: list[Document] = field(default_factory=list)
    """Those that the facts stand on."""
    missing: list[Kind] = field(default_factory=list)
    """The statements that were not found."""
    without_unit: list[Kind] = field(default_factory=list)
    """Those that were found, but do not say what their amounts are counted in."""
    unconfirmed: list[str] = field(default_factory=list)
    """The metrics that are printed, but were left out for some year because nothing bears them out."""
    is_summary: bool = False
    """The file has no statement, only a few key figures. They have no sums, so they are taken as printed."""


def read_printed_report(pages: Sequence[Document], today: date) -> PrintedReport:
    """`pages` are the pages or sheets of one file."""
    tables = read_tables(pages)
    chosen = _choose([found for table in tables for found in statements_in(table)], pages)
    is_summary = 0 < len(tables) <= _MOST_TABLES_OF_A_SUMMARY and all(map(_is_a_summary, chosen.values()))
    return _Reader(pages, chosen, today).read(tables, is_summary=is_summary and bool(chosen))


def _choose(found: list[PrintedStatement], pages: Sequence[Document]) -> dict[Kind, PrintedStatement]:
    """The group's own statements, among the parent company's, an associate's, and summaries of them all."""
    has_group = any(_is_titled(one) and _is_of_the_group(one) for one in found) or _names_group_statements(pages)
    if has_group:
        found = [one for one in found if not _is_of_the_parent(one)]
    anchors = [one for one in found if _is_titled(one) and (_is_of_the_group(one) or not has_group)]

    def preference(one: PrintedStatement) -> tuple[object, ...]:
        confirmed = sum(one.sums.confirms(row, 0) for row in one.table.rows)
        latest = max(column.year for column in one.table.columns)
        beside = {other.kind for other in usable if _is_titled(other) and _are_near(one, other)}
        fullness = len(one.lines) + confirmed / 4
        return _is_titled(one), confirmed > 2, _is_of_the_group(one), len(beside), latest, fullness

    usable = [one for one in found if any(_are_near(one, anchor) for anchor in anchors) or not (anchors or has_group)]
    return {kind: max(own, key=preference) for kind in KINDS if (own := [one for one in usable if one.kind == kind])}


def _are_near(first: PrintedStatement, second: PrintedStatement) -> bool:
    return abs(first.table.position - second.table.position) <= _NEIGHBOURING_LINES


def _titles(one: PrintedStatement) -> list[str]:
    """The one above it, or else those of its kind elsewhere on its page, as in a running head."""
    wanted = f"{one.kind}_title"
    if title_kind(one.table.title) == wanted:
        return [one.table.title]
    lines = [one.table.page.title.rpartition(", sheet ")[2], *one.table.page_lines]
    return [line for line in lines if title_kind(line) == wanted] if not one.table.title else []


def _is_titled(one: PrintedStatement) -> bool:
    return bool(_titles(one))


def _is_of_the_group(one: PrintedStatement) -> bool:
    said = [*_titles(one), *(column.text for column in one.table.columns)]
    return one.has_minorities or any(says("of_the_group", text) for text in said) or _running_head(one) == "group"


def _is_of_the_parent(one: PrintedStatement) -> bool:
    titles = _titles(one)
    if any(says("of_the_group", title) for title in titles):
        return any(says("not_the_whole_group", title) for title in titles)
    return any(says("parents_statement", title) for title in titles) or _running_head(one) == "parent"


def _running_head(one: PrintedStatement) -> str:
    """Whose statements the top of the page says these are, if it names only one."""
    head = [line for line in one.table.page_lines[:_RUNNING_HEAD_LINES] if len(line) < 120]
    named = [
        who for who, key in (("group", "group_accounts"), ("parent", "parents_accounts")) if says(key, " ".join(head))
    ]
    return named[0] if len(named) == 1 else ""


def _names_group_statements(pages: Sequence[Document]) -> bool:
    """They may be there and unreadable, and the parent company's must not then stand in for them."""
    short = (line for page in pages for line in page.text.split("\n") if len(line) < 60 and "|" not in line)
    return any(title_kind(line) and says("consolidated", line) for line in short)


class _Reader:
    def __init__(self, pages: Sequence[Document], chosen: dict[Kind, PrintedStatement], today: date) -> None:
        self._pages, self._chosen, self._today = pages, chosen, today
        self._defaults = ReportDefaults(pages)
        self._units = {kind: self._defaults.unit(statement.table) for kind, statement in chosen.items()}

    def read(self, tables: list[PrintedTable], *, is_summary: bool) -> PrintedReport:
        missing = [kind for kind in KINDS if kind not in self._chosen]
        report = PrintedReport(sector=self._sector(), missing=missing, is_summary=is_summary)
        for kind, statement in self._chosen.items():
            if unit := self._unit(statement):
                report.facts += self._facts(statement, unit, report)
            else:
                report.without_unit.append(kind)
        if (income := self._chosen.get("income")) and (unit := self._unit(income)):
            report.facts += segment_facts(self._pages, tables, report.facts, unit.scale)
        used = {one.origin.url for fact in report.facts for one in (fact, *fact.inputs)}
        report.pages = [page for page in self._pages if page.url in used]
        return report

    def _sector(self) -> Sector:
        income = self._chosen.get("income")
        if income and income.is_of_a_bank:
            return "bank"
        sizes = {key: float(terms[0][1].values[0] or 0) for key, terms in (income.lines if income else {}).items()}
        return "insurer" if sizes.get("premiums_earned", 0) * 2 > sizes.get("revenue", 0) else "other"

    def _unit(self, statement: PrintedStatement) -> Unit | None:
        """Statements that stand together share a unit. Where they seem not to, one of their notes was misread."""
        own = self._units[statement.kind]
        beside = [unit for kind, unit in self._units.items() if unit and _are_near(statement, self._chosen[kind])]
        scaled = Counter(unit for unit in beside if unit.scale).most_common()
        if not scaled:
            return own or next(iter(beside), None)
        is_clear = len(scaled) == 1 or scaled[0][1] > scaled[1][1]
        return scaled[0][0] if is_clear and (not own or not own.scale or own == scaled[0][0]) else None

    def _facts(self, statement: PrintedStatement, unit: Unit, report: PrintedReport) -> Iterator[Fact]:
        for key, terms in statement.lines.items():
            for at, period in self._periods(statement).items() if metrics()[key].suits(report.sector) else ():
                is_legible = all(row.values[at] is not None or not row.cells[at] for _, row in terms)
                if is_legible and not any(row.values[at] for _, row in terms):
                    continue
                is_sound = report.is_summary or all(self._is_confirmed(statement, key, row, at) for _, row in terms)
                fact = _fact(key, terms, at, period, unit) if is_legible and is_sound else None
                if fact and (fact.value > 0 or may_be_negative(key)):
                    yield fact
                elif key not in report.unconfirmed:
                    report.unconfirmed.append(key)

    def _is_confirmed(self, statement: PrintedStatement, key: str, row: PrintedRow, at: int) -> bool:
        if key == "net_income" and not statement.has_minorities and self._has_large_minorities:
            return fits(key, row.label) and statement.sums.confirms(row, at)
        return not row.values[at] or statement.sums.confirms(row, at) or self._is_printed_elsewhere(key, row, at)

    @cached_property
    def _has_large_minorities(self) -> bool:
        """Then a profit that is not split was not read to its end, and is not the owners' share."""
        balance = self._chosen.get("balance")
        return bool(balance and balance.minorities_share > _SMALL_SHARE)

    def _is_printed_elsewhere(self, key: str, row: PrintedRow, at: int) -> bool:
        """Whether another line prints the same digits, beside the other year's or with the metric's name."""
        digits = [found[0] if (found := _DIGITS.search(cell)) else "" for cell in row.cells]
        wanted, others = digits[at], {one for one in digits if len(one) > 2} - {digits[at]}
        pattern = re.compile(rf"(?<![\d.,]){re.escape(wanted)}(?![.,]?\d)")
        lines = [
            line for page in self._pages if wanted in page.text for line in page.text.split("\n") if wanted in line
        ]

        def agrees(line: str) -> bool:
            names_it = bool(row.label) and row.label.casefold() in line.casefold()
            names_it = names_it or any(one.metric.key == key for one in find_metrics(line[:_LONGEST_LINE]))
            return bool(pattern.search(line)) and (names_it or any(other in line for other in others))

        # The row itself is one of them.
        return len(wanted) > 1 and sum(map(agrees, lines[:_MOST_PLACES_TRIED])) > 1

    def _periods(self, statement: PrintedStatement) -> dict[int, Period]:
        """By column. A balance counts only on the last day of a year."""
        table = statement.table
        if statement.kind != "balance":
            years = {at: self._years.get(column.year) for at, column in enumerate(table.columns)}
            return {at: year for at, year in years.items() if year}
        found = {}
        for at, column in enumerate(table.columns):
            day = last_day(table, column)
            for number, year in self._years.items():
                if abs(year.end - day) <= SAME_DAY if day and year.precision == "day" else number == column.year:
                    found[at] = year.on_last_day
        return found

    @cached_property
    def _years(self) -> dict[int, Period]:
        """By the number that their columns bear. The income statement's dates are the best, then the balances'."""
        flows = [one.table for kind, one in self._chosen.items() if kind != "balance"]
        balance = self._chosen["balance"].table if "balance" in self._chosen else None
        columns = {column.year: (table, column) for table in reversed(flows) for column in table.columns}
        closing = sorted(filter(None, (last_day(balance, column) for column in balance.columns))) if balance else []
        ends = {
            number: last_day(table, column) or self._implied_end(number, max(columns), closing)
            for number, (table, column) in columns.items()
        }
        days = [end for end in ends.values() if end]
        years = {}
        for number, end in ends.items():
            if end:
                years[number] = fiscal_year(end, days, None if columns[number][1].month else number)
            else:
                years[number] = year_ending(date(number, 12, 31), "year")
        return {number: year for number, year in years.items() if year.end <= self._today}

    def _implied_end(self, number: int, latest: int, closing: list[date]) -> date | None:
        """For a column that gives only a number. A retailer's "Fiscal 2024" ends with its balance sheet, in 2025."""
        if closing and abs(closing[-1].year - latest) <= 1:
            year = number + closing[-1].year - latest
            return next((day for day in closing if day.year == year), day_in(year, closing[-1].month, closing[-1].day))
        return day_in(number, *usual) if (usual := self._defaults.usual_year_end) else None


def _is_a_summary(statement: PrintedStatement) -> bool:
    """A few key figures, with no total among them that could have been checked, and not from a scan."""
    table = statement.table
    has_parts = any(fits(key, row.label) for key in _PARTS_OF_SUMS for row in table.rows)
    is_checkable = has_parts or any(len(one.parts) > 1 for one in statement.sums.all)
    return len(table.rows) <= _MOST_ROWS_OF_A_SUMMARY and not is_checkable and RECOGNISED not in table.page.text


def _fact(key: str, terms: Terms, at: int, period: Period, unit: Unit) -> Fact:
    is_per_share = metrics()[key].unit == "per share"
    parts = [
        Fact(
            metric=row.label if len(terms) > 1 else key,
            value=(row.values[at] or Decimal(0)).scaleb(0 if is_per_share else unit.scale) * sign,
            unit=f"{unit.currency}/share" if is_per_share else str(unit.currency),
            period=period,
            origin=origin_of(row.page, row.label),
        )
        for sign, row in terms
        if row.values[at]
    ]
    total = sum((part.value for part in parts), Decimal(0))
    if len(parts) == 1:
        return parts[0].model_copy(update={"metric": key})
    # The minorities' share is shown as printed, and taken off in the formula.
    signs = [-1 if key == "equity" and number else 1 for number in range(len(parts))]
    inputs = tuple(
        part.model_copy(update={"value": part.value * sign}) for part, sign in zip(parts, signs, strict=True)
    )
    formula = " ".join(f"{'+' if sign > 0 else '-'} {part.metric}" for part, sign in zip(parts, signs, strict=True))[2:]
    return parts[0].model_copy(update={"metric": key, "value": total, "formula": formula, "inputs": inputs})
